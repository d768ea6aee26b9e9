import { test } from "vitest";
import { cases, checkCase } from "./reference-cases.ts";

test.each(cases.filter(({ length }) => length > 20))("$id", checkCase);

// These ground states are singlets, and so stay the lowest when Sz is not conserved.
const singlets = [
  "heisenberg-16",
  "spin1-10",
  "majumdar-ghosh-18",
  "cylinder-4x4",
  "haldane-shastry-12",
];
test.each(cases.filter(({ id }) => singlets.includes(id)))("$id without symmetry", (reference) =>
  checkCase({ ...reference, conserve: [], expect: { energy: reference.expect.energy } }),
);
