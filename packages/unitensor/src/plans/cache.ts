/**
 * Planning has two stages. A symbolic plan says which block goes where, and depends on patterns
 * alone. A linear pass then fills in the dimensions, and gives a plan that can run.
 */
import { checkNoOptions } from "@unitensor/core-storage/validation";
import { type Cached, type CacheInfo, LruCache } from "../runtime/lru-cache.js";
import { clearStructures } from "../structure/structure.js";

/** By the `id`s of patterns. A sweep goes through all of its own in turn, so they must fit together. */
export const symbolicPlans: LruCache<Cached> = new LruCache(2 ** 17);

/** Finished plans, by the `id`s of structures or by other dimensions. */
export const plans: LruCache<Cached> = new LruCache(2 ** 15);

/**
 * The state of the caches of plans. A miss is a plan for a new pattern of sectors, and new dimensions
 * alone cause none. Many misses mean that sectors keep changing, or that the work outgrows the cache.
 */
export function planInfo(): CacheInfo {
  checkNoOptions("planInfo", arguments);
  const [symbolic, finished] = [symbolicPlans.info(), plans.info()];
  return {
    entries: symbolic.entries + finished.entries,
    weight: symbolic.weight + finished.weight,
    capacity: symbolic.capacity + finished.capacity,
    hits: symbolic.hits + finished.hits,
    misses: symbolic.misses,
  };
}

/**
 * Forgets the plans that contractions and factorisations have left, and frees what devices hold for
 * them. The caches are bounded, so this is never required.
 */
export function clearPlans(): void {
  checkNoOptions("clearPlans", arguments);
  plans.clear();
  symbolicPlans.clear();
  clearStructures();
}
