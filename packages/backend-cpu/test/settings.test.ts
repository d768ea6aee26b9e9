import { configureCpu, cpuInfo, matmul, tensor } from "@unitensor/core-tensor";
import { expect, test } from "vitest";
import { codeOf } from "#support/errors.ts";

test("the environment chooses the kernels", () => {
  const { kernels, blas } = cpuInfo();
  expect(blas === null).toBe(process.env.UNITENSOR_BLAS === "off");
  if (process.env.UNITENSOR_FMA === "off") expect(kernels).toBe("wasm-simd");
});

test("a bad setting changes nothing", () => {
  const before = cpuInfo();
  expect(codeOf(() => configureCpu({ blas: "no-such-library.so" }))).toBe("BLAS_UNAVAILABLE");
  expect(codeOf(() => configureCpu({ threads: 0 }))).toBe("INVALID_ARGUMENT");
  expect(cpuInfo()).toEqual(before);
});

test("the kernels fuse multiply and add exactly when they say so", () => {
  const x = 1 + 2 ** -30;
  for (const fma of [true, false]) {
    configureCpu({ fma });
    const entry = matmul(
      tensor([
        [-1, x],
        [0, 0],
      ]),
      tensor([
        [1, 0],
        [x, 0],
      ]),
    ).get([0, 0]);
    expect(entry).toBe(cpuInfo().kernels.includes("fma") ? 2 ** -29 + 2 ** -60 : 2 ** -29);
  }
  expect(cpuInfo().kernels).toBe("wasm-simd");
});
