/** A worker's whole life: it takes calls from the queue, and never returns to its event loop. */
import {
  type MessagePort,
  parentPort,
  receiveMessageOnPort,
  workerData,
} from "node:worker_threads";
import { link } from "../wasm/calls.js";
import type { Kernels } from "../wasm/kernels.js";
import { type ModuleMessage, type WorkerSetup, WorkQueue } from "./queue.js";

const { queue: buffer, memory, laneAddress } = workerData as WorkerSetup;
const queue = new WorkQueue(buffer);
const instances: Kernels[] = [];
let knownPages = 0;

function prepare(): Kernels {
  const job = queue.job;
  while (instances.length <= job.module) {
    const { module, float64 } = (
      receiveMessageOnPort(parentPort as MessagePort) as { message: ModuleMessage }
    ).message;
    instances.push(link(module, memory, float64 === undefined ? undefined : instances[float64]));
  }
  // Growing by nothing tells this thread's instances that another has grown the memory.
  if (job.pages !== knownPages) knownPages = memory.grow(0);
  return instances[job.module];
}

for (;;) {
  queue.awaitCalls();
  queue.drain(prepare, laneAddress);
}
