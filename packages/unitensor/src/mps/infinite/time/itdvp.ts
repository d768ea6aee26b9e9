/**
 * The time-dependent variational principle for a uniform MPS: Vanderstraeten, Haegeman and Verstraete, SciPost Phys. Lect. Notes 7 (2019).
 * All AC and all C evolve at once, each under its effective Hamiltonian. Those come from the state in the middle of the step, which
 * a half step predicts, so that the method is of second order.
 */

import { ruleOf } from "@unitensor/core-storage";
import { checkOptions } from "@unitensor/core-storage/validation";
import type { Complex } from "@unitensor/core-tensor";
import { exponentiate } from "../../../krylov/exponential.js";
import { modulus, scaled } from "../../../runtime/complex.js";
import { disposeAll } from "../../../runtime/dispose.js";
import { integersFrom } from "../../../runtime/lists.js";
import { KEY_SYNONYMS } from "../../../runtime/synonyms.js";
import { complementOf } from "../../effective/bond-expansion.js";
import { imagesOf, spareStates, statesOutside, weighted } from "../../effective/expansion.js";
import type { EffectiveHamiltonian } from "../../effective/hamiltonian.js";
import type { End } from "../../sectors/basis.js";
import { SectorMatrix } from "../../sectors/matrix.js";
import type { SiteMatrix } from "../../sectors/sites.js";
import { turned } from "../../sectors/sites.js";
import { polarFactorOf } from "../../sectors/split.js";
import { EVOLUTION_KEYS } from "../../time/options.js";
import { FIRST_SHARES, jumps } from "../../time/tdvp.js";
import { InfiniteEnvironments, UniformEnvironments } from "../environments.js";
import type { CellOperator, InfiniteMpo } from "../mpo.js";
import { operatorOn } from "../mpo.js";
import type { InfiniteMps } from "../mps.js";
import { UniformState } from "../uniform.js";
import type {
  InfiniteEvolutionOptions,
  InfiniteEvolutionResult,
  InfiniteIntegrator,
  InfiniteStep,
} from "./evolution.js";
import { evolveInfinite } from "./evolution.js";

const OP = "itdvp";
/** In powers of epsilon: the errors of the exponentials and environments of a step, and of its prediction. */
const [STEP_POWER, PREDICTION_POWER] = [0.65, 0.45];
/** An expansion goes on along a long term for as long as it finds this share of the weight that it began with. */
const LEAST_SHARE = 1e-3;
/** Each round of an expansion has spare states of its own, up to this many rounds. */
const MAX_SPARES = 10;
/** In epsilons: the weight below which a predicted isometry keeps its old column. */
const LEAST_WEIGHT = 64;

/** The AC and the C. */
interface Centres {
  readonly centres: SiteMatrix[];
  readonly bonds: SectorMatrix[];
}

/** The state of some AC and C in the bases of an `old` one. Unlike `fromCentres`, it takes any C. It takes over the `bonds`. */
async function predicted(old: UniformState, { centres, bonds }: Centres): Promise<UniformState> {
  const { workspace } = bonds[0];
  const nearest = async (
    centre: SiteMatrix,
    bond: SectorMatrix,
    before: SiteMatrix,
  ): Promise<SiteMatrix> => {
    using product = centre.times(bond.adjoint, 1, centre.end);
    workspace.run((tasks) =>
      tasks.add(product.flat, before.flat, LEAST_WEIGHT * ruleOf(workspace.dtype).epsilon),
    );
    return await polarFactorOf(product);
  };
  const [left, right]: SiteMatrix[][] = [[], []];
  for (const [i, given] of centres.entries()) {
    using centre = given;
    using mirrored = turned(centre);
    left.push(await nearest(centre, bonds[(i + 1) % bonds.length], old.isometries.left[i]));
    right.push(await nearest(mirrored, bonds[i].transposed, old.isometries.right[i]));
  }
  return new UniformState({ left, right }, bonds);
}

/** The parts of one step under one Hamiltonian. */
class UniformTdvp {
  logNorm = 0;
  discardedWeight = 0;
  state: UniformState;
  readonly #step: InfiniteStep;
  readonly #operator: CellOperator;
  readonly #epsilon: number;

