import { type DType, type RealOf, ShapeError, scope } from "@unitensor/core-storage";
import {
  checkInteger,
  checkNoOptions,
  checkNumber,
  checkOptional,
  checkOptions,
  describe,
  invalidArgument,
  isRecord,
  onBehalfOf,
} from "@unitensor/core-storage/validation";
import { matrixTranspose } from "../functions/axes.js";
import { zeros } from "../functions/creation.js";
import { abs, conj } from "../functions/elementwise.js";
import { takeAlongAxis } from "../functions/indexing.js";
import { concat } from "../functions/joining.js";
import { diagonalMatrices, tril, triu } from "../functions/matrices.js";
import { equal } from "../functions/pairwise.js";
import { matmul } from "../functions/products.js";
import { arange, eye } from "../functions/ranges.js";
import { argmax } from "../functions/reductions.js";
import { normal } from "../random/index.js";
import type { Complexified, Factored } from "../result-types.js";
import { checkMinRank } from "../shape.js";
import { implOf, type Tensor } from "../tensor.js";
import { adjoint, asColumns, asRows, checkSquare, factorize } from "./factorize.js";

export interface SvdResult<D extends DType = DType> {
  readonly u: Tensor<D>;
  readonly s: Tensor<RealOf<D>>;
  readonly vh: Tensor<D>;
}

export interface QrResult<D extends DType = DType> {
  readonly q: Tensor<D>;
  readonly r: Tensor<D>;
}

export interface EighResult<D extends DType = DType> {
  readonly values: Tensor<RealOf<D>>;
  readonly vectors: Tensor<D>;
}

export interface EigResult<D extends DType = DType> {
  readonly values: Tensor<D>;
  readonly vectors: Tensor<D>;
}

export interface LuResult<D extends DType = DType> {
  readonly p: Tensor<D>;
  readonly l: Tensor<D>;
  readonly u: Tensor<D>;
}

export interface SpectralOptions {
  /**
   * Keeps the gradient finite where values coincide: 1 / gap becomes gap / (gap² + width²), where
   * the width is this times the largest value. About 2e-12 if left out, or 6e-6 in 32 bits.
   */
  readonly broadening?: number;
}

export function broadeningOf(op: string, options: SpectralOptions): number | undefined {
  checkOptions(op, options, ["broadening"]);
  return options.broadening === undefined
    ? undefined
    : checkNumber(op, "broadening", options.broadening, 0);
}

export interface SvdOptions extends SpectralOptions {
  /** Makes `u` and `vh` square. False if left out. */
  readonly fullMatrices?: boolean;
}

/** Orthonormal columns, and as many more as make the matrix square. For a gradient, those turn no more than they must. */
function completed(columns: Tensor<never>): Tensor<never> {
  const [rows, count] = columns.shape.slice(-2);
  if (rows === count) return columns;
  const { dtype, device } = columns;
  const padded = concat(
    [columns.detach(), zeros(columns.shape.with(-1, rows - count), { dtype, device })],
    { axis: -1 },
  );
  const rest: Tensor = factorize("qr", padded)[0].slice("...", `${count}:`);
  const following = columns.requiresGrad
    ? factorize("qr", rest.sub(matmul(columns, matmul(adjoint(columns), rest))))[0]
    : rest;
  return concat([columns, following], { axis: -1 }) as Tensor<never>;
}

/**
 * The thin singular value decomposition `a = u diag(s) vh`, with `s` real and descending. In each
 * column of `u`, the first entry of largest magnitude is real and positive. To truncate, slice the
 * factors: the gradient then still accounts for the part that was dropped.
 */
export function svd<D extends DType>(
  a: Tensor<D>,
  options?: SpectralOptions,
): SvdResult<Factored<D>>;
/** The same, with a choice of square factors. */
export function svd<D extends DType>(a: Tensor<D>, options?: SvdOptions): SvdResult<Factored<D>>;
export function svd<D extends DType>(
  a: Tensor<D>,
  options: SvdOptions = {},
): SvdResult<Factored<D>> {
  checkOptions("svd", options, ["broadening", "fullMatrices"]);
  const { fullMatrices, ...spectral } = options;
  checkOptional("svd", "fullMatrices", fullMatrices, "boolean");
  return scope(() => {
    const [u, s, vh] = factorize("svd", a, broadeningOf("svd", spectral));
    return fullMatrices
      ? { u: completed(u), s, vh: adjoint(completed(adjoint(vh))).contiguous() }
      : { u, s, vh };
  });
}

