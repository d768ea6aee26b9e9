/** The elementary functions of wide floats. Their 11 spare bits and vast range let plain formulas serve. */
export const elementary = /* wgsl */ `
// exp(x) = 2^power (1 + excess)
struct Exponential { power: i32, excess: Wide }

fn exponential(x: Wide) -> Exponential {
  if (x.e >= 15) { return Exponential(0, pick(pick(INFINITY, negated(ONE), isNegative(x)), x, isNan(x))); }
  let k = wideTrunc(plus(times(x, LOG2_E), withSign(HALF, x.sign)));
  let r = pick(minus(minus(x, times(k, LN2_PARTS[0])), times(k, LN2_PARTS[1])), x, isZero(k));
  return Exponential(bitcast<i32>(integerOfWide(k).x), times(r, wideExpSeries(r)));
}
fn wideExp(x: Wide) -> Wide {
  let parts = exponential(x);
  return timesPowerOfTwo(plus(ONE, parts.excess), parts.power);
}
fn wideExpm1(x: Wide) -> Wide {
  let parts = exponential(x);
  return pick(minus(timesPowerOfTwo(plus(ONE, parts.excess), parts.power), ONE), parts.excess, parts.power == 0);
}

// The logarithm of u, for a caller that knows u - 1 better than a subtraction would.
fn logarithm(u: Wide, excess: Wide) -> Wide {
  if (isNegative(u)) { return NAN; }
  if (!isOrdinary(u)) { return pick(u, negated(INFINITY), isZero(u)); }
  let k = u.e + i32(u.m.y > 0xb5000000u); // so that f lies between about 1 / √2 and √2
  let f = timesPowerOfTwo(u, -k);
  let z = over(pick(minus(f, ONE), excess, k == 0), plus(f, ONE));
  let rest = times(timesPowerOfTwo(z, 1), wideAtanhSeries(squared(z)));
  return pick(plus(times(wideOfInteger(fromInt(k), true), LN2), rest), rest, k == 0);
}
fn wideLog(x: Wide) -> Wide { return logarithm(x, minus(x, ONE)); }
fn wideLog1p(x: Wide) -> Wide { return logarithm(plus(x, ONE), x); }

fn widePow(x: Wide, y: Wide) -> Wide {
  if (isZero(y) | isEqual(x, ONE) | (isEqual(x, negated(ONE)) & isInfinite(y))) { return ONE; }
  if (isNegative(x) & isFinite(x) & !isWhole(y)) { return NAN; }
  return withSign(wideExp(times(y, wideLog(magnitude(x)))), x.sign & u32(isWhole(y) & isOdd(y)));
}

fn wideLogaddexp(x: Wide, y: Wide) -> Wide {
  let gap = pick(magnitude(minus(x, y)), ZERO, isEqual(x, y));
  return plus(wideMaximum(x, y), wideLog1p(wideExp(negated(gap))));
}

fn sumOfSquares(x: Wide, y: Wide) -> Wide {
  return pick(plus(squared(x), squared(y)), INFINITY, isInfinite(x) | isInfinite(y));
}
fn wideHypot(x: Wide, y: Wide) -> Wide { return squareRoot(sumOfSquares(x, y)); }

fn bitsOfTwoOverPi(first: u32) -> vec2u {
  let i = first >> 5u;
  let low = shiftLeft64(vec2u(TWO_OVER_PI[i + 2u], TWO_OVER_PI[i + 1u]), first & 31u);
  let high = shiftLeft64(vec2u(TWO_OVER_PI[i + 1u], TWO_OVER_PI[i]), first & 31u);
  return vec2u(low.y, high.y);
}

struct Angle { quarterTurns: u32, rest: Wide }

// Payne and Hanek's reduction: only 192 bits of 2 / π matter, as those before them give whole turns.
fn reducedAngle(size: Wide) -> Angle {
  if (size.e < -1) { return Angle(0u, size); }
  if (!isFinite(size)) { return Angle(0u, NAN); }
  let first = u32(size.e + 31);
  let middle = wholeProduct64(size.m, bitsOfTwoOverPi(first + 64u));
  let low = add64(middle.xy, wholeProduct64(size.m, bitsOfTwoOverPi(first + 128u)).zw);
  let high = add64(add64(mul64(size.m, bitsOfTwoOverPi(first)), middle.zw), fromBool(less64(low, middle.xy)));
  let negative = (high.y >> 29u) & 1u;
  let fraction = vec4u(shiftLeft64(low, 2u), shiftLeft64(high, 2u) | shiftRight64(low, 62u)) ^ vec4u(0u - negative);
  let turns = plus(normalized(fraction.zw, -1, negative), normalized(fraction.xy, -65, negative));
  return Angle((high.y >> 30u) + negative, times(turns, HALF_PI));
}

struct SinCos { sin: Wide, cos: Wide }

fn sinCos(x: Wide) -> SinCos {
  let angle = reducedAngle(magnitude(x));
  let square = negated(squared(angle.rest));
  let s = times(angle.rest, wideSinSeries(square));
  let c = wideCosSeries(square);
  let turns = angle.quarterTurns;
  return SinCos(
    flipped(pick(s, c, (turns & 1u) == 1u), ((turns >> 1u) & 1u) ^ x.sign),
    flipped(pick(c, s, (turns & 1u) == 1u), ((turns + 1u) >> 1u) & 1u));
}
fn wideTan(x: Wide) -> Wide {
  let both = sinCos(x);
  return over(both.sin, both.cos);
}

fn wideAtan2(y: Wide, x: Wide) -> Wide {
  if (isNan(x) | isNan(y)) { return NAN; }
  let isSteep = isSmaller(x, y);
  let small = magnitude(pick(y, x, isSteep));
  let large = magnitude(pick(x, y, isSteep));
  var t = pick(pick(over(small, large), ONE, isInfinite(small)), ZERO, isZero(large));
  let isPastEighth = isSmaller(Wide(vec2u(0u, 0xd4000000u), -2, 0u), t); // about tan(π / 8)
  if (isPastEighth) { t = over(minus(t, ONE), plus(t, ONE)); }
  var angle = plus(times(t, wideAtanSeries(negated(squared(t)))), pick(ZERO, QUARTER_PI, isPastEighth));
  angle = pick(angle, minus(HALF_PI, angle), isSteep);
  return withSign(pick(angle, minus(PI, angle), x.sign == 1u), y.sign);
}

// √(1 - x²)
fn otherLeg(x: Wide) -> Wide { return squareRoot(times(minus(ONE, x), plus(ONE, x))); }

struct SinhCosh { sinh: Wide, cosh: Wide }

fn sinhCosh(x: Wide) -> SinhCosh {
  let up = wideExpm1(magnitude(x));
  let down = pick(over(up, plus(up, ONE)), ONE, isInfinite(up)); // 1 - exp(-|x|)
  return SinhCosh(
    withSign(timesPowerOfTwo(plus(up, down), -1), x.sign),
    plus(timesPowerOfTwo(minus(up, down), -1), ONE));
}
fn wideTanh(x: Wide) -> Wide {
  let up = wideExpm1(timesPowerOfTwo(magnitude(x), 1));
  return withSign(pick(over(up, plus(up, TWO)), ONE, isInfinite(up)), x.sign);
}

fn wideAsinh(x: Wide) -> Wide {
  let excess = over(squared(x), plus(ONE, squareRoot(plus(ONE, squared(x)))));
  return pick(x, withSign(wideLog1p(plus(magnitude(x), excess)), x.sign), isFinite(x));
}
fn wideAcosh(x: Wide) -> Wide {
  let t = minus(x, ONE);
  return pick(wideLog1p(plus(t, squareRoot(times(t, plus(t, TWO))))), NAN, isNegative(t));
}
fn wideAtanh(x: Wide) -> Wide {
  let ratio = over(timesPowerOfTwo(magnitude(x), 1), minus(ONE, magnitude(x)));
  return withSign(timesPowerOfTwo(wideLog1p(ratio), -1), x.sign);
}
`;
