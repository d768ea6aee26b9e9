import { type BuiltinDType, DTypeError, dtypes, isIntegral } from "@unitensor/core-storage";
import { writeElement } from "@unitensor/core-storage/backend";
import { checkElement } from "@unitensor/core-storage/internal";
import { checkInteger, describe, invalidArgument } from "@unitensor/core-storage/validation";
import type { Scalar, Tensor } from "@unitensor/core-tensor";
import { newArray, tensorOn } from "../../arrays.js";
import type { Reader } from "../../bytes/reader.js";
import { concerning } from "../../errors.js";
import { cellsOf, type Numeral, numeralOf } from "./cells.js";
import { type Layout, layoutOf, misfitError } from "./layout.js";
import { type Line, linesOf } from "./lines.js";

export interface TextOptions {
  /** One character. A space stands for any run of spaces and tabs. Found from the text if left out. */
  readonly delimiter?: string;
  /** Found from the text if left out. */
  readonly decimal?: "." | ",";
  /** The lines to skip at the start, comments and empty ones included. If left out, a title and a header are found. */
  readonly skipRows?: number;
  /** float64 if left out, or complex128 if a cell is complex. */
  readonly dtype?: BuiltinDType;
}

export const TEXT_KEYS = ["delimiter", "decimal", "skipRows", "dtype"] as const;

/** The layout is found from this many lines, or fewer long ones, and then holds for all. */
const SAMPLE = { lines: 2000, characters: 2 ** 20 } as const;

export function checkDelimiter(delimiter: string | undefined): void {
  if (
    delimiter !== undefined &&
    (typeof delimiter !== "string" || !/^[^\w\r\n"#().+-]$/.test(delimiter))
  )
    throw invalidArgument(
      "text",
      "delimiter",
      "one character that is no part of a number",
      delimiter,
    );
}

function sampleOf(lines: Iterable<Line>): Line[] {
  const sample: Line[] = [];
  let characters = 0;
  for (const line of lines) {
    characters += line.text.length;
    if (sample.push(line) >= SAMPLE.lines || (characters > SAMPLE.characters && sample.length > 2))
      break;
  }
  return sample;
}

function rowOf(line: Line, layout: Layout): Numeral[] {
  const { indent, cells } = cellsOf(line.text, layout);
  const row = cells.map((cell) => numeralOf(cell, layout));
  if (indent !== layout.indent || row.length !== layout.columns || row.includes(undefined))
    throw misfitError(line, layout);
  return row as Numeral[];
}

function scalarOf([re, im]: Numeral, dtype: BuiltinDType): Scalar {
  if (im !== undefined) return { re: Number(re), im: Number(im) };
  if (isIntegral(dtype) && /^[+-]?\d{1,30}$/.test(re)) return BigInt(re);
  const value = Number(re);
  if (Number.isFinite(value) || !/\d/.test(re)) return value;
  throw new DTypeError("LOSSY_CAST", `float64 cannot hold ${describe(re)}.`);
}

/** Always a matrix. It goes through the text twice, and so holds nothing but the result. */
export function readText(file: Reader, options: TextOptions): Tensor {
  const { delimiter, decimal, skipRows = 0 } = options;
  checkDelimiter(delimiter);
  if (![undefined, ".", ","].includes(decimal))
    throw invalidArgument("text", "decimal", '"." or ","', decimal);
  if (options.dtype !== undefined && !Object.hasOwn(dtypes, options.dtype))
    throw invalidArgument("text", "dtype", "a built-in dtype", options.dtype);
  const layout = layoutOf(
    sampleOf(linesOf(file, checkInteger("text", "skipRows", skipRows, 0))),
    { delimiter, decimal },
    options.skipRows === undefined,
  );

  let [rows, isComplex] = [0, false];
  for (const line of linesOf(file, layout.start - 1)) {
    rows++;
    // Each cell takes a character and a delimiter, so a line that is checked no further cannot claim much.
    if (/[(ij]/i.test(line.text) || line.text.length < 2 * layout.columns - 1)
      isComplex = rowOf(line, layout).some((numeral) => numeral.length === 2) || isComplex;
  }
  const { dtype = isComplex ? "complex128" : "float64" } = options;
  const data = newArray(dtype, rows * layout.columns);
  let at = 0;
  for (const line of linesOf(file, layout.start - 1)) {
    const row = rowOf(line, layout);
    concerning(`line ${line.number}`, () => {
      for (const numeral of row) {
        const value = scalarOf(numeral, dtype);
        if (dtype === "float64" && typeof value === "number") data[at++] = value;
        else writeElement(dtype, data, at++, checkElement("text", dtype, value));
      }
    });
  }
  return tensorOn(data, dtype, { shape: [rows, layout.columns] }, rows * layout.columns);
}
