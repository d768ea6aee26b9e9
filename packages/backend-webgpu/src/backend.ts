import {
  type Backend,
  binaryOps,
  type Capability,
  reduceOps,
  unaryOps,
} from "@unitensor/core-storage/backend";
import { prepareCopy } from "./kernels/block-copy.js";
import { arithmetic, copy, gather, where } from "./kernels/elementwise.js";
import { prepareGemm } from "./kernels/gemm.js";
import { reduce } from "./kernels/reduce.js";
import { scan } from "./kernels/scan.js";
import { scatterAdd } from "./kernels/scatter.js";
import { argsort } from "./kernels/sort.js";
import type { Queue } from "./queue/queue.js";
import { GpuStorage } from "./storage.js";

/** All but the factorisations, which the core takes to the host, and whole programs, which it runs step by step. */
const CAPABILITIES = new Set<string>([
  ...Object.keys({ ...unaryOps, ...binaryOps, ...reduceOps }),
  ...(["copy", "gemm", "where", "gather", "scatterAdd", "scan", "argsort"] satisfies Capability[]),
]);

export function backendOn(queue: Queue): Backend<GpuStorage> {
  return {
    name: "webgpu",
    maxBytes: queue.adapter.maxBufferBytes,
    allocate: (dtype, length, zeroed) => new GpuStorage(queue, dtype, length, zeroed),
    supports: (op) => CAPABILITIES.has(op),
    copy,
    unary: arithmetic,
    binary: arithmetic,
    reduce,
    where,
    gather,
    scatterAdd,
    scan,
    argsort,
    prepareCopy: (step, dtype) => prepareCopy(queue, step, dtype),
    prepareGemm: (step, dtype) => prepareGemm(queue, step, dtype),
  };
}
