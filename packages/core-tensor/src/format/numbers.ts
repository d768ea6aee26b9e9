/** Elements as texts of equal width, by NumPy's rules. */
import { type Complex, type DType, definitionOf, realOf, ruleOf } from "@unitensor/core-storage";
import { castElement, hostArray, readElement, writeElement } from "@unitensor/core-storage/backend";

const PRECISION = 8;

/** The number with the fewest digits that rounds to `value` in `dtype`. */
function shortest(value: number, dtype: DType): number {
  if (dtype === "float64" || value === 0) return value;
  const cell = hostArray(dtype, 1);
  for (let digits = 1; digits < 17; digits++) {
    const candidate = Number(value.toPrecision(digits));
    writeElement(dtype, cell, 0, candidate);
    if (readElement(dtype, cell, 0) === value) return candidate;
  }
  return value;
}

function formatFloats(values: readonly number[], dtype: DType, plus = ""): string[] {
  const sizes = values.map(Math.abs).filter((size) => size > 0 && size < Infinity);
  const [least, most] = [
    sizes.reduce((a, b) => Math.min(a, b), Infinity),
    sizes.reduce((a, b) => Math.max(a, b), 0),
  ];
  const scientific = sizes.length > 0 && (most >= 1e8 || least < 1e-4 || most / least > 1e3);
  const parts = values.map((value) => {
    const sign = value < 0 || Object.is(value, -0) ? "-" : plus;
    if (!Number.isFinite(value))
      return {
        special: sign + (Number.isNaN(value) ? "nan" : "inf"),
        whole: "",
        fraction: "",
        exponent: "",
      };
    const size = shortest(Math.abs(value), dtype);
    const [digits, exponent = ""] = (
      scientific ? size.toExponential(PRECISION) : size.toFixed(PRECISION)
    ).split("e");
    const [whole, fraction] = digits.split(".");
    return { special: "", whole: sign + whole, fraction: fraction.replace(/0+$/, ""), exponent };
  });
  const widthOf = (key: keyof (typeof parts)[number]): number =>
    parts.reduce((width, part) => Math.max(width, part[key].length), 0);
  const [fractionWidth, exponentDigits] = [
    widthOf("fraction"),
    Math.max(widthOf("exponent") - 1, 2),
  ];
  const texts = parts.map(({ special, whole, fraction, exponent }) => {
    if (special) return special;
    if (!scientific) return `${whole}.${fraction.padEnd(fractionWidth)}`;
    return `${whole}.${fraction.padEnd(fractionWidth, "0")}e${exponent[0]}${exponent.slice(1).padStart(exponentDigits, "0")}`;
  });
  return aligned(texts);
}

function aligned(texts: readonly string[], atLeast = 0): string[] {
  const width = texts.reduce((most, text) => Math.max(most, text.length), atLeast);
  return texts.map((text) => text.padStart(width));
}

export function formatElements(values: readonly unknown[], dtype: DType): string[] {
  const { kind } = ruleOf(dtype);
  if (kind === "real") return formatFloats(values as number[], dtype);
  if (kind === "complex") {
    const [re, im] = (["re", "im"] as const).map((part) =>
      formatFloats(
        (values as Complex[]).map((value) => value[part]),
        realOf(dtype),
        part === "im" ? "+" : "",
      ),
    );
    return re.map((text, i) => text + im[i].replace(/ *$/, "j$&"));
  }
  const custom = definitionOf(dtype);
  const show = (value: unknown): string =>
    custom?.format?.(value) ??
    String(custom?.toNumber ? castElement("toString", dtype, "float64", value) : value);
  return aligned(values.map(show));
}
