import { type Device, DeviceError, NumericalError, UnitensorError } from "@unitensor/core-storage";
import { checkInteger, describe, invalidArgument } from "@unitensor/core-storage/validation";

/** Labels, bonds or charges do not fit together. */
export class LegError extends UnitensorError<
  | "LEG_MISSING"
  | "LEG_DUPLICATE"
  | "LEG_DIRECTION"
  | "LEG_MISMATCH"
  | "LEG_NOT_FUSED"
  | "CHARGE_MISMATCH"
  | "FORBIDDEN_ENTRY"
  | "NOT_ABELIAN"
> {}

/** For a call that has a meaning only with abelian symmetries. */
export function notAbelian(op: string, cause: string, remedy: string): LegError {
  return new LegError("NOT_ABELIAN", `${op}: with SU2, ${cause}. ${remedy}.`);
}

/** A signal stopped the work. The `cause` is the signal's reason. */
export class AbortError extends UnitensorError<"ABORTED"> {}

export function zeroNorm(op: string, subject: string): NumericalError {
  return new NumericalError(
    "ZERO_NORM",
    `${op}: ${subject} is zero, and so cannot be normalised. Check its entries and its charges.`,
  );
}

/** The text of a network has a mistake. */
export class ParseError extends UnitensorError<"INVALID_NETWORK"> {
  /** Counted from 1. */
  readonly line: number;

  constructor(op: string, line: number, cause: string) {
    super("INVALID_NETWORK", `${op}: line ${line}: ${cause}`);
    this.line = line;
  }
}

export function checkSameDevice(
  op: string,
  a: Device,
  b: Device,
  names: readonly [string, string],
): void {
  if (a === b) return;
  throw new DeviceError(
    "DEVICE_MISMATCH",
    `${op}: ${names[0]} is on the device ${describe(a.name)} and ${names[1]} on ${describe(b.name)}, but ` +
      "both must be on one. Move one with to().",
  );
}

/** Returns `value` if it is an integer from 1 to `most`, and throws otherwise. */
export function checkUpTo(op: string, name: string, value: unknown, most: number): number {
  if (checkInteger(op, name, value, 1) <= most) return value as number;
  throw invalidArgument(op, name, `at most ${most}`, value);
}
