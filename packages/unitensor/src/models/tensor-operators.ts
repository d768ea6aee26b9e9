/**
 * Writes the operators of a site in irreducible tensor operators. By the Wigner-Eckart theorem, one of the spin k is a
 * reduced matrix r between multiplets, and has the members ⟨s' m'| T_q |s m⟩ = ⟨s m; k q | s' m'⟩ r[s', s].
 */

import type { Complex } from "@unitensor/core-tensor";
import {
  asComplex,
  conjugate,
  type LocalMatrix,
  localMatrix,
  minus,
  modulus,
  nonZeroEntries,
  over,
  plus,
  scaled,
  times,
  ZERO,
} from "../runtime/complex.js";
import { cached, memoized } from "../runtime/memo.js";
import { clebschGordan, projectionsOf } from "../symmetry/su2.js";
import { spinOf, withSpin } from "../symmetry/symmetry.js";
import type { Component, Site } from "./site.js";

export interface TensorOperator {
  readonly id: number;
  /** Descending in q. */
  readonly members: readonly LocalMatrix[];
}

/** A member of a tensor operator, with its weight. */
export interface TensorPart {
  readonly operator: TensorOperator;
  readonly member: number;
  readonly weight: Complex;
}

/** An entry for each pair of multiplets. */
type Reduced = readonly Complex[];

/** One of a list of independent operators. `unit` is orthogonal to the earlier ones, and has these `weights` on the list. */
interface Known {
  readonly operator: TensorOperator;
  readonly unit: Reduced;
  readonly weights: readonly Complex[];
}

/** The share of an operator that rounding may leave where there is none. */
const ROUNDING = 1e-13;

const normOf = (values: Reduced): number =>
  values.reduce((sum, value) => Math.hypot(sum, modulus(value)), 0);

/** a + factor · b, where either may end early. */
const added = (a: Reduced, factor: Complex, b: Reduced): Complex[] =>
  (a.length > b.length ? a : b).map((_, i) => plus(a[i] ?? ZERO, times(factor, b[i] ?? ZERO)));

/**
 * Linearly independent tensor operators, in which a sum of terms has one form. They are taken as they are met, after the
 * identity, so that an operator such as `Cdagup` stays one, and the MPO small.
 */
class TensorBasis {
  readonly identity: TensorOperator;
  readonly #site: Site;
  /** The number of each state's multiplet. */
  readonly #multiplets: readonly number[];
  /** By charge and spin. */
  readonly #known = new Map<string, Known[]>();
  #count = 0;

  constructor(site: Site) {
    let count = 0;
    this.#site = site;
    this.#multiplets = site.spins.map((spin, state) =>
      site.projections[state] === spin ? count++ : count - 1,
    );
    this.identity = this.partsOf(site.identity)[0].operator;
  }

  readonly partsOf = memoized((matrix: LocalMatrix): TensorPart[] =>
    this.#site.components(matrix).flatMap((component) => this.#split(component)),
  );

  #split({ charge, matrix }: Component): TensorPart[] {
    const { symmetries } = this.#site.bond;
    const [q, most] = [spinOf(symmetries, charge), 2 * Math.max(...this.#site.spins)];
    const negligible = ROUNDING * normOf(matrix.flat());
    const parts: TensorPart[] = [];
    let rest = matrix;
    for (let spin = Math.abs(q); spin <= most && normOf(rest.flat()) > negligible; spin += 2) {
      const reduced = this.#reduced(rest, spin, q);
      if (normOf(reduced) <= negligible) continue;
      const own = this.#member(reduced, spin, q);
      rest = rest.map((row, bra) => added(row, asComplex(-1), own[bra]));
      const known = cached(this.#known, `${withSpin(symmetries, charge, spin)}`, () => []);
      for (const [i, weight] of this.#weightsOn(known, reduced, spin, negligible).entries())
        if (modulus(weight) > negligible)
          parts.push({ operator: known[i].operator, member: (spin - q) / 2, weight });
    }
    return parts;
  }

  #pairOf(bra: number, ket: number): number {
    return this.#multiplets[bra] * this.#multiplets.length + this.#multiplets[ket];
  }

  #coupling(bra: number, ket: number, spin: number, q: number): number {
    const { spins, projections } = this.#site;
    if (projections[bra] !== projections[ket] + q) return 0;
    return clebschGordan(spins[ket], projections[ket], spin, q, spins[bra]);
  }

  #reduced(matrix: LocalMatrix, spin: number, q: number): Reduced {
    const reduced: Complex[] = Array(this.#pairOf(matrix.length - 1, matrix.length - 1) + 1).fill(
      ZERO,
    );
    for (const { bra, ket, value } of nonZeroEntries(matrix)) {
      const factor = (this.#coupling(bra, ket, spin, q) * (spin + 1)) / (this.#site.spins[bra] + 1);
      reduced[this.#pairOf(bra, ket)] = plus(
        reduced[this.#pairOf(bra, ket)],
        scaled(value, factor),
      );
    }
    const largest = Math.max(...reduced.map(modulus));
    return reduced.map((value) => (modulus(value) > ROUNDING * largest ? value : ZERO));
  }

  #member(reduced: Reduced, spin: number, q: number): LocalMatrix {
    return localMatrix(this.#multiplets.length, (bra, ket) =>
      scaled(reduced[this.#pairOf(bra, ket)], this.#coupling(bra, ket, spin, q)),
    );
  }

  /** By Gram-Schmidt. An operator that is independent of the known ones joins them. */
  #weightsOn(known: Known[], reduced: Reduced, spin: number, negligible: number): Reduced {
    let [rest, weights]: Reduced[] = [reduced, []];
    for (const { unit, weights: own } of known) {
      const overlap = unit.map((value, i) => times(conjugate(value), rest[i])).reduce(plus);
      [rest, weights] = [added(rest, scaled(overlap, -1), unit), added(weights, overlap, own)];
    }
    const norm = normOf(rest);
    if (norm <= negligible) return weights;
    // The phase goes into the weight, so that Sy Sy comes out real.
    const lead = reduced.find((value) => modulus(value) > 0) as Complex;
    const normalised = reduced.map((value) => over(value, lead));
    const members = projectionsOf(spin).map((q) => this.#member(normalised, spin, q));
    known.push({
      operator: { id: this.#count++, members },
      unit: added([], asComplex(1 / norm), rest),
      weights: [...weights.map((weight) => scaled(weight, -1 / norm)), scaled(lead, 1 / norm)],
    });
    return [...weights.map(() => ZERO), lead];
  }
}

export const basisOf = memoized((site: Site) => new TensorBasis(site));

/** Whether an operator on one site is invariant. */
export const isScalar = (site: Site, matrix: LocalMatrix): boolean =>
  basisOf(site)
    .partsOf(matrix)
    .every(({ operator }) => operator.members.length === 1);

/** Whether matrices are the members of one tensor operator, as those of a site of the user's own may not be. */
export function isTensorOperator(site: Site, members: readonly LocalMatrix[]): boolean {
  const lists = members.map((matrix) => basisOf(site).partsOf(matrix));
  const fits = ({ operator, member, weight }: TensorPart, k: number): boolean =>
    member === k &&
    operator.members.length === members.length &&
    lists.every((own) =>
      own.some(
        (part) =>
          part.operator === operator &&
          modulus(minus(part.weight, weight)) < 1e-9 * modulus(weight),
      ),
    );
  return lists.every((own, k) => own.every((part) => fits(part, k)));
}
