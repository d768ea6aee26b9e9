/** Results as tables with one observation a row, each led by the scanned parameters. */
import { rowsOfMeasurements } from "./measure/tables.js";
import { type Measurements, type PointResult, type Results, softwareOf } from "./results.js";
import type { Row } from "./task.js";
import { tasks } from "./tasks/index.js";

/** A spreadsheet would take text that begins like a formula for one. */
function escaped(value: Row[string]): string {
  if (typeof value !== "string") return String(value ?? "");
  const text = /^\s*[=+\-@]|^[\t\r]/.test(value) ? `'${value}` : value;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

const lineOf = (values: readonly Row[string][]): string => `${values.map(escaped).join(",")}\n`;

/** A table with the rows of every measured state. The columns that identify other tasks' states are left empty. */
function measured(rowsOf: (state: Partial<Measurements>) => Row[]): (point: PointResult) => Row[] {
  return (point) => {
    const states = tasks.flatMap((task) => task.states?.(point) ?? []);
    const columns = states.flatMap(([lead]) => Object.keys(lead));
    const empty = Object.fromEntries(columns.map((name) => [name, null]));
    return states.flatMap(([lead, state]) =>
      rowsOf(state).map((row) => ({ ...empty, ...lead, ...row })),
    );
  };
}

const measurementTables = Object.fromEntries(
  Object.entries(rowsOfMeasurements).map(([name, rowsOf]) => [name, measured(rowsOf)]),
);

const tables = [...tasks.map((task) => task.tables), measurementTables].flatMap((some) =>
  Object.entries(some ?? {}),
);

export const TABLE_NAMES: readonly string[] = tables.map(([name]) => name);

/** The text of each table that has a row, by its name. */
export function csvTables(results: Results): Map<string, string> {
  const { title, model, scanned, points } = results;
  const about = { title, versions: softwareOf(results).join(" / "), model };
  const texts = new Map<string, string>();
  for (const [name, rowsOf] of tables) {
    const rows = points.flatMap((point) => {
      const lead = scanned.map((key) => point.parameters[key] as number);
      return rowsOf(point, about).map((row) => ({ lead, row }));
    });
    if (rows.length === 0) continue;
    const columns = Object.keys(rows[0].row);
    // A parameter may be named like a column.
    const names = scanned.map((key) => (columns.includes(key) ? `parameters.${key}` : key));
    const lines = rows.map(({ lead, row }) => lineOf([...lead, ...Object.values(row)]));
    texts.set(name, lineOf([...names, ...columns]) + lines.join(""));
  }
  return texts;
}
