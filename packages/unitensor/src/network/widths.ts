/** Chooses how narrow the slices of a given order must be. */
import type { Bond } from "../structure/bond.js";
import { widestSector } from "../structure/space.js";
import { type CostEstimator, type Estimate, piecesOf, type Widths } from "./cost-estimator.js";

/** How many indices, taken from the largest tensors, are tried as the next one to slice. */
const MAX_CANDIDATES = 48;
/** With this many slices for each rank, the load is balanced even if some ranks get one more. */
const SLICES_PER_RANK = 8;

/** The next narrower width, if there is one. A bond with several sectors is first cut between them. */
function narrower(bond: Bond, width: number | undefined): number | undefined {
  if (width === undefined && bond.space.sectors.length > 1) return widestSector(bond.space);
  const current = width ?? widestSector(bond.space);
  return current > 1 ? Math.ceil(current / 2) : undefined;
}

/** Narrows the index with the highest merit, until the widths are good, or none is left, or the slices cannot be counted. */
function narrow(
  estimator: CostEstimator,
  start: Widths,
  isGood: (estimate: Estimate) => boolean,
  meritOf: (before: Estimate, after: Estimate) => number,
): Widths {
  let [widths, estimate] = [start, estimator.estimate(start)];
  while (!isGood(estimate) && estimate.slices <= Number.MAX_SAFE_INTEGER) {
    const { sizes } = estimate;
    const bySize = [...sizes.keys()].sort((a, b) => sizes[b] - sizes[a]);
    const options = [
      ...new Set(bySize.flatMap((node) => estimator.outlines[node].legs.map(({ index }) => index))),
    ]
      .flatMap((index) => {
        const bond = estimator.bonds.get(index);
        const width = bond && narrower(bond, widths.get(index));
        return width === undefined ? [] : [{ index, width }];
      })
      .slice(0, MAX_CANDIDATES)
      .map(({ index, width }) => {
        const next = new Map(widths).set(index, width);
        const after = estimator.estimate(next);
        return { next, after, merit: meritOf(estimate, after) };
      });
    if (options.length === 0) break;
    ({ next: widths, after: estimate } = options.reduce((a, b) => (b.merit > a.merit ? b : a)));
  }
  return widths;
}

/** Makes each index as wide as the budget allows, since wide products run faster. */
function widen(estimator: CostEstimator, start: Widths, budget: number): Widths {
  const widths = new Map(start);
  for (const [index, narrowest] of start) {
    const fits = (): boolean => estimator.estimate(widths).peak <= budget;
    widths.delete(index);
    if (fits()) continue;
    const widest = widestSector((estimator.bonds.get(index) as Bond).space);
    let [low, high] = [narrowest, widest];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      widths.set(index, middle);
      if (fits()) low = middle;
      else high = middle - 1;
    }
    widths.set(index, Math.ceil(widest / Math.ceil(widest / low)));
  }
  return widths;
}

const overhead = (before: Estimate, after: Estimate): number =>
  Math.log2((after.cost + 1) / (before.cost + 1));

/** The narrowest slices of all. */
export function finestWidths({ bonds }: CostEstimator): Widths {
  return new Map(
    [...bonds].filter(([, bond]) => piecesOf(bond, 1) > 1).map(([index]) => [index, 1]),
  );
}

/** Widths that keep to a budget of elements, if there are any. */
export function fitWidths(estimator: CostEstimator, start: Widths, budget: number): Widths {
  const excess = ({ needs }: Estimate): number =>
    needs.reduce((sum, need) => sum + Math.max(0, Math.log2(need / budget)), 0);
  const widths = narrow(
    estimator,
    start,
    ({ peak }) => peak <= budget,
    (before, after) =>
      (excess(before) - excess(after)) / (Math.max(0, overhead(before, after)) + 0.01),
  );
  return estimator.estimate(widths).peak <= budget ? widen(estimator, widths, budget) : widths;
}

/** Slices further, at the least cost and within the budget, until the ranks have equal shares. */
export function spreadWidths(
  estimator: CostEstimator,
  start: Widths,
  budget: number,
  ranks: number,
): Widths {
  const shareOf = ({ costs, varies, slices }: Estimate): number =>
    costs.reduce(
      (sum, cost, step) =>
        sum +
        (varies[costs.length + 1 + step] ? (cost * Math.ceil(slices / ranks)) / slices : cost),
      0,
    );
  const widths = narrow(
    estimator,
    start,
    ({ slices }) => slices % ranks === 0 || slices >= SLICES_PER_RANK * ranks,
    (_, after) => (after.peak <= budget ? -shareOf(after) : -Infinity),
  );
  return estimator.estimate(widths).peak <= budget ? widths : start;
}
