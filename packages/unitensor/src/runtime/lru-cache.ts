/** How full a cache is, and how well it has served since it was last cleared. */
export interface CacheInfo {
  readonly entries: number;
  /** About the number of blocks that the entries list. */
  readonly weight: number;
  /** The weight from which the least recently used are dropped. */
  readonly capacity: number;
  readonly hits: number;
  readonly misses: number;
}

export interface Cached {
  /** About the number of blocks that it lists. */
  readonly weight: number;
  dispose?(): void;
}

/** Keeps the most recently used values, up to a total weight. The newest stays, however heavy. */
export class LruCache<Value extends Cached> {
  readonly #capacity: number;
  /** A Map iterates in the order of insertion, so the least recently used comes first. */
  readonly #values = new Map<string, Value>();
  #weight = 0;
  #hits = 0;
  #misses = 0;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  /** The value under `key`, which `make` supplies if there is none. A key must imply one type. */
  get<Found extends Value>(key: string, make: () => Found): Found {
    const found = this.#values.get(key) as Found | undefined;
    if (found !== undefined) {
      this.#values.delete(key);
      this.#values.set(key, found);
      this.#hits++;
      return found;
    }
    this.#misses++;
    const made = make();
    this.#shrinkTo(this.#capacity - made.weight);
    this.#values.set(key, made);
    this.#weight += made.weight;
    return made;
  }

  clear(): void {
    this.#shrinkTo(-1);
    this.#hits = this.#misses = 0;
  }

  info(): CacheInfo {
    return {
      entries: this.#values.size,
      weight: this.#weight,
      capacity: this.#capacity,
      hits: this.#hits,
      misses: this.#misses,
    };
  }

  #shrinkTo(weight: number): void {
    for (const [key, value] of this.#values) {
      if (this.#weight <= weight) return;
      this.#values.delete(key);
      this.#weight -= value.weight;
      value.dispose?.();
    }
  }
}
