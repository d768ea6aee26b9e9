import { cpu, linalg, matmul, ones, random, tensor, unstack, vecdot } from "@unitensor/core-tensor";
import { KrylovBasis, Workspace } from "@unitensor/core-tensor/blocks";
import { describe, expect, test } from "vitest";
import { codeOf, rejectionOf } from "#support/errors.ts";
import { Matrix } from "#support/matrices.ts";

describe.each(["lanczos", "arnoldi"])("a Krylov basis by the method %s", (method) => {
  test.each([1, 1e-170, 1e170])(
    "finds the lowest two levels of a matrix of scale %d",
    async (scale) => {
      const n = 24;
      const half = Matrix.random(n, n, true, 3);
      const hermitian = half.plus(half.adjoint());
      const exact = linalg.eigh(hermitian.toTensor("complex128")).values.toArray();
      using workspace = new Workspace({ device: cpu, dtype: "complex128" });
      const matrix = workspace.upload(hermitian.toTensor("complex128")).view(0, n, n);
      const apply = (x, y) =>
        workspace.run((tasks) => {
          tasks.next(y.view(0, n, 1));
          tasks.multiply(y.view(0, n, 1), matrix, x.view(0, n, 1), scale);
        });
      using basis = new KrylovBasis(workspace, { length: n, apply, method });
      for (const level of [0, 1]) {
        expect(await basis.begin(workspace.upload(ones([n])))).toBeGreaterThan(1);
        do await basis.extend();
        while (!basis.isInvariant);
        const { value, weights } = basis.lowest();
        const [vector, image] = [basis.combine(weights), workspace.allocate(n)];
        apply(vector, image);
        const residual = await workspace.inner(
          workspace.combine([
            [image, 1 / scale],
            [vector, -exact[level]],
          ]),
        );
        expect([value / scale, basis.columns.length]).toEqual([
          expect.closeTo(exact[level], 12),
          n - level,
        ]);
        expect(residual.re).toBeLessThan(1e-24);
        await basis.exclude(vector);
      }
    },
  );
});

test.each(["float64", "complex128", "float32"])(
  "Lanczos vectors in %s stay orthogonal long after a level has converged",
  async (dtype) => {
    const n = 2000;
    // Far from zero, as the energy of a long chain is, and with two levels that converge early.
    const levels = Array.from({ length: n }, (_, i) => (i < 2 ? -45 + i : -40 + (4 * i) / n));
    using workspace = new Workspace({ device: cpu, dtype });
    const apply = (x, y) =>
      workspace.run((tasks) => {
        for (let i = 0; i < n; i++) {
          tasks.next(y.view(i, 1, 1));
          tasks.add(y.view(i, 1, 1), x.view(i, 1, 1), levels[i]);
        }
      });
    using basis = new KrylovBasis(workspace, { length: n, apply, method: "lanczos" });
    await basis.begin(workspace.upload(random.normal([n], { dtype, seed: 1 })));
    const count = 60;
    for (let i = 0; i < count; i++) await basis.extend();
    const vectors = Array.from({ length: count }, (_, i) =>
      basis.combine(Array.from({ length: i + 1 }, (_, k) => Number(k === i))),
    );
    let largest = 0;
    for (const [i, a] of vectors.entries())
      for (const [k, b] of vectors.slice(0, i + 1).entries()) {
        const { re, im } = await workspace.inner(a, b);
        largest = Math.max(largest, Math.hypot(re - Number(i === k), im));
      }
    expect(largest).toBeLessThan(Math.sqrt(basis.epsilon));
    const { value, weights } = basis.lowest();
    expect(Math.abs(value + 45)).toBeLessThan(500 * basis.epsilon);
    const [re, im] = await workspace.read(basis.combine(weights));
    expect(Math.abs(Math.hypot(re, im) - 1)).toBeLessThan(500 * basis.epsilon);
  },
);

/** An Arnoldi basis for a matrix, whose images come in new buffers. */
function arnoldiBasis(workspace, matrix) {
  const apply = (x) => basis.workspace.upload(matmul(matrix, basis.workspace.download(x)));
  const basis = new KrylovBasis(workspace, { length: matrix.shape[0], apply, method: "arnoldi" });
  return basis;
}

