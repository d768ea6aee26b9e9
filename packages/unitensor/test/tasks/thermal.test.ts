import { eye, linalg, withDefaults } from "unitensor/core";
import { Mpo, sites, thermal } from "unitensor/mps";
import { describe, expect, test } from "vitest";
import { rejectionOf } from "#support/errors.ts";
import { testDevice } from "#support/test-device.ts";
import { exchange, heisenberg, range } from "../mps/models.ts";
import { solved } from "./cases.ts";
import { entriesOf, expectClose, hop, matrixOf, times, traceOf } from "./dense.ts";

const spinTerms = [...heisenberg(5), ...exchange(0, 2, 0.4)];
const electronTerms = [
  ...hop(0, 1),
  ...hop(1, 2, -0.7),
  ...hop(0, 2, 0.3),
  [3, "Nupdn", 1],
  [-1, "Ntot", 0],
];
const termsOf = {
  N: (all) => all.map((i) => [1, "Ntot", i]),
  Sz: (all) => all.map((i) => [1, "Sz", i]),
  S: (all) => all.flatMap((i) => all.flatMap((j) => exchange(i, j))),
};

/** exp(−βH) on a sector. Each quantity's projector is the limit of a narrow Gaussian in it. */
function boltzmann(chain, terms, sector, beta) {
  const h = matrixOf(chain, terms);
  const projectors = Object.entries(sector).map(([name, value]) => {
    const wanted = eye(h.shape[0]).mul(name === "S" ? value * (value + 1) : value);
    const offset = matrixOf(chain, termsOf[name](range(chain.length))).sub(wanted);
    return linalg.expm(times(offset, offset).mul(-128));
  });
  return times(linalg.expm(h.mul(-beta)), ...projectors);
}

const ensembles = [
  ["spin-1/2", 5, spinTerms, ["S"], {}],
  ["spin-1/2", 5, spinTerms, ["S"], { S: 1.5 }],
  ["spin-1/2", 5, spinTerms, ["Sz"], { Sz: 0.5 }],
  ["electron", 3, electronTerms, [], {}],
  ["electron", 3, electronTerms, ["N", "Sz"], { N: 2 }],
  ["electron", 3, electronTerms, ["N", "S"], { N: 3 }],
  ["electron", 3, electronTerms, ["S", "N"], { N: 4, S: 1 }],
].map(([site, length, terms, conserve, sector]) => ({ site, length, terms, conserve, sector }));

describe.each(ensembles)("$site conserving $conserve in the sector $sector", (model) => {
  const { site, length, terms, conserve, sector } = model;
  const chain = sites(site, length, { conserve });
  const [ops, pairTerms] =
    site === "electron"
      ? [
          ["C", "Cdag"],
          (i, j) =>
            ["up", "dn"].map((spin) => [
              [1, `C${spin}`, i],
              [1, `Cdag${spin}`, j],
            ]),
        ]
      : [
          ["S", "S"],
          (i, j) =>
            ["Sx", "Sy", "Sz"].map((name) => [
              [1, name, i],
              [1, name, j],
            ]),
        ];
  const twoTime = (rho, i, j, time) => {
    const turn = (sign) => linalg.expm(matrixOf(chain, terms).mul({ re: 0, im: sign * time }));
    const products = pairTerms(i, j).map(([a, b]) =>
      times(rho, turn(1), matrixOf(chain, [a]), turn(-1), matrixOf(chain, [b])),
    );
    return traceOf(products.reduce((a, b) => a.add(b)).div(traceOf(rho).re));
  };

  test("has the thermodynamics and the correlations of the whole matrix", async () => {
    const [mpo, h] = [Mpo.fromTerms(chain, terms), matrixOf(chain, terms)];
    for (const { beta, logZ, energy, specificHeat, state } of await thermal(mpo, {
      betas: [1.5, 0],
      sector,
    })) {
      const rho = boltzmann(chain, terms, sector, beta);
      const [z, first, second] = [rho, times(rho, h), times(rho, h, h)].map(
        (own) => traceOf(own).re,
      );
      const wanted = [
        Math.log(z),
        first / z,
        first / z,
        beta ** 2 * (second / z - (first / z) ** 2),
      ];
      expectClose([logZ, energy, state.expect(mpo), specificHeat], wanted, 1e-6);
      expectClose(state.correlations(...ops)[2][0], twoTime(rho, 2, 0, 0), 1e-6);
      const last = matrixOf(sites(site, 2), exchange(0, 1));
      expectClose(
        traceOf(times(state.densityMatrix([0, 2]), last)),
        state.expect(["S", 0, "S", 2]),
      );
    }
  });

  test("has the dynamical correlations of the whole matrix", async () => {
    const { dynamics, energy } = await solved({
      ...model,
      dynamics: { ops, site: 1, beta: 0.7, time: 0.4, step: 0.1, every: 3 },
    });
    const rho = boltzmann(chain, terms, sector, 0.7);
    expect(dynamics.times).toEqual([0, 0.3, 0.4]);
    expectClose(
      entriesOf(dynamics)[2],
      range(length).map((i) => twoTime(rho, i, 1, 0.4)),
      1e-5,
    );
    expectClose(energy, traceOf(times(rho, matrixOf(chain, terms))).re / traceOf(rho).re, 1e-6);
  });

  if ("S" in sector)
    test("has them in its lowest multiplet too", async () => {
      const { dynamics, energy } = await solved({
        ...model,
        dynamics: { ops, site: 1, time: 0.4, step: 0.1 },
      });
      const rho = boltzmann(chain, [...terms, [-energy, "Id", 0]], sector, 1);
      const ground = range(8).reduce((power) => times(power, power), rho);
      expectClose(
        entriesOf(dynamics)[4],
        range(length).map((i) => twoTime(ground, i, 1, 0.4)),
        1e-5,
      );
    });
});

