/** Cytnx's Storage and Tensor records. Both generations are read, and the one that releases know is written. */
import { ShapeError } from "@unitensor/core-storage";
import { rowMajorStrides, sizeOf } from "@unitensor/core-storage/backend";
import { describe } from "@unitensor/core-storage/validation";
import { fromStorage, type Tensor } from "@unitensor/core-tensor";
import { bytesOf, DTypeNames, tensorOn } from "../arrays.js";
import { integers, type Pieces } from "../bytes/pieces.js";
import { checkFileRank, checkFileShape, type Reader } from "../bytes/reader.js";
import { corrupt, unsupported } from "../errors.js";

/** The number with which each record begins. A versioned record has the next one. */
export const CYTNX_MAGIC = {
  unitensor: 555,
  bond: 666,
  symmetry: 777,
  tensor: 888,
  storage: 999,
} as const;
export type CytnxKind = keyof typeof CYTNX_MAGIC;

const CPU_DEVICE = -1;

const ids = new DTypeNames("Cytnx", {
  complex128: 1,
  complex64: 2,
  float64: 3,
  float32: 4,
  int64: 5,
  uint64: 6,
  int32: 7,
  uint32: 8,
  int16: 9,
  uint16: 10,
  bool: 11,
});

export function cytnxKindOf(magic: number): CytnxKind | undefined {
  return (Object.keys(CYTNX_MAGIC) as CytnxKind[]).find(
    (kind) =>
      magic === CYTNX_MAGIC[kind] || (kind.endsWith("tensor") && magic === CYTNX_MAGIC[kind] + 1),
  );
}

/** Reads the start of a record, and tells whether it is of the versioned generation. */
export function beginCytnxRecord(reader: Reader, kind: CytnxKind): boolean {
  const magic = reader.unsigned(4);
  if (cytnxKindOf(magic) !== kind)
    throw corrupt(
      `the ${kind} at byte ${reader.position - 4} begins with ${magic}, not ${CYTNX_MAGIC[kind]}`,
    );
  if (magic === CYTNX_MAGIC[kind]) return false;
  const version = reader.unsigned(4);
  if (version !== 1)
    throw unsupported(
      `the file has version ${version} of Cytnx's ${kind} record, but only version 1 is known.`,
    );
  return true;
}

/** As a flat tensor. */
function readCytnxStorage(reader: Reader): Tensor {
  beginCytnxRecord(reader, "storage");
  const [length, id] = [reader.unsigned(8), reader.unsigned(4)];
  reader.skip(4);
  const dtype = ids.find(id);
  if (dtype === undefined)
    throw unsupported(`the storage has the dtype number ${id}, which is void or unknown.`);
  return tensorOn(reader.array(dtype, length), dtype, {});
}

/** A permuted tensor is stored as it lay in memory, and comes back as a view. */
export function readCytnxTensor(reader: Reader): Tensor {
  beginCytnxRecord(reader, "tensor");
  const rank = checkFileRank(reader.unsigned(8));
  reader.skip(8);
  const [shape, storedAxes, logicalAxes] = [0, 1, 2].map(() =>
    reader.list(rank, 8, () => reader.unsigned(8)),
  );
  if (storedAxes.some((stored, axis) => logicalAxes[stored] !== axis))
    throw corrupt("a tensor's order of axes is no permutation");
  using flat = readCytnxStorage(reader);
  if (flat.size !== sizeOf(checkFileShape(shape)))
    throw corrupt(`a tensor of the shape ${describe(shape)} has ${flat.size} elements`);
  const strides = rowMajorStrides(logicalAxes.map((axis) => shape[axis]));
  return fromStorage(flat.storage, {
    shape,
    strides: flat.size > 0 ? storedAxes.map((stored) => strides[stored]) : undefined,
  });
}

/** A whole file of either kind. */
export function readCytnxArray(reader: Reader): Tensor {
  const isStorage = reader.part().unsigned(4) === CYTNX_MAGIC.storage;
  const tensor = isStorage ? readCytnxStorage(reader) : readCytnxTensor(reader);
  reader.expectEnd();
  return tensor;
}

export function cytnxStoragePieces(tensor: Tensor): Pieces {
  return [
    integers(
      [4, CYTNX_MAGIC.storage],
      [8, tensor.size],
      [4, ids.nameOf(tensor.dtype)],
      [4, CPU_DEVICE],
    ),
    ...bytesOf(tensor),
  ];
}

/** Released Cytnx has no rank 0, and holds such a value in the shape [1]. */
export function cytnxTensorPieces(tensor: Tensor): Pieces {
  if (tensor.size === 0)
    throw new ShapeError(
      "INVALID_SHAPE",
      `Cytnx has no empty tensors, such as this one of the shape ${describe(tensor.shape)}. Save it as .npy.`,
    );
  const shape = tensor.ndim === 0 ? [1] : tensor.shape;
  const words = [shape.length, 1, ...shape, ...shape.keys(), ...shape.keys()];
  return [
    integers([4, CYTNX_MAGIC.tensor], ...words.map((word) => [8, word] as const)),
    ...cytnxStoragePieces(tensor),
  ];
}
