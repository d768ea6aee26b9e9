// The conquering step of divide and conquer: from the solutions of two halves and a vector z that
// couples them, the solution of the whole. After Gu and Eisenstat, "A divide-and-conquer algorithm
// for the bidiagonal SVD" and "... for the symmetric tridiagonal eigenproblem" (1995).
import { GEMM_WORK_BYTES, gemm } from "./gemm";
import { cosine, get, length, ROUNDOFF, rotation, set, sine } from "./rotations";
import { fillGaps, poleGap, solveSecular } from "./secular";

/** The halves in which a column is not zero, in the order in which the columns are multiplied. */
const TOP = 0;
const BOTH = 1;
const BOTTOM = 2;

const TOLERANCE: f64 = 8 * ROUNDOFF;
const HEADER_BYTES = 128;
const LISTS = 9;

function integerAt(list: usize, index: i32): i32 {
  return load<i32>(list + index * 4);
}

function setInteger(list: usize, index: i32, value: i32): void {
  store<i32>(list + index * 4, value);
}

/** A problem whose parts are solved in place. Matrices are square and column-major. */
@unmanaged
export class Merger {
  size: i32;
  symmetric: bool;
  /** The right vectors of an SVD do not depend on the left ones, which can thus be left out. */
  needsLeft: bool;
  values: usize;
  left: usize;
  right: usize;
  /** The caller fills this in for the columns of a merge. */
  z: usize;
  /** The part: its columns from `low` up to `high`, of which the top ones end at `middle`. */
  private low: i32;
  private middle: i32;
  private high: i32;
  /** The number of columns that are still coupled. */
  private count: i32;
  private lists: usize;
  private gemmWork: usize;
  /** Room for two matrices, which is free between merges. */
  room: usize;

  static bytes(size: f64): f64 {
    return HEADER_BYTES + GEMM_WORK_BYTES + (LISTS + 2 * size) * size * 8;
  }

  static create(
    size: i32,
    symmetric: bool,
    needsLeft: bool,
    values: usize,
    left: usize,
    right: usize,
    address: usize,
  ): Merger {
    const merger = changetype<Merger>(address);
    merger.size = size;
    merger.symmetric = symmetric;
    merger.needsLeft = needsLeft;
    merger.values = values;
    merger.left = left;
    merger.right = right;
    merger.gemmWork = address + HEADER_BYTES;
    merger.z = merger.gemmWork + GEMM_WORK_BYTES;
    merger.lists = merger.z + size * 8;
    merger.room = merger.z + LISTS * size * 8;
    return merger;
  }

  entry(matrix: usize, row: i32, column: i32): usize {
    return matrix + (<usize>column * this.size + row) * 8;
  }

  private list(index: i32): usize {
    return this.lists + index * this.size * 8;
  }

  /** The coupled columns, ascending by value. */
  private get columns(): usize {
    return this.list(0);
  }

  /** For each column, its halves, or -1 once it is uncoupled. */
  private get halves(): usize {
    return this.list(1);
  }

  /** For each coupled column, its place in the product. */
  private get places(): usize {
    return this.list(2);
  }

  private get origins(): usize {
    return this.list(3);
  }

  private get offsets(): usize {
    return this.list(4);
  }

  private get poles(): usize {
    return this.list(5);
  }

  private get weights(): usize {
    return this.list(6);
  }

  private get gaps(): usize {
    return this.list(7);
  }

  /** Turns two columns of a matrix, over some rows, so that the coupling of `y` passes to `x`. */
  private rotate(matrix: usize, end: i32, x: i32, y: i32, turn: v128): void {
    const first = this.entry(matrix, 0, x);
    const second = this.entry(matrix, 0, y);
    for (let row = this.low; row < end; row++) {
      const a = get(first, row);
      const b = get(second, row);
      set(first, row, cosine(turn) * a + sine(turn) * b);
      set(second, row, cosine(turn) * b - sine(turn) * a);
    }
  }

