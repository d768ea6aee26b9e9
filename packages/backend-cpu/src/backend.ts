import type { Device, DType } from "@unitensor/core-storage";
import {
  type Backend,
  type CheckedProgram,
  createDevice,
  type FactorizationSpec,
  type Prepared,
} from "@unitensor/core-storage/backend";
import { CpuProgram } from "./blocks/program.js";
import { binary, copy, reduce, unary } from "./elementwise/ops.js";
import { CpuFactorization } from "./factorizations/batch.js";
import { CpuStorage } from "./storage.js";

const backend: Backend<CpuStorage> = {
  name: "cpu",
  garbageCollected: true,
  allocate: CpuStorage.allocate,
  adopt: CpuStorage.adopt,
  supports: (): boolean => true,
  copy,
  unary,
  binary,
  reduce,
  prepareProgram: (program: CheckedProgram, dtype: DType): Prepared<CpuStorage> =>
    new CpuProgram(program, dtype),
  prepareFactorization: (batch: FactorizationSpec, dtype: DType): Prepared<CpuStorage> =>
    new CpuFactorization(batch, dtype),
};

/** The default device: ordinary typed arrays, with WebAssembly SIMD kernels or the system's BLAS. */
export const cpu: Device = createDevice(backend);
