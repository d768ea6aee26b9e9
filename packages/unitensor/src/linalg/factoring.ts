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
import {
  type Cut,
  type FactorizeOptions,
  type Kind,
  Matricization,
} from "../plans/matricization.js";
import { axesOf, checkLabels, checkPaired, sidesOf } from "../structure/legs.js";
import { isZeroCharge } from "../symmetry/symmetry.js";
import { checkPairCount, type OperatorLegs } from "../tensor/operator-matrices.js";
import { type Parts, transformed } from "../tensor/parts.js";
import { type UniTensor, wrap } from "../tensor/unitensor.js";

/** A list of matrices or vectors, end to end. */
export function flatten(pieces: readonly Tensor[]): Tensor {
  return concat(pieces.map((piece) => piece.reshape([piece.size])));
}

/** The matrices of a flat tensor. */
export function unflatten(
  flat: Tensor,
  rows: readonly number[],
  columns: readonly number[],
): Tensor[] {
  const sizes = rows.map((length, i) => length * columns[i]);
  return split(flat, sizes).map((piece, i) => piece.reshape([rows[i], columns[i]]));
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

/** A tensor on its way into factors. It leaves what it makes to the caller's `scope`. */
export class Factoring {
  readonly plan: Matricization;
  /** Keeps every state. */
  readonly uncut: Cut;
  readonly #op: string;
  readonly #parts: Parts;
  readonly #left: readonly string[];

  private constructor(
    op: string,
    parts: Parts,
    left: readonly string[],
    fresh: readonly string[],
    plan: () => Matricization,
  ) {
    // A new label that either factor has already would be summed over when they are joined again.
    checkLabels(op, "the old and the new labels", [...parts.labels, ...fresh]);
    this.plan = plan();
    this.uncut = { ranks: this.plan.ranks, kept: this.plan.ranks };
    this.#op = op;
    this.#parts = parts;
    this.#left = [...left];
  }

  /** With the legs `left` as rows. The factors will have the `fresh` labels. */
  static of(
    op: string,
    parts: Parts,
    left: readonly string[],
    fresh: readonly string[],
  ): Factoring {
    const rowAxes = axesOf(op, "left", parts.labels, left);
    return new Factoring(op, parts, left, fresh, () =>
      Matricization.of(op, parts.structure, rowAxes),
    );
  }

  /** As the map v ↦ contract(t, v), from a space to itself. */
  static ofOperator(
    op: string,
    parts: Parts,
    legs: OperatorLegs,
    fresh: readonly string[] = [],
  ): Factoring {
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
    return new Factoring(op, parts, legs.left, fresh, () =>
      Matricization.ofOperator(op, structure, left, right),
    );
  }

  /** One for each charge. */
  matrices(): Tensor[] {
    const { plan } = this;
    return unflatten(plan.gather(this.#op, this.#parts.data), plan.rows, plan.columns);
  }

  factorize(kind: Kind, options: FactorizeOptions = {}): Tensor[] {
    using flat = this.plan.gather(this.#op, this.#parts.data);
    return this.plan.factorize(kind, flat, options);
  }

  /** `eigh`, which judges the operator as a whole: a sector of mere rounding errors need not be Hermitian. */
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
    return wrap(
      transformed(
        this.#op,
        this.plan.planFactor(this.#op, "left", cut),
        [flat],
        [...this.#left, label],
      ),
    );
  }

  right(flat: Tensor, label: string, cut = this.uncut): UniTensor {
    const labels = [label, ...this.#parts.labels.filter((old) => !this.#left.includes(old))];
    return wrap(
      transformed(this.#op, this.plan.planFactor(this.#op, "right", cut), [flat], labels),
    );
  }

  diagonal(flat: Tensor, labels: readonly string[], cut = this.uncut): UniTensor {
    return wrap(transformed(this.#op, this.plan.planValues(cut), [flat], labels));
  }

  /** The operator with the tensor's legs and other matrices. */
  operator(matrices: readonly Tensor[]): UniTensor {
    return wrap(
      transformed(
        this.#op,
        this.plan.planOperator(this.#op),
        [flatten(matrices)],
        this.#parts.labels,
      ),
    );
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
