// Matrix products: cache blocking around the tile loop, and lists of products.
import { ACCUMULATE, CONJUGATE, CONJUGATE_RIGHT, copyMatrix } from "./copy";
import { packLeft, packRight, scaleLeft, TILE_COLUMNS } from "./gemm-pack";
import { multiplyTiles, TILE_BYTES, TILE_ROWS } from "./gemm-tile";
import { BYTES, conj, loadScalar, PARTS, plus, scalar, storeScalar, times } from "./scalar";
import { axpy, axpy2, dot } from "./vector";

/** A left panel of this depth stays in the L1 cache, and a right block of this size in L2. */
const MAX_DEPTH: i32 = 2048 / BYTES;
const RIGHT_BLOCK_BYTES: i32 = 256 * 1024;
const LEFT_PANEL_BYTES: i32 = TILE_ROWS * MAX_DEPTH * BYTES;
/** That of the widest tile, so that all builds lay out their work alike. */
const EDGE_BYTES: i32 = TILE_ROWS * 64;
/** Products leave the end of their work space alone, so that a team can be there. */
export const TEAM_BYTES: i32 = 256;
export const GEMM_WORK_BYTES: i32 = EDGE_BYTES + LEFT_PANEL_BYTES + RIGHT_BLOCK_BYTES + TEAM_BYTES;

/** With this few rows in both operands, packing the right one costs more than it saves. */
const THIN = 16;
/** So few long dot products would leave most of a tile empty. The adjoint of a thin product has this shape. */
const MAX_DOTS = 30;
const MIN_DOT_DEPTH = 64;
const PIECE_BYTES: i32 = 8192;

/** Adds `count` rows, each times a weight, to `target`, in pieces that stay in the L1 cache. */
function addRows(
  n: i32,
  count: i32,
  weights: usize,
  weightStride: usize,
  conjugate: bool,
  rows: usize,
  rowStride: usize,
  target: usize,
): void {
  const sign = f64x2(1, conjugate ? -1 : 1);
  for (let j = 0, width = 0; j < n; j += width) {
    width = min(PIECE_BYTES / BYTES, n - j);
    const sum = target + j * BYTES;
    for (let i = 0; i < count; i += 2) {
      const row = rows + i * rowStride + j * BYTES;
      const weight = f64x2.mul(loadScalar(weights + i * weightStride), sign);
      if (i + 1 === count) {
        axpy(width, weight, row, sum);
      } else {
        const next = f64x2.mul(loadScalar(weights + (i + 1) * weightStride), sign);
        axpy2(width, weight, row, next, row + rowStride, sum);
      }
    }
  }
}

/** target (m by n, rows contiguous) = left (m by k) times right (k by n). */
export function gemm(
  m: i32,
  n: i32,
  k: i32,
  left: usize,
  leftRowStride: usize,
  leftColumnStride: usize,
  right: usize,
  rightRowStride: usize,
  rightColumnStride: usize,
  target: usize,
  targetStride: usize,
  flags: i32,
  work: usize,
): void {
  scaledGemm(
    m,
    n,
    k,
    left,
    leftRowStride,
    leftColumnStride,
    right,
    rightRowStride,
    rightColumnStride,
    target,
    targetStride,
    flags,
    work,
    1,
    0,
  );
}

