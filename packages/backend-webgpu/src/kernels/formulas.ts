/** Every element-wise op, as a WGSL expression of `x` and `y`. */
import type {
  BinaryOp,
  binaryOps,
  OpRule,
  UnaryOp,
  unaryOps,
} from "@unitensor/core-storage/backend";
import type { Family } from "../wgsl/numbers.js";

type FamilyOf<Kind> = Kind extends Family ? Kind : "integer";

/** In the exact form of each family that an op accepts. `bool` overrides `integer`. */
type Formulas<Ops extends Record<string, OpRule>> = {
  readonly [Op in keyof Ops]: Record<FamilyOf<Ops[Op]["accepts"][number]>, string> & {
    bool?: string;
  };
};

const everywhere = (formula: string): Record<Family, string> => ({
  integer: formula,
  real: formula,
  complex: formula,
});
const named = (name: string): Record<"real" | "complex", string> => ({
  real: `wide${name}(x)`,
  complex: `complex${name}(x)`,
});
/** −i f(i x), which turns a hyperbolic function into its circular twin, and back. */
const rotated = (name: string): string => `overI(complex${name}(timesI(x)))`;
const logarithm = (factor: string): Record<"real" | "complex", string> => ({
  real: `times(wideLog(x), ${factor})`,
  complex: `complexScaled(complexLog(x), ${factor})`,
});

function predicate<Key extends Family>(tests: Record<Key, string>): Record<Key, string> {
  const entries = Object.entries(tests).map(([family, test]) => [family, `fromBool(${test})`]);
  return Object.fromEntries(entries);
}

export const unaryFormulas: Formulas<typeof unaryOps> = {
  negative: { integer: "negateIf(x, true)", real: "negated(x)", complex: "complexNegated(x)" },
  sign: { integer: "negateIf(fromBool(!isZero64(x)), isNegativeInteger(x))", ...named("Sign") },
  square: { integer: "mul64(x, x)", real: "squared(x)", complex: "complexTimes(x, x)" },
  reciprocal: { real: "over(ONE, x)", complex: "complexOver(COMPLEX_ONE, x)" },
  conj: { ...everywhere("x"), complex: "complexConj(x)" },
  real: { ...everywhere("x"), complex: "x.re" },
  imag: { integer: "vec2u()", real: "ZERO", complex: "x.im" },
  abs: { integer: "absInteger(x)", real: "magnitude(x)", complex: "wideHypot(x.re, x.im)" },
  ceil: { integer: "x", real: "wideCeil(x)" },
  floor: { integer: "x", real: "wideFloor(x)" },
  trunc: { integer: "x", real: "wideTrunc(x)" },
  round: {
    integer: "x",
    real: "wideRound(x)",
    complex: "Complex(wideRound(x.re), wideRound(x.im))",
  },
  sqrt: { real: "squareRoot(x)", complex: "complexSqrt(x)" },
  exp: named("Exp"),
  expm1: named("Expm1"),
  log: named("Log"),
  log1p: named("Log1p"),
  log2: logarithm("LOG2_E"),
  log10: logarithm("LOG10_E"),
  sin: { real: "sinCos(x).sin", complex: rotated("Sinh") },
  cos: { real: "sinCos(x).cos", complex: "complexCosh(timesI(x))" },
  tan: { real: "wideTan(x)", complex: rotated("Tanh") },
  asin: { real: "wideAtan2(x, otherLeg(x))", complex: "complexAsin(x)" },
  acos: { real: "wideAtan2(otherLeg(x), x)", complex: "complexAcos(x)" },
  atan: { real: "wideAtan2(x, ONE)", complex: rotated("Atanh") },
  sinh: { real: "sinhCosh(x).sinh", complex: "complexSinh(x)" },
  cosh: { real: "sinhCosh(x).cosh", complex: "complexCosh(x)" },
  tanh: named("Tanh"),
  asinh: { real: "wideAsinh(x)", complex: rotated("Asin") },
  acosh: named("Acosh"),
  atanh: named("Atanh"),
  isfinite: predicate({
    integer: "true",
    real: "isFinite(x)",
    complex: "isFinite(x.re) & isFinite(x.im)",
  }),
  isinf: predicate({
    integer: "false",
    real: "isInfinite(x)",
    complex: "isInfinite(x.re) | isInfinite(x.im)",
  }),
  isnan: predicate({ integer: "false", real: "isNan(x)", complex: "isNan(x.re) | isNan(x.im)" }),
  signbit: predicate({ integer: "isNegativeInteger(x)", real: "x.sign == 1u" }),
  bitwiseInvert: { integer: "~x", bool: "x ^ ONE_64" },
  logicalNot: { integer: "x ^ ONE_64" },
};

