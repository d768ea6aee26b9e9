// Compiled by scripts/test/types.test.ts, and never run.
import type { BuiltinDType } from "@unitensor/core-storage";
import type { KernelTable, unaryOps } from "@unitensor/core-storage/backend";
import {
  abs,
  arange,
  type Complex,
  clip,
  concat,
  type DType,
  diff,
  einsum,
  exp,
  eye,
  fft,
  full,
  grad,
  hypot,
  less,
  linalg,
  linspace,
  matmul,
  mean,
  type Promote,
  type Promotions,
  pow,
  type RealOf,
  random,
  square,
  stack,
  std,
  sum,
  type Tensor,
  type TypedArray,
  tensor,
  where,
  zeros,
  zerosLike,
} from "@unitensor/core-tensor";
import { type DoubleDouble, doubleDouble } from "@unitensor/core-tensor/double-double";

type Same<A, B> = [A, B] extends [B, A] ? [] : [mismatch: never];
declare function typeOf<T>(value: T): { is<Expected>(...proof: Same<T, Expected>): void };
declare const bool: Tensor<"bool">,
  double: Tensor<"float64">,
  half: Tensor<"float16">,
  int8: Tensor<"int8">,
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
typeOf(hypot(int8, uint8).dtype).is<"float16">();
typeOf(hypot(bool, 2).dtype).is<"float64">();
typeOf(int32.add(1n).dtype).is<"int32">();
export function squared<D extends "float32" | "float64">(x: Tensor<D>): Tensor<D> {
  return x.mul(x) as Tensor<D>;
}
typeOf(square(bool).dtype).is<"int8">();
typeOf(pow(bool, bool).dtype).is<"int8">();
typeOf(clip(single, { min: 0, max: 1 }).dtype).is<"float32">();
typeOf(clip(single, { min: 0, max: double }).dtype).is<"float32" | "float64">();
typeOf(clip(int32, { min: 0.5 }).dtype).is<"int32" | "float64">();
typeOf(diff(single).dtype).is<"float32">();
typeOf(diff(single, { prepend: double }).dtype).is<"float32" | "float64">();
typeOf(einsum("i,i", single, single).dtype).is<"float32">();
typeOf(einsum("i,i", uint8, int8).dtype).is<"int8" | "uint8" | "int16">();
typeOf(concat([uint8, int8]).dtype).is<"int8" | "uint8" | "int16">();
typeOf(stack([uint8, int8, half]).dtype).is<"int8" | "uint8" | "int16" | "float16" | "float32">();
// @ts-expect-error: the helper can fail
typeOf(single.dtype).is<"float64">();

// The dtype of a new tensor comes from the arguments, and never from where the result goes.
export const wanted: Tensor<"int8">[] = [
  zeros([2], { dtype: "int8" }),
  zerosLike(int8),
  // @ts-expect-error: it is not int8
  tensor([1, 2]),
  // @ts-expect-error: it is not int8
  tensor(new Float32Array(2)),
  // @ts-expect-error: it is not int8
  zeros([2]),
  // @ts-expect-error: it is not int8
  zerosLike(single),
  // @ts-expect-error: it is not int8
  full([2], true),
  // @ts-expect-error: it is not int8
  eye(2),
  // @ts-expect-error: it is not int8
  arange(2),
  // @ts-expect-error: it is not int8
  linspace(0, 1, 2),
  // @ts-expect-error: it is not int8
  random.normal([2], { seed: 1 }),
  // @ts-expect-error: it is not int8
  random.integers([2], { seed: 1, low: 0, high: 2 }),
];

type Table = KernelTable<Pick<typeof unaryOps, "exp" | "logicalNot">, 0>;
const exps = { float32: 0, float64: 0, complex64: 0, complex128: 0 } as const;
export const whole: Table = { exp: exps, logicalNot: { bool: 0 } };
// @ts-expect-error: an op is missing
export const lacksOp: Table = { exp: exps };
const { complex128: _, ...fewer } = exps;
// @ts-expect-error: a dtype is missing
export const lacksDType: Table = { exp: fewer, logicalNot: { bool: 0 } };

