/**
 * The projectors of large corners, by subspace iteration. One iteration of CTMRG changes a corner little, so a pass or two from
 * the vectors of the last one takes the place of a whole factorisation. They have no gradients.
 */
import {
  abs,
  argmax,
  concat,
  conj,
  diag,
  linalg,
  matmul,
  random,
  type Tensor,
  tensor,
} from "@unitensor/core-tensor";
import { eigh, svd, type Truncation, UniTensor } from "../index.js";
import { NEXT, PREVIOUS, type Projectors, relativeTo } from "./projectors.js";
import { adjointOf, conjugateOf, IN_FLOAT64, normalised, normOf } from "./tensors.js";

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
const SMALL = { left: ["row"], labels: ["kept", "kept'"] };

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
    const residual = normOf(image.sub(matmul(left, projected)).slice(":", `:${count}`));
    if (residual <= Math.max(accuracy, LEAST_RESIDUAL) * normOf(projected))
      return { left, right, image, projected };
  }
  return undefined;
}

/**
 * The kept `vectors` in the order of the columns of the subspace that they are nearest to. The gauge of the boundary then
 * stays the same from one iteration to the next, also where values cross, and so the guess stays good.
 */
function steadyOrder(vectors: Tensor): number[] {
  const rows = argmax(abs(vectors), { axis: 0 }).astype("int32").toTypedArray();
  return [...rows.keys()].sort((i, j) => rows[i] - rows[j]);
}

const guessFrom = (kept: Tensor, right: Tensor): Tensor =>
  concat([kept, right.slice(":", `${kept.shape[1]}:`)], { axis: 1 });

const smallMatrix = (values: Tensor): UniTensor =>
  normalised(UniTensor.from(values, { labels: ["row", "column"] }));

const withLegs = (columns: Tensor, corner: UniTensor, legs: readonly string[]): UniTensor =>
  UniTensor.from(columns.reshape([...legs.map((leg) => corner.bond(leg).dim), -1]), {
    labels: [...legs, "kept"],
  });

function symmetricWithin(
  { right, image }: Subspace,
  corner: UniTensor,
  truncate: Truncation,
): Projectors {
  const small = matmul(adjointOf(right), image);
  const found = eigh(smallMatrix(small.add(adjointOf(small))), {
    ...SMALL,
    right: ["column"],
    truncate,
  });
  const vectors = found.vectors.toDense();
  const order = steadyOrder(vectors);
  const columns = matmul(right, vectors.slice(":", order));
  const values = Float64Array.from(order, (k) => found.eigenvalues[k]);
  const basis = withLegs(columns, corner, PREVIOUS);
  return {
    next: basis,
    previous: basis,
    corner: UniTensor.from(diag(tensor(values, IN_FLOAT64)), { labels: ["previous", "next"] }),
    spectrum: relativeTo(found.eigenvalues),
    discardedWeight: found.discardedWeight,
    subspace: guessFrom(columns, right),
  };
}

function obliqueWithin(
  { left, right, projected }: Subspace,
  [first, second]: readonly UniTensor[],
  matrices: readonly Tensor[],
  truncate: Truncation,
): Projectors {
  const { u, s, vh, singularValues, discardedWeight } = svd(smallMatrix(projected), {
    ...SMALL,
    truncate,
  });
  const v = adjointOf(vh.toDense());
  const order = steadyOrder(v);
  const roots = s
    .pow(-1 / 2)
    .diagonal()
    .slice(order);
  const columns = matmul(right, v.slice(":", order));
  const bra = conj(matmul(left, u.toDense().slice(":", order))).mul(roots);
  return {
    next: withLegs(matmul(matrices[1], columns.mul(roots)), second, PREVIOUS),
    previous: withLegs(matmul(matrices[0].permute([1, 0]), bra), first, NEXT),
    spectrum: relativeTo(singularValues),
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
