import { test } from "vitest";
import { checkCase, spinCases } from "./reference-cases.ts";

test.each(spinCases.filter(({ length }) => length > 20))("$id", checkCase);

// These ground states are singlets, and so stay the lowest when Sz is not conserved.
const singlets = [
  "heisenberg-16",
  "spin1-10",
  "majumdar-ghosh-18",
  "cylinder-4x4",
  "haldane-shastry-12",
];
test.each(spinCases.filter(({ id }) => singlets.includes(id)))(
  "$id without symmetry",
  (reference) =>
    checkCase({ ...reference, conserve: [], expect: { energy: reference.expect.energy } }),
);
