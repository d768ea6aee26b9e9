/** Levels are found one by one, and a later one may lie lower. */
import type { Search } from "../../results.js";

/** The share of its energy by which a level must lie lower to take the place of the ground state. */
const DEGENERATE = 1e-10;
/** Degenerate levels can be out of order by this share of their energy, and by their error from truncation. */
const SAME_LEVEL = 1e-8;
const OUT_OF_ORDER =
  "This level was found after a higher one, which had ended in a local minimum. The levels are now in order, but one may be missing. Ask for more, or try another seed.";

function liesWellAbove({ energy, extrapolation }: Search, other: number): boolean {
  const error = Math.abs(energy - (extrapolation?.energy ?? energy));
  return energy - other > Math.max(SAME_LEVEL * Math.abs(energy) + 10 * error, SAME_LEVEL);
}

/** Sorts levels by energy, and warns of those that were skipped at first. The first stays first among degenerate ones. */
export function inOrder<Found extends { readonly outcome: Search }>(
  found: readonly Found[],
): Found[] {
  const warned = found.map((level, k): Found => {
    const { outcome } = level;
    const wasSkipped = found
      .slice(0, k)
      .some((earlier) => liesWellAbove(earlier.outcome, outcome.energy));
    const warnings = [...(outcome.warnings ?? []), OUT_OF_ORDER];
    return wasSkipped ? { ...level, outcome: { ...outcome, warnings } } : level;
  });
  const rankOf = (level: Found): number => {
    const { energy } = level.outcome;
    return level === warned[0] ? energy - DEGENERATE * Math.max(1, Math.abs(energy)) : energy;
  };
  return warned.toSorted((a, b) => rankOf(a) - rankOf(b));
}
