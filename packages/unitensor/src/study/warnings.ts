/** Why results may be wrong, in the words that the JSON, the terminal, the report and the playground all show. */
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

/** A result that an older release has stored has no `warnings`, and gets them. */
export const upgraded = (point: PointResult): PointResult =>
  point.warnings ? point : withWarnings(point);

/** Each warning once, and in a scan after the points that have it. */
export function warningsOf({ scanned, points }: Results): string[] {
  const texts = [...new Set(points.flatMap(({ warnings = [] }) => warnings))];
  if (scanned.length === 0) return texts;
  return texts.map((text) => {
    const having = points.filter(({ warnings }) => warnings?.includes(text));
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
