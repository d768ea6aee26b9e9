import { DeviceError } from "@unitensor/core-storage";
import { describe } from "@unitensor/core-storage/validation";

export function unavailable(path: string, cause: Error): DeviceError {
  return new DeviceError(
    "BLAS_UNAVAILABLE",
    `The BLAS library ${describe(path)} cannot be used: ${cause.message}. Name an ` +
      'OpenBLAS or an MKL, or set UNITENSOR_BLAS to "auto" or "off".',
    { cause },
  );
}
