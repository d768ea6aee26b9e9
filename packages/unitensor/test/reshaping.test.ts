import {
  bond,
  contract,
  directSum,
  FermionNumber,
  FermionParity,
  inner,
  outer,
  svd,
  U1,
  UniTensor,
  Zn,
} from "unitensor";
import { arange, directSum as denseSum } from "unitensor/core";
import { describe, expect, test } from "vitest";
import { codeOf } from "#support/errors.ts";
import { Matrix } from "#support/matrices.ts";
import { asMatrix, chargesOf, distance, entriesOf, indicesOf } from "./dense.ts";
import { flipped, forAllDraws } from "./random-tensors.ts";

const bosonicGroups = [[], [U1], [Zn(2)], [Zn(3)], [U1, Zn(2)]];
const u1 = (direction, ...sectors) =>
  bond({
    direction,
    symmetries: [U1],
    sectors: sectors.map(([charge, dim]) => ({ charge: [charge], dim })),
  });
const others = (t, labels) => t.labels.filter((label) => !labels.includes(label));
const someLegs = (draw, t) => draw.shuffled(t.labels).slice(0, draw.integer(1, t.labels.length));
const denseDistance = (a, b) => Matrix.from(a, 1).distance(Matrix.from(b, 1));

describe("bonds", () => {
  const leg = u1("in", [1, 2], [-1, 1], [1, 1]);

  test("answer queries over repeated charges", () => {
    expect([
      leg.charges,
      leg.dimOf([1]),
      leg.dimOf([5]),
      leg.chargeAt(2),
      leg.chargeAt(-1),
      leg.parts,
    ]).toEqual([[[-1], [1]], 3, 0, [-1], [1], undefined]);
    expect(leg.sorted().equals(u1("in", [-1, 1], [1, 3]))).toBe(true);
    expect(leg.dual().equals(u1("out", [-1, 2], [1, 1], [-1, 1]))).toBe(true);
    expect(leg.directSum(u1("in", [0, 2])).equals(u1("in", [1, 2], [-1, 1], [1, 1], [0, 2]))).toBe(
      true,
    );
    expect(leg.fuse(leg.flip()).equals(u1("in", [-2, 3], [0, 10], [2, 3]))).toBe(true);
    expect(bond({ dim: 2 }).fuse(bond({ dim: 3 }), bond({ dim: 4 })).dim).toBe(24);
  });

  test("count parity over the fermionic symmetries alone", () => {
    const mixed = bond({
      direction: "in",
      symmetries: [U1, FermionNumber, FermionParity],
      sectors: [{ charge: [0, 0, 0], dim: 1 }],
    });
    expect(
      [
        [1, 0, 0],
        [0, -1, 0],
        [0, 2, 1],
        [1, 3, 1],
      ].map((charge) => mixed.parityOf(charge)),
    ).toEqual([0, 1, 1, 0]);
    expect([
      FermionParity.negate(0),
      FermionParity.add(1, 1),
      Zn(3).negate(1),
      U1.negate(0),
    ]).toEqual([0, 0, 2, 0]);
  });
});

