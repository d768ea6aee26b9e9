import { readModel, solve } from "unitensor/study";
import { expect, test } from "vitest";
import { checkInfinite, infiniteCases } from "./infinite-cases.ts";

const chain = {
  site: "spin-1/2",
  infinite: true,
  length: 1,
  state: "up",
  dmrg: { truncate: { maxDim: 16 } },
};
const ising = {
  ...{ ...chain, parameters: { g: 1.5 }, conserve: ["parity"] },
  terms: [
    { on: "bonds", coefficient: -4, ops: ["Sx", "Sx"] },
    { on: "sites", coefficient: "-2 * g", ops: ["Sz"] },
  ],
};
const modelOf = (keys) => readModel(JSON.stringify(keys));
const near = (value, digits) => expect.closeTo(value, digits);
/** The mean of a function over the Brillouin zone. */
const integral = (integrand) =>
  Array.from({ length: 400 }, (_, k) => integrand((Math.PI * (k + 0.5)) / 200) / 400).reduce(
    (a, b) => a + b,
  );
/** The Bogoliubov angle of the Ising chain. */
const angle = (g, k) => Math.atan2(Math.sin(k), g - Math.cos(k));

// The slow suite has all of them.
test.each(infiniteCases.filter(({ id }) => id.startsWith("ising")))("$id is met", (known) =>
  checkInfinite(known),
);

test.each([[{ parity: 1 }], [[1]]])("excitations take the charge %j", async (charge) => {
  const { excitations, dispersion } = await solve(
    modelOf({ ...ising, excitations: { momenta: { from: 0, to: "pi", count: 2 }, charge } }),
  );
  expect([excitations, dispersion.period]).toEqual([
    [
      { momentum: 0, energies: [near(1, 7)] },
      { momentum: near(Math.PI, 10), energies: [near(5, 7)] },
    ],
    1,
  ]);
});

test("a quench from the ground state has the rate of free fermions", async () => {
  const { quench } = await solve(
    modelOf({
      ...ising,
      quench: { parameters: { g: 2.5 }, time: 0.5, step: 0.025 },
      measure: { echo: true },
    }),
  );
  const lost = (k) =>
    (Math.sin(angle(2.5, k) - angle(1.5, k)) *
      Math.sin(Math.hypot(2.5 - Math.cos(k), Math.sin(k)))) **
    2;
  expect(quench.frames.at(-1).rate).toBeCloseTo(-integral((k) => Math.log(1 - lost(k))) / 2, 5);
});

test("a warm start gives the overlap per site", async () => {
  const { fidelity } = await solve(
    modelOf({ ...ising, parameters: undefined, scan: { g: [1.5, 2.5] }, warmStart: true }),
    { point: 1 },
  );
  expect(Math.log(fidelity)).toBeCloseTo(
    integral((k) => Math.log(Math.cos((angle(2.5, k) - angle(1.5, k)) / 2))) / 2,
    7,
  );
});

test("dimers have their structure factor, mutual information and pair correlations, and no variance", async () => {
  const bond = [[1, "S", 0, "S", 1]];
  const measure = {
    structureFactors: [["Sz", "Sz"]],
    momenta: [1],
    mutualInformation: true,
    pairCorrelations: { bond: { terms: bond } },
    distance: 2,
    variance: true,
    transferSpectrum: true,
  };
  const result = await solve(
    modelOf({ ...chain, length: 2, conserve: "Sz", state: ["up", "down"], terms: bond, measure }),
  );
  const all = (values) => values.map((value) => (value === null ? null : near(value, 9)));
  expect(result).toMatchObject({
    variance: near(0, 9),
    transferSpectrum: [],
    extrapolatedCorrelationLength: 0,
  });
  expect(result.structureFactors[0].re).toEqual(all([(1 - Math.cos(1)) / 4]));
  expect(result.mutualInformation[1]).toEqual(all([2 * Math.LN2, null, 0, 0]));
  expect(result.pairCorrelations.bond.re[0]).toEqual(all([9 / 16, 0, 9 / 16, 0]));
});

test.each([
  ["-0.9^r", undefined, -9 / 4, 9, 3],
  ["-0.9995^r", undefined, -1999 / 4, 8, 3],
  ["-r * 0.99^r - 0.9^r", undefined, -(9900 + 9) / 4, 7, 5],
  ["-(1 + cos(pi * r / 2)) * 0.99^r", undefined, -(99 - 0.9801 / 1.9801) / 4, 9, 5],
  ["-1 / r^4", 1e-6, -(Math.PI ** 4) / 360, 5, 12],
])(
  "pairs with the coefficient %s need no largest distance",
  async (coefficient, mpoTolerance, energy, digits, most) => {
    const dims = [];
    const model = modelOf({
      ...chain,
      conserve: "Sz",
      mpoTolerance,
      terms: [{ on: "pairs", coefficient, ops: ["Sz", "Sz"] }],
    });
    const result = await solve(model, { onStage: ({ mpoDim }) => dims.push(mpoDim) });
    expect([result.energy, result.positions.length, dims[0] <= most]).toEqual([
      near(energy, digits),
      2,
      true,
    ]);
  },
);

