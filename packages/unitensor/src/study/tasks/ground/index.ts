/** The ground state of a finite or an infinite chain. Its tables and figures also show the levels above it. */

import type { Complex } from "@unitensor/core-tensor";
import type { InfiniteMps } from "../../../mps/infinite/mps.js";
import type { State } from "../../../mps/measure/state.js";
import type { SiteTensors } from "../../../mps/site-tensors.js";
import { largestBond, tensorsOf } from "../../../mps/site-tensors.js";
import type { QuantumNumbers } from "../../../mps/states/sector.js";
import { unitOf } from "../../../mps/states/sector.js";
import { SU2, spinOf } from "../../../symmetry/symmetry.js";
import { checkFinite, checkInfinite } from "../../file/schema.js";
import { checkMemory } from "../../file/truncation.js";
import { measureAll } from "../../measure/measure.js";
import { type Level, levelsOf, type PointResult } from "../../results.js";
import type { Run, Task } from "../../task.js";
import { skipsGround } from "../../task.js";
import { figures } from "./figures.js";
import { finiteLevels, finiteSystem, GROUND, infiniteGround, infiniteSystem } from "./levels.js";
import { fields, type GroundKeys } from "./schema.js";
import { cards, summary, tables, warnings } from "./tables.js";

/** A finite or an infinite state, with a Hamiltonian of its kind. */
interface System {
  readonly hamiltonian: SiteTensors;
  readonly start: State & { expect(h: SiteTensors): Complex; variance(h: SiteTensors): number };
}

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
  const { hamiltonian, start } = (
    run.lattice.infinite ? run.once(infiniteSystem) : run.once(finiteSystem)
  ) as System;
  return {
    energy: start.expect(hamiltonian).re,
    ...level,
    maxDim: largestBond(tensorsOf(start)),
    discardedWeight: 0,
    variance: run.measure.variance ? start.variance(hamiltonian) : null,
    ...measureAll(start, run),
  };
}

/** Its change along a scan is the charge that has been pumped across the cut. */
function meanChargesOf(state: InfiniteMps): QuantumNumbers {
  const { chain } = state;
  const spectrum = state.spectrum(0);
  const weights = spectrum.map(
    ({ charge, values }) =>
      (spinOf(chain.symmetries, charge) + 1) *
      values.reduce((sum, value) => sum + value * value, 0),
  );
  return Object.fromEntries(
    chain.symmetries.flatMap((symmetry, k) => {
      const mean = spectrum.reduce(
        (sum, { charge }, sector) => sum + charge[k] * weights[sector],
        0,
      );
      return symmetry === SU2 || symmetry.modulus > 0
        ? []
        : [[chain.conserve[k], mean * unitOf("solve", chain, k)]];
    }),
  );
}

async function transferOf(
  state: InfiniteMps,
  { measure: { transferSpectrum: count }, signal }: Run,
): Promise<Partial<PointResult>> {
  const correlationLength = await state.correlationLength({ signal });
  if (!count) return { correlationLength };
  return {
    correlationLength,
    extrapolatedCorrelationLength: await state.extrapolatedCorrelationLength({ signal }),
    transferSpectrum: await state.transferSpectrum({
      count: count === true ? undefined : count,
      signal,
    }),
  };
}

async function resultOf(run: Run<GroundKeys>, isSkipped: boolean): Promise<Partial<PointResult>> {
  const { parameters, chain, lattice } = run;
  const { infinite } = lattice;
  const uniform = infinite && !isSkipped ? await run.once(infiniteGround) : undefined;
  const found = infinite || isSkipped ? uniform : (await run.once(finiteLevels))[0];
  // iDMRG may have enlarged the unit cell.
  const { length } = uniform?.state ?? run.saved?.state ?? chain;
  return {
    ...(found ? { ...found.outcome, ...measureAll(found.state, run) } : startLevel(run)),
    parameters,
    sites: infinite ? `An infinite chain with a cell of ${chain}` : String(chain),
    positions: Array.from({ length }, (_, i) => lattice.site(i).position),
    infinite,
    ...(uniform ? await transferOf(uniform.state, run) : { correlationLength: null }),
    ...(uniform && run.measure.spectrum && { meanCharges: meanChargesOf(uniform.state) }),
  };
}

export const ground: Task<GroundKeys> = {
  fields,
  check(reading) {
    checkFinite(reading, ["dmrg", "extrapolate"], reading.file.dmrg?.extrapolate);
    checkFinite(reading, ["dmrg", "method"], reading.file.dmrg?.method === "one-site");
    checkInfinite(reading, ["dmrg", "method"], reading.file.dmrg?.method === "vumps", "vumps");
  },
  plan(setting, later) {
    const { dmrg = {} } = setting.file;
    const findGround = later.find((job) => job.findGround)?.findGround;
    if (findGround) return { run: findGround };
    const isSkipped = skipsGround(later);
    if (isSkipped && setting.file.measure?.transferSpectrum)
      setting.source.complain(
        ["measure", "transferSpectrum"],
        "the spectrum is that of the ground state, which a quench from the start does not find. Remove it, or set quench.from to ground.",
      );
    if (!isSkipped) checkMemory(setting, "dmrg", dmrg.truncate ?? {}, 8);
    return { settings: () => dmrg, run: (run) => resultOf(run, isSkipped) };
  },
  stages: [GROUND.name],
  stagesOf: ({ sweeps, peps }) => (sweeps.length > 0 && !peps ? [GROUND.name] : []),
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
