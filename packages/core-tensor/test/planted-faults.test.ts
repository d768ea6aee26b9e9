// Each fault is one that a back end could plausibly have. The kit must pass without it, and fail with it.
import { backendOf, createDevice, positionsOf } from "@unitensor/core-storage/backend";
import { conformance } from "@unitensor/core-storage/conformance";
import { cpu } from "@unitensor/core-tensor";
import { expect, test } from "vitest";
import { queuedBackend } from "../../../examples/backend/queued-backend.mjs";

const host = backendOf(cpu);

function prepareCopy({ blocks, accumulate }) {
  return {
    run([{ storage, offset }], [{ data }]) {
      for (const { shape, scale = 1, ...block } of blocks) {
        const from = positionsOf(shape, block.sourceStrides, offset + block.sourceOffset);
        for (const [i, to] of positionsOf(shape, block.targetStrides, block.targetOffset).entries())
          data[to] = (accumulate ? data[to] : 0) + scale * storage.data[from[i]];
      }
    },
  };
}

async function expectCaught(name, sound, changes) {
  const run = (backend) =>
    conformance(createDevice(backend))
      .find((c) => c.name === name)
      .run();
  await run(sound);
  await expect(run({ ...sound, ...changes })).rejects.toThrow();
}

const eachStep = (kind, change) => ({
  prepareProgram: (program, dtype) =>
    host.prepareProgram(
      {
        ...program,
        steps: program.steps.map((s) => (s.kind === kind ? { ...s, ...change(s) } : s)),
      },
      dtype,
    ),
});
const eachBlock =
  (change) =>
  ({ blocks }) => ({ blocks: blocks.map((b) => ({ ...b, ...change(b) })) });
const eachRun = (makeChange) => ({
  prepareProgram(program, dtype) {
    const [prepared, change] = [host.prepareProgram(program, dtype), makeChange()];
    return { run: (inputs, outputs) => prepared.run(...change(inputs, outputs)) };
  },
});
const afterFactorizing = (change) => ({
  prepareFactorization: (batch, dtype) => ({
    run(inputs, outputs) {
      host.prepareFactorization(batch, dtype).run(inputs, outputs);
      change(...outputs.map(({ data }) => data));
    },
  }),
});
/** Changes each element that `method` writes. */
const afterWriting = (method, change) => ({
  [method](...args) {
    host[method](...args);
    const { storage, shape, strides, offset } = args.at(-1);
    if (storage.dtype !== args.at(-2).storage.dtype) return;
    for (const at of positionsOf(shape, strides, offset))
      storage.data[at] = change(storage.data[at]);
  },
});
const eachCopy = (change) => ({ copy: (source, target) => host.copy(...change(source, target)) });
const negate = (values) => values.set(values.map((x) => -x));

