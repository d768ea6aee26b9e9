// Loads, and changes of the type of lanes. Each takes and gives a list of vectors.
import { dtypes } from "@unitensor/core-storage";
import { ROUNDER } from "./elementary.mjs";
import { and, bitsOf, define, instruction, lanes, not, or, repeated } from "./writer.mjs";

const doubles = lanes("f64");
const longs = lanes("u64");

export function laneTypeOf(dtype) {
  const { kind, bytes, format } = dtypes[dtype];
  return `${kind === "real" && !format ? "f" : kind === "signed" ? "i" : "u"}${8 * bytes}`;
}

const listOf = (length, make) => Array.from({ length: Math.ceil(length) }, (_, i) => make(i));
const inPairs = (vectors, join) =>
  listOf(vectors.length / 2, (i) => join(vectors[2 * i], vectors[2 * i + 1]));
export const upperToLower = (x) => instruction("f64x2.shuffle")(x, x, "1", "1");

export const load = (address, dtype, count) =>
  listOf((count * dtypes[dtype].bytes) / 16, (i) => define(`v128.load(${address}, ${16 * i})`));

/** Integers of `from` bytes as those of `to`. A narrower one keeps the low bits, which for a mask needs no clearing of the others. */
export function resized(vectors, from, to, { signed = true, isMask = false } = {}) {
  if (from === to) return vectors;
  const again = (next, bytes) => resized(next, bytes, to, { signed, isMask });
  if (from < to) {
    const { extend_low, extend_high } = lanes(`${signed ? "i" : "u"}${8 * from}`);
    return again(
      vectors.flatMap((x) => [extend_low(x), extend_high(x)]),
      2 * from,
    );
  }
  const low = (x) => and(x, repeated(2 ** (4 * from) - 1, from));
  const join = (a, b) => {
    if (from === 8) return instruction("f32x4.shuffle")(a, b, "0", "2", "4", "6");
    return isMask
      ? lanes(`i${8 * from}`).narrow(a, b)
      : lanes(`u${8 * from}`).narrow(low(a), low(b));
  };
  return again(inPairs(vectors, join), from / 2);
}

export const toBools = (masks, bytes) =>
  resized(masks, bytes, 1, { isMask: true }).map((mask) => and(mask, repeated(1, 1)));

export const toIntegers = (vectors, dtype, bytes) =>
  resized(vectors, dtypes[dtype].bytes, bytes, { signed: dtypes[dtype].kind === "signed" });

/** `count` elements at an address, as doubles. */
export function loadDoubles(address, dtype, count) {
  if (dtype === "float32")
    return listOf(count / 2, (i) =>
      define(`f64x2.promote_low_f32x4(v128.load64_zero(${address}, ${8 * i}))`),
    );
  const vectors = load(address, dtype, count);
  if (dtype === "float64") return vectors;
  if (dtype === "int64")
    return vectors.map((x) =>
      define(`f64x2(<f64>i64x2.extract_lane(${x}, 0), <f64>i64x2.extract_lane(${x}, 1))`),
    );
  const convert = instruction(`f64x2.convert_low_i32x4_${dtype === "uint32" ? "u" : "s"}`);
  return toIntegers(vectors, dtype, 4).flatMap((x) => [convert(x), convert(upperToLower(x))]);
}

export const toSingles = (vectors) =>
  inPairs(
    vectors.map((x) => instruction("f32x4.demote_f64x2_zero")(x)),
    (a, b) => instruction("f64x2.shuffle")(a, b, "0", "2"),
  );

/** A double cut to an integer of 64 bits. */
export function truncated(x) {
  return {
    value: longs.sub(doubles.add(doubles.trunc(x), ROUNDER), ROUNDER),
    beyond: not(doubles.lt(doubles.abs(x), 2 ** 51)),
  };
}

/** The bits of the nearest float of 16 bits, as `encodeFloat` gives them. */
export function encoded(x, { exponentBits, fractionBits }) {
  const bias = 2 ** (exponentBits - 1) - 1;
  const size = doubles.pmin(doubles.abs(x), 2 ** (bias + 1));
  const power = and(doubles.pmax(size, 2 ** (1 - bias)), Infinity);
  const rounder = doubles.mul(power, 2 ** (52 - fractionBits));
  const steps = longs.sub(doubles.add(size, rounder), rounder);
  const exponent = longs.shr(longs.sub(power, bitsOf(2 ** (1 - bias))), `${52 - fractionBits}`);
  const sign = longs.shl(longs.shr(x, "63"), "15");
  return { value: or(longs.add(exponent, steps), sign), beyond: doubles.ne(x, x) };
}

/** A float of 16 bits, in lanes of 32, as a float32. */
export function decoded(x, { exponentBits, fractionBits }) {
  const ints = lanes("i32");
  const size = and(x, repeated(0x7fff, 4));
  const factor = repeated((255 - 2 ** (exponentBits - 1)) * 2 ** 23, 4);
  const scaled = lanes("f32").mul(ints.shl(size, `${23 - fractionBits}`), factor);
  return {
    value: or(scaled, ints.shl(ints.sub(x, size), "16")),
    beyond: ints.gt(size, repeated(0x7fff - 2 ** fractionBits, 4)),
  };
}
