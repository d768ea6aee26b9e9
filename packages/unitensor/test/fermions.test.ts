// Fermionic tensors against Jordan-Wigner matrices, which know nothing of legs or their order.
import {
  bond,
  contract,
  eigh,
  expm,
  FermionNumber,
  FermionParity,
  inner,
  lanczos,
  Network,
  outer,
  svd,
  UniTensor,
} from "unitensor";
import { conj, diag, eye, kron, linalg, matmul, matrixTranspose, tensor } from "unitensor/core";
import { describe, expect, test } from "vitest";
import { Matrix } from "#support/matrices.ts";
import { asMatrix, distance, isOdd } from "./dense.ts";
import { fermionicGroups, flipped, forAllDraws } from "./random-tensors.ts";

const dagger = (matrix) => conj(matrixTranspose(matrix));
const lower = tensor([
  [0, 1],
  [0, 0],
]);

/** The annihilator of mode `i` among `count`. */
const annihilator = (count, i) =>
  Array.from({ length: count }, (_, k) =>
    k < i ? diag(tensor([1, -1])) : k === i ? lower : eye(2),
  ).reduce((a, b) => kron(a, b));

function hopping(count, i, j, amplitude) {
  const hop = matmul(dagger(annihilator(count, i)), annihilator(count, j)).mul(amplitude);
  return hop.add(dagger(hop));
}

describe.each([FermionParity, FermionNumber])("with $name", (symmetry) => {
  const mode = bond({
    direction: "in",
    symmetries: [symmetry],
    sectors: [0, 1].map((n) => ({ charge: [n], dim: 1 })),
  });
  const modes = ["m0", "m1", "m2", "m3", "m4"];
  const column = (state) => Matrix.from(state.permute(modes).toDense().reshape([-1]));
  const stateOf = (charge, order = modes) =>
    UniTensor.random({
      labels: order,
      bonds: order.map(() => mode),
      charge: [charge],
      dtype: "complex128",
      seed: 1,
    });

  function operatorOn(matrix, right, charge = 0) {
    const left = right.map((label) => `${label}'`);
    return {
      t: UniTensor.fromOperator(matrix, {
        left,
        right,
        bonds: right.map(() => mode),
        charge: [charge],
      }),
      left,
      right,
    };
  }
  const act = (t, state) => contract(t, state).relabel((label) => label.replace("'", ""));

  test.each([2, 3])("ladder operators on a state of %i particles carry their strings", (charge) => {
    const state = stateOf(charge, ["m3", "m0", "m4", "m2", "m1"]);
    modes.forEach((label, i) => {
      const c = Matrix.from(annihilator(5, i));
      expect(
        column(act(operatorOn(lower, [label], -1).t, state)).distance(c.times(column(state))),
      ).toBe(0);
      expect(
        column(act(operatorOn(dagger(lower), [label], 1).t, state)).distance(
          c.adjoint().times(column(state)),
        ),
      ).toBe(0);
    });
  });

  test.each([
    [0, 1],
    [3, 1],
    [4, 0],
  ])("hopping between the modes %i and %i, and its exponential", (i, j) => {
    const amplitude = { re: 0.3, im: 0.8 };
    const { t, ...legs } = operatorOn(hopping(2, 0, 1, amplitude), [modes[i], modes[j]]);
    const [state, whole] = [stateOf(3), hopping(5, i, j, amplitude)];
    expect(column(act(t, state)).distance(Matrix.from(whole).times(column(state)))).toBeLessThan(
      1e-14,
    );
    const evolved = Matrix.from(linalg.expm(whole.mul(-0.7))).times(column(state));
    expect(column(act(expm(t, { ...legs, scale: -0.7 }), state)).distance(evolved)).toBeLessThan(
      1e-13,
    );
  });

  test("a matrix enters `from` with its right legs reversed, and a product of ladders needs no matrix", () => {
    const matrix = matmul(dagger(annihilator(2, 0)), annihilator(2, 1));
    const { t } = operatorOn(matrix, ["p", "q"]);
    const bonds = [mode, mode, mode.flip(), mode.flip()];
    expect(
      distance(
        t,
        UniTensor.from(matrix.reshape([2, 2, 2, 2]).permute([0, 1, 3, 2]), {
          labels: ["p'", "q'", "q", "p"],
          bonds,
        }),
      ),
    ).toBe(0);
    expect(
      distance(t, outer(operatorOn(dagger(lower), ["p"], 1).t, operatorOn(lower, ["q"], -1).t)),
    ).toBe(0);
  });

  test("a ring has the levels of free fermions", async () => {
    const terms = modes.map(
      (label, i) => operatorOn(hopping(2, 0, 1, -1), [label, modes[(i + 1) % 5]]).t,
    );
    const apply = (state) => terms.map((term) => act(term, state)).reduce((a, b) => a.add(b));
    const level = (k) => -2 * Math.cos((2 * Math.PI * k) / 5);
    // Two particles meet a sign round the ring, and so have a doubly degenerate ground state.
    const { values, vectors } = await lanczos(apply, stateOf(2), { count: 2 });
    expect(values).toEqual(Array(2).fill(expect.closeTo(level(0) + level(1), 11)));

    const [state] = vectors;
    const kept = { left: ["m0", "m1"], right: ["m0'", "m1'"] };
    const density = contract(
      state,
      state.dagger().relabel({ m0: "m0'", m1: "m1'" }).twist(["m2", "m3", "m4"]),
    );
    const amplitudes = asMatrix(state, kept.left);
    expect(
      Matrix.from(density.toMatrix(kept)).distance(amplitudes.times(amplitudes.adjoint())),
    ).toBeLessThan(1e-14);
    const { singularValues } = svd(state, { left: kept.left, labels: ["l", "r"] });
    expect(eigh(density, { ...kept, labels: ["l", "r"] }).eigenvalues).toEqual(
      singularValues.map((s) => expect.closeTo(s * s, 13)).reverse(),
    );
    expect(inner(state, apply(state)).complexItem().re).toBeCloseTo(values[0], 11);
  });
});

