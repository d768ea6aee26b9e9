// The real bidiagonal or tridiagonal problem to which SVD and eigh reduce a matrix. It is in f64
// whatever the dtype, so the float64 module solves it for all.
import { solveBidiagonal } from "./bidiagonal-qr";
import { Divider, MAX_LEAF } from "./divide";
import { solveByJacobi } from "./jacobi";
import { Merger } from "./merge";
import { get, Rotations, set } from "./rotations";
import { BYTES, SINGLE, scalar, storeScalar } from "./scalar";
import { Job } from "./team";
import { solveTridiagonal } from "./tridiagonal-qr";

const HEADER_BYTES = 64;

/** Up to this size, QR iteration alone is the faster. */
const MAX_UNDIVIDED = 2 * MAX_LEAF;

/** The float64 module's `solveCondensed` and `solvePart`, which the others import. */
declare function solveInFloat64(
  problem: Condensed,
  symmetric: bool,
  maxSweeps: i32,
  team: usize,
): bool;
declare function solvePartInFloat64(job: Job, args: usize, part: i32, work: usize): void;

function reverse(list: usize, count: i32): void {
  for (let i = 0, j = count - 1; i < j; i++, j--) {
    const first = get(list, i);
    set(list, i, get(list, j));
    set(list, j, first);
  }
}

@unmanaged
export class Condensed {
  size: i32;
  /** The problem, which the caller fills in. */
  diagonal: usize;
  offDiagonal: usize;
  /** The solution, in the order of the columns of `left` and `right`, which are column-major. */
  values: usize;
  left: usize;
  right: usize;
  private needsLeft: bool;
  /** Whether the problem was turned round, so that `right` has the left vectors upside down. */
  private isMirrored: bool;
  private order: usize;
  private work: usize;

  static bytes(size: f64): f64 {
    const iterating = 2 * Rotations.bytes(size) + size * size * 8;
    const dividing = size > MAX_UNDIVIDED ? Divider.bytes() + Merger.bytes(size) : 0;
    return HEADER_BYTES + padded((5 + 2 * size) * size * 8) + padded(max(iterating, dividing));
  }

  /** An empty problem, in `bytes(size)` bytes at `address`. */
  static create(size: i32, address: usize): Condensed {
    const problem = changetype<Condensed>(address);
    const list = <usize>size * 8;
    problem.size = size;
    problem.needsLeft = true;
    problem.isMirrored = false;
    problem.left = address + HEADER_BYTES;
    problem.right = problem.left + size * list;
    problem.diagonal = problem.right + size * list;
    problem.offDiagonal = problem.diagonal + list;
    // Two lists long: the solvers work on a copy of the diagonal and the off-diagonal.
    problem.values = problem.offDiagonal + list;
    problem.order = problem.values + 2 * list;
    problem.work = problem.left + <usize>padded((5 + 2 * <f64>size) * size * 8);
    return problem;
  }

  /**
   * Has the SVD find the vectors of one side alone, up to their signs. The left ones of B are found as the
   * right ones of Bᵀ with its rows and columns reversed, which is upper bidiagonal too.
   */
  restrictTo(isLeft: bool): void {
    this.needsLeft = false;
    this.isMirrored = isLeft;
    if (!isLeft) return;
    reverse(this.diagonal, this.size);
    reverse(this.offDiagonal, this.size - 1);
  }

  /** Solves, and ranks the values: eigenvalues ascending, or singular values by descending magnitude. */
  solve(symmetric: bool, maxSweeps: i32, team: usize): bool {
    if (COMPLEX || SINGLE) return solveInFloat64(this, symmetric, maxSweeps, team);
    const isDivided = this.size > MAX_UNDIVIDED && this.divide(symmetric, maxSweeps, team);
    if (!isDivided && !this.iterate(symmetric, maxSweeps) && !this.iterate(symmetric, -1))
      return false;
    const d = this.values;
    for (let i = 0; i < this.size; i++) {
      let place = i;
      for (; place > 0; place--) {
        const before = get(d, this.ranked(place - 1));
        if (symmetric ? before <= get(d, i) : abs(before) >= abs(get(d, i))) break;
        store<i32>(this.order + place * 4, this.ranked(place - 1));
      }
      store<i32>(this.order + place * 4, i);
    }
    return true;
  }

  /** The value that comes at `place`. A singular value may be negative here. */
  value(place: i32): f64 {
    return get(this.values, this.ranked(place));
  }

  /** Writes the column of `left` or `right` that comes at `place`, times `sign`, as elements of the dtype. */
  writeVector(matrix: usize, place: i32, sign: f64, target: usize): void {
    const n = this.size;
    const isMirrored = this.isMirrored;
    const column = (isMirrored ? this.right : matrix) + <usize>this.ranked(place) * n * 8;
    for (let row = 0; row < n; row++)
      storeScalar(
        target + row * BYTES,
        scalar(sign * get(column, isMirrored ? n - 1 - row : row), 0),
      );
  }

  private ranked(place: i32): i32 {
    return load<i32>(this.order + place * 4);
  }

  private divide(symmetric: bool, maxSweeps: i32, team: usize): bool {
    const n = this.size;
    const e = this.values + n * 8;
    memory.copy(this.values, this.diagonal, 2 * n * 8);
    if (this.needsLeft) memory.fill(this.left, 0, <usize>n * n * 8);
    if (!symmetric) memory.fill(this.right, 0, <usize>n * n * 8);
    const merger = Merger.create(
      n,
      symmetric,
      this.needsLeft,
      this.values,
      this.left,
      this.right,
      team,
      this.work + <usize>Divider.bytes(),
    );
    return Divider.create(merger, e, maxSweeps, this.work).solve(0, n, false);
  }

  /** QR iteration, or with a negative `maxSweeps` Jacobi's method. */
  private iterate(symmetric: bool, maxSweeps: i32): bool {
    const n = this.size;
    const d = this.values;
    const e = d + n * 8;
    const bytes = <usize>Rotations.bytes(n);
    memory.copy(d, this.diagonal, 2 * n * 8);
    const u = Rotations.identity(n, this.work, this.needsLeft || maxSweeps < 0);
    const v = symmetric ? u : Rotations.identity(n, this.work + bytes);
    const converged =
      maxSweeps < 0
        ? solveByJacobi(n, d, e, u, v, this.work + 2 * bytes)
        : symmetric
          ? solveTridiagonal(n, d, e, u, maxSweeps)
          : solveBidiagonal(n, d, e, u, v, maxSweeps);
    u.write(this.left, n);
    if (!symmetric) v.write(this.right, n);
    return converged;
  }
}

export function solveCondensed(
  problem: Condensed,
  symmetric: bool,
  maxSweeps: i32,
  team: usize,
): bool {
  return problem.solve(symmetric, maxSweeps, team);
}

export function solvePart(job: Job, args: usize, part: i32, work: usize): void {
  if (COMPLEX || SINGLE) solvePartInFloat64(job, args, part, work);
  else if (job === Job.solveHalves) changetype<Divider>(args).runPart(job, part, work);
  else changetype<Merger>(args).runPart(job, part, work);
}

/** Rounds a size up to whole cache lines. */
export function padded(bytes: f64): f64 {
  return ceil(bytes / 64) * 64;
}
