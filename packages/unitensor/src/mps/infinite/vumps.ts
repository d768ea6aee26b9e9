/**
 * The variational uniform MPS algorithm of Zauner-Stauber et al., Phys. Rev. B 97, 045145 (2018). An iteration takes each AC
 * and each C towards the lowest state of its effective Hamiltonian, between the environments of the whole infinite chain.
 */

import { ruleOf } from "@unitensor/core-storage";
import { select, type Truncation } from "../../linalg/truncation.js";
import { wrapped } from "../../models/chain.js";
import { disposeAll } from "../../runtime/dispose.js";
import type { Pacer } from "../../runtime/pacer.js";
import { complementOf, projectOutOf, SPARE_SHARE } from "../effective/bond-expansion.js";
import { EffectiveHamiltonian } from "../effective/hamiltonian.js";
import type { End } from "../sectors/basis.js";
import { SectorMatrix } from "../sectors/matrix.js";
import type { SiteMatrix } from "../sectors/sites.js";
import { isometryOf, ofStates } from "../sectors/split.js";
import { UniformEnvironments } from "./environments.js";
import type { CellOperator } from "./mpo.js";
import { UniformState } from "./uniform.js";

/** The share of the gradient to which an iteration solves for the environments, and that of its residual which an eigenproblem may leave. */
const [ENVIRONMENT_SHARE, EIGENVECTOR_SHARE] = [0.03, 0.1];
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

export class Vumps {
  /** The larger of the residual of the eigenproblems over `spectralWidth`, and the state's `mismatch`, at the last iteration. */
  gradientNorm: number;
  spectralWidth: number;
  #state: UniformState;
  #step: number;
  #environments: UniformEnvironments;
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
      gradientNorm,
      spectralWidth,
      pacer,
      isDamped,
    }: Pick<Vumps, "gradientNorm" | "spectralWidth"> & {
      readonly pacer: Pacer;
      readonly isDamped: boolean;
    },
  ) {
    [this.#op, this.#operator, this.#state, this.#pacer] = [op, operator, state, pacer];
    [this.gradientNorm, this.spectralWidth] = [gradientNorm, spectralWidth];
    this.#step = isDamped ? DAMPED_STEP : 1;
    this.#rounding = ROUNDING * ruleOf(state.bonds[0].workspace.dtype).epsilon;
    this.#environments = new UniformEnvironments(operator);
  }

  get state(): UniformState {
    return this.#state;
  }

  /** Iterates at fixed bond dimensions until the gradient is at most `target`, or for `most` iterations. */
  async converge(target: number, most: number, onIteration: () => void): Promise<void> {
    for (let done = 0; ; done++) {
      const [state, accuracy] = [this.#state, this.gradientNorm];
      const environments = await this.#updatedEnvironments();
      const [centres, bonds] = [[] as SiteMatrix[], [] as SectorMatrix[]];
      let residual = 0;
      const lower = async <Matrix extends SectorMatrix>(
        start: Matrix,
        given: EffectiveHamiltonian,
      ): Promise<Matrix> => {
        using hamiltonian = given;
        const found = await lowered(hamiltonian, start, this.#step, this.#pacer);
        residual = Math.max(residual, found.residual);
        this.spectralWidth = Math.max(this.spectralWidth, found.width);
        return found.matrix;
      };
      for (const [i, bond] of state.bonds.entries())
        bonds.push(await lower(bond, environments.onBond(i)));
      for (const i of bonds.keys()) {
        using centre = state.centre(i);
        centres.push(await lower(centre, environments.onSite(i)));
      }
      this.gradientNorm = Math.max(residual / (this.spectralWidth || 1), await state.mismatch());
      if (done > 1 && this.gradientNorm > accuracy) this.#step = DAMPED_STEP;
      // Environments that were solved for a far larger gradient cannot vouch for this one.
      const isSure = ENVIRONMENT_SHARE * accuracy <= target;
      if ((this.gradientNorm <= target && isSure) || done === most)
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
    await this.#updatedEnvironments();
    const added: Record<End, SiteMatrix[]> = { left: [], right: [] };
    for (const bond of this.#state.bonds.keys()) {
      const { left, right } = await this.#statesToAdd(bond, rules);
      [added.left[wrapped(bond - 1, this.#state.length)], added.right[bond]] = [left, right];
    }
    if (added.left.every(({ columns }) => columns.size === 0)) return false;
    this.#replace(this.#state.widened(added));
    disposeAll([...added.left, ...added.right]);
    return true;
  }

  /** Returns the weight that each bond has lost. */
  async truncate(rules: Truncation): Promise<number[]> {
    const { state, discarded } = await this.#state.truncated(this.#op, rules);
    this.#replace(state);
    this.gradientNorm = Math.max(this.gradientNorm, ...discarded.map(Math.sqrt));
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
      this.#environments.left.sites[before].block,
      this.#environments.right.sites[bond].block,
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

  async #updatedEnvironments(): Promise<UniformEnvironments> {
    const tolerance =
      this.spectralWidth * Math.max(ENVIRONMENT_SHARE * this.gradientNorm, this.#rounding);
    await this.#environments.update(this.#state, tolerance, this.#pacer);
    return this.#environments;
  }

  #replace(state: UniformState): void {
    disposeAll([this.#state, this.#environments]);
    this.#state = state;
    this.#environments = new UniformEnvironments(this.#operator);
  }
}
