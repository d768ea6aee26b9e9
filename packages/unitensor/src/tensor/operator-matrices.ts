/** Converts between a tensor t and the dense matrix of the map v ↦ contract(t, v). */
import { sizeOf } from "@unitensor/core-storage/backend";
import {
  checkArray,
  checkOptions,
  describe,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import { scope, type Tensor } from "@unitensor/core-tensor";
import { LegError } from "../errors.js";
import { type Bond, checkBond, plainBond } from "../structure/bond.js";
import { checkLabels, sidesOf } from "../structure/legs.js";
import { operatorBraiding } from "../symmetry/braiding.js";
import { toDense } from "./entries.js";
import {
  CREATION_KEYS,
  checkShape,
  checkTensor,
  type FromDenseOptions,
  partsFromDense,
  placed,
} from "./factories.js";
import type { Labels } from "./label-types.js";
import { type Parts, permuted, signed } from "./parts.js";

/** The legs of an operator. It sums over `right` when it acts, and gives `left`. */
export interface OperatorLegs<Left extends Labels = Labels, Right extends Labels = Labels> {
  readonly left: Left;
  readonly right: Right;
}

export interface FromOperatorOptions<Left extends Labels = Labels, Right extends Labels = Labels>
  extends OperatorLegs<Left, Right>,
    Omit<FromDenseOptions, "labels" | "bonds" | "symmetries"> {
  /** Those of the `left` legs; `right` gets their flips. If left out, plain bonds of one size. */
  readonly bonds?: readonly Bond[];
}

export function checkPairCount(op: string, { left, right }: OperatorLegs): void {
  if (left.length === right.length) return;
  throw new LegError(
    "LEG_MISMATCH",
    `${op}: left is ${describe(left)} and right ${describe(right)}, but each left leg must pair with one right leg.`,
  );
}

/** Applies the operator's signs to a tensor whose first `count` legs are the left ones. */
function withOperatorSigns(op: string, parts: Parts, count: number): Parts {
  const axes = [...parts.labels.keys()];
  return signed(
    op,
    parts,
    operatorBraiding(parts.structure.bonds, axes.slice(0, count), axes.slice(count)),
  );
}

function equalBonds(op: string, { shape }: Tensor, count: number): Bond[] {
  const dim = Math.round(shape[0] ** (1 / count));
  if (count === 0 || dim ** count === shape[0])
    return Array.from({ length: count }, () => plainBond(dim));
  throw invalidArgument(
    op,
    "bonds",
    `given, since the shape ${describe(shape)} does not come from ${count} legs of one size`,
    undefined,
  );
}

export function partsFromOperator(matrix: Tensor, options: FromOperatorOptions): Parts {
  const op = "UniTensor.fromOperator";
  checkTensor(op, "the first argument", matrix);
  checkOptions(op, options, ["left", "right", "bonds", "charge", "tolerance", ...CREATION_KEYS]);
  const { charge, tolerance } = options;
  const [left, right] = (["left", "right"] as const).map((side) =>
    checkLabels(op, side, options[side]),
  );
  checkPairCount(op, { left, right });
  const { bonds: given = equalBonds(op, matrix, left.length) } = options;
  checkArray(op, "bonds", given);
  if (given.length !== left.length)
    throw invalidArgument(op, "the number of bonds", `that of left, ${left.length}`, given.length);
  const kets = Array.from(given, (leg) => checkBond(op, leg));
  const dims = kets.map(({ dim }) => dim);
  checkShape(op, "the matrix", [sizeOf(dims), sizeOf(dims)], matrix);
  return scope(() => {
    const bonds = [...kets, ...kets.map((leg) => leg.flip())];
    const plain = partsFromDense(op, matrix.reshape([...dims, ...dims]), {
      labels: [...left, ...right],
      bonds,
      charge,
      tolerance,
    });
    return { ...plain, data: placed(op, withOperatorSigns(op, plain, left.length).data, options) };
  });
}

export function toMatrix(parts: Parts, options: OperatorLegs): Tensor {
  const op = "toMatrix";
  checkOptions(op, options, ["left", "right"]);
  const sides = sidesOf(op, parts.labels, options);
  return scope(() => {
    const dense = toDense(
      op,
      withOperatorSigns(op, permuted(op, parts, sides.flat()), sides[0].length),
    );
    return dense.reshape(
      sides.map((axes) => sizeOf(axes.map((axis) => parts.structure.bonds[axis].dim))),
    );
  });
}
