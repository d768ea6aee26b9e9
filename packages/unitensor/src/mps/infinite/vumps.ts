/**
 * The variational uniform MPS algorithm of Zauner-Stauber et al., Phys. Rev. B 97, 045145 (2018). An iteration takes each AC
 * and each C towards the lowest state of its effective Hamiltonian, between the environments of the whole infinite chain.
 */

import { ruleOf } from "@unitensor/core-storage";
import { select, type Truncation } from "../../linalg/truncation.js";
import type { Pacer } from "../../runtime/pacer.js";
import type { BlockOperator } from "../effective/block-operator.js";
import { complementOf, projectOutOf, SPARE_SHARE } from "../effective/bond-expansion.js";
import { EffectiveHamiltonian } from "../effective/hamiltonian.js";
import type { Basis, End } from "../sectors/basis.js";
import { joined, resized, SectorMatrix } from "../sectors/matrix.js";
import { type SiteMatrix, turned } from "../sectors/sites.js";
import { isometryOf, ofStates } from "../sectors/split.js";
import type { Side } from "./environments.js";
import { InfiniteEnvironments } from "./environments.js";
import type { CellOperator } from "./mpo.js";
import { disposeAll, UniformState } from "./uniform.js";

/** The share of the gradient to which an iteration solves for the environments, and that of its residual which an eigenproblem may leave. */
const [ENVIRONMENT_SHARE, EIGENVECTOR_SHARE] = [0.03, 0.01];
/** All sites move at once, and so overshoot where correlations are long. Once the gradient has risen, each goes this share of its way. */
const DAMPED_STEP = 0.6;
const KRYLOV_DIM = 60;
/** In epsilons: a gradient, or a singular value of H θ, that is rounding error. */
export const ROUNDING = 128;
/** A new state is worth trying if H leads to it with this share of the least Schmidt value that the rules keep. */
const LEAST_PROMISE = 0.02;

/** Takes a normalised matrix a `step` of at most 1 towards the lowest eigenvector. `residual` is that of the start, and `width` the largest entry beside the diagonal of the Lanczos matrix. */
async function lowered<Matrix extends SectorMatrix>(
  hamiltonian: EffectiveHamiltonian,
  start: Matrix,
  step: number,
  pacer: Pacer,
): Promise<{ matrix: Matrix; residual: number; width: number }> {
  using basis = hamiltonian.krylovBasis("lanczos", pacer);
  await basis.begin(start.buffer);
  for (let first: number | undefined, width = 0; ; ) {
    await basis.extend();
    const { weights } = basis.lowest();
    const residual = basis.isInvariant ? 0 : basis.coupling * Math.abs(weights[weights.length - 1]);
    first ??= residual;
    width = Math.max(width, basis.coupling);
    if (residual > EIGENVECTOR_SHARE * first && weights.length < KRYLOV_DIM) continue;
    const toward = weights[0] < 0 ? -step : step;
    const mixed = weights.map((weight, k) => toward * weight + (k === 0 ? 1 - step : 0));
    const norm = Math.hypot(...mixed);
    return {
      matrix: new SectorMatrix(
        start,
        basis.combine(mixed.map((weight) => weight / norm)),
        0,
      ) as Matrix,
      residual: first,
      width,
    };
  }
}

/** An isometry with `more` columns, and with zeros for the states that the bond in its rows has gained. */
function widened(isometry: SiteMatrix, more: SiteMatrix, before: Basis): SiteMatrix {
  using wide = joined([isometry, more]);
  using mirrored = turned(wide);
  using whole = resized(mirrored, before);
  return turned(whole);
}

export class Vumps {
  /** The larger of the residual of the eigenproblems over `spectralWidth`, and the state's `mismatch`, at the last iteration. */
  gradient: number;
  spectralWidth: number;
  #state: UniformState;
  #step = 1;
  #environments!: Record<End, InfiniteEnvironments>;
  readonly #op: string;
  readonly #operator: CellOperator;
  readonly #pacer: Pacer;
  readonly #rounding: number;

