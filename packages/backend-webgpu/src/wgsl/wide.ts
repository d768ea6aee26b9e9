/**
 * Floats with 64 significant bits and a vast exponent range, in integer arithmetic. An inexact result
 * is rounded to odd, so that rounding it again, to binary64, gives what IEEE 754 asks for.
 */
export const wideArithmetic = /* wgsl */ `
// The value is m 2^(e - 63), and m has its top bit set unless it is zero.
struct Wide { m: vec2u, e: i32, sign: u32 }

const SPECIAL = 1 << 28;
const ZERO = Wide(vec2u(), -SPECIAL, 0u);
const HALF = Wide(TOP_BIT, -1, 0u);
const ONE = Wide(TOP_BIT, 0, 0u);
const TWO = Wide(TOP_BIT, 1, 0u);
const INFINITY = Wide(TOP_BIT, SPECIAL, 0u);
const NAN = Wide(TOP_BIT, SPECIAL + 1, 0u);

fn isZero(a: Wide) -> bool { return a.m.y == 0u; }
fn isFinite(a: Wide) -> bool { return a.e < SPECIAL; }
fn isInfinite(a: Wide) -> bool { return a.e == SPECIAL; }
fn isNan(a: Wide) -> bool { return a.e > SPECIAL; }
fn isOrdinary(a: Wide) -> bool { return isFinite(a) & !isZero(a); }
fn isNegative(a: Wide) -> bool { return (a.sign == 1u) & !isZero(a); }

fn withSign(a: Wide, sign: u32) -> Wide { return Wide(a.m, a.e, sign); }
fn flipped(a: Wide, flip: u32) -> Wide { return withSign(a, a.sign ^ flip); }
fn negated(a: Wide) -> Wide { return flipped(a, 1u); }
fn magnitude(a: Wide) -> Wide { return withSign(a, 0u); }
fn timesPowerOfTwo(a: Wide, n: i32) -> Wide { return Wide(a.m, a.e + select(0, n, isOrdinary(a)), a.sign); }

// As select, which takes no structures.
fn pick(no: Wide, yes: Wide, flag: bool) -> Wide {
  return Wide(select(no.m, yes.m, flag), select(no.e, yes.e, flag), select(no.sign, yes.sign, flag));
}

// Compares magnitudes, among which NaN is the largest.
fn isSmaller(a: Wide, b: Wide) -> bool { return (a.e < b.e) | ((a.e == b.e) & less64(a.m, b.m)); }
fn isEqual(a: Wide, b: Wide) -> bool {
  return all(a.m == b.m) & (a.e == b.e) & ((a.sign == b.sign) | isZero(a)) & !isNan(a);
}
fn isLess(a: Wide, b: Wide) -> bool {
  let ifAlike = select(isSmaller(a, b), isSmaller(b, a), isNegative(a));
  return select(ifAlike, isNegative(a), isNegative(a) != isNegative(b)) & !isNan(a) & !isNan(b);
}

fn normalized(m: vec2u, e: i32, sign: u32) -> Wide {
  let n = leadingZeros64(m);
  return Wide(shiftLeft64(m, n), select(e - i32(n), ZERO.e, n == 64u), sign);
}

fn plus(p: Wide, q: Wide) -> Wide {
  let swap = isSmaller(p, q);
  let a = pick(p, q, swap);
  let b = pick(q, p, swap);
  let opposite = a.sign != b.sign;
  let gap = u32(a.e - b.e);
  let aligned = shiftRight64(b.m, gap);
  let lost = fromBool(any(shiftLeft64(aligned, gap) != b.m));
  let m = select(add64(a.m, aligned), sub64(sub64(a.m, aligned), lost), opposite) | lost;
  let carried = Wide(shiftRight64(m, 1u) | (m & ONE_64) | TOP_BIT, a.e + 1, a.sign);
  let uncarried = normalized(m, a.e, select(a.sign, a.sign & b.sign, isZero64(m)));
  let finite = pick(uncarried, carried, !opposite & less64(m, a.m));
  return pick(pick(a, NAN, opposite & isInfinite(b)), finite, isFinite(a));
}
fn minus(a: Wide, b: Wide) -> Wide { return plus(a, negated(b)); }

fn times(a: Wide, b: Wide) -> Wide {
  let product = wholeProduct64(a.m, b.m);
  let shift = u32(!hasTopBit(product.zw));
  let m = shiftLeft64(product.zw, shift) | vec2u((product.y >> 31u) & shift, 0u);
  let e = a.e + b.e + 1 - i32(shift);
  var result = Wide(m | fromBool(((product.y << shift) | product.x) != 0u), e, 0u);
  let hasZero = isZero(a) | isZero(b);
  result = pick(result, ZERO, hasZero | (e < -SPECIAL / 4));
  let isBeyond = !isFinite(a) | !isFinite(b) | (e > SPECIAL / 4);
  result = pick(result, pick(INFINITY, NAN, hasZero | isNan(a) | isNan(b)), isBeyond);
  return withSign(result, a.sign ^ b.sign);
}
fn squared(a: Wide) -> Wide { return times(a, a); }

// The long division of one significand by another, carried on for count bits behind the point.
fn divideSignificands(a: vec2u, b: vec2u, count: i32) -> Division {
  var division = Division(ONE_64, sub64(a, b));
  if (less64(a, b)) { division = Division(vec2u(), a); }
  for (var i = 0; i < count; i++) { division = divisionStep(division, false, b); }
  return division;
}

fn over(a: Wide, b: Wide) -> Wide {
  let sign = a.sign ^ b.sign;
  let isHuge = isInfinite(a) | isZero(b);
  let isTiny = isInfinite(b) | isZero(a);
  if (isNan(a) | isNan(b) | (isHuge & isTiny)) { return NAN; }
  if (isHuge | isTiny) { return withSign(pick(ZERO, INFINITY, isHuge), sign); }
  let extra = i32(less64(a.m, b.m));
  let division = divideSignificands(a.m, b.m, 63 + extra);
  return Wide(division.quotient | fromBool(!isZero64(division.rest)), a.e - b.e - extra, sign);
}

// The rest of a truncated division, which is exact.
fn modulo(a: Wide, b: Wide) -> Wide {
  if (!isFinite(a) | isNan(b) | isZero(b)) { return NAN; }
  if (a.e < b.e) { return a; }
  return normalized(divideSignificands(a.m, b.m, a.e - b.e).rest, b.e, a.sign);
}

// Digit by digit, for the 61 bits whose remainder fits.
fn squareRoot(a: Wide) -> Wide {
  if (isNegative(a)) { return NAN; }
  if (!isOrdinary(a)) { return a; }
  var digits = shiftRight64(a.m, u32(1 - (a.e & 1)));
  var rest = vec2u();
  var root = vec2u();
  for (var i = 0; i < 61; i++) {
    rest = shiftLeft64(rest, 2u) | vec2u(digits.y >> 30u, 0u);
    digits = shiftLeft64(digits, 2u);
    let trial = shiftLeft64(root, 2u) | ONE_64;
    let fits = !less64(rest, trial);
    rest = select(rest, sub64(rest, trial), fits);
    root = shiftLeft64(root, 1u) | fromBool(fits);
  }
  return Wide(shiftLeft64(root, 3u) | fromBool(!isZero64(rest)), a.e >> 1u, 0u);
}
`;
