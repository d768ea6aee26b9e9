/**
 * The projectors of large corners, by subspace iteration. One iteration of CTMRG changes a corner little, so a pass or two from
 * the vectors of the last one takes the place of a whole factorisation. They have no gradients.
 */
import {
  abs,
  argmax,
  concat,
  conj,
  linalg,
  matmul,
  pow,
  random,
  type Tensor,
  tensor,
} from "@unitensor/core-tensor";
import { type Truncation, truncateSpectrum, UniTensor } from "../index.js";
import {
  eigenpairsOf,
  NEXT,
  PREVIOUS,
  type Projectors,
  relativeTo,
  withLegs,
} from "./projectors.js";
import { adjointOf, conjugateOf, IN_FLOAT64, normOf } from "./tensors.js";

export interface Search {
  /** The residual of the kept vectors, relative to the norm of the matrix. */
  readonly accuracy: number;
  /** The `subspace` of the iteration before. */
  readonly guess?: Tensor;
}

/** Isometries with more columns than are kept, and `image` = M · right ≈ left · projected. */
type Subspace = Readonly<Record<"left" | "right" | "image" | "projected", Tensor>>;

/** Each pass divides the error by the square of the last kept value over the first one past the spare vectors. */
const widthFor = (count: number): number => count + Math.max(8, Math.ceil(count / 3));
/** With fewer rows for each vector, or after more passes, a whole factorisation is cheaper. */
const [LEAST_ROWS, MAX_PASSES] = [4, 16];
const LEAST_RESIDUAL = 1e-14;

/** That of M, which is the product of the `factors`. QR keeps the order and the phases of the columns. */
function leadingSubspace(
  factors: readonly Tensor[],
  count: number,
  { accuracy, guess }: Search,
): Subspace | undefined {
  const times = (columns: Tensor): Tensor =>
    factors.reduceRight((own, factor) => matmul(factor, own), columns);
  const transposeTimes = (columns: Tensor): Tensor =>
    factors.reduce((own, factor) => matmul(factor.permute([1, 0]), own), columns);
  const shape = [factors[factors.length - 1].shape[1], widthFor(count)];
  let image = times(
    guess && String(guess.shape) === String(shape)
      ? guess
      : random.normal(shape, { seed: 0, ...IN_FLOAT64 }),
  );
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const left = linalg.qr(image).q;
    const bra = adjointOf(left);
    const right = linalg.qr(conjugateOf(transposeTimes(bra.permute([1, 0])))).q;
    image = times(right);
    const projected = matmul(bra, image);
    const errors = linalg.norm(image.sub(matmul(left, projected)), { axis: 0 }).toTypedArray();
    const residual = Math.hypot(...(errors as Float64Array).subarray(0, count));
    if (residual <= Math.max(accuracy, LEAST_RESIDUAL) * normOf(projected))
      return { left, right, image, projected };
  }
  return undefined;
}

/**
 * Some `columns` of a small matrix of vectors, in the order of the columns of the subspace that they are nearest to. The gauge of the
 * boundary then stays the same from one iteration to the next, also where values cross, and so the guess stays good.
 */
function steadyOrder(vectors: Tensor, columns: readonly number[]): number[] {
  const rows = argmax(abs(vectors), { axis: 0 }).toTypedArray();
  return columns.toSorted((i, j) => Number(rows[i] - rows[j]));
}

const guessFrom = (kept: Tensor, right: Tensor): Tensor =>
  concat([kept, right.slice(":", `${kept.shape[1]}:`)], { axis: 1 });

function symmetricWithin(
  { right, image }: Subspace,
  corner: UniTensor,
  truncate: Truncation,
): Projectors {
  const small = matmul(adjointOf(right), image);
  const { values, vectors, kept, spectrum, discardedWeight } = eigenpairsOf(
    small.add(adjointOf(small)),
    truncate,
  );
  const order = steadyOrder(vectors, kept);
  const columns = matmul(right, vectors.slice(":", order));
  const basis = withLegs(columns, corner, PREVIOUS);
  const diagonal = new Float64Array(order.length ** 2);
  for (const [i, k] of order.entries()) diagonal[i * (order.length + 1)] = values[k];
  const shape = [order.length, order.length];
  return {
    next: basis,
    previous: basis,
    corner: UniTensor.from(tensor(diagonal, { shape, ...IN_FLOAT64 }), {
      labels: ["previous", "next"],
    }),
    spectrum,
    discardedWeight,
    subspace: guessFrom(columns, right),
  };
}

function obliqueWithin(
  { left, right, projected }: Subspace,
  [first, second]: readonly UniTensor[],
  matrices: readonly Tensor[],
  truncate: Truncation,
): Projectors {
  const { u, s, vh } = linalg.svd(projected.div(normOf(projected)));
  const values = s.toTypedArray() as Float64Array;
  const { kept, discardedWeight } = truncateSpectrum(values, truncate);
  const v = adjointOf(vh);
  const order = steadyOrder(v, kept);
  const roots = pow(s.slice(order), -1 / 2);
  const columns = matmul(right, v.slice(":", order));
  const bra = conj(matmul(left, u.slice(":", order))).mul(roots);
  return {
    next: withLegs(matmul(matrices[1], columns.mul(roots)), second, PREVIOUS),
    previous: withLegs(matmul(matrices[0].permute([1, 0]), bra), first, NEXT),
    spectrum: relativeTo(kept.map((k) => values[k])),
    discardedWeight,
    subspace: guessFrom(columns, right),
  };
}

/**
 * As `symmetricProjectors` of one corner, or `obliqueProjectors` of two. Nothing where it does not pay: for small corners, for
 * the small blocks of charges, and for values that fall slowly. The discarded weight counts only the spare vectors.
 */
export function projectorsInSubspace(
  corners: readonly UniTensor[],
  truncate: Truncation,
  search: Search,
): Projectors | undefined {
  const count = truncate.maxDim as number;
  const shapes = corners.map(({ shape: [a, b, c, d] }) => [a * b, c * d]);
  if (corners[0].symmetries.length > 0 || Math.min(...shapes.flat()) < LEAST_ROWS * widthFor(count))
    return undefined;
  const matrices = corners.map((own, k) => own.toDense().reshape(shapes[k]));
  const subspace = leadingSubspace(matrices, count, search);
  if (subspace === undefined) return undefined;
  return corners.length === 1
    ? symmetricWithin(subspace, corners[0], truncate)
    : obliqueWithin(subspace, corners, matrices, truncate);
}
