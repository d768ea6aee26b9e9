import { Mpo, sites } from "unitensor/mps";
import { expect, test } from "vitest";
import { codeOf, errorOf } from "#support/errors.ts";
import { forAllDraws } from "./random-tensors.ts";
import { exchange, heisenberg, matrixOfTerms, wholeOf } from "./spins.ts";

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

test("terms between all pairs share beginnings on the left and endings on the right", () => {
  const pairs = Array.from({ length: 12 }, (_, j) =>
    Array.from({ length: j }, (_, i) => exchange(i, j, 1 / (1 + i + j * j))),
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
  expect(codeOf(() => sites("spin-3", 2))).toBe("UNKNOWN_SITE");
  expect(codeOf(() => sites("spin-1", 2, { conserve: ["N"] }))).toBe("UNKNOWN_QUANTITY");
  expect(codeOf(() => sites("spin-1", 1e9))).toBe("LIMIT_EXCEEDED");
  expect(codeOf(() => chain.operator("Sx", 0))).toBe("NOT_CONSERVED");
});
