// Runs each workload beside NumPy on one thread, prints the ratios, and fails if a target is missed.
// The suites `jobs`, `prototype`, `threads`, `plane`, `spin` and `models` make other comparisons, and each runs alone.
// Usage: node bench/run.mjs [SUITE...] | jobs [JOB...] | prototype [WORKLOAD...] | threads [WORKLOAD...] | plane [JOB...] | spin | models
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { findOrder } from "@unitensor/core-tensor";
import { benchArrays } from "./against-numpy.mjs";
import { benchPrototype, limits as prototypeLimits } from "./against-prototype.mjs";
import { benchJobs, jobs } from "./against-tenpy.mjs";
import { benchPlane, planeSuites, usualPlaneSuites } from "./against-torch.mjs";
import { benchDrives } from "./drives.mjs";
import { benchLargeRuns, largeSuites } from "./large-runs.mjs";
import { benchModelFiles } from "./model-files.mjs";
import { plot } from "./plot.mjs";
import {
  hasWideKernels,
  machine,
  pythonVersions,
  runPython,
  runRanks,
  runVariant,
  runVariants,
  variants,
} from "./programs.mjs";
import { benchSpin } from "./spin.mjs";
import { missed, printRow } from "./table.mjs";
import { benchThreads, leastSpeedUps } from "./threads.mjs";

const workloads = JSON.parse(readFileSync(new URL("workloads.json", import.meta.url), "utf8"));

/** The most time allowed over NumPy's, for wasm on one thread, on two, and BLAS. */
const W1_RATIOS = [0.9, 0.6, 0.5];
const MAX_RATIOS = {
  W1: W1_RATIOS,
  W2: [1.4, 0.9, 0.8],
  "spin-1": W1_RATIOS.map((ratio) => 1.25 * ratio),
  "W1-wide": W1_RATIOS.map((ratio) => 1.25 * ratio),
  matmul: [hasWideKernels ? 1.25 : 2.2, 1.25, 1.1],
  factorisation: [2.5, Infinity, 1.15],
  load: [1.5],
};
/** A network, the seconds of search, and the most that log10 of its cost may be. */
const ORDER_TARGETS = [
  ["mps_mpo_L100_chi64_D5", 10, 7.98],
  ["rand_50_5_a", 10, 18.41],
  ["cubic_6x6x10", 10, 16.02],
  ["sycamore_n53_m20_s0_e0_pABCDCDAB", 10, 18.45],
  ["sycamore_n53_m20_s0_e0_pABCDCDAB", 60, 18.25],
];
/** The depth of a circuit, and a budget in megabytes that is far less than it needs whole. */
const BUDGETS = [
  [16, 100],
  [16, 1000],
];
const MAX_GRADIENT_RATIO = 4;
const MIN_SPEED_UP = 1.7;
const MAX_W1_MEGABYTES = 400;
const MAX_LONG_GROWTH = 13;
const MAX_SMALL_MICROSECONDS = 10;
const MAX_IMPORT_MILLISECONDS = 100;
const ENERGY_TOLERANCE = 1e-8;
const BETHE_ENERGY = -44.127739893296;

/** A row with a figure for each variant, of which each may have a limit. */
function printFigures(name, reference, figures, digits, limits = []) {
  printRow(name, reference, ...figures.map((figure) => figure.toFixed(digits)));
  figures.forEach((figure, i) => {
    if (figure > limits[i]) missed.push(`${name.trim()}, ${variants[i]}: over ${limits[i]}`);
  });
}

function printRatios(name, reference, times, limits) {
  printFigures(
    name,
    reference.toPrecision(3),
    times.map((time) => time / reference),
    2,
    limits,
  );
}

function printMemory(results, limits) {
  printFigures(
    "  peak memory, MB",
    "",
    results.map(({ peakMegabytes }) => peakMegabytes),
    0,
    limits,
  );
}

function compareDmrg(name) {
  const baseline = runPython("dmrg_numpy.py", ["--workload", name]);
  const results = runVariants("dmrg.mjs", [name]);
  for (const { energy } of results) {
    if (!(Math.abs(energy - baseline.energy) < ENERGY_TOLERANCE))
      missed.push(`${name} gave ${energy}, not ${baseline.energy}`);
  }
  return [baseline, ...results];
}

