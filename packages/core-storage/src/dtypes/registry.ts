/** Finds the rule of any dtype, built-in or defined by a user. */
import { ArgumentError, DTypeError } from "../errors.js";
import {
  checkInteger,
  checkNoOptions,
  checkNumber,
  checkOptional,
  checkOptions,
  describe,
  invalidArgument,
  suggest,
} from "../validation.js";
import {
  type DTypeRule,
  dtypes,
  type FloatDType,
  type TypedArray,
  type TypedArrayType,
} from "./table.js";
import type { CustomDType, DType } from "./types.js";

/** How a fixed-width element lies in a typed array. */
export interface ElementLayout<T, A extends TypedArray = TypedArray> {
  readonly array: TypedArrayType<A>;
  /** The entries that one element takes. */
  readonly parts: number;
  read(data: A, at: number): T;
  write(data: A, at: number, value: T): void;
}

/** An element type. Elements are never changed in place, and an op that needs a missing member names it. */
export interface DTypeDefinition<
  T = unknown,
  Name extends string = string,
  A extends TypedArray = TypedArray,
> {
  readonly name: Name;
  /** Without it, elements are kept as JavaScript values. */
  readonly layout?: ElementLayout<T, A>;
  /** Tells an element from anything else. */
  is(value: unknown): boolean;
  /** The identity of `add`. */
  readonly zero: T;
  /** The identity of `mul`. */
  readonly one?: T;
  /** The relative rounding error, at which `eigh` and `svd` stop. */
  readonly epsilon?: number;
  /** Lets numbers and real built-in dtypes become this one. */
  fromNumber?(value: number): T;
  toNumber?(value: T): number;
  format?(value: T): string;
  add?(a: T, b: T): T;
  sub?(a: T, b: T): T;
  mul?(a: T, b: T): T;
  div?(a: T, b: T): T;
  sqrt?(a: T): T;
  /** Negative, zero or positive; NaN if the two have no order. */
  compare?(a: T, b: T): number;
}

const METHODS = [
  "fromNumber",
  "toNumber",
  "format",
  "add",
  "sub",
  "mul",
  "div",
  "sqrt",
  "compare",
] as const;

const rules = new Map<string, DTypeRule>(Object.entries(dtypes));
const definitions = new Map<string, DTypeDefinition>();

export function ruleOf(dtype: DType): DTypeRule {
  return rules.get(dtype) as DTypeRule;
}

/** The definition of a dtype that is not built in. */
export function definitionOf(dtype: DType): DTypeDefinition | undefined {
  return definitions.get(dtype);
}

/** A member of a custom dtype's definition, without which `op` cannot be done. */
export function memberOf<Key extends keyof DTypeDefinition>(
  op: string,
  dtype: DType,
  key: Key,
): NonNullable<DTypeDefinition[Key]> {
  const definition = definitions.get(dtype);
  const member = definition?.[key];
  if (member !== undefined && member !== null)
    return typeof member === "function" ? member.bind(definition) : member;
  throw new DTypeError(
    "MISSING_OPERATION",
    `${op}: this needs "${key}", which the dtype ${describe(dtype)} lacks. Add it in defineDType().`,
  );
}

export function realOf(dtype: DType): DType {
  return (ruleOf(dtype).real as DType | undefined) ?? dtype;
}

export function isFloatDType(dtype: DType): dtype is FloatDType {
  const { kind, computesAs } = ruleOf(dtype);
  return computesAs === undefined && (kind === "real" || kind === "complex");
}

/** Whether a dtype holds only whole numbers, as `bool` does. */
export function isIntegral(dtype: DType): boolean {
  const { kind } = ruleOf(dtype);
  return kind === "bool" || kind === "signed" || kind === "unsigned";
}

/** Returns `value` if it names a dtype, and throws otherwise. */
export function checkDType(op: string, value: unknown): DType {
  if (rules.has(value as string)) return value as DType;
  throw new DTypeError(
    "UNKNOWN_DTYPE",
    `${op}: there is no dtype ${describe(value)}. ${suggest(value, [...rules.keys()])}`,
  );
}

function checkLayout(op: string, layout: ElementLayout<unknown>): void {
  checkOptions(op, layout, ["array", "parts", "read", "write"]);
  checkInteger(op, "layout.parts", layout.parts, 1);
  if (!(layout.array?.BYTES_PER_ELEMENT > 0))
    throw invalidArgument(op, "layout.array", "a class of typed arrays", layout.array);
  for (const key of ["read", "write"] as const)
    checkOptional(op, `layout.${key}`, layout[key] ?? null, "function");
}

/**
 * Adds a dtype, whose tensors live on the CPU. Returns its name, typed with its elements.
 *
 * @example
 * const tropical = defineDType({
 *   name: "tropical",
 *   is: (value) => typeof value === "number",
 *   zero: -Infinity,
 *   one: 0,
 *   add: Math.max,
 *   mul: (a, b) => a + b,
 * });
 */
export function defineDType<T, const Name extends string, A extends TypedArray>(
  definition: DTypeDefinition<T, Name, A>,
): CustomDType<T, Name> {
  const op = "defineDType";
  checkNoOptions(op, arguments, 1);
  checkOptions(op, definition, ["name", "layout", "is", "zero", "one", "epsilon", ...METHODS]);
  const { name, layout, epsilon = 0 } = definition;
  if (typeof name !== "string" || name === "")
    throw invalidArgument(op, "name", "a string that is not empty", name);
  if (rules.has(name))
    throw new ArgumentError(
      "INVALID_ARGUMENT",
      `${op}: there is a dtype ${describe(name)} already. Choose another name.`,
    );
  checkOptional(op, "is", definition.is ?? null, "function");
  for (const key of METHODS) checkOptional(op, key, definition[key], "function");
  checkNumber(op, "epsilon", epsilon, 0);
  if (layout !== undefined) checkLayout(op, layout);
  for (const key of definition.one === undefined
    ? (["zero"] as const)
    : (["zero", "one"] as const)) {
    if (!definition.is(definition[key]))
      throw invalidArgument(op, key, "an element, by its own is()", definition[key]);
  }
  const { array, parts = 1 } = layout ?? {};
  rules.set(name, {
    kind: "custom",
    bytes: parts * (array?.BYTES_PER_ELEMENT ?? 8),
    parts,
    array,
    epsilon,
    widensTo: [],
  });
  definitions.set(name, Object.freeze({ ...definition }));
  return name as CustomDType<T, Name>;
}
