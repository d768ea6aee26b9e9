// The plane: one gradient beside the same steps in PyTorch, and whole jobs.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { saveTensor } from "unitensor/interop";
import { ipeps, Peps, plane } from "unitensor/peps";
import { planeJobs } from "./plane-jobs.mjs";
import { machine, runPython, runVariant, runVariants, variants } from "./programs.mjs";
import { missed, printRow } from "./table.mjs";

const [ENVIRONMENT_DIMS, TOLERANCE, ROUNDS] = [[27, 54], 1e-9, 3];
const MAX_RATIOS = { wasm: 1.5, BLAS: 1.1 };

export const planeSuites = { gradient: true, ...planeJobs };
/** D = 4 takes long, and runs only by name. */
export const usualPlaneSuites = Object.fromEntries(
  Object.entries(planeSuites).filter(([name]) => name !== "D4"),
);

/** The programs take turns, so that a busy moment slows both alike. */
function bestOfRounds(path, maxDim) {
  const rounds = Array.from({ length: ROUNDS }, () => {
    const runs = runVariants("peps.mjs", ["gradient", path, maxDim, TOLERANCE]);
    const baseline = runPython("peps_torch.py", [path, maxDim, TOLERANCE, runs[0].iterations]);
    return { runs, baseline };
  });
  const fastest = (of) => rounds.map(of).sort((a, b) => a.seconds - b.seconds)[0];
  return {
    runs: variants.map((_, k) => fastest(({ runs }) => runs[k])),
    baseline: fastest(({ baseline }) => baseline),
  };
}

/** At a state of the Heisenberg model with D = 3, half of the way to its minimum. */
async function benchGradient() {
  const cell = plane("spin-1/2", [1, 1]);
  const terms = cell.neighbours().map(([a, b]) => ["S", a, "S", b]);
  const start = Peps.product(cell, "up", { symmetry: "C4v", rotateSublattice: true });
  const { state } = await ipeps(terms, start, { bondDim: 3, maxIterations: 50 });
  const folder = mkdtempSync(join(tmpdir(), "unitensor-bench-"));
  try {
    const path = join(folder, "tensor.npy");
    await saveTensor(path, state.tensor([0, 0]).toDense());
    printRow("gradient, D 3", "PyTorch, s", ...variants);
    for (const maxDim of ENVIRONMENT_DIMS) {
      const { runs, baseline } = bestOfRounds(path, maxDim);
      const ratios = runs.map(({ seconds }) => seconds / baseline.seconds);
      printRow(
        `χ ${maxDim}`,
        baseline.seconds.toPrecision(3),
        ...ratios.map((ratio) => ratio.toFixed(2)),
      );
      printRow(
        "  with whole eigh",
        baseline.wholeSeconds.toPrecision(3),
        ...runs.map(({ seconds }) => (seconds / baseline.wholeSeconds).toFixed(2)),
      );
      for (const [k, { energy, gradient }] of runs.entries()) {
        const error = Math.hypot(
          energy - baseline.energy,
          ...gradient.map((own, i) => own - baseline.gradient[i]),
        );
        if (!(error < 1e-6))
          missed.push(`χ ${maxDim}, ${variants[k]}: ${error} from PyTorch's gradient`);
        if (ratios[k] > MAX_RATIOS[variants[k]])
          missed.push(`χ ${maxDim}, ${variants[k]}: over ${MAX_RATIOS[variants[k]]}`);
      }
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function benchJob(name) {
  const limits = planeJobs[name];
  const { seconds, peakMegabytes, iterations, energy, converged } = runVariant("wasm", "peps.mjs", [
    name,
  ]);
  printRow(
    name,
    seconds.toFixed(1),
    peakMegabytes.toFixed(0),
    String(iterations),
    energy.toFixed(6),
  );
  if (!(converged && energy < limits.energy))
    missed.push(`${name} has not converged below ${limits.energy}`);
  if (seconds > limits.seconds) missed.push(`${name}: over ${limits.seconds} s`);
  if (peakMegabytes > limits.megabytes) missed.push(`${name}: over ${limits.megabytes} MB`);
}

export async function benchPlane(names) {
  console.log(`${machine}\n`);
  if (names.includes("gradient")) await benchGradient();
  const jobs = names.filter((name) => name !== "gradient");
  if (jobs.length > 0) printRow("job, wasm", "seconds", "MB", "iterations", "energy");
  for (const name of jobs) benchJob(name);
}
