/** The list of calls that threads share. Each takes the next, and the caller waits for calls, never for threads. */
import type { FloatDType } from "@unitensor/core-storage";
import { type Call, type Engine, invoke, taskKernels } from "../wasm/calls.js";

/** The most calls in the queue at once. */
export const MAX_CALLS = 512;

/** Positions in `counters`. Those that different threads write lie on different cache lines. */
const UNCLAIMED = 0;
const UNFINISHED = 16;
const FAILED = 32;
const MODULE = 33;
const PAGES = 34;
const COUNTERS = 48;

/** A row has the result, the kernel, the number of arguments, and those. */
const ROW = 16;
const ARGUMENTS = 3;

/** Waking a thread takes longer than many calls, so it watches for this long before it sleeps. */
const WATCH_MILLISECONDS = { forCalls: 5, forResults: 0.5 } as const;

function watch(milliseconds: number, hasHappened: () => boolean): boolean {
  const end = performance.now() + milliseconds;
  do for (let look = 0; look < 100; look++) if (hasHappened()) return true;
  while (performance.now() < end);
  return false;
}

/** What the threads must know of the current list. */
export interface Job {
  readonly module: number;
  readonly pages: number;
}

export class WorkQueue {
  readonly buffer: SharedArrayBuffer;
  readonly #counters: Int32Array;
  readonly #rows: Float64Array;

  constructor(buffer = new SharedArrayBuffer(4 * COUNTERS + 8 * ROW * MAX_CALLS)) {
    this.buffer = buffer;
    this.#counters = new Int32Array(buffer, 0, COUNTERS);
    this.#rows = new Float64Array(buffer, 4 * COUNTERS);
  }

  get job(): Job {
    const counters = this.#counters;
    return { module: counters[MODULE], pages: counters[PAGES] };
  }

  get hasFailed(): boolean {
    return Atomics.load(this.#counters, FAILED) !== 0;
  }

  /** The last of the calls is taken first. */
  post({ module, pages }: Job, calls: readonly Call[]): void {
    const [counters, rows] = [this.#counters, this.#rows];
    calls.forEach(({ kernel, args }, i) => {
      rows[i * ROW + 1] = taskKernels.indexOf(kernel);
      rows[i * ROW + 2] = args.length;
      for (let k = 0; k < args.length; k++) rows[i * ROW + ARGUMENTS + k] = args[k];
    });
    counters[MODULE] = module;
    counters[PAGES] = pages;
    Atomics.store(counters, FAILED, 0);
    Atomics.store(counters, UNFINISHED, calls.length);
    Atomics.store(counters, UNCLAIMED, calls.length);
    Atomics.notify(counters, UNCLAIMED);
  }

  /** Runs calls until none is left. The job cannot change while one is held, so `prepare` may read it. */
  drain(prepare: () => Engine, laneAddress: number): void {
    const [counters, rows] = [this.#counters, this.#rows];
    for (
      let left = Atomics.load(counters, UNCLAIMED);
      left > 0;
      left = Atomics.load(counters, UNCLAIMED)
    ) {
      if (Atomics.compareExchange(counters, UNCLAIMED, left, left - 1) !== left) continue;
      const row = (left - 1) * ROW;
      try {
        const args = rows.subarray(row + ARGUMENTS, row + ARGUMENTS + rows[row + 2]);
        rows[row] = invoke(prepare(), taskKernels[rows[row + 1]], args, laneAddress);
      } catch {
        Atomics.store(counters, FAILED, 1);
      }
      if (Atomics.sub(counters, UNFINISHED, 1) === 1) Atomics.notify(counters, UNFINISHED);
    }
  }

  awaitCalls(): void {
    if (!watch(WATCH_MILLISECONDS.forCalls, () => Atomics.load(this.#counters, UNCLAIMED) > 0))
      Atomics.wait(this.#counters, UNCLAIMED, 0);
  }

  /** Waits for up to `milliseconds`, and tells whether all calls have finished. */
  awaitResults(milliseconds: number): boolean {
    const counters = this.#counters;
    if (watch(WATCH_MILLISECONDS.forResults, () => Atomics.load(counters, UNFINISHED) === 0))
      return true;
    const unfinished = Atomics.load(counters, UNFINISHED);
    if (unfinished > 0) Atomics.wait(counters, UNFINISHED, unfinished, milliseconds);
    return Atomics.load(counters, UNFINISHED) === 0;
  }

  result(position: number): number {
    return this.#rows[position * ROW];
  }
}

/** What a worker starts with. */
export interface WorkerSetup {
  readonly queue: SharedArrayBuffer;
  readonly laneAddress: number;
}

/** Sent to every worker before a job names it, by its position among those sent. */
export interface ModuleMessage {
  readonly module: WebAssembly.Module;
  readonly dtype: FloatDType;
  readonly memory: WebAssembly.Memory;
  /** The path of the BLAS that its tasks call, if any. */
  readonly blas: string | undefined;
  /** The position of the float64 module that it borrows from. */
  readonly float64: number | undefined;
}
