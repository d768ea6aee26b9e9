import { type DType, type DTypeKind, dtypes } from "./dtypes.js";

/** What an op takes and gives. Operands of a binary op are promoted to one dtype first. */
export interface OpRule {
  readonly accepts: readonly DTypeKind[];
  readonly resultDType: (input: DType) => DType;
}

export interface ReduceRule extends OpRule {
  /** Whether the op has a result for no elements at all. */
  readonly allowsEmpty: boolean;
}

const keepsDType = {
  accepts: ["real", "complex"],
  resultDType: (input: DType): DType => input,
} as const;
const givesReal = {
  accepts: ["real", "complex"],
  resultDType: (input: DType): DType => dtypes[input].real,
} as const;
const needsOrder = { ...keepsDType, accepts: ["real"] } as const;

export const unaryOps = {
  negative: keepsDType,
  conj: keepsDType,
  real: givesReal,
  imag: givesReal,
  abs: givesReal,
  sqrt: keepsDType,
  exp: keepsDType,
  log: keepsDType,
} as const satisfies Record<string, OpRule>;

export const binaryOps = {
  add: keepsDType,
  sub: keepsDType,
  mul: keepsDType,
  div: keepsDType,
} as const satisfies Record<string, OpRule>;

export const reduceOps = {
  sum: { ...keepsDType, allowsEmpty: true },
  prod: { ...keepsDType, allowsEmpty: true },
  max: { ...needsOrder, allowsEmpty: false },
  min: { ...needsOrder, allowsEmpty: false },
  /** The Euclidean norm, which must not overflow or underflow where the result does not. */
  norm: { ...givesReal, allowsEmpty: true },
} as const satisfies Record<string, ReduceRule>;

export type UnaryOp = keyof typeof unaryOps;
export type BinaryOp = keyof typeof binaryOps;
export type ReduceOp = keyof typeof reduceOps;

/** The dtypes that an op with this rule takes: the keys of its row in a kernel table. */
export type AcceptedBy<Rule extends OpRule> = {
  [D in DType]: (typeof dtypes)[D]["kind"] extends Rule["accepts"][number] ? D : never;
}[DType];
