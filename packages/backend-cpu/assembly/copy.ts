// Strided copies, which also scale, conjugate and accumulate.
import { BYTES, loadScalar, plus, SINGLE, scalar, storeScalar, times } from "./scalar";
import { alternating, axpy, madd } from "./vector";

export const ACCUMULATE: i32 = 1;
/** Conjugates the source of a copy, or the left operand of a product. */
export const CONJUGATE: i32 = 2;
export const CONJUGATE_RIGHT: i32 = 4;

/** A transposition reads this many source lines at a time, so that they stay in the L1 cache. */
const STRIP = 32;

function copyElements(
  n: i32,
  source: usize,
  sourceStride: usize,
  target: usize,
  targetStride: usize,
  factor: v128,
  accumulate: bool,
): void {
  for (; n > 0; n--, source += sourceStride, target += targetStride) {
    const value = f64x2.mul(loadScalar(source), factor);
    storeScalar(target, accumulate ? plus(value, loadScalar(target)) : value);
  }
}

/** Copies rows that are contiguous. `lanes` is the factor, spread over a vector. Most rows are short, so this loop has no call. */
function copyRows(
  rows: i32,
  n: i32,
  source: usize,
  sourceStride: usize,
  target: usize,
  targetStride: usize,
  lanes: v128,
  factor: v128,
  accumulate: bool,
): void {
  const bytes = <usize>n * BYTES;
  for (; rows > 0; rows--, source += sourceStride, target += targetStride) {
    let from = source;
    let to = target;
    if (accumulate) {
      for (const end = source + (bytes & ~31); from !== end; from += 32, to += 32) {
        v128.store(to, madd(lanes, v128.load(from), v128.load(to)));
        v128.store(to, madd(lanes, v128.load(from, 16), v128.load(to, 16)), 16);
      }
    } else {
      for (const end = source + (bytes & ~31); from !== end; from += 32, to += 32) {
        v128.store(to, v128.mul<Real>(lanes, v128.load(from)));
        v128.store(to, v128.mul<Real>(lanes, v128.load(from, 16)), 16);
      }
    }
    if (bytes & 16) {
      const x = v128.load(from);
      v128.store(to, accumulate ? madd(lanes, x, v128.load(to)) : v128.mul<Real>(lanes, x));
      from += 16;
      to += 16;
    }
    for (; from !== source + bytes; from += BYTES, to += BYTES) {
      const value = f64x2.mul(loadScalar(from), factor);
      storeScalar(to, accumulate ? plus(value, loadScalar(to)) : value);
    }
  }
}

/** Writes two rows of `n` f64 entries, from pairs that are `step` bytes apart. */
function transposePair(
  n: i32,
  from: usize,
  step: usize,
  to: usize,
  stride: usize,
  factor: v128,
): void {
  for (; n > 1; n -= 2, from += 2 * step, to += 16) {
    const x = f64x2.mul(factor, v128.load(from));
    const y = f64x2.mul(factor, v128.load(from + step));
    v128.store(to, f64x2.shuffle(x, y, 0, 2));
    v128.store(to + stride, f64x2.shuffle(x, y, 1, 3));
  }
  if (n > 0) copyElements(2, from, BYTES, to, stride, factor, false);
}

/** Copies a matrix, fastest when its columns are the axis along which the target is contiguous. */
export function copyMatrix(
  rows: i32,
  columns: i32,
  source: usize,
  sourceRowStride: usize,
  sourceColumnStride: usize,
  target: usize,
  targetRowStride: usize,
  targetColumnStride: usize,
  scale: f64,
  flags: i32,
): void {
  const accumulate = (flags & ACCUMULATE) !== 0;
  const imaginaryScale = COMPLEX && flags & CONJUGATE ? -scale : scale;
  const scales = f64x2(scale, imaginaryScale);
  if (sourceColumnStride === BYTES && targetColumnStride === BYTES) {
    const factor = alternating(scale, imaginaryScale);
    copyRows(
      rows,
      columns,
      source,
      sourceRowStride,
      target,
      targetRowStride,
      factor,
      scales,
      accumulate,
    );
    return;
  }
  let done = 0;
  if (
    !COMPLEX &&
    !SINGLE &&
    !accumulate &&
    sourceRowStride === BYTES &&
    targetColumnStride === BYTES
  ) {
    done = rows & ~1;
    for (let j = 0; j < columns; j += STRIP)
      for (let i = 0; i < done; i += 2) {
        const from = source + i * BYTES + j * sourceColumnStride;
        const to = target + i * targetRowStride + j * BYTES;
        transposePair(
          min(STRIP, columns - j),
          from,
          sourceColumnStride,
          to,
          targetRowStride,
          scales,
        );
      }
  }
  for (let j = 0; j < columns; j += STRIP) {
    for (let i = done; i < rows; i++) {
      const from = source + i * sourceRowStride + j * sourceColumnStride;
      const to = target + i * targetRowStride + j * targetColumnStride;
      const n = min(STRIP, columns - j);
      copyElements(n, from, sourceColumnStride, to, targetColumnStride, scales, accumulate);
    }
  }
}