test.each([
  ["products always accumulate", "program float64", eachStep("gemm", () => ({ accumulate: true }))],
  ["copies always accumulate", "program float64", eachStep("copy", () => ({ accumulate: true }))],
  [
    "the last target stride is 1",
    "program float64",
    eachStep(
      "copy",
      eachBlock(({ targetStrides: s }) => ({ targetStrides: s.length ? s.with(-1, 1) : s })),
    ),
  ],
  [
    "target strides lose their sign",
    "program float64",
    eachStep(
      "copy",
      eachBlock((b) => ({ targetStrides: b.targetStrides.map(Math.abs) })),
    ),
  ],
  [
    "two conjugations cancel",
    "program complex64",
    eachStep(
      "gemm",
      (s) => s.conjugateLeft && s.conjugateRight && { conjugateLeft: false, conjugateRight: false },
    ),
  ],
  [
    "all inputs have the first one's offset",
    "program float64",
    eachRun(() => (inputs, outputs) => [
      inputs.map((x) => ({ ...x, offset: inputs[0].offset })),
      outputs,
    ]),
  ],
  [
    "the outputs are swapped",
    "program float64",
    eachRun(() => (inputs, outputs) => [inputs, outputs.toReversed()]),
  ],
  [
    "the first run's buffers are kept",
    "program float64",
    eachRun(() => {
      const runs = [];
      return (...buffers) => {
        runs.push(buffers);
        return runs[0];
      };
    }),
  ],
  [
    "integers are not negated",
    "block copy int32",
    { prepareCopy: (step) => prepareCopy({ ...step, ...eachBlock(() => ({ scale: 1 }))(step) }) },
  ],
  ["Cholesky gives -L", "cholesky float64", afterFactorizing(negate)],
  [
    "the last singular value is negative",
    "svd float64",
    afterFactorizing((_, s, vh) => {
      negate(s.subarray(-1));
      negate(vh.subarray(-19));
    }),
  ],
  [
    "matrices start at 0",
    "qr float64",
    {
      prepareFactorization: ({ kind, matrices }, dtype) =>
        host.prepareFactorization(
          { kind, matrices: matrices.map((m) => ({ ...m, offset: 0 })) },
          dtype,
        ),
    },
  ],
  [
    "less holds for equal values",
    "less float64",
    { binary: (_, ...views) => host.binary("lessEqual", ...views) },
  ],
  ["x / 0 is 0", "div float64", afterWriting("binary", (x) => (Math.abs(x) === Infinity ? 0 : x))],
  [
    "log(0) is NaN",
    "log float64",
    afterWriting("unary", (x) => (x === -Infinity ? Number.NaN : x)),
  ],
  ["a copy turns NaN into 0", "copy from float64", afterWriting("copy", (x) => x || 0)],
  ["int64 passes through a double", "add int64", afterWriting("binary", (x) => BigInt(Number(x)))],
  [
    "an axis ends at 512",
    "copy from float64",
    eachCopy((...views) =>
      views.map((v) => ({ ...v, shape: v.shape.map((n) => Math.min(n, 512)) })),
    ),
  ],
  [
    "the rank ends at 4",
    "copy from float64",
    eachCopy((...views) =>
      views.map((v) => ({ ...v, shape: v.shape.slice(-4), strides: v.strides.slice(-4) })),
    ),
  ],
  [
    "only the first axis broadcasts",
    "copy from float64",
    eachCopy((source, target) => [
      { ...source, strides: source.strides.map((s, axis) => (axis > 0 ? s || 1 : s)) },
      target,
    ]),
  ],
])("the kit notices if %s", (_, name, changes) =>
  expectCaught(name, { ...host, prepareCopy }, changes),
);

test.each([
  [
    "a write jumps the queue",
    "queue float32",
    (storage) => ({ write: (data) => storage.memory.set(data) }),
  ],
  [
    "a free jumps the queue",
    "queue float32",
    (storage) => ({ free: () => Object.assign(storage, { memory: undefined }) }),
  ],
  [
    "pooled memory is not zeroed",
    "storage float32",
    (storage, pool) => ({
      memory: pool.get(storage.length)?.pop() ?? storage.memory,
      free: () => pool.set(storage.length, [storage.memory]),
    }),
  ],
])("the kit notices if %s", (_, name, change) => {
  const [sound, pool] = [queuedBackend(), new Map()];
  return expectCaught(name, sound, {
    allocate(...args) {
      const storage = sound.allocate(...args);
      return Object.assign(storage, change(storage, pool));
    },
  });
});

const clipped = (most) => (view) => ({
  ...view,
  shape: view.shape.map((n) => Math.min(n, most)),
  indices: view.indices && clipped(most)(view.indices),
});
const eachView = (method, change) => ({
  [method]: (...args) => host[method](...args.map((arg) => (arg.shape ? change(arg) : arg))),
});
const lastAxes = (count) => (view) => ({
  ...view,
  shape: view.shape.slice(-count),
  strides: view.strides.slice(-count),
});
const eachProduct = (change) =>
  eachStep("gemm", ({ products }) => ({
    products: products.map((own) => ({ ...own, ...change(own) })),
  }));
const plainNorm = (combine) => ({
  reduce(_, { storage, offset, shape: [n] }, target) {
    target.storage.data[target.offset] = combine([...storage.data.subarray(offset, offset + n)]);
  },
});

