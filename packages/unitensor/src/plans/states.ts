/** Plans that take states from a leg, or add states to legs. All structures have whole blocks. */

import { Bond, plainBond } from "../structure/bond.js";
import type { Block } from "../structure/layout.js";
import { locate, type Sector, sectorOf } from "../structure/space.js";
import type { Structure } from "../structure/structure.js";
import { copyPlan, move, ProgramBuilder, ProgramPlan } from "./builder.js";
import { plans } from "./cache.js";
import { recouplingOf } from "./recoupling.js";

/** Each block of `part`, with the block of `whole` that has the same charges. */
function embedding(part: Structure, whole: Structure): [Block, Block][] {
  const { legs, sectors } = part.pattern;
  const { source, target } = recouplingOf(
    "embed",
    part,
    whole,
    { axes: [...legs.keys()] },
    (block) =>
      whole.bonds.map(({ space }, axis) =>
        sectorOf(space, legs[axis].charges[sectors[block][axis]]),
      ),
  );
  return source.map((block, entry) => [part.blocks[block], whole.blocks[target[entry]]]);
}

/** Evenly spaced states of one sector, which become neighbours from `target` on. */
interface Progression {
  readonly first: number;
  readonly target: number;
  step: number;
  count: number;
}

/** The bond of the chosen states, and for each old sector the progressions that make them up. */
function choose(
  leg: Bond,
  states: Iterable<number>,
): { chosen: Bond; progressions: Progression[][] } {
  const { space, direction, symmetries } = leg;
  const progressions = space.sectors.map((): Progression[] => []);
  const sectors: { charge: Sector["charge"]; dim: number }[] = [];
  for (const state of states) {
    const { sector, offset } = locate(space, state);
    const { charge } = space.sectors[sector];
    if (sectors.at(-1)?.charge === charge) sectors[sectors.length - 1].dim++;
    else sectors.push({ charge, dim: 1 });

    const last = progressions[sector].at(-1);
    if (last?.count === 1) last.step = offset - last.first;
    if (last && offset === last.first + last.count * last.step) last.count++;
    else
      progressions[sector].push({
        first: offset,
        target: last ? last.target + last.count : 0,
        step: 1,
        count: 1,
      });
  }
  const chosen =
    symmetries.length > 0
      ? new Bond(direction, symmetries, sectors)
      : plainBond(sectors[0]?.dim ?? 0, direction);
  return { chosen, progressions };
}

/** Keeps the multiplets of one leg that begin at the listed states. The lists vary too much for the finished plan to be cached. */
export function planChoice(
  op: string,
  from: Structure,
  axis: number,
  states: Iterable<number>,
): ProgramPlan {
  const { chosen, progressions } = choose(from.bonds[axis], states);
  const to = from.withBonds(op, from.bonds.with(axis, chosen));
  const copies = embedding(to, from).flatMap(([block, { sectors, shape, strides, offset }]) =>
    progressions[sectors[axis]].map(({ first, target, step, count }) =>
      move(
        shape.with(axis, count),
        {
          offset: offset + first * strides[axis],
          strides: strides.with(axis, step * strides[axis]),
        },
        { offset: block.offset + target * block.strides[axis], strides: block.strides },
      ),
    ),
  );
  return copyPlan(from.size, to, copies);
}

/** Takes the data of `a` and `b`. On each leg of `sum` at `axes`, the states of `a` come first. */
export function planDirectSum(
  a: Structure,
  b: Structure,
  axes: readonly number[],
  sum: Structure,
): ProgramPlan {
  return plans.get(`directSum ${a.id} ${b.id} ${axes}`, () => {
    const builder = new ProgramBuilder();
    const inputs = [a, b].map(({ size }) => builder.buffer("input", size));
    const output = builder.buffer("output", sum.size);
    [a, b].forEach((part, i) => {
      const copies = embedding(part, sum).map(([block, { offset, strides, shape }]) => {
        const toEnd = axes.reduce(
          (shift, axis) => shift + (shape[axis] - block.shape[axis]) * strides[axis],
          0,
        );
        return move(block.shape, block, { offset: offset + i * toEnd, strides });
      });
      builder.copy(inputs[i], output, copies);
    });
    return new ProgramPlan(builder, [sum]);
  });
}
