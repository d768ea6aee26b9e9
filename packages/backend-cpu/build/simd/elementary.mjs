// Elementary functions on two doubles, without fused operations, so that every machine gives the same bits.
// Each gives its `value`, and the lanes that are `beyond` it, which the JavaScript loop then takes.
// With `single`, the value is to be rounded to float32, and a shorter series does.
import Decimal from "decimal.js";
import {
  and,
  bitsOf,
  define,
  instruction,
  lanes,
  not,
  offsetOf,
  or,
  select,
  xor,
} from "./writer.mjs";

const { add, sub, mul, div, abs, pmin, lt, le, gt, ge, eq } = lanes("f64");
const integers = lanes("u64");
const Exact = Decimal.clone({ precision: 50 });
const [LN2, LN10, HALF_PI] = [Exact.ln(2), Exact.ln(10), Exact.acos(0)];
const SIGN = 1n << 63n;

/** Adding this rounds a number to an integer, which then stands in the low bits. */
export const ROUNDER = 1.5 * 2 ** 52;

/** Doubles that add up to `value`. All but the last are multiples of 2 to the minus `places`. */
function partsOf(value, ...places) {
  let rest = value;
  const leading = places.map((place) => {
    const whole = rest.mul(Exact.pow(2, place)).round();
    rest = rest.sub(whole.div(Exact.pow(2, place)));
    return whole.toNumber() * 2 ** -place;
  });
  return [...leading, rest.toNumber()];
}

const factorial = (n) => (n > 1 ? n * factorial(n - 1) : 1);
const listOf = (length, term) => Array.from({ length }, (_, i) => term(i));

/** Estrin's scheme, whose steps depend less on each other than Horner's. */
function polynomial(x, coefficients) {
  if (coefficients.length === 1) return coefficients[0];
  const pairs = listOf(Math.ceil(coefficients.length / 2), (i) =>
    2 * i + 1 < coefficients.length
      ? add(coefficients[2 * i], mul(x, coefficients[2 * i + 1]))
      : coefficients[2 * i],
  );
  return pairs.length === 1 ? pairs[0] : polynomial(mul(x, x), pairs);
}

/** Both words of the entry that the low byte of each lane names. */
function lookUp(table, index, mask) {
  const [first, second] = [0, 2].map((lane) =>
    define(
      `v128.load(DATA + ((i32x4.extract_lane(${index}, ${lane}) & ${mask}) << 4), ${offsetOf(table)})`,
    ),
  );
  return [
    ["0", "2"],
    ["1", "3"],
  ].map((order) => instruction("f64x2.shuffle")(first, second, ...order));
}

/** The upper 26 bits, so that the product of two such numbers is exact. */
const upperHalf = (x) => and(x, -1n << 27n);

const STEPS = 128;
/** 2^(j/128), less j in the bits to which the whole of k is added later, and the relative error of that double. */
const POWERS = listOf(STEPS, (j) => {
  const [rounded, rest] = partsOf(Exact.pow(2, j / STEPS), 52);
  return [bitsOf(rounded) - (BigInt(j) << 45n), bitsOf(Math.fround(rest / rounded))];
}).flat();

/** exp(x + extra) = scale (1 + r + rest), where r is exact and under 0.003, by a series of `degree`. */
function expParts(x, degree, extra) {
  const shifted = add(mul(x, STEPS / Math.LN2), ROUNDER);
  const k = sub(shifted, ROUNDER);
  const [power, error] = lookUp(POWERS, shifted, STEPS - 1);
  const [upper, lower] = partsOf(LN2.div(STEPS), 42);
  const r = sub(x, mul(k, upper));
  const correction = extra ? sub(extra, mul(k, lower)) : mul(k, -lower);
  const whole = add(r, correction);
  const series = polynomial(
    whole,
    listOf(degree - 1, (i) => 1 / factorial(i + 2)),
  );
  return {
    scale: integers.add(power, integers.shl(shifted, "45")),
    r,
    rest: add(add(error, correction), mul(mul(whole, whole), series)),
  };
}

