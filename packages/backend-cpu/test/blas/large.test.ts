// Factorisations that do not fit in wasm memory, with a limit so low that small matrices pass it.
import { backendOf, createDevice } from "@unitensor/core-storage/backend";
import { createWorkspace } from "@unitensor/core-storage/internal";
import { configureCpu, cpu, linalg, tensor } from "@unitensor/core-tensor";
import { Workspace } from "@unitensor/core-tensor/blocks";
import { describe, expect, onTestFinished, test } from "vitest";
import { codeOf, rejectionOf } from "#support/errors.ts";
import { eighError, hermitianPart, patterns, qrError, svdError } from "#support/hard-matrices.ts";
import { allDTypes, isComplexDType, isSingle, Matrix } from "#support/matrices.ts";
import { CpuFactorization } from "../../dist/factorizations/batch.js";
import { Arena } from "../../dist/workspace/arena.js";
import { CpuWorkspace } from "../../dist/workspace/workspace.js";
import { boundFor } from "../accuracy-suite.ts";

const arena = new Arena({ least: 1024, most: 2 ** 16 });
const device = createDevice({
  ...backendOf(cpu),
  prepareFactorization: (batch, dtype) => new CpuFactorization(batch, dtype, undefined, 0),
  [createWorkspace]: (dtype) => new CpuWorkspace(dtype, arena),
});

const SHAPES = [
  [37, 37],
  [90, 21],
  [21, 50],
  [1, 9],
];

describe.each(allDTypes)("%s", (dtype) => {
  const complex = isComplexDType(dtype);
  const tolerance = isSingle(dtype) ? 2e-3 : 1e-11;
  const inputsFor = (matrix) => ({
    svd: matrix,
    qr: matrix,
    ...(matrix.rows === matrix.columns && { eigh: hermitianPart(matrix) }),
  });

  test.each(SHAPES)("hard %i by %i matrices are factorised within the bound", (m, n) => {
    const errors = { svd: svdError, qr: qrError, eigh: eighError };
    for (const make of Object.values(patterns))
      for (const [kind, matrix] of Object.entries(
        inputsFor(make(Matrix.random(m, n, complex, 1))),
      )) {
        const a = matrix.toTensor(dtype);
        expect(errors[kind](a, linalg[kind](a.to(device)))).toBeLessThan(boundFor(dtype));
      }
  });

  test.each(SHAPES)("a batch of %i by %i has the phases of the usual way", (m, n) => {
    for (const [kind, matrix] of Object.entries(inputsFor(Matrix.random(m, n, complex, 2)))) {
      const batch = matrix.toTensor(dtype).mul(tensor([[[1]], [[-3]]], { dtype }));
      const found = linalg[kind](batch.to(device));
      for (const [name, expected] of Object.entries(linalg[kind](batch)))
        expect(linalg.norm(found[name].to(cpu).sub(expected)).item()).toBeLessThan(tolerance);
    }
  });

  test.each(["svd", "qr"])("a workspace finds bases by %s", async (kind) => {
    using workspace = new Workspace({ device, dtype });
    const inputs = SHAPES.map(([m, n]) => Matrix.random(3 * m, 3 * n, complex, 3).toTensor(dtype));
    const views = inputs.map((a) => workspace.upload(a.to(device)).view(0, ...a.shape));
    const targets = views.map(({ rows }) => workspace.allocate().append(rows, 2));
    let seen = [];
    await workspace.orthonormalize(kind, views, (values) => {
      seen = values;
      return targets;
    });
    for (const [i, a] of inputs.entries()) {
      const { u, q = u, s } = linalg[kind](a);
      const found = workspace.download(targets[i].buffer).to(cpu).reshape([-1, 2]);
      expect(linalg.norm(found.sub(q.slice(":", ":2"))).item()).toBeLessThan(tolerance);
      expect([...seen[i]]).toEqual(
        (s?.toArray() ?? []).map((value) => expect.closeTo(value, -Math.log10(tolerance))),
      );
    }
  });
});

test("bad matrices get the usual errors, and extreme ones their values", () => {
  const on = (rows) => tensor(rows, { device });
  const lopsided = on([
    [1, 2],
    [0, 1],
  ]);
  expect(codeOf(() => linalg.eigh(lopsided))).toBe("NOT_HERMITIAN");
  expect(codeOf(() => linalg.qr(on([[1, Number.NaN]])))).toBe("NOT_FINITE");
  expect(codeOf(() => linalg.svd(on([[1.5e308, 1.5e308]])))).toBe("NOT_FINITE");
  expect(linalg.svd(on([[3 * 5e-324, 4 * 5e-324]])).s.toArray()).toEqual([5 * 5e-324]);
  expect(codeOf(() => linalg.lu(lopsided))).toBe("LIMIT_EXCEEDED");
});

test.each([
  ["svd", "float64", 23_169],
  ["svd", "complex128", 20_723],
  ["eigh", "float64", 32_766],
  ["eigh", "complex128", 32_766],
])("%s in %s takes %i rows, and refuses one more before it starts", (kind, dtype, most) => {
  const prepare = (rows) =>
    backendOf(cpu).prepareFactorization(
      { kind, matrices: [{ offset: 0, rows, columns: rows }] },
      dtype,
    );
  expect(() => prepare(most)).not.toThrow();
  expect(codeOf(() => prepare(most + 1))).toBe("LIMIT_EXCEEDED");
});

test("without a BLAS, they are refused", async () => {
  configureCpu({ blas: "off" });
  onTestFinished(() => configureCpu({ blas: process.env.UNITENSOR_BLAS }));
  const a = Matrix.random(90, 90, false, 1).toTensor("float64").to(device);
  expect(codeOf(() => linalg.svd(a))).toBe("LIMIT_EXCEEDED");
  using workspace = new Workspace({ device, dtype: "float64" });
  const views = [workspace.upload(a).view(0, 90, 90)];
  expect(await rejectionOf(workspace.orthonormalize("qr", views, () => [undefined]))).toBe(
    "LIMIT_EXCEEDED",
  );
});
