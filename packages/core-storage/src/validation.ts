/**
 * Argument checks shared by both tiers, so that every function refuses bad input in the same words.
 * This entry is closed: it keeps working, but gains only what our own packages need.
 *
 * @module
 * @hidden
 */
import { ArgumentError, rewordingErrors } from "./errors.js";
import { meantBy, type Synonyms } from "./hints.js";

export type { Synonyms };

const MAX_SHOWN_ITEMS = 12;
const MAX_SHOWN_CHARACTERS = 80;

/** A short, single-line rendering of any value, for error messages. */
export function describe(value: unknown, depth = 0): string {
  if (typeof value === "string") {
    const cut = value.length > MAX_SHOWN_CHARACTERS;
    return JSON.stringify(cut ? `${value.slice(0, MAX_SHOWN_CHARACTERS)}...` : value);
  }
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (depth > 2) return "...";
  const list = <T>(items: readonly T[], show: (item: T) => string): string =>
    Array.from(items.slice(0, MAX_SHOWN_ITEMS), show).join(", ") +
    (items.length > MAX_SHOWN_ITEMS ? ", ..." : "");
  if (Array.isArray(value)) return `[${list(value, (item) => describe(item, depth + 1))}]`;
  if (!isRecord(value)) return `an instance of ${value.constructor?.name}`;
  return `{ ${list(Object.keys(value), (key) => `${key}: ${describe(value[key], depth + 1)}`)} }`;
}

/** Whether a value is a plain object, from this realm or another. */
export function isRecord(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** The remedy for an unknown name: the nearest valid one if any is near, then all of them. */
export function suggest(name: unknown, valid: readonly string[], synonyms?: Synonyms): string {
  if (valid.length === 0) return "There is none to choose from.";
  const nearest = meantBy(typeof name === "string" ? name : describe(name), valid, synonyms);
  const all = valid.map((candidate) => describe(candidate)).join(", ");
  const choices = valid.length === 1 ? `only choice is ${all}.` : `choices are ${all}.`;
  if (nearest === undefined) return `The ${choices}`;
  const nested = nearest.split(".").reduceRight((inner, key) => `{ ${key}: ${inner} }`, "...");
  const form = valid.includes(nearest) ? "" : `, as in ${nested}`;
  return `The nearest is ${describe(nearest)}${form}${valid.length === 1 ? "." : `; the ${choices}`}`;
}

/** The error for an argument `name` of `op` that is not what is `expected`. */
export function invalidArgument(
  op: string,
  name: string,
  expected: string,
  value: unknown,
): ArgumentError {
  return new ArgumentError(
    "INVALID_ARGUMENT",
    `${op}: ${name} must be ${expected}, but is ${describe(value)}.`,
  );
}

/** Refuses anything but a plain object whose keys are all among `keys`. */
export function checkOptions<Options extends object>(
  op: string,
  options: Options,
  keys: readonly (keyof Options & string)[],
  synonyms?: Synonyms,
): void {
  if (!isRecord(options)) {
    throw invalidArgument(
      op,
      "the options",
      `an object with keys from ${keys.join(", ")}`,
      options,
    );
  }
  for (const key of Object.keys(options)) {
    if (!(keys as readonly string[]).includes(key)) {
      throw new ArgumentError(
        "UNKNOWN_OPTION",
        `${op}: there is no option ${describe(key)}. ${suggest(key, keys, synonyms)}`,
      );
    }
  }
}

/** Whether arguments end as those do that `map`, `forEach`, `reduce` or `Array.from` give a callback. */
function areOfLoop(args: readonly unknown[]): boolean {
  const last = args.at(-1);
  const isKeyed =
    isRecord(last) && typeof args.at(-2) === "string" && Object.hasOwn(last, args.at(-2) as string);
  const isCollection = Symbol.iterator in Object(last) && typeof last === "object";
  return args.length === 2 ? Number.isInteger(last) : args.length > 2 && (isKeyed || isCollection);
}

/** Refuses whatever follows the `count` arguments of a call that has no options, unless a loop has added it. */
export function checkNoOptions(op: string, args: ArrayLike<unknown>, count = 0): void {
  if (args.length <= count) return;
  const all = Array.from(args);
  const extra = all.slice(count).find((value) => {
    if (isRecord(value)) return Object.values(value).some((own) => own !== undefined);
    // A call without arguments may be given as a listener, or to `then`.
    return value !== undefined && (count > 0 || typeof value !== "object");
  });
  if (extra === undefined || (!isRecord(extra) && areOfLoop(all))) return;
  throw new ArgumentError(
    "UNKNOWN_OPTION",
    `${op}: there are no options or further arguments, but ${describe(extra)} is given. Leave it out.`,
  );
}

/** Returns `value` if it is a safe integer of at least `min`, and throws otherwise. */
export function checkInteger(op: string, name: string, value: unknown, min = -Infinity): number {
  if (Number.isSafeInteger(value) && (value as number) >= min) return value as number;
  const expected = min === -Infinity ? "an integer" : `an integer of at least ${min}`;
  throw invalidArgument(op, name, expected, value);
}

/** Returns `value` if it is a finite number of at least `min`, and throws otherwise. */
export function checkNumber(op: string, name: string, value: unknown, min = -Infinity): number {
  if (Number.isFinite(value) && (value as number) >= min) return value as number;
  const expected = min === -Infinity ? "a finite number" : `a finite number of at least ${min}`;
  throw invalidArgument(op, name, expected, value);
}

/** Refuses anything but an array. */
export function checkArray(op: string, name: string, value: unknown): void {
  if (!Array.isArray(value)) throw invalidArgument(op, name, "an array", value);
}

/** Refuses a value that is given, but is not of the stated type. */
export function checkOptional(
  op: string,
  name: string,
  value: unknown,
  type: "boolean" | "function",
): void {
  if (value !== undefined && typeof value !== type) {
    throw invalidArgument(op, name, `a ${type}`, value);
  }
}

/** Calls `callback`, and refuses one that is not a function or that works asynchronously. */
export function callSynchronously<T>(op: string, callback: () => T, remedy: string): T {
  if (typeof callback !== "function") {
    throw invalidArgument(op, "the callback", "a function", callback);
  }
  if (callback.constructor.name !== "AsyncFunction") {
    const result = callback();
    if (!(result instanceof Promise)) return result;
    // The caller gets the error below; a later failure of the abandoned work is its consequence.
    result.catch(() => {});
  }
  throw new ArgumentError(
    "ASYNC_CALLBACK",
    `${op}: the callback is asynchronous, but ${op} ends when it returns. ${remedy}`,
  );
}

/** Runs work that other ops do for `op`, whose name their errors then bear. */
export function onBehalfOf<T>(op: string, work: () => T): T {
  return rewordingErrors(work, (message) => message.replace(/^[\w.]+(?=: )/, op));
}

/** The error for a value that should be a handle with the given `Symbol.for` brand. */
export function notAHandle(op: string, kind: string, brand: symbol, value: unknown): ArgumentError {
  if (typeof value !== "object" || value === null || !(brand in value)) {
    return invalidArgument(op, "the argument", `a ${kind}`, value);
  }
  return new ArgumentError(
    "FOREIGN_HANDLE",
    `${op}: this ${kind} comes from a second copy of the unitensor core, and copies cannot share ` +
      `data. Run "npm dedupe" or "pnpm dedupe" so that one copy is installed.`,
  );
}