/** The same as scale (1 + rest), to 11 digits. */
function roughExpParts(x, degree) {
  const steps = mul(x, STEPS / Math.LN2);
  const shifted = add(steps, ROUNDER);
  const r = sub(steps, sub(shifted, ROUNDER));
  const series = polynomial(
    r,
    listOf(degree, (i) => (Math.LN2 / STEPS) ** (i + 1) / factorial(i + 1)),
  );
  return {
    scale: integers.add(lookUp(POWERS, shifted, STEPS - 1)[0], integers.shl(shifted, "45")),
    rest: mul(r, series),
  };
}

const MAX_EXPONENT = 690;
const exceeds = (x, bound) => not(le(abs(x), bound));

function exp(x, single, extra) {
  const { scale, r, rest } = single ? roughExpParts(x, 3) : expParts(x, 5, extra);
  const value = add(scale, mul(scale, single ? rest : add(r, rest)));
  // Masks and far tails are common, and their zeros should not take the slow way.
  const isLive = not(lt(x, -746));
  return { value: and(value, isLive), beyond: and(exceeds(x, MAX_EXPONENT), isLive) };
}

function expLessOne(x, single) {
  const { scale, r, rest } = single ? roughExpParts(x, 4) : expParts(x, 6);
  const less = sub(scale, 1);
  if (single) return add(less, mul(scale, rest));
  // `less` and r may nearly cancel, and their sum is then exact.
  const sum = add(less, r);
  return add(sum, add(add(sub(less, sum), r), add(mul(less, r), mul(scale, rest))));
}

const withSignOf = (x, value) => or(value, and(x, SIGN));

const expm1 = (x, single) => ({
  value: withSignOf(x, expLessOne(x, single)),
  beyond: exceeds(x, 32),
});

/** In float64 alone. */
function tanh(x) {
  const size = pmin(abs(x), 20);
  const e = expLessOne(add(size, size), false);
  // Near 1, the complement loses less to rounding.
  const isLarge = gt(e, 2);
  const quotient = div(pmin(e, 2), add(e, 2));
  return {
    value: withSignOf(x, select(sub(1, quotient), quotient, isLarge)),
    beyond: not(eq(x, x)),
  };
}

const [FIRST_INVERSE, INVERSES] = [181, 182];
/** −log(j/256) in two parts, for the j nearest to 256/m of any m from √½ to √2. */
const LOGARITHMS = listOf(INVERSES, (i) => {
  const [upper, lower] = partsOf(Exact.ln(Exact.div(256, FIRST_INVERSE + i)), 42);
  return [upper, Math.fround(lower)].map(bitsOf);
}).flat();

/** log x = upper + lower to 20 digits, or with `rough` to 14, for a positive normal x. */
function logParts(x, rough) {
  const exponent = integers.shr(integers.add(x, bitsOf(1) - bitsOf(Math.SQRT1_2)), "52");
  const k = sub(or(exponent, 2 ** 52), 2 ** 52 + 1023);
  const m = integers.add(integers.sub(x, integers.shl(exponent, "52")), 1);
  const rounder = (ROUNDER - FIRST_INVERSE) / 256;
  const shifted = add(div(1, m), rounder);
  const inverse = sub(shifted, rounder);
  const [leading, trailing] = lookUp(LOGARITHMS, shifted, 255);
  // The inverse has nine bits, so r is exact.
  const head = upperHalf(m);
  const r = rough
    ? sub(mul(m, inverse), 1)
    : add(sub(mul(head, inverse), 1), mul(sub(m, head), inverse));
  const series = mul(
    mul(r, r),
    polynomial(
      r,
      listOf(rough ? 4 : 6, (i) => (-1) ** (i + 1) / (i + 2)),
    ),
  );
  const [ln2Upper, ln2Lower] = partsOf(LN2, 42);
  const base = add(mul(k, ln2Upper), leading);
  const upper = add(base, r);
  const small = add(add(mul(k, ln2Lower), trailing), series);
  return { upper, lower: rough ? small : add(add(sub(base, upper), r), small) };
}

