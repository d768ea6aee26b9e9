import type { FactorizationKind } from "./backend/block-lists.js";
import { checkNoOptions, invalidArgument } from "./validation.js";

/** Node and browsers both have it, but this package is compiled for neither. */
declare const performance: { now(): number };

/**
 * Besides the factorisations: matrix products; copies and permutations; transfers to and from the
 * kernels' memory; the preparation of block programs; and work by elements or along an axis.
 * A GPU has uploads, dispatches, which take the time to queue them, and downloads, which wait for them.
 */
export type WorkKind =
  | FactorizationKind
  | "gemm"
  | "copy"
  | "transfer"
  | "preparation"
  | "elementwise"
  | "reduction"
  | "upload"
  | "dispatch"
  | "download";

export interface WorkTotals {
  readonly kind: WorkKind;
  readonly calls: number;
  readonly seconds: number;
  /** Real operations: exact for products, the textbook count for factorisations, and one an element otherwise. */
  readonly flops: number;
  /** Of the operands and results, each counted once for a call. */
  readonly bytes: number;
}

export interface Profile {
  /** By the clock. */
  readonly seconds: number;
  /** The slowest first. */
  readonly work: WorkTotals[];
  /** Outside all that work: plans, checks, garbage collection and your own code. */
  readonly otherSeconds: number;
}

type Totals = Map<WorkKind, { -readonly [Key in keyof WorkTotals]: WorkTotals[Key] }>;

const recordings = new Set<Totals>();

/** The time at which some work begins, or nothing if no profile is being taken. */
export function startClock(): number | undefined {
  return recordings.size > 0 ? performance.now() : undefined;
}

/** Adds one call, which `startClock` timed, to every profile that is being taken. */
export function account(kind: WorkKind, began: number, flops: number, bytes: number): void {
  const seconds = (performance.now() - began) / 1000;
  for (const recording of recordings) {
    let totals = recording.get(kind);
    if (totals === undefined) {
      // As −0 they are floats from the start, so that no caller loses its optimised code when they grow large.
      totals = { kind, calls: 0, seconds: -0, flops: -0, bytes: -0 };
      recording.set(kind, totals);
    }
    totals.calls++;
    totals.seconds += seconds;
    totals.flops += flops;
    totals.bytes += bytes;
  }
}

/**
 * Runs `compute`, which may be asynchronous, and sums up all that the back ends do for this thread
 * until it ends.
 *
 * @example
 * const { result, profile } = await profiled(() => dmrg(h, start));
 * console.table(profile.work);
 */
export async function profiled<T>(
  compute: () => T,
): Promise<{ result: Awaited<T>; profile: Profile }> {
  checkNoOptions("profiled", arguments, 1);
  if (typeof compute !== "function")
    throw invalidArgument("profiled", "the callback", "a function", compute);
  const recording: Totals = new Map();
  const began = performance.now();
  recordings.add(recording);
  try {
    const started = compute();
    const isThenable = typeof (started as PromiseLike<unknown> | undefined)?.then === "function";
    // Waiting for what has ended already would let other work in.
    const result = (isThenable ? await started : started) as Awaited<T>;
    const seconds = (performance.now() - began) / 1000;
    const work = [...recording.values()].sort((a, b) => b.seconds - a.seconds);
    return {
      result,
      profile: {
        seconds,
        work,
        // Reads that are under way together each count their wait.
        otherSeconds: Math.max(
          0,
          work.reduce((rest, totals) => rest - totals.seconds, seconds),
        ),
      },
    };
  } finally {
    recordings.delete(recording);
  }
}
