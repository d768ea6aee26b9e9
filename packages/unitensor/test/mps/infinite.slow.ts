import { InfiniteMpo, InfiniteMps, idmrg, sites } from "unitensor/mps";
import { expect, test } from "vitest";
import { heisenberg } from "./models.ts";
import { constants } from "./reference-cases.ts";

test.each([
  ["haldane-chain", sites("spin-1", 2, { conserve: ["Sz"] }), heisenberg(3), 1e-8],
  ["heisenberg-chain", sites("spin-1/2", 2, { conserve: ["Sz"] }), heisenberg(3), 1e-5],
  [
    "critical-ising-chain",
    sites("spin-1/2", 1),
    [
      [-1, "Sz", 0, "Sz", 1],
      [-0.5, "Sx", 0],
    ],
    1e-5,
  ],
])("%s at bond dimension 64", async (name, cell, terms, tolerance) => {
  const start = InfiniteMps.product(cell, ["up", "down"].slice(0, cell.length));
  const { energy, converged } = await idmrg(InfiniteMpo.fromTerms(cell, terms), start, {
    truncate: { maxDim: 64 },
  });
  expect(converged).toBe(true);
  expect(Math.abs(energy - constants.find(({ id }) => id === name).value)).toBeLessThan(tolerance);
});
