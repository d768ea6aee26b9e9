// Compiled by scripts/test/types.test.ts, and never run.
import type { KernelTable, unaryOps } from "@unitensor/core-storage/backend";
import {
  abs,
  type Complex,
  exp,
  grad,
  less,
  linalg,
  matmul,
  sum,
  type Tensor,
  tensor,
  zeros,
} from "@unitensor/core-tensor";
import { type DoubleDouble, doubleDouble } from "@unitensor/core-tensor/double-double";

type Same<A, B> = [A, B] extends [B, A] ? [] : [mismatch: never];
declare function typeOf<T>(value: T): { is<Expected>(...proof: Same<T, Expected>): void };
declare const int8: Tensor<"int8">,
  uint8: Tensor<"uint8">,
  int32: Tensor<"int32">,
  single: Tensor<"float32">,
  complex: Tensor<"complex64">;

typeOf(zeros([1]).dtype).is<"float32" | "float64">();
typeOf(tensor([1n]).get([0])).is<bigint>();
typeOf(tensor(new Uint16Array(1)).dtype).is<"uint16">();
typeOf(less(int8, 1).get([0])).is<boolean>();
typeOf(complex.get([0])).is<Complex>();
typeOf(int8.add(uint8).dtype).is<"int16">();
typeOf(matmul(int32, complex).dtype).is<"complex128">();
typeOf(single.mul(2).dtype).is<"float32">();
typeOf(int8.div(int8).dtype).is<"float64">();
typeOf(sum(uint8).dtype).is<"uint64">();
typeOf(exp(int8).dtype).is<"float16">();
typeOf(abs(complex).dtype).is<"float32">();
typeOf(linalg.eig(single).values.dtype).is<"complex64">();
typeOf(grad(sum(single), [single, complex])[1].dtype).is<"complex64">();
typeOf(tensor([1], { dtype: doubleDouble }).mul(2).get([0])).is<DoubleDouble>();
// @ts-expect-error: the helper can fail
typeOf(single.dtype).is<"float64">();

type Table = KernelTable<Pick<typeof unaryOps, "exp" | "logicalNot">, 0>;
const exps = { float32: 0, float64: 0, complex64: 0, complex128: 0 } as const;
export const whole: Table = { exp: exps, logicalNot: { bool: 0 } };
// @ts-expect-error: an op is missing
export const lacksOp: Table = { exp: exps };
const { complex128: _, ...fewer } = exps;
// @ts-expect-error: a dtype is missing
export const lacksDType: Table = { exp: fewer, logicalNot: { bool: 0 } };
