import { checkNoOptions, describe, invalidArgument } from "@unitensor/core-storage/validation";
import type { CreationOptions, Tensor } from "@unitensor/core-tensor";
import { overLimit } from "../runtime/machine.js";
import { Bond } from "../structure/bond.js";
import { U1 } from "../symmetry/symmetry.js";
import { matrixOf } from "./matrix.js";
import { type SpinComponent, spinEntry } from "./spin-entries.js";

const MAX_SPIN = 1000;

/** The positions of the 2S + 1 states. */
function statesOf(op: string, total: number): number[] {
  if (typeof total !== "number" || !Number.isInteger(2 * total) || total < 0)
    throw invalidArgument(op, "the spin", "one of 0, 0.5, 1, 1.5 and so on", total);
  if (total > MAX_SPIN) throw overLimit(op, `the spin is ${total}, but the most is ${MAX_SPIN}.`);
  return Array.from({ length: 2 * total + 1 }, (_, state) => state);
}

function spinMatrix(
  op: "spin" | "pauli",
  total: number,
  component: SpinComponent,
  options: CreationOptions,
): Tensor {
  const [known, factor] = op === "spin" ? [["x", "y", "z", "+", "-"], 1] : [["x", "y", "z"], 2];
  const states = statesOf(op, total);
  if (!known.includes(component))
    throw invalidArgument(op, "the component", `one of ${describe(known)}`, component);
  const rows = states.map((row) =>
    states.map((column) => {
      const { re, im } = spinEntry(total, component, row, column);
      return component === "y" ? { re, im: factor * im } : factor * re;
    }),
  );
  return matrixOf(op, rows, options);
}

/** A component of a spin of size `total`, with ħ = 1. The states descend from m = `total`. Only `"y"` is complex. */
export function spin(
  total: number,
  component: SpinComponent,
  options: CreationOptions = {},
): Tensor {
  return spinMatrix("spin", total, component, options);
}

export function pauli(component: "x" | "y" | "z", options: CreationOptions = {}): Tensor {
  return spinMatrix("pauli", 0.5, component, options);
}

/** The incoming bond for the states of `spin`, with 2m as their U(1) charge. */
export function spinBond(total: number): Bond {
  checkNoOptions("spinBond", arguments, 1);
  const sectors = statesOf("spinBond", total).map((state) => ({
    charge: [2 * (total - state)],
    dim: 1,
  }));
  return new Bond("in", Object.freeze([U1]), sectors);
}
