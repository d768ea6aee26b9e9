import { doubleDouble } from "@unitensor/core-tensor/double-double";
import { bond, contract, directSum, FermionParity, UniTensor } from "unitensor";
import { abs, defineDType, diagonal, multiply, ones, tensor, withDefaults } from "unitensor/core";
import { spinBond } from "unitensor/operators";
import { expect, test } from "vitest";
import { codeOf } from "#support/errors.ts";
import { Matrix } from "#support/matrices.ts";
import { testDevice } from "#support/test-device.ts";
import { asMatrix, chargesOf, distance, indicesOf, isAllowed } from "./dense.ts";
import { forAllDraws } from "./random-tensors.ts";

const byLabel = (t, list) => Object.fromEntries(t.labels.map((label, axis) => [label, list[axis]]));
const flat = (dense) => Matrix.from(dense, 1);

test("entries are read and replaced as in the dense form", () => {
  forAllDraws(300, (draw) => {
    const t = draw.any();
    const index = t.shape.map((dim) => draw.integer(0, dim - 1));
    const [at, dense] = [byLabel(t, index), t.toDense()];
    expect([t.get(at), t.allows(at)]).toEqual([dense.get(index), isAllowed(t, index)]);
    if (t.allows(at)) {
      dense.set(index, 7);
      expect(flat(t.withEntry(at, 7).toDense()).distance(flat(dense))).toBe(0);
    } else {
      expect(codeOf(() => t.withEntry(at, 7))).toBe("FORBIDDEN_ENTRY");
      expect(distance(t.withEntry(at, 0), t)).toBe(0);
    }
  });
});

test("a block has the entries of its charges, and the blocks make the tensor", () => {
  forAllDraws(200, (draw) => {
    const t = draw.any();
    const [blocks, dense] = [t.blocks(), t.toDense()];
    expect(
      distance(
        t,
        UniTensor.fromBlocks(draw.shuffled(blocks), {
          labels: t.labels,
          bonds: t.bonds,
          charge: t.charge,
        }),
      ),
    ).toBe(0);
    if (blocks.length === 0) return;
    const { charges, values } = draw.choice(blocks);
    const states = t.labels.map((label) =>
      chargesOf(t.bond(label)).flatMap((charge, i) =>
        String(charge) === String(charges[label]) ? [i] : [],
      ),
    );
    for (const index of indicesOf(states.map(({ length }) => length)))
      expect(t.block(charges).get(index)).toEqual(
        dense.get(index.map((i, axis) => states[axis][i])),
      );
    const alone = UniTensor.fromBlocks([{ charges, values }], {
      labels: t.labels,
      bonds: t.bonds,
      charge: t.charge,
    });
    expect(distance(t.withBlock(charges, values.mul(2)), t.add(alone))).toBe(0);
    values.fill(9);
    t.block(charges).fill(9);
    expect(flat(t.toDense()).distance(flat(dense))).toBe(0);
  });
});

test("diagonal gives back what went in, also of whole blocks", () => {
  forAllDraws(100, (draw) => {
    const leg = draw.bond();
    const values = tensor(Array.from({ length: leg.dim }, (_, i) => i + 1));
    const d = UniTensor.diagonal(values, { labels: ["a", "b"], bond: leg });
    expect(asMatrix(d, ["a"]).distance(Matrix.diagonal(values.toArray()))).toBe(0);
    expect(d.diagonal().toArray()).toEqual(values.toArray());
    const t = draw.tensor([
      ["a", leg],
      ["b", draw.choice([leg, leg.flip()])],
    ]);
    expect(t.diagonal().toArray()).toEqual(diagonal(t.toDense()).toArray());
  });
});

test("map and pow work entry by entry", () => {
  forAllDraws(150, (draw) => {
    const t = draw.any(3).relabel((label) => `old ${label}`);
    const other = draw.like(t);
    expect(flat(t.map(abs).toDense()).distance(flat(abs(t.toDense())))).toBe(0);
    expect(
      flat(t.map(multiply, other).toDense()).distance(
        flat(t.toDense().mul(other.permute(t.labels).toDense())),
      ),
    ).toBe(0);
    if (t.shape.length > 2) expect(distance(t.pow(2), t.map(multiply, t))).toBeLessThan(1e-13);
  });
});

test("pow leaves zeros, and makes more below its threshold", () => {
  const d = UniTensor.diagonal(tensor([4, 1e-14, 0, Number.NaN]), {
    labels: ["a", "b"],
    bond: bond({ dim: 4 }),
  });
  expect(d.pow(-0.5, { minSingularValue: 1e-12 }).diagonal().toArray()).toEqual([
    0.5,
    0,
    0,
    Number.NaN,
  ]);
  expect(
    UniTensor.from(tensor([2n, 0n]), { labels: ["a"] })
      .pow(-1)
      .toDense()
      .toArray(),
  ).toEqual([0.5, 0]);
});

