import {
  correlationFigures,
  entropyFigures,
  latticeFigures,
  observableFigures,
} from "../../measure/figures.js";
import { along, type Figure, type Sections } from "../../report/figures.js";
import type { PointResult, Temperature } from "../../results.js";

/** Of the profiles at different temperatures in one figure. */
const MAX_SERIES = 7;

export function figures(point: PointResult): Sections {
  const all = point.thermal?.toSorted((a, b) => a.beta - b.beta);
  if (!all) return {};
  const [last, sites] = [all[all.length - 1], point.positions.length];
  const warm = all.filter(({ beta }) => beta > 0).reverse();
  const logX = warm.length > 0 && warm[0].beta > 20 * warm[warm.length - 1].beta;
  const perSite = (caption: string, y: string, read: (own: Temperature) => number): Figure => {
    const data = warm.map((own) => ({ x: 1 / own.beta, y: read(own) / sites }));
    return { caption, data, x: "temperature", y: `${y} per site`, logX };
  };
  const shown = all.filter(
    (_, k) => (all.length - 1 - k) % Math.ceil(all.length / MAX_SERIES) === 0,
  );
  const profiles = last.local.map(({ op }, k) => ({
    caption: `The expectation value of ${op} on each site.`,
    data: shown.flatMap(({ beta, local }) => along(local[k].re, 0, `β = ${beta}`)),
    x: "site",
    y: `⟨${op}⟩`,
  }));
  return {
    Thermodynamics: [
      perSite(
        "The specific heat, from the variance of the energy.",
        "specific heat",
        (own) => own.specificHeat,
      ),
      perSite("The energy.", "energy", (own) => own.energy),
      perSite("The thermal entropy.", "entropy", (own) => own.thermalEntropy),
      ...observableFigures(
        all.map((own) => [own.beta, own]),
        "β",
      ),
      ...profiles,
      {
        caption: "The weight that cooling has discarded. Trust the results only while it is small.",
        data: all.map(({ beta: x, discardedWeight: y }) => ({ x, y })),
        x: "β",
        y: "discarded weight",
        logY: true,
      },
    ],
    [`At β = ${last.beta}`]: [
      ...latticeFigures(point, last),
      ...correlationFigures(point, last),
      ...entropyFigures(last),
    ],
  };
}
