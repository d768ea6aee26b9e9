import {
  bond,
  clearPlans,
  contract,
  grad,
  Network,
  ncon,
  planInfo,
  scope,
  U1,
  UniTensor,
} from "unitensor";
import { einsum, profiled } from "unitensor/core";
import { expect, test } from "vitest";
import { codeOf, errorOf, rejectionOf } from "#support/errors.ts";
import { testDevice } from "#support/test-device.ts";
import { distance } from "../dense.ts";
import { Draw, fermionicGroups, flipped, forAllDraws } from "../random-tensors.ts";
import { leastBytes, randomNetwork } from "./random-networks.ts";

function expectClose(found, expected) {
  expect([found.labels, found.charge]).toEqual([expected.labels, expected.charge]);
  expect(distance(found, expected)).toBeLessThan(1e-12 * (1 + expected.norm().item()));
}

const dense = (shape, seed = 1, options = {}) =>
  UniTensor.random({
    labels: shape.map((_, i) => `leg${i}`),
    bonds: shape.map((dim) => bond({ dim })),
    seed,
    ...options,
  });

/** Four tensors, each joined to every other. */
function tetrahedron(dim, options) {
  const network = Network.parse("A: a,b,c\nB: a,d,e\nC: b,d,f\nD: c,e,f");
  return {
    network,
    tensors: Object.fromEntries(
      [..."ABCD"].map((name, seed) => [name, dense([dim, dim, dim], seed, options)]),
    ),
  };
}

test.each([
  ["any kind", undefined],
  ["fermions", fermionicGroups],
])("tensors of %s give one value by every path, sliced or not", (_, groups) => {
  const seen = { sliced: 0, hoisted: 0 };
  forAllDraws(
    150,
    (draw) => {
      const { network, description, tensors, list, oneByOne } = randomNetwork(
        draw,
        draw.choice([1, 5, 5]),
        7,
      );
      const expected = oneByOne();
      expectClose(network.contract(tensors), expected);
      expectClose(contract(...list), expected);
      const order = draw.shuffled(Object.keys(tensors)).reduce((a, b) => draw.shuffled([a, b]));
      for (const own of [network, new Network({ ...description, order })]) {
        const [least, most] = [leastBytes(own, tensors), own.explain(tensors).peakBytes];
        const options = { maxBytes: draw.integer(least, Math.max(least, most)) };
        const { slices, peakBytes, steps } = own.explain(tensors, options);
        expect(peakBytes).toBeLessThanOrEqual(options.maxBytes);
        if (slices > 300) continue;
        expectClose(own.contract(tensors, options), expected);
        if (slices === 1 || expected.norm().item() === 0) continue;
        seen.sliced++;
        if (steps.some(({ runs }) => runs === 1)) seen.hoisted++;
      }
    },
    groups,
  );
  expect(seen.sliced).toBeGreaterThan(20);
  expect(seen.hoisted).toBeGreaterThan(5);
});

test("an index twice on one tensor is a bond through an identity", () => {
  forAllDraws(150, (draw) => {
    const [[[, loop]], shared] = [draw.legs("loop", 1, 1), draw.legs("s", 0, 2)];
    const A = draw.tensor([["x", loop], ["y", loop.flip()], ...shared]);
    const B = draw.tensor([...flipped(shared), ...draw.legs("b", 0, 1)]);
    const indices = A.labels.map((label) => (label === "y" ? "x" : label));
    const network = new Network({ tensors: { A: indices, B: B.labels } });
    expectClose(network.contract({ A, B }), contract(A.trace("x", "y"), B));
    if (draw.symmetries.some(({ fermionic }) => fermionic)) return;
    const identity = UniTensor.identity({ labels: ["y", "x"], bond: loop });
    expectClose(network.contract({ A, B }), contract(contract(A, identity), B));
  });
});

/** The least cost of any order, by the network's own count for each. */
function bruteForce(description, tensors, parts = Object.keys(tensors)) {
  if (parts.length === 1)
    return new Network({ ...description, order: parts[0] }).explain(tensors).cost;
  return Math.min(
    ...parts.flatMap((b, j) =>
      parts
        .slice(0, j)
        .map((a) =>
          bruteForce(description, tensors, [
            ...parts.filter((part) => part !== a && part !== b),
            [a, b],
          ]),
        ),
    ),
  );
}

