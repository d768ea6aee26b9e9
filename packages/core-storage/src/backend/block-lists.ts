/**
 * Block lists name many small pieces of flat buffers, so that one call does the work of a whole
 * block-sparse tensor. Offsets and strides count elements.
 */

/** One strided block, moved from one buffer to another. */
export interface BlockCopy {
  readonly shape: readonly number[];
  readonly sourceOffset: number;
  readonly sourceStrides: readonly number[];
  readonly targetOffset: number;
  readonly targetStrides: readonly number[];
  /** A real factor; 1 if left out. */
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

/** The shape of one factor of a matrix. `rank` stands for the smaller of its two sizes. */
export interface FactorRule {
  readonly name: string;
  readonly shape: readonly ("rows" | "columns" | "rank")[];
  /** Whether the factor is real even for a complex matrix. */
  readonly real: boolean;
}

/**
 * The factors of each factorisation, in the order of its outputs. An output holds that factor of
 * every matrix in the batch, row-major and end to end.
 */
export const factorizations = {
  svd: [
    { name: "u", shape: ["rows", "rank"], real: false },
    { name: "s", shape: ["rank"], real: true },
    { name: "vh", shape: ["rank", "columns"], real: false },
  ],
  qr: [
    { name: "q", shape: ["rows", "rank"], real: false },
    { name: "r", shape: ["rank", "columns"], real: false },
  ],
  eigh: [
    { name: "values", shape: ["rank"], real: true },
    { name: "vectors", shape: ["rows", "rank"], real: false },
  ],
} as const satisfies Record<string, readonly FactorRule[]>;

export type FactorizationKind = keyof typeof factorizations;

/** The same factorisation of many matrices in one buffer. */
export interface FactorizationSpec {
  readonly kind: FactorizationKind;
  readonly matrices: readonly MatrixBlock[];
}

/** The shape of one factor of a `rows` by `columns` matrix. */
export function factorShape(factor: FactorRule, rows: number, columns: number): number[] {
  const sizes = { rows, columns, rank: Math.min(rows, columns) };
  return factor.shape.map((name) => sizes[name]);
}

/** The buffers that a step reads. */
export function sourcesOf(step: BlockStep): number[] {
  return step.kind === "copy" ? [step.source] : [step.left, step.right];
}
