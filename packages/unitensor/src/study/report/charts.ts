/** The few kinds of chart that a report has, drawn by Observable Plot. */
import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import type { Datum, Figure, HeatMap, LineChart, MapPoint, SiteMap } from "./figures.js";

/** Distinct also with red-green colour blindness. */
const COLOURS = ["#0b6aa8", "#d9620a", "#0e8f6b", "#b0489a", "#8a7a00", "#4aa8dc", "#555555"];
const [WIDTH, HEIGHT] = [520, 320];
const MAX_DOTS = 130;
const MAX_TILES = 64;
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
/** Plot needs a DOM, which Node and workers lack. */
const { document } = parseHTML("<!doctype html><html><body></body></html>");

/** Labels only whole powers of ten, unless the axis spans too few. */
function logFormat(values: readonly number[]): ((value: number) => string) | undefined {
  const [least, most] = rangeOf(values);
  if (most / least < 100)
    return (value) =>
      /^[125]e/.test(value.toExponential()) || most / least < 3 ? linearFormat(value) : "";
  const stride = Math.ceil(Math.log10(most / least) / 8);
  return (value) => {
    const power = Math.round(Math.log10(value));
    if (Math.abs(Math.log10(value) - power) > 1e-9 || power % stride !== 0) return "";
    const digits = String(power).replace(/\d/g, (digit) => SUPERSCRIPTS[Number(digit)]);
    return `10${digits.replace("-", "⁻")}`;
  };
}

function linearFormat(value: number): string {
  const size = Math.abs(value);
  const rounded = Number(value.toPrecision(10));
  return (
    size !== 0 && (size < 1e-3 || size >= 1e6) ? rounded.toExponential() : String(rounded)
  ).replaceAll("-", "−");
}

function rangeOf(values: readonly number[]): [number, number] {
  return values.reduce(
    ([least, most], value) => [Math.min(least, value), Math.max(most, value)],
    [Infinity, -Infinity],
  );
}

/** Values that are constant but for rounding errors get a wide range, so that they look flat. */
function scaleOf(label: string, values: readonly number[], isLog = false): Plot.ScaleOptions {
  if (isLog) return { label, type: "log", tickFormat: logFormat(values) };
  const [least, most] = rangeOf(values);
  const leastSpan = Math.max(1e-6, 1e-9 * Math.abs(most));
  const flat = most - least < leastSpan && (Math.abs(most) > 1e-5 || label.startsWith("⟨"));
  const isWhole = values.every(Number.isInteger) && most - least < 10 && !flat;
  return {
    label,
    tickFormat: linearFormat,
    ...(flat && { domain: [least - 0.1, most + 0.1] }),
    ...(isWhole
      ? { ticks: Array.from({ length: most - least + 1 }, (_, k) => least + k) }
      : { ticks: 6 }),
  };
}

/** Returns HTML. */
function draw(description: string, options: Plot.PlotOptions): string {
  const { x, y } = options;
  const chart: { outerHTML: string } = Plot.plot({
    document,
    width: WIDTH,
    height: HEIGHT,
    marginLeft: 76,
    marginBottom: 46,
    marginTop: 14,
    style: { fontSize: "13px", fontFamily: "inherit", background: "none" },
    ariaLabel: description,
    ...options,
    x: { labelAnchor: "center", labelArrow: "none", labelOffset: 40, ...x },
    y: { labelAnchor: "center", labelArrow: "none", labelOffset: 72, ...y },
  });
  return chart.outerHTML;
}

function lineChart({ data: all, joined, ...axes }: LineChart): string[] {
  const data = all.filter(
    ({ x, y }) => Number.isFinite(y) && !(axes.logY && y <= 0) && !(axes.logX && x <= 0),
  );
  if (data.length === 0) return [];
  const seriesOf = ({ series = "" }: Datum): string => series;
  const isJoined = (datum: Datum): boolean => joined?.includes(seriesOf(datum)) ?? true;
  const names = [...new Set(data.map(seriesOf))];
  const hasRoomForDots = !joined && data.length <= MAX_DOTS * names.length;
  const dots = data.filter((datum) => hasRoomForDots || !isJoined(datum));
  const r = dots.length > 40 * names.length ? 1.8 : 3;
  const [xs, ys] = [data.map(({ x }) => x), data.map(({ y }) => y)];
  const chart = draw(`${axes.y} against ${axes.x}`, {
    x: { ...scaleOf(axes.x, xs, axes.logX), inset: 8 },
    y: { ...scaleOf(axes.y, ys, axes.logY), grid: !axes.logY, inset: 10 },
    color: {
      domain: names,
      range: COLOURS,
      legend: names.length > 1 && names.length <= 2 * COLOURS.length,
    },
    marks: [
      Plot.frame({ strokeOpacity: 0.35 }),
      Plot.line(data.filter(isJoined), {
        x: "x",
        y: "y",
        z: seriesOf,
        stroke: seriesOf,
        strokeWidth: 1.6,
      }),
      Plot.dot(dots, { x: "x", y: "y", fill: seriesOf, r }),
    ],
  });
  return [chart];
}

