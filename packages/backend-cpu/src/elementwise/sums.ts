/** Long sums of float64 values, compensated like the plain loop and several times faster. */
import { scratchOf } from "../wasm/scratch.js";

/** In elements. A piece fits the L2 cache. */
const PIECE = 16384;
/** Not page-aligned, as large arrays nearly are: glibc copies far slower across such small shifts. */
const FIRST = 1024;

/** Shorter work is not worth loading the kernels for. */
export const MIN_PIECEWISE: number = PIECE;

/** Fewer values with the same sum: one for each whole piece, and then the rest. */
export function partialSums(values: Float64Array): Float64Array {
  const pieces = Math.floor(values.length / PIECE);
  const scratch = scratchOf(0);
  const [kernels, piece] = [scratch.kernels("float64"), scratch.array("float64", FIRST, PIECE)];
  const sums = new Float64Array(pieces + (values.length % PIECE));
  for (let i = 0; i < pieces; i++) {
    piece.set(values.subarray(i * PIECE, (i + 1) * PIECE));
    sums[i] = kernels.sumDoubles(piece.byteLength, FIRST);
  }
  sums.set(values.subarray(pieces * PIECE), pieces);
  return sums;
}

const COLUMNS = 2048;
const [totals, losses] = [0, 1].map(() => new Float64Array(COLUMNS));
/** As in the plain loop, the last terms are compensated one by one, and the others in groups. */
const SINGLE_ROWS = 256;

/** Sums each of `n` neighbouring columns, whose `count` entries lie `step` apart, row by row. */
export function sumColumns(
  n: number,
  count: number,
  x: Float64Array,
  xAt: number,
  step: number,
  z: Float64Array,
  zAt: number,
  zStep: number,
): void {
  for (let done = 0; done < n; done += COLUMNS) {
    const width = Math.min(COLUMNS, n - done);
    totals.fill(0, 0, width);
    losses.fill(0, 0, width);
    for (let row = 0; row < count; ) {
      const grouped = count - row > SINGLE_ROWS;
      for (let j = 0, at = xAt + done + row * step; j < width; j++, at++) {
        const term = grouped ? x[at] + x[at + step] + (x[at + 2 * step] + x[at + 3 * step]) : x[at];
        const total = totals[j];
        const next = total + term;
        const taken = next - total;
        losses[j] += total - (next - taken) + (term - taken);
        totals[j] = next;
      }
      row += grouped ? 4 : 1;
    }
    for (let j = 0; j < width; j++)
      z[zAt + (done + j) * zStep] = Number.isFinite(totals[j]) ? totals[j] + losses[j] : totals[j];
  }
}
