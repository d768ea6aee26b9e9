/** Evolution in time of a finite chain, from its ground state or its start. */
import { formatSmall } from "../../format.js";
import type { PointResult } from "../../results.js";
import type { Row, Task } from "../../task.js";
import { evolve, STAGE, settingsOf } from "./evolve.js";
import { figures } from "./figures.js";
import { check, field, type QuenchKeys, quenchOf } from "./plan.js";

/** Past this discarded weight, expectation values may be wrong in the second digit. */
const WORRYING_WEIGHT = 1e-4;

function warnings({ quench }: PointResult): string[] {
  const frame = quench?.frames.find(({ discardedWeight }) => discardedWeight > WORRYING_WEIGHT);
  if (!frame) return [];
  return [
    `By the time ${frame.time}, the evolution has discarded a weight of more than ${WORRYING_WEIGHT}. Check later results against a larger maxDim.`,
  ];
}

function cards({ quench }: PointResult): Row {
  const last = quench?.frames.at(-1);
  return {
    "Evolved to": last && `t = ${last.time}`,
    "Bond dimension then": last?.maxDim,
    "Discarded on the way": last && formatSmall(last.discardedWeight),
  };
}

export const quench: Task<QuenchKeys> = {
  fields: { quench: field },
  check,
  plan(setting) {
    const { quench: given, infinite } = setting.file;
    if (!given || infinite) return { run: async () => ({ quench: null }) };
    const planned = quenchOf(setting, given);
    return {
      settings: () => [settingsOf(planned), planned.steps],
      skipsGround: planned.from === "state",
      run: async (run) => ({ quench: await evolve(run, planned) }),
    };
  },
  stages: [STAGE.name],
  tables: {
    evolution: (point) =>
      (point.quench?.frames ?? []).map(({ local: _, entropy: __, ...totals }) => totals),
  },
  states: ({ quench: last }) =>
    last?.frames.map((frame) => [
      { time: frame.time },
      frame === last.frames.at(-1) ? last : frame,
    ]) ?? [],
  final: ({ quench: last }) =>
    last
      ? { ...last, heading: `At the time ${last.frames.at(-1)?.time}:`, when: ", at the last time" }
      : undefined,
  warnings,
  cards,
  figures,
};
