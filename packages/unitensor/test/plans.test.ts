import {
  bond,
  clearPlans,
  contract,
  directSum,
  expm,
  FermionNumber,
  FermionParity,
  Network,
  ncon,
  planInfo,
  qr,
  svd,
  U1,
  UniTensor,
  Zn,
} from "unitensor";
import { profiled } from "unitensor/core";
import { describe, expect, test } from "vitest";
import { codeOf } from "#support/errors.ts";
import { asMatrix, asOperator, distance } from "./dense.ts";
import { Draw } from "./random-tensors.ts";

const LEGS = { A: ["i", "x", "j", "y"], B: ["y", "k", "x"], C: ["k"] };
const network = new Network({ tensors: LEGS, order: [["A", "B"], "C"] });

/** Odd tensors with the legs of `LEGS`, whose pattern is the same for every seed. */
function tensorsOf(symmetries, seed) {
  const draw = new Draw(seed);
  const leg = () => {
    // Whole legs grow and shrink, so that either operand may be the larger.
    const widest = draw.choice([1, 3]);
    const sectors = [1, 0, 1].map((q) => ({
      charge: symmetries.map(() => q),
      dim: draw.integer(1, widest),
    }));
    return bond({ direction: "in", symmetries, sectors });
  };
  const [i, j, k, x, y] = Array.from({ length: 5 }, leg);
  const random = (name, bonds, q = 1) =>
    UniTensor.random({ labels: LEGS[name], bonds, charge: symmetries.map(() => q), seed });
  return {
    A: random("A", [i, x.flip(), j.flip(), y]),
    B: random("B", [y.flip(), k.flip(), x], -1),
    C: random("C", [k]),
  };
}

/** The number of symbolic plans that `work` makes for each seed. */
function missesFor(seeds, work) {
  clearPlans();
  return Array.from({ length: seeds }, (_, seed) => {
    const before = planInfo().misses;
    work(seed);
    return planInfo().misses - before;
  });
}

describe.each([
  ["U(1)", [U1]],
  ["U(1) x Z3", [U1, Zn(3)]],
  ["fermions", [FermionNumber]],
  ["U(1) x fermions", [U1, FermionParity]],
])("with %s", (_, symmetries) => {
  test("contractions with new dimensions make no new plan, and equal the dense form", () => {
    const [first, ...later] = missesFor(12, (seed) => {
      const { A, B, C } = tensorsOf(symmetries, seed);
      const state = asOperator(B, ["x", "y"], ["k"]).times(asMatrix(C, ["k"]));
      const expected = asOperator(A, ["i", "j"], ["x", "y"]).times(state);
      const indices = [[-1, 1, -2, 2], [2, 3, 1], [3]];
      for (const found of [
        network.contract({ A, B, C }),
        contract(contract(A, B), C),
        ncon([A, B, C], indices, { order: [3, 1, 2], labels: ["i", "j"] }),
      ]) {
        expect(found.norm().item()).toBeGreaterThan(0);
        expect(asMatrix(found, ["i", "j"]).distance(expected)).toBeLessThan(1e-12);
      }
    });
    expect([first > 0, Math.max(...later)]).toEqual([true, 0]);
  });

  test("nor do rearrangements and factorisations", () => {
    const [first, ...later] = missesFor(8, (seed) => {
      const { A } = tensorsOf(symmetries, seed);
      const { u, s, vh } = svd(A, { left: ["y", "i"], labels: ["l", "r"] });
      const { q, r } = qr(A, { left: ["j"], label: "m" });
      for (const found of [
        A.permute(["y", "j", "i", "x"]),
        A.dagger().dagger(),
        A.twist(["x"]).twist(["x"]),
        A.fuse(["y", "x"], "f").split("f"),
        directSum(A, A, { legs: ["i"] }).truncate("i", A.bond("i").dim),
        contract(contract(u, s), vh),
        contract(q, r),
      ])
        expect(distance(A, found)).toBeLessThan(1e-12);
      const square = contract(A, A.dagger().relabel({ i: "i'" })).scale(1e-3);
      expm(square, { left: ["i"], right: ["i'"] }).trace("i", "i'");
    });
    expect([first > 0, Math.max(...later)]).toEqual([true, 0]);
  });

  test("a result does not depend on which dimensions came first", () => {
    const valuesFor = (seed) => network.contract(tensorsOf(symmetries, seed)).toDense().toArray();
    const seeds = [0, 1, 2, 3, 4, 5];
    clearPlans();
    const forwards = seeds.map(valuesFor);
    clearPlans();
    expect(seeds.toReversed().map(valuesFor).reverse()).toEqual(forwards);
  });
});

