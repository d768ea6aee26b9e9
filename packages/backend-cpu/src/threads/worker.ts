/** A worker's whole life: it takes calls from the board, and never returns to its event loop. */
import {
  type MessagePort,
  parentPort,
  receiveMessageOnPort,
  workerData,
} from "node:worker_threads";
import { link } from "../wasm/calls.js";
import type { Kernels } from "../wasm/kernels.js";
import { Board, type ModuleMessage, type WorkerSetup } from "./board.js";

const { board: buffer, memory, laneAddress } = workerData as WorkerSetup;
const board = new Board(buffer);
const instances: Kernels[] = [];
let knownPages = 0;

function prepare(): Kernels {
  const job = board.job;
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
  board.awaitCalls();
  board.drain(prepare, laneAddress);
}
