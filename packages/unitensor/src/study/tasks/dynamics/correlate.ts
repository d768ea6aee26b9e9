/** Finds ⟨A(i, t) B(j, 0)⟩, resuming from its checkpoint if there is one. */

import type { Complex } from "@unitensor/core-tensor";
import { fieldOf, MISSING } from "../../../mps/measure/field.js";
import type { Mpo } from "../../../mps/mpo/mpo.js";
import type { Mps } from "../../../mps/mps.js";
import { largestBond, tensorsOf } from "../../../mps/site-tensors.js";
import { tdvpIntegrator } from "../../../mps/time/tdvp.js";
import type { PerturbedState } from "../../../mps/time/two-time.js";
import { perturbedStates } from "../../../mps/time/two-time.js";
import { times as multiply, phase, plus, ZERO } from "../../../runtime/complex.js";
import { digestOf } from "../../../runtime/digest.js";
import { integersFrom } from "../../../runtime/lists.js";
import { labelOf, type WrittenOperator } from "../../file/term-schema.js";
import type { WrittenTruncation } from "../../file/truncation.js";
import { formatSmall, progressTable } from "../../format.js";
import { matrixParts } from "../../measure/measure.js";
import type { DynamicsResult, PointResult } from "../../results.js";
import { announce, type Stage } from "../../stages.js";
import { timeAfter } from "../../stepping/schema.js";
import { localSize, stepWarnings } from "../../stepping/step-error.js";
import {
  finiteEvolution,
  runSteps,
  type StepProgress,
  type Stepping,
  WORRYING_WEIGHT,
} from "../../stepping/steps.js";
import type { Run } from "../../task.js";
import { finiteHamiltonian, finiteLevels } from "../ground/levels.js";
import type { GroundKeys } from "../ground/schema.js";
import { asMainLevel, type CoolingPlan, cool, header as coolingHeader } from "../thermal/cool.js";
import type { SourceSite } from "./sources.js";
import { aliasingWarnings, spectralFunctionOf } from "./spectral.js";

/** Plain data, with its defaults filled in. */
export interface Dynamics {
  readonly ops: readonly [WrittenOperator, WrittenOperator];
  /** The correlations of the first are reported. */
  readonly sources: readonly SourceSite[];
  readonly time: number;
  readonly steps: number;
  readonly every: number;
  readonly truncate: WrittenTruncation | undefined;
  /** Given at a temperature. */
  readonly cooling: CoolingPlan | undefined;
}

/** Files in use depend on it. `step` and what goes with it belong to the current part. */
interface DynamicsCheckpoint extends StepProgress {
  /** The position of the part of B ψ that is evolving. */
  readonly part: number;
  /** What the parts have added so far, by source, time and site, without the phase of the energy. */
  readonly sums: Complex[][][];
  maxDim: number;
  /** That of the earlier parts. */
  readonly earlierWeight: number;
  readonly warnings: readonly string[];
}

/** An eigenstate of a generator of time evolution. */
interface Equilibrium {
  readonly state: Mps;
  readonly generator: Mpo;
  readonly eigenvalue: number;
  /** Identifies the state in the checkpoint. */
  readonly energy: number;
  readonly warnings: readonly string[];
  readonly level?: Partial<PointResult>;
}

const OP = "solve";
const { header, row } = progressTable<{
  part: string;
  time: number;
  maxDim: number;
  weight: number;
}>([
  ["part", 7, ({ part }) => part],
  ["time", 9, ({ time }) => String(Number(time.toPrecision(6)))],
  ["max dim", 8, ({ maxDim }) => String(maxDim)],
  ["discarded", 10, ({ weight }) => formatSmall(weight)],
]);
export const STAGE: Stage = {
  name: "dynamics",
  title: "Dynamical correlations",
  unit: "step",
  header,
};
export const COOLING: Stage = {
  name: "dynamics-thermal",
  title: "Cooling for the dynamics",
  unit: "step",
  header: coolingHeader,
};

/**
 * At a temperature, the ancillas evolve backwards, as in Karrasch, Bardarson and Moore, Phys. Rev. Lett. 108, 227206 (2012).
 * That leaves the purification as it is, so that entanglement grows only within the light cone of B.
 */
async function equilibriumOf(run: Run<GroundKeys>, { cooling }: Dynamics): Promise<Equilibrium> {
  const physical = run.once(finiteHamiltonian);
  if (!cooling) {
    const [{ state, outcome }] = await run.once(finiteLevels);
    const { energy } = outcome;
    return {
      state,
      generator: physical,
      eigenvalue: state.expect(physical).re,
      energy,
      warnings: [],
    };
  }
  const {
    state: cooled,
    hamiltonian,
    temperatures,
  } = await cool(run, COOLING, cooling, run.state.length === 0);
  const [[own], state] = [temperatures, cooled.normalized()];
  const generator = hamiltonian.add(physical.onSubsystem(hamiltonian.chain, "ancilla").scale(-1));
  return {
    state,
    generator,
    eigenvalue: 0,
    energy: own.energy,
    warnings: own.warnings,
    level: asMainLevel(run, own),
  };
}

