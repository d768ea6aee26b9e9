// Strided copies, which also scale, conjugate and accumulate.
import { BYTES, loadScalar, plus, scalar, storeScalar, times } from "./scalar";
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
  const imaginaryScale = flags & CONJUGATE ? -scale : scale;
  let done = 0;
  if (sourceColumnStride === BYTES && targetColumnStride === BYTES) {
    const factor = alternating(scale, imaginaryScale);
    const width = (<usize>columns * BYTES) & ~15;
    for (let i = 0; i < rows; i++) {
      let from = source + i * sourceRowStride;
      let to = target + i * targetRowStride;
      const end = from + width;
      if (accumulate) {
        for (; from !== end; from += 16, to += 16) {
          v128.store(to, madd(factor, v128.load(from), v128.load(to)));
        }
      } else {
        for (; from !== end; from += 16, to += 16) {
          v128.store(to, v128.mul<Real>(factor, v128.load(from)));
        }
      }
    }
    done = <i32>(width / BYTES);
  }
  const factor = f64x2(scale, imaginaryScale);
  for (let j = done; j < columns; j += STRIP) {
    for (let i = 0; i < rows; i++) {
      const from = source + i * sourceRowStride + j * sourceColumnStride;
      const to = target + i * targetRowStride + j * targetColumnStride;
      const n = min(STRIP, columns - j);
      copyElements(n, from, sourceColumnStride, to, targetColumnStride, factor, accumulate);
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
