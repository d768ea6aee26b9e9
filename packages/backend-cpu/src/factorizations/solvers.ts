import { type FloatArray, type FloatDType, realOf } from "@unitensor/core-storage";
import { Lapack } from "../blas/lapack.js";
import type { Blas } from "../blas/library.js";
import type { Scratch } from "../wasm/scratch.js";

/**
 * A way to factorise a column-major matrix at an address in scratch. The arguments are those of the
 * kernels in `assembly/`. Each method returns false if it failed, and may have destroyed `a`.
 */
export interface Solver {
  svd(
    rows: number,
    columns: number,
    a: number,
    u: number,
    s: number,
    vh: number,
    work: number,
  ): boolean;
  eigh(n: number, a: number, values: number, work: number): boolean;
  qr(rows: number, columns: number, a: number, q: number, work: number): boolean;
}

/** QR iteration takes two or three sweeps a value. After this many, Jacobi's method takes over. */
export const MAX_SWEEPS = 30;

export function wasmSolver(scratch: Scratch, dtype: FloatDType, maxSweeps = MAX_SWEEPS): Solver {
  const kernels = scratch.kernels(dtype);
  return {
    svd: (...args) => kernels.svd(...args, maxSweeps) !== 0,
    eigh: (...args) => kernels.eigh(...args, maxSweeps) !== 0,
    qr(...args): boolean {
      kernels.qr(...args);
      return true;
    },
  };
}

export function lapackSolver(scratch: Scratch, dtype: FloatDType, blas: Blas): Solver {
  const lapack = new Lapack(blas, dtype);
  const at = (address: number, length: number): FloatArray => scratch.array(dtype, address, length);
  const realsAt = (address: number, length: number): FloatArray =>
    scratch.array(realOf(dtype) as FloatDType, address, length);
  return {
    svd: (m, n, a, u, s, vh) =>
      lapack.svd(m, n, at(a, m * n), at(u, m * n), realsAt(s, n), at(vh, n * n)),
    eigh: (n, a, values) => lapack.eigh(n, at(a, n * n), realsAt(values, n)),
    qr: (m, n, a, q) => lapack.qr(m, n, at(a, m * n), at(q, m * Math.min(m, n))),
  };
}
