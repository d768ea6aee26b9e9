import { LimitError } from "@unitensor/core-storage";
import type { Reader } from "../../bytes/reader.js";
import { decoderFor } from "../../bytes/text.js";

/** A line without its comment, counted from 1. */
export interface Line {
  readonly number: number;
  readonly text: string;
}

const STEP_BYTES = 2 ** 20;
const MAX_LINE_LENGTH = 2 ** 27;
/** A spreadsheet's error, such as #N/A, or Windows's 1.#INF is a bad cell and no comment. */
const COMMENT = /^\s*(?:%|!|\/\/).*|\s!.*|(?<!\d\.)#(?!N\/A|[A-Z/0]{3,}[!?]).*/s;
/** Spreadsheets write an empty row as its delimiters. */
const CONTENT = /[^\s,;"]/;

/** Those after the first `skipped` that have some content. A file may be longer than any string. */
export function* linesOf(file: Reader, skipped: number): Generator<Line> {
  const reader = file.part();
  const decoder = decoderFor(reader.peek(2));
  let [number, unfinished] = [0, ""];
  while (reader.remaining > 0) {
    const step = decoder.decode(reader.bytes(Math.min(STEP_BYTES, reader.remaining)), {
      stream: reader.remaining > 0,
    });
    if (unfinished.length > MAX_LINE_LENGTH)
      throw new LimitError(
        "LIMIT_EXCEEDED",
        `line ${number + 1} has more than ${MAX_LINE_LENGTH} characters, which is the limit.`,
      );
    unfinished += step;
    if (reader.remaining > 0 && !/[\r\n]/.test(step)) continue;
    // A carriage return at the end of a step may be half of a pair.
    const lines = unfinished.split(reader.remaining > 0 ? /\r\n|\r(?!$)|\n/ : /\r\n|\r|\n/);
    if (reader.remaining > 0) unfinished = lines.pop() as string;
    for (const line of lines) {
      const text = line.replace(COMMENT, "");
      if (++number > skipped && CONTENT.test(text)) yield { number, text };
    }
  }
}
