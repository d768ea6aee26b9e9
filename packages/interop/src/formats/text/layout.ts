/** Finds out how a table is written, from its first lines. */
import { describe } from "@unitensor/core-storage/validation";
import { FileError } from "../../errors.js";
import { ambiguous, checkGaps, checkGrouping, checkSkipped, isNamedBy } from "./ambiguity.js";
import { cellsOf, type Dialect, numeralOf } from "./cells.js";
import type { Line } from "./lines.js";

export interface Layout extends Dialect {
  /** The number of the first line of data. */
  readonly start: number;
  /** The empty cells before each row. */
  readonly indent: number;
  readonly columns: number;
}

/** A dialect tried on the sample. */
interface Trial extends Layout {
  /** The rows that it reads before any that it cannot. */
  rows: number;
  misfit?: Line;
}

const DELIMITERS = [" ", ";", ","];

/** The error for a line that is no row of the table. */
export function misfitError({ number, text }: Line, layout: Layout): FileError {
  const { indent, cells } = cellsOf(text, layout);
  const bad = cells.find((cell) => numeralOf(cell, layout) === undefined);
  let fault = `has ${cells.length} numbers, but line ${layout.start} has ${layout.columns}`;
  if (bad !== undefined)
    fault = `has ${bad === "" ? "an empty cell" : `the cell ${describe(bad)}`}, which is no number`;
  else if (indent !== layout.indent)
    fault = `and line ${layout.start} begin in different columns, so a cell is empty`;
  return new FileError(
    "CORRUPT_FILE",
    `line ${number} ${fault}. Correct it, or if the table was misread, give the options delimiter, decimal or skipRows.`,
  );
}

function trialOf(
  sample: readonly Line[],
  dialect: Dialect,
  mayHaveHeader: boolean,
): Trial | undefined {
  let trial: Trial | undefined;
  for (const line of sample) {
    const { indent, cells } = cellsOf(line.text, dialect);
    const isRow = cells.every((cell) => numeralOf(cell, dialect));
    if (trial === undefined && !isRow && mayHaveHeader) continue;
    trial ??= { ...dialect, start: line.number, indent, columns: cells.length, rows: 0 };
    if (!isRow || indent !== trial.indent || cells.length !== trial.columns)
      return { ...trial, misfit: line };
    trial.rows++;
  }
  return trial;
}

/** Of readings that differ, a header picks the one that has a name for each column. */
function chooseAmong(trials: readonly Trial[], header: Line | undefined): Trial {
  if (trials.every(({ columns }) => columns === trials[0].columns)) return trials[0];
  const named = trials.find((trial) => trial.delimiter === "," && isNamedBy(header, trial.columns));
  if (named) return named;
  throw ambiguous(
    `the comma in line ${trials[0].start} may part two columns or be a decimal comma. Give the option delimiter: "," or decimal: ",".`,
  );
}

/** Refuses to guess where two readings differ. */
export function layoutOf(
  sample: readonly Line[],
  given: Partial<Dialect>,
  mayHaveHeader: boolean,
): Layout {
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
    .flatMap((dialect) => trialOf(sample, dialect, mayHaveHeader) ?? [])
    .sort((a, b) => b.rows - a.rows || a.start - b.start);
  if (trials.length === 0) {
    const last = sample.at(-1);
    throw new FileError(
      "CORRUPT_FILE",
      last
        ? `no line is a row of numbers; line ${last.number} is ${describe(last.text)}. Every cell must be a number.`
        : "the file holds no numbers.",
    );
  }
  const [first] = trials;
  const best = trials.filter(
    ({ rows, start, misfit }) => rows === first.rows && start === first.start && !misfit,
  );
  if (best.length === 0) throw misfitError(first.misfit as Line, first);
  const skipped = sample.filter(({ number }) => number < first.start);
  const rows = sample.slice(skipped.length);
  const chosen = chooseAmong(best, skipped.at(-1));
  checkSkipped(skipped, chosen, chosen.columns);
  if (!given.delimiter && chosen.delimiter === " ") checkGaps(rows);
  if (!given[chosen.decimal === "," ? "decimal" : "delimiter"])
    checkGrouping(rows, chosen, isNamedBy(skipped.at(-1), chosen.columns));
  return chosen;
}
