/** Finds one level of a problem, going on from what a store has of it. */
import { cpu } from "@unitensor/core-tensor";
import { dmrg } from "../mps/dmrg/dmrg.js";
import type { Checkpoint, SweepRecord } from "../mps/dmrg/options.js";
import { idmrg } from "../mps/infinite/idmrg.js";
import { InfiniteMpo } from "../mps/infinite/mpo.js";
import type { InfiniteMps } from "../mps/infinite/mps.js";
import type { Mpo } from "../mps/mpo/mpo.js";
import type { Mps } from "../mps/mps.js";
import { largestBond, tensorsOf } from "../mps/site-tensors.js";
import type { Problem } from "./file/point.js";
import type { Search } from "./results.js";
import { digestOf, type StageOptions } from "./stages.js";

/** What a checkpoint holds besides the state. Files in use depend on it. */
interface SearchCheckpoint {
  readonly settings: string;
  /** The sweeps that were made under other settings or by a run that ended, which do not count towards `maxSweeps`. */
  readonly earlier: number;
  readonly sweeps: readonly SweepRecord[];
  readonly ending?: Omit<Search, "sweeps">;
}

export interface Found {
  readonly search: Search;
  /** On the CPU. */
  readonly state: Mps | InfiniteMps;
}

export async function findLevel(
  problem: Problem,
  hamiltonian: Mpo | InfiniteMpo,
  product: Mps | InfiniteMps,
  lower: readonly Found[],
  options: StageOptions,
): Promise<Found> {
  const { device = cpu, store, onStage, onSweep, onProgress, signal } = options;
  const {
    seed,
    measure: { variance },
    dmrg: { extrapolate, maxSweeps, ...given },
  } = problem;
  const name = lower.length === 0 ? "ground" : `excited-${lower.length}`;
  const settings = digestOf([problem.dmrg, variance, lower.map(({ search }) => search.energy)]);
  const saved = await store?.load(name);
  const known = (saved?.progress ?? { settings, earlier: 0, sweeps: [] }) as SearchCheckpoint;
  const earlier =
    known.settings === settings && !known.ending ? known.earlier : known.sweeps.length;
  onStage?.({
    name,
    done: known.sweeps.length,
    mpoDim: largestBond(tensorsOf(hamiltonian)),
  });
  if (saved && known.settings === settings && known.ending?.converged)
    return { search: { ...known.ending, sweeps: known.sweeps }, state: saved.state };

  const onCheckpoint = async ({ state, sweeps }: Checkpoint<Mps | InfiniteMps>): Promise<void> => {
    using held = state;
    await store?.save(name, held, { settings, earlier, sweeps } satisfies SearchCheckpoint);
  };
  const common = {
    ...given,
    maxSweeps: maxSweeps && maxSweeps + earlier,
    seed,
    after: known.sweeps,
    onSweep,
    onProgress,
    onCheckpoint: store && onCheckpoint,
    signal,
  };
  using start = (saved?.state ?? product).to(device);
  using operator = hamiltonian.to(device);
  const {
    state: found,
    sweeps,
    ...summary
  } = operator instanceof InfiniteMpo
    ? await idmrg(operator, start as InfiniteMps, common)
    : await dmrg(operator, start as Mps, {
        ...common,
        variance,
        extrapolate,
        orthogonalTo: lower.map(({ state }) => state.to(device) as Mps),
      });
  using onDevice = found;
  const state = await onDevice.read();
  const ending = {
    variance: null,
    extrapolation: null,
    ...summary,
    maxDim: sweeps[sweeps.length - 1].maxDim,
  } as const;
  await store?.save(name, state, { settings, earlier, sweeps, ending } satisfies SearchCheckpoint);
  return { search: { ...ending, sweeps }, state };
}
