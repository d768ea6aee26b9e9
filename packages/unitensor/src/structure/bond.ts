import { checkLength, ShapeError } from "@unitensor/core-storage";
import {
  checkArray,
  checkInteger,
  checkNoOptions,
  checkOptions,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import { LegError } from "../errors.js";
import { LruCache } from "../runtime/lru-cache.js";
import {
  type Charge,
  checkCharge,
  checkSymmetries,
  commonSymmetries,
  compareLists,
  groupName,
  hasFermions,
  isOdd,
  negatedCharge,
  type Symmetry,
} from "../symmetry/symmetry.js";
import { checkBlockCount } from "./blocks.js";
import {
  countStates,
  fuseSectors,
  locate,
  type Sector,
  type Space,
  sectorOf,
  sectorsKey,
  spaceOf,
  unitSectors,
} from "./space.js";

export type Direction = "in" | "out" | "none";

/** A plain bond has a `dim`. A symmetric one has a direction, `symmetries` and `sectors`. */
export type BondOptions =
  | { readonly dim: number; readonly direction?: Direction }
  | {
      readonly direction: "in" | "out";
      readonly symmetries: readonly Symmetry[];
      /** In any order, and a charge may repeat. */
      readonly sectors: readonly Sector[];
    };

/** What a fused bond remembers. */
export interface Fusion {
  readonly bonds: readonly Bond[];
  /** Those of the legs that were fused, if it was made from a tensor's. */
  readonly labels: readonly string[] | undefined;
  /**
   * Whether the parts that point against the bond are twisted in it. Of two fermionic legs that are
   * joined, one must be, for the sum to equal that over their parts.
   */
  readonly twisted: boolean;
}

export const opposite = { in: "out", out: "in", none: "none" } as const;
const MAX_SHOWN_SECTORS = 12;

function fusionKey(fusion: Fusion | undefined): string {
  if (fusion === undefined) return "";
  const { bonds, labels = null, twisted } = fusion;
  return `<${twisted} ${JSON.stringify(labels)} ${bonds.map(({ key }) => key).join(";")}>`;
}

/** The states along one leg of a tensor, with their charges and a direction. Made by {@link bond}. */
export class Bond {
  readonly direction: Direction;
  readonly symmetries: readonly Symmetry[];
  /** As they were given, with reduced charges. A plain bond has one, whose charge is `[]`. */
  readonly sectors: readonly Sector[];
  /** The number of states. A multiplet counts with all of its 2j + 1. */
  readonly dim: number;
  readonly #space: Space;
  readonly #fusion: Fusion | undefined;
  readonly #key: string;
  #flipped: Bond | undefined;

  /** @internal */
  constructor(
    direction: Direction,
    symmetries: readonly Symmetry[],
    sectors: readonly Sector[],
    fusion?: Fusion,
    space = spaceOf(symmetries, sectors),
  ) {
    this.direction = direction;
    this.symmetries = symmetries;
    this.sectors = Object.freeze(
      sectors.map(({ charge, dim }) => Object.freeze({ charge: Object.freeze([...charge]), dim })),
    );
    this.dim = countStates(symmetries, sectors);
    this.#space = space;
    this.#fusion = fusion;
    this.#key = `${direction}|${groupName(symmetries)}|${sectorsKey(sectors)}${fusionKey(fusion)}`;
    Object.freeze(this);
  }

  /** @internal */
  get space(): Space {
    return this.#space;
  }

  /** @internal */
  get fusion(): Fusion | undefined {
    return this.#fusion;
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

  /** The bonds that were fused into this one, if any were. */
  get parts(): readonly Bond[] | undefined {
    return this.#fusion?.bonds.slice();
  }

  /** Each charge once, ascending. */
  get charges(): readonly Charge[] {
    return this.#space.sectors.map(({ charge }) => [...charge]);
  }

  /** The sum of the `dim` of all sectors with this charge. With `SU2`, that is a number of multiplets. */
  dimOf(charge: Charge): number {
    checkNoOptions("dimOf", arguments, 1);
    const sector = sectorOf(this.#space, checkCharge("dimOf", this.symmetries, charge));
    return this.#space.sectors[sector]?.dim ?? 0;
  }

  /** The charge of a state. Negative positions count from the end. */
  chargeAt(state: number): Charge {
    checkNoOptions("chargeAt", arguments, 1);
    const { sector } = locate(this.#space, checkState("chargeAt", "the bond", this, state));
    return [...this.#space.sectors[sector].charge];
  }

  /** 1 if states of this charge anticommute, and otherwise 0. */
  parityOf(charge: Charge): 0 | 1 {
    checkNoOptions("parityOf", arguments, 1);
    return isOdd(this.symmetries, checkCharge("parityOf", this.symmetries, charge)) ? 1 : 0;
  }

  /** The bond that this one contracts with: the other direction, and the same charges. */
  flip(): Bond {
    checkNoOptions("flip", arguments);
    if (this.#flipped === undefined) {
      const fusion = this.#fusion;
      this.#flipped = this.#reversed(
        fusion && {
          ...fusion,
          bonds: fusion.bonds.map((part) => part.flip()),
          twisted: !fusion.twisted,
        },
      );
      this.#flipped.#flipped = this;
    }
    return this.#flipped;
  }

  /**
   * This bond on a tensor's dagger, whose values have the twists that the tensor's had.
   *
   * @internal
   */
  dagger(): Bond {
    const fusion = this.#fusion;
    if (fusion === undefined || !hasFermions(this.symmetries)) return this.flip();
    return this.#reversed({ ...fusion, bonds: fusion.bonds.map((part) => part.dagger()) });
  }

  /** The other direction and the negated charges, which allow the same entries as this bond does. */
  dual(): Bond {
    checkNoOptions("dual", arguments);
    const { symmetries } = this;
    const sectors = this.sectors.map(({ charge, dim }) => ({
      charge: negatedCharge(symmetries, charge),
      dim,
    }));
    return new Bond(opposite[this.direction], symmetries, sectors);
  }

  /** The same states with one sector for each charge, ascending. */
  sorted(): Bond {
    checkNoOptions("sorted", arguments);
    return new Bond(this.direction, this.symmetries, this.#space.sectors);
  }

  /**
   * The product with other bonds, in this one's direction; the charges of one that points the other
   * way count negatively. The states ascend by charge, then run through each bond's sectors, and
   * then through the states in those, with this bond slowest. With `SU2`, the multiplets couple by
   * Clebsch-Gordan coefficients, from this bond on.
   */
  fuse(...others: readonly Bond[]): Bond {
    return fusedBond("fuse", [this, ...others.map((other) => checkBond("fuse", other))]);
  }

  /** The states of this bond, then those of the others, which have its direction and symmetries. */
  directSum(...others: readonly Bond[]): Bond {
    const all = [this, ...others.map((other) => checkBond("directSum", other))];
    return summedBond("directSum", all, (i) => `bond ${i}`);
  }

  /** Whether both have the same direction and symmetries, and the same charge on every state. */
  equals(other: Bond): boolean {
    checkNoOptions("equals", arguments, 1);
    return (
      this.direction === checkBond("equals", other).direction &&
      this.#space.key === other.#space.key
    );
  }

  /** Such as `in, dim 3, U1: (1) x 1, (-1) x 2`. */
  toString(): string {
    checkNoOptions("toString", arguments);
    const head = `${this.direction === "none" ? "undirected" : this.direction}, dim ${this.dim}`;
    if (this.symmetries.length === 0) return head;
    return `${head}, ${groupName(this.symmetries)}: ${listSectors(this)}`;
  }

  /** @internal */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return `Bond: ${this}`;
  }

  #reversed(fusion: Fusion | undefined): Bond {
    return new Bond(opposite[this.direction], this.symmetries, this.sectors, fusion, this.#space);
  }
}

/** Such as `(1) x 1, (-1) x 2`. */
export function listSectors({ sectors }: Bond): string {
  const shown = sectors
    .slice(0, MAX_SHOWN_SECTORS)
    .map(({ charge, dim }) => `(${charge}) x ${dim}`);
  if (sectors.length > MAX_SHOWN_SECTORS) shown.push("...");
  return shown.join(", ");
}

/** The position of a state, which may count from the end, on the bond that `name` refers to. */
export function checkState(op: string, name: string, { dim }: Bond, state: number): number {
  checkInteger(op, `the state of ${name}`, state);
  if (state >= -dim && state < dim) return state < 0 ? state + dim : state;
  throw new ShapeError(
    "INDEX_OUT_OF_RANGE",
    `${op}: ${name} has ${dim} states, and so no state ${state}. The first is 0.`,
  );
}

export function fusedBond(op: string, bonds: readonly Bond[], labels?: readonly string[]): Bond {
  const symmetries = commonSymmetries(op, bonds, (i) => `bond ${i}`);
  const [{ direction }] = bonds;
  checkLength(
    op,
    bonds.reduce((size, { dim }) => size * dim, 1),
  );
  const product = bonds.reduce((before, { space, sign }) => {
    checkBlockCount(op, (before.size * space.sectors.length) / 4);
    return fuseSectors(symmetries, before, { space, sign: sign * bonds[0].sign });
  }, unitSectors(symmetries));
  const sectors = [...product.values()].sort((a, b) => compareLists(a.charge, b.charge));
  return new Bond(direction, symmetries, sectors, { bonds, labels, twisted: direction === "out" });
}

export function summedBond(
  op: string,
  bonds: readonly Bond[],
  nameOf: (i: number) => string,
): Bond {
  const symmetries = commonSymmetries(op, bonds, nameOf);
  const [{ direction }] = bonds;
  const other = bonds.findIndex((leg) => leg.direction !== direction);
  if (other >= 0) {
    throw new LegError(
      "LEG_DIRECTION",
      `${op}: ${nameOf(0)} is (${bonds[0]}) and ${nameOf(other)} is (${bonds[other]}), but both must point the same way.`,
    );
  }
  const dim = bonds.reduce((sum, leg) => sum + leg.dim, 0);
  checkLength(op, dim);
  if (symmetries.length === 0) return plainBond(dim, direction);
  return new Bond(
    direction,
    symmetries,
    bonds.flatMap(({ sectors }) => sectors),
  );
}

export function checkBond(op: string, value: Bond): Bond {
  if (value instanceof Bond) return value;
  throw invalidArgument(op, "a bond", "made by bond()", value);
}

const plainBonds = new LruCache<{ bond: Bond; weight: 1 }>(256);

/** Every dense tensor that is labelled needs some, and making one takes longer than finding it. */
export function plainBond(dim: number, direction: Direction = "none"): Bond {
  return plainBonds.get(`${direction} ${dim}`, () => ({
    bond: new Bond(direction, Object.freeze([]), dim === 0 ? [] : [{ charge: [], dim }]),
    weight: 1,
  })).bond;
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
