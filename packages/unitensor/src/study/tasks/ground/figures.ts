/** The figures of the ground state, with a series for each level above it. */
import { correlationFigures, entropyFigures, latticeFigures } from "../../measure/figures.js";
import { along, type Datum, type Figure, type Sections, withParts } from "../../report/figures.js";
import { type Level, levelName, levelsOf, type PointResult } from "../../results.js";

const MAX_SPECTRUM = 200;

const byLevel = (point: PointResult, dataOf: (level: Level) => Datum[]): Datum[] =>
  levelsOf(point).flatMap((level, k) =>
    dataOf(level).map((datum) => ({ ...datum, series: levelName(k) + (datum.series ?? "") })),
  );

function profiles(point: PointResult): Figure[] {
  const onChain = point.local.map(({ op }, k) => ({
    caption: `The expectation value of ${op} on each site.`,
    data: byLevel(point, ({ local }) => withParts(local[k].re, local[k].im, ", ")),
    x: "site",
    y: `⟨${op}⟩`,
  }));
  return [...onChain, ...latticeFigures(point, point)];
}

function entanglement(point: PointResult): Figure[] {
  const spectrum = point.spectrum
    .flatMap(({ charge, values }) =>
      values.map((value, k) => ({ x: charge[0] ?? k + 1, y: -2 * Math.log(value) })),
    )
    .sort((a, b) => a.y - b.y);
  const shown = spectrum.slice(0, MAX_SPECTRUM).filter(({ y }) => y < -2 * Math.log(1e-7));
  const which =
    shown.length < spectrum.length
      ? `the ${shown.length} largest of its ${spectrum.length}`
      : "its";
  return [
    {
      caption: "The von Neumann entropy of each cut.",
      data: byLevel(point, ({ entropy }) => along(entropy, 1)),
      x: "sites on the left",
      y: "entropy",
    },
    {
      caption: `The entanglement spectrum of the middle cut, from ${which} Schmidt values s.`,
      data: shown,
      x: point.spectrum[0]?.charge.length ? "first charge on the left of the cut" : "level",
      y: "−ln s²",
      joined: [],
    },
  ];
}

function convergence(point: PointResult): Figure[] {
  const bySweep = (key: "energyChange" | "discardedWeight", y: string, caption: string): Figure => {
    const data = byLevel(point, ({ sweeps }) =>
      sweeps.map((record) => ({ x: record.sweep, y: Math.abs(record[key]) })),
    );
    return { caption, data, x: "sweep", y, logY: true };
  };
  return [
    bySweep(
      "energyChange",
      "|change in energy|",
      "The change in energy over each sweep, which falls to the tolerance.",
    ),
    bySweep(
      "discardedWeight",
      "discarded weight",
      "The largest weight that a truncation discarded, as the bonds grow.",
    ),
    ...extrapolationFigure(point),
  ];
}

function extrapolationFigure({ extrapolation: fit }: PointResult): Figure[] {
  if (!fit || fit.points.length < 2) return [];
  const runs = fit.points.map(({ discardedWeight, energy }) => ({
    x: discardedWeight,
    y: energy - fit.energy,
    series: "sweeps",
  }));
  const end = Math.max(...runs.map(({ x }) => x));
  const [{ x: weight, y: excess }] = runs;
  const line = [0, end].map((x) => ({ x, y: (x * excess) / weight, series: "extrapolation" }));
  return [
    {
      caption: `The energy at the bond dimensions ${fit.points.map(({ maxDim }) => maxDim).join(", ")}, extrapolated to no truncation.`,
      data: [...runs, ...line],
      x: "discarded weight, summed over the bonds",
      y: "energy above the extrapolation",
      joined: ["extrapolation"],
    },
  ];
}

function transferFigure({ transferSpectrum = [] }: PointResult): Figure {
  const data = transferSpectrum.map(({ charge, length, momentum }) => ({
    x: momentum,
    y: 1 / length,
    series: charge.length > 0 ? `charge ${charge.join(", ")}` : undefined,
  }));
  return {
    caption:
      "The spectrum of the transfer matrix: how fast each mode decays, and how it oscillates.",
    data,
    x: "momentum",
    y: "1 / length",
    joined: [],
  };
}

export function figures(point: PointResult): Sections {
  if (point.sweeps.length === 0 || point.peps) return {};
  return {
    Profiles: profiles(point),
    Correlations: [...correlationFigures(point, point), transferFigure(point)],
    Entanglement: [...entanglement(point), ...entropyFigures(point)],
    Convergence: convergence(point),
  };
}
