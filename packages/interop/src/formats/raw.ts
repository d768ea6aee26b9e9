/** Bare elements in row-major order, as NumPy's `tofile` and Cytnx's `Tofile` write them. */
import { type BuiltinDType, dtypes, ShapeError } from "@unitensor/core-storage";
import { sizeOf } from "@unitensor/core-storage/backend";
import {
  checkArray,
  checkInteger,
  describe,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import type { Tensor } from "@unitensor/core-tensor";
import { tensorOn } from "../arrays.js";
import type { ByteOrder, Reader } from "../bytes/reader.js";

export interface RawOptions {
  readonly dtype: BuiltinDType;
  /** Flat if left out. */
  readonly shape?: readonly number[];
  /** `"little"` if left out. */
  readonly byteOrder?: ByteOrder;
  /** The bytes to skip at the start. */
  readonly offset?: number;
}

export const RAW_KEYS = ["dtype", "shape", "byteOrder", "offset"] as const;

export function readRaw(reader: Reader, options: Partial<RawOptions>): Tensor {
  const op = "raw binary";
  const { dtype, byteOrder = "little", offset = 0 } = options;
  if (dtype === undefined || !Object.hasOwn(dtypes, dtype))
    throw invalidArgument(
      op,
      "the option dtype",
      "a built-in dtype, since the file records none",
      dtype,
    );
  if (byteOrder !== "little" && byteOrder !== "big")
    throw invalidArgument(op, "byteOrder", '"little" or "big"', byteOrder);
  reader.skip(checkInteger(op, "offset", offset, 0));
  const { shape = [Math.floor(reader.remaining / dtypes[dtype].bytes)] } = options;
  checkArray(op, "shape", shape);
  const length = sizeOf(shape.map((size) => checkInteger(op, "each size", size, 0)));
  const bytes = Math.ceil(length * dtypes[dtype].bytes);
  if (bytes !== reader.remaining) {
    throw new ShapeError(
      "SHAPE_MISMATCH",
      `${dtype} of the shape ${describe(shape)} takes ${bytes} bytes, but there are ${reader.remaining}. Check the options dtype, shape and offset.`,
    );
  }
  return tensorOn(reader.array(dtype, length, byteOrder), dtype, { shape }, length);
}
