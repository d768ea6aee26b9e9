import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { load } from "unitensor/io";
import { ctmrg } from "unitensor/peps";
import { readModel, solve } from "unitensor/study";
import { expect, test } from "vitest";
import { errorOf } from "#support/errors.ts";
import { scratchFolder } from "#support/files.ts";
import { heisenberg } from "../peps/models.ts";
import { interrupted, sweepsIn, unitensor } from "./command.ts";

const bonds = { on: "bonds", coefficient: 1, ops: ["S", "S"] };
const square = (...size) => ({ kind: "square", size });
const base = {
  site: "spin-1/2",
  lattice: square(1, 1),
  terms: [bonds],
  peps: { bondDim: 2, symmetry: "C4v", rotateSublattice: true },
};
const textOf = (changes) => JSON.stringify({ ...base, ...changes }, null, 1);
const solved = (changes) => solve(readModel(textOf(changes)));
const near = (value, digits = 8) => expect.closeTo(value, digits);

test("the Heisenberg model gives the published energy, and measurements that agree with it", async () => {
  const measure = {
    local: ["Sx", "Sz"],
    correlations: [["S", "S"]],
    distance: 3,
    observables: { H: [bonds] },
  };
  const result = await solved({ lattice: square(2, 2), measure });
  const { energy, local, peps } = result;
  expect(result).toMatchObject({
    energy: near(-0.66023109, 5.5),
    converged: true,
    warnings: [],
    correlationLength: near(0.66, 1.5),
    observables: { H: { re: near(energy) } },
    bondEnergies: Array(8).fill({ energy: near(energy / 2) }),
  });
  const [x, z] = local.map(({ re }) => re[0]);
  expect([x, z, local[1].re]).toEqual([
    near(0, 5),
    near(0.3911, 3),
    [z, -z, -z, z].map((own) => near(own)),
  ]);
  expect(peps.correlations.map(({ axis, re }) => [axis, re.length, re[0]])).toEqual(
    ["x", "y"].map((axis) => [axis, 3, near(energy / 2)]),
  );
});

// Strong fields pin a product state, whose energy a loop over the sites gives.
test.each([
  [[1, 1], undefined],
  [[2, 1], undefined],
  [[1, 2], undefined],
  [[3, 2], undefined],
  [[2, 3], "snake"],
])("every bond and diagonal of a cell of %j counts once, in the order %s", async (size, order) => {
  const spin = (x, y) =>
    ((((x % size[0]) + size[0]) % size[0]) + 2 * (y % size[1])) % 3 === 0 ? 0.5 : -0.5;
  const hops = [
    [1, 0],
    [0, 1],
    [1, 1],
    [-1, 1],
  ];
  const zz = (coefficient, keys) => ({ on: "bonds", ops: ["Sz", "Sz"], coefficient, ...keys });
  const terms = [
    { on: "sites", ops: ["Sz"], coefficient: "-100 * cos(2 * pi * (x + 2 * y) / 3)" },
    zz("1 + x", { displacement: [1, 0] }),
    zz("2 + y", { displacement: [0, 1] }),
    zz(0.3, { neighbour: 2 }),
    zz(0.7, { displacement: [-1, 1] }),
    zz("1 / r^2", { on: "pairs", within: 1.5 }),
  ];
  let exact = 0;
  for (let x = 0; x < size[0]; x++)
    for (let y = 0; y < size[1]; y++) {
      const couplings = [2 + x, 3 + y, 0.8, 1.5];
      exact += spin(x, y) * (-100 * Math.cos((2 * Math.PI * (x + 2 * y)) / 3));
      for (const [k, [right, down]] of hops.entries())
        exact += couplings[k] * spin(x, y) * spin(x + right, y + down);
    }
  const result = await solved({
    lattice: { ...square(...size), order },
    terms,
    peps: { bondDim: 1 },
    measure: { local: ["Sz"] },
  });
  expect([result.energy, result.local[0].re]).toEqual([
    near(exact / (size[0] * size[1]), 5),
    result.positions.map((at) => near(spin(...at), 5)),
  ]);
});

