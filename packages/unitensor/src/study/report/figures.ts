/** Chooses the figures for a point, and for a scan. */
import type { SweepRecord } from "../../mps/dmrg/options.js";
import { pointName } from "../file/model.js";
import {
  type Level,
  levelsOf,
  type Mean,
  type Measurements,
  type PointResult,
  type QuenchResult,
  type Results,
} from "../results.js";
import { type Chart, type Datum, heatMap, lineChart, type Page, siteMap } from "./charts.js";

export interface Figure {
  readonly caption: string;
  readonly charts: readonly Chart[];
}

export interface Section {
  readonly heading: string;
  readonly figures: readonly Figure[];
}

const MAX_SPECTRUM = 200;
/** Means that are smaller than this are rounding errors. */
const NOISE = 1e-12;

const figure = (caption: string, charts: Chart | undefined | readonly Chart[]): Figure[] => {
  const drawn = [charts ?? []].flat();
  return drawn.length > 0 ? [{ caption, charts: drawn }] : [];
};

export const levelName = (level: number): string =>
  level === 0 ? "ground state" : `excited ${level}`;

/** The same data for each level, as a series. */
const byLevel = (point: PointResult, dataOf: (level: Level) => Datum[]): Datum[] =>
  levelsOf(point).flatMap((level, k) =>
    dataOf(level).map((datum) => ({ ...datum, series: levelName(k) + (datum.series ?? "") })),
  );

const along = (values: readonly Mean[], first = 0, series?: string): Datum[] =>
  values.flatMap((y, k) => (y === null ? [] : [{ x: first + k, y, series }]));

/** The imaginary parts too, if they are more than rounding errors. */
const withParts = (re: readonly Mean[], im: readonly Mean[]): Datum[] =>
  im.some((value) => Math.abs(value ?? 0) > 1e-8)
    ? [...along(re, 0, ", real"), ...along(im, 0, ", imaginary")]
    : along(re);

/** The change in energy over each sweep. */
function sweepChart(
  document: Page,
  levels: readonly (readonly SweepRecord[])[],
): Chart | undefined {
  const data = levels.flatMap((sweeps, k) =>
    sweeps.map(({ sweep, energyChange }) => ({
      x: sweep,
      y: Math.abs(energyChange),
      series: levelName(k),
    })),
  );
  return lineChart(document, data, { x: "sweep", y: "|change in energy|", logY: true });
}

function convergence(document: Page, point: PointResult): Figure[] {
  const { extrapolation } = point;
  const weights = byLevel(point, ({ sweeps }) =>
    sweeps.map(({ sweep, discardedWeight }) => ({ x: sweep, y: discardedWeight })),
  );
  const fit = extrapolation && extrapolation.points.length > 1 ? extrapolation : undefined;
  const runs =
    fit?.points.map(({ discardedWeight, energy }) => ({
      x: discardedWeight,
      y: energy - fit.energy,
      series: "sweeps",
    })) ?? [];
  const end = Math.max(...runs.map(({ x }) => x));
  const line = runs
    .slice(0, 1)
    .flatMap(({ x, y }) =>
      [0, end].map((at) => ({ x: at, y: (at * y) / x, series: "extrapolation" })),
    );
  return [
    ...figure(
      "The change in energy over each sweep, which falls to the tolerance.",
      sweepChart(
        document,
        levelsOf(point).map(({ sweeps }) => sweeps),
      ),
    ),
    ...figure(
      "The largest weight that a truncation discarded, as the bonds grow.",
      lineChart(document, weights, { x: "sweep", y: "discarded weight", logY: true }),
    ),
    ...figure(
      `The energy at the bond dimensions ${fit?.points.map(({ maxDim }) => maxDim).join(", ")}, extrapolated to no truncation.`,
      lineChart(
        document,
        [...runs, ...line],
        { x: "discarded weight, summed over the bonds", y: "energy above the extrapolation" },
        ["extrapolation"],
      ),
    ),
  ];
}

const isPlanar = ({ positions }: PointResult): boolean => positions.some(([, y]) => y !== 0);

function onLattice(
  document: Page,
  { positions }: PointResult,
  values: readonly Mean[],
  label: string,
): Chart[] {
  return siteMap(
    document,
    positions.flatMap(([x, y], i) => (values[i] === null ? [] : [{ x, y, value: values[i] }])),
    label,
  );
}

