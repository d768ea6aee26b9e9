/** Excited states of a finite chain, each orthogonal to the levels below it. */
import { whole } from "../../file/fields.js";
import { checkFinite } from "../../file/schema.js";
import type { Setting } from "../../file/terms.js";
import { measureAll } from "../../measure.js";
import { type Level, levelsOf, type PointResult } from "../../results.js";
import type { Run, Task } from "../../task.js";
import type { GroundKeys } from "../ground/schema.js";
import { finiteGround, finiteLevel } from "../ground/search.js";
import { smallSectorSize } from "./sector.js";

const MAX_LEVELS = 100;
/** Degenerate levels can be out of order by this share of their energy, and by their error from truncation. */
const SAME_LEVEL = 1e-8;
const STAGES = Array.from({ length: MAX_LEVELS }, (_, k) => ({
  name: `excited-${k + 1}`,
  title: `Excited state ${k + 1}`,
}));

function checkSector({ source, chain, state }: Setting, count: number): void {
  const start = state?.map((name, i) => chain.site(i).states.indexOf(name));
  const size = !start || start.includes(-1) ? undefined : smallSectorSize(chain, start, count);
  if (size !== undefined)
    source.complain(
      ["excited"],
      `excited is ${count}, but the sector of the start has only ${size === 1 ? "one state" : `${size} states`}. Ask for at most ${size - 1}, or change state or conserve.`,
    );
}

async function findLevels(run: Run<GroundKeys>, count: number): Promise<Level[]> {
  const found = [await run.once(finiteGround)];
  for (const stage of STAGES.slice(0, count)) found.push(await finiteLevel(run, stage, found));
  return found
    .slice(1)
    .map(({ search, state }) => ({ ...search, ...measureAll(state, run.measure) }));
}

/** A level below an earlier one proves that the earlier search ended in a local minimum. */
function disorderOf(point: PointResult): string | undefined {
  const levels = levelsOf(point);
  const k = levels.findIndex(({ energy, extrapolation }, i) => {
    const error = Math.abs(energy - (extrapolation?.energy ?? energy));
    const margin = Math.max(SAME_LEVEL * Math.abs(energy) + 10 * error, SAME_LEVEL);
    return levels.slice(i + 1).some((later) => later.energy < energy - margin);
  });
  if (k < 0) return undefined;
  return `A later level lies below ${k === 0 ? "the ground state" : `excited state ${k}`}, whose search has ended in a local minimum. Try another start or seed.`;
}

export const excited: Task<GroundKeys & { readonly excited: number }> = {
  fields: {
    excited: whole(0, MAX_LEVELS).prefault(0).describe("How many excited states to find."),
  },
  check: (reading) => checkFinite(reading, ["excited"], reading.file.excited),
  plan(setting, later) {
    const { excited: count = 0, infinite } = setting.file;
    const settings = (): number => count;
    if (count === 0 || infinite) return { settings, run: async () => ({ excited: [] }) };
    checkSector(setting, count);
    if (later.some((job) => job.skipsGround))
      setting.source.complain(
        ["excited"],
        "a quench from the start finds no ground state. Remove excited, or set quench.from to ground.",
      );
    return { settings, run: async (run) => ({ excited: await findLevels(run, count) }) };
  },
  stages: STAGES.map(({ name }) => name),
  warning: disorderOf,
};
