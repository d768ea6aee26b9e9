import { bond, grad, inner, Network, planInfo, SU2, U1, UniTensor } from "unitensor";
import { real } from "unitensor/core";
import { expect, test } from "vitest";
import { codeOf, errorOf } from "#support/errors.ts";
import { distance } from "../dense.ts";
import { fermionicGroups, forAllDraws } from "../random-tensors.ts";
import { randomNetwork } from "./random-networks.ts";

function expectClose(found, expected) {
  expect([found.labels, found.charge]).toEqual([expected.labels, expected.charge]);
  expect(distance(found, expected)).toBeLessThan(1e-12 * (1 + expected.norm().item()));
}

const oneByOne = (terms) =>
  terms.map(([network, tensors]) => network.contract(tensors)).reduce((a, b) => a.add(b));

const onLeft = Network.parse("H: a, i\npsi: i, b\nTOUT: a, b");
const onRight = Network.parse("psi: a, j\nH: j, b\nTOUT: b, a");
const onBoth = Network.parse("L: a, i\npsi: i, j\nR: j, b\nTOUT: a, b");
const alone = Network.parse("psi: a, b\nTOUT: b, a");
const withTrace = Network.parse("psi: a, b\nH: i, i\nTOUT: a, b");

const sectors = [0, 1, 2].map((charge) => ({ charge: [charge], dim: charge + 2 }));
const legs = {
  dense: bond({ dim: 5 }),
  "U(1)": bond({ direction: "in", symmetries: [U1], sectors }),
  "SU(2)": bond({ direction: "in", symmetries: [SU2], sectors }),
};
const matrixOn = (leg, seed, options) =>
  UniTensor.random({ labels: ["row", "column"], bonds: [leg, leg.flip()], seed, ...options });

const termsOf = (H, psi) => [
  [onLeft, { H, psi }],
  [onRight, { H, psi }],
  [alone, { psi }],
  [onBoth, { L: H, psi, R: H }],
  [withTrace, { H, psi }],
];

test.each([
  ["any kind", undefined],
  ["fermions", fermionicGroups],
])("a sum of networks of %s is that of their results, in any order of legs", (_, groups) => {
  forAllDraws(
    100,
    (draw) => {
      const { network, description, tensors } = randomNetwork(draw, 1, 5);
      const others = Object.fromEntries(
        Object.entries(tensors).map(([name, { labels, bonds, charge }], seed) => [
          name,
          UniTensor.random({ labels, bonds, charge, seed: 100 + seed }),
        ]),
      );
      const result = network.contract(others);
      const terms = draw.shuffled([
        [network, tensors],
        [new Network({ ...description, output: draw.shuffled([...network.output]) }), others],
        [new Network({ tensors: { result: result.labels } }), { result }],
      ]);
      expectClose(Network.sum(terms), oneByOne(terms));
    },
    groups,
  );
});

test.each(Object.keys(legs))("%s terms may share tensors, and pass on gradients", (kind) => {
  const [H, psi] = [1, 2].map((seed) =>
    matrixOn(legs[kind], seed, { dtype: "complex128", requiresGrad: true }),
  );
  const [found, expected] = [Network.sum, oneByOne].map((sum) => sum(termsOf(H, psi)));
  expectClose(found.detach(), expected.detach());
  const [slopes, wanted] = [found, expected].map((own) => grad(real(inner(own, own)), [H, psi]));
  for (const [i, slope] of slopes.entries()) expectClose(slope, wanted[i]);
});

test("the program is made once, and tells which tensors are the same", () => {
  const [a, b, c] = [1, 2, 3].map((seed) => matrixOn(legs["U(1)"], seed));
  Network.sum(termsOf(a, b));
  const { entries } = planInfo();
  const again = Network.sum(termsOf(b, c));
  expect(planInfo().entries).toBe(entries);
  expectClose(again, oneByOne(termsOf(b, c)));
  expectClose(Network.sum(termsOf(a, a)), oneByOne(termsOf(a, a)));
});

test("terms that cannot be added are refused by their number", () => {
  const [H, psi] = [1, 2].map((seed) => matrixOn(legs["U(1)"], seed));
  const first = [onLeft, { H, psi }];
  const refusalOf = (second) => errorOf(() => Network.sum([first, second]));
  const cases = [
    [[Network.parse("psi: a, c\nTOUT: a, c"), { psi }], "LEG_MISSING", "terms 0 and 1"],
    [[alone, { psi: psi.dagger().permute(["row", "column"]) }], "LEG_DIRECTION", "terms 0 and 1"],
    [[alone, { psi: matrixOn(legs.dense, 1) }], "LEG_MISMATCH", "terms 0 and 1"],
    [[alone, { psi: matrixOn(legs["U(1)"], 1, { charge: [1] }) }], "CHARGE_MISMATCH", "0 and 1"],
    [[onRight, { psi }], "INVALID_ARGUMENT", "term 1"],
    [[{}, { psi }], "INVALID_ARGUMENT", "term 1"],
    [alone, "INVALID_ARGUMENT", "term 1"],
  ];
  for (const [second, code, place] of cases)
    expect(refusalOf(second)).toMatchObject({ code, message: expect.stringContaining(place) });
  for (const args of [[[]], [onLeft], [[first], { maxBytes: 1e6 }]])
    expect(codeOf(() => Network.sum(...args))).toMatch(/INVALID_ARGUMENT|UNKNOWN_OPTION/);
});
