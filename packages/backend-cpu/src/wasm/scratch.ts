import { dtypes, type FloatArray, type FloatDType, LimitError } from "@unitensor/core-storage";
import { mayHaveThreads } from "#platform";
import { blasThreads, settings, variantFor } from "../settings.js";
import { outOfMemory } from "../storage.js";
import { Pool, type ThreadSetup } from "../threads/pool.js";
import { needsTeams, withTeams } from "../threads/teams.js";
import { engineOf } from "../workspace/runner.js";
import { type Call, type Engine, invoke, link } from "./calls.js";
import { trialMemory } from "./memory.js";
import { hasSolverModules, moduleOf, type Variant } from "./modules.js";

const PAGE_BYTES = 65536;
/** All that 32-bit wasm can address, less a page so that no end address wraps round. */
export const MAX_BYTES: number = 2 ** 32 - PAGE_BYTES;
/** Pages that are never touched take no memory, so the first scratch can be generous. */
const MIN_BYTES = 64 * 2 ** 20;
/** Less work than this is done before another thread has heard of it. */
export const MIN_SHARED_COST: number = 2 ** 19;

let pool: Pool | undefined;

const isLone = (call: Call): boolean => call.isLone === true;

function totalCost(calls: readonly Call[]): number {
  let cost = 0;
  for (const call of calls) cost += call.cost;
  return cost;
}

/** Runs `work`, whose calls of the BLAS may use the library's own threads. */
export function withBlasThreads<Result>(work: () => Result): Result {
  const [{ anyBlas }, count] = [settings(), blasThreads()];
  if (anyBlas === undefined || count === 1) return work();
  // The count would also hold for the calls that our workers are making.
  if (!pool?.isBroken) pool?.join();
  return anyBlas.withThreads(count, work);
}

const outOfAddresses = (cause: unknown): LimitError =>
  new LimitError(
    "OUT_OF_MEMORY",
    "The CPU kernels could not reserve the 10 GB of addresses that each wasm memory takes, however little it holds. " +
      "Lift the limit of ulimit -v, or run Node with --disable-wasm-trap-handler, which NODE_OPTIONS can hold.",
    { cause },
  );

