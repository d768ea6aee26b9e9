import type { FloatArray } from "@unitensor/core-storage";
import { checkInteger, checkNumber, checkOptions } from "@unitensor/core-storage/validation";
import { mapped } from "../runtime/lists.js";
import { KEY_SYNONYMS } from "../runtime/synonyms.js";
import type { Charge } from "../symmetry/symmetry.js";

/**
 * Which singular values to keep, across all charge sectors. Without any rule, all are kept. With `SU2`, a value counts once for
 * each of its 2j + 1 states, and those stay or go together.
 */
export interface Truncation {
  /** Keeps at most this many. It wins every conflict, unless not even the first `SU2` multiplet fits. */
  readonly maxDim?: number;
  /** Keeps at least this many, if they exist. 1 if left out. */
  readonly minDim?: number;
  /** Drops the smallest, while their squares sum to at most this share of all squares. */
  readonly maxDiscardedWeight?: number;
  /** Drops those that are smaller than this. */
  readonly minSingularValue?: number;
  /** Keeps at least this many in each sector, if they exist: one number, or one for each charge. */
  readonly minPerSector?: number | ((charge: Charge) => number);
  /**
   * Neighbours that differ by at most this fraction of the larger form a multiplet. One that lies
   * across the cut is dropped whole, unless nothing would remain. Where that would go below
   * `minDim`, it is kept whole if `maxDim` allows.
   */
  readonly keepMultiplets?: number;
}

/** The smallest valid value of each rule. */
const counts = { maxDim: 1, minDim: 0, minPerSector: 0 } as const;
const bounds = { maxDiscardedWeight: 0, minSingularValue: 0, keepMultiplets: 0 } as const;
export const truncationKeys = Object.keys({ ...counts, ...bounds }) as (keyof Truncation)[];

export function checkTruncation(op: string, rules: Truncation): void {
  checkOptions(op, rules, truncationKeys, KEY_SYNONYMS);
  for (const [table, check] of [
    [counts, checkInteger],
    [bounds, checkNumber],
  ] as const) {
    for (const [key, min] of Object.entries(table)) {
      const value = rules[key as keyof Truncation];
      const isExempt =
        key === "maxDim"
          ? value === Infinity
          : key === "minPerSector" && typeof value === "function";
      if (value !== undefined && !isExempt) check(op, `truncate.${key}`, value, min);
    }
  }
}

export interface Selection {
  /** For each sector, how many of its largest values stay. */
  readonly kept: number[];
  /** Both lists have a value once for each of its states. */
  readonly singularValues: Float64Array;
  readonly discardedValues: Float64Array;
  readonly discardedWeight: number;
  readonly norm: number;
}

/** For values that descend. They are divided by `unit` so that squares cannot overflow, and summed from the smallest up. */
function sumOfSquares(values: FloatArray, unit: number): number {
  let sum = 0;
  for (let i = values.length - 1; i >= 0; i--) sum += (values[i] / unit) ** 2;
  return sum;
}

/** How many of `values`, which descend, the bounds on size and weight would keep. */
function countWithinBounds(
  values: Float64Array,
  rules: Truncation,
  { unit, total, unseenWeight, scale }: Record<"unit" | "total" | "unseenWeight" | "scale", number>,
): number {
  const { minSingularValue = 0, maxDiscardedWeight = -1 } = rules;
  let count = values.length;
  for (let discarded = unseenWeight; count > 0; count--) {
    const value = values[count - 1];
    discarded += (value / unit) ** 2 / total;
    const light = discarded <= maxDiscardedWeight && (maxDiscardedWeight > 0 || value === 0);
    if (value >= scale * minSingularValue && !light) break;
  }
  return count;
}

/** How many of `values`, which descend, are kept besides the `reserved` ones that `minPerSector` keeps. */
function countKept(
  values: Float64Array,
  reserved: number,
  withinBounds: number,
  rules: Truncation,
): number {
  const { maxDim = Infinity, minDim = 1, keepMultiplets } = rules;
  const most = Math.min(maxDim - reserved, values.length);
  const fewest = Math.min(minDim - reserved, most);
  const count = Math.min(Math.max(withinBounds, fewest), most);
  if (keepMultiplets === undefined) return count;

  const splitsMultiplet = (cut: number): boolean =>
    cut > 0 &&
    cut < values.length &&
    values[cut - 1] - values[cut] <= keepMultiplets * values[cut - 1];
  let [below, above] = [count, count];
  while (splitsMultiplet(below)) below--;
  while (splitsMultiplet(above)) above++;
  if (below < fewest && above <= most) return above;
  return below + reserved > 0 ? below : count;
}

/** The singular values of all sectors. */
export interface Spectrum {
  readonly charges: readonly Charge[];
  /** For each charge, descending. */
  readonly values: readonly FloatArray[];
  /** For each charge, how many states have each of its values. One if left out. */
  readonly sizes?: readonly number[];
  /** The norm of the whole tensor, if only its largest values are listed. */
  readonly norm?: number;
}