const isAbnormal = (x) => not(and(ge(x, 2 ** -1022), lt(x, Infinity)));

/** The product of a logarithm and head + tail, as an exact leading part and a rest. */
function timesLog({ upper, lower }, head, tail, whole) {
  const leading = upperHalf(add(upper, lower));
  const trailing = add(sub(upper, leading), lower);
  return [mul(leading, head), add(mul(leading, tail), mul(trailing, whole))];
}

const logarithm = (unit) => (x, single) => {
  const parts = logParts(x, single);
  const beyond = isAbnormal(x);
  if (unit === undefined) return { value: add(parts.upper, parts.lower), beyond };
  const factor = Exact.div(1, unit);
  const value = single
    ? mul(add(parts.upper, parts.lower), factor.toNumber())
    : add(...timesLog(parts, ...partsOf(factor, 25), factor.toNumber()));
  return { value, beyond };
};

function log1p(x, single) {
  const sum = add(x, 1);
  const { upper, lower } = logParts(sum, single);
  const lost = div(sub(x, sub(sum, 1)), sum);
  return { value: withSignOf(x, add(upper, add(lower, lost))), beyond: isAbnormal(sum) };
}

function pow(x, y, single) {
  const size = abs(x);
  const parts = logParts(size, single);
  const head = upperHalf(y);
  const [exponent, extra] = single
    ? [mul(add(parts.upper, parts.lower), y)]
    : timesLog(parts, head, sub(y, head), y);
  const { value, beyond } = exp(exponent, single, extra);
  const shifted = add(y, ROUNDER);
  const isUndefined = and(lt(x, 0), not(eq(sub(shifted, ROUNDER), y)));
  return {
    value: or(value, and(x, integers.shl(shifted, "63"))),
    // A larger exponent would show the error of the logarithm.
    beyond: or(or(beyond, isUndefined), or(isAbnormal(size), exceeds(y, 64))),
  };
}

/** The sine of x plus so many quarter turns. */
const sine = (quarters) => (x, single) => {
  const size = abs(x);
  const shifted = add(mul(size, 2 / Math.PI), ROUNDER + quarters);
  const k = sub(shifted, ROUNDER + quarters);
  const [first, second, third] = partsOf(HALF_PI, 32, 65);
  const [near, step] = [sub(size, mul(k, first)), mul(k, second)];
  const r = sub(near, step);
  const z = mul(r, r);
  const series = (from) =>
    polynomial(
      z,
      listOf(single ? 5 : 8, (i) => (-1) ** ((from >> 1) + i) / factorial(from + 2 * i)),
    );
  const cubic = mul(mul(r, z), series(3));
  let sin, cos;
  if (single) {
    [sin, cos] = [add(r, cubic), add(1, mul(z, series(2)))];
  } else {
    const lost = sub(sub(sub(near, r), step), mul(k, third));
    const half = mul(z, 0.5);
    const leading = sub(1, half);
    sin = add(r, add(cubic, mul(lost, leading)));
    const small = sub(mul(mul(z, z), series(4)), mul(lost, sin));
    cos = add(leading, add(sub(sub(1, leading), half), small));
  }
  const isOdd = integers.neg(and(shifted, 1n));
  const signs = integers.shl(shifted, "62");
  return {
    value: xor(select(cos, sin, isOdd), and(quarters === 0 ? xor(signs, x) : signs, SIGN)),
    // Too near a multiple of π/2, its three parts are too few.
    beyond: or(not(le(size, 2 ** 20)), lt(abs(r), mul(k, single ? 2 ** -32 : 2 ** -50))),
  };
};

export const elementary = {
  exp: (x, single) => exp(x, single),
  expm1,
  tanh,
  log: logarithm(),
  log2: logarithm(LN2),
  log10: logarithm(LN10),
  log1p,
  sin: sine(0),
  cos: sine(1),
  pow,
};
