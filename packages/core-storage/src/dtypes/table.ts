/** The built-in dtypes. Every list of them, and every type over them, derives from this table. */

export type DTypeKind = "bool" | "signed" | "unsigned" | "real" | "complex" | "custom";

export type FloatArray = Float32Array | Float64Array;
export type NumberArray =
  FloatArray | Int8Array | Int16Array | Int32Array | Uint8Array | Uint16Array | Uint32Array;
export type TypedArray = NumberArray | BigInt64Array | BigUint64Array;

export interface TypedArrayType<A extends TypedArray = TypedArray> {
  new (length: number): A;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): A;
  readonly name: string;
  readonly BYTES_PER_ELEMENT: number;
}

/** A float that no typed array holds, which is stored as its bits. */
export interface FloatFormat {
  readonly exponentBits: number;
  readonly fractionBits: number;
  /** Without infinities, the top exponent holds numbers too, and only its last pattern is NaN. */
  readonly hasInfinity: boolean;
}

export interface DTypeRule {
  readonly kind: DTypeKind;
  /** The size of one element. */
  readonly bytes: number;
  /** The entries of a host array that one element takes. Two 4-bit elements share one, low half first. */
  readonly parts: number;
  /** Left out where elements are JavaScript values in an ordinary array. */
  readonly array?: TypedArrayType;
  readonly format?: FloatFormat;
  /** The dtype of the real part, if that is another. */
  readonly real?: string;
  /** The gap between 1 and the next larger value; 0 where arithmetic is exact. */
  readonly epsilon: number;
  /** The dtype whose kernels do the arithmetic, if that is another; `null` if there is none. */
  readonly computesAs?: string | null;
  /** The edges of the promotion lattice. */
  readonly widensTo: readonly string[];
}

const bool = { kind: "bool", parts: 1, epsilon: 0 } as const;
const signed = { ...bool, kind: "signed" } as const;
const unsigned = { ...bool, kind: "unsigned" } as const;
const real = { kind: "real", parts: 1 } as const;
const complex = { kind: "complex", parts: 2 } as const;
const nibble = { bytes: 0.5, array: Uint8Array, computesAs: null } as const;
const float8 = {
  ...real,
  bytes: 1,
  array: Uint8Array,
  computesAs: null,
  widensTo: ["float16", "bfloat16"],
} as const;
const float16 = {
  ...real,
  bytes: 2,
  array: Uint16Array,
  computesAs: "float32",
  widensTo: ["float32"],
} as const;
const single = { array: Float32Array, epsilon: 2 ** -23 } as const;
const double = { array: Float64Array, epsilon: 2 ** -52 } as const;

/** Each is listed before all that it widens to, and integers before floats, which settles ties as NumPy does. */
export const dtypes = {
  bool: {
    ...bool,
    bytes: 1,
    array: Uint8Array,
    widensTo: ["int4", "uint4", "float8_e4m3fn", "float8_e5m2"],
  },
  int4: { ...signed, ...nibble, widensTo: ["int8"] },
  uint4: { ...unsigned, ...nibble, widensTo: ["int8", "uint8"] },
  int8: { ...signed, bytes: 1, array: Int8Array, widensTo: ["int16", "float16", "bfloat16"] },
  uint8: {
    ...unsigned,
    bytes: 1,
    array: Uint8Array,
    widensTo: ["int16", "uint16", "float16", "bfloat16"],
  },
  int16: { ...signed, bytes: 2, array: Int16Array, widensTo: ["int32", "float32"] },
  uint16: { ...unsigned, bytes: 2, array: Uint16Array, widensTo: ["int32", "uint32", "float32"] },
  int32: { ...signed, bytes: 4, array: Int32Array, widensTo: ["int64"] },
  uint32: { ...unsigned, bytes: 4, array: Uint32Array, widensTo: ["int64", "uint64"] },
  int64: { ...signed, bytes: 8, array: BigInt64Array, widensTo: ["float64"] },
  uint64: { ...unsigned, bytes: 8, array: BigUint64Array, widensTo: ["float64"] },
  float8_e4m3fn: {
    ...float8,
    epsilon: 2 ** -3,
    format: { exponentBits: 4, fractionBits: 3, hasInfinity: false },
  },
  float8_e5m2: {
    ...float8,
    epsilon: 2 ** -2,
    format: { exponentBits: 5, fractionBits: 2, hasInfinity: true },
  },
  float16: {
    ...float16,
    epsilon: 2 ** -10,
    format: { exponentBits: 5, fractionBits: 10, hasInfinity: true },
  },
  bfloat16: {
    ...float16,
    epsilon: 2 ** -7,
    format: { exponentBits: 8, fractionBits: 7, hasInfinity: true },
  },
  float32: { ...real, ...single, bytes: 4, widensTo: ["float64", "complex64"] },
  float64: { ...real, ...double, bytes: 8, widensTo: ["complex128"] },
  complex64: { ...complex, ...single, bytes: 8, real: "float32", widensTo: ["complex128"] },
  complex128: { ...complex, ...double, bytes: 16, real: "float64", widensTo: [] },
} as const satisfies Record<string, DTypeRule>;

export type BuiltinDType = keyof typeof dtypes;

type Where<Shape> = {
  [D in BuiltinDType]: (typeof dtypes)[D] extends Shape ? D : never;
}[BuiltinDType];

/** The built-in dtypes of some kinds. */
export type OfKind<Kind extends DTypeKind> = Where<{ kind: Kind }>;

/** The dtypes that have kernels of their own. */
export type KernelDType = Exclude<BuiltinDType, Where<{ computesAs: unknown }>>;

/** The dtypes of BLAS and LAPACK. */
export type FloatDType = KernelDType & OfKind<"real" | "complex">;
