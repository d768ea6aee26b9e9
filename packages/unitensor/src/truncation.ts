import { checkInteger, checkNumber, checkOptions } from "@unitensor/core-storage/validation";

/** Which singular values to keep, across all charge sectors. Without any rule, all are kept. */
export interface Truncation {
  /** Keeps at most this many. It wins every conflict. */
  readonly maxDim?: number;
  /** Keeps at least this many, if they exist. 1 if left out. */
  readonly minDim?: number;
  /** Drops the smallest, while their squares sum to at most this share of all squares. */
  readonly maxDiscardedWeight?: number;
  /** Drops those that are smaller than this. */
  readonly minSingularValue?: number;
  /** Keeps at least this many in each sector, if they exist. */
  readonly minPerSector?: number;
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
  checkOptions(op, rules, truncationKeys);
  for (const [table, check] of [
    [counts, checkInteger],
    [bounds, checkNumber],
  ] as const) {
    for (const [key, min] of Object.entries(table)) {
      const value = rules[key as keyof Truncation];
      if (value !== undefined && !(key === "maxDim" && value === Infinity))
        check(op, `truncate.${key}`, value, min);
    }
  }
}

export interface Selection {
  /** For each sector, how many of its largest values stay. */
  readonly kept: number[];
  readonly singularValues: number[];
  readonly discardedValues: number[];
  readonly discardedWeight: number;
}

/** How many of `values`, which descend, the bounds on size and weight would keep. */
function countWithinBounds(
  values: readonly number[],
  weightOf: (value: number) => number,
  rules: Truncation,
): number {
  const { minSingularValue = 0, maxDiscardedWeight } = rules;
  let count = values.length;
  for (let discarded = 0; count > 0; count--) {
    const value = values[count - 1];
    discarded += weightOf(value);
    const light =
      maxDiscardedWeight !== undefined &&
      discarded <= maxDiscardedWeight &&
      (maxDiscardedWeight > 0 || value === 0);
    if (value >= minSingularValue && !light) break;
  }
  return count;
}

/** How many of `values`, which descend, stay beside `reserved` others that have their place. */
function countKept(
  values: readonly number[],
  reserved: number,
  weightOf: (value: number) => number,
  rules: Truncation,
): number {
  const { maxDim = Infinity, minDim = 1, keepMultiplets } = rules;
  const most = Math.min(maxDim - reserved, values.length);
  const fewest = Math.min(minDim - reserved, most);
  const count = Math.min(Math.max(countWithinBounds(values, weightOf, rules), fewest), most);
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

/** Applies the rules to the singular values of each sector, which descend. Lower sectors win ties. */
export function select(spectra: readonly ArrayLike<number>[], rules: Truncation): Selection {
  const { maxDim = Infinity, minPerSector = 0 } = rules;
  const all: { value: number; sector: number; rank: number }[] = [];
  spectra.forEach((values, sector) => {
    for (let rank = 0; rank < values.length; rank++)
      all.push({ value: values[rank], sector, rank });
  });
  all.sort((a, b) => b.value - a.value);
  // Relative to the largest, squares cannot overflow. Sums run upwards, which rounds least.
  const unit = all[0]?.value || 1;
  const total = all.reduceRight((sum, { value }) => sum + (value / unit) ** 2, 0) || 1;
  const weightOf = (value: number): number => (value / unit) ** 2 / total;

  const chosen = new Set(all.filter(({ rank }) => rank < minPerSector).slice(0, maxDim));
  const others = all.filter((entry) => !chosen.has(entry));
  const count = countKept(
    others.map(({ value }) => value),
    chosen.size,
    weightOf,
    rules,
  );
  for (const entry of others.slice(0, count)) chosen.add(entry);

  const kept = spectra.map(() => 0);
  for (const { sector } of chosen) kept[sector]++;
  const discardedValues = others.slice(count).map(({ value }) => value);
  return {
    kept,
    singularValues: all.filter((entry) => chosen.has(entry)).map(({ value }) => value),
    discardedValues,
    discardedWeight: discardedValues.reduceRight((sum, value) => sum + weightOf(value), 0),
  };
}
