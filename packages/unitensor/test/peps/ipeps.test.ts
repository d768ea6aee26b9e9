import { decode, encode } from "unitensor/io";
import { ctmrg, ipeps, Peps, plane, simpleUpdate } from "unitensor/peps";
import { describe, expect, test } from "vitest";
import { codeOf, rejectionOf } from "#support/errors.ts";
import {
  heisenberg,
  isingState,
  mapped,
  NEEL,
  oneSite,
  randomLike,
  SQUARE,
  tabulated,
  transverseIsing,
} from "./models.ts";

/** Of Hasik, Poilblanc and Becca, SciPost Phys. 10, 012 (2021), for one tensor with the square's symmetry at D = 2. */
const HEISENBERG = -0.66023109;
const up = Peps.product(oneSite, "up", SQUARE);

test("the Heisenberg model reaches the published energy and magnetisation, and falls at every step", async () => {
  const { energy, environment, converged, warnings, steps } = await ipeps(heisenberg(oneSite), up, {
    bondDim: 2,
  });
  expect([converged, warnings, energy, environment.expect(["Sz", [0, 0]]).re]).toEqual([
    true,
    [],
    expect.closeTo(HEISENBERG, 7),
    expect.closeTo(0.391124, 5),
  ]);
  expect(Math.max(...steps.map(({ energyChange }) => energyChange))).toBeLessThan(1e-10);
});

test("a start along the field finds the ordered phase of the Ising model, in any unit of energy", async () => {
  const terms = transverseIsing(oneSite, 2.5).map(([coefficient, ...rest]) => [
    1e-3 * coefficient,
    ...rest,
  ]);
  const start = Peps.product(oneSite, { direction: [1, 0, 0] }, { symmetry: "C4v" });
  const { energy, environment } = await ipeps(terms, start, { bondDim: 2 });
  expect([1e3 * energy, Math.abs(environment.expect(["Sz", [0, 0]]).re)]).toEqual([
    expect.closeTo(-2.81079892, 5),
    expect.closeTo(0.35774, 3),
  ]);
});

test("bonds of one state give the mean field, also from an eigenstate", async () => {
  const { energy } = await ipeps(transverseIsing(oneSite, 2), Peps.product(oneSite, "up"));
  expect(energy).toBeCloseTo(-2 - 2 ** 2 / 8, 7);
});

test.each([[[]], [["Sz"]]])(
  "dimers on some bonds are found exactly, conserving %j",
  async (conserve) => {
    const cell = plane("spin-1/2", [2, 1], { conserve });
    // The phase makes the state complex, and leaves the levels of a dimer as they are.
    const hop = (im) => ({ re: 0.3, im });
    const terms = [
      ["Sz", [0, 0], "Sz", [1, 0]],
      [hop(0.4), "S+", [0, 0], "S-", [1, 0]],
      [hop(-0.4), "S-", [0, 0], "S+", [1, 0]],
    ];
    const { energy, converged } = await ipeps(terms, Peps.product(cell, [["up", "down"]]), {
      bondDim: 2,
      environmentDim: 8,
    });
    expect([converged, energy]).toEqual([true, expect.closeTo(-3 / 8, 5)]);
  },
);

test("the simple update nears singlets on the diagonals", async () => {
  const cell = plane("spin-1/2", [2, 2], { conserve: ["Sz"] });
  const terms = [["S", [1, 0], "S", [0, 1]]];
  const state = await simpleUpdate(
    terms,
    Peps.product(cell, [
      ["up", "up"],
      ["down", "down"],
    ]),
    { bondDim: 4 },
  );
  const { environment } = await ctmrg(state, { truncate: { maxDim: 16 } });
  // A singlet has −3/4. The update is not exact where a bond closes a loop.
  expect(environment.expect(terms[0]).re).toBeLessThan(-0.73);
});

test("a run that is stopped early says so, and another goes on from its state", async () => {
  const terms = transverseIsing(oneSite, 2.5);
  const first = await ipeps(terms, Peps.product(oneSite, "up", { symmetry: "C4v" }), {
    bondDim: 2,
    maxIterations: 2,
  });
  expect(first).toMatchObject({
    converged: false,
    stop: "maxIterations",
    warnings: [expect.stringContaining("Raise maxIterations")],
  });
  const second = await ipeps(terms, first.state);
  expect([second.converged, second.steps[0].energy < first.energy]).toEqual([true, true]);
});

