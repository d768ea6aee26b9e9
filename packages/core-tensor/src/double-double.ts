/**
 * A dtype with about 32 significant digits: each number is the unevaluated sum of two float64s, by
 * the error-free transformations of Dekker and Knuth. Importing this module defines it.
 *
 * @module
 */
import { type CustomDType, defineDType } from "@unitensor/core-storage";

/** `hi + lo`, where `hi` is that sum rounded to float64. */
export interface DoubleDouble {
  readonly hi: number;
  readonly lo: number;
}

const SPLITTER = 2 ** 27 + 1;
/** Past this, splitting a number would overflow. */
const SPLIT_LIMIT = 2 ** 996;

function twoSum(a: number, b: number): DoubleDouble {
  const hi = a + b;
  if (!Number.isFinite(hi)) return { hi, lo: 0 };
  const taken = hi - a;
  return { hi, lo: a - (hi - taken) + (b - taken) };
}

/** The leading 26 bits. */
function upperHalf(a: number): number {
  if (Math.abs(a) > SPLIT_LIMIT) return upperHalf(a * 2 ** -28) * 2 ** 28;
  const scaled = SPLITTER * a;
  return scaled - (scaled - a);
}

function add(a: DoubleDouble, b: DoubleDouble): DoubleDouble {
  const [high, low] = [twoSum(a.hi, b.hi), twoSum(a.lo, b.lo)];
  const middle = twoSum(high.hi, high.lo + low.hi);
  return twoSum(middle.hi, middle.lo + low.lo);
}

function sub(a: DoubleDouble, b: DoubleDouble): DoubleDouble {
  return add(a, { hi: -b.hi, lo: -b.lo });
}

function mul(a: DoubleDouble, b: DoubleDouble): DoubleDouble {
  const hi = a.hi * b.hi;
  if (!Number.isFinite(hi)) return { hi, lo: 0 };
  const [x, y] = [upperHalf(a.hi), upperHalf(b.hi)];
  const error = x * y - hi + x * (b.hi - y) + (a.hi - x) * y + (a.hi - x) * (b.hi - y);
  return twoSum(hi, error + (a.hi * b.lo + a.lo * b.hi));
}

const fromNumber = (hi: number): DoubleDouble => ({ hi, lo: 0 });

/** Long division, with three float64 digits. */
function div(a: DoubleDouble, b: DoubleDouble): DoubleDouble {
  const first = fromNumber(a.hi / b.hi);
  if (!Number.isFinite(first.hi) || !Number.isFinite(b.hi)) return first;
  const rest = sub(a, mul(b, first));
  const second = fromNumber(rest.hi / b.hi);
  return add(add(first, second), fromNumber(sub(rest, mul(b, second)).hi / b.hi));
}

/** One step of Newton's method from the float64 root. */
function sqrt(a: DoubleDouble): DoubleDouble {
  const root = fromNumber(Math.sqrt(a.hi));
  return root.hi > 0 && root.hi < Infinity
    ? twoSum(root.hi, sub(a, mul(root, root)).hi / (2 * root.hi))
    : root;
}

/** A finite float64 times 2¹⁰⁷⁴, which is a whole number. */
function toScaled(value: number): bigint {
  let [whole, shift] = [value, 1074n];
  for (; !Number.isInteger(whole); shift--) whole *= 2;
  return BigInt(whole) << shift;
}

function format({ hi, lo }: DoubleDouble): string {
  if (hi === 0 || !Number.isFinite(hi)) return String(hi);
  const exact = (toScaled(hi) + toScaled(lo)) * (hi < 0 ? -1n : 1n) * 5n ** 1074n;
  const dropped = String(exact).length - 31;
  const digits = String((exact / 10n ** BigInt(dropped - 1) + 5n) / 10n);
  const exponent = digits.length - 1 + dropped - 1074;
  return `${hi < 0 ? "-" : ""}${digits[0]}.${digits.slice(1, 31)}e${exponent < 0 ? "" : "+"}${exponent}`;
}

/** Its range is that of float64, but below 1e-290 it has fewer digits. */
export const doubleDouble: CustomDType<DoubleDouble, "doubleDouble"> = defineDType({
  name: "doubleDouble",
  layout: {
    array: Float64Array,
    parts: 2,
    read: (data: Float64Array, at: number): DoubleDouble => ({ hi: data[at], lo: data[at + 1] }),
    write(data: Float64Array, at: number, value: DoubleDouble): void {
      data[at] = value.hi;
      data[at + 1] = value.lo;
    },
  },
  is: (value) =>
    typeof (value as DoubleDouble)?.hi === "number" &&
    typeof (value as DoubleDouble).lo === "number",
  zero: fromNumber(0),
  one: fromNumber(1),
  epsilon: 2 ** -104,
  fromNumber,
  toNumber: ({ hi, lo }) => hi + lo,
  format,
  add,
  sub,
  mul,
  div,
  sqrt,
  compare: (a, b) => (a.hi === b.hi ? a.lo - b.lo : a.hi - b.hi),
});
