import { checkLength, LimitError } from "@unitensor/core-storage";
import { describe } from "@unitensor/core-storage/validation";
import { LegError, notAbelian } from "../errors.js";
import { LruCache } from "../runtime/lru-cache.js";
import {
  type Charge,
  groupName,
  isZeroCharge,
  type Symmetry,
  spinOf,
  zeroCharge,
} from "../symmetry/symmetry.js";
import { allowedBlocks, leavesOf } from "./blocks.js";
import type { Bond } from "./bond.js";
import { type Block, diagonalLayout, type Layout, layoutOf, measureBlock } from "./layout.js";
import { BlockPattern } from "./pattern.js";
import { coupledSide, sideByCharge, sideFacing } from "./side.js";

const MAX_RANK = 64;

const patterns = new LruCache<BlockPattern>(2 ** 16);
const structures = new LruCache<Structure>(2 ** 15);
let nextId = 0;

/** Equal for structures that have the same blocks, whatever their dimensions. */
export function patternKey({ symmetries, bonds, charge }: Structure): string {
  const legs = bonds.map(({ sign, space }) => `${sign}${space.chargesKey}`);
  return `${groupName(symmetries)}/${charge}/${legs.join("/")}`;
}

/**
 * The blocks in which incoming minus outgoing charge is `charge`. The first half of the legs make
 * the rows, so that a product or a factorisation across that cut needs no copy.
 */
function storedPattern(op: string, { symmetries, bonds, charge }: Structure): BlockPattern {
  const legs = bonds.map(({ sign, space }) => ({
    sign,
    charges: space.sectors.map((sector) => sector.charge),
  }));
  const blocks = {
    symmetries,
    legs,
    sectors: leavesOf(allowedBlocks(op, symmetries, bonds, charge)),
  };
  const rowAxes = [...bonds.keys()];
  const columnAxes = rowAxes.splice(Math.ceil(bonds.length / 2));
  const { side: rows } = sideByCharge(op, symmetries, coupledSide(op, blocks, rowAxes));
  return new BlockPattern(op, symmetries, rows, sideFacing(op, blocks, columnAxes, rows, rowAxes));
}

/** All about a tensor but its labels and values: which blocks exist, and where in its flat data. */
export class Structure {
  /** Never reused, so it can stand for the structure in the key of a plan. */
  readonly id: number = nextId++;
  readonly symmetries: readonly Symmetry[];
  readonly bonds: readonly Bond[];
  readonly charge: Charge;
  /** Only the diagonal of each block is stored, and `blocks` gives each the strides `[1, 0]`. */
  readonly diagonal: boolean;
  readonly pattern: BlockPattern;
  readonly layout: Layout;
  /** The length of the flat data. */
  readonly size: number;
  readonly weight: number;
  #blocks: Block[] | undefined;

  private constructor(
    op: string,
    symmetries: readonly Symmetry[],
    bonds: readonly Bond[],
    charge: Charge,
    diagonal = false,
  ) {
    this.symmetries = symmetries;
    this.bonds = Object.freeze([...bonds]);
    this.charge = Object.freeze([...charge]);
    this.diagonal = diagonal;
    if (spinOf(symmetries, charge) !== 0)
      throw notAbelian(
        op,
        `a tensor is invariant, and so cannot have the charge ${describe(charge)}`,
        "Put that spin on a leg of one multiplet",
      );
    this.pattern = patterns.get(patternKey(this), () => storedPattern(op, this));
    const layout = layoutOf(this.pattern, bonds);
    this.layout = diagonal ? diagonalLayout(layout) : layout;
    this.size = this.layout.size;
    this.weight = this.pattern.weight;
    checkLength(op, this.size);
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
    return structures.get(key, () => new Structure(op, symmetries, bonds, charge));
  }

  /** The structure of a diagonal matrix between two legs that could be joined. */
  static diagonal(first: Bond, second = first.flip()): Structure {
    const { symmetries } = first;
    return structures.get(
      `diagonal/${first.key}/${second.key}`,
      () => new Structure("diagonal", symmetries, [first, second], zeroCharge(symmetries), true),
    );
  }

  /** The same legs and charge, with whole blocks. */
  whole(op: string): Structure {
    return this.diagonal ? this.withBonds(op, this.bonds) : this;
  }

  /** Other legs with the same charge. */
  withBonds(op: string, bonds: readonly Bond[]): Structure {
    return Structure.of(op, this.symmetries, bonds, this.charge);
  }

  /** As the pattern numbers them, which without SU(2) is ascending by sectors. */
  get blocks(): readonly Block[] {
    this.#blocks ??= this.pattern.sectors.map((sectors, block) => {
      const [shape, strides] = [sectors.slice(), sectors.slice()];
      const offset = measureBlock(this.layout, block, shape, strides);
      return { number: block, sectors, shape, strides, offset };
    });
    return this.#blocks;
  }

  /** Whether this is a bare number, which combines with tensors of any symmetry. */
  get isNumber(): boolean {
    return this.bonds.length === 0 && isZeroCharge(this.charge);
  }

  /** The block with these sectors, if the charges allow one. They are abelian. */
  find(sectors: readonly number[]): Block | undefined {
    return this.blocks[this.pattern.finder()(sectors)];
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
  structures.clear();
  patterns.clear();
}
