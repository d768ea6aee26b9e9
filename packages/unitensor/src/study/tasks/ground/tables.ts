/** The levels of a point, for the CSV tables, the terminal and the head of the report. */
import { formatEnergy, formatExtrapolation, formatSmall } from "../../format.js";
import { adviceFor, gapOf, hasConverged, levelsOf, type PointResult } from "../../results.js";
import type { Row, Task } from "../../task.js";

export const tables: Task["tables"] = {
  results: (point, about) =>
    levelsOf(point).map(
      ({ energy, converged, maxDim, discardedWeight, variance, extrapolation, sweeps }, level) => ({
        level,
        energy,
        converged,
        maxDim,
        discardedWeight,
        variance,
        extrapolatedEnergy: extrapolation?.energy,
        extrapolationError: extrapolation?.error,
        correlationLength: point.correlationLength,
        sweeps: sweeps.length,
        seed: point.seed,
        ...about,
      }),
    ),
  sweeps: (point) =>
    levelsOf(point).flatMap(({ sweeps }, level) => sweeps.map((record) => ({ level, ...record }))),
};

export function summary(point: PointResult): string[] {
  const { infinite, correlationLength, energy: lowest } = point;
  const energies = levelsOf(point).flatMap((level, k) => {
    const { energy, converged, extrapolation, variance, sweeps } = level;
    const title = k > 0 ? `Excited ${k}` : infinite ? "Energy per site" : "Energy";
    const ending = converged ? "converged" : `NOT CONVERGED: ${adviceFor(level)}`;
    return [
      `${title}: ${formatEnergy(energy)} (${sweeps.length === 0 ? "of the start" : ending})`,
      ...(k > 0 ? [`  above the ground state: ${formatEnergy(energy - lowest)}`] : []),
      ...(extrapolation && extrapolation.points.length > 1
        ? [`  without truncation, estimated: ${formatExtrapolation(extrapolation)}`]
        : []),
      ...(variance === null ? [] : [`  variance: ${formatSmall(variance)}`]),
    ];
  });
  if (correlationLength === null) return energies;
  return [...energies, `Correlation length: ${correlationLength.toPrecision(6)} sites`];
}

export function cards(point: PointResult): Row {
  const { energy, extrapolation, infinite, variance, correlationLength, sweeps } = point;
  const isSearched = sweeps.length > 0;
  return {
    [infinite ? "Energy per site" : isSearched ? "Energy" : "Energy of the start"]:
      formatEnergy(energy),
    "Without truncation, estimated": extrapolation && formatExtrapolation(extrapolation),
    Gap: gapOf(point)?.toPrecision(8),
    "Correlation length": correlationLength?.toPrecision(4),
    Variance: variance !== null && formatSmall(variance),
    "Bond dimension": isSearched && point.maxDim,
    "Discarded weight": isSearched && formatSmall(point.discardedWeight),
    Converged: isSearched && (hasConverged(point) ? `Yes, in ${sweeps.length} sweeps` : "No"),
  };
}
