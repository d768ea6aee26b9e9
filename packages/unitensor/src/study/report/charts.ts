/** The few kinds of chart that a report has, drawn by Observable Plot. */
import * as Plot from "@observablehq/plot";

/** Of the DOM, which this package has no types for. */
export interface Page {
  createElement(name: string): unknown;
}

export interface Chart {
  readonly outerHTML: string;
}

export interface Datum {
  readonly x: number;
  readonly y: number;
  readonly series?: string;
}

export interface Axes {
  readonly x: string;
  readonly y: string;
  readonly logX?: boolean;
  readonly logY?: boolean;
}

/** Told apart also by those who confuse red and green. */
const COLOURS = ["#0b6aa8", "#d9620a", "#0e8f6b", "#b0489a", "#8a7a00", "#4aa8dc", "#555555"];
const [WIDTH, HEIGHT] = [520, 320];
const MAX_DOTS = 130;
const MAX_CELLS = 64;
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";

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
    return `10${String(power)
      .replace("-", "⁻")
      .replace(/\d/g, (digit) => SUPERSCRIPTS[Number(digit)])}`;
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

/** An axis does not magnify rounding errors into a curve. */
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

function draw(document: Page, description: string, options: Plot.PlotOptions): Chart {
  const { x, y } = options;
  return Plot.plot({
    document: document as never,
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
  }) as Chart;
}

/** Nothing if no datum can be shown. `joined` names the series that get a line; all if left out. */
export function lineChart(
  document: Page,
  all: readonly Datum[],
  axes: Axes,
  joined?: readonly string[],
): Chart | undefined {
  const data = all.filter(
    ({ x, y }) => Number.isFinite(y) && !(axes.logY && y <= 0) && !(axes.logX && x <= 0),
  );
  if (data.length === 0) return undefined;
  const names = [...new Set(data.map(({ series = "" }) => series))];
  const colourOf = ({ series = "" }: Datum): string => series;
  const lines = data.filter(({ series = "" }) => joined?.includes(series) ?? true);
  const dots = joined
    ? data.filter(({ series = "" }) => !joined.includes(series))
    : data.length <= MAX_DOTS * names.length
      ? data
      : [];
  return draw(document, `${axes.y} against ${axes.x}`, {
    x: {
      ...scaleOf(
        axes.x,
        data.map(({ x }) => x),
        axes.logX,
      ),
      inset: 8,
    },
    y: {
      ...scaleOf(
        axes.y,
        data.map(({ y }) => y),
        axes.logY,
      ),
      grid: !axes.logY,
      inset: 10,
    },
    color: {
      domain: names,
      range: COLOURS,
      legend: names.length > 1 && names.length <= 2 * COLOURS.length,
    },
    marks: [
      Plot.frame({ strokeOpacity: 0.35 }),
      Plot.line(lines, { x: "x", y: "y", stroke: colourOf, strokeWidth: 1.6 }),
      Plot.dot(dots, {
        x: "x",
        y: "y",
        fill: colourOf,
        r: dots.length > 40 * names.length ? 1.8 : 3,
      }),
    ],
  });
}

export interface MapPoint extends Datum {
  readonly value: number;
}

/** A scale that is white at zero where the values have both signs. */
function coloursOf(cells: readonly MapPoint[]): {
  color: Plot.ScaleOptions;
  domain: [number, number];
} {
  const [least, most] = rangeOf(cells.map(({ value }) => value));
  const size = Math.max(-least, most, 1e-6);
  const isSigned = least < -1e-3 * size || most - least < 1e-6;
  const domain: [number, number] = isSigned ? [-size, size] : [least, most];
  return { color: { type: "linear", scheme: isSigned ? "BuRd" : "YlGnBu", domain }, domain };
}

/** Plot's own legend for a continuous scale needs a canvas. */
function colourBar(
  document: Page,
  label: string,
  { color, domain: [least, most] }: ReturnType<typeof coloursOf>,
): Chart {
  const steps = Array.from({ length: 64 }, (_, k) =>
    [k, k + 1].map((edge) => least + ((most - least) * edge) / 64),
  );
  return draw(document, `The colours of ${label}`, {
    height: 58,
    marginTop: 0,
    color,
    x: { label, ticks: 5, tickFormat: linearFormat },
    marks: [Plot.rectX(steps, { x1: "0", x2: "1", fill: "0", shapeRendering: "crispEdges" })],
  });
}

/** `rows[k]` is drawn at the height `heights[k]`. A large table is thinned, by odd strides so that alternation shows. */
export function heatMap(
  document: Page,
  rows: readonly (readonly (number | null)[])[],
  heights: readonly number[],
  axes: Axes,
  label: string,
): Chart[] {
  const strideOf = (count: number): number => Math.ceil(count / MAX_CELLS) | 1;
  const [across, up] = [strideOf(rows[0].length), strideOf(rows.length)];
  const rise = (up * (heights[1] - heights[0])) / 2;
  const cells = rows.flatMap((row, k) =>
    k % up === 0
      ? row.flatMap((value, x) =>
          x % across === 0 && value !== null ? [{ x, y: heights[k], value }] : [],
        )
      : [],
  );
  if (cells.length === 0) return [];
  const colours = coloursOf(cells);
  const edges = {
    x1: ({ x }: MapPoint) => x - across / 2,
    x2: ({ x }: MapPoint) => x + across / 2,
    y1: ({ y }: MapPoint) => y - rise,
    y2: ({ y }: MapPoint) => y + rise,
  };
  return [
    draw(document, `${label} by ${axes.x} and ${axes.y}`, {
      x: scaleOf(
        axes.x,
        cells.map(({ x }) => x),
      ),
      y: scaleOf(axes.y, heights),
      color: colours.color,
      marks: [
        Plot.rect(cells, { ...edges, fill: "value", shapeRendering: "crispEdges" }),
        Plot.frame({ strokeOpacity: 0.35 }),
      ],
    }),
    colourBar(document, label, colours),
  ];
}

/** A disc for each site of a lattice. */
export function siteMap(document: Page, cells: readonly MapPoint[], label: string): Chart[] {
  const colours = coloursOf(cells);
  const [[left, right], [bottom, top]] = [
    rangeOf(cells.map(({ x }) => x)),
    rangeOf(cells.map(({ y }) => y)),
  ];
  const unit = Math.min(WIDTH / (right - left + 1), HEIGHT / (top - bottom + 1), 60);
  const around = (low: number, high: number, pixels: number): number[] =>
    [-1, 1].map((sign) => (low + high + (sign * pixels) / unit) / 2);
  const height = unit * (top - bottom + 1);
  return [
    draw(document, `${label} on the lattice`, {
      height,
      ...{ marginLeft: 0, marginRight: 0, marginTop: 0, marginBottom: 0 },
      x: { axis: null, domain: around(left, right, WIDTH) },
      y: { axis: null, domain: around(bottom, top, height) },
      color: colours.color,
      marks: [
        Plot.dot(cells, {
          x: "x",
          y: "y",
          fill: "value",
          r: 0.4 * unit,
          stroke: "#888",
          strokeWidth: 0.6,
        }),
      ],
    }),
    colourBar(document, label, colours),
  ];
}
