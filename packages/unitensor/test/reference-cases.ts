import { readFileSync } from "node:fs";
import { dmrg, Mpo, Mps, sites } from "unitensor/mps";
import { expect } from "vitest";

const { cases } = JSON.parse(readFileSync(new URL("data/physics.json", import.meta.url), "utf8"));
export const spinCases = cases.filter(({ site }) => site.startsWith("spin"));

/** Checks every ground-state number of a case, with the default settings of the solver. */
export async function checkCase({
  site,
  length,
  conserve,
  terms,
  state: names,
  expect: known,
  tolerance,
}) {
  const chain = sites(site, length, { conserve });
  const [h, start] = [Mpo.fromTerms(chain, terms), Mps.product(chain, names)];
  const { energy, state, converged } = await dmrg(h, start);
  const check = (name, found, value) =>
    expect(Math.abs(found - value), name).toBeLessThan(tolerance);
  expect(converged).toBe(true);
  check("energy", energy, known.energy);
  if (known.entropy !== undefined)
    check("entropy", state.entropy(Math.floor(length / 2)), known.entropy);
  for (const { op, site: i, value } of known.local ?? [])
    check(op, state.expect([op, i]).re, value);
  for (const { ops, sites: at, value } of known.correlations ?? [])
    check(ops.join(), state.expect([ops[0], at[0], ops[1], at[1]]).re, value);
  if (known.excitedEnergy !== undefined)
    check("excited", (await dmrg(h, start, { orthogonalTo: [state] })).energy, known.excitedEnergy);
}