/** A wasm memory in which kernels work. */
export class Scratch {
  buffer: ArrayBuffer;
  integers: Int32Array;
  /** These views are for a memory that never grows. */
  readonly numbers: Float64Array;
  readonly singles: Float32Array;
  /** Whether calls were started and not yet joined. */
  isBusy = false;
  /** Part of a page may be loaded later, and bring the solvers. */
  readonly hasSolvers: boolean = hasSolverModules();
  readonly #memory: WebAssembly.Memory;
  readonly #shared: boolean;
  readonly #kernels = {
    simd: new Map<FloatDType, Engine>(),
    fma: new Map<FloatDType, Engine>(),
    wide: new Map<FloatDType, Engine>(),
  };
  /** The other threads, if the memory is shared. */
  readonly pool: Pool | undefined;

  constructor(bytes: number, shared: boolean) {
    this.#shared = shared;
    const initial = Math.ceil(bytes / PAGE_BYTES);
    try {
      this.#memory = new WebAssembly.Memory({
        initial,
        maximum: shared ? MAX_BYTES / PAGE_BYTES : initial,
        shared,
      });
    } catch (cause) {
      throw trialMemory(1) ? outOfMemory(bytes, cause) : outOfAddresses(cause);
    }
    this.buffer = this.#memory.buffer;
    this.integers = new Int32Array(this.buffer);
    this.numbers = new Float64Array(this.buffer);
    this.singles = new Float32Array(this.buffer);
    if (mayHaveThreads && shared && (pool === undefined || pool.isBroken))
      pool = new Pool(this.kernels("float64").GEMM_WORK_BYTES.value);
    this.pool = shared ? pool : undefined;
  }

  kernels(dtype: FloatDType, variant: Variant = variantFor(0)): Engine {
    const instances = this.#kernels[variant];
    let kernels = instances.get(dtype);
    if (kernels === undefined) {
      const module = moduleOf(dtype, variant, this.#shared);
      const float64 = dtype === "float64" ? undefined : this.kernels("float64", variant);
      const linked = link(module, this.#memory, float64);
      kernels = engineOf(linked, dtype, this.#memory, () => settings().blas);
      instances.set(dtype, kernels);
    }
    return kernels;
  }

  /** Runs the calls, on several threads where that pays, and gives their results. */
  run(dtype: FloatDType, calls: readonly Call[]): number[] {
    this.join();
    if (!calls.some(isLone) || blasThreads() === 1) return this.#share(dtype, calls);
    const results = this.#share(
      dtype,
      calls.filter((call) => !isLone(call)),
    );
    return calls.map((call) =>
      isLone(call)
        ? withBlasThreads(() => this.#share(dtype, [call])[0])
        : (results.shift() as number),
    );
  }

  /** As `run`, but other threads may still be at work when it returns, so that the caller can record the next calls meanwhile. */
  start(dtype: FloatDType, calls: readonly Call[]): void {
    if (calls.length === 0) return;
    const cost = totalCost(calls);
    const isShared = this.pool !== undefined && (this.isBusy || cost >= MIN_SHARED_COST);
    // Two batches must not have their teams at once.
    if (!isShared || needsTeams(calls, cost, settings().threads)) {
      this.run(dtype, calls);
      return;
    }
    this.pool?.post(this.#setupFor(dtype, variantFor(cost)), calls);
    this.isBusy = true;
  }

  /** Finishes the calls that were started. */
  join(): void {
    if (!this.isBusy) return;
    this.isBusy = false;
    this.pool?.join();
  }

  /** A view of `length` elements at `address`. */
  array(dtype: FloatDType | "int32", address: number, length: number): FloatArray {
    const { array, parts } = dtypes[dtype];
    return new array(this.buffer, address, length * parts) as FloatArray;
  }

  /** Only shared memory grows: growing other memory detaches a buffer, which slows every typed-array loop on Node 20. */
  grow(bytes: number): void {
    try {
      this.#memory.grow(Math.ceil((bytes - this.buffer.byteLength) / PAGE_BYTES));
    } catch (cause) {
      throw outOfMemory(bytes, cause);
    }
    this.buffer = this.#memory.buffer;
    this.integers = new Int32Array(this.buffer);
  }

  #share(dtype: FloatDType, calls: readonly Call[]): number[] {
    const cost = totalCost(calls);
    const variant = variantFor(cost);
    const kernels = this.kernels(dtype, variant);
    if (this.pool !== undefined && cost >= MIN_SHARED_COST) {
      const all = withTeams(kernels, calls, cost, settings().threads);
      if (all.length > 1)
        return this.pool.run(this.#setupFor(dtype, variant), all).slice(0, calls.length);
    }
    const results: number[] = [];
    for (const { kernel, args } of calls) results.push(invoke(kernels, kernel, args, 0));
    return results;
  }

  #setupFor(dtype: FloatDType, variant: Variant): ThreadSetup {
    const { threads, blas } = settings();
    this.kernels(dtype, variant);
    const pages = this.buffer.byteLength / PAGE_BYTES;
    return {
      dtype,
      variant,
      memory: this.#memory,
      pages,
      blas: blas?.path,
      instances: this.#kernels[variant],
      threads,
    };
  }
}

let own: Scratch | undefined;
let common: Scratch | undefined;

/**
 * Scratch of at least `bytes`, which are at most `MAX_BYTES`. Nothing in it outlives a call.
 * Copies to and from `shared` memory are slower, so only work for several threads asks for it.
 */
export function scratchOf(bytes: number, shared = false): Scratch {
  const generous = Math.min(Math.max(MIN_BYTES, 1.5 * bytes), MAX_BYTES);
  if (!shared) {
    if (own === undefined || own.buffer.byteLength < bytes || own.hasSolvers !== hasSolverModules())
      own = new Scratch(generous, false);
    return own;
  }
  // A thread that was given up on may yet write to the memory that it had.
  if (common === undefined || common.pool?.isBroken) common = new Scratch(generous, true);
  if (common.buffer.byteLength < bytes) common.grow(generous);
  return common;
}
