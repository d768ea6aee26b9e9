import { dtypes, type FloatArray, type FloatDType } from "@unitensor/core-storage";
import type { CheckedProgram, Prepared, Region } from "@unitensor/core-storage/backend";
import { account, startClock } from "@unitensor/core-storage/backend";
import { isNode } from "#platform";
import { asBlasProduct, multiplyWithBlas } from "../blas/gemm.js";
import { blasThreads, type Settings, settings, settingsFor } from "../settings.js";
import type { CpuStorage } from "../storage.js";
import { aligned } from "../wasm/memory.js";
import { scratchOf, withBlasThreads } from "../wasm/scratch.js";
import { transfer } from "../workspace/arena.js";
import { runInPanels } from "./panels.js";
import { placeBuffers } from "./placement.js";
import { compileStep } from "./steps.js";
import { accountForStep } from "./workload.js";

export interface Limits {
  /** A program whose buffers take more at one time runs in panels. */
  readonly scratchBytes: number;
  readonly panelSide: number;
}

/** Three such panels take at most 48 MiB, and their product far longer than their copies. */
export const DEFAULT_LIMITS: Limits = { scratchBytes: 2 ** 29, panelSide: 1024 };

/** Runs a program on its inputs and outputs, which stand at the positions of their buffers. */
type Runner = (data: readonly FloatArray[]) => void;

/** In real multiplications: the least that gains from the library's threads, and from ours, which need copies in scratch. */
const MIN_THREADED_COSTS = { blas: 2 ** 20, own: 2 ** 24 };
/** Those copies pay only with this many multiplications for each byte. */
const MIN_COST_PER_BYTE = 8;

function multiplicationsOf({ steps }: CheckedProgram, dtype: FloatDType): number {
  let total = 0;
  for (const step of steps)
    if (step.kind === "gemm") for (const { m, n, k } of step.products) total += m * n * k;
  return dtypes[dtype].parts ** 2 * total;
}

/** A lone grouped product that BLAS can do entirely needs no scratch, and so no copies, unless our threads should share it. */
function inPlaceRunner(
  program: CheckedProgram,
  dtype: FloatDType,
  { blas, threads }: Settings,
): Runner | undefined {
  const { steps, buffers, needsZeros } = program;
  const [step] = steps;
  if (!blas || steps.length !== 1 || step.kind !== "gemm" || needsZeros.includes(true))
    return undefined;
  if (buffers.some(({ role }) => role === "temporary")) return undefined;
  const products = step.products.map((product) => asBlasProduct(product, step, dtype));
  if (!products.every((product) => product !== undefined)) return undefined;
  const { bytes, parts } = dtypes[dtype];
  const total = multiplicationsOf(program, dtype);
  const largest = parts ** 2 * products.reduce((most, { m, n, k }) => Math.max(most, m * n * k), 0);
  const isThreaded = largest >= MIN_THREADED_COSTS.blas && blasThreads() > 1;
  const copied = bytes * buffers.reduce((sum, { length }) => sum + length, 0);
  const isWorthSharing =
    threads > 1 && total >= Math.max(MIN_THREADED_COSTS.own, MIN_COST_PER_BYTE * copied);
  if (isWorthSharing && !(isThreaded && largest >= Math.min(MIN_THREADED_COSTS.own, total / 2)))
    return undefined;
  return (data: readonly FloatArray[]): void => {
    const began = startClock();
    const operands = [data[step.left], data[step.right], data[step.target]];
    if (isThreaded) withBlasThreads(() => multiplyWithBlas(blas, dtype, products, operands, false));
    else multiplyWithBlas(blas, dtype, products, operands, false);
    if (began !== undefined) accountForStep(step, dtype, began);
  };
}

/** Each input is copied in once and each output out once. Temporaries never leave scratch. */
function scratchRunner(
  program: CheckedProgram,
  dtype: FloatDType,
  chosen: Settings,
  limits: Limits,
): Runner {
  const { buffers, needsZeros } = program;
  const steps = program.steps.map((step) => compileStep(step, dtype, chosen));
  const shared = steps.some(
    ({ shares }, i) => shares.length > 1 && program.steps[i].kind === "gemm",
  );
  const table = aligned(
    (shared ? chosen.threads : 1) * scratchOf(0).kernels(dtype).GEMM_WORK_BYTES.value,
  );
  const tableBytes = steps.reduce((most, step) => Math.max(most, step.table.byteLength), 0);
  const { addresses, opens, closes, end } = placeBuffers(
    program,
    dtypes[dtype].bytes,
    table + aligned(tableBytes),
  );
  // Measured without the tables and the threads' work space, so that the way taken does not depend on threads.
  if (end - table - aligned(tableBytes) > limits.scratchBytes)
    return (data: readonly FloatArray[]): void =>
      runInPanels(program, dtype, chosen, limits.panelSide, data);
  const lengths = buffers.map(({ length }) => length);
  const used = new Set(opens.flat());
  const unwritten = [...buffers.keys()].filter((i) => buffers[i].role === "output" && !used.has(i));
  const frame = { addresses, table };
  const calls = steps.map((step) => step.shares.map((share) => step.callOf(frame, share)));

  return (data: readonly FloatArray[]): void => {
    const scratch = scratchOf(end, shared);
    const inScratch = (i: number): FloatArray => scratch.array(dtype, addresses[i], lengths[i]);
    for (const i of unwritten) data[i].fill(0);
    steps.forEach((step, index) => {
      for (const i of opens[index]) {
        if (buffers[i].role === "input") transfer(data[i], inScratch(i));
        else if (needsZeros[i]) inScratch(i).fill(0);
      }
      const began = startClock();
      scratch.integers.set(step.table, table / 4);
      scratch.run(dtype, calls[index]);
      if (began !== undefined) accountForStep(program.steps[index], dtype, began);
      for (const i of closes[index])
        if (buffers[i].role === "output") transfer(inScratch(i), data[i]);
    });
  };
}

/** A whole block program, run in one call. */
export class CpuProgram implements Prepared<CpuStorage> {
  readonly #program: CheckedProgram;
  readonly #dtype: FloatDType;
  readonly #limits: Limits;
  readonly #cost: number;
  #settings = settings();
  #runner: Runner;

  constructor(program: CheckedProgram, dtype: FloatDType, limits: Limits = DEFAULT_LIMITS) {
    this.#limits = limits;
    this.#program = program;
    this.#dtype = dtype;
    this.#cost = multiplicationsOf(program, dtype);
    this.#runner = this.#compile(this.#settings);
  }

  run(inputs: readonly Region<CpuStorage>[], outputs: readonly CpuStorage[]): void {
    if (this.#settings !== settingsFor(this.#cost)) {
      this.#runner = this.#compile(settings());
      this.#settings = settings();
    }
    const { parts } = dtypes[this.#dtype];
    const data: FloatArray[] = [];
    let input = 0;
    let output = 0;
    this.#program.buffers.forEach(({ role, length }, i) => {
      if (role === "output") data[i] = outputs[output++].data as FloatArray;
      if (role !== "input") return;
      const { storage, offset } = inputs[input++];
      const whole = storage.data as FloatArray;
      data[i] =
        length === storage.length
          ? whole
          : whole.subarray(offset * parts, (offset + length) * parts);
    });
    this.#runner(data);
  }

  #compile(chosen: Settings): Runner {
    const began = startClock();
    const runner =
      (isNode ? inPlaceRunner(this.#program, this.#dtype, chosen) : undefined) ??
      scratchRunner(this.#program, this.#dtype, chosen, this.#limits);
    if (began !== undefined) account("preparation", began, 0, 0);
    return runner;
  }
}
