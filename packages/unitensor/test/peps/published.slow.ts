// The long runs on the plane, and the published states and energies.
import { existsSync, readFileSync } from "node:fs";
import { tensor } from "unitensor/core";
import { ctmrg, ipeps, Peps, plane, simpleUpdate } from "unitensor/peps";
import { readModel, solve } from "unitensor/study";
import { expect, test } from "vitest";
import { CRITICAL, heisenberg, ising, NEEL, oneSite, onsager, SQUARE } from "./models.ts";

// The states are Juraj Hasik's (j1j2_ipeps_states, CC BY 4.0), and are looked for beside the repository.
const file = new URL("../../../../../shared/data/solvers/plane.json", import.meta.url);
const cases = existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).cases : [];

test
  .skipIf(cases.length === 0)
  .each([2, 3, 4].flatMap((dim) => [SQUARE, { rotateSublattice: true }].map((own) => [dim, own])))(
  "the published state with D = %i has its energy and magnetisation, with %j",
  async (dim, options) => {
    const given = cases.find(({ id }) => id === `heisenberg-D${dim}-state`);
    const state = Peps.fromTensors(oneSite, tensor(given.tensor).reshape(given.shape), options);
    const { environment, converged } = await ctmrg(state, { truncate: { maxDim: given.chi } });
    const energy = environment.expectPerSite(heisenberg(oneSite)).re;
    const spin = Math.hypot(...["Sx", "Sz"].map((op) => environment.expect([op, [0, 0]]).re));
    expect(converged).toBe(true);
    expect(Math.abs(energy - given.expect.energy)).toBeLessThan(given.tolerance);
    expect(Math.abs(spin - given.expect.magnetization)).toBeLessThan(given.tolerance);
  },
);

test("the critical Ising model converges to Onsager's free energy", async () => {
  const { logZ, converged } = await ctmrg(ising(CRITICAL)[0], { truncate: { maxDim: 32 } });
  expect([converged, logZ]).toEqual([true, expect.closeTo(onsager(CRITICAL), 7)]);
});

test("the gallery's Heisenberg model reaches −0.6678 with D = 3, with its order along z", async () => {
  const text = readFileSync(
    new URL("../../gallery/heisenberg-plane.yaml", import.meta.url),
    "utf8",
  );
  const { energy, converged, warnings, local } = await solve(
    readModel(text.replace("bondDim: 2", "bondDim: 3")),
  );
  expect([converged, warnings, energy < -0.6678, energy > -0.66945]).toEqual([
    true,
    [],
    true,
    true,
  ]);
  expect(Math.abs(local[0].re[0])).toBeCloseTo(0.348, 2);
});

const withSz = plane("spin-1/2", [2, 2], { conserve: ["Sz"] });

test("with Sz conserved, D = 3 reaches the energy that peps-torch gives for U(1) tensors", async () => {
  const { energy, converged } = await ipeps(heisenberg(withSz), Peps.product(withSz, NEEL), {
    bondDim: 3,
  });
  expect([converged, energy < -0.6646014 + 1e-5, energy > -0.66945]).toEqual([true, true, true]);
});

test("the simple update with D = 4 has the energy that PEPSKit gives", async () => {
  const state = await simpleUpdate(heisenberg(withSz), Peps.product(withSz, NEEL), { bondDim: 4 });
  const { environment } = await ctmrg(state, { truncate: { maxDim: 16 } });
  expect(environment.expectPerSite(heisenberg(withSz)).re).toBeCloseTo(-0.66747, 3.5);
});