type ColourScale = Plot.ScaleOptions & { readonly domain: [number, number] };

/** A scale that is white at zero where the values have both signs. */
function coloursOf(points: readonly MapPoint[]): ColourScale {
  const [least, most] = rangeOf(points.map(({ value }) => value));
  const size = Math.max(-least, most, 1e-6);
  const isSigned = least < -1e-3 * size || most - least < 1e-6;
  const domain: [number, number] = isSigned ? [-size, size] : [least, most];
  return { type: "linear", scheme: isSigned ? "BuRd" : "YlGnBu", domain };
}

/** Plot's own legend for a continuous scale needs a canvas. */
function colourBar(label: string, color: ColourScale): string {
  const [least, most] = color.domain;
  const steps = Array.from({ length: 64 }, (_, k) =>
    [k, k + 1].map((end) => least + ((most - least) * end) / 64),
  );
  return draw(`The colours of ${label}`, {
    height: 58,
    marginTop: 0,
    color,
    x: { label, ticks: 5, tickFormat: linearFormat },
    marks: [Plot.rectX(steps, { x1: "0", x2: "1", fill: "0", shapeRendering: "crispEdges" })],
  });
}

/** A large table is thinned, by odd strides so that alternation shows. */
function heatMap({ rows, heights, label, ...axes }: HeatMap): string[] {
  const strideOf = (count: number): number => Math.ceil(count / MAX_TILES) | 1;
  const [across, up] = [strideOf(rows[0].length), strideOf(rows.length)];
  const rise = (up * (heights[1] - heights[0])) / 2;
  const tiles = rows.flatMap((row, k) =>
    k % up === 0
      ? row.flatMap((value, x) =>
          x % across === 0 && value !== null ? [{ x, y: heights[k], value }] : [],
        )
      : [],
  );
  if (tiles.length === 0) return [];
  const color = coloursOf(tiles);
  const columns = tiles.map(({ x }) => x);
  const corners = {
    x1: ({ x }: MapPoint) => x - across / 2,
    x2: ({ x }: MapPoint) => x + across / 2,
    y1: ({ y }: MapPoint) => y - rise,
    y2: ({ y }: MapPoint) => y + rise,
  };
  return [
    draw(`${label} by ${axes.x} and ${axes.y}`, {
      x: scaleOf(axes.x, columns),
      y: scaleOf(axes.y, heights),
      color,
      marks: [
        Plot.rect(tiles, { ...corners, fill: "value", shapeRendering: "crispEdges" }),
        Plot.frame({ strokeOpacity: 0.35 }),
      ],
    }),
    colourBar(label, color),
  ];
}

function siteMap({ positions, values, label }: SiteMap): string[] {
  const discs = positions.flatMap(([x, y], i) =>
    values[i] === null ? [] : [{ x, y, value: values[i] }],
  );
  const color = coloursOf(discs);
  const [left, right] = rangeOf(discs.map(({ x }) => x));
  const [bottom, top] = rangeOf(discs.map(({ y }) => y));
  const unit = Math.min(WIDTH / (right - left + 1), HEIGHT / (top - bottom + 1), 60);
  const around = (low: number, high: number, pixels: number): number[] =>
    [-1, 1].map((sign) => (low + high + (sign * pixels) / unit) / 2);
  const height = unit * (top - bottom + 1);
  return [
    draw(`${label} on the lattice`, {
      height,
      ...{ marginLeft: 0, marginRight: 0, marginTop: 0, marginBottom: 0 },
      x: { axis: null, domain: around(left, right, WIDTH) },
      y: { axis: null, domain: around(bottom, top, height) },
      color,
      marks: [
        Plot.dot(discs, {
          x: "x",
          y: "y",
          fill: "value",
          r: 0.4 * unit,
          stroke: "#888",
          strokeWidth: 0.6,
        }),
      ],
    }),
    colourBar(label, color),
  ];
}

/** The HTML of a figure's chart and its legend. Nothing if no value can be shown. */
export function chartsOf(figure: Figure): string[] {
  if ("data" in figure) return lineChart(figure);
  return "rows" in figure ? heatMap(figure) : siteMap(figure);
}
