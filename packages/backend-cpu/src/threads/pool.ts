import { DeviceError, type FloatDType } from "@unitensor/core-storage";
import { platform } from "#platform";
import type { WorkerHandle } from "../platform/types.js";
import type { Call, Engine } from "../wasm/calls.js";
import { moduleOf, type Variant } from "../wasm/modules.js";
import { MAX_CALLS, type ModuleMessage, WorkQueue } from "./queue.js";

const WATCH_MILLISECONDS = 0.5;
/** Waits are counted, not timed, so that a suspended process does not give up on waking. */
const WAIT_MILLISECONDS = 100;

/** The milliseconds after which a thread is given up on: 10 seconds, and a hundred times what any machine should need. */
export const patienceFor = (cost: number): number => 1e4 + cost / 2e4;

export interface ThreadSetup {
  readonly dtype: FloatDType;
  readonly variant: Variant;
  readonly memory: WebAssembly.Memory;
  /** The path of the BLAS that tasks call, if any. */
  readonly blas: string | undefined;
  readonly pages: number;
  /** The caller's own instances. */
  readonly instances: ReadonlyMap<FloatDType, Engine>;
  /** The caller is one of them. */
  readonly threads: number;
}

/** So that the threads end together. */
const dearestFirst = (calls: readonly Call[]): Call[] => calls.toSorted((a, b) => b.cost - a.cost);

/** Workers on shared memories. They start with the first work, and never keep the process alive. */
export class Pool {
  /** Whether a worker has failed, after which the pool and its memories must not be used. */
  isBroken = false;
  readonly #laneBytes: number;
  #modules: ModuleMessage[] = [];
  /** The caller's own instance of each module. */
  #engines: Engine[] = [];
  readonly #engineOf = (module: number): Engine => this.#engines[module];
  /** Since the last `join`: the number of calls, and the costs of the dearest call of each batch together. */
  #posted = 0;
  #longestCost = 0;
  #queue = new WorkQueue();
  #workers: (WorkerHandle | undefined)[] = [];

  constructor(laneBytes: number) {
    this.#laneBytes = laneBytes;
  }

  /** Runs the calls after all that were posted, and gives their results. */
  run(setup: ThreadSetup, calls: readonly Call[]): number[] {
    const results: number[] = [];
    for (let start = 0; start < calls.length; start += MAX_CALLS) {
      const some = calls.slice(start, start + MAX_CALLS);
      const order = dearestFirst(some);
      const first = this.#post(setup, order);
      this.join();
      for (const call of some) results.push(this.#queue.result(first + order.indexOf(call)));
    }
    return results;
  }

  /** Has the workers begin on the calls, after all that were posted, and leaves the caller free until `join`. */
  post(setup: ThreadSetup, calls: readonly Call[]): void {
    if (calls.length > MAX_CALLS) this.run(setup, calls);
    else this.#post(setup, dearestFirst(calls));
  }

  /** Takes part in the calls that were posted, until all have finished. */
  join(): void {
    const queue = this.#queue;
    let waits = patienceFor(this.#longestCost) / WAIT_MILLISECONDS;
    while (waits > 0) {
      const { events } = queue;
      queue.drain(this.#engineOf, 0);
      if (queue.isDone) break;
      if (!queue.awaitEvent(events, WATCH_MILLISECONDS, WAIT_MILLISECONDS)) waits--;
    }
    this.#posted = this.#longestCost = 0;
    if (waits > 0 && !queue.hasFailed && !this.isBroken) return;
    this.isBroken = true;
    this.#dismiss();
    throw new DeviceError(
      "WORKER_FAILED",
      `A thread of the CPU kernels ${waits > 0 ? "failed" : "stopped responding"}. Try again, or set UNITENSOR_THREADS to 1.`,
    );
  }

  /** Ends the workers, which alone makes them let go of a memory. Later work starts new ones. */
  reset(): void {
    if (this.#posted > 0) this.join();
    this.#dismiss();
    this.#modules = [];
    this.#engines = [];
  }

  #post(setup: ThreadSetup, calls: readonly Call[]): number {
    if (this.#posted + calls.length > MAX_CALLS) this.join();
    this.#staff(setup.threads - 1, calls.length - 1);
    this.#posted += calls.length;
    this.#longestCost += calls[0].cost;
    return this.#queue.post(this.#share(setup), setup.pages, calls);
  }

  /** Has at most `allowed` workers, and starts more only if they are `useful`. */
  #staff(allowed: number, useful: number): void {
    if (this.#workers.length > allowed) this.reset();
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
    this.#engines.push(setup.instances.get(dtype) as Engine);
    return this.#modules.push(message) - 1;
  }
}
