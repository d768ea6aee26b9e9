import { configureCpu, cpu, linalg, matmul, random, scope } from "@unitensor/core-tensor";
import { Workspace } from "@unitensor/core-tensor/blocks";
import { expect, onTestFinished, test } from "vitest";
import { codeOf } from "#support/errors.ts";
import { libraries } from "./libraries.ts";

const norm = (a) => linalg.norm(a).item();

function configureForTest(options) {
  configureCpu(options);
  const { UNITENSOR_BLAS: blas, UNITENSOR_THREADS: threads } = process.env;
  onTestFinished(() => configureCpu({ blas, threads: Number(threads) }));
}

test("a QR and an SVD that need over 4 GiB work with a BLAS, and only with one", () => {
  const a = random.uniform([24_000_000, 8], { seed: 1 });
  const x = random.normal([8, 1], { seed: 2 });
  const image = matmul(a, x);
  scope(() => {
    const { q, r } = linalg.qr(a);
    expect(norm(matmul(q, matmul(r, x)).sub(image)) / norm(image)).toBeLessThan(1e-12);
    expect(norm(matmul(q, x)) / norm(x)).toBeCloseTo(1, 11);
  });
  scope(() => {
    const { u, s, vh } = linalg.svd(a);
    const found = matmul(u, matmul(vh, x).mul(s.reshape([8, 1])));
    expect(norm(found.sub(image)) / norm(image)).toBeLessThan(1e-12);
    expect(norm(s) / norm(a)).toBeCloseTo(1, 11);
  });
  configureForTest({ blas: "off" });
  for (const kind of ["qr", "svd"]) expect(codeOf(() => linalg[kind](a))).toBe("LIMIT_EXCEEDED");
});

test.each([
  [830, 820],
  [820, 830],
])("on four threads, a workspace finds the singular vectors of %i by %i", async (m, n) => {
  configureForTest({ threads: 4, blas: libraries.debian });
  const dtype = "complex128";
  const a = random.normal([m, n], { dtype, seed: 1 });
  using workspace = new Workspace({ device: cpu, dtype });
  const target = workspace.allocate().append(m, 5);
  await workspace.orthonormalize("svd", [workspace.upload(a).view(0, m, n)], () => [target]);
  const found = workspace.download(target.buffer).reshape([m, 5]);
  configureCpu({ blas: "off" });
  expect(norm(found.sub(linalg.svd(a).u.slice(":", ":5")))).toBeLessThan(1e-11);
});
