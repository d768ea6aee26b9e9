/** Integers of 64 bits as `vec2u(low, high)`. Narrower ones are widened to these, and a compiler drops what is unused. */
export const integers = /* wgsl */ `
const ONE_64 = vec2u(1u, 0u);
const TOP_BIT = vec2u(0u, 0x80000000u);

fn fromBool(flag: bool) -> vec2u { return vec2u(u32(flag), 0u); }
fn fromInt(n: i32) -> vec2u { return bitcast<vec2u>(vec2i(n, n >> 31u)); }
fn isZero64(a: vec2u) -> bool { return (a.x | a.y) == 0u; }
fn hasTopBit(a: vec2u) -> bool { return a.y >= TOP_BIT.y; }
fn less64(a: vec2u, b: vec2u) -> bool { return (a.y < b.y) | ((a.y == b.y) & (a.x < b.x)); }

fn add64(a: vec2u, b: vec2u) -> vec2u {
  let low = a.x + b.x;
  return vec2u(low, a.y + b.y + u32(low < a.x));
}
fn sub64(a: vec2u, b: vec2u) -> vec2u { return vec2u(a.x - b.x, a.y - b.y - u32(a.x < b.x)); }
fn negateIf(a: vec2u, flag: bool) -> vec2u { return select(a, sub64(vec2u(), a), flag); }

fn leadingZeros64(a: vec2u) -> u32 {
  return countLeadingZeros(select(a.y, a.x, a.y == 0u)) + select(0u, 32u, a.y == 0u);
}

// WGSL takes the count of a shift modulo 32. These give zero from 64 on.
fn shiftLeft64(a: vec2u, n: u32) -> vec2u {
  let r = n & 31u;
  let within = vec2u(a.x << r, (a.y << r) | ((a.x >> 1u) >> (31u - r)));
  return select(select(within, vec2u(0u, within.x), n >= 32u), vec2u(), n >= 64u);
}
fn shiftRight64(a: vec2u, n: u32) -> vec2u {
  let r = n & 31u;
  let within = vec2u((a.x >> r) | ((a.y << 1u) << (31u - r)), a.y >> r);
  return select(select(within, vec2u(within.y, 0u), n >= 32u), vec2u(), n >= 64u);
}

// The lowest bit is set if any was shifted out.
fn shiftRightSticky(a: vec2u, n: u32) -> vec2u {
  let kept = shiftRight64(a, n);
  return kept | fromBool(any(shiftLeft64(kept, n) != a));
}

fn wholeProduct32(a: u32, b: u32) -> vec2u {
  let first = (a >> 16u) * (b & 0xffffu) + (((a & 0xffffu) * (b & 0xffffu)) >> 16u);
  let second = (a & 0xffffu) * (b >> 16u) + (first & 0xffffu);
  return vec2u(a * b, (a >> 16u) * (b >> 16u) + (first >> 16u) + (second >> 16u));
}
fn wholeProduct64(a: vec2u, b: vec2u) -> vec4u {
  let low = wholeProduct32(a.x, b.x);
  let first = add64(wholeProduct32(a.x, b.y), vec2u(low.y, 0u));
  let second = add64(wholeProduct32(a.y, b.x), vec2u(first.x, 0u));
  let carries = add64(vec2u(first.y, 0u), vec2u(second.y, 0u));
  return vec4u(low.x, second.x, add64(wholeProduct32(a.y, b.y), carries));
}
fn mul64(a: vec2u, b: vec2u) -> vec2u {
  return wholeProduct32(a.x, b.x) + vec2u(0u, a.x * b.y + a.y * b.x);
}

fn pow64(base: vec2u, exponent: vec2u) -> vec2u {
  var result = ONE_64;
  var power = base;
  for (var rest = exponent; !isZero64(rest); rest = shiftRight64(rest, 1u)) {
    result = select(result, mul64(result, power), (rest.x & 1u) == 1u);
    power = mul64(power, power);
  }
  return result;
}

struct Division { quotient: vec2u, rest: vec2u }

// One step of long division, which brings down a bit.
fn divisionStep(before: Division, bit: bool, divisor: vec2u) -> Division {
  let rest = shiftLeft64(before.rest, 1u) | fromBool(bit);
  let fits = hasTopBit(before.rest) | !less64(rest, divisor);
  return Division(shiftLeft64(before.quotient, 1u) | fromBool(fits), select(rest, sub64(rest, divisor), fits));
}

fn divide64(a: vec2u, b: vec2u) -> Division {
  if ((a.y | b.y) == 0u) { return Division(vec2u(a.x / b.x, 0u), vec2u(a.x % b.x, 0u)); }
  var division = Division();
  for (var i = 0u; i < 64u; i++) { division = divisionStep(division, hasTopBit(shiftLeft64(a, i)), b); }
  return division;
}

// The rest are for a kernel that declares IS_SIGNED.
fn isNegativeInteger(a: vec2u) -> bool { return IS_SIGNED & hasTopBit(a); }
fn absInteger(a: vec2u) -> vec2u { return negateIf(a, isNegativeInteger(a)); }
fn integerKey(a: vec2u) -> vec2u { return select(a, a ^ TOP_BIT, IS_SIGNED); }
fn lessInteger(a: vec2u, b: vec2u) -> bool { return less64(integerKey(a), integerKey(b)); }

// Rounds down, and gives zeros for a divisor of zero.
fn divideIntegers(a: vec2u, b: vec2u) -> Division {
  if (isZero64(b)) { return Division(); }
  let division = divide64(absInteger(a), absInteger(b));
  let opposite = isNegativeInteger(a) != isNegativeInteger(b);
  let quotient = negateIf(division.quotient, opposite);
  let rest = negateIf(division.rest, isNegativeInteger(a));
  if (opposite & !isZero64(rest)) { return Division(sub64(quotient, ONE_64), add64(rest, b)); }
  return Division(quotient, rest);
}

// A negative count shifts everything out.
fn shiftCount(n: vec2u) -> u32 { return select(64u, n.x, n.y == 0u); }
fn shiftRightInteger(a: vec2u, n: vec2u) -> vec2u {
  let fill = select(vec2u(), ~vec2u(), isNegativeInteger(a));
  return shiftRight64(a ^ fill, shiftCount(n)) ^ fill;
}
`;
