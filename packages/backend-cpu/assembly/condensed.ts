// The real bidiagonal or tridiagonal problem to which SVD and eigh reduce a matrix.
import { solveBidiagonal } from "./bidiagonal-qr";
import { solveByJacobi } from "./jacobi";
import { get, Rotations } from "./rotations";
import { solveTridiagonal } from "./tridiagonal-qr";

const HEADER_BYTES = 64;

@unmanaged
export class Condensed {
  size: i32;
  /** The problem, which the caller fills in. */
  diagonal: usize;
  offDiagonal: usize;
  /** The solution, in the order of the columns of `left` and `right`. */
  values: usize;
  left: Rotations;
  right: Rotations;
  private order: usize;

  static bytes(size: f64): f64 {
    return HEADER_BYTES + 2 * Rotations.bytes(size) + size * size * 8 + 5 * size * 8;
  }

  /** An empty problem, in `bytes(size)` bytes at `address`. */
  static create(size: i32, address: usize): Condensed {
    const problem = changetype<Condensed>(address);
    problem.size = size;
    problem.diagonal = address + HEADER_BYTES + 2 * <usize>Rotations.bytes(size);
    problem.offDiagonal = problem.diagonal + size * 8;
    // Two lists long: the solvers work on a copy of the diagonal and the off-diagonal.
    problem.values = problem.offDiagonal + size * 8;
    problem.order = problem.values + 2 * size * 8;
    return problem;
  }

  /**
   * Solves by QR iteration, or failing that by Jacobi's method, and ranks the values: eigenvalues
   * ascending, or singular values (which may be negative here) by descending magnitude.
   */
  solve(symmetric: bool, maxSweeps: i32): bool {
    const n = this.size;
    const d = this.values;
    const e = d + n * 8;
    this.restart(symmetric);
    const converged = symmetric
      ? solveTridiagonal(n, d, e, this.left, maxSweeps)
      : solveBidiagonal(n, d, e, this.left, this.right, maxSweeps);
    if (!converged) {
      this.restart(symmetric);
      if (!solveByJacobi(n, d, e, this.left, this.right, this.order + n * 8)) return false;
    }
    this.left.flush();
    this.right.flush();

    for (let i = 0; i < n; i++) {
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

  /** The index of the value that comes at `place`. */
  ranked(place: i32): i32 {
    return load<i32>(this.order + place * 4);
  }

  private restart(symmetric: bool): void {
    const first = changetype<usize>(this) + HEADER_BYTES;
    const second = first + <usize>Rotations.bytes(this.size);
    memory.copy(this.values, this.diagonal, 2 * this.size * 8);
    this.left = Rotations.identity(this.size, first);
    this.right = symmetric ? this.left : Rotations.identity(this.size, second);
  }
}

/** Rounds a size up to whole cache lines. */
export function padded(bytes: f64): f64 {
  return ceil(bytes / 64) * 64;
}
