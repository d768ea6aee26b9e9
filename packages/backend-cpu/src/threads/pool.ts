import { DeviceError, type FloatDType } from "@unitensor/core-storage";
import { platform } from "#platform";
import type { WorkerHandle } from "../platform/types.js";
import type { Call, Engine } from "../wasm/calls.js";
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
  readonly memory: WebAssembly.Memory;
  /** The path of the BLAS that tasks call, if any. */
  readonly blas: string | undefined;
  /** The caller's own instance. */
  readonly kernels: Engine;
  /** The caller is one of them. */
  readonly threads: number;
}

/** Workers on shared memories. They start with the first work, and never keep the process alive. */
export class Pool {
  /** Whether a worker has failed, after which the pool and its memories must not be used. */
  isBroken = false;
  readonly #laneBytes: number;
  #modules: ModuleMessage[] = [];
  #queue = new WorkQueue();
  #workers: (WorkerHandle | undefined)[] = [];

  constructor(laneBytes: number) {
    this.#laneBytes = laneBytes;
  }

  run(setup: ThreadSetup, calls: readonly Call[]): number[] {
    const { memory, kernels, threads } = setup;
    this.#staff(threads - 1, calls.length - 1);
    const job = {
      module: this.#share(setup),
      pages: memory.buffer.byteLength / 65536,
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

  /** Ends the workers, which alone makes them let go of a memory. Later work starts new ones. */
  reset(): void {
    this.#dismiss();
    this.#modules = [];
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
  #share(setup: ThreadSetup): number {
    const { dtype, variant, memory, blas } = setup;
    const module = moduleOf(dtype, variant, true);
    const known = this.#modules.findIndex(
      (sent) => sent.module === module && sent.memory === memory && sent.blas === blas,
    );
    if (known >= 0) return known;
    const float64 = dtype === "float64" ? undefined : this.#share({ ...setup, dtype: "float64" });
    const message = { module, dtype, memory, blas, float64 };
    for (const worker of this.#workers) worker?.postMessage(message);
    return this.#modules.push(message) - 1;
  }
}
