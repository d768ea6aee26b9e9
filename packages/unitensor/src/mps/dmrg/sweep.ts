/** One sweep of two-site DMRG. */

import { ruleOf } from "@unitensor/core-storage";
import { type Complex, random, scope, type Tensor } from "@unitensor/core-tensor";
import type { WorkBuffer } from "@unitensor/core-tensor/blocks";
import type { Truncation } from "../../linalg/truncation.js";
import { mapped } from "../../runtime/lists.js";
import type { Environments } from "../effective/environments.js";
import { imagesOf, splitByDensity, type WeightedState, weighted } from "../effective/expansion.js";
import type { End } from "../sectors/basis.js";
import { SectorMatrix } from "../sectors/matrix.js";
import { type Split, splitBySvd } from "../sectors/split.js";
import type { Sweeper } from "../sweep/sweeper.js";
import { type EigensolverBudget, findLowest } from "./lowest.js";

export interface SweepSettings {
  readonly truncate: Truncation;
  /** The weight of the mixer's states beside the state's own, and the norm of its noise; 0 if it is off. */
  readonly mixing: number;
  readonly seed: number;
  readonly budget: EigensolverBudget;
}

/** What the steps of a sweep met. */
export interface SweepStats {
  /** The largest of any step. */
  discardedWeight: number;
  /** The sum over the way back. */
  totalDiscarded: number;
  /** The largest of any step, as `findLowest` gives it. */
  spectralWidth: number;
  /** Whether the Schmidt values of some bond end abruptly, though it could have more. */
  hasUnsaturatedBond: boolean;
}

/** Schmidt values that stop above this have not faded out. */
const ABRUPT_END = 1e-4;
/** Random numbers cost more than a product, so noise repeats with this period, from another start on each site. */
const NOISE_PERIOD = 4093;
const NOISE_STEP = 1543;

/**
 * Adds noise of about the norm `amount`. Without it, a state would keep every symmetry that it shares with
 * the Hamiltonian, also those that are not declared, and that the lowest state may lack.
 */
function addNoise(theta: SectorMatrix, noise: WorkBuffer, site: number, amount: number): void {
  const { workspace, flat } = theta;
  workspace.run((tasks) => {
    for (let start = 0; start < flat.columns; start += NOISE_PERIOD) {
      const length = Math.min(NOISE_PERIOD, flat.columns - start);
      const source = noise.view((site * NOISE_STEP) % NOISE_PERIOD, 1, length);
      tasks.add(flat.block(0, 1, start, length), source, amount / Math.sqrt(flat.columns));
    }
  });
}

/** The operator of some environments times their ket's pair of sites. */
function imageOfPair(environments: Environments, end: End, site: number): SectorMatrix {
  using theta = environments.ket.pair(end, site);
  using operator = environments.effective(theta, site);
  return operator.times(theta);
}

/** ⟨state|operator|ket⟩ for the Hamiltonian's environments or those of an overlap, while the centre is in the pair. */
export async function bracketOf(
  { workspace, state }: Sweeper,
  environments: Environments,
  end: End = "left",
  site = 0,
): Promise<Complex> {
  using image = imageOfPair(environments, end, site);
  using theta = state.pair(end, site);
  return await workspace.inner(theta.buffer, image.buffer);
}

