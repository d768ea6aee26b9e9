/**
 * DLPack, by which native libraries share arrays. Node only, with the package `koffi`.
 *
 * @module
 */
import { ArgumentError, DeviceError, dtypes } from "@unitensor/core-storage";
import { rowMajorStrides } from "@unitensor/core-storage/backend";
import { MAX_RANK } from "@unitensor/core-storage/internal";
import { checkOptional, checkOptions, invalidArgument } from "@unitensor/core-storage/validation";
import type { Tensor } from "@unitensor/core-tensor";
import { checkTensor, DTypeNames } from "../arrays.js";
import { concerning } from "../errors.js";
import { koffi } from "./koffi.js";
import { addressOf, borrow, type Layout, type Lent, lend, peek } from "./memory.js";

export interface DLPackOptions {
  /** `DLManagedTensor`, from before DLPack 1, instead of `DLManagedTensorVersioned`. It has no read-only flag. */
  readonly legacy?: boolean;
}

/** The places of the fields in each structure, in bytes, on a 64-bit machine. */
const VERSIONED = { deleter: 16, flags: 24, tensor: 32, size: 80 } as const;
const LEGACY = { tensor: 0, deleter: 56, size: 64 } as const;
const TENSOR = {
  data: 0,
  device: 8,
  rank: 16,
  code: 20,
  bits: 21,
  lanes: 22,
  shape: 24,
  strides: 32,
  offset: 40,
} as const;

const [MAJOR, MINOR] = [1, 1];
const READ_ONLY = 1n;
/** `kDLCPU`, and the pinned host memory of CUDA and ROCm. */
const HOST_DEVICES = [1, 3, 11];

/** A `DLDataTypeCode`, and the bits. */
const types = new DTypeNames("DLPack", {
  int8: "0:8",
  int16: "0:16",
  int32: "0:32",
  int64: "0:64",
  uint8: "1:8",
  uint16: "1:16",
  uint32: "1:32",
  uint64: "1:64",
  float16: "2:16",
  float32: "2:32",
  float64: "2:64",
  bfloat16: "4:16",
  complex64: "5:64",
  complex128: "5:128",
  bool: "6:8",
  float8_e4m3fn: "10:8",
  float8_e5m2: "12:8",
});

/** The structures that are out, each with the memory that it describes. */
const exported = new Map<bigint, { structure: BigInt64Array; lent: Lent }>();
let native: { type: ReturnType<ReturnType<typeof koffi>["proto"]>; deleter: bigint } | undefined;

function deleteExported(pointer: bigint): void {
  exported.get(pointer)?.lent.dispose();
  exported.delete(pointer);
}

function deleters(): NonNullable<typeof native> {
  if (native) return native;
  const type = koffi().proto("void", ["void *"]);
  native = { type, deleter: koffi().register(deleteExported, koffi().pointer(type)) };
  return native;
}

function isLegacy(op: string, options: DLPackOptions): boolean {
  checkOptions(op, options, ["legacy"]);
  checkOptional(op, "legacy", options.legacy, "boolean");
  return options.legacy === true;
}

/**
 * Lends a CPU tensor's memory, and gives the address of a `DLManagedTensorVersioned`. Whoever takes
 * that must call its deleter once, and the memory lives at least until then.
 */
