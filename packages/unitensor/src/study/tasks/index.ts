import { formatEnergy, formatSmall } from "../format.js";
import type { PointResult } from "../results.js";
import type { FinalState, Task } from "../task.js";
import { dynamics } from "./dynamics/index.js";
import { excitations } from "./excitations/index.js";
import { excited } from "./excited/index.js";
import { ground } from "./ground/index.js";
import { peps } from "./peps/index.js";
import { quench } from "./quench/index.js";
import { thermal } from "./thermal/index.js";

/** In the order in which they run. Add new ones at the end, since the digests of run folders depend on it. */
export const tasks: readonly Task[] = [
  ground,
  excited,
  quench,
  thermal,
  dynamics,
  excitations,
  peps,
];

export const finalOf = (point: PointResult): FinalState | undefined =>
  tasks.map((task) => task.final?.(point)).findLast(Boolean);

/** The figures of the last state for the tables of a scan, by the title of each column. */
export function evolvedColumns(point: PointResult): Record<string, string> {
  const final = finalOf(point);
  if (final === undefined) return {};
  return {
    "evolved energy": formatEnergy(final.energy),
    "evolved max dim": String(final.maxDim),
    "evolved discarded": formatSmall(final.discardedWeight),
  };
}
