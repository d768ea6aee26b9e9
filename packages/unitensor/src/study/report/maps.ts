/** The charts that show values as colours: heat maps, and the sites of a lattice. */

import * as Plot from "@observablehq/plot";
import { wrapped } from "../../models/chain.js";
import { cached } from "../../runtime/memo.js";
import type { Mean } from "../results.js";
import { domainOf, linearAxis, rangeOf } from "./axes.js";
import { type Drawing, draw, HEIGHT, MARGIN_RIGHT, marginFor, WIDTH } from "./canvas.js";
import { type HeatMap, NOISE, type SiteMap } from "./figures.js";

/** With more, a tile would be narrower than two pixels on a phone, and could vanish. */
const MAX_TILES = 144;
const MIN_SITE_PIXELS = 7;
/** The two ends of the whole scheme are so dark that one could not be seen on the other. */
const SCHEME_SHARE = 0.75;
const SVG = "http://www.w3.org/2000/svg";

interface Colours {
  /** From the least value to the greatest. */
  readonly domain: [number, number];
  readonly of: (value: number) => string;
}

/** Where the values have both signs, zero is white, and equal sizes have equal strength. */
function coloursOf(values: readonly Mean[]): Colours {
  const domain = domainOf(rangeOf(values.filter((value) => value !== null)), NOISE);
  const [least, most] = domain;
  const size = Math.max(-least, most);
  const color: Plot.ScaleOptions =
    Math.min(-least, most) > 1e-3 * size
      ? { scheme: "BuRd", domain: [-size / SCHEME_SHARE, size / SCHEME_SHARE] }
      : { scheme: "YlGnBu", domain };
  return { domain, of: Plot.scale({ color: { type: "linear", ...color } }).apply };
}

/** Plot's own legend for a continuous scale needs a canvas. */
function colourBar(label: string, { domain, of }: Colours): string {
  const [least, most] = domain;
  const at = (k: number): number => least + ((most - least) * k) / 64;
  const steps = Array.from({ length: 64 }, (_, k) => [at(k), at(k + 1), of(at((k * 64) / 63))]);
  const margin = 44;
  return draw(`The colours of ${label}`, {
    height: 64,
    ...{ marginTop: 6, marginLeft: margin, marginRight: margin },
    color: { type: "identity" },
    y: { axis: null },
    x: { ...linearAxis(domain, { pixels: WIDTH - 2 * margin }), label },
    marks: [Plot.rectX(steps, { x1: "0", x2: "1", fill: "2", shapeRendering: "crispEdges" })],
  });
}

/** Where each tile begins, among `count` values, and where the last ends. Two tiles make a bin. */
function tileEdges(count: number): number[] {
  const tiles = Math.min(count, MAX_TILES);
  return Array.from({ length: tiles + 1 }, (_, k) => Math.round((k * count) / tiles));
}

/** Min-max decimation: each bin keeps its least and its greatest value in their order, so that no peak is lost. */
function decimated(values: readonly Mean[]): readonly Mean[] {
  if (values.length <= MAX_TILES) return values;
  const edges = tileEdges(values.length);
  return Array.from({ length: MAX_TILES / 2 }, (_, k): Mean[] => {
    const bin = values.slice(edges[2 * k], edges[2 * k + 2]);
    const numbers = bin.filter((value) => value !== null);
    if (numbers.length === 0) return [null, null];
    return rangeOf(numbers).sort((a, b) => bin.indexOf(a) - bin.indexOf(b));
  }).flat();
}

/** One path for each colour is a tenth of the size of a rectangle for each tile. */
function outlines(
  columns: readonly (readonly Mean[])[],
  [xs, ys]: readonly (readonly number[])[],
  colours: Colours,
): Map<string, string[]> {
  const paths = new Map<string, string[]>();
  for (const [i, column] of columns.entries())
    for (const [k, value] of column.entries()) {
      if (value === null) continue;
      const [width, height] = [xs[i + 1] - xs[i], Number((ys[k + 1] - ys[k]).toFixed(3))];
      const outline = `M${xs[i]} ${Number(ys[k].toFixed(3))}h${width}v${height}h-${width}z`;
      cached(paths, colours.of(value), () => []).push(outline);
    }
  return paths;
}