  /** Takes over the state. The first two figures are estimates. */
  constructor(
    op: string,
    operator: CellOperator,
    state: UniformState,
    {
      gradient,
      spectralWidth,
      pacer,
    }: Pick<Vumps, "gradient" | "spectralWidth"> & { readonly pacer: Pacer },
  ) {
    [this.#op, this.#operator, this.#state, this.#pacer] = [op, operator, state, pacer];
    [this.gradient, this.spectralWidth] = [gradient, spectralWidth];
    this.#rounding = ROUNDING * ruleOf(state.bonds[0].workspace.dtype).epsilon;
    this.#newEnvironments();
  }

  get state(): UniformState {
    return this.#state;
  }

  /** Iterates at fixed bond dimensions until the gradient is at most `target`, or for `most` iterations. */
  async converge(target: number, most: number, onIteration: () => void): Promise<void> {
    for (let done = 0; ; done++) {
      const [state, accuracy] = [this.#state, this.gradient];
      const { left, right } = await this.#updatedEnvironments();
      const [centres, bonds] = [[] as SiteMatrix[], [] as SectorMatrix[]];
      let residual = 0;
      const lower = async <Matrix extends SectorMatrix>(
        start: Matrix,
        near: BlockOperator,
        far: BlockOperator,
      ): Promise<Matrix> => {
        using hamiltonian = new EffectiveHamiltonian(near, far);
        const found = await lowered(hamiltonian, start, this.#step, this.#pacer);
        residual = Math.max(residual, found.residual);
        this.spectralWidth = Math.max(this.spectralWidth, found.width);
        return found.matrix;
      };
      for (const [i, bond] of state.bonds.entries())
        bonds.push(
          await lower(bond, left.sides[i].environment, (right.sides.at(i - 1) as Side).environment),
        );
      for (const i of bonds.keys()) {
        using centre = state.centre(i);
        centres.push(await lower(centre, left.sides[i].block, right.sides[i].environment));
      }
      this.gradient = Math.max(residual / (this.spectralWidth || 1), await state.mismatch());
      if (done > 1 && this.gradient > accuracy) this.#step = DAMPED_STEP;
      // Environments that were solved for a far larger gradient cannot vouch for this one.
      const isSure = ENVIRONMENT_SHARE * accuracy <= target;
      if ((this.gradient <= target && isSure) || done === most)
        return disposeAll([...centres, ...bonds]);
      this.#state = await UniformState.fromCentres(centres, bonds);
      state[Symbol.dispose]();
      onIteration();
    }
  }

  /**
   * Adds to each bond, with weight zero, the states that H leads to from its pair of sites θ, and says whether there were any.
   * They are the leading singular vectors of (1 − AL AL†) · H θ · (1 − AR† AR). A bond may double, and pass `maxDim` by a share.
   */
  async expand(rules: Truncation & { readonly maxDim: number }): Promise<boolean> {
    const { isometries, bonds, length } = this.#state;
    await this.#updatedEnvironments();
    const added: Record<End, SiteMatrix>[] = [];
    for (const bond of bonds.keys()) added.push(await this.#statesToAdd(bond, rules));
    if (added.every(({ left }) => left.columns.size === 0)) return false;
    const bases = added.map(({ right }, i) => {
      using both = joined([isometries.right[i], right]);
      return both.columns;
    });
    const next = (i: number): number => (i + 1) % length;
    const wider = {
      left: isometries.left.map((own, i) => widened(own, added[next(i)].left, bases[i])),
      right: isometries.right.map((own, i) => widened(own, added[i].right, bases[next(i)])),
    };
    const padded = bonds.map((bond, i) => {
      using wide = resized(bond, bases[i]);
      return resized(wide.transposed, bases[i]).transposed;
    });
    disposeAll(added.flatMap(({ left, right }) => [left, right]));
    this.#replace(new UniformState(wider, padded));
    return true;
  }

  /** Returns the weight that each bond has lost. */
  async truncate(rules: Truncation): Promise<number[]> {
    const { state, discarded } = await this.#state.truncated(this.#op, rules);
    this.#replace(state);
    this.gradient = Math.max(this.gradient, ...discarded.map(Math.sqrt));
    return discarded;
  }

  /** The new columns of the AL before a bond, and of the AR after it. */
  async #statesToAdd(
    bond: number,
    {
      maxDim,
      minSingularValue = 0,
      maxDiscardedWeight = 0,
    }: Truncation & { readonly maxDim: number },
  ): Promise<Record<End, SiteMatrix>> {
    const { isometries, length } = this.#state;
    const before = (bond + length - 1) % length;
    const [left, right] = [isometries.left[before], isometries.right[bond]];
    using centre = this.#state.centre(before);
    using theta = centre.times(right.transposed);
    using hamiltonian = new EffectiveHamiltonian(
      this.#environments.left.sides[before].block,
      this.#environments.right.sides[bond].block,
    );
    using image = hamiltonian.times(theta) as typeof theta;
    const norm = Math.sqrt((await image.workspace.inner(image.buffer)).re);
    const mirrored = image.transposed;
    projectOutOf(image, left);
    projectOutOf(mirrored, right);
    const { dim, symmetries } = left.columns;
    const promise = LEAST_PROMISE * Math.max(minSingularValue, Math.sqrt(maxDiscardedWeight));
    const rules = {
      minDim: 0,
      maxDim: Math.min(Math.max(dim, 4), Math.max(1, Math.ceil((1 + SPARE_SHARE) * maxDim) - dim)),
      minSingularValue: Math.max(
        this.spectralWidth * promise,
        Math.max(this.spectralWidth, norm) * this.#rounding,
        Number.MIN_VALUE,
      ),
    };
    using rough = await isometryOf(
      image,
      ({ charges, values }) => select(this.#op, ofStates(symmetries, charges, values), rules).kept,
    );
    using partners = mirrored.times(rough.conjugate, 1, "right");
    return { left: await complementOf(rough, left), right: await complementOf(partners, right) };
  }

  async #updatedEnvironments(): Promise<Record<End, InfiniteEnvironments>> {
    const tolerance =
      this.spectralWidth * Math.max(ENVIRONMENT_SHARE * this.gradient, this.#rounding);
    for (const own of Object.values(this.#environments))
      await own.update(this.#state, tolerance, this.#pacer);
    return this.#environments;
  }

  #replace(state: UniformState): void {
    disposeAll([this.#state, ...Object.values(this.#environments)]);
    this.#state = state;
    this.#newEnvironments();
  }

  #newEnvironments(): void {
    this.#environments = {
      left: new InfiniteEnvironments("left", this.#operator),
      right: new InfiniteEnvironments("right", this.#operator),
    };
  }
}
