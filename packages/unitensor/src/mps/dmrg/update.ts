/** One step of DMRG: the lowest state of one or two sites, and its truncation. */
import { ruleOf } from "@unitensor/core-storage";
import type { Complex } from "@unitensor/core-tensor";
import type { Truncation } from "../../linalg/truncation.js";
import { modulus } from "../../runtime/complex.js";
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
import type { ResidentState, SiteMatrix } from "../sectors/sites.js";
import { type Split, splitTruncated } from "../sectors/split.js";
import type { Method, Sweeper } from "../sweep/sweeper.js";
import { type EigensolverBudget, findLowest } from "./lowest.js";
import { noiseWeight } from "./schedule.js";

export interface SweepSettings {
  readonly truncate: Truncation & { readonly maxDim: number };
  /** Each step chooses if it is left out. */
  readonly method: Method | undefined;
  /** The weight of the mixer's states beside the state's own; 0 if it is off. */
  readonly mixing: number;
  /** The norm of the mixer's noise. `mixing` if left out. */
  readonly noiseNorm?: number;
  readonly seed: number;
  readonly budget: EigensolverBudget;
  /** The largest discarded weight of the sweep before. 0 if left out. */
  readonly lastWeight?: number;
  /** Whether the sweep before had room for all that this one may keep. */
  readonly isGrown?: boolean;
}

export interface Update extends Split {
  readonly method: Method;
  /** Before truncation. */
  readonly energy: number;
  readonly spectralWidth: number;
}

/** Less than this is chance in a small sample. */
const LEAST_COVERAGE = 0.1;
const MAX_SQUARED_OVERLAP = 1e-4;
const SMALL_SQUARED_OVERLAP = MAX_SQUARED_OVERLAP / 10;
/** The weight of θ that a step may give up to cure a small overlap, in units of its square. */
const MAX_COST = 1e3;

/**
 * A squared overlap that a step lets stand. Its cure is a part of the avoided state with that weight, which truncation
 * would drop again. The step could then cure it only by giving up the whole state.
 */
function negligibleOverlap(epsilon: number, discardedWeight: number): number {
  const dropped = Math.min(SMALL_SQUARED_OVERLAP, 100 * discardedWeight);
  return Math.max((1e3 * epsilon) ** 2, 100 * noiseWeight(epsilon), dropped);
}

/** A copy of the tensor on `site`, or its product with the next. */
function thetaOf(state: ResidentState, end: End, site: number, method: Method): SiteMatrix {
  return method === "two-site" ? state.pair(end, site) : state.get(end, site).scaled(1);
}

/** The operator of some environments times their ket's θ. */
function imageOf(environments: Environments, end: End, site: number, method: Method): SectorMatrix {
  using theta = thetaOf(environments.ket, end, site, method);
  using operator = environments.effective(theta, site);
  return operator.times(theta);
}

/** ⟨bra|operator|ket⟩ for the Hamiltonian's environments or those of an overlap, while the centre is in the pair. */
export async function bracketOf(
  environments: Environments,
  end: End = "left",
  site = 0,
): Promise<Complex> {
  const { bra } = environments;
  const method = bra.sites.length > 1 ? "two-site" : "one-site";
  using image = imageOf(environments, end, site, method);
  using theta = thetaOf(bra, end, site, method);
  return await theta.workspace.inner(theta.buffer, image.buffer);
}

export const energyOf = async ({ environments }: Sweeper): Promise<number> =>
  (await bracketOf(environments)).re;

/** Whether the state has a sizeable part of one that it is to avoid. */
export async function overlapsAvoided({ overlaps }: Sweeper): Promise<boolean> {
  for (const overlap of overlaps)
    if (modulus(await bracketOf(overlap)) ** 2 > MAX_SQUARED_OVERLAP) return true;
  return false;
}

/** The lowest state of the centre that the budget reaches, and the parts of the avoided states that it is orthogonal to. */
async function lowestCentre(
  sweeper: Sweeper,
  end: End,
  site: number,
  method: Method,
  { mixing, noiseNorm = mixing, budget, lastWeight = 0 }: SweepSettings,
  noise: Noise,
): Promise<
  Pick<Update, "energy" | "spectralWidth"> & { theta: SiteMatrix; avoided: WeightedState[] }
