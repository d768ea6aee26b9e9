/**
 * A site with its ancilla, for purification. The states of the pair are the operators |s⟩⟨a| of the physical site, or with
 * SU(2) the irreducible tensor operators made of them. So the identity, which is the state at infinite temperature, has no charge.
 * Where the physical sites keep their own total spin, the ancillas have none, and only label the steps of a fusion path.
 */

import type { Complex } from "@unitensor/core-tensor";
import { type LocalMatrix, minus, modulus, nonZeroEntries, ONE, ZERO } from "../runtime/complex.js";
import { SparseSum } from "../runtime/sparse-sum.js";
import { combinations, pick } from "../structure/blocks.js";
import type { Bond } from "../structure/bond.js";
import { couplingsOf } from "../structure/fusion-trees.js";
import { clebschGordan, phaseOf, projectionsOf } from "../symmetry/su2.js";
import { addCharges, type Charge, SU2, withSpin } from "../symmetry/symmetry.js";

/** An operator acts on the physical site from the left, O |s⟩⟨a|, and on the ancilla from the right, |s⟩⟨a| O. */
export type Subsystem = "physical" | "ancilla";

export interface PairState {
  /** The first states of the two multiplets that it couples. */
  readonly physical: number;
  readonly ancilla: number;
  readonly spin: number;
  /** That of the site less that of the ancilla, and then the physical site's own value of each fixed quantity. */
  readonly charge: Charge;
}

interface MatrixEntry {
  readonly bra: number;
  readonly ket: number;
  readonly value: Complex;
}

/** Of a sum of squared Clebsch-Gordan coefficients. */
const ROUNDING = 1e-14;

/** What it reads of the physical site. */
interface Physical {
  readonly spins: readonly number[];
  readonly projections: readonly number[];
  readonly charges: readonly Charge[];
  readonly bond: Bond;
}

export class Ancilla<Site extends Physical = Physical> {
  readonly site: Site;
  readonly states: PairState[] = [];
  /** The positions of the abelian quantities whose physical totals follow the others in each charge. */
  readonly fixed: readonly number[];
  /** By s and then by a: the states that have a part |s⟩⟨a|. */
  readonly #parts: { state: number; amplitude: number }[][][];

  /** `fixed` are the positions of the quantities that the physical sites keep by themselves. */
  constructor(site: Site, fixed: readonly number[]) {
    const { spins, projections, charges } = site;
    const { symmetries } = site.bond;
    const firsts = [...spins.keys()].filter((state) => projections[state] === spins[state]);
    this.site = site;
    this.fixed = fixed.filter((k) => symmetries[k] !== SU2);
    const ancillaHasSpin = this.fixed.length === fixed.length;
    this.#parts = spins.map(() => spins.map(() => []));
    for (const [physical, ancilla] of combinations([
      firsts,
      ancillaHasSpin ? firsts : [...spins.keys()],
    ])) {
      const [j, k] = [spins[physical], ancillaHasSpin ? spins[ancilla] : 0];
      const difference = addCharges(symmetries, charges[physical], charges[ancilla], -1);
      for (const spin of couplingsOf([j, k]))
        for (const q of projectionsOf(spin)) {
          const charge = [
            ...withSpin(symmetries, difference, q),
            ...pick(charges[physical], this.fixed),
          ];
          const state = this.states.push({ physical, ancilla, spin, charge }) - 1;
          for (const m of projectionsOf(j)) {
            const amplitude = phaseOf(k - m + q) * clebschGordan(j, m, k, q - m, spin);
            if (amplitude !== 0)
              this.#parts[physical + (j - m) / 2][ancilla + (k - m + q) / 2].push({
                state,
                amplitude,
              });
          }
        }
    }
  }

  /** The entries of an operator of the site, as it acts on the pair. An identity stays exactly that. */
  entries(subsystem: Subsystem, given: readonly MatrixEntry[]): MatrixEntry[] {
    const sums = new SparseSum<Omit<MatrixEntry, "value">>();
    const [size, parts] = [this.states.length, this.#parts];
    for (const { bra, ket, value } of given)
      for (const other of parts.keys()) {
        const lists =
          subsystem === "physical"
            ? [parts[bra][other], parts[ket][other]]
            : [parts[other][ket], parts[other][bra]];
        for (const [to, from] of combinations(lists)) {
          const place = { bra: to.state, ket: from.state };
          sums.add(to.state * size + from.state, place, value, to.amplitude * from.amplitude);
        }
      }
    return sums.entries.map((entry) =>
      modulus(minus(entry.value, ONE)) < ROUNDING ? { ...entry, value: ONE } : entry,
    );
  }

  /** An operator of the physical site, as a matrix of the pair. */
  matrix(given: LocalMatrix): LocalMatrix {
    const matrix = this.states.map(() => this.states.map(() => ZERO));
    for (const { bra, ket, value } of this.entries("physical", nonZeroEntries(given)))
      matrix[bra][ket] = value;
    return matrix;
  }
}
