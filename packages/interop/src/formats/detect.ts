import { utf8 } from "../bytes/pieces.js";
import { Reader } from "../bytes/reader.js";
import { decoderFor } from "../bytes/text.js";
import { pickleRefused, unsupported } from "../errors.js";
import { type CytnxKind, cytnxKindOf } from "./cytnx.js";
import { NPY_MAGIC } from "./npy.js";
import { SIGNATURES } from "./zip/records.js";

export type Format = "npy" | "npz" | "safetensors" | "text" | `cytnx ${CytnxKind}`;

const PICKLE = 0x80;
const OTHERS: readonly (readonly [Uint8Array, string])[] = [
  [Uint8Array.of(0x1f, 0x8b), "compressed by gzip. Unpack it first"],
  [
    Uint8Array.of(0x89, ...utf8("HDF")),
    "HDF5, which is not read. In Python, save its arrays as .npz",
  ],
];

/** Tells the format from the first bytes, and refuses a binary file that has none of ours. */
export function formatOf(reader: Reader): Format {
  const start = reader.peek(1024);
  const beginsWith = (magic: Uint8Array): boolean => magic.every((byte, i) => start[i] === byte);
  if (beginsWith(NPY_MAGIC)) return "npy";
  const word = start.length < 4 ? 0 : Reader.of(start).unsigned(4);
  // The length of a safetensors header can equal any of Cytnx's numbers, but its last four bytes are zeros.
  if (
    start[8] === 0x7b &&
    start.subarray(4, 8).every((byte) => byte === 0) &&
    /^[\s"}]/.test(String.fromCharCode(start[9]))
  )
    return "safetensors";
  if (word === SIGNATURES.local || word === SIGNATURES.end) return "npz";
  const kind = cytnxKindOf(word);
  if (kind) return `cytnx ${kind}`;
  if (start[0] === PICKLE && start[1] >= 2 && start[1] <= 5) throw pickleRefused();
  const other = OTHERS.find(([magic]) => beginsWith(magic));
  if (other) throw unsupported(`the file is ${other[1]}.`);
  if (decoderFor(start).encoding !== "utf-8" || start.every((byte) => byte >= 9)) return "text";
  throw unsupported(
    'the file is of no known format, or is damaged at its start. For bare numbers, give the options format: "raw" and dtype.',
  );
}
