import { dtypes, type FloatArray, type FloatDType, realOf } from "@unitensor/core-storage";
import { Lapack } from "../blas/lapack.js";
import type { Blas } from "../blas/library.js";
import type { Call } from "../wasm/calls.js";
import type { Scratch } from "../wasm/scratch.js";

/** Asks how many of the singular values, which have been written, need their vectors. */
export const HOW_MANY = "how many";

/**
 * Work that hands its kernel calls to the batch, which runs those of all matrices together. It gets
 * back the result of its first call, or the answer to its question, and returns false if it failed.
 */
export type Steps = Generator<readonly Call[] | typeof HOW_MANY, boolean, number>;

/**
 * A way to factorise a column-major matrix at an address in scratch. The arguments are those of the
 * kernels in `assembly/`. Each method may destroy `a`.
 */
export interface Solver {
  /** With `only`, the other side's vectors may be left out, though they need their room. */
  svd(
    rows: number,
    columns: number,
    a: number,
    u: number,
    s: number,
    vh: number,
    work: number,
    only?: "left" | "right",
  ): Steps | boolean;
  eigh(n: number, a: number, values: number, work: number): Steps | boolean;
  qr(rows: number, columns: number, a: number, q: number, work: number): Steps | boolean;
}

/** QR iteration takes two or three sweeps a value. After this many, Jacobi's method takes over. */
export const MAX_SWEEPS = 30;

/** About the real multiplications of a factorisation. */
export function costOf(dtype: FloatDType, rows: number, columns: number): number {
  return 4 * dtypes[dtype].parts ** 2 * rows * columns * Math.min(rows, columns);
}

export function wasmSolver(scratch: Scratch, dtype: FloatDType, maxSweeps = MAX_SWEEPS): Solver {
  const width: number = scratch.kernels(dtype).PART_COLUMNS.value;
  /** A call for each part of the columns, of which the first `kept` cost their share of `whole`. */
  const inParts = (
    kernel: Call["kernel"],
    columns: number,
    kept: number,
    whole: number,
    argsOf: (part: number) => number[],
  ): Call[] =>
    Array.from({ length: Math.ceil(columns / width) }, (_, part) => ({
      kernel,
      args: argsOf(part),
      cost: (whole * Math.max(0, Math.min(width, kept - part * width))) / columns,
    }));
  return {
    *svd(
      rows: number,
      columns: number,
      a: number,
      u: number,
      s: number,
      vh: number,
      work: number,
      only?: "left" | "right",
    ): Steps {
      const cost = costOf(dtype, rows, columns);
      if (!(yield [{ kernel: "svdValues", args: [rows, columns, a, s, work, maxSweeps], cost }]))
        return false;
      const kept = yield HOW_MANY;
      const left = inParts("svdLeftVectors", columns, kept, cost / 4, (part) => [
        rows,
        columns,
        a,
        u,
        work,
        part,
        kept,
      ]);
      const right = inParts(
        "svdRightVectors",
        columns,
        kept,
        costOf(dtype, columns, columns) / 4,
        (part) => [rows, columns, vh, work, part, kept],
      );
      yield only ? { left, right }[only].slice(0, Math.ceil(kept / width)) : [...left, ...right];
      return true;
    },
    *eigh(n: number, a: number, values: number, work: number): Steps {
      const cost = costOf(dtype, n, n) / 2;
      if (!(yield [{ kernel: "eighValues", args: [n, a, values, work, maxSweeps], cost }]))
        return false;
      yield inParts("eighVectors", n, n, cost / 2, (part) => [n, a, work, part]);
      return true;
    },
    *qr(rows: number, columns: number, a: number, q: number, work: number): Steps {
      yield [
        { kernel: "qr", args: [rows, columns, a, q, work], cost: costOf(dtype, rows, columns) / 2 },
      ];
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

/** The outcome of a method, which may have been reached without any steps. */
export function* outcomeOf(work: Steps | boolean): Steps {
  return typeof work === "boolean" ? work : yield* work;
}
