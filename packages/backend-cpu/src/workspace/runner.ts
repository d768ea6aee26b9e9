/** Makes the calls of a task table that lies in wasm memory. Any thread may do so. */
import { dtypes, type FloatArray, type FloatDType } from "@unitensor/core-storage";
import type { MatrixLayout } from "@unitensor/core-storage/backend";
import { CALL, CALL_FLAGS, TEMPORARIES } from "@unitensor/core-storage/internal";
import { asBlasProduct, MIN_VOLUME, multiplyWithBlas } from "../blas/gemm.js";
import type { Blas } from "../blas/library.js";
import type { Engine, TaskRunner } from "../wasm/calls.js";
import type { Kernels } from "../wasm/kernels.js";

/** The flags that the kernels read, which have the same values there. */
const KERNEL_FLAGS = CALL_FLAGS.accumulate | CALL_FLAGS.conjugateLeft | CALL_FLAGS.conjugateRight;

/** Tasks run only in memories that never grow, so that these views stay whole. */
export function engineOf(
  kernels: Kernels,
  dtype: FloatDType,
  { buffer }: WebAssembly.Memory,
  blasOf: () => Blas | undefined,
): Engine {
  const { array, bytes } = dtypes[dtype];
  const [calls, addresses] = [new Int32Array(buffer), new Uint32Array(buffer)];
  const [numbers, data] = [new Float64Array(buffer), new array(buffer) as FloatArray];
  const { clearMatrix, copyMatrix, copyMatrixTimes, scaledGemm } = kernels;
  const workBytes: number = kernels.GEMM_WORK_BYTES.value;

  /** The address of the operand whose fields begin at `at`. */
  function addressOf(at: number, list: number, shift: number): number {
    const slot = calls[at];
    return addresses[list + slot] + (slot < TEMPORARIES ? shift : 0) + calls[at + 1] * bytes;
  }

  /** False if the BLAS does not take this product. */
  function multiplyNatively(blas: Blas, at: number, list: number, shift: number): boolean {
    const layoutOf = (field: number): MatrixLayout => ({
      offset: addressOf(at + field, list, shift) / bytes,
      rowStride: calls[at + field + 2],
      columnStride: calls[at + field + 3],
    });
    const flags = calls[at + CALL.flags];
    const product = asBlasProduct(
      {
        m: calls[at + CALL.m],
        n: calls[at + CALL.n],
        k: calls[at + CALL.k],
        left: layoutOf(CALL.left),
        right: layoutOf(CALL.right),
        target: layoutOf(CALL.target),
      },
      {
        conjugateLeft: (flags & CALL_FLAGS.conjugateLeft) !== 0,
        conjugateRight: (flags & CALL_FLAGS.conjugateRight) !== 0,
      },
      dtype,
    );
    if (product === undefined) return false;
    const accumulate = (flags & CALL_FLAGS.accumulate) !== 0;
    const scale = (at + CALL.scale) / 2;
    multiplyWithBlas(
      blas,
      dtype,
      [product],
      [data, data, data],
      accumulate,
      numbers[scale],
      numbers[scale + 1],
    );
    return true;
  }

  function call(at: number, list: number, shift: number, work: number, blas?: Blas): void {
    const flags = calls[at + CALL.flags];
    const m = calls[at + CALL.m];
    const n = calls[at + CALL.n];
    const target = addressOf(at + CALL.target, list, shift);
    const down = calls[at + CALL.target + 2] * bytes;
    const across = calls[at + CALL.target + 3] * bytes;
    if (!(flags & (CALL_FLAGS.copy | CALL_FLAGS.multiply))) {
      clearMatrix(m, n, target, down, across);
      return;
    }
    const left = addressOf(at + CALL.left, list, shift);
    const leftDown = calls[at + CALL.left + 2] * bytes;
    const leftAcross = calls[at + CALL.left + 3] * bytes;
    const re = numbers[(at + CALL.scale) / 2];
    const im = numbers[(at + CALL.scale) / 2 + 1];
    const mode = flags & KERNEL_FLAGS;
    if (flags & CALL_FLAGS.copy) {
      if (im === 0) copyMatrix(m, n, left, leftDown, leftAcross, target, down, across, re, mode);
      else copyMatrixTimes(m, n, left, leftDown, leftAcross, target, down, across, re, im, mode);
      return;
    }
    const k = calls[at + CALL.k];
    if (blas && m * n * k >= MIN_VOLUME && multiplyNatively(blas, at, list, shift)) return;
    const right = addressOf(at + CALL.right, list, shift);
    const rightDown = calls[at + CALL.right + 2] * bytes;
    const rightAcross = calls[at + CALL.right + 3] * bytes;
    scaledGemm(
      m,
      n,
      k,
      left,
      leftDown,
      leftAcross,
      right,
      rightDown,
      rightAcross,
      target,
      down,
      mode,
      work,
      re,
      im,
    );
  }

  const runTasks: TaskRunner = (count, table, buffers, laneBytes, timed, work) => {
    const blas = blasOf();
    const shift = (work / workBytes) * laneBytes;
    const end = table / 4 + count * CALL.length;
    let [milliseconds, inProducts] = [0, false];
    for (let at = table / 4; at < end; at += CALL.length) {
      if (timed && inProducts !== ((calls[at + CALL.flags] & CALL_FLAGS.multiply) !== 0)) {
        inProducts = !inProducts;
        milliseconds += inProducts ? -performance.now() : performance.now();
      }
      call(at, buffers / 4, shift, work, blas);
    }
    return inProducts ? milliseconds + performance.now() : milliseconds;
  };
  return { ...kernels, runTasks };
}
