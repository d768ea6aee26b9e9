// Times the GPU beside the CPU back end and, where there is one, PyTorch. Usage: node bench/gpu.mjs
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { cpu, cpuInfo, matmul, profiled, random, scope, sum } from "unitensor/core";
import { dmrg } from "unitensor/mps";
import { gpuInfo, webgpu } from "unitensor/webgpu";
import { fixedSweeps, heisenberg } from "./heisenberg.mjs";

const gpu = await webgpu();
const { adapter, software } = gpuInfo(gpu);
// A software adapter only shows that the benchmark runs, for which small sizes do.
const sizes = software
  ? { elements: 2 ** 18, single: 128, double: 64, sites: 10, bond: 32 }
  : { elements: 2 ** 25, single: 4096, double: 2048, sites: 28, bond: 1024 };

const streaming = (op, passes) =>
  ["float32", "float64"].map((dtype) => ({
    op,
    dtype,
    shape: [sizes.elements],
    unit: "GB/s",
    amount: passes * sizes.elements * (dtype === "float32" ? 4 : 8),
  }));
const cases = [
  ...streaming("copy", 2),
  ...streaming("add", 3),
  ...streaming("sum", 1),
  ...[
    ["float32", sizes.single],
    ["complex64", sizes.single],
    ["float64", sizes.double],
    ["complex128", sizes.double],
  ].map(([dtype, n]) => ({
    op: "matmul",
    dtype,
    shape: [n, n],
    unit: "GFLOP/s",
    amount: (dtype.startsWith("complex") ? 8 : 2) * n ** 3,
  })),
];
const ops = { copy: (a) => a.clone(), add: (a, b) => a.add(b), sum: (a) => sum(a), matmul };

/** The seconds for a call, from runs of ever more calls that each end in a read, until one takes 0.2 s. */
function secondsOn(device, { op, dtype, shape }) {
  return scope(() => {
    const [a, b] = [1, 2].map((seed) => random.uniform(shape, { dtype, seed, device }));
    const run = (calls) => {
      const began = performance.now();
      for (let i = 0; i < calls; i++) scope(() => void ops[op](a, b));
      a.get(shape.map(() => 0));
      return (performance.now() - began) / 1000;
    };
    run(1);
    for (let calls = 1; ; calls *= 2) {
      const seconds = run(calls);
      if (seconds > 0.2) return seconds / calls;
    }
  });
}

function timeTorch() {
  const script = fileURLToPath(new URL("gpu_torch.py", import.meta.url));
  const { status, stdout } = spawnSync(
    process.env.PYTHON ?? "python3",
    [script, JSON.stringify(cases)],
    { encoding: "utf8" },
  );
  return status === 0 ? JSON.parse(stdout) : undefined;
}

const printRow = (name, ...cells) =>
  console.log(name.padEnd(38) + cells.map((cell) => cell.padStart(11)).join(""));

const torch = timeTorch();
const { kernels, threads, blas } = cpuInfo();
console.log(`WebGPU: ${adapter}`);
if (software) console.log("This is a software adapter. Its times are not those of a GPU.");
console.log(
  `CPU: ${blas ? `${blas.version ?? blas.library}` : `${kernels} on ${threads} threads`}`,
);
console.log(`PyTorch: ${torch?.description ?? "not found"}\n`);
printRow("", software ? "software" : "WebGPU", "CPU", "PyTorch");
for (const [i, task] of cases.entries()) {
  const seconds = [secondsOn(gpu, task), secondsOn(cpu, task), torch?.seconds[i]];
  printRow(
    `${task.op} ${task.dtype} ${task.shape[0]}, ${task.unit}`,
    ...seconds.map((time) => (time ? (task.amount / time / 1e9).toFixed(2) : "")),
  );
}

const { hamiltonian, start } = heisenberg({ length: sizes.sites, states: 2, symmetric: true });
const { state } = await dmrg(
  hamiltonian,
  start,
  fixedSweeps([16, 4, 2, 1, 1].map((share) => sizes.bond / share)),
);
const runs = [];
for (const device of [gpu, cpu]) {
  // The first sweep compiles and plans.
  const sweep = () => dmrg(hamiltonian.to(device), state.to(device), fixedSweeps([sizes.bond]));
  await sweep();
  runs.push(await profiled(sweep));
}
const [
  {
    sweeps: [{ maxDim }],
  },
] = runs.map(({ result }) => result);
printRow(
  `DMRG sweep at ${maxDim}, s`,
  ...runs.map(({ result }) => result.sweeps[0].seconds.toFixed(2)),
);
console.log(
  `\nThe energies differ by ${Math.abs(runs[0].result.energy - runs[1].result.energy).toExponential(1)}. The time with WebGPU:`,
);
console.table(runs[0].profile.work);
