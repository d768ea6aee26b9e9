/** The checks of arguments. Like all of this folder, they use only what the packages publish. */
import { ArgumentError, UnitensorError } from "@unitensor/core-tensor";
import { AbortError } from "../index.js";

/** What a value must be, in words, and the test of that. */
export type Rule = readonly [expected: string, accepts: (value: unknown) => boolean];

export const whole = (least: number): Rule => [
  `an integer of at least ${least}`,
  (value) => Number.isSafeInteger(value) && (value as number) >= least,
];
export const nonNegative: Rule = [
  "a finite number that is not negative",
  (value) => Number.isFinite(value) && (value as number) >= 0,
];
export const flag: Rule = ["true or false", (value) => typeof value === "boolean"];
export const callback: Rule = ["a function", (value) => typeof value === "function"];
export const abortSignal: Rule = ["an AbortSignal", (value) => value instanceof AbortSignal];
export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

const MAX_SHOWN = 120;

export function shown(value: unknown): string {
  if (typeof value !== "object" && typeof value !== "string") return String(value);
  const text = JSON.stringify(value, (_, part) => {
    if (typeof part === "bigint") return String(part);
    const isPlain = !isRecord(part) || Object.getPrototypeOf(part) === Object.prototype;
    return isPlain ? part : `a ${part.constructor?.name}`;
  });
  return text.length > MAX_SHOWN ? `${text.slice(0, MAX_SHOWN)}…` : text;
}

export const invalid = (op: string, text: string): ArgumentError =>
  new ArgumentError("INVALID_ARGUMENT", `${op}: ${text}`);

export function check(op: string, name: string, value: unknown, [expected, accepts]: Rule): void {
  if (!accepts(value)) throw invalid(op, `${name} is ${shown(value)}, but must be ${expected}.`);
}

/** Any option may be left out, except for the `required` ones. */
export function checkOptions(
  op: string,
  options: unknown,
  rules: Readonly<Record<string, Rule>>,
  required: readonly string[] = [],
): void {
  const keys = Object.keys(rules);
  check(op, "the last argument", options, [`an object with any of ${keys.join(", ")}`, isRecord]);
  const given = options as Record<string, unknown>;
  for (const key of Object.keys(given))
    if (!keys.includes(key))
      throw new ArgumentError(
        "UNKNOWN_OPTION",
        `${op}: there is no option ${shown(key)}. The options are ${keys.join(", ")}.`,
      );
  for (const key of keys)
    if (given[key] !== undefined || required.includes(key)) check(op, key, given[key], rules[key]);
}

/** Refuses what follows the `count` arguments of a call that has no options. */
export function checkCount(op: string, given: ArrayLike<unknown>, count: number): void {
  if (isRecord(given[count]))
    throw new ArgumentError(
      "UNKNOWN_OPTION",
      `${op}: it takes no options, but was given ${shown(given[count])}.`,
    );
}

/** Lets the refusal of another call name `op` in its place. */
export function renamed<Value>(op: string, call: () => Value): Value {
  try {
    return call();
  } catch (error) {
    if (error instanceof UnitensorError)
      error.message = error.message.replace(/^[\w.]+:/, `${op}:`);
    throw error;
  }
}

const MILLISECONDS_BETWEEN_PAUSES = 100;
let lastPause = 0;
/** A timer waits for a millisecond or more. */
const { setImmediate = setTimeout } = globalThis as {
  setImmediate?: (task: () => void) => unknown;
};

/** Lets other work run now and then, so that a signal can arrive. */
export async function pause(op: string, signal: AbortSignal | undefined): Promise<void> {
  if (performance.now() - lastPause > MILLISECONDS_BETWEEN_PAUSES) {
    await new Promise<void>((resolve) => void setImmediate(resolve));
    lastPause = performance.now();
  }
  if (signal?.aborted)
    throw new AbortError("ABORTED", `${op}: stopped by its signal.`, { cause: signal.reason });
}