test("the order of a small symmetric network is the cheapest in blocks", () => {
  forAllDraws(
    40,
    (draw) => {
      const { network, description, tensors } = randomNetwork(draw, 3, 5);
      expect(network.explain(tensors).cost).toBe(bruteForce(description, tensors));
    },
    [[U1], [U1, U1]],
  );
});

test("the cost of a step is the number of multiplications that run", async () => {
  for (let seed = 0; seed < 40; seed++) {
    const { network, tensors } = randomNetwork(new Draw(seed), 2, 2);
    const { result, profile } = await profiled(() => network.contract(tensors));
    const flops = profile.work.find(({ kind }) => kind === "gemm")?.flops ?? 0;
    expect((result.dtype === "float64" ? 2 : 8) * network.explain(tensors).cost).toBe(flops);
  }
});

test("a long symmetric chain is contracted, and its order refined", () => {
  const leg = bond({
    direction: "in",
    symmetries: [U1],
    sectors: [-1, 0, 1].map((q) => ({ charge: [q], dim: 2 })),
  });
  const list = Array.from({ length: 1500 }, (_, i) =>
    UniTensor.identity({ labels: [`${i}`, `${(i + 1) % 1500}`], bond: leg }),
  );
  expect(contract(...list).item()).toBe(6);
});

test("gradients flow through slices", () => {
  const { network, tensors } = tetrahedron(6, { requiresGrad: true });
  const options = { maxBytes: 9000 };
  expect(network.explain(tensors, options).slices).toBeGreaterThan(1);
  const [found] = grad(network.contract(tensors, options), [tensors.A]);
  const expected = einsum("ade,bdf,cef->abc", ...[..."BCD"].map((name) => tensors[name].toDense()));
  expectClose(found, UniTensor.from(expected, { labels: tensors.A.labels }));
});

test("slices report progress, stop on a signal, and leave nothing behind", async () => {
  const { device, live } = testDevice({ minimal: true });
  const { network, tensors } = tetrahedron(6, { device });
  const [maxBytes, before, reports] = [9000, live.size, []];
  const { slices } = network.explain(tensors, { maxBytes });
  const result = await network.contractAsync(tensors, {
    maxBytes,
    onProgress: (report) => reports.push(report),
  });
  expect(reports).toEqual(Array.from({ length: slices }, (_, i) => ({ done: i + 1, slices })));
  const onCpu = tetrahedron(6);
  expectClose(await result.read(), onCpu.network.contract(onCpu.tensors));
  result.dispose();
  const stopper = new AbortController();
  const stopped = network.contractAsync(tensors, {
    maxBytes,
    signal: stopper.signal,
    onProgress: () => stopper.abort(),
  });
  expect(await rejectionOf(stopped)).toBe("ABORTED");
  clearPlans();
  expect(live.size).toBe(before);
});

test("a second call finds its order and its plan", () => {
  const { network, tensors } = tetrahedron(3);
  network.contract(tensors);
  const { misses } = planInfo();
  scope(() => void network.contract(tetrahedron(3).tensors));
  expect(planInfo().misses).toBe(misses);
});

test("what cannot fit is refused with the size needed", () => {
  const { network, tensors } = tetrahedron(3);
  const least = leastBytes(network, tensors);
  expect(codeOf(() => network.contract(tensors, { maxBytes: least - 1 }))).toBe("LIMIT_EXCEEDED");
  expectClose(network.contract(tensors, { maxBytes: least }), network.contract(tensors));
  const v = dense([30_000]);
  const wasteful = new Network({
    tensors: { A: ["i"], B: ["j"], C: ["k"], D: ["i"], E: ["j"], F: ["k"] },
    order: [
      [["A", "B"], "C"],
      [["D", "E"], "F"],
    ],
  });
  expect(errorOf(() => wasteful.contract({ A: v, B: v, C: v, D: v, E: v, F: v }))).toMatchObject({
    code: "OUT_OF_MEMORY",
    message: expect.stringMatching(/needs \d+ TB.*maxBytes/),
  });
  expect(codeOf(() => network.contract(tensors, { maxBytes: "1 GB" }))).toBe("INVALID_ARGUMENT");
  expect(codeOf(() => network.contract(tensors, { maxSize: 1 }))).toBe("UNKNOWN_OPTION");
  const elsewhere = tensors.B.to(testDevice().device);
  expect(errorOf(() => network.contract({ ...tensors, B: elsewhere })).message).toMatch(
    /"A" is on cpu and "B"/,
  );
});

