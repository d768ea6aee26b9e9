/** Plans that merge legs into one, and split them again. */

import { rowMajorStrides } from "@unitensor/core-storage/backend";
import type { BlockCopy } from "@unitensor/core-tensor/blocks";
import { pick } from "../structure/blocks.js";
import { type Bond, type Fusion, fusedBond } from "../structure/bond.js";
import { extentsOf, positionIn } from "../structure/layout.js";
import { BASE_WEIGHT } from "../structure/pattern.js";
import { type Band, flowOf, Side } from "../structure/side.js";
import { type Run, sectorOf } from "../structure/space.js";
import type { Structure } from "../structure/structure.js";
import { copyPlan, move, moveBack, type ProgramPlan } from "./builder.js";
import { plans, symbolicPlans } from "./cache.js";
import { runChoices } from "./dense.js";
import { type Recoupling, recouple } from "./recoupling.js";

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

/**
 * The symbolic plan. A fused leg's states ascend by charge, then by each part's run and by tree, and are
 * row-major within one choice of runs. Two bonds that can be joined have the same runs, and so agree.
 */
interface FusionPlan {
  readonly recoupling: Recoupling;
  /** The choices of runs as bands, with a matrix for each sector of the fused leg. */
  readonly choices: Side;
  /** The choices that each entry of the recoupling moves. */
  readonly pieces: readonly (readonly Band[])[];
  readonly weight: number;
}

function planFusion(
  op: string,
  apart: Structure,
  axes: readonly number[],
  together: Structure,
  fused: Bond,
): FusionPlan {
  const { bonds, symmetries, pattern } = apart;
  // Each run counts as a sector of its own, with its charge as the fused leg sees it.
  const legs = pick(bonds, axes).map(({ sign, space }) => ({
    sign: sign * fused.sign,
    charges: space.runs.map(({ charge }) => charge),
  }));
  const lists = runChoices(op, apart, axes).map((own) =>
    own.map((runs) => runs.map(({ index }) => index)),
  );
  const sectorFor = (runs: readonly number[], spin: number): number =>
    sectorOf(fused.space, flowOf(symmetries, legs, runs, spin));
  const choices = new Side(op, { symmetries, legs, sectors: lists.flat() }, sectorFor);
  // The bra of |a⟩|b⟩ is ⟨b|⟨a|.
  const order = replaceAxes([...bonds.keys()], axes, fused.sign > 0 ? axes : axes.toReversed());
  const twisted = axes.filter((axis) => fused.fusion?.twisted && bonds[axis].sign !== fused.sign);
  const legMove = {
    axes: replaceAxes([...bonds.keys()], axes, [axes[0]]),
    joined: axes,
    order,
    twisted,
  };
  const recoupling = recouple(pattern, together.pattern, legMove, (block, spin) =>
    replaceAxes(pattern.sectors[block], axes, [sectorFor(lists[block][0], spin)]),
  );
  const all = [...legs.keys()];
  const pieces = recoupling.source.map((block, entry) =>
    lists[block].map((runs) => choices.findTree(runs, all, recoupling.joinedTrees[entry]) as Band),
  );
  return { recoupling, choices, pieces, weight: BASE_WEIGHT + pieces.flat().length };
}

/** Copies `apart` into `together`, where its legs at `axes` are the one leg `fused`. */
function fusingCopies(
  op: string,
  apart: Structure,
  axes: readonly number[],
  together: Structure,
  fused: Bond,
): BlockCopy[] {
  const runs = axes.map((axis) => apart.bonds[axis].space.runs);
  const runSectors = runs.map((own) => own.map(({ sector }) => sector)).join(" ");
  const { recoupling, choices, pieces } = symbolicPlans.get(
    `fuse ${apart.pattern.id} ${together.pattern.id} ${axes} ${fused.fusion?.twisted} ${runSectors}`,
    () => planFusion(op, apart, axes, together, fused),
  );
  const dims = runs.map((own) => own.map(({ dim }) => dim));
  const { starts } = extentsOf(choices, dims);
  const all = [...apart.bonds.keys()];
  const targetAxes = replaceAxes(all, axes, [axes[0]]);
  return recoupling.source.flatMap((source, entry) => {
    const [block, target] = [apart.blocks[source], together.blocks[recoupling.target[entry]]];
    return pieces[entry].map(({ sectors, index }) => {
      const chosen = sectors.map((run, part) => runs[part][run]);
      const runAt = (axis: number): Run | undefined => chosen[axes.indexOf(axis)];
      const step = target.strides[targetAxes.indexOf(axes[0])];
      const inner = rowMajorStrides(chosen.map(({ dim }) => dim));
      const strides = all.map((axis) =>
        runAt(axis) ? step * inner[axes.indexOf(axis)] : target.strides[targetAxes.indexOf(axis)],
      );
      const corner = all.map((axis) => runAt(axis)?.offset ?? 0);
      return move(
        block.shape.map((dim, axis) => runAt(axis)?.dim ?? dim),
        { offset: positionIn(block, corner), strides: block.strides },
        { offset: target.offset + starts[index] * step, strides },
        recoupling.coefficient[entry],
      );
    });
  });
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
