import { readFileSync } from "node:fs";
import { readModel, solve } from "unitensor/study";
import { expect } from "vitest";

const { cases } = JSON.parse(readFileSync(new URL("../data/su2.json", import.meta.url), "utf8"));

/** Each sector of each case. */
export const sectors = cases.flatMap(({ expect: known, method: _, ...model }) =>
  known.sectors.map((sector, k) => ({
    ...model,
    sector,
    isFirst: k === 0,
    name: `${model.id}, S = ${sector.spin}`,
  })),
);

/** Checks every number of a sector from a model file, with the terms as they are written. */
export async function checkSector({ site, length, terms, sector, tolerance, method }) {
  const hasParticles = sector.particles !== undefined;
  const model = {
    site: site.name ?? site,
    length,
    terms,
    conserve: hasParticles ? ["N", "S"] : ["S"],
    sector: { S: sector.spin, N: sector.particles },
    excited: Number("nextEnergy" in sector),
    dmrg: { method, truncate: { maxDim: length > 20 ? 400 : 1500 } },
    measure: {
      local: hasParticles ? ["Ntot"] : [],
      correlations: sector.spinSpin ? [["S", "S"], ...(hasParticles ? [["Cdag", "C"]] : [])] : [],
      entropy: true,
      spectrum: true,
    },
  };
  const result = await solve(readModel(JSON.stringify(model)));
  const check = (name, found, value) => {
    if (value !== undefined) expect(Math.abs(found - value), name).toBeLessThan(tolerance);
  };
  expect([result.converged, result.warnings]).toEqual([true, []]);
  check("energy", result.energy, sector.energy);
  check("next energy", result.excited[0]?.energy, sector.nextEnergy);
  check(
    "entropy",
    result.entropy[Math.floor(length / 2) - 1],
    sector.entropy ?? sector.entropyLeftMixed,
  );
  for (const [k, pairs] of [sector.spinSpin, sector.hop].entries())
    for (const {
      sites: [i, j],
      value,
    } of pairs ?? []) {
      check("correlation", result.correlations[k].re[i][j], value);
      check("its mirror image", result.correlations[k].re[j][i], value);
    }
  for (const { site: i, value } of sector.density ?? [])
    check("density", result.local[0].re[i], value);
  const multiplets = result.spectrum
    .flatMap(({ charge, values }) =>
      values.map((value) => ({
        spin: charge.at(-1) / 2,
        weight: (charge.at(-1) + 1) * value ** 2,
      })),
    )
    .sort((a, b) => b.weight - a.weight);
  for (const { spin, weight } of sector.schmidt ?? []) {
    const at = multiplets.findIndex((own) => own.spin === spin);
    check("Schmidt weight", multiplets.splice(at, 1)[0].weight, weight);
  }
}
