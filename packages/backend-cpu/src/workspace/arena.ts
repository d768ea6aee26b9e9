/**
 * The wasm memory in which the buffers of workspaces stay between calls. It works as a cache: when it is
 * full, the buffers that were used least recently move to ordinary arrays, and past a budget to a file.
 */
import { dtypes, type FloatArray, type FloatDType, LimitError } from "@unitensor/core-storage";
import { account, startClock } from "@unitensor/core-storage/backend";
import { MAX_THREADS, settings } from "../settings.js";
import { CpuStorage } from "../storage.js";
import { aligned } from "../wasm/memory.js";
import { MAX_BYTES, Scratch, scratchOf } from "../wasm/scratch.js";
import { FreeRanges } from "./free-ranges.js";
import type { Extent, ScratchFile } from "./scratch-file.js";

/** A buffer. It has no memory until it is first used. */
export class Residence {
  readonly dtype: FloatDType;
  readonly length: number;
  readonly bytes: number;
  /** Given while it is in the arena. */
  address: number | undefined;
  /** Given while it is outside. */
  outside: CpuStorage | undefined;
  /** Given while it is in the scratch file. */
  extent: Extent | undefined;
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
  /** How many times the room that one list of tasks needs it is to have. */
  readonly headroom?: number;
}

/** What a memory budget asks of an arena. */
export interface Overflow {
  /** For the arena and the buffers outside it together. */
  readonly room: number;
  /** A list of tasks that needs more is refused. */
  readonly maxBytes: number;
  readonly file: ScratchFile;
}

/** Pages that are never touched take no memory, so the least can be generous. */
export const DEFAULT_LIMITS: ArenaLimits = { least: 2 ** 28, most: Infinity };
/** The arena has this many times the room that one list of tasks needs, so that the lists of a step do not displace each other. */
const HEADROOM = 4;
/** Wasm memory never shrinks, so an empty arena of which more than this was touched is given up. */
const MAX_IDLE_BYTES = 2 ** 26;
/** Memory that was freed is not used again until the threads are joined, so past this much they are. */
const MAX_RETIRED_BYTES = 2 ** 22;
export const SMALL_FRAME_BYTES: number = 2 ** 20;

export class Arena {
  /** Of all buffers that are in memory. */
  usedBytes = 0;
  readonly #limits: ArenaLimits;
  readonly #overflow: Overflow | undefined;
  /** The buffers that are outside, the oldest first, and their size. */
  readonly #outside = new Set<Residence>();
  #outsideBytes = 0;
  readonly #residents: Residence[] = [];
  #scratch: Scratch | undefined;
  #capacity = 0;
  #free = new FreeRanges(0, 0);
  /** Freed while threads were at work, which may still use them. */
  #retired: Residence[] = [];
  #retiredBytes = 0;
  #highest = 0;
  #clock = 0;
  /** The residents at the time `#sortedAt`, the oldest last. A search for each eviction would grow as the square of a chain's length. */
  #byAge: Residence[] = [];
  #sortedAt = 0;

  constructor(limits: ArenaLimits = DEFAULT_LIMITS, overflow?: Overflow) {
    this.#limits = limits;
    this.#overflow = overflow;
  }

