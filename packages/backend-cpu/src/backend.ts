import {
  type Device,
  type DType,
  DTypeError,
  definitionOf,
  type FloatDType,
  isFloatDType,
} from "@unitensor/core-storage";
import {
  type Backend,
  type Capability,
  type CheckedProgram,
  createDevice,
  type FactorizationSpec,
  type Prepared,
} from "@unitensor/core-storage/backend";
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
import { CpuStorage } from "./storage.js";

function prepareFactorization(batch: FactorizationSpec, dtype: DType): Prepared<CpuStorage> {
  if (isFloatDType(dtype)) return new CpuFactorization(batch, dtype);
  if (definitionOf(dtype) && hasCustomMethod(batch.kind))
    return prepareCustomFactorization(batch, dtype);
  throw new DTypeError(
    "MISSING_OPERATION",
    `${batch.kind}: the dtype ${dtype} has no "${batch.kind}". Convert with astype().`,
  );
}

const backend: Backend<CpuStorage> = {
  name: "cpu",
  garbageCollected: true,
  holdsCustomDTypes: true,
  allocate: CpuStorage.allocate,
  adopt: CpuStorage.adopt,
  // Whole programs run in wasm. For the other dtypes, the core takes them step by step.
  supports: (op: Capability, dtype: DType): boolean => op !== "program" || isFloatDType(dtype),
  copy(source: CpuView, target: CpuView): void {
    if (!tryPermutation(source, target)) copy(source, target);
  },
  unary,
  binary,
  reduce,
  where,
  gather,
  scatterAdd,
  scan,
  argsort,
  prepareGemm: preparePlainGemm,
  prepareProgram: (program: CheckedProgram, dtype: DType): Prepared<CpuStorage> =>
    new CpuProgram(program, dtype as FloatDType),
  prepareFactorization,
};

/** The default device: ordinary typed arrays, with WebAssembly SIMD kernels or the system's BLAS. */
export const cpu: Device = createDevice(backend);
