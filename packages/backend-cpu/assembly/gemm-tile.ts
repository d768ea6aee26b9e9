// The inner loop of GEMM, in real arithmetic: tiles of 4 rows by 2 vectors, held in registers.
// The WIDE build has 4 vectors, which fit only if the engine joins pairs into 256-bit ones.
// A complex product is packed as a real one of twice the depth and width (see gemm-pack.ts).
import { REAL_BYTES } from "./scalar";
import { madd } from "./vector";

export const TILE_ROWS: i32 = 4;
export const TILE_BYTES: i32 = WIDE ? 64 : 32;

function storeRow(target: usize, x0: v128, x1: v128, x2: v128, x3: v128, accumulate: bool): void {
  if (accumulate) {
    x0 = v128.add<Real>(v128.load(target), x0);
    x1 = v128.add<Real>(v128.load(target, 16), x1);
    if (WIDE) x2 = v128.add<Real>(v128.load(target, 32), x2);
    if (WIDE) x3 = v128.add<Real>(v128.load(target, 48), x3);
  }
  // The engine starts from stores that stand side by side.
  v128.store(target, x0);
  v128.store(target, x1, 16);
  if (WIDE) v128.store(target, x2, 32);
  if (WIDE) v128.store(target, x3, 48);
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
    let c02 = c00;
    let c03 = c00;
    let c10 = c00;
    let c11 = c00;
    let c12 = c00;
    let c13 = c00;
    let c20 = c00;
    let c21 = c00;
    let c22 = c00;
    let c23 = c00;
    let c30 = c00;
    let c31 = c00;
    let c32 = c00;
    let c33 = c00;
    let a = left;
    let b = right;
    do {
      const b0 = v128.load(b);
      const b1 = v128.load(b, 16);
      const b2 = WIDE ? v128.load(b, 32) : b0;
      const b3 = WIDE ? v128.load(b, 48) : b1;
      const a0 = v128.load_splat<Real>(a);
      c00 = madd(a0, b0, c00);
      c01 = madd(a0, b1, c01);
      if (WIDE) c02 = madd(a0, b2, c02);
      if (WIDE) c03 = madd(a0, b3, c03);
      const a1 = v128.load_splat<Real>(a, sizeof<Real>());
      c10 = madd(a1, b0, c10);
      c11 = madd(a1, b1, c11);
      if (WIDE) c12 = madd(a1, b2, c12);
      if (WIDE) c13 = madd(a1, b3, c13);
      const a2 = v128.load_splat<Real>(a, 2 * sizeof<Real>());
      c20 = madd(a2, b0, c20);
      c21 = madd(a2, b1, c21);
      if (WIDE) c22 = madd(a2, b2, c22);
      if (WIDE) c23 = madd(a2, b3, c23);
      const a3 = v128.load_splat<Real>(a, 3 * sizeof<Real>());
      c30 = madd(a3, b0, c30);
      c31 = madd(a3, b1, c31);
      if (WIDE) c32 = madd(a3, b2, c32);
      if (WIDE) c33 = madd(a3, b3, c33);
      a += TILE_ROWS * REAL_BYTES;
      b += rightRowStride;
    } while (a !== end);
    storeRow(target, c00, c01, c02, c03, accumulate);
    if (rows > 1) storeRow(target + targetStride, c10, c11, c12, c13, accumulate);
    if (rows > 2) storeRow(target + 2 * targetStride, c20, c21, c22, c23, accumulate);
    if (rows > 3) storeRow(target + 3 * targetStride, c30, c31, c32, c33, accumulate);
  }
}
