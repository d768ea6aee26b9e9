/** Why results may be wrong, in the words that the JSON, the terminal, the report and the playground all show. */
import { cached } from "../runtime/memo.js";
import type { Model } from "./file/model.js";
import { pointName } from "./format.js";
import { hasConverged, levelName, levelsOf, type PointResult, type Results } from "./results.js";
import { tasks } from "./tasks/index.js";

/** The points of a scan that are named beside a warning. */
const MAX_NAMED = 3;

/** The tasks have left the ground state's own warnings in the point. The result has those of all tasks. */
export const withWarnings = (point: PointResult): PointResult => ({
  ...point,
  warnings: tasks.flatMap((task) => task.warnings?.(point) ?? []),
});

/** These are never stored with a result, which may outlast the lines that they are about. */
export const withModelWarnings = (
  result: PointResult,
  model: Model,
  point: number,
): PointResult => ({
  ...result,
  warnings: [...model.warnings[point], ...(result.warnings ?? [])],
});

/** A result that an older release has stored has no `warnings`, and gets them. */
export const upgraded = (point: PointResult): PointResult =>
  point.warnings ? point : withWarnings(point);

/** Each warning once, and in a scan after the points that have it. */
export function warningsOf({ scanned, points }: Results): string[] {
  const byText = new Map<string, PointResult[]>();
  for (const point of points)
    for (const text of new Set(point.warnings)) cached(byText, text, () => []).push(point);
  return Array.from(byText, ([text, having]) => {
    if (scanned.length === 0) return text;
    if (having.length === points.length && having.length > MAX_NAMED)
      return `At every point: ${text}`;
    const names = having
      .slice(0, MAX_NAMED)
      .map(({ parameters }) => pointName(parameters, scanned));
    const more = having.length > MAX_NAMED ? ` and ${having.length - MAX_NAMED} more` : "";
    return `At ${names.join("; ")}${more}: ${text}`;
  });
}

/** The sentence that says what has not converged, if anything. */
export function failureOf({ scanned, points }: Results): string | undefined {
  const failed = points.filter((point) => !hasConverged(point));
  if (failed.length === 0) return undefined;
  if (scanned.length > 0)
    return `${failed.length} of ${points.length} points have not converged. The table marks them.`;
  const names = levelsOf(failed[0]).flatMap(({ converged }, k) => (converged ? [] : levelName(k)));
  return `Do not rely on the results for: ${names.join(", ")}.`;
}
