/** A worker's whole life: it takes calls from the queue, and never returns to its event loop. */
import {
  type MessagePort,
  parentPort,
  receiveMessageOnPort,
  workerData,
} from "node:worker_threads";
import type { Blas } from "../blas/library.js";
import { loadBlas } from "../blas/load.js";
import { type Engine, link } from "../wasm/calls.js";
import { engineOf } from "../workspace/runner.js";
import { type ModuleMessage, type WorkerSetup, WorkQueue } from "./queue.js";

const { queue: buffer, laneAddress } = workerData as WorkerSetup;
const queue = new WorkQueue(buffer);
const instances: { engine: Engine; memory: WebAssembly.Memory; pages: number }[] = [];

/** A worker that cannot load the library does its share in wasm. */
function tryLoading(path: string): Blas | undefined {
  try {
    return loadBlas(path);
  } catch {
    return undefined;
  }
}

function prepare(position: number, pages: number): Engine {
  while (instances.length <= position) {
    const { module, dtype, memory, blas, float64 } = (
      receiveMessageOnPort(parentPort as MessagePort) as { message: ModuleMessage }
    ).message;
    const kernels = link(
      module,
      memory,
      float64 === undefined ? undefined : instances[float64].engine,
    );
    const library = blas === undefined ? undefined : tryLoading(blas);
    instances.push({ engine: engineOf(kernels, dtype, memory, () => library), memory, pages: 0 });
  }
  const instance = instances[position];
  // Growing by nothing tells this thread's instances that another has grown the memory.
  if (pages !== instance.pages) instance.pages = instance.memory.grow(0);
  return instance.engine;
}

/** A worker watches for about as long as it has worked, so that one with little to do leaves its core to V8's compilers. */
const WATCH_MILLISECONDS = { least: 0.05, most: 5 };

for (let watch = 0, began = performance.now(); ; ) {
  const { events } = queue;
  queue.drain(prepare, laneAddress);
  const ended = performance.now();
  watch = Math.min(watch + ended - began, WATCH_MILLISECONDS.most);
  queue.awaitEvent(events, watch + WATCH_MILLISECONDS.least);
  began = performance.now();
  watch = Math.max(0, watch - (began - ended));
}
