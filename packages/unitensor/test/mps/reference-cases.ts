import { readFileSync } from "node:fs";
import { dmrg, Mpo, Mps, sites, tdvp } from "unitensor/mps";
import { expect } from "vitest";

export const { cases, constants } = JSON.parse(
  readFileSync(new URL("../data/physics.json", import.meta.url), "utf8"),
);

const complex = (value) =>
  Array.isArray(value) ? { re: value[0], im: value[1] } : { re: value, im: 0 };

/** The cases once for each method, and once with the choice left to the solvers. */
export const byEachMethod = (some) =>
  some.flatMap((one) => [undefined, "one-site", "two-site"].map((method) => ({ ...one, method })));

/** Checks every number of a case, with nothing but `maxDim` and its `method` given to the solvers. */
export async function checkCase({
  site,
  nMax,
  length,
  conserve,
  terms,
  state: names,
  expect: known,
  tolerance,
  method,
}) {
  const chain = sites(site, length, { conserve, nMax });
  const h = Mpo.fromTerms(
    chain,
    terms.map(([weight, ...rest]) => [complex(weight), ...rest]),
  );
  const start = Mps.product(chain, names);
  const truncate = { maxDim: 256 };
  const { energy, state, converged, warnings } = await dmrg(h, start, { truncate, method });
  const check = (name, found, value) => {
    const [a, b] = [found.re === undefined ? complex(found) : found, complex(value)];
    expect(Math.hypot(a.re - b.re, a.im - b.im), name).toBeLessThan(tolerance);
  };
  expect([converged, warnings]).toEqual([true, []]);
  check("energy", energy, known.energy);
  if (known.entropy !== undefined)
    check("entropy", state.entropy(Math.floor(length / 2)), known.entropy);
  for (const { op, site: i, value } of known.local ?? []) check(op, state.expect([op, i]), value);
  for (const { ops, sites: at, value } of known.correlations ?? [])
    check(ops.join(), state.expect([ops[0], at[0], ops[1], at[1]]), value);
  if (known.excitedEnergy !== undefined) {
    const excited = await dmrg(h, start, { truncate, method, orthogonalTo: [state] });
    expect([excited.converged, excited.warnings]).toEqual([true, []]);
    check("excited", excited.energy, known.excitedEnergy);
  }
  if (known.quench) {
    const { time, op, site: i, value } = known.quench;
    const { state: later } = await tdvp(h, start, {
      time,
      steps: Math.round(time / 0.01),
      truncate,
      sites: { "one-site": 1, "two-site": 2 }[method],
    });
    check("quench", later.expect([op, i]), value);
  }
}
