/** The levels of a point, for the CSV tables, the terminal and the head of the report. */

import type { DmrgStop } from "../../../mps/dmrg/dmrg.js";
import { formatEnergy, formatExtrapolation, formatSmall } from "../../format.js";
import { chargeColumns } from "../../measure/tables.js";
import { gapOf, hasConverged, levelsOf, mainLevelName, type PointResult } from "../../results.js";
import type { Row, Task } from "../../task.js";

/** The row of a start would otherwise say that nothing was discarded. */
function evolved({ quench }: PointResult): Row {
  const last = quench?.frames.at(-1);
  if (last === undefined) return {};
  const { energy, maxDim, discardedWeight } = last;
  return { evolvedEnergy: energy, evolvedMaxDim: maxDim, evolvedDiscardedWeight: discardedWeight };
}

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
        ...(point.transferSpectrum && {
          extrapolatedCorrelationLength: point.extrapolatedCorrelationLength,
        }),
        sweeps: sweeps.length,
        seed: point.seed,
        ...about,
        ...evolved(point),
        ...Object.fromEntries(
          Object.entries(point.meanCharges ?? {}).map(([name, mean]) => [
            `${name} on the left`,
            mean,
          ]),
        ),
      }),
    ),
  sweeps: (point) =>
    levelsOf(point).flatMap(({ sweeps }, level) =>
      sweeps.map(({ gradientNorm = null, ...record }) => ({
        level,
        ...record,
        ...(point.infinite && { gradientNorm }),
      })),
    ),
  "transfer-spectrum": ({ transferSpectrum = [] }) =>
    transferSpectrum.map(({ charge, ...mode }) => ({ ...chargeColumns(charge), ...mode })),
};

export function summary(point: PointResult): string[] {
  const { infinite, correlationLength, energy: lowest } = point;
  const energies = levelsOf(point).flatMap((level, k) => {
    const { energy, converged, extrapolation, variance, sweeps } = level;
    const title = k > 0 ? `Excited ${k}` : infinite ? "Energy per site" : "Energy";
    const ending = converged ? "converged" : "NOT CONVERGED";
    const own = point.beta === undefined ? "of the start" : `at β = ${point.beta}`;
    return [
      `${title}: ${formatEnergy(energy)} (${sweeps.length === 0 ? own : ending})`,
      ...(k > 0 ? [`  above the ground state: ${formatEnergy(energy - lowest)}`] : []),
      ...(extrapolation && extrapolation.points.length > 1
        ? [`  without truncation, estimated: ${formatExtrapolation(extrapolation)}`]
        : []),
      ...(variance === null ? [] : [`  variance: ${formatSmall(variance)}`]),
    ];
  });
  if (correlationLength === null) return energies;
  const estimate = point.extrapolatedCorrelationLength?.toPrecision(4);
  return [
    ...energies,
    `Correlation length: ${correlationLength.toPrecision(6)} sites`,
    ...(estimate ? [`  without truncation, estimated: ${estimate}`] : []),
  ];
}

export function cards(point: PointResult): Row {
  const { energy, extrapolation, infinite, variance, correlationLength, sweeps } = point;
  const isSolved = sweeps.length > 0;
  return {
    [infinite
      ? "Energy per site"
      : isSolved
        ? "Ground-state energy"
        : `Energy of the ${mainLevelName(point)}`]: formatEnergy(energy),
    "Without truncation, estimated": extrapolation && formatExtrapolation(extrapolation),
    ...Object.fromEntries(
      Object.entries(point.observables ?? {}).map(([name, { re }]) => [
        `⟨${name}⟩`,
        formatEnergy(re),
      ]),
    ),
    Gap: gapOf(point)?.toPrecision(8),
    "Correlation length": correlationLength?.toPrecision(4),
    "Extrapolated correlation length": point.extrapolatedCorrelationLength?.toPrecision(4),
    Variance: variance !== null && formatSmall(variance),
    "Bond dimension": isSolved && point.maxDim,
    "Discarded weight": isSolved && formatSmall(point.discardedWeight),
    Converged:
      isSolved &&
      (hasConverged(point)
        ? `Yes, in ${sweeps.length} ${point.peps ? "iterations" : "sweeps"}`
        : "No"),
  };
}

/** What to tell someone whose run has not converged, where the solver's own warnings do not. */
const ADVICE: Partial<Record<DmrgStop, string>> = {
  maxSweeps: "The sweeps ran out. Raise dmrg.maxSweeps.",
  stuck:
    "The energy has stalled in a state that is not the one sought. Leave the mixer on, raise maxDim, or try another start.",
};

export const warnings = (point: PointResult): string[] =>
  levelsOf(point).flatMap((level, k) => {
    const prefix =
      point.excited.length === 0 ? "" : `${k === 0 ? "Ground state" : `Excited ${k}`}: `;
    const advice = point.peps ? undefined : ADVICE[level.stop];
    return [level.warnings ?? [], advice ?? []].flat().map((text) => prefix + text);
  });
