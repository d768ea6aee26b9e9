import { existsSync, readdirSync } from "node:fs";
import { load } from "unitensor/io";
import { Mpo } from "unitensor/mps";
import { describe, expect, test } from "vitest";
import { launchers } from "#support/mpi.ts";
import { ConvergenceTest } from "../../dist/mps/dmrg/convergence.js";
import { orderOfNext } from "../../dist/mps/dmrg/shared/shared-sweeps.js";
import { differenceOf, models, setUp } from "./shared-models.ts";

describe.each(launchers)("two ranks under $name", (launcher) => {
  test("share a ground state, and leave the files of one rank", async () => {
    const { at, alone, shared } = setUp(models.chain);
    const wanted = alone("--out", at("one")).result;
    const { result, stderr } = shared(launcher, 2, "--out", at("two"));
    expect(stderr).toContain("2 ranks share the ground state.");
    expect(stderr).toContain("The first rank, which holds the most, expects");
    expect(stderr).not.toContain("other tasks");
    expect(Math.abs(result.energy - wanted.energy)).toBeLessThan(1e-8);
    expect([result.converged, Object.keys(result)]).toEqual([true, Object.keys(wanted)]);
    expect(differenceOf(result, wanted)).toBeLessThan(1e-5);
    expect(readdirSync(at("two"))).toEqual(readdirSync(at("one")));
    const state = await load(at("two/ground.safetensors"), { kind: "mps" });
    const h = Mpo.fromTerms(
      state.chain,
      state.bondDims.map((_, i) => [1, "S", i, "S", i + 1]),
    );
    expect(state.expect(h).re).toBeCloseTo(result.energy, 11);
    expect(state.norm()).toBeCloseTo(1, 12);
  });
});

describe.each(launchers.slice(-1))("under $name", (launcher) => {
  test("a run goes on from its checkpoint on another number of ranks, also past a budget", () => {
    const { at, alone, shared } = setUp(
      models.chain.replace("maxDim: 64 }", "maxDim: [8, 16, 32, 64] }, maxSweeps: 3"),
    );
    const flags = ["--out", at("out"), "--resume"];
    const budget = ["--max-memory", "1MB", "--scratch", at("scratch")];
    expect(shared(launcher, 2, ...flags).result.converged).toBe(false);
    expect(shared(launcher, 3, ...flags, ...budget).stderr).toContain("resumed after sweep 3");
    expect(readdirSync(at("scratch"))).toEqual([]);
    const { result } = alone(...flags);
    expect(result.converged).toBe(true);
    expect(Math.abs(result.energy - setUp(models.chain).alone().result.energy)).toBeLessThan(1e-8);
  });

  test("segments agree on the order of a ferromagnet, also without a search", () => {
    const { alone, shared } = setUp(`site: spin-1/2
length: 40
state: [up, down]
terms:
  - { on: bonds, coefficient: -1, ops: [Sz, Sz] }
  - { on: sites, coefficient: -0.2, ops: [Sx] }
dmrg: { truncate: { maxDim: 32 }, search: false }`);
    const { converged, energy, sweeps } = shared(launcher, 3).result;
    expect([converged, sweeps.length < 8]).toEqual([true, true]);
    expect(energy).toBeCloseTo(alone().result.energy, 9);
  });

  test("the extrapolation of a ring is that of one rank, and covers the Bethe energy", () => {
    const { alone, shared } = setUp(
      models.chain
        .replace("length: 40", "lattice: { kind: chain, size: 40, periodic: true }")
        .replace("maxDim: 64", "maxDim: 32"),
    );
    const { energy, error } = shared(launcher, 3).result.extrapolation;
    expect(Math.abs(energy - alone().result.extrapolation.energy)).toBeLessThan(error / 5);
    expect(Math.abs(energy + 17.74652)).toBeLessThan(error);
  });

  test.each([
    ["length: 20", 3, "20 sites are too few for 3 ranks, so this run uses 2."],
    ["length: 6", 2, "6 sites are too few for 2 ranks, so this run uses 1."],
    ["length: 16\nexcited: 1", 2, "The first rank does the other tasks alone."],
    [
      "length: 16\nquench: { from: state, time: 0.1, step: 0.1 }",
      2,
      "the first rank solves this model alone",
    ],
    ["length: 2\ninfinite: true", 2, "the first rank solves this model alone"],
  ])("with %j, %i ranks say what they leave out", (length, ranks, note) => {
    const { alone, shared } = setUp(
      models.chain.replace("length: 40", length).replace("maxDim: 64", "maxDim: 16"),
    );
    const { result, stderr } = shared(launcher, ranks);
    expect(stderr).toContain(note);
    expect(result.energy).toBeCloseTo(alone().result.energy, 4);
  });

  test("a bad model ends all ranks, with one message", () => {
    const { status, stderr } = setUp(models.chain.replace("spin-1/2", "spin-x")).shared(
      launcher,
      2,
    );
    expect([status, stderr.match(/model\.yaml:1/g)?.length]).toEqual([2, 1]);
  });

  test("a rank whose budget is too small ends the job, and says why", () => {
    const { at, shared } = setUp(models.chain);
    const { status, stderr } = shared(launcher, 2, "--max-memory", "650kB", "--out", at("out"));
    expect(status).toBeGreaterThan(0);
    expect(stderr).toMatch(/Rank \d failed, and ends the job: One step needs/);
    expect(existsSync(at("out/ground.safetensors"))).toBe(true);
  });
});

test("without a launcher, --share says so and runs alone", () => {
  const { status, stderr } = setUp(models.chain.replace("length: 40", "length: 8")).alone(
    "--share",
  );
  expect([status, stderr]).toEqual([0, expect.stringContaining("--share needs several ranks")]);
});

test("the nth rise in energy is followed by n sweeps in turn, and a rise within rounding by none", () => {
  const precision = { epsilon: Number.EPSILON, tolerance: 1e-10, shareOfTruncation: 0 };
  const changes = [-1, -0.1, 0.05, -0.06, -1e-3, 1e-3, -2e-3, -1e-6, -1e-12, 1e-12];
  const sweeps = changes.map((energyChange) => ({ energy: -10, energyChange, mixing: 0 }));
  const orderAfter = (count) =>
    orderOfNext(new ConvergenceTest(sweeps.slice(0, count), {}, precision));
  expect(orderAfter(0)).toBe("staggered");
  expect(changes.flatMap((_, k) => (orderAfter(k + 1) === "inTurn" ? [k + 1] : []))).toEqual([
    3, 6, 7,
  ]);
});
