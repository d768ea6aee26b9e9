/** The dtypes of results, for the compiler. */
import type {
  BuiltinDType,
  Complex,
  CustomDType,
  DType,
  DTypeKey,
  HostArrayOf,
  OfKind,
  Promote,
  Simplified,
  Unordered,
} from "@unitensor/core-storage";

type Integral = OfKind<"bool" | "signed" | "unsigned">;

type Table<Changes> = { custom: never } & {
  [K in BuiltinDType]: K extends keyof Changes ? Changes[K] : K;
};

/** `D` as `Changes` maps it, or else unchanged. */
type Mapped<D extends DType, Changes> = Simplified<
  Extract<Table<Changes>[DTypeKey<D>], DType> | Extract<D, CustomDType>,
  D,
  keyof Changes
>;

/** The dtype of a function such as `exp`: the smallest float that holds a `D`. */
export type Floating<D extends DType> = Mapped<D, { [K in Integral]: Promote<K, "float16"> }>;

/** The dtype of a quotient or a mean. */
export type Quotient<D extends DType> = Mapped<D, Record<Integral, "float64">>;

/** The dtype of a function such as `pow`, which takes booleans as small integers. */
export type Numeric<D extends DType> = Mapped<D, { bool: "int8" }>;

/** The dtype of a sum or a product. */
export type Accumulated<D extends DType> = Mapped<
  D,
  { [K in Integral]: K extends OfKind<"unsigned"> ? "uint64" : "int64" }
>;

/** The dtype in which a matrix is factorised. */
export type Factored<D extends DType> = Mapped<
  D,
  Record<Integral, "float64"> & Record<"float16" | "bfloat16", "float32">
>;

/** The complex dtype that a `D` becomes beside a complex number. */
export type Complexified<D extends DType> = Mapped<
  D,
  { [K in BuiltinDType]: Promote<Quotient<K>, "complex64"> }
>;

/** The dtype of a `D` with a tensor or a value. Beside an integer, a number may be whole or not. */
export type Combined<D extends DType, Other> = Other extends {
  readonly dtype: infer E extends DType;
}
  ? Promote<D, E>
  : Other extends Complex
    ? Complexified<D>
    : Other extends number
      ? Mapped<D, { [K in Integral]: (K extends "bool" ? "int64" : K) | "float64" }>
      : Other extends bigint
        ? Mapped<D, { bool: "int64" }>
        : D;

type Key = BuiltinDType | "custom";
type QuotientTable = {
  [A in Key]: { [B in Key]: Quotient<Promote<Extract<A, DType>, Extract<B, DType>>> };
};
/** An interface, since the compiler would expand a mapped type instead of looking into it. */
export interface Quotients extends QuotientTable {}

/** The dtype of a `D` divided by a tensor or a value. */
export type Divided<D extends DType, Other> = Other extends {
  readonly dtype: infer E extends DType;
}
  ? Simplified<
      Extract<Quotients[DTypeKey<E>][DTypeKey<D>], DType> | Extract<D | E, CustomDType>,
      D,
      Unordered,
      E
    >
  : Other extends Complex
    ? Complexified<D>
    : Quotient<D>;

/** The dtype of two operands, of which at least one is a tensor. */
export type Common<A, B> = A extends { readonly dtype: infer D extends DType }
  ? Combined<D, B>
  : B extends { readonly dtype: infer D extends DType }
    ? Combined<D, A>
    : never;

/** The dtype of a function such as `hypot`, which takes each tensor to a float before it promotes. */
export type CommonFloating<A, B> = A extends { readonly dtype: infer D extends DType }
  ? B extends { readonly dtype: infer E extends DType }
    ? Promote<Floating<D>, Floating<E>>
    : Floating<Combined<D, B>>
  : Floating<Common<A, B>>;

/** The dtype of a `D` with an operand that may be left out. */
export type Widened<D extends DType, Other> = D | Combined<D, Other>;

/** The dtype of any number of tensors. Where `D` is a union, they may promote to a dtype outside it. */
export type Joined<D extends DType> = Promote<Promote<D, D>, Promote<D, D>>;

/** The compiler cannot call the `reduce` of a union of typed arrays, unless all have these signatures too. */
export interface Foldable<D extends DType> {
  reduce(step: (total: EntryOf<D>, value: EntryOf<D>, index: number) => EntryOf<D>): EntryOf<D>;
  reduce<Total>(
    step: (total: Total, value: EntryOf<D>, index: number) => Total,
    initial: Total,
  ): Total;
}

/** An entry of the host array of a `D`. */
type EntryOf<D extends DType> = HostArrayOf<D>[number];

/** The dtype of a norm or a spread. It is `RealOf<Quotient<D>>`, in which the compiler sees no dtype where `D` is generic. */
export type Magnitude<D extends DType> = Mapped<
  D,
  Record<Integral | "complex128", "float64"> & { complex64: "float32" }
>;
