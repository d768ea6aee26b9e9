/** What the compiler knows about dtypes. */
import type { BuiltinDType, dtypes, OfKind, TypedArray } from "./table.js";

/** A complex number. */
export interface Complex {
  readonly re: number;
  readonly im: number;
}

declare const element: unique symbol;

/** The name of a dtype from `defineDType`, which carries the type of its elements. */
export type CustomDType<Element = unknown, Name extends string = string> = Name & {
  readonly [element]: Element;
};

export type DType = BuiltinDType | CustomDType;

/** Elements as the host holds them. Complex ones are interleaved, and narrow floats are bits. */
export type HostArray = TypedArray | unknown[];

/** The key of a dtype in a table of types. Looking types up, and not computing them, keeps `Tensor` covariant. */
export type DTypeKey<D extends DType> = D extends BuiltinDType ? D : "custom";

type Arrays = { custom: HostArray } & {
  [D in BuiltinDType]: (typeof dtypes)[D]["array"] extends { prototype: infer A extends TypedArray }
    ? A
    : never;
};

export type HostArrayOf<D extends DType> = Arrays[DTypeKey<D>];

/** One element of a built-in dtype, as it goes in and comes out. */
export type Scalar = number | bigint | boolean | Complex;

/** The JavaScript value of one element of a `D`. */
export type ElementOf<D extends DType> =
  D extends CustomDType<infer Element>
    ? Element
    : D extends "bool"
      ? boolean
      : D extends "int64" | "uint64"
        ? bigint
        : D extends OfKind<"complex">
          ? Complex
          : number;

/** The compiler knows this to be a dtype, however deeply it is nested. */
type AsDType<T> = T extends infer Known extends DType ? Known : never;

/** A function type takes this as its argument if, and only if, its parameter's type lies within its result's. */
type TakesIdentity = (identity: <T>(value: T) => T) => void;

/**
 * `Computed`, which is `D` where that is none of the `Changed` dtypes and `Other` is the same. Unlike a lookup in a table, these
 * tests succeed for a type parameter with such a constraint, so that its results are a `Tensor<D>` again. Each has the
 * parameters on its left alone, which keeps a tensor covariant.
 */
export type Simplified<Computed extends DType, D extends DType, Changed, Other = D> = [
  (D | Other) & Changed,
] extends [never]
  ? ((f: (value: D) => Other) => void) extends TakesIdentity
    ? ((f: (value: Other) => D) => void) extends TakesIdentity
      ? D
      : AsDType<Computed>
    : AsDType<Computed>
  : AsDType<Computed>;

/** Of the others, any two dtypes promote to one of the two. */
export type Unordered = Exclude<BuiltinDType, "float32" | "float64" | "complex128">;

type Reals = { custom: never } & {
  [D in BuiltinDType]: (typeof dtypes)[D] extends { real: infer R extends BuiltinDType } ? R : D;
};

/** The dtype of the real part of a `D`. */
export type RealOf<D extends DType> = Simplified<
  Reals[DTypeKey<D>] | Extract<D, CustomDType>,
  D,
  OfKind<"complex">
>;

type Above<D extends BuiltinDType> = (typeof dtypes)[D]["widensTo"][number];
type Wider<D extends BuiltinDType> = D extends BuiltinDType ? D | Wider<Above<D>> : never;
type Narrowest<Set> = [Set] extends [infer Known extends BuiltinDType]
  ? Exclude<Known, Wider<Above<Known>>>
  : never;
type IntegersFirst<Set> = [Extract<Set, OfKind<"signed" | "unsigned">>] extends [never]
  ? Set
  : Extract<Set, OfKind<"signed" | "unsigned">>;
type Key = BuiltinDType | "custom";
type UpperSets = { custom: never } & { [D in BuiltinDType]: Wider<D> };
type Joins = { [A in Key]: { [B in Key]: IntegersFirst<Narrowest<UpperSets[A] & UpperSets[B]>> } };
/** An interface, since the compiler would expand a mapped type instead of looking into it. */
export interface Promotions extends Joins {}

/** The dtype in which an `A` and a `B` are combined. */
export type Promote<A extends DType, B extends DType> = Simplified<
  Extract<Promotions[DTypeKey<B>][DTypeKey<A>], DType> | Extract<A | B, CustomDType>,
  A,
  Unordered,
  B
>;
