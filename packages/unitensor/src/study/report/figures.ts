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
  /** Where the columns stand. At 0, 1, 2 and so on if left out. */
  readonly columns?: { readonly first: number; readonly pitch: number };
  readonly label: string;
}

/** A disc for each site of a lattice, and a line for each of its `bonds`. */
export interface SiteMap extends Pick<PointResult, "positions"> {
  readonly values: readonly Mean[];
  readonly bonds?: Measurements["bondEnergies"];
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
