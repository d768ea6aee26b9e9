/** Finds out how a table is written, from its first lines, and refuses to guess where two readings differ. */
import { describe } from "@unitensor/core-storage/validation";
import { FileError } from "../../errors.js";
import { cellsOf, type Dialect, numeralOf } from "./cells.js";
import type { Line } from "./lines.js";

export interface Layout extends Dialect {
  /** The number of the first line of data. */
  readonly start: number;
  readonly columns: number;
}

/** A dialect tried on the sample. */
interface Trial extends Layout {
  /** The rows that it reads before any that it cannot. */
  readonly rows: readonly (readonly string[])[];
  readonly misfit: Line | undefined;
}

const DELIMITERS = [" ", ";", ","];

/** The error for a line that is no row of the table. */
export function misfitError({ number, text }: Line, layout: Layout): FileError {
  const cells = cellsOf(text, layout);
  const bad = cells.find((cell) => numeralOf(cell, layout) === undefined);
  const fault =
    bad === undefined
      ? `has ${cells.length} numbers, but line ${layout.start} has ${layout.columns}`
      : `has ${bad === "" ? "an empty cell" : `the cell ${describe(bad)}`}, which is no number`;
  return new FileError(
    "CORRUPT_FILE",
    `line ${number} ${fault}. Correct it, or if the table was misread, give the options delimiter, decimal or skipRows.`,
  );
}

function trialOf(sample: readonly Line[], dialect: Dialect): Trial | undefined {
  const rows: string[][] = [];
  let start = 0;
  for (const line of sample) {
    const cells = cellsOf(line.text, dialect);
    const isRow = cells.every((cell) => numeralOf(cell, dialect));
    if (rows.length === 0 && !isRow) continue;
    start ||= line.number;
    if (!isRow || cells.length !== (rows[0] ?? cells).length)
      return { ...dialect, start, columns: rows[0].length, rows, misfit: line };
    rows.push(cells);
  }
  return rows.length > 0
    ? { ...dialect, start, columns: rows[0].length, rows, misfit: undefined }
    : undefined;
}

const ambiguous = (why: string): FileError => new FileError("AMBIGUOUS_FILE", why);

/** A title or a header is skipped, but not what may be a row with a mistake in it. */
function checkSkipped(skipped: readonly Line[], layout: Layout): void {
  for (const { number, text } of skipped) {
    const cells = cellsOf(text, layout);
    const numbers = cells.filter((cell) => numeralOf(cell, layout)).length;
    const hasNoWords = !/[a-cf-z\P{ASCII}]|[de]{2}/iu.test(text) && /\d/.test(text);
    if (hasNoWords || (numbers > 0 && cells.length === layout.columns)) {
      throw ambiguous(
        `line ${number}, ${describe(text)}, may be a header or a row with a mistake. If it is a header, give the option skipRows: ${layout.start - 1}.`,
      );
    }
  }
}

/** Of readings that differ, a header picks the one that has a name for each column. */
function chooseAmong(trials: readonly Trial[], header: Line | undefined): Trial {
  const distinct = [
    ...new Map(trials.toReversed().map((trial) => [trial.columns, trial])).values(),
  ];
  const named = distinct.filter(
    (trial) =>
      header?.text.includes(",") &&
      cellsOf(header.text, trial).length === trial.columns &&
      trial.delimiter === ",",
  );
  if (distinct.length === 1 || named.length === 1) return named[0] ?? distinct[0];
  throw ambiguous(
    `the comma in line ${trials[0].start} may part two columns or be a decimal comma. Give the option delimiter: "," or decimal: ",".`,
  );
}

function checkThousands({ decimal, delimiter, rows }: Trial): void {
  const withComma = rows.flat().filter((cell) => cell.includes(","));
  if (decimal === "." || delimiter === ";" || withComma.length === 0) return;
  if (withComma.every((cell) => /^[+-]?[1-9]\d{0,2},\d{3}$/.test(cell))) {
    throw ambiguous(
      `the comma in ${describe(withComma[0])} may be a decimal comma or group thousands. Give the option decimal: ",", or remove the grouping.`,
    );
  }
}

export function layoutOf(sample: readonly Line[], given: Partial<Dialect>): Layout {
  const delimiters = given.delimiter ? [given.delimiter] : DELIMITERS;
  const dialects = (given.decimal ? [given.decimal] : ([".", ","] as const)).flatMap((decimal) =>
    delimiters.map((delimiter) => ({ delimiter, decimal })),
  );
  const hasQuotes = sample.some(({ text }) => text.includes('"'));
  const trials = dialects
    .filter(
      ({ delimiter, decimal }) =>
        delimiter !== decimal || hasQuotes || (given.delimiter && given.decimal),
    )
    .flatMap((dialect) => trialOf(sample, dialect) ?? [])
    .sort((a, b) => b.rows.length - a.rows.length || a.start - b.start);
  if (trials.length === 0) {
    const last = sample.at(-1);
    throw new FileError(
      "CORRUPT_FILE",
      last
        ? `no line is a row of numbers; line ${last.number} is ${describe(last.text)}. Every cell must be a number.`
        : "the file holds no numbers.",
    );
  }
  const best = trials.filter(
    ({ rows, start, misfit }) =>
      rows.length === trials[0].rows.length && start === trials[0].start && !misfit,
  );
  if (best.length === 0) throw misfitError(trials[0].misfit as Line, trials[0]);
  const skipped = sample.filter(({ number }) => number < best[0].start);
  const chosen = chooseAmong(best, skipped.at(-1));
  checkSkipped(skipped, chosen);
  if (!given.decimal) checkThousands(chosen);
  return chosen;
}
