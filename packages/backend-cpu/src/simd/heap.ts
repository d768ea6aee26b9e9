/**
 * The memory of the element-wise kernels. Large arrays that they work on move into its heap while there is room,
 * since copying them in and out would take longer than most ops.
 */
import { trialMemory } from "../wasm/memory.js";

/** The kernels' constants and their pieces come first. */
const FIRST_PAGES = 3;
const HEAP_PAGES = 2048;
const PAGE_BYTES = 2 ** 16;
/** Kernels read a little past an array's end, and arrays a whole number of pages apart would evict each other from the cache. */
const PADDING = 320;

/** The gaps, by their addresses. */
const gaps: { start: number; end: number }[] = [];
let memory: WebAssembly.Memory | undefined;

/** Each takes about 10 GB of addresses, and a solver cannot run without them. */
const NEEDED_MEMORIES = 3;

/** Nothing if the process is short of addresses, as under `ulimit -v`. */
export function kernelMemory(): WebAssembly.Memory | undefined {
  if (memory) return memory;
  const needed: WebAssembly.Memory[] = [];
  while (needed.length < NEEDED_MEMORIES) {
    const trial = trialMemory(0);
    if (trial === undefined) return undefined;
    needed.push(trial);
  }
  memory = trialMemory(FIRST_PAGES + HEAP_PAGES);
  if (memory) gaps.push({ start: FIRST_PAGES * PAGE_BYTES, end: memory.buffer.byteLength });
  return memory;
}

/** A span of the heap. */
export interface Span {
  readonly buffer: ArrayBuffer;
  readonly start: number;
  readonly end: number;
}

function vacate({ start, end }: Span): void {
  const next = gaps.findIndex((gap) => gap.start >= end);
  const place = next < 0 ? gaps.length : next;
  const gap = { start, end: gaps[place]?.start === end ? gaps.splice(place, 1)[0].end : end };
  if (gaps[place - 1]?.end === start) gaps[place - 1].end = gap.end;
  else gaps.splice(place, 0, gap);
}

const abandoned = new FinalizationRegistry<Span>(vacate);

/** The lowest span that fits, if any. It is given back by `releaseSpan`, or once its `owner` is garbage. */
export function takeSpan(bytes: number, owner: object): Span | undefined {
  const size = Math.ceil(bytes / 64) * 64 + PADDING;
  const place = gaps.findIndex(({ start, end }) => end - start >= size);
  if (place < 0) return undefined;
  const gap = gaps[place];
  const span = {
    buffer: (memory as WebAssembly.Memory).buffer,
    start: gap.start,
    end: gap.start + size,
  };
  gap.start += size;
  if (gap.start === gap.end) gaps.splice(place, 1);
  abandoned.register(owner, span, span);
  return span;
}

export function releaseSpan(span: Span): void {
  if (abandoned.unregister(span)) vacate(span);
}
