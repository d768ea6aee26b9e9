/** Operations that change the legs of one tensor. */

import {
  checkArray,
  checkInteger,
  checkOptions,
  describe,
  invalidArgument,
  onBehalfOf,
} from "@unitensor/core-storage/validation";
import { arange, cpu, scope, sum } from "@unitensor/core-tensor";
import { LegError } from "../errors.js";
import { planFuse, planSplit, replaceAxes } from "../plans/fusion.js";
import { planWithoutLegs } from "../plans/rearrange.js";
import { planChoice } from "../plans/states.js";
import { planTraceSummands } from "../plans/trace.js";
import { type Bond, checkBond, checkState, fusedBond } from "../structure/bond.js";
import {
  axesOf,
  axisOf,
  checkAlike,
  checkLabel,
  checkLabels,
  checkPaired,
  entriesOf,
} from "../structure/legs.js";
import { countMultiplets, type Sector } from "../structure/space.js";
import { hasSpin } from "../symmetry/symmetry.js";
import { multipletsAmong } from "./multiplets.js";
import { type Parts, permuted, transformed } from "./parts.js";

/** One state, which drops the leg; a range such as `"1:5:2"`; or a list of states. */
export type StateChoice = number | string | readonly number[];

export interface SplitOptions {
  /** Bonds whose `fuse` equals the leg. With them, a leg that was never fused can be split. */
  readonly bonds?: readonly Bond[];
}

export function fuse(parts: Parts, legs: readonly string[], label: string): Parts {
  const op = "fuse";
  const axes = axesOf(op, "the legs", parts.labels, legs);
  if (axes.length === 0)
    throw invalidArgument(op, "the legs", "a list of at least one label", legs);
  const labels = checkLabels(
    op,
    "the new labels",
    replaceAxes(parts.labels, axes, [checkLabel(op, "the new label", label)]),
  );
  return scope(() => {
    const { structure, data } = permuted(op, parts);
    return transformed(op, planFuse(op, structure, axes, [...legs]), [data], labels);
  });
}

/** The leg, as one that was fused from `bonds`. */
function fusedAs(op: string, label: string, leg: Bond, bonds: readonly Bond[]): Bond {
  checkArray(op, "bonds", bonds);
  if (bonds.length === 0) throw invalidArgument(op, "bonds", "a list of at least one", bonds);
  const fused = fusedBond(
    op,
    Array.from(bonds, (part) => checkBond(op, part)),
  );
  checkAlike(op, label, leg, fused, ["the tensor", "the product of the bonds"]);
  const known = leg.parts;
  return known?.length === bonds.length && known.every((part, i) => part.equals(bonds[i]))
    ? leg
    : fused;
}

export function split(
  parts: Parts,
  label: string,
  given: readonly string[] | undefined,
  options: SplitOptions,
): Parts {
  const op = "split";
  checkOptions(op, options, ["bonds"]);
  const axis = axisOf(op, parts.labels, label);
  const { bonds } = parts.structure;
  const leg =
    options.bonds === undefined ? bonds[axis] : fusedAs(op, label, bonds[axis], options.bonds);
  if (leg.fusion === undefined) {
    throw new LegError(
      "LEG_NOT_FUSED",
      `${op}: leg ${describe(label)} was not made by fuse(). Give its parts as the option bonds.`,
    );
  }
  const names = given ?? leg.fusion.labels;
  const count = leg.fusion.bonds.length;
  if (!Array.isArray(names) || names.length !== count)
    throw invalidArgument(
      op,
      "the new labels",
      `${count} labels, for the parts of leg ${describe(label)}`,
      names,
    );
  const labels = checkLabels(op, "the new labels", replaceAxes(parts.labels, [axis], [...names]));
  return scope(() => {
    const plan = planSplit(op, parts.structure.withBonds(op, bonds.with(axis, leg)), axis);
    return transformed(op, plan, [permuted(op, parts).data], labels);
  });
}

export function trace({ labels, structure, data }: Parts, a: string, b: string): Parts {
  const op = "trace";
  const [first, second] = axesOf(op, "the legs", labels, [a, b]);
  checkPaired(op, labels, structure.bonds, first, second);
  const plan = planTraceSummands(op, structure, first, second);
  const [result] = plan.results;
  return {
    labels: labels.filter((label) => label !== a && label !== b),
    structure: result,
    data: scope(() =>
      sum(
        plan
          .run(op, [data])[0]
          .reshape([result.size, countMultiplets(structure.bonds[first].space)]),
        { axis: 1 },
      ),
    ),
  };
}

function statesOf(op: string, label: string, leg: Bond, choice: StateChoice): Iterable<number> {
  const name = `leg ${describe(label)}`;
  if (typeof choice === "string")
    return onBehalfOf(op, () =>
      arange(leg.dim, { dtype: "int32", device: cpu }).slice(choice).toTypedArray(),
    );
  return Array.from(Array.isArray(choice) ? choice : [choice], (state) =>
    checkState(op, name, leg, state),
  );
}

/** `parts` has whole blocks. */
function chosen(op: string, parts: Parts, axis: number, states: Iterable<number>): Parts {
  using plan = planChoice(op, parts.structure, axis, states);
  return transformed(op, plan, [parts.data], parts.labels);
}

function withoutLegs(op: string, parts: Parts, axes: readonly number[]): Parts {
  if (axes.length === 0) return parts;
  const labels = parts.labels.filter((_, axis) => !axes.includes(axis));
  return transformed(op, planWithoutLegs(op, parts.structure, axes), [parts.data], labels);
}

export function slice(parts: Parts, choices: Readonly<Record<string, StateChoice>>): Parts {
  const op = "slice";
  const { labels, structure } = parts;
  const entries = entriesOf(op, labels, choices).sort(([a], [b]) => a - b);
  return scope(() => {
    const lists = entries.map(([axis, choice]) => {
      const leg = structure.bonds[axis];
      const states = statesOf(op, labels[axis], leg, choice);
      return hasSpin(leg.symmetries)
        ? multipletsAmong(op, `leg ${describe(labels[axis])}`, leg, states)
        : states;
    });
    const sliced = entries.reduce(
      (rest, [axis], i) => chosen(op, rest, axis, lists[i]),
      permuted(op, parts),
    );
    return withoutLegs(
      op,
      sliced,
      entries.filter(([, choice]) => typeof choice === "number").map(([axis]) => axis),
    );
  });
}

export function truncate(
  parts: Parts,
  label: string,
  keep: number | ((sector: Sector) => number),
): Parts {
  const op = "truncate";
  const axis = axisOf(op, parts.labels, label);
  const { space } = parts.structure.bonds[axis];
  const countOf = (count: number): number =>
    checkInteger(op, "the number of states to keep", count, 0);
  const counts =
    typeof keep === "function"
      ? space.sectors.map(({ charge, dim }) => countOf(keep({ charge: [...charge], dim })))
      : undefined;
  const states = space.runs.flatMap(({ start, dim, sector, offset }) => {
    const { size } = space.sectors[sector];
    const wanted = counts
      ? counts[sector] - offset
      : Math.floor((countOf(keep as number) - start) / size);
    return Array.from({ length: Math.max(0, Math.min(dim, wanted)) }, (_, i) => start + i * size);
  });
  return scope(() => chosen(op, permuted(op, parts), axis, states));
}