test("an interrupted run resumes, is not repeated once it has converged, and goes on to wider bonds", async () => {
  const at = scratchFolder();
  const run = (changes, ...flags) => {
    writeFileSync(
      at("model.json"),
      textOf({ measure: { local: ["Sz"], correlations: [["Sz", "Sz"]] }, ...changes }),
    );
    return ["run", at("model.json"), "--out", at("out"), "--json", ...flags];
  };
  const first = await interrupted(run({}), (stderr) => sweepsIn(stderr).length >= 2, "SIGKILL");
  const narrower = unitensor(run({ peps: { ...base.peps, bondDim: 1 } }, "--resume"));
  expect([narrower.status, narrower.stderr]).toEqual([
    2,
    expect.stringContaining("holds an unfinished state"),
  ]);
  const second = unitensor(run({}, "--resume"));
  const { energy, converged, sweeps } = JSON.parse(second.stdout);
  expect([first.status, converged, energy]).toEqual([null, true, near(-0.66023109, 5)]);
  expect([sweepsIn(second.stderr)[0] > 1, sweeps.map(({ sweep }) => sweep)]).toEqual([
    true,
    sweeps.map((_, k) => k + 1),
  ]);
  expect(readdirSync(at("out"))).toEqual(
    expect.arrayContaining(["plane-correlations.csv", "local.csv", "sweeps.csv"]),
  );
  for (const text of ["infinite plane", "along y", "gradient"])
    expect(readFileSync(at("out/report.html"), "utf8")).toContain(text);

  const state = await load(at("out/peps.safetensors"), { kind: "peps" });
  const { environment } = await ctmrg(state, { truncate: { maxDim: 32 } });
  expect(environment.expectPerSite(heisenberg(state.plane)).re).toBeCloseTo(energy, 10);
  expect(unitensor(["inspect", at("out/peps.safetensors")]).stdout).toContain(
    "bond dimension 2, with the symmetry C4v",
  );

  const remeasured = unitensor(run({ measure: { local: ["Sx"] } }, "--resume"));
  expect([sweepsIn(remeasured.stderr), JSON.parse(remeasured.stdout).energy]).toEqual([[], energy]);

  const peps = { ...base.peps, bondDim: 3, environmentDim: 12, maxIterations: 2 };
  const wider = unitensor(run({ peps }, "--resume"));
  expect(sweepsIn(wider.stderr)).toEqual([1, 2].map((k) => sweeps.length + k));
  expect(JSON.parse(wider.stdout)).toMatchObject({
    maxDim: 3,
    converged: false,
    peps: { stop: "maxIterations" },
  });
});

test("a warm start from separate chains widens the bonds between them", async () => {
  const terms = [0, 1].map((direction) => ({
    ...bonds,
    direction,
    coefficient: direction ? "J" : 1,
  }));
  const start = { lattice: square(2, 2), conserve: ["Sz"], state: ["up", "down", "down", "up"] };
  const peps = { bondDim: 2, environmentDim: 8 };
  const model = readModel(textOf({ scan: { J: [0, 1] }, warmStart: true, ...start, terms, peps }));
  expect((await solve(model, { point: 1 })).energy).toBeCloseTo(-0.66023109, 5);
});

test("a warm start begins near the state of the point before", async () => {
  const changes = { scan: { J: [1, 2] }, terms: [{ ...bonds, coefficient: "J" }] };
  const [cold, warm] = await Promise.all(
    [false, true].map((warmStart) =>
      solve(readModel(textOf({ ...changes, warmStart })), { point: 1 }),
    ),
  );
  const fallOf = ({ energy, sweeps: [first] }) => first.energy - first.energyChange - energy;
  expect([warm.energy, fallOf(warm) < fallOf(cold) / 5]).toEqual([near(2 * -0.66023109, 6), true]);
});

const plain = { bondDim: 2 };
test.each([
  ["first or second neighbours", { terms: [{ ...bonds, neighbour: 3 }] }],
  ["first or second neighbours", { terms: [{ ...bonds, displacement: [0, 2] }] }],
  ["first or second neighbours", { terms: [{ ...bonds, on: "pairs" }] }],
  ["first or second neighbours", { lattice: square(4, 1), terms: [[1, "Sz", 0, "Sz", 2]] }],
  ["there is no site 1", { terms: [[1, "Sz", 0, "Sz", 1]] }],
  ["terms on one or two", { lattice: square(2, 2), terms: [[1, "Sz", 0, "Sz", 1, "Sz", 2]] }],
  ["not Hermitian", { terms: [{ ...bonds, ops: ["S+", "S-"] }] }],
  ["only for the square lattice", { lattice: { kind: "triangular", size: [2, 2] } }],
  ["has no length", { lattice: undefined, length: 4 }],
  ["repeats in both directions", { lattice: { ...square(2, 2), periodic: [false, true] } }],
  ["lattice.flux is not for the infinite plane", { lattice: { ...square(2, 2), flux: [0, 1] } }],
  ["at most 64", { lattice: square(10, 10) }],
  ["fermionic", { site: "electron", peps: plain }],
  [
    "cannot conserve the total spin",
    { lattice: square(2, 2), conserve: ["S"], sector: { S: 0 }, peps: plain },
  ],
  ["Leave out one of the two", { conserve: ["Sz"], state: ["up"] }],
  ["state is missing", { conserve: ["Sz"], peps: plain }],
  ["fit in memory", { peps: { bondDim: 30 } }],
  ["fit in memory", { peps: { bondDim: 4, environmentDim: 5000 } }],
  ["peps.bondDim is missing", { peps: {} }],
  ["dmrg is not for the infinite plane", { dmrg: {} }],
  ["thermal is not for the infinite plane", { thermal: { betas: [1] } }],
  ["measure.entropy is not for the infinite plane", { measure: { entropy: true } }],
  ["the plane is infinite", { infinite: false }],
])("a model is refused with: %s", (message, changes) => {
  const { mistakes } = errorOf(() => readModel(textOf(changes)));
  expect(mistakes.map((own) => own.message)).toEqual([expect.stringContaining(message)]);
});
