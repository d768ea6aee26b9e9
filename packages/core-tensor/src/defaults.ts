import { cpu } from "@unitensor/backend-cpu/internal";
import { checkDType, type Device, type DType } from "@unitensor/core-storage";
import { backendOf } from "@unitensor/core-storage/backend";
import {
  callSynchronously,
  checkNoOptions,
  checkOptional,
  checkOptions,
  invalidArgument,
} from "@unitensor/core-storage/validation";

/** The dtypes that can be the default. */
export type DefaultDType = "float32" | "float64";

/** What a new tensor holds, and where. */
export interface CreationOptions<D extends DType = DType> {
  /** float64, unless `withDefaults` says otherwise. */
  readonly dtype?: D;
  /** The CPU, unless `withDefaults` says otherwise. */
  readonly device?: Device;
  /** Makes it a tensor that `grad` can differentiate by. */
  readonly requiresGrad?: boolean;
}

/** A dtype and a device. */
export type Placement = Required<Omit<CreationOptions, "requiresGrad">>;

let defaults: Placement = { dtype: "float64", device: cpu };

/** Checks the options of a creation function, which may have `more` keys, and fills in the defaults. */
export function resolveCreation<Options extends CreationOptions>(
  op: string,
  options: Options,
  more: readonly (keyof Options & string)[] = [],
): Placement {
  checkOptions(op, options, ["dtype", "device", "requiresGrad", ...more]);
  checkOptional(op, "requiresGrad", options.requiresGrad, "boolean");
  const { dtype = defaults.dtype, device = defaults.device } = options;
  backendOf(device, op);
  return { dtype: checkDType(op, dtype), device };
}

/**
 * Runs `compute` with another default device or float dtype for the creation functions. The old
 * defaults return when it ends, also by a throw.
 *
 * @throws {ArgumentError} If `compute` is asynchronous.
 */
export function withDefaults<T>(
  options: Omit<CreationOptions<DefaultDType>, "requiresGrad">,
  compute: () => T,
): T {
  const op = "withDefaults";
  checkNoOptions(op, arguments, 2);
  checkOptions(op, options, ["dtype", "device"]);
  const inner = resolveCreation(op, options);
  if (inner.dtype !== "float32" && inner.dtype !== "float64") {
    throw invalidArgument(op, "dtype", '"float32" or "float64"', inner.dtype);
  }
  const outer = defaults;
  defaults = inner;
  try {
    return callSynchronously(op, compute, "Create the tensors inside it, and await outside.");
  } finally {
    defaults = outer;
  }
}
