import { dtypes, type FloatDType } from "@unitensor/core-storage";
import type { Call } from "../wasm/calls.js";
import type { Scratch } from "../wasm/scratch.js";
import { MAX_SWEEPS, SIDES } from "./rules.js";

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
  svd(
    rows: number,
    columns: number,
    a: number,
    u: number,
    s: number,
    vh: number,
    work: number,
  ): Steps | boolean;
  eigh(n: number, a: number, values: number, work: number): Steps | boolean;
  qr(rows: number, columns: number, a: number, q: number, work: number): Steps | boolean;
}

/** About the real multiplications of a factorisation. */
export function costOf(dtype: FloatDType, rows: number, columns: number): number {
  return 4 * dtypes[dtype].parts ** 2 * rows * columns * Math.min(rows, columns);
}

/** A class, since generators that are made anew for each matrix would each have another shape for V8. */
export class WasmSolver implements Solver {
  readonly #dtype: FloatDType;
  readonly #maxSweeps: number;
  readonly #width: number;

  constructor(scratch: Scratch, dtype: FloatDType, maxSweeps = MAX_SWEEPS) {
    this.#dtype = dtype;
    this.#maxSweeps = maxSweeps;
    this.#width = scratch.kernels(dtype).PART_COLUMNS.value;
  }

  *svd(
    rows: number,
    columns: number,
    a: number,
    u: number,
    s: number,
    vh: number,
    work: number,
  ): Steps {
    const cost = costOf(this.#dtype, rows, columns);
    const args = [rows, columns, a, s, work, this.#maxSweeps, SIDES.both];
    if (!(yield [{ kernel: "svdValues", args, cost }])) return false;
    const kept = yield HOW_MANY;
    const left = this.#inParts("svdLeftVectors", columns, kept, cost / 4 / columns, (part) => [
      rows,
      columns,
      a,
      u,
      work,
      part,
      kept,
    ]);
    const right = this.#inParts(
      "svdRightVectors",
      columns,
      kept,
      costOf(this.#dtype, columns, columns) / 4 / columns,
      (part) => [rows, columns, vh, work, part, kept],
    );
    yield left.concat(right);
    return true;
  }

  *eigh(n: number, a: number, values: number, work: number): Steps {
    const cost = costOf(this.#dtype, n, n) / 2;
    if (!(yield [{ kernel: "eighValues", args: [n, a, values, work, this.#maxSweeps], cost }]))
      return false;
    yield this.#inParts("eighVectors", n, n, cost / 2 / n, (part) => [n, a, work, part, n]);
    return true;
  }

  *qr(rows: number, columns: number, a: number, q: number, work: number): Steps {
    yield [
      {
        kernel: "qr",
        args: [rows, columns, a, q, work],
        cost: costOf(this.#dtype, rows, columns) / 2,
      },
    ];
    return true;
  }

  /** A call for each part of the first `count` columns, of which the first `kept` cost `each`. */
  #inParts(
    kernel: Call["kernel"],
    count: number,
    kept: number,
    each: number,
    argsOf: (part: number) => number[],
  ): Call[] {
    const width = this.#width;
    const calls: Call[] = [];
    for (let first = 0; first < count; first += width)
      calls.push({
        kernel,
        args: argsOf(calls.length),
        cost: each * Math.max(0, Math.min(width, kept - first)),
      });
    return calls;
  }
}

export class LapackSolver implements Solver {
  readonly #dtype: FloatDType;
  readonly #isLone: boolean;

  constructor(dtype: FloatDType, isLone: boolean) {
    this.#dtype = dtype;
    this.#isLone = isLone;
  }

  svd(rows: number, columns: number, a: number, u: number, s: number, vh: number): Steps {
    return this.call("lapackSvd", [rows, columns, a, u, s, vh], rows, columns);
  }

  eigh(n: number, a: number, values: number): Steps {
    return this.call("lapackEigh", [n, a, values], n, n);
  }

  qr(rows: number, columns: number, a: number, q: number): Steps {
    return this.call("lapackQr", [rows, columns, a, q], rows, columns);
  }

  *call(kernel: Call["kernel"], args: number[], rows: number, columns: number): Steps {
    const cost = costOf(this.#dtype, rows, columns);
    // The threaded getrf of some OpenBLAS builds overflows a stack that an application has left at its default size.
    return (yield [{ kernel, args, cost, isLone: this.#isLone && kernel !== "lapackLu" }]) !== 0;
  }
}

/** The outcome of a method, which may have been reached without any steps. */
export function* outcomeOf(work: Steps | boolean): Steps {
  return typeof work === "boolean" ? work : yield* work;
}
