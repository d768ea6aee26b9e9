/** Checks the arguments of `UniTensor`'s factories, and makes the parts. */

import { definitionOf, isIntegral } from "@unitensor/core-storage";
import { rowMajorStrides } from "@unitensor/core-storage/backend";
import {
  checkArray,
  checkNumber,
  checkOptional,
  checkOptions,
  describe,
  invalidArgument,
  onBehalfOf,
} from "@unitensor/core-storage/validation";
import {
  abs,
  type CreationOptions,
  max,
  ones,
  random,
  ShapeError,
  scope,
  Tensor,
  zeros,
} from "@unitensor/core-tensor";
import { LegError, notAbelian } from "../errors.js";
import { planFromDense, planFromDiagonal, planToDiagonal } from "../plans/dense.js";
import { type Bond, checkBond, plainBond } from "../structure/bond.js";
import { checkLabels, checkTwoLabels } from "../structure/legs.js";
import { Structure } from "../structure/structure.js";
import { operatorBraiding } from "../symmetry/braiding.js";
import {
  type Charge,
  checkCharge,
  checkSymmetries,
  commonSymmetries,
  hasSpin,
  isZeroCharge,
  type Symmetry,
  zeroCharge,
} from "../symmetry/symmetry.js";
import type { Labels } from "./label-types.js";
import { checkInvariant, converted } from "./multiplets.js";
import { type Parts, signed } from "./parts.js";

export interface UniTensorOptions<T extends Labels = Labels> extends CreationOptions {
  /** A distinct string for each leg. */
  readonly labels: T;
  readonly bonds: readonly Bond[];
  /** Incoming minus outgoing charge, in every block. Zero if left out. */
  readonly charge?: Charge;
  /** Those of the bonds. Only a tensor without legs needs to be told them. */
  readonly symmetries?: readonly Symmetry[];
}

export type RandomUniTensorOptions<T extends Labels = Labels> = UniTensorOptions<T> & {
  readonly seed?: number;
} & (
    | { readonly distribution?: "normal"; readonly mean?: number; readonly std?: number }
    | { readonly distribution: "uniform"; readonly low?: number; readonly high?: number }
  );

/** The dtype and device are those of the dense tensor, unless they are given. */
export interface FromDenseOptions<T extends Labels = Labels>
  extends Omit<UniTensorOptions<T>, "bonds"> {
  /** Plain, undirected bonds if left out. */
  readonly bonds?: readonly Bond[];
  /** Forbidden entries up to this magnitude count as rounding errors, and are dropped. 0 if left out. With `SU2`, it bounds the difference from the invariant part. */
  readonly tolerance?: number;
}

export interface DiagonalOptions<T extends Labels = Labels> extends CreationOptions {
  /** Two labels. */
  readonly labels: T;
  /** That of the first leg. The second has its flip. */
  readonly bond: Bond;
}

export const CREATION_KEYS = ["dtype", "device", "requiresGrad"] as const;
export const FACTORY_KEYS = ["labels", "bonds", "charge", "symmetries", ...CREATION_KEYS] as const;

export function legsOf(op: string, options: UniTensorOptions): Omit<Parts, "data"> {
  const labels = checkLabels(op, "labels", options.labels);
  checkArray(op, "bonds", options.bonds);
  const bonds = Array.from(options.bonds, (leg) => checkBond(op, leg));
  if (bonds.length !== labels.length) {
    throw new LegError(
      "LEG_MISMATCH",
      `${op}: there are ${labels.length} labels, ${describe(labels)}, for ${bonds.length} legs. Give one for each.`,
    );
  }
  const stated =
    options.symmetries === undefined
      ? []
      : [{ symmetries: checkSymmetries(op, options.symmetries) }];
  const symmetries = commonSymmetries(op, [...bonds, ...stated], (i) =>
    i < bonds.length ? `leg ${describe(labels[i])}` : "the option symmetries",
  );
  const { charge: given = zeroCharge(symmetries) } = options;
  // A bare number has charge zero under any symmetry.
  const isNumber =
    bonds.length + stated.length === 0 && Array.isArray(given) && isZeroCharge(given);
  const charge = isNumber ? [] : checkCharge(op, symmetries, given);
  return { labels, structure: Structure.of(op, symmetries, bonds, charge) };
}

export function checkTensor(op: string, name: string, value: Tensor): void {
  if (!(value instanceof Tensor))
    throw invalidArgument(op, name, "a Tensor, such as tensor() makes", value);
}

export function checkShape(
  op: string,
  subject: string,
  shape: readonly number[],
  given: Tensor,
): void {
  if (String(shape) === String(given.shape)) return;
  throw new ShapeError(
    "SHAPE_MISMATCH",
    `${op}: ${subject} must have the shape ${describe(shape)}, but has ${describe(given.shape)}.`,
  );
}

/** Converts data that no user holds to the dtype and device of the options. Gradients still flow through it. */
export function placed(op: string, data: Tensor, options: CreationOptions): Tensor {
  const { dtype = data.dtype, device = data.device, requiresGrad } = options;
  checkOptional(op, "requiresGrad", requiresGrad, "boolean");
  return onBehalfOf(op, () => {
    const moved = (dtype === data.dtype ? data : data.astype(dtype)).to(device);
    return requiresGrad && !moved.requiresGrad ? moved.detach({ requiresGrad }) : moved;
  });
}

