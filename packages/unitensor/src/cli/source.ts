/** Reads a model file, and ties each complaint about it to a line. */
import { closeSync, openSync, readSync } from "node:fs";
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

/** Input that the user must correct. Its message is all that they are shown. */
export class InputError extends UnitensorError<"BAD_INPUT"> {
  constructor(message: string) {
    super("BAD_INPUT", message);
  }
}

/** The keys and positions that lead from the top of a file to one value. */
export type Path = readonly PropertyKey[];

const MAX_BYTES = 16 * 2 ** 20;
const MAX_SHOWN_CHARACTERS = 100;

/** Keeps text from a file from steering the terminal. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}]/gu, (character) => (character === "\t" ? " " : "\ufffd"));
}

/** Reads one byte past the limit at most, since a pipe does not tell its size. */
function readBytes(file: string): Uint8Array {
  const bytes = new Uint8Array(MAX_BYTES + 1);
  const descriptor = openSync(file, "r");
  try {
    let length = 0;
    for (let count = 1; count > 0 && length < bytes.length; length += count) {
      count = readSync(descriptor, bytes, length, bytes.length - length, null);
    }
    return bytes.subarray(0, length);
  } finally {
    closeSync(descriptor);
  }
}

const readFailures: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file",
  EISDIR: "this is a folder",
  EACCES: "you may not read this file",
};

function readText(file: string): string {
  let bytes: Uint8Array;
  try {
    bytes = readBytes(file);
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    throw new InputError(
      printable(
        `${file}: ${readFailures[code] ?? message}. Give the path of a YAML or JSON model.`,
      ),
    );
  }
  if (bytes.length > MAX_BYTES) {
    throw new InputError(
      `${printable(file)}: a model has at most ${MAX_BYTES / 2 ** 20} MiB. Build a larger one with the library.`,
    );
  }
  const mark = (bytes[0] << 8) | bytes[1];
  const encoding = mark === 0xfffe ? "utf-16le" : mark === 0xfeff ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, "\n");
}

/** Remedies for what pasting leaves in a file, and the parser's message does not name. */
const hints: readonly (readonly [RegExp, string])[] = [
  [/\u00a0/, "This line has a no-break space: retype its spaces"],
  [/^\s*\/[/*]/, "Start a comment with #"],
  [/^```/, "Remove the lines of backticks"],
];

/** A parsed YAML or JSON file. */
export class Source {
  readonly value: unknown;
  readonly #file: string;
  readonly #text: string;
  readonly #lines = new LineCounter();
  readonly #document: Document;

  constructor(file: string) {
    this.#file = file;
    this.#text = readText(file);
    this.#document = parseDocument(this.#text, {
      lineCounter: this.#lines,
      prettyErrors: false,
      merge: true,
      version: "1.2",
      logLevel: "error",
    });
    const [problem] = [...this.#document.errors, ...this.#document.warnings];
    if (problem?.code === "MULTIPLE_DOCS")
      throw this.#errorAt(
        problem.pos[0],
        "a second document starts here. Keep one model in each file.",
      );
    if (problem) {
      const remedy =
        problem.code === "DUPLICATE_KEY"
          ? "Give each key once"
          : "Check the indentation, brackets and quotes here and just above";
      const rest = this.#text.slice(problem.pos[0]).split("\n", 1)[0];
      const hint = hints.find(([pattern]) => pattern.test(rest))?.[1];
      throw this.#errorAt(
        problem.pos[0],
        `this is not valid YAML or JSON: ${problem.message}. ${hint ?? remedy}.`,
      );
    }
    try {
      this.value = this.#document.toJS();
    } catch (error) {
      const { message } = error as Error;
      const alias = this.#text.indexOf(`*${message.split(": ")[1] ?? ""}`);
      throw this.#errorAt(
        Math.max(alias, 0),
        `an alias cannot be expanded: ${message}. Write the values out.`,
      );
    }
  }

  /** The error for the value at `path`, or for the nearest thing around it that the file has. */
  error(path: Path, message: string): InputError {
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
    return this.#errorAt(position ?? 0, message);
  }

  /** Runs `build`, and blames its coded errors on the value that `pathOf` picks by the error's index. */
  blame<T>(pathOf: (index: number | undefined) => Path, build: () => T): T {
    try {
      return build();
    } catch (error) {
      if (!(error instanceof UnitensorError) || error instanceof InputError) throw error;
      // The name of the library's function means nothing to someone who wrote a file.
      throw this.error(
        pathOf((error as { index?: number }).index),
        error.message.replace(/^[\w.]+: /, ""),
      );
    }
  }

  #errorAt(position: number, message: string): InputError {
    const { line, col } = this.#lines.linePos(Math.min(position, this.#text.trimEnd().length));
    const from = Math.max(0, col - MAX_SHOWN_CHARACTERS / 2);
    const shown = this.#text.split("\n", line)[line - 1].slice(from, from + MAX_SHOWN_CHARACTERS);
    const rows = [`${this.#file}:${line}:${col}: ${message}`, `  line ${line} | ${shown}`];
    return new InputError(rows.map(printable).join("\n"));
  }
}
