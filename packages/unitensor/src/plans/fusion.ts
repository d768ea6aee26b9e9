/** Plans that merge legs into one, and part them again. */
import { rowMajorStrides, sizeOf } from "@unitensor/core-storage/backend";
import type { BlockCopy } from "@unitensor/core-tensor/blocks";
import { checkBlockCount, combinations, pick } from "../structure/blocks.js";
import { type Bond, type Fusion, fusedBond } from "../structure/bond.js";
import { FusedSpace } from "../structure/fused-space.js";
import { signRule } from "../structure/signs.js";
import { type Run, sectorOf } from "../structure/space.js";
import type { Structure } from "../structure/structure.js";
import { copyPlan, move, moveBack, type ProgramPlan } from "./builder.js";
import { plans } from "./cache.js";

/** The list without its entries at `axes`, and with `items` where the first of those stood. */
export function replaceAxes<T>(
  list: readonly T[],
  axes: readonly number[],
  items: readonly T[],
): T[] {
  return list.flatMap((item, axis) =>
    axis === axes[0] ? items : axes.includes(axis) ? [] : [item],
  );
}

/** Copies `apart` into `together`, where its legs at `axes` are the one leg `fused`. */
function fusingCopies(
  op: string,
  apart: Structure,
  axes: readonly number[],
  together: Structure,
  fused: Bond,
): BlockCopy[] {
  const { bonds, symmetries } = apart;
  const all = [...bonds.keys()];
  const space = new FusedSpace(op, symmetries, pick(bonds, axes));
  const targetAxes = replaceAxes(all, axes, [axes[0]]);
  const against = axes.filter((axis) => bonds[axis].direction !== fused.direction);
  // The bra of |a⟩|b⟩ is ⟨b|⟨a|.
  const signOf = signRule(bonds, {
    order: replaceAxes(all, axes, fused.direction === "out" ? axes.toReversed() : axes),
    twisted: fused.fusion?.twisted ? against : [],
  });
  const runsOf = (sectors: readonly number[]): (readonly Run[])[] =>
    axes.map((axis) => bonds[axis].space.sectors[sectors[axis]].runs);
  checkBlockCount(
    op,
    apart.blocks.reduce(
      (sum, { sectors }) => sum + sizeOf(runsOf(sectors).map((runs) => runs.length)),
      0,
    ),
  );

  return apart.blocks.flatMap((block) =>
    combinations(runsOf(block.sectors)).map((runs) => {
      const { charge, offset } = space.place(runs);
      const target = together.block(
        replaceAxes(block.sectors, axes, [sectorOf(fused.space, charge)]),
      );
      const step = target.strides[targetAxes.indexOf(axes[0])];
      const inner = rowMajorStrides(runs.map(({ dim }) => dim));
      const strides = all.map((axis) =>
        axes.includes(axis)
          ? step * inner[axes.indexOf(axis)]
          : target.strides[targetAxes.indexOf(axis)],
      );
      const start = runs.reduce(
        (at, run, i) => at + run.offset * block.strides[axes[i]],
        block.offset,
      );
      return move(
        block.shape.map((dim, axis) => runs[axes.indexOf(axis)]?.dim ?? dim),
        { offset: start, strides: block.strides },
        { offset: target.offset + offset * step, strides },
        signOf(block),
      );
    }),
  );
}

/** `from` has whole blocks, and its legs at `axes` have `labels`. */
export function planFuse(
  op: string,
  from: Structure,
  axes: readonly number[],
  labels: readonly string[],
): ProgramPlan {
  return plans.get(`fuse ${from.id} ${axes} ${JSON.stringify(labels)}`, () => {
    const fused = fusedBond(op, pick(from.bonds, axes), labels);
    const to = from.withBonds(op, replaceAxes(from.bonds, axes, [fused]));
    return copyPlan(from.size, to, fusingCopies(op, from, axes, to, fused));
  });
}

/** `from` has whole blocks, and a fused leg at `axis`. */
export function planSplit(op: string, from: Structure, axis: number): ProgramPlan {
  return plans.get(`split ${from.id} ${axis}`, () => {
    const fused = from.bonds[axis];
    const parts = (fused.fusion as Fusion).bonds;
    const to = from.withBonds(op, replaceAxes(from.bonds, [axis], parts));
    const axes = parts.map((_, i) => axis + i);
    return copyPlan(from.size, to, fusingCopies(op, to, axes, from, fused).map(moveBack));
  });
}
