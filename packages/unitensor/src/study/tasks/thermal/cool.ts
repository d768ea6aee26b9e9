/** Cools the purification, resuming from its checkpoint if there is one. */

import type { Mpo } from "../../../mps/mpo/mpo.js";
import type { Mps } from "../../../mps/mps.js";
import { fillingsOfSector } from "../../../mps/thermal/infinite-temperature.js";
import type { Thermodynamics } from "../../../mps/thermal/thermal.js";
import { Cooling, type ThermalOptions } from "../../../mps/thermal/thermal.js";
import { digestOf } from "../../../runtime/digest.js";
import { hasSpin } from "../../../symmetry/symmetry.js";
import { digestOfTerms } from "../../digest.js";
import type { Setting } from "../../file/schema.js";
import type { WrittenTruncation } from "../../file/truncation.js";
import { checkMemory } from "../../file/truncation.js";
import { formatEnergy, formatSmall, progressTable } from "../../format.js";
import { measureAll } from "../../measure/measure.js";
import type { PointResult, Temperature } from "../../results.js";
import { announce, type Stage } from "../../stages.js";
import { finiteEvolution, runSteps, type StepProgress } from "../../stepping/steps.js";
import type { Run } from "../../task.js";
import { finiteHamiltonian } from "../ground/levels.js";

/** Plain data. The sector is that of the file. */
export interface CoolingPlan extends Pick<ThermalOptions, "betas" | "step" | "sector"> {
  readonly truncate?: WrittenTruncation;
  /** Whether the state will go on to evolve in time. */
  readonly ancillasEvolve?: boolean;
}

/** Files in use depend on it. */
interface ThermalCheckpoint extends StepProgress {
  readonly temperatures: Temperature[];
}

const OP = "model";
/** The specific heat feels truncation long before other quantities do. */
const WORRYING_WEIGHT = 1e-5;
const WORRYING_SPIN = 1e-3;

export const { header, row } = progressTable<Temperature>([
  ["beta", 9, ({ beta }) => String(Number(beta.toPrecision(6)))],
  ["energy", 19, ({ energy }) => formatEnergy(energy)],
  ["ln Z", 19, ({ logZ }) => formatEnergy(logZ)],
  ["entropy", 12, ({ thermalEntropy }) => thermalEntropy.toFixed(6)],
  ["specific heat", 14, ({ specificHeat }) => specificHeat.toFixed(6)],
  ["max dim", 8, ({ maxDim }) => String(maxDim)],
  ["discarded", 10, ({ discardedWeight }) => formatSmall(discardedWeight)],
]);

/** The checks that every task at a temperature needs. Mistakes in the sites or the bonds are blamed on its `key`. */
export function checkCooling(
  setting: Setting,
  key: string,
  { sector = {}, truncate = {} }: CoolingPlan,
): void {
  const { source, chain } = setting;
  source.attempt(["sector"], () => fillingsOfSector(OP, chain, sector));
  const purified = source.attempt([key], () => chain.withAncillas([]));
  if (purified)
    setting.laterLoads.push(checkMemory({ ...setting, chain: purified }, key, truncate, 8));
}

function warningsAt(
  state: Mps,
  { beta, discardedWeight, thermalEntropy, logZ }: Thermodynamics,
  { sector = {} }: CoolingPlan,
): string[] {
  const warnings: string[] = [];
  if (discardedWeight > WORRYING_WEIGHT)
    warnings.push(
      `By β = ${beta}, cooling has discarded a weight of more than ${WORRYING_WEIGHT}. Check the results from there on against a larger maxDim.`,
    );
  else if (thermalEntropy < -1e-2 - 1e-9 * Math.abs(logZ))
    warnings.push(
      `By β = ${beta}, the errors of cooling have made the entropy negative. Take a shorter step, or a larger maxDim.`,
    );
  // Cooling magnifies what leaks from the sector to a lower energy.
  const { chain } = state;
  if (
    hasSpin(chain.symmetries) &&
    sector.S !== undefined &&
    !chain.description.ancillas?.includes("S") &&
    chain.shortForm("S")
  ) {
    const square = state
      .correlations("S", "S")
      .flat()
      .reduce((sum, { re }) => sum + (re || 0), 0);
    if (Math.abs(square - sector.S * (sector.S + 1)) > WORRYING_SPIN)
      warnings.push(
        `By β = ${beta}, the state has left the sector S = ${sector.S}, which no symmetry keeps in dynamics at a temperature: the square of its total spin is ${square.toFixed(4)}. Take a smaller β, or fix Sz in place of S.`,
      );
  }
  return warnings;
}

/** The ensemble at each β, in their order, and the purification at the largest. Unless it `isReported`, no operator is measured. */
export async function cool(
  run: Run,
  stage: Stage,
  plan: CoolingPlan,
  isReported = true,
): Promise<{ temperatures: Temperature[]; state: Mps; hamiltonian: Mpo }> {
  const { measure, observables, pairOperators, file, store, print } = run;
  const cooling = new Cooling("solve", run.once(finiteHamiltonian), plan, plan.ancillasEvolve);
  const { nodes, hamiltonian } = cooling;
  const settings = digestOf([
    plan,
    measure,
    file.lattice,
    [...observables.values()].map(digestOfTerms),
    [...pairOperators],
  ]);
  const found = await store?.load<Mps, ThermalCheckpoint>(stage.name);
  const saved = found?.progress.settings === settings ? found : undefined;
  const from = saved ?? {
    state: cooling.start,
    progress: {
      settings,
      step: 0,
      logNorm: cooling.start.logNorm("solve"),
      discardedWeight: 0,
      temperatures: [],
    },
  };
  const progress: ThermalCheckpoint = from.progress;
  const { temperatures } = progress;
  const wants = (step: number): boolean => plan.betas.includes(nodes[step]);
  const see = (state: Mps): void => {
    const beta = nodes[progress.step];
    const totals = cooling.thermodynamics(beta, state, progress);
    const temperature = {
      ...totals,
      warnings: warningsAt(state, totals, plan),
      ...(isReported
        ? measureAll(state, run)
        : { local: [], correlations: [], entropy: [], spectrum: [] }),
    };
    temperatures.push(temperature);
    print?.(row(temperature));
  };
  announce(run, stage, hamiltonian, progress.step, {
    truncate: cooling.settings.truncate ?? {},
    elementBytes: 8,
    chain: from.state.chain,
  });
  if (!saved && wants(0)) see(from.state);
  const stepping = {
    begin: finiteEvolution(hamiltonian, cooling.settings),
    steps: nodes.length - 1,
    stepAfter: (done: number) => [cooling.exponent(done)] as const,
  };
  const state = await runSteps(run, stage.name, stepping, from, { wants, see });
  return {
    temperatures: plan.betas.map(
      (beta) => temperatures.find((own) => own.beta === beta) as Temperature,
    ),
    state,
    hamiltonian,
  };
}

/** What the top of the results says where the model has no start. */
export function asMainLevel(
  { state, measure }: Run,
  temperature: Temperature,
): Partial<PointResult> {
  const { logZ: _, thermalEntropy: __, specificHeat, warnings: ___, ...level } = temperature;
  if (state.length > 0) return {};
  return {
    ...level,
    variance: measure.variance && level.beta > 0 ? specificHeat / level.beta ** 2 : null,
  };
}