/** The largest entry of V† V − 1 and of V† A V − H. */
function defectOf(basis, matrix) {
  const { columns, workspace } = basis;
  const vectors = columns.map((_, i) =>
    workspace.download(basis.combine(columns.map((_, k) => Number(k === i)))),
  );
  const distance = (found, { re, im } = { re: 0, im: 0 }) => {
    const value = found.complexItem();
    return Math.hypot(value.re - re, value.im - im);
  };
  return Math.max(
    ...vectors.flatMap((a, i) =>
      vectors.flatMap((b, j) => [
        distance(vecdot(a, b), { re: Number(i === j), im: 0 }),
        distance(vecdot(a, matmul(matrix, b)), columns[j][i]),
      ]),
    ),
  );
}

test("after a restart and after a lock, the columns are still the operator's projection", async () => {
  using workspace = new Workspace({ device: cpu, dtype: "complex128" });
  const matrix = random.normal([30, 30], { dtype: "complex128", seed: 1 });
  using basis = arnoldiBasis(workspace, matrix);
  await basis.begin(workspace.upload(ones([30])));
  for (let i = 0; i < 8; i++) await basis.extend();
  const { columns } = basis;
  const h = tensor(columns.map((_, i) => columns.map((column) => column[i] ?? { re: 0, im: 0 })));
  const { q } = linalg.qr(linalg.eig(h).vectors.slice(":", ":3"));
  const lists = (part) => unstack(part, { axis: 1 }).map((column) => column.toArray());
  basis.restart(lists(q), lists(linalg.lstsq(q, matmul(h, q)).solution));
  for (let i = 0; i < 4; i++) await basis.extend();
  expect([basis.columns.length, defectOf(basis, matrix) < 1e-12]).toEqual([7, true]);

  const first = workspace.download(basis.combine([1]));
  basis.lock([[{ re: 1, im: 0 }]]);
  expect(basis.excluded.map((vector) => workspace.download(vector).toArray())).toEqual([
    first.toArray(),
  ]);
  await basis.begin(workspace.upload(ones([30])));
  for (let i = 0; i < 4; i++) await basis.extend();
  const { re, im } = await workspace.inner(basis.excluded[0], basis.combine([1, 1, 1, 1]));
  expect(Math.max(Math.hypot(re, im), defectOf(basis, matrix))).toBeLessThan(1e-12);
});

test("a basis goes on in a workspace of a wider dtype, with what it excludes", async () => {
  using narrow = new Workspace({ device: cpu, dtype: "float64" });
  using wide = new Workspace({ device: cpu, dtype: "complex128" });
  const matrix = random.normal([9, 9], { dtype: "complex128", seed: 1 });
  using basis = arnoldiBasis(narrow, matrix);
  await basis.exclude(narrow.upload(ones([9])));
  basis.moveTo(wide);
  narrow.dispose();
  await basis.begin(wide.upload(random.normal([9], { seed: 2 })));
  do await basis.extend();
  while (!basis.isInvariant);
  expect([basis.isComplex, basis.columns.length, defectOf(basis, matrix) < 1e-12]).toEqual([
    true,
    8,
    true,
  ]);
});

test.each([
  ["float64", 1e300],
  ["float64", 1e-300],
  ["float32", 1e37],
  ["float32", 1e-37],
])("a start in %s of the size %d keeps its norm", async (dtype, size) => {
  using workspace = new Workspace({ device: cpu, dtype });
  using basis = arnoldiBasis(workspace, ones([2, 2], { dtype }));
  const norm = await basis.begin(workspace.upload(tensor([3 * size, 4 * size], { dtype })));
  await basis.extend();
  expect([norm / size, basis.columns[0][0].re]).toEqual([
    expect.closeTo(5, 5),
    expect.closeTo(49 / 25, 5),
  ]);
});

test("a start that is not finite and a restart of Lanczos are refused", async () => {
  using workspace = new Workspace({ device: cpu, dtype: "float64" });
  using basis = new KrylovBasis(workspace, { length: 1, apply() {}, method: "lanczos" });
  expect(await rejectionOf(basis.begin(workspace.upload(tensor([Infinity]))))).toBe("NOT_FINITE");
  expect(codeOf(() => basis.restart([], []))).toBe("INVALID_ARGUMENT");
});
