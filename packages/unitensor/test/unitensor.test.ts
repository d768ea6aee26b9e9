import { bond, clearPlans, contract, inner, scope, svd, U1, UniTensor, Zn } from "unitensor";
import { ones, random, tensor } from "unitensor/core";
import { describe, expect, test } from "vitest";
import { codeOf, errorOf } from "#support/errors.ts";
import { Matrix } from "#support/matrices.ts";
import { testDevice } from "#support/test-device.ts";
import { asMatrix, distance, entriesOf, indicesOf, isAllowed } from "./dense.ts";
import { forAllDraws } from "./random-tensors.ts";

const sectors = (...charges) => charges.map((charge) => ({ charge: [charge], dim: 1 }));
const spin = bond({ direction: "in", symmetries: [U1], sectors: sectors(1, -1) });
const legs = { labels: ["a", "b"], bonds: [spin, spin.flip()] };
const t = UniTensor.from(
  tensor([
    [1, 0],
    [0, 2],
  ]),
  legs,
);

test("a bond keeps its sectors as given, with reduced charges", () => {
  const leg = bond({
    direction: "out",
    symmetries: [Zn(3)],
    sectors: [{ charge: [-1], dim: 2 }, ...sectors(3, 2)],
  });
  expect([leg.dim, leg.flip().direction, leg.flip().sectors]).toEqual([
    4,
    "in",
    [{ charge: [2], dim: 2 }, ...sectors(0, 2)],
  ]);
  expect([leg.equals(leg.flip().flip()), leg.equals(leg.flip())]).toEqual([true, false]);
  expect(bond({ dim: 4 }).flip().direction).toBe("none");
});

describe("against the dense form", () => {
  test("exactly the entries that the charges allow exist, and come back in their places", () => {
    forAllDraws(300, (draw) => {
      const a = draw.tensor(draw.legs("a", 0, 4));
      const allowed = Array.from(indicesOf(a.shape), (index) => isAllowed(a, index));
      expect(Array.from(asMatrix(a, a.labels).re, (x) => x !== 0)).toEqual(allowed);
      const dense = random
        .normal(a.shape, { seed: 1 })
        .mul(tensor(allowed.map(Number), { shape: a.shape }));
      const back = UniTensor.from(dense, {
        labels: a.labels,
        bonds: a.bonds,
        charge: a.charge,
      }).toDense();
      expect(Matrix.from(back, 1).distance(Matrix.from(dense, 1))).toBe(0);
    });
  });

  test("permute, dagger and conj", () => {
    forAllDraws(300, (draw) => {
      const a = draw.any();
      const order = draw.shuffled(a.labels);
      expect(a.permute(order).labels).toEqual(order);
      expect(distance(a, a.permute(order))).toBe(0);
      const dagger = a.dagger();
      expect(dagger.labels).toEqual(a.labels.toReversed());
      const conjugates = entriesOf(a, a.labels).adjoint();
      expect(entriesOf(dagger, [], a.labels).distance(conjugates)).toBe(0);
      expect(entriesOf(a.conj(), [], a.labels).distance(conjugates)).toBe(0);
      const outgoing = a.labels.filter((label) => a.bond(label).direction === "out");
      expect(a.conj().bonds).toEqual(a.bonds);
      expect(contract(dagger, a.twist(outgoing)).complexItem().re).toBeCloseTo(
        a.norm().item() ** 2,
        10,
      );
    });
  });

  test("add, sub, inner and norm align by label", () => {
    forAllDraws(200, (draw) => {
      const a = draw.any();
      const b = draw.like(a);
      const [x, y] = [asMatrix(a, a.labels), asMatrix(b, a.labels)];
      expect(asMatrix(a.add(b.scale(2)), a.labels).distance(x.plus(y, 2))).toBeLessThan(1e-14);
      expect(asMatrix(a.sub(b.div(tensor(4))), a.labels).distance(x.plus(y, -0.25))).toBeLessThan(
        1e-14,
      );
      expect(Matrix.from(inner(a, b)).distance(x.adjoint().times(y))).toBeLessThan(1e-12);
      expect(a.norm().item()).toBeCloseTo(x.norm(), 12);
    });
  });
});

test("tensors of different charge are orthogonal", () => {
  expect(inner(t, UniTensor.random({ ...legs, charge: [2], seed: 1 })).item()).toBe(0);
});

test("relabel renames all at once, and any string is a label", () => {
  expect(t.relabel({ a: "b", b: "a" }).labels).toEqual(["b", "a"]);
  expect(t.relabel((label) => `${label}'`).labels).toEqual(["a'", "b'"]);
  const odd = t.relabel({ a: "constructor", b: "" }).relabel({ "": "__proto__" });
  expect([odd.labels, contract(odd, odd.dagger()).item()]).toEqual([
    ["constructor", "__proto__"],
    5,
  ]);
});

