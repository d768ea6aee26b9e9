/** WGSL cannot add floats atomically, so the values are sorted by place, and each run is summed as a tree. */
import type { DType } from "@unitensor/core-storage";
import { type IndexedView, sizeOf } from "@unitensor/core-storage/backend";
import { GpuStorage, type GpuView } from "../storage.js";
import { arithmeticOf } from "../wgsl/numbers.js";
import { kernels, launch, walkOf } from "./launch.js";
import { argsort } from "./sort.js";

const FAN_IN = 32;

const listKernel = kernels((dtype: DType) => ({
  fields: ["stride"],
  sources: { x: dtype, indices: { arrayOf: "i32" } },
  targets: { values: dtype, places: { arrayOf: "i32" } },
  code: /* wgsl */ `fn run(thread: i32) {
    let at = locate(thread);
    write_values(thread, read_x(at.z));
    places[thread] = at.x + indices[at.y] * args.stride;
  }`,
}));

const foldKernel = kernels((dtype: DType) => ({
  fields: ["spacing", "isLast"],
  sources: { places: { arrayOf: "i32" }, order: { arrayOf: "i32" } },
  targets: { values: dtype, out: dtype },
  code: /* wgsl */ `
    ${arithmeticOf(dtype)}
    fn startOfRun(member: i32) -> i32 {
      var low = 0;
      var high = member;
      while (low < high) {
        let middle = low + (high - low) / 2;
        if (places[order[middle]] < places[order[member]]) { low = middle + 1; } else { high = middle; }
      }
      return low;
    }
    fn run(thread: i32) {
      let rank = thread - startOfRun(thread);
      if (rank % args.spacing != 0 || rank / args.spacing % ${FAN_IN} != 0) { return; }
      let place = places[order[thread]];
      var total = VALUE_ZERO;
      if (args.isLast != 0) { total = load_out(place); }
      for (var k = 0; k <= min(${FAN_IN - 1}, (args.threads - 1 - thread) / args.spacing); k++) {
        let member = order[thread + k * args.spacing];
        if (places[member] != place) { break; }
        total = addValues(total, load_values(member));
      }
      if (args.isLast != 0) { store_out(place, total); } else { store_values(order[thread], total); }
    }`,
}));

export function scatterAdd(source: GpuView, target: IndexedView<GpuStorage>): void {
  const { queue, dtype } = source.storage;
  const threads = sizeOf(source.shape);
  using values = new GpuStorage(queue, dtype, threads);
  using places = new GpuStorage(queue, "int32", threads);
  using order = new GpuStorage(queue, "int32", threads);
  launch(queue, listKernel(dtype), {
    buffers: [source.storage, target.indices.storage, values, places].map(({ buffer }) => buffer),
    threads,
    args: { stride: target.stride },
    walk: walkOf(source.shape, [target, target.indices, source]),
  });
  const flat = { offset: 0, shape: [threads], strides: [1] };
  argsort({ storage: places, ...flat }, { storage: order, ...flat }, false);
  for (let spacing = 1; spacing === 1 || spacing < threads; spacing *= FAN_IN) {
    launch(queue, foldKernel(dtype), {
      buffers: [places, order, values, target.storage].map(({ buffer }) => buffer),
      threads,
      args: { spacing, isLast: spacing * FAN_IN >= threads },
    });
  }
}
