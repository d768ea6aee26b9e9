/** Excited states of a finite chain, each orthogonal to the levels below it. */

import { siteVectors } from "../../../models/site-state.js";
import { whole } from "../../file/fields.js";
import type { Setting } from "../../file/schema.js";
import { checkFinite } from "../../file/schema.js";
import { measureAll } from "../../measure/measure.js";
import type { Level } from "../../results.js";
import type { Run, Task } from "../../task.js";
import { skipsGround } from "../../task.js";
import { excitedStage, finiteLevels } from "../ground/levels.js";
import type { GroundKeys } from "../ground/schema.js";
import { smallSectorSize } from "./sector.js";

const MAX_LEVELS = 100;

function checkSector({ source, chain, state }: Setting, count: number): void {
  const start = state && siteVectors("model", chain, state).map(([first]) => first.state);
  const size = start && smallSectorSize(chain, start, count);
  if (size !== undefined)
    source.complain(
      ["excited"],
      `excited is ${count}, but the sector of the start has only ${size === 1 ? "one state" : `${size} states`}. Ask for at most ${size - 1}, or change state, sector or conserve.`,
    );
}

async function excitedLevels(run: Run<GroundKeys>): Promise<Level[]> {
  const [, ...found] = await run.once(finiteLevels);
  return found.map(({ outcome, state }) => ({ ...outcome, ...measureAll(state, run) }));
}

export const excited: Task<GroundKeys> = {
  fields: {
    excited: whole(0, MAX_LEVELS).prefault(0).describe("How many excited states to find."),
  },
  needsStart: (source) => (source.at("excited") ? true : undefined),
  check: (reading) => checkFinite(reading, ["excited"], reading.file.excited),
  plan(setting, later) {
    const { excited: count = 0, infinite } = setting.file;
    const settings = (): number => count;
    if (count === 0 || infinite) return { settings, run: async () => ({ excited: [] }) };
    checkSector(setting, count);
    if (skipsGround(later))
      setting.source.complain(
        ["excited"],
        "a quench from the start finds no ground state. Remove excited, or set quench.from to ground.",
      );
    return { settings, run: async (run) => ({ excited: await excitedLevels(run) }) };
  },
  stages: Array.from({ length: MAX_LEVELS }, (_, k) => excitedStage(k + 1).name),
  stagesOf: (point) => point.excited.map((_, k) => excitedStage(k + 1).name),
};
