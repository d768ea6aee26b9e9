/**
 * The calls that threads share, in batches. Each thread takes the next call, once the batch before it has
 * finished. The caller waits for calls, never for threads.
 */
import type { FloatDType } from "@unitensor/core-storage";
import { type Call, type Engine, invoke, taskKernels } from "../wasm/calls.js";

/** The queue is a ring of this many calls, of which none may be overwritten until all have finished. A power of two. */
export const MAX_CALLS = 512;

/** Positions in `counters`, on different cache lines. They count calls from the start, and wrap round. */
const POSTED = 0;
const CLAIMED = 16;
const FINISHED = 32;
/** Grows whenever a batch is posted or ends. Threads sleep on it. */
const EVENTS = 48;
const FAILED = 49;
const COUNTERS = 64;

/** The fields of a call's row. Its batch is that of the calls from FIRST up to END. */
const RESULT = 0;
const KERNEL = 1;
const FIRST = 2;
const END = 3;
const MODULE = 4;
const PAGES = 5;
const ARGUMENT_COUNT = 6;
const ARGUMENTS = 7;
const ROW = 24;

const rowOf = (call: number): number => (call & (MAX_CALLS - 1)) * ROW;

export class WorkQueue {
  readonly buffer: SharedArrayBuffer;
  readonly #counters: Int32Array;
  readonly #rows: Float64Array;

  constructor(buffer = new SharedArrayBuffer(4 * COUNTERS + 8 * ROW * MAX_CALLS)) {
    this.buffer = buffer;
    this.#counters = new Int32Array(buffer, 0, COUNTERS);
    this.#rows = new Float64Array(buffer, 4 * COUNTERS);
  }

  get hasFailed(): boolean {
    return Atomics.load(this.#counters, FAILED) !== 0;
  }

  get isDone(): boolean {
    return Atomics.load(this.#counters, POSTED) === Atomics.load(this.#counters, FINISHED);
  }

  /** Read before looking for work, and then given to `awaitEvent`. */
  get events(): number {
    return Atomics.load(this.#counters, EVENTS);
  }

  /** Adds a batch for the module at some position, whose memory has `pages`. Returns the number of its first call. */
  post(module: number, pages: number, calls: readonly Call[]): number {
    const rows = this.#rows;
    const first = this.#counters[POSTED];
    const end = (first + calls.length) | 0;
    for (let i = 0; i < calls.length; i++) {
      const { kernel, args } = calls[i];
      const row = rowOf(first + i);
      rows[row + KERNEL] = taskKernels.indexOf(kernel);
      rows[row + FIRST] = first;
      rows[row + END] = end;
      rows[row + MODULE] = module;
      rows[row + PAGES] = pages;
      rows[row + ARGUMENT_COUNT] = args.length;
      for (let k = 0; k < args.length; k++) rows[row + ARGUMENTS + k] = args[k];
    }
    Atomics.store(this.#counters, POSTED, end);
    this.#signal();
    return first;
  }

  /** Runs calls until none can begin. False if the next is for a module past the `known` ones. */
  drain(
    engineOf: (module: number, pages: number) => Engine,
    laneAddress: number,
    known = Infinity,
  ): boolean {
    const counters = this.#counters;
    const rows = this.#rows;
    for (;;) {
      const call = Atomics.load(counters, CLAIMED);
      const row = rowOf(call);
      if (call === Atomics.load(counters, POSTED)) return true;
      if (rows[row + MODULE] >= known) return false;
      if (((Atomics.load(counters, FINISHED) - rows[row + FIRST]) | 0) < 0) return true;
      if (Atomics.compareExchange(counters, CLAIMED, call, call + 1) !== call) continue;
      const end = rows[row + END];
      try {
        const args: number[] = [];
        for (let k = 0; k < rows[row + ARGUMENT_COUNT]; k++) args.push(rows[row + ARGUMENTS + k]);
        const engine = engineOf(rows[row + MODULE], rows[row + PAGES]);
        rows[row + RESULT] = invoke(engine, taskKernels[rows[row + KERNEL]], args, laneAddress);
      } catch {
        Atomics.store(counters, FAILED, 1);
      }
      if (((Atomics.add(counters, FINISHED, 1) + 1) | 0) === end) this.#signal();
    }
  }

  /**
   * Waits until there have been other than `seen` events. Waking a thread takes longer than many calls, so it watches
   * for `watch` milliseconds before it sleeps. False if it then sleeps for `milliseconds` in vain.
   */
  awaitEvent(seen: number, watch: number, milliseconds = Infinity): boolean {
    const counters = this.#counters;
    const end = performance.now() + watch;
    do
      for (let look = 0; look < 100; look++)
        if (Atomics.load(counters, EVENTS) !== seen) return true;
    while (performance.now() < end);
    return Atomics.wait(counters, EVENTS, seen, milliseconds) !== "timed-out";
  }

  result(call: number): number {
    return this.#rows[rowOf(call) + RESULT];
  }

  #signal(): void {
    Atomics.add(this.#counters, EVENTS, 1);
    Atomics.notify(this.#counters, EVENTS);
  }
}

/** What a worker starts with. */
export interface WorkerSetup {
  readonly queue: SharedArrayBuffer;
  readonly laneAddress: number;
}

/** Sent to every worker before a call names it, by its position among those sent. */
export interface ModuleMessage {
  readonly module: WebAssembly.Module;
  readonly dtype: FloatDType;
  readonly memory: WebAssembly.Memory;
  /** The path of the BLAS that its tasks call, if any. */
  readonly blas: string | undefined;
  /** The position of the float64 module that it borrows from. */
  readonly float64: number | undefined;
}
