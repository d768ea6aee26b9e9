import { linalg } from "unitensor/core";
import { Mpo, Mps, sites, tdvp, tebd } from "unitensor/mps";
import { describe, expect, test } from "vitest";
import { rejectionOf } from "#support/errors.ts";
import { exchange, heisenberg, neel, range, withConjugate } from "../mps/models.ts";
import { solved } from "./cases.ts";
import { distance, expectClose, hop, matrixOf, times } from "./dense.ts";

const propagator = (chain, terms, time) =>
  linalg.expm(matrixOf(chain, terms).mul({ re: 0, im: -time }));
const chirality = [
  [0, 1, 3],
  [1, 3, 0],
  [3, 0, 1],
].flatMap(([i, j, k]) => withConjugate([{ re: 0, im: 0.4 }, "S+", i, "S-", j, "Sz", k]));

describe.each([
  [
    "a ring of fermions with a correlated hop",
    "fermion",
    6,
    ["N"],
    [3],
    [
      ...range(6).flatMap((i) => withConjugate([{ re: 1, im: 0.2 }, "Cdag", i, "C", (i + 1) % 6])),
      ...withConjugate([0.7, "Cdag", 0, "N", 2, "C", 4]),
      ...withConjugate([0.5, "Cdag", 0, "Cdag", 5, "C", 3, "C", 1]),
      [0.8, "N", 1, "N", 4],
      ...withConjugate([0.3, "Cdag", 1, "C", 4]),
    ],
  ],
  [
    "spins of two kinds with SU(2)",
    ["spin-1/2", "spin-1"],
    5,
    ["S"],
    [1],
    [...heisenberg(5), ...exchange(0, 3, 0.6), ...exchange(1, 4), ...chirality],
  ],
  [
    "electrons with SU(2)",
    "electron",
    3,
    ["N", "S"],
    [3, 1],
    [...hop(0, 1), ...hop(0, 2, 0.7), [2, "Nupdn", 1]],
  ],
  [
    "the cluster model",
    "spin-1/2",
    5,
    [],
    [],
    [
      ...range(3).map((i) => [4, "Sz", i, "Sx", i + 1, "Sz", i + 2]),
      [0.6, "Sy", 2],
      [1, "Sx", 0, "Sx", 4],
    ],
  ],
])("TEBD on %s", (_, kind, length, conserve, charge, terms) => {
  test.each([2, 4])("has an error of order %i", async (order) => {
    const chain = sites(kind, length, { conserve });
    const start = Mps.random(chain, { maxDim: 40, charge, seed: 3 });
    const exact = times(propagator(chain, terms, 0.4), start.toDense());
    const errors = [];
    for (const steps of [2, 4])
      errors.push(
        distance(
          (
            await tebd(Mpo.fromTerms(chain, terms), start, { time: 0.4, steps, order })
          ).state.toDense(),
          exact,
        ),
      );
    expect([Math.log2(errors[0] / errors[1]), errors[1] < 0.1 ** order]).toEqual([
      expect.closeTo(order, 0.5),
      true,
    ]);
  });
});

test("TEBD refuses a gate that is too large, and an MPO that is no sum of terms", async () => {
  const chain = sites("spin-1/2", 9);
  const long = Mpo.fromTerms(chain, [[1, ...range(9).flatMap((i) => ["Sx", i])]]);
  for (const h of [long, Mpo.fromDense(chain, Mpo.fromTerms(chain, heisenberg(9)).toDense())])
    expect(await rejectionOf(tebd(h, Mps.product(chain, neel(9)), { time: 1, steps: 1 }))).toBe(
      "NOT_NEIGHBOURS",
    );
});

describe("a field that rotates about z", () => {
  // In the rotating frame it is constant, since the exchange is invariant.
  const [chain, omega, time] = [sites("spin-1/2", 4), 2, 1];
  const exchanges = [...heisenberg(4), ...exchange(0, 2, 0.5)];
  const termsAt = (t) => [
    ...exchanges,
    [Math.cos(omega * t), "Sx", 1],
    [Math.sin(omega * t), "Sy", 1],
  ];
  const turning = (sign) => range(4).map((i) => [sign * omega, "Sz", i]);
  const start = Mps.product(chain, neel(4));
  const exact = times(
    propagator(chain, turning(1), time),
    propagator(chain, [...termsAt(0), ...turning(-1)], time),
    start.toDense(),
  );

  test.each([
    [tdvp, {}, 2],
    [tebd, {}, 2],
    [tebd, { order: 4 }, 4],
  ])("is followed to the order of each method", async (evolve, options, order) => {
    const errors = [];
    for (const steps of [5, 10]) {
      const { state } = await evolve((t) => Mpo.fromTerms(chain, termsAt(t)), start, {
        time,
        steps,
        ...options,
      });
      errors.push(distance(state.toDense(), exact));
    }
    expect(Math.log2(errors[0] / errors[1])).toBeCloseTo(order, 0.5);
  });

  test("is the same from the parameters of a model file, whose state gives up Sz", async () => {
    const { quench, warnings } = await solved({
      ...{
        parameters: { angle: 0, b: 0, bx: "b * cos(angle)" },
        site: "spin-1/2",
        length: 4,
        conserve: "Sz",
        state: neel(2),
      },
      terms: [
        ...exchanges,
        ["bx", "Sx", 1],
        { on: "sites", coefficient: "(i == 1) * b * sin(angle)", ops: "Sy" },
      ],
      quench: {
        from: "state",
        conserve: [],
        parameters: { b: 1, angle: `${omega} * time` },
        time,
        steps: 10,
        method: "tebd-fourth-order",
      },
      measure: { echo: true },
    });
    const { echo, energy } = quench.frames.at(-1);
    const state = Mps.fromDense(chain, exact);
    expectClose(
      [echo, energy],
      [start.overlap(state), state.expect(Mpo.fromTerms(chain, termsAt(time)))],
      1e-5,
    );
    expect(warnings).toEqual([]);
  });

  test("is refused at a time at which it is not Hermitian", async () => {
    const lossy = (t) => Mpo.fromTerms(chain, [[Number(t > 0.5), "S+", 0]]);
    expect(await rejectionOf(tdvp(lossy, start, { time, steps: 4 }))).toBe("NOT_HERMITIAN");
  });
});

