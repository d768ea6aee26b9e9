import { contract, gmres, UniTensor } from "unitensor";
import { eye, linalg, matmul, ones, random, tensor, zeros } from "unitensor/core";
import { expect, test } from "vitest";
import { rejectionOf } from "#support/errors.ts";
import { testDevice } from "#support/test-device.ts";

const norm = (v) => linalg.norm(v).item();
const times = (matrix) => (v) => matmul(matrix, v);
/** Its eigenvalues fill a disc that stays clear of zero. */
const system = (dtype, size = 60) =>
  random
    .normal([size, size], { seed: 1, dtype })
    .mul(0.6 / Math.sqrt(size))
    .add(eye(size));

test.each([
  ["float64", "float64", 32],
  ["complex128", "complex128", 5],
  ["complex128", "float64", 32],
  ["float64", "complex128", 1],
])(
  "a %s matrix and a %s right-hand side give the solution of LU, with %i vectors",
  async (first, second, krylovDim) => {
    const [a, b] = [system(first), random.normal([60], { seed: 2, dtype: second })];
    const { vector, residual, stop } = await gmres(times(a), b, { krylovDim });
    expect([stop, norm(matmul(a, vector).sub(b)) / norm(b)]).toEqual([
      "converged",
      expect.closeTo(residual, 14),
    ]);
    expect(norm(vector.sub(linalg.solve(a, b)))).toBeLessThan(1e-9);
  },
);

test("a start that solves the system takes one product, and zero has the solution zero", async () => {
  const [a, x] = [system("float64"), ones([60])];
  expect((await gmres(times(a), matmul(a, x), { start: x })).products).toBe(1);
  const { vector, converged } = await gmres(times(a), zeros([60]), { start: x });
  expect([norm(vector), converged]).toEqual([0, true]);
});

test("a system without a solution stagnates at its least residual, and restarts can run out", async () => {
  const { stop, residual } = await gmres((v) => v.mul(tensor([1, 2, 0])), tensor([2, 2, 1]));
  expect([stop, residual]).toEqual(["stagnated", expect.closeTo(1 / 3, 9)]);
  const short = await gmres(times(system("float64")), ones([60]), { krylovDim: 2, restarts: 1 });
  expect([short.stop, short.converged]).toEqual(["restarts", false]);
});

test("the vectors may be labelled tensors", async () => {
  const a = system("float64", 6);
  const [matrix, b] = [
    UniTensor.from(a, { labels: ["row", "column"] }),
    UniTensor.from(ones([6]), { labels: ["column"] }),
  ];
  const { vector } = await gmres((v) => contract(matrix, v).relabel({ row: "column" }), b);
  expect(norm(matmul(a, vector.toDense()).sub(1))).toBeLessThan(1e-10);
});

test("it runs on a device that refuses synchronous reads, and keeps only its result there", async () => {
  const { device, live } = testDevice();
  const [levels, b] = [tensor([1, 2, 4]).to(device), ones([3]).to(device)];
  const { vector } = await gmres((v) => v.mul(levels), b);
  expect([live.size, norm((await vector.read()).sub(tensor([1, 0.5, 0.25])))]).toEqual([
    3,
    expect.closeTo(0, 12),
  ]);
});

test("mistakes are refused", async () => {
  const b = ones([3]);
  expect(await rejectionOf(gmres((v) => v, b, { krylovDim: 0 }))).toBe("INVALID_ARGUMENT");
  expect(await rejectionOf(gmres((v) => v, b, { start: ones([4]) }))).toBe("SHAPE_MISMATCH");
  expect(await rejectionOf(gmres((v) => v, tensor([1, Number.NaN])))).toBe("NOT_FINITE");
});