function benchDmrg(name) {
  const [baseline, ...results] = compareDmrg(name);
  printRatios(
    name,
    baseline.seconds,
    results.map(({ seconds }) => seconds),
    MAX_RATIOS[name],
  );
  printMemory(results, name === "W1" ? [MAX_W1_MEGABYTES] : []);
  const growth = results.map(({ sweepMegabytes }) => sweepMegabytes.at(-1) - sweepMegabytes.at(-2));
  printFigures("  in the last sweep", "", growth, 0);
}

/** The long run averages over the machine's changes of speed, so the short one is the mean of runs before and after it. */
function benchLong() {
  const runs = ["W1", "W1", "W1-long", "W1", "W1"].map((name) =>
    runVariant("wasm", "dmrg.mjs", [name]),
  );
  const [long] = runs.splice(2, 1);
  const short = (field) => runs.reduce((sum, run) => sum + run[field], 0) / runs.length;
  for (const [name, field] of [
    ["time", "seconds"],
    ["memory", "peakMegabytes"],
  ])
    printFigures(`W1-long over W1, ${name}`, "", [long[field] / short(field)], 1, [
      MAX_LONG_GROWTH,
    ]);
}

/** Runs with nothing but `maxDim` given. W1's model must then take no longer than W1. */
function benchDefaults() {
  const fixed = runVariants("dmrg.mjs", ["W1"]);
  for (const name of ["chain", "hubbard", "cylinder"]) {
    const runs = runVariants("defaults.mjs", [name]);
    printFigures(
      `${name}, s`,
      runs[0].energy.toFixed(8),
      runs.map(({ seconds }) => seconds),
      1,
    );
    printFigures(
      "  sweeps",
      "",
      runs.map(({ sweeps }) => sweeps),
      0,
    );
    if (!runs.every(({ converged }) => converged)) missed.push(`${name} has not converged`);
    if (name !== "chain") continue;
    printFigures(
      "  over W1",
      "",
      runs.map(({ seconds }, i) => seconds / fixed[i].seconds),
      2,
      variants.map(() => 1),
    );
    if (!runs.every(({ energy }) => Math.abs(energy - BETHE_ENERGY) < ENERGY_TOLERANCE))
      missed.push(`the chain's energy is not ${BETHE_ENERGY}`);
  }
}

/** Times the last sweep at each bond dimension, and draws docs/sweep-times.svg. */
function benchBonds() {
  const { bonds } = workloads.bonds;
  const distinct = [...new Set(bonds)];
  const times = compareDmrg("bonds").map(({ sweepSeconds }) =>
    distinct.map((bond) => sweepSeconds[bonds.lastIndexOf(bond)]),
  );
  distinct.forEach((bond, i) => {
    printRatios(
      `sweep at ${bond}`,
      times[0][i],
      times.slice(1).map((seconds) => seconds[i]),
    );
  });
  const series = Object.fromEntries(["NumPy", ...variants].map((name, i) => [name, times[i]]));
  writeFileSync(new URL("../docs/sweep-times.svg", import.meta.url), plot(distinct, series));
}

/** The programs take turns, so that a slow spell of the machine does not fall on one alone. */
function benchOps(suite, args, rounds, limitsOf) {
  const all = Array.from({ length: rounds }, () => [
    runPython(`${suite}_numpy.py`, args),
    ...runVariants(`${suite}.mjs`, args),
  ]);
  for (const name of Object.keys(all[0][0].seconds)) {
    const [reference, ...times] = all[0].map((_, i) =>
      Math.min(...all.map((round) => round[i].seconds[name])),
    );
    printRatios(name, reference, times, limitsOf(name));
  }
}

function benchSmall() {
  const times = runVariants("small.mjs", []).map(({ seconds }) => 1e6 * seconds.contraction);
  printFigures("small contraction, µs", "", times, 1, [MAX_SMALL_MICROSECONDS]);
}

function benchImport() {
  const times = Array.from({ length: 11 }, () => runVariant("wasm", "import.mjs", []).milliseconds);
  const median = times.sort((a, b) => a - b)[5];
  printFigures("import of the core, ms", "", [median], 0, [MAX_IMPORT_MILLISECONDS]);
}

