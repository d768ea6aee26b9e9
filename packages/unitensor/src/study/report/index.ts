import {
  checkArray,
  checkOptions,
  invalidArgument,
  isRecord,
} from "@unitensor/core-storage/validation";
import { checkModel, type Model } from "../file/model.js";
import type { PointResult } from "../results.js";
import { upgraded } from "../warnings.js";

export interface ReportOptions {
  /** What the footer lists, such as `{ unitensor: "1.0.0" }`. */
  readonly versions?: Readonly<Record<string, string>>;
}

const OP = "report";

/**
 * The page that `unitensor run --out` writes: HTML with its plots inside, and no script.
 * `points` holds what `solve` gave, for some or all points of the model.
 */
export async function report(
  model: Model,
  points: readonly PointResult[],
  options: ReportOptions = {},
): Promise<string> {
  checkModel(OP, model);
  checkArray(OP, "the points", points);
  if (points.length === 0 || !points.every((point) => Array.isArray(point?.excited)))
    throw invalidArgument(OP, "the points", "one or more results of solve", points);
  checkOptions(OP, options, ["versions"]);
  const { versions = {} } = options;
  if (!isRecord(versions)) throw invalidArgument(OP, "versions", "a record of strings", versions);
  // The plotting library takes longer to load than all the rest.
  const { reportPage } = await import("./page.js");
  const scanned = Object.keys(model.points[0]);
  return reportPage({
    title: model.title,
    model: model.text,
    versions,
    scanned,
    points: points.map(upgraded),
  });
}
