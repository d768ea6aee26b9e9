import * as Plot from "@observablehq/plot";
import { type Axis, domainOf, linearAxis, logAxis, rangeOf } from "./axes.js";
import { type Drawing, draw, MARGIN_RIGHT, marginFor, WIDTH } from "./canvas.js";
import { type Datum, type LineChart, NOISE } from "./figures.js";

/** Distinct also with red-green colour blindness, on white and on black. */
const COLOURS = ["#1f7fc4", "#d9620a", "#129a74", "#c055a8", "#a08c00", "#56b4e9", "#808080"];
const MAX_DOTS = 130;

/** More series than that are in some order, and take their colours along a scale. */
function coloursFor(count: number): string[] {
  if (count <= COLOURS.length) return COLOURS;
  const scale = Plot.scale({ color: { type: "linear", scheme: "turbo", domain: [-0.1, 1.1] } });
  return Array.from({ length: count }, (_, k) => scale.apply(k / (count - 1)));
}

function axisOf(values: readonly number[], isLog = false, noise = 0, pixels?: number): Axis {
  if (isLog && values.some((value) => value > 0)) return logAxis(values);
  const range = rangeOf(values);
  const isWhole = values.every(Number.isInteger) && (range[0] < range[1] || pixels !== undefined);
  const isLone = isWhole && range[0] === range[1];
  return linearAxis(isLone ? [range[0] - 1, range[0] + 1] : domainOf(range, noise), {
    isWhole,
    pixels,
  });
}

export function lineChart({ data: all, joined, ...axes }: LineChart): Drawing | undefined {
  const data = all.filter(({ y }) => Number.isFinite(y));
  if (data.length === 0) return undefined;
  const noise = axes.y.startsWith("⟨") ? NOISE : 0;
  const y = axisOf(
    data.map((datum) => datum.y),
    axes.logY,
    noise,
  );
  const marginLeft = marginFor(y);
  const x = axisOf(
    data.map((datum) => datum.x),
    axes.logX,
    0,
    WIDTH - marginLeft - MARGIN_RIGHT,
  );

  const seriesOf = ({ series = "" }: Datum): string => series;
  const names = [...new Set(data.map(seriesOf))];
  const hasLogY = axes.logY === true && data.some((datum) => datum.y > 0);
  const isZero = (datum: Datum): boolean => hasLogY && datum.y === 0;
  const [zeros, others] = [data.filter(isZero), data.filter((datum) => !isZero(datum))];
  const isJoined = (datum: Datum): boolean => joined?.includes(seriesOf(datum)) ?? true;
  const hasRoomForDots = !joined && others.length <= MAX_DOTS * names.length;
  const dots = others.filter((datum) => hasRoomForDots || !isJoined(datum));
  const r = data.length > 40 * names.length ? 1.6 : 2.6;
  const places = {
    x: (datum: Datum) => x.placeOf(datum.x),
    y: (datum: Datum) => y.placeOf(datum.y),
  };
  const html = draw(`${axes.y} against ${axes.x}`, {
    marginLeft,
    x: { ...x, label: axes.x, inset: 8 },
    y: { ...y, label: axes.y, grid: true, inset: 10 },
    color: { domain: names, range: coloursFor(names.length), legend: names.length > 1 },
    marks: [
      Plot.frame({ strokeOpacity: 0.35 }),
      Plot.line(others.filter(isJoined), {
        ...places,
        z: seriesOf,
        stroke: seriesOf,
        strokeWidth: 1.4,
      }),
      Plot.dot(dots, { ...places, fill: seriesOf, r }),
      Plot.dot(zeros, { ...places, stroke: seriesOf, strokeWidth: 1, r }),
    ],
  });
  return { html, note: zeros.length > 0 ? "The rings at the bottom are zeros." : undefined };
}
