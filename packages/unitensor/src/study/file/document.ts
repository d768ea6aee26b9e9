/** Parses YAML or JSON, and finds where a value stands in the text. */
import {
  type Document,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isPair,
  isScalar,
  isSeq,
  type Node,
  parseDocument,
  Scalar,
  visit,
  type YAMLError,
} from "yaml";
import { type Span, spanInTable, type TermTable, termTablesIn } from "./term-table.js";

/** The keys and positions that lead from the top of a file to one value. */
export type Path = readonly PropertyKey[];

/** Why a text cannot be read. */
export interface Fault {
  readonly span: Span;
  readonly message: string;
}

/** The values that aliases may add. A few nested ones can stand for billions. */
const MAX_ALIASED_VALUES = 1_000_000;

/** Remedies for leftovers of copy and paste, which the parser's messages do not explain. */
const hints: readonly (readonly [RegExp, string])[] = [
  [/\u00a0/, "This line has a no-break space: retype its spaces"],
  [/^\s*\/[/*]/, "Start a comment with #"],
  [/^```/, "Remove the lines of backticks"],
  [/^!!python/, "Write plain lists and numbers, as yaml.safe_dump does"],
];

function explained({ code, message }: YAMLError, line: string): string {
  if (code === "MULTIPLE_DOCS")
    return "a second document starts here. Keep one model in each file.";
  const remedy =
    code === "DUPLICATE_KEY"
      ? "Give each key once"
      : "Check the indentation, brackets and quotes here and just above";
  const hint = hints.find(([pattern]) => pattern.test(line))?.[1];
  return `this is not valid YAML or JSON: ${message}. ${hint ?? remedy}.`;
}

/** Stands among the parser's nodes for an inner term of a table. */
class TableTerm extends Scalar<unknown[]> {
  readonly table: TermTable;
  readonly row: number;

  constructor(table: TermTable, row: number) {
    super(table.terms[row]);
    this.table = table;
    this.row = row;
  }
}

export class ModelDocument {
  readonly value: unknown;
  readonly fault: Fault | undefined;
  readonly #text: string;
  #tables: readonly TermTable[];
  #document!: Document;

  constructor(text: string) {
    this.#text = text;
    this.#tables = termTablesIn(text);
    for (let count = -1; count !== this.#tables.length; ) {
      count = this.#tables.length;
      this.fault = this.#parse();
      if (this.fault) return;
      this.#tables = this.#fillInTables();
    }
    this.fault = this.#checkAliases();
    if (this.fault) return;
    try {
      this.value = this.#document.toJS({ maxAliasCount: -1 });
    } catch (error) {
      const start = Math.max(0, text.indexOf("<<"));
      const message = `this is not valid YAML: ${(error as Error).message}. Write the values out.`;
      this.fault = { span: [start, start], message };
    }
  }

  /** Where the value at `path` stands, or its key. Where there is none, the nearest thing around it counts. */
  spanOf(path: Path, part: "key" | "value"): Span {
    let node: unknown = this.#document.contents;
    let span = this.#spanOf(node);
    for (const [depth, step] of path.entries()) {
      if (isAlias(node)) node = node.resolve(this.#document);
      const pair = isMap(node)
        ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step)
        : undefined;
      node = isSeq(node) ? node.items[step as number] : pair?.value;
      if (node instanceof TableTerm)
        return spanInTable(this.#text, node.table, node.row, path[depth + 1]);
      if (!isNode(node) && !pair) break;
      const isBlock = isCollection(node) && !node.flow;
      const isKey = part === "key" || depth + 1 < path.length || isBlock || !this.#hasText(node);
      span = this.#spanOf(pair && isKey ? pair.key : node);
    }
    return span;
  }

  #hasText(node: unknown): boolean {
    const [start, end] = this.#spanOf(node);
    return end > start;
  }

  /** Of a block, only the first line counts. */
  #spanOf(node: unknown): Span {
    const [start, end] = (isNode(node) && node.range) || [0, 0];
    const from = this.#original(start);
    const isBlock = isCollection(node) && !node.flow;
    return [from, isBlock ? from + this.#lineFrom(from).length : this.#original(end)];
  }

  #lineFrom(start: number): string {
    const end = this.#text.indexOf("\n", start);
    return this.#text.slice(start, end < 0 ? undefined : end);
  }

  /** The offset in the whole text, for one in the text without the tables' inner terms. */
  #original(offset: number): number {
    return this.#tables.reduce((at, { cut }) => (at >= cut[0] ? at + cut[1] - cut[0] : at), offset);
  }

  #parse(): Fault | undefined {
    const ends = [0, ...this.#tables.flatMap(({ cut }) => cut), this.#text.length];
    const kept = ends.flatMap((start, k) => (k % 2 ? [] : this.#text.slice(start, ends[k + 1])));
    this.#document = parseDocument(kept.join(""), {
      prettyErrors: false,
      merge: true,
      version: "1.2",
      logLevel: "error",
    });
    // After the first, a parser's errors mostly follow from it.
    const [problem] = [...this.#document.errors, ...this.#document.warnings];
    if (problem === undefined) return undefined;
    const [start, end] = problem.pos.map((offset) => this.#original(offset));
    const line = this.#lineFrom(start);
    return { span: [start, Math.min(end, start + line.length)], message: explained(problem, line) };
  }

  /** Puts the inner terms back, and returns the tables whose ends the parser has found side by side in a list. */
  #fillInTables(): TermTable[] {
    let removed = 0;
    const byLastTerm = new Map<number | undefined, TermTable>();
    for (const table of this.#tables) {
      byLastTerm.set(table.cut[0] - removed, table);
      removed += table.cut[1] - table.cut[0];
    }
    const found = new Set<TermTable>();
    const withInner = (isFlow: boolean, items: readonly Node[]): Node[] =>
      items.flatMap((item, k) => {
        const table = byLastTerm.get(item.range?.[0]);
        const fits =
          isSeq(item) && table?.isFlow === isFlow && this.#spanOf(items[k - 1])[0] === table.start;
        if (!fits) return item;
        found.add(table);
        return [...table.terms.map((_, row) => new TableTerm(table, row)), item];
      });
    const lists: { items: unknown[]; flow?: boolean }[] = [];
    if (this.#tables.length > 0) visit(this.#document, { Seq: (_, list) => void lists.push(list) });
    for (const list of lists) list.items = withInner(list.flow === true, list.items as Node[]);
    return this.#tables.filter((table) => found.has(table));
  }

  #checkAliases(): Fault | undefined {
    const sizes = new Map<string, number>();
    let added = 0;
    let fault: Fault | undefined;
    const sizeOf = (node: unknown): number => {
      if (isPair(node)) return sizeOf(node.key) + sizeOf(node.value);
      if (isAlias(node)) {
        const size = sizes.get(node.source);
        added += size ?? 0;
        const refuse = (cause: string): void => {
          fault ??= { span: this.#spanOf(node), message: `the alias *${node.source} ${cause}` };
        };
        if (size === undefined) refuse(`has no anchor &${node.source} before it. Add one.`);
        else if (added > MAX_ALIASED_VALUES)
          refuse(`makes aliases stand for more than ${MAX_ALIASED_VALUES} values. Use fewer.`);
        return size ?? 0;
      }
      const anchor = isNode(node) ? node.anchor : undefined;
      // An alias within its own anchor has no end.
      if (anchor) sizes.set(anchor, Infinity);
      const items: unknown[] = isCollection(node) ? node.items : [];
      const size = items.reduce((sum: number, item) => sum + sizeOf(item), 1);
      if (anchor) sizes.set(anchor, size);
      return size;
    };
    sizeOf(this.#document.contents);
    return fault;
  }
}