test("pow works in double-double, and on a device that cannot be read at once", async () => {
  const d = UniTensor.diagonal(tensor([4, 0]), { labels: ["a", "b"], bond: bond({ dim: 2 }) });
  for (const t of [d.astype(doubleDouble), d.to(testDevice().device)])
    expect((await t.pow(-1.5).read()).astype("float64").diagonal().toArray()).toEqual([0.125, 0]);
});

const site = spinBond(0.5);
const legs = { labels: ["a", "b"], bonds: [site, site.flip()] };

test("factories follow their options and the defaults", () => {
  expect(UniTensor.ones(legs).toDense().toArray()).toEqual([
    [1, 0],
    [0, 1],
  ]);
  const uniform = UniTensor.random({ ...legs, distribution: "uniform", low: 5, high: 6, seed: 1 });
  expect(uniform.diagonal().toArray().map(Math.floor)).toEqual([5, 5]);
  const made = withDefaults({ dtype: "float32" }, () => [
    UniTensor.identity({ labels: ["a", "b"], bond: site }),
    UniTensor.fromBlocks([], legs),
    uniform.trace("a", "b"),
    uniform.pow(2),
  ]);
  expect(made.map(({ dtype }) => dtype)).toEqual(["float32", "float32", "float64", "float64"]);
});

test("integers stay exact, also with fermionic signs", () => {
  const mode = bond({
    direction: "in",
    symmetries: [FermionParity],
    sectors: [{ charge: [1], dim: 1 }],
  });
  const big = 2n ** 60n + 1n;
  const t = UniTensor.from(tensor([[big]]), { labels: ["a", "b"], bonds: [mode, mode.flip()] });
  expect(
    [t.permute(["b", "a"]), t.trace("a", "b"), t.sub(t).sub(t)].map((x) =>
      x.toDense().reshape([]).toArray(),
    ),
  ).toEqual([-big, -big, -big]);
});

test("a user's semiring contracts, with its own zero for what the charges forbid", () => {
  const dtype = defineDType({
    name: "minPlus",
    is: (x) => typeof x === "number",
    zero: Infinity,
    one: 0,
    add: Math.min,
    mul: (a, b) => a + b,
  });
  const leg = site.directSum(site);
  const none = Infinity;
  const rows = [
    [1, none, 5, none],
    [none, 2, none, 1],
    [1, none, 9, none],
    [none, 3, none, 7],
  ];
  const t = UniTensor.from(tensor(rows, { dtype }), {
    labels: ["a", "b"],
    bonds: [leg, leg.flip()],
  });
  const square = rows.map((row) =>
    row.map((_, j) => Math.min(...row.map((x, k) => x + rows[k][j]))),
  );
  const product = contract(t, t.relabel({ a: "b", b: "c" }));
  expect(product.toDense().toArray()).toEqual(square);
  expect([
    product.trace("a", "c").get({}),
    t.get({ a: 0, b: 1 }),
    directSum(t, t).get({ a: 0, b: 4 }),
  ]).toEqual([2, none, none]);
  expect(t.fuse(["a", "b"], "f").split("f").add(t).toDense().toArray()).toEqual(rows);
  expect(codeOf(() => t.sub(t))).toBe("MISSING_OPERATION");
  expect(codeOf(() => UniTensor.from(ones([2, 2], { dtype }), legs))).toBe("FORBIDDEN_ENTRY");
});

const t = UniTensor.ones(legs);
const block = { charges: { a: [1], b: [1] }, values: ones([1, 1]) };
test.each([
  ["LEG_MISSING", () => t.get({ a: 0 })],
  ["LEG_MISSING", () => t.get({ a: 0, b: 0, c: 0 })],
  ["INVALID_ARGUMENT", () => t.get([0, 0])],
  ["INDEX_OUT_OF_RANGE", () => t.get({ a: 2, b: 0 })],
  ["LOSSY_CAST", () => t.withEntry({ a: 0, b: 0 }, { re: 0, im: 1 })],
  ["FORBIDDEN_ENTRY", () => t.block({ a: [1], b: [-1] })],
  ["CHARGE_MISMATCH", () => t.block({ a: [3], b: [3] })],
  ["SHAPE_MISMATCH", () => t.withBlock(block.charges, ones([2]))],
  ["INVALID_ARGUMENT", () => UniTensor.fromBlocks([block, block], legs)],
  ["SHAPE_MISMATCH", () => UniTensor.diagonal(ones([3]), { labels: ["a", "b"], bond: site })],
  ["INVALID_ARGUMENT", () => UniTensor.identity({ labels: ["a"], bond: site })],
  ["LEG_MISMATCH", () => t.slice({ a: 0 }).diagonal()],
  ["SHAPE_MISMATCH", () => t.map((x) => x.slice(":1"))],
  ["UNKNOWN_OPTION", () => UniTensor.random({ ...legs, low: 1 })],
  ["LOSSY_CAST", () => t.scale({ re: 0, im: 1 }).astype("float64")],
])("%s: %s", (code, call) => {
  expect(codeOf(call)).toBe(code);
});