test("too small an environment, and a symmetry that the terms lack, get warnings", async () => {
  const small = await ipeps(
    transverseIsing(oneSite, 3),
    Peps.product(oneSite, "up", { symmetry: "C4v" }),
    {
      bondDim: 2,
      environmentDim: 1,
      finalEnvironmentDim: 16,
      maxIterations: 20,
    },
  );
  expect(small.warnings.join()).toContain("Raise environmentDim");
  const chains = await ipeps([["S", [0, 0], "S", [1, 0]]], up, { bondDim: 2, maxIterations: 1 });
  expect(chains.warnings.join()).toContain("Leave out the symmetry");
});

test("a start that is a saddle point is left", async () => {
  const entry = (...legs) => Number(!legs.some(Boolean));
  const start = Peps.fromTensors(oneSite, tabulated([2, 2, 2, 2, 2], entry), SQUARE);
  for (const options of [{}, { bondDim: 2 }])
    expect((await ipeps(heisenberg(oneSite), start, options)).energy).toBeCloseTo(HEISENBERG, 5);
});

test("one tensor for an antiferromagnet, without the rotation, gets a warning", async () => {
  const start = Peps.product(oneSite, "up", { symmetry: "C4v" });
  const { warnings } = await ipeps(heisenberg(oneSite), start, { bondDim: 2 });
  expect(warnings.join()).toContain("unit cell that can hold the order");
});

test("an energy in an environment that has not converged is never called converged", async () => {
  // Each row holds a cycle of three states, which no environment of one site can follow.
  const entry = (spin, u, l, d, r) =>
    Number(u === 0 && d === 0 && r === (l + 1) % 3) * (spin === 0 ? 1 + l : 1) +
    0.01 * Math.sin(spin + 2 * u + 3 * l + 5 * d + 7 * r);
  const start = Peps.fromTensors(oneSite, tabulated([2, 3, 3, 3, 3], entry));
  const result = await ipeps([["Sz", [0, 0]]], start, {
    environmentDim: 2,
    finalEnvironmentDim: 4,
    maxIterations: 0,
  });
  expect(result).toMatchObject({ converged: false, stop: "environment" });
  expect(result.warnings.join()).toContain("no result can be relied on");
});

const zz = (cell, coupling) => cell.neighbours().map(([a, b]) => [coupling, "Sz", a, "Sz", b]);

test.each([0.1, -0.1, 1e-3])("a ferromagnet follows a field of %d", async (field) => {
  const start = Peps.product(oneSite, "up", { symmetry: "C4v" });
  const { energy, warnings } = await ipeps([...zz(oneSite, -1), [field, "Sz", [0, 0]]], start, {
    bondDim: 2,
  });
  expect([energy, warnings]).toEqual([expect.closeTo(-0.5 - Math.abs(field) / 2, 5), []]);
});

test("a product state that its charges or its terms leave no way to change is the result", async () => {
  const cell = plane("spin-1/2", [2, 2], { conserve: ["Sz"] });
  const runs = [
    [zz(cell, 1), Peps.product(cell, NEEL), 2],
    [heisenberg(cell), Peps.product(cell, NEEL), 1],
    [[], up, 2],
    [zz(oneSite, 0), Peps.product(oneSite, "up"), 2],
  ];
  for (const [k, [terms, start, bondDim]] of runs.entries())
    expect(await ipeps(terms, start, { bondDim })).toMatchObject({
      converged: true,
      energy: expect.closeTo(k < 2 ? -0.5 : 0, 12),
    });
});

test.each([
  ["rotateSublattice reverses", [...heisenberg(oneSite), [-2, "Sz", [0, 0]]], SQUARE],
  ["lower energy -0.750000", [...heisenberg(oneSite), [-2, "Sz", [0, 0]]], SQUARE],
  ["lower energy -0.500000", heisenberg(oneSite), {}],
  [
    "an easy plane",
    oneSite.neighbours().flatMap(([a, b]) => ["Sx", "Sy"].map((op) => [-1, op, a, op, b])),
    { symmetry: "C4v" },
  ],
])("an ansatz that does not suit the terms gets the warning: %s", async (text, terms, options) => {
  const { warnings } = await ipeps(terms, Peps.product(oneSite, "up", options), { bondDim: 1 });
  expect(warnings.join()).toContain(text);
});

