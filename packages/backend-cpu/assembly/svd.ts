// The thin SVD: Householder reduction to bidiagonal form, its SVD, and the reflectors applied back.
// The values come first. The vectors follow in parts, which threads can share and truncation can skip.
import { Condensed, padded } from "./condensed";
import { CONJUGATE, copyMatrix } from "./copy";
import { applyReflectors, PART_COLUMNS, reflectorWorkBytes } from "./householder";
import { triangularize } from "./qr";
import { bidiagonalize, reductionWorkBytes } from "./reductions";
import { BYTES, REAL_BYTES } from "./scalar";

/** From this shape on, it is faster to take the SVD of the triangle of a QR factorisation. */
function isTall(rows: f64, columns: f64): bool {
  return columns >= 32 && rows >= 3 * columns;
}

/** The work space: the condensed problem, three square matrices, three lists of taus, and room for each part. */
function ownBytes(columns: f64): f64 {
  return Condensed.bytes(columns) + padded((3 * columns + 3) * columns * BYTES);
}

function partBytes(rows: f64, columns: f64): f64 {
  return padded(reflectorWorkBytes(rows, columns));
}

export function svdWorkBytes(rows: f64, columns: f64): f64 {
  const parts =
    ceil(columns / PART_COLUMNS) * (partBytes(rows, columns) + partBytes(columns, columns));
  return ownBytes(columns) + max(parts, reductionWorkBytes(rows));
}

/** The right reflectors, the triangle of a tall matrix, V, and then the taus. */
function square(index: i32, columns: i32, work: usize): usize {
  return work + <usize>Condensed.bytes(columns) + <usize>index * columns * columns * BYTES;
}

/** The taus of the left reflectors, the right ones, and those of a tall matrix. */
function taus(index: i32, columns: i32, work: usize): usize {
  return square(3, columns, work) + index * columns * BYTES;
}

/** The sides whose vectors will be asked for. */
const LEFT = 1;
const RIGHT = 2;

/** Finds `s` for `a`, which has at least as many rows as columns and is overwritten. False if it fails. */
export function svdValues(
  rows: i32,
  columns: i32,
  a: usize,
  s: usize,
  work: usize,
  maxSweeps: i32,
  sides: i32,
  team: usize,
): bool {
  const problem = Condensed.create(columns, work);
  const room = work + <usize>ownBytes(columns);
  if (isTall(rows, columns)) {
    const short = <usize>columns * BYTES;
    const r = square(1, columns, work);
    triangularize(rows, columns, a, taus(2, columns, work), room, team);
    memory.fill(r, 0, columns * short);
    for (let j = 0; j < columns; j++)
      memory.copy(r + j * short, a + <usize>j * rows * BYTES, (j + 1) * BYTES);
    a = r;
    rows = columns;
  }
  bidiagonalize(
    rows,
    columns,
    a,
    square(0, columns, work),
    taus(0, columns, work),
    taus(1, columns, work),
    problem,
    room,
    team,
  );
  if (sides !== (LEFT | RIGHT)) problem.restrictTo(sides === LEFT);
  if (!problem.solve(false, maxSweeps, team)) return false;
  for (let k = 0; k < columns; k++) store<Real>(s + k * REAL_BYTES, <Real>abs(problem.value(k)));
  return true;
}

/** After `svdValues`, writes one part of the columns of `u`. Those from `kept` on are zero. */
export function svdLeftVectors(
  rows: i32,
  columns: i32,
  a: usize,
  u: usize,
  work: usize,
  part: i32,
  kept: i32,
  team: usize,
): void {
  const problem = changetype<Condensed>(work);
  const long = <usize>rows * BYTES;
  const first = part * PART_COLUMNS;
  const count = min(PART_COLUMNS, kept - first);
  const target = u + first * long;
  const room = work + <usize>(ownBytes(columns) + part * partBytes(rows, columns));
  memory.fill(target, 0, min(PART_COLUMNS, columns - first) * long);
  if (count <= 0) return;
  for (let k = 0; k < count; k++)
    problem.writeVector(problem.left, first + k, 1, target + k * long);
  const tall = isTall(rows, columns);
  if (tall)
    applyReflectors(
      columns,
      count,
      columns,
      square(1, columns, work),
      columns * BYTES,
      taus(0, columns, work),
      target,
      long,
      false,
      room,
      team,
    );
  applyReflectors(
    rows,
    count,
    columns,
    a,
    long,
    taus(tall ? 2 : 0, columns, work),
    target,
    long,
    false,
    room,
    team,
  );
}

/** The same for the rows of `vh`. */
export function svdRightVectors(
  rows: i32,
  columns: i32,
  vh: usize,
  work: usize,
  part: i32,
  kept: i32,
  team: usize,
): void {
  const problem = changetype<Condensed>(work);
  const short = <usize>columns * BYTES;
  const first = part * PART_COLUMNS;
  const width = min(PART_COLUMNS, columns - first);
  const count = min(width, kept - first);
  const v = square(2, columns, work) + first * short;
  const lefts = ceil(<f64>columns / PART_COLUMNS) * partBytes(rows, columns);
  const room = work + <usize>(ownBytes(columns) + lefts + part * partBytes(columns, columns));
  memory.fill(v, 0, width * short);
  for (let k = 0; k < count; k++)
    problem.writeVector(
      problem.right,
      first + k,
      problem.value(first + k) < 0 ? -1 : 1,
      v + k * short,
    );
  const reflectors = square(0, columns, work) + BYTES;
  if (count > 0)
    applyReflectors(
      columns - 1,
      count,
      columns - 1,
      reflectors,
      short,
      taus(1, columns, work),
      v + BYTES,
      short,
      false,
      room,
      team,
    );
  copyMatrix(columns, width, v, BYTES, short, vh + first * BYTES, short, BYTES, 1, CONJUGATE);
}
