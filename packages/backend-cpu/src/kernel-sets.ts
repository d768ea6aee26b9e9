/**
 * The kernels that most of a page's size would go to. The core asks for each set where it needs it,
 * so that a bundler drops the others.
 */
import {
  type Device,
  type DType,
  DTypeError,
  definitionOf,
  type FloatDType,
  isFloatDType,
} from "@unitensor/core-storage";
import type { CheckedProgram, FactorizationSpec, Prepared } from "@unitensor/core-storage/backend";
import { createWorkspace } from "@unitensor/core-storage/internal";
import { backend, counted, countedCopy, device } from "./backend.js";
import { tryPermutation } from "./blocks/permutation.js";
import { preparePlainGemm } from "./blocks/plain-gemm.js";
import { CpuProgram } from "./blocks/program.js";
import { hasCustomMethod, prepareCustomFactorization } from "./custom/factorizations.js";
import type { CpuView } from "./elementwise/lines.js";
import { CpuFactorization } from "./factorizations/batch.js";
import { countedBatch } from "./factorizations/workload.js";
import { fft } from "./fourier/transform.js";
import { elementaryModule } from "./generated/simd.js";
import { SimdModule } from "./simd/kernels.js";
import { useModuleOfElementaryOps } from "./simd/maps.js";
import type { CpuStorage } from "./storage.js";
import { useSolverModules } from "./wasm/modules.js";
import { CpuWorkspace } from "./workspace/workspace.js";

export function useElementaryKernels(): void {
  useModuleOfElementaryOps(new SimdModule(elementaryModule));
}

export function useFourierKernels(): void {
  backend.fft ??= counted("elementwise", fft);
}

export function useProductKernels(): void {
  if (backend.prepareProgram) return;
  backend.prepareGemm = preparePlainGemm;
  backend.prepareProgram = (program: CheckedProgram, dtype: DType): Prepared<CpuStorage> =>
    new CpuProgram(program, dtype as FloatDType);
  backend.copy = (source: CpuView, target: CpuView): void => {
    if (!tryPermutation(source, target)) countedCopy(source, target);
  };
}

function prepareFactorization(batch: FactorizationSpec, dtype: DType): Prepared<CpuStorage> {
  if (isFloatDType(dtype)) return new CpuFactorization(batch, dtype);
  if (definitionOf(dtype) && hasCustomMethod(batch.kind))
    return prepareCustomFactorization(batch, dtype);
  throw new DTypeError(
    "MISSING_OPERATION",
    `${batch.kind}: the dtype ${dtype} has no "${batch.kind}". Convert with astype().`,
  );
}

export function useFactorizationKernels(): void {
  useSolverModules();
  backend.prepareFactorization ??= (batch: FactorizationSpec, dtype: DType): Prepared<CpuStorage> =>
    countedBatch(prepareFactorization(batch, dtype), batch, dtype);
}

export function useAllKernels(): Device {
  useElementaryKernels();
  useFourierKernels();
  useProductKernels();
  useFactorizationKernels();
  backend[createWorkspace] ??= (dtype: FloatDType): CpuWorkspace => new CpuWorkspace(dtype);
  return device;
}

/** The default device: ordinary typed arrays, with WebAssembly SIMD kernels or a BLAS. */
export const cpu: Device = /* @__PURE__ */ useAllKernels();
