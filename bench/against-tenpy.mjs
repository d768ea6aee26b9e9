// The suite `jobs`: whole model files with default settings, beside the same jobs in TeNPy.
import { fileURLToPath } from "node:url";
import { findTenpy, machine, pythonVersions, runNode, runPython } from "./programs.mjs";
import { missed, printRow } from "./table.mjs";

/**
 * The range that each job's value must reach, and TeNPy's time in units of W1 in NumPy. The value is
 * the energy, or for the quench the last Sz in the middle. An energy far too low is as wrong as a high one.
 */
const atMost = (energy) => [Number((energy - 1e-4).toFixed(9)), energy];
export const jobs = {
  chain: { range: atMost(-44.127739892), inW1: 1 },
  hubbard: { range: atMost(-22.6587015), inW1: 1.15 },
  cylinder: { range: atMost(-21.1941883), inW1: 2.35 },
  quench: { range: [0.01750606 - 1e-6, 0.01750606 + 1e-6], inW1: 5.95 },
  infinite: { range: atMost(-0.44314695), inW1: 1 },
};
/** The share of the time that may go outside products and factorisations, on one wasm thread. */
const MAX_OUTSIDE = 0.25;

const settings = {
  UNITENSOR_BLAS: process.env.UNITENSOR_BLAS || "off",
  UNITENSOR_THREADS: process.env.UNITENSOR_THREADS || "1",
};

function checkValue(name, program, value) {
  const [low, high] = jobs[name].range;
  if (!(low <= value && value <= high))
    missed.push(`${name} in ${program} gave ${value}, which is not between ${low} and ${high}`);
}

/** Says where TeNPy's times come from, and returns a function that gives them. */
function tenpyTimer() {
  const tenpy = findTenpy();
  if (tenpy) {
    console.log(`${tenpy} runs on one thread.\n`);
    return (name) => {
      const { seconds, value } = runPython("jobs/jobs_tenpy.py", [name]);
      checkValue(name, "TeNPy", value);
      return seconds;
    };
  }
  const { seconds } = runPython("dmrg_numpy.py", ["--workload", "W1"]);
  console.log(
    `PYTHON cannot import TeNPy, so its times are estimates, from the ${seconds.toFixed(1)} s of W1 in NumPy.\n`,
  );
  return (name) => jobs[name].inW1 * seconds;
}

export function benchJobs(names) {
  const chosen = Object.entries(settings).map((pair) => pair.join("="));
  console.log(`${machine}; ${pythonVersions()}\nOurs run with ${chosen.join(" and ")}.`);
  const tenpySeconds = tenpyTimer();
  printRow("", "", "", "", "products,", "products,", "factorisa-", "share");
  printRow(
    "job and its value",
    "TeNPy, s",
    "ours, s",
    "over TeNPy",
    "s",
    "Gflop",
    "tions, s",
    "outside",
  );
  for (const name of names) {
    const reference = tenpySeconds(name);
    const path = fileURLToPath(new URL(`jobs/${name}.yaml`, import.meta.url));
    const { value, seconds, productSeconds, productFlops, factorisationSeconds, cpu } = runNode(
      "job.mjs",
      [path],
      settings,
    );
    const outside = 1 - (productSeconds + factorisationSeconds) / seconds;
    printRow(
      `${name.padEnd(9)}${value.toFixed(10).padStart(15)}`,
      reference.toFixed(1),
      seconds.toFixed(1),
      (seconds / reference).toFixed(2),
      productSeconds.toFixed(1),
      (productFlops / 1e9).toFixed(0),
      factorisationSeconds.toFixed(1),
      outside.toFixed(2),
    );
    checkValue(name, "unitensor", value);
    if (!cpu.blas && cpu.threads === 1 && outside > MAX_OUTSIDE)
      missed.push(`${name}, share outside products and factorisations: over ${MAX_OUTSIDE}`);
  }
}