describe("fuse", () => {
  test("orders the dense form's states by charge, then sectors, then offsets", () => {
    forAllDraws(
      300,
      (draw) => {
        const t = draw.any(1);
        const legs = someLegs(draw, t);
        const fused = t.fuse(legs, "f");
        const bonds = legs.map((label) => t.bond(label));
        const charges = bonds.map(chargesOf);
        const runOf = (k, state) =>
          charges[k].findLastIndex(
            (charge, i) => i <= state && String(charge) !== String(charges[k][i - 1] ?? "first"),
          );
        const states = Array.from(indicesOf(bonds.map(({ dim }) => dim)), (index, position) => {
          const charge = t.symmetries.map((symmetry, s) =>
            index.reduce(
              (sum, state, k) =>
                symmetry.add(
                  sum,
                  (bonds[k].direction === bonds[0].direction ? 1 : -1) * charges[k][state][s],
                ),
              0,
            ),
          );
          return {
            position,
            charge,
            key: [...charge, ...index.map((state, k) => runOf(k, state))],
          };
        }).sort((a, b) => a.key.map((x, i) => x - b.key[i]).find(Boolean) ?? 0);
        const before = asMatrix(t, legs);
        expect(
          asMatrix(fused, ["f"]).distance(
            Matrix.of(before.rows, before.columns, (i, j) => before.at(states[i].position, j)),
          ),
        ).toBe(0);
        expect(chargesOf(fused.bond("f"))).toEqual(states.map(({ charge }) => charge));
        expect(fused.labels).toEqual(
          t.labels
            .filter((label) => !legs.slice(1).includes(label))
            .map((label) => (label === legs[0] ? "f" : label)),
        );
        expect(fused.bond("f").equals(bonds[0].fuse(...bonds.slice(1)))).toBe(true);
      },
      bosonicGroups,
    );
  });

  test("is undone exactly, also nested, and after dagger and factorisations", () => {
    forAllDraws(400, (draw) => {
      const t = draw.any(1).relabel((label) => `old ${label}`);
      const legs = someLegs(draw, t);
      const fused = t.fuse(legs, "f");
      const back = fused.relabel({ f: "g" }).split("g");
      expect(distance(t, back)).toBe(0);
      expect(t.labels.map((label) => back.bond(label).sectors)).toEqual(
        t.bonds.map(({ sectors }) => sectors),
      );
      const twice = fused.fuse(draw.shuffled(fused.labels), "all");
      expect(distance(t.dagger(), twice.dagger().split("all").split("f", legs))).toBe(0);
      expect(inner(twice, twice).complexItem().re).toBeCloseTo(t.norm().item() ** 2, 10);
      const { u, s, vh } = svd(fused, { left: ["f"], labels: ["l", "r"] });
      expect(distance(t, contract(u.split("f"), contract(s, vh)))).toBeLessThan(1e-13);
    });
  });

  test("leaves a contraction over the fused legs unchanged, and so does split", () => {
    forAllDraws(400, (draw) => {
      const shared = draw.legs("s", 1, 3);
      const [a, b] = [
        draw.tensor([...draw.legs("a", 0, 1), ...shared]),
        draw.tensor([...draw.legs("b", 0, 1), ...flipped(shared)]),
      ];
      const legs = shared.map(([label]) => label);
      const fused = a.fuse(legs, "f");
      expect(distance(contract(a, b), contract(fused, b.fuse(legs, "f")))).toBeLessThan(1e-13);
      const partner = draw.tensor([["f", fused.bond("f").flip()], ...draw.legs("c", 0, 1)]);
      expect(distance(contract(fused, partner), contract(a, partner.split("f")))).toBeLessThan(
        1e-13,
      );
    });
  });

  test("split reshapes a leg that was never fused, given its parts", () => {
    const t = UniTensor.from(arange(6), { labels: ["a"] });
    expect(
      t
        .split("a", ["x", "y"], { bonds: [bond({ dim: 2 }), bond({ dim: 3 })] })
        .toDense()
        .toArray(),
    ).toEqual([
      [0, 1, 2],
      [3, 4, 5],
    ]);
  });
});

test("trace sums the diagonal, with the outgoing leg first", () => {
  forAllDraws(300, (draw) => {
    const leg = draw.bond();
    const t = draw.tensor([...draw.legs("a", 0, 2), ["x", leg], ["y", leg.flip()]]);
    const free = others(t, ["x", "y"]);
    const terms = asMatrix(t, free, leg.direction === "out" ? ["x", "y"] : ["y", "x"]);
    const diagonal = Matrix.of(leg.dim ** 2, 1, (i) => Number(i % (leg.dim + 1) === 0));
    const traced = t.trace("x", "y");
    expect([traced.labels, traced.charge]).toEqual([free, t.charge]);
    expect(asMatrix(traced, free).distance(terms.times(diagonal))).toBeLessThan(1e-14);
  });
});

test("slice takes the dense form's entries, and passes a dropped leg's charge to the tensor", () => {
  forAllDraws(400, (draw) => {
    const t = draw.any();
    const choices = t.shape.map((dim) => {
      const state = () => draw.integer(-dim, dim - 1);
      return draw.choice([":", "1:", "::-2", state(), state(), [state(), state(), state()]]);
    });
    const sliced = t.slice(
      Object.fromEntries(t.labels.map((label, axis) => [label, choices[axis]])),
    );
    const dropped = t.labels.filter((_, axis) => typeof choices[axis] === "number");
    const order = [...dropped, ...others(t, dropped)];
    const expected = order.reduceRight(
      (dense, label, axis) =>
        dense.slice(...Array(axis).fill(":"), choices[t.labels.indexOf(label)]),
      asMatrix(t, order)
        .toTensor(t.dtype)
        .reshape(order.map((label) => t.bond(label).dim)),
    );
    expect([sliced.labels, sliced.shape]).toEqual([others(t, dropped), expected.shape]);
    expect(denseDistance(sliced.toDense(), expected)).toBe(0);
  });
});