test("from and toDense share no memory", () => {
  const dense = ones([2]);
  const a = UniTensor.from(dense, { labels: ["a"] });
  dense.fill(2);
  a.toDense().fill(3);
  expect(a.toDense().toArray()).toEqual([1, 1]);
});

test("a forbidden entry is named, unless it is within the tolerance", () => {
  const dense = tensor([
    [1, 0],
    [1e-17, 2],
  ]);
  expect(errorOf(() => UniTensor.from(dense, legs))).toMatchObject({
    code: "FORBIDDEN_ENTRY",
    message: expect.stringContaining("[1, 0]"),
  });
  expect(distance(UniTensor.from(dense, { ...legs, tolerance: 1e-16 }), t)).toBe(0);
  expect(
    codeOf(() =>
      UniTensor.from(
        tensor([
          [1, Number.NaN],
          [0, 2],
        ]),
        legs,
      ),
    ),
  ).toBe("FORBIDDEN_ENTRY");
});

test("on another device, a scope keeps only its result", async () => {
  const { device, live, prepared } = testDevice();
  const square = scope(() =>
    contract(t.to(device), t.to(device).relabel({ a: "b", b: "c" })).permute(["c", "a"]),
  );
  expect(live.size).toBe(1);
  expect(codeOf(() => svd(square, { left: ["a"], labels: ["l", "r"] }))).toBe(
    "SYNC_READ_UNAVAILABLE",
  );
  expect(codeOf(() => inner(square, square.to(device).relabel({ a: "x" })))).toBe("LEG_MISSING");
  expect((await square.read()).toDense().toArray()).toEqual([
    [1, 0],
    [0, 4],
  ]);
  expect(prepared.size).toBeGreaterThan(0);
  clearPlans();
  expect(prepared.size).toBe(0);
});

const many = (count, leg) => ({
  labels: Array.from({ length: count }, (_, i) => `l${i}`),
  bonds: Array(count).fill(leg),
});
const reordered = bond({ direction: "in", symmetries: [U1], sectors: sectors(-1, 1) });

test.each([
  ["INVALID_ARGUMENT", () => bond({ dim: 0 })],
  ["INVALID_ARGUMENT", () => bond({ symmetries: [U1], sectors: sectors(0) })],
  ["INVALID_ARGUMENT", () => bond({ direction: "in", symmetries: [U1], sectors: sectors(0.5) })],
  ["INVALID_ARGUMENT", () => bond({ direction: "in", symmetries: [U1, U1], sectors: sectors(0) })],
  ["INVALID_ARGUMENT", () => Zn(1)],
  ["INVALID_ARGUMENT", () => t.scale(ones([2]))],
  ["INVALID_ARGUMENT", () => contract(t, ones([2]))],
  ["UNKNOWN_OPTION", () => UniTensor.zeros({ ...legs, charges: [0] })],
  ["LEG_DUPLICATE", () => t.relabel({ a: "b" })],
  ["LEG_MISSING", () => t.relabel({ x: "y" })],
  ["LEG_MISSING", () => t.permute(["a"])],
  ["LEG_DIRECTION", () => contract(t, t)],
  ["LEG_DIRECTION", () => t.add(t.dagger())],
  ["LEG_MISMATCH", () => contract(t, UniTensor.zeros({ labels: ["b"], bonds: [reordered] }))],
  [
    "LEG_MISMATCH",
    () => contract(t, UniTensor.zeros({ labels: ["c"], bonds: [bond({ dim: 2 })] })),
  ],
  ["LEG_MISMATCH", () => UniTensor.zeros({ labels: ["a", "b"], bonds: [spin, bond({ dim: 2 })] })],
  ["LEG_MISMATCH", () => UniTensor.zeros({ labels: ["a"], bonds: [spin, spin] })],
  ["CHARGE_MISMATCH", () => t.add(UniTensor.zeros({ ...legs, charge: [2] }))],
  ["SHAPE_MISMATCH", () => UniTensor.from(ones([2, 3]), legs)],
  ["SHAPE_MISMATCH", () => t.item()],
  ["DEVICE_MISMATCH", () => contract(t, t.dagger().to(testDevice().device))],
  ["LIMIT_EXCEEDED", () => UniTensor.zeros(many(60, spin))],
  ["LIMIT_EXCEEDED", () => UniTensor.zeros(many(4, bond({ dim: 1000 })))],
  ["LIMIT_EXCEEDED", () => UniTensor.zeros(many(65, bond({ dim: 1 })))],
])("%s: %s", (code, call) => {
  expect(codeOf(call)).toBe(code);
});
