/** The Lanczos iteration for the lowest eigenpair, with full reorthogonalisation. */
import { ruleOf } from "@unitensor/core-storage";
import { cpu, linalg, random, scope, type Tensor, tensor } from "@unitensor/core-tensor";
import type { Pacer } from "../pacer.js";
import { aligned, matchLegs, type Parts, permuted, sameCharge } from "../parts.js";
import { partsOf, type UniTensor, wrap } from "../unitensor.js";
import { Basis } from "./basis.js";

/** The state of the iteration after a product. */
export interface Estimate {
  readonly value: number;
  /** The norm of H v − value v. */
  readonly residual: number;
  readonly products: number;
  /** The largest norm of a product so far: a lower bound on the operator's. */
  readonly scale: number;
  /** How far the operator was seen to be from Hermitian. */
  readonly defect: number;
  /** Whether the Krylov space cannot grow, so that the estimate is an exact eigenvalue. */
  readonly exact: boolean;
}

export interface Search {
  readonly op: string;
  readonly apply: (vector: UniTensor) => UniTensor;
  readonly krylovDim: number;
  readonly restarts: number;
  readonly orthogonalTo: readonly UniTensor[];
  readonly pacer: Pacer;
  /** Called after every product. */
  readonly isDone: (estimate: Estimate) => boolean;
}

/** A vector's rest is rounding error if it is within this many epsilons of its norm. */
const NOISE = 4;

function lowestOfTridiagonal(
  diagonal: readonly number[],
  couplings: readonly number[],
): { value: number; weights: number[] } {
  const n = diagonal.length;
  const matrix = new Float64Array(n * n);
  for (let i = 0; i < n; i++) {
    matrix[i * n + i] = diagonal[i];
    if (i > 0) matrix[i * n + i - 1] = matrix[(i - 1) * n + i] = couplings[i - 1];
  }
  const { values, vectors } = linalg.eigh(tensor(matrix, { shape: [n, n], device: cpu }));
  const entries = vectors.toTypedArray();
  return { value: values.toTypedArray()[0], weights: diagonal.map((_, i) => entries[i * n]) };
}

/** Fills the basis with the excluded vectors, then the first Krylov vector. False if there is none. */
async function begin({ op, orthogonalTo }: Search, basis: Basis, start: Parts): Promise<boolean> {
  const addIfNew = async (vector: Tensor): Promise<boolean> => {
    using remainder = await basis.remainderOf(vector);
    const isNew =
      !basis.isComplete &&
      remainder.restNorm > ruleOf(vector.dtype).epsilon ** 0.75 * remainder.norm;
    if (isNew) basis.push(remainder);
    return isNew;
  };
  for (const excluded of orthogonalTo) {
    const parts = partsOf(op, excluded);
    matchLegs(op, start, parts);
    if (!sameCharge(start.structure, parts.structure)) continue;
    using data = scope(() => aligned(op, start, parts)[1].data);
    await addIfNew(data);
  }
  if (await addIfNew(start.data)) return true;
  const { size, dtype, device } = start.data;
  using fresh = random.normal([size], { seed: 1, dtype, device });
  return addIfNew(fresh);
}

/** Grows one Krylov space, and returns its last estimate with that estimate's weights. */
async function grow(
  search: Search,
  basis: Basis,
  template: Parts,
  before: Estimate | undefined,
): Promise<{ estimate: Estimate; weights: number[]; done: boolean }> {
  const { op, apply, krylovDim, pacer, isDone } = search;
  const first = basis.size - 1;
  const diagonal: number[] = [];
  const couplings: number[] = [];
  let { products = 0, scale = 0, defect = 0 } = before ?? {};
  for (;;) {
    await pacer.pause();
    using image = scope(
      () =>
        aligned(op, template, partsOf(op, apply(wrap({ ...template, data: basis.last() }))))[1]
          .data,
    );
    using remainder = await basis.remainderOf(image);
    const overlaps = remainder.overlaps.slice(first);
    const k = diagonal.push(overlaps[diagonal.length].re) - 1;
    overlaps.forEach(({ re, im }, i) => {
      const expected = i === k ? re : i === k - 1 ? couplings[i] : 0;
      defect = Math.max(defect, Math.hypot(re - expected, im));
    });
    scale = Math.max(scale, remainder.norm);
    const { value, weights } = lowestOfTridiagonal(diagonal, couplings);
    const exact =
      basis.isComplete || remainder.restNorm <= NOISE * ruleOf(image.dtype).epsilon * scale;
    const estimate = {
      value,
      residual: remainder.restNorm * Math.abs(weights[k]),
      products: ++products,
      scale,
      defect,
      exact,
    };
    const done = isDone(estimate) || exact;
    if (done || k + 1 === krylovDim) return { estimate, weights, done };
    couplings.push(remainder.restNorm);
    basis.push(remainder);
  }
}

/** The lowest eigenpair that the search reaches, or nothing if `orthogonalTo` leaves no vector. */
export async function findLowest(
  search: Search,
  start: UniTensor,
): Promise<(Estimate & { vector: UniTensor }) | undefined> {
  const { op, restarts } = search;
  const { labels, structure, data } = permuted(op, partsOf(op, start));
  let vector = data;
  let estimate: Estimate | undefined;
  try {
    for (let round = 0; ; round++) {
      const template = { labels, structure, data: vector };
      using basis = new Basis(op);
      if (!(await begin(search, basis, template))) return undefined;
      const grown = await grow(search, basis, template, estimate);
      estimate = grown.estimate;
      const better = basis.combine(grown.weights);
      if (grown.done || round === restarts)
        return { ...estimate, vector: wrap({ labels, structure, data: better }) };
      vector.dispose();
      vector = better;
    }
  } finally {
    vector.dispose();
  }
}
