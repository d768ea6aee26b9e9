// Divide and conquer for the bidiagonal and the tridiagonal problem: parts are halved until QR
// iteration is the faster, and most of the work is then in the matrix products that join them.
import { solveBidiagonal } from "./bidiagonal-qr";
import { MERGER_BYTES, Merger } from "./merge";
import { cosine, get, length, NEGLIGIBLE, Rotations, rotation, set, sine } from "./rotations";
import { Job, share } from "./team";
import { solveTridiagonal } from "./tridiagonal-qr";

export const MAX_LEAF = 24;
const HEADER_BYTES = 64;

/** A divider, the merger of a half, and the two products of rotations of a leaf. */
function slotBytes(): usize {
  return HEADER_BYTES + MERGER_BYTES + ((<usize>(2 * Rotations.bytes(MAX_LEAF + 1)) + 63) & ~63);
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

@unmanaged
export class Divider {
  private merger: Merger;
  /** The entries beside the diagonal. */
  private e: usize;
  private maxSweeps: i32;
  /** Of one that solves a half for a team: the arguments of `solve`, and its result. */
  private low: i32;
  private high: i32;
  private isWide: bool;
  private isSolved: bool;

  /** For the whole problem and its two halves. */
  static bytes(): f64 {
    return <f64>(3 * slotBytes());
  }

  static create(merger: Merger, e: usize, maxSweeps: i32, address: usize): Divider {
    const divider = changetype<Divider>(address);
    divider.merger = merger;
    divider.e = e;
    divider.maxSweeps = maxSweeps;
    return divider;
  }

  /** Solves the rows from `low` up to `high`, which where `isWide` reach into column `high`. */
  solve(low: i32, high: i32, isWide: bool): bool {
    const isLeaf = high - low <= MAX_LEAF;
    if (this.merger.symmetric)
      return isLeaf
        ? this.solveTridiagonalLeaf(low, high - low)
        : this.divideTridiagonal(low, high);
    return isLeaf
      ? this.solveBidiagonalLeaf(low, high - low, isWide)
      : this.divideBidiagonal(low, high, isWide);
  }

  /** Solves one half for a team. */
  runPart(_job: Job, which: i32, work: usize): void {
    const half = this.half(which);
    half.merger.gemmWork = work;
    half.isSolved = half.solve(half.low, half.high, half.isWide);
  }

  private get leaf(): usize {
    return changetype<usize>(this) + HEADER_BYTES + MERGER_BYTES;
  }

  private half(which: i32): Divider {
    return changetype<Divider>(changetype<usize>(this) + (1 + which) * slotBytes());
  }

  private prepareHalf(which: i32, low: i32, high: i32, isWide: bool): void {
    const address = changetype<usize>(this.half(which));
    const merger = this.merger.forHalf(low, address + HEADER_BYTES);
    const half = Divider.create(merger, this.e, this.maxSweeps, address);
    half.low = low;
    half.high = high;
    half.isWide = isWide;
  }

  /** The top half of a bidiagonal matrix ends a row before the bottom one begins. */
  private solveHalves(low: i32, end: i32, start: i32, high: i32, isWide: bool): bool {
    const merger = this.merger;
    if (merger.team === 0)
      return this.solve(low, end, end < start) && this.solve(start, high, isWide);
    this.prepareHalf(0, low, end, end < start);
    this.prepareHalf(1, start, high, isWide);
    share(merger.team, Job.solveHalves, this, 2, merger.gemmWork);
    return this.half(0).isSolved && this.half(1).isSolved;
  }

  private solveTridiagonalLeaf(low: i32, n: i32): bool {
    const merger = this.merger;
    const z = Rotations.identity(n, this.leaf);
    if (!solveTridiagonal(n, merger.values + low * 8, this.e + low * 8, z, this.maxSweeps))
      return false;
    z.write(merger.entry(merger.left, low, low), merger.size);
    return true;
  }

  private divideTridiagonal(low: i32, high: i32): bool {
    const merger = this.merger;
    const d = merger.values;
    const middle = (low + high) / 2;
    const coupling = abs(get(this.e, middle - 1)) > NEGLIGIBLE ? get(this.e, middle - 1) : 0;
    set(d, middle - 1, get(d, middle - 1) - abs(coupling));
    set(d, middle, get(d, middle) - abs(coupling));
    if (!this.solveHalves(low, middle, middle, high, false)) return false;
    const root = sqrt(abs(coupling));
    for (let j = low; j < high; j++) {
      const entry = load<f64>(merger.entry(merger.left, j < middle ? middle - 1 : middle, j));
      set(merger.z, j, entry * (j < middle ? root : copysign(root, coupling)));
    }
    return merger.merge(low, middle, high, false);
  }

  private solveBidiagonalLeaf(low: i32, n: i32, isWide: bool): bool {
    const merger = this.merger;
    const d = merger.values + low * 8;
    const e = this.e + low * 8;
    const u = Rotations.identity(n, this.leaf, merger.needsLeft);
    const v = Rotations.identity(n + <i32>isWide, this.leaf + <usize>Rotations.bytes(MAX_LEAF + 1));
    if (isWide) dropColumn(n, d, e, v.sweep(0, 1, n));
    if (!solveBidiagonal(n, d, e, isWide ? v : u, isWide ? u : v, this.maxSweeps)) return false;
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

  private divideBidiagonal(low: i32, high: i32, isWide: bool): bool {
    const merger = this.merger;
    const row = (low + high) / 2;
    if (!this.solveHalves(low, row, row + 1, high, isWide)) return false;
    for (let j = low; j < high + <i32>isWide; j++) {
      const factor = j <= row ? get(merger.values, row) : get(this.e, row);
      const entry = load<f64>(merger.entry(merger.right, j <= row ? row : row + 1, j));
      set(merger.z, j, abs(factor) > NEGLIGIBLE ? factor * entry : 0);
    }
    set(merger.values, row, 0);
    store<f64>(merger.entry(merger.left, row, row), 1);
    return merger.merge(low, row + 1, high, isWide);
  }
}
