/** Calls the BLAS on matrices in wasm memory, with the arguments of the kernels that it stands in for. Any thread may. */
import { dtypes, type FloatArray, type FloatDType, realOf } from "@unitensor/core-storage";
import type { BlasRunner } from "../wasm/calls.js";
import {
  ACCUMULATE,
  CONJUGATE,
  CONJUGATE_RIGHT,
  type Kernels,
  PRODUCT_BYTES,
} from "../wasm/kernels.js";
import { asBlasProduct, MIN_VOLUME, multiplyWithBlas } from "./gemm.js";
import { cholesky, eig, lu, substituteBack } from "./general.js";
import type { Lapack } from "./lapack.js";
import type { Blas } from "./library.js";

export function blasRunnerOf(
  kernels: Kernels,
  dtype: FloatDType,
  memory: WebAssembly.Memory,
  blasOf: () => Blas | undefined,
): BlasRunner {
  const { array, bytes } = dtypes[dtype];
  const real = realOf(dtype) as FloatDType;
  // The memory may have grown since the last call, so no view is kept.
  const at = (address: number, length: number, type: FloatDType = dtype): FloatArray =>
    new dtypes[type].array(memory.buffer, address, length * dtypes[type].parts) as FloatArray;

  function withLapack(run: (lapack: Lapack, blas: Blas) => boolean): number {
    const blas = blasOf();
    return Number(blas !== undefined && run(blas.lapack(dtype), blas));
  }

  return {
    blasMultiply(count, table, left, right, target, flags, work) {
      const blas = blasOf();
      const rows = new Int32Array(memory.buffer, table, (count * PRODUCT_BYTES) / 4);
      const data = new array(memory.buffer) as FloatArray;
      const step = {
        conjugateLeft: (flags & CONJUGATE) !== 0,
        conjugateRight: (flags & CONJUGATE_RIGHT) !== 0,
      };
      let done = 0;
      const inWasmUpTo = (end: number): void => {
        const first = table + done * PRODUCT_BYTES;
        if (end > done) kernels.multiplyBlocks(end - done, first, left, right, target, flags, work);
      };
      for (let i = 0, row = 0; blas && i < count; i++, row += PRODUCT_BYTES / 4) {
        if (rows[row] * rows[row + 1] * rows[row + 2] < MIN_VOLUME) continue;
        const [m, n, k, a, aDown, aAcross, b, bDown, bAcross, c, cDown] = rows.subarray(row);
        const product = asBlasProduct(
          {
            m,
            n,
            k,
            left: { offset: left / bytes + a, rowStride: aDown, columnStride: aAcross },
            right: { offset: right / bytes + b, rowStride: bDown, columnStride: bAcross },
            target: { offset: target / bytes + c, rowStride: cDown, columnStride: 1 },
          },
          step,
          dtype,
        );
        if (product === undefined) continue;
        inWasmUpTo(i);
        multiplyWithBlas(blas, dtype, [product], [data, data, data], (flags & ACCUMULATE) !== 0);
        done = i + 1;
      }
      inWasmUpTo(count);
    },
    lapackSvd: (m, n, a, u, s, vh) =>
      withLapack((lapack) =>
        lapack.svd(m, n, at(a, m * n), at(u, m * n), at(s, n, real), at(vh, n * n)),
      ),
    lapackEigh: (n, a, values) =>
      withLapack((lapack) => lapack.eigh(n, at(a, n * n), at(values, n, real))),
    lapackQr: (m, n, a, q) =>
      withLapack((lapack) => lapack.qr(m, n, at(a, m * n), at(q, m * Math.min(m, n)))),
    lapackLu: (m, n, a, order) =>
      withLapack((_, { routines }) =>
        lu(routines[dtype], m, n, at(a, m * n), new Int32Array(memory.buffer, order, m)),
      ),
    lapackSubstitute: (n, columns, a) =>
      withLapack((_, { routines }) =>
        substituteBack(
          routines[dtype],
          n,
          columns - n,
          at(a, n * n),
          at(a + n * n * bytes, n * (columns - n)),
        ),
      ),
    lapackCholesky: (n, a) =>
      withLapack((_, { routines }) => cholesky(routines[dtype], n, at(a, n * n))),
    lapackEig: (n, a, values, vectors) =>
      withLapack((lapack, blas) =>
        eig(lapack, blas.lapack(real), n, at(a, n * n), at(values, n), at(vectors, n * n)),
      ),
  };
}