/** The singular values alone, descending. */
export function svdvals<D extends DType>(a: Tensor<D>): Tensor<RealOf<Factored<D>>> {
  checkNoOptions("svdvals", arguments, 1);
  return onBehalfOf("svdvals", () => scope(() => svd(a).s));
}

export interface RandomizedSvdOptions {
  /** How many singular values to find. */
  readonly rank: number;
  /** How many more directions are sampled; 10 if left out. */
  readonly oversampling?: number;
  /** More make it more accurate where the values fall slowly; 2 if left out. */
  readonly powerIterations?: number;
  readonly seed?: number;
}

/** For each column, the phase of its first entry of largest magnitude. */
function pivotPhases(columns: Tensor): Tensor {
  if (columns.shape.at(-2) === 0) return columns;
  const pivots = argmax(abs(columns.detach()), { axis: -2, keepDims: true });
  const entries = takeAlongAxis(columns, pivots, { axis: -2 });
  return entries.div(abs(entries));
}

/**
 * The largest singular values and their vectors, approximately, from a random sketch of the range.
 * The phases are those of `svd`.
 */
export function randomizedSvd<D extends DType>(
  a: Tensor<D>,
  options: RandomizedSvdOptions,
): SvdResult<Factored<D>> {
  const op = "randomizedSvd";
  const { shape, dtype, device } = implOf(op, a);
  checkMinRank(op, shape, 2);
  checkOptions(op, options, ["rank", "oversampling", "powerIterations", "seed"]);
  const { rank, oversampling = 10, powerIterations = 2, seed } = options;
  const width = Math.min(
    checkInteger(op, "rank", rank, 1) + checkInteger(op, "oversampling", oversampling, 0),
    ...shape.slice(-2),
  );
  checkInteger(op, "powerIterations", powerIterations, 0);
  return scope(() => {
    const probes = normal([shape[shape.length - 1], width], {
      seed,
      device,
      dtype: /^(float32|complex64)$/.test(dtype) ? "float32" : "float64",
    });
    // The gradient of `qr` would need a sketch of full rank.
    const basisOf = (columns: Tensor): Tensor =>
      columns.requiresGrad ? svd(columns).u : qr(columns).q;
    let range = basisOf(matmul(a as Tensor, probes));
    for (let round = 0; round < powerIterations; round++)
      range = basisOf(matmul(a as Tensor, basisOf(adjoint(matmul(adjoint(range), a as Tensor)))));
    const { u, s, vh } = svd(matmul(adjoint(range), a as Tensor));
    const kept = `:${rank}`;
    const left: Tensor = matmul(range, u.slice("...", kept));
    const phases = pivotPhases(left);
    return {
      u: left.mul(conj(phases)),
      s: s.slice("...", kept),
      vh: (vh as Tensor).slice("...", kept, ":").mul(matrixTranspose(phases)),
    } as SvdResult<Factored<D>>;
  });
}

export interface QrOptions {
  /** With `"complete"`, `q` is square, and `r` has the shape of `a`. `"reduced"` if left out. */
  readonly mode?: "reduced" | "complete";
}

/** The thin QR decomposition `a = q r`, where the diagonal of `r` is real and not negative. */
export function qr<D extends DType>(a: Tensor<D>, options: QrOptions = {}): QrResult<Factored<D>> {
  // `map` passes a position here.
  checkNoOptions("qr", arguments, isRecord(options) ? 2 : 1);
  if (isRecord(options)) checkOptions("qr", options, ["mode"]);
  const { mode = "reduced" } = options as QrOptions;
  if (mode !== "reduced" && mode !== "complete")
    throw invalidArgument("qr", "mode", '"reduced" or "complete"', mode);
  return scope(() => {
    const [q, r] = factorize("qr", a);
    if (mode === "reduced") return { q, r };
    const [rows, rank] = q.shape.slice(-2);
    const below = zeros(r.shape.with(-2, rows - rank), { dtype: r.dtype, device: r.device });
    return { q: completed(q), r: concat([r, below], { axis: -2 }) };
  });
}

