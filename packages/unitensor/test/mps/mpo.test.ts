import { linalg, tensor } from "unitensor/core";
import { Mpo, Mps, sites } from "unitensor/mps";
import { expect, test } from "vitest";
import { codeOf, errorOf } from "#support/errors.ts";
import { forAllDraws } from "../random-tensors.ts";
import { exchange, heisenberg, matrixOfTerms, operatorsAt, range, wholeOf } from "./models.ts";

const chain = sites("spin-1/2", 6, { conserve: ["Sz"] });

test("an MPO equals the sum of its terms, of any range, order and number of operators", () => {
  forAllDraws(200, (draw) => {
    const kind = draw.choice(["spin-1/2", "spin-1"]);
    const conserve = draw.choice([[], ["Sz"]]);
    const row = sites(kind, draw.integer(1, kind === "spin-1" ? 3 : 5), { conserve });
    const groups =
      conserve.length > 0
        ? [["Sz"], ["Id"], ["S+", "S-"]]
        : ["Id", "Sx", "Sy", "Sz", "S+", "S-"].map((name) => [name]);
    const terms = Array.from({ length: draw.integer(1, 14) }, () => {
      const names = draw.shuffled(
        Array.from({ length: draw.integer(0, 4) }, () => draw.choice(groups)).flat(),
      );
      return [
        draw.choice([1, -1, draw.next(), { re: draw.next(), im: draw.next() }]),
        ...names.flatMap((name) => [name, draw.integer(0, row.length - 1)]),
      ];
    });
    expect(wholeOf(Mpo.fromTerms(row, terms)).distance(matrixOfTerms(row, terms))).toBeLessThan(
      1e-13,
    );
  });
});

test.each([[[]], [["Sz"]]])(
  "the Heisenberg chain is real and has dimension 5, however it is written (conserving %j)",
  (conserve) => {
    const row = sites("spin-1/2", 6, { conserve });
    const cartesian = [0, 1, 2, 3, 4].flatMap((i) =>
      ["Sx", "Sy", "Sz"].map((name) => [1, name, i + 1, name, i]),
    );
    for (const h of [heisenberg(6), cartesian].map((terms) => Mpo.fromTerms(row, terms))) {
      expect([h.bondDims, h.dtype]).toEqual([[5, 5, 5, 5, 5], "float64"]);
      expect(wholeOf(h).distance(matrixOfTerms(row, heisenberg(6)))).toBe(0);
    }
  },
);

test("so does one with fermions, bosons and any spin in a chain, and so does its dense form", () => {
  forAllDraws(150, (draw) => {
    const kinds = range(draw.integer(1, 3)).map(() =>
      draw.choice(["fermion", "fermion", "electron", "boson", "spin-3/2"]),
    );
    const row = sites(kinds, kinds.every((kind) => kind === "fermion") ? 5 : 3, {
      nMax: kinds.includes("boson") ? 2 : undefined,
    });
    const terms = range(draw.integer(1, 10)).map(() => [
      { re: draw.next(), im: draw.choice([0, draw.next()]) },
      ...range(draw.integer(1, 5)).flatMap(() => {
        const site = draw.integer(0, row.length - 1);
        return [draw.choice(operatorsAt(row, site)), site];
      }),
    ]);
    const [h, expected] = [Mpo.fromTerms(row, terms), matrixOfTerms(row, terms)];
    expect(wholeOf(h).distance(expected)).toBeLessThan(1e-13);
    if (expected.norm() < 1e-10) return;
    expect(wholeOf(Mpo.fromDense(row, h.toDense())).distance(expected)).toBeLessThan(1e-12);
    expect(
      h
        .toDense()
        .sub(expected.toTensor("complex128"))
        .toArray()
        .flat()
        .every(({ re, im }) => Math.hypot(re, im) < 1e-12),
    ).toBe(true);
  });
});

const allPairs = (length, termsOf) =>
  range(length).flatMap((j) => range(j).flatMap((i) => termsOf(i, j)));

test.each([
  ["equal couplings", () => 1],
  ["an exponential decay", (r) => 0.7 ** r],
  ["a damped wave", (r) => 0.9 ** r * Math.cos(r)],
  ["a power law", (r) => r ** -2],
])(
  "%s between all of 80 sites need as many channels as the couplings have rank, within one",
  (_, coupling) => {
    const values = linalg
      .svd(tensor(range(40).map((i) => range(40).map((j) => coupling(i + j + 1)))))
      .s.toArray();
    const rank = values.filter((value) => value > 2e-15 * values[0]).length;
    const row = sites("spin-1/2", 80, { conserve: ["Sz"] });
    const h = Mpo.fromTerms(
      row,
      allPairs(80, (i, j) => exchange(i, j, coupling(j - i))),
    );
    expect(Math.max(...h.bondDims)).toBeLessThanOrEqual(2 + 3 * (rank > 2 ? rank + 1 : rank));
    const flipped = (site) =>
      Mps.product(
        row,
        range(80).map((i) => (i === site ? "down" : "up")),
      );
    for (const [i, j] of [
      [0, 79],
      [3, 41],
      [39, 40],
      [60, 77],
    ])
      expect(flipped(i).overlap(flipped(j).apply(h)).re).toBeCloseTo(coupling(j - i) / 2, 12);
  },
);

