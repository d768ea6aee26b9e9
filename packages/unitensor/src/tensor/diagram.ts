import {
  blockRows,
  columnWidths,
  heading,
  legRows,
  type PictureOptions,
  widthOf,
} from "./captions.js";
import type { Parts } from "./parts.js";

const wires = { in: "──<──", out: "──>──", none: "─────" } as const;

export function tabulate(rows: readonly (readonly string[])[]): string[] {
  const widths = columnWidths(rows);
  return rows.map((row) =>
    row
      .map((cell, column) => cell + " ".repeat(widths[column] - widthOf(cell)))
      .join("  ")
      .trimEnd(),
  );
}

/** All legs leave by one side, since their order matters. */
export function diagram(parts: Parts): string {
  const legs = legRows(parts);
  const lines = tabulate(legs.map(({ cells }) => cells)).map(
    (line, axis) => `│   ├${wires[legs[axis].direction]} ${line}`,
  );
  return [heading(parts), "┌───┐", ...lines, "└───┘"].join("\n");
}

export function blockTable(op: string, parts: Parts, options: PictureOptions): string {
  const { rows, footer } = blockRows(op, parts, options);
  return [...tabulate(rows), footer].join("\n");
}