/** The file is in the system's cache, so this times the reader and not the disk. */
function benchLoad() {
  const folder = mkdtempSync(join(tmpdir(), "unitensor-bench-"));
  try {
    benchOps("load", [join(folder, "large.npy")], 3, () => MAX_RATIOS.load);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Needs the networks of cotengra's benchmarks, which are not in this repository. */
function benchOrders() {
  const folder =
    process.env.NETWORKS ?? fileURLToPath(new URL("../../shared/data/networks", import.meta.url));
  for (const [name, maxSeconds, limit] of ORDER_TARGETS) {
    const {
      inputs,
      output,
      size_dict: sizes,
    } = JSON.parse(readFileSync(join(folder, `${name}.json`), "utf8"));
    const { cost } = findOrder({ inputs, output, sizes }, { maxSeconds });
    printFigures(`${name.slice(0, 12)}, ${maxSeconds} s`, "log10 cost", [Math.log10(cost)], 2, [
      limit,
    ]);
  }
}

function benchNetworks() {
  const cached = runVariants("network-cached.mjs", []);
  for (const name of Object.keys(cached[0].seconds))
    printFigures(
      `${name} over by hand`,
      "",
      cached.map(({ seconds }) => seconds[name]),
      2,
      variants.map(() => 1),
    );
  const ratios = runVariants("network-dimensions.mjs", []).map(({ seconds }) => seconds.ratio);
  printFigures(
    "new dims over pattern",
    "",
    ratios,
    2,
    variants.map(() => 1),
  );
  for (const [depth, megabytes] of BUDGETS) {
    const shares = runVariants("network-sliced.mjs", [depth, megabytes]).map(
      (run) => run.addedMegabytes / megabytes,
    );
    printFigures(
      `memory over ${megabytes} MB`,
      "",
      shares,
      2,
      variants.map(() => 1),
    );
  }
}

function benchGradients() {
  const runs = runVariants("network-gradient.mjs", []);
  for (const name of Object.keys(runs[0].seconds))
    printFigures(
      `gradient, ${name}`,
      "",
      runs.map(({ seconds }) => seconds[name]),
      2,
      [MAX_GRADIENT_RATIO],
    );
}

/** The best of three turns each, with one thread a rank. */
function benchRanks() {
  const turns = [1, 2, 1, 2, 1, 2].map(
    (ranks) => runRanks(ranks, "network-sliced.mjs", BUDGETS[0]).seconds,
  );
  const [one, two] = [0, 1].map((first) => Math.min(...turns.filter((_, i) => i % 2 === first)));
  printFigures("two ranks, speed-up", "", [one / two], 2);
  if (one / two < MIN_SPEED_UP)
    missed.push(`two ranks: under ${MIN_SPEED_UP} times as fast as one`);
}

const usual = {
  W1: benchDmrg,
  W2: benchDmrg,
  linalg: () =>
    benchOps("linalg", ["256", "1024"], 1, (name) =>
      name.startsWith("matmul") ? MAX_RATIOS.matmul : MAX_RATIOS.factorisation,
    ),
  arrays: benchArrays,
  small: benchSmall,
  load: benchLoad,
  import: benchImport,
};
const suites = {
  ...usual,
  "spin-1": benchDmrg,
  "W1-wide": benchDmrg,
  "W1-long": benchLong,
  defaults: benchDefaults,
  bonds: benchBonds,
  orders: benchOrders,
  networks: benchNetworks,
  gradients: benchGradients,
  ranks: benchRanks,
};

/** The names that were given, which must be keys of `all`, or else the keys of `otherwise`. */
function choose(names, all, otherwise = all, hint = "") {
  if (names.every((name) => Object.hasOwn(all, name)))
    return names.length > 0 ? names : Object.keys(otherwise);
  console.error(`Choose from ${Object.keys(all).join(", ")}${hint}.`);
  process.exit(2);
}

const args = process.argv.slice(2);
if (args[0] === "jobs") benchJobs(choose(args.slice(1), jobs));
else if (args[0] === "prototype") benchPrototype(choose(args.slice(1), prototypeLimits));
else if (args[0] === "threads") benchThreads(choose(args.slice(1), leastSpeedUps));
else if (args[0] === "plane")
  await benchPlane(choose(args.slice(1), planeSuites, usualPlaneSuites));
else if (args[0] === "large") benchLargeRuns(choose(args.slice(1), largeSuites));
else if (args[0] === "drives") benchDrives();
else if (args[0] === "spin") benchSpin();
else if (args[0] === "models") await benchModelFiles();
else {
  const chosen = choose(
    args,
    suites,
    usual,
    ", or begin with jobs, prototype, threads, plane, large, drives, spin or models",
  );
  console.log(`${machine}; ${pythonVersions()}\n`);
  printRow("", "NumPy, s", ...variants);
  for (const name of chosen) suites[name](name);
}
for (const miss of missed) console.error(`Missed: ${miss}.`);
process.exitCode = missed.length > 0 ? 1 : 0;