  /** The most bytes that can be in the arena at once. */
  get limit(): number {
    return Math.min(this.#limits.most, MAX_BYTES - reservedBytes());
  }

  /** Refuses work that needs more at once than the budget. */
  checkFits(bytes: number): void {
    const { maxBytes = Infinity } = this.#overflow ?? {};
    if (bytes > maxBytes)
      throw new LimitError(
        "LIMIT_EXCEEDED",
        `One step needs at least ${bytes} bytes at once, but the memory budget is ${Math.floor(maxBytes)}. Raise the budget, or lower the bond dimension.`,
      );
  }

  /** Brings these different buffers in together, and returns their memory, or nothing if they are too large. */
  admit(buffers: readonly Residence[]): Scratch | undefined {
    let bytes = 0;
    this.#clock++;
    for (const buffer of buffers) {
      bytes += buffer.bytes;
      buffer.lastUse = this.#clock;
    }
    this.checkFits(bytes);
    if (bytes > this.limit) return undefined;
    const { least, headroom = HEADROOM } = this.#limits;
    const shared = settings().threads > 1;
    const pool = this.#scratch?.pool;
    // A thread that was given up on may yet write to the memory that it had.
    const isSuitable = this.#scratch && shared === (pool !== undefined) && !pool?.isBroken;
    if (!isSuitable || this.#capacity < Math.min(headroom * bytes, this.limit))
      this.#replace(Math.min(Math.max(least, 2 * headroom * bytes), this.limit), shared);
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
    if (buffer.outside === undefined) {
      const { data } = this.#addOutside(buffer);
      if (buffer.extent) this.#fetch(buffer, data as FloatArray);
    }
    return buffer.outside?.data as FloatArray;
  }

  /** Copies the elements of a buffer, and leaves it where it is. */
  copyOut(buffer: Residence, target: FloatArray): void {
    if (buffer.extent) this.#overflow?.file.read(buffer.extent, target);
    else transfer(this.arrayOf(buffer), target);
  }

  prefetch({ extent }: Residence): void {
    if (extent) this.#overflow?.file.prefetch(extent);
  }

  free(buffer: Residence): void {
    this.#dropOutside(buffer);
    if (buffer.extent) this.#overflow?.file.free(buffer.extent);
    buffer.extent = undefined;
    if (buffer.address === undefined) return;
    this.#retired.push(buffer);
    this.#retiredBytes += buffer.bytes;
    const isLast = this.#retired.length === this.#residents.length;
    if (!this.#scratch?.isBusy || isLast || this.#retiredBytes > MAX_RETIRED_BYTES) this.join();
    // A state in the file will be measured, and a new memory would stand beside this one until it is collected.
    if (isLast && this.#highest > MAX_IDLE_BYTES && !this.#overflow?.file.bytes) this.#release();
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
    this.#free = new FreeRanges(start, start + capacity);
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
      const address = this.#free.take(buffer.bytes);
      if (address !== undefined) {
        this.#settle(buffer, address);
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

  #settle(buffer: Residence, address: number): void {
    buffer.address = address;
    this.usedBytes += buffer.bytes;
    this.#highest = Math.max(this.#highest, address + buffer.bytes);
    buffer.position = this.#residents.push(buffer) - 1;
    if (buffer.extent) this.#fetch(buffer, this.arrayOf(buffer));
    if (buffer.outside === undefined) return;
    transfer(buffer.outside.data as FloatArray, this.arrayOf(buffer));
    this.#dropOutside(buffer);
  }

  #fetch(buffer: Residence, target: FloatArray): void {
    const [{ file }, extent] = [this.#overflow as Overflow, buffer.extent as Extent];
    file.read(extent, target);
    file.free(extent);
    buffer.extent = undefined;
  }

  #addOutside(buffer: Residence): CpuStorage {
    buffer.outside = CpuStorage.allocate(buffer.dtype, buffer.length, false);
    if (this.#overflow) this.#outside.add(buffer);
    this.#outsideBytes += buffer.bytes;
    this.usedBytes += buffer.bytes;
    return buffer.outside;
  }

  #dropOutside(buffer: Residence): void {
    if (buffer.outside === undefined) return;
    buffer.outside.free();
    buffer.outside = undefined;
    this.#outside.delete(buffer);
    this.#outsideBytes -= buffer.bytes;
    this.usedBytes -= buffer.bytes;
  }

  #evictAll(): void {
    this.join();
    while (this.#residents.length > 0) this.#evict(this.#residents[0]);
  }

  #evict(buffer: Residence): void {
    const { room = Infinity, file } = this.#overflow ?? {};
    const spare = room - this.#capacity - buffer.bytes;
    for (const older of this.#outside) {
      if (this.#outsideBytes <= spare) break;
      older.extent = file?.write(this.arrayOf(older));
      this.#dropOutside(older);
    }
    const data = this.arrayOf(buffer);
    if (spare < 0) buffer.extent = file?.write(data);
    else transfer(data, this.#addOutside(buffer).data as FloatArray);
    this.#vacate(buffer);
  }

  #vacate(buffer: Residence): void {
    this.#free.giveBack(buffer.address as number, buffer.bytes);
    this.usedBytes -= buffer.bytes;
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