test("a signal stops it", async () => {
  const controller = new AbortController();
  const options = { bondDim: 2, signal: controller.signal, onStep: () => controller.abort() };
  expect(await rejectionOf(ipeps(heisenberg(oneSite), up, options))).toBe("ABORTED");
});

test("states are saved and loaded whole", async () => {
  const cell = plane(["spin-1/2", "spin-1"], [2, 2], { conserve: ["Sz"] });
  const evolved = await simpleUpdate([["S", [0, 0], "S", [1, 0]]], Peps.product(cell, NEEL), {
    bondDim: 2,
  });
  const states = [
    mapped(evolved, (at, i) => randomLike(evolved, at, i, "complex128")),
    Peps.fromTensors(plane("spin-1/2", [2, 2]), isingState(0.3), SQUARE),
  ];
  const contentsOf = (state) => [
    [state.plane.size, String(state.plane.chain), state.symmetry, state.rotateSublattice],
    state.plane.positions.map((at) => [
      String(state.tensor(at)),
      state.tensor(at).toDense().toArray(),
    ]),
  ];
  for (const state of states) {
    const loaded = decode(encode(state), { kind: "peps" });
    expect(contentsOf(loaded)).toEqual(contentsOf(state));
    expect(codeOf(() => decode(encode(state), { kind: "mps" }))).toBe("WRONG_KIND");
  }
});

describe("bad input", () => {
  const withSz = plane("spin-1/2", [2, 2], { conserve: ["Sz"] });
  const neel = Peps.product(withSz, NEEL);

  test.each([
    ["NOT_NEIGHBOURS", [["Sz", [0, 0], "Sz", [2, 0]]], up, {}],
    ["INVALID_TERM", [["Sz", [0, 0], "Sz", [1, 0], "Sz", [1, 1]]], up, {}],
    ["INVALID_TERM", [[1, "Sz", 0, "Sz", 1]], up, {}],
    ["UNKNOWN_OPERATOR", [["N", [0, 0]]], up, {}],
    ["NOT_HERMITIAN", [["S+", [0, 0], "S-", [1, 0]]], neel, {}],
    ["NOT_CONSERVED", [["Sx", [0, 0]]], neel, {}],
    ["LIMIT_EXCEEDED", [], up, { bondDim: 40 }],
    ["LIMIT_EXCEEDED", [], up, { bondDim: 4, environmentDim: 1000 }],
    ["INVALID_ARGUMENT", [], Peps.fromTensors(oneSite, isingState(0.3)), { bondDim: 1 }],
    ["LIMIT_EXCEEDED", [], Peps.product(plane("spin-1/2", [8, 8]), "up"), { bondDim: 5 }],
    ["INVALID_ARGUMENT", [], up, { bondDim: 2, finalEnvironmentDim: 4 }],
    ["INVALID_ARGUMENT", [], oneSite, {}],
    ["UNKNOWN_OPTION", [], up, { maxDim: 2 }],
  ])("ipeps refuses case %# with %s", async (code, terms, start, options) => {
    expect(await rejectionOf(ipeps(terms, start, options))).toBe(code);
  });

  test.each([
    ["INVALID_ARGUMENT", () => plane("electron", [1, 1])],
    ["INVALID_ARGUMENT", () => plane("spin-1/2", [2, 2], { conserve: ["S"] })],
    ["INVALID_ARGUMENT", () => plane("spin-1/2", [9, 9])],
    ["INVALID_ARGUMENT", () => Peps.product(withSz, NEEL, { symmetry: "C4v" })],
    ["INVALID_ARGUMENT", () => Peps.product(withSz, [["up", "down"]])],
    ["UNKNOWN_OPERATOR", () => Peps.product(plane("boson", [1, 1], { nMax: 1 }), "0", SQUARE)],
    ["LEG_MISMATCH", () => Peps.fromTensors(plane("spin-1", [1, 1]), isingState(0.3))],
  ])("a plane or a state is refused in case %# with %s", (code, make) => {
    expect(codeOf(make)).toBe(code);
  });
});
