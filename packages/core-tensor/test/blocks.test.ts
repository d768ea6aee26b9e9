import { cpu, grad, scope, sum, tensor } from "@unitensor/core-tensor";
import { BlockFactorization, BlockProgram } from "@unitensor/core-tensor/blocks";
import { expect, test } from "vitest";
import { codeOf } from "#support/errors.ts";
import { testDevice } from "#support/test-device.ts";

const buffers = (...pairs) => pairs.map(([role, length]) => ({ role, length }));
const block = (shape, sourceOffset, sourceStrides, targetOffset, targetStrides, scale) => ({
  shape,
  sourceOffset,
  sourceStrides,
  targetOffset,
  targetStrides,
  scale,
});
const square = (offset) => ({ offset, rowStride: 2, columnStride: 1 });

// Gives 2 Aᴴ B + A in the first four of six elements.
const spec = {
  buffers: buffers(["input", 4], ["input", 4], ["temporary", 4], ["output", 6]),
  steps: [
    {
      kind: "copy",
      source: 0,
      target: 2,
      conjugate: true,
      blocks: [block([2, 2], 0, [2, 1], 0, [1, 2], 2)],
    },
    {
      kind: "gemm",
      left: 2,
      right: 1,
      target: 3,
      products: [{ m: 2, n: 2, k: 2, left: square(0), right: square(0), target: square(0) }],
    },
    { kind: "copy", source: 0, target: 3, accumulate: true, blocks: [block([4], 0, [1], 0, [1])] },
  ],
};

test.each([
  ["whole", { device: cpu, live: new Set(), prepared: new Set() }],
  ["step by step", testDevice()],
  ["through the fallbacks", testDevice({ minimal: true })],
])("a program gives the same result %s", async (_, { device, live, prepared }) => {
  const program = new BlockProgram(spec);
  const [result] = scope(() =>
    program.run([
      tensor(
        [
          [1, { re: 0, im: 2 }],
          [3, 4],
        ],
        { device },
      ),
      tensor(
        [
          [5, 7],
          [6, 8],
        ],
        { device },
      ).permute([1, 0]),
    ]),
  );
  expect([...(await result.read()).toTypedArray()].map((x) => x + 0)).toEqual([
    53, 0, 60, 2, 59, -20, 68, -24, 0, 0, 0, 0,
  ]);
  result.dispose();
  program.dispose();
  expect([live.size, prepared.size]).toEqual([0, 0]);
});

test("a batch holds matrices of different shapes", () => {
  const matrices = [
    { offset: 1, rows: 1, columns: 2 },
    { offset: 3, rows: 2, columns: 2 },
  ];
  const [u, s, vh] = new BlockFactorization({ kind: "svd", matrices }).run(
    tensor([9, 3, 4, 0, 1, -2, 0]),
  );
  const close = (values) => values.map((value) => expect.closeTo(value, 14));
  expect([u, s, vh].map((t) => t.toArray())).toEqual(
    [
      [1, 0, 1, 1, 0],
      [5, 2, 1],
      [0.6, 0.8, -1, 0, 0, 1],
    ].map(close),
  );
});

test("a block outside its buffer, or a step that reads its target, is refused", () => {
  const copying = (step) => () =>
    new BlockProgram({
      buffers: buffers(["input", 4], ["output", 4]),
      steps: [{ kind: "copy", source: 0, target: 1, blocks: [], ...step }],
    });
  expect(codeOf(copying({ blocks: [block([3], 2, [1], 0, [1])] }))).toBe("INDEX_OUT_OF_RANGE");
  expect(codeOf(copying({ blocks: [block([3], 0, [1], 1, [-1])] }))).toBe("INDEX_OUT_OF_RANGE");
  expect(codeOf(copying({ blocks: [block([0.5], 0, [1], 0, [1])] }))).toBe("INVALID_ARGUMENT");
  expect(codeOf(copying({ source: 1 }))).toBe("INVALID_ARGUMENT");
  expect(codeOf(copying({ source: 1, target: 0 }))).toBe("INVALID_ARGUMENT");
  expect(codeOf(() => new BlockProgram(spec).run([tensor([1]), tensor([1])]))).toBe(
    "SHAPE_MISMATCH",
  );
});

const copy = (source, target, ...blocks) => ({ kind: "copy", source, target, blocks });

test.each([false, true])(
  "float16 is rounded only at the end, with requiresGrad %s",
  (requiresGrad) => {
    // The temporary holds 102400, which is past the largest float16.
    const program = new BlockProgram({
      buffers: buffers(["input", 1], ["temporary", 1], ["output", 1]),
      steps: [
        copy(0, 1, block([], 0, [], 0, [], 1024)),
        copy(1, 2, block([], 0, [], 0, [], 1 / 512)),
      ],
    });
    const x = tensor([100], { dtype: "float16", requiresGrad });
    const [y] = program.run([x]);
    expect([y.dtype, y.item()]).toEqual(["float16", 200]);
    if (requiresGrad) expect(grad(sum(y), [x])[0].item()).toBe(2);
  },
);

test.each([
  ["no steps", [], [0, 0, 0, 0, 0], [0, 0, 0, 0, 0]],
  [
    "steps that interleave",
    [copy(0, 1, block([3], 0, [1], 0, [2])), copy(0, 1, block([2], 3, [1], 1, [2]))],
    [1, 4, 2, Infinity, 3],
    [1, 3, 5, 2, 4],
  ],
  [
    "a step that overwrites some of two others",
    [
      copy(0, 1, block([5], 4, [-1], 0, [1])),
      { ...copy(0, 1, block([2], 0, [1], 1, [1])), accumulate: true },
      copy(0, 1, block([2], 0, [1], 0, [2], 10)),
    ],
    [10, 5, 20, 2, 1],
    [17, 34, 0, 2, 0],
  ],
])("%s can be differentiated without a synchronous read", async (_, steps, values, gradient) => {
  const { device, live, prepared } = testDevice();
  const program = new BlockProgram({ buffers: buffers(["input", 5], ["output", 5]), steps });
  const results = scope(() => {
    const x = tensor([1, 2, 3, 4, Infinity], { device, requiresGrad: true });
    const [y] = program.run([x]);
    // The adjoint is prepared after this, and must not stay on the device either.
    program.dispose();
    return [y.detach(), ...grad(y, [x], { cotangent: tensor([1, 2, 3, 4, 5], { device }) })];
  });
  const found = await Promise.all(results.map(async (t) => (await t.read()).toArray()));
  expect(found).toEqual([values, gradient]);
  for (const result of results) result.dispose();
  expect([live.size, prepared.size]).toEqual([0, 0]);
});

test.each([false, true])(
  "LU leaves rows with no columns in order, with requiresGrad %s",
  (requiresGrad) => {
    const matrices = [
      { offset: 0, rows: 3, columns: 0 },
      { offset: 0, rows: 2, columns: 2 },
    ];
    const [, order] = new BlockFactorization({ kind: "lu", matrices }).run(
      tensor([1, 2, 3, 4], { requiresGrad }),
    );
    expect(order.toArray()).toEqual([0, 1, 2, 1, 0]);
  },
);
