// Matrices of the sizes that go to LAPACK.
import {
  arrayEqual,
  conj,
  cpu,
  eye,
  linalg,
  matmul,
  matrixTranspose,
  ones,
  random,
  tril,
  triu,
  zeros,
} from "@unitensor/core-tensor";
import { Workspace } from "@unitensor/core-tensor/blocks";
import { describe, expect, test, vi } from "vitest";
import { codeOf, rejectionOf } from "#support/errors.ts";
import { allDTypes, isSingle } from "#support/matrices.ts";
import { LapackSolver } from "../../dist/factorizations/solvers.js";

test.each(allDTypes)(
  "NaN and infinity in %s are refused before LAPACK sees them",
  async (dtype) => {
    for (const bad of [Number.NaN, Infinity]) {
      const a = random.normal([260, 260], { dtype, seed: 1 });
      a.set([259, 259], bad);
      for (const kind of ["svd", "eigh", "qr"])
        expect(codeOf(() => linalg[kind](a))).toBe("NOT_FINITE");
      using workspace = new Workspace({ device: cpu, dtype });
      const views = [workspace.upload(a).view(0, 260, 260)];
      expect(await rejectionOf(workspace.orthonormalize("qr", views, () => [undefined]))).toBe(
        "NOT_FINITE",
      );
    }
  },
);

describe.each(allDTypes)("elimination and eig in %s", (dtype) => {
  const n = 130;
  const normal = (seed, ...shape) => random.normal(shape, { dtype, seed });
  const gap = (x, y) => linalg.norm(x.sub(y)).item() / linalg.norm(y).item();
  const bound = isSingle(dtype) ? 2e-3 : 1e-11;
  const a = normal(1, n, n);
  const positive = matmul(a, conj(matrixTranspose(a))).add(eye(n, { dtype }));

  /** The result, and the routines of the library that ran for it. */
  function watching(compute) {
    const called = new Set();
    const { call } = LapackSolver.prototype;
    using _spy = vi.spyOn(LapackSolver.prototype, "call").mockImplementation(function* (
      kernel,
      ...rest
    ) {
      const isDone = yield* call.call(this, kernel, ...rest);
      if (isDone) called.add(kernel);
      return isDone;
    });
    return [compute(), [...called]];
  }

  test.each([
    [n, n],
    [n, 100],
    [100, n],
  ])("lu of %i by %i", (rows, columns) => {
    const matrix = normal(2, rows, columns);
    const [{ p, l, u }, called] = watching(() => linalg.lu(matrix));
    expect(called).toEqual(["lapackLu"]);
    expect(gap(matmul(p, matmul(l, u)), matrix)).toBeLessThan(bound);
  });

  test("solve", () => {
    const x = normal(3, n, 5);
    const [found, called] = watching(() => linalg.solve(a, matmul(a, x)));
    expect(called).toEqual(["lapackLu", "lapackSubstitute"]);
    expect(gap(found, x)).toBeLessThan(bound);
    for (const row of [a.slice(0).mul(2), zeros([n], { dtype })]) {
      const singular = a.clone();
      singular.put([7], row);
      expect(codeOf(() => linalg.solve(singular, x))).toBe("SINGULAR");
    }
  });

  test("cholesky", () => {
    const [l, called] = watching(() => linalg.cholesky(positive));
    expect(called).toEqual(["lapackCholesky"]);
    expect(gap(matmul(l, conj(matrixTranspose(l))), positive)).toBeLessThan(bound);
    expect(arrayEqual(l, tril(l))).toBe(true);
    expect(codeOf(() => linalg.cholesky(positive.sub(eye(n, { dtype }).mul(50))))).toBe(
      "NOT_POSITIVE_DEFINITE",
    );
  });

  test("eig, also where balancing would spoil the vectors", () => {
    const graded = triu(a).add(tril(a, { k: -1 }).mul(isSingle(dtype) ? 1e-20 : 1e-100));
    for (const matrix of [a, graded]) {
      const [{ values, vectors }, called] = watching(() => linalg.eig(matrix));
      expect(called).toEqual(["lapackEig"]);
      expect(gap(matmul(matrix, vectors), vectors.mul(values))).toBeLessThan(bound);
      expect(gap(linalg.norm(vectors, { axis: 0 }), ones([n]))).toBeLessThan(bound);
    }
  });
});
