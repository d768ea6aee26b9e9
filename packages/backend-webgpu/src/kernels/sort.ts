/** A stable merge sort of positions. In each pass, every element finds its place by a search in the other run. */
import type { DType } from "@unitensor/core-storage";
import type { GpuView } from "../storage.js";
import { orderOf } from "../wgsl/numbers.js";
import { kernels, launch } from "./launch.js";
import { linesOf } from "./lines.js";

const mergeKernel = kernels((dtype: DType) => ({
  fields: ["count", "width", "sourceStride", "targetStride", "descending", "isLast"],
  sources: { x: dtype, runs: { arrayOf: "i32" } },
  targets: { merged: { arrayOf: "i32" }, out: { arrayOf: "i32" } },
  code: /* wgsl */ `
    ${orderOf(dtype)}
    fn positionAt(lineStart: i32, i: i32) -> i32 {
      if (args.width == 1) { return i; }
      return runs[lineStart + i];
    }
    fn keyAt(at: i32, position: i32) -> vec2u {
      let key = keyOf(read_x(at + position * args.sourceStride));
      return select(key, ~key, args.descending != 0);
    }
    fn run(thread: i32) {
      let i = thread % args.count;
      let lineStart = thread - i;
      let at = locate(thread / args.count);
      let position = positionAt(lineStart, i);
      let key = keyAt(at.x, position);
      let own = i & -args.width;
      let other = own ^ args.width;
      var low = 0;
      var high = clamp(args.count - other, 0, args.width);
      while (low < high) {
        let middle = low + (high - low) / 2;
        let rival = keyAt(at.x, positionAt(lineStart, other + middle));
        if (less64(rival, key) | (all(rival == key) & (other < own))) { low = middle + 1; } else { high = middle; }
      }
      let place = min(own, other) + (i - own) + low;
      if (args.isLast != 0) { out[at.y + place * args.targetStride] = position; } else { merged[lineStart + place] = position; }
    }`,
}));

export function argsort(source: GpuView, target: GpuView, descending: boolean): void {
  const { queue, dtype } = source.storage;
  const { lines, length: count, walk, sourceStride, targetStride } = linesOf(source, target);
  using first = queue.allocate(4 * lines * count);
  using second = queue.allocate(4 * lines * count);
  const turns = [first, second];
  for (let width = 1; width === 1 || width < count; width *= 2) {
    launch(queue, mergeKernel(dtype), {
      buffers: [source.storage.buffer, ...turns.reverse(), target.storage.buffer],
      threads: lines * count,
      args: { count, width, sourceStride, targetStride, descending, isLast: 2 * width >= count },
      walk,
    });
  }
}