test("exchanging two odd operands gives a minus", () => {
  let odd = 0;
  forAllDraws(
    300,
    (draw) => {
      const shared = draw.legs("s", 0, 2);
      const [a, b] = [
        draw.tensor([...draw.legs("a", 0, 2), ...shared]),
        draw.tensor([...draw.legs("b", 0, 2), ...flipped(shared)]),
      ];
      const bothOdd = [a, b].every((t) => isOdd(t.symmetries, t.charge));
      if (bothOdd && contract(a, b).norm().item() > 0) odd++;
      expect(distance(contract(a, b), contract(b, a).scale(bothOdd ? -1 : 1))).toBeLessThan(1e-13);
    },
    fermionicGroups,
  );
  expect(odd).toBeGreaterThan(20);
});

test("a closed network has one value in every order, up to the exchanges of its odd tensors", () => {
  let nonzero = 0;
  forAllDraws(
    200,
    (draw) => {
      const legs = Array.from({ length: draw.integer(2, 5) }, () => []);
      for (let edge = 0; edge < legs.length + 2; edge++) {
        const [from, to] = draw.shuffled(legs);
        const leg = draw.bond();
        from.push([`edge${edge}`, leg]);
        to.push([`edge${edge}`, leg.flip()]);
      }
      const allEven = draw.choice([true, false]);
      const tensors = legs
        .map((list) => draw.tensor(list))
        .map((t, seed) =>
          allEven ? UniTensor.random({ labels: t.labels, bonds: t.bonds, seed }) : t,
        );
      const expected = tensors.reduce((a, b) => contract(a, b));
      if (expected.norm().item() > 0) nonzero++;
      const tolerance = 1e-12 * (1 + expected.norm().item());

      const order = draw.shuffled([...tensors.keys()]);
      const oddOnes = order.filter((i) => isOdd(tensors[i].symmetries, tensors[i].charge));
      const exchanges = oddOnes.flatMap((x, i) => oddOnes.slice(i).filter((y) => y < x)).length;
      const shuffled = order
        .map((i) => tensors[i].permute(draw.shuffled(tensors[i].labels)))
        .reduceRight((b, a) => contract(a, b));
      expect(distance(expected, shuffled.scale((-1) ** exchanges))).toBeLessThan(tolerance);

      const named = (of) => Object.fromEntries(tensors.map((t, i) => [`T${i}`, of(t)]));
      const network = new Network({
        tensors: named((t) => t.labels),
        order: order.map((i) => `T${i}`).reduce((a, b) => draw.shuffled([a, b])),
      });
      expect(distance(expected, network.contract(named((t) => t)))).toBeLessThan(tolerance);
    },
    [[FermionParity]],
  );
  expect(nonzero).toBeGreaterThan(60);
});

test("twist negates odd entries, and a trace is a contraction put off", () => {
  forAllDraws(
    200,
    (draw) => {
      const shared = draw.legs("s", 1, 1);
      const [a, b] = [
        draw.tensor([...draw.legs("a", 0, 2), ...shared]),
        draw.tensor([...draw.legs("b", 0, 2), ...flipped(shared)]),
      ];
      expect(
        distance(contract(a, b), outer(a, b.relabel({ s0: "other" })).trace("other", "s0")),
      ).toBeLessThan(1e-13);
      const twisted = draw.shuffled(a.labels).slice(1);
      expect(
        asMatrix(a.twist(twisted), a.labels).distance(asMatrix(a, a.labels, [], { twisted })),
      ).toBe(0);
    },
    fermionicGroups,
  );
});
