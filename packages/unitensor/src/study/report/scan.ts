/** The figures of a scan: against the parameter with the most values, with a series for each value of the others. */
import { pointName } from "../format.js";
import { gapOf, type Mean, middleEntropy, type PointResult, type Results } from "../results.js";
import { finalOf } from "../tasks/index.js";
import type { Figure } from "./figures.js";

const average = (values: readonly Mean[]): number =>
  values.reduce((sum: number, value) => sum + (value ?? 0), 0) /
  values.filter((value) => value !== null).length;

export function scanFigures({ scanned, points }: Results): Figure[] {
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
  return [
    curve(
      "The energy per site.",
      "energy per site",
      (point) => point.energy / (point.infinite ? 1 : point.positions.length),
    ),
    curve("The gap to the first excited state.", "gap", gapOf),
    ...points[0].local.map(({ op }, k) =>
      curve(`The mean of ${op} over the sites${when}.`, `⟨${op}⟩`, (point) =>
        average((finalOf(point) ?? point).local[k].re),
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
      (point) => point.discardedWeight,
      true,
    ),
  ];
}
