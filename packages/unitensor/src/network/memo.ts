/** What a network keeps between calls. */
import type { Wiring } from "../plans/contraction.js";
import { LruCache } from "../runtime/lru-cache.js";
import { patternKey } from "../structure/structure.js";
import type { Description } from "./description.js";
import type { Schedule } from "./schedule.js";

/** An order is searched for again when a dimension has changed by this factor. */
const MAX_DRIFT = 2;
/** The searches that are kept for one pattern of sectors. */
const MAX_SEARCHES = 32;

/** A schedule for tensors of certain structures, with the memory that it needs for those. */
export interface SizedSchedule extends Schedule {
  /** Stands for it in the keys of plans. */
  readonly id: number;
  readonly peakBytes: number;
  readonly weight: 1;
}

/** The schedules that searches have found, the latest first, with the dimension of each leg at the time. */
type Searches = { readonly schedule: Schedule; readonly dims: readonly number[] }[];

export class NetworkMemo {
  readonly description: Description;
  readonly schedules: LruCache<SizedSchedule> = new LruCache(512);
  readonly hasTraces: boolean;
  readonly #searches = new LruCache<{ list: Searches; weight: 1 }>(512);

  constructor(description: Description) {
    this.description = description;
    this.hasTraces = description.untraced.some((list, i) => list !== description.indices[i]);
  }

  /** What a search has found for the same options and patterns, and similar dimensions. */
  recall(request: string, wiring: Wiring): Schedule | undefined {
    const isSimilar = (then: number, leg: number): boolean => {
      const now = wiring.bonds[leg].dim;
      return now === then || Math.max(now, then) < MAX_DRIFT * Math.min(now, then);
    };
    return this.#searchesFor(request, wiring).find(({ dims }) => dims.every(isSimilar))?.schedule;
  }

  remember(request: string, wiring: Wiring, schedule: Schedule): void {
    const list = this.#searchesFor(request, wiring);
    list.unshift({ schedule, dims: wiring.bonds.map(({ dim }) => dim) });
    list.splice(MAX_SEARCHES);
  }

  /** A search may take long, so the key has no `id`, which would change once a cache has dropped its pattern. */
  #searchesFor(request: string, { nodes }: Wiring): Searches {
    const patterns = nodes.map(({ indices, structure }) => [indices, patternKey(structure)]);
    return this.#searches.get(request + JSON.stringify(patterns), () => ({ list: [], weight: 1 }))
      .list;
  }
}