/** The positions of magnitudes from the largest down, and those magnitudes. Of equal ones the later comes first, which of x and −x in an ascending list is the positive one. */
export function byMagnitude(magnitudes: Float64Array): { order: number[]; sorted: Float64Array } {
  const order = [...magnitudes.keys()].sort((i, j) => magnitudes[j] - magnitudes[i] || j - i);
  return { order, sorted: magnitudes.toSorted().reverse() };
}

/** All values in one list, descending. */
function merged(lists: Spectrum["values"]): Float64Array {
  const all = new Float64Array(lists.reduce((count, { length }) => count + length, 0));
  for (let i = 0, start = 0; i < lists.length; start += lists[i++].length) all.set(lists[i], start);
  return all.sort().reverse();
}

/** How many of the `largest` values, which descend, each list has. Lower sectors win ties. */
function sharesOf(lists: Spectrum["values"], largest: Float64Array): number[] {
  const least = largest.at(-1) ?? Infinity;
  let ties = largest.length - Math.max(0, largest.indexOf(least));
  return mapped(lists, (values) => {
    let count = 0;
    while (values[count] > least || (values[count] === least && ties-- > 0)) count++;
    return count;
  });
}

/** The rules for sectors whose values are single states. */
function selectStates(
  op: string,
  { charges, values: spectra, norm = 0 }: Spectrum,
  rules: Truncation,
  as: "given" | "normalised",
): Selection {
  const { maxDim = Infinity, minPerSector = 0 } = rules;
  const floors = mapped(charges, (charge) =>
    typeof minPerSector === "number"
      ? minPerSector
      : checkInteger(op, "the result of truncate.minPerSector", minPerSector([...charge]), 0),
  );
  const all = merged(spectra);
  const unit = all[0] || 1;
  const seen = sumOfSquares(all, unit);
  const unseen = Math.max(0, (norm / unit) ** 2 - seen);
  const total = seen + unseen || 1;
  const unseenWeight = unseen / total;

  const headsOf = (counts: number[]): FloatArray[] =>
    spectra.map((own, i) => own.subarray(0, counts[i]));
  const isPlain = minPerSector === 0;
  const reserved = isPlain
    ? floors
    : sharesOf(headsOf(floors), merged(headsOf(floors)).subarray(0, maxDim));
  const tails = isPlain ? spectra : spectra.map((values, i) => values.subarray(reserved[i]));
  const others = isPlain ? all : merged(tails);
  const whole = unit * Math.sqrt(seen + unseen);
  const scale = as === "given" ? 1 : whole;
  const withinBounds = countWithinBounds(others, rules, { unit, total, unseenWeight, scale });
  const count = Math.max(0, countKept(others, all.length - others.length, withinBounds, rules));
  const kept = mapped(sharesOf(tails, others.subarray(0, count)), (more, i) => reserved[i] + more);
  const discardedValues = others.subarray(count);
  const discardedWeight = unseenWeight + sumOfSquares(discardedValues, unit) / total;
  const singularValues = isPlain ? all.subarray(0, count) : merged(headsOf(kept));
  return { kept, singularValues, discardedValues, discardedWeight, norm: whole };
}

/** Each value `size` times in a row. */
export function repeated(values: FloatArray, size: number): Float64Array {
  const all = new Float64Array(values.length * size);
  for (let i = 0; i < values.length; i++) all.fill(values[i], i * size, (i + 1) * size);
  return all;
}

/** Applies the rules to the values as they are, or as if their norm were 1. */
export function select(
  op: string,
  spectrum: Spectrum,
  rules: Truncation,
  as: "given" | "normalised" = "given",
): Selection {
  const { sizes = [] } = spectrum;
  if (sizes.every((size) => size === 1)) return selectStates(op, spectrum, rules, as);
  const values = mapped(spectrum.values, (own, i) => repeated(own, sizes[i]));
  const states = selectStates(op, { ...spectrum, values }, rules, as);
  // A multiplet across the cut stays whole if there is room for it, or if nothing else would stay.
  const kept = mapped(states.kept, (count, i) => Math.floor(count / sizes[i]));
  let total = kept.reduce((sum, count, i) => sum + count * sizes[i], 0);
  for (const [i, size] of sizes.entries())
    if (
      states.kept[i] % size !== 0 &&
      (total === 0 || total + size <= (rules.maxDim ?? Infinity))
    ) {
      kept[i]++;
      total += size;
    }
  const discardedValues = merged(mapped(values, (own, i) => own.subarray(kept[i] * sizes[i])));
  const weightOf = (list: Float64Array): number => sumOfSquares(list, states.norm || 1);
  const unseen = spectrum.norm ? states.discardedWeight - weightOf(states.discardedValues) : 0;
  return {
    kept,
    singularValues: merged(mapped(values, (own, i) => own.subarray(0, kept[i] * sizes[i]))),
    discardedValues,
    discardedWeight: Math.max(0, unseen) + weightOf(discardedValues),
    norm: states.norm,
  };
}