test("truncate keeps the first states, in all or of each charge", () => {
  const leg = u1("in", [1, 2], [-1, 2], [1, 1]);
  const t = UniTensor.random({ labels: ["a", "b"], bonds: [leg, leg.flip()], seed: 1 });
  expect(distance(t.truncate("a", 3), t.slice({ a: ":3" }))).toBe(0);
  expect(
    distance(
      t.truncate("a", () => 1),
      t.slice({ a: [0, 2] }),
    ),
  ).toBe(0);
  expect(
    t
      .truncate("b", ({ charge, dim }) => (charge[0] === -1 ? 0 : dim))
      .bond("b")
      .equals(u1("out", [1, 3])),
  ).toBe(true);
});

test("directSum sets the dense forms one after the other", () => {
  forAllDraws(300, (draw) => {
    const a = draw.any(1, 3);
    const legs = someLegs(draw, a);
    const grown = (label) =>
      legs.includes(label)
        ? a.bond(label).directSum(draw.choice([a.bond(label), a.bond(label).dual().flip()]))
        : a.bond(label);
    const b = draw.like(
      UniTensor.zeros({ labels: a.labels, bonds: a.labels.map(grown), charge: a.charge }),
    );
    const shared = others(a, legs).map((label) => a.labels.indexOf(label));
    const expected = denseSum(a.toDense(), b.permute(a.labels).toDense(), { shared });
    const sum = directSum(a, b, { legs });
    expect([sum.labels, sum.shape]).toEqual([a.labels, expected.shape]);
    expect(denseDistance(sum.toDense(), expected)).toBe(0);
  });
});

test("outer multiplies every pair of entries", () => {
  forAllDraws(100, (draw) => {
    const [a, b] = [draw.any(0, 2), draw.tensor(draw.legs("b", 0, 2))];
    expect(
      entriesOf(outer(a, b), a.labels).distance(entriesOf(a, a.labels).times(entriesOf(b, []))),
    ).toBeLessThan(1e-14);
  });
});

const leg = u1("in", [1, 1], [-1, 1]);
const t = UniTensor.zeros({ labels: ["a", "b", "c"], bonds: [leg, leg, leg.flip()] });
test.each([
  ["INVALID_ARGUMENT", () => t.fuse([], "f")],
  ["INVALID_ARGUMENT", () => t.fuse(["a"])],
  ["LEG_DUPLICATE", () => t.fuse(["a", "a"], "f")],
  ["LEG_DUPLICATE", () => t.fuse(["a", "b"], "c")],
  ["LEG_DUPLICATE", () => t.fuse(["a", "b"], "f").relabel({ c: "a" }).split("f")],
  ["INVALID_ARGUMENT", () => t.fuse(["a", "b"], "f").split("f", ["x"])],
  ["LEG_NOT_FUSED", () => t.split("a")],
  ["LEG_MISMATCH", () => t.split("a", ["x", "y"], { bonds: [leg, leg] })],
  ["LEG_DIRECTION", () => t.trace("a", "b")],
  ["LEG_DUPLICATE", () => t.trace("a", "a")],
  ["LEG_MISSING", () => t.twist(["x"])],
  ["LEG_MISSING", () => t.slice({ x: 0 })],
  ["INDEX_OUT_OF_RANGE", () => t.slice({ a: [0, 2] })],
  ["INVALID_ARGUMENT", () => t.slice({ a: "first" })],
  ["INVALID_ARGUMENT", () => t.truncate("a", -1)],
  ["LEG_DUPLICATE", () => outer(t, t.dagger())],
  ["LEG_DIRECTION", () => directSum(t, t.relabel({ a: "c", c: "a" }))],
  ["LEG_MISMATCH", () => directSum(t, t.truncate("b", 1), { legs: ["a"] })],
  [
    "CHARGE_MISMATCH",
    () => directSum(t, UniTensor.zeros({ labels: t.labels, bonds: t.bonds, charge: [1] })),
  ],
  ["LEG_MISMATCH", () => leg.fuse(bond({ dim: 2 }))],
  ["LEG_DIRECTION", () => leg.directSum(leg.flip())],
  ["LIMIT_EXCEEDED", () => leg.fuse(...Array(40).fill(leg))],
])("%s: %s", (code, call) => {
  expect(codeOf(call)).toBe(code);
});
