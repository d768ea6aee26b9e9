import { test } from "vitest";
import { byEachMethod, cases, checkCase } from "./reference-cases.ts";

test.each(byEachMethod(cases.filter(({ length }) => length > 20)))("$id, $method", checkCase);

// These ground states are singlets, and so stay the lowest when Sz is not conserved.
const singlets = [
  "heisenberg-16",
  "spin1-10",
  "majumdar-ghosh-18",
  "cylinder-4x4",
  "haldane-shastry-12",
];
test.each(byEachMethod(cases.filter(({ id }) => singlets.includes(id))))(
  "$id without symmetry, $method",
  (reference) =>
    checkCase({ ...reference, conserve: [], expect: { energy: reference.expect.energy } }),
);