  constructor(step: InfiniteStep, operator: CellOperator, state: UniformState) {
    [this.#step, this.#operator, this.state] = [step, operator, state];
    this.#epsilon = ruleOf(state.bonds[0].workspace.dtype).epsilon;
  }

  async advance(exponent: Complex): Promise<void> {
    const { op, truncate } = this.#step;
    await this.#expand();
    using state = this.state;
    using environments = new UniformEnvironments(this.#operator);
    using middle = await predicted(
      state,
      await this.#evolved(environments, state, scaled(exponent, 1 / 2), PREDICTION_POWER),
    );
    const { centres, bonds, logNorm } = await this.#evolved(
      environments,
      middle,
      exponent,
      STEP_POWER,
    );
    using whole = await UniformState.fromWideCentres(op, centres, bonds);
    // States that are lighter than the error of the step are made of that error. They would fill the bonds, and never decay.
    const error = await whole.mismatch();
    const next = await whole.truncated(op, {
      ...truncate,
      minSingularValue: Math.max(truncate.minSingularValue ?? 0, error),
    });
    this.state = next.state;
    this.logNorm += logNorm;
    this.discardedWeight += next.discarded.reduce((sum, own) => sum + own);
  }

  /** The AC and the C of the state, evolved in the environments of `around`. */
  async #evolved(
    environments: UniformEnvironments,
    around: UniformState,
    exponent: Complex,
    power: number,
  ): Promise<Centres & { logNorm: number }> {
    const [{ hermitian, pacer }, tolerance] = [this.#step, this.#epsilon ** power];
    await environments.update(around, tolerance / modulus(exponent), pacer);
    const found = { centres: [] as SiteMatrix[], bonds: [] as SectorMatrix[], logNorm: 0 };
    /** Takes over both. The C count against the norm, since each is in two AC. */
    const evolve = async <Matrix extends SectorMatrix>(
      matrix: Matrix,
      given: EffectiveHamiltonian,
      sign: number,
    ): Promise<Matrix> => {
      using hamiltonian = given;
      using basis = hamiltonian.krylovBasis(hermitian ? "lanczos" : "arnoldi", pacer);
      const { unit, logNorm } = await exponentiate(basis, matrix.buffer, exponent, {
        tolerance,
        looksAhead: hermitian,
      });
      found.logNorm += sign * logNorm;
      return new SectorMatrix(matrix, unit, 0) as Matrix;
    };
    for (const [i, bond] of this.state.bonds.entries()) {
      found.centres.push(await evolve(this.state.centre(i), environments.onSite(i), 1));
      found.bonds.push(await evolve(bond.scaled(1), environments.onBond(i), -1));
    }
    return found;
  }

  /** A subspace expansion from both ends. Each round takes the terms one site further. */
  async #expand(): Promise<void> {
    const { maxDim } = this.#step.truncate;
    for (let sites = 1, first: number | undefined; sites < this.#operator.reach; sites++) {
      const limit = maxDim + Math.min(sites, MAX_SPARES) * spareStates(maxDim);
      const [left, right] = [
        await this.#statesToAdd("left", limit),
        await this.#statesToAdd("right", limit),
      ];
      const size = Math.max(left.size, right.size);
      if (size === 0) return;
      using old = this.state;
      this.state = old.widened({ left: left.states, right: right.states });
      disposeAll([...left.states, ...right.states]);
      first ??= size;
      if (size < LEAST_SHARE * first) return;
    }
  }

  /** By site, the new columns of the isometries from `end`: the states to which the terms that cross the next bond lead. */
  async #statesToAdd(
    end: End,
    limit: number,
  ): Promise<{ states: (SiteMatrix | undefined)[]; size: number }> {
    const [{ op, truncate, pacer }, isometries] = [this.#step, this.state.isometries[end]];
    const found = { states: [] as (SiteMatrix | undefined)[], size: 0 };
    if (isometries.every(({ columns }) => columns.dim >= limit)) return found;
    using environments = new InfiniteEnvironments(end, this.#operator);
    await environments.update(isometries, undefined, this.#epsilon ** PREDICTION_POWER, pacer);
    for (const [i, isometry] of isometries.entries()) {
      const { block } = environments.sites[i];
      using centre = this.state.centre(i, end);
      using buffer = centre.workspace.allocate();
      const images = await weighted(
        imagesOf(block, integersFrom(1, block.channels.length - 2), centre, buffer),
        1,
      );
      const outside = await statesOutside(
        op,
        isometry,
        images,
        limit - isometry.columns.dim,
        truncate,
      );
      if (outside === undefined) continue;
      using rough = outside.states;
      found.states[i] = await complementOf(rough, isometry);
      found.size = Math.max(found.size, outside.size);
    }
    return found;
  }
}

export const itdvpIntegrator: InfiniteIntegrator = () => async (step) => {
  const { op, exponent, period, isFirst, signal } = step;
  const operatorAt = async (share: number): Promise<CellOperator> =>
    operatorOn(await step.hamiltonianAt(share), period);
  const operator = await operatorAt(1 / 2);
  // The bonds are bare also for terms that a drive has just switched on.
  const isBare = isFirst || jumps(await operatorAt(-1 / 2), operator);
  const tdvp = new UniformTdvp(
    step,
    operator,
    await UniformState.fromCell(op, await step.cellOf(period)),
  );
  for (const share of isBare ? FIRST_SHARES : [1]) await tdvp.advance(scaled(exponent, share));
  return {
    cell: await tdvp.state.cell(op, signal),
    logNorm: tdvp.logNorm,
    discardedWeight: tdvp.discardedWeight,
  };
};

/**
 * Applies exp(−iHt) to an infinite state by TDVP, for terms of any range. The error falls as the square of the step, and the cell stays as it is.
 *
 * @throws {ModelError} If the Hamiltonian is not Hermitian, or the start's cell is not some copies of its own.
 * @throws {AbortError} If the signal is aborted.
 * @example
 * const { state } = await itdvp(h, start, { time: 1.5, steps: 75, truncate: { maxDim: 64 } });
 */
export async function itdvp(
  hamiltonian: InfiniteMpo | ((time: number) => InfiniteMpo),
  start: InfiniteMps,
  options: InfiniteEvolutionOptions,
): Promise<InfiniteEvolutionResult> {
  checkOptions(OP, options, EVOLUTION_KEYS, KEY_SYNONYMS);
  return await evolveInfinite(OP, hamiltonian, start, options, itdvpIntegrator);
}
