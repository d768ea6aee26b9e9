/** What each op should give, from its definition, for values of moderate size and those of `edges.ts`. */
import { isComplex } from "../dtypes/elements.js";
import { ruleOf } from "../dtypes/registry.js";
import type { Complex, DType, Scalar } from "../dtypes/types.js";
import type { BinaryOp, ReduceOp, UnaryOp } from "../ops.js";

/** An op on each kind. `whole` takes integers and booleans; without it, `real` does. */
interface Reference<Arity extends unknown[]> {
  real?(...operands: { [I in keyof Arity]: number }): Scalar;
  whole?(...operands: { [I in keyof Arity]: bigint }): Scalar;
  complex?(...operands: { [I in keyof Arity]: Complex }): Scalar;
}

const z = (re: number, im = 0): Complex => ({ re, im });
const [ONE, I] = [z(1), z(0, 1)];
export const plus = (a: Complex, b: Complex): Complex => z(a.re + b.re, a.im + b.im);
export const times = (a: Complex, b: Complex): Complex =>
  z(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re);
export const conjugate = (a: Complex): Complex => z(a.re, -a.im);
export const asComplex = (value: Scalar): Complex => (isComplex(value) ? value : z(Number(value)));
const minus = (a: Complex, b: Complex): Complex => plus(a, times(b, z(-1)));
const modulus = (a: Complex): number => Math.hypot(a.re, a.im);
const over = (a: Complex, b: Complex): Complex =>
  times(times(a, conjugate(b)), z(modulus(b) ** -2));
const exp = (a: Complex): Complex => times(z(Math.exp(a.re)), z(Math.cos(a.im), Math.sin(a.im)));
const log = (a: Complex): Complex => z(Math.log(modulus(a)), Math.atan2(a.im, a.re));
const sqrt = (a: Complex): Complex => exp(times(log(a), z(0.5)));
const sinh = (a: Complex): Complex => over(minus(exp(a), over(ONE, exp(a))), z(2));
const cosh = (a: Complex): Complex => over(plus(exp(a), over(ONE, exp(a))), z(2));
const tanh = (a: Complex): Complex => over(sinh(a), cosh(a));
const asinh = (a: Complex): Complex => log(plus(a, sqrt(plus(times(a, a), ONE))));
const atanh = (a: Complex): Complex => over(minus(log(plus(ONE, a)), log(minus(ONE, a))), z(2));
const circular =
  (f: (a: Complex) => Complex) =>
  (a: Complex): Complex =>
    over(f(times(I, a)), I);
const round = (x: number): number =>
  Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x);
const floored = (x: number, y: number): number =>
  x % y !== 0 && x % y < 0 !== y < 0 ? (x % y) + y : x % y;
const flooredWhole = (x: bigint, y: bigint): bigint => (y === 0n ? 0n : ((x % y) + y) % y);
const itself = (x: bigint): bigint => x;
const isNegative = (x: number): boolean => x < 0 || 1 / x < 0;

const unary: Record<UnaryOp, Reference<[unknown]>> = {
  negative: { real: (x) => -x, whole: (x) => -x, complex: (a) => minus(z(0), a) },
  sign: { real: Math.sign, complex: (a) => over(a, z(modulus(a))) },
  square: { real: (x) => x * x, whole: (x) => x * x, complex: (a) => times(a, a) },
  reciprocal: { real: (x) => 1 / x, complex: (a) => over(ONE, a) },
  conj: { real: (x) => x, whole: itself, complex: conjugate },
  real: { real: (x) => x, whole: itself, complex: (a) => a.re },
  imag: { real: () => 0, complex: (a) => a.im },
  abs: { real: Math.abs, whole: (x) => (x < 0 ? -x : x), complex: modulus },
  ceil: { real: Math.ceil, whole: itself },
  floor: { real: Math.floor, whole: itself },
  trunc: { real: Math.trunc, whole: itself },
  round: { real: round, whole: itself, complex: (a) => z(round(a.re), round(a.im)) },
  sqrt: { real: Math.sqrt, complex: sqrt },
  exp: { real: Math.exp, complex: exp },
  expm1: { real: Math.expm1, complex: (a) => minus(exp(a), ONE) },
  log: { real: Math.log, complex: log },
  log1p: { real: Math.log1p, complex: (a) => log(plus(a, ONE)) },
  log2: { real: Math.log2, complex: (a) => over(log(a), z(Math.LN2)) },
  log10: { real: Math.log10, complex: (a) => over(log(a), z(Math.LN10)) },
  sin: { real: Math.sin, complex: circular(sinh) },
  cos: { real: Math.cos, complex: (a) => cosh(times(I, a)) },
  tan: { real: Math.tan, complex: circular(tanh) },
  asin: { real: Math.asin, complex: circular(asinh) },
  acos: { real: Math.acos, complex: (a) => minus(z(Math.PI / 2), circular(asinh)(a)) },
  atan: { real: Math.atan, complex: circular(atanh) },
  sinh: { real: Math.sinh, complex: sinh },
  cosh: { real: Math.cosh, complex: cosh },
  tanh: { real: Math.tanh, complex: tanh },
  asinh: { real: Math.asinh, complex: asinh },
  acosh: {
    real: Math.acosh,
    complex: (a) => log(plus(a, times(sqrt(plus(a, ONE)), sqrt(minus(a, ONE))))),
  },
  atanh: { real: Math.atanh, complex: atanh },
  isfinite: { real: Number.isFinite, complex: (a) => Number.isFinite(modulus(a)) },
  isinf: { real: (x) => Math.abs(x) === Infinity, complex: (a) => modulus(a) === Infinity },
  isnan: { real: Number.isNaN, complex: (a) => Number.isNaN(a.re + a.im) },
  signbit: { real: isNegative },
  bitwiseInvert: { whole: (x) => ~x },
  logicalNot: { real: (x) => x === 0 },
};

