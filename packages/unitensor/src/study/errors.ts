import { UnitensorError } from "@unitensor/core-tensor";

/** One fault of a model file. Lines and columns count from 1. */
export interface Mistake {
  readonly line: number;
  readonly column: number;
  /** The number of characters at fault. */
  readonly length?: number;
  readonly message: string;
}

/** Input that the user must correct. Its message is all that they need be shown. */
export class InputError extends UnitensorError<"BAD_INPUT"> {
  /** Those of a model file, from its top down. */
  readonly mistakes: readonly Mistake[];

  constructor(message: string, mistakes: readonly Mistake[] = []) {
    super("BAD_INPUT", message);
    this.mistakes = mistakes;
  }
}

/** Keeps text from a file from steering the terminal. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}]/gu, (character) => (character === "\t" ? " " : "\ufffd"));
}

/** An `InputError` of one line, which may quote a file or its name. */
export const refusal = (message: string): InputError => new InputError(printable(message));