function profiles(document: Page, point: PointResult): Figure[] {
  return point.local.flatMap(({ op, re }, k) => {
    const data = byLevel(point, ({ local }) => withParts(local[k].re, local[k].im));
    return [
      ...figure(
        `The mean of ${op} on each site.`,
        lineChart(document, data, { x: "site", y: `⟨${op}⟩` }),
      ),
      ...(isPlanar(point)
        ? figure(`The mean of ${op} on the lattice.`, onLattice(document, point, re, `⟨${op}⟩`))
        : []),
    ];
  });
}

function correlations(
  document: Page,
  point: PointResult,
  { correlations: all }: Measurements,
  withMaps: boolean,
): Figure[] {
  return all.flatMap(({ ops: [a, b], re, im }) => {
    const rows = [...re.keys()].filter((i) => re[i].some((value) => value !== null));
    const i = rows[point.infinite ? 0 : Math.floor(rows.length / (isPlanar(point) ? 2 : 4))];
    const label = `⟨${a}(${i}) ${b}(j)⟩`;
    const sizes = re[i].map((value, j) =>
      value === null ? null : Math.hypot(value, im[i][j] ?? 0),
    );
    const decay = along(sizes.slice(i + 1), 1).filter(({ y }) => y > NOISE);
    const apart = re.map((row, own) => row.map((value, j) => (j === own ? null : value)));
    const signed = withParts(apart[i], im[i]).map((datum) => ({
      ...datum,
      series: datum.series?.slice(2),
    }));
    return [
      ...(isPlanar(point)
        ? figure(
            `The correlation of site ${i}, which is left out, with the others.`,
            onLattice(document, point, apart[i], label),
          )
        : figure(
            `The correlation of site ${i} with the others.`,
            lineChart(document, signed, { x: "site j", y: label }),
          )),
      ...(isPlanar(point) && !point.infinite
        ? []
        : figure(
            "Its decay. A power law is a straight line here.",
            lineChart(document, decay, { x: `j − ${i}`, y: `|${label}|`, logX: true, logY: true }),
          )),
      ...(withMaps && !point.infinite
        ? figure(
            "The real part for every two different sites.",
            heatMap(
              document,
              apart,
              [...re.keys()],
              { x: "site j", y: "site i" },
              `⟨${a}(i) ${b}(j)⟩`,
            ),
          )
        : []),
    ];
  });
}

function entanglement(document: Page, point: PointResult): Figure[] {
  const levels = point.spectrum
    .flatMap(({ charge, values }) =>
      values.map((value, k) => ({ x: charge[0] ?? k + 1, y: -2 * Math.log(value) })),
    )
    .filter(({ y }) => y < -2 * Math.log(1e-7))
    .sort((a, b) => a.y - b.y)
    .slice(0, MAX_SPECTRUM);
  const x = point.spectrum[0]?.charge.length ? "first charge on the left of the cut" : "level";
  return [
    ...figure(
      "The von Neumann entropy of each cut.",
      lineChart(
        document,
        byLevel(point, ({ entropy }) => along(entropy, 1)),
        { x: "sites on the left", y: "entropy" },
      ),
    ),
    ...figure(
      "The entanglement spectrum of the middle cut, from its Schmidt values s.",
      lineChart(document, levels, { x, y: "−ln s²" }, []),
    ),
  ];
}