export function toDLPack(tensor: Tensor, options: DLPackOptions = {}): bigint {
  const op = "toDLPack";
  const legacy = isLegacy(op, options);
  const { dtype, shape, strides } = checkTensor(op, tensor);
  const [code, bits] = concerning(op, () => types.nameOf(dtype))
    .split(":")
    .map(Number);
  const lent = concerning(op, () => lend(tensor));
  if (legacy && lent.readOnly) {
    lent.dispose();
    throw new ArgumentError(
      "READ_ONLY",
      `${op}: the legacy structure cannot say that this memory is read-only. Lend a clone().`,
    );
  }
  const places = legacy ? LEGACY : VERSIONED;
  const structure = new BigInt64Array(places.size / 8 + 2 * shape.length);
  structure.set([...shape, ...strides].map(BigInt), places.size / 8);
  const pointer = addressOf(structure);
  const outer = new DataView(structure.buffer);
  outer.setBigUint64(places.deleter, deleters().deleter, true);
  if (!legacy) {
    new Uint32Array(structure.buffer).set([MAJOR, MINOR]);
    outer.setBigUint64(VERSIONED.flags, lent.readOnly ? READ_ONLY : 0n, true);
  }
  // The offset goes into the address, as some consumers ignore `byte_offset`. An empty array must have none.
  const inner = new DataView(structure.buffer, places.tensor);
  inner.setBigUint64(TENSOR.data, shape.includes(0) ? 0n : lent.address, true);
  inner.setInt32(TENSOR.device, HOST_DEVICES[0], true);
  inner.setInt32(TENSOR.rank, shape.length, true);
  inner.setUint8(TENSOR.code, code);
  inner.setUint8(TENSOR.bits, bits);
  inner.setUint16(TENSOR.lanes, 1, true);
  inner.setBigUint64(TENSOR.shape, pointer + BigInt(places.size), true);
  inner.setBigUint64(TENSOR.strides, pointer + BigInt(places.size + 8 * shape.length), true);
  exported.set(pointer, { structure, lent });
  return pointer;
}

function layoutAt(pointer: bigint, legacy: boolean): Layout {
  const places = legacy ? LEGACY : VERSIONED;
  const outer = peek(pointer, places.size);
  const major = legacy ? MAJOR : outer.getUint32(0, true);
  if (major !== MAJOR)
    throw invalidArgument("the structure", "its major version", `${MAJOR}`, major);
  const inner = new DataView(outer.buffer, outer.byteOffset + places.tensor);
  const device = inner.getInt32(TENSOR.device, true);
  if (!HOST_DEVICES.includes(device))
    throw new DeviceError(
      "DEVICE_MISMATCH",
      `the array is on a device of type ${device}. Move it to the CPU first.`,
    );
  const lanes = inner.getUint16(TENSOR.lanes, true);
  const dtype = types.dtypeOf(
    `${inner.getUint8(TENSOR.code)}:${inner.getUint8(TENSOR.bits)}${lanes === 1 ? "" : ` x ${lanes}`}`,
  );
  const rank = inner.getUint32(TENSOR.rank, true);
  if (rank > MAX_RANK)
    throw invalidArgument("the structure", "its rank", `at most ${MAX_RANK}`, rank);
  const listAt = (field: number): number[] | undefined => {
    const address = inner.getBigUint64(field, true);
    if (rank === 0 || address === 0n) return undefined;
    const list = peek(address, 8 * rank);
    return Array.from({ length: rank }, (_, axis) => Number(list.getBigInt64(8 * axis, true)));
  };
  const shape = listAt(TENSOR.shape) ?? [];
  const address = inner.getBigUint64(TENSOR.data, true) + inner.getBigUint64(TENSOR.offset, true);
  if (address % BigInt(dtypes[dtype].array.BYTES_PER_ELEMENT) !== 0n)
    throw invalidArgument("the structure", "its data", `aligned for ${dtype}`, address);
  const readOnly = !legacy && (outer.getBigUint64(VERSIONED.flags, true) & READ_ONLY) !== 0n;
  return {
    address,
    dtype,
    shape,
    strides: listAt(TENSOR.strides) ?? rowMajorStrides(shape),
    readOnly,
  };
}

/**
 * Takes over a `DLManagedTensorVersioned`, and gives a tensor on its memory. The deleter is called
 * once: when the last tensor on that memory is released, or at once if the array is refused.
 */
export function fromDLPack(pointer: bigint, options: DLPackOptions = {}): Tensor {
  const op = "fromDLPack";
  const legacy = isLegacy(op, options);
  if (typeof pointer !== "bigint" || pointer <= 0n || pointer % 8n !== 0n)
    throw invalidArgument(op, "the pointer", "the address of a structure, as a bigint", pointer);
  const deleter = peek(pointer + BigInt((legacy ? LEGACY : VERSIONED).deleter), 8).getBigUint64(
    0,
    true,
  );
  const release = (): void => {
    if (deleter !== 0n) koffi().call(deleter, deleters().type, pointer);
  };
  return concerning(op, () => {
    let layout: Layout;
    try {
      layout = layoutAt(pointer, legacy);
    } catch (error) {
      release();
      throw error;
    }
    return borrow(layout, release);
  });
}
