/** The key `truncate`: its schema, and whether its bonds fit in memory. */

import type { Truncation } from "../../linalg/truncation.js";
import { type TruncationSchedule, truncationsOf } from "../../mps/dmrg/schedule.js";
import { checkFits } from "../../runtime/machine.js";
import { footprintOf, hasValueRule, type Load } from "../footprint.js";
import { type Field, nonNegative, record, whole } from "./fields.js";
import type { Setting } from "./schema.js";

const OP = "model";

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

/** Refuses a run that would outgrow the machine, and blames `truncate` under `key`. */
export function checkMemory(
  setting: Setting,
  key: string,
  truncate: TruncationSchedule,
  elementBytes: number,
  hasGates = false,
): Load {
  const remedy = `Lower maxDim, or let maxDiscardedWeight choose the bonds.${hasGates ? " On large sites, tdvp needs far less than tebd." : ""}`;
  setting.source.attempt([key, "truncate", "maxDim"], () => {
    for (const { maxDim } of truncationsOf(OP, truncate)) {
      const { infinite } = setting.lattice;
      const least = footprintOf(setting.chain, infinite, hasValueRule(truncate) ? 1 : maxDim);
      // Those of a finite chain can go to the scratch folder.
      const held = infinite ? least.state + least.environments : 0;
      const bytes = (held + least.step + (hasGates ? least.gates : 0)) * elementBytes;
      checkFits(OP, "even the least that this run holds", bytes, remedy);
    }
  });
  return { truncate, elementBytes, chain: setting.chain };
}

/** Those of DMRG's last sweep, which an evolution takes unless it has its own. The digests in checkpoints depend on their form. */
export function lastRulesOf(schedule: TruncationSchedule = {}): WrittenTruncation {
  return {
    ...(truncationsOf("model", schedule).at(-1) as WrittenTruncation),
    maxDim: [schedule.maxDim].flat().at(-1),
  };
}
