import { UnitensorError } from "@unitensor/core-storage";

export type ModelErrorCode =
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
  | "CHAIN_MISMATCH";

/** Sites, states or terms do not make a valid model. */
export class ModelError extends UnitensorError<ModelErrorCode> {
  /** The position of the entry at fault, if it came in a list of terms, states or quantities. */
  readonly index: number | undefined;

  constructor(code: ModelErrorCode, message: string, index?: number) {
    super(code, message);
    this.index = index;
  }
}
