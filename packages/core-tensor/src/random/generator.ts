import { checkInteger, checkNoOptions, invalidArgument } from "@unitensor/core-storage/validation";
import { Stream } from "./stream.js";

export interface SeedOptions {
  /** Any safe integer. Without one or a generator, every call gives other numbers. */
  readonly seed?: number;
  /** In place of a seed. Each call then goes on where the last one ended. */
  readonly generator?: Generator;
}

const seeded = (op: string, seed = Math.floor(Math.random() * 2 ** 53)): Stream =>
  new Stream(checkInteger(op, "seed", seed));

/** The numbers that a call draws from. */
export let streamOf: (op: string, options: SeedOptions) => Stream;

/** A source of random numbers for many calls. Its first call gives what its seed alone would. */
export class Generator {
  readonly #stream: Stream;

  constructor(seed?: number) {
    checkNoOptions("random.Generator", arguments, 1);
    this.#stream = seeded("random.Generator", seed);
  }

  static {
    streamOf = (op: string, { seed, generator }: SeedOptions): Stream => {
      if (generator === undefined) return seeded(op, seed);
      if (!(generator instanceof Generator))
        throw invalidArgument(op, "generator", "a random.Generator", generator);
      if (seed !== undefined)
        throw invalidArgument(op, "seed", "left out beside a generator", seed);
      return generator.#stream;
    };
  }

  /** Plain data. A generator to which it is assigned goes on as this one would. */
  get state(): number[] {
    return this.#stream.state;
  }

  set state(state: readonly number[]) {
    const words =
      Array.isArray(state) && state.length <= 5 && [...state].every(Number.isFinite)
        ? state.slice(0, 4)
        : [];
    if (words.length < 4 || !words.some(Boolean) || words.some((word) => word !== (word | 0)))
      throw invalidArgument("random.Generator", "state", "that of a generator", state);
    this.#stream.state = state;
  }
}