> {
  const { workspace, environments } = sweeper;
  const guess = thetaOf(sweeper.state, end, site, method);
  // Without noise, a state would keep every symmetry that it shares with H, also those that the lowest state lacks.
  if (noiseNorm > 0) noise.addTo(guess, site, noiseNorm);
  const avoided: (WeightedState & { squaredNorm: number })[] = [];
  const { epsilon } = ruleOf(workspace.dtype);
  let squaredOverlap = 0;
  for (const overlap of sweeper.overlaps) {
    const matrix = imageOf(overlap, end, site, method);
    const { re: squaredNorm } = await workspace.inner(matrix.buffer);
    const own = await workspace.inner(matrix.buffer, guess.buffer);
    squaredOverlap += modulus(own) ** 2;
    if (squaredNorm > negligibleOverlap(epsilon, lastWeight))
      avoided.push({ matrix, squaredNorm, weight: mixing / squaredNorm });
    else matrix[Symbol.dispose]();
  }
  using hamiltonian = environments.effective(guess, site);
  const vectors = mapped(
    avoided.sort((a, b) => b.squaredNorm - a.squaredNorm),
    ({ matrix }) => matrix.buffer,
  );
  // A small overlap whose cure costs far more of θ lies elsewhere in the chain, and is left to the steps there.
  const isSmall = vectors.length > 0 && squaredOverlap < SMALL_SQUARED_OVERLAP;
  const mostLost = MAX_COST * (squaredOverlap + epsilon);
  const leastKept = isSmall
    ? Math.sqrt((await workspace.inner(guess.buffer)).re * (1 - mostLost))
    : 0;
  let found = await findLowest(hamiltonian, guess.buffer, vectors, budget, leastKept);
  while (found === undefined && isSmall && vectors.pop())
    found = await findLowest(hamiltonian, guess.buffer, vectors, budget, leastKept);
  if (found === undefined) {
    // Where the bonds are still too small to hold an orthogonal state, θ stays as it is.
    const { re: energy } = await bracketOf(environments, end, site);
    return { theta: guess, energy, spectralWidth: 0, avoided };
  }
  guess[Symbol.dispose]();
  const { vector, energy, spectralWidth } = found;
  return { theta: new SectorMatrix(guess, vector, 0), energy, spectralWidth, avoided };
}

/** Optimises a chain of one site, with a Krylov space that spans all its states. */
export async function optimiseAlone(
  sweeper: Sweeper,
  settings: SweepSettings,
  noise: Noise,
): Promise<Pick<Update, "energy" | "spectralWidth">> {
  const krylovDim = sweeper.hamiltonian.tensors[0].dims.site + 1;
  const budget = { ...settings.budget, krylovDim, negligible: undefined };
  const found = await lowestCentre(sweeper, "left", 0, "one-site", { ...settings, budget }, noise);
  sweeper.state.set(0, found.theta);
  for (const { matrix } of found.avoided) matrix[Symbol.dispose]();
  return found;
}

/** Optimises the centre, which for one site must be on `site`, and splits it at the bond away from `end`, as `splitTruncated` does. */
export async function optimise(
  sweeper: Sweeper,
  end: End,
  site: number,
  settings: SweepSettings,
  noise: Noise,
  likelyWeight: number,
): Promise<Update> {
  const { workspace, environments } = sweeper;
  const { truncate, mixing, budget } = settings;
  const expansion = { method: settings.method, maxDim: truncate.maxDim, noise, leastSpeedUp: 1 };
  const coverage = await sweeper.prepareOneSite(end, site, expansion);
  const method = coverage === undefined ? "two-site" : "one-site";
  const found = await lowestCentre(sweeper, end, site, method, settings, noise);
  const { energy, spectralWidth, avoided } = found;
  using theta = found.theta;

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
  for (const { matrix } of avoided) matrix[Symbol.dispose]();
  return {
    isometry,
    rest,
    singularValues,
    discardedWeight: Math.min(1, discardedWeight / seen),
    method,
    energy,
    spectralWidth,
  };
}