test("ncon sorts its open legs as numbers, and follows an order", () => {
  const shape = Array.from({ length: 11 }, (_, i) => 1 + (i % 3));
  const t = dense(shape);
  expect(ncon([t], [shape.map((_, i) => i - 11)]).shape).toEqual(shape.toReversed());
  const list = [dense([2, 3, 3, 4]), dense([4, 5], 2), dense([5, 6], 3), dense([], 4)];
  const indices = [[-2, 7, 7, 1], [1, 2], [2, -1], []];
  const expected = UniTensor.from(einsum("ittj,jk,kl,->li", ...list.map((own) => own.toDense())), {
    labels: ["l", "i"],
  });
  for (const order of [undefined, [2, 7, 1]])
    expectClose(ncon(list, indices, { order, labels: ["l", "i"] }), expected);
  expect(ncon(list, indices).labels).toEqual(["-1", "-2"]);
  expect(codeOf(() => ncon(list, indices, { order: [1, 2] }))).toBe("INVALID_ARGUMENT");
  expect(codeOf(() => ncon([list[1]], [[0, -1]]))).toBe("INVALID_ARGUMENT");
  expect(codeOf(() => ncon([list[1]], [[1, -1]]))).toBe("LEG_MISSING");
  expect(codeOf(() => ncon([list[1]], [[-1, -1]]))).toBe("LEG_DUPLICATE");
});

test("an explanation lists the steps, and names stay text in it", () => {
  const name = "<script>\u001b";
  const network = new Network({ tensors: { [name]: ["i", "j"], B: ["j", '"&'], C: ['"&'] } });
  const explanation = network.explain({ [name]: dense([8, 8]), B: dense([8, 8]), C: dense([8]) });
  expect(explanation).toMatchObject({ cost: 128, slices: 1, order: [name, ["B", "C"]] });
  expect(explanation.steps.map(({ operands, summed }) => [operands, summed])).toEqual([
    [["B", "C"], ['"&']],
    [[name, 0], ["j"]],
  ]);
  expect(`${explanation}`).toMatch(/^#1 +<script>\\u\{1b\} \* #0 +64 +8 /m);
  const svg = explanation.toSvg();
  expect([svg.includes("<script"), svg.includes("\u001b"), svg.match(/<circle/g).length]).toEqual([
    false,
    false,
    2,
  ]);
});

test("slices of 16-bit floats are added up in 32 bits", () => {
  const network = Network.parse("A: a,b,c\nB: a,d,e\nC: b,d,f\nD: c,e,f");
  const t = UniTensor.ones({
    labels: ["x", "y", "z"],
    bonds: Array(3).fill(bond({ dim: 4 })),
    dtype: "bfloat16",
  });
  const tensors = { A: t, B: t, C: t, D: t };
  const maxBytes = leastBytes(network, tensors);
  const found = network.contract(tensors, { maxBytes });
  expect([network.explain(tensors, { maxBytes }).slices > 256, found.dtype, found.item()]).toEqual([
    true,
    "bfloat16",
    4096,
  ]);
});

test("traces count towards the memory", () => {
  const [network, tensors] = [Network.parse("A: a,b,a,b"), { A: dense([9, 9, 9, 9]) }];
  expect(network.explain(tensors).peakBytes).toBeGreaterThan(8 * 9 ** 4);
  expect(codeOf(() => network.contract(tensors, { maxBytes: 1000 }))).toBe("LIMIT_EXCEEDED");
});

test("the inputs of contractAsync may be disposed of once it is called", async () => {
  const a = dense([3]);
  const expected = a.norm().item() ** 2;
  const pending = Network.parse("A: i\nB: i").contractAsync({ A: a, B: a });
  a.dispose();
  expect((await pending).item()).toBeCloseTo(expected, 13);
});
