/** Reads and replaces a tensor's entries, and applies functions to them. */

import { isIntegral } from "@unitensor/core-storage";
import {
  checkNumber,
  checkOptions,
  describe,
  invalidArgument,
  onBehalfOf,
} from "@unitensor/core-storage/validation";
import {
  abs,
  concat,
  cpu,
  diagonal,
  equal,
  full,
  less,
  logicalNot,
  logicalOr,
  pow,
  type Scalar,
  scope,
  type Tensor,
  zeros,
} from "@unitensor/core-tensor";
import { LegError, notAbelian } from "../errors.js";
import { planToDense, planToDiagonal } from "../plans/dense.js";
import { checkState } from "../structure/bond.js";
import { type Block, positionIn } from "../structure/layout.js";
import { valuesOf } from "../structure/legs.js";
import { type Location, locate } from "../structure/space.js";
import { hasSpin } from "../symmetry/symmetry.js";
import { checkShape, checkTensor, firstPast } from "./factories.js";
import { converted, summandsOf } from "./multiplets.js";
import { aligned, type Parts, permuted, signed } from "./parts.js";

export interface PowOptions {
  /** Entries of a smaller magnitude become zero. */
  readonly minSingularValue?: number;
}

export type LabelledStructure = Omit<Parts, "data">;
type Index = Readonly<Record<string, number>>;

export function toDense(op: string, parts: Parts): Tensor {
  const { structure, data } = parts;
  return scope(() => {
    const shape = structure.bonds.map(({ dim }) => dim);
    if (hasSpin(structure.symmetries))
      return converted(op, structure.whole(op), permuted(op, parts).data, "dense").reshape(shape);
    const isDense = structure.symmetries.length === 0 && !structure.diagonal;
    return (isDense ? data.clone() : planToDense(structure).run(op, [data])[0]).reshape(shape);
  });
}

function placesOf(op: string, { labels, structure }: LabelledStructure, index: Index): Location[] {
  return valuesOf(op, labels, index).map((state, axis) => {
    const leg = structure.bonds[axis];
    return locate(leg.space, checkState(op, `leg ${describe(labels[axis])}`, leg, state));
  });
}

/** The block of an entry, if the abelian charges allow one, and the entry's index in it. */
function findEntry(
  op: string,
  legs: LabelledStructure,
  index: Index,
): { block: Block | undefined; offsets: number[] } {
  const places = placesOf(op, legs, index);
  return {
    block: legs.structure.find(places.map(({ sector }) => sector)),
    offsets: places.map(({ offset }) => offset),
  };
}

export function allowsEntry(parts: Parts, index: Index): boolean {
  const [op, { structure }] = ["allows", parts];
  return hasSpin(structure.symmetries)
    ? summandsOf(structure, placesOf(op, parts, index)).length > 0
    : findEntry(op, parts, index).block !== undefined;
}

export function getEntry(parts: Parts, index: Index): unknown {
  const op = "get";
  const zero = (): Tensor => zeros([], { dtype: parts.data.dtype, device: cpu });
  if (hasSpin(parts.structure.symmetries))
    return scope(() => {
      const { structure, data } = permuted(op, parts);
      return summandsOf(structure, placesOf(op, parts, index))
        .reduce(
          (sum, { position, weight }) => sum.add(data.slice(position).to(cpu).mul(weight)),
          zero(),
        )
        .toArray();
    });
  const { block, offsets } = findEntry(op, parts, index);
  if (block && (!parts.structure.diagonal || offsets[0] === offsets[1]))
    return parts.data.get([positionIn(block, offsets)]);
  return scope(() => zero().toArray());
}

function checkAbelian(op: string, { structure }: Parts, remedy: string): void {
  if (hasSpin(structure.symmetries))
    throw notAbelian(op, "the entries of a multiplet cannot change one by one", remedy);
}

export function forbidden(op: string, { structure }: LabelledStructure, subject: string): LegError {
  const spins = hasSpin(structure.symmetries) ? "its spins couple to no singlet, or " : "";
  return new LegError(
    "FORBIDDEN_ENTRY",
    `${op}: ${subject} can only be zero, since ${spins}its incoming minus outgoing charge is not ${describe(structure.charge)}.`,
  );
}

