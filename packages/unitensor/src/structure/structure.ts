import { LimitError } from "@unitensor/core-storage";
import { describe } from "@unitensor/core-storage/validation";
import { LegError } from "../errors.js";
import { LruCache } from "../runtime/lru-cache.js";
import {
  type Charge,
  compareLists,
  groupName,
  isZeroCharge,
  type Symmetry,
  zeroCharge,
} from "../symmetry/symmetry.js";
import { allowedBlocks, type Block } from "./blocks.js";
import type { Bond } from "./bond.js";
import { bisect } from "./space.js";

const MAX_RANK = 64;

/** What a structure weighs in the cache besides its blocks. */
const BASE_WEIGHT = 16;
const interned = new LruCache<Structure>(2 ** 15);
let nextId = 0;

/** All about a tensor but its labels and values: which blocks exist, and where in its flat data. */
export class Structure {
  /** Never reused, so it can stand for the structure in the key of a plan. */
  readonly id: number = nextId++;
  readonly symmetries: readonly Symmetry[];
  readonly bonds: readonly Bond[];
  readonly charge: Charge;
  /** Only the diagonal of each block is stored, and `blocks` gives each the strides `[1, 0]`. */
  readonly diagonal: boolean;
  readonly blocks: readonly Block[];
  /** The length of the flat data. */
  readonly size: number;

  private constructor(
    symmetries: readonly Symmetry[],
    bonds: readonly Bond[],
    charge: Charge,
    diagonal: boolean,
    layout: { blocks: Block[]; size: number },
  ) {
    this.symmetries = symmetries;
    this.bonds = Object.freeze([...bonds]);
    this.charge = Object.freeze([...charge]);
    this.diagonal = diagonal;
    this.blocks = layout.blocks;
    this.size = layout.size;
  }

  /** The structure for bonds that all have `symmetries`. Errors speak in the name of `op`. */
  static of(
    op: string,
    symmetries: readonly Symmetry[],
    bonds: readonly Bond[],
    charge: Charge,
  ): Structure {
    if (bonds.length > MAX_RANK) {
      throw new LimitError(
        "LIMIT_EXCEEDED",
        `${op}: the tensor would have ${bonds.length} legs, but the most is ${MAX_RANK}.`,
      );
    }
    const key = `${groupName(symmetries)}/${charge}/${bonds.map((leg) => leg.key).join("/")}`;
    return interned.get(
      key,
      () =>
        new Structure(
          symmetries,
          bonds,
          charge,
          false,
          allowedBlocks(op, symmetries, bonds, charge),
        ),
    );
  }

  /** The structure of a diagonal matrix between two legs that could be joined. */
  static diagonal(first: Bond, second = first.flip()): Structure {
    return interned.get(`diagonal/${first.key}/${second.key}`, () => {
      let size = 0;
      const blocks = first.space.sectors.map(({ dim }, i): Block => {
        size += dim;
        return { sectors: [i, i], shape: [dim, dim], strides: [1, 0], offset: size - dim };
      });
      return new Structure(first.symmetries, [first, second], zeroCharge(first.symmetries), true, {
        blocks,
        size,
      });
    });
  }

  /** The same legs and charge, with whole blocks. */
  whole(op: string): Structure {
    return this.diagonal ? this.withBonds(op, this.bonds) : this;
  }

  /** Other legs with the same charge. */
  withBonds(op: string, bonds: readonly Bond[]): Structure {
    return Structure.of(op, this.symmetries, bonds, this.charge);
  }

  get weight(): number {
    return BASE_WEIGHT + this.blocks.length;
  }

  /** Whether this is a bare number, which combines with tensors of any symmetry. */
  get isNumber(): boolean {
    return this.bonds.length === 0 && isZeroCharge(this.charge);
  }

  /** The block with these sectors, which the charges must allow. Given those of only the first legs, the first such block. */
  block(sectors: readonly number[]): Block {
    const { blocks } = this;
    return blocks[bisect(blocks.length, (i) => compareLists(sectors, blocks[i].sectors) > 0)];
  }

  /** The block with these sectors, if the charges allow one. */
  find(sectors: readonly number[]): Block | undefined {
    const block = this.block(sectors) as Block | undefined;
    return block && compareLists(block.sectors, sectors) === 0 ? block : undefined;
  }
}

export function sameCharge(a: Structure, b: Structure): boolean {
  if (a === b || (a.isNumber && b.isNumber)) return true;
  return (
    groupName(a.symmetries) === groupName(b.symmetries) && String(a.charge) === String(b.charge)
  );
}

export function checkSameCharge(op: string, a: Structure, b: Structure): void {
  if (sameCharge(a, b)) return;
  throw new LegError(
    "CHARGE_MISMATCH",
    `${op}: the first tensor has the charge ${describe(a.charge)} and the second ` +
      `${describe(b.charge)}, but both must have the same.`,
  );
}

export function clearStructures(): void {
  interned.clear();
}
