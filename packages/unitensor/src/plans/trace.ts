import { checkLength } from "@unitensor/core-storage";
import { pick } from "../structure/blocks.js";
import { signRule } from "../structure/signs.js";
import type { Structure } from "../structure/structure.js";
import { move, ProgramBuilder, ProgramPlan } from "./builder.js";
import { plans } from "./cache.js";

/**
 * Gathers the terms of the trace over two legs that can be joined: a row for each element of the
 * result's data, with a column for each state of those legs.
 */
export function planTraceTerms(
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
    const signOf = signRule(bonds, { order: [...free, ...pair] });
    const starts = [0];
    for (const sector of space.sectors) starts.push(starts[starts.length - 1] + sector.dim);
    checkLength(op, to.size * dim);

    const onDiagonal = from.blocks.filter(({ sectors }) => sectors[first] === sectors[second]);
    const copies = onDiagonal.map((block) => {
      const { sectors, shape, strides, offset } = block;
      const target = to.block(pick(sectors, free));
      return move(
        [...target.shape, shape[first]],
        { offset, strides: [...pick(strides, free), strides[first] + strides[second]] },
        {
          offset: target.offset * dim + starts[sectors[first]],
          strides: [...target.strides.map((stride) => stride * dim), 1],
        },
        signOf(block),
      );
    });
    const builder = new ProgramBuilder();
    builder.copy(
      builder.buffer("input", from.size),
      builder.buffer("output", to.size * dim),
      copies,
    );
    return new ProgramPlan(builder, [to]);
  });
}
