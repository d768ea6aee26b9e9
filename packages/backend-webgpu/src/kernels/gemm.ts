/** Chooses how to multiply a list of matrices, and keeps the list on the device. */
import type { DType } from "@unitensor/core-storage";
import type { BlockProduct, GemmStep, Prepared } from "@unitensor/core-storage/backend";
import type { Buffer, Queue } from "../queue/queue.js";
import type { GpuStorage } from "../storage.js";
import { valueBytes } from "../wgsl/numbers.js";
import {
  entryKernel,
  FAN_IN,
  type GemmField,
  partsKernel,
  SIDE,
  tileKernel,
  tileShapeOf,
  wordsOf,
} from "./gemm-shaders.js";
import { type Kernel, launch } from "./launch.js";
import { Table } from "./table.js";

/** About as many as keep a large GPU busy. */
const BUSY_THREADS = 2 ** 16;
/** A sum that is no longer than this is left to one thread. */
const MIN_SPLIT_TERMS = 256;

/** The float32 terms of sums that fill one submission. */
const MAX_WORK = 2 ** 35;

function total(
  products: readonly BlockProduct[],
  count: (product: BlockProduct) => number,
): number {
  return products.reduce((sum, product) => sum + count(product), 0);
}

/** The threads for each entry: a power of two, which is 1 unless the entries are few and their sums long. */
function lanesFor(products: readonly BlockProduct[]): number {
  const longest = products.reduce((most, { k }) => Math.max(most, k), 0);
  const wanted = Math.min(longest / 32, BUSY_THREADS / total(products, ({ m, n }) => m * n));
  return longest <= MIN_SPLIT_TERMS ? 1 : 2 ** Math.max(0, Math.floor(Math.log2(wanted)));
}

function tilesOf({ m, n }: BlockProduct, dtype: DType): number {
  const side = SIDE * tileShapeOf(dtype).each;
  return Math.ceil(m / side) * Math.ceil(n / side);
}

/** Compares estimates of the time: tiles save fetches, but have padding and fewer threads. */
function tilesPay(products: readonly BlockProduct[], dtype: DType, lanes: number): boolean {
  const { each, depth } = tileShapeOf(dtype);
  const time = (work: number, threads: number): number => work / Math.min(threads, BUSY_THREADS);
  const tiled = time(
    total(products, (product) => tilesOf(product, dtype) * Math.ceil(product.k / depth)) *
      depth *
      (SIDE * each) ** 2,
    total(products, (product) => tilesOf(product, dtype)) * SIDE ** 2,
  );
  // Fetching costs several times a native product, and about as much as one of wide floats.
  const fetchCost = valueBytes(dtype) < 16 ? 6 : 1.5;
  const entries = total(products, ({ m, n }) => m * n);
  return (
    tiled <
    fetchCost *
      time(
        total(products, ({ m, n, k }) => m * n * k),
        entries * lanes,
      )
  );
}

/** `maxWork` is in float32 terms of a sum. */
export function prepareGemm(
  queue: Queue,
  step: GemmStep,
  dtype: DType,
  maxWork: number = MAX_WORK,
): Prepared<GpuStorage> {
  const { products, conjugateLeft = false, conjugateRight = false, accumulate = false } = step;
  const sharing = lanesFor(products);
  const tiled = tilesPay(products, dtype, sharing);
  const work = total(products, ({ m, n, k }) => m * n * k) * (valueBytes(dtype) / 4) ** 2;
  const table = new Table(
    queue,
    products.map((product) => ({
      items: tiled ? tilesOf(product, dtype) : product.m * product.n,
      words: wordsOf(product),
    })),
  );
  return {
    run([left, right], [target]): void {
      const args = {
        rows: table.rows,
        leftOffset: left.offset,
        rightOffset: right.offset,
        conjugateLeft,
        conjugateRight,
        accumulate,
      };
      /** Leaves `parts` of each sum, which further passes add up. */
      const pass = (
        kernel: Kernel<GemmField>,
        earlier: Buffer,
        lanes: number,
        parts: number,
        load?: number,
      ): void => {
        const count = table.items * parts;
        using partials = queue.allocate(parts > 1 ? count * valueBytes(dtype) : 0);
        launch(queue, kernel, {
          buffers: [
            table.buffer,
            left.storage.buffer,
            right.storage.buffer,
            earlier,
            partials,
            target.buffer,
          ],
          threads: count,
          groupSize: tiled ? 1 : undefined,
          load,
          args: { ...args, lanes, isLast: parts === 1 },
        });
        const joined = Math.min(parts, FAN_IN);
        if (parts > 1) pass(partsKernel(dtype), partials, joined, parts / joined);
      };
      const lanes = tiled ? 1 : sharing;
      pass((tiled ? tileKernel : entryKernel)(dtype), table.buffer, lanes, lanes, work / maxWork);
    },
    dispose: table.dispose,
  };
}
