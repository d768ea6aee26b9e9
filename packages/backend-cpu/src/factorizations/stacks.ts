/** Factorisations of many small matrices of one shape, where the bookkeeping of a batch would take longer than the arithmetic. */
import { dtypes, type FloatArray, type FloatDType } from "@unitensor/core-storage";
import {
  account,
  type FactorizationKind,
  type Region,
  type StorageImpl,
  startClock,
} from "@unitensor/core-storage/backend";
import type { CpuStorage } from "../storage.js";
import { type Engine, invoke } from "../wasm/calls.js";
import { scratchOf } from "../wasm/scratch.js";
import { noConvergence, notFinite, overflow, subjectOf } from "./errors.js";
import { methods, rescale } from "./methods.js";
import { powerOfTwoNear } from "./rules.js";
import { HOW_MANY, type Steps, WasmSolver } from "./solvers.js";
import { flopsOf } from "./workload.js";

/** For elimination, and for the other kinds, which sooner gain from threads. */
const MAX_ENTRIES = { elimination: 2 ** 11, other: 64 };
/** The matrices of a piece, each factor, a spare matrix and the work space begin this far apart. */
const REGION_BYTES = 2 ** 16;

export const isSmallFactorization = (
  kind: FactorizationKind,
  rows: number,
  columns: number,
): boolean =>
  rows * columns <= MAX_ENTRIES[methods[kind].scaledFactor === undefined ? "elimination" : "other"];

/** Makes the calls of one factorisation, which keeps all of its `rank` vectors. */
function runAlone(kernels: Engine, steps: Steps | boolean, rank: number): boolean {
  if (typeof steps === "boolean") return steps;
  let state = steps.next();
  while (!state.done) {
    const { value } = state;
    state = steps.next(
      value === HOW_MANY
        ? rank
        : value.map(({ kernel, args }) => invoke(kernels, kernel, args, 0))[0],
    );
  }
  return state.value;
}

/** Factorises row-major matrices that lie end to end, into outputs as a batch has them. */
export function factorizeStack(
  kind: FactorizationKind,
  input: Region,
  [count, rows, columns]: readonly number[],
  outputs: readonly StorageImpl[],
): void {
  const method = methods[kind];
  const size = rows * columns;
  const began = startClock();
  const dtype = input.storage.dtype as FloatDType;
  const { bytes, parts } = dtypes[dtype];
  const scratch = scratchOf(0);
  const kernels = scratch.kernels(dtype);
  const solver = new WasmSolver(scratch, dtype);
  const subject = subjectOf(kind, rows, columns);
  const lengths = outputs.map(({ length }) => length / count);
  const steps = outputs.map((output, i) => lengths[i] * dtypes[output.dtype as FloatDType].bytes);
  const factors = outputs.map(() => 0);
  const problem = {
    subject,
    kernels,
    dtype,
    rows,
    columns,
    matrix: 0,
    factors,
    spare: 4 * REGION_BYTES,
    work: 5 * REGION_BYTES,
  };
  const scaled = method.scaledFactor ?? 0;
  const scaledDType = outputs[scaled].dtype as FloatDType;
  const most = Math.floor(REGION_BYTES / (size * bytes));
  for (let done = 0; done < count; done += most) {
    const own = Math.min(most, count - done);
    const start = (input.offset + done * size) * parts;
    const data = ((input.storage as CpuStorage).data as FloatArray).subarray(
      start,
      start + own * size * parts,
    );
    scratch.array(dtype, 0, own * size).set(data);
    if (!Number.isFinite(kernels.largestMagnitude(data.length, 0))) throw notFinite(subject, data);
    for (let i = 0; i < own; i++) {
      problem.matrix = i * size * bytes;
      for (let j = 0; j < factors.length; j++) factors[j] = (1 + j) * REGION_BYTES + i * steps[j];
      const largest =
        method.scaledFactor === undefined
          ? 0
          : kernels.largestMagnitude(size * parts, problem.matrix);
      const unit = powerOfTwoNear(largest, dtype);
      rescale(scratch, dtype, problem.matrix, size, 1 / unit);
      if (!runAlone(kernels, method.run(problem, solver), Math.min(rows, columns)))
        throw noConvergence(subject);
      rescale(scratch, scaledDType, factors[scaled], lengths[scaled], unit);
    }
    if (
      !Number.isFinite(
        kernels.largestMagnitude(
          own * lengths[scaled] * dtypes[scaledDType].parts,
          (1 + scaled) * REGION_BYTES,
        ),
      )
    )
      throw overflow(subject, dtype);
    outputs.forEach((output, j) => {
      const factor = scratch.array(
        output.dtype as FloatDType,
        (1 + j) * REGION_BYTES,
        own * lengths[j],
      );
      ((output as CpuStorage).data as FloatArray).set(factor, (done * factor.length) / own);
    });
  }
  if (began !== undefined) {
    const flops = parts ** 2 * flopsOf[kind](Math.max(rows, columns), Math.min(rows, columns));
    account(
      kind,
      began,
      count * flops,
      count * steps.reduce((sum, step) => sum + step, size * bytes),
    );
  }
}