/** The result, and what the top of the results says if the model has no start. */
export async function correlate(
  run: Run<GroundKeys>,
  dynamics: Dynamics,
): Promise<{ result: DynamicsResult; level?: Partial<PointResult> }> {
  const { ops, sources, time, steps, every, truncate, cooling } = dynamics;
  const { chain, lattice, store, print } = run;
  const { state, generator, eigenvalue, energy, warnings, level } = await equilibriumOf(
    run,
    dynamics,
  );
  const parts = sources.flatMap(({ site }, source) =>
    perturbedStates(OP, state, ...ops, site).map((part) => ({ ...part, source })),
  );
  const stepping: Stepping = {
    begin: finiteEvolution(generator, {
      integrator: tdvpIntegrator(),
      isImaginary: false,
      truncate,
    }),
    steps,
    stepAfter: () => [{ re: 0, im: -time / steps }],
  };
  const frameOf = (step: number): number => Math.ceil(step / every);
  const times = Array.from({ length: frameOf(steps) + 1 }, (_, k) =>
    timeAfter(Math.min(k * every, steps), dynamics),
  );
  const settings = digestOf([dynamics, energy]);
  const found = await store?.load<Mps, DynamicsCheckpoint>(STAGE.name);
  const saved = found?.progress.settings === settings ? found : undefined;
  const sums =
    saved?.progress.sums ??
    sources.map(() => times.map(() => Array<Complex>(chain.length).fill(ZERO)));
  let progress = saved?.progress;
  announce(run, STAGE, generator, progress?.step ?? 0, {
    truncate: truncate ?? {},
    elementBytes: 16,
  });
  for (let part = progress?.part ?? 0; part < parts.length; part++) {
    const { start, correlations, source } = parts[part];
    const isResumed = saved?.progress.part === part;
    const own: DynamicsCheckpoint = isResumed
      ? saved.progress
      : {
          ...{
            settings,
            part,
            sums,
            step: 0,
            logNorm: 0,
            discardedWeight: 0,
            maxDim: progress?.maxDim ?? 1,
          },
          earlierWeight: progress ? progress.earlierWeight + progress.discardedWeight : 0,
          warnings:
            progress?.warnings ??
            (await stepWarnings(run, stepping, start, { size: localSize(run.terms) })),
        };
    const see = (evolved: Mps): void => {
      const [frame, maxDim] = [frameOf(own.step), largestBond(tensorsOf(evolved))];
      // JSON has no NaN, so a site that lacks the operator gets its mark at the end.
      sums[source][frame] = correlations(evolved).map((value, i) =>
        Number.isNaN(value.re) ? ZERO : plus(sums[source][frame][i], value),
      );
      if (own.step > 0) own.maxDim = Math.max(own.maxDim, maxDim);
      print?.(
        row({
          part: `${part + 1} of ${parts.length}`,
          time: times[frame],
          maxDim,
          weight: own.discardedWeight,
        }),
      );
    };
    if (!isResumed) see(start);
    const from = { state: isResumed ? saved.state : start, progress: own };
    await runSteps(run, STAGE.name, stepping, from, { wants: (step) => step % every === 0, see });
    progress = own;
  }

  const field = fieldOf(OP, chain, ops[0]);
  const withPhase = (frame: readonly Complex[], k: number): Complex[] =>
    frame.map((value, i) =>
      field.has(i) ? multiply(phase(eigenvalue * times[k]), value) : MISSING,
    );
  const measured = sources.map((source, k) => ({
    ...source,
    correlations: sums[k].map(withPhase),
  }));
  const spectralFunction = spectralFunctionOf(times, measured, {
    positions: integersFrom(0, chain.length - 1).map((i) => lattice.site(i).position),
    momenta: run.momentaFor(ops[1]),
    isReal: !generator.dtype.startsWith("complex"),
  });
  const discardedWeight = progress ? progress.earlierWeight + progress.discardedWeight : 0;
  const truncated = `The dynamical correlations have discarded a weight of ${formatSmall(discardedWeight)}. Check their later times against a larger maxDim.`;
  const reachOf = ({ start }: PerturbedState): number =>
    Math.abs(start.expect(generator).re - eigenvalue) + 2 * Math.sqrt(start.variance(generator));
  const result = {
    ...{
      ops: ops.map(labelOf),
      site: sources[0].site,
      beta: cooling?.betas[0] ?? null,
      times,
      ...matrixParts(measured[0].correlations),
    },
    ...{ maxDim: progress?.maxDim ?? 0, discardedWeight, spectralFunction },
    warnings: [
      ...warnings,
      ...(progress?.warnings ?? []),
      ...(discardedWeight > WORRYING_WEIGHT ? [truncated] : []),
      ...aliasingWarnings(times, () => Math.max(0, ...parts.map(reachOf))),
    ],
  };
  return { result, level };
}
