/** The plots that grow while a model is solved. */
import * as Plot from "@observablehq/plot";
import type { SweepRecord } from "unitensor/mps";
import type { Frame } from "unitensor/study";

export interface Datum {
  readonly x: number;
  readonly y: number;
  readonly series: string;
}

const COLOURS = ["#1f7fc4", "#d9620a", "#129a74", "#c055a8", "#a08c00", "#56b4e9", "#808080"];

function chart(
  width: number,
  data: readonly Datum[],
  x: string,
  y: Plot.ScaleOptions & { label: string },
  hasDots = false,
): Element {
  const line = { x: "x", y: "y", z: "series", stroke: "series", marker: hasDots };
  return Plot.plot({
    width,
    height: 220,
    marginLeft: 72,
    marginTop: 28,
    marginBottom: 38,
    style: { fontSize: "12px", background: "none" },
    ariaLabel: `${y.label} against ${x}`,
    x: { label: x, ticks: 6, ...(hasDots && { interval: 1, type: "linear", tickFormat: "d" }) },
    y: { grid: true, ticks: 5, ...y },
    color: {
      domain: [...new Set(data.map(({ series }) => series))],
      range: COLOURS,
      legend: data.some(({ series }) => series !== data[0].series),
    },
    marks: [Plot.line(data, line)],
  });
}

/** `steps` has the energy within the sweeps, and `sweeps` those of the latest search. */
export function searchCharts(
  width: number,
  steps: readonly Datum[],
  sweeps: readonly SweepRecord[],
): Element[] {
  const errors = sweeps
    .flatMap(({ sweep: x, energyChange, discardedWeight }) => [
      { x, y: Math.abs(energyChange), series: "change in energy" },
      { x, y: discardedWeight, series: "discarded weight" },
    ])
    .filter(({ y }) => y > 1e-20);
  return [
    ...(steps.length > 0 ? [chart(width, steps, "sweep", { label: "energy" })] : []),
    ...(errors.length > 0
      ? [chart(width, errors, "sweep", { label: "errors", type: "log", tickFormat: ".0e" }, true)]
      : []),
  ];
}

export function quenchCharts(width: number, frames: readonly Frame[]): Element[] {
  const course = (label: string, read: (frame: Frame) => number): Element =>
    chart(
      width,
      frames.map((frame) => ({ x: frame.time, y: read(frame), series: label })),
      "time",
      { label },
    );
  return [
    frames[0].entropy.length > 0
      ? course("largest entropy", ({ entropy }) => Math.max(...entropy))
      : course("energy", ({ energy }) => energy),
    course("bond dimension", ({ maxDim }) => maxDim),
  ];
}
