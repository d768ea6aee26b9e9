/** Signs that a table which parses may still have been misread. */
import { describe } from "@unitensor/core-storage/validation";
import { FileError } from "../../errors.js";
import { cellsOf, type Dialect, numeralOf } from "./cells.js";
import type { Line } from "./lines.js";

const MISSING = /^(?:n\/?a|null|none|#.+|\*+|\?)$/i;
const BEGINS_AS_FRACTION = /^[+-]?\d*[.,]\d/;
/** What was meant as a number, and cannot be read as one. */
const NEAR_NUMBERS = [
  // Such as 1/2, ½, 50%, $5, 1.5e or pi/2, but no date or time.
  /^(?!\d{4}-\d\d-|\d\d?:\d\d)[-+−~<>$€£(]*(?:\p{N}|pi\b|π)(?:\P{L}|(?<=\d)e|pi\b|π)*$/iu,
  // NaN and infinity from C libraries, hexadecimal floats, and NumPy's repr.
  /^[+-]?(?:\d\.#|[qs]?nan(?:[(qs]|$)|0x[\da-f]|np\.\w+\()/i,
];
const GROUPED_BY_COMMAS = /^[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$/;
const GROUPED_BY_SPACES = /^[+-]?[1-9]\d{0,2}(?: \d{3})+(?:[.,]\d+)?$/;

export const ambiguous = (why: string): FileError => new FileError("AMBIGUOUS_FILE", why);

/** Whether a header has so many names between commas. In a title, a space follows a comma. */
export function isNamedBy(header: Line | undefined, columns: number): boolean {
  if (header === undefined || /, /.test(header.text)) return false;
  return cellsOf(header.text, { delimiter: ",", decimal: "." }).cells.length === columns;
}

function mayBeRow({ text }: Line, dialect: Dialect, columns: number): boolean {
  const { cells } = cellsOf(text, dialect);
  const isNumber = (cell: string): boolean => numeralOf(cell, dialect) !== undefined;
  const beginsAsRow = isNumber(cells[0]) || BEGINS_AS_FRACTION.test(cells[0]);
  const hasRowsShape =
    cells.length === columns && (cells.some(isNumber) || cells.every((cell) => MISSING.test(cell)));
  return beginsAsRow || hasRowsShape;
}

/** The line just before the rows is their header, unless it has no name in it, or a number for each column of the header `above`. */
function mayBeFirstRow(
  { text }: Line,
  above: Line | undefined,
  dialect: Dialect,
  columns: number,
): boolean {
  const { cells } = cellsOf(text, dialect);
  const isNumber = (cell: string): boolean => numeralOf(cell, dialect) !== undefined;
  const isNoName = (cell: string): boolean =>
    isNumber(cell) || [MISSING, ...NEAR_NUMBERS].some((pattern) => pattern.test(cell));
  if (cells.every(isNoName)) return true;
  // Between tabs, a cell may hold spaces.
  const betweenTabs = cellsOf(text, { ...dialect, delimiter: "\t" }).cells;
  if (columns > 1 && betweenTabs.length === columns && betweenTabs.some(isNumber)) return true;
  const hasHeader = above !== undefined && cellsOf(above.text, dialect).cells.length === columns;
  return hasHeader && columns > 1 && cells.filter(isNumber).length >= columns;
}

/** A title or a header is skipped, but not what may be a row with a mistake in it. */
export function checkSkipped(skipped: readonly Line[], dialect: Dialect, columns: number): void {
  for (const [k, line] of skipped.entries()) {
    const { number, text } = line;
    const isLast = k + 1 === skipped.length;
    if (
      mayBeRow(line, dialect, columns) ||
      (isLast && mayBeFirstRow(line, skipped[k - 1], dialect, columns))
    ) {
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
