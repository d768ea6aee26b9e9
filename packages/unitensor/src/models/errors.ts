import { UnitensorError } from "@unitensor/core-storage";
import { describe } from "@unitensor/core-storage/validation";

/** Sites, states or terms do not make a valid model. */
export class ModelError extends UnitensorError<
  | "UNKNOWN_SITE"
  | "UNKNOWN_LATTICE"
  | "UNKNOWN_QUANTITY"
  | "UNKNOWN_STATE"
  | "UNKNOWN_OPERATOR"
  | "SITE_OUT_OF_RANGE"
  | "INVALID_TERM"
  | "NOT_CONSERVED"
  | "NOT_HERMITIAN"
  | "NOT_NEIGHBOURS"
  | "CHAIN_MISMATCH"
> {
  /** The position of the entry at fault, if it came in a list of terms, states or quantities. */
  readonly index: number | undefined;

  constructor(code: ModelError["code"], message: string, index?: number) {
    super(code, message);
    this.index = index;
  }
}

export function noSuchSite(op: string, i: number, length: number, index?: number): ModelError {
  const message = `${op}: there is no site ${describe(i)}. Use an integer from 0 to ${length - 1}.`;
  return new ModelError("SITE_OUT_OF_RANGE", message, index);
}

/** For an operator that is asked of a state whose total spin is conserved, and is no scalar. */
export function notInvariant(op: string, subject: string): ModelError {
  return new ModelError(
    "NOT_CONSERVED",
    `${op}: ${subject} is not invariant under spin rotations, and a state that conserves S stands for a whole multiplet. ` +
      'Use a scalar such as [S, S] or Ntot, or conserve Sz. In a program, state.conserving(["Sz"]) converts the state.',
  );
}
