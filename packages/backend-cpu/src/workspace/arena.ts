/**
 * The wasm memory in which the buffers of workspaces stay between calls. It works as a cache: when it is
 * full, the buffers that were used least recently move to ordinary arrays, so their total has no limit.
 */
import { dtypes, type FloatArray, type FloatDType } from "@unitensor/core-storage";
import { account, startClock } from "@unitensor/core-storage/backend";
import { MAX_THREADS, settings } from "../settings.js";
import { CpuStorage } from "../storage.js";
import { aligned } from "../wasm/memory.js";
import { MAX_BYTES, Scratch, scratchOf } from "../wasm/scratch.js";

/** A buffer. It has no memory until it is first used. */
export class Residence {
  readonly dtype: FloatDType;
  readonly length: number;
  readonly bytes: number;
  /** Given while it is in the arena. */
  address: number | undefined;
  /** Given while it is outside. */
  outside: CpuStorage | undefined;
  lastUse = 0;
  /** Among those in the arena. */
  position = 0;

  constructor(dtype: FloatDType, length: number) {
    this.dtype = dtype;
    this.length = length;
    this.bytes = aligned(Math.max(length, 1) * dtypes[dtype].bytes);
  }
}

/** The bytes that an arena has for buffers. */
export interface ArenaLimits {
  readonly least: number;
  readonly most: number;
}

/** Pages that are never touched take no memory, so the least can be generous. */
const DEFAULT_LIMITS: ArenaLimits = { least: 2 ** 28, most: Infinity };
/** The arena has this many times the room that one list of tasks needs, so that the lists of a step do not displace each other. */
const HEADROOM = 4;
/** Wasm memory never shrinks, so an empty arena of which more than this was touched is given up. */
const MAX_IDLE_BYTES = 2 ** 26;
/** Memory that was freed is not used again until the threads are joined, so past this much they are. */
const MAX_RETIRED_BYTES = 2 ** 22;
export const SMALL_FRAME_BYTES: number = 2 ** 20;

export class Arena {
  readonly #limits: ArenaLimits;
  readonly #residents: Residence[] = [];
  #scratch: Scratch | undefined;
  #capacity = 0;
  /** The free ranges, ascending. */
  #gaps: { start: number; end: number }[] = [];
  /** Freed while threads were at work, which may still use them. */
  #retired: Residence[] = [];
  #retiredBytes = 0;
  #highest = 0;
  #clock = 0;
  /** The residents at the time `#sortedAt`, the oldest last. A search for each eviction would grow as the square of a chain's length. */
  #byAge: Residence[] = [];
  #sortedAt = 0;

  constructor(limits: ArenaLimits = DEFAULT_LIMITS) {
    this.#limits = limits;
  }

