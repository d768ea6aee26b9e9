// The reference cases of infinite chains, as model files.
import { readFileSync } from "node:fs";
import { readModel, solve } from "unitensor/study";
import { expect } from "vitest";

export const { cases: infiniteCases } = JSON.parse(
  readFileSync(new URL("../data/infinite.json", import.meta.url), "utf8"),
);

const MAX_DIMS = { "ising-paramagnet": 12, haldane: 48, "haldane-shastry": 48 };
const mean = (values) => values.reduce((a, b) => a + b) / values.length;

export async function checkInfinite(known, method = "tdvp") {
  const {
    id,
    site,
    length,
    terms,
    conserve,
    initialAmplitudes: amplitudes,
    observable,
    expect: wanted,
  } = known;
  const { dispersion = [], local = [], correlations = [], frames } = wanted;
  const truncate = { maxDim: MAX_DIMS[id] ?? 64 };
  const model = {
    ...{ site, length, terms, conserve, infinite: true, dmrg: { truncate } },
    state: amplitudes ? [{ amplitudes }] : known.state,
    excitations: wanted.dispersion && { momenta: dispersion.map(({ momentum }) => momentum) },
    quench: frames && {
      time: frames.at(-1).time,
      step: method === "tebd" ? 0.01 : 0.05,
      every: 5,
      method,
    },
    measure: {
      ...{ entropy: true, echo: Boolean(frames), distance: 4 },
      local: frames ? [observable[0]] : local.map(({ op }) => op),
      correlations: correlations.map(({ ops }) => ops),
    },
  };
  const result = await solve(readModel(JSON.stringify(model)));
  const check = (key, found, exact) =>
    expect(Math.abs(found - exact), key).toBeLessThan(known.tolerance[key] ?? known.tolerance);
  expect([result.converged, result.warnings]).toEqual([true, []]);
  if (wanted.energy) check("energy", result.energy, wanted.energy);
  if (wanted.entropy) check("entropy", result.entropy[0], wanted.entropy);
  for (const [k, { value }] of dispersion.entries())
    check("dispersion", result.excitations[k].energies[0], value);
  for (const [k, { value }] of local.entries()) check("local", mean(result.local[k].re), value);
  for (const [k, { sites, value }] of correlations.entries())
    check(
      "correlations",
      mean(result.correlations[k].re.map((row, i) => row[i + sites[1]])),
      value,
    );
  for (const { time, value, rate } of frames ?? []) {
    const frame = result.quench.frames.find((own) => own.time === time);
    check("value", frame.local[0].re[observable[1]], value);
    if (rate) check("rate", frame.rate, rate);
  }
}