  /** Returns the rotation that moves the coupling of column `y` to `x`. */
  private absorb(x: i32, y: i32): v128 {
    const joint = length(get(this.z, x), get(this.z, y));
    const turn = rotation(get(this.z, x), get(this.z, y), joint);
    set(this.z, x, joint);
    return turn;
  }

  /** Sorts the columns by value, and sets aside those with no coupling, or with another's value. */
  private deflate(unit: f64, zUnit: f64, rightEnd: i32): void {
    const columns = this.columns;
    // Of an SVD, the column of the joining row has the value zero, and always stays.
    const fixed = this.symmetric ? 0 : 1;
    let count = fixed;
    setInteger(columns, 0, this.middle - 1);
    for (let j = this.low; j < this.high; j++) {
      if (fixed && j === this.middle - 1) continue;
      const isCoupled = abs(get(this.z, j)) > TOLERANCE * zUnit;
      setInteger(this.halves, j, isCoupled ? (j < this.middle ? TOP : BOTTOM) : -1);
      if (!isCoupled) continue;
      let place = count++;
      for (
        ;
        place > fixed && get(this.values, integerAt(columns, place - 1)) > get(this.values, j);
        place--
      )
        setInteger(columns, place, integerAt(columns, place - 1));
      setInteger(columns, place, j);
    }

    this.count = fixed;
    for (let i = fixed; i < count; i++) {
      const j = integerAt(columns, i);
      const last = integerAt(columns, max(this.count - 1, 0));
      if (this.count > fixed && get(this.values, j) - get(this.values, last) <= TOLERANCE * unit) {
        const turn = this.absorb(last, j);
        if (this.needsLeft) this.rotate(this.left, this.high, last, j, turn);
        if (fixed) this.rotate(this.right, rightEnd, last, j, turn);
        if (integerAt(this.halves, last) !== integerAt(this.halves, j))
          setInteger(this.halves, last, BOTH);
        setInteger(this.halves, j, -1);
      } else {
        setInteger(columns, this.count++, j);
      }
    }
  }

  /** Replaces the weights by those for which the computed roots are exact, which keeps the vectors orthogonal. */
  private refitWeights(): void {
    const n = this.count;
    const squared = !this.symmetric;
    const poles = this.poles;
    for (let i = 0; i < n; i++) {
      let product: f64 = 1;
      for (let j = 0; j < n; j++) {
        const toRoot =
          poleGap(poles, i, integerAt(this.origins, j), squared) - get(this.offsets, j);
        product *= j === i ? toRoot : toRoot / poleGap(poles, i, j, squared);
      }
      set(this.weights, i, copysign(sqrt(abs(product)), get(this.weights, i)));
    }
  }

  /** Writes a row for each root: its vector in the small problem. */
  private formVectors(isLeft: bool, target: usize): void {
    const n = this.count;
    const gaps = this.gaps;
    const weights = this.weights;
    const poles = this.poles;
    const places = this.places;
    for (let j = 0; j < n; j++, target += n * 8) {
      fillGaps(n, poles, integerAt(this.origins, j), !this.symmetric, gaps);
      const offset = get(this.offsets, j);
      let squares: f64 = 0;
      for (let i = 0; i < n; i++) {
        let entry = get(weights, i) / (get(gaps, i) - offset);
        if (isLeft) entry = i === 0 ? -1 : entry * get(poles, i);
        squares += entry * entry;
        set(gaps, i, entry);
      }
      const factor = 1 / sqrt(squares);
      for (let i = 0; i < n; i++) set(target, integerAt(places, i), factor * get(gaps, i));
    }
  }

  /** Gives the coupled columns of one kind their places, from `next` on, and returns the next. */
  private place(halves: i32, next: i32): i32 {
    for (let i = 0; i < this.count; i++)
      if (integerAt(this.halves, integerAt(this.columns, i)) === halves)
        setInteger(this.places, i, next++);
    return next;
  }

  /** Moves the uncoupled columns behind the first `count`, which the products will fill. */
  private makeRoom(matrix: usize, stride: usize, bytes: usize): void {
    let free = this.low + this.count;
    for (let j = this.low; j < this.low + this.count; j++) {
      if (integerAt(this.halves, j) >= 0) continue;
      while (integerAt(this.halves, free) < 0) free++;
      memory.copy(matrix + free++ * stride, matrix + j * stride, bytes);
    }
  }

