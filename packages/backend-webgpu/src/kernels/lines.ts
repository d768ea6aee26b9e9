import { sizeOf } from "@unitensor/core-storage/backend";
import type { GpuView } from "../storage.js";
import { walkOf } from "./launch.js";

interface Lines {
  readonly lines: number;
  readonly length: number;
  /** To the start of each line. */
  readonly walk: number[];
  readonly sourceStride: number;
  readonly targetStride: number;
}

/** Two views of one shape, as lines along their last axis. */
export function linesOf(source: GpuView, target: GpuView): Lines {
  const last = source.shape.length - 1;
  const outer = source.shape.slice(0, last);
  return {
    lines: sizeOf(outer),
    length: source.shape[last],
    walk: walkOf(outer, [source, target]),
    sourceStride: source.strides[last],
    targetStride: target.strides[last],
  };
}
