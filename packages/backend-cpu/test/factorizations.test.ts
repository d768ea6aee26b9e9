import { backendOf } from "@unitensor/core-storage/backend";
import { cpu, linalg, tensor, zeros } from "@unitensor/core-tensor";
import { describe, expect, test } from "vitest";
import { codeOf } from "#support/errors.ts";
import {
  eighError,
  hermitianPart,
  patterns,
  spectra,
  svdError,
  withSingularValues,
} from "#support/hard-matrices.ts";
import { allDTypes, isComplexDType, Matrix } from "#support/matrices.ts";
import { CpuFactorization } from "../dist/factorizations/batch.js";
import { WasmSolver } from "../dist/factorizations/solvers.js";
import { boundFor } from "./accuracy-suite.ts";

/** Factorises with the given solvers, where no public call could make the first method fail. */
function factorizeWith(kind, a, solvers) {
  const [rows, columns] = a.shape;
  const rank = Math.min(rows, columns);
  const like = (shape) => zeros(shape, { dtype: a.dtype });
  const values = zeros([rank], { dtype: linalg.norm(a).dtype });
  const factors =
    kind === "svd"
      ? { u: like([rows, rank]), s: values, vh: like([rank, columns]) }
      : { values, vectors: like([rows, rows]) };
  const batch = new CpuFactorization(
    { kind, matrices: [{ offset: 0, rows, columns }] },
    a.dtype,
    solvers,
  );
  batch.run(
    [{ storage: a.storage.impl, offset: 0 }],
    Object.values(factors).map(({ storage }) => storage.impl),
  );
  return factors;
}

const withoutQrIteration = (scratch, dtype) => [new WasmSolver(scratch, dtype, 0)];
const failing = { svd: () => false };

describe.each(allDTypes)("%s", (dtype) => {
  const complex = isComplexDType(dtype);

  test("Jacobi's method, which takes over from QR iteration, is as accurate", () => {
    const random = Matrix.random(41, 41, complex, 3);
    const matrices = [
      ...Object.values(patterns).map((make) => make(random)),
      ...Object.values(spectra).map((spectrum) =>
        withSingularValues(41, 41, spectrum(41), complex, 4),
      ),
    ];
    for (const matrix of matrices) {
      const [a, h] = [matrix, hermitianPart(matrix)].map((m) => m.toTensor(dtype));
      expect(svdError(a, factorizeWith("svd", a, withoutQrIteration))).toBeLessThan(
        boundFor(dtype),
      );
      expect(eighError(h, factorizeWith("eigh", h, withoutQrIteration))).toBeLessThan(
        boundFor(dtype),
      );
    }
  });

  test("values are sorted, and phases are as documented", () => {
    const matrix = Matrix.random(29, 21, complex, 5);
    const { u, s } = linalg.svd(matrix.toTensor(dtype));
    const { values, vectors } = linalg.eigh(
      hermitianPart(matrix.adjoint().times(matrix)).toTensor(dtype),
    );
    expect(s.toArray()).toEqual(s.toArray().sort((a, b) => b - a));
    expect(values.toArray()).toEqual(values.toArray().sort((a, b) => a - b));
    for (const factor of [u, vectors].map((t) => Matrix.from(t))) {
      for (let j = 0; j < factor.columns; j++) {
        const column = Array.from({ length: factor.rows }, (_, i) => factor.at(i, j));
        const [re, im] = column.sort((a, b) => Math.hypot(...b) - Math.hypot(...a))[0];
        expect(re > 0 && im === 0).toBe(true);
      }
    }
    const r = Matrix.from(linalg.qr(matrix.toTensor(dtype)).r);
    expect(r.map((x, i, j) => (i > j ? x : 0)).largest()).toBe(0);
    for (let i = 0; i < r.rows; i++) expect(r.at(i, i)[0] > 0 && r.at(i, i)[1] === 0).toBe(true);
  });

  test.each([Number.NaN, Infinity, -Infinity])("%d is refused", (value) => {
    const a = hermitianPart(Matrix.random(20, 20, complex, 6)).toTensor(dtype);
    a.set([3, 19], complex ? { re: 0, im: value } : value);
    for (const kind of ["svd", "qr", "eigh"])
      expect(codeOf(() => linalg[kind](a))).toBe("NOT_FINITE");
  });
});

test("the next solver takes over from one that fails, and failing all is an error", () => {
  const a = Matrix.random(9, 5, false, 7).toTensor("float64");
  expect(
    svdError(
      a,
      factorizeWith("svd", a, (scratch, dtype) => [failing, new WasmSolver(scratch, dtype)]),
    ),
  ).toBeLessThan(1e-13);
  expect(codeOf(() => factorizeWith("svd", a, () => [failing]))).toBe("NO_CONVERGENCE");
});

test("small singular values survive, as they would not through the eigenvalues of AᴴA", () => {
  const [, small] = linalg
    .svd(
      tensor([
        [1, 1],
        [1e-12, 0],
        [0, 1e-12],
      ]),
    )
    .s.toArray();
  expect(Math.abs(small / 1e-12 - 1)).toBeLessThan(1e-13);
});

test("subnormal entries work, and a result past the largest number is an error", () => {
  expect(linalg.svd(tensor([[3 * 5e-324, 4 * 5e-324]])).s.toArray()).toEqual([5 * 5e-324]);
  expect(codeOf(() => linalg.svd(tensor([[1.5e308, 1.5e308]])))).toBe("NOT_FINITE");
});

test("eigh refuses a matrix that is not Hermitian", () => {
  expect(
    codeOf(() =>
      linalg.eigh(
        tensor([
          [1, 2],
          [0, 1],
        ]),
      ),
    ),
  ).toBe("NOT_HERMITIAN");
  expect(codeOf(() => linalg.eigh(tensor([[{ re: 1, im: 1 }]])))).toBe("NOT_HERMITIAN");
});

test("work past the reach of wasm and of LAPACK is refused before it starts", () => {
  const batch = { kind: "svd", matrices: [{ offset: 0, rows: 30000, columns: 30000 }] };
  expect(codeOf(() => backendOf(cpu).prepareFactorization(batch, "float64"))).toBe(
    "LIMIT_EXCEEDED",
  );
});