  /** The most bytes that can be in the arena at once. */
  get limit(): number {
    return Math.min(this.#limits.most, MAX_BYTES - reservedBytes());
  }

  /** Brings these different buffers in together, and returns their memory, or nothing if they are too large. */
  admit(buffers: readonly Residence[]): Scratch | undefined {
    let bytes = 0;
    this.#clock++;
    for (const buffer of buffers) {
      bytes += buffer.bytes;
      buffer.lastUse = this.#clock;
    }
    if (bytes > this.limit) return undefined;
    const shared = settings().threads > 1;
    const pool = this.#scratch?.pool;
    // A thread that was given up on may yet write to the memory that it had.
    const isSuitable = this.#scratch && shared === (pool !== undefined) && !pool?.isBroken;
    if (!isSuitable || this.#capacity < Math.min(HEADROOM * bytes, this.limit))
      this.#replace(
        Math.min(Math.max(this.#limits.least, 2 * HEADROOM * bytes), this.limit),
        shared,
      );
    let placed = 0;
    while (placed < buffers.length && this.#place(buffers[placed])) placed++;
    if (placed < buffers.length) {
      // Those that were in have left only gaps that are too small.
      this.#evictAll();
      for (const buffer of buffers) this.#place(buffer);
    }
    return this.#scratch;
  }

  /** Brings a buffer in, if that displaces none of those that were admitted last. */
  tryAdmit(buffer: Residence): boolean {
    if (this.#scratch === undefined || buffer.bytes > this.#capacity / 2)
      return buffer.address !== undefined;
    buffer.lastUse = this.#clock;
    return this.#place(buffer);
  }

  /** The elements of a buffer, wherever it lies, until the next buffer is admitted. */
  arrayOf(buffer: Residence): FloatArray {
    this.join();
    const { dtype, address, length } = buffer;
    if (address !== undefined) return (this.#scratch as Scratch).array(dtype, address, length);
    buffer.outside ??= CpuStorage.allocate(dtype, length, false);
    return buffer.outside.data as FloatArray;
  }

  free(buffer: Residence): void {
    buffer.outside?.free();
    buffer.outside = undefined;
    if (buffer.address === undefined) return;
    this.#retired.push(buffer);
    this.#retiredBytes += buffer.bytes;
    const isLast = this.#retired.length === this.#residents.length;
    if (!this.#scratch?.isBusy || isLast || this.#retiredBytes > MAX_RETIRED_BYTES) this.join();
    if (isLast && this.#highest > MAX_IDLE_BYTES) this.#release();
  }

  /** Finishes the tasks that threads are at work on, after which the caller may touch any buffer. */
  join(): void {
    this.#scratch?.join();
    while (this.#retired.length > 0) this.#vacate(this.#retired.pop() as Residence);
    this.#retiredBytes = 0;
  }

  #replace(capacity: number, shared: boolean): void {
    this.#evictAll();
    this.#release();
    const start = reservedBytes();
    this.#scratch = new Scratch(start + capacity, shared);
    this.#capacity = capacity;
    this.#gaps = [{ start, end: start + capacity }];
  }

  #release(): void {
    this.#scratch?.pool?.reset();
    this.#scratch = undefined;
    this.#byAge = [];
    this.#highest = 0;
  }

  /** False if only buffers of the current admission are left to displace. */
  #place(buffer: Residence): boolean {
    while (buffer.address === undefined) {
      const gaps = this.#gaps;
      for (let i = 0; i < gaps.length; i++)
        if (gaps[i].end - gaps[i].start >= buffer.bytes) {
          this.#settle(buffer, i);
          return true;
        }
      if (this.#retired.length > 0) {
        this.join();
        continue;
      }
      const oldest = this.#takeOldest();
      if (oldest === undefined) return false;
      this.#evict(oldest);
    }
    return true;
  }

  /** The resident that was used least recently, unless that was in the current admission. */
  #takeOldest(): Residence | undefined {
    for (let isFresh = false; ; isFresh = true) {
      for (let next = this.#byAge.pop(); next; next = this.#byAge.pop())
        if (next.address !== undefined && next.lastUse < this.#sortedAt) return next;
      if (isFresh) return undefined;
      this.#byAge = this.#residents.toSorted((a, b) => b.lastUse - a.lastUse);
      this.#sortedAt = this.#clock;
    }
  }

  #settle(buffer: Residence, position: number): void {
    const gap = this.#gaps[position];
    buffer.address = gap.start;
    gap.start += buffer.bytes;
    if (gap.start === gap.end) this.#gaps.splice(position, 1);
    this.#highest = Math.max(this.#highest, gap.start);
    buffer.position = this.#residents.push(buffer) - 1;
    if (buffer.outside === undefined) return;
    transfer(buffer.outside.data as FloatArray, this.arrayOf(buffer));
    buffer.outside.free();
    buffer.outside = undefined;
  }

  #evictAll(): void {
    this.join();
    while (this.#residents.length > 0) this.#evict(this.#residents[0]);
  }

  #evict(buffer: Residence): void {
    const outside = CpuStorage.allocate(buffer.dtype, buffer.length, false);
    transfer(this.arrayOf(buffer), outside.data as FloatArray);
    buffer.outside = outside;
    this.#vacate(buffer);
  }

  #vacate(buffer: Residence): void {
    const gaps = this.#gaps;
    const start = buffer.address as number;
    const end = start + buffer.bytes;
    let next = 0;
    while (next < gaps.length && gaps[next].start < start) next++;
    const joinsNext = next < gaps.length && gaps[next].start === end;
    if (next > 0 && gaps[next - 1].end === start)
      gaps[next - 1].end = joinsNext ? gaps.splice(next, 1)[0].end : end;
    else if (joinsNext) gaps[next].start = start;
    else gaps.splice(next, 0, { start, end });
    buffer.address = undefined;
    const moved = this.#residents.pop() as Residence;
    if (moved === buffer) return;
    moved.position = buffer.position;
    this.#residents[moved.position] = moved;
  }
}

let laneBytes: number | undefined;

/** Every memory begins with a GEMM work space for each thread, and then a frame for a small list of tasks on one thread. */
export function smallFrameAddress(): number {
  laneBytes ??= scratchOf(0).kernels("float64").GEMM_WORK_BYTES.value as number;
  return aligned(MAX_THREADS * laneBytes);
}

const reservedBytes = (): number => smallFrameAddress() + SMALL_FRAME_BYTES;

export function transfer(source: FloatArray, target: FloatArray): void {
  const began = startClock();
  target.set(source);
  if (began !== undefined) account("transfer", began, 0, 2 * source.byteLength);
}
