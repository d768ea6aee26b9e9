// The inner loop of GEMM, in real arithmetic: tiles of 4 rows by 2 vectors, held in registers.
// A complex product is packed as a real one of twice the depth and width (see gemm-pack.ts).
import { REAL_BYTES } from "./scalar";
import { madd } from "./vector";

export const TILE_ROWS: i32 = 4;
export const TILE_BYTES: i32 = 32;

function storeRow(target: usize, low: v128, high: v128, accumulate: bool): void {
  if (accumulate) {
    low = v128.add<Real>(low, v128.load(target));
    high = v128.add<Real>(high, v128.load(target, 16));
  }
  v128.store(target, low);
  v128.store(target, high, 16);
}

/**
 * Multiplies a packed panel of the left operand by `tiles` panels of the right, and writes the
 * first `rows` rows. `depth` is positive. The right operand may be packed or lie in place: its
 * rows are `rightRowStride` apart, and its panels `rightPanelStride`.
 */
export function multiplyTiles(
  rows: i32,
  tiles: i32,
  depth: i32,
  left: usize,
  right: usize,
  rightRowStride: usize,
  rightPanelStride: usize,
  target: usize,
  targetStride: usize,
  accumulate: bool,
): void {
  const end = left + depth * TILE_ROWS * REAL_BYTES;
  for (; tiles > 0; tiles--, right += rightPanelStride, target += TILE_BYTES) {
    let c00 = i64x2.splat(0);
    let c01 = c00;
    let c10 = c00;
    let c11 = c00;
    let c20 = c00;
    let c21 = c00;
    let c30 = c00;
    let c31 = c00;
    let a = left;
    let b = right;
    do {
      const b0 = v128.load(b);
      const b1 = v128.load(b, 16);
      const a0 = v128.load_splat<Real>(a);
      c00 = madd(a0, b0, c00);
      c01 = madd(a0, b1, c01);
      const a1 = v128.load_splat<Real>(a, sizeof<Real>());
      c10 = madd(a1, b0, c10);
      c11 = madd(a1, b1, c11);
      const a2 = v128.load_splat<Real>(a, 2 * sizeof<Real>());
      c20 = madd(a2, b0, c20);
      c21 = madd(a2, b1, c21);
      const a3 = v128.load_splat<Real>(a, 3 * sizeof<Real>());
      c30 = madd(a3, b0, c30);
      c31 = madd(a3, b1, c31);
      a += TILE_ROWS * REAL_BYTES;
      b += rightRowStride;
    } while (a !== end);
    storeRow(target, c00, c01, accumulate);
    if (rows > 1) storeRow(target + targetStride, c10, c11, accumulate);
    if (rows > 2) storeRow(target + 2 * targetStride, c20, c21, accumulate);
    if (rows > 3) storeRow(target + 3 * targetStride, c30, c31, accumulate);
  }
}
