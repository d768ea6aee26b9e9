/** What all factorisations share: the checks of legs, and the way from a tensor to matrices and back. */
import { ruleOf } from "@unitensor/core-storage";
import { describe, invalidArgument } from "@unitensor/core-storage/validation";
import {
  abs,
  concat,
  conj,
  matrixTranspose,
  max,
  NumericalError,
  split,
  type Tensor,
} from "@unitensor/core-tensor";
import { LegError } from "../errors.js";
import type { ProgramPlan } from "../plans/builder.js";
import {
  type Axes,
  type FactorizationKind,
  type FactorizeOptions,
  type KeptRanks,
  Matricization,
} from "../plans/matricization.js";
import { pick } from "../structure/blocks.js";
import { axesOf, checkLabels, checkPaired, sidesOf } from "../structure/legs.js";
import { isZeroCharge } from "../symmetry/symmetry.js";
import type { Labels } from "../tensor/label-types.js";
import { checkPairCount, type OperatorLegs } from "../tensor/operator-matrices.js";
import { type Parts, transformed } from "../tensor/parts.js";
import { type UniTensor, wrap } from "../tensor/unitensor.js";

/** A list of matrices or vectors, end to end. */
export function flatten(pieces: readonly Tensor[]): Tensor {
  const lines = pieces.map((piece) => piece.reshape([piece.size]));
  return lines.length === 1 ? lines[0] : concat(lines);
}

/** The matrices of a flat tensor. */
export function unflatten(
  flat: Tensor,
  rows: readonly number[],
  columns: readonly number[],
): Tensor[] {
  const sizes = rows.map((length, i) => length * columns[i]);
  return (sizes.length === 1 ? [flat] : split(flat, sizes)).map((piece, i) =>
    piece.reshape([rows[i], columns[i]]),
  );
}

/** Reads real values to the host, and cuts them into lists of the given lengths. */
export function readSpectra(values: Tensor, lengths: readonly number[]): Float64Array[] {
  const all = values.astype("float64").toTypedArray();
  let end = 0;
  return lengths.map((length) => {
    end += length;
    return all.subarray(end - length, end);
  });
}

/** One factorisation of a tensor, through its matrices. The caller's `scope` releases what it makes. */
export class Factoring {
  readonly plan: Matricization;
  /** Keeps every state. */
  readonly uncut: KeptRanks;
  readonly #op: string;
  readonly #parts: Parts;
  readonly #axes: Axes;

  private constructor(op: string, parts: Parts, axes: Axes, fresh: Labels, isOperator: boolean) {
    // A new label that either factor has already would be summed over when they are joined again.
    checkLabels(op, "the old and the new labels", [...parts.labels, ...fresh]);
    this.plan = Matricization.of(op, parts.structure, axes, isOperator);
    this.uncut = { ranks: this.plan.ranks, kept: this.plan.ranks };
    this.#op = op;
    this.#parts = parts;
    this.#axes = axes;
  }

  /** With the legs `left` as rows. The factors will have the `fresh` labels. */
  static of(op: string, parts: Parts, left: Labels, fresh: Labels): Factoring {
    const rowAxes = axesOf(op, "left", parts.labels, left);
    const columnAxes = [...parts.labels.keys()].filter((axis) => !rowAxes.includes(axis));
    return new Factoring(op, parts, [rowAxes, columnAxes], fresh, false);
  }

  /** As the map v ↦ contract(t, v), from a space to itself. */
  static ofOperator(op: string, parts: Parts, legs: OperatorLegs, fresh: Labels = []): Factoring {
    const { labels, structure } = parts;
    const [left, right] = sidesOf(op, labels, legs);
    checkPairCount(op, legs);
    for (const [i, axis] of left.entries())
      checkPaired(op, labels, structure.bonds, axis, right[i]);
    if (!isZeroCharge(structure.charge)) {
      throw new LegError(
        "CHARGE_MISMATCH",
        `${op}: the tensor has the charge ${describe(structure.charge)}, but must have charge zero, so that it ` +
          "maps each sector to itself. For this operator, use bonds without that symmetry.",
      );
    }
    return new Factoring(op, parts, [left, right], fresh, true);
  }

  /** One for each charge. */
  matrices(): Tensor[] {
    const { plan } = this;
    return unflatten(plan.gather(this.#op, this.#parts.data), plan.rows, plan.columns);
  }

  factorize(kind: FactorizationKind, options: FactorizeOptions = {}): Tensor[] {
    using flat = this.plan.gather(this.#op, this.#parts.data);
    return this.plan.factorize(kind, flat, options);
  }

  /** `eigh`, with hermiticity measured against the whole operator, since a sector may hold only rounding errors. */
  factorizeHermitian(broadening?: number): Tensor[] {
    try {
      return this.factorize("eigh", { broadening });
    } catch (error) {
      if (!(error instanceof NumericalError && error.code === "NOT_HERMITIAN")) throw error;
      const matrices = this.matrices();
      const [flat, adjoint] = [
        matrices,
        matrices.map((matrix) => conj(matrixTranspose(matrix))),
      ].map(flatten);
      const [defect, largest] = [flat.sub(adjoint), flat].map((values) => max(abs(values)).item());
      if (defect > Math.sqrt(ruleOf(flat.dtype).epsilon) * largest) throw error;
      return this.plan.factorize("eigh", flat.add(adjoint).div(2), { broadening });
    }
  }

  left(flat: Tensor, label: string, cut = this.uncut): UniTensor {
    const labels = [...pick(this.#parts.labels, this.#axes[0]), label];
    return this.#run(this.plan.planFactor(this.#op, "left", cut), flat, labels);
  }

  right(flat: Tensor, label: string, cut = this.uncut): UniTensor {
    const labels = [label, ...pick(this.#parts.labels, this.#axes[1])];
    return this.#run(this.plan.planFactor(this.#op, "right", cut), flat, labels);
  }

  diagonal(flat: Tensor, labels: Labels, cut = this.uncut): UniTensor {
    return this.#run(this.plan.planValues(cut), flat, labels);
  }

  /** The operator with the tensor's legs and other matrices. */
  operator(matrices: readonly Tensor[]): UniTensor {
    return this.#run(this.plan.planOperator(this.#op), flatten(matrices), this.#parts.labels);
  }

  #run(plan: ProgramPlan, flat: Tensor, labels: Labels): UniTensor {
    return wrap(transformed(this.#op, plan, [flat], labels));
  }
}

export function checkCount(
  op: string,
  name: string,
  list: readonly unknown[],
  count: number,
  each: string,
): void {
  if (list.length !== count)
    throw invalidArgument(op, name, `a list of ${count}, one for each ${each}`, list);
}
