import { bond, clearPlans, contract, Network, planInfo, U1, UniTensor } from "unitensor";
import { expect, test } from "vitest";
import { codeOf, errorOf } from "#support/errors.ts";
import { testDevice } from "#support/test-device.ts";
import { asMatrix, asOperator, distance } from "./dense.ts";
import { flipped, forAllDraws } from "./random-tensors.ts";

test("contract equals the product of the dense forms", () => {
  forAllDraws(1000, (draw) => {
    const shared = draw.legs("s", 0, 3);
    const [a, b] = [
      draw.tensor([...draw.legs("a", 0, 2), ...shared]),
      draw.tensor([...draw.legs("b", 0, 2), ...flipped(shared)]),
    ];
    const summed = shared.map(([label]) => label);
    const [rows, columns] = [a, b].map((t) => t.labels.filter((label) => !summed.includes(label)));
    const c = contract(a, b);
    expect(c.labels).toEqual([...rows, ...columns]);
    expect(
      asMatrix(c, rows).distance(asOperator(a, rows, summed).times(asMatrix(b, summed, columns))),
    ).toBeLessThan(1e-12);
  });
});

test("a network, in any order and with any binding, equals its contractions one by one", () => {
  const { device } = testDevice({ minimal: true });
  forAllDraws(400, (draw) => {
    const legs = Array.from({ length: draw.integer(1, 5) }, (_, i) => draw.legs(`open${i}-`, 0, 1));
    for (let edge = 0; edge < legs.length + 1 && legs.length > 1; edge++) {
      const [from, to] = draw.shuffled(legs);
      const leg = draw.bond();
      from.push([`edge${edge}`, leg]);
      to.push([`edge${edge}`, leg.flip()]);
    }
    const tensors = legs.map((list) => draw.tensor(list));
    const expected = tensors.reduce((a, b) => contract(a, b));

    const names = tensors.map((_, i) => `T${i}`);
    let trees = names;
    while (trees.length > 1) {
      const [a, b, ...rest] = draw.shuffled(trees);
      trees = [[a, b], ...rest];
    }
    const indices = tensors.map((t) => draw.choice([t.labels, draw.shuffled(t.labels)]));
    const output = draw.shuffled(expected.labels);
    const network = new Network({
      tensors: Object.fromEntries(names.map((name, i) => [name, indices[i]])),
      output,
      order: trees[0],
    });
    for (const target of [tensors[0].device, device]) {
      const bindings = tensors.map((t, i) => {
        const renamed = t.to(target).relabel((label) => `my ${label}`);
        return [
          names[i],
          indices[i] === t.labels ? renamed : [renamed, indices[i].map((label) => `my ${label}`)],
        ];
      });
      const result = network.contract(Object.fromEntries(bindings));
      expect([result.labels, result.charge]).toEqual([output, expected.charge]);
      expect(distance(result, expected)).toBeLessThan(1e-13 * (1 + expected.norm().item()));
    }
  });
});

test("legs with too many sectors for a numeric key contract all the same", () => {
  const wide = bond({
    direction: "in",
    symmetries: [U1],
    sectors: Array.from({ length: 16 }, (_, q) => ({ charge: [q], dim: 1 })),
  });
  const labels = Array.from({ length: 15 }, (_, i) => `l${i}`);
  const a = UniTensor.random({
    labels,
    bonds: labels.map(() => wide),
    charge: [15 * 15 - 2],
    seed: 1,
  });
  expect(contract(a.dagger(), a).item()).toBeCloseTo(a.norm().item() ** 2, 10);
});

test("plans are reused, and their cache stays within its capacity", () => {
  const vector = (dim) => UniTensor.zeros({ labels: ["a"], bonds: [bond({ dim })] });
  clearPlans();
  for (const dim of [2, 2, 2, 3]) contract(vector(dim), vector(dim));
  expect(planInfo()).toMatchObject({ entries: 3, hits: 3, misses: 1 });
  for (let dim = 1; dim < 3000; dim++) contract(vector(dim), vector(dim));
  const { entries, weight, capacity } = planInfo();
  expect([entries < 2999, weight <= capacity]).toEqual([true, true]);
});

test("mistakes in a network are named", () => {
  const tensors = { A: ["i", "j"], B: ["j", "k"] };
  const matrix = (rows, columns) =>
    UniTensor.zeros({ labels: ["r", "c"], bonds: [bond({ dim: rows }), bond({ dim: columns })] });
  const [network, A] = [new Network({ tensors }), matrix(2, 3)];
  expect(errorOf(() => network.contract({ A, B: A }))).toMatchObject({
    code: "LEG_MISMATCH",
    message: expect.stringMatching(/"j".*dim 3.*"A".*dim 2.*"B"/),
  });
  expect(errorOf(() => network.contract({ A })).message).toContain('"B" is missing');
  expect(errorOf(() => network.contract({ A, b: A })).message).toContain('no tensor "b"');
  expect(codeOf(() => network.contract({ A, B: [A, ["c", "x"]] }))).toBe("LEG_MISSING");
  expect(codeOf(() => new Network({ tensors: { A: ["i"] } }).contract({ A }))).toBe("LEG_MISMATCH");
  expect(codeOf(() => new Network({ tensors, output: ["i"] }))).toBe("LEG_MISSING");
  expect(codeOf(() => new Network({ tensors: { ...tensors, C: ["j"] } }))).toBe("LEG_DUPLICATE");
  expect(codeOf(() => new Network({ tensors, order: ["A", "A"] }))).toBe("INVALID_ARGUMENT");
});
