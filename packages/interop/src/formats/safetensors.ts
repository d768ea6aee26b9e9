/** Hugging Face's .safetensors: the length of a JSON header, the header, and then the arrays without gaps. */
import { type BuiltinDType, type DType, dtypes, LimitError, ruleOf } from "@unitensor/core-storage";
import { sizeOf } from "@unitensor/core-storage/backend";
import { describe, invalidArgument, isRecord } from "@unitensor/core-storage/validation";
import type { Tensor } from "@unitensor/core-tensor";
import { bytesOf, DTypeNames, tensorOn } from "../arrays.js";
import { integers, type Pieces, utf8 } from "../bytes/pieces.js";
import { checkFileShape, type Reader } from "../bytes/reader.js";
import { concerning, corrupt, unsupported } from "../errors.js";

export type Metadata = Readonly<Record<string, string>>;

/** The format's own limit. */
const MAX_HEADER_BYTES = 100_000_000;
const METADATA = "__metadata__";

const names = new DTypeNames("safetensors", {
  bool: "BOOL",
  int8: "I8",
  int16: "I16",
  int32: "I32",
  int64: "I64",
  uint8: "U8",
  uint16: "U16",
  uint32: "U32",
  uint64: "U64",
  float8_e4m3fn: "F8_E4M3",
  float8_e5m2: "F8_E5M2",
  float16: "F16",
  bfloat16: "BF16",
  float32: "F32",
  float64: "F64",
  complex64: "C64",
});

interface Entry {
  readonly name: string;
  readonly dtype: BuiltinDType;
  readonly shape: readonly number[];
  readonly start: number;
  readonly end: number;
}

const isMetadata = (value: unknown): value is Metadata =>
  isRecord(value) && Object.values(value).every((text) => typeof text === "string");

function entryOf(name: string, value: unknown): Entry {
  const {
    dtype: code,
    shape,
    data_offsets: offsets,
  } = isRecord(value) ? value : ({} as Record<string, unknown>);
  if (
    typeof code !== "string" ||
    !Array.isArray(shape) ||
    !Array.isArray(offsets) ||
    offsets.length !== 2
  )
    throw corrupt(`the entry ${describe(name)} lacks its dtype, shape or offsets`);
  const dtype = names.find(code);
  if (dtype === undefined)
    throw unsupported(
      `the array ${describe(name)} has the dtype ${describe(code)}, which has no match here.`,
    );
  const [start, end] = offsets;
  if (
    !Number.isSafeInteger(start) ||
    end !== start + sizeOf(checkFileShape(shape)) * dtypes[dtype].bytes
  )
    throw corrupt(`the offsets of ${describe(name)} do not fit its shape`);
  return { name, dtype, shape, start, end };
}

/** Reads and checks the header. `load` then reads the arrays, in the header's order, and `read` one of them, if it is there. */
export function openSafetensors(reader: Reader): {
  metadata: Metadata;
  load(): Map<string, Tensor>;
  read(name: string): Tensor | undefined;
} {
  const text = reader.text(reader.unsigned(8), MAX_HEADER_BYTES);
  let header: unknown;
  try {
    header = JSON.parse(text);
  } catch {
    // The check below reports it.
  }
  if (!isRecord(header)) throw corrupt("its header is no JSON object");
  const metadata = header[METADATA] ?? {};
  if (!isMetadata(metadata)) throw corrupt("its metadata are not all strings");
  const entries = Object.entries(header).flatMap(([name, value]) =>
    name === METADATA ? [] : [entryOf(name, value)],
  );
  let covered = 0;
  for (const { name, start, end } of entries.toSorted(
    (a, b) => a.start - b.start || a.end - b.end,
  )) {
    if (start !== covered)
      throw corrupt(`the array ${describe(name)} does not begin where the one before it ends`);
    covered = end;
  }
  reader.part(covered).expectEnd();
  const load = ({ name, dtype, shape, start }: Entry): [string, Tensor] => [
    name,
    tensorOn(reader.part(start).array(dtype, sizeOf(shape)), dtype, { shape }),
  ];
  const byName = new Map(entries.map((entry) => [entry.name, entry]));
  const read = (name: string): Tensor | undefined =>
    byName.has(name) ? load(byName.get(name) as Entry)[1] : undefined;
  return { metadata, load: () => new Map(entries.map(load)), read };
}

/** The order in which arrays follow the header. Each is then aligned for those who map the file. */
export const widestFirst = (a: DType, b: DType): number => ruleOf(b).bytes - ruleOf(a).bytes;

/** All that comes before the arrays. */
export function safetensorsHeader(
  entries: readonly (readonly [string, Pick<Tensor, "dtype" | "shape">])[],
  metadata?: Metadata,
): Pieces {
  if (metadata !== undefined && !isMetadata(metadata))
    throw invalidArgument("the options", "metadata", "an object of strings", metadata);
  if (entries.some(([name]) => name === METADATA))
    throw invalidArgument("safetensors", "an array's name", "any but the reserved one", METADATA);
  const ordered = entries.toSorted(([, a], [, b]) => widestFirst(a.dtype, b.dtype));
  const header = new Map<string, unknown>(metadata && [[METADATA, metadata]]);
  for (const [name] of entries) header.set(name, undefined);
  let end = 0;
  for (const [name, { dtype, shape }] of ordered) {
    const start = end;
    end += sizeOf(shape) * ruleOf(dtype).bytes;
    header.set(name, {
      dtype: concerning(describe(name), () => names.nameOf(dtype)),
      shape,
      data_offsets: [start, end],
    });
  }
  const json = utf8(JSON.stringify(Object.fromEntries(header)));
  const padding = utf8(" ".repeat(-json.length & 7));
  const length = json.length + padding.length;
  if (length > MAX_HEADER_BYTES)
    throw new LimitError(
      "LIMIT_EXCEEDED",
      `the header would take ${length} bytes, but the limit is ${MAX_HEADER_BYTES}.`,
    );
  return [integers([8, length]), json, padding];
}

export function safetensorsPieces(
  entries: readonly (readonly [string, Tensor])[],
  metadata?: Metadata,
): Pieces {
  const header = safetensorsHeader(entries, metadata);
  const arrays = entries.map(([, tensor]) => tensor).sort((a, b) => widestFirst(a.dtype, b.dtype));
  return [...header, ...arrays.flatMap(bytesOf)];
}
