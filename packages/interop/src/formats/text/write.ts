import { DTypeError, definitionOf, isComplex, ShapeError } from "@unitensor/core-storage";
import { readElement } from "@unitensor/core-storage/backend";
import { describe } from "@unitensor/core-storage/validation";
import type { Scalar, Tensor } from "@unitensor/core-tensor";
import { type Pieces, utf8 } from "../../bytes/pieces.js";
import { checkDelimiter } from "./read.js";

export interface TextWriteOptions {
  /** A space if left out. */
  readonly delimiter?: string;
}

const PIECE_CHARACTERS = 2 ** 20;

/** The shortest text that gives the value back, in forms that NumPy reads. */
function format(value: Scalar): string {
  if (isComplex(value)) return `(${format(value.re)}${format(value.im).replace(/^(?!-)/, "+")}j)`;
  if (typeof value !== "number") return String(BigInt(value));
  if (Number.isFinite(value)) return Object.is(value, -0) ? "-0" : String(value);
  return Number.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
}

/** A vector is written as a column. */
export function textPieces(tensor: Tensor, { delimiter = " " }: TextWriteOptions): Pieces {
  checkDelimiter(delimiter);
  const { dtype, shape, size } = tensor;
  if (definitionOf(dtype))
    throw new DTypeError("DTYPE_MISMATCH", `a text table has no ${dtype}. Convert with astype().`);
  if (shape.length > 2 || size === 0)
    throw new ShapeError(
      "INVALID_SHAPE",
      `a text table has one or two axes and some numbers, but the shape is ${describe(shape)}. Reshape it, or save it as .npy.`,
    );
  const columns = shape[1] ?? 1;
  // Without the space, a row such as 1,5 could be one number.
  const between = delimiter === "," && columns === 2 ? ", " : delimiter;
  const data = tensor.toTypedArray();
  const pieces: Uint8Array[] = [];
  let text = "";
  for (let i = 1; i <= size; i++) {
    text +=
      format(readElement(dtype, data, i - 1) as Scalar) + (i % columns === 0 ? "\n" : between);
    if (text.length < PIECE_CHARACTERS && i < size) continue;
    pieces.push(utf8(text));
    text = "";
  }
  return pieces;
}