test("a flux that grows with time accelerates a particle on a ring", async () => {
  const { quench } = await solved({
    ...{ parameters: { phi: 0 }, site: "fermion", conserve: "N", sector: { N: 1 } },
    lattice: { kind: "chain", size: 4, periodic: true, flux: "phi" },
    terms: [{ on: "bonds", coefficient: -1, ops: ["Cdag", "C"], plusConjugate: true }],
    quench: { parameters: { phi: "sin(pi * time / 60)^2" }, time: 30, step: 0.5, every: 60 },
  });
  expectClose(quench.frames.at(-1).energy, -2 * Math.cos(1 / 4), 1e-5);
});

test("an observable that uses a parameter of the quench gets a warning", async () => {
  const terms = [["2 * b", "Sz", 0]];
  const { warnings } = await solved({
    ...{ parameters: { a: 1, b: "a" }, site: "spin-1/2", length: 2, state: "up", terms },
    quench: { from: "state", parameters: { a: "1 + time" }, time: 0.1, steps: 1 },
    measure: { observables: { stale: terms, fixed: [["Sz", 0]] } },
  });
  expect(warnings).toEqual([expect.stringMatching(/"stale" keeps the value that "b" has/)]);
});

test("a parameter of the name time is the user's", async () => {
  const terms = [["time", "Sx", 0]];
  const { quench } = await solved({
    ...{
      parameters: { time: 2 },
      site: "spin-1/2",
      length: 2,
      state: "up",
      terms,
      measure: { local: "Sz" },
    },
    quench: { from: "state", terms, time: 1, steps: 4 },
  });
  expectClose(quench.local[0].re[0], Math.cos(2) / 2);
});

test.each([
  [{ method: "tebd", step: 1 }, /step of 1 is too long/],
  [{ step: 2 }, /step of 2 is too long/],
  [{ step: 0.25, terms: [["sin(25 * time)", "Sz", 0]] }, /too long to follow the drive/],
])("a step that spoils the quench %j gives a warning", async (quench, warning) => {
  const { warnings } = await solved({
    ...{ site: "spin-1/2", length: 10, conserve: "Sz", state: neel(2), terms: heisenberg(10) },
    quench: { from: "state", time: 2, ...quench },
  });
  expect(warnings).toEqual([expect.stringMatching(warning)]);
});

test("a drive that is strongest late gets the warning of a long step", async () => {
  const { warnings } = await solved({
    ...{
      site: "spin-1/2",
      length: 8,
      conserve: ["Sz"],
      state: ["up", "down"],
      terms: [[1, "Sz", 0]],
    },
    quench: {
      ...{ from: "state", time: 2, step: 0.2, method: "tebd" },
      terms: [{ on: "bonds", coefficient: "4 * time", ops: ["S", "S"] }],
    },
  });
  expect(warnings).toEqual([expect.stringMatching(/step of 0.2 is too long/)]);
});

test.each([0, 1e-9])("TDVP follows long terms that a drive switches on from %d", async (rest) => {
  const [chain, names] = [
    sites("spin-1/2", 8, { conserve: ["Sz"] }),
    range(8).map((i) => (i < 4 ? "up" : "down")),
  ];
  const terms = (strength) => [
    [1, "Id", 0],
    ...range(5).flatMap((i) => exchange(i, i + 3, strength)),
  ];
  const start = Mps.product(chain, names);
  const drive = (time) => Mpo.fromTerms(chain, terms(time > 0.5 ? 4 : rest));
  const { state } = await tdvp(drive, start, { time: 1, steps: 4 });
  const exact = [rest, 4].reduce(
    (vector, own) => times(propagator(chain, terms(own), 0.5), vector),
    start.toDense(),
  );
  expect(distance(state.toDense(), exact)).toBeLessThan(2e-3);
});

test("a quench that gives up S measures what that breaks", async () => {
  const { local, observables, quench } = await solved({
    ...{
      site: "spin-1/2",
      length: 2,
      conserve: ["S"],
      sector: { S: 0 },
      terms: [[1, "S", 0, "S", 1]],
    },
    quench: {
      conserve: ["Sz"],
      apply: ["Sz", 0],
      terms: [
        [1, "Sz", 0],
        [1, "S", 0, "S", 1],
      ],
      time: 1,
      steps: 2,
    },
    measure: { local: "Sz", observables: { zz: [[1, "Sz", 0, "Sz", 1]] } },
  });
  // The triplet turns about an axis halfway between itself and the state that has site 0 up.
  const turned = (1 - Math.cos(Math.SQRT2)) / 4;
  expectClose(
    [...local[0].re, observables.zz, ...quench.local[0].re],
    [0, 0, -0.25, turned, -turned],
    1e-7,
  );
});
