/** How factorisations fail. `subject` names the op and the matrix. */
import { NumericalError } from "@unitensor/core-storage";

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

export function noConvergence(subject: string): NumericalError {
  return new NumericalError(
    "NO_CONVERGENCE",
    `${subject} defeated every method. That is a fault of ours: please report it, with the matrix.`,
  );
}
