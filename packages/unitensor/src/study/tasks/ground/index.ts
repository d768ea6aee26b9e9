/** The ground state of a finite or an infinite chain. Its tables and figures also show the levels above it. */

import { largestBond, tensorsOf } from "../../../mps/site-tensors.js";
import { checkFinite } from "../../file/schema.js";
import { checkMemory } from "../../file/truncation.js";
import { measureAll } from "../../measure/measure.js";
import { type Level, levelsOf, type PointResult } from "../../results.js";
import type { Run, Task } from "../../task.js";
import { skipsGround } from "../../task.js";
import { figures } from "./figures.js";
import { finiteLevels, finiteSystem, GROUND, infiniteGround } from "./levels.js";
import { fields, type GroundKeys } from "./schema.js";
import { cards, summary, tables, warnings } from "./tables.js";

/** Where no ground state is sought, the top of the results describes the start, with no sweeps. Without a start, a later task fills it in. */
function startLevel(run: Run): Partial<Level> {
  const level = {
    converged: true,
    stop: "converged",
    warnings: [],
    variance: null,
    extrapolation: null,
    sweeps: [],
  } as const;
  if (run.state.length === 0) return level;
  const { hamiltonian, product } = run.once(finiteSystem);
  return {
    energy: product.expect(hamiltonian).re,
    ...level,
    maxDim: largestBond(tensorsOf(product)),
    discardedWeight: 0,
    variance: run.measure.variance ? product.variance(hamiltonian) : null,
    ...measureAll(product, run),
  };
}

async function resultOf(run: Run<GroundKeys>, isSkipped: boolean): Promise<Partial<PointResult>> {
  const { parameters, chain, lattice, signal } = run;
  const { infinite } = lattice;
  const uniform = infinite && !isSkipped ? await run.once(infiniteGround) : undefined;
  const found = infinite || isSkipped ? uniform : (await run.once(finiteLevels))[0];
  // iDMRG may have enlarged the unit cell.
  const { length } = uniform?.state ?? chain;
  return {
    ...(found ? { ...found.outcome, ...measureAll(found.state, run) } : startLevel(run)),
    parameters,
    sites: infinite ? `An infinite chain with a cell of ${chain}` : String(chain),
    positions: Array.from({ length }, (_, i) => lattice.site(i).position),
    infinite,
    correlationLength: uniform ? await uniform.state.correlationLength({ signal }) : null,
  };
}

export const ground: Task<GroundKeys> = {
  fields,
  check(reading) {
    checkFinite(reading, ["measure", "variance"], reading.file.measure?.variance);
    checkFinite(reading, ["dmrg", "extrapolate"], reading.file.dmrg?.extrapolate);
    checkFinite(reading, ["dmrg", "method"], reading.file.dmrg?.method === "one-site");
    if (reading.file.dmrg?.method === "vumps" && !reading.file.infinite)
      reading.source.complain(
        ["dmrg", "method"],
        "vumps is for infinite chains. Add infinite: true, or remove method.",
      );
  },
  plan(setting, later) {
    const { dmrg = {} } = setting.file;
    const isSkipped = skipsGround(later);
    if (!isSkipped) checkMemory(setting, "dmrg", dmrg.truncate ?? {}, 8);
    return { settings: () => dmrg, run: (run) => resultOf(run, isSkipped) };
  },
  stages: [GROUND.name],
  stagesOf: ({ sweeps }) => (sweeps.length > 0 ? [GROUND.name] : []),
  tables,
  states: (point) =>
    point.beta !== undefined && point.thermal
      ? []
      : levelsOf(point).map((state, level) => [{ level }, state]),
  summary,
  warnings,
  cards,
  figures,
};
