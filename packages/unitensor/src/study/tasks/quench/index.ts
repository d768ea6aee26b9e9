/** Evolution in time of a finite or an infinite chain, from its ground state or its start. */

import { formatEnergy, formatSmall } from "../../format.js";
import type { PointResult } from "../../results.js";
import { WORRYING_WEIGHT } from "../../stepping/steps.js";
import type { FinalState, Row, Task } from "../../task.js";
import { evolve, STAGE, settingsOf } from "./evolve.js";
import { figures } from "./figures.js";
import { check, field, type QuenchKeys, quenchOf } from "./plan.js";
import { finiteQuench, infiniteQuench } from "./systems.js";

function warnings({ quench }: PointResult): string[] {
  const frame = quench?.frames.find(({ discardedWeight }) => discardedWeight > WORRYING_WEIGHT);
  if (!frame) return [...(quench?.warnings ?? [])];
  return [
    ...(quench?.warnings ?? []),
    `By the time ${frame.time}, the evolution has discarded a weight of more than ${WORRYING_WEIGHT}. Check later results against a larger maxDim.`,
  ];
}

function cards({ quench }: PointResult): Row {
  const last = quench?.frames.at(-1);
  return {
    "Evolved to": last && `t = ${last.time}`,
    "Energy then": last && formatEnergy(last.energy),
    "Bond dimension then": last?.maxDim,
    "Discarded on the way": last && formatSmall(last.discardedWeight),
  };
}

function final({ quench }: PointResult): FinalState | undefined {
  if (!quench) return undefined;
  const last = quench.frames[quench.frames.length - 1];
  return { ...last, ...quench, heading: `At the time ${last.time}:`, when: ", at the last time" };
}

function summary({ quench, infinite }: PointResult): string[] {
  if (!quench) return [];
  const { time, energy, maxDim, discardedWeight } = quench.frames[quench.frames.length - 1];
  return [
    `Evolved to the time ${time}: energy${infinite ? " per site" : ""} ${formatEnergy(energy)}, max dim ${maxDim}, discarded ${formatSmall(discardedWeight)}`,
  ];
}

export const quench: Task<QuenchKeys> = {
  fields: { quench: field },
  needsStart: (source) => (source.at("quench") ? true : undefined),
  check,
  plan(setting) {
    const { quench: given, infinite } = setting.file;
    if (!given) return { run: async () => ({ quench: null }) };
    const planned = quenchOf(setting, given);
    return {
      settings: () => [settingsOf(planned), planned.steps],
      skipsGround: planned.from === "state",
      run: async (run) => ({
        quench: infinite
          ? await evolve(run, planned, await infiniteQuench(run, planned))
          : await evolve(run, planned, await finiteQuench(run, planned)),
      }),
    };
  },
  stages: [STAGE.name],
  stagesOf: (point) => (point.quench ? [STAGE.name] : []),
  tables: {
    evolution: (point) =>
      (point.quench?.frames ?? []).map(
        ({ time, energy, maxDim, discardedWeight, logNorm, echo, rate }) => ({
          ...{ time, energy, maxDim, discardedWeight, logNorm },
          ...(echo && { echoRe: echo.re, echoIm: echo.im }),
          ...(rate !== undefined && { rate }),
        }),
      ),
  },
  states: ({ quench: last }) =>
    last?.frames.map((frame) => [
      { time: frame.time },
      frame === last.frames.at(-1) ? last : frame,
    ]) ?? [],
  final,
  summary,
  warnings,
  cards,
  figures,
};
