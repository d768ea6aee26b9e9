/**
 * Block lists name many small pieces of flat buffers, so that one call does the work of a whole
 * block-sparse tensor. Offsets and strides count elements.
 */

import { realOf } from "../dtypes/registry.js";
import type { DType } from "../dtypes/types.js";

/** One strided block, moved from one buffer to another. */
export interface BlockCopy {
  readonly shape: readonly number[];
  readonly sourceOffset: number;
  readonly sourceStrides: readonly number[];
  readonly targetOffset: number;
  readonly targetStrides: readonly number[];
  /** A real factor; 1 if left out. A back end gets no other for integers, but −1 for signed ones. */
  readonly scale?: number;
}

/** Where a matrix lies in a buffer. */
export interface MatrixLayout {
  readonly offset: number;
  readonly rowStride: number;
  readonly columnStride: number;
}

/** One product: `target` (m by n) = `left` (m by k) times `right` (k by n). */
export interface BlockProduct {
  readonly m: number;
  readonly n: number;
  readonly k: number;
  readonly left: MatrixLayout;
  readonly right: MatrixLayout;
  /** Its `columnStride` is 1. */
  readonly target: MatrixLayout;
}

/** Block copies between two buffers of a program. The blocks must not overlap in the target. */
export interface CopyStep {
  readonly kind: "copy";
  readonly source: number;
  readonly target: number;
  readonly blocks: readonly BlockCopy[];
  readonly conjugate?: boolean;
  /** Adds to the target instead of overwriting it. */
  readonly accumulate?: boolean;
}

/** A grouped matrix product among buffers of a program. The targets must not overlap. */
export interface GemmStep {
  readonly kind: "gemm";
  readonly left: number;
  readonly right: number;
  readonly target: number;
  readonly products: readonly BlockProduct[];
  readonly conjugateLeft?: boolean;
  readonly conjugateRight?: boolean;
  /** Adds to the target instead of overwriting it. */
  readonly accumulate?: boolean;
}

export type BlockStep = CopyStep | GemmStep;

/** A flat buffer of a program. Inputs are only read; the others start as zeros. */
export interface BufferSpec {
  readonly role: "input" | "output" | "temporary";
  readonly length: number;
}

/** Steps that run in order, on buffers of one dtype, which they name by position. */
export interface ProgramSpec {
  readonly buffers: readonly BufferSpec[];
  readonly steps: readonly BlockStep[];
}

/** A program as a back end gets it: every block is in bounds, and no step reads its own target. */
export interface CheckedProgram extends ProgramSpec {
  /** For each buffer, whether its zeros matter: false where its first step overwrites all of it. */
  readonly needsZeros: readonly boolean[];
}

/** A row-major matrix in a flat buffer. */
export interface MatrixBlock {
  readonly offset: number;
  readonly rows: number;
  readonly columns: number;
}

/** The shape of one factor of a matrix. `rank` is the smaller size, and `extra` the surplus of columns. */
export interface FactorRule {
  readonly name: string;
  readonly shape: readonly ("rows" | "columns" | "rank" | "extra")[];
  /** The matrix's own dtype, its real part, or int32. */
  readonly holds: "elements" | "reals" | "indices";
}

/**
 * The factors of each factorisation, in the order of its outputs. An output holds that factor of
 * every matrix in the batch, row-major and end to end.
 */
export const factorizations = {
  svd: [
    { name: "u", shape: ["rows", "rank"], holds: "elements" },
    { name: "s", shape: ["rank"], holds: "reals" },
    { name: "vh", shape: ["rank", "columns"], holds: "elements" },
  ],
  qr: [
    { name: "q", shape: ["rows", "rank"], holds: "elements" },
    { name: "r", shape: ["rank", "columns"], holds: "elements" },
  ],
  eigh: [
    { name: "values", shape: ["rank"], holds: "reals" },
    { name: "vectors", shape: ["rows", "rank"], holds: "elements" },
  ],
  /** Of a complex matrix. The vectors have norm 1, and the values no order. */
  eig: [
    { name: "values", shape: ["rank"], holds: "elements" },
    { name: "vectors", shape: ["rows", "rank"], holds: "elements" },
  ],
  /** L below the diagonal and U from it on. Row `i` of their product is row `order[i]` of the matrix. */
  lu: [
    { name: "packed", shape: ["rows", "columns"], holds: "elements" },
    { name: "order", shape: ["rows"], holds: "indices" },
  ],
  cholesky: [{ name: "lower", shape: ["rows", "rank"], holds: "elements" }],
  /** The matrix is a square A with B beside it, and the result is the X with A X = B. */
  solve: [{ name: "x", shape: ["rows", "extra"], holds: "elements" }],
} as const satisfies Record<string, readonly FactorRule[]>;

export type FactorizationKind = keyof typeof factorizations;

/** The same factorisation of many matrices in one buffer. */
export interface FactorizationSpec {
  readonly kind: FactorizationKind;
  readonly matrices: readonly MatrixBlock[];
  /**
   * For `svd`: only this many of the largest values of the whole batch, and any that equal the last
   * of those, need their vectors. A back end may leave zeros for the others.
   */
  readonly keep?: number;
}

/** The shape of one factor of a `rows` by `columns` matrix. */
export function factorShape(factor: FactorRule, rows: number, columns: number): number[] {
  const sizes = { rows, columns, rank: Math.min(rows, columns), extra: columns - rows };
  return factor.shape.map((name) => sizes[name]);
}

/** The dtype of one factor of a matrix of `dtype`. */
export function factorDType({ holds }: FactorRule, dtype: DType): DType {
  return { elements: dtype, reals: realOf(dtype), indices: "int32" as const }[holds];
}

/** The buffers that a step reads. */
export function sourcesOf(step: BlockStep): number[] {
  return step.kind === "copy" ? [step.source] : [step.left, step.right];
}
