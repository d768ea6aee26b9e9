/** All the blocks of a copy in one dispatch, with a thread for each element. */
import { type DType, isIntegral, realOf } from "@unitensor/core-storage";
import {
  type BlockCopy,
  type CopyStep,
  type Prepared,
  simplifyAxes,
  sizeOf,
} from "@unitensor/core-storage/backend";
import type { Queue } from "../queue/queue.js";
import type { GpuStorage } from "../storage.js";
import { arithmeticOf } from "../wgsl/numbers.js";
import { kernels, launch } from "./launch.js";
import { type Row, TABLE_SEARCH, Table } from "./table.js";

/** The two words that `scaleValue` takes. */
function scaleWords(scale: number, dtype: DType): Int32Array {
  if (isIntegral(dtype)) return Int32Array.of(scale, scale >> 31);
  return new Int32Array(
    (realOf(dtype) === "float32" ? Float32Array.of(scale, 0) : Float64Array.of(scale)).buffer,
  );
}

function rowOf(block: BlockCopy, dtype: DType): Row {
  const { shape, sourceOffset, sourceStrides, targetOffset, targetStrides, scale = 1 } = block;
  const axes = simplifyAxes(shape, [sourceStrides, targetStrides]).reverse();
  return {
    items: sizeOf(shape),
    words: [
      sourceOffset,
      targetOffset,
      Number(scale !== 1),
      ...scaleWords(scale, dtype),
      axes.length,
      ...axes.flatMap(({ size, strides }) => [size, ...strides]),
    ],
  };
}

const blockCopyKernel = kernels((dtype: DType) => ({
  fields: ["rows", "offset", "conjugate", "accumulate"],
  sources: { table: { arrayOf: "i32" }, x: dtype },
  targets: { out: dtype },
  code: /* wgsl */ `
    ${arithmeticOf(dtype)}
    ${TABLE_SEARCH}
    fn pairAt(word: i32) -> vec2i { return vec2i(table[word], table[word + 1]); }
    fn run(thread: i32) {
      let found = findRow(thread);
      let row = found.x;
      var at = pairAt(row) + vec2i(args.offset, 0);
      var rest = u32(found.y);
      for (var axis = 0; axis < table[row + 5]; axis++) {
        let size = u32(table[row + 6 + 3 * axis]);
        at += i32(rest % size) * pairAt(row + 7 + 3 * axis);
        rest /= size;
      }
      let isScaled = table[row + 2];
      if ((isScaled | args.conjugate | args.accumulate) == 0) {
        write_out(at.y, read_x(at.x));
        return;
      }
      var value = conjugateIf(load_x(at.x), args.conjugate);
      if (isScaled != 0) { value = scaleValue(value, bitcast<vec2u>(pairAt(row + 3))); }
      if (args.accumulate != 0) { value = addValues(load_out(at.y), value); }
      store_out(at.y, value);
    }`,
}));

export function prepareCopy(queue: Queue, step: CopyStep, dtype: DType): Prepared<GpuStorage> {
  const { blocks, conjugate = false, accumulate = false } = step;
  const table = new Table(
    queue,
    blocks.map((block) => rowOf(block, dtype)),
  );
  return {
    run: ([{ storage, offset }], [target]) =>
      launch(queue, blockCopyKernel(dtype), {
        buffers: [table.buffer, storage.buffer, target.buffer],
        threads: table.items,
        args: { rows: table.rows, offset, conjugate, accumulate },
      }),
    dispose: table.dispose,
  };
}
