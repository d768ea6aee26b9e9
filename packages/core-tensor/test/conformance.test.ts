import { createDevice } from "@unitensor/core-storage/backend";
import { conformance } from "@unitensor/core-storage/conformance";
import {
  allClose,
  cpu,
  einsum,
  grad,
  linalg,
  random,
  sort,
  sum,
  tanh,
  tensor,
} from "@unitensor/core-tensor";
import { BlockProgram } from "@unitensor/core-tensor/blocks";
import { describe, expect, test } from "vitest";
import { queued, queuedBackend } from "../../../examples/backend/queued-backend.mjs";

describe.each([
  ["the CPU", cpu],
  ["the example back end", queued],
])("%s", (_, device) => {
  for (const { name, run } of conformance(device)) test(name, run);
});

test.each([
  [
    "sub",
    (sound) => ({
      binary: (op, x, y, target) =>
        op === "sub" ? sound.binary(op, y, x, target) : sound.binary(op, x, y, target),
    }),
  ],
  [
    "copy",
    (sound) => ({
      copy: (source, target) =>
        sound.copy({ ...source, strides: source.strides.map(Math.abs) }, target),
    }),
  ],
  [
    "gemm",
    (sound) => ({ prepareGemm: (step) => sound.prepareGemm({ ...step, accumulate: false }) }),
  ],
])("the kit catches a fault planted in %s, and blames nothing else", async (op, plant) => {
  const sound = queuedBackend();
  const failed = [];
  for (const { name, run } of conformance(createDevice({ ...sound, ...plant(sound) })))
    await run().catch(() => failed.push(name.replace(/^long /, "").split(" ")[0]));
  expect([...new Set(failed)]).toEqual([op]);
});

test("the example back end runs what it has no kernel for, through the fallbacks", () => {
  const [local, remote] = [cpu, queued].map((device) => {
    const a = random.normal([4, 4], { seed: 1, device, requiresGrad: true });
    return grad(sum(sort(tanh(einsum("ij,kj->ik", linalg.svd(a).u, a.astype("float16"))))), [
      a,
    ])[0].to(cpu);
  });
  expect(allClose(local, remote, { rtol: 0, atol: 1e-3 })).toBe(true);
});

test("a back end gets no block copy of a dtype whose copies it declines", () => {
  const device = createDevice({ ...queuedBackend(), prepareCopy: () => expect.unreachable() });
  const block = {
    shape: [2],
    sourceOffset: 1,
    sourceStrides: [-1],
    targetOffset: 0,
    targetStrides: [1],
  };
  const reverse = new BlockProgram({
    buffers: ["input", "output"].map((role) => ({ role, length: 2 })),
    steps: [{ kind: "copy", source: 0, target: 1, blocks: [block] }],
  });
  expect(reverse.run([tensor([1, 2], { dtype: "int32", device })])[0].toArray()).toEqual([2, 1]);
});
