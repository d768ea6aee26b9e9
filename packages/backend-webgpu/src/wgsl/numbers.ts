/** How the elements of each dtype appear in WGSL. */
import { type DType, type FloatFormat, realOf, ruleOf } from "@unitensor/core-storage";

export type Family = "integer" | "real" | "complex";

/** A WGSL type, and the expressions that make it of an element's `bits`, and make those of its `value`. */
export interface Codec {
  readonly type: string;
  readonly decode: string;
  readonly encode: string;
}

const STANDARD_FORMATS: Partial<Record<DType, FloatFormat>> = {
  float32: { exponentBits: 8, fractionBits: 23, hasInfinity: true },
  float64: { exponentBits: 11, fractionBits: 52, hasInfinity: true },
};

export function familyOf(dtype: DType): Family {
  const { kind } = ruleOf(dtype);
  return kind === "real" || kind === "complex" ? kind : "integer";
}

/** The `Format` of a float dtype, or of its parts. */
export function formatOf(dtype: DType): string {
  const format = (ruleOf(dtype).format ?? STANDARD_FORMATS[realOf(dtype)]) as FloatFormat;
  return `Format(${format.exponentBits}u, ${format.fractionBits}u, ${format.hasInfinity})`;
}

/** The type that holds the bits of one element. */
export function bitsTypeOf(dtype: DType): string {
  const { bytes } = ruleOf(dtype);
  return bytes > 4 ? `vec${bytes / 4}u` : "u32";
}

/** Integers as `vec2u`, reals as `Wide` and complex numbers as `Complex`, which hold every value exactly. */
function exactCodec(dtype: DType): Codec {
  const { kind, bytes } = ruleOf(dtype);
  if (kind === "bool")
    return { type: "vec2u", decode: "fromBool(bits != 0u)", encode: "u32(!isZero64(value))" };
  if (kind === "complex") {
    const format = formatOf(dtype);
    const [re, im] =
      bytes === 8 ? ["vec2u(bits.x, 0u)", "vec2u(bits.y, 0u)"] : ["bits.xy", "bits.zw"];
    const used = bytes === 8 ? ".x" : "";
    return {
      type: "Complex",
      decode: `Complex(unpack(${re}, ${format}), unpack(${im}, ${format}))`,
      encode: `${bitsTypeOf(dtype)}(pack(value.re, ${format})${used}, pack(value.im, ${format})${used})`,
    };
  }
  const [widened, used] = bytes === 8 ? ["bits", ""] : ["vec2u(bits, 0u)", ".x"];
  if (kind === "real") {
    const format = formatOf(dtype);
    return {
      type: "Wide",
      decode: `unpack(${widened}, ${format})`,
      encode: `pack(value, ${format})${used}`,
    };
  }
  const spare = 32 - 8 * bytes;
  const extended = `fromInt(bitcast<i32>(bits << ${spare}u) >> ${spare}u)`;
  return {
    type: "vec2u",
    decode: kind === "signed" && bytes < 8 ? extended : widened,
    encode: `value${used}`,
  };
}

const NATIVE_TYPES: Partial<Record<DType, string>> = { float32: "f32", complex64: "vec2f" };

/** The form in which sums and products are taken: the device's own floats, or else the exact one. */
function workingCodec(dtype: DType): Codec {
  const type = NATIVE_TYPES[dtype];
  if (type === undefined) return exactCodec(dtype);
  return { type, decode: `bitcast<${type}>(bits)`, encode: `bitcast<${bitsTypeOf(dtype)}>(value)` };
}

interface Ring {
  readonly bytes: number;
  readonly zero: string;
  readonly one: string;
  readonly plus: string;
  readonly times: string;
  readonly conjugate?: string;
  /** `a` times the real number that has the `bits`. */
  readonly scaled: string;
}

const DOUBLE = `unpack(bits, ${formatOf("float64")})`;
const RINGS: Readonly<Record<string, Ring>> = {
  vec2u: {
    bytes: 8,
    zero: "vec2u()",
    one: "ONE_64",
    plus: "add64(a, b)",
    times: "mul64(a, b)",
    scaled: "mul64(a, bits)",
  },
  f32: {
    bytes: 4,
    zero: "0f",
    one: "1f",
    plus: "a + b",
    times: "a * b",
    scaled: "a * bitcast<f32>(bits.x)",
  },
  vec2f: {
    bytes: 8,
    zero: "vec2f()",
    one: "vec2f(1.0, 0.0)",
    plus: "a + b",
    times: "singleTimes(a, b)",
    conjugate: "singleConj(a)",
    scaled: "a * bitcast<f32>(bits.x)",
  },
  Wide: {
    bytes: 16,
    zero: "ZERO",
    one: "ONE",
    plus: "plus(a, b)",
    times: "times(a, b)",
    scaled: `times(a, ${DOUBLE})`,
  },
  Complex: {
    bytes: 32,
    zero: "Complex(ZERO, ZERO)",
    one: "COMPLEX_ONE",
    plus: "complexPlus(a, b)",
    times: "complexTimes(a, b)",
    conjugate: "complexConj(a)",
    scaled: `complexScaled(a, ${DOUBLE})`,
  },
};

/** The suffix of the accessors for the working form, or for the exact one. */
export type Form = "" | "Exact";
export const CODECS: Readonly<Record<Form, (dtype: DType) => Codec>> = {
  "": workingCodec,
  Exact: exactCodec,
};

/** Parts of a long product may overflow and underflow though the whole does neither, which wide floats bear. */
export const FORM_FOR = { add: "", mul: "Exact" } as const;

/** The size of a `Value`. */
export function valueBytes(dtype: DType, form: Form = ""): number {
  return RINGS[CODECS[form](dtype).type].bytes;
}

/** Declares a form of a dtype as `Value`, with its arithmetic. */
export function arithmeticOf(dtype: DType, form: Form = ""): string {
  const { type } = CODECS[form](dtype);
  const { zero, one, plus, times, conjugate = "a", scaled } = RINGS[type];
  return /* wgsl */ `
    alias Value = ${type};
    const VALUE_ZERO = ${zero};
    const VALUE_ONE = ${one};
    fn addValues(a: Value, b: Value) -> Value { return ${plus}; }
    fn mulValues(a: Value, b: Value) -> Value { return ${times}; }
    fn scaleValue(a: Value, bits: vec2u) -> Value { return ${scaled}; }
    fn conjugateIf(a: Value, flag: i32) -> Value {
      if (flag != 0) { return ${conjugate}; }
      return a;
    }`;
}

/** Declares `keyOf(bits)`, an unsigned number in the order of the values, and `HAS_NAN`, whose key is the last. */
export function orderOf(dtype: DType): string {
  const { kind, bytes } = ruleOf(dtype);
  const key =
    kind === "real"
      ? `floatKey(${bytes === 8 ? "bits" : "vec2u(bits, 0u)"}, ${formatOf(dtype)})`
      : `integerKey(${exactCodec(dtype).decode})`;
  return /* wgsl */ `
    const IS_SIGNED = ${kind === "signed"};
    const HAS_NAN = ${kind === "real"};
    fn keyOf(bits: ${bitsTypeOf(dtype)}) -> vec2u { return ${key}; }`;
}