// A library's own functions, whose result types are left to the compiler.
export const exponential = (x: Tensor) => exp(x);
export const generic = <D extends DType, E extends DType>(x: Tensor<D>, y: Tensor<E>) =>
  [
    exp(x),
    x.div(y),
    x.mul(2),
    pow(x, y),
    hypot(x, y),
    sum(x),
    std(x),
    clip(x, { max: y }),
    concat([x]),
    linalg.svd(x),
    fft.irfft(x),
    x.toTypedArray(),
  ] as const;
export const fromArray = <A extends TypedArray>(values: A) => tensor(values);
export function normalised<D extends "float32" | "float64">(x: Tensor<D>) {
  return [x.div(linalg.norm(x)), x.sub(mean(x)).div(std(x))];
}
export const unit = <D extends "float32" | "complex64">(x: Tensor<D>) =>
  x.div(linalg.vectorNorm(x));
typeOf(normalised(single)[0].dtype).is<"float32">();
typeOf(
  tensor([1, 2])
    .toTypedArray()
    .reduce((a, b) => a + b, 0),
).is<number>();
typeOf(
  tensor([1n])
    .toTypedArray()
    .reduce((a, b) => a + b),
).is<bigint>();
typeOf(tensor(new Uint8ClampedArray(1)).dtype).is<"uint8">();
typeOf(tensor([single, single]).dtype).is<"float32">();
typeOf(fft.irfft(complex).dtype).is<"float32">();

// Where a dtype stays what it is, so does a type parameter, at any depth.
export function layer<D extends "float32" | "float64">(x: Tensor<D>, w: Tensor<D>): Tensor<D> {
  const centred = x.sub(mean(x)).div(std(x).add(1e-5));
  const noise = random.normal([2], { dtype: x.dtype, seed: 1 });
  const y = exp(matmul(w, centred.add(noise)).mul(2).add(zerosLike(x)));
  const kept = where(less(y, 1), 0, concat([pow(y, 2), abs(linalg.inv(w))]));
  return kept.div(linalg.norm(kept)).add(sum(square(kept)));
}
export const moment = <D extends "float64" | "complex128">(x: Tensor<D>): Tensor<D> =>
  sum(matmul(exp(x), x.mul(0.5).add(x)));
export const spelledOut = <D extends "float32" | "float64">(
  x: Tensor<D>,
): [Tensor<RealOf<D>>, Tensor<Promote<D, D>>] => [abs(x), x.add(x)];
export const deep = <D extends "float32" | "complex64">(x: Tensor<D>): Tensor =>
  concat([pow(sum(exp(abs(x).mul(2).add(x)).div(linalg.norm(x))), 2)]);
export const mixed = <D extends "float32" | "float64", E extends "float32" | "float64">(
  x: Tensor<D>,
  y: Tensor<E>,
  // @ts-expect-error: y may be the wider one
): Tensor<D> => x.add(y);
// @ts-expect-error: integers become floats
export const whole32 = <D extends "int32" | "float64">(x: Tensor<D>): Tensor<D> => mean(x);

// The short cut for type parameters changes no result for dtypes that are known.
type Sets = { [D in BuiltinDType]: D } & {
  floats: "float32" | "float64";
  doubles: "float64" | "complex128";
  crossed: "float64" | "complex64";
  bytes: "int8" | "uint8";
};
type Differing = {
  [A in keyof Sets]: {
    [B in keyof Sets]: Same<Promote<Sets[A], Sets[B]>, Promotions[Sets[A]][Sets[B]]>;
  }[keyof Sets];
}[keyof Sets];
export const noneDiffers: Same<Differing, []> = [];
typeOf(abs(zeros([1]) as Tensor<"float32" | "complex128">).dtype).is<"float32" | "float64">();
