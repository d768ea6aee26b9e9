// Times one job on the plane, and prints a line of JSON.
// Usage: node bench/peps.mjs JOB | gradient TENSOR.npy ENVIRONMENT_DIM TOLERANCE
import { loadTensor } from "unitensor/interop";
import { energyGradient, Peps, plane } from "unitensor/peps";
import { readModel, solve } from "unitensor/study";
import { planeJobs } from "./plane-jobs.mjs";

async function gradient(path, maxDim, tolerance) {
  const cell = plane("spin-1/2", [1, 1]);
  const terms = cell.neighbours().map(([a, b]) => ["S", a, "S", b]);
  const state = Peps.fromTensors(cell, await loadTensor(path), {
    symmetry: "C4v",
    rotateSublattice: true,
  });
  const options = { truncate: { maxDim: Number(maxDim) }, tolerance: Number(tolerance) };
  let best = { seconds: Infinity };
  for (let turn = 0; turn < 25; turn++) {
    let iterations = 0;
    const began = performance.now();
    const { energy, gradients } = await energyGradient(terms, state, {
      ...options,
      onStep: () => iterations++,
    });
    const seconds = (performance.now() - began) / 1000;
    if (seconds < best.seconds)
      best = {
        seconds,
        iterations,
        energy,
        gradient: gradients[0][0].toDense().reshape([-1]).toArray(),
      };
  }
  return best;
}

async function job(name) {
  const { energy, converged, sweeps } = await solve(
    readModel(JSON.stringify(planeJobs[name].model)),
  );
  return { seconds: performance.now() / 1000, energy, converged, iterations: sweeps.length };
}

const [name, ...args] = process.argv.slice(2);
const result = await (name === "gradient" ? gradient(...args) : job(name));
console.log(
  JSON.stringify({ ...result, peakMegabytes: (process.resourceUsage().maxRSS * 1024) / 1e6 }),
);
