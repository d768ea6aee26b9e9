/** Figures as plain data, which `line-chart.ts` and `maps.ts` draw, and those that several tasks share. */
import type { Mean, Measurements, PointResult } from "../results.js";

export interface Datum {
  readonly x: number;
  readonly y: number;
  readonly series?: string;
}

/** `x` and `y` label the axes. */
export interface LineChart {
  readonly data: readonly Datum[];
  readonly x: string;
  readonly y: string;
  readonly logX?: boolean;
  readonly logY?: boolean;
  /** The series that get a line, while the others get dots. All if left out. */
  readonly joined?: readonly string[];
}

/** `rows[k]` is drawn at the height `heights[k]`. `label` names the colours. */
export interface HeatMap extends Pick<LineChart, "x" | "y"> {
  readonly rows: readonly (readonly Mean[])[];
  readonly heights: readonly number[];
  readonly label: string;
}

/** A disc for each site of a lattice. */
export interface SiteMap extends Pick<PointResult, "positions"> {
  readonly values: readonly Mean[];
  readonly label: string;
}

/** The report leaves out a figure with nothing to show. */
export type Figure = { readonly caption: string } & (LineChart | HeatMap | SiteMap);

/** Figures by the heading that they stand under. */
export type Sections = Readonly<Record<string, readonly Figure[]>>;

/** Expectation values that are smaller than this are rounding errors. */
export const NOISE = 1e-12;

export const along = (values: readonly Mean[], first = 0, series?: string): Datum[] =>
  values.flatMap((y, k) => (y === null ? [] : [{ x: first + k, y, series }]));

export const isNotNoise = (im: readonly Mean[]): boolean =>
  im.some((value) => Math.abs(value ?? 0) > 1e-8);

/** The real parts, and the imaginary parts too if they are more than rounding errors. */
export const withParts = (re: readonly Mean[], im: readonly Mean[], prefix = ""): Datum[] =>
  isNotNoise(im)
    ? [...along(re, 0, `${prefix}real`), ...along(im, 0, `${prefix}imaginary`)]
    : along(re);

export const isPlanar = ({ positions }: PointResult): boolean => positions.some(([, y]) => y !== 0);

export function correlationFigures(point: PointResult, { correlations }: Measurements): Figure[] {
  const { infinite, positions } = point;
  const planar = isPlanar(point);
  return correlations.flatMap(({ ops: [a, b], re, im }): Figure[] => {
    const rows = [...re.keys()].filter((i) => re[i].some((value) => value !== null));
    const i = rows[infinite ? 0 : Math.floor(rows.length / (planar ? 2 : 4))];
    if (i === undefined) return [];
    const label = `⟨${a}(${i}) ${b}(j)⟩`;
    const sizes = re[i].map((value, j) =>
      value === null ? null : Math.hypot(value, im[i][j] ?? 0),
    );
    const [offDiagonal, imaginary] = [re, im].map((part) =>
      part.map((row, own) => row.map((value, j) => (j === own ? null : value))),
    );
    const onLattice = {
      caption: `The correlation of site ${i}, which is left out, with the others.`,
      positions,
      values: offDiagonal[i],
      label,
    };
    const onChain = {
      caption: `The correlation of site ${i} with the others.`,
      data: withParts(offDiagonal[i], imaginary[i]),
      x: "site j",
      y: label,
    };
    const decay = {
      caption: "Its decay. A power law is a straight line here.",
      data: along(sizes.slice(i + 1), 1).map(({ x, y }) => ({ x, y: y > NOISE ? y : 0 })),
      x: `j − ${i}`,
      y: `|${label}|`,
      logX: true,
      logY: true,
    };
    const matrix = {
      caption: "The real part for every two different sites.",
      rows: offDiagonal,
      heights: [...re.keys()],
      x: "site j",
      y: "site i",
      label: `⟨${a}(i) ${b}(j)⟩`,
    };
    const caption = "The imaginary part for every two different sites.";
    const matrices = imaginary.some(isNotNoise)
      ? [matrix, { ...matrix, caption, rows: imaginary }]
      : [matrix];
    if (planar) return [onLattice, ...(infinite ? [decay] : matrices)];
    return [onChain, decay, ...(infinite ? [] : matrices)];
  });
}
