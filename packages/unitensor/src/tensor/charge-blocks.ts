/** Reads and replaces a tensor's blocks, by the charges on its legs. */

import { sizeOf } from "@unitensor/core-storage/backend";
import {
  checkArray,
  checkOptions,
  describe,
  invalidArgument,
  onBehalfOf,
} from "@unitensor/core-storage/validation";
import { concat, scope, split, type Tensor, zeros } from "@unitensor/core-tensor";
import { LegError, notAbelian } from "../errors.js";
import type { Block } from "../structure/layout.js";
import { valuesOf } from "../structure/legs.js";
import { sectorOf } from "../structure/space.js";
import { type Charge, checkCharge, hasSpin } from "../symmetry/symmetry.js";
import { forbidden, type LabelledStructure, spliced } from "./entries.js";
import {
  checkShape,
  checkTensor,
  FACTORY_KEYS,
  legsOf,
  placed,
  type UniTensorOptions,
} from "./factories.js";
import { assemble } from "./loose-blocks.js";
import { type Parts, permuted } from "./parts.js";

/** The entries that have one charge on each leg. Along a leg, they keep the order of the dense form. */
export interface ChargeBlock<L extends string = string> {
  readonly charges: Readonly<Record<L, Charge>>;
  /** With `SU2`, one for each choice of multiplets. */
  readonly values: Tensor;
  /** With `SU2`: the doubled spins on the inner lines of its fusion tree. It is needed where the charges allow several. */
  readonly tree?: readonly number[];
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
