// Divide and conquer for the bidiagonal and the tridiagonal problem: parts are halved until QR
// iteration is the faster, and most of the work is then in the matrix products that join them.
import { solveBidiagonal } from "./bidiagonal-qr";
import { Merger } from "./merge";
import { cosine, get, length, NEGLIGIBLE, Rotations, rotation, set, sine } from "./rotations";
import { solveTridiagonal } from "./tridiagonal-qr";

export const MAX_LEAF = 24;

/** Room for the two products of rotations of a leaf. */
export function leafBytes(): f64 {
  return 2 * Rotations.bytes(MAX_LEAF + 1);
}

export function divideTridiagonal(
  merger: Merger,
  e: usize,
  low: i32,
  high: i32,
  leaf: usize,
  maxSweeps: i32,
): bool {
  const d = merger.values;
  if (high - low <= MAX_LEAF) {
    const z = Rotations.identity(high - low, leaf);
    if (!solveTridiagonal(high - low, d + low * 8, e + low * 8, z, maxSweeps)) return false;
    z.write(merger.entry(merger.left, low, low), merger.size);
    return true;
  }
  const middle = (low + high) / 2;
  const coupling = abs(get(e, middle - 1)) > NEGLIGIBLE ? get(e, middle - 1) : 0;
  set(d, middle - 1, get(d, middle - 1) - abs(coupling));
  set(d, middle, get(d, middle) - abs(coupling));
  if (!divideTridiagonal(merger, e, low, middle, leaf, maxSweeps)) return false;
  if (!divideTridiagonal(merger, e, middle, high, leaf, maxSweeps)) return false;
  const root = sqrt(abs(coupling));
  for (let j = low; j < high; j++) {
    const entry = load<f64>(merger.entry(merger.left, j < middle ? middle - 1 : middle, j));
    set(merger.z, j, entry * (j < middle ? root : copysign(root, coupling)));
  }
  return merger.merge(low, middle, high, false);
}

/** Turns neighbouring columns until the n + 1 columns are a lower bidiagonal matrix and a zero. */
function dropColumn(n: i32, d: usize, e: usize, turns: usize): void {
  for (let i = 0; i < n; i++) {
    const joint = length(get(d, i), get(e, i));
    const turn = rotation(get(d, i), get(e, i), joint);
    v128.store(turns + i * 16, turn);
    set(d, i, joint);
    if (i + 1 === n) return;
    set(e, i, sine(turn) * get(d, i + 1));
    set(d, i + 1, cosine(turn) * get(d, i + 1));
  }
}

function solveBidiagonalLeaf(
  merger: Merger,
  e: usize,
  low: i32,
  n: i32,
  isWide: bool,
  leaf: usize,
  maxSweeps: i32,
): bool {
  const d = merger.values + low * 8;
  const u = Rotations.identity(n, leaf, merger.needsLeft);
  const v = Rotations.identity(n + <i32>isWide, leaf + <usize>Rotations.bytes(MAX_LEAF + 1));
  if (isWide) dropColumn(n, d, e + low * 8, v.sweep(0, 1, n));
  if (!solveBidiagonal(n, d, e + low * 8, isWide ? v : u, isWide ? u : v, maxSweeps)) return false;
  u.write(merger.entry(merger.left, low, low), merger.size);
  v.write(merger.entry(merger.right, low, low), merger.size);
  for (let j = 0; j < n; j++) {
    const column = merger.entry(merger.left, low, low + j);
    if (merger.needsLeft && get(d, j) < 0)
      for (let i = 0; i < n; i++) set(column, i, -get(column, i));
    set(d, j, abs(get(d, j)));
  }
  return true;
}

/** Solves the rows from `low` up to `high`, which where `isWide` reach into column `high`. */
export function divideBidiagonal(
  merger: Merger,
  e: usize,
  low: i32,
  high: i32,
  isWide: bool,
  leaf: usize,
  maxSweeps: i32,
): bool {
  if (high - low <= MAX_LEAF)
    return solveBidiagonalLeaf(merger, e, low, high - low, isWide, leaf, maxSweeps);
  const row = (low + high) / 2;
  if (!divideBidiagonal(merger, e, low, row, true, leaf, maxSweeps)) return false;
  if (!divideBidiagonal(merger, e, row + 1, high, isWide, leaf, maxSweeps)) return false;
  for (let j = low; j < high + <i32>isWide; j++) {
    const factor = j <= row ? get(merger.values, row) : get(e, row);
    const entry = load<f64>(merger.entry(merger.right, j <= row ? row : row + 1, j));
    set(merger.z, j, abs(factor) > NEGLIGIBLE ? factor * entry : 0);
  }
  set(merger.values, row, 0);
  store<f64>(merger.entry(merger.left, row, row), 1);
  return merger.merge(low, row + 1, high, isWide);
}
