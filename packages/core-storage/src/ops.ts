/** Every op that back ends are asked for. Kernel tables and gradient rules are mapped types over these. */
import { promote } from "./dtypes/promotion.js";
import { isIntegral, realOf, ruleOf } from "./dtypes/registry.js";
import type { DTypeKind, KernelDType, OfKind } from "./dtypes/table.js";
import type { DType } from "./dtypes/types.js";

/** What an op takes and gives. Operands of a binary op are promoted to one dtype first. */
export interface OpRule {
  /** The kinds that its kernels take. */
  readonly accepts: readonly DTypeKind[];
  /** The dtype to which the core casts the operands, if that may be another. */
  readonly lift?: (input: DType) => DType;
  /** Whether operands are lifted one by one before they are promoted, instead of after. */
  readonly liftsFirst?: boolean;
  readonly resultDType: (input: DType) => DType;
}

export interface ReduceRule extends OpRule {
  /** Whether the op has a result for no elements at all. */
  readonly allowsEmpty: boolean;
}

const INTEGERS = ["signed", "unsigned"] as const;
const FLOATS = ["real", "complex"] as const;

const same = (input: DType): DType => input;
const toBool = (): DType => "bool";
const toSmallestFloat = (input: DType): DType =>
  isIntegral(input) ? promote(input, "float16") : input;
const toDouble = (input: DType): DType => (isIntegral(input) ? "float64" : input);
const toInteger = (input: DType): DType => (input === "bool" ? "int8" : input);

const anything = { accepts: ["bool", ...INTEGERS, ...FLOATS], resultDType: same } as const;
const numeric = { accepts: [...INTEGERS, ...FLOATS], resultDType: same } as const;
const ordered = { accepts: ["bool", ...INTEGERS, "real"], resultDType: same } as const;
const analytic = { accepts: FLOATS, lift: toSmallestFloat, resultDType: same } as const;
const realFunction = { ...analytic, accepts: ["real"], liftsFirst: true } as const;
const quotient = { ...analytic, lift: toDouble } as const;
const wholeQuotient = {
  accepts: [...INTEGERS, "real"],
  lift: toInteger,
  resultDType: same,
} as const;
const bitwise = { accepts: ["bool", ...INTEGERS], resultDType: same } as const;
const shift = { accepts: INTEGERS, lift: toInteger, resultDType: same } as const;
const logical = { accepts: ["bool"], lift: toBool, resultDType: same } as const;
const givesReal = { ...anything, resultDType: realOf } as const;
const predicate = { ...anything, resultDType: toBool } as const;
const comparison = { ...ordered, resultDType: toBool } as const;

export const unaryOps = {
  negative: numeric,
  sign: numeric,
  square: { ...numeric, lift: toInteger },
  reciprocal: quotient,
  conj: anything,
  real: givesReal,
  imag: givesReal,
  abs: givesReal,
  ceil: ordered,
  floor: ordered,
  trunc: ordered,
  round: anything,
  sqrt: analytic,
  exp: analytic,
  expm1: analytic,
  log: analytic,
  log1p: analytic,
  log2: analytic,
  log10: analytic,
  sin: analytic,
  cos: analytic,
  tan: analytic,
  asin: analytic,
  acos: analytic,
  atan: analytic,
  sinh: analytic,
  cosh: analytic,
  tanh: analytic,
  asinh: analytic,
  acosh: analytic,
  atanh: analytic,
  isfinite: predicate,
  isinf: predicate,
  isnan: predicate,
  signbit: comparison,
  bitwiseInvert: bitwise,
  logicalNot: logical,
} as const satisfies Record<string, OpRule>;

export const binaryOps = {
  add: anything,
  sub: numeric,
  mul: anything,
  div: quotient,
  /** For integers, the core has refused negative exponents. */
  pow: { ...numeric, lift: toInteger },
  floorDivide: wholeQuotient,
  remainder: wholeQuotient,
  maximum: ordered,
  minimum: ordered,
  atan2: realFunction,
  hypot: realFunction,
  copysign: realFunction,
  logaddexp: realFunction,
  nextafter: realFunction,
  equal: predicate,
  notEqual: predicate,
  less: comparison,
  lessEqual: comparison,
  bitwiseAnd: bitwise,
  bitwiseOr: bitwise,
  bitwiseXor: bitwise,
  bitwiseLeftShift: shift,
  bitwiseRightShift: shift,
  logicalAnd: logical,
  logicalOr: logical,
  logicalXor: logical,
} as const satisfies Record<string, OpRule>;

/** The dtype of a sum or a product. */
export function accumulatorOf(input: DType): DType {
  if (!isIntegral(input)) return input;
  return ruleOf(input).kind === "unsigned" ? "uint64" : "int64";
}

const total = { ...anything, resultDType: accumulatorOf, allowsEmpty: true } as const;
const extreme = { ...ordered, allowsEmpty: false } as const;
const position = { ...extreme, resultDType: (): DType => "int64" } as const;

export const reduceOps = {
  sum: total,
  prod: total,
  max: extreme,
  min: extreme,
  /** The first position of the largest value, where NaN is the largest. */
  argmax: position,
  argmin: position,
  /** The Euclidean norm, which must not overflow or underflow where the result does not. */
  norm: { ...quotient, resultDType: realOf, allowsEmpty: true },
} as const satisfies Record<string, ReduceRule>;

export type UnaryOp = keyof typeof unaryOps;
export type BinaryOp = keyof typeof binaryOps;
export type ReduceOp = keyof typeof reduceOps;

/** The dtypes that an op with this rule takes: the keys of its row in a kernel table. */
export type AcceptedBy<Rule extends OpRule> = KernelDType & OfKind<Rule["accepts"][number]>;

/** A kernel for each op and each dtype that it accepts, so that a missing one fails to compile. */
export type KernelTable<Ops extends Record<string, OpRule>, Kernel> = {
  readonly [Op in keyof Ops]: Readonly<Record<AcceptedBy<Ops[Op]>, Kernel>>;
};
