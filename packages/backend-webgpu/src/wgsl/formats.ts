/** Wide floats to and from integers, and the bits of every float format. */
export const formats = /* wgsl */ `
struct Format { exponentBits: u32, fractionBits: u32, hasInfinity: bool }

fn signBitOf(format: Format) -> vec2u { return shiftLeft64(ONE_64, format.exponentBits + format.fractionBits); }
fn lowestExponent(format: Format) -> i32 { return 2 - (1i << (format.exponentBits - 1u)); }

// The first pattern that is not a finite number.
fn overflowOf(format: Format) -> vec2u {
  return sub64(signBitOf(format), shiftLeft64(ONE_64, select(0u, format.fractionBits, format.hasInfinity)));
}
fn isNanPattern(size: vec2u, format: Format) -> bool {
  return select(all(size == overflowOf(format)), less64(overflowOf(format), size), format.hasInfinity);
}

fn unpack(bits: vec2u, format: Format) -> Wide {
  let size = bits & ~signBitOf(format);
  let sign = u32(any(size != bits));
  let above = max(shiftRight64(size, format.fractionBits).x, 1u) - 1u;
  let m = sub64(size, shiftLeft64(vec2u(above, 0u), format.fractionBits));
  let finite = normalized(m, i32(above) + lowestExponent(format) + 63 - i32(format.fractionBits), sign);
  let special = withSign(pick(INFINITY, NAN, isNanPattern(size, format)), sign);
  return pick(special, finite, less64(size, overflowOf(format)));
}

// Rounds to nearest, with ties to even.
fn pack(a: Wide, format: Format) -> vec2u {
  let lowest = lowestExponent(format);
  let quarters = shiftRightSticky(a.m, 61u - format.fractionBits + u32(max(lowest - a.e, 0)));
  let m = shiftRight64(add64(quarters, vec2u(1u + ((quarters.x >> 2u) & 1u), 0u)), 2u);
  // A significand that rounds up to 2 carries into the exponent, as it should.
  let above = u32(clamp(a.e, lowest, 3 - lowest) - lowest);
  var size = add64(shiftLeft64(vec2u(above, 0u), format.fractionBits), m);
  size = select(overflowOf(format), size, less64(size, overflowOf(format)));
  size |= select(vec2u(), shiftLeft64(ONE_64, format.fractionBits - 1u), isNan(a));
  return size | select(vec2u(), signBitOf(format), a.sign == 1u);
}

fn nextAfter(a: Wide, towards: Wide, format: Format) -> Wide {
  if (isNan(a) | isNan(towards)) { return NAN; }
  if (isEqual(a, towards)) { return towards; }
  if (isZero(a)) { return withSign(unpack(ONE_64, format), towards.sign); }
  let inwards = isLess(a, towards) == isNegative(a);
  return unpack(add64(pack(a, format), negateIf(ONE_64, inwards)), format);
}

// An unsigned number in the order of the floats, with both zeros alike and NaN last.
fn floatKey(bits: vec2u, format: Format) -> vec2u {
  let size = bits & ~signBitOf(format);
  return select(add64(TOP_BIT, negateIf(size, any(size != bits))), ~vec2u(), isNanPattern(size, format));
}

fn wideOfInteger(n: vec2u, isSigned: bool) -> Wide {
  let negative = isSigned & hasTopBit(n);
  return normalized(negateIf(n, negative), 63, u32(negative));
}

// Truncates and wraps round. What is not finite gives zero.
fn integerOfWide(a: Wide) -> vec2u {
  let size = select(shiftRight64(a.m, u32(63 - a.e)), shiftLeft64(a.m, u32(a.e - 63)), a.e > 63);
  return negateIf(size, a.sign == 1u);
}
`;