async function optimise(
  sweeper: Sweeper,
  end: End,
  site: number,
  { truncate, mixing, budget }: SweepSettings,
  noise: WorkBuffer | undefined,
): Promise<{ split: Split; energy: number; spectralWidth: number }> {
  const { workspace, state, environments } = sweeper;
  using guess = state.pair(end, site);
  if (noise) addNoise(guess, noise, site, mixing);
  const projections = mapped(sweeper.overlaps, (overlap) => imageOfPair(overlap, end, site));
  const avoided: WeightedState[] = [];
  for (const matrix of projections) {
    const { re: squaredNorm } = await workspace.inner(matrix.buffer);
    // A projection that is only rounding error would forbid a direction at random.
    if (Math.sqrt(squaredNorm) > 1e3 * ruleOf(workspace.dtype).epsilon)
      avoided.push({ matrix, weight: mixing / squaredNorm });
  }
  using hamiltonian = environments.effective(guess, site);
  const vectors = mapped(avoided, ({ matrix }) => matrix.buffer);
  const found = await findLowest(hamiltonian, guess.buffer, vectors, budget);
  // Where the bonds are still too small to hold an orthogonal state, the pair stays as it is.
  using theta = found ? new SectorMatrix(guess, found.vector, 0) : guess;
  const energy = found?.energy ?? (await bracketOf(sweeper, environments, end, site)).re;

  // The mixer also keeps the states of the avoided pairs, since an excited state often differs from one in few sites.
  using buffer = workspace.allocate();
  const { crossing } = sweeper.hamiltonian.channelsAfter(end, site);
  const images = noise && imagesOf(environments.enlarged(end, site), crossing, theta, buffer);
  const others = images ? [...(await weighted(images, mixing)), ...avoided] : [];
  const split = await (others.length > 0
    ? splitByDensity(budget.op, theta, others, truncate)
    : splitBySvd(budget.op, theta, truncate));
  for (const projection of projections) projection[Symbol.dispose]();
  return { split, energy, spectralWidth: found?.spectralWidth ?? 0 };
}

/** For the bond after each site, the number of states on its smaller side. */
function fullDimsOf({ hamiltonian }: Sweeper): number[] {
  const logs = hamiltonian.tensors.map(({ dims }) => Math.log(dims.site));
  const total = logs.reduce((sum, log) => sum + log);
  let left = 0;
  return logs.map((log) => {
    left += log;
    return Math.round(Math.exp(Math.min(left, total - left)));
  });
}

export const stepsOfSweep = (length: number): number => Math.max(1, 2 * (length - 2));

/** Goes there and back, and so ends with the centre in the first pair. `onStep` gets the energy before truncation. */
export async function sweepPairs(
  sweeper: Sweeper,
  settings: SweepSettings,
  onStep?: (step: number, energy: number) => void,
): Promise<SweepStats> {
  const { workspace } = sweeper;
  const { dtype, device } = workspace;
  const { epsilon } = ruleOf(dtype);
  const stats = {
    discardedWeight: 0,
    totalDiscarded: 0,
    spectralWidth: 0,
    hasUnsaturatedBond: false,
  };
  const fullDims = fullDimsOf(sweeper);
  const draw = (): Tensor =>
    random.normal([2 * NOISE_PERIOD], { seed: settings.seed, dtype, device });
  using noise = settings.mixing > 0 ? scope(() => workspace.upload(draw())) : undefined;
  let step = 0;
  const splitFrom =
    (end: End) =>
    async (site: number): Promise<Split> => {
      const { split, energy, spectralWidth } = await optimise(sweeper, end, site, settings, noise);
      const { discardedWeight, singularValues } = split;
      if (singularValues && discardedWeight < epsilon) {
        const rank = singularValues.findLastIndex((value) => value > Math.sqrt(epsilon)) + 1;
        const full = fullDims[end === "left" ? site : site - 1];
        stats.hasUnsaturatedBond ||= rank < full && singularValues[rank - 1] > ABRUPT_END;
      }
      stats.discardedWeight = Math.max(stats.discardedWeight, discardedWeight);
      stats.totalDiscarded += end === "right" ? discardedWeight : 0;
      stats.spectralWidth = Math.max(stats.spectralWidth, spectralWidth);
      onStep?.(++step, energy);
      return split;
    };
  await sweeper.pass("left", fullDims.length - 2, { split: splitFrom("left") });
  await sweeper.pass("right", Math.max(1, fullDims.length - 2), { split: splitFrom("right") });
  return stats;
}
