/** The figures of a scan: against the parameter with the most values, with a series for each value of the others. */

import { pointName } from "../format.js";
import {
  gapOf,
  lowestExcitation,
  type Mean,
  mainLevelName,
  middleEntropy,
  type PointResult,
  type Results,
} from "../results.js";
import { centralChargeOf, meanEntropy } from "../scaling.js";
import { finalOf } from "../tasks/index.js";
import { type Figure, isNotNoise } from "./figures.js";

const average = (values: readonly Mean[]): number =>
  values.reduce((sum: number, value) => sum + (value ?? 0), 0) /
  values.filter((value) => value !== null).length;

function scalingFigure(results: Results): Figure[] {
  const charge = centralChargeOf(results);
  if (charge === undefined) return [];
  const data = results.points.map((point) => ({
    x: point.correlationLength as number,
    y: meanEntropy(point),
  }));
  const caption = `The entropy against the correlation length. Its slope gives the central charge ${charge.toFixed(4)}.`;
  return [
    {
      caption,
      data: data.sort((a, b) => a.x - b.x),
      x: "correlation length",
      y: "entropy",
      logX: true,
    },
  ];
}

export function scanFigures(results: Results): Figure[] {
  const { scanned, points } = results;
  const countOf = (name: string): number =>
    new Set(points.map(({ parameters }) => parameters[name])).size;
  const [axis, ...others] = scanned.toSorted((a, b) => countOf(b) - countOf(a));
  const curve = (
    caption: string,
    y: string,
    read: (point: PointResult) => number | null,
    logY = false,
  ): Figure => {
    const data = points.map((point) => ({
      x: point.parameters[axis] as number,
      y: read(point) ?? Number.NaN,
      series: pointName(point.parameters, others),
    }));
    return { caption, data: data.sort((a, b) => a.x - b.x), x: axis, y, logY };
  };
  const when = finalOf(points[0])?.when ?? "";
  const isSolved = points[0].sweeps.length > 0;
  const perSite = (point: PointResult, energy = Number.NaN): number =>
    energy / (point.infinite ? 1 : point.positions.length);
  return [
    ...scalingFigure(results),
    ...Object.keys(points[0].meanCharges ?? {}).map((name) =>
      curve(
        `The mean of ${name} on the left of the cut. After a warm start, its change is what has been pumped.`,
        `${name} on the left`,
        (point) => point.meanCharges?.[name] ?? null,
      ),
    ),
    curve(`The energy per site of the ${mainLevelName(points[0])}.`, "energy per site", (point) =>
      perSite(point, point.energy),
    ),
    curve(`The energy per site${when}.`, "evolved energy per site", (point) =>
      perSite(point, finalOf(point)?.energy),
    ),
    curve(
      "The overlap of each ground state with the one before. It dips where the scan leaves its branch.",
      "fidelity",
      (point) => point.fidelity ?? null,
    ),
    curve("The gap to the first excited state.", "gap", gapOf),
    curve(
      "The lowest of the excitations.",
      "excitation energy",
      (point) => lowestExcitation(point)?.energy ?? null,
    ),
    ...points[0].local.flatMap(({ op }, k) => {
      const parts = (point: PointResult): Record<"re" | "im", Mean[]> =>
        (finalOf(point) ?? point).local[k];
      const mean = (part: "re" | "im", words: string, symbol: string): Figure =>
        curve(`${words} of ${op}, averaged over the sites${when}.`, symbol, (point) =>
          average(parts(point)[part]),
        );
      const real = mean("re", "The expectation value", `⟨${op}⟩`);
      if (!points.some((point) => isNotNoise(parts(point).im))) return real;
      return [real, mean("im", "The imaginary part", `⟨${op}⟩, imaginary`)];
    }),
    ...Object.keys(points[0].observables ?? {}).map((name) =>
      curve(
        `The real part of ${name}${when}.`,
        `⟨${name}⟩`,
        (point) => (finalOf(point) ?? point).observables?.[name].re ?? null,
      ),
    ),
    curve(`The entropy of the middle cut${when}.`, "entropy", (point) =>
      middleEntropy(finalOf(point) ?? point),
    ),
    curve(
      "The correlation length, in sites.",
      "correlation length",
      (point) => point.correlationLength,
    ),
    curve(
      "The largest discarded weight of the last sweep.",
      "discarded weight",
      (point) => (isSolved ? point.discardedWeight : null),
      true,
    ),
    curve(
      "The weight that the whole evolution has discarded.",
      "evolved discarded weight",
      (point) => finalOf(point)?.discardedWeight ?? null,
      true,
    ),
  ];
}