export function constantParts(name: "zeros" | "ones", options: UniTensorOptions): Parts {
  const op = `UniTensor.${name}`;
  checkOptions(op, options, FACTORY_KEYS);
  const { labels, bonds, charge, symmetries, ...rest } = options;
  const legs = legsOf(op, { labels, bonds, charge, symmetries });
  if (name === "ones" && hasSpin(legs.structure.symmetries))
    throw notAbelian(
      op,
      "equal entries make no invariant tensor",
      "Use random(), identity() or fromBlocks()",
    );
  return {
    ...legs,
    data: onBehalfOf(op, () => ({ zeros, ones })[name]([legs.structure.size], rest)),
  };
}

const parametersOf = { normal: ["mean", "std"], uniform: ["low", "high"] } as const;

export function randomParts(options: RandomUniTensorOptions): Parts {
  const op = "UniTensor.random";
  const name = options?.distribution ?? "normal";
  if (!Object.hasOwn(parametersOf, name))
    throw invalidArgument(op, "distribution", '"normal" or "uniform"', name);
  checkOptions<Record<string, unknown>>(op, options as never, [
    ...FACTORY_KEYS,
    "seed",
    "distribution",
    ...parametersOf[name],
  ]);
  const { labels, bonds, charge, symmetries, distribution: _, ...rest } = options;
  const legs = legsOf(op, { labels, bonds, charge, symmetries });
  return { ...legs, data: onBehalfOf(op, () => random[name]([legs.structure.size], rest)) };
}

function diagonalLegs(op: string, options: DiagonalOptions): Omit<Parts, "data"> {
  checkOptions(op, options, ["labels", "bond", ...CREATION_KEYS]);
  const labels = checkTwoLabels(op, options.labels);
  return { labels, structure: Structure.diagonal(checkBond(op, options.bond)) };
}

export function identityParts(options: DiagonalOptions): Parts {
  const op = "UniTensor.identity";
  const legs = diagonalLegs(op, options);
  const { dtype, device, requiresGrad } = options;
  return scope(() => {
    const data = onBehalfOf(op, () => ones([legs.structure.size], { dtype, device }));
    const identity = signed(
      op,
      { ...legs, data },
      { ...operatorBraiding(legs.structure.bonds, [0], [1]), powers: [0, 1 / 2] },
    );
    return { ...legs, data: placed(op, identity.data, { requiresGrad }) };
  });
}

export function diagonalParts(values: Tensor, options: DiagonalOptions): Parts {
  const op = "UniTensor.diagonal";
  checkTensor(op, "the first argument", values);
  const legs = diagonalLegs(op, options);
  checkShape(op, "the diagonal", [options.bond.dim], values);
  const { structure } = legs;
  const data = scope(() => {
    const hasMultiplets = hasSpin(structure.symmetries);
    const given = hasMultiplets && isIntegral(values.dtype) ? values.astype("float64") : values;
    const [stored] = planFromDiagonal(structure).run(op, [given]);
    if (hasMultiplets) checkInvariant(op, given, planToDiagonal(structure).run(op, [stored])[0]);
    return placed(op, stored, options);
  });
  return { ...legs, data };
}

/** The position of the first element whose magnitude is not within `tolerance`, or -1. */
export function firstPast(values: Tensor, tolerance: number): number {
  const definition = definitionOf(values.dtype);
  if (definition && tolerance === 0) {
    // A semiring may have no order, and its zero need not be the number.
    const { zero, compare = (x: unknown, y: unknown): number => Number(x !== y) } = definition;
    return (values.reshape([-1]).toArray() as unknown[]).findIndex((x) => compare(x, zero) !== 0);
  }
  const magnitudes = abs(isIntegral(values.dtype) ? values.astype("float64") : values);
  if (max(magnitudes).item() <= tolerance) return -1;
  return magnitudes
    .astype("float64")
    .toTypedArray()
    .findIndex((value) => !(value <= tolerance));
}

function checkNoneForbidden(
  op: string,
  { structure }: Omit<Parts, "data">,
  dense: Tensor,
  forbidden: Tensor,
  tolerance: number,
): void {
  const position = firstPast(forbidden, tolerance);
  if (position < 0) return;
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

export function partsFromDense(op: string, dense: Tensor, options: FromDenseOptions): Parts {
  checkTensor(op, "the first argument", dense);
  checkOptions(op, options, [...FACTORY_KEYS, "tolerance"]);
  const { bonds = dense.shape.map((dim) => plainBond(dim)), tolerance = 0 } = options;
  if (tolerance !== Infinity) checkNumber(op, "tolerance", tolerance, 0);
  const legs = legsOf(op, { ...options, bonds });
  checkShape(
    op,
    "a tensor with these bonds",
    bonds.map(({ dim }) => dim),
    dense,
  );
  const data = scope(() => {
    if (legs.structure.symmetries.length === 0 || dense.size === 0)
      return placed(op, dense.clone().reshape([dense.size]), options);
    if (hasSpin(legs.structure.symmetries)) {
      const blocks = converted(op, legs.structure, dense, "blocks");
      checkInvariant(op, dense, converted(op, legs.structure, blocks, "dense"), tolerance);
      return placed(op, blocks, options);
    }
    const zero = zeros([1], { dtype: dense.dtype, device: dense.device });
    const [blocks, forbidden] = planFromDense(op, legs.structure).run(op, [dense, zero]);
    if (blocks.size < dense.size)
      checkNoneForbidden(op, legs, dense, forbidden.detach(), tolerance);
    return placed(op, blocks, options);
  });
  return { ...legs, data };
}
