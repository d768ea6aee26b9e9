/** The checks and the phases of `assembly/conventions.ts`, for matrices outside wasm memory. */
import { type FloatArray, ruleOf } from "@unitensor/core-storage";
import type { CpuView } from "../elementwise/lines.js";

/** Entries this close to the largest tie with it, so that rounding does not decide a phase. */
const TIE = 1 - 1e-6;

export const dataOf = ({ storage }: CpuView): FloatArray => storage.data as FloatArray;

/** NaN if one of the values is NaN. */
export function largestMagnitude(values: FloatArray): number {
  let largest = 0;
  for (let i = 0; i < values.length; i++) largest = Math.max(largest, Math.abs(values[i]));
  return largest;
}

/** A row or a column of a matrix. */
class Line {
  readonly length: number;
  readonly #data: FloatArray;
  readonly #first: number;
  readonly #step: number;
  readonly #isComplex: boolean;

  /** It runs along `axis`, at `index` of the other one. */
  constructor(matrix: CpuView, axis: 0 | 1, index: number) {
    const { parts } = ruleOf(matrix.storage.dtype);
    this.length = matrix.shape[axis];
    this.#data = dataOf(matrix);
    this.#first = parts * (matrix.offset + index * matrix.strides[1 - axis]);
    this.#step = parts * matrix.strides[axis];
    this.#isComplex = parts === 2;
  }

  re(i: number): number {
    return this.#data[this.#first + i * this.#step];
  }

  im(i: number): number {
    return this.#isComplex ? this.#data[this.#first + i * this.#step + 1] : 0;
  }

  absSquared(i: number): number {
    return this.re(i) ** 2 + this.im(i) ** 2;
  }

  set(i: number, re: number, im: number): void {
    this.#data[this.#first + i * this.#step] = re;
    if (this.#isComplex) this.#data[this.#first + i * this.#step + 1] = im;
  }

  scale(re: number, im: number): void {
    for (let i = 0; i < this.length; i++)
      this.set(i, this.re(i) * re - this.im(i) * im, this.re(i) * im + this.im(i) * re);
  }
}

/** The largest entry of a - aᴴ, for entries near 1. */
export function hermitianDefect(a: CpuView): number {
  let largest = 0;
  for (let i = 0; i < a.shape[0]; i++) {
    const [column, row] = [new Line(a, 0, i), new Line(a, 1, i)];
    for (let j = 0; j <= i; j++)
      largest = Math.max(
        largest,
        (row.re(j) - column.re(j)) ** 2 + (row.im(j) + column.im(j)) ** 2,
      );
  }
  return Math.sqrt(largest);
}

/** Makes the first largest entry of each column of `left` real and positive, and keeps the product with `right`. */
export function fixVectorPhases(left: CpuView, right?: CpuView): void {
  for (let k = 0; k < left.shape[1]; k++) {
    const column = new Line(left, 0, k);
    let largest = 0;
    for (let i = 0; i < column.length; i++) largest = Math.max(largest, column.absSquared(i));
    let pivot = 0;
    while (column.absSquared(pivot) < TIE * TIE * largest) pivot++;
    if (column.re(pivot) > 0 && column.im(pivot) === 0) continue;
    const magnitude = Math.sqrt(column.absSquared(pivot));
    const [re, im] = [column.re(pivot) / magnitude, column.im(pivot) / magnitude];
    column.scale(re, -im);
    column.set(pivot, magnitude, 0);
    if (right) new Line(right, 1, k).scale(re, im);
  }
}

/** Clears `r` below its diagonal, which is real, and moves the diagonal's signs into `q`. */
export function fixQrSigns(q: CpuView, r: CpuView): void {
  for (let k = 0; k < q.shape[1]; k++) {
    const row = new Line(r, 1, k);
    if (row.re(k) < 0) for (const line of [row, new Line(q, 0, k)]) line.scale(-1, 0);
    for (let j = 0; j < k; j++) row.set(j, 0, 0);
    row.set(k, Math.abs(row.re(k)), 0);
  }
}
