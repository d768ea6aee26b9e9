/** The two halves of `orthonormalize` for one matrix in wasm memory. Any thread may run them. */
import { dtypes, type FloatDType } from "@unitensor/core-storage";
import { MAX_SWEEPS, powerOfTwoNear, SIDES } from "../factorizations/rules.js";
import type { BasisRunner, BlasRunner } from "../wasm/calls.js";
import type { Kernels } from "../wasm/kernels.js";
import { aligned } from "../wasm/memory.js";

/** Which vectors are wanted. The SVD takes no wide matrix, and gives the left vectors of one as the right ones of its transpose. */
export const METHOD = { qr: 0, left: SIDES.left, right: SIDES.right, eigh: 3 } as const;
/** How the first half ended. LAPACK and QR form the vectors at once. */
export const OUTCOME = { notFinite: 0, failed: 1, values: 2, vectors: 3 } as const;

/** The addresses of the parts of a room, whose matrices are column-major. It begins with the unit of the values. */
export class Room {
  readonly a: number;
  readonly u: number;
  readonly vh: number;
  readonly s: number;
  readonly work: number;

  constructor(start: number, rows: number, columns: number, bytes: number) {
    const rank = Math.min(rows, columns);
    this.a = start + aligned(1);
    this.u = this.a + aligned(rows * columns * bytes);
    this.vh = this.u + aligned(rows * columns * bytes);
    this.s = this.vh + aligned(rank * rank * bytes);
    this.work = this.s + aligned(rank * bytes);
  }
}

export function basisRunnerOf(
  kernels: Kernels & BlasRunner,
  dtype: FloatDType,
  buffer: ArrayBuffer,
): BasisRunner {
  const { bytes, parts } = dtypes[dtype];
  const numbers = new Float64Array(buffer);

  return {
    beginBasis(method, rows, columns, start, source, down, across, native, team) {
      const { a, u, s, vh, work } = new Room(start, rows, columns, bytes);
      for (let isNative = native !== 0; ; isNative = false) {
        kernels.copyMatrix(columns, rows, source, across, down, a, rows * bytes, bytes, 1, 0);
        const largest = kernels.largestMagnitude(rows * columns * parts, a);
        if (!Number.isFinite(largest)) return OUTCOME.notFinite;
        // Most matrices are parts of a normalised state, and are spared a pass.
        const unit = largest > 2 ** -12 && largest < 2 ? 1 : powerOfTwoNear(largest, dtype);
        if (unit !== 1)
          kernels.copyMatrix(1, rows * columns, a, 0, bytes, a, 0, bytes, 1 / unit, 0);
        numbers[start / 8] = unit;
        if (!isNative) break;
        const isDone =
          method === METHOD.qr
            ? kernels.lapackQr(rows, columns, a, u)
            : kernels.lapackSvd(rows, columns, a, u, s, vh);
        if (isDone) return OUTCOME.vectors;
      }
      if (method === METHOD.qr) {
        kernels.qr(rows, columns, a, u, work, team);
        return OUTCOME.vectors;
      }
      // Eigenvalues ascend, so those of the negative have the wanted ones first.
      if (method === METHOD.eigh)
        kernels.copyMatrix(1, rows * rows, a, 0, bytes, a, 0, bytes, -1, 0);
      const isSolved =
        method === METHOD.eigh
          ? kernels.eighValues(rows, a, s, work, MAX_SWEEPS, team)
          : kernels.svdValues(rows, columns, a, s, work, MAX_SWEEPS, method, team);
      return isSolved ? OUTCOME.values : OUTCOME.failed;
    },

    finishBasis(method, rows, columns, start, outcome, part, kept, target, down, across, team) {
      const { a, u, vh, work } = new Room(start, rows, columns, bytes);
      const height = method === METHOD.right ? columns : rows;
      const line = height * bytes;
      const width: number = kernels.PART_COLUMNS.value;
      const first = part * width;
      const count = Math.min(width, kept - first);
      const vectors = u + first * line;
      if (method === METHOD.right) {
        if (outcome === OUTCOME.values)
          kernels.svdRightVectors(rows, columns, vh, work, part, kept, team);
        kernels.copyMatrix(
          count,
          height,
          vh + first * bytes,
          bytes,
          line,
          vectors,
          line,
          bytes,
          1,
          0,
        );
      } else if (outcome === OUTCOME.values) {
        if (method === METHOD.eigh) kernels.eighVectors(rows, u, work, part, kept, team);
        else kernels.svdLeftVectors(rows, columns, a, u, work, part, kept, team);
      }
      const diagonal = method === METHOD.qr ? a + first * (line + bytes) : 0;
      kernels.fixColumnPhases(height, count, vectors, diagonal);
      if (target === 0) return;
      const to = target + first * across;
      if (across === bytes)
        kernels.copyMatrix(height, count, vectors, bytes, line, to, down, across, 1, 0);
      else kernels.copyMatrix(count, height, vectors, line, bytes, to, across, down, 1, 0);
    },
  };
}