/** The same with a factor on the product. Only a complex build reads `scaleIm`, and `k` is positive unless the factor is 1. */
export function scaledGemm(
  m: i32,
  n: i32,
  k: i32,
  left: usize,
  leftRowStride: usize,
  leftColumnStride: usize,
  right: usize,
  rightRowStride: usize,
  rightColumnStride: usize,
  target: usize,
  targetStride: usize,
  flags: i32,
  work: usize,
  scaleRe: f64,
  scaleIm: f64,
): void {
  const isScaled = scaleRe !== 1 || scaleIm !== 0;
  const conjugateLeft = (flags & CONJUGATE) !== 0;
  const conjugateRight = (flags & CONJUGATE_RIGHT) !== 0;
  const isSmall = min(m, n) === 1 || (<i64>m * n <= MAX_DOTS && k >= MIN_DOT_DEPTH);
  if (k === 0 || (isSmall && leftColumnStride === BYTES && rightRowStride === BYTES)) {
    for (let i = 0; i < m; i++) {
      for (let j = 0; j < n; j++) {
        const row = left + i * leftRowStride;
        const sum = dot(k, row, right + j * rightColumnStride, conjugateLeft !== conjugateRight);
        const product = conjugateRight ? conj(sum) : sum;
        const value = isScaled ? times(scalar(scaleRe, scaleIm), product) : product;
        const entry = target + i * targetStride + j * BYTES;
        storeScalar(entry, flags & ACCUMULATE ? plus(value, loadScalar(entry)) : value);
      }
    }
    return;
  }

  if (m === 1 && !isScaled && rightColumnStride === BYTES && !(COMPLEX && conjugateRight)) {
    if (!(flags & ACCUMULATE)) memory.fill(target, 0, n * BYTES);
    addRows(n, k, left, leftColumnStride, conjugateLeft, right, rightRowStride, target);
    return;
  }

  const edge = work;
  const leftPanel = edge + EDGE_BYTES;
  const rightBlock = leftPanel + LEFT_PANEL_BYTES;
  const inPlace = !COMPLEX && rightColumnStride === BYTES && m <= THIN && k <= THIN;
  // Slices of equal depth, so that the last is not a thin one.
  const slices = (k - 1) / MAX_DEPTH + 1;
  const sliceDepth = (k - 1) / slices + 1;
  const blockColumns = (RIGHT_BLOCK_BYTES / (sliceDepth * PARTS * TILE_BYTES)) * TILE_COLUMNS;

  for (let j = 0, columns = 0; j < n; j += columns) {
    columns = min(blockColumns, n - j);
    const tiles = columns / TILE_COLUMNS;
    const ragged = columns % TILE_COLUMNS;
    const skipped = inPlace ? tiles : 0;
    for (let p = 0, depth = 0; p < k; p += depth) {
      depth = min(sliceDepth, k - p);
      const accumulate = p > 0 || (flags & ACCUMULATE) !== 0;
      const panelBytes = depth * PARTS * TILE_BYTES;
      const source = right + p * rightRowStride + j * rightColumnStride;
      packRight(
        columns - skipped * TILE_COLUMNS,
        depth,
        source + skipped * TILE_BYTES,
        rightRowStride,
        rightColumnStride,
        conjugateRight,
        rightBlock + skipped * panelBytes,
      );
      for (let i = 0; i < m; i += TILE_ROWS) {
        const rows = min(TILE_ROWS, m - i);
        const from = left + i * leftRowStride + p * leftColumnStride;
        const to = target + i * targetStride + j * BYTES;
        packLeft(rows, depth, from, leftRowStride, leftColumnStride, conjugateLeft, leftPanel);
        if (isScaled) scaleLeft(depth, leftPanel, scaleRe, scaleIm);
        multiplyTiles(
          rows,
          tiles,
          depth * PARTS,
          leftPanel,
          inPlace ? source : rightBlock,
          inPlace ? rightRowStride : TILE_BYTES,
          inPlace ? TILE_BYTES : panelBytes,
          to,
          targetStride,
          accumulate,
        );
        if (ragged === 0) continue;
        // The last tile is computed aside, and only the columns that exist are copied.
        const panel = rightBlock + tiles * panelBytes;
        const rest = to + tiles * TILE_BYTES;
        const mode = accumulate ? ACCUMULATE : 0;
        multiplyTiles(
          rows,
          1,
          depth * PARTS,
          leftPanel,
          panel,
          TILE_BYTES,
          0,
          edge,
          TILE_BYTES,
          false,
        );
        copyMatrix(rows, ragged, edge, TILE_BYTES, BYTES, rest, targetStride, BYTES, 1, mode);
      }
    }
  }
}

/** A row of the product table. */
@unmanaged
class Product {
  m: i32;
  n: i32;
  k: i32;
  leftOffset: i32;
  leftRowStride: i32;
  leftColumnStride: i32;
  rightOffset: i32;
  rightRowStride: i32;
  rightColumnStride: i32;
  targetOffset: i32;
  targetStride: i32;
}

export function multiplyBlocks(
  count: i32,
  table: usize,
  left: usize,
  right: usize,
  target: usize,
  flags: i32,
  work: usize,
): void {
  for (let i = 0; i < count; i++) {
    const product = changetype<Product>(table + i * offsetof<Product>());
    gemm(
      product.m,
      product.n,
      product.k,
      left + product.leftOffset * BYTES,
      product.leftRowStride * BYTES,
      product.leftColumnStride * BYTES,
      right + product.rightOffset * BYTES,
      product.rightRowStride * BYTES,
      product.rightColumnStride * BYTES,
      target + product.targetOffset * BYTES,
      product.targetStride * BYTES,
      flags,
      work,
    );
  }
}
