// Blocked Householder QR.
import {
  applyBlock,
  applyReflectors,
  BLOCK,
  makeReflector,
  reflectColumns,
  reflectorWorkBytes,
} from "./householder";
import { at, BYTES, conj, scalar, storeScalar } from "./scalar";

export function qrWorkBytes(rows: f64, columns: f64): f64 {
  return reflectorWorkBytes(rows, columns) + min(rows, columns) * BYTES;
}

/** Leaves R in the upper triangle of `a`, and the reflectors of Q below it. */
export function triangularize(
  rows: i32,
  columns: i32,
  a: usize,
  taus: usize,
  work: usize,
  team: usize,
): void {
  const rank = min(rows, columns);
  const stride = <usize>rows * BYTES;
  for (let first = 0; first < rank; first += BLOCK) {
    const end = min(first + BLOCK, rank);
    for (let k = first; k < end; k++) {
      const v = at(a, stride, k, k);
      const tau = makeReflector(rows - k, v);
      storeScalar(taus + k * BYTES, tau);
      reflectColumns(rows - k, v, conj(tau), end - k - 1, v + stride, stride, work);
    }
    applyBlock(
      rows - first,
      columns - end,
      end - first,
      at(a, stride, first, first),
      stride,
      taus + first * BYTES,
      at(a, stride, first, end),
      stride,
      true,
      work,
      team,
    );
  }
}

/** Leaves R in the upper triangle of `a`, and the thin Q in `q`. */
export function qr(rows: i32, columns: i32, a: usize, q: usize, work: usize, team: usize): void {
  const rank = min(rows, columns);
  const stride = <usize>rows * BYTES;
  const taus = work + <usize>reflectorWorkBytes(rows, columns);
  triangularize(rows, columns, a, taus, work, team);
  memory.fill(q, 0, rank * stride);
  for (let k = 0; k < rank; k++) storeScalar(at(q, stride, k, k), scalar(1, 0));
  applyReflectors(rows, rank, rank, a, stride, taus, q, stride, true, work, team);
}
