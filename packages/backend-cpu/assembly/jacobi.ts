// Two-sided Jacobi iteration: slow but sure, for when QR iteration does not converge. Both sets of
// vectors are products of rotations, so they are orthogonal whatever the rank.
import { cosine, get, length, ROUNDOFF, Rotations, rotation, set, sine } from "./rotations";

const MAX_SWEEPS = 100;

function rotate(n: i32, x: usize, y: usize, stride: i32, turn: v128): void {
  for (let i = 0; i < n * stride; i += stride) {
    const a = get(x, i);
    const b = get(y, i);
    set(x, i, cosine(turn) * a + sine(turn) * b);
    set(y, i, cosine(turn) * b - sine(turn) * a);
  }
}

/** The rotation by less than 45 degrees that diagonalises (a, b; b, d) from both sides. */
function diagonalizing(a: f64, b: f64, d: f64): v128 {
  if (b === 0) return f64x2(1, 0);
  const halfGap = (a - d) / 2;
  const tangent = b / (halfGap + copysign(length(halfGap, b), halfGap));
  return rotation(1, tangent, length(1, tangent));
}

/**
 * Does the work of `solveBidiagonal`, or, if u and v are the same object, of `solveTridiagonal`.
 * `matrix` is room for n by n values.
 */
export function solveByJacobi(
  n: i32,
  d: usize,
  e: usize,
  u: Rotations,
  v: Rotations,
  matrix: usize,
): bool {
  const symmetric = u === v;
  const stride = <usize>n * 8;
  memory.fill(matrix, 0, n * stride);
  let largest: f64 = 0;
  for (let i = 0; i < n; i++) {
    set(matrix, i * n + i, get(d, i));
    largest = max(largest, abs(get(d, i)));
    if (i + 1 === n) break;
    set(matrix, i * n + i + 1, get(e, i));
    if (symmetric) set(matrix, (i + 1) * n + i, get(e, i));
    largest = max(largest, abs(get(e, i)));
  }

  for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
    let rotated = false;
    for (let i = 0; i < n; i++) {
      for (let j = i + 1; j < n; j++) {
        const rowI = matrix + i * stride;
        const rowJ = matrix + j * stride;
        if (max(abs(get(rowI, j)), abs(get(rowJ, i))) <= ROUNDOFF * largest) continue;
        rotated = true;
        if (!symmetric) {
          // A rotation from the left alone makes the 2 by 2 block symmetric.
          const trace = get(rowI, i) + get(rowJ, j);
          const skew = get(rowJ, i) - get(rowI, j);
          const turn = rotation(trace, skew, length(trace, skew));
          rotate(n, rowI, rowJ, 1, turn);
          v128.store(u.sweep(i, j - i, 1), turn);
        }
        const turn = diagonalizing(get(rowI, i), get(rowI, j), get(rowJ, j));
        rotate(n, rowI, rowJ, 1, turn);
        rotate(n, matrix + i * 8, matrix + j * 8, n, turn);
        set(rowI, j, 0);
        set(rowJ, i, 0);
        v128.store(u.sweep(i, j - i, 1), turn);
        if (!symmetric) v128.store(v.sweep(i, j - i, 1), turn);
      }
    }
    if (rotated) continue;
    for (let i = 0; i < n; i++) set(d, i, get(matrix, i * n + i));
    return true;
  }
  return false;
}
