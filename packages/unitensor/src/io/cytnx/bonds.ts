/** Cytnx's Symmetry and Bond records. */

import {
  beginCytnxRecord,
  CYTNX_MAGIC,
  corrupt,
  integers,
  type Pieces,
  type Reader,
  unsupported,
} from "@unitensor/interop/formats";
import { notAbelian } from "../../errors.js";
import { type Bond, bond, type Direction } from "../../structure/bond.js";
import {
  FermionNumber,
  FermionParity,
  SU2,
  type Symmetry,
  U1,
  Zn,
} from "../../symmetry/symmetry.js";

export const SYMMETRY_BYTES = 12;
export const MIN_BOND_BYTES = 28;

const ZN = 0;
/** Each with its `stype`, and the `n` that Cytnx writes for it. */
const NAMED: readonly (readonly [Symmetry, number, number])[] = [
  [U1, -1, 1],
  [FermionParity, -2, -2],
  [FermionNumber, -3, -1],
];
/** From −1 to 1. */
const DIRECTIONS: readonly Direction[] = ["in", "none", "out"];

export function readSymmetry(reader: Reader): Symmetry {
  beginCytnxRecord(reader, "symmetry");
  const [type, n] = [reader.signed(4), reader.signed(4)];
  const symmetry = type === ZN ? Zn(n) : NAMED.find(([, known]) => known === type)?.[0];
  if (symmetry) return symmetry;
  throw unsupported(`the file has a symmetry of the unknown type ${type}.`);
}

export function checkKnown(symmetry: Symmetry): void {
  if (symmetry === SU2)
    throw notAbelian("saveCytnx", "a file is of no use to Cytnx", "Use save(), or write toDense()");
}

export function symmetryPieces(symmetry: Symmetry): Pieces {
  checkKnown(symmetry);
  const { name, modulus } = symmetry;
  const [, type, n] = NAMED.find(([known]) => known.name === name) ?? [name, ZN, modulus];
  return [integers([4, CYTNX_MAGIC.symmetry], [4, type], [4, n])];
}

/** Without degeneracies, the count is that of the states, and each has its own charges. */
export function readBond(reader: Reader): Bond {
  beginCytnxRecord(reader, "bond");
  const [hasDegeneracies, count] = [reader.signed(4) !== 0, reader.unsigned(8)];
  const direction = DIRECTIONS[reader.signed(4) + 1];
  if (direction === undefined) throw corrupt("a bond has an unknown direction");
  const width = reader.unsigned(8);
  const charges =
    width === 0
      ? []
      : reader.list(count, 8 * width, () => reader.list(width, 8, () => reader.signed(8)));
  const dims = hasDegeneracies ? reader.list(count, 8, () => reader.unsigned(8)) : undefined;
  const symmetries = reader.list(width, SYMMETRY_BYTES, () => readSymmetry(reader));
  if (width === 0)
    return bond({ direction, dim: dims?.reduce((sum, dim) => sum + dim, 0) ?? count });
  return bond({
    direction: direction as "in",
    symmetries,
    sectors: charges.map((charge, i) => ({ charge, dim: dims?.[i] ?? 1 })),
  });
}

export function bondPieces({ direction, symmetries, sectors, dim }: Bond): Pieces {
  const isPlain = symmetries.length === 0;
  const lists = isPlain
    ? []
    : [...sectors.flatMap(({ charge }) => charge), ...sectors.map((sector) => sector.dim)];
  return [
    integers(
      [4, CYTNX_MAGIC.bond],
      [4, isPlain ? 0 : 1],
      [8, isPlain ? dim : sectors.length],
      [4, DIRECTIONS.indexOf(direction) - 1],
      [8, symmetries.length],
    ),
    ...lists.map((value) => integers([8, value])),
    ...symmetries.flatMap(symmetryPieces),
  ];
}
