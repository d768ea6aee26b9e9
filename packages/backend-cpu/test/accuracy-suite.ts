import { linalg } from "@unitensor/core-tensor";
import { describe, expect, test } from "vitest";
import {
  eighError,
  hermitianPart,
  patterns,
  qrError,
  spectra,
  svdError,
  withEigenvalues,
  withSingularValues,
} from "#support/hard-matrices.ts";
import { allDTypes, isComplexDType, isSingle, Matrix } from "#support/matrices.ts";

/** The promised bound in float64, and the same number of rounding errors in float32. */
export const boundFor = (dtype) => (isSingle(dtype) ? 1e-13 * 2 ** 29 : 1e-13);

const gap = (found, expected) => Math.max(...found.map((x, i) => Math.abs(x - expected[i])));

/** Checks SVD, QR and eigh on every hard matrix of the given shapes. */
export function accuracySuite(shapes, dtypes = allDTypes) {
  describe.each(dtypes)("%s", (dtype) => {
    const complex = isComplexDType(dtype);
    const bound = boundFor(dtype);

    function checkRectangular(matrix, name) {
      const a = matrix.toTensor(dtype);
      const factors = linalg.svd(a);
      expect(svdError(a, factors), `svd, ${name}`).toBeLessThan(bound);
      expect(qrError(a, linalg.qr(a)), `qr, ${name}`).toBeLessThan(bound);
      return factors.s.toArray();
    }

    function checkHermitian(matrix, name) {
      const a = matrix.toTensor(dtype);
      const factors = linalg.eigh(a);
      expect(eighError(a, factors), `eigh, ${name}`).toBeLessThan(bound);
      return factors.values.toArray();
    }

    describe.each(shapes)("%i by %i", (rows, columns) => {
      const seed = 1000 * rows + columns;

      test("known spectra", () => {
        for (const [name, spectrum] of Object.entries(spectra)) {
          const values = spectrum(Math.min(rows, columns));
          const found = checkRectangular(
            withSingularValues(rows, columns, values, complex, seed),
            name,
          );
          expect(gap(found, values), `singular values, ${name}`).toBeLessThan(bound);
          if (rows !== columns) continue;
          const signed = values.map((x, i) => (i % 3 === 1 ? -x : x)).sort((x, y) => x - y);
          const eigenvalues = checkHermitian(withEigenvalues(signed, complex, seed), name);
          expect(gap(eigenvalues, signed), `eigenvalues, ${name}`).toBeLessThan(bound);
        }
      });

      test("patterns and extreme scales", () => {
        const random = Matrix.random(rows, columns, complex, seed);
        const scales = isSingle(dtype) ? [1e-30, 1e30] : [1e-170, 1e170, 1e-300, 1e300];
        const cases = [
          ...Object.entries(patterns).map(([name, make]) => [name, make(random)]),
          ...scales.map((scale) => [`scale ${scale}`, random.map((x) => x * scale)]),
        ];
        for (const [name, matrix] of cases) {
          checkRectangular(matrix, name);
          if (rows === columns) checkHermitian(hermitianPart(matrix), name);
        }
      });
    });
  });
}
