import { findOrder } from "@unitensor/core-tensor";
import { expect, test } from "vitest";
import { codeOf, errorOf } from "#support/errors.ts";
import { seeded } from "#support/matrices.ts";

/** With indices of one to three tensors, some of them open, and perhaps scalars and separate parts. */
function randomProblem(seed, count) {
  const next = seeded(seed);
  const below = (limit) => Math.floor(((next() + 1) / 2) * limit);
  const problem = { inputs: Array.from({ length: count }, () => []), output: [], sizes: {} };
  for (let i = below(count) + count; i > 0; i--) {
    const index = `i${i}`;
    problem.sizes[index] = 1 + below(7);
    for (let holders = [1, 2, 2, 2, 2, 3][below(6)]; holders > 0; holders--)
      problem.inputs[below(count)].push(index);
    if (below(count) === 0) problem.output.push(index);
  }
  return problem;
}

function lattice(side) {
  const [inputs, sizes] = [Array.from({ length: side * side }, () => []), {}];
  for (const site of inputs.keys()) {
    for (const other of [site % side < side - 1 ? site + 1 : -1, site + side].filter(
      (found) => inputs[found],
    )) {
      sizes[`${site}-${other}`] = 2;
      for (const end of [site, other]) inputs[end].push(`${site}-${other}`);
    }
  }
  return { inputs, output: [], sizes };
}

const volume = (sizes, indices) => indices.reduce((size, index) => size * sizes[index], 1);

/** One step, from the definition. */
function step({ output, sizes }, tensors, [i, j]) {
  const rest = tensors.filter((_, k) => k !== i && k !== j);
  const involved = [...new Set([...tensors[i], ...tensors[j]])];
  const result = involved.filter((index) =>
    [output, ...rest].some((indices) => indices.includes(index)),
  );
  return { cost: volume(sizes, involved), size: volume(sizes, result), tensors: [...rest, result] };
}

function bruteForce(problem, tensors = problem.inputs) {
  const pairs = tensors.flatMap((_, j) => Array.from({ length: j }, (__, i) => [i, j]));
  const costs = pairs
    .map((pair) => step(problem, tensors, pair))
    .map((next) => next.cost + bruteForce(problem, next.tensors));
  return costs.length === 0 ? 0 : Math.min(...costs);
}

function expectTrueFigures(problem, { path, cost, peakSize, sliced }) {
  const slice = {
    ...problem,
    sizes: { ...problem.sizes, ...Object.fromEntries(sliced.map((index) => [index, 1])) },
  };
  let [tensors, total, peak] = [problem.inputs, 0, 0];
  for (const pair of path) {
    const next = step(slice, tensors, pair);
    [tensors, total, peak] = [next.tensors, total + next.cost, Math.max(peak, next.size)];
  }
  expect([tensors.length, peakSize]).toEqual([1, peak]);
  expect(Math.abs(total * volume(problem.sizes, sliced) - cost)).toBeLessThanOrEqual(1e-13 * cost);
}

test("small orders cost what brute force finds", () => {
  for (let seed = 0; seed < 180; seed++) {
    const problem = randomProblem(seed, 1 + (seed % 6));
    const order = findOrder(problem);
    expectTrueFigures(problem, order);
    expect(order.cost, `seed ${seed}`).toBe(bruteForce(problem));
  }
});

test("larger orders have the figures that they claim, and keep to maxSize", () => {
  for (let seed = 0; seed < 60; seed++) {
    const problem = randomProblem(seed, 4 + seed);
    const whole = findOrder(problem, { trials: 3, seed });
    expectTrueFigures(problem, whole);
    expect(whole.cost).toBeLessThanOrEqual(findOrder(problem, { trials: 0 }).cost);
    const maxSize = Math.max(
      volume(problem.sizes, problem.output),
      Math.floor(whole.peakSize / 20),
    );
    const sliced = findOrder(problem, { trials: 3, seed, maxSize });
    expectTrueFigures(problem, sliced);
    expect(sliced.peakSize).toBeLessThanOrEqual(maxSize);
    expect(sliced.sliced.filter((index) => problem.output.includes(index))).toEqual([]);
  }
});

test("a lattice costs no more than row by row, and slicing it adds little", () => {
  const problem = lattice(12);
  const { cost, peakSize } = findOrder(problem);
  let [tensors, byRows] = [problem.inputs.toReversed(), 0];
  while (tensors.length > 1) {
    const next = step(problem, tensors, [tensors.length - 2, tensors.length - 1]);
    [tensors, byRows] = [next.tensors, byRows + next.cost];
  }
  expect(cost).toBeLessThan(byRows);
  expect(findOrder(problem, { maxSize: peakSize / 4 }).cost).toBeLessThan(3 * cost);
});

test("a seed and a count of trials repeat, and a deadline still gives an order", () => {
  const problem = lattice(8);
  expect(findOrder(problem, { seed: 5, trials: 4 })).toEqual(
    findOrder(problem, { seed: 5, trials: 4 }),
  );
  for (const maxSeconds of [0, 0.05])
    expectTrueFigures(problem, findOrder(problem, { maxSeconds, maxSize: 16 }));
});

test("thousands of tensors, in a chain and on one index", () => {
  const links = Array.from({ length: 5000 }, (_, i) => `${i}`);
  const sizes = Object.fromEntries(links.map((index) => [index, 3]));
  const chain = [["0"], ...links.slice(1).map((index, i) => [links[i], index])];
  expect(findOrder({ inputs: chain, output: ["4999"], sizes }, { trials: 1 }).cost).toBe(9 * 4999);
  expect(findOrder({ inputs: links.map(() => ["0"]), output: [], sizes }, { trials: 1 }).cost).toBe(
    3 * 4999,
  );
});

test("bad problems and budgets are refused", () => {
  const good = { inputs: [["i", "j"], ["j"]], output: ["i"], sizes: { i: 8, j: 2 } };
  for (const change of [
    { inputs: [] },
    { inputs: ["ij"] },
    { output: ["k"] },
    { output: ["i", "i"] },
    { sizes: { i: 8 } },
    { sizes: { i: 8, j: 0.5 } },
  ])
    expect(codeOf(() => findOrder({ ...good, ...change }))).toBe("INVALID_ARGUMENT");
  expect(codeOf(() => findOrder(good, { seconds: 1 }))).toBe("UNKNOWN_OPTION");
  expect(errorOf(() => findOrder(good, { maxSize: 7 }))).toMatchObject({
    code: "LIMIT_EXCEEDED",
    message: expect.stringContaining("8 elements"),
  });
});

test("a model chooses the order, unless a size limits it", () => {
  const model = {
    parts: [1, 2, 4],
    join: (a, b) => a | b,
    cost: (a, b) => ([5, 7].includes(a | b) ? 1 : 100),
  };
  const problem = {
    inputs: [["i"], ["i", "k"], ["k"]],
    output: [],
    sizes: { i: 10, k: 10 },
    model,
  };
  expect(findOrder(problem)).toMatchObject({ cost: 2, peakSize: 100 });
  expect(findOrder(problem, { maxSize: 10 })).toMatchObject({ cost: 101, peakSize: 10 });
  expect(codeOf(() => findOrder({ ...problem, model: { ...model, parts: [] } }))).toBe(
    "INVALID_ARGUMENT",
  );
  expect(codeOf(() => findOrder(problem, { targetCost: -1 }))).toBe("INVALID_ARGUMENT");
});