export const binaryFormulas: Formulas<typeof binaryOps> = {
  add: { integer: "add64(x, y)", real: "plus(x, y)", complex: "complexPlus(x, y)" },
  sub: {
    integer: "sub64(x, y)",
    real: "minus(x, y)",
    complex: "complexPlus(x, complexNegated(y))",
  },
  mul: { integer: "mul64(x, y)", real: "times(x, y)", complex: "complexTimes(x, y)" },
  div: { real: "over(x, y)", complex: "complexOver(x, y)" },
  pow: { integer: "pow64(x, y)", real: "widePow(x, y)", complex: "complexPow(x, y)" },
  floorDivide: { integer: "divideIntegers(x, y).quotient", real: "wideFloorDivide(x, y)" },
  remainder: { integer: "divideIntegers(x, y).rest", real: "wideRemainder(x, y)" },
  maximum: { integer: "select(x, y, lessInteger(x, y))", real: "wideMaximum(x, y)" },
  minimum: { integer: "select(y, x, lessInteger(x, y))", real: "wideMinimum(x, y)" },
  atan2: { real: "wideAtan2(x, y)" },
  hypot: { real: "wideHypot(x, y)" },
  copysign: { real: "withSign(x, y.sign)" },
  logaddexp: { real: "wideLogaddexp(x, y)" },
  nextafter: { real: "nextAfter(x, y, FORMAT)" },
  equal: predicate({
    integer: "all(x == y)",
    real: "isEqual(x, y)",
    complex: "complexEqual(x, y)",
  }),
  notEqual: predicate({
    integer: "any(x != y)",
    real: "!isEqual(x, y)",
    complex: "!complexEqual(x, y)",
  }),
  less: predicate({ integer: "lessInteger(x, y)", real: "isLess(x, y)" }),
  lessEqual: predicate({ integer: "!lessInteger(y, x)", real: "isLess(x, y) | isEqual(x, y)" }),
  bitwiseAnd: { integer: "x & y" },
  bitwiseOr: { integer: "x | y" },
  bitwiseXor: { integer: "x ^ y" },
  bitwiseLeftShift: { integer: "shiftLeft64(x, shiftCount(y))" },
  bitwiseRightShift: { integer: "shiftRightInteger(x, y)" },
  logicalAnd: { integer: "x & y" },
  logicalOr: { integer: "x | y" },
  logicalXor: { integer: "x ^ y" },
};

/**
 * A formula in the device's own floats. With a condition, it serves only for moderate operands that
 * meet it, and the exact formula takes the others.
 */
type Native = readonly [formula: string, condition?: string];
type NativeFormulas = Partial<Record<UnaryOp | BinaryOp, Native>>;

/** Zero is left to the exact formulas, which keep its sign. */
const upTo = (limit: number): string => `x != 0.0 && abs(x) < ${limit}.0`;
const linear: NativeFormulas = { add: ["x + y"], sub: ["x - y"] };

export const nativeFormulas: Readonly<Record<string, NativeFormulas>> = {
  float32: {
    ...linear,
    mul: ["x * y", "true"],
    square: ["x * x", "true"],
    div: ["x / y", "y != 0.0"],
    reciprocal: ["1.0 / x", "x != 0.0"],
    sqrt: ["sqrt(x)", "x > 0.0"],
    exp: ["singleExp(x)", "abs(x) < 80.0"],
    expm1: ["singleExpm1(x)", upTo(80)],
    log: [`dot(singleLogarithm(x, x - 1.0), vec2f(${Math.LN2}, 1.0))`, "x > 0.0"],
    log1p: [
      `dot(singleLogarithm(settled(x + 1.0), x), vec2f(${Math.LN2}, 1.0))`,
      "x > -1.0 && x != 0.0",
    ],
    log2: [`dot(singleLogarithm(x, x - 1.0), vec2f(1.0, ${Math.LOG2E}))`, "x > 0.0"],
    sin: ["singleSinCos(x).x", upTo(256)],
    cos: ["singleSinCos(x).y", "abs(x) < 256.0"],
    tan: ["singleTan(x)", upTo(256)],
    sinh: ["singleSinh(x)", upTo(80)],
    cosh: ["singleCosh(x)", "abs(x) < 80.0"],
    tanh: ["singleTanh(x)", upTo(40)],
  },
  complex64: {
    ...linear,
    mul: ["singleTimes(x, y)", "true"],
    square: ["singleTimes(x, x)", "true"],
    div: ["singleTimes(x, singleConj(y)) / dot(y, y)", "dot(y, y) > 0.0"],
    reciprocal: ["singleConj(x) / dot(x, x)", "dot(x, x) > 0.0"],
    abs: ["length(x)", "dot(x, x) > 0.0"],
  },
};
