import { type ProgramSpec, sourcesOf } from "@unitensor/core-storage/backend";
import { aligned } from "../wasm/memory.js";

/** Where and when each buffer of a program lives in scratch. */
export interface Placement {
  readonly addresses: number[];
  /** For each step, the buffers that it uses first, and those that it uses last. */
  readonly opens: number[][];
  readonly closes: number[][];
  /** The first address that no buffer uses. */
  readonly end: number;
}

/** From this many bytes on, gaps between buffers are worth a second try, whose time is quadratic in their number. */
const WORTH_PACKING = 2 ** 22;
const MAX_PACKED = 8192;

/** Puts a buffer in the lowest gap among `others`, which ascend by address. Returns its place among them. */
function fit(
  buffer: number,
  others: readonly number[],
  sizes: readonly number[],
  addresses: number[],
  start: number,
): number {
  let address = start;
  let place = 0;
  for (; place < others.length && addresses[others[place]] < address + sizes[buffer]; place++)
    address = Math.max(address, addresses[others[place]] + sizes[others[place]]);
  addresses[buffer] = address;
  return place;
}

/** Gives each buffer an address from `start` on, for the steps that need it. */
export function placeBuffers(
  { buffers, steps }: ProgramSpec,
  elementBytes: number,
  start: number,
): Placement {
  const opens: number[][] = steps.map(() => []);
  const closes: number[][] = steps.map(() => []);
  const [first, last] = [buffers.map(() => -1), buffers.map(() => -1)];
  steps.forEach((step, index) => {
    for (const buffer of [...sourcesOf(step), step.target]) {
      if (first[buffer] < 0) {
        opens[index].push(buffer);
        first[buffer] = index;
      }
      last[buffer] = index;
    }
  });
  const used = opens.flat();
  for (const buffer of used) closes[last[buffer]].push(buffer);
  const sizes = buffers.map(({ length }) => aligned(length * elementBytes));
  const withEnd = (addresses: number[]): Placement => ({
    addresses,
    opens,
    closes,
    end: used.reduce((end, buffer) => Math.max(end, addresses[buffer] + sizes[buffer]), start),
  });

  const inTurn = buffers.map(() => start);
  let live: number[] = [];
  for (const buffer of used) {
    live = live.filter((other) => last[other] >= first[buffer]);
    live.splice(fit(buffer, live, sizes, inTurn, start), 0, buffer);
  }
  const quick = withEnd(inTurn);
  if (quick.end - start < WORTH_PACKING || used.length > MAX_PACKED) return quick;

  // With the largest first, no small buffer stands in a large one's way.
  const bySize = buffers.map(() => start);
  const placed: number[] = [];
  for (const buffer of used.toSorted((a, b) => sizes[b] - sizes[a])) {
    const beside = placed.filter(
      (other) => first[other] <= last[buffer] && first[buffer] <= last[other],
    );
    fit(
      buffer,
      beside.sort((a, b) => bySize[a] - bySize[b]),
      sizes,
      bySize,
      start,
    );
    placed.push(buffer);
  }
  const packed = withEnd(bySize);
  return packed.end < quick.end ? packed : quick;
}
