/** Checks the arguments of `UniTensor`'s factories, and makes the parts. */

import { rowMajorStrides } from "@unitensor/core-storage/backend";
import {
  checkArray,
  checkNumber,
  checkOptions,
  describe,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import {
  abs,
  type Device,
  type DType,
  max,
  random,
  ShapeError,
  scope,
  Tensor,
  zeros,
} from "@unitensor/core-tensor";
import { type Bond, checkBond, plainBond } from "./bond.js";
import { LegError } from "./errors.js";
import { checkLabels, commonSymmetries } from "./legs.js";
import type { Parts } from "./parts.js";
import { planFromDense } from "./plans/dense.js";
import { Structure } from "./structure.js";
import { type Charge, checkCharge, zeroCharge } from "./symmetry.js";

export interface UniTensorOptions {
  /** A distinct string for each leg. */
  readonly labels: readonly string[];
  readonly bonds: readonly Bond[];
  /** Incoming minus outgoing charge, in every block. Zero if left out. */
  readonly charge?: Charge;
  readonly dtype?: DType;
  readonly device?: Device;
}

export interface RandomUniTensorOptions extends UniTensorOptions {
  readonly seed?: number;
}

/** The dtype and device are those of the dense tensor, unless they are given. */
export interface FromDenseOptions extends Omit<UniTensorOptions, "bonds"> {
  /** Plain, undirected bonds if left out. */
  readonly bonds?: readonly Bond[];
  /** Forbidden entries up to this magnitude count as rounding errors, and are dropped. 0 if left out. */
  readonly tolerance?: number;
}

const KEYS = ["labels", "bonds", "charge", "dtype", "device"] as const;

function legsOf(op: string, options: UniTensorOptions): Omit<Parts, "data"> {
  const labels = checkLabels(op, "labels", options.labels);
  checkArray(op, "bonds", options.bonds);
  const bonds = Array.from(options.bonds, (leg) => checkBond(op, leg));
  if (bonds.length !== labels.length) {
    throw new LegError(
      "LEG_MISMATCH",
      `${op}: there are ${labels.length} labels, ${describe(labels)}, for ${bonds.length} legs. Give one for each.`,
    );
  }
  const symmetries = commonSymmetries(op, bonds, (i) => `leg ${describe(labels[i])}`);
  const charge =
    options.charge === undefined
      ? zeroCharge(symmetries)
      : checkCharge(op, symmetries, options.charge);
  return { labels, structure: Structure.of(op, symmetries, bonds, charge) };
}

export function zeroParts(options: UniTensorOptions): Parts {
  const op = "UniTensor.zeros";
  checkOptions(op, options, KEYS);
  const legs = legsOf(op, options);
  return {
    ...legs,
    data: zeros([legs.structure.size], { dtype: options.dtype, device: options.device }),
  };
}

export function randomParts(options: RandomUniTensorOptions): Parts {
  const op = "UniTensor.random";
  checkOptions(op, options, [...KEYS, "seed"]);
  const legs = legsOf(op, options);
  const { dtype, device, seed } = options;
  return { ...legs, data: random.normal([legs.structure.size], { dtype, device, seed }) };
}

function checkNoneForbidden(
  op: string,
  { structure }: Omit<Parts, "data">,
  dense: Tensor,
  forbidden: Tensor,
  tolerance: number,
): void {
  const magnitudes = abs(forbidden);
  if (max(magnitudes).item() <= tolerance) return;
  const position = magnitudes
    .astype("float64")
    .toTypedArray()
    .findIndex((value) => !(value <= tolerance));
  const index = rowMajorStrides(dense.shape).map(
    (stride, axis) => Math.floor(position / stride) % dense.shape[axis],
  );
  throw new LegError(
    "FORBIDDEN_ENTRY",
    `${op}: the entry at ${describe(index)} is ${describe(dense.get(index))}, but must be zero, since ` +
      `its incoming minus outgoing charge is not ${describe(structure.charge)}. Check the directions and ` +
      "the charge option. If it is a rounding error, give a tolerance.",
  );
}

export function partsFromDense(dense: Tensor, options: FromDenseOptions): Parts {
  const op = "UniTensor.from";
  if (!(dense instanceof Tensor))
    throw invalidArgument(op, "the first argument", "a Tensor, such as tensor() makes", dense);
  checkOptions(op, options, [...KEYS, "tolerance"]);
  const {
    bonds = dense.shape.map((dim) => plainBond(dim)),
    dtype = dense.dtype,
    device = dense.device,
    tolerance = 0,
  } = options;
  checkNumber(op, "tolerance", tolerance, 0);
  const legs = legsOf(op, { ...options, bonds });
  const shape = bonds.map(({ dim }) => dim);
  if (String(shape) !== String(dense.shape)) {
    throw new ShapeError(
      "SHAPE_MISMATCH",
      `${op}: the bonds have the dimensions ${describe(shape)}, but the tensor has the shape ${describe(dense.shape)}.`,
    );
  }
  const data = scope(() => {
    if (legs.structure.symmetries.length === 0)
      return dense.astype(dtype).reshape([dense.size]).to(device);
    if (dense.size === 0) return zeros([0], { dtype, device });
    const zero = zeros([1], { dtype: dense.dtype, device: dense.device });
    const [blocks, forbidden] = planFromDense(op, legs.structure).run(op, [dense, zero]);
    if (blocks.size < dense.size) checkNoneForbidden(op, legs, dense, forbidden, tolerance);
    return (dtype === dense.dtype ? blocks : blocks.astype(dtype)).to(device);
  });
  return { ...legs, data };
}
