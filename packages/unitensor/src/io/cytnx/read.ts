/** Cytnx's UniTensor record, of either generation. */
import { describe } from "@unitensor/core-storage/validation";
import { LimitError, scope, type Tensor } from "@unitensor/core-tensor";
import {
  beginCytnxRecord,
  checkFileRank,
  corrupt,
  type Reader,
  readCytnxTensor,
  unsupported,
} from "@unitensor/interop/formats";
import { allowedBlocks } from "../../structure/blocks.js";
import type { Bond } from "../../structure/bond.js";
import { checkTwoLabels } from "../../structure/legs.js";
import { Structure } from "../../structure/structure.js";
import {
  commonSymmetries,
  hasFermions,
  type Symmetry,
  zeroCharge,
} from "../../symmetry/symmetry.js";
import { legsOf } from "../../tensor/factories.js";
import { assemble, type SignedPatch } from "../../tensor/loose-blocks.js";
import type { Parts } from "../../tensor/parts.js";
import { type UniTensor, wrap } from "../../tensor/unitensor.js";
import { MIN_BOND_BYTES, readBond, readSymmetry, SYMMETRY_BYTES } from "./bonds.js";
import { CytnxBlocks, FORMS } from "./layout.js";

const MIN_TENSOR_BYTES = 40;
/** Blocks that a file leaves out are zeros. This keeps a small file from claiming a vast tensor. */
const MAX_ABSENT = { elements: 2 ** 24, blocks: 2 ** 14 } as const;

function checkAbsent(what: keyof typeof MAX_ABSENT, count: number): void {
  if (count > MAX_ABSENT[what])
    throw new LimitError(
      "LIMIT_EXCEEDED",
      `the file leaves out ${count} ${what} of its tensor, but the limit is ${MAX_ABSENT[what]}.`,
    );
}

/** A diagonal tensor stays one if its legs could be joined with each other. */
function legsFor(
  op: string,
  labels: readonly string[],
  bonds: readonly Bond[],
  isDiagonal: boolean,
  symmetries?: readonly Symmetry[],
): Omit<Parts, "data"> {
  if (isDiagonal && bonds.length !== 2) throw corrupt(`a diagonal tensor has ${bonds.length} legs`);
  if (isDiagonal && bonds[0].flip().equals(bonds[1]))
    return {
      labels: checkTwoLabels(op, labels),
      structure: Structure.diagonal(bonds[0], bonds[1]),
    };
  return legsOf(op, { labels, bonds, symmetries });
}

function readBlocks(
  reader: Reader,
  form: number,
  rank: number,
): { positions: number[][]; arrays: Tensor[]; flips: number[] } {
  if (form === FORMS.dense) {
    const array = readCytnxTensor(reader);
    return { positions: [Array(rank).fill(0)], arrays: [array], flips: [] };
  }
  const count = reader.unsigned(8);
  const positions = reader.list(count, 8 * rank + MIN_TENSOR_BYTES, () =>
    reader.list(rank, 8, () => reader.unsigned(8)),
  );
  const arrays = positions.map(() => readCytnxTensor(reader));
  return {
    positions,
    arrays,
    flips: form === FORMS.fermionic ? positions.map(() => reader.unsigned(1)) : [],
  };
}

export function readUniTensor(
  op: string,
  reader: Reader,
): { value: UniTensor; name: string; rowRank: number } {
  const isVersioned = beginCytnxRecord(reader, "unitensor");
  const form = reader.signed(4);
  if (!Object.values<number>(FORMS).includes(form))
    throw unsupported(
      `the UniTensor has the form ${form}, which is void, retired or unknown. In Cytnx, save it again as a dense or block one.`,
    );
  // The two flags before it follow from the bonds.
  const isDiagonal = reader.bytes(3)[2] !== 0;
  const rowRank = reader.signed(8);
  const name = reader.text(reader.unsigned(4));
  const rank = checkFileRank(reader.unsigned(8));
  if (rowRank < 0 || rowRank > rank)
    throw corrupt(`its row rank is ${rowRank}, but it has ${rank} legs`);
  const labels = reader
    .list(rank, 8, () => reader.unsigned(8))
    .map((length) => reader.text(length));
  const bonds = reader.list(rank, MIN_BOND_BYTES, () => readBond(reader));
  const listsSymmetries = isVersioned && rank === 0 && form !== FORMS.dense;
  const symmetries = listsSymmetries
    ? reader.list(reader.unsigned(8), SYMMETRY_BYTES, () => readSymmetry(reader))
    : undefined;
  if (bonds.some((leg) => (leg.symmetries.length === 0) !== (form === FORMS.dense)))
    throw corrupt("its bonds do not fit its form");
  if (form === FORMS.block && bonds.some((leg) => hasFermions(leg.symmetries)))
    throw unsupported(
      "the tensor has fermionic bonds but is not of the fermionic form, so its signs are unknown.",
    );

  const value = scope(() => {
    const { positions, arrays, flips } = readBlocks(reader, form, rank);
    const group = commonSymmetries(op, bonds, (axis) => `bond ${axis}`);
    if (!isDiagonal)
      checkAbsent(
        "blocks",
        allowedBlocks(op, group, bonds, zeroCharge(group)).count - arrays.length,
      );
    const legs = legsFor(op, labels, bonds, isDiagonal, symmetries);
    const layout = new CytnxBlocks(legs.structure);
    const patches = positions.map((at, i): SignedPatch => {
      const patch = layout.patchAt(at, isDiagonal);
      if (patch === undefined)
        throw corrupt(`its bonds allow no block at the sectors ${describe(at)}`);
      if (rank === 0 ? arrays[i].size !== 1 : String(arrays[i].shape) !== String(patch.shape))
        throw corrupt(
          `a block has the shape ${describe(arrays[i].shape)}, but its bonds give it ${describe(patch.shape)}`,
        );
      return { ...patch, sign: flips[i] ? -1 : 1 };
    });
    if (new Set(positions.map(String)).size < positions.length)
      throw corrupt("it lists a block twice");
    checkAbsent(
      "elements",
      arrays.reduce((rest, { size }) => rest - size, legs.structure.size),
    );
    return wrap({ ...legs, data: assemble(op, legs.structure, patches, arrays, "float64") });
  });
  return { value, name, rowRank };
}
