/** Finds the levels by DMRG or iDMRG, each from its checkpoint if there is one. */

import { ruleOf } from "@unitensor/core-storage";
import { cpu, type Device } from "@unitensor/core-tensor";
import { siteVectors } from "../../../models/site-state.js";
import { dmrgOn } from "../../../mps/dmrg/dmrg.js";
import type {
  Checkpoint,
  DmrgOptions,
  SweepOptions,
  SweepRecord,
} from "../../../mps/dmrg/options.js";
import { idmrg } from "../../../mps/infinite/idmrg.js";
import { InfiniteMpo } from "../../../mps/infinite/mpo.js";
import { InfiniteMps } from "../../../mps/infinite/mps.js";
import type { IdmrgMethodOptions } from "../../../mps/infinite/options.js";
import { Mpo } from "../../../mps/mpo/mpo.js";
import { Mps } from "../../../mps/mps.js";
import { modulus } from "../../../runtime/complex.js";
import { digestOf } from "../../../runtime/digest.js";
import { lastRulesOf } from "../../file/truncation.js";
import { formatSmall, sweepTable } from "../../format.js";
import type { Search } from "../../results.js";
import { announce, type Stage } from "../../stages.js";
import type { Run } from "../../task.js";
import { inOrder } from "./order.js";
import type { GroundKeys } from "./schema.js";

const OP = "solve";
const LEAST_FIDELITY = 0.1;
export const GROUND = { name: "ground", title: "Ground state" };
export const excitedStage = (level: number): Title => ({
  name: `excited-${level}`,
  title: `Excited state ${level}`,
});

/** What a checkpoint holds besides the state. Files in use depend on it. */
interface LevelCheckpoint {
  readonly settings: string;
  /** The sweeps that were made under other settings or by a run that ended, which do not count towards `maxSweeps`. */
  readonly earlier: number;
  readonly sweeps: readonly SweepRecord[];
  readonly ending?: Omit<Search, "sweeps">;
}

export interface Found<State> {
  readonly outcome: Search;
  /** On the CPU. */
  readonly state: State;
}

type Title = Pick<Stage, "name" | "title">;
type Solution<State> = { state: State } & Omit<Search, "maxDim" | "variance" | "extrapolation">;
type Movable<State> = { to(device: Device): State; read(): Promise<State> } & (Mps | InfiniteMps);

/** How near a state is to the `warm` start that it came from. Threading a flux is wrong once it has left that branch. */
async function following(
  { file, signal }: Run,
  warm: Mps | InfiniteMps,
  state: Mps | InfiniteMps,
  warnings: readonly string[] = [],
): Promise<Pick<Search, "fidelity" | "warnings">> {
  if (warm instanceof InfiniteMps)
    return { fidelity: await warm.overlapPerSite(state as InfiniteMps, { signal }) };
  const fidelity = modulus(warm.overlap(state as Mps));
  if (file.lattice?.flux === undefined || fidelity >= LEAST_FIDELITY) return { fidelity };
  const left = `The state has an overlap of only ${formatSmall(fidelity)} with that of the point before, so it may have left its branch. Scan in smaller steps, or take a longer system.`;
  return { fidelity, warnings: [...warnings, left] };
}

/** Only the ground state is shared. */
const sharingOfLevel = ({ sharing }: Run, level: number): Run["sharing"] =>
  level === 0 ? sharing : undefined;

