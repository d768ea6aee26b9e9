import { cpu, profiled } from "@unitensor/core-tensor";
import { SingleBar } from "cli-progress";
import { type DmrgResult, dmrg } from "../mps/dmrg/dmrg.js";
import type { SweepProgress, SweepRecord } from "../mps/dmrg/options.js";
import { openGpu } from "./gpu.js";
import { measureAll } from "./measurements.js";
import { loadModel } from "./model.js";
import { formatEnergy, measurementTable, profileTable, sweepHeader, sweepRow } from "./tables.js";

interface RunOptions {
  readonly json?: boolean;
  readonly profile?: boolean;
  readonly device: "cpu" | "webgpu";
}

/** `unitensor run`. With `json`, stdout gets one object, and all that is for people goes to stderr. */
export async function run(
  path: string,
  { json = false, profile: wantsProfile = false, device: deviceName }: RunOptions,
): Promise<void> {
  const began = performance.now();
  const { hamiltonian, start, options, measure } = loadModel(path);
  const gpu = deviceName === "webgpu" ? await openGpu() : undefined;
  const device = gpu?.device ?? cpu;
  const print = (line: string): void =>
    void (json ? process.stderr : process.stdout).write(`${line}\n`);
  if (gpu) print(`On ${gpu.description}`);
  const { length, kind, conserve } = start.chain;
  const mpoDim = hamiltonian.bondDims.reduce((a, b) => Math.max(a, b));
  print(
    `${length} ${kind} sites, conserving ${conserve.join(", ") || "nothing"}; MPO dimension ${mpoDim}\n`,
  );
  print(sweepHeader);

  // It draws only on a terminal. In a log, the rows of the table show the progress.
  const bar = new SingleBar({
    format: "{sweep} {energy} [{bar}] {value}/{total}",
    barsize: 26,
    stream: process.stderr,
    clearOnComplete: true,
    linewrap: true,
  });
  const onProgress = ({ sweep, step, steps, energy }: SweepProgress): void => {
    const payload = { sweep: String(sweep).padStart(5), energy: formatEnergy(energy).padStart(19) };
    if (step === 1) bar.start(steps, step, payload);
    else bar.update(step, payload);
  };
  const onSweep = (record: SweepRecord): void => {
    bar.stop();
    print(sweepRow(record));
  };
  const solve = (): Promise<DmrgResult> =>
    dmrg(hamiltonian.to(device), start.to(device), { ...options, onProgress, onSweep }).finally(
      () => bar.stop(),
    );
  const { result, profile } = wantsProfile
    ? await profiled(solve)
    : { result: await solve(), profile: undefined };
  const { energy, state, converged, sweeps } = result;
  if (profile) print(`\n${profileTable(profile).join("\n")}`);

  const { maxDim, discardedWeight } = sweeps[sweeps.length - 1];
  const unfinished =
    options.tolerance === 0
      ? "every sweep was run, as the tolerance is 0"
      : "NOT CONVERGED: raise dmrg.maxSweeps";
  print(`\nEnergy: ${formatEnergy(energy)} (${converged ? "converged" : unfinished})`);
  const measurements = measureAll(await state.read(), measure);
  const seconds = (performance.now() - began) / 1000;
  if (json) {
    process.stdout.write(
      `${JSON.stringify({ energy, converged, maxDim, discardedWeight, seconds, sweeps, profile, ...measurements })}\n`,
    );
    return;
  }
  const table = measurementTable(length, measurements);
  if (table.length > 0) print(`\n${table.join("\n")}`);
}
