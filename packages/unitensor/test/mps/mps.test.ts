import { bond, scope, U1, UniTensor } from "unitensor";
import { linalg } from "unitensor/core";
import { Mpo, Mps, sites } from "unitensor/mps";
import { expect, test } from "vitest";
import { codeOf } from "#support/errors.ts";
import { Matrix } from "#support/matrices.ts";
import { forAllDraws } from "../random-tensors.ts";
import { heisenberg, matrixOfTerms, neel, wholeOf } from "./models.ts";

const chain = sites("spin-1/2", 4, { conserve: ["Sz"] });

/** Neither normalised nor canonical, and with a charge on every tensor. */
function randomState(row, seed) {
  const link = (i) => {
    const charges = i === 0 || i === row.length ? [0] : [2, -2, 0];
    if (row.conserve.length === 0) return bond({ dim: charges.length });
    return bond({
      direction: "in",
      symmetries: [U1],
      sectors: charges.map((q) => ({ charge: [q], dim: charges.length > 1 ? 2 : 1 })),
    });
  };
  const tensors = Array.from({ length: row.length }, (_, i) =>
    UniTensor.random({
      labels: ["right", "left", "site"],
      bonds: [link(i + 1).flip(), link(i), row.bond(i)],
      charge: row.conserve.map(() => (-1) ** i),
      dtype: "complex128",
      seed: seed + i,
    }),
  );
  return Mps.fromTensors(row, tensors);
}

test("expect and entropy equal those of the whole vector", () => {
  forAllDraws(60, (draw) => {
    const row = sites("spin-1/2", draw.integer(1, 5), { conserve: draw.choice([[], ["Sz"]]) });
    const state = randomState(row, draw.integer(0, 1e6));
    const whole = wholeOf(state);
    const vector = whole.map((x) => x / whole.norm());
    const meanOf = (terms) =>
      vector
        .adjoint()
        .times(matrixOfTerms(row, terms))
        .times(vector)
        .at(0, 0)
        .map((x) => expect.closeTo(x, 12));
    for (let count = 0; count < 5; count++) {
      const factors = Array.from({ length: count }, () => [
        draw.choice(["Sx", "Sy", "Sz", "S+", "S-"]),
        draw.integer(0, row.length - 1),
      ]);
      const term = [{ re: 1, im: 2 }, ...factors.flat()];
      expect(Object.values(state.expect(term))).toEqual(meanOf([term]));
    }
    const terms = [...heisenberg(row.length), [{ re: 0, im: 1 }, "S+", 0, "S-", row.length - 1]];
    expect(Object.values(state.expect(Mpo.fromTerms(row, terms)))).toEqual(meanOf(terms));
    for (let count = 0; count <= row.length; count++) {
      const weights = linalg
        .svd(vector.toTensor("complex128").reshape([2 ** count, -1]))
        .s.toArray()
        .map((s) => s * s);
      expect(state.entropy(count)).toBeCloseTo(
        -weights.reduce((sum, p) => sum + (p > 0 ? p * Math.log(p) : 0), 0),
        12,
      );
    }
  });
});

test("a product state has its named states", () => {
  const state = Mps.product(sites("spin-1", 3, { conserve: ["Sz"] }), ["up", "0", "up"]);
  expect(wholeOf(state).distance(Matrix.of(27, 1, (i) => Number(i === 3)))).toBe(0);
  expect([state.bondDims, state.tensor(1).labels, state.entropy(1)]).toEqual([
    [1, 1],
    ["left", "site", "right"],
    0,
  ]);
});

test("a norm far outside the range of float64 does not matter", () => {
  const state = Mps.product(chain, neel(4));
  const huge = Mps.fromTensors(
    chain,
    [0, 1, 2, 3].map((i) => state.tensor(i).scale(1e200)),
  );
  expect(huge.expect(["Sz", 1])).toEqual({ re: -0.5, im: 0 });
});

test("a state outlives its tensors' handles, and a scope around a measurement", () => {
  const state = scope(() => Mps.product(chain, neel(4)));
  state.tensor(0).dispose();
  scope(() => state.expect(["Sz", 0]));
  expect(state.expect(["Sz", 0, "Sz", 3]).re).toBe(-0.25);
});

test("mistakes are refused", () => {
  const state = Mps.product(chain, neel(4));
  const tensors = [0, 1, 2, 3].map((i) => state.tensor(i));
  expect(codeOf(() => Mps.product(chain, ["up"]))).toBe("CHAIN_MISMATCH");
  expect(codeOf(() => Mps.product(chain, ["up", "down", "up", "left"]))).toBe("UNKNOWN_STATE");
  expect(codeOf(() => state.entropy(5))).toBe("SITE_OUT_OF_RANGE");
  expect(codeOf(() => state.tensor(4))).toBe("SITE_OUT_OF_RANGE");
  expect(codeOf(() => state.expect(Mpo.fromTerms(sites("spin-1/2", 4), heisenberg(4))))).toBe(
    "CHAIN_MISMATCH",
  );
  expect(codeOf(() => Mps.fromTensors(chain, tensors.with(1, tensors[0])))).toBe("LEG_MISMATCH");
  expect(codeOf(() => Mps.fromTensors(chain, tensors.with(1, tensors[1].dagger())))).toBe(
    "LEG_DIRECTION",
  );
  expect(
    codeOf(() => Mps.fromTensors(chain, tensors.with(1, tensors[1].scale(0))).entropy(1)),
  ).toBe("ZERO_NORM");
});
