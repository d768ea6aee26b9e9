// The folders in data/version-1/runs were written once, by a release, and must never be rewritten.
// Each model ran to its end in NAME-finished, and was stopped by SIGINT in NAME-stopped.
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { load } from "unitensor/io";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "#support/files.ts";
import { unitensor } from "./command.ts";

const runs = fileURLToPath(new URL("../data/version-1/runs", import.meta.url));

/**
 * The energies, and `Sz` on the first site in each frame, are from exact diagonalisation with NumPy,
 * and for the infinite chain from free fermions. `stop` tells where the stopped run was.
 */
const samples = [
  { name: "ground", states: 1, energies: [-1.953145308685], stop: { level: 0, sweep: 2 } },
  {
    name: "excited",
    states: 3,
    energies: [-3.374932598688, -2.982240487763, -2.503729069378],
    stop: { level: 2, sweep: 1 },
  },
  {
    name: "scan",
    states: 2,
    energies: [-2.379385241572, -2.843249026008],
    stop: { level: 1, sweep: 1 },
  },
  { name: "infinite", states: 1, energies: [-0.265886102493], stop: { level: 0, sweep: 2 } },
  {
    name: "quench",
    states: 1,
    energies: [-0.625],
    Sz: [0.5, 0.490068508, 0.461084614, 0.415395405, 0.356640797, 0.289380306],
    stop: { step: 8, frames: 3 },
  },
  {
    name: "quench-of-flip",
    states: 1,
    energies: [-0.913823125],
    Sz: [0.5, 0.493171463, 0.473094753, 0.440969461, 0.3987065, 0.348802191],
    stop: { step: 8, frames: 3 },
  },
  {
    name: "quench-of-ground",
    states: 2,
    energies: [-2.493577133888],
    Sz: [-0.129018712, -0.117091029, -0.082475938, -0.028536262, 0.039574895, 0.115528733],
    stop: { step: 8, frames: 3 },
  },
];

const filesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(ending))
    .map((name) => join(folder, name));
const pointsOf = (json) => json.points ?? [json];
const levelsOf = (json) => pointsOf(json).flatMap((point) => [point, ...point.excited]);
/** The first cells of the printed rows that have an energy and then so many more numbers. */
const rowsIn = (stderr, count) =>
  Array.from(
    stderr.matchAll(
      new RegExp(`^ +([\\d.]+) +-?\\d+\\.\\d{10}(?:\\de-\\d)?( +[-+.e\\d]+){${count}}$`, "gm"),
    ),
    ([, first]) => Number(first),
  );
const sweepsIn = (stderr) => rowsIn(stderr, 4);
const framesIn = (stderr) => rowsIn(stderr, 2);

/** Matches the same data, with every number equal to so many digits. */
const near = (data, digits) =>
  JSON.parse(JSON.stringify(data), (_, value) =>
    typeof value === "number" ? expect.closeTo(value, digits) : value,
  );

/** What depends on the states alone, and not on the sweeps that found them. */
const measurementsOf = (json) =>
  levelsOf(json).map(({ local, correlations, entropy, spectrum, variance, quench }) => ({
    local,
    correlations,
    entropy,
    spectrum,
    variance,
    frames: quench?.frames.map(({ time, energy, logNorm, local, entropy }) => [
      [time, energy, logNorm],
      local,
      entropy,
    ]),
  }));

function resume(name, folder, prepare = () => {}) {
  const out = scratchFolder()("out");
  cpSync(join(runs, `${name}-${folder}`), out, { recursive: true });
  prepare(out);
  const model = join(runs, `${name}.yaml`);
  const { status, stdout, stderr } = unitensor(["run", model, "--json", "--out", out, "--resume"]);
  expect(status, stderr).toBe(0);
  return { json: JSON.parse(stdout), stderr, files: readdirSync(out) };
}

describe.each(samples)("the $name folder of version 1", ({ name, states, energies, Sz, stop }) => {
  const stored = JSON.parse(readFileSync(join(runs, `${name}-finished/results.json`), "utf8"));

  test("has states that open, finished or not", async () => {
    const paths = ["finished", "stopped"].flatMap((folder) =>
      filesIn(join(runs, `${name}-${folder}`), ".safetensors"),
    );
    const found = await Promise.all(paths.map((path) => load(path)));
    expect(found.map((state) => [state.length, Math.max(...state.bondDims) > 1])).toEqual(
      Array(2 * states).fill([pointsOf(stored)[0].positions.length, true]),
    );
  });

  test("gives its stored results when it is finished", () => {
    const { json, stderr, files } = resume(name, "finished");
    const { seconds, versions, ...results } = stored;
    expect(json).toMatchObject(results);
    expect([sweepsIn(stderr), framesIn(stderr)]).toEqual([[], []]);
    expect(files).toContain("report.html");
    expect(files).not.toContain("earlier-1");
  });

  test("gives them again from its last checkpoints alone", () => {
    const { json, stderr } = resume(name, "finished", (out) => {
      for (const path of filesIn(out, "point.json")) rmSync(path);
    });
    expect([sweepsIn(stderr), framesIn(stderr)]).toEqual([[], []]);
    expect(levelsOf(json)).toMatchObject(
      levelsOf(stored).map(({ energy, sweeps }) => ({ energy, sweeps })),
    );
    expect(measurementsOf(json)).toEqual(near(measurementsOf(stored), 9));
  });

  test("goes on from where it was stopped", () => {
    const { json, stderr } = resume(name, "stopped");
    const levels = levelsOf(json);
    if (Sz) {
      const { frames } = json.quench;
      expect(stderr).toContain(`resumed after step ${stop.step}`);
      expect([sweepsIn(stderr), framesIn(stderr)]).toEqual([
        [],
        frames.slice(stop.frames).map(({ time }) => time),
      ]);
      expect(frames.map(({ local }) => local[0].re[0])).toEqual(near(Sz, 5));
    } else {
      const { sweeps } = levels[stop.level];
      const numbers = sweeps.map((_, k) => k + 1);
      expect(stderr).toContain(`resumed after sweep ${stop.sweep}`);
      expect(sweeps.map(({ sweep }) => sweep)).toEqual(numbers);
      expect(sweepsIn(stderr)).toEqual(numbers.slice(stop.sweep));
      // The release made the same first sweeps in both folders.
      const early = (level) => level.sweeps.slice(0, stop.sweep).map(({ energy }) => energy);
      expect(levels.map(early)).toEqual(levelsOf(stored).map(early));
    }
    expect([json.converged, levels.map(({ energy }) => energy)]).toEqual([true, near(energies, 8)]);
    // An error in the state enters these in the first order, and the energy in the second.
    expect(measurementsOf(json)).toEqual(near(measurementsOf(stored), 4));
  });
});
