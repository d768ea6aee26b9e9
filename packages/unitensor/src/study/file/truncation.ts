/** The key `truncate`: its schema, and whether its bonds fit in memory. */

import type { Truncation } from "../../linalg/truncation.js";
import { type TruncationSchedule, truncationsOf } from "../../mps/dmrg/schedule.js";
import { checkFits } from "../../runtime/machine.js";
import { SU2 } from "../../symmetry/symmetry.js";
import { type Field, nonNegative, record, whole } from "./fields.js";
import type { Setting } from "./schema.js";

const OP = "model";
/** A U(1) symmetry leaves at least about this share of a large tensor's elements. */
const U1_FILL = 0.1;
const SU2_FILL = 0.003;

/** A file gives only numbers, where the library also takes a function. */
export type WrittenTruncation = { [Rule in keyof Truncation]?: number };

/** `each` says what stands for one value, such as a list of them. */
export function truncationField<Value>(
  each: (field: Field<number>) => Field<Value>,
): Field<{ [Rule in keyof Truncation]?: Value }> {
  return record({
    maxDim: each(whole(1)).optional().describe("The most states on a bond."),
    minDim: each(whole(1)).optional(),
    maxDiscardedWeight: each(nonNegative).optional(),
    minSingularValue: each(nonNegative).optional(),
    minPerSector: each(whole(0)).optional(),
    keepMultiplets: each(nonNegative).optional(),
  });
}

/** A lower bound on the elements of the state, the environments, one update, and the gates of TEBD if it has those. */
function leastElements({ chain, lattice }: Setting, maxDim: number, hasGates: boolean): number {
  const dims = Array.from({ length: chain.length }, (_, i) => chain.site(i).states.length);
  const total = dims.reduce((sum, d) => sum + Math.log(d), 0);
  let [elements, work, left] = [0, 0, 0];
  dims.forEach((d, i) => {
    left += Math.log(d);
    const fullBond = lattice.infinite ? Infinity : Math.exp(Math.min(left, total - left));
    const bond = Math.min(maxDim, fullBond);
    const pair = d * (dims[i + 1] ?? 1);
    elements += bond ** 2 * (d + 2) + (hasGates ? pair ** 2 : 0);
    work = Math.max(work, 4 * bond ** 2 * pair);
  });
  const shares = chain.symmetries.map((symmetry) =>
    symmetry === SU2 ? SU2_FILL : symmetry.modulus === 0 ? U1_FILL : 1 / symmetry.modulus,
  );
  const fill = shares.reduce((product, share) => product * share, 1);
  return (elements + work) * fill;
}

/** Refuses a run that would outgrow the machine, and blames `truncate` under `key`. */
export function checkMemory(
  setting: Setting,
  key: string,
  truncate: TruncationSchedule,
  elementBytes: number,
  hasGates = false,
): void {
  // With a rule on the singular values, the bonds may stay far below `maxDim`.
  const hasValueRule =
    truncate.maxDiscardedWeight !== undefined ||
    [truncate.minSingularValue ?? 0].flat().some((value) => value > 1e-12);
  const remedy = `Lower maxDim, or let maxDiscardedWeight choose the bonds.${hasGates ? " On large sites, tdvp needs far less than tebd." : ""}`;
  setting.source.attempt([key, "truncate", "maxDim"], () => {
    for (const { maxDim } of truncationsOf(OP, truncate)) {
      const bytes = leastElements(setting, hasValueRule ? 1 : maxDim, hasGates) * elementBytes;
      checkFits(OP, "even the least that this run holds", bytes, remedy);
    }
  });
}

/** Those of DMRG's last sweep, which an evolution takes unless it has its own. The digests in checkpoints depend on their form. */
export function lastRulesOf(schedule: TruncationSchedule = {}): WrittenTruncation {
  return {
    ...(truncationsOf("model", schedule).at(-1) as WrittenTruncation),
    maxDim: [schedule.maxDim].flat().at(-1),
  };
}
