import { DeviceError, type FloatDType } from "@unitensor/core-storage";
import { platform } from "#platform";
import type { WorkerHandle } from "../platform/types.js";
import type { Call } from "../wasm/calls.js";
import type { Kernels } from "../wasm/kernels.js";
import { moduleOf, type Variant } from "../wasm/modules.js";
import { MAX_CALLS, type ModuleMessage, WorkQueue } from "./queue.js";

/** Waits are counted, not timed, so that a suspended process does not give up on waking. */
const WAIT_MILLISECONDS = 100;
const MIN_WAITS = 100;
/** A hundred times slower than any machine should be. */
const COST_PER_WAIT = 2e6;

export interface ThreadSetup {
  readonly dtype: FloatDType;
  readonly variant: Variant;
  /** The caller's own instance. */
  readonly kernels: Kernels;
  /** The caller is one of them. */
  readonly threads: number;
}

/** Workers on one shared memory. They start with the first work, and never keep the process alive. */
export class Pool {
  /** Whether a worker has failed, after which the pool and its memory must not be used. */
  isBroken = false;
  readonly #memory: WebAssembly.Memory;
  readonly #laneBytes: number;
  readonly #modules: ModuleMessage[] = [];
  #queue = new WorkQueue();
  #workers: (WorkerHandle | undefined)[] = [];

  constructor(memory: WebAssembly.Memory, laneBytes: number) {
    this.#memory = memory;
    this.#laneBytes = laneBytes;
  }

  run({ dtype, variant, kernels, threads }: ThreadSetup, calls: readonly Call[]): number[] {
    this.#staff(threads - 1, calls.length - 1);
    const job = {
      module: this.#share(dtype, variant),
      pages: this.#memory.buffer.byteLength / 65536,
    };
    // The dearest are taken first, so that the threads end together.
    const order = [...calls.keys()].sort((a, b) => calls[a].cost - calls[b].cost);
    const results = calls.map(() => 0);
    for (let start = 0; start < order.length; start += MAX_CALLS) {
      const some = order.slice(start, start + MAX_CALLS);
      this.#queue.post(
        job,
        some.map((i) => calls[i]),
      );
      this.#queue.drain(() => kernels, 0);
      this.#finish(calls[some[some.length - 1]].cost);
      for (const [position, i] of some.entries()) results[i] = this.#queue.result(position);
    }
    return results;
  }

  #finish(longestCost: number): void {
    let waits = MIN_WAITS + longestCost / COST_PER_WAIT;
    while (waits > 0 && !this.#queue.awaitResults(WAIT_MILLISECONDS)) waits--;
    if (waits > 0 && !this.#queue.hasFailed) return;
    this.isBroken = true;
    this.#dismiss();
    throw new DeviceError(
      "WORKER_FAILED",
      `A thread of the CPU kernels ${waits > 0 ? "failed" : "stopped responding"}. Try again, or set UNITENSOR_THREADS to 1.`,
    );
  }

  /** Has at most `allowed` workers, and starts more only if they are `useful`. */
  #staff(allowed: number, useful: number): void {
    if (this.#workers.length > allowed) this.#dismiss();
    while (this.#workers.length < Math.min(allowed, useful)) {
      const laneAddress = (this.#workers.length + 1) * this.#laneBytes;
      const worker = platform.startWorker({
        queue: this.#queue.buffer,
        memory: this.#memory,
        laneAddress,
      });
      for (const message of this.#modules) worker?.postMessage(message);
      this.#workers.push(worker);
    }
  }

  #dismiss(): void {
    for (const worker of this.#workers) worker?.terminate();
    this.#workers = [];
    // They end a little later, and until then must find no call to take.
    this.#queue = new WorkQueue();
  }

  /** The position of a module among those that the workers have been sent. */
  #share(dtype: FloatDType, variant: Variant): number {
    const module = moduleOf(dtype, variant, true);
    const known = this.#modules.findIndex((message) => message.module === module);
    if (known >= 0) return known;
    const message = {
      module,
      float64: dtype === "float64" ? undefined : this.#share("float64", variant),
    };
    for (const worker of this.#workers) worker?.postMessage(message);
    return this.#modules.push(message) - 1;
  }
}
