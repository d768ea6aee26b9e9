// The conquering step of divide and conquer: from the solutions of two halves and a vector z that
// couples them, the solution of the whole. After Gu and Eisenstat, "A divide-and-conquer algorithm
// for the bidiagonal SVD" and "... for the symmetric tridiagonal eigenproblem" (1995).
import { GEMM_WORK_BYTES, gemm } from "./gemm";
import { cosine, get, length, ROUNDOFF, rotation, set, sine } from "./rotations";
import { poleGaps, solveSecular } from "./secular";
import { Job, partsFor, share, startOfPart } from "./team";

/** The halves in which a column is not zero, in the order in which the columns are multiplied. */
const TOP = 0;
const BOTH = 1;
const BOTTOM = 2;

const TOLERANCE: f64 = 8 * ROUNDOFF;
export const MERGER_BYTES = 128;
const LISTS = 8;
/** The fewest roots that are worth handing to another thread. */
const MIN_PART = 32;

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
  /** The matrix that is being updated, where its rows end, and how many columns lie in the top half alone, or at all. */
  private matrix: usize;
  private end: i32;
  private tops: i32;
  private upper: i32;
  private lists: usize;
  /** Room for two matrices. */
  private room: usize;
  gemmWork: usize;
  team: usize;

  static bytes(size: f64): f64 {
    return MERGER_BYTES + GEMM_WORK_BYTES + (LISTS + 1 + 2 * size) * size * 8;
  }

  static create(
    size: i32,
    symmetric: bool,
    needsLeft: bool,
    values: usize,
    left: usize,
    right: usize,
    team: usize,
    address: usize,
  ): Merger {
    const merger = changetype<Merger>(address);
    merger.size = size;
    merger.symmetric = symmetric;
    merger.needsLeft = needsLeft;
    merger.values = values;
    merger.left = left;
    merger.right = right;
    merger.team = team;
    merger.gemmWork = address + MERGER_BYTES;
    merger.z = merger.gemmWork + GEMM_WORK_BYTES;
    merger.lists = merger.z + 2 * size * 8;
    merger.room = merger.z + LISTS * size * 8;
    return merger;
  }

  /** A copy at `address` for the half that begins at column `low`. The two halves can be at work side by side. */
  forHalf(low: i32, address: usize): Merger {
    memory.copy(address, changetype<usize>(this), MERGER_BYTES);
    const half = changetype<Merger>(address);
    half.team = 0;
    half.lists += low * 8;
    if (low > 0) half.room += <usize>this.size * this.size * 8;
    return half;
  }

  entry(matrix: usize, row: i32, column: i32): usize {
    return matrix + (<usize>column * this.size + row) * 8;
  }

  /** Unlike `z` and `halves`, these lists are counted from the part's first column. */
  private list(index: i32): usize {
    return this.lists + index * this.size * 8;
  }

  /** The coupled columns, ascending by value. */
  private get columns(): usize {
    return this.list(0);
  }

  /** For each column, its halves, or -1 once it is uncoupled. */
  private get halves(): usize {
    return this.z + this.size * 8;
  }

  /** For each coupled column, its place in the product. */
  private get places(): usize {
    return this.list(1);
  }

  private get origins(): usize {
    return this.list(2);
  }

  private get offsets(): usize {
    return this.list(3);
  }

  private get poles(): usize {
    return this.list(4);
  }

  private get weights(): usize {
    return this.list(5);
  }

  private get parts(): i32 {
    return partsFor(this.team, this.count, MIN_PART);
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
    const origins = this.origins;
    const offsets = this.offsets;
    for (let i = 0; i < n; i += 2) {
      const next = min(i + 1, n - 1);
      const pair = f64x2(get(poles, i), get(poles, next));
      let products = f64x2.splat(1);
      for (let j = 0; j < n; j++) {
        const toRoot = f64x2.sub(
          poleGaps(pair, get(poles, integerAt(origins, j)), squared),
          f64x2.splat(get(offsets, j)),
        );
        let toPole = poleGaps(pair, get(poles, j), squared);
        if (j === i) toPole = f64x2.replace_lane(toPole, 0, 1);
        if (j === next) toPole = f64x2.replace_lane(toPole, 1, 1);
        products = f64x2.mul(products, f64x2.div(toRoot, toPole));
      }
      const sizes = f64x2.sqrt(f64x2.abs(products));
      set(this.weights, next, copysign(f64x2.extract_lane(sizes, 1), get(this.weights, next)));
      set(this.weights, i, copysign(f64x2.extract_lane(sizes, 0), get(this.weights, i)));
    }
  }

  /** Writes a column for some roots: their vectors in the small problem. Rows are `stride` bytes apart, and have room for a pair. */
  private formVectors(first: i32, end: i32, target: usize, stride: usize): void {
    const isLeft = !this.symmetric && this.matrix === this.left;
    const n = this.count;
    const squared = !this.symmetric;
    const weights = this.weights;
    const poles = this.poles;
    const places = this.places;
    for (let j = first; j < end; j += 2, target += 16) {
      const next = min(j + 1, n - 1);
      const origins = f64x2(
        get(poles, integerAt(this.origins, j)),
        get(poles, integerAt(this.origins, next)),
      );
      const offsets = f64x2(get(this.offsets, j), get(this.offsets, next));
      let squares = f64x2.splat(0);
      for (let i = 0; i < n; i++) {
        const pole = get(poles, i);
        const fromRoots = f64x2.add(poleGaps(origins, pole, squared), offsets);
        let entries = f64x2.div(f64x2.splat(-get(weights, i)), fromRoots);
        if (isLeft) entries = i === 0 ? f64x2.splat(-1) : f64x2.mul(entries, f64x2.splat(pole));
        squares = f64x2.add(squares, f64x2.mul(entries, entries));
        v128.store(target + integerAt(places, i) * stride, entries);
      }
      const factors = f64x2.div(f64x2.splat(1), f64x2.sqrt(squares));
      for (let at = target; at !== target + n * stride; at += stride)
        v128.store(at, f64x2.mul(factors, v128.load(at)));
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
  private update(matrix: usize, end: i32): void {
    const n = this.count;
    const height = <usize>(end - this.low) * 8;
    this.matrix = matrix;
    this.end = end;
    this.tops = this.place(TOP, 0);
    this.upper = this.place(BOTH, this.tops);
    this.place(BOTTOM, this.upper);
    for (let i = 0; i < n; i++)
      memory.copy(
        this.room + n * this.line + integerAt(this.places, i) * height,
        this.entry(matrix, this.low, integerAt(this.columns, i)),
        height,
      );
    this.makeRoom(this.entry(matrix, this.low, 0), <usize>this.size * 8, height);
    share(this.team, Job.formVectors, this, this.parts, this.gemmWork);
  }

  /** The bytes of a row of the small vectors. */
  private get line(): usize {
    return <usize>(this.count + (this.count & 1)) * 8;
  }

  runPart(job: Job, part: i32, work: usize): void {
    if (job === Job.findRoots) this.findRoots(part);
    else this.multiplyVectors(part, work);
  }

  /** One part of `update`. The room has the small vectors, and then the old columns. */
  private multiplyVectors(part: i32, work: usize): void {
    const n = this.count;
    const first = startOfPart(n, part, this.parts);
    const count = startOfPart(n, part + 1, this.parts) - first;
    const stride = <usize>this.size * 8;
    const height = <usize>(this.end - this.low) * 8;
    const top = this.middle - this.low;
    const line = this.line;
    const small = this.room + first * 8;
    const old = this.room + n * line;
    const target = this.entry(this.matrix, this.low, this.low + first);
    this.formVectors(first, first + count, small, line);
    gemm(count, top, this.upper, small, 8, line, old, height, 8, target, stride, 0, work);
    gemm(
      count,
      this.end - this.middle,
      n - this.tops,
      small + this.tops * line,
      8,
      line,
      old + this.tops * height + top * 8,
      height,
      8,
      target + top * 8,
      stride,
      0,
      work,
    );
  }

  /** Solves the secular equation for one part of the roots. */
  private findRoots(part: i32): void {
    const n = this.count;
    const gaps = this.room + part * this.line;
    const end = startOfPart(n, part + 1, this.parts);
    for (let j = startOfPart(n, part, this.parts); j < end; j++) {
      const origin = solveSecular(
        n,
        j,
        this.poles,
        this.weights,
        !this.symmetric,
        this.offsets,
        gaps,
      );
      setInteger(this.origins, j, origin);
    }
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
    if (n === 0) return true;
    share(this.team, Job.findRoots, this, this.parts, 0);
    for (let j = 0; j < n; j++) if (integerAt(this.origins, j) < 0) return false;

    this.refitWeights();
    if (this.needsLeft) this.update(this.left, high);
    if (!this.symmetric) this.update(this.right, rightEnd);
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
