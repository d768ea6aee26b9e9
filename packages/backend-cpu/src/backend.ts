import {
  type Device,
  type DType,
  DTypeError,
  definitionOf,
  type FloatDType,
  isFloatDType,
  ruleOf,
} from "@unitensor/core-storage";
import {
  account,
  type Backend,
  type Capability,
  type CheckedProgram,
  createDevice,
  type FactorizationSpec,
  type Prepared,
  sizeOf,
  startClock,
  type WorkKind,
} from "@unitensor/core-storage/backend";
import { createWorkspace, type WorkspaceBackend } from "@unitensor/core-storage/internal";
import { tryPermutation } from "./blocks/permutation.js";
import { preparePlainGemm } from "./blocks/plain-gemm.js";
import { CpuProgram } from "./blocks/program.js";
import { hasCustomMethod, prepareCustomFactorization } from "./custom/factorizations.js";
import type { CpuView } from "./elementwise/lines.js";
import {
  argsort,
  binary,
  copy,
  gather,
  reduce,
  scan,
  scatterAdd,
  unary,
  where,
} from "./elementwise/ops.js";
import { CpuFactorization } from "./factorizations/batch.js";
import { countedBatch } from "./factorizations/workload.js";
import { fft } from "./fourier/transform.js";
import { CpuStorage } from "./storage.js";
import { CpuWorkspace } from "./workspace/workspace.js";

function prepareFactorization(batch: FactorizationSpec, dtype: DType): Prepared<CpuStorage> {
  if (isFloatDType(dtype)) return new CpuFactorization(batch, dtype);
  if (definitionOf(dtype) && hasCustomMethod(batch.kind))
    return prepareCustomFactorization(batch, dtype);
  throw new DTypeError(
    "MISSING_OPERATION",
    `${batch.kind}: the dtype ${dtype} has no "${batch.kind}". Convert with astype().`,
  );
}

/** A method on strided views, which tells a profile of its work. */
function counted<Args extends unknown[]>(
  kind: WorkKind,
  method: (...args: Args) => void,
): (...args: Args) => void {
  return (...args: Args): void => {
    const began = startClock();
    method(...args);
    if (began === undefined) return;
    const views = args.filter((arg): arg is CpuView => typeof arg === "object");
    const sizes = views.map(({ shape }) => sizeOf(shape));
    const bytes = views.reduce(
      (sum, { storage }, i) =>
        sum + Math.min(sizes[i], storage.length) * ruleOf(storage.dtype).bytes,
      0,
    );
    account(kind, began, kind === "copy" ? 0 : Math.max(...sizes), bytes);
  };
}

const countedCopy = counted("copy", copy);

const backend: Backend<CpuStorage> & WorkspaceBackend = {
  name: "cpu",
  garbageCollected: true,
  holdsCustomDTypes: true,
  allocate: CpuStorage.allocate,
  adopt: CpuStorage.adopt,
  // Whole programs run in wasm. For the other dtypes, the core takes them step by step.
  supports: (op: Capability, dtype: DType): boolean => op !== "program" || isFloatDType(dtype),
  copy(source: CpuView, target: CpuView): void {
    if (!tryPermutation(source, target)) countedCopy(source, target);
  },
  unary: counted("elementwise", unary),
  binary: counted("elementwise", binary),
  reduce: counted("reduction", reduce),
  where: counted("elementwise", where),
  gather: counted("copy", gather),
  scatterAdd: counted("elementwise", scatterAdd),
  scan: counted("reduction", scan),
  argsort: counted("reduction", argsort),
  fft: counted("elementwise", fft),
  prepareGemm: preparePlainGemm,
  prepareProgram: (program: CheckedProgram, dtype: DType): Prepared<CpuStorage> =>
    new CpuProgram(program, dtype as FloatDType),
  prepareFactorization: (batch: FactorizationSpec, dtype: DType): Prepared<CpuStorage> =>
    countedBatch(prepareFactorization(batch, dtype), batch, dtype),
  [createWorkspace]: (dtype: FloatDType): CpuWorkspace => new CpuWorkspace(dtype),
};

/** The default device: ordinary typed arrays, with WebAssembly SIMD kernels or a BLAS. */
export const cpu: Device = createDevice(backend);
