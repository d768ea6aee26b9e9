import { bond, inner, UniTensor } from "unitensor";
import { ctmrg, energyGradient, Peps, plane } from "unitensor/peps";
import { expect, test } from "vitest";
import {
  heisenberg,
  LEGS,
  mapped,
  NEEL,
  oneSite,
  randomLike,
  SQUARE,
  tabulated,
} from "./models.ts";

/** Compares the gradient along a random direction with a central difference. */
async function expectExactSlope(terms, state, dtype, maxDim) {
  const options = { truncate: { maxDim }, tolerance: 1e-12 };
  const direction = (at, i) => randomLike(state, at, 100 + i, dtype);
  const energyAt = async (step) => {
    const moved = mapped(state, (at, i) => state.tensor(at).add(direction(at, i).scale(step)));
    return (await ctmrg(moved, options)).environment.expectPerSite(terms).re;
  };
  const { energy, gradients, converged } = await energyGradient(terms, state, options);
  const slope = gradients
    .flat()
    .reduce(
      (sum, own, i) => sum + inner(own, direction(state.plane.positions[i], i)).complexItem().re,
      0,
    );
  const [above, below] = [await energyAt(1e-5), await energyAt(-1e-5)];
  expect(Math.abs(slope)).toBeGreaterThan(1e-4);
  expect([converged, energy, slope]).toEqual([
    true,
    expect.closeTo((above + below) / 2, 8),
    expect.closeTo((above - below) / 2e-5, 8),
  ]);
}

/** The product state with wider bonds, and much noise. */
function noisy(product, leg, dtype) {
  const widened = (at) => {
    const own = product.tensor(at);
    const neutral = [...Array(leg.dim).keys()].find((k) => !leg.chargeAt(k).some(Boolean));
    const entry = (s, ...legs) =>
      legs.every((k) => k === neutral) ? own.toDense().get([s, 0, 0, 0, 0]) : 0;
    return UniTensor.from(tabulated([2, ...LEGS.map(() => leg.dim)], entry), {
      labels: own.labels,
      bonds: [own.bond("site"), leg, leg, leg.flip(), leg.flip()],
      charge: own.charge,
    });
  };
  const wide = mapped(product, widened);
  return mapped(wide, (at, i) => wide.tensor(at).add(randomLike(wide, at, i, dtype).scale(0.6)));
}

const withSz = plane("spin-1/2", [2, 2], { conserve: ["Sz"] });
const { symmetries, sectors } = withSz.chain.bond(0);
const flip = 2 * Math.abs(sectors[0].charge[0]);
const charged = bond({
  direction: "in",
  symmetries,
  sectors: [-flip, 0, flip].map((own) => ({ charge: [own], dim: 1 })),
});
const plain = bond({ dim: 2 });
const cases = {
  "one tensor": [Peps.product(oneSite, "up", { rotateSublattice: true }), plain],
  "a cell of 2 × 3": [Peps.product(plane("spin-1/2", [2, 3]), "up"), plain],
  "a cell with Sz": [Peps.product(withSz, NEEL), charged],
};

// An environment of 5 truncates much, so that the change of the projectors matters.
test.each(
  Object.keys(cases).flatMap((name) => ["float64", "complex128"].map((dtype) => [name, dtype])),
)("the gradient of %s in %s agrees with finite differences", async (name, dtype) => {
  const state = noisy(...cases[name], dtype);
  await expectExactSlope(heisenberg(state.plane, 0.4), state, dtype, 5);
});

test.each([3, 16])(
  "so does that with the square's symmetry, in an environment of %i",
  async (maxDim) => {
    const state = noisy(Peps.product(oneSite, "up", SQUARE), plain, "float64");
    await expectExactSlope(heisenberg(oneSite, 0.4), state, "float64", maxDim);
  },
);

test.each([SQUARE, { rotateSublattice: true }])(
  "degenerate singular values leave it finite and right, with %j",
  async (options) => {
    // The states 1 and 2 of a bond enter alike, so that the corners have doublets.
    const entry = (spin, ...legs) => {
      const [first, second, ...more] = legs.filter(Boolean);
      if (first === undefined) return [1, 0.3][spin];
      return first === second && more.length === 0 ? [0.1, 0.25][spin] : 0;
    };
    const state = Peps.fromTensors(oneSite, tabulated([2, 3, 3, 3, 3], entry), options);
    await expectExactSlope(heisenberg(oneSite), state, "float64", 5);
  },
);

test("so it is for a product state in an environment with room to spare", async () => {
  const entry = (spin, ...legs) => (legs.some(Boolean) ? 0 : [0.8, 0.6][spin]);
  const state = Peps.fromTensors(oneSite, tabulated([2, 2, 2, 2, 2], entry));
  await expectExactSlope([["Sz", [0, 0], "Sz", [1, 0]]], state, "float64", 8);
});
