import { type CacheInfo, LruCache } from "../runtime/lru-cache.js";
import { clearStructures } from "../structure/structure.js";

/** Work that was planned for certain structures. */
export interface Plan {
  /** About the number of blocks that it lists. */
  readonly weight: number;
  dispose(): void;
}

export const plans: LruCache<Plan> = new LruCache(2 ** 15);

/** The state of the cache of plans. Many misses mean that bonds keep changing, or that the work outgrows it. */
export function planInfo(): CacheInfo {
  return plans.info();
}

/**
 * Forgets the plans that contractions and factorisations have left, and frees what devices hold for
 * them. The caches are bounded, so this is never required.
 */
export function clearPlans(): void {
  plans.clear();
  clearStructures();
}
