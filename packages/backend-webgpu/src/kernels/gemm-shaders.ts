/** Two ways to multiply a whole list of matrices in one dispatch. */
import type { DType } from "@unitensor/core-storage";
import type { BlockProduct } from "@unitensor/core-storage/backend";
import { arithmeticOf, valueBytes } from "../wgsl/numbers.js";
import type { Shader } from "../wgsl/shader.js";
import { kernels } from "./launch.js";
import { TABLE_SEARCH } from "./table.js";

const FIELDS = [
  "rows",
  "leftOffset",
  "rightOffset",
  "conjugateLeft",
  "conjugateRight",
  "accumulate",
  "lanes",
  "isLast",
] as const;
export type GemmField = (typeof FIELDS)[number];

/** The words that `productAt` reads. */
export function wordsOf({ m, n, k, left, right, target }: BlockProduct): number[] {
  return [
    m,
    n,
    k,
    ...[left, right, target].flatMap(({ offset, rowStride, columnStride }) => [
      offset,
      rowStride,
      columnStride,
    ]),
  ];
}

function gemmShader(dtype: DType, code: string): Shader<GemmField> {
  return {
    fields: FIELDS,
    sources: {
      table: { arrayOf: "i32" },
      left: dtype,
      right: dtype,
      earlier: { arrayOf: "Value" },
    },
    targets: { partials: { arrayOf: "Value" }, out: dtype },
    code: /* wgsl */ `
      ${arithmeticOf(dtype)}
      ${TABLE_SEARCH}
      // Each matrix is its offset, row stride and column stride.
      struct Product { m: i32, n: i32, k: i32, left: vec3i, right: vec3i, out: vec3i }
      fn tripleAt(word: i32) -> vec3i { return vec3i(table[word], table[word + 1], table[word + 2]); }
      fn productAt(row: i32) -> Product {
        return Product(table[row], table[row + 1], table[row + 2], tripleAt(row + 3), tripleAt(row + 6), tripleAt(row + 9));
      }
      fn leftEntry(product: Product, i: i32, p: i32) -> Value {
        return conjugateIf(load_left(args.leftOffset + dot(product.left, vec3i(1, i, p))), args.conjugateLeft);
      }
      fn rightEntry(product: Product, p: i32, j: i32) -> Value {
        return conjugateIf(load_right(args.rightOffset + dot(product.right, vec3i(1, p, j))), args.conjugateRight);
      }
      fn storeEntry(product: Product, i: i32, j: i32, sum: Value) {
        if (i >= product.m || j >= product.n) { return; }
        let at = dot(product.out, vec3i(1, i, j));
        var value = sum;
        if (args.accumulate != 0) { value = addValues(load_out(at), value); }
        store_out(at, value);
      }
      ${code}`,
  };
}

/** For small and thin products. `lanes` threads share the sum of each entry, and leave it in parts if they are several. */
export const entryKernel = kernels((dtype: DType) =>
  gemmShader(
    dtype,
    /* wgsl */ `fn run(thread: i32) {
      let found = findRow(thread / args.lanes);
      let product = productAt(found.x);
      let i = found.y / product.n;
      let j = found.y % product.n;
      var sum = VALUE_ZERO;
      for (var p = u32(thread % args.lanes); p < u32(product.k); p += u32(args.lanes)) {
        sum = addValues(sum, mulValues(leftEntry(product, i, i32(p)), rightEntry(product, i32(p), j)));
      }
      if (args.lanes > 1) { partials[thread] = sum; } else { storeEntry(product, i, j, sum); }
    }`,
  ),
);

export const FAN_IN = 64;

/** Adds up such parts, `FAN_IN` at a time. `lanes` is the number of those that a thread adds. */
export const partsKernel = kernels((dtype: DType) =>
  gemmShader(
    dtype,
    /* wgsl */ `fn run(thread: i32) {
      var sum = VALUE_ZERO;
      for (var lane = 0; lane < args.lanes; lane++) { sum = addValues(sum, earlier[thread * args.lanes + lane]); }
      if (args.isLast == 0) {
        partials[thread] = sum;
        return;
      }
      let found = findRow(thread);
      let product = productAt(found.x);
      storeEntry(product, found.y / product.n, found.y % product.n, sum);
    }`,
  ),
);

