// Whole vectors and matrices, as the reference for the tasks.
import { conj, linalg, matmul, sum, trace } from "unitensor/core";
import { expect } from "vitest";
import { matrixOfTerms } from "../mps/models.ts";

export const matrixOf = (chain, terms) => matrixOfTerms(chain, terms).toTensor("complex128");
export const times = (...factors) => factors.reduceRight((right, left) => matmul(left, right));
export const inner = (a, b) => sum(conj(a.astype("complex128")).mul(b)).complexItem();
export const traceOf = (matrix) => trace(matrix).complexItem();
export const distance = (a, b) => linalg.norm(a.sub(b)).item();

/** Complex numbers, or lists of them, are equal within `tolerance`. */
export function expectClose(found, wanted, tolerance = 1e-9) {
  const [a, b] = [found, wanted].map((own) => [own].flat(2));
  expect(a.length).toBe(b.length);
  const errors = a.map((x, k) =>
    Math.hypot((x.re ?? x) - (b[k].re ?? b[k]), (x.im ?? 0) - (b[k].im ?? 0)),
  );
  expect(Math.max(...errors)).toBeLessThan(tolerance);
}

/** The complex numbers of a result that has them as `re` and `im`, by row and then by column. */
export const entriesOf = ({ re, im }) =>
  re.map((row, i) => row.map((x, j) => ({ re: x, im: im[i][j] })));

export const hop = (i, j, t = -1) =>
  ["up", "dn"].flatMap((spin) => [
    [t, `Cdag${spin}`, i, `C${spin}`, j],
    [t, `Cdag${spin}`, j, `C${spin}`, i],
  ]);
