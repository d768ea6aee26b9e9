import { checkLength } from "@unitensor/core-storage";
import { pick } from "../structure/blocks.js";
import type { Structure } from "../structure/structure.js";
import { move, ProgramBuilder, ProgramPlan } from "./builder.js";
import { plans } from "./cache.js";
import { recouplingOf } from "./permutation.js";

/**
 * Gathers the summands of the trace over two legs that can be joined: a row for each element of the
 * result's data, with a column for each state of those legs.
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
    const { dim, space, direction } = bonds[first];
    const pair = direction === "out" ? [first, second] : [second, first];
    const find = to.pattern.finder(free);
    const recoupling = recouplingOf("trace", from, to, { order: [...free, ...pair] }, (sectors) =>
      sectors[first] === sectors[second] ? find(sectors) : -1,
    );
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
        recoupling.coefficient[entry],
      );
    });
    const builder = new ProgramBuilder();
    const data = builder.buffer("input", from.size);
    builder.copy(data, builder.buffer("output", to.size * dim), copies);
    return new ProgramPlan(builder, [to]);
  });
}
