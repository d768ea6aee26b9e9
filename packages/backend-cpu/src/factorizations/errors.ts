/** How factorisations fail. `subject` names the op and the matrix. */
import {
  dtypes,
  type FloatArray,
  type FloatDType,
  LimitError,
  NumericalError,
} from "@unitensor/core-storage";
import type { FactorizationKind } from "@unitensor/core-storage/backend";

export const subjectOf = (kind: FactorizationKind, rows: number, columns: number): string =>
  `${kind}: the ${rows} by ${kind === "solve" ? rows : columns} matrix`;

export function notFinite(subject: string, entries: FloatArray): NumericalError {
  return new NumericalError(
    "NOT_FINITE",
    `${subject} holds ${entries.find((entry) => !Number.isFinite(entry))}, but every entry must be finite. Look for an ` +
      "overflow or a division by zero in the steps that made it.",
  );
}

export function overflow(subject: string, dtype: FloatDType): NumericalError {
  return new NumericalError(
    "NOT_FINITE",
    `${subject} has factors too large for ${dtype}. Scale it down first.`,
  );
}

export function singular(subject: string): NumericalError {
  return new NumericalError(
    "SINGULAR",
    `${subject} is singular to working precision. For a least-squares answer, use lstsq() or pinv().`,
  );
}

export function notHermitian(subject: string, defect?: number): NumericalError {
  const amount = defect === undefined ? "" : ` by ${defect.toPrecision(2)} times its largest entry`;
  return new NumericalError(
    "NOT_HERMITIAN",
    `${subject} differs from its conjugate transpose${amount}, but must be Hermitian. If that is ` +
      "rounding error, pass the mean of the two.",
  );
}

/** `defect` is the largest entry of a - aᴴ over that of a. */
export function checkDefect(subject: string, dtype: FloatDType, defect: number): void {
  if (defect > Math.sqrt(dtypes[dtype].epsilon)) throw notHermitian(subject, defect);
}

export function noConvergence(subject: string): NumericalError {
  return new NumericalError(
    "NO_CONVERGENCE",
    `${subject} defeated every method. That is a fault of ours: please report it, with the matrix.`,
  );
}

export function beyondWasm(subject: string, bytes: number, remedy: string): LimitError {
  return new LimitError(
    "LIMIT_EXCEEDED",
    `${subject} takes ${(bytes / 2 ** 30).toFixed(1)} GiB with its work space, but the wasm kernels can ` +
      `address 4 GiB. ${remedy}, or use a 32-bit dtype.`,
  );
}
