/** Reads and replaces a tensor's entries and blocks, and applies functions to them. */

import { isIntegral } from "@unitensor/core-storage";
import { sizeOf } from "@unitensor/core-storage/backend";
import {
  checkArray,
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
  split,
  type Tensor,
  zeros,
} from "@unitensor/core-tensor";
import { LegError, notAbelian } from "../errors.js";
import { planToDense, planToDiagonal } from "../plans/dense.js";
import { checkState } from "../structure/bond.js";
import { type Block, positionIn } from "../structure/layout.js";
import { valuesOf } from "../structure/legs.js";
import { type Location, locate, sectorOf } from "../structure/space.js";
import { type Charge, checkCharge, hasSpin } from "../symmetry/symmetry.js";
import {
  checkShape,
  checkTensor,
  FACTORY_KEYS,
  firstPast,
  legsOf,
  placed,
  type UniTensorOptions,
} from "./factories.js";
import { assemble } from "./loose-blocks.js";
import { converted, summandsOf } from "./multiplets.js";
import { aligned, type Parts, permuted, signed } from "./parts.js";

/** The entries that have one charge on each leg. Along a leg, they keep the order of the dense form. */
export interface ChargeBlock<L extends string = string> {
  readonly charges: Readonly<Record<L, Charge>>;
  /** With `SU2`, one for each choice of multiplets. */
  readonly values: Tensor;
  /** With `SU2`: the doubled spins on the inner lines of its fusion tree. It is needed where the charges allow several. */
  readonly tree?: readonly number[];
}

export interface PowOptions {
  /** Entries of a smaller magnitude become zero. */
  readonly minSingularValue?: number;
}

type LabelledStructure = Omit<Parts, "data">;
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

function forbidden(op: string, { structure }: LabelledStructure, subject: string): LegError {
  const spins = hasSpin(structure.symmetries) ? "its spins couple to no singlet, or " : "";
  return new LegError(
    "FORBIDDEN_ENTRY",
    `${op}: ${subject} can only be zero, since ${spins}its incoming minus outgoing charge is not ${describe(structure.charge)}.`,
  );
}

function spliced(parts: Parts, start: number, values: Tensor): Parts {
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

function findBlock(
  op: string,
  legs: LabelledStructure,
  charges: Readonly<Record<string, Charge>>,
  tree?: ChargeBlock["tree"],
): Block {
  const { labels, structure } = legs;
  const sectors = valuesOf(op, labels, charges).map((charge, axis) => {
    const leg = structure.bonds[axis];
    const sector = sectorOf(leg.space, checkCharge(op, structure.symmetries, charge));
    if (sector >= 0) return sector;
    throw new LegError(
      "CHARGE_MISMATCH",
      `${op}: leg ${describe(labels[axis])} is (${leg}), and so has no states of the charge ${describe(charge)}.`,
    );
  });
  const numbers = structure.pattern.blocksWith(sectors);
  if (numbers.length === 0) throw forbidden(op, legs, `the block of ${describe(charges)}`);
  const trees = numbers.map((block) => structure.pattern.innerSpinsOf(block));
  if (tree === undefined && trees.length > 1)
    throw notAbelian(
      op,
      `the charges ${describe(charges)} have a block for each of the fusion trees ${describe(trees)}`,
      "Use blocks() and fromBlocks(), in which each block names its tree",
    );
  const found = trees.findIndex((own) => JSON.stringify(own) === JSON.stringify(tree ?? own));
  if (found < 0) throw invalidArgument(op, "a block's tree", `one of ${describe(trees)}`, tree);
  return structure.blocks[numbers[found]];
}

/** The stored rows of a block, which begin at `start`, cut into the columns before it, its own and those after. */
function rowsOf({ structure, data }: Parts, block: Block): { start: number; pieces: Tensor[] } {
  const { pattern, layout } = structure;
  const { index, matrix } = pattern.columnOf[block.number];
  const [before, length] = [layout.columns.starts[index], layout.columns.sizes[matrix]];
  const rowRank = pattern.rows.legs.length;
  const [height, width] = [block.shape.slice(0, rowRank), block.shape.slice(rowRank)].map(sizeOf);
  const start = block.offset - before;
  const rows = data.slice(`${start}:${start + height * length}`).reshape([height, length]);
  return { start, pieces: split(rows, [before, width, length - before - width], { axis: 1 }) };
}

function valuesIn(parts: Parts, block: Block): Tensor {
  return rowsOf(parts, block).pieces[1].clone().reshape(block.shape);
}

export function getBlock(parts: Parts, charges: Readonly<Record<string, Charge>>): Tensor {
  return scope(() => {
    const whole = permuted("block", parts);
    return valuesIn(whole, findBlock("block", whole, charges));
  });
}

export function listBlocks(parts: Parts): ChargeBlock[] {
  return scope(() => {
    const whole = permuted("blocks", parts);
    const { blocks, bonds, symmetries, pattern } = whole.structure;
    return blocks.map((block) => ({
      charges: Object.fromEntries(
        parts.labels.map((label, axis) => [
          label,
          [...bonds[axis].space.sectors[block.sectors[axis]].charge],
        ]),
      ),
      values: valuesIn(whole, block),
      ...(hasSpin(symmetries) && { tree: pattern.innerSpinsOf(block.number) }),
    }));
  });
}

/** Checks a block that a user gives, and returns its place. */
function givenBlock(
  op: string,
  legs: LabelledStructure,
  { charges, values, tree }: ChargeBlock,
): Block {
  const block = findBlock(op, legs, charges, tree);
  checkTensor(op, "a block's values", values);
  checkShape(op, `the block of ${describe(charges)}`, block.shape, values);
  return block;
}

export function withBlock(parts: Parts, given: ChargeBlock): Parts {
  const op = "withBlock";
  return scope(() => {
    const whole = permuted(op, parts);
    const { start, pieces } = rowsOf(whole, givenBlock(op, whole, given));
    const values = given.values.reshape(pieces[1].shape);
    return onBehalfOf(op, () =>
      spliced(whole, start, concat(pieces.with(1, values), { axis: 1 }).reshape([-1])),
    );
  });
}

export function partsFromBlocks(blocks: readonly ChargeBlock[], options: UniTensorOptions): Parts {
  const op = "UniTensor.fromBlocks";
  checkArray(op, "the blocks", blocks);
  checkOptions(op, options, FACTORY_KEYS);
  const legs = legsOf(op, options);
  const data = scope(() => {
    const given = new Map<Block, Tensor>();
    for (const entry of blocks) {
      checkOptions(op, entry, ["charges", "values", "tree"]);
      const block = givenBlock(op, legs, entry);
      if (given.has(block))
        throw invalidArgument(op, "each block's charges", "listed once", entry.charges);
      given.set(block, entry.values.clone());
    }
    const { dtype, device } = options;
    const joined = onBehalfOf(op, () =>
      given.size > 0
        ? assemble(op, legs.structure, [...given.keys()], [...given.values()])
        : zeros([legs.structure.size], { dtype, device }),
    );
    return placed(op, joined, options);
  });
  return { ...legs, data };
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
