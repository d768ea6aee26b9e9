/** What the stages of a run share: how they report, and how they are kept for later. */
import type { Device } from "@unitensor/core-tensor";
import type { Product } from "../models/terms.js";
import type { SweepProgress, SweepRecord } from "../mps/dmrg/options.js";
import type { InfiniteMps } from "../mps/infinite/mps.js";
import type { Mps } from "../mps/mps.js";
import type { Frame } from "./results.js";

/** Keeps, under the name of each stage, its latest state with some plain data. */
export interface Store {
  load(stage: string): Promise<{ state: Mps | InfiniteMps; progress: unknown } | undefined>;
  save(stage: string, state: Mps | InfiniteMps, progress: unknown): Promise<void>;
}

export interface SolveOptions {
  /** The position in `model.points`. 0 if left out. */
  readonly point?: number;
  /** The CPU if left out. Measurements are always made there. */
  readonly device?: Device;
  /** Called as a stage begins: `ground`, `excited-1` and so on, or `evolved`. `done` sweeps or steps were made in an earlier run. */
  readonly onStage?: (stage: {
    readonly name: string;
    readonly done: number;
    readonly mpoDim: number;
  }) => void;
  readonly onSweep?: (record: SweepRecord) => void;
  readonly onProgress?: (progress: SweepProgress) => void;
  /** Called with each measurement of a quench. */
  readonly onFrame?: (frame: Frame) => void;
  readonly signal?: AbortSignal;
}

export interface StageOptions extends Omit<SolveOptions, "point"> {
  readonly store?: Store;
}

/** A short text that changes with any plain data. It is FNV-1a, twice, and guards against mistakes alone. */
export function digestOf(data: unknown): string {
  const text = JSON.stringify(data);
  return [0x811c9dc5, 0x050c5d1f]
    .map((start) => {
      let hash = start;
      for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
      return (hash >>> 0).toString(16).padStart(8, "0");
    })
    .join("");
}

/** The same for terms that are the same in any order, and but for rounding. */
export function digestOfTerms(terms: readonly Product[]): string {
  const written = terms.map(({ coefficient: { re, im }, source }) =>
    JSON.stringify([
      Number(re.toPrecision(13)),
      Number(im.toPrecision(13)),
      source.slice(source.length % 2),
    ]),
  );
  return digestOf(written.sort());
}
