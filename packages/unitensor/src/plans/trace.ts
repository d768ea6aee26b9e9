import { checkLength } from "@unitensor/core-storage";
import { pick } from "../structure/blocks.js";
import { countMultiplets } from "../structure/space.js";
import type { Structure } from "../structure/structure.js";
import { move, ProgramBuilder, ProgramPlan } from "./builder.js";
import { plans } from "./cache.js";
import { recouplingOf } from "./recoupling.js";

/**
 * Gathers the summands of the trace over two legs that can be joined: a row for each element of the
 * result's data, with a column for each multiplet of those legs.
 */
export function planTraceSummands(
  op: string,
  from: Structure,
  first: number,
  second: number,
): ProgramPlan {
  return plans.get(`trace ${from.id} ${first} ${second}`, () => {
    const { bonds } = from;
    const free = [...bonds.keys()].filter((axis) => axis !== first && axis !== second);
    const to = from.withBonds(op, pick(bonds, free));
    const { space, direction } = bonds[first];
    const dim = countMultiplets(space);
    const pair = direction === "out" ? [first, second] : [second, first];
    const legMove = { axes: free, order: [...free, ...pair], joined: pair.toReversed() };
    const recoupling = recouplingOf("trace", from, to, legMove, (block) => {
      const sectors = from.pattern.sectors[block];
      return sectors[first] === sectors[second] ? pick(sectors, free) : undefined;
    });
    const starts = [0];
    for (const sector of space.sectors) starts.push(starts[starts.length - 1] + sector.dim);
    checkLength(op, to.size * dim);

    const copies = recoupling.source.map((source, entry) => {
      const { sectors, shape, strides, offset } = from.blocks[source];
      const target = to.blocks[recoupling.target[entry]];
      return move(
        [...target.shape, shape[first]],
        { offset, strides: [...pick(strides, free), strides[first] + strides[second]] },
        {
          offset: target.offset * dim + starts[sectors[first]],
          strides: [...target.strides.map((stride) => stride * dim), 1],
        },
        // The singlet of two legs is their identity over its norm.
        recoupling.coefficient[entry] * Math.sqrt(space.sectors[sectors[first]].size),
      );
    });
    const builder = new ProgramBuilder();
    const data = builder.buffer("input", from.size);
    builder.copy(data, builder.buffer("output", to.size * dim), copies);
    return new ProgramPlan(builder, [to]);
  });
}
