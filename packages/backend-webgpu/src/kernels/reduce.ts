/** Reductions, as a tree of passes in which each thread joins a few values. The order is fixed, and so is the result. */
import type { DType } from "@unitensor/core-storage";
import { type ReduceOp, sizeOf } from "@unitensor/core-storage/backend";
import type { Buffer } from "../queue/queue.js";
import type { GpuView } from "../storage.js";
import { arithmeticOf, FORM_FOR, familyOf, orderOf, valueBytes } from "../wgsl/numbers.js";
import { kernels, launch, walkOf } from "./launch.js";

const FAN_IN = 32;

// Each reduction declares a `Total`, the `START` for none, the `totalOf` an element, how to `join` two,
// and how to `finish` the line that begins at `at.x` into the result at `at.y`.

const accumulation =
  (op: "add" | "mul", start: string) =>
  (dtype: DType): string =>
    /* wgsl */ `
  ${arithmeticOf(dtype, FORM_FOR[op])}
  alias Total = Value;
  const START = ${start};
  fn totalOf(at: i32, index: u32) -> Total { return load${FORM_FOR[op]}_x(at); }
  fn join(a: Total, b: Total) -> Total { return ${op}Values(a, b); }
  fn finish(at: vec4i, total: Total) { store${FORM_FOR[op]}_out(at.y, total); }`;

/** Wide floats neither overflow nor underflow. */
const norm = (dtype: DType): string => /* wgsl */ `
  alias Total = Wide;
  const START = ZERO;
  fn totalOf(at: i32, index: u32) -> Total {
    let x = loadExact_x(at);
    return ${familyOf(dtype) === "real" ? "squared(x)" : "plus(squared(x.re), squared(x.im))"};
  }
  fn join(a: Total, b: Total) -> Total { return plus(a, b); }
  fn finish(at: vec4i, total: Total) { storeExact_out(at.y, squareRoot(total)); }`;

const extreme =
  (isLowest: boolean, bits: string) =>
  (dtype: DType): string =>
    /* wgsl */ `
  ${orderOf(dtype)}
  struct Total { key: vec2u, index: u32 }
  const START = Total(vec2u(), ~0u);
  fn totalOf(at: i32, index: u32) -> Total {
    let key = keyOf(read_x(at));
    return Total(select(key, ~key, ${isLowest} & !(HAS_NAN & isZero64(~key))), index);
  }
  fn join(a: Total, b: Total) -> Total {
    if (less64(a.key, b.key) | (all(a.key == b.key) & (b.index < a.index))) { return b; }
    return a;
  }
  fn finish(at: vec4i, total: Total) { write_out(at.y, ${bits}); }`;

const VALUE = "read_x(at.x + i32(total.index) * args.stride)";
const POSITION = "vec2u(total.index, 0u)";
const reductions: Readonly<Record<ReduceOp, (dtype: DType) => string>> = {
  sum: accumulation("add", "VALUE_ZERO"),
  prod: accumulation("mul", "VALUE_ONE"),
  norm,
  max: extreme(false, VALUE),
  min: extreme(true, VALUE),
  argmax: extreme(false, POSITION),
  argmin: extreme(true, POSITION),
};

const reduceKernel = kernels((op: ReduceOp, dtype: DType, result: DType) => ({
  fields: ["count", "lanes", "stride", "isFirst", "acrossLines"],
  sources: { x: dtype, earlier: { arrayOf: "Total" } },
  targets: { totals: { arrayOf: "Total" }, out: result },
  code: /* wgsl */ `
    ${reductions[op](dtype)}
    fn run(thread: i32) {
      // Neighbouring threads read neighbouring elements.
      let lines = args.threads / args.lanes;
      let line = select(thread / args.lanes, thread % lines, args.acrossLines != 0);
      let lane = select(thread % args.lanes, thread / lines, args.acrossLines != 0);
      let at = locate(line);
      var total = START;
      for (var i = u32(lane); i < u32(args.count); i += u32(args.lanes)) {
        var next = START;
        if (args.isFirst != 0) {
          next = totalOf(at.x + i32(i) * args.stride, i);
        } else {
          next = earlier[line * args.count + i32(i)];
        }
        total = join(total, next);
      }
      if (args.lanes > 1) { totals[line * args.lanes + lane] = total; } else { finish(at, total); }
    }`,
}));

export function reduce(op: ReduceOp, source: GpuView, target: GpuView): void {
  const { queue, dtype } = source.storage;
  const kernel = reduceKernel(op, dtype, target.storage.dtype);
  const lines = sizeOf(target.shape);
  const walk = walkOf(target.shape, [source, target]);
  const stride = source.strides[target.shape.length];
  const totalBytes =
    op === "sum" || op === "prod" ? valueBytes(dtype, FORM_FOR[op === "sum" ? "add" : "mul"]) : 16;

  const pass = (count: number, earlier: Buffer, isFirst: boolean): void => {
    const lanes = Math.max(1, Math.ceil(count / FAN_IN));
    using totals = queue.allocate(lanes > 1 ? lines * lanes * totalBytes : 0);
    launch(queue, kernel, {
      buffers: [source.storage.buffer, earlier, totals, target.storage.buffer],
      threads: lines * lanes,
      args: { count, lanes, stride, isFirst, acrossLines: isFirst && Math.abs(stride) > 1 },
      walk,
    });
    if (lanes > 1) pass(lanes, totals, false);
  };
  using none = queue.allocate(0);
  pass(source.shape[target.shape.length], none, true);
}
