/** Cytnx keeps apart the sectors that share a charge, so each of its blocks is a patch of one of ours. */

import { combinations } from "../../structure/blocks.js";
import type { Bond } from "../../structure/bond.js";
import { type Patch, positionIn } from "../../structure/layout.js";
import { type Location, locate } from "../../structure/space.js";
import type { Structure } from "../../structure/structure.js";
import { compareLists } from "../../symmetry/symmetry.js";

export const FORMS = { dense: 0, block: 2, fermionic: 3 } as const;

function locationsOf({ sectors, space }: Bond): Location[] {
  let end = 0;
  return sectors.map(({ dim }) => {
    end += dim;
    return locate(space, end - dim);
  });
}

export class CytnxBlocks {
  readonly #structure: Structure;
  readonly #locations: readonly (readonly Location[])[];

  constructor(structure: Structure) {
    this.#structure = structure;
    this.#locations = structure.bonds.map(locationsOf);
  }

  /** For each block that Cytnx would have, in its order, the position of the sector on each bond. */
  allPositions(): number[][] {
    const { blocks, diagonal, bonds } = this.#structure;
    if (diagonal) return bonds[0].sectors.map((_, position) => [position, position]);
    const bySector = this.#locations.map((locations, axis) => {
      const lists = bonds[axis].space.sectors.map((): number[] => []);
      for (const [position, { sector }] of locations.entries()) lists[sector].push(position);
      return lists;
    });
    return blocks
      .flatMap(({ sectors }) => combinations(sectors.map((sector, axis) => bySector[axis][sector])))
      .sort(compareLists);
  }

  /** Nothing if there is no such block. With `onlyDiagonal`, the patch is a vector. */
  patchAt(positions: readonly number[], onlyDiagonal: boolean): Patch | undefined {
    const structure = this.#structure;
    const places = positions.map((position, axis) => this.#locations[axis][position]);
    const block = places.every(Boolean)
      ? structure.find(places.map(({ sector }) => sector))
      : undefined;
    if (block === undefined) return undefined;
    const { strides } = block;
    const shape = positions.map((position, axis) => structure.bonds[axis].sectors[position].dim);
    const offset = positionIn(
      block,
      places.map((place) => place.offset),
    );
    if (!onlyDiagonal) return { offset, shape, strides };
    const isOnDiagonal =
      shape[0] === shape[1] && (!structure.diagonal || places[0].offset === places[1].offset);
    return isOnDiagonal
      ? { offset, shape: [shape[0]], strides: [strides[0] + strides[1]] }
      : undefined;
  }
}