test.each([
  [
    { infinite: false, length: 4, excitations: { momenta: 0 } },
    /excitations is for infinite chains/,
  ],
  [{ excitations: { momenta: 0, charge: { parity: 0.5 } } }, /no excitation has the charge/],
  [{ excitations: { momenta: 0, charge: { Sz: 1 } } }, /not conserved/],
  [
    { quench: { terms: [[1, "Sz", 0, "Sz", 70]], method: "tebd", time: 1, steps: 1 } },
    /too far for gates. Use tdvp/,
  ],
  [{ quench: { apply: ["Sz", 0], time: 1, steps: 1 } }, /quench.apply needs a finite chain/],
  [
    { terms: [{ on: "pairs", coefficient: "1 / r", ops: ["Sz", "Sz"] }] },
    /Give within, or an mpoTolerance above 1.0e-2/,
  ],
  ...["exp(-r / 1e4)", "1 / (r + 1000)^2", "exp(-(r / 2000)^2)"].map((coefficient) => [
    { terms: [{ on: "pairs", coefficient, ops: ["Sz", "Sz"] }] },
    /Only a sum of up to 8 exponentials that dies out within 100000 sites/,
  ]),
])("%j is refused", (keys, message) => {
  expect(() => modelOf({ ...ising, ...keys })).toThrow(message);
});

test("a slow power law with a loose tolerance converges, and says what it leaves out", async () => {
  const terms = [{ on: "pairs", coefficient: "-1 / r^2", ops: ["Sz", "Sz"] }];
  const { converged, warnings } = await solve(
    modelOf({ ...chain, conserve: "Sz", mpoTolerance: 1e-4, terms }),
  );
  expect([converged, warnings]).toEqual([
    true,
    [expect.stringMatching(/beyond 1000 sites.*at least 5.0e-4/)],
  ]);
});

test("complex hops that decay over 200 sites have the energy of their band", async () => {
  const [ratio, turn, gap] = [0.995, 0.7, 4];
  const coefficient = `-0.01 * ${ratio}^r * exp(${turn}i * r)`;
  const { energy, converged, quench } = await solve(
    modelOf({
      ...{ ...chain, site: "fermion", length: 2, conserve: "N", state: ["0", "1"] },
      terms: [
        { on: "pairs", coefficient, ops: ["Cdag", "C"], plusConjugate: true },
        { on: "sites", coefficient: `${gap} * (-1)^i`, ops: ["N"] },
      ],
      quench: { from: "ground", time: 0.01, steps: 1 },
    }),
  );
  const band = (k) =>
    (-0.02 * (ratio * Math.cos(k + turn) - ratio ** 2)) /
    (1 - 2 * ratio * Math.cos(k + turn) + ratio ** 2);
  const lower = (k) =>
    (band(k) + band(k + Math.PI)) / 2 - Math.hypot((band(k) - band(k + Math.PI)) / 2, gap);
  const exact = Array.from(
    { length: 20000 },
    (_, n) => lower((Math.PI * n) / 10000) / 40000,
  ).reduce((a, b) => a + b);
  expect([converged, energy, quench.frames[0].energy]).toEqual([
    true,
    near(exact, 6),
    near(energy, 11),
  ]);
});

test("a long term that ends sharply says why it is slow", () => {
  const terms = [{ on: "pairs", within: 300, coefficient: "1 / r^2", ops: ["Sz", "Sz"] }];
  expect(
    [1e-10, 1e-4].map((mpoTolerance) => modelOf({ ...chain, terms, mpoTolerance }).warnings[0]),
  ).toEqual([
    [expect.stringMatching(/end after 301 sites.*Leave out within, or raise mpoTolerance/)],
    [],
  ]);
});

test("an observable without a largest distance has its whole tail, also on a long cell", async () => {
  const term = { on: "pairs", coefficient: "-0.999^r", ops: ["Sz", "Sz"] };
  const observables = { long: [term, { ...term, ops: ["Sx", "Sz"] }, [2, "Sz", 0]] };
  const result = await solve(
    modelOf({ ...chain, conserve: "Sz", terms: [term], measure: { observables } }),
  );
  expect(result.observables.long.re).toBeCloseTo(1 - 999 / 4, 8);
  expect(modelOf({ ...chain, length: 170, terms: [term] }).warnings).toEqual([[]]);
});
