/** Scans in which each point begins from the levels of the one before. */
import { siteVectors } from "../models/site-state.js";
import { sectorOf } from "../mps/states/sector.js";
import type { Model } from "./file/model.js";
import type { Problem, RunOptions, Store, StoredState } from "./task.js";

type Levels = Map<string, StoredState>;

/** What must stay the same from one point to the next. */
function spaceOf({ chain, lattice, state }: Problem): string {
  const sector = state.length > 0 && sectorOf("solve", chain, siteVectors("solve", chain, state));
  return JSON.stringify([chain.description, chain.length, lattice.infinite, sector]);
}

export class WarmStart {
  readonly #model: Model;
  /** The last point that was solved here, whose levels are still in memory. */
  #last: { readonly point: number; readonly levels: Levels } | undefined;

  constructor(model: Model) {
    this.#model = model;
  }

  /** The points that must be solved before one can be, where no run folder has their states. */
  pointsBefore(point: number): number[] {
    const first = this.#last && this.#last.point < point ? this.#last.point + 1 : 0;
    return Array.from({ length: point - first }, (_, k) => first + k);
  }

  /** Runs `solve` for a point, with the option that gives it the levels of the one before. Those may be in a `store`. */
  async follow<Result>(
    point: number,
    problem: Problem,
    solve: (warmStart: RunOptions["warmStart"]) => Promise<Result>,
    store?: Store,
  ): Promise<Result> {
    if (!problem.file.warmStart) return await solve(undefined);
    const [last, levels] = [this.#last, new Map() as Levels];
    const fits = point > 0 && spaceOf(this.#model.problem(point - 1)) === spaceOf(problem);
    const result = await solve({
      previous: async (stage) => {
        if (!fits) return undefined;
        return last?.point === point - 1
          ? last.levels.get(stage)
          : (await store?.load<StoredState, unknown>(stage))?.state;
      },
      keep: (stage, state) => levels.set(stage, state),
    });
    this.#last = { point, levels };
    return result;
  }
}
