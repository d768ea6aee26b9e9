/** Functions of wide floats that round, divide with a rest, or choose. */
export const rounding = /* wgsl */ `
fn wideTrunc(a: Wide) -> Wide {
  let dropped = u32(clamp(63 - a.e, 0, 64));
  return pick(Wide(shiftLeft64(shiftRight64(a.m, dropped), dropped), a.e, a.sign), withSign(ZERO, a.sign), a.e < 0);
}
fn isWhole(a: Wide) -> bool { return isEqual(wideTrunc(a), a); }
fn isOdd(whole: Wide) -> bool { return (integerOfWide(whole).x & 1u) == 1u; }

fn awayFromZeroIf(whole: Wide, flag: bool) -> Wide {
  return pick(whole, plus(whole, withSign(ONE, whole.sign)), flag);
}
fn wideFloor(a: Wide) -> Wide { return awayFromZeroIf(wideTrunc(a), isNegative(a) & !isWhole(a)); }
fn wideCeil(a: Wide) -> Wide { return negated(wideFloor(negated(a))); }

// Ties go to the even neighbour.
fn wideRound(a: Wide) -> Wide {
  let whole = wideTrunc(a);
  let rest = magnitude(minus(a, whole));
  return awayFromZeroIf(whole, isLess(HALF, rest) | (isEqual(HALF, rest) & isOdd(whole)));
}

fn wideSign(a: Wide) -> Wide { return pick(pick(withSign(ONE, a.sign), ZERO, isZero(a)), a, isNan(a)); }

// Of two zeros, the positive one is the larger.
fn wideMaximum(a: Wide, b: Wide) -> Wide {
  return pick(a, b, isNan(b) | isLess(a, b) | (isEqual(a, b) & (b.sign == 0u)));
}
fn wideMinimum(a: Wide, b: Wide) -> Wide { return negated(wideMaximum(negated(a), negated(b))); }

// With the sign of b.
fn wideRemainder(a: Wide, b: Wide) -> Wide {
  let rest = modulo(a, b);
  return pick(pick(rest, plus(rest, b), rest.sign != b.sign), withSign(ZERO, b.sign), isZero(rest));
}

// Agrees with the remainder, which the floor of a rounded quotient may not.
fn wideFloorDivide(a: Wide, b: Wide) -> Wide {
  let rest = pick(modulo(a, b), ZERO, isZero(b));
  let quotient = wideRound(over(minus(a, rest), b));
  return withSign(pick(quotient, minus(quotient, ONE), !isZero(rest) & (rest.sign != b.sign)), a.sign ^ b.sign);
}
`;
