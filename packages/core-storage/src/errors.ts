const errorBrand = Symbol.for("unitensor.error");

/**
 * The base of every error that the library throws. Its class and `code` are stable; its wording is
 * not.
 */
export class UnitensorError<Code extends string = string> extends Error {
  readonly code: Code;

  constructor(code: Code, message: string, options?: ErrorOptions) {
    super(message, options);
    this.name = new.target.name;
    this.code = code;
    Object.defineProperty(this, errorBrand, { value: true });
  }

  /** Makes `instanceof UnitensorError` hold for errors from a second copy of the core too. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    if (typeof value !== "object" || value === null) return false;
    // biome-ignore lint/complexity/noThisInStatic: `this` is the subclass being tested for.
    const { prototype } = this;
    if (prototype === UnitensorError.prototype) return errorBrand in value;
    return Object.prototype.isPrototypeOf.call(prototype, value);
  }
}

/** An argument or option has the wrong type or value. */
export class ArgumentError extends UnitensorError<
  | "INVALID_ARGUMENT"
  | "UNKNOWN_OPTION"
  | "DISPOSED"
  | "FOREIGN_HANDLE"
  | "ASYNC_CALLBACK"
  | "UNINITIALIZED"
  | "READ_ONLY"
> {}

/** Shapes, axes or indices do not fit. */
export class ShapeError extends UnitensorError<
  "INVALID_SHAPE" | "SHAPE_MISMATCH" | "INVALID_AXIS" | "INDEX_OUT_OF_RANGE"
> {}

/** A dtype is unknown, does not suit an op, or cannot hold a value. */
export class DTypeError extends UnitensorError<
  "UNKNOWN_DTYPE" | "DTYPE_MISMATCH" | "LOSSY_CAST" | "MISSING_OPERATION"
> {}

/** Operands lie on different devices, or a device cannot do what is asked. */
export class DeviceError extends UnitensorError<
  | "DEVICE_MISMATCH"
  | "SYNC_READ_UNAVAILABLE"
  | "BLAS_UNAVAILABLE"
  | "WORKER_FAILED"
  | "NO_ADAPTER"
  | "DEVICE_FAILED"
  | "DEVICE_LOST"
> {}

/** The values rule out a computation. */
export class NumericalError extends UnitensorError<
  | "NOT_FINITE"
  | "NOT_HERMITIAN"
  | "NO_CONVERGENCE"
  | "ZERO_NORM"
  | "SINGULAR"
  | "NOT_POSITIVE_DEFINITE"
> {}

/** A gradient cannot be taken, or a write would make one wrong. */
export class GradientError extends UnitensorError<"NOT_DIFFERENTIABLE" | "NEEDED_BY_GRADIENT"> {}

/** A stated limit, or the memory of the machine, would be passed. */
export class LimitError extends UnitensorError<"LIMIT_EXCEEDED" | "OUT_OF_MEMORY"> {}

/** Runs `work`, and changes the message of any of our errors that it throws. */
export function rewordingErrors<T>(work: () => T, reword: (message: string) => string): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof UnitensorError) {
      const { message } = error;
      error.message = reword(message);
      error.stack = error.stack?.replace(message, () => error.message);
    }
    throw error;
  }
}