const dense = (labels, dims) =>
  UniTensor.random({ labels, bonds: dims.map((dim) => bond({ dim })), seed: 1 });

test("the smaller operand is the one that is copied, whichever it is", async () => {
  for (const [i, k] of [
    [2, 50],
    [50, 2],
  ]) {
    const [a, b] = [dense(["i", "x", "y"], [i, 3, 4]), dense(["y", "x", "k"], [4, 3, k])];
    const { profile } = await profiled(() => contract(a, b));
    // Read and written, in float64.
    expect(profile.work.find(({ kind }) => kind === "copy").bytes).toBe(2 * 8 * (2 * 3 * 4));
  }
});

test("many finished plans do not push out a symbolic one", () => {
  const misses = missesFor(2500, (i) => contract(dense(["a"], [i + 1]), dense(["a"], [i + 1])));
  expect(misses.lastIndexOf(1)).toBe(0);
});

test("an order serves until a dimension has doubled or halved", () => {
  const chain = new Network({ tensors: { A: ["i", "j"], B: ["j", "k"], C: ["k", "l"] } });
  const orderFor = (i, l) =>
    chain.explain({
      A: dense(["i", "j"], [i, 10]),
      B: dense(["j", "k"], [10, 10]),
      C: dense(["k", "l"], [10, l]),
    }).order;
  const [leftFirst, rightFirst] = [
    ["C", ["A", "B"]],
    ["A", ["B", "C"]],
  ];
  expect([orderFor(8, 10), orderFor(11, 9), orderFor(16, 10), orderFor(8, 10)]).toEqual([
    leftFirst,
    leftFirst,
    rightFirst,
    leftFirst,
  ]);
});

test.each([undefined, [[["A", "B"], "C"], "D"]].map((order) => [order]))(
  "maxBytes holds while dimensions move, with the order %j",
  (order) => {
    const { tensors: indices } = Network.parse("A: a,b,c\nB: a,d,e\nC: b,d,f\nD: c,e,f");
    const [own, options] = [new Network({ tensors: indices, order }), { maxBytes: 30_000 }];
    const tensorsFor = (dim) => {
      const t = UniTensor.ones({ labels: ["x", "y", "z"], bonds: Array(3).fill(bond({ dim })) });
      return { A: t, B: t, C: t, D: t };
    };
    const sliced = [5, 7, 8, 7, 5].map((dim) => {
      const { peakBytes, slices } = own.explain(tensorsFor(dim), options);
      expect(peakBytes).toBeLessThanOrEqual(options.maxBytes);
      expect(own.contract(tensorsFor(dim), options).item()).toBe(dim ** 6);
      return slices > 1;
    });
    expect(sliced).toEqual([false, true, true, true, false]);
    expect(codeOf(() => own.contract(tensorsFor(12), options))).toBe("LIMIT_EXCEEDED");
  },
);

test("a known pattern does not let legs of different dimensions pass", () => {
  const [one, other] = [3, 4].map((seed) => tensorsOf([U1], seed));
  network.contract(one);
  expect(codeOf(() => network.contract({ ...one, B: other.B }))).toBe("LEG_MISMATCH");
  expect(codeOf(() => contract(one.A, other.B))).toBe("LEG_MISMATCH");
});