/** The threads along each side of a tile. */
export const SIDE = 16;

/** The entries that each thread has along a side, and the terms of a sum that are fetched at a time. Both tiles fit 16 KiB. */
export function tileShapeOf(dtype: DType): { each: number; depth: number } {
  const bytes = valueBytes(dtype);
  return { each: Math.min(4, 32 / bytes), depth: bytes === 4 ? 16 : 8 };
}

/** For large products. A workgroup has a square tile, and fetches its operands through shared memory. */
export const tileKernel = kernels((dtype: DType) => {
  const { each, depth } = tileShapeOf(dtype);
  // Written out, since not every compiler unrolls loops to keep the sums in registers.
  const along = (line: (i: number) => string): string =>
    Array.from({ length: each }, (_, i) => line(i)).join("\n");
  const overTile = (line: (i: number, j: number) => string): string =>
    along((i) => along((j) => line(i, j)));
  return gemmShader(
    dtype,
    /* wgsl */ `
    const SIDE = ${SIDE};
    const TILE = ${SIDE * each};
    const DEPTH = ${depth};
    const PITCH = TILE + 1; // odd, so that a column lies in different banks
    var<workgroup> leftTile: array<Value, PITCH * DEPTH>;
    var<workgroup> rightTile: array<Value, PITCH * DEPTH>;

    // The line and the term of a slot, such that neighbouring threads read neighbouring elements.
    fn cellOf(slot: i32, lineStride: i32, termStride: i32) -> vec2i {
      return select(vec2i(slot % TILE, slot / TILE), vec2i(slot / DEPTH, slot % DEPTH), abs(termStride) < abs(lineStride));
    }
    fn fetch(product: Product, corner: vec2i, first: i32, slot: i32) {
      let a = cellOf(slot, product.left.y, product.left.z);
      let b = cellOf(slot, product.right.z, product.right.y);
      var left = VALUE_ZERO;
      var right = VALUE_ZERO;
      if (corner.x + a.x < product.m && first + a.y < product.k) { left = leftEntry(product, corner.x + a.x, first + a.y); }
      if (corner.y + b.x < product.n && first + b.y < product.k) { right = rightEntry(product, first + b.y, corner.y + b.x); }
      leftTile[a.y * PITCH + a.x] = left;
      rightTile[b.y * PITCH + b.x] = right;
    }

    @compute @workgroup_size(SIDE * SIDE)
    fn main(@builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u, @builtin(local_invocation_index) lane: u32) {
      let tile = args.first + i32(group.y * groups.x + group.x);
      if (tile >= args.end) { return; }
      let found = findRow(tile);
      let product = productAt(found.x);
      let across = (product.n - 1) / TILE + 1;
      let corner = TILE * vec2i(found.y / across, found.y % across);
      let own = vec2i(i32(lane) / SIDE, i32(lane) % SIDE);
      ${overTile((i, j) => `var sum${i}${j} = VALUE_ZERO;`)}
      for (var first = 0; first < product.k; first += DEPTH) {
        for (var slot = i32(lane); slot < TILE * DEPTH; slot += SIDE * SIDE) { fetch(product, corner, first, slot); }
        workgroupBarrier();
        for (var p = 0; p < DEPTH; p++) {
          ${along((i) => `let a${i} = leftTile[p * PITCH + own.x + ${i * SIDE}];`)}
          ${along((j) => `let b${j} = rightTile[p * PITCH + own.y + ${j * SIDE}];`)}
          ${overTile((i, j) => `sum${i}${j} = addValues(sum${i}${j}, mulValues(a${i}, b${j}));`)}
        }
        workgroupBarrier();
      }
      let at = corner + own;
      ${overTile((i, j) => `storeEntry(product, at.x + ${i * SIDE}, at.y + ${j * SIDE}, sum${i}${j});`)}
    }`,
  );
});
