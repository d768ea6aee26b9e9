import { allClose, matmul, ones, random, zeros } from "@unitensor/core-tensor";
import { BlockProgram } from "@unitensor/core-tensor/blocks";
import { expect, test } from "vitest";
import { allDTypes, isSingle } from "#support/matrices.ts";
import { CpuProgram } from "../dist/blocks/program.js";

const matrix = (offset, rowStride, columnStride) => ({ offset, rowStride, columnStride });
const transposing = {
  shape: [31, 2, 9],
  sourceOffset: 3,
  sourceStrides: [20, -1, 2],
  targetOffset: 1,
  targetStrides: [1, 279, 31],
};
const product = {
  m: 31,
  n: 13,
  k: 18,
  left: matrix(1, 1, 31),
  right: matrix(5, 15, 1),
  target: matrix(2, 14, 1),
};
const program = {
  buffers: [
    ["input", 700],
    ["input", 300],
    ["temporary", 600],
    ["output", 600],
  ].map(([role, length]) => ({ role, length })),
  steps: [
    { kind: "copy", source: 0, target: 2, blocks: [transposing] },
    { kind: "gemm", left: 2, right: 1, target: 3, conjugateLeft: true, products: [product] },
    {
      kind: "copy",
      source: 0,
      target: 3,
      conjugate: true,
      accumulate: true,
      blocks: [{ ...transposing, scale: -2 }],
    },
    {
      kind: "gemm",
      left: 0,
      right: 1,
      target: 3,
      accumulate: true,
      conjugateRight: true,
      products: [{ ...product, n: 2 }],
    },
  ],
};

test.each(allDTypes)("a program in %s gives the same in panels as in scratch", (dtype) => {
  const inputs = [700, 300].map((length) => random.normal([length], { seed: length, dtype }));
  const output = zeros([600], { dtype }).add(7);
  const checked = { ...program, needsZeros: [false, false, true, true] };
  new CpuProgram(checked, dtype, { scratchBytes: 0, panelSide: 5 }).run(
    inputs.map(({ storage }) => ({ storage: storage.impl, offset: 0 })),
    [output.storage.impl],
  );
  const [expected] = new BlockProgram(program).run(inputs);
  expect(allClose(output, expected, { rtol: 0, atol: isSingle(dtype) ? 1e-5 : 1e-13 })).toBe(true);
});

test("a product whose operands outgrow scratch", () => {
  const long = ones([2, 18_000_000]);
  expect(
    matmul(long, long.permute([1, 0]))
      .toArray()
      .flat(),
  ).toEqual(Array(4).fill(18_000_000));
});
