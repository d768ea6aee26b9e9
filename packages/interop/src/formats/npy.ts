/** NumPy's .npy, as `numpy.lib.format` describes it. */
import { rowMajorStrides, sizeOf } from "@unitensor/core-storage/backend";
import { describe } from "@unitensor/core-storage/validation";
import type { Tensor } from "@unitensor/core-tensor";
import { bytesOf, DTypeNames, tensorOn } from "../arrays.js";
import { integers, type Pieces, utf8 } from "../bytes/pieces.js";
import { checkFileShape, type Reader } from "../bytes/reader.js";
import { corrupt, pickleRefused, unsupported } from "../errors.js";

export const NPY_MAGIC: Uint8Array = Uint8Array.of(0x93, ...utf8("NUMPY"));
const MAX_HEADER_BYTES = 2 ** 16;
const ALIGNMENT = 64;

const codes = new DTypeNames("NumPy", {
  bool: "b1",
  int8: "i1",
  int16: "i2",
  int32: "i4",
  int64: "i8",
  uint8: "u1",
  uint16: "u2",
  uint32: "u4",
  uint64: "u8",
  float16: "f2",
  float32: "f4",
  float64: "f8",
  complex64: "c8",
  complex128: "c16",
});

const REFUSED_KINDS: Readonly<Record<string, string>> = {
  f: "long doubles, whose layout depends on the platform",
  c: "long doubles, whose layout depends on the platform",
  U: "strings",
  S: "strings",
  M: "dates",
  m: "time spans",
  V: "bytes of no recorded type, as bfloat16 is saved; .safetensors keeps that one",
};

/** The header is the literal of a Python dict with three keys. */
function parseHeader(header: string): { descr: string; isFortran: boolean; shape: number[] } {
  const entry = (key: string, pattern: string): string => {
    const found = new RegExp(`['"]${key}['"]\\s*:\\s*(${pattern})`).exec(header);
    if (found) return found[1];
    throw corrupt(`its header has no valid "${key}"`);
  };
  const descr = entry("descr", `'[^']*'|"[^"]*"|[[(]`);
  if (descr.length === 1)
    throw unsupported(
      "the array has a structured dtype. In NumPy, save each field as an array of its own.",
    );
  // Python 2 wrote long integers with an L.
  const sizes = entry("shape", "\\([\\d\\s,L]*\\)")
    .slice(1, -1)
    .split(",")
    .map((size) => size.trim());
  if (sizes.at(-1) === "") sizes.pop();
  return {
    descr: descr.slice(1, -1),
    isFortran: entry("fortran_order", "True|False") === "True",
    shape: checkFileShape(
      sizes.map((size) => (/^\d+L?$/.test(size) ? Number.parseInt(size, 10) : -1)),
    ),
  };
}

export function readNpy(reader: Reader): Tensor {
  if (String(reader.bytes(NPY_MAGIC.length)) !== String(NPY_MAGIC))
    throw corrupt("it does not begin as a .npy file does");
  const [major, minor] = reader.bytes(2);
  if (![1, 2, 3].includes(major) || minor !== 0)
    throw unsupported(
      `the file has version ${major}.${minor} of .npy, but only 1.0, 2.0 and 3.0 are known.`,
    );
  const header = reader.bytes(reader.unsigned(major === 1 ? 2 : 4), MAX_HEADER_BYTES);
  const { descr, isFortran, shape } = parseHeader(new TextDecoder().decode(header));
  const code = descr.replace(/^[<>|=]/, "");
  if (code.startsWith("O")) throw pickleRefused();
  const dtype = codes.find(code);
  if (dtype === undefined) {
    const kind = REFUSED_KINDS[code[0]] ?? "values of an unknown type";
    throw unsupported(
      `the array's dtype ${describe(descr)} means ${kind}. In NumPy, convert it with astype().`,
    );
  }
  const data = reader.array(dtype, sizeOf(shape), descr.startsWith(">") ? "big" : "little");
  if (
    reader.remaining > NPY_MAGIC.length &&
    String(reader.bytes(NPY_MAGIC.length)) === String(NPY_MAGIC)
  )
    throw unsupported(
      "the file holds several arrays, one after another. In NumPy, save them with savez().",
    );
  reader.expectEnd();
  const strides =
    isFortran && data.length > 0 ? rowMajorStrides(shape.toReversed()).reverse() : undefined;
  return tensorOn(data, dtype, { shape, strides });
}

export function npyPieces(tensor: Tensor): Pieces {
  const { shape, dtype } = tensor;
  const code = codes.nameOf(dtype);
  const sizes = shape.length === 1 ? `${shape[0]},` : shape.join(", ");
  const dict = `{'descr': '${/\D1$/.test(code) ? "|" : "<"}${code}', 'fortran_order': False, 'shape': (${sizes}), }`;
  const before = NPY_MAGIC.length + 4;
  const length = Math.ceil((before + dict.length + 1) / ALIGNMENT) * ALIGNMENT - before;
  return [
    NPY_MAGIC,
    integers([1, 1], [1, 0], [2, length]),
    utf8(`${dict.padEnd(length - 1)}\n`),
    ...bytesOf(tensor),
  ];
}
