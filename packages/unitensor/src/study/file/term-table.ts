/**
 * Reads long lists of plain terms, such as `[0.5, Sz, 0, Sz, 1]`, straight into arrays. The YAML parser would keep
 * a kilobyte for each term. It still gets the first and the last term of each table, and so judges where that stands.
 */
import { parse } from "yaml";
import { cached } from "../../runtime/memo.js";

/** Offsets in a text, from the first character to after the last. */
export type Span = readonly [start: number, end: number];

export interface TermTable {
  /** Whether the terms are parted by commas, and not by dashes. */
  readonly isFlow: boolean;
  /** Where its first term begins. */
  readonly start: number;
  /** The text of the inner terms, up to where the last term begins. */
  readonly cut: Span;
  /** The inner terms, and where each begins and ends. */
  readonly terms: readonly unknown[][];
  readonly bounds: readonly number[];
}

const MIN_TERMS = 16;
const WORD = String.raw`[\p{L}\d_.+\-*/()^]+`;
/** One that is on a single line, and has no escapes. */
const SCALAR = String.raw`(?:"[^"\\\n]*"|'[^'\n]*'|[-+]?(?=[\p{L}\d_.(])${WORD}(?: +${WORD})*)`;
const SCALARS = new RegExp(SCALAR, "gu");
const NUMBER = /^[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?$/;
/** Unquoted, these may be something else than text. */
const RESERVED = /^(?:0[ox]|[-+]?\.(?:inf|nan)|true|false|null)/i;
const GAP = String.raw`[ \t\n]*`;
const LINE_END = String.raw`(?:[ \t]*(?:(?<=[ \t\n])#.*)?\n)`;
/** A term's coefficient may be a pair. */
const PAIR = String.raw`\[${GAP}${SCALAR}${GAP},${GAP}${SCALAR}${GAP}\]`;
const FLOW_TERM = new RegExp(
  String.raw`\[${GAP}(?:${SCALAR}|${PAIR})(?:${GAP},${GAP}${SCALAR}){1,400}${GAP}(?:,${GAP})?\]`,
  "uy",
);
const COMMA = new RegExp(String.raw`,${LINE_END}{0,99}[ \t]*`, "y");
/** Strings and comments are matched only to be passed over. */
const OPENINGS = /"(?:[^"\\\n]|\\.){0,9999}"|(?<!\S)#.*|(\[|(?<=^ *- {1,9})- )/gm;

/** The patterns of a term, and of what lies between two, for a term that begins at `at`. */
function formAt(text: string, at: number): { term: RegExp; gap: RegExp } {
  const [, indent, dash] = /\n( *)(- +)$/.exec(text.slice(Math.max(0, at - 100), at)) ?? [];
  if (indent === undefined) return { term: FLOW_TERM, gap: COMMA };
  const gap = new RegExp(`${LINE_END}{1,99}${indent}${dash}`, "y");
  if (text[at] === "[") return { term: FLOW_TERM, gap };
  // This is how PyYAML writes a list of lists.
  const line = (depth: number): string =>
    `\\n${indent}${" ".repeat(depth * dash.length)}- +${SCALAR}`;
  const first = `- +${SCALAR}|${dash}- +${SCALAR}${line(2)}`;
  return { term: new RegExp(`(?:${first})(?:${line(1)}){1,400}`, "uy"), gap };
}

/** Where a match that begins at `at` ends, or -1. */
function endOf(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return at >= 0 && pattern.test(text) ? pattern.lastIndex : -1;
}

/** The start and the end of each of the terms that follow each other from `at` on. */
function boundsFrom(text: string, at: number, { term, gap }: ReturnType<typeof formAt>): number[] {
  const bounds: number[] = [];
  for (let start = at; ; ) {
    const end = endOf(term, text, start);
    if (end < 0) return bounds;
    bounds.push(start, end);
    start = endOf(gap, text, end);
  }
}

function scalarOf(token: string): unknown {
  if (/^["']/.test(token)) return token.slice(1, -1);
  return RESERVED.test(token) ? parse(token) : token;
}

/** Groups the two parts of a coefficient that is a pair. */
function grouped<Item>(term: string, items: Item[]): (Item | Item[])[] {
  return /^(?:\[\s*\[|- +- )/.test(term) ? [items.slice(0, 2), ...items.slice(2)] : items;
}

/** The tables of a YAML or JSON text. Some may prove to lie within a string. */
export function termTablesIn(text: string): TermTable[] {
  // Another version of YAML reads other values.
  if (/^%YAML(?! +1\.2)/m.test(text)) return [];
  const names = new Map<string, unknown>();
  const read = (token: string): unknown =>
    NUMBER.test(token) ? Number(token) : cached(names, token, () => scalarOf(token));
  const tables: TermTable[] = [];
  const openings = new RegExp(OPENINGS);
  for (let found = openings.exec(text); found; found = openings.exec(text)) {
    if (found[1] === undefined) continue;
    const form = formAt(text, found.index);
    const all = boundsFrom(text, found.index, form);
    openings.lastIndex = all.at(-1) ?? openings.lastIndex;
    if (all.length < 2 * MIN_TERMS) continue;
    const bounds = all.slice(2, -2);
    const terms = Array.from({ length: bounds.length / 2 }, (_, k) => {
      const term = text.slice(bounds[2 * k], bounds[2 * k + 1]);
      return grouped(term, Array.from(term.match(SCALARS) ?? [], read));
    });
    const cut = [all[2], all[all.length - 2]] as const;
    tables.push({ isFlow: form.gap === COMMA, start: all[0], cut, terms, bounds });
  }
  return tables;
}

/** Where inner term `k` of a table stands, or one of its items. */
export function spanInTable(text: string, { bounds }: TermTable, k: number, item: unknown): Span {
  const [start, end] = [bounds[2 * k], bounds[2 * k + 1]];
  const term = text.slice(start, end);
  const spans = Array.from(term.matchAll(SCALARS), ({ index, 0: token }) => ({
    start: start + index,
    end: start + index + token.length,
  }));
  const parts = [grouped(term, spans)[item as number] ?? { start, end }].flat();
  return [parts[0].start, parts[parts.length - 1].end];
}
