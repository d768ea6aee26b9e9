// The suite `jobs`: whole model files with default settings, beside the same jobs in TeNPy.
import { execFileSync } from "node:child_process";
import { delimiter } from "node:path";
import { fileURLToPath } from "node:url";
import {
  blasLibrary,
  findTenpy,
  machine,
  pythonVersions,
  runNode,
  runPython,
} from "./programs.mjs";
import { missed, printRow } from "./table.mjs";

/** An energy far too low is as wrong as a high one. */
const atMost = (energy) => [Number((energy - 1e-4).toFixed(9)), energy];
const near = (value, distance) => [value - distance, value + distance];

/**
 * The range that each job's value must reach, and TeNPy's time in units of W1 in NumPy. The value is the energy, for a
 * quench the last Sz in the middle, for the correlations the mean sum of a row's moduli, for the dynamics the real part
 * of the last autocorrelation, and for the pump the largest error of its charges. The first five make the mean. One that `isShort`
 * is timed as the best of some runs, in both programs.
 */
export const jobs = {
  chain: { range: atMost(-44.127739892), inW1: 1 },
  hubbard: { range: atMost(-22.6587015), inW1: 1.15 },
  cylinder: { range: atMost(-21.1941883), inW1: 2.35 },
  quench: { range: near(0.01750606, 1e-6), inW1: 5.95 },
  infinite: { range: atMost(-0.44314695), inW1: 1 },
  "spin-1": { range: atMost(-87.085182004), inW1: 0.85 },
  "bose-hubbard": { range: atMost(20.07105372), inW1: 0.6 },
  // The two programs order their gates differently, and each is wrong by the square of the step.
  tebd: { range: near(0.01750606, 1e-4), inW1: 0.25, limit: 0.75 },
  correlations: {
    range: near(1.4802017, 1e-7),
    inW1: 0.22,
    limit: 0.75,
    script: "correlations.mjs",
  },
  // These two values are from 256 states.
  thermal: { range: near(-13.80804274, 2e-5), inW1: 0.4, limit: 0.5 },
  dynamics: { range: near(-0.01308102, 1e-5), inW1: 1.6, limit: 0.5 },
  pump: { range: [0, 1e-3], inW1: 0.22, limit: 0.5, isShort: true },
  exponential: { range: atMost(-0.3951759), inW1: 0.25, limit: 0.5, isShort: true },
};
const SHORT_RUNS = 3;
const bestOf = (name, time) =>
  Math.min(...Array.from({ length: jobs[name].isShort ? SHORT_RUNS : 1 }, time));
const IN_MEAN = Object.keys(jobs).slice(0, 5);

/** The most time allowed over TeNPy's, for each job and for the geometric mean. */
const LIMITS = { oldNode: [0.75, 0.5], wasm: [0.5, 0.35], blas: [0.3, 0.2] };

/** One wasm thread of this Node and of each in OTHER_NODES, and then the BLAS on two threads of the newest. */
function findSetups() {
  const nodes = [process.execPath, ...(process.env.OTHER_NODES?.split(delimiter) ?? [])]
    .filter(Boolean)
    .map((node) => ({
      node,
      major: Number.parseInt(execFileSync(node, ["-p", "process.versions.node"]), 10),
    }))
    .sort((a, b) => a.major - b.major);
  const setups = nodes.map(({ node, major }) => ({
    title: `Node ${major}, wasm`,
    node,
    env: { UNITENSOR_BLAS: "off" },
    limits: major >= 24 ? LIMITS.wasm : LIMITS.oldNode,
    isOld: major < 24,
  }));
  const { node, major } = nodes.at(-1);
  const env = { UNITENSOR_BLAS: blasLibrary, UNITENSOR_THREADS: "2" };
  const native = { title: `Node ${major}, BLAS x2`, node, env, limits: LIMITS.blas };
  return blasLibrary ? [...setups, native] : setups;
}

export function checkValue(name, program, value) {
  const [low, high] = jobs[name].range;
  if (!(low <= value && value <= high))
    missed.push(`${name} in ${program} gave ${value}, which is not between ${low} and ${high}`);
}

/** Says where TeNPy's times come from, and returns a function that gives them. */
export function tenpyTimer() {
  const tenpy = findTenpy();
  if (tenpy) {
    console.log(`${tenpy} runs on one thread.\n`);
    return (name) =>
      bestOf(name, () => {
        const { seconds, value } = runPython("jobs/jobs_tenpy.py", [name]);
        checkValue(name, "TeNPy", value);
        return seconds;
      });
  }
  const { seconds } = runPython("dmrg_numpy.py", ["--workload", "W1"]);
  console.log(
    `PYTHON cannot import TeNPy, so its times are estimates, from the ${seconds.toFixed(1)} s of W1 in NumPy.\n`,
  );
  return (name) => jobs[name].inW1 * seconds;
}

/** Runs a job in one setup, prints its row, and returns its time over the `reference`. */
function compare(name, { title, node, env, limits, isOld }, reference) {
  const { script = "job.mjs", limit } = jobs[name];
  const path = fileURLToPath(new URL(`jobs/${name}.yaml`, import.meta.url));
  const run = runNode(script, [path], env, node);
  // Under a profile, the main thread waits for the others instead of preparing their next tasks, and many small tasks are slowed.
  const seconds =
    env.UNITENSOR_THREADS || jobs[name].isShort
      ? bestOf(name, () => runNode(script, [path], { ...env, PROFILE: "off" }, node).seconds)
      : run.seconds;
  const ratio = seconds / reference;
  printRow(
    `  ${title}`,
    seconds.toFixed(1),
    ratio.toFixed(2),
    run.productSeconds.toFixed(1),
    (run.productFlops / 1e9).toFixed(0),
    run.factorisationSeconds.toFixed(1),
    run.peakMegabytes.toFixed(0),
    ` ${run.value.toFixed(10)}`,
  );
  checkValue(name, title, run.value);
  // The jobs with a limit of their own have none on an older Node, and short ones none with threads, which take long to start.
  const most =
    limit && (isOld || (jobs[name].isShort && env.UNITENSOR_THREADS))
      ? Infinity
      : (limit ?? limits[0]);
  if (ratio > most) missed.push(`${name}, ${title}: over ${most} times TeNPy's time`);
  return ratio;
}

export function benchJobs(names) {
  console.log(`${machine}; ${pythonVersions()}`);
  const [setups, tenpySeconds] = [findSetups(), tenpyTimer()];
  printRow("", "", "", "products,", "products,", "factorisa-");
  printRow("", "seconds", "over TeNPy", "s", "Gflop", "tions, s", "peak MB", "value");
  const ratios = {};
  for (const name of names) {
    const reference = tenpySeconds(name);
    printRow(`${name} in TeNPy`, reference.toFixed(1));
    ratios[name] = setups.map((setup) => compare(name, setup, reference));
  }
  if (!IN_MEAN.every((name) => name in ratios)) return;
  printRow("geometric mean of five");
  for (const [i, { title, limits }] of setups.entries()) {
    const mean =
      IN_MEAN.reduce((product, name) => product * ratios[name][i], 1) ** (1 / IN_MEAN.length);
    printRow(`  ${title}`, "", mean.toFixed(2));
    if (mean > limits[1]) missed.push(`the geometric mean, ${title}: over ${limits[1]}`);
  }
}
