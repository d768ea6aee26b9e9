/** Finds the ground state of the plane, from its checkpoint if there is one. */
import { cpu } from "@unitensor/core-tensor";
import type { DmrgStop } from "../../../mps/dmrg/dmrg.js";
import type { SweepRecord } from "../../../mps/dmrg/options.js";
import { ctmrg } from "../../../peps/ctmrg.js";
import type { CtmEnvironment } from "../../../peps/environment.js";
import {
  DEFAULT_ITERATIONS,
  type Dimensions,
  type IpepsResult,
  type IpepsStop,
  ipeps,
} from "../../../peps/ipeps.js";
import type { IpepsStep } from "../../../peps/minimise.js";
import type { Peps } from "../../../peps/peps.js";
import { digestOf } from "../../../runtime/digest.js";
import { integersFrom } from "../../../runtime/lists.js";
import { InputError } from "../../errors.js";
import { sweepTable } from "../../format.js";
import type { PointResult } from "../../results.js";
import type { Run } from "../../task.js";
import { correlationsOf, measurementsOf } from "./measure.js";
import type { PepsFile } from "./schema.js";
import { planeTerms, positionOf } from "./system.js";

export const STAGE = "peps";

export type Plan = PepsFile & Dimensions;

type Ending = Pick<IpepsResult, "energy" | "converged" | "stop" | "discardedWeight" | "warnings">;

/** What a checkpoint holds besides the state. Files in use depend on it. */
interface PepsCheckpoint {
  readonly settings: string;
  /** The one in the model file. With charges, the bonds of the state may have stayed smaller. */
  readonly bondDim: number;
  /** The iterations that were made under other settings or by a run that ended, which do not count towards `maxIterations`. */
  readonly earlier: number;
  readonly sweeps: readonly SweepRecord[];
  readonly ending?: Ending;
}

interface Found {
  readonly state: Peps;
  readonly environment: CtmEnvironment;
  readonly ending: Ending;
  readonly sweeps: readonly SweepRecord[];
}

const STOPS: Record<IpepsStop, DmrgStop> = {
  converged: "converged",
  maxIterations: "maxSweeps",
  stagnated: "stuck",
  environment: "stuck",
};

/** Whether an earlier state can be the start. One with smaller bonds is widened. */
const fits = (state: Peps, product: Peps, { bondDim }: Plan): boolean =>
  state.bondDim <= bondDim &&
  state.symmetry === product.symmetry &&
  state.rotateSublattice === product.rotateSublattice &&
  String(state.plane.size) === String(product.plane.size);

async function optimise(run: Run, product: Peps, plan: Plan): Promise<Found> {
  const { store, seed, signal, onStage, onSweep, print } = run;
  const {
    symmetry: _,
    rotateSublattice: __,
    maxIterations = DEFAULT_ITERATIONS,
    ...options
  } = plan;
  const settings = digestOf(plan);
  const stored = await store?.load<Peps, PepsCheckpoint>(STAGE);
  const saved = stored && fits(stored.state, product, plan) ? stored : undefined;
  // A run folder keeps a copy only of a point that has finished.
  if (stored && !saved && !stored.progress.ending)
    throw new InputError(
      `${STAGE}.safetensors holds an unfinished state with a larger bondDim, or with another symmetry or rotateSublattice, which this run would replace. Move it away, or choose another folder.`,
    );
  const known = saved?.progress;
  const sweeps = [...(known?.sweeps ?? [])];
  const isSame = known?.settings === settings;
  const earlier = isSame && !known.ending ? known.earlier : sweeps.length;
  onStage?.({ name: STAGE, done: sweeps.length, mpoDim: 0, infinite: true });
  const resumed = sweeps.length > 0 ? `, resumed after iteration ${sweeps.length}` : "";
  const where = (run.device ?? cpu) === cpu ? "" : ", on the CPU";
  const title = `Ground state of the plane${where}, with an environment of dimension ${plan.environmentDim}${resumed}`;
  print?.("", title, sweepTable.header.replace("sweep", " step"));
  if (saved && isSame && known.ending?.converged) {
    const truncate = { maxDim: plan.finalEnvironmentDim };
    const { environment } = await ctmrg(saved.state, { truncate, signal });
    return { state: saved.state, environment, ending: known.ending, sweeps };
  }

  const save = async (state: Peps, ending?: Ending): Promise<void> =>
    await store?.save(STAGE, state, {
      settings,
      bondDim: plan.bondDim,
      earlier,
      sweeps,
      ending,
    } satisfies PepsCheckpoint);
  const note = (
    { bondDim }: Peps,
    step: Omit<IpepsStep, "iteration" | "gradientNorm"> & Partial<IpepsStep>,
  ): void => {
    const { energy, energyChange, gradientNorm, discardedWeight, seconds } = step;
    const sweep = sweeps.length + 1;
    sweeps.push({
      sweep,
      energy,
      energyChange,
      maxDim: bondDim,
      discardedWeight,
      mixing: 0,
      gradientNorm,
      seconds,
    });
    onSweep?.(sweeps[sweep - 1]);
  };
  const previous = (await run.warmStart?.previous(STAGE)) as Peps | undefined;
  const start = saved?.state ?? (previous && fits(previous, product, plan) ? previous : product);
  const {
    state,
    environment,
    steps: ___,
    ...ending
  } = await ipeps(planeTerms(run.lattice, run.terms), start, {
    ...options,
    bondDim: known?.bondDim === plan.bondDim ? undefined : plan.bondDim,
    maxIterations: maxIterations + earlier - sweeps.length,
    seed,
    signal,
    async onStep({ state: given, ...step }) {
      using held = given;
      note(held, step);
      await save(held);
    },
  });
  // Tables and reports take a result without sweeps to mean that no ground state was sought.
  if (sweeps.length === 0)
    note(state, { ...ending, energyChange: 0, gradientNorm: undefined, seconds: 0 });
  await save(state, ending);
  return { state, environment, ending, sweeps };
}

export async function planeGround(
  run: Run,
  product: Peps,
  plan: Plan,
): Promise<Partial<PointResult>> {
  const { chain, lattice, parameters, signal } = run;
  const { state, ending, sweeps, ...found } = await optimise(run, product, plan);
  using environment = found.environment;
  run.warmStart?.keep(STAGE, state);
  const { environmentDim, finalEnvironmentDim } = plan;
  const length = await environment.correlationLength({ signal });
  return {
    ...ending,
    stop: STOPS[ending.stop],
    maxDim: state.bondDim,
    variance: null,
    extrapolation: null,
    sweeps,
    ...measurementsOf(environment, run),
    parameters,
    sites: `The infinite plane with a ${lattice.size.join(" × ")} cell of ${chain}`,
    positions: integersFrom(0, chain.length - 1).map((i) => positionOf(lattice, i)),
    infinite: true,
    // JSON has no infinity.
    correlationLength: Number.isFinite(length) ? length : null,
    peps: {
      stop: ending.stop,
      environmentDim,
      finalEnvironmentDim,
      correlations: correlationsOf(environment, run),
    },
  };
}
