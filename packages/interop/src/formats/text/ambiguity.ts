/** Signs that a table which parses may still have been misread. */
import { describe } from "@unitensor/core-storage/validation";
import { FileError } from "../../errors.js";
import { cellsOf, type Dialect, numeralOf } from "./cells.js";
import type { Line } from "./lines.js";

const MISSING = /^(?:n\/?a|null|none|#.+|\*+|\?)$/i;
const BEGINS_AS_FRACTION = /^[+-]?\d*[.,]\d/;
/** Digits with no word, as in 1/2, 50% or 1.5e, and what C libraries print for NaN, as in -1.#IND or -nan(ind). */
const LIKE_A_NUMBER = /^[^\p{L}\d]*\d(?:\P{L}|e)*$|^[+-]?(?:\d\.#|0x[\da-f]|[qs]?nan(?:[(qs]|$))/iu;
const GROUPED_BY_COMMAS = /^[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$/;
const GROUPED_BY_SPACES = /^[+-]?[1-9]\d{0,2}(?: \d{3})+(?:[.,]\d+)?$/;

export const ambiguous = (why: string): FileError => new FileError("AMBIGUOUS_FILE", why);

/** Whether a header has so many names between commas. In a title, a space follows a comma. */
export function isNamedBy(header: Line | undefined, columns: number): boolean {
  if (header === undefined || /, /.test(header.text)) return false;
  return cellsOf(header.text, { delimiter: ",", decimal: "." }).cells.length === columns;
}

/** `above` is the line before, which would be the header if this one is a row. */
function mayBeRow(
  { text }: Line,
  above: Line | undefined,
  dialect: Dialect,
  columns: number,
): boolean {
  const isNumber = (cell: string): boolean => numeralOf(cell, dialect) !== undefined;
  const { cells } = cellsOf(text, dialect);
  if (isNumber(cells[0]) || BEGINS_AS_FRACTION.test(cells[0])) return true;
  const isNumeric = (cell: string): boolean => isNumber(cell) || LIKE_A_NUMBER.test(cell);
  const hasRowsShape = (own: readonly string[]): boolean =>
    own.length === columns && (own.some(isNumeric) || own.every((cell) => MISSING.test(cell)));
  // Between tabs, a cell may hold spaces.
  const betweenTabs = text.includes("\t")
    ? cellsOf(text, { ...dialect, delimiter: "\t" }).cells
    : [];
  if (hasRowsShape(cells) || hasRowsShape(betweenTabs)) return true;
  const followsHeader =
    above !== undefined && cellsOf(above.text, dialect).cells.length === columns;
  const digits = cells.filter((cell) => /^[+-]?\.?\d/.test(cell)).length;
  return followsHeader && digits >= columns;
}

/** A title or a header is skipped, but not what may be a row with a mistake in it. */
export function checkSkipped(skipped: readonly Line[], dialect: Dialect, columns: number): void {
  for (const [k, line] of skipped.entries()) {
    const { number, text } = line;
    if (mayBeRow(line, skipped[k - 1], dialect, columns)) {
      throw ambiguous(
        `line ${number}, ${describe(text)}, may be a header or a row with a mistake. If it is a header, give the option skipRows: ${skipped[skipped.length - 1].number}.`,
      );
    }
  }
}

/** A run of tabs and spaces is one delimiter, unless the tabs alone make columns of their own. */
export function checkGaps(rows: readonly Line[]): void {
  const fields = rows.map(({ text }) => text.split("\t").map((field) => field.trim()));
  if (fields.some(({ length }) => length === 1 || length !== fields[0].length)) return;
  const odd = fields.findIndex((row) =>
    row.some(
      (field, i) => (field === "") !== (fields[0][i] === "") || GROUPED_BY_SPACES.test(field),
    ),
  );
  if (odd >= 0) {
    throw ambiguous(
      `between its tabs, line ${rows[odd].number} has an empty cell or grouped thousands. If those gaps only align the columns, give the option delimiter: " ".`,
    );
  }
}

export function checkGrouping(rows: readonly Line[], dialect: Dialect, isNamed: boolean): void {
  const { delimiter, decimal } = dialect;
  if (delimiter === ";" || (decimal === "." && (delimiter !== "," || isNamed))) return;
  const texts =
    decimal === "."
      ? rows.map(({ text }) => text.trim())
      : rows.flatMap(({ text }) => cellsOf(text, dialect).cells);
  const withComma = texts.filter((text) => text.includes(","));
  if (withComma.length > 0 && withComma.every((text) => GROUPED_BY_COMMAS.test(text))) {
    throw ambiguous(
      `the comma in ${describe(withComma[0])} may group thousands. If it does, remove it, and if not, give the option ${decimal === "," ? "decimal" : "delimiter"}: ",".`,
    );
  }
}
