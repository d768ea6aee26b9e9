/** Shows a finished run, and offers its files. */
import type { PointResult } from "unitensor/study";
import { byId, say } from "./dom.js";
import { showFinal } from "./live.js";

const MAX_WARNINGS = 3;
const frame = byId<HTMLIFrameElement>("report");

function offer(id: string, text: string, type: string): void {
  const link = byId<HTMLAnchorElement>(id);
  URL.revokeObjectURL(link.href);
  link.href = URL.createObjectURL(new Blob([text], { type }));
}

/** Each warning once, after the points that have it unless all do. */
function warningsOf(points: readonly PointResult[], names: readonly string[]): string[] {
  const texts = [...new Set(points.flatMap((point) => point.warnings ?? []))];
  const more = texts.splice(MAX_WARNINGS).length;
  const lines = texts.map((text) => {
    const [first, ...others] = names.filter((_, k) => points[k]?.warnings?.includes(text));
    if (others.length + 1 === names.length) return text;
    return `At ${first}${others.length > 0 ? ` and ${others.length} more` : ""}: ${text}`;
  });
  return more > 0 ? [...lines, `The report has ${more} more warnings.`] : lines;
}

/** Tells how a run went, with the warnings of its points. `ending` is given if it ended early. */
export function showOutcome(
  points: readonly PointResult[],
  names: readonly string[],
  ending?: string,
): void {
  const seconds = points.reduce((sum, point) => sum + point.seconds, 0).toFixed(1);
  const last = points[points.length - 1];
  const warnings = warningsOf(points, names);
  const hasConverged = points.every((point) =>
    [point, ...point.excited].every(({ converged }) => converged),
  );
  const verdict = hasConverged
    ? `${(last.quench ?? last.thermal ?? last.dynamics) ? "Finished" : "Converged"} in ${seconds} s.`
    : `Not converged after ${seconds} s.`;
  const isAlarm = ending !== undefined || !hasConverged || warnings.length > 0;
  const lead = ending ?? (isAlarm ? verdict : `${verdict} The report is below.`);
  say([lead, ...warnings].join("\n"), isAlarm);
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
