/** Between tensors and the lists of numbers in which a Krylov basis keeps its projection. */
import { type Complex, cpu, type Tensor, tensor, unstack } from "@unitensor/core-tensor";
import { asComplex, ZERO } from "../runtime/complex.js";

/** Reads a float tensor from any device, in row-major order, and disposes of it. */
export async function takeNumbers(source: Tensor): Promise<Complex[]> {
  using held = source;
  using onHost = await held.read();
  return numbersOf(onHost);
}

/** The elements of a float tensor of rank 0 or 1 on the CPU. */
export function numbersOf(source: Tensor): Complex[] {
  return ([source.toArray()].flat() as (number | Complex)[]).map(asComplex);
}

export const columnsOf = (matrix: Tensor): Complex[][] =>
  unstack(matrix, { axis: 1 }).map(numbersOf);

/** The small matrix with these columns, on the CPU. Entries that a column lacks are zero. */
export function hostMatrix(columns: readonly (readonly Complex[])[], complex: boolean): Tensor {
  const [n, parts] = [columns.length, complex ? 2 : 1];
  const data = new Float64Array(parts * n * n);
  columns.forEach((column, j) => {
    column.forEach(({ re, im }, i) => {
      data[parts * (i * n + j)] = re;
      if (complex) data[2 * (i * n + j) + 1] = im;
    });
  });
  return tensor(data, { shape: [n, n], dtype: complex ? "complex128" : "float64", device: cpu });
}

/** The same for a Hermitian operator, whose projection is real. */
export function symmetricMatrix(columns: readonly (readonly Complex[])[]): Tensor {
  const entry = (i: number, j: number): Complex => columns[Math.min(i, j)][Math.max(i, j)] ?? ZERO;
  const whole = columns.map((_, j) => columns.map((__, i) => entry(i, j)));
  return hostMatrix(whole, false);
}
