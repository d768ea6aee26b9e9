// Seeded random bonds and tensors, with unsorted and repeated charges.
import fc from "fast-check";
import { bond, FermionNumber, FermionParity, U1, UniTensor, Zn } from "unitensor";
import { random } from "unitensor/core";
import { seeded } from "#support/matrices.ts";

export const fermionicGroups = [
  [FermionParity],
  [FermionNumber],
  [U1, FermionParity],
  [FermionNumber, FermionParity],
];
const allGroups = [[], [], [U1], [U1], [Zn(2)], [Zn(3)], [U1, Zn(2)], [U1, U1], ...fermionicGroups];

export class Draw {
  constructor(seed, groups = allGroups) {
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

  /** Another tensor with the legs and the charge of `t`, in another order. */
  like(t, dtype = "complex128") {
    const labels = this.shuffled(t.labels);
    const bonds = labels.map((label) => t.bond(label));
    const { charge, symmetries } = t;
    return UniTensor.random({
      labels,
      bonds,
      charge,
      symmetries,
      dtype,
      seed: this.integer(0, 1e9),
    });
  }

  /** A tensor of charge zero whose `left` legs pair with its `right` ones. */
  operator(most = 2) {
    const kets = this.legs("a", 0, most);
    const bras = flipped(kets).map(([label, leg]) => [`${label}'`, leg]);
    const { labels, bonds, dtype } = this.tensor([...kets, ...bras]);
    const [left, right] = [kets, bras].map((legs) => legs.map(([label]) => label));
    return {
      t: UniTensor.random({ labels, bonds, dtype, seed: this.integer(0, 1e9) }),
      left,
      right,
    };
  }

  /** A diagonal tensor with the legs l and r. */
  diagonal() {
    const leg = this.bond();
    const values = random.normal([leg.dim], {
      seed: this.integer(0, 1e9),
      dtype: this.choice(["float64", "complex128"]),
    });
    return UniTensor.diagonal(values, { labels: ["l", "r"], bond: leg });
  }

  /** A tensor of any kind. */
  any(low = 0, high = 4) {
    return this.integer(0, 7) === 0 ? this.diagonal() : this.tensor(this.legs("a", low, high));
  }
}

export const flipped = (legs) => legs.map(([label, leg]) => [label, leg.flip()]);

/** Checks a property on many draws, and reports the seed of one that fails. */
export function forAllDraws(numRuns, check, groups) {
  fc.assert(
    fc.property(fc.noBias(fc.nat()), (seed) => void check(new Draw(seed, groups))),
    { seed: 1, numRuns, endOnFailure: true },
  );
}
