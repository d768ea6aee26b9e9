/** Parses a model file, and gathers the complaints about it, each at its line. */
import { UnitensorError } from "@unitensor/core-tensor";
import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
} from "yaml";
import { InputError, type Mistake, printable } from "../errors.js";

/** The keys and positions that lead from the top of a file to one value. */
export type Path = readonly PropertyKey[];

const MAX_SHOWN_CHARACTERS = 100;
const MAX_SHOWN_MISTAKES = 30;

/** Remedies for leftovers of copy and paste, which the parser's messages do not explain. */
const hints: readonly (readonly [RegExp, string])[] = [
  [/\u00a0/, "This line has a no-break space: retype its spaces"],
  [/^\s*\/[/*]/, "Start a comment with #"],
  [/^```/, "Remove the lines of backticks"],
];

/** A YAML or JSON file. */
export class Source {
  readonly text: string;
  readonly value: unknown;
  /** Is added to each complaint, such as the point of a scan at which it arose. */
  circumstance = "";
  readonly #name: string;
  readonly #lines = new LineCounter();
  readonly #document: Document;
  /** By what was complained of, so that the points of a scan do not repeat each other. */
  readonly #mistakes = new Map<string, Mistake>();
  #complaints = 0;

  /** @throws {InputError} If the text is neither. */
  constructor(name: string, text: string) {
    this.#name = name;
    this.text = text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
    this.#document = parseDocument(this.text, {
      lineCounter: this.#lines,
      prettyErrors: false,
      merge: true,
      version: "1.2",
      logLevel: "error",
    });
    // After the first, a parser's errors mostly follow from it.
    const [problem] = [...this.#document.errors, ...this.#document.warnings];
    if (problem?.code === "MULTIPLE_DOCS")
      this.#note(problem.pos[0], "a second document starts here. Keep one model in each file.");
    else if (problem) {
      const remedy =
        problem.code === "DUPLICATE_KEY"
          ? "Give each key once"
          : "Check the indentation, brackets and quotes here and just above";
      const rest = this.text.slice(problem.pos[0]).split("\n", 1)[0];
      const hint = hints.find(([pattern]) => pattern.test(rest))?.[1];
      this.#note(
        problem.pos[0],
        `this is not valid YAML or JSON: ${problem.message}. ${hint ?? remedy}.`,
      );
    }
    this.throwMistakes();
    try {
      this.value = this.#document.toJS();
    } catch (error) {
      const { message } = error as Error;
      const alias = this.text.indexOf(`*${message.split(": ")[1] ?? ""}`);
      this.#note(
        Math.max(alias, 0),
        `an alias cannot be expanded: ${message}. Write the values out.`,
      );
    }
    this.throwMistakes();
  }

  /** The value of a key at the top. An empty one counts as left out. */
  at(key: string): unknown {
    return (this.value as Record<string, unknown>)[key] ?? undefined;
  }

  /** How often `complain` was called, which tells whether some work met a mistake. */
  get complaints(): number {
    return this.#complaints;
  }

  /** Notes a mistake in the value at `path`, or in the nearest thing around it that the file has. */
  complain(path: Path, message: string): undefined {
    let node: unknown = this.#document.contents;
    let position = isNode(node) ? node.range?.[0] : 0;
    for (const step of path) {
      if (isAlias(node)) node = node.resolve(this.#document);
      const pair = isMap(node)
        ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step)
        : undefined;
      node = isSeq(node) ? node.items[step as number] : pair?.value;
      const start = pair?.key ?? node;
      if (isNode(start)) position = start.range?.[0];
    }
    this.#note(position ?? 0, message + this.circumstance, JSON.stringify(path));
    return undefined;
  }

  /** Runs `build`, and blames a coded error on the value at a path, which may depend on the error's index. */
  attempt<T>(path: Path | ((index: number | undefined) => Path), build: () => T): T | undefined {
    try {
      return build();
    } catch (error) {
      if (!(error instanceof UnitensorError)) throw error;
      // The name of the library's function means nothing to someone who wrote a file.
      return this.complain(
        typeof path === "function" ? path((error as { index?: number }).index) : path,
        error.message.replace(/^[\w.]+: /, ""),
      );
    }
  }

  throwMistakes(): void {
    if (this.#mistakes.size === 0) return;
    const mistakes = [...this.#mistakes.values()].sort(
      (a, b) => a.line - b.line || a.column - b.column,
    );
    const lines = this.text.split("\n");
    const rows = mistakes.slice(0, MAX_SHOWN_MISTAKES).flatMap(({ line, column, message }) => {
      const from = Math.max(0, column - MAX_SHOWN_CHARACTERS / 2);
      return [
        `${this.#name}:${line}:${column}: ${message}`,
        `  line ${line} | ${lines[line - 1].slice(from, from + MAX_SHOWN_CHARACTERS)}`,
      ];
    });
    if (mistakes.length > MAX_SHOWN_MISTAKES)
      rows.push(`There are ${mistakes.length - MAX_SHOWN_MISTAKES} more mistakes.`);
    throw new InputError(rows.map(printable).join("\n"), mistakes);
  }

  #note(position: number, message: string, key = ""): void {
    const { line, col } = this.#lines.linePos(Math.min(position, this.text.trimEnd().length));
    this.#complaints++;
    if (!this.#mistakes.has(key)) this.#mistakes.set(key, { line, column: col, message });
  }
}