test.each([
  [
    "a product stops at k = 128",
    "long program float64",
    eachProduct(({ k }) => ({ k: Math.min(k, 128) })),
  ],
  [
    "only the first 256 products are made",
    "long program float32",
    eachStep("gemm", ({ products }) => ({ products: products.slice(0, 256) })),
  ],
  [
    "a block is overwritten by a product with zero",
    "block copy float64",
    {
      prepareCopy: (step) => ({
        run(inputs, [target]) {
          for (const { shape, targetStrides, targetOffset } of step.accumulate ? [] : step.blocks)
            for (const at of positionsOf(shape, targetStrides, targetOffset)) target.data[at] *= 0;
          prepareCopy({ ...step, accumulate: true }).run(inputs, [target]);
        },
      }),
    },
  ],
  [
    "a reduction stops at 4,096 elements",
    "sum float32 on long and many axes",
    {
      reduce: (op, x, z) =>
        host.reduce(op, { ...x, shape: x.shape.with(-1, Math.min(x.shape.at(-1), 4096)) }, z),
    },
  ],
  [
    "an op on each element stops at 65,535",
    "sub float32 on a long axis",
    eachView("binary", clipped(65_535)),
  ],
  ["the rank ends at 6", "negative float64 on many axes", eachView("unary", lastAxes(6))],
  [
    "a norm overflows",
    "norm float64 of extreme values",
    plainNorm((values) => Math.sqrt(values.reduce((total, x) => total + x * x, 0))),
  ],
  [
    "a norm underflows",
    "norm float32 of extreme values",
    plainNorm((values) => Math.hypot(...values.filter((x) => Math.fround(x * x) !== 0))),
  ],
  [
    "a product of vectors stops at k = 1024",
    "long program float64",
    eachProduct(({ m, n, k }) => m * n === 1 && { k: Math.min(k, 1024) }),
  ],
  [
    "only the first 512 blocks are copied",
    "long block copy int32",
    { prepareCopy: (step) => prepareCopy({ ...step, blocks: step.blocks.slice(0, 512) }) },
  ],
  [
    "a block has at most 8 axes",
    "long program float64",
    eachStep(
      "copy",
      eachBlock(({ shape }) => ({ shape: shape.map((n, axis) => (axis < 8 ? n : 1)) })),
    ),
  ],
  [
    "a reduction has at most 65,535 results",
    "max int32 on long and many axes",
    {
      reduce: (op, x, z) =>
        host.reduce(op, x.shape.length > 1 ? clipped(65_535)(x) : x, clipped(65_535)(z)),
    },
  ],
  [
    "the position of the largest value has 16 bits",
    "argmax float64 on long and many axes",
    {
      reduce(op, x, z) {
        host.reduce(op, x, z);
        z.storage.data[z.offset] %= 65_536n;
      },
    },
  ],
  [
    "operands in one storage are taken for one",
    "sub float64 in one storage",
    { binary: (op, x, y, z) => host.binary(op, x, x.storage === y.storage ? x : y, z) },
  ],
  ...["where", "gather", "scatterAdd", "scan", "argsort"].map((op) => [
    `${op} stops at 65,535`,
    `${op} float32`,
    eachView(op, clipped(65_535)),
  ]),
  ["a cast stops at 65,535", "copy from int32", eachView("copy", clipped(65_535))],
  ["fft stops at 65,536", "fft complex128 on a long axis", eachView("fft", clipped(65_536))],
  [
    "the Fourier transform ignores its sign",
    "fft complex64",
    { fft: (x, z) => host.fft(x, z, -1) },
  ],
])("the kit notices if %s", (_, name, changes) =>
  expectCaught(name, { ...host, prepareCopy }, changes),
);

test("the kit notices if a read returns the device's own memory", () => {
  const sound = queuedBackend();
  return expectCaught("storage float32", sound, {
    allocate(...args) {
      const storage = sound.allocate(...args);
      return Object.assign(storage, { read: async () => storage.readSync() && storage.memory });
    },
  });
});
