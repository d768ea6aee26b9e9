/** The text that `unitensor run` prints. */
import type { Profile } from "@unitensor/core-tensor";
import type { SweepRecord } from "../mps/dmrg/options.js";
import type { Measurements } from "./measurements.js";

/** Ten decimals, or where those would say too little or too much, twelve digits. */
export function formatEnergy(energy: number): string {
  const size = Math.abs(energy);
  return size === 0 || (size >= 1e-2 && size < 1e6) ? energy.toFixed(10) : energy.toExponential(11);
}

const sweepColumns: readonly (readonly [
  title: string,
  width: number,
  cell: (record: SweepRecord) => string,
])[] = [
  ["sweep", 5, ({ sweep }) => String(sweep)],
  ["energy", 19, ({ energy }) => formatEnergy(energy)],
  ["change", 9, ({ energyChange }) => energyChange.toExponential(1)],
  ["max dim", 8, ({ maxDim }) => String(maxDim)],
  ["discarded", 10, ({ discardedWeight }) => discardedWeight.toExponential(1)],
  ["seconds", 8, ({ seconds }) => seconds.toFixed(2)],
];

export const sweepHeader: string = sweepColumns
  .map(([title, width]) => title.padStart(width))
  .join(" ");

export function sweepRow(record: SweepRecord): string {
  return sweepColumns.map(([, width, cell]) => cell(record).padStart(width)).join(" ");
}

const DECIMALS = 8;
const fixed = (value: number): string => value.toFixed(DECIMALS).replace(/^-(?=[0.]+$)/, "");

function formatValue(re: number, im: number): string {
  const imaginary = fixed(Math.abs(im));
  return Number(imaginary) === 0 ? fixed(re) : `${fixed(re)}${im < 0 ? "-" : "+"}${imaginary}i`;
}

/** A row for each site. Correlations are shown from the middle site, which leaves the rest to JSON. */
export function measurementTable(
  length: number,
  { local, correlations, entropy }: Measurements,
): string[] {
  const middle = Math.floor(length / 2);
  const columns = [
    ["site", ...Array.from({ length }, (_, site) => String(site))],
    ...local.map(({ op, re, im }) => [
      op,
      ...re.map((value, site) => formatValue(value, im[site])),
    ]),
    ...correlations.map(({ ops, re, im }) => [
      `${ops[0]}(${middle}) ${ops[1]}(site)`,
      ...re[middle].map((value, site) => formatValue(value, im[middle][site])),
    ]),
    ...(entropy.length > 0 ? [["entropy after", ...entropy.map(fixed), ""]] : []),
  ];
  return columns.length === 1 ? [] : tabulate(columns);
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
      .map((cells, i) => cells[row].padStart(widths[i]))
      .join("  ")
      .trimEnd(),
  );
}