/**
 * The eigenvalues of a Hermitian matrix, ascending, and its eigenvectors, in columns. In each, the
 * first entry of largest magnitude is real and positive.
 *
 * @throws {NumericalError} If `a` differs from its conjugate transpose by more than the square root
 * of the dtype's epsilon, relative to its largest entry. Below that, the lower triangle is used.
 */
export function eigh<D extends DType>(
  a: Tensor<D>,
  options: SpectralOptions = {},
): EighResult<Factored<D>> {
  checkSquare("eigh", a);
  const [values, vectors] = factorize("eigh", a, broadeningOf("eigh", options));
  return { values, vectors };
}

/** The eigenvalues of `eigh` alone. */
export function eigvalsh<D extends DType>(a: Tensor<D>): Tensor<RealOf<Factored<D>>> {
  checkNoOptions("eigvalsh", arguments, 1);
  return onBehalfOf("eigvalsh", () => scope(() => eigh(a).values));
}

/** As `eigh`, for the real symmetric matrix with this diagonal and these entries beside it. */
export function eighTridiagonal<D extends DType>(
  diagonal: Tensor<D>,
  offDiagonal: Tensor<D>,
  options: SpectralOptions = {},
): EighResult<Factored<D>> {
  const op = "eighTridiagonal";
  const [main, side] = [implOf(op, diagonal).shape, implOf(op, offDiagonal).shape];
  if (main.length === 0 || side.at(-1) !== main[main.length - 1] - 1) {
    throw new ShapeError(
      "SHAPE_MISMATCH",
      `${op}: the shapes are ${describe(main)} and ${describe(side)}, but the second must have one entry fewer.`,
    );
  }
  return scope(() => {
    const below: Tensor = diagonalMatrices(offDiagonal, -1);
    return eigh(
      below.add(adjoint(below)).add(diagonalMatrices(diagonal as Tensor)) as Tensor<D>,
      options,
    );
  });
}

/**
 * The eigenvalues of any square matrix, in no order, and its right eigenvectors, in columns. Both
 * are complex. Each vector has norm 1, and its first entry of largest magnitude is real and positive.
 */
export function eig<D extends DType>(
  a: Tensor<D>,
  options: SpectralOptions = {},
): EigResult<Complexified<D>> {
  checkSquare("eig", a);
  const [values, vectors] = factorize("eig", a, broadeningOf("eig", options));
  return { values, vectors };
}

/** The eigenvalues of `eig` alone. */
export function eigvals<D extends DType>(a: Tensor<D>): Tensor<Complexified<D>> {
  checkNoOptions("eigvals", arguments, 1);
  return onBehalfOf("eigvals", () => scope(() => eig(a).values));
}

/** The unit lower and the upper triangle of packed LU factors. */
export function unpackLu(packed: Tensor): [l: Tensor, u: Tensor] {
  const [rows, columns] = packed.shape.slice(-2);
  const rank = Math.min(rows, columns);
  const unit = eye(rows, rank, { dtype: packed.dtype, device: packed.device });
  return [
    tril(packed.slice("...", `:${rank}`), { k: -1 }).add(unit),
    triu(packed.slice("...", `:${rank}`, ":")),
  ];
}

/** `a = p l u` with partial pivoting: a permutation matrix, a lower triangle with a unit diagonal, and an upper one. */
export function lu<D extends DType>(a: Tensor<D>): LuResult<Factored<D>> {
  checkNoOptions("lu", arguments, 1);
  return scope(() => {
    const [packed, order] = factorize("lu", a);
    const rows = arange(order.shape[order.ndim - 1], { dtype: "int32", device: a.device });
    const [l, u] = unpackLu(packed);
    return {
      p: equal(asColumns(rows), asRows(order)).astype(l.dtype),
      l,
      u,
    } as LuResult<Factored<D>>;
  });
}

/**
 * The lower triangle `l` with `a = l lᴴ`, or with `upper`, its conjugate transpose.
 *
 * @throws {NumericalError} If `a` is not Hermitian and positive definite.
 */
export function cholesky<D extends DType>(
  a: Tensor<D>,
  options: { readonly upper?: boolean } = {},
): Tensor<Factored<D>> {
  checkSquare("cholesky", a);
  checkOptions("cholesky", options, ["upper"]);
  checkOptional("cholesky", "upper", options.upper, "boolean");
  return scope(() => {
    const [lower] = factorize("cholesky", a);
    return options.upper ? adjoint(lower).contiguous() : lower;
  });
}
