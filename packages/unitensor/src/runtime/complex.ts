/** Complex numbers and the small matrices of one site, on the host. */

import { isComplex } from "@unitensor/core-storage";
import type { Complex } from "@unitensor/core-tensor";
import { memoized } from "./memo.js";

export const ZERO: Complex = { re: 0, im: 0 };
export const ONE: Complex = { re: 1, im: 0 };

export function asComplex(value: number | Complex): Complex {
  return typeof value === "number" ? { re: value, im: 0 } : { re: value.re, im: value.im };
}

export function isFiniteComplex({ re, im }: Complex): boolean {
  return Number.isFinite(re) && Number.isFinite(im);
}

export function isFiniteScalar(value: unknown): value is number | Complex {
  return isComplex(value) ? isFiniteComplex(value) : Number.isFinite(value);
}

/** A real value as a number, with which a real tensor stays real. */
export function simplest(value: Complex): number | Complex {
  return value.im === 0 ? value.re : value;
}

export function scaled({ re, im }: Complex, factor: number): Complex {
  return { re: re * factor, im: im * factor };
}

export function plus(a: Complex, b: Complex): Complex {
  return { re: a.re + b.re, im: a.im + b.im };
}

export function minus(a: Complex, b: Complex): Complex {
  return { re: a.re - b.re, im: a.im - b.im };
}

export function times(a: Complex, b: Complex): Complex {
  return { re: a.re * b.re - a.im * b.im, im: a.re * b.im + a.im * b.re };
}

export function conjugate({ re, im }: Complex): Complex {
  return { re, im: -im };
}

export function modulus({ re, im }: Complex): number {
  return Math.hypot(re, im);
}

/** exp(i · angle), which is exactly real at whole multiples of π. */
export function phase(angle: number): Complex {
  const im = Math.sin(angle);
  return { re: Math.cos(angle), im: Math.abs(im) < Number.EPSILON * Math.abs(angle) ? 0 : im };
}

/** Exact where `b` is real or imaginary and divides `a` exactly. */
export function over(a: Complex, b: Complex): Complex {
  const size = modulus(b);
  const { re, im } = times(a, { re: b.re / size, im: -b.im / size });
  return { re: re / size, im: im / size };
}

/** An operator on one site, by row and then by column. */
export type LocalMatrix = readonly (readonly Complex[])[];

export function localMatrix(
  size: number,
  entry: (row: number, column: number) => Complex,
): LocalMatrix {
  return Array.from({ length: size }, (_, row) =>
    Array.from({ length: size }, (_, column) => entry(row, column)),
  );
}

export function realMatrix(
  size: number,
  entry: (row: number, column: number) => number,
): LocalMatrix {
  return localMatrix(size, (row, column) => asComplex(entry(row, column)));
}

export function diagonalMatrix(values: readonly number[]): LocalMatrix {
  return realMatrix(values.length, (row, column) => (row === column ? values[row] : 0));
}

/** In row-major order. The list is shared between callers. */
export const nonZeroEntries = memoized(
  (matrix: LocalMatrix): readonly { bra: number; ket: number; value: Complex }[] =>
    matrix.flatMap((row, bra) =>
      row.flatMap((value, ket) => (value.re !== 0 || value.im !== 0 ? [{ bra, ket, value }] : [])),
    ),
);

export function adjoint(matrix: LocalMatrix): LocalMatrix {
  return localMatrix(matrix.length, (row, column) => conjugate(matrix[column][row]));
}

/** Entries whose terms cancel are exactly zero, so that rounding gives an operator no false charge. */
export function product(a: LocalMatrix, b: LocalMatrix): LocalMatrix {
  const filled = a.map((entries) => [...entries.keys()].filter((k) => modulus(entries[k]) > 0));
  return localMatrix(a.length, (row, column) => {
    const terms = filled[row].map((k) => times(a[row][k], b[k][column]));
    const sum = terms.reduce(plus, ZERO);
    const magnitude = terms.reduce((total, term) => total + modulus(term), 0);
    return cancels(sum, magnitude) ? ZERO : sum;
  });
}

/** Whether a sum is only the rounding error of terms whose magnitudes add up to `magnitude`. */
export function cancels(sum: Complex, magnitude: number): boolean {
  return modulus(sum) <= 4 * Number.EPSILON * magnitude;
}
