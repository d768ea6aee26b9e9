import { ShapeError } from "@unitensor/core-storage";
import { describe, invalidArgument } from "@unitensor/core-storage/validation";
import type { Shape } from "../shape.js";

/** The index on every axis. Those that `...` stands for are named by their distance from its end. */
export interface Subscripts {
  readonly inputs: readonly (readonly string[])[];
  readonly output: readonly string[];
  readonly sizes: ReadonlyMap<string, number>;
}

const TERM = /^\p{L}*(\.\.\.)?\p{L}*$/u;

const broadcastIndices = (count: number): string[] =>
  Array.from({ length: count }, (_, i) => `...${count - i}`);

function expand(term: string, count: number): string[] {
  const [before, after] = term.split("...");
  return after === undefined ? [...before] : [...before, ...broadcastIndices(count), ...after];
}

export function parseSubscripts(text: string, shapes: readonly Shape[]): Subscripts {
  const op = "einsum";
  const refuse = (rule: string): Error => invalidArgument(op, "the subscripts", rule, text);
  const [left, right, surplus] =
    typeof text === "string" ? text.replace(/\s/g, "").split("->") : ["?"];
  const terms = left.split(",");
  if (surplus !== undefined || ![...terms, right ?? ""].every((term) => TERM.test(term)))
    throw refuse('letters and "...", as in "ij,jk->ik"');
  if (terms.length !== shapes.length)
    throw refuse(`one term for each of the ${shapes.length} operands`);

  const sizes = new Map<string, number>();
  const inputs = terms.map((term, i) => {
    const shape = shapes[i];
    const indices = expand(term, Math.max(shape.length - [...term.replace("...", "")].length, 0));
    if (indices.length !== shape.length) {
      throw new ShapeError(
        "SHAPE_MISMATCH",
        `${op}: operand ${i} has the shape ${describe(shape)}, which does not fit ${describe(term)}.`,
      );
    }
    indices.forEach((index, axis) => {
      const known = sizes.get(index) ?? 1;
      // A size of 1 broadcasts between operands, but not within one.
      if (
        shape[indices.indexOf(index)] !== shape[axis] ||
        (known !== shape[axis] && known !== 1 && shape[axis] !== 1)
      ) {
        throw new ShapeError(
          "SHAPE_MISMATCH",
          `${op}: the index ${describe(index)} has the size ${known}, and in operand ${i} the size ${shape[axis]}.`,
        );
      }
      if (known === 1) sizes.set(index, shape[axis]);
    });
    return indices;
  });

  const all = inputs.flat();
  const hidden = [...sizes.keys()].filter((index) => index.startsWith("...")).length;
  const single = all.filter(
    (index) => !index.startsWith("...") && all.indexOf(index) === all.lastIndexOf(index),
  );
  const output = expand(right ?? `...${single.sort().join("")}`, hidden);
  if (new Set(output).size < output.length || !output.every((index) => sizes.has(index)))
    throw refuse("such that each output index comes once, and is an input's");
  if (hidden > 0 && right?.includes("...") === false)
    throw refuse('such that the output has "..." where an input uses it');
  return { inputs, output, sizes };
}
