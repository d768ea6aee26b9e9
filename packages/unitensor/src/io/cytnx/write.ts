/** The UniTensor record that released Cytnx opens. */

import { checkInteger, describe, invalidArgument } from "@unitensor/core-storage/validation";
import { scope } from "@unitensor/core-tensor";
import {
  CYTNX_MAGIC,
  cytnxTensorPieces,
  integers,
  type Pieces,
  utf8,
} from "@unitensor/interop/formats";
import { LegError } from "../../errors.js";
import type { Structure } from "../../structure/structure.js";
import { hasFermions, isZeroCharge } from "../../symmetry/symmetry.js";
import { cutOut, type SignedPatch } from "../../tensor/loose-blocks.js";
import { type Parts, permuted } from "../../tensor/parts.js";
import { bondPieces, checkKnown } from "./bonds.js";
import { CytnxBlocks, FORMS } from "./layout.js";

export interface SaveCytnxOptions {
  /** A UniTensor's name in Cytnx. Empty if left out. */
  readonly name?: string;
  /** How many of its first legs are rows. If left out, the leading incoming legs, or half of undirected ones. */
  readonly rowRank?: number;
}

function checkFits({ bonds, charge, size, symmetries }: Structure): void {
  symmetries.forEach(checkKnown);
  if (!isZeroCharge(charge))
    throw new LegError(
      "CHARGE_MISMATCH",
      `the tensor has the charge ${describe(charge)}, but Cytnx's have none. Put it on a leg of dimension 1.`,
    );
  if (new Set(bonds.map(({ direction }) => direction === "none")).size > 1)
    throw new LegError(
      "LEG_DIRECTION",
      "in Cytnx either all legs of a tensor have a direction, or none has.",
    );
  if (size === 0)
    throw new LegError(
      "CHARGE_MISMATCH",
      "the tensor has no block, and Cytnx's have at least one.",
    );
}

/** Cytnx's diagonal tensors have the same sectors, one by one, on both legs. */
function staysDiagonal({ diagonal, bonds }: Structure): boolean {
  return diagonal && JSON.stringify(bonds[0].sectors) === JSON.stringify(bonds[1].sectors);
}

function usualRowRank({ bonds, diagonal }: Structure): number {
  if (diagonal || bonds[0]?.direction === "none") return Math.floor(bonds.length / 2);
  const firstOut = bonds.findIndex(({ direction }) => direction === "out");
  return firstOut < 0 ? bonds.length : firstOut;
}

export function uniTensorPieces(op: string, given: Parts, options: SaveCytnxOptions): Pieces {
  checkFits(given.structure);
  return scope(() => {
    const parts = permuted(
      op,
      { ...given, data: given.data.detach() },
      undefined,
      staysDiagonal(given.structure),
    );
    const { structure } = parts;
    const { bonds, symmetries, diagonal } = structure;
    const { name = "", rowRank = usualRowRank(structure) } = options;
    if (typeof name !== "string") throw invalidArgument("the options", "name", "a string", name);
    if (checkInteger("the options", "rowRank", rowRank, 0) > bonds.length)
      throw invalidArgument("the options", "rowRank", `at most the ${bonds.length} legs`, rowRank);
    const isDense = symmetries.length === 0 || bonds.length === 0;
    const form = isDense ? FORMS.dense : hasFermions(symmetries) ? FORMS.fermionic : FORMS.block;
    const isTagged = bonds.some(({ direction }) => direction !== "none");
    const isBraKet =
      isTagged && bonds.every(({ direction }, axis) => (direction === "in") === axis < rowRank);
    const layout = new CytnxBlocks(structure);
    const positions = layout.allPositions();
    const blocks = cutOut(
      op,
      parts,
      positions.map((at) => layout.patchAt(at, diagonal) as SignedPatch),
    );
    const [title, ...labels] = [name, ...parts.labels].map(utf8);
    const words = (values: readonly number[]): Uint8Array =>
      integers(...values.map((value) => [8, value] as const));
    return [
      integers(
        [4, CYTNX_MAGIC.unitensor],
        [4, form],
        [1, Number(isBraKet)],
        [1, Number(isTagged)],
        [1, Number(diagonal)],
        [8, rowRank],
        [4, title.length],
      ),
      title,
      words([bonds.length, ...labels.map(({ length }) => length)]),
      ...labels,
      ...bonds.flatMap(bondPieces),
      ...(isDense ? [] : [words([positions.length]), ...positions.map(words)]),
      ...blocks.flatMap(cytnxTensorPieces),
      // No sign is pending.
      new Uint8Array(form === FORMS.fermionic ? blocks.length : 0),
    ];
  });
}
