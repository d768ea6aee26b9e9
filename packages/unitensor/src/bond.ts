import { checkLength } from "@unitensor/core-storage";
import {
  checkArray,
  checkInteger,
  checkOptions,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import {
  type Charge,
  checkCharge,
  checkSymmetries,
  compareLists,
  groupName,
  type Symmetry,
} from "./symmetry.js";

export type Direction = "in" | "out" | "none";

/** `dim` states that share a charge. */
export interface Sector {
  readonly charge: Charge;
  readonly dim: number;
}

/** A plain bond has a `dim`. A symmetric one has a direction, `symmetries` and `sectors`. */
export type BondOptions =
  | { readonly dim: number; readonly direction?: Direction }
  | {
      readonly direction: "in" | "out";
      readonly symmetries: readonly Symmetry[];
      /** In any order, and a charge may repeat. */
      readonly sectors: readonly Sector[];
    };

/** Consecutive states of one charge, as they lie along a dense axis. */
export interface Run {
  readonly start: number;
  readonly dim: number;
}

/** All states of one charge, which a block holds together, in the order of their runs. */
export interface MergedSector extends Sector {
  readonly runs: readonly Run[];
}

/** The states of a bond, without its direction. */
export interface Space {
  /** Equal for spaces whose states have the same charges, one by one. */
  readonly key: string;
  /** One for each charge, ascending. Blocks name sectors by their position here. */
  readonly sectors: readonly MergedSector[];
}

function spaceOf(symmetries: readonly Symmetry[], sectors: readonly Sector[]): Space {
  const runs: { charge: Charge; start: number; dim: number }[] = [];
  let start = 0;
  for (const { charge, dim } of sectors) {
    const last = runs.at(-1);
    if (last && compareLists(last.charge, charge) === 0) last.dim += dim;
    else runs.push({ charge, start, dim });
    start += dim;
  }
  const merged: { charge: Charge; dim: number; runs: Run[] }[] = [];
  for (const run of runs.toSorted((a, b) => compareLists(a.charge, b.charge))) {
    let last = merged.at(-1);
    if (last === undefined || compareLists(last.charge, run.charge) !== 0) {
      last = { charge: run.charge, dim: 0, runs: [] };
      merged.push(last);
    }
    last.dim += run.dim;
    last.runs.push(run);
  }
  return { key: `${groupName(symmetries)}|${sectorsKey(runs)}`, sectors: merged };
}

function sectorsKey(sectors: readonly Sector[]): string {
  return sectors.map(({ charge, dim }) => `${charge}:${dim}`).join(" ");
}

const opposite = { in: "out", out: "in", none: "none" } as const;
const MAX_SHOWN_SECTORS = 12;

/** The states along one leg of a tensor, with their charges and a direction. Made by {@link bond}. */
export class Bond {
  readonly direction: Direction;
  readonly symmetries: readonly Symmetry[];
  /** As they were given, with reduced charges. A plain bond has one, whose charge is `[]`. */
  readonly sectors: readonly Sector[];
  /** The number of states. */
  readonly dim: number;
  readonly #space: Space;
  readonly #key: string;
  #flipped: Bond | undefined;

  /** @internal */
  constructor(
    direction: Direction,
    symmetries: readonly Symmetry[],
    sectors: readonly Sector[],
    space = spaceOf(symmetries, sectors),
  ) {
    this.direction = direction;
    this.symmetries = symmetries;
    this.sectors = Object.freeze(
      sectors.map(({ charge, dim }) => Object.freeze({ charge: Object.freeze([...charge]), dim })),
    );
    this.dim = sectors.reduce((sum, { dim }) => sum + dim, 0);
    this.#space = space;
    this.#key = `${direction}|${groupName(symmetries)}|${sectorsKey(sectors)}`;
    Object.freeze(this);
  }

  /** @internal */
  get space(): Space {
    return this.#space;
  }

  /**
   * Equal for bonds that nothing public tells apart.
   *
   * @internal
   */
  get key(): string {
    return this.#key;
  }

  /**
   * How the charges count in the balance of a block.
   *
   * @internal
   */
  get sign(): number {
    return this.direction === "out" ? -1 : 1;
  }

  /** The bond that this one contracts with: the other direction, and the same charges. */
  flip(): Bond {
    if (this.#flipped === undefined) {
      this.#flipped = new Bond(
        opposite[this.direction],
        this.symmetries,
        this.sectors,
        this.#space,
      );
      this.#flipped.#flipped = this;
    }
    return this.#flipped;
  }

  /** Whether both have the same direction and symmetries, and the same charge on every state. */
  equals(other: Bond): boolean {
    return (
      this.direction === checkBond("equals", other).direction &&
      this.#space.key === other.#space.key
    );
  }

  /** Such as `in, dim 3, U1: (1) x 1, (-1) x 2`. */
  toString(): string {
    const head = `${this.direction === "none" ? "undirected" : this.direction}, dim ${this.dim}`;
    if (this.symmetries.length === 0) return head;
    const shown = this.sectors
      .slice(0, MAX_SHOWN_SECTORS)
      .map(({ charge, dim }) => `(${charge}) x ${dim}`);
    if (this.sectors.length > MAX_SHOWN_SECTORS) shown.push("...");
    return `${head}, ${groupName(this.symmetries)}: ${shown.join(", ")}`;
  }
}

export function checkBond(op: string, value: Bond): Bond {
  if (value instanceof Bond) return value;
  throw invalidArgument(op, "a bond", "made by bond()", value);
}

export function plainBond(dim: number, direction: Direction = "none"): Bond {
  return new Bond(direction, Object.freeze([]), dim === 0 ? [] : [{ charge: [], dim }]);
}

/**
 * Describes a leg.
 *
 * @example
 * const plain = bond({ dim: 4 });
 * const spin = bond({
 *   direction: "in",
 *   symmetries: [U1],
 *   sectors: [{ charge: [1], dim: 1 }, { charge: [-1], dim: 1 }],
 * });
 */
export function bond(options: BondOptions): Bond {
  const op = "bond";
  const given: {
    dim?: number;
    direction?: Direction;
    symmetries?: readonly Symmetry[];
    sectors?: readonly Sector[];
  } = options;
  checkOptions(op, given, ["dim", "direction", "symmetries", "sectors"]);
  const { dim, direction = "none", sectors } = given;
  if (!["in", "out", "none"].includes(direction))
    throw invalidArgument(op, "direction", '"in", "out" or "none"', direction);
  if (sectors === undefined && given.symmetries === undefined) {
    checkLength(op, checkInteger(op, "dim", dim, 1));
    return plainBond(dim as number, direction);
  }
  if (dim !== undefined) throw invalidArgument(op, "dim", "left out where sectors give it", dim);
  const symmetries = checkSymmetries(op, given.symmetries as readonly Symmetry[]);
  if (direction === "none" && symmetries.length > 0) {
    throw invalidArgument(
      op,
      "the direction of a symmetric bond",
      '"in" or "out"',
      given.direction,
    );
  }
  checkArray(op, "sectors", sectors);
  if (!sectors?.length)
    throw invalidArgument(op, "sectors", "a list of at least one { charge, dim }", sectors);
  const checked = Array.from(sectors, (sector) => {
    checkOptions(op, sector, ["charge", "dim"]);
    return {
      charge: checkCharge(op, symmetries, sector.charge),
      dim: checkInteger(op, "a sector's dim", sector.dim, 1),
    };
  });
  const result = new Bond(direction, symmetries, checked);
  checkLength(op, result.dim);
  return result;
}
