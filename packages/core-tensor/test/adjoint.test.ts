// Gradients of random block programs, which overwrite, broadcast and share their buffers, against finite differences.
import { abs, grad, profiled, random, real, square, sum, vecdot } from "@unitensor/core-tensor";
import { BlockProgram } from "@unitensor/core-tensor/blocks";
import { expect, test } from "vitest";

const LENGTH = 36;
const ROLES = ["input", "temporary", "output", "input", "temporary", "output"];

function randomProgram(generator) {
  const below = (high) => random.integers([], { high, generator }).item();
  const pick = (list) => list[below(list.length)];
  const flag = () => below(2) === 1;
  // Each reads anywhere, also one element many times, and writes a third of its target.
  const stride = () => pick([-3, -1, 0, 1, 1, 2, 4]);
  const source = () => ({ offset: 15 + below(3), rowStride: stride(), columnStride: stride() });
  const thirds = () => [0, 12, 24].filter(() => below(4) > 0);
  const steps = Array.from({ length: 3 + below(5) }, () => {
    const target = pick([1, 2, 4, 5]);
    const buffer = () => pick([0, 1, 2, 3, 4, 5].filter((i) => i !== target));
    const common = { target, accumulate: flag() };
    if (flag()) {
      const products = thirds().map((offset) => ({
        m: 1 + below(3),
        n: 1 + below(3),
        k: 1 + below(3),
        left: source(),
        right: source(),
        target: { offset, rowStride: 4, columnStride: 1 },
      }));
      return {
        kind: "gemm",
        ...common,
        left: buffer(),
        right: buffer(),
        conjugateLeft: flag(),
        conjugateRight: flag(),
        products,
      };
    }
    const blocks = thirds().map((targetOffset) => ({
      shape: [1 + below(3), 1 + below(3)],
      sourceOffset: 15 + below(3),
      sourceStrides: [stride(), stride()],
      targetOffset,
      targetStrides: pick([
        [4, 1],
        [1, 3],
      ]),
      scale: pick([1, -0.5]),
    }));
    return { kind: "copy", ...common, source: buffer(), conjugate: flag(), blocks };
  });
  return new BlockProgram({ buffers: ROLES.map((role) => ({ role, length: LENGTH })), steps });
}

test.each(["float64", "complex128"])("first and second derivatives in %s", (dtype) => {
  for (let seed = 0; seed < 150; seed++) {
    const generator = new random.Generator(seed);
    using program = randomProgram(generator);
    const normal = () => random.normal([LENGTH], { generator, dtype, std: 0.5 });
    const [start, direction, weights] = [0, 1, 2].map(() => [normal(), normal()]);
    const tracked = [[0], [1], [0, 1]][seed % 3];
    const at = (step) =>
      start.map((x, i) =>
        tracked.includes(i) ? x.add(direction[i].mul(step)).detach({ requiresGrad: true }) : x,
      );
    const slopeOf = (f, inputs, options) =>
      grad(
        f(inputs),
        tracked.map((i) => inputs[i]),
        options,
      )
        .map((gradient, k) => real(vecdot(gradient, direction[tracked[k]])))
        .reduce((a, b) => a.add(b));
    const value = (inputs) =>
      program
        .run(inputs)
        .slice(seed % 2)
        .map((output, i) => sum(square(abs(output.add(weights[i])))))
        .reduce((a, b) => a.add(b));
    const slope = (inputs) => slopeOf(value, inputs, { createGraph: true });
    for (const f of [value, slope]) {
      const difference = (f(at(1e-5)).item() - f(at(-1e-5)).item()) / 2e-5;
      const error = Math.abs(slopeOf(f, at(0)).item() - difference) / (1 + Math.abs(difference));
      expect(error, `${f.name} of seed ${seed}`).toBeLessThan(1e-6);
    }
  }
});

test("a second gradient prepares nothing", async () => {
  using program = randomProgram(new random.Generator(1));
  const inputs = [1, 2].map((seed) => random.normal([LENGTH], { seed, requiresGrad: true }));
  const preparations = async () => {
    const { profile } = await profiled(() => grad(sum(program.run(inputs)[0]), inputs));
    return profile.work.find(({ kind }) => kind === "preparation")?.calls ?? 0;
  };
  expect(await preparations()).toBeGreaterThanOrEqual(2);
  expect(await preparations()).toBe(0);
});
