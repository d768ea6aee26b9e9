/** Running sums and products: the totals of short pieces are scanned in turn, and then start each piece. */
import type { DType } from "@unitensor/core-storage";
import type { Buffer } from "../queue/queue.js";
import type { GpuView } from "../storage.js";
import { arithmeticOf, FORM_FOR, valueBytes } from "../wgsl/numbers.js";
import { kernels, launch } from "./launch.js";
import { linesOf } from "./lines.js";

const PIECE = 32;

const scanKernel = kernels((op: "add" | "mul", dtype: DType) => ({
  fields: ["count", "pieces", "sourceStride", "targetStride", "isOutermost", "onlyTotals"],
  sources: { x: dtype, values: { arrayOf: "Value" }, carries: { arrayOf: "Value" } },
  targets: { results: { arrayOf: "Value" }, out: dtype },
  code: /* wgsl */ `
    ${arithmeticOf(dtype, FORM_FOR[op])}
    fn run(thread: i32) {
      let line = thread / args.pieces;
      let first = thread % args.pieces * ${PIECE};
      let at = locate(line);
      var hasTotal = args.onlyTotals == 0 && first > 0;
      var total = VALUE_ZERO;
      if (hasTotal) { total = carries[thread - 1]; }
      for (var i = first; i - first < min(${PIECE}, args.count - first); i++) {
        var next = VALUE_ZERO;
        if (args.isOutermost != 0) { next = load${FORM_FOR[op]}_x(at.x + i * args.sourceStride); } else { next = values[line * args.count + i]; }
        if (hasTotal) { total = ${op}Values(total, next); } else { total = next; }
        hasTotal = true;
        if (args.onlyTotals != 0) { continue; }
        if (args.isOutermost != 0) { store${FORM_FOR[op]}_out(at.y + i * args.targetStride, total); } else { results[line * args.count + i] = total; }
      }
      if (args.onlyTotals != 0) { results[thread] = total; }
    }`,
}));

export function scan(op: "add" | "mul", source: GpuView, target: GpuView): void {
  const { queue, dtype } = source.storage;
  const { lines, length, walk, sourceStride, targetStride } = linesOf(source, target);

  /** Scans `count` values of each line: the source's into the target, or else `values` into `results`. */
  const scanLevel = (
    count: number,
    values: Buffer,
    results: Buffer,
    isOutermost: boolean,
  ): void => {
    const pieces = Math.ceil(count / PIECE);
    const bytes = pieces > 1 ? lines * pieces * valueBytes(dtype, FORM_FOR[op]) : 0;
    using totals = queue.allocate(bytes);
    using carries = queue.allocate(bytes);
    const pass = (written: Buffer, onlyTotals: boolean): void =>
      launch(queue, scanKernel(op, dtype), {
        buffers: [source.storage.buffer, values, carries, written, target.storage.buffer],
        threads: lines * pieces,
        args: { count, pieces, sourceStride, targetStride, isOutermost, onlyTotals },
        walk,
      });
    if (pieces > 1) {
      pass(totals, true);
      scanLevel(pieces, totals, carries, false);
    }
    pass(results, false);
  };
  using noValues = queue.allocate(0);
  using noResults = queue.allocate(0);
  scanLevel(length, noValues, noResults, true);
}