function evolution(
  document: Page,
  { frames, imaginary }: QuenchResult,
  withMaps: boolean,
): Figure[] {
  const time = imaginary ? "imaginary time" : "time";
  const times = frames.map((frame) => frame.time);
  const course = (y: string, values: readonly number[], logY = false): Chart | undefined =>
    lineChart(
      document,
      values.map((value, k) => ({ x: times[k], y: value })),
      { x: time, y, logY },
    );
  const map = (rows: Mean[][], x: string, label: string): Chart[] =>
    withMaps && rows[0].length > 0 ? heatMap(document, rows, times, { x, y: time }, label) : [];
  const [{ entropy, local, energy }] = frames;
  return [
    ...local.flatMap(({ op, re }, k) => {
      const having = [...re.keys()].filter((site) => re[site] !== null);
      const shown = [
        ...new Set([0, 0.25, 0.5].map((share) => having[Math.floor(share * having.length)])),
      ];
      const data = shown.flatMap((site) =>
        frames.map((frame) => ({
          x: frame.time,
          y: frame.local[k].re[site] as number,
          series: `site ${site}`,
        })),
      );
      return [
        ...figure(
          `The mean of ${op} in space and time.`,
          map(
            frames.map((frame) => frame.local[k].re),
            "site",
            `⟨${op}⟩`,
          ),
        ),
        ...figure(
          `The mean of ${op} on some sites.`,
          lineChart(document, data, { x: time, y: `⟨${op}⟩` }),
        ),
      ];
    }),
    ...figure(
      "The entropy of the cut after each site.",
      map(
        frames.map((frame) => frame.entropy),
        "site",
        "entropy",
      ),
    ),
    ...figure(
      "The entropy of the middle cut.",
      course(
        "entropy",
        frames.map((frame) => frame.entropy[Math.floor((entropy.length - 1) / 2)]),
      ),
    ),
    ...(imaginary
      ? figure(
          "The energy.",
          course(
            "energy",
            frames.map((frame) => frame.energy),
          ),
        )
      : figure(
          "The drift of the energy, which exact evolution keeps.",
          course(
            "|change in energy|",
            frames.map((frame) => Math.abs(frame.energy - energy)),
            true,
          ),
        )),
    ...figure(
      "The weight discarded so far. Trust the results only while it is small.",
      course(
        "discarded weight",
        frames.map((frame) => frame.discardedWeight),
        true,
      ),
    ),
  ];
}

const filled = (sections: Readonly<Record<string, Figure[]>>): Section[] =>
  Object.entries(sections).flatMap(([heading, figures]) =>
    figures.length > 0 ? [{ heading, figures }] : [],
  );

/** `withMaps` adds the heat maps, which take much of a page's size. */
export function pointSections(document: Page, point: PointResult, withMaps: boolean): Section[] {
  const { quench } = point;
  const isSearched = point.sweeps.length > 0;
  return filled({
    Profiles: isSearched ? profiles(document, point) : [],
    Correlations: isSearched ? correlations(document, point, point, withMaps) : [],
    Entanglement: isSearched ? entanglement(document, point) : [],
    "Evolution in time": quench ? evolution(document, quench, withMaps) : [],
    "Correlations at the last time": quench ? correlations(document, point, quench, withMaps) : [],
    Convergence: convergence(document, point),
  });
}

/** Against the parameter with the most values, with a series for each value of the others. */
export function scanSections(document: Page, { scanned, points }: Results): Section[] {
  const countOf = (name: string): number =>
    new Set(points.map(({ parameters }) => parameters[name])).size;
  const [axis, ...others] = scanned.toSorted((a, b) => countOf(b) - countOf(a));
  const against = (
    caption: string,
    y: string,
    read: (point: PointResult) => Mean | undefined,
    logY = false,
  ): Figure[] => {
    const data = points.map((point) => ({
      x: point.parameters[axis] as number,
      y: read(point) ?? Number.NaN,
      series: pointName(
        Object.fromEntries(others.map((name) => [name, point.parameters[name] as number])),
      ),
    }));
    return figure(
      caption,
      lineChart(
        document,
        data.sort((a, b) => a.x - b.x),
        { x: axis, y, logY },
      ),
    );
  };
  const mean = (values: readonly Mean[]): number =>
    values.reduce((sum: number, value) => sum + (value ?? 0), 0) /
    values.filter((value) => value !== null).length;
  const last = (point: PointResult): Measurements => point.quench ?? point;
  const when = points[0].quench ? ", at the last time" : "";
  return filled({
    Scan: [
      ...against(
        "The energy per site.",
        "energy per site",
        ({ energy, infinite, positions }) => energy / (infinite ? 1 : positions.length),
      ),
      ...against(
        "The gap to the first excited state.",
        "gap",
        ({ energy, excited }) => excited[0] && excited[0].energy - energy,
      ),
      ...points[0].local.flatMap(({ op }, k) =>
        against(`The mean of ${op} over the sites${when}.`, `⟨${op}⟩`, (point) =>
          mean(last(point).local[k].re),
        ),
      ),
      ...against(
        `The entropy of the middle cut${when}.`,
        "entropy",
        (point) => last(point).entropy[Math.floor((point.entropy.length - 1) / 2)],
      ),
      ...against(
        "The correlation length, in sites.",
        "correlation length",
        ({ correlationLength }) => correlationLength,
      ),
      ...against(
        "The largest discarded weight of the last sweep.",
        "discarded weight",
        ({ discardedWeight }) => discardedWeight,
        true,
      ),
    ],
  });
}
