import { dtypes, type FloatArray, type FloatDType } from "@unitensor/core-storage";
import type { NativeArgument } from "../platform/types.js";
import type { Blas, Routines } from "./library.js";

const int = (value: number): Int32Array => Int32Array.of(value);
const letter = (value: string): Uint8Array => Uint8Array.of(value.charCodeAt(0));

/** LAPACK's factorisations of column-major matrices. Each returns false if it did not succeed. */
export class Lapack {
  readonly #routines: Routines;
  readonly #dtype: FloatDType;
  readonly #complex: boolean;

  constructor(blas: Blas, dtype: FloatDType) {
    this.#routines = blas.routines[dtype];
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
    const realWork = this.#realWork(columns * Math.max(5 * columns + 7, 2 * (rows + columns) + 1));
    const integerWork = new Int32Array(8 * columns);
    return this.#withWork(0, (work, size, info) =>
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
        integerWork,
        info,
        1,
      ),
    );
  }

  /** Replaces `a`, of which the lower triangle is read, by its eigenvectors. */
  eigh(size: number, a: FloatArray, values: FloatArray): boolean {
    const n = int(size);
    const realLength = 1 + 5 * size + 2 * size * size;
    const realWork = this.#realWork(realLength).flatMap((work) => [work, int(realLength)]);
    const integerWork = [new Int32Array(3 + 5 * size), int(3 + 5 * size)];
    // The size that the routine asks for leaves its last stage too little room to work in blocks.
    return this.#withWork(64 * (size + 65), (work, length, info) =>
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
        ...integerWork,
        info,
        1,
        1,
      ),
    );
  }

  /** Leaves R in the upper triangle of `a`, and the thin Q in `q`. */
  qr(rows: number, columns: number, a: FloatArray, q: FloatArray): boolean {
    const { array, parts } = dtypes[this.#dtype];
    const rank = Math.min(rows, columns);
    const [m, k] = [int(rows), int(rank)];
    const taus = new array(rank * parts);
    const { geqrf, ungqr } = this.#routines;
    if (!this.#withWork(0, (...rest) => geqrf(m, int(columns), a, m, taus, ...rest))) return false;
    q.set(a.subarray(0, q.length));
    return this.#withWork(0, (...rest) => ungqr(m, k, k, q, m, taus, ...rest));
  }

  /** The extra argument that only complex routines take. */
  #realWork(length: number): NativeArgument[] {
    return this.#complex ? [new dtypes[this.#dtype].array(length)] : [];
  }

  /** Asks a routine how much work space it wants, and runs it with `extra` more. */
  #withWork(
    extra: number,
    call: (work: FloatArray, size: Int32Array, info: Int32Array) => void,
  ): boolean {
    const { array, parts, epsilon } = dtypes[this.#dtype];
    const info = int(0);
    const wanted = new array(parts);
    call(wanted, int(-1), info);
    // The answer comes as a float, which may have been rounded down.
    const size = Math.ceil(wanted[0] * (1 + epsilon)) + extra;
    if (info[0] === 0) call(new array(size * parts), int(size), info);
    return info[0] === 0;
  }
}
