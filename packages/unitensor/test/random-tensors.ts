// Seeded random bonds and tensors, with unsorted and repeated charges.
import fc from "fast-check";
import { bond, U1, UniTensor, Zn } from "unitensor";
import { seeded } from "#support/matrices.ts";

const groups = [[], [], [U1], [U1], [Zn(2)], [Zn(3)], [U1, Zn(2)], [U1, U1]];

export class Draw {
  constructor(seed) {
    this.next = seeded(seed);
    this.symmetries = this.choice(groups);
    this.directed = this.symmetries.length > 0 || this.choice([true, false]);
  }

  /** From `low` to `high`, both included. */
  integer(low, high) {
    return low + Math.floor(((this.next() + 1) / 2) * (high - low + 1));
  }

  choice(options) {
    return options[this.integer(0, options.length - 1)];
  }

  shuffled(list) {
    return list
      .map((item) => [this.next(), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  }

  bond() {
    const { symmetries } = this;
    const direction = this.directed ? this.choice(["in", "out"]) : "none";
    if (symmetries.length === 0) return bond({ dim: this.integer(1, 4), direction });
    const sectors = Array.from({ length: this.integer(1, 4) }, () => ({
      charge: symmetries.map(() => this.integer(-1, 1)),
      dim: this.choice([1, 1, 2]),
    }));
    return bond({ direction, symmetries, sectors });
  }

  /** Legs named `prefix0`, `prefix1` and so on, as [label, bond]. */
  legs(prefix, low, high) {
    return Array.from({ length: this.integer(low, high) }, (_, i) => [
      `${prefix}${i}`,
      this.bond(),
    ]);
  }

  /** Its legs are shuffled, and its charge is mostly one that allows some block. */
  tensor(legs) {
    const order = this.shuffled(legs);
    const bonds = order.map(([, leg]) => leg);
    const picked = bonds.map(({ sectors, direction }) => [
      this.choice(sectors).charge,
      direction === "in" ? 1 : -1,
    ]);
    const stray = this.choice([0, 0, 0, 0, 0, 0, 0, 1]);
    const charge = (bonds[0]?.symmetries ?? []).map((_, k) =>
      picked.reduce((sum, [q, sign]) => sum + sign * q[k], stray),
    );
    const dtype = this.choice(["float64", "complex128"]);
    return UniTensor.random({
      labels: order.map(([label]) => label),
      bonds,
      charge,
      dtype,
      seed: this.integer(0, 1e9),
    });
  }
}

export const flipped = (legs) => legs.map(([label, leg]) => [label, leg.flip()]);

/** Checks a property on many draws, and reports the seed of one that fails. */
export function forAllDraws(numRuns, check) {
  fc.assert(
    fc.property(fc.noBias(fc.nat()), (seed) => void check(new Draw(seed))),
    { seed: 1, numRuns, endOnFailure: true },
  );
}
