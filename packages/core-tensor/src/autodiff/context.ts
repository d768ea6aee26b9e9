import type { Tensor } from "../tensor.js";
import type { Recorded, Slot } from "./graph.js";

/** What a rule knows of one recorded op. */
export interface Context<Parameters = object> {
  readonly parameters: Parameters;
  readonly inputs: readonly Slot[];
  readonly outputs: readonly Slot[];
  /** Computes what the gradients of all inputs share, for the first that asks. */
  once<T>(compute: () => T): T;
  /** The gradient by an output, the first if left out: zeros if nothing depends on it. */
  cotangent(index?: number): Tensor;
  /** Whether anything depends on an output. */
  isUsed(index: number): boolean;
  /** Whether the gradient by an input leads to one that was asked for. */
  isNeeded(index: number): boolean;
  /** The value of an input or an output that was kept. */
  input(index?: number): Tensor;
  output(index?: number): Tensor;
}

/**
 * Gives the gradient by the input at `index`. It may be broadcast, or complex for a real input, or
 * on the result's device: the caller sums, casts and moves it. Rules use the public ops, so that
 * they can be differentiated in turn.
 */
export type Rule<Parameters = object> = (context: Context<Parameters>, index: number) => Tensor;

/** A rule for each op, so that a missing one fails to compile. `null` is for ops whose results are no floats. */
export type Rules<Op extends keyof Recorded> = {
  readonly [Name in Op]: Rule<Recorded[Name]> | null;
};
