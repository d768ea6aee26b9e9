/** Plans that merge legs into one, and part them again. */
import { rowMajorStrides } from "@unitensor/core-storage/backend";
import { pick } from "../structure/blocks.js";
import { type Fusion, fusedBond } from "../structure/bond.js";
import { extentsOf } from "../structure/layout.js";
import { BASE_WEIGHT, type Band, Side, totalCharge } from "../structure/pattern.js";
import { sectorOf } from "../structure/space.js";
import type { Structure } from "../structure/structure.js";
import { fusionRulesOf, type Recoupling } from "../symmetry/fusion-rules.js";
import { negatedCharge } from "../symmetry/symmetry.js";
import { copyPlan, move, type ProgramPlan, recoupledBlocks } from "./builder.js";
import { plans, symbolicPlans } from "./cache.js";
import { runChoices } from "./dense.js";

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

/** The legs of `apart` at `axes` are the one leg of `together` at `position`. */
interface Merger {
  readonly apart: Structure;
  readonly axes: readonly number[];
  readonly together: Structure;
  readonly position: number;
}

/**
 * The symbolic plan. A fused leg's states ascend by charge, then by each part's run, and are
 * row-major within one choice of runs. Two bonds that can be joined have the same runs, and so agree.
 */
interface FusionPlan {
  readonly recoupling: Recoupling;
  /** The choices of runs as bands, with a matrix for each sector of the fused leg. */
  readonly choices: Side;
  /** The choices within each block of `apart`. */
  readonly pieces: readonly (readonly Band[])[];
  readonly weight: number;
}

function planFusion(
  op: string,
  { apart, axes, together, position }: Merger,
  splits: boolean,
): FusionPlan {
  const { bonds, symmetries, pattern } = apart;
  const fused = together.bonds[position];
  const fusedSector = (sectors: readonly number[]): number => {
    const charge = totalCharge(symmetries, pick(pattern.legs, axes), pick(sectors, axes));
    return sectorOf(fused.space, fused.sign > 0 ? charge : negatedCharge(symmetries, charge));
  };
  // The bra of |a⟩|b⟩ is ⟨b|⟨a|.
  const order = replaceAxes([...bonds.keys()], axes, fused.sign > 0 ? axes : axes.toReversed());
  const twisted = axes.filter((axis) => fused.fusion?.twisted && bonds[axis].sign !== fused.sign);
  const [rules, find] = [fusionRulesOf(symmetries), together.pattern.finder()];
  const recoupling = rules.recouple(pattern, { order, twisted }, (sectors) =>
    find(replaceAxes(sectors, axes, [fusedSector(sectors)])),
  );
  const lists = runChoices(op, apart, axes).map((own, block) => {
    const matrix = fusedSector(pattern.sectors[block]);
    return own.map((runs) => ({ sectors: runs.map(({ index }) => index), matrix }));
  });
  const legs = pick(bonds, axes).map(({ sign, space }) => ({
    sign,
    charges: space.runs.map(({ charge }) => charge),
  }));
  const [choices, all] = [Side.of(legs, lists.flat()), [...legs.keys()]];
  return {
    recoupling: splits ? rules.invert(recoupling) : recoupling,
    choices,
    pieces: lists.map((own) => own.map(({ sectors }) => choices.find(sectors, all) as Band)),
    weight: lists.reduce((sum, own) => sum + own.length, BASE_WEIGHT),
  };
}

/** Copies `apart` into `together`, or the other way if it `splits`. */
function fusionProgram(op: string, merger: Merger, splits: boolean): ProgramPlan {
  const { apart, axes, together, position } = merger;
  const runs = axes.map((axis) => apart.bonds[axis].space.runs);
  const key = [
    `fusion ${apart.pattern.id} ${together.pattern.id} ${axes} ${splits}`,
    together.bonds[position].fusion?.twisted,
    ...runs.map((own) => own.map(({ sector }) => sector)),
  ].join(" ");
  const { recoupling, choices, pieces } = symbolicPlans.get(key, () =>
    planFusion(op, merger, splits),
  );
  const { starts } = extentsOf(
    choices,
    runs.map((own) => own.map(({ dim }) => dim)),
  );
  const all = [...apart.bonds.keys()];
  const remaining = replaceAxes(all, axes, [axes[0]]);
  const [from, to] = splits ? [together, apart] : [apart, together];
  const copies = recoupledBlocks(recoupling, from, to).flatMap(
    ([source, target, coefficient], entry) => {
      const [block, merged] = splits ? [target, source] : [source, target];
      const step = merged.strides[position];
      return pieces[recoupling[splits ? "target" : "source"][entry]].map(({ sectors, index }) => {
        const chosen = sectors.map((run, i) => runs[i][run]);
        const inner = rowMajorStrides(chosen.map(({ dim }) => dim));
        const inApart = {
          offset: chosen.reduce(
            (at, run, i) => at + run.offset * block.strides[axes[i]],
            block.offset,
          ),
          strides: block.strides,
        };
        const inTogether = {
          offset: merged.offset + starts[index] * step,
          strides: all.map((axis) =>
            axes.includes(axis)
              ? step * inner[axes.indexOf(axis)]
              : merged.strides[remaining.indexOf(axis)],
          ),
        };
        const shape = block.shape.map((dim, axis) => chosen[axes.indexOf(axis)]?.dim ?? dim);
        return move(
          shape,
          splits ? inTogether : inApart,
          splits ? inApart : inTogether,
          coefficient,
        );
      });
    },
  );
  return copyPlan(from.size, to, copies);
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
    const bonds = replaceAxes(from.bonds, axes, [fused]);
    const together = from.withBonds(op, bonds);
    return fusionProgram(
      op,
      { apart: from, axes, together, position: bonds.indexOf(fused) },
      false,
    );
  });
}

/** `from` has whole blocks, and a fused leg at `axis`. */
export function planSplit(op: string, from: Structure, axis: number): ProgramPlan {
  return plans.get(`split ${from.id} ${axis}`, () => {
    const parts = (from.bonds[axis].fusion as Fusion).bonds;
    const apart = from.withBonds(op, replaceAxes(from.bonds, [axis], parts));
    const axes = parts.map((_, i) => axis + i);
    return fusionProgram(op, { apart, axes, together: from, position: axis }, true);
  });
}
