/** Keeps the most recently used values, up to a total weight. The newest stays, however heavy. */
export class LruCache<Value extends { readonly weight: number; dispose?(): void }> {
  readonly #capacity: number;
  /** A Map iterates in the order of insertion, so the least recently used comes first. */
  readonly #values = new Map<string, Value>();
  #weight = 0;

  constructor(capacity: number) {
    this.#capacity = capacity;
  }

  /** The value under `key`, which `make` supplies if there is none. A key must imply one type. */
  get<Found extends Value>(key: string, make: () => Found): Found {
    const found = this.#values.get(key) as Found | undefined;
    if (found !== undefined) {
      this.#values.delete(key);
      this.#values.set(key, found);
      return found;
    }
    const made = make();
    this.#shrinkTo(this.#capacity - made.weight);
    this.#values.set(key, made);
    this.#weight += made.weight;
    return made;
  }

  clear(): void {
    this.#shrinkTo(-1);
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