const binary: Record<Exclude<BinaryOp, "nextafter">, Reference<[unknown, unknown]>> = {
  add: { real: (x, y) => x + y, whole: (x, y) => x + y, complex: plus },
  sub: { real: (x, y) => x - y, whole: (x, y) => x - y, complex: minus },
  mul: { real: (x, y) => x * y, whole: (x, y) => x * y, complex: times },
  div: { real: (x, y) => x / y, complex: over },
  pow: {
    real: (x, y) => (x === 1 || (x === -1 && Math.abs(y) === Infinity) ? 1 : x ** y),
    whole: (x, y) => x ** y,
    complex: (a, b) => exp(times(b, log(a))),
  },
  floorDivide: {
    real: (x, y) => (y === 0 ? x / y : Math.round((x - floored(x, y)) / y)),
    whole: (x, y) => (y === 0n ? 0n : (x - flooredWhole(x, y)) / y),
  },
  remainder: { real: floored, whole: flooredWhole },
  maximum: { real: Math.max, whole: (x, y) => (x - y > 0n ? x : y) },
  minimum: { real: Math.min, whole: (x, y) => (x - y < 0n ? x : y) },
  atan2: { real: Math.atan2 },
  hypot: { real: Math.hypot },
  copysign: { real: (x, y) => (isNegative(y) ? -Math.abs(x) : Math.abs(x)) },
  logaddexp: { real: (x, y) => Math.log(Math.exp(x) + Math.exp(y)) },
  equal: {
    real: (x, y) => x === y,
    whole: (x, y) => x === y,
    complex: (a, b) => modulus(minus(a, b)) === 0,
  },
  notEqual: {
    real: (x, y) => x !== y,
    whole: (x, y) => x !== y,
    complex: (a, b) => modulus(minus(a, b)) !== 0,
  },
  less: { real: (x, y) => x < y, whole: (x, y) => x < y },
  lessEqual: { real: (x, y) => x <= y, whole: (x, y) => x <= y },
  bitwiseAnd: { whole: (x, y) => x & y },
  bitwiseOr: { whole: (x, y) => x | y },
  bitwiseXor: { whole: (x, y) => x ^ y },
  bitwiseLeftShift: { whole: (x, y) => (y < 0 || y > 64 ? 0 : x << y) },
  bitwiseRightShift: { whole: (x, y) => x >> (y < 0 || y > 64 ? 64n : y) },
  logicalAnd: { whole: (x, y) => x & y },
  logicalOr: { whole: (x, y) => x | y },
  logicalXor: { whole: (x, y) => x ^ y },
};

function apply(
  { real, whole, complex }: Reference<unknown[]>,
  dtype: DType,
  operands: readonly Scalar[],
): Scalar {
  const { kind } = ruleOf(dtype);
  if (kind === "complex") return complex?.(...operands.map(asComplex)) as Scalar;
  return kind !== "real" && whole
    ? whole(...operands.map((value) => BigInt(value as number)))
    : (real?.(...operands.map(Number)) as Scalar);
}

export function referenceUnary(op: UnaryOp, dtype: DType, x: Scalar): Scalar {
  return apply(unary[dtype === "bool" && op === "bitwiseInvert" ? "logicalNot" : op], dtype, [x]);
}

export function referenceBinary(op: BinaryOp, dtype: DType, x: Scalar, y: Scalar): Scalar {
  if (op !== "nextafter") return apply(binary[op], dtype, [x, y]);
  const [from, to] = [Number(x), Number(y)];
  if (from === to || Number.isNaN(from + to)) return from + to - from;
  const inwards = from < to === from < 0;
  const size = Math.abs(from);
  const gap =
    ruleOf(dtype).epsilon *
    2 ** (inwards ? Math.ceil(Math.log2(size)) - 1 : Math.floor(Math.log2(size)));
  return from + Math.sign(to - from) * gap;
}

export function referenceReduce(op: ReduceOp, dtype: DType, line: readonly Scalar[]): Scalar {
  if (op === "norm") return Math.hypot(...line.map((value) => modulus(asComplex(value))));
  if (op === "sum" || op === "prod")
    return line.reduce(
      (total, value) => referenceBinary(op === "sum" ? "add" : "mul", dtype, total, value),
      op === "sum" ? 0 : 1,
    );
  const values = line as readonly number[];
  const beats = (x: number, y: number): boolean =>
    !Number.isNaN(y) && (Number.isNaN(x) || (op.endsWith("max") ? x > y : x < y));
  const best = values.reduce((found, value, i) => (beats(value, values[found]) ? i : found), 0);
  return op.startsWith("arg") ? best : line[best];
}
