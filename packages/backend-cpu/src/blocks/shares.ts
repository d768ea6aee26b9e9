/** Cuts the work of a step into shares for several threads. No cut changes a bit of the result. */
import type { BlockProduct } from "@unitensor/core-storage/backend";
import { MIN_SHARED_COST } from "../wasm/scratch.js";

/** Neighbouring rows of a step's table, which begin `offset` bytes into it. */
export interface Share {
  readonly count: number;
  readonly offset: number;
  readonly cost: number;
  readonly isLone?: boolean;
}

/** More shares than threads let them end together, though their speeds differ. */
const SHARES_PER_THREAD = 4;
/** Each piece of a product packs one operand again, which a narrower piece would not make up for. */
const MIN_PIECES = { wasm: 48, blas: 128 };
/** Cuts fall between the tiles of every build, so that each entry is summed as it would be uncut. */
const CUT_STEP = 16;

function shareCost(total: number, threads: number): number {
  return threads === 1 || total < MIN_SHARED_COST
    ? Infinity
    : Math.max(total / (SHARES_PER_THREAD * threads), MIN_SHARED_COST / 8);
}

export function shareOut(
  costs: readonly number[],
  threads: number,
  offsetOf: (row: number) => number,
): Share[] {
  const most = shareCost(
    costs.reduce((sum, cost) => sum + cost, 0),
    threads,
  );
  const shares: Share[] = [];
  for (let row = 0; row < costs.length; ) {
    const first = row;
    let cost = costs[row++];
    while (row < costs.length && cost + costs[row] <= most) cost += costs[row++];
    shares.push({ count: row - first, offset: offsetOf(first), cost });
  }
  return shares;
}

/** Cuts products that are dearer than a share along the longer side of their targets. */
export function cutProducts(
  products: readonly BlockProduct[],
  weight: number,
  threads: number,
  kernel: keyof typeof MIN_PIECES,
): readonly BlockProduct[] {
  const most = shareCost(
    products.reduce((sum, { m, n, k }) => sum + weight * m * n * k, 0),
    threads,
  );
  if (most === Infinity) return products;
  return products.flatMap((product) => {
    const { m, n, k, left, right, target } = product;
    const length = Math.max(m, n);
    const count = Math.max(
      1,
      Math.min(Math.round((weight * m * n * k) / most), Math.floor(length / MIN_PIECES[kernel])),
    );
    const cutAt = (i: number): number =>
      i === count ? length : CUT_STEP * Math.round((i * length) / count / CUT_STEP);
    return Array.from({ length: count }, (_, i): BlockProduct => {
      const [start, size] = [cutAt(i), cutAt(i + 1) - cutAt(i)];
      return m > n
        ? {
            ...product,
            m: size,
            left: { ...left, offset: left.offset + start * left.rowStride },
            target: { ...target, offset: target.offset + start * target.rowStride },
          }
        : {
            ...product,
            n: size,
            right: { ...right, offset: right.offset + start * right.columnStride },
            target: { ...target, offset: target.offset + start },
          };
    });
  });
}
