/** Complex numbers and the small matrices of one site, on the host. */
import type { Complex } from "@unitensor/core-tensor";

export const ZERO: Complex = { re: 0, im: 0 };
export const ONE: Complex = { re: 1, im: 0 };

export function plus(a: Complex, b: Complex): Complex {
  return { re: a.re + b.re, im: a.im + b.im };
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

/** Entries whose terms cancel are exactly zero, so that rounding gives an operator no false charge. */
export function product(a: LocalMatrix, b: LocalMatrix): LocalMatrix {
  return localMatrix(a.length, (row, column) => {
    const terms = a[row].map((entry, k) => times(entry, b[k][column]));
    const sum = terms.reduce(plus);
    return cancels(
      sum,
      terms.reduce((total, term) => total + modulus(term), 0),
    )
      ? ZERO
      : sum;
  });
}

/** Whether a sum is only the rounding error of terms whose magnitudes add up to `magnitude`. */
export function cancels(sum: Complex, magnitude: number): boolean {
  return modulus(sum) <= 4 * Number.EPSILON * magnitude;
}