test("a weak coupling keeps its digits beside strong ones, and a tolerance trades digits for channels", () => {
  const row = sites("fermion", 6, { conserve: ["N"] });
  const terms = [
    ...allPairs(6, (i, j) => (i === 1 ? [] : [[1e9, "Cdag", i, "C", j]])),
    [1e-9, "Cdag", 1, "C", 5],
    [3e-9, "Cdag", 1, "C", 4],
  ];
  expect(wholeOf(Mpo.fromTerms(row, terms)).at(16, 1)[0]).toBeCloseTo(1e-9, 22);
  const dims = [1e-13, 1e-4].map((tolerance) =>
    Math.max(
      ...Mpo.fromTerms(
        sites("spin-1/2", 40),
        allPairs(40, (i, j) => [[(j - i) ** -3, "Sz", i, "Sz", j]]),
        { tolerance },
      ).bondDims,
    ),
  );
  expect(dims[1]).toBeLessThan(dims[0] - 4);
});

test("an operator may have a charge", () => {
  const row = sites("fermion", 4, { conserve: ["N"] });
  const terms = range(4).map((i) => [{ re: Math.cos(i), im: Math.sin(i) }, "Cdag", i]);
  expect(
    wholeOf(Mpo.fromTerms(row, terms, { charge: [1] })).distance(matrixOfTerms(row, terms)),
  ).toBeLessThan(1e-14);
  expect(codeOf(() => Mpo.fromTerms(row, terms))).toBe("NOT_CONSERVED");
  expect(codeOf(() => Mpo.fromTerms(row, terms, { charge: [-1] }))).toBe("NOT_CONSERVED");
});

test("unrelated terms between all pairs share beginnings on the left and endings on the right", () => {
  const pairs = Array.from({ length: 12 }, (_, j) =>
    Array.from({ length: j }, (_, i) => exchange(i, j, Math.sin(1 + 7 * i * i + i * j * j))),
  ).flat(2);
  const { bondDims } = Mpo.fromTerms(sites("spin-1/2", 12, { conserve: ["Sz"] }), pairs);
  expect(bondDims).toEqual(bondDims.map((_, i) => 2 + 3 * Math.min(i + 1, 11 - i)));
});

test("tensors and operators have the documented legs", () => {
  const legsOf = (t) => t.labels.map((label) => `${label} ${t.bond(label).direction}`);
  expect(legsOf(Mpo.fromTerms(chain, heisenberg(6)).tensor(2))).toEqual([
    "left in",
    "site' in",
    "site out",
    "right out",
  ]);
  const raising = chain.operator("S+", 0);
  expect([legsOf(raising), raising.charge, raising.toDense().toArray()]).toEqual([
    ["site' in", "site out"],
    [2],
    [
      [0, 1],
      [0, 0],
    ],
  ]);
  expect(
    sites("spin-1", 1, { conserve: ["Sz"] })
      .bond(0)
      .sectors.map(({ charge }) => charge),
  ).toEqual([[2], [0], [-2]]);
});

test.each([
  ["UNKNOWN_OPERATOR", [1, "Sq", 0]],
  ["SITE_OUT_OF_RANGE", [1, "Sz", 6]],
  ["SITE_OUT_OF_RANGE", [1, "Sz", -1]],
  ["INVALID_TERM", [1, "Sz"]],
  ["INVALID_TERM", [Number.NaN, "Sz", 0]],
  ["INVALID_TERM", "Sz"],
  ["NOT_CONSERVED", [1e-9, "Sx", 0]],
  ["NOT_CONSERVED", [1, "Sx", 0, "Sx", 1]],
])("%s blames the term %j", (code, term) => {
  expect(errorOf(() => Mpo.fromTerms(chain, [[1, "Sz", 0], term, [1, "Sz", 1]]))).toMatchObject({
    code,
    index: 1,
  });
});

test("unknown sites and quantities are refused", () => {
  expect(codeOf(() => sites("spin-2/3", 2))).toBe("UNKNOWN_SITE");
  expect(codeOf(() => sites("spin-1", 2, { conserve: ["N"] }))).toBe("UNKNOWN_QUANTITY");
  expect(codeOf(() => sites("spin-1", 1e9))).toBe("LIMIT_EXCEEDED");
  expect(codeOf(() => chain.operator("Sx", 0))).toBe("NOT_CONSERVED");
});
