/** Shows a finished run, and offers its files. */
import type { PointResult } from "unitensor/study";
import { byId, say } from "./dom.js";
import { showFigures } from "./live.js";

const frame = byId<HTMLIFrameElement>("report");

function offer(id: string, text: string, type: string): void {
  const link = byId<HTMLAnchorElement>(id);
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(new Blob([text], { type }));
}

export function showResults(points: readonly PointResult[], report: string): void {
  const seconds = points.reduce((sum, point) => sum + point.seconds, 0).toFixed(1);
  const last = points[points.length - 1];
  const which = points.length > 1 ? "These figures are of the last point. " : "";
  const warnings = [...new Set(points.flatMap((point) => point.warnings ?? []))].join(" ");
  const finished = `${last.quench ? "Finished" : "Converged"} in ${seconds} s.`;
  if (points.some((point) => [point, ...point.excited].some(({ converged }) => !converged)))
    say(`Not converged after ${seconds} s. ${warnings}`, true);
  else say(`${finished} ${warnings || `${which}The report is below.`}`, warnings !== "");
  if (!last.quench) showFigures(last);
  offer("html", report, "text/html");
  offer("json", JSON.stringify(points), "application/json");
  frame.srcdoc = report;
  byId("results").hidden = false;
}

export function hideResults(): void {
  byId("results").hidden = true;
}

frame.addEventListener("load", () => {
  const page = frame.contentDocument?.documentElement;
  if (!page) return;
  new ResizeObserver(() => {
    frame.style.height = `${page.offsetHeight + 1}px`;
  }).observe(page);
});