/** As `copyMatrix`, with a complex factor. */
export function copyMatrixTimes(
  rows: i32,
  columns: i32,
  source: usize,
  sourceRowStride: usize,
  sourceColumnStride: usize,
  target: usize,
  targetRowStride: usize,
  targetColumnStride: usize,
  scaleRe: f64,
  scaleIm: f64,
  flags: i32,
): void {
  const factor = scalar(scaleRe, scaleIm);
  const sign = f64x2(1, flags & CONJUGATE ? -1 : 1);
  const isAxpy =
    flags === ACCUMULATE && sourceColumnStride === BYTES && targetColumnStride === BYTES;
  for (let i = 0; i < rows; i++, source += sourceRowStride, target += targetRowStride) {
    if (isAxpy) {
      axpy(columns, factor, source, target);
      continue;
    }
    for (let j = 0; j < columns; j++) {
      const value = times(factor, f64x2.mul(loadScalar(source + j * sourceColumnStride), sign));
      const entry = target + j * targetColumnStride;
      storeScalar(entry, flags & ACCUMULATE ? plus(value, loadScalar(entry)) : value);
    }
  }
}

/** Writes zeros. `memory.fill` would leave wasm for each row. */
export function clearMatrix(
  rows: i32,
  columns: i32,
  target: usize,
  rowStride: usize,
  columnStride: usize,
): void {
  const zero = i64x2.splat(0);
  const width = columnStride === BYTES ? (<usize>columns * BYTES) & ~15 : 0;
  for (let i = 0; i < rows; i++, target += rowStride) {
    for (let to = target; to !== target + width; to += 16) v128.store(to, zero);
    for (let j = <i32>(width / BYTES); j < columns; j++)
      storeScalar(target + j * columnStride, zero);
  }
}

/** A row of the copy table. `rank` (at least 2) rows of type `Axis` follow it. */
@unmanaged
class Block {
  rank: i32;
  sourceOffset: i32;
  targetOffset: i32;
  /** Where the factor lies in the list of scales. */
  scaleIndex: i32;
}

@unmanaged
class Axis {
  size: i32;
  sourceStride: i32;
  targetStride: i32;
}

function copyAxes(
  rank: i32,
  axes: usize,
  source: usize,
  target: usize,
  scale: f64,
  flags: i32,
): void {
  const outer = changetype<Axis>(axes);
  const sourceStride = <usize>outer.sourceStride * BYTES;
  const targetStride = <usize>outer.targetStride * BYTES;
  const rest = axes + offsetof<Axis>();
  if (rank > 2) {
    for (let i = 0; i < outer.size; i++) {
      copyAxes(rank - 1, rest, source + i * sourceStride, target + i * targetStride, scale, flags);
    }
    return;
  }
  const inner = changetype<Axis>(rest);
  copyMatrix(
    outer.size,
    inner.size,
    source,
    sourceStride,
    <usize>inner.sourceStride * BYTES,
    target,
    targetStride,
    <usize>inner.targetStride * BYTES,
    scale,
    flags,
  );
}

export function copyBlocks(
  count: i32,
  table: usize,
  scales: usize,
  source: usize,
  target: usize,
  flags: i32,
): void {
  for (let i = 0; i < count; i++) {
    const block = changetype<Block>(table);
    const axes = table + offsetof<Block>();
    const from = source + <usize>block.sourceOffset * BYTES;
    const to = target + <usize>block.targetOffset * BYTES;
    copyAxes(block.rank, axes, from, to, load<f64>(scales + block.scaleIndex * 8), flags);
    table = axes + block.rank * offsetof<Axis>();
  }
}
