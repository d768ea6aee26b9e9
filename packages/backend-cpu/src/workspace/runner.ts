/** Makes the calls of a task table that lies in wasm memory. Any thread may do so. */
import { dtypes, type FloatArray, type FloatDType } from "@unitensor/core-storage";
import type { MatrixLayout } from "@unitensor/core-storage/backend";
import { CALL, CALL_FLAGS, TEMPORARIES } from "@unitensor/core-storage/internal";
import { asBlasProduct, MIN_VOLUME, multiplyWithBlas } from "../blas/gemm.js";
import type { Blas } from "../blas/library.js";
import { blasRunnerOf } from "../blas/runner.js";
import { type Engine, invoke, type TaskRunner, taskKernels } from "../wasm/calls.js";
import type { Kernels } from "../wasm/kernels.js";
import { basisRunnerOf } from "./basis-runner.js";

/** Tasks run only in memories that never grow, so that these views stay whole. */
export function engineOf(
  kernels: Kernels,
  dtype: FloatDType,
  memory: WebAssembly.Memory,
  blasOf: () => Blas | undefined,
): Engine {
  const { buffer } = memory;
  const { array, bytes } = dtypes[dtype];
  const [calls, addresses] = [new Int32Array(buffer), new Uint32Array(buffer)];
  const [numbers, data] = [new Float64Array(buffer), new array(buffer) as FloatArray];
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
    const [m, n, k] = [calls[at + CALL.m], calls[at + CALL.n], calls[at + CALL.k]];
    if (m * n * k < MIN_VOLUME) return false;
    const product = asBlasProduct(
      {
        m,
        n,
        k,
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

  const runTasks: TaskRunner = (count, table, buffers, laneBytes, timed, work) => {
    const blas = blasOf();
    const volume = blas ? MIN_VOLUME : Infinity;
    const shift = (work / workBytes) * laneBytes;
    let milliseconds = 0;
    for (let done = 0; done < count; ) {
      const at = table / 4 + done * CALL.length;
      const isTimed = timed && calls[at + CALL.flags] & CALL_FLAGS.multiply;
      if (isTimed) milliseconds -= performance.now();
      if (blas && multiplyNatively(blas, at, buffers / 4, shift)) done++;
      else done += kernels.makeCalls(count - done, 4 * at, buffers, shift, volume, timed, work);
      if (isTimed) milliseconds += performance.now();
    }
    return milliseconds;
  };
  const all = { ...kernels, ...blasRunnerOf(kernels, dtype, memory, blasOf) };
  const lead: Engine["lead"] = (team, kernel, ...args) => {
    try {
      return invoke(engine, taskKernels[kernel], args.slice(0, -1), 0, team);
    } finally {
      kernels.disband(team);
    }
  };
  const engine: Engine = { ...all, ...basisRunnerOf(all, dtype, buffer), runTasks, lead };
  return engine;
}
