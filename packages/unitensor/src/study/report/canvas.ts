/** The frame that all charts share, drawn by Observable Plot. */
import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import { type Axis, widthOfLabels } from "./axes.js";

/** A chart is scaled to its column. At this width, its text can still be read on a phone. */
export const [WIDTH, HEIGHT] = [400, 290];
export const MARGIN_RIGHT = 24;
/** Plot needs a DOM, which Node and workers lack. */
const { document } = parseHTML("<!doctype html><html><body></body></html>");

/** Some HTML, and what the caption should add. */
export interface Drawing {
  readonly html: string;
  readonly note?: string;
}

export const marginFor = (axis: Axis): number => Math.ceil(widthOfLabels(axis)) + 14;

/** The title of the vertical axis stands above it, where no label can reach it. */
export function draw(description: string, options: Plot.PlotOptions): string {
  const { x, y } = options;
  const chart: { outerHTML: string } = Plot.plot({
    document,
    width: WIDTH,
    height: HEIGHT,
    marginRight: MARGIN_RIGHT,
    marginBottom: 44,
    marginTop: 28,
    style: { fontSize: "13px", fontFamily: "inherit", background: "none" },
    ariaLabel: description,
    ...options,
    x: { type: "linear", labelAnchor: "center", labelArrow: "none", labelOffset: 38, ...x },
    y: { type: "linear", labelAnchor: "top", labelArrow: "none", ...y },
  });
  return chart.outerHTML;
}
