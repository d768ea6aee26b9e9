/** Shows a finished run, and offers its files. */
import type { PointResult } from "unitensor/study";
import { byId, say } from "./dom.js";
import { showFinal } from "./live.js";

const MAX_WARNINGS = 5;
const frame = byId<HTMLIFrameElement>("report");

function offer(id: string, text: string, type: string): void {
  const link = byId<HTMLAnchorElement>(id);
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(new Blob([text], { type }));
}

/** Tells how a run went, with the warnings of its points. `ending` is given if it ended early. */
export function showOutcome(points: readonly PointResult[], ending?: string): void {
  const seconds = points.reduce((sum, point) => sum + point.seconds, 0).toFixed(1);
  const last = points[points.length - 1];
  const warnings = [...new Set(points.flatMap((point) => point.warnings ?? []))];
  const more = warnings.splice(MAX_WARNINGS).length;
  if (more > 0) warnings.push(`The report has ${more} more warnings.`);
  const hasConverged = points.every((point) =>
    [point, ...point.excited].every(({ converged }) => converged),
  );
  const verdict = hasConverged
    ? `${last.quench ? "Finished" : "Converged"} in ${seconds} s.`
    : `Not converged after ${seconds} s.`;
  const isAlarm = ending !== undefined || !hasConverged || warnings.length > 0;
  say(
    `${ending ?? verdict} ${warnings.join(" ") || (ending ? "" : "The report is below.")}`,
    isAlarm,
  );
  if (ending === undefined) showFinal(last);
}

export function showResults(points: readonly PointResult[], report: string): void {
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
