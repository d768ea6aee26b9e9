/**
 * Lowers the energy of a uniform MPS by L-BFGS on the manifold of its isometries AR, after Hauru, Van Damme and Haegeman, SciPost
 * Phys. 10, 040 (2021). An iteration costs more than one of VUMPS, but the energy never rises, and slow modes converge far sooner.
 */

import { ruleOf } from "@unitensor/core-storage";
import { KrylovBasis } from "@unitensor/core-tensor/blocks";
import { correctionFor } from "../../krylov/gmres.js";
import { disposeAll } from "../../runtime/dispose.js";
import type { Pacer } from "../../runtime/pacer.js";
import { projectOutOf } from "../effective/bond-expansion.js";
import { diagonalBeside, SectorMatrix } from "../sectors/matrix.js";
import type { SiteMatrix } from "../sectors/sites.js";
import { isometryOf } from "../sectors/split.js";
import { UniformEnvironments } from "./environments.js";
import type { CellOperator } from "./mpo.js";
import { UniformState } from "./uniform.js";
import { ROUNDING } from "./vumps.js";

/** The steps that are remembered. */
const MEMORY = 20;
/** The share of the gradient to which the gauge and the environments are solved. */
const ACCURACY = 0.01;
/** The products of the preconditioner, and the share of the residual at which it stops sooner. */
const [KRYLOV_DIM, RESIDUAL_SHARE] = [16, 0.05];
/** In gradients: the least Schmidt value that the preconditioner divides by. Lighter states would turn too far for a linear model. */
const FLOOR = 30;
/** The share of a local Newton step that the preconditioner takes, since all sites move at once. */
const NEWTON_SHARE = 0.5;
/** The lengths that a step tries, and the share of the promised fall that it must reach. */
const [MAX_TRIALS, ARMIJO_SHARE] = [6, 1e-4];

/** A change of the AR, by site. */
type Tangent = readonly SiteMatrix[];

interface Point extends Disposable {
  readonly state: UniformState;
  /** Of a cell. */
  readonly energy: number;
  /** The derivative of the energy by the conjugate of each AR. */
  readonly derivative: Tangent;
  /** The largest norm of a site's gradient, in the metric of the state, over the spectral width. */
  readonly gradientNorm: number;
  /** Those of the effective Hamiltonians of the AC. */
  readonly values: readonly number[];
}

async function dot(a: Tangent, b: Tangent): Promise<number> {
  let sum = 0;
  for (const [i, { workspace, buffer }] of a.entries())
    sum += (await workspace.inner(buffer, b[i].buffer)).re;
  return sum;
}

const combined = (...parts: (readonly [Tangent, number])[]): Tangent =>
  parts[0][0].map(
    (own, i) =>
      new SectorMatrix(
        own,
        own.workspace.combine(parts.map(([part, weight]) => [part[i].buffer, weight] as const)),
        0,
      ),
  );

/** All that it makes stays in the workspace of the state. */
export class Descent {
  readonly #op: string;
  readonly #pacer: Pacer;
  readonly #environments: UniformEnvironments;
  readonly #spectralWidth: number;
  /** The last steps s and the changes y of the derivative, the latest first. */
  readonly #history: { s: Tangent; y: Tangent; curvature: number }[] = [];
  #point!: Point;

  constructor(op: string, operator: CellOperator, spectralWidth: number, pacer: Pacer) {
    [this.#op, this.#environments, this.#spectralWidth, this.#pacer] = [
      op,
      new UniformEnvironments(operator),
      spectralWidth,
      pacer,
    ];
  }

  get gradientNorm(): number {
    return this.#point.gradientNorm;
  }

  get state(): UniformState {
    return this.#point.state;
  }