test("a multiplet high above the ground state stays in its sector, however cold", async () => {
  const h = Mpo.fromTerms(sites("spin-1/2", 6, { conserve: ["S"] }), heisenberg(6));
  const [{ energy, thermalEntropy }] = await thermal(h, { betas: [60], sector: { S: 2 } });
  // The highest magnon of the open chain.
  expectClose([energy, thermalEntropy], [5 / 4 - 1 - Math.cos(Math.PI / 6), Math.log(5)], 1e-6);
});

test("a cold ferromagnet has the entropy of its multiplet, whatever the step", async () => {
  const h = Mpo.fromTerms(sites("spin-1/2", 6, { conserve: ["Sz"] }), heisenberg(6)).scale(-1);
  const [{ thermalEntropy, specificHeat }] = await thermal(h, { betas: [500], step: 100 });
  expectClose([thermalEntropy, specificHeat], [Math.log(7), 0], 1e-6);
});

test("samples of a thermal state are states of the physical sites", async () => {
  const [{ state }] = await thermal(
    Mpo.fromTerms(sites("spin-1/2", 2), [
      ["Sz", 0],
      [-1, "Sz", 1],
    ]),
    { betas: [50] },
  );
  expect(state.sample({ seed: 1 })).toEqual([["down", "up"]]);
});

test("ln Z of a long chain is right where Z overflows", async () => {
  const chain = sites("spin-1", 700);
  const [{ logZ }] = await thermal(Mpo.fromTerms(chain, [[1, "Sz", 0]]), { betas: [0] });
  expectClose(logZ, 700 * Math.log(3));
});

test("cooling runs on a device that refuses synchronous reads", async () => {
  const { device } = testDevice();
  const h = withDefaults({ device }, () =>
    Mpo.fromTerms(sites("spin-1/2", 2, { conserve: ["Sz"] }), heisenberg(2)),
  );
  const [{ logZ, state }] = await thermal(h, { betas: [2] });
  expect([logZ, state.device]).toEqual([
    expect.closeTo(Math.log(Math.exp(1.5) + 3 * Math.exp(-0.5)), 9),
    device,
  ]);
});

test("mistakes are refused", async () => {
  const h = Mpo.fromTerms(sites("spin-1/2", 4, { conserve: ["Sz"] }), heisenberg(4));
  const bosons = Mpo.fromTerms(sites("boson", 2, { nMax: 16 }), [["N", 0]]);
  const calls = [
    thermal(h, { betas: [-1] }),
    thermal(h, { betas: [] }),
    thermal(h, { betas: [1], step: 0 }),
    thermal(h, { betas: [1], sector: { Sz: 0.5 } }),
    thermal(h, { betas: [1], sector: { N: 1 } }),
    thermal(bosons, { betas: [1] }),
  ];
  expect(await Promise.all(calls.map((call) => rejectionOf(call)))).toEqual([
    ...Array(3).fill("INVALID_ARGUMENT"),
    "UNKNOWN_STATE",
    "UNKNOWN_QUANTITY",
    "LIMIT_EXCEEDED",
  ]);
});

describe("a model file", () => {
  const chain = { site: "spin-1/2", length: 8, conserve: "Sz", terms: heisenberg(8) };

  test("with a state also finds the ground state, and says where truncation spoils the cooling", async () => {
    const found = await solved({
      ...chain,
      state: ["up", "down"],
      thermal: { betas: [4, 8], truncate: { maxDim: 4 } },
    });
    expect([found.energy, found.warnings]).toEqual([
      expect.closeTo(-3.374932598688, 8),
      [expect.stringMatching(/^By β = 4, /)],
    ]);
  });

  test("gives a magnon its line, with the weight and the width of the window", async () => {
    const { dynamics } = await solved({
      ...{
        ...chain,
        length: undefined,
        lattice: { kind: "chain", size: 6, periodic: true },
        state: "up",
      },
      terms: [{ on: "bonds", coefficient: -1, ops: ["S", "S"] }],
      dynamics: { ops: ["Sx", "Sx"], time: 12, step: 0.4 },
    });
    const { momenta, frequencies, values, window } = dynamics.spectralFunction;
    const line = (q, omega) =>
      Math.exp(-((window.width * (omega - 1 + Math.cos(q))) ** 2) / 2) *
      (window.width / 4 / Math.sqrt(2 * Math.PI));
    // The window is cut off where it has fallen to 1%.
    expectClose(
      values,
      momenta.map(([q]) => frequencies.map((omega) => line(q, omega))),
      2e-3,
    );
  });

  test("warns of a line beyond the frequencies that its times resolve", async () => {
    const { warnings } = await solved({
      ...{ ...chain, length: 2, state: "up", terms: [[-10, "Sz", 1]] },
      dynamics: { ops: ["S+", "S-"], time: 10, step: 0.1, every: 5 },
    });
    expect(warnings).toEqual([expect.stringMatching(/up to about \|ω\| = 10.0, .* only 6.28/)]);
  });

  test("gives zeros where the operator turns the state into zero", async () => {
    const { dynamics } = await solved({
      ...chain,
      state: "up",
      dynamics: { ops: ["S-", "S+"], time: 1, steps: 2 },
    });
    expectClose(entriesOf(dynamics), Array(24).fill(0));
  });
});
