// Packs GEMM operands into the order in which the tile loop reads them, conjugating on the way.
// A complex left entry becomes the row (re, im), and a right one the matrix (re, im; -im, re).
import { TILE_BYTES, TILE_ROWS } from "./gemm-tile";
import { BYTES, PARTS, REAL_BYTES, SINGLE } from "./scalar";

export const TILE_COLUMNS: i32 = TILE_BYTES / BYTES;

/**
 * Packs four contiguous lines of f64 side by side, two entries of each at a time, into rows that are `step`
 * apart. `depth` is even.
 */
function packLines(depth: i32, source: usize, stride: usize, panel: usize, step: usize): void {
  for (; depth > 0; depth -= 2, source += 16, panel += 2 * step) {
    const x0 = v128.load(source);
    const x1 = v128.load(source + stride);
    const x2 = v128.load(source + 2 * stride);
    const x3 = v128.load(source + 3 * stride);
    v128.store(panel, f64x2.shuffle(x0, x1, 0, 2));
    v128.store(panel, f64x2.shuffle(x2, x3, 0, 2), 16);
    v128.store(panel + step, f64x2.shuffle(x0, x1, 1, 3));
    v128.store(panel + step, f64x2.shuffle(x2, x3, 1, 3), 16);
  }
}

/** Packs up to TILE_ROWS rows. Missing rows repeat the last, since their results are not stored. */
export function packLeft(
  rows: i32,
  depth: i32,
  source: usize,
  rowStride: usize,
  columnStride: usize,
  conjugate: bool,
  panel: usize,
): void {
  if (!COMPLEX && rows === TILE_ROWS && rowStride === BYTES) {
    for (; depth > 0; depth--, source += columnStride, panel += TILE_ROWS * BYTES) {
      v128.store(panel, v128.load(source));
      if (!SINGLE) v128.store(panel, v128.load(source, 16), 16);
    }
  } else if (!COMPLEX && !SINGLE && rows === TILE_ROWS && columnStride === BYTES) {
    const even = depth & ~1;
    packLines(even, source, rowStride, panel, TILE_ROWS * BYTES);
    source += even * BYTES;
    panel += even * TILE_ROWS * BYTES;
    depth -= even;
  }
  const row1 = min(1, rows - 1) * rowStride;
  const row2 = min(2, rows - 1) * rowStride;
  const row3 = min(3, rows - 1) * rowStride;
  const sign: Real = conjugate ? -1 : 1;
  for (; depth > 0; depth--, source += columnStride, panel += TILE_ROWS * BYTES) {
    store<Real>(panel, load<Real>(source));
    store<Real>(panel, load<Real>(source + row1), sizeof<Real>());
    store<Real>(panel, load<Real>(source + row2), 2 * sizeof<Real>());
    store<Real>(panel, load<Real>(source + row3), 3 * sizeof<Real>());
    if (COMPLEX) {
      const imaginary = source + REAL_BYTES;
      store<Real>(panel, sign * load<Real>(imaginary), 4 * sizeof<Real>());
      store<Real>(panel, sign * load<Real>(imaginary + row1), 5 * sizeof<Real>());
      store<Real>(panel, sign * load<Real>(imaginary + row2), 6 * sizeof<Real>());
      store<Real>(panel, sign * load<Real>(imaginary + row3), 7 * sizeof<Real>());
    }
  }
}

/** Multiplies a packed left panel by a number. */
export function scaleLeft(depth: i32, panel: usize, scaleRe: f64, scaleIm: f64): void {
  const re = v128.splat<Real>(<Real>scaleRe);
  const im = v128.splat<Real>(<Real>scaleIm);
  const part = TILE_ROWS * REAL_BYTES;
  for (; depth > 0; depth--, panel += TILE_ROWS * BYTES) {
    for (let at = panel; at !== panel + part; at += 16) {
      const x = v128.load(at);
      if (COMPLEX) {
        const y = v128.load(at + part);
        v128.store(at, v128.sub<Real>(v128.mul<Real>(re, x), v128.mul<Real>(im, y)));
        v128.store(at + part, v128.add<Real>(v128.mul<Real>(re, y), v128.mul<Real>(im, x)));
      } else {
        v128.store(at, v128.mul<Real>(re, x));
      }
    }
  }
}

/** Packs `columns` columns into panels of TILE_COLUMNS, the last padded with zeros. */
export function packRight(
  columns: i32,
  depth: i32,
  source: usize,
  rowStride: usize,
  columnStride: usize,
  conjugate: bool,
  panel: usize,
): void {
  const step = PARTS * TILE_BYTES;
  const panelBytes = depth * step;
  const sign: Real = conjugate ? -1 : 1;
  for (; columns > 0; columns -= TILE_COLUMNS) {
    const end = panel + panelBytes;
    if (!COMPLEX && columnStride === BYTES && columns >= TILE_COLUMNS) {
      for (let from = source, to = panel; to !== end; from += rowStride, to += step) {
        v128.store(to, v128.load(from));
        v128.store(to, v128.load(from, 16), 16);
        if (WIDE) v128.store(to, v128.load(from, 32), 32);
        if (WIDE) v128.store(to, v128.load(from, 48), 48);
      }
    } else {
      if (columns < TILE_COLUMNS) {
        for (let to = panel; to !== end; to += 16) v128.store(to, i64x2.splat(0));
      }
      const even =
        !COMPLEX && !SINGLE && rowStride === BYTES && columns >= TILE_COLUMNS ? depth & ~1 : 0;
      for (let j = 0; j < TILE_COLUMNS && even > 0; j += 4)
        packLines(even, source + j * columnStride, columnStride, panel + j * BYTES, step);
      for (let j = 0; j < min(columns, TILE_COLUMNS); j++) {
        let from = source + j * columnStride + even * BYTES;
        for (let to = panel + j * BYTES + even * step; to < end; from += rowStride, to += step) {
          const re = load<Real>(from);
          store<Real>(to, re);
          if (COMPLEX) {
            const im = sign * load<Real>(from, sizeof<Real>());
            store<Real>(to, im, sizeof<Real>());
            store<Real>(to + TILE_BYTES, -im);
            store<Real>(to + TILE_BYTES, re, sizeof<Real>());
          }
        }
      }
    }
    source += TILE_COLUMNS * columnStride;
    panel = end;
  }
}
