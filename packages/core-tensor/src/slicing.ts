import { cpu } from "@unitensor/backend-cpu";
import { checkInteger, invalidArgument } from "@unitensor/core-storage/validation";
import { fromScalars } from "./impl/elements.js";
import type { TensorImpl } from "./impl/tensor-impl.js";
import * as views from "./impl/views.js";
import { select, take } from "./primitives.js";

export type SliceIndex = number | string | readonly number[];

/** A list of indices from a user, as an array on the CPU. */
export function indexList(op: string, list: readonly number[]): TensorImpl {
  return fromScalars(
    op,
    Array.from(list, (index) => checkInteger(op, "an index", index)),
    [list.length],
    "float64",
    cpu,
  );
}

export function slice(source: TensorImpl, indices: readonly SliceIndex[]): TensorImpl {
  const basic = indices.map((index) => (Array.isArray(index) ? ":" : (index as number | string)));
  const lists = indices.filter((index) => Array.isArray(index));
  // NumPy would pair the entries of two lists, and others cross them, so neither is guessed.
  if (lists.length > 1)
    throw invalidArgument(
      "slice",
      "the number of index lists",
      "at most 1, so chain two slices",
      lists.length,
    );
  const view = select(source, (array) => views.slice(array, basic));
  if (lists.length === 0) return view;

  using whole = view;
  const place = indices.indexOf(lists[0]);
  const ranges = (part: readonly (number | string)[]): number =>
    part.filter((index) => typeof index === "string").length;
  const axis = basic.slice(0, place).includes("...")
    ? whole.shape.length - ranges(basic.slice(place))
    : ranges(basic.slice(0, place));
  using list = indexList("slice", lists[0]);
  return take("slice", whole, list, axis);
}