export function spliced(parts: Parts, start: number, values: Tensor): Parts {
  const { data } = parts;
  return {
    ...parts,
    data: concat([data.slice(`:${start}`), values, data.slice(`${start + values.size}:`)]),
  };
}

export function withEntry(parts: Parts, index: Index, value: unknown): Parts {
  const op = "withEntry";
  checkAbelian(op, parts, "Use fromBlocks(), or change toDense() and pass it to UniTensor.from()");
  return scope(() => {
    const whole = permuted(op, parts);
    const { block, offsets } = findEntry(op, whole, index);
    const { dtype, device } = parts.data;
    const entry = onBehalfOf(op, () => full([1], value as Scalar, { dtype, device: cpu }));
    if (block) return spliced(whole, positionIn(block, offsets), entry.to(device));
    if (firstPast(entry, 0) < 0) return whole;
    throw forbidden(op, parts, `the entry at ${describe(index)}`);
  });
}

export function getDiagonal(parts: Parts): Tensor {
  const { labels, structure, data } = parts;
  const { bonds, symmetries } = structure;
  if (bonds.length === 2 && bonds[0].space.key === bonds[1].space.key)
    return hasSpin(symmetries) && bonds[0].sign === bonds[1].sign
      ? scope(() => diagonal(toDense("diagonal", parts)).clone())
      : planToDiagonal(structure).run("diagonal", [data])[0];
  throw new LegError(
    "LEG_MISMATCH",
    `diagonal: the legs ${describe(labels)} are ${bonds.map((leg) => `(${leg})`).join(", ")}, but must be two with the same states.`,
  );
}

export function mapEntries(
  parts: Parts,
  change: (...entries: Tensor[]) => Tensor,
  others: readonly Parts[],
): Parts {
  const op = "map";
  checkAbelian(
    op,
    parts,
    "Use pow() on a diagonal tensor, or change blocks() and pass them to fromBlocks()",
  );
  if (typeof change !== "function")
    throw invalidArgument(op, "the first argument", "a function of core tensors", change);
  return scope(() => {
    const whole = permuted(op, parts);
    const operands = [whole, ...others.map((other) => aligned(op, whole, other)[1])];
    // Copies both ways, since the function may write to what it takes or keep what it returns.
    const result = change(...operands.map(({ data }) => data.clone()));
    checkTensor(op, "the function's result", result);
    checkShape(op, "the function's result", whole.data.shape, result);
    return { labels: whole.labels, structure: whole.structure, data: result.clone() };
  });
}

export function powEntries(parts: Parts, exponent: number, options: PowOptions): Parts {
  const op = "pow";
  checkNumber(op, "the exponent", exponent);
  checkOptions(op, options, ["minSingularValue"]);
  const { minSingularValue = 0 } = options;
  checkNumber(op, "minSingularValue", minSingularValue, 0);
  // With its outgoing leg first, a fermionic matrix holds the negatives of its odd entries.
  const directions = parts.structure.bonds.map(({ direction }) => direction).join();
  if (directions !== "in,out" && directions !== "out,in")
    checkAbelian(op, parts, "Only a matrix with one leg in and one out has powers of its entries");
  const twisted = directions === "out,in" ? [0] : [];
  const signs = { twisted, powers: [0, 1 / 2] } as const;
  return scope(() => {
    const { data } = signed(op, parts, { twisted, powers: [0, -1 / 2] });
    const base = exponent < 0 && isIntegral(data.dtype) ? data.astype("float64") : data;
    if (exponent >= 1 && minSingularValue === 0)
      return signed(op, { ...parts, data: pow(base, exponent) }, signs);
    // Dropped entries pass through the power as ones, which keeps it and its gradient finite.
    const isDropped = logicalOr(equal(base, 0), less(abs(base), minSingularValue));
    const [dropped, kept] = [isDropped, logicalNot(isDropped)].map((mask) =>
      mask.astype(base.dtype),
    );
    return signed(
      op,
      { ...parts, data: pow(base.mul(kept).add(dropped), exponent).mul(kept) },
      signs,
    );
  });
}
