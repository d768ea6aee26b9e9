/** Numbers and rows as the terminal and the report show them. */
import type { Extrapolation } from "../mps/dmrg/extrapolation.js";
import type { SweepRecord } from "../mps/dmrg/options.js";

/** Ten decimals, or where those would say too little or too much, twelve digits. */
export function formatEnergy(energy: number): string {
  const size = Math.abs(energy);
  return size === 0 || (size >= 1e-2 && size < 1e6) ? energy.toFixed(10) : energy.toExponential(11);
}

export const formatSmall = (value: number): string => value.toExponential(1);

export const formatExtrapolation = ({ energy, error }: Extrapolation): string =>
  `${formatEnergy(energy)} ± ${formatSmall(error)}`;

/** Such as `J = 1, h = 0.5`. */
export const pointName = (
  values: Readonly<Record<string, unknown>>,
  names: readonly string[] = Object.keys(values),
): string => names.map((name) => `${name} = ${values[name]}`).join(", ");

/** A table that is printed row by row. */
export interface ProgressTable<Row> {
  readonly header: string;
  row(row: Row): string;
}

export function progressTable<Row>(
  columns: readonly (readonly [title: string, width: number, format: (row: Row) => string])[],
): ProgressTable<Row> {
  return {
    header: columns.map(([title, width]) => title.padStart(width)).join(" "),
    row: (row) => columns.map(([, width, format]) => format(row).padStart(width)).join(" "),
  };
}

export const sweepTable: ProgressTable<SweepRecord> = progressTable([
  ["sweep", 5, ({ sweep }) => String(sweep)],
  ["energy", 19, ({ energy }) => formatEnergy(energy)],
  ["change", 9, ({ energyChange }) => formatSmall(energyChange)],
  ["max dim", 8, ({ maxDim }) => String(maxDim)],
  ["discarded", 10, ({ discardedWeight }) => formatSmall(discardedWeight)],
  ["seconds", 8, ({ seconds }) => seconds.toFixed(2)],
]);