export function heatMap({ rows, heights, label, ...axes }: HeatMap): Drawing | undefined {
  const { first, pitch } = axes.columns ?? { first: 0, pitch: 1 };
  const narrowed = rows.map(decimated);
  const columns = narrowed[0].map((_, i) => decimated(narrowed.map((row) => row[i])));
  if (columns.flat().every((value) => value === null)) return undefined;
  const colours = coloursOf(columns.flat());
  // Rows are measured in the first gap between two. The last gap of a quench may be shorter.
  const gap = heights.length > 1 ? heights[1] - heights[0] : 1;
  const bottom = heights[0] - gap / 2;
  const last = heights.length - 1;
  const top = heights[last] + (last > 0 ? heights[last] - heights[last - 1] : gap) / 2;
  const edgeBelow = (row: number): number =>
    row === 0 ? bottom : row > last ? top : (heights[row - 1] + heights[row]) / 2;
  const [width, left] = [rows[0].length, first - pitch / 2];
  const edges = [
    tileEdges(width),
    tileEdges(rows.length).map((row) => (edgeBelow(row) - bottom) / gap),
  ];

  const tiles: Plot.RenderFunction = (_, scales, __, ___, { document }) => {
    const { x, y } = scales as Required<Plot.ScaleFunctions>;
    const group = document.createElementNS(SVG, "g");
    const matrix = [x(pitch) - x(0), 0, 0, y(bottom + gap) - y(bottom), x(left), y(bottom)];
    group.setAttribute("aria-label", "tiles");
    group.setAttribute("transform", `matrix(${matrix})`);
    group.setAttribute("shape-rendering", "crispEdges");
    for (const [colour, parts] of outlines(columns, edges, colours)) {
      const path = group.appendChild(document.createElementNS(SVG, "path"));
      path.setAttribute("fill", colour);
      path.setAttribute("d", parts.join(""));
    }
    return group;
  };
  const y = linearAxis([bottom, top], { isWhole: heights.every(Number.isInteger) });
  const marginLeft = marginFor(y);
  const pixels = WIDTH - marginLeft - MARGIN_RIGHT;
  const chart = draw(`${label} by ${axes.x} and ${axes.y}`, {
    marginLeft,
    x: {
      ...linearAxis([left, left + width * pitch], { isWhole: pitch === 1, pixels }),
      label: axes.x,
    },
    y: { ...y, ticks: y.ticks.filter((tick) => tick >= heights[0]), label: axes.y },
    marks: [tiles, Plot.frame({ strokeOpacity: 0.35 })],
  });
  const note =
    Math.max(width, rows.length) > MAX_TILES
      ? "There are more values than tiles, so two neighbouring tiles show the least and the greatest of those that they cover."
      : undefined;
  return { html: chart + colourBar(label, colours), note };
}

/** The distance between the two nearest of the first points. */
function spacingOf(points: SiteMap["positions"]): number {
  const some = points.slice(0, 300);
  const distances = some.flatMap(([x, y], i) =>
    some.slice(0, i).map(([a, b]) => Math.hypot(x - a, y - b)),
  );
  const least = distances.reduce(
    (best, own) => (own > 1e-9 ? Math.min(best, own) : best),
    Infinity,
  );
  return least < Infinity ? least : 1;
}

export function siteMap({ positions, values, bonds = [], label }: SiteMap): Drawing | undefined {
  const hasValues = values.slice(0, positions.length).some((value) => value !== null);
  if (!hasValues && bonds.length === 0) return undefined;
  const spacing = spacingOf(positions);
  const sites = positions.flatMap(([x, y], i) =>
    values[i] === null && bonds.length === 0 ? [] : [{ x: x / spacing, y: y / spacing, i }],
  );
  const colours = hasValues ? coloursOf(values.slice(0, positions.length)) : undefined;
  const energies = bonds.length > 0 ? coloursOf(bonds.map(({ energy }) => energy)) : undefined;
  const [left, right] = rangeOf(sites.map(({ x }) => x));
  const [bottom, top] = rangeOf(sites.map(({ y }) => y));
  // A long lattice is cut into strips, which are stacked like lines of text.
  const strips = Math.ceil(((right - left + 1) * MIN_SITE_PIXELS) / WIDTH);
  const [length, pitch] = [(right - left + 1) / strips, top - bottom + 2];
  const discs = sites.map(({ x, y, i }) => {
    const [strip, value] = [Math.floor((x - left) / length), values[i]];
    return {
      x: x - strip * length,
      y: y - strip * pitch,
      fill: colours && value !== null ? colours.of(value) : "#888",
    };
  });
  // Each end draws its half, so that a bond around the lattice shows as two stubs.
  const halves = bonds.flatMap(({ sites: ends, vector, energy }) =>
    ends.map((site, k) => {
      const [{ x, y }, share] = [discs[wrapped(site, discs.length)], (1 / 2 - k) / spacing];
      return {
        x,
        y,
        x2: x + share * vector[0],
        y2: y + share * vector[1],
        stroke: energies?.of(energy),
      };
    }),
  );
  const [xs, ys] = [rangeOf(discs.map(({ x }) => x)), rangeOf(discs.map(({ y }) => y))];
  const rows = ys[1] - ys[0] + 1;
  const unit = Math.min(WIDTH / (xs[1] - xs[0] + 1), Math.max(HEIGHT / rows, MIN_SITE_PIXELS), 50);
  const around = ([low, high]: readonly number[], pixels: number): number[] =>
    [-1, 1].map((sign) => (low + high + (sign * pixels) / unit) / 2);
  const chart = draw(`${label || "Bond energies"} on the lattice`, {
    height: unit * rows,
    ...{ marginLeft: 0, marginRight: 0, marginTop: 0, marginBottom: 0 },
    x: { axis: null, domain: around(xs, WIDTH) },
    y: { axis: null, domain: around(ys, unit * rows) },
    color: { type: "identity" },
    marks: [
      ...[
        { stroke: "#888", strokeWidth: 0.2 * unit + 1 },
        { stroke: "stroke", strokeWidth: 0.2 * unit },
      ].map((style) => Plot.link(halves, { x1: "x", y1: "y", x2: "x2", y2: "y2", ...style })),
      Plot.dot(discs, {
        x: "x",
        y: "y",
        fill: "fill",
        r: (energies ? (colours ? 0.28 : 0.14) : 0.42) * unit,
        stroke: "#888",
        strokeWidth: 0.5,
      }),
    ],
  });
  const note =
    strips > 1 ? `The lattice is cut into ${strips} strips, from the top down.` : undefined;
  const bars = [
    colours && colourBar(label, colours),
    energies && colourBar("bond energy", energies),
  ];
  return { html: chart + bars.join(""), note };
}
