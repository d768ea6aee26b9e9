/** Cytnx's `.net` text: a line `name: index, index` for each tensor, and the lines TOUT and ORDER. */
import { ArgumentError } from "@unitensor/core-storage";
import { describe, invalidArgument, suggest } from "@unitensor/core-storage/validation";
import { ParseError } from "../errors.js";
import type { Description, NetworkOptions } from "./description.js";
import { type ContractionOrder, fold } from "./orders.js";

const OP = "Network.parse";
const KEYWORDS = ["TOUT", "ORDER"];
const NAME = /^[^\s,;:#()\p{Cc}]+$/u;
const INDEX = /^[^\s,;:#\p{Cc}]+$/u;

interface Line {
  readonly number: number;
  readonly value: string;
}

function fail({ number }: Pick<Line, "number">, cause: string): never {
  throw new ParseError(OP, number, cause);
}

/** The lines that are neither blank nor comments, by the name before their colon. */
function linesOf(text: string): Map<string, Line> {
  const lines = new Map<string, Line>();
  for (const [i, whole] of text.split(/\r\n|\r|\n/).entries()) {
    // trim() also takes off a byte-order mark.
    const [name, value, ...more] = whole
      .split("#", 1)[0]
      .split(":")
      .map((part) => part.trim());
    const line = { number: i + 1, value };
    if (whole.includes("\0")) fail(line, "there is a NUL character. Save the file as UTF-8.");
    if (name === "" && value === undefined) continue;
    if (value === undefined || more.length > 0)
      fail(
        line,
        `a line has exactly one colon, as in "A: i, j", but this is ${describe(whole.trim())}.`,
      );
    if (!NAME.test(name))
      fail(
        line,
        `${describe(name)} is no name. A name has no spaces, commas, semicolons or brackets.`,
      );
    if (lines.has(name))
      fail(line, `${describe(name)} is already on line ${lines.get(name)?.number}.`);
    lines.set(name, line);
  }
  return lines;
}

/** A semicolon separates the indices of rows from those of columns. */
function indicesOf(line: Line): { indices: string[]; rowRank?: number } {
  const sides = line.value
    .split(";")
    .map((side) => (side.trim() === "" ? [] : side.split(",").map((index) => index.trim())));
  if (sides.length > 2) fail(line, "there is more than one semicolon.");
  const indices = sides.flat();
  const faulty = indices.find((index) => !INDEX.test(index));
  if (faulty === "") fail(line, "an index is missing beside a comma.");
  if (faulty !== undefined)
    fail(line, `${describe(faulty)} is no index. Put commas between indices.`);
  return { indices, rowRank: sides.length === 2 ? sides[0].length : undefined };
}

/** Commas associate to the left. */
function orderOf(line: Line, names: readonly string[]): ContractionOrder {
  const unused = new Set(names);
  const groups: (ContractionOrder | undefined)[] = [undefined];
  const add = (part: ContractionOrder): void => {
    const before = groups.pop();
    groups.push(before === undefined ? part : [before, part]);
  };
  let wantsOperand = true;
  for (const [token] of line.value.matchAll(/[(),]|[^\s(),]+/g)) {
    if (wantsOperand === (token === "," || token === ")"))
      fail(line, `ORDER lacks ${wantsOperand ? "a name" : "a comma"} before ${describe(token)}.`);
    wantsOperand = token === "(" || token === ",";
    if (token === "(") groups.push(undefined);
    else if (token === ")" && groups.length === 1)
      fail(line, "ORDER closes a bracket that is not open.");
    else if (token === ")") add(groups.pop() as ContractionOrder);
    else if (unused.delete(token)) add(token);
    else if (names.includes(token)) fail(line, `ORDER names ${describe(token)} twice.`);
    else if (token !== ",")
      fail(line, `there is no tensor ${describe(token)}. ${suggest(token, names)}`);
  }
  if (wantsOperand) fail(line, "ORDER lacks a name at its end.");
  if (groups.length > 1) fail(line, "ORDER leaves a bracket open.");
  if (unused.size > 0) fail(line, `ORDER leaves out ${describe([...unused])}.`);
  return groups[0] as ContractionOrder;
}

export function parseNet(text: string): { options: NetworkOptions; rowRank?: number } {
  if (typeof text !== "string") throw invalidArgument(OP, "the text", "a string", text);
  const lines = linesOf(text);
  const tensors = new Map<string, string[]>();
  const holders = new Map<string, Line[]>();
  for (const [name, line] of lines) {
    if (KEYWORDS.includes(name)) continue;
    if (KEYWORDS.includes(name.toUpperCase()))
      fail(line, `write ${name.toUpperCase()} in capitals, or give the tensor another name.`);
    const { indices } = indicesOf(line);
    tensors.set(name, indices);
    for (const index of indices) {
      holders.set(index, [...(holders.get(index) ?? []), line]);
      if (holders.get(index)?.length === 3)
        fail(line, `the index ${describe(index)} comes a third time, but joins at most two legs.`);
    }
  }
  if (tensors.size === 0)
    fail({ number: 1 }, 'there is no tensor. Give each a line such as "A: i, j".');

  const [outputLine = { number: 0, value: "" }, orderLine] = KEYWORDS.map((word) =>
    lines.get(word),
  );
  const { indices: output, rowRank } = indicesOf(outputLine);
  const listed = new Set<string>();
  for (const index of output) {
    const count = holders.get(index)?.length;
    if (listed.has(index)) fail(outputLine, `TOUT lists ${describe(index)} twice.`);
    if (count !== 1)
      fail(
        outputLine,
        `TOUT lists ${describe(index)}, which ${count ? "is summed over" : "no tensor has"}.`,
      );
    listed.add(index);
  }
  for (const [index, [line, other]] of holders) {
    if (other === undefined && !listed.has(index))
      fail(line, `the index ${describe(index)} is neither on another tensor nor in TOUT.`);
  }
  const order = orderLine?.value ? orderOf(orderLine, [...tensors.keys()]) : undefined;
  return { options: { tensors, output, order }, rowRank };
}

export function formatNet(
  op: string,
  { names, indices, output, pairs }: Description,
  rowRank?: number,
): string {
  const faulty =
    names.find((name) => !NAME.test(name) || KEYWORDS.includes(name.toUpperCase())) ??
    indices.flat().find((index) => !INDEX.test(index));
  if (faulty !== undefined) {
    throw new ArgumentError(
      "INVALID_ARGUMENT",
      `${op}: .net text cannot hold ${describe(faulty)}. Its names and indices are not empty, and have ` +
        'no spaces and none of ",;:#". Names have no brackets either, and are not TOUT or ORDER.',
    );
  }
  const sides =
    rowRank === undefined ? [output] : [output.slice(0, rowRank), output.slice(rowRank)];
  const lines = [
    ...names.map((name, i) => `${name}: ${indices[i].join(", ")}`),
    `TOUT: ${sides.map((side) => side.join(", ")).join("; ")}`,
    ...(pairs ? [`ORDER: ${fold(pairs, names, (a, b) => `(${a},${b})`)}`] : []),
  ];
  return lines.map((line) => `${line.trimEnd()}\n`).join("");
}
