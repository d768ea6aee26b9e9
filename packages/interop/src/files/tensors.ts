/** Array files by path. The format is told by content for reading, and by extension for writing. */
import { ArgumentError } from "@unitensor/core-storage";
import { checkOptions, describe, invalidArgument } from "@unitensor/core-storage/validation";
import type { Tensor } from "@unitensor/core-tensor";
import { readFile, writeFile } from "#disk";
import { bytesOf, checkTensor, entriesOf, type NamedTensors, withHostCopies } from "../arrays.js";
import type { Pieces } from "../bytes/pieces.js";
import type { Reader } from "../bytes/reader.js";
import type { SafetensorsOptions } from "../codecs.js";
import { FileError } from "../errors.js";
import { cytnxStoragePieces, cytnxTensorPieces, readCytnxArray } from "../formats/cytnx.js";
import { type Format, formatOf } from "../formats/detect.js";
import { npyPieces, readNpy } from "../formats/npy.js";
import { type NpzReadOptions, type NpzWriteOptions, npzPieces, readNpz } from "../formats/npz.js";
import { RAW_KEYS, type RawOptions, readRaw } from "../formats/raw.js";
import { openSafetensors, safetensorsPieces } from "../formats/safetensors.js";
import { readText, TEXT_KEYS, type TextOptions } from "../formats/text/read.js";
import { type TextWriteOptions, textPieces } from "../formats/text/write.js";

/** The options of a text table, or with `format: "raw"` those of bare elements. */
export type LoadTensorOptions =
  (TextOptions & { readonly format?: "text" }) | (RawOptions & { readonly format: "raw" });

export type SaveTensorsOptions = NpzWriteOptions & SafetensorsOptions;

function wrongKind(format: Format): FileError {
  const isContainer = format === "npz" || format === "safetensors";
  const isArray = ["npy", "text", "cytnx tensor", "cytnx storage"].includes(format);
  const loader = isContainer
    ? "loadTensors"
    : isArray
      ? "loadTensor"
      : "loadCytnx, from unitensor/io";
  return new FileError("WRONG_KIND", `the file's format is ${format}. Read it with ${loader}.`);
}

function readOne(reader: Reader, options: LoadTensorOptions): Tensor {
  if (options.format === "raw") return readRaw(reader, options);
  const format = options.format ?? formatOf(reader);
  if (format === "text") return readText(reader, options);
  if (!["npy", "cytnx tensor", "cytnx storage"].includes(format)) throw wrongKind(format);
  const stray = Object.entries(options).find(([, value]) => value !== undefined);
  if (stray)
    throw new ArgumentError(
      "INVALID_ARGUMENT",
      `the option ${stray[0]} is for text tables, but the file's format is ${format}.`,
    );
  return format === "npy" ? readNpy(reader) : readCytnxArray(reader);
}

/**
 * Reads a .npy file, a text table, or Cytnx's Tensor or Storage, to the CPU.
 *
 * @throws {FileError} If the file is missing, corrupt, ambiguous or of another kind.
 * @example
 * const a = await loadTensor("a.npy");
 * const b = await loadTensor("b.bin", { format: "raw", dtype: "float32", shape: [3, 4] });
 */
export async function loadTensor(
  path: string | URL,
  options: LoadTensorOptions = {},
): Promise<Tensor> {
  const op = "loadTensor";
  checkOptions<Record<string, unknown>>(op, options as Record<string, unknown>, [
    "format",
    ...(options?.format === "raw" ? RAW_KEYS : TEXT_KEYS),
  ]);
  if (![undefined, "text", "raw"].includes(options.format))
    throw invalidArgument(
      op,
      "format",
      '"text" or "raw", since the others are told by content',
      options.format,
    );
  return readFile(op, path, (reader) => readOne(reader, options));
}

/** Reads a .npz or .safetensors file to the CPU. */
export async function loadTensors(
  path: string | URL,
  options: NpzReadOptions = {},
): Promise<Map<string, Tensor>> {
  checkOptions("loadTensors", options, ["maxInflatedBytes"]);
  return readFile("loadTensors", path, (reader) => {
    const format = formatOf(reader);
    if (format === "npz") return readNpz(reader, options);
    if (format === "safetensors") return openSafetensors(reader).load();
    throw wrongKind(format);
  });
}

interface Writer<Contents, Options> {
  readonly keys: readonly (keyof Options & string)[];
  write(contents: Contents, options: Options): Pieces;
}

const plain = (write: (tensor: Tensor) => Pieces): Writer<Tensor, TextWriteOptions> => ({
  keys: [],
  write,
});
const table = (usual: string): Writer<Tensor, TextWriteOptions> => ({
  keys: ["delimiter"],
  write: (tensor, { delimiter = usual }) => textPieces(tensor, { delimiter }),
});

const ONE: Readonly<Record<string, Writer<Tensor, TextWriteOptions>>> = {
  ".npy": plain(npyPieces),
  ".txt": table(" "),
  ".dat": table(" "),
  ".csv": table(","),
  ".tsv": table("\t"),
  ".bin": plain(bytesOf),
  ".raw": plain(bytesOf),
  ".cytn": plain(cytnxTensorPieces),
  ".cyst": plain(cytnxStoragePieces),
};
const MANY: Readonly<Record<string, Writer<[string, Tensor][], SaveTensorsOptions>>> = {
  ".npz": { keys: ["compress"], write: npzPieces },
  ".safetensors": {
    keys: ["metadata"],
    write: (entries, { metadata }) => safetensorsPieces(entries, metadata),
  },
};

function writerFor<Contents, Options extends object>(
  op: string,
  path: string | URL,
  writers: Readonly<Record<string, Writer<Contents, Options>>>,
  options: Options,
): Writer<Contents, Options> {
  const name = String(path).toLowerCase();
  const extension = Object.keys(writers).find((known) => name.endsWith(known));
  if (extension === undefined) {
    throw new ArgumentError(
      "INVALID_ARGUMENT",
      `${op}: the name ${describe(String(path))} must end in one of ${Object.keys(writers).join(", ")}, which chooses the format.`,
    );
  }
  checkOptions(op, options, writers[extension].keys);
  return writers[extension];
}

/** Writes .npy, a text table (.txt, .dat, .csv, .tsv), bare elements (.bin, .raw), .cytn or .cyst, atomically. */
export async function saveTensor(
  path: string | URL,
  tensor: Tensor,
  options: TextWriteOptions = {},
): Promise<void> {
  const op = "saveTensor";
  const { write } = writerFor(op, path, ONE, options);
  await withHostCopies([checkTensor(op, tensor)], ([onHost]) =>
    writeFile(op, path, () => write(onHost, options)),
  );
}

/** Writes .npz or .safetensors, atomically. */
export async function saveTensors(
  path: string | URL,
  tensors: NamedTensors,
  options: SaveTensorsOptions = {},
): Promise<void> {
  const op = "saveTensors";
  const { write } = writerFor(op, path, MANY, options);
  const entries = entriesOf(op, tensors);
  await withHostCopies(
    entries.map(([, tensor]) => tensor),
    (onHost) =>
      writeFile(op, path, () =>
        write(
          entries.map(([name], i) => [name, onHost[i]]),
          options,
        ),
      ),
  );
}
