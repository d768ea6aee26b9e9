/** The list of calls that threads share. Each takes the next, and the caller waits for calls, never for threads. */
import { type Call, invoke, taskKernels } from "../wasm/calls.js";
import type { Kernels } from "../wasm/kernels.js";

/** The most calls on the board at once. */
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

/** Waking a thread takes longer than most gaps between lists, so it first looks this often. */
const SPINS = 50_000;

/** What the threads must know of the current list. */
export interface Job {
  readonly module: number;
  readonly pages: number;
}

export class Board {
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
  drain(prepare: () => Kernels, laneAddress: number): void {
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
    for (let spin = 0; spin < SPINS; spin++)
      if (Atomics.load(this.#counters, UNCLAIMED) > 0) return;
    Atomics.wait(this.#counters, UNCLAIMED, 0);
  }

  /** Waits for up to `milliseconds`, and tells whether all calls have finished. */
  awaitResults(milliseconds: number): boolean {
    const counters = this.#counters;
    for (let spin = 0; spin < SPINS; spin++)
      if (Atomics.load(counters, UNFINISHED) === 0) return true;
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
  readonly board: SharedArrayBuffer;
  readonly memory: WebAssembly.Memory;
  readonly laneAddress: number;
}

/** Sent to every worker before a job names it, by its position among those sent. */
export interface ModuleMessage {
  readonly module: WebAssembly.Module;
  /** The position of the float64 module that it borrows from. */
  readonly float64: number | undefined;
}
