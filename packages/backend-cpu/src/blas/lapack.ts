import { dtypes, type FloatArray, type FloatDType } from "@unitensor/core-storage";
import type { OversizeKind } from "../factorizations/rules.js";
import { outOfMemory } from "../storage.js";
import type { NativeArgument } from "./koffi.js";
import { int, type Routines } from "./routines.js";

export const integerWork = (length: number): Int32Array => new Int32Array(2 * length);
export const letter = (value: string): Uint8Array => Uint8Array.of(value.charCodeAt(0));

const MAX_INTEGER = 2 ** 31 - 1;

/** The lengths that LAPACK documents: the least work space, and the real one of a complex routine. `m` ≥ `n` for an SVD. */
const workLengths: Readonly<
  Record<OversizeKind, (m: number, n: number, complex: boolean) => { work: number; real: number }>
> = {
  svd: (m, n, complex) =>
    complex
      ? { work: n * n + 2 * n + m, real: n * Math.max(5 * n + 7, 2 * (m + n) + 1) }
      : { work: 4 * n * n + 7 * n + m, real: 0 },
  eigh: (_, n, complex) =>
    complex
      ? { work: n * n + 2 * n, real: 2 * n * n + 5 * n + 1 }
      : { work: 2 * n * n + 6 * n + 1, real: 0 },
  qr: (_, n) => ({ work: n, real: 0 }),
};

/** Whether 32-bit integers can index the work space. */
export function fitsLapack(
  kind: OversizeKind,
  dtype: FloatDType,
  rows: number,
  columns: number,
): boolean {
  const [m, n] = kind === "svd" && rows < columns ? [columns, rows] : [rows, columns];
  const { work, real } = workLengths[kind](m, n, dtypes[dtype].kind === "complex");
  return Math.max(work, real) <= MAX_INTEGER;
}

/** The factors of a scaled matrix are too small for their sum to overflow. */
function sumOf(values: FloatArray): number {
  let [sum, i] = [0, 0];
  for (; i + 4 <= values.length; i += 4)
    sum += values[i] + values[i + 1] + (values[i + 2] + values[i + 3]);
  for (; i < values.length; i++) sum += values[i];
  return sum;
}

/** LAPACK may report success and yet leave NaN, as `gesdd` is known to. */
export function areFinite(...arrays: FloatArray[]): boolean {
  return arrays.every((values) => Number.isFinite(sumOf(values)));
}

/** LAPACK's factorisations of column-major matrices. Each returns false if it did not succeed. */
export class Lapack {
  readonly #routines: Routines;
  readonly #dtype: FloatDType;
  readonly #complex: boolean;

  constructor(routines: Routines, dtype: FloatDType) {
    this.#routines = routines;
    this.#dtype = dtype;
    this.#complex = dtypes[dtype].kind === "complex";
  }

  /** The thin SVD of `a`, which has at least as many rows as columns and is destroyed. */
  svd(
    rows: number,
    columns: number,
    a: FloatArray,
    u: FloatArray,
    s: FloatArray,
    vh: FloatArray,
  ): boolean {
    const [m, n] = [int(rows), int(columns)];
    const { work: least, real } = workLengths.svd(rows, columns, this.#complex);
    const realWork = this.#realWork(real);
    const integers = integerWork(8 * columns);
    const isDone = this.#withWork(least, 0, (work, size, info) =>
      this.#routines.gesdd(
        letter("S"),
        m,
        n,
        a,
        m,
        s,
        u,
        m,
        vh,
        n,
        work,
        size,
        ...realWork,
        integers,
        info,
        1,
      ),
    );
    return isDone && areFinite(s, u, vh);
  }

  /** Replaces `a`, of which the lower triangle is read, by its eigenvectors. */
  eigh(size: number, a: FloatArray, values: FloatArray): boolean {
    const n = int(size);
    const { work: least, real } = workLengths.eigh(size, size, this.#complex);
    const realWork = this.#realWork(real).flatMap((work) => [work, int(real)]);
    const integers = [integerWork(3 + 5 * size), int(3 + 5 * size)];
    // The size that the routine asks for leaves its last stage too little room to work in blocks.
    const isDone = this.#withWork(least, 64 * (size + 65), (work, length, info) =>
      this.#routines.heevd(
        letter("V"),
        letter("L"),
        n,
        a,
        n,
        values,
        work,
        length,
        ...realWork,
        ...integers,
        info,
        1,
        1,
      ),
    );
    return isDone && areFinite(values, a);
  }

  /** Leaves R in the upper triangle of `a`, and the thin Q in `q`. */
  qr(rows: number, columns: number, a: FloatArray, q: FloatArray): boolean {
    const { array, parts } = dtypes[this.#dtype];
    const rank = Math.min(rows, columns);
    const [m, k] = [int(rows), int(rank)];
    const taus = new array(rank * parts);
    const { geqrf, ungqr } = this.#routines;
    if (!this.#withWork(columns, 0, (...rest) => geqrf(m, int(columns), a, m, taus, ...rest)))
      return false;
    q.set(a.subarray(0, q.length));
    return (
      this.#withWork(rank, 0, (...rest) => ungqr(m, k, k, q, m, taus, ...rest)) && areFinite(a, q)
    );
  }

  /** The right eigenvectors of `a`, which is destroyed. A real routine takes two arrays, for the parts of the `values`. */
  geev(size: number, a: FloatArray, values: readonly FloatArray[], vectors: FloatArray): boolean {
    const [{ geev }, n] = [this.#routines, int(size)];
    if (geev === undefined) return false;
    const realWork = this.#realWork(2 * size);
    const isDone = this.#withWork(4 * size, 0, (work, length, info) =>
      geev(
        letter("N"),
        letter("V"),
        n,
        a,
        n,
        ...values,
        vectors,
        int(1),
        vectors,
        n,
        work,
        length,
        ...realWork,
        info,
        1,
        1,
      ),
    );
    return isDone && areFinite(...values, vectors);
  }

  /** The extra argument that only complex routines take. */
  #realWork(length: number): NativeArgument[] {
    return this.#complex ? [this.#numbers(length)] : [];
  }

  #numbers(length: number): FloatArray {
    const { array } = dtypes[this.#dtype];
    try {
      return new array(length) as FloatArray;
    } catch (cause) {
      throw outOfMemory(length * array.BYTES_PER_ELEMENT, cause);
    }
  }

  /** Asks a routine how much work space it wants, and runs it with `extra` more. */
  #withWork(
    least: number,
    extra: number,
    call: (work: FloatArray, size: Int32Array, info: Int32Array) => void,
  ): boolean {
    const { array, parts, epsilon } = dtypes[this.#dtype];
    const info = int(0);
    const wanted = new array(parts);
    call(wanted, int(-1), info);
    // The answer comes as a float, which may have been rounded down, from an integer that may have overflowed.
    const asked = Math.ceil(wanted[0] * (1 + epsilon));
    const size = Math.min(Math.max(asked, least) + extra, MAX_INTEGER);
    if (info[0] === 0) call(this.#numbers(size * parts), int(size), info);
    return info[0] === 0;
  }
}
