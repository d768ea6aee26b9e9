/** Tasks on whole buffers as vectors, in chunks that threads share. The chunks are fixed, and so are the sums. */
import type { Complex, FloatArray } from "@unitensor/core-storage";
import { ShapeError } from "@unitensor/core-storage";
import { VECTOR_CHUNK } from "@unitensor/core-storage/internal";
import type { MatrixView, WorkBuffer } from "./buffer.js";
import type { TaskRecorder } from "./recorder.js";

export type WeightedBuffer = readonly [buffer: WorkBuffer, weight: number | Complex];

function chunkOf(vector: WorkBuffer, start: number, length: number): MatrixView {
  if (vector.length === length)
    return vector.view(start, 1, Math.min(VECTOR_CHUNK, length - start));
  throw new ShapeError(
    "SHAPE_MISMATCH",
    `Workspace: the buffers have ${length} and ${vector.length} elements, but as vectors must have the same.`,
  );
}

/** sum = Σ weight · buffer */
export function recordSum(
  tasks: TaskRecorder,
  sum: WorkBuffer,
  summands: readonly WeightedBuffer[],
): void {
  for (let start = 0; start < sum.length; start += VECTOR_CHUNK) {
    const target = chunkOf(sum, start, sum.length);
    tasks.next(target);
    for (const summand of summands)
      tasks.add(target, chunkOf(summand[0], start, sum.length), summand[1]);
  }
}

/** vector += Σ weight · buffer. Then `sums` gets, for each chunk, the inner products of the partners with the vector. */
export function recordInnerProducts(
  tasks: TaskRecorder,
  sums: WorkBuffer,
  partners: readonly WorkBuffer[],
  vector: WorkBuffer,
  summands: readonly WeightedBuffer[] = [],
): void {
  const { length } = vector;
  for (let start = 0; start < length; start += VECTOR_CHUNK) {
    const chunk = chunkOf(vector, start, length);
    tasks.next();
    for (const summand of summands)
      tasks.add(chunk, chunkOf(summand[0], start, length), summand[1]);
    for (const partner of partners) {
      const sum = sums.append(1, 1);
      tasks.clear(sum);
      tasks.multiply(sum, chunkOf(partner, start, length).adjoint.transposed, chunk.transposed);
    }
  }
}

export function zeros(count: number): { re: number; im: number }[] {
  const numbers = [];
  for (let i = 0; i < count; i++) numbers.push({ re: 0, im: 0 });
  return numbers;
}

/** Adds up what `recordInnerProducts` left for `count` partners. */
export function totalsOf(sums: FloatArray, count: number, parts: number): Complex[] {
  const totals = zeros(count);
  for (let i = 0; i * parts < sums.length; i++) {
    totals[i % count].re += sums[parts * i];
    if (parts === 2) totals[i % count].im += sums[2 * i + 1];
  }
  return totals;
}
