/** Complex numbers of wide floats, with the branch cuts and special values of the CPU's. */
export const complex = /* wgsl */ `
struct Complex { re: Wide, im: Wide }

const COMPLEX_ONE = Complex(ONE, ZERO);

fn complexIsZero(z: Complex) -> bool { return isZero(z.re) & isZero(z.im); }
fn complexEqual(a: Complex, b: Complex) -> bool { return isEqual(a.re, b.re) & isEqual(a.im, b.im); }
fn complexConj(z: Complex) -> Complex { return Complex(z.re, negated(z.im)); }
fn complexNegated(z: Complex) -> Complex { return Complex(negated(z.re), negated(z.im)); }
fn complexScaled(z: Complex, factor: Wide) -> Complex { return Complex(times(z.re, factor), times(z.im, factor)); }
fn timesI(z: Complex) -> Complex { return Complex(negated(z.im), z.re); }
fn overI(z: Complex) -> Complex { return Complex(z.im, negated(z.re)); }

fn complexPlus(a: Complex, b: Complex) -> Complex { return Complex(plus(a.re, b.re), plus(a.im, b.im)); }
fn complexTimes(a: Complex, b: Complex) -> Complex {
  return Complex(minus(times(a.re, b.re), times(a.im, b.im)), plus(times(a.re, b.im), times(a.im, b.re)));
}

// Smith's method, which gives zero for an infinite divisor.
fn complexOver(dividend: Complex, divisor: Complex) -> Complex {
  var a = dividend;
  var b = divisor;
  if (isSmaller(b.re, b.im)) {
    a = overI(a);
    b = overI(b);
  }
  if (!isZero(b.im)) {
    let ratio = over(b.im, b.re);
    a = Complex(plus(a.re, times(a.im, ratio)), minus(a.im, times(a.re, ratio)));
    b.re = plus(b.re, times(b.im, ratio));
  }
  return Complex(over(a.re, b.re), over(a.im, b.re));
}

fn complexSign(z: Complex) -> Complex {
  let size = pick(wideHypot(z.re, z.im), ONE, complexIsZero(z));
  return Complex(over(z.re, size), over(z.im, size));
}

fn complexSqrt(z: Complex) -> Complex {
  if (isInfinite(z.im) | complexIsZero(z)) { return Complex(magnitude(z.im), z.im); }
  let larger = squareRoot(timesPowerOfTwo(plus(magnitude(z.re), wideHypot(z.re, z.im)), -1));
  let smaller = over(magnitude(z.im), timesPowerOfTwo(larger, 1));
  let isLeft = isNegative(z.re);
  return Complex(pick(larger, smaller, isLeft), withSign(pick(smaller, larger, isLeft), z.im.sign));
}

fn complexExp(z: Complex) -> Complex {
  let size = wideExp(z.re);
  let turn = sinCos(z.im);
  return Complex(times(size, turn.cos), pick(times(size, turn.sin), z.im, isZero(z.im)));
}
fn complexExpm1(z: Complex) -> Complex {
  var result = complexExp(z);
  if (z.re.e < 0) {
    let versine = timesPowerOfTwo(squared(sinCos(timesPowerOfTwo(z.im, -1)).sin), 1);
    result.re = minus(times(wideExpm1(z.re), minus(ONE, versine)), versine);
  } else {
    result.re = minus(result.re, ONE);
  }
  return result;
}

// The logarithm of z, given |z|² - 1.
fn complexLogarithm(z: Complex, excess: Wide) -> Complex {
  return Complex(timesPowerOfTwo(logarithm(sumOfSquares(z.re, z.im), excess), -1), wideAtan2(z.im, z.re));
}
fn complexLog(z: Complex) -> Complex {
  let isSteep = isSmaller(z.re, z.im);
  let larger = pick(z.re, z.im, isSteep);
  return complexLogarithm(z, plus(times(minus(larger, ONE), plus(larger, ONE)), squared(pick(z.im, z.re, isSteep))));
}
fn complexLog1p(z: Complex) -> Complex {
  return complexLogarithm(Complex(plus(ONE, z.re), z.im), plus(times(z.re, plus(TWO, z.re)), squared(z.im)));
}

// Small whole exponents go by multiplication, so that i² is exactly -1.
fn complexPow(z: Complex, exponent: Complex) -> Complex {
  if (isZero(exponent.im) & isWhole(exponent.re) & (exponent.re.e < 7)) {
    var result = COMPLEX_ONE;
    var power = z;
    for (var rest = integerOfWide(magnitude(exponent.re)).x; rest > 0u; rest >>= 1u) {
      if ((rest & 1u) == 1u) { result = complexTimes(result, power); }
      power = complexTimes(power, power);
    }
    if (isNegative(exponent.re)) { return complexOver(COMPLEX_ONE, result); }
    return result;
  }
  if (complexIsZero(z)) {
    let part = pick(NAN, ZERO, isLess(ZERO, exponent.re));
    return Complex(part, part);
  }
  return complexExp(complexTimes(exponent, complexLog(z)));
}

fn complexSinh(z: Complex) -> Complex {
  let growth = sinhCosh(z.re);
  let turn = sinCos(z.im);
  return Complex(times(growth.sinh, turn.cos), pick(times(growth.cosh, turn.sin), z.im, isZero(z.im)));
}
fn complexCosh(z: Complex) -> Complex {
  let growth = sinhCosh(z.re);
  let turn = sinCos(z.im);
  return Complex(times(growth.cosh, turn.cos), pick(times(growth.sinh, turn.sin), flipped(z.im, z.re.sign), isZero(z.im)));
}
fn complexTanh(z: Complex) -> Complex {
  let growth = sinhCosh(z.re);
  let turn = sinCos(z.im);
  let divisor = sumOfSquares(growth.sinh, turn.cos);
  let re = pick(over(times(growth.sinh, growth.cosh), divisor), withSign(ONE, z.re.sign), isInfinite(divisor));
  return Complex(re, over(times(turn.sin, turn.cos), divisor));
}

// The inverse functions follow Kahan, "Branch cuts for complex elementary functions".
fn complexAsin(z: Complex) -> Complex {
  let a = complexSqrt(Complex(minus(ONE, z.re), negated(z.im)));
  let b = complexSqrt(Complex(plus(ONE, z.re), z.im));
  return Complex(wideAtan2(z.re, complexTimes(a, b).re), wideAsinh(complexTimes(complexConj(a), b).im));
}
fn complexAcos(z: Complex) -> Complex {
  let a = complexSqrt(Complex(minus(ONE, z.re), negated(z.im)));
  let b = complexSqrt(Complex(plus(ONE, z.re), z.im));
  return Complex(timesPowerOfTwo(wideAtan2(a.re, b.re), 1), wideAsinh(complexTimes(complexConj(b), a).im));
}
fn complexAcosh(z: Complex) -> Complex {
  let a = complexSqrt(Complex(minus(z.re, ONE), z.im));
  let b = complexSqrt(Complex(plus(z.re, ONE), z.im));
  return Complex(wideAsinh(complexTimes(complexConj(a), b).re), timesPowerOfTwo(wideAtan2(a.im, b.re), 1));
}
fn complexAtanh(z: Complex) -> Complex {
  if (isInfinite(z.im)) { return Complex(withSign(ZERO, z.re.sign), withSign(HALF_PI, z.im.sign)); }
  let x = magnitude(z.re);
  let size = wideLog1p(over(timesPowerOfTwo(x, 2), sumOfSquares(minus(ONE, x), z.im)));
  let angle = wideAtan2(timesPowerOfTwo(z.im, 1), minus(times(minus(ONE, x), plus(ONE, x)), squared(z.im)));
  return Complex(withSign(timesPowerOfTwo(size, -2), z.re.sign), timesPowerOfTwo(angle, -1));
}
`;
