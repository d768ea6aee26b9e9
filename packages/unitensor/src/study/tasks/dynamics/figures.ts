import { momentumAxis } from "../../measure/figures.js";
import type { Figure, Sections } from "../../report/figures.js";
import type { DynamicsResult, PointResult } from "../../results.js";
import { largestOf } from "./spectral.js";

/** The heat map leaves out the frequencies beyond the last with this share of the largest value, and smaller negative ripples. */
const SHOWN_SHARE = 0.01;

function spectralFigures({ spectralFunction: spectral }: DynamicsResult): Figure[] {
  const { momenta, frequencies, values, window } = spectral;
  const least = SHOWN_SHARE * largestOf(spectral);
  const hasWeight = (_: number, k: number): boolean =>
    values.some((own) => Math.abs(own[k]) >= least);
  const shown = [...frequencies.keys()].slice(
    Math.max(0, frequencies.findIndex(hasWeight) - 1),
    frequencies.findLastIndex(hasWeight) + 2,
  );
  const { x, first, pitch } = momentumAxis(momenta);
  const strongest = values
    .map((own) => Math.max(...own))
    .reduce((best, own, q, all) => (own > all[best] ? q : best), 0);
  const [qx, qy] = momenta[strongest].map((part) => Number(part.toPrecision(4)));
  const broadening = `A Gaussian window of the width ${window.width.toPrecision(3)} in time broadens each line by ${(1 / window.width).toPrecision(3)}.`;
  return [
    {
      caption: `The spectral function. ${broadening}`,
      rows: shown.map((k) => values.map((own) => (own[k] < 0 && own[k] > -least ? 0 : own[k]))),
      heights: shown.map((k) => frequencies[k]),
      columns: { first, pitch },
      x,
      y: "ω",
      label: "S(q, ω)",
    },
    {
      caption: `The spectral function at the momentum of its highest peak, q = ${qy === 0 ? qx : `(${qx}, ${qy})`}.`,
      data: shown.map((k) => ({ x: frequencies[k], y: values[strongest][k] })),
      x: "ω",
      y: "S(q, ω)",
    },
  ];
}

export function figures({ dynamics }: PointResult): Sections {
  if (!dynamics) return {};
  const { ops, site, times, re, im } = dynamics;
  const label = `⟨${ops[0]}(i, t) ${ops[1]}(${site}, 0)⟩`;
  const parts = Object.entries({ real: re, imaginary: im });
  const maps = parts.map(([name, rows]) => ({
    caption: `The ${name} part of the correlation in space and time.`,
    ...{ rows, heights: times, x: "site i", y: "time", label },
  }));
  const autocorrelation = {
    caption: `The correlation on the site ${site} itself.`,
    data: parts.flatMap(([series, rows]) =>
      times.map((x, k) => ({ x, y: rows[k][site] ?? Number.NaN, series })),
    ),
    x: "time",
    y: `⟨${ops[0]}(${site}, t) ${ops[1]}(${site}, 0)⟩`,
  };
  return { "Dynamical correlations": [...spectralFigures(dynamics), ...maps, autocorrelation] };
}
