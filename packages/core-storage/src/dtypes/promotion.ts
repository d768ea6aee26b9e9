import { DTypeError } from "../errors.js";
import { definitionOf, ruleOf } from "./registry.js";
import { type BuiltinDType, dtypes } from "./table.js";
import type { DType } from "./types.js";

/** For each dtype, itself and all above it in the lattice, in the order of the table. */
const upperSets = new Map<DType, Set<BuiltinDType>>();
const names = Object.keys(dtypes) as BuiltinDType[];
for (const name of names.toReversed()) {
  const reaches = (other: BuiltinDType): boolean =>
    other === name || dtypes[name].widensTo.some((next) => upperSets.get(next)?.has(other));
  upperSets.set(name, new Set(names.filter(reaches)));
}

/**
 * The dtype in which NumPy 2 combines the two. A custom dtype takes in the real built-in ones if it
 * has `fromNumber`.
 *
 * @throws {DTypeError} If there is none.
 */
export function promote(a: DType, b: DType, op = "promote"): DType {
  if (a === b) return a;
  const [first, second] = [upperSets.get(a), upperSets.get(b)];
  for (const name of first ?? []) if (second?.has(name)) return name;
  const [custom, other] = first ? [b, a] : [a, b];
  if (upperSets.has(other) && ruleOf(other).kind !== "complex" && definitionOf(custom)?.fromNumber)
    return custom;
  throw new DTypeError(
    "DTYPE_MISMATCH",
    `${op}: no dtype holds both ${a} and ${b}. Convert one with astype().`,
  );
}
