/** Reads a file of any format for `inspect` and `convert`. */
import { fromStorage, type Tensor, UnitensorError } from "@unitensor/core-tensor";
import { type LoadTensorOptions, loadTensor, loadTensors, type Metadata } from "@unitensor/interop";
import { formatOf, openSafetensors, readFile } from "@unitensor/interop/formats";
import { loadCytnx, type SaveCytnxOptions } from "../io/cytnx/files.js";
import { load } from "../io/files.js";
import { isSaved, type Savable } from "../io/saved.js";
import type { Bond } from "../structure/bond.js";
import { InputError } from "../study/errors.js";
import type { Symmetry } from "../symmetry/symmetry.js";

export interface Contents {
  readonly format: string;
  readonly value: Tensor | Map<string, Tensor> | Savable | Bond | Symmetry;
  readonly metadata?: Metadata;
  readonly cytnx?: SaveCytnxOptions;
}

/** What both commands take to settle how a file is read. */
export interface ReadFlags {
  readonly raw?: boolean;
  readonly dtype?: string;
  readonly shape?: number[];
  readonly byteOrder?: string;
  readonly offset?: number;
  readonly delimiter?: string;
  readonly decimal?: string;
  readonly skipRows?: number;
  readonly maxInflatedBytes?: number;
}

/** The flags that say how a text or raw file is laid out. */
const LAYOUT = [
  "dtype",
  "shape",
  "byteOrder",
  "offset",
  "delimiter",
  "decimal",
  "skipRows",
] as const;
const OPTION_NAMES =
  /\b(skipRows|byteOrder|maxInflatedBytes|delimiter|decimal(?! comma)|dtype(?=[,.]| must))\b:?/g;

/** Reports a library's refusal as bad input, with options spelled as flags. */
export async function asInput<T>(work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof UnitensorError)) throw error;
    const asFlag = (_: string, name: string): string =>
      `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
    const [, start, advice] = /^(?:\w+: )?(.*?)(\boptions? (?!.*\boptions? ).*)?$/s.exec(
      error.message,
    ) as RegExpExecArray;
    throw new InputError(
      start + (advice ?? "").replace('format: "raw"', "--raw").replace(OPTION_NAMES, asFlag),
    );
  }
}

export async function readContents(path: string, flags: ReadFlags): Promise<Contents> {
  const { raw, maxInflatedBytes } = flags;
  const given = LAYOUT.flatMap((key) => (flags[key] === undefined ? [] : [[key, flags[key]]]));
  const options: LoadTensorOptions = {
    ...Object.fromEntries(given),
    ...(raw && { format: "raw" }),
  };
  const { format, metadata } = await readFile("read", path, (reader) => {
    const format = raw ? "raw" : formatOf(reader);
    return format === "safetensors"
      ? { format, metadata: openSafetensors(reader).metadata }
      : { format };
  });
  if (["raw", "text", "npy"].includes(format))
    return { format, value: await loadTensor(path, options) };
  if (Object.keys(options).length > 0)
    throw new InputError(
      `the flags for reading are for text and raw files, but this file's format is ${format}.`,
    );
  if (metadata && isSaved(metadata))
    return { format: `unitensor, version ${metadata.version}`, value: await load(path) };
  if (!format.startsWith("cytnx"))
    return { format, metadata, value: await loadTensors(path, { maxInflatedBytes }) };
  const found = await loadCytnx(path);
  if (found.kind === "unitensor")
    return { format, value: found.value, cytnx: { name: found.name, rowRank: found.rowRank } };
  return { format, value: found.kind === "storage" ? fromStorage(found.value) : found.value };
}
