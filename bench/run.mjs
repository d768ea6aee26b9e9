// Runs each workload beside NumPy on one thread, each in a process of its own, and prints ratios.
// Usage: node bench/run.mjs [W1] [W2] [linalg] [arrays] [small]
import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { fileURLToPath } from "node:url";
import { cpuInfo } from "@unitensor/core-tensor";
import { findPython } from "./python.mjs";

const ALL = ["W1", "W2", "linalg", "arrays", "small"];
const SIZES = ["256", "1024"];
/** For W1 on wasm: TeNPy's time over the baseline's, and the memory in which ours must fit. */
const W1_TARGET = { ratio: 1.4, megabytes: 400 };
const MAX_SMALL_SECONDS = 10e-6;
const MAX_ARRAY_RATIO = 3;
const ENERGY_TOLERANCE = 1e-8;

const chosen = process.argv.length > 2 ? process.argv.slice(2) : ALL;
if (!chosen.every((name) => ALL.includes(name))) {
  console.error(`Choose from ${ALL.join(", ")}.`);
  process.exit(2);
}

const env = {
  ...process.env,
  UNITENSOR_THREADS: "1",
  OPENBLAS_NUM_THREADS: "1",
  MKL_NUM_THREADS: "1",
  OMP_NUM_THREADS: "1",
  VECLIB_MAXIMUM_THREADS: "1",
};
const { python, versions } = findPython(env);
const { kernels, blas } = cpuInfo();
const variants = {
  wasm: { UNITENSOR_BLAS: "off" },
  "wasm x2": { UNITENSOR_BLAS: "off", UNITENSOR_THREADS: "2" },
  ...(blas && { BLAS: { UNITENSOR_BLAS: blas.library } }),
};

function run(program, script, args, more = {}) {
  const path = fileURLToPath(new URL(script, import.meta.url));
  return JSON.parse(
    execFileSync(program, [path, ...args], { encoding: "utf8", env: { ...env, ...more } }),
  );
}

const runVariants = (script, args) =>
  Object.values(variants).map((setting) => run(process.execPath, script, args, setting));
const printRow = (name, ...cells) =>
  console.log(name.padEnd(24) + cells.map((cell) => cell.padStart(13)).join(""));
const printTimes = (name, reference, times) =>
  printRow(name, reference.toPrecision(3), ...times.map((time) => (time / reference).toFixed(2)));
const printMemory = (results) =>
  printRow(
    "  peak memory, MB",
    "",
    ...results.map(({ peakMegabytes }) => peakMegabytes.toFixed(0)),
  );

const missed = [];

function benchDmrg(workload) {
  const baseline = run(python, "dmrg_numpy.py", ["--workload", workload]);
  const results = runVariants("dmrg.mjs", [workload]);
  printTimes(
    workload,
    baseline.seconds,
    results.map(({ seconds }) => seconds),
  );
  printMemory(results);
  for (const { energy } of results) {
    if (!(Math.abs(energy - baseline.energy) < ENERGY_TOLERANCE))
      missed.push(`${workload} gave ${energy}, not ${baseline.energy}`);
  }
  const [{ seconds, peakMegabytes }] = results;
  if (
    workload === "W1" &&
    (seconds > W1_TARGET.ratio * baseline.seconds || peakMegabytes > W1_TARGET.megabytes)
  ) {
    missed.push(
      `W1 on wasm must stay within ${W1_TARGET.ratio} times the baseline and ${W1_TARGET.megabytes} MB`,
    );
  }
}

/** The results of one program in several rounds, with the best time for each op. */
function bestOf([first, ...others]) {
  const best = Object.entries(first.seconds).map(([name, time]) => [
    name,
    Math.min(time, ...others.map(({ seconds }) => seconds[name])),
  ]);
  return { ...first, seconds: Object.fromEntries(best) };
}

/** The programs take turns, so that a slow spell of the machine does not fall on one alone. */
function benchOps(suite, args, { rounds = 1, maxRatio = Infinity } = {}) {
  const all = Array.from({ length: rounds }, () => [
    run(python, `${suite}_numpy.py`, args),
    ...runVariants(`${suite}.mjs`, args),
  ]);
  const [reference, ...results] = all[0].map((_, i) => bestOf(all.map((round) => round[i])));
  for (const [name, time] of Object.entries(reference.seconds)) {
    printTimes(
      name,
      time,
      results.map(({ seconds }) => seconds[name]),
    );
    if (results[0].seconds[name] > maxRatio * time)
      missed.push(`${name} must stay within ${maxRatio} times NumPy`);
  }
  printMemory(results);
}

console.log(
  `${cpus()[0]?.model}; Node ${process.versions.node}, ${kernels}; ${blas?.version ?? "no OpenBLAS"}; ${versions}\n`,
);
printRow("", "NumPy, s", ...Object.keys(variants));
function benchSmall() {
  const times = runVariants("small.mjs", []).map(({ seconds }) => seconds.contraction);
  printRow("small contraction, µs", "", ...times.map((time) => (1e6 * time).toFixed(1)));
  if (times[0] > MAX_SMALL_SECONDS)
    missed.push(`a small contraction must take under ${1e6 * MAX_SMALL_SECONDS} µs`);
}

const suites = {
  small: benchSmall,
  linalg: () => benchOps("linalg", SIZES),
  arrays: () => benchOps("arrays", [], { rounds: 5, maxRatio: MAX_ARRAY_RATIO }),
};
for (const name of chosen) (suites[name] ?? benchDmrg)(name);
for (const miss of missed) console.error(`Missed: ${miss}.`);
process.exitCode = missed.length > 0 ? 1 : 0;
