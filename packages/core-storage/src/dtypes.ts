import { DTypeError } from "./errors.js";
import { describe, suggest } from "./validation.js";

/** A complex number. */
export interface Complex {
  readonly re: number;
  readonly im: number;
}

/** Elements as the host holds them. Complex ones are interleaved: re, im, re, im. */
export type HostArray = Float32Array | Float64Array;

export type DTypeKind = "real" | "complex";

export interface DTypeRule {
  readonly kind: DTypeKind;
  /** Size of one element. */
  readonly bytes: number;
  /** Entries of a `HostArray` that one element takes. */
  readonly parts: number;
  readonly array: Float32ArrayConstructor | Float64ArrayConstructor;
  /** The dtype of the real part, and of the absolute value. */
  readonly real: string;
  /** The gap between 1 and the next larger value. */
  readonly epsilon: number;
  /** The edges of the promotion lattice: the next dtypes that hold every value of this one. */
  readonly widensTo: readonly string[];
}

const single = { array: Float32Array, real: "float32", epsilon: 2 ** -23 } as const;
const double = { array: Float64Array, real: "float64", epsilon: 2 ** -52 } as const;

/** Every dtype, each listed before all that it widens to. */
export const dtypes = {
  float32: { ...single, kind: "real", parts: 1, bytes: 4, widensTo: ["float64", "complex64"] },
  float64: { ...double, kind: "real", parts: 1, bytes: 8, widensTo: ["complex128"] },
  complex64: { ...single, kind: "complex", parts: 2, bytes: 8, widensTo: ["complex128"] },
  complex128: { ...double, kind: "complex", parts: 2, bytes: 16, widensTo: [] },
} as const satisfies Record<string, DTypeRule>;

export type DType = keyof typeof dtypes;

/** The dtype of the real part of a `D`. */
export type RealOf<D extends DType> = (typeof dtypes)[D]["real"];

/** The JavaScript value of one element of a `D`. */
export type ElementOf<D extends DType> = {
  real: number;
  complex: Complex;
}[(typeof dtypes)[D]["kind"]];

type Wider<D extends DType> = D extends DType
  ? D | Wider<(typeof dtypes)[D]["widensTo"][number]>
  : never;
type Narrowest<Set extends DType> = Exclude<Set, (typeof dtypes)[Set]["widensTo"][number]>;

/** The dtype in which an `A` and a `B` are combined. */
export type Promote<A extends DType, B extends DType> = A extends DType
  ? B extends DType
    ? Narrowest<Extract<Wider<A>, Wider<B>>>
    : never
  : never;

const names = Object.keys(dtypes) as DType[];

/** Whether `to` holds every value of `from`. */
function widens(from: DType, to: DType): boolean {
  return from === to || dtypes[from].widensTo.some((next) => widens(next, to));
}

/** The narrowest dtype that holds every value of both. */
export function promote(a: DType, b: DType): DType {
  return a === b ? a : (names.find((name) => widens(a, name) && widens(b, name)) as DType);
}

/** Returns `value` if it names a dtype, and throws otherwise. */
export function checkDType(op: string, value: unknown): DType {
  if (typeof value === "string" && Object.hasOwn(dtypes, value)) return value as DType;
  throw new DTypeError(
    "UNKNOWN_DTYPE",
    `${op}: there is no dtype ${describe(value)}. ${suggest(value, names)}`,
  );
}

/** Whether a value has the form `{ re, im }`. */
export function isComplex(value: unknown): value is Complex {
  const candidate = value as Partial<Complex> | null | undefined;
  return typeof candidate?.re === "number" && typeof candidate.im === "number";
}
