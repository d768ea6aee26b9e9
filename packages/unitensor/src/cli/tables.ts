/** The tables that `unitensor run` prints. */
import type { Profile } from "@unitensor/core-tensor";
import type { SweepRecord } from "../mps/dmrg/options.js";
import { formatEnergy, formatSmall } from "../study/format.js";
import {
  adviceFor,
  type Frame,
  hasConverged,
  levelsOf,
  type Mean,
  type Measurements,
  type Results,
  warningOf,
} from "../study/results.js";

/** A table that is printed row by row. */
interface Running<Row> {
  readonly header: string;
  row(row: Row): string;
}

function running<Row>(
  columns: readonly (readonly [title: string, width: number, cell: (row: Row) => string])[],
): Running<Row> {
  return {
    header: columns.map(([title, width]) => title.padStart(width)).join(" "),
    row: (row) => columns.map(([, width, cell]) => cell(row).padStart(width)).join(" "),
  };
}

export const sweepTable: Running<SweepRecord> = running([
  ["sweep", 5, ({ sweep }) => String(sweep)],
  ["energy", 19, ({ energy }) => formatEnergy(energy)],
  ["change", 9, ({ energyChange }) => formatSmall(energyChange)],
  ["max dim", 8, ({ maxDim }) => String(maxDim)],
  ["discarded", 10, ({ discardedWeight }) => formatSmall(discardedWeight)],
  ["seconds", 8, ({ seconds }) => seconds.toFixed(2)],
]);

export const frameTable: Running<Frame> = running([
  ["time", 9, ({ time }) => String(Number(time.toPrecision(6)))],
  ["energy", 19, ({ energy }) => formatEnergy(energy)],
  ["max dim", 8, ({ maxDim }) => String(maxDim)],
  ["discarded", 10, ({ discardedWeight }) => formatSmall(discardedWeight)],
]);

const DECIMALS = 8;
const fixed = (value: number): string => value.toFixed(DECIMALS).replace(/^-(?=[0.]+$)/, "");

function formatValue(re: Mean, im: Mean): string {
  if (re === null || im === null) return "";
  const imaginary = fixed(Math.abs(im));
  return Number(imaginary) === 0 ? fixed(re) : `${fixed(re)}${im < 0 ? "-" : "+"}${imaginary}i`;
}

/** A row for each site. Correlations are shown from one site, which leaves the rest to JSON. */
export function measurementTable(
  length: number,
  isInfinite: boolean,
  { local, correlations, entropy }: Measurements,
): string[] {
  const from = isInfinite ? 0 : Math.floor(length / 2);
  const columns = [
    [
      "site",
      ...Array.from({ length: correlations[0]?.re[0].length ?? length }, (_, site) => String(site)),
    ],
    ...local.map(({ op, re, im }) => [
      op,
      ...re.map((value, site) => formatValue(value, im[site])),
    ]),
    ...correlations.map(({ ops, re, im }) => [
      `${ops[0]}(${from}) ${ops[1]}(site)`,
      ...re[from].map((value, site) => formatValue(value, im[from][site])),
    ]),
    ...(entropy.length > 0 ? [["entropy after", ...entropy.map(fixed)]] : []),
  ];
  return columns.length === 1 ? [] : tabulate(columns);
}

export function scanTable({ scanned, points }: Results): string[] {
  const failed = points.filter((point) => !hasConverged(point)).length;
  const first = points.flatMap(levelsOf).find(({ converged }) => !converged);
  const warning = points.map(warningOf).find(Boolean);
  const gaps = points.map(({ energy, excited: [next] }) =>
    next ? formatEnergy(next.energy - energy) : "",
  );
  return [
    ...tabulate([
      ...scanned.map((name) => [name, ...points.map(({ parameters }) => String(parameters[name]))]),
      ["energy", ...points.map(({ energy }) => formatEnergy(energy))],
      ...(gaps.some(Boolean) ? [["gap", ...gaps]] : []),
      ["max dim", ...points.map(({ maxDim }) => String(maxDim))],
      ["discarded", ...points.map(({ discardedWeight }) => formatSmall(discardedWeight))],
      ["converged", ...points.map((point) => (hasConverged(point) ? "yes" : "NO"))],
    ]),
    ...(first
      ? [
          "",
          `NOT CONVERGED: ${failed} of ${points.length} points. In the first, ${adviceFor(first)}.`,
        ]
      : []),
    ...(warning ? ["", `WARNING: ${warning}`] : []),
  ];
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
  const widths = columns.map((cells) =>
    cells.reduce((width, cell) => Math.max(width, cell.length), 0),
  );
  return columns[0].map((_, row) =>
    columns
      .map((cells, i) => (cells[row] ?? "").padStart(widths[i]))
      .join("  ")
      .trimEnd(),
  );
}