/** `lower` are the energies of the levels below, to which `solver` keeps the state orthogonal. */
async function findLevel<State extends Movable<State>>(
  run: Run<GroundKeys>,
  { name, title }: Title,
  hamiltonian: Mpo | InfiniteMpo,
  origin: State,
  lower: readonly number[],
  solver: (start: State, options: SweepOptions<State>) => Promise<Solution<State>>,
): Promise<Found<State>> {
  const { file, seed, device = cpu, store, onSweep, onProgress, signal } = run;
  const { extrapolate: _, method: __, maxSweeps, ...given } = file.dmrg ?? {};
  const settings = digestOf([file.dmrg, run.measure.variance, lower]);
  const saved = await store?.load<State, LevelCheckpoint>(name);
  const known = saved?.progress ?? { settings, earlier: 0, sweeps: [] };
  const earlier =
    known.settings === settings && !known.ending ? known.earlier : known.sweeps.length;
  const load = {
    truncate: given.truncate ?? {},
    elementBytes: ruleOf(hamiltonian.dtype).bytes,
    ranks: sharingOfLevel(run, lower.length)?.count,
  };
  const settled = known.settings === settings && known.ending?.converged ? known.ending : undefined;
  announce(
    run,
    { name, title, unit: "sweep", ...sweepTable },
    hamiltonian,
    known.sweeps.length,
    settled ? undefined : load,
  );
  if (saved && settled) {
    run.warmStart?.keep(name, saved.state);
    return { outcome: { warnings: [], ...settled, sweeps: known.sweeps }, state: saved.state };
  }

  const onCheckpoint = async ({ state, sweeps }: Checkpoint<State>): Promise<void> => {
    using held = state;
    await store?.save(name, held, { settings, earlier, sweeps } satisfies LevelCheckpoint);
  };
  const warm = (await run.warmStart?.previous(name)) as State | undefined;
  using start = (saved?.state ?? warm ?? origin).to(device);
  // The small bonds at the beginning of a schedule would lose the branch.
  const continued = warm && {
    search: given.search ?? false,
    truncate: lastRulesOf(given.truncate),
  };
  const solution = await solver(start, {
    ...given,
    ...continued,
    maxSweeps: maxSweeps && maxSweeps + earlier,
    seed,
    after: known.sweeps,
    onSweep,
    onProgress,
    onCheckpoint: store && onCheckpoint,
    signal,
  });
  const { state: found, sweeps, ...summary } = solution;
  using onDevice = found;
  const state = await onDevice.read();
  const { maxDim } = sweeps[sweeps.length - 1];
  const followed = warm && (await following(run, warm, state, summary.warnings));
  const ending = { variance: null, extrapolation: null, ...summary, maxDim, ...followed };
  await store?.save(name, state, { settings, earlier, sweeps, ending } satisfies LevelCheckpoint);
  run.warmStart?.keep(name, state);
  return { outcome: { ...ending, sweeps }, state };
}

export const finiteHamiltonian = ({ chain, terms }: Run): Mpo => Mpo.fromProducts(OP, chain, terms);

const productOf = ({ chain, state }: Run): Mps =>
  Mps.fromPath(OP, chain, siteVectors(OP, chain, state));

/** The Hamiltonian of a finite chain, and its start. */
export const finiteSystem = (run: Run): { hamiltonian: Mpo; start: Mps } => ({
  hamiltonian: run.once(finiteHamiltonian),
  start: (run.saved?.state as Mps | undefined) ?? run.once(productOf),
});

/** The lowest state of a finite chain that is orthogonal to `lower`. */
function finiteLevel(
  run: Run<GroundKeys>,
  stage: Title,
  lower: readonly Found<Mps>[],
): Promise<Found<Mps>> {
  const { file, measure, device = cpu, memory } = run;
  const { hamiltonian, start: given } = run.once(finiteSystem);
  // A saved start may be the very state to avoid.
  const origin = lower.length > 0 ? run.once(productOf) : given;
  const energies = lower.map((level) => level.outcome.energy);
  return findLevel(run, stage, hamiltonian, origin, energies, async (start, options) => {
    using operator = hamiltonian.to(device);
    return await dmrgOn(sharingOfLevel(run, lower.length)?.ranks, operator, start, {
      ...options,
      memory,
      variance: measure.variance,
      method: file.dmrg?.method as DmrgOptions["method"],
      extrapolate: file.dmrg?.extrapolate,
      orthogonalTo: lower.map(({ state }) => state.to(device)),
    });
  });
}

/** The ground state and the excited states that the file asks for, in order of energy. */
export async function finiteLevels(run: Run<GroundKeys>): Promise<Found<Mps>[]> {
  const found = [await finiteLevel(run, GROUND, [])];
  while (found.length <= (run.file.excited ?? 0))
    found.push(await finiteLevel(run, excitedStage(found.length), found));
  return inOrder(found);
}

/** The Hamiltonian of an infinite chain, and its start. */
export function infiniteSystem({ chain, terms, state, saved, file }: Run): {
  hamiltonian: InfiniteMpo;
  start: InfiniteMps;
} {
  return {
    hamiltonian: InfiniteMpo.fromProducts(OP, chain, terms, file.mpoTolerance),
    start:
      (saved?.state as InfiniteMps | undefined) ??
      InfiniteMps.fromPath(OP, chain, siteVectors(OP, chain, state)),
  };
}

export function infiniteGround(run: Run<GroundKeys>): Promise<Found<InfiniteMps>> {
  const { file, measure, device = cpu } = run;
  const { hamiltonian, start: origin } = run.once(infiniteSystem);
  return findLevel(run, GROUND, hamiltonian, origin, [], async (start, options) => {
    using operator = hamiltonian.to(device);
    const found = await idmrg(operator, start, {
      ...options,
      method: file.dmrg?.method as IdmrgMethodOptions["method"],
    });
    if (!measure.variance) return found;
    return { ...found, variance: (await found.state.read()).variance(hamiltonian) };
  });
}
