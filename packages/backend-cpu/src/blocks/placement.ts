import { type ProgramSpec, sourcesOf } from "@unitensor/core-storage/backend";
import { aligned } from "../wasm/scratch.js";

/** Where and when each buffer of a program lives in scratch. */
export interface Placement {
  readonly addresses: number[];
  /** For each step, the buffers that it uses first, and those that it uses last. */
  readonly opens: number[][];
  readonly closes: number[][];
  /** The first address that no buffer uses. */
  readonly end: number;
}

/** Gives each buffer the lowest free address from `start` on, for the steps that need it. */
export function placeBuffers(
  { buffers, steps }: ProgramSpec,
  elementBytes: number,
  start: number,
): Placement {
  const opens: number[][] = steps.map(() => []);
  const closes: number[][] = steps.map(() => []);
  const lastUse = new Map<number, number>();
  steps.forEach((step, index) => {
    for (const buffer of [...sourcesOf(step), step.target]) {
      if (!lastUse.has(buffer)) opens[index].push(buffer);
      lastUse.set(buffer, index);
    }
  });
  for (const [buffer, index] of lastUse) closes[index].push(buffer);

  const addresses = buffers.map(() => start);
  const sizes = buffers.map(({ length }) => aligned(length * elementBytes));
  let live: number[] = [];
  let end = start;
  for (let index = 0; index < steps.length; index++) {
    for (const buffer of opens[index]) {
      // `live` ascends by address, so the first gap that fits is the lowest.
      let address = start;
      let place = 0;
      for (; place < live.length && addresses[live[place]] < address + sizes[buffer]; place++) {
        address = addresses[live[place]] + sizes[live[place]];
      }
      addresses[buffer] = address;
      live.splice(place, 0, buffer);
      end = Math.max(end, address + sizes[buffer]);
    }
    live = live.filter((buffer) => lastUse.get(buffer) !== index);
  }
  return { addresses, opens, closes, end };
}
