// The calls of a workspace's tasks, from a table whose rows core-storage's `CALL` describes.
import {
  ACCUMULATE,
  CONJUGATE,
  CONJUGATE_RIGHT,
  clearMatrix,
  copyMatrix,
  copyMatrixTimes,
} from "./copy";
import { scaledGemm } from "./gemm";
import { BYTES, scalar } from "./scalar";
import { axpy2, combine2 } from "./vector";

const COPY = 8;
const MULTIPLY = 16;
/** The first buffers, of which each thread has its own. */
const TEMPORARIES = 2;

@unmanaged
class Row {
  flags: i32;
  m: i32;
  n: i32;
  k: i32;
  target: i32;
  targetOffset: i32;
  targetRowStride: i32;
  targetColumnStride: i32;
  left: i32;
  leftOffset: i32;
  leftRowStride: i32;
  leftColumnStride: i32;
  right: i32;
  rightOffset: i32;
  rightRowStride: i32;
  rightColumnStride: i32;
  scaleRe: f64;
  scaleIm: f64;
}

function addressOf(buffer: i32, offset: i32, buffers: usize, shift: usize): usize {
  return load<usize>(buffers + 4 * buffer) + (buffer < TEMPORARIES ? shift : 0) + offset * BYTES;
}

function makeCall(row: Row, buffers: usize, shift: usize, work: usize): void {
  const m = row.m;
  const n = row.n;
  const target = addressOf(row.target, row.targetOffset, buffers, shift);
  const down = row.targetRowStride * BYTES;
  const across = row.targetColumnStride * BYTES;
  if (!(row.flags & (COPY | MULTIPLY))) {
    clearMatrix(m, n, target, down, across);
    return;
  }
  const left = addressOf(row.left, row.leftOffset, buffers, shift);
  const leftDown = row.leftRowStride * BYTES;
  const leftAcross = row.leftColumnStride * BYTES;
  const re = row.scaleRe;
  const im = row.scaleIm;
  const mode = row.flags & (ACCUMULATE | CONJUGATE | CONJUGATE_RIGHT);
  if (row.flags & COPY) {
    if (im === 0) copyMatrix(m, n, left, leftDown, leftAcross, target, down, across, re, mode);
    else copyMatrixTimes(m, n, left, leftDown, leftAcross, target, down, across, re, im, mode);
    return;
  }
  const right = addressOf(row.right, row.rightOffset, buffers, shift);
  const rightDown = row.rightRowStride * BYTES;
  const rightAcross = row.rightColumnStride * BYTES;
  scaledGemm(
    m,
    n,
    row.k,
    left,
    leftDown,
    leftAcross,
    right,
    rightDown,
    rightAcross,
    target,
    down,
    mode,
    work,
    re,
    im,
  );
}

function isPlainCopy(row: Row): bool {
  return (
    (row.flags & ~ACCUMULATE) === COPY && row.leftColumnStride === 1 && row.targetColumnStride === 1
  );
}

/** Whether two calls add rows that are contiguous into the same target, so that one pass can do both. */
function arePaired(first: Row, second: Row): bool {
  return (
    second.flags === (COPY | ACCUMULATE) &&
    first.target === second.target &&
    first.targetOffset === second.targetOffset &&
    first.targetRowStride === second.targetRowStride &&
    first.m === second.m &&
    first.n === second.n &&
    isPlainCopy(first) &&
    isPlainCopy(second)
  );
}

function makePair(first: Row, second: Row, buffers: usize, shift: usize): void {
  const alpha = scalar(first.scaleRe, first.scaleIm);
  const beta = scalar(second.scaleRe, second.scaleIm);
  let x = addressOf(first.left, first.leftOffset, buffers, shift);
  let z = addressOf(second.left, second.leftOffset, buffers, shift);
  let y = addressOf(first.target, first.targetOffset, buffers, shift);
  for (let i = 0; i < first.m; i++) {
    if (first.flags & ACCUMULATE) axpy2(first.n, alpha, x, beta, z, y);
    else combine2(first.n, alpha, x, beta, z, y);
    x += first.leftRowStride * BYTES;
    z += second.leftRowStride * BYTES;
    y += first.targetRowStride * BYTES;
  }
}

/**
 * Makes the call at `table`, and up to `count` in all, and returns how many. It stops before a product whose
 * m n k reaches `volume`, and if `areAlike`, wherever products begin or end. `buffers` lists the address of each
 * buffer, and this thread's temporaries lie `shift` bytes after those.
 */
export function makeCalls(
  count: i32,
  table: usize,
  buffers: usize,
  shift: usize,
  volume: f64,
  areAlike: bool,
  work: usize,
): i32 {
  const kind = changetype<Row>(table).flags & MULTIPLY;
  for (let i = 0; i < count; i++, table += offsetof<Row>()) {
    const row = changetype<Row>(table);
    if (i > 0 && <f64>row.m * row.n * row.k >= volume) return i;
    if (areAlike && (row.flags & MULTIPLY) !== kind) return i;
    const next = changetype<Row>(table + offsetof<Row>());
    if (i + 1 < count && arePaired(row, next)) {
      makePair(row, next, buffers, shift);
      i++;
      table += offsetof<Row>();
    } else makeCall(row, buffers, shift, work);
  }
  return count;
}
