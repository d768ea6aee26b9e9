import { linalg, matmul, ones, profiled, sum } from "@unitensor/core-tensor";
import { expect, test } from "vitest";

test("a profile counts the work by kind, across awaits and inside another", async () => {
  const [a, b] = [ones([30, 40], { dtype: "complex128" }), ones([40, 50], { dtype: "complex128" })];
  const { result: inner, profile } = await profiled(async () => {
    matmul(a, b);
    await Promise.resolve();
    linalg.qr(a);
    return profiled(() => sum(a.add(a)).complexItem().re);
  });
  const byKind = ({ work }) => Object.fromEntries(work.map((totals) => [totals.kind, totals]));
  expect(byKind(profile)).toMatchObject({
    gemm: { calls: 1, flops: 8 * 30 * 40 * 50, bytes: 16 * (1200 + 2000 + 1500) },
    qr: { calls: 1, bytes: 16 * (1200 + 900 + 1200) },
    elementwise: { calls: 1, flops: 1200, bytes: 3 * 16 * 1200 },
  });
  expect([inner.result, Object.keys(byKind(inner.profile)).sort()]).toEqual([
    2400,
    ["elementwise", "reduction"],
  ]);
  expect(profile.otherSeconds).toBeGreaterThanOrEqual(0);
  await expect(profiled(() => matmul(a, a))).rejects.toMatchObject({ code: "SHAPE_MISMATCH" });
});
