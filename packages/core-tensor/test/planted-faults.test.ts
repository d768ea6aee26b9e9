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
