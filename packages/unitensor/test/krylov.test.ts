import { contract, inner, lanczos, UniTensor } from "unitensor";
import { eye, ones, tensor } from "unitensor/core";
import { expect, test } from "vitest";
import { rejectionOf } from "#support/errors.ts";
import { withEigenvalues } from "#support/hard-matrices.ts";

const vector = (dense) => UniTensor.from(dense, { labels: ["i"] });
function operator(dense) {
  const matrix = UniTensor.from(dense, { labels: ["row", "i"] });
  return (v) => contract(matrix, v).relabel({ row: "i" });
}
const spectrum = Array.from({ length: 80 }, (_, i) => i / 10 - 3);

test.each([
  ["float64", 1],
  ["complex128", 1],
  ["float64", 1e170],
  ["complex128", 1e-170],
])("finds the two lowest eigenpairs in %s, at a scale of %d", async (dtype, scale) => {
  const apply = operator(
    withEigenvalues(spectrum, dtype !== "float64", 1)
      .toTensor(dtype)
      .mul(scale),
  );
  const start = vector(ones([80]));
  const lowest = await lanczos(apply, start);
  const next = await lanczos(apply, start, { orthogonalTo: [lowest.vector, lowest.vector] });
  for (const [i, { value, vector: v, residual, converged }] of [lowest, next].entries()) {
    expect([value / scale, converged, v.norm().item()]).toEqual([
      expect.closeTo(spectrum[i], 12),
      true,
      expect.closeTo(1, 13),
    ]);
    expect(residual / scale).toBeLessThan(1e-11);
    expect(apply(v).sub(v.scale(value)).norm().item() / scale).toBeLessThan(1e-10);
  }
  expect(inner(lowest.vector, next.vector).complexItem().re).toBeCloseTo(0, 13);
});

test("says so when it has not converged, with the true residual", async () => {
  const apply = operator(withEigenvalues(spectrum, false, 1).toTensor("float64"));
  const {
    value,
    vector: v,
    residual,
    converged,
    products,
  } = await lanczos(apply, vector(ones([80])), { krylovDim: 3, restarts: 1 });
  expect([converged, products]).toEqual([false, 6]);
  expect(residual).toBeCloseTo(apply(v).sub(v.scale(value)).norm().item(), 13);
});

test("survives breakdown and a space of one dimension", async () => {
  expect(await lanczos(operator(eye(5).mul(2)), vector(ones([5])))).toMatchObject({
    value: expect.closeTo(2, 14),
    products: 1,
    converged: true,
  });
  expect((await lanczos(operator(eye(5).mul(0)), vector(ones([5])))).value).toBe(0);
  expect((await lanczos(operator(tensor([[-7]])), vector(ones([1])))).value).toBe(-7);
});

test("refuses what has no answer", async () => {
  const [identity, start] = [operator(eye(2)), vector(tensor([1, 2]))];
  expect(await rejectionOf(lanczos(identity, start.scale(0)))).toBe("ZERO_NORM");
  expect(
    await rejectionOf(lanczos(identity, start, { orthogonalTo: [start, vector(tensor([1, 0]))] })),
  ).toBe("ZERO_NORM");
  expect(await rejectionOf(lanczos(operator(eye(2).mul(Number.NaN)), start))).toBe("NOT_FINITE");
  expect(
    await rejectionOf(
      lanczos(
        operator(
          tensor([
            [1, 2],
            [0, 1],
          ]),
        ),
        start,
      ),
    ),
  ).toBe("NOT_HERMITIAN");
  expect(await rejectionOf(lanczos((v) => v.scale({ re: 1, im: 1 }), start))).toBe("NOT_HERMITIAN");
  expect(await rejectionOf(lanczos((v) => v.relabel({ i: "j" }), start))).toBe("LEG_MISSING");
  expect(await rejectionOf(lanczos(identity, start, { signal: AbortSignal.abort() }))).toBe(
    "ABORTED",
  );
});