  /** Multiplies the coupled columns of a matrix, whose rows end at `end`, by the small vectors. */
  private update(matrix: usize, end: i32, isLeft: bool): void {
    const n = this.count;
    const stride = <usize>this.size * 8;
    const height = <usize>(end - this.low) * 8;
    const top = <usize>(this.middle - this.low) * 8;
    const tops = this.place(TOP, 0);
    const upper = this.place(BOTH, tops);
    this.place(BOTTOM, upper);
    const small = this.room;
    const old = small + <usize>n * n * 8;
    this.formVectors(isLeft, small);
    for (let i = 0; i < n; i++)
      memory.copy(
        old + integerAt(this.places, i) * height,
        this.entry(matrix, this.low, integerAt(this.columns, i)),
        height,
      );
    this.makeRoom(this.entry(matrix, this.low, 0), stride, height);

    const target = this.entry(matrix, this.low, this.low);
    const work = this.gemmWork;
    gemm(
      n,
      this.middle - this.low,
      upper,
      small,
      n * 8,
      8,
      old,
      height,
      8,
      target,
      stride,
      0,
      work,
    );
    const bottoms = old + tops * height + top;
    gemm(
      n,
      end - this.middle,
      n - tops,
      small + tops * 8,
      n * 8,
      8,
      bottoms,
      height,
      8,
      target + top,
      stride,
      0,
      work,
    );
  }

  /**
   * Joins two solved parts. If `symmetric`, the whole is diag(values) + z zᵀ. Otherwise it is
   * diag(values) with z as row `middle - 1`, and where `isWide` has one more column, `high`.
   */
  merge(low: i32, middle: i32, high: i32, isWide: bool): bool {
    this.low = low;
    this.middle = middle;
    this.high = high;
    const rightEnd = high + <i32>isWide;
    if (isWide) this.rotate(this.right, rightEnd, middle - 1, high, this.absorb(middle - 1, high));
    if (!this.symmetric) setInteger(this.halves, middle - 1, isWide ? BOTH : TOP);

    let unit: f64 = 0;
    let zLength: f64 = 0;
    for (let j = low; j < high; j++) {
      unit = max(unit, abs(get(this.values, j)));
      zLength = length(zLength, get(this.z, j));
    }
    if (zLength === 0) return true;
    unit = max(unit, this.symmetric ? zLength * zLength : zLength);
    const zUnit = this.symmetric ? sqrt(unit) : unit;
    this.deflate(unit, this.symmetric ? unit / zLength : unit, rightEnd);

    const n = this.count;
    for (let i = 0; i < n; i++) {
      set(this.poles, i, get(this.values, integerAt(this.columns, i)) / unit);
      set(this.weights, i, get(this.z, integerAt(this.columns, i)) / zUnit);
    }
    if (!this.symmetric) {
      if (abs(get(this.weights, 0)) < TOLERANCE) set(this.weights, 0, TOLERANCE);
      if (n > 1) set(this.poles, 1, max(get(this.poles, 1), TOLERANCE / 2));
    }
    for (let j = 0; j < n; j++) {
      const origin = solveSecular(
        n,
        j,
        this.poles,
        this.weights,
        !this.symmetric,
        this.offsets,
        this.gaps,
      );
      if (origin < 0) return false;
      setInteger(this.origins, j, origin);
    }
    if (n === 0) return true;

    this.refitWeights();
    if (this.needsLeft) this.update(this.left, high, !this.symmetric);
    if (!this.symmetric) this.update(this.right, rightEnd, false);
    this.makeRoom(this.values, 8, 8);
    for (let j = 0; j < n; j++) {
      const pole = get(this.poles, integerAt(this.origins, j));
      const offset = get(this.offsets, j);
      set(
        this.values,
        low + j,
        unit * (this.symmetric ? pole + offset : sqrt(pole * pole + offset)),
      );
    }
    return true;
  }
}
