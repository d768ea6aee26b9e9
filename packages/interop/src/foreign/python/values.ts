/** Values to and from the JSON that `script.ts` describes. */
import { type Complex, isComplex } from "@unitensor/core-storage";
import { invalidArgument, isRecord } from "@unitensor/core-storage/validation";
import { Tensor } from "@unitensor/core-tensor";
import type { Layout } from "../memory.js";

/** A whole number crosses as an `int`, and an `int` past 2⁵³ comes back as a bigint. Tuples come back as arrays. */
export type PythonValue =
  | null
  | boolean
  | number
  | bigint
  | string
  | Complex
  | Tensor
  | readonly PythonValue[]
  | { readonly [key: string]: PythonValue };

export interface WireArray extends Omit<Layout, "address"> {
  readonly loan: number;
  readonly address: string;
}

export type Wire =
  | null
  | boolean
  | string
  | readonly ["int" | "float", string]
  | readonly ["complex", readonly string[]]
  | readonly ["list", readonly Wire[]]
  | readonly ["dict", readonly (readonly [string, Wire])[]]
  | readonly ["array", WireArray];

const MAX_DEPTH = 100;

const floatText = (value: number): string => (Object.is(value, -0) ? "-0.0" : String(value));

export function toWire(value: PythonValue, lend: (tensor: Tensor) => WireArray, depth = 0): Wire {
  if (value === null || typeof value === "boolean" || typeof value === "string") return value;
  if (typeof value === "bigint") return ["int", String(value)];
  if (typeof value === "number")
    return [
      Number.isSafeInteger(value) && !Object.is(value, -0) ? "int" : "float",
      floatText(value),
    ];
  if (value instanceof Tensor) return ["array", lend(value)];
  if (isComplex(value) && Object.keys(value).length === 2)
    return ["complex", [value.re, value.im].map(floatText)];
  const inner = (item: PythonValue): Wire => toWire(item, lend, depth + 1);
  if (depth < MAX_DEPTH && Array.isArray(value)) return ["list", Array.from(value, inner)];
  if (depth < MAX_DEPTH && isRecord(value))
    return ["dict", Object.entries(value).map(([key, item]) => [key, inner(item as PythonValue)])];
  const expected = `a Tensor, a number, a string, a boolean or null, or arrays and objects of those, at most ${MAX_DEPTH} deep`;
  throw invalidArgument("the arguments", "each", expected, value);
}

export function fromWire(wire: Wire, borrow: (array: WireArray) => Tensor): PythonValue {
  if (wire === null || typeof wire !== "object") return wire;
  switch (wire[0]) {
    case "int":
      return Number.isSafeInteger(Number(wire[1])) ? Number(wire[1]) : BigInt(wire[1]);
    case "float":
      return Number(wire[1]);
    case "complex":
      return { re: Number(wire[1][0]), im: Number(wire[1][1]) };
    case "list":
      return wire[1].map((item) => fromWire(item, borrow));
    case "dict":
      return Object.fromEntries(wire[1].map(([key, item]) => [key, fromWire(item, borrow)]));
    case "array":
      return borrow(wire[1]);
  }
}
