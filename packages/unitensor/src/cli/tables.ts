/** The tables that `unitensor run` prints. */

import type { Profile } from "@unitensor/core-tensor";
import { formatEnergy, formatSmall } from "../study/format.js";
import {
  gapOf,
  hasConverged,
  lowestExcitation,
  type Mean,
  type Measurements,
  mainLevelName,
  type PointResult,
  type Results,
} from "../study/results.js";
import { centralChargeOf } from "../study/scaling.js";
import { evolvedColumns, finalOf, tasks } from "../study/tasks/index.js";
import { failureOf, warningsOf } from "../study/warnings.js";

const DECIMALS = 8;
const fixed = (value: number): string => value.toFixed(DECIMALS).replace(/^-(?=[0.]+$)/, "");

function formatValue(re: Mean, im: Mean): string {
  if (re === null || im === null) return "";
  const imaginary = fixed(Math.abs(im));
  return Number(imaginary) === 0 ? fixed(re) : `${fixed(re)}${im < 0 ? "-" : "+"}${imaginary}i`;
}

const formatValues = (re: Mean[], im: Mean[]): string[] => re.map((x, i) => formatValue(x, im[i]));

/** A row for each site. Correlations are shown from one site, which leaves the rest to JSON. */
function measurementTable(
  { positions: { length }, infinite }: PointResult,
  { local, correlations, entropy }: Measurements,
): string[] {
  const from = infinite ? 0 : Math.floor(length / 2);
  const sites = Array.from({ length: correlations[0]?.re[0].length ?? length }, (_, i) => `${i}`);
  const columns = [
    ["site", ...sites],
    ...local.map(({ op, re, im }) => [op, ...formatValues(re, im)]),
    ...correlations.map(({ ops: [a, b], string, re, im }) => [
      `${a}(${from})${string ? " … " : " "}${b}(site)`,
      ...formatValues(re[from], im[from]),
    ]),
    ...(entropy.length > 0 ? [["entropy after", ...entropy.map(fixed)]] : []),
  ];
  return columns.length === 1 ? [] : tabulate(columns);
}

const warningLines = (results: Results): string[] =>
  warningsOf(results).map((text) => `WARNING: ${text}`);

/** For a model without a scan. */
export function summaryOf(results: Results): string[] {
  const [point] = results.points;
  const final = finalOf(point);
  const table = measurementTable(point, final ?? point);
  return [
    ...tasks.flatMap((task) => task.summary?.(point) ?? []),
    ...Object.entries((final ?? point).observables ?? {}).map(
      ([name, { re, im }]) => `${name}${final?.when ?? ""}: ${formatValue(re, im)}`,
    ),
    ...warningLines(results),
    ...(table.length > 0 ? ["", ...(final ? [final.heading] : []), ...table] : []),
  ];
}

export function scanTable(results: Results): string[] {
  const { scanned, points } = results;
  const gaps = points
    .map((point) => gapOf(point) ?? lowestExcitation(point)?.energy ?? null)
    .map((gap) => (gap === null ? "" : formatEnergy(gap)));
  const rows = points.map((point, k): Record<string, string> => {
    const energy = formatEnergy(point.energy);
    const found = {
      energy,
      ...(gaps.some(Boolean) && { gap: gaps[k] }),
      "max dim": String(point.maxDim),
      discarded: formatSmall(point.discardedWeight),
      ...(point.infinite && { ξ: (point.correlationLength ?? Infinity).toPrecision(5) }),
      ...Object.fromEntries(
        Object.entries(point.meanCharges ?? {}).map(([name, mean]) => [
          `${name} on the left`,
          fixed(mean),
        ]),
      ),
      converged: hasConverged(point) ? "yes" : "NO",
    };
    return {
      ...(point.sweeps.length > 0 ? found : { [`${mainLevelName(point)} energy`]: energy }),
      ...evolvedColumns(point),
      ...Object.fromEntries(
        Object.entries((finalOf(point) ?? point).observables ?? {}).map(([name, { re, im }]) => [
          `⟨${name}⟩`,
          formatValue(re, im),
        ]),
      ),
    };
  });
  const lines = tabulate([
    ...scanned.map((name) => [name, ...points.map(({ parameters }) => String(parameters[name]))]),
    ...Object.keys(rows[0]).map((title) => [title, ...rows.map((row) => row[title])]),
  ]);
  const failure = failureOf(results);
  const charge = centralChargeOf(results);
  const notes = [
    ...(charge ? [`Central charge, from S = (c / 6) ln ξ: ${charge.toFixed(4)}`] : []),
    ...(failure ? [`NOT CONVERGED: ${failure}`] : []),
    ...warningLines(results),
  ];
  return notes.length > 0 ? [...lines, "", ...notes] : lines;
}

export function profileTable({ seconds, work, otherSeconds }: Profile): string[] {
  const times = [...work.map((totals) => totals.seconds), otherSeconds];
  const billions = (count: number): string => (count / 1e9).toFixed(2);
  return tabulate([
    ["work", ...work.map(({ kind }) => kind), "other"],
    ["seconds", ...times.map((time) => time.toFixed(2))],
    ["share", ...times.map((time) => `${((100 * time) / seconds).toFixed(0)}%`)],
    ["calls", ...work.map(({ calls }) => String(calls)), ""],
    ["Gflop", ...work.map(({ flops }) => billions(flops)), ""],
    ["GB", ...work.map(({ bytes }) => billions(bytes)), ""],
  ]);
}

function tabulate(columns: readonly (readonly string[])[]): string[] {
  const widths = columns.map((texts) =>
    texts.reduce((width, text) => Math.max(width, text.length), 0),
  );
  return columns[0].map((_, row) =>
    columns
      .map((texts, i) => (texts[row] ?? "").padStart(widths[i]))
      .join("  ")
      .trimEnd(),
  );
}
