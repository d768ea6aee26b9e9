/** One step of DMRG: the lowest state of one or two sites, and its truncation. */
import { ruleOf } from "@unitensor/core-storage";
import type { Complex } from "@unitensor/core-tensor";
import type { Truncation } from "../../linalg/truncation.js";
import { mapped } from "../../runtime/lists.js";
import type { Environments } from "../effective/environments.js";
import {
  imagesOf,
  sampledImages,
  splitMixed,
  type WeightedState,
  weighted,
} from "../effective/expansion.js";
import type { End } from "../sectors/basis.js";
import { SectorMatrix } from "../sectors/matrix.js";
import type { Noise } from "../sectors/noise.js";
import type { SiteMatrix } from "../sectors/sites.js";
import { type Split, splitTruncated } from "../sectors/split.js";
import type { Method, Sweeper } from "../sweep/sweeper.js";
import { type EigensolverBudget, findLowest } from "./lowest.js";

export interface SweepSettings {
  readonly truncate: Truncation & { readonly maxDim: number };
  /** Each step chooses if it is left out. */
  readonly method: Method | undefined;
  /** The weight of the mixer's states beside the state's own, and the norm of its noise; 0 if it is off. */
  readonly mixing: number;
  readonly seed: number;
  readonly budget: EigensolverBudget;
}

export interface Update extends Split {
  readonly method: Method;
  /** Before truncation. */
  readonly energy: number;
  readonly spectralWidth: number;
}

/** Less than this is chance in a small sample. */
const LEAST_COVERAGE = 0.1;

/** A copy of the ket's tensor on `site`, or its product with the next. */
function thetaOf({ ket }: Environments, end: End, site: number, method: Method): SiteMatrix {
  return method === "two-site" ? ket.pair(end, site) : ket.get(end, site).scaled(1);
}

/** The operator of some environments times their ket's θ. */
function imageOf(environments: Environments, end: End, site: number, method: Method): SectorMatrix {
  using theta = thetaOf(environments, end, site, method);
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
  using image = imageOf(environments, end, site, "two-site");
  using theta = state.pair(end, site);
  return await workspace.inner(theta.buffer, image.buffer);
}

/** Optimises the centre, which for one site must be on `site`, and splits it at the bond away from `end`, as `splitTruncated` does. */
export async function optimise(
  sweeper: Sweeper,
  end: End,
  site: number,
  { truncate, method: wanted, mixing, budget }: SweepSettings,
  noise: Noise,
  likelyWeight: number,
): Promise<Update> {
  const { workspace, environments } = sweeper;
  const expansion = { method: wanted, maxDim: truncate.maxDim, noise, leastSpeedUp: 1 };
  const coverage = await sweeper.prepareOneSite(end, site, expansion);
  const method = coverage === undefined ? "two-site" : "one-site";
  using guess = thetaOf(environments, end, site, method);
  // Without noise, a state would keep every symmetry that it shares with H, also those that the lowest state lacks.
  if (mixing > 0) noise.addTo(guess, site, mixing);
  const projections = mapped(sweeper.overlaps, (overlap) => imageOf(overlap, end, site, method));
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
  // Where the bonds are still too small to hold an orthogonal state, θ stays as it is.
  using theta = found ? new SectorMatrix(guess, found.vector, 0) : guess;
  const energy = found?.energy ?? (await bracketOf(sweeper, environments, end, site)).re;

  using buffer = workspace.allocate();
  const others: WeightedState[] = [];
  if (mixing > 0) {
    const block = environments.enlarged(end, site);
    const { crossing } = sweeper.hamiltonian.channelsAfter(end, site);
    const images =
      method === "one-site"
        ? sampledImages(block, crossing, theta, buffer, noise, site)
        : imagesOf(block, crossing, theta, buffer);
    // The mixer also keeps the avoided states, since an excited state often differs from one in few sites.
    others.push(...(await weighted(images, mixing)), ...avoided);
  }
  // The states that the expansion missed count as discarded, so that both methods measure the same.
  const seen = Math.max(LEAST_COVERAGE, coverage ?? 1);
  const { maxDiscardedWeight: most } = truncate;
  const rules = most && seen < 1 ? { ...truncate, maxDiscardedWeight: seen * most } : truncate;
  const { isometry, rest, singularValues, discardedWeight } = await (others.length > 0
    ? splitMixed(budget.op, theta, others, rules)
    : splitTruncated(budget.op, theta, rules, likelyWeight));
  for (const projection of projections) projection[Symbol.dispose]();
  return {
    isometry,
    rest,
    singularValues,
    discardedWeight: Math.min(1, discardedWeight / seen),
    method,
    energy,
    spectralWidth: found?.spectralWidth ?? 0,
  };
}
