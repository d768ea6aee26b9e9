/** A model file, and the complaints about it, each at its line. */
import { UnitensorError } from "@unitensor/core-tensor";
import { InputError, type Mistake, printable } from "../errors.js";
import { ModelDocument, type Path } from "./document.js";
import type { Span } from "./term-table.js";

export type { Path };

const MAX_SHOWN_CHARACTERS = 100;
const MAX_SHOWN_MISTAKES = 30;
/** A slip in a program that writes terms may be repeated in all of them. */
const MAX_MISTAKES = 1000;

/** A YAML or JSON file. */
export class Source {
  readonly text: string;
  readonly value: unknown;
  /** Is added to each complaint, such as the point of a scan at which it arose. */
  circumstance = "";
  readonly name: string;
  readonly #document: ModelDocument;
  /** By what was complained of, so that the points of a scan do not repeat each other. */
  readonly #mistakes = new Map<string, Mistake>();
  #complaints = 0;
  #lineStarts: number[] | undefined;

  /** @throws {InputError} If the text is neither. */
  constructor(name: string, text: string) {
    this.name = name;
    this.text = text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
    this.#document = new ModelDocument(this.text);
    const { value, fault } = this.#document;
    if (fault) this.#mistakes.set("", this.#mistakeAt(fault.span, fault.message));
    this.throwMistakes();
    this.value = value;
  }

  /** The value of a key at the top. An empty one counts as left out. */
  at(key: string): unknown {
    return (this.value as Record<string, unknown>)[key] ?? undefined;
  }

  /** How often `complain` was called, which tells whether some work met a mistake. */
  get complaints(): number {
    return this.#complaints;
  }

  /** Whether there are so many mistakes that no more are kept. */
  get isFull(): boolean {
    return this.#mistakes.size >= MAX_MISTAKES;
  }

  /** Notes a mistake in the value at `path` or in its key, or in the nearest thing around it that the file has. */
  complain(path: Path, message: string, part: "key" | "value" = "value"): undefined {
    this.#complaints++;
    const key = JSON.stringify(path);
    if (this.isFull || this.#mistakes.has(key)) return undefined;
    const span = this.#document.spanOf(path, part);
    this.#mistakes.set(key, this.#mistakeAt(span, message + this.circumstance));
    return undefined;
  }

  /** A warning about the value at `path`, led by its line. */
  warningAt(path: Path, message: string): string {
    const { line } = this.#mistakeAt(this.#document.spanOf(path, "value"), message);
    return `In line ${line} of the model, ${message}`;
  }

  /** Runs `build`, and blames a coded error on the value at a path, which may depend on the error. */
  attempt<T>(
    path: Path | ((error: UnitensorError & { readonly index?: number }) => Path),
    build: () => T,
  ): T | undefined {
    try {
      return build();
    } catch (error) {
      if (!(error instanceof UnitensorError)) throw error;
      // The name of the library's function means nothing to someone who wrote a file.
      return this.complain(
        typeof path === "function" ? path(error) : path,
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
        `${this.name}:${line}:${column}: ${message}`,
        `  line ${line} | ${lines[line - 1].slice(from, from + MAX_SHOWN_CHARACTERS)}`,
      ];
    });
    const more = mistakes.length - MAX_SHOWN_MISTAKES;
    if (more > 0) rows.push(`There are ${this.isFull ? "at least " : ""}${more} more mistakes.`);
    throw new InputError(rows.map(printable).join("\n"), mistakes);
  }

  #mistakeAt([from, end]: Span, message: string): Mistake {
    this.#lineStarts ??= [0, ...Array.from(this.text.matchAll(/\n/g), ({ index }) => index + 1)];
    const start = Math.min(from, this.text.trimEnd().length);
    const line = this.#lineStarts.findLastIndex((own) => own <= start) + 1;
    const column = start - this.#lineStarts[line - 1] + 1;
    return { line, column, length: end - from, message };
  }
}