  /** Goes from a state, whose gradient is about `estimate`, until that is at most `target`, or for `most` iterations. */
  async converge(
    { isometries, bonds }: UniformState,
    estimate: number,
    target: number,
    most: number,
    onIteration: () => void,
  ): Promise<void> {
    this.#point = await this.#pointAt(
      isometries.right,
      bonds[0],
      Math.min(estimate, target / ACCURACY / 10),
    );
    for (let done = 0; done < most && this.gradientNorm > target && (await this.#step()); done++)
      onIteration();
  }

  /** False if no step lowers the energy. */
  async #step(): Promise<boolean> {
    const before = this.#point;
    const direction = await this.#direction();
    const slope = 2 * (await dot(before.derivative, direction));
    const noise = this.#spectralWidth * ROUNDING * ruleOf(direction[0].workspace.dtype).epsilon;
    for (let trial = 0, length = 1; trial < MAX_TRIALS && slope < 0; trial++) {
      const moved = combined([before.state.isometries.right, 1], [direction, length]);
      const right: SiteMatrix[] = [];
      for (const own of moved) right.push(await isometryOf(own));
      disposeAll(moved);
      const after = await this.#pointAt(right, before.state.bonds[0], before.gradientNorm);
      const rise = after.energy - before.energy;
      if (rise <= ARMIJO_SHARE * length * slope + noise) {
        await this.#remember(
          combined([direction, length]),
          combined([after.derivative, 1], [before.derivative, -1]),
          right,
        );
        disposeAll([before, ...direction]);
        this.#point = after;
        return true;
      }
      after[Symbol.dispose]();
      // The minimum of the parabola through both ends.
      length *= Math.max(0.1, Math.min(0.5, (-slope * length) / (2 * (rise - slope * length))));
    }
    disposeAll(direction);
    return false;
  }

  /** Takes over the isometries. */
  async #pointAt(
    right: readonly SiteMatrix[],
    guess: SectorMatrix,
    estimate: number,
  ): Promise<Point> {
    const { workspace } = guess;
    const tolerance = Math.max(ACCURACY * estimate, ROUNDING * ruleOf(workspace.dtype).epsilon);
    const state = await UniformState.fromRight(right, guess, { op: this.#op, tolerance });
    await this.#environments.update(state, this.#spectralWidth * tolerance, this.#pacer);
    const [derivative, values] = [[] as SiteMatrix[], [] as number[]];
    let [energy, gradientNorm] = [0, 0];
    for (const [i, bond] of state.bonds.entries()) {
      using centre = state.centre(i, "right");
      using hamiltonian = this.#environments.onSite(i, "right");
      using image = hamiltonian.times(centre) as SiteMatrix;
      values.push((await workspace.inner(centre.buffer, image.buffer)).re);
      projectOutOf(image, right[i]);
      gradientNorm = Math.max(
        gradientNorm,
        Math.sqrt((await workspace.inner(image.buffer)).re) / this.#spectralWidth,
      );
      derivative.push(image.times(bond.conjugate, 1, "right"));
      if (i > 0) continue;
      // The environment of the first bond lacks one cell beside that of the first site.
      using onBond = this.#environments.onBond(0);
      using onC = onBond.times(bond);
      energy = values[0] - (await workspace.inner(bond.buffer, onC.buffer)).re;
    }
    return {
      state,
      energy,
      derivative,
      gradientNorm,
      values,
      [Symbol.dispose]: () => disposeAll([state, ...derivative]),
    };
  }

  /** The two loops of L-BFGS. */
  async #direction(): Promise<Tangent> {
    let current = combined([this.#point.derivative, -1]);
    const add = (other: Tangent, weight: number): void => {
      const old = current;
      current = combined([old, 1], [other, weight]);
      disposeAll(old);
    };
    const weights: number[] = [];
    for (const { s, y, curvature } of this.#history) {
      weights.push((await dot(s, current)) / curvature);
      add(y, -weights[weights.length - 1]);
    }
    const solved: SiteMatrix[] = [];
    for (const [i, own] of current.entries()) solved.push(await this.#preconditioned(own, i));
    disposeAll(current);
    current = solved;
    for (const [k, { s, y, curvature }] of [...this.#history.entries()].reverse())
      add(s, weights[k] - (await dot(y, current)) / curvature);
    for (const [i, own] of current.entries())
      projectOutOf(own, this.#point.state.isometries.right[i]);
    return current;
  }

  /** Nearly the inverse of Z ↦ (H − E)(Z Cᵀ) C*, which is the part of the Hessian that has both changes on one site. */
  async #preconditioned(given: SiteMatrix, site: number): Promise<SiteMatrix> {
    const { state, gradientNorm, values } = this.#point;
    const [{ workspace }, isometry, bond] = [
      given,
      state.isometries.right[site],
      state.bonds[site].transposed,
    ];
    let weights: number[] = [];
    using u = await isometryOf(bond, (spectrum) => {
      weights = spectrum.values.flatMap((own: Float64Array) =>
        Array.from(own, (value) => 1 / Math.hypot(value, FLOOR * gradientNorm)),
      );
      return spectrum.values.map(({ length }) => length);
    });
    using scaledV = bond.adjoint.times(u, 1, "right");
    using v = await isometryOf(scaledV);
    using diagonal = diagonalBeside(u, weights);
    using half = u.times(diagonal);
    using inverse = half.times(v.adjoint, 1, "right");
    using source = given.times(inverse);
    projectOutOf(source, isometry);
    using hamiltonian = this.#environments.onSite(site, "right");
    const shift = gradientNorm * this.#spectralWidth - values[site];
    using space = new KrylovBasis(workspace, {
      length: source.flat.columns,
      method: "arnoldi",
      apply: async (vector) => {
        await this.#pacer.pause();
        using image = hamiltonian.times(new SectorMatrix(source, vector, 0)) as SiteMatrix;
        projectOutOf(image, isometry);
        return workspace.combine([
          [image.buffer, 1],
          [vector, shift],
        ]);
      },
    });
    const norm = Math.sqrt((await workspace.inner(source.buffer)).re);
    using solution = await correctionFor(space, source.buffer, RESIDUAL_SHARE * norm, KRYLOV_DIM);
    return (solution ? new SectorMatrix(source, solution, 0) : source).times(
      inverse.adjoint,
      NEWTON_SHARE,
      "right",
    );
  }

  /** Takes over a step and its change of the derivative. All that is remembered is made tangent to the new isometries. */
  async #remember(s: Tangent, y: Tangent, right: readonly SiteMatrix[]): Promise<void> {
    for (const own of [{ s, y }, ...this.#history])
      for (const [i, isometry] of right.entries())
        for (const part of [own.s, own.y]) projectOutOf(part[i], isometry);
    const curvature = await dot(s, y);
    if (curvature > 0) this.#history.unshift({ s, y, curvature });
    else disposeAll([...s, ...y]);
    disposeAll(this.#history.splice(MEMORY).flatMap((own) => [...own.s, ...own.y]));
  }
}
