/** The same state on a chain that conserves less: fewer quantities, or Sz in place of the total spin. */

import {
  checkArray,
  checkNumber,
  checkOptions,
  describe,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import type { Chain } from "../../models/chain.js";
import { ModelError } from "../../models/errors.js";
import { copyPlan, move } from "../../plans/builder.js";
import { cached } from "../../runtime/memo.js";
import { combinations, pick } from "../../structure/blocks.js";
import { Bond } from "../../structure/bond.js";
import { positionIn } from "../../structure/layout.js";
import { type Location, locate, sectorOf, statesOf } from "../../structure/space.js";
import { Structure } from "../../structure/structure.js";
import { clebschGordan, projectionsOf } from "../../symmetry/su2.js";
import {
  type Charge,
  chargeKey,
  compareLists,
  hasSpin,
  SU2,
  withSpin,
} from "../../symmetry/symmetry.js";
import { transformed } from "../../tensor/parts.js";
import { partsOf, type UniTensor, wrap } from "../../tensor/unitensor.js";

export interface ConservingOptions {
  /** Where the state gives up `S`: the member of its multiplet, from −S to S. The highest if left out. */
  readonly Sz?: number;
}

/** Where the states of a bond go, by their sector and member. A member that is left out has no place. */
interface Relocation {
  readonly bond: Bond;
  readonly places: readonly (readonly (Omit<Location, "member"> | undefined)[])[];
}

const OP = "conserving";

export class Reduction {
  readonly chain: Chain;
  /** For each new quantity, its position among the old ones. */
  readonly #positions: readonly number[];
  /** Whether multiplets are split into their members. Otherwise the first stands for the whole. */
  readonly #splits: boolean;

  constructor(old: Chain, conserve: readonly string[]) {
    checkArray(OP, "the quantities", conserve);
    const positions = new Map(old.conserve.map((name, k) => [name, k]));
    if (hasSpin(old.symmetries)) positions.set("Sz", old.symmetries.indexOf(SU2));
    const stray = conserve.find((name) => !positions.has(name));
    if (stray !== undefined)
      throw new ModelError(
        "UNKNOWN_QUANTITY",
        `${OP}: a state on ${old} can go on to conserve some of ${describe([...positions.keys()])}, but not ${describe(stray)}.`,
      );
    this.chain = old.conserving(conserve);
    this.#positions = this.chain.conserve.map((name) => positions.get(name) as number);
    this.#splits = hasSpin(old.symmetries) && !hasSpin(this.chain.symmetries);
  }

  /** The position in a multiplet of the doubled `spin` that the options ask for. */
  memberOf(spin: number, options: ConservingOptions): number {
    checkOptions(OP, options, ["Sz"]);
    if (!this.#splits && options.Sz !== undefined)
      throw invalidArgument(OP, "Sz", "left out, unless the state gives up S", options.Sz);
    const member = spin / 2 - checkNumber(OP, "Sz", options.Sz ?? spin / 2);
    if (Number.isInteger(member) && member >= 0 && member <= spin) return member;
    throw invalidArgument(
      OP,
      "Sz",
      `from ${0 - spin / 2} to ${spin / 2}, in whole steps`,
      options.Sz,
    );
  }

  /** The tensor of site `i`. With a `member`, its right leg keeps only that state of its multiplet. */
  tensor(i: number, given: UniTensor, member?: number): UniTensor {
    const { labels, structure, data } = partsOf(OP, given);
    const { bonds, blocks, pattern, charge } = structure;
    const [left, right] = [this.#relocated(bonds[0]), this.#relocated(bonds[2], member)];
    const site = this.chain.bond(i);
    const to = Structure.of(
      OP,
      site.symmetries,
      [left.bond, site, right.bond],
      pick(charge, this.#positions),
    );
    const firsts = statesOf(bonds[1].space);
    const copies = blocks.flatMap(({ number, sectors, shape, strides, offset }) => {
      const [j, s, next] = this.#splits ? pattern.spinsOf(number) : [0, 0, 0];
      // A lone member has the norm of the whole multiplet.
      const norm = member === undefined ? Math.sqrt(next + 1) : 1;
      return combinations([
        [...firsts[sectors[1]].keys()],
        projectionsOf(j),
        projectionsOf(s),
      ]).flatMap(([k, m, step]) => {
        const places = [
          left.places[sectors[0]][(j - m) / 2],
          locate(site.space, firsts[sectors[1]][k] + (s - step) / 2),
          right.places[sectors[2]][(next - m - step) / 2],
        ].filter((place) => place !== undefined);
        if (places.length < 3) return [];
        const block = to.blocks[to.pattern.blocksWith(places.map(({ sector }) => sector))[0]];
        const target = {
          ...block,
          offset: positionIn(
            block,
            places.map((place) => place.offset),
          ),
        };
        return move(
          shape.with(1, 1),
          { offset: offset + k * strides[1], strides },
          target,
          clebschGordan(j, m, s, step, next) / norm,
        );
      });
    });
    using plan = copyPlan(structure.size, to, copies);
    return wrap(transformed(OP, plan, [data], labels));
  }

  /** A value for each state of a bond, in the order of the new bond. */
  values(bond: Bond, old: readonly number[]): number[] {
    const { bond: to, places } = this.#relocated(bond);
    const [states, values] = [statesOf(to.space), Array<number>(old.length)];
    for (const [state, value] of old.entries()) {
      const { sector, offset, member } = locate(bond.space, state);
      const [own, rest] = this.#splits ? [member, 0] : [0, member];
      const place = places[sector][own] as Location;
      values[states[place.sector][place.offset + offset] + rest] = value;
    }
    return values;
  }

  #relocated({ direction, symmetries, space }: Bond, only?: number): Relocation {
    const sectors = new Map<number | string, { charge: Charge; dim: number }>();
    const starts = space.sectors.map(({ charge: old, dim, size }) =>
      (this.#splits ? projectionsOf(size - 1) : [size - 1]).map((m, member) => {
        if (member !== (only ?? member)) return undefined;
        const charge = pick(withSpin(symmetries, old, m), this.#positions);
        const sector = cached(sectors, chargeKey(charge), () => ({ charge, dim: 0 }));
        sector.dim += dim;
        return { charge, offset: sector.dim - dim };
      }),
    );
    const sorted = [...sectors.values()].sort((a, b) => compareLists(a.charge, b.charge));
    const bond = new Bond(direction, this.chain.symmetries, sorted);
    const places = starts.map((own) =>
      own.map(
        (start) => start && { sector: sectorOf(bond.space, start.charge), offset: start.offset },
      ),
    );
    return { bond, places };
  }
}
