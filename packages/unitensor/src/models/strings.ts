/** Rewrites a sum of terms as distinct operator strings, whose factors have definite charges. */

import { describe } from "@unitensor/core-storage/validation";
import type { Complex } from "@unitensor/core-tensor";
import {
  cancels,
  type LocalMatrix,
  modulus,
  nonZeroEntries,
  ONE,
  over,
  plus,
  times,
  ZERO,
} from "../runtime/complex.js";
import { cached, memoized } from "../runtime/memo.js";
import {
  addCharges,
  type Charge,
  compareLists,
  hasSpin,
  isZeroCharge,
  withSpin,
  zeroCharge,
} from "../symmetry/symmetry.js";
import type { Chain } from "./chain.js";
import { ModelError, notInvariant } from "./errors.js";
import { type CoupledProduct, coupledProducts } from "./invariants.js";
import type { Component, Local, Site } from "./site.js";
import type { Extent, Product } from "./terms.js";

/**
 * An operator whose first entry that is not zero is 1, or a tensor operator, whose charge has its step in the spin of the
 * string. Equal ones are the same object.
 */
export interface LocalOperator extends Component, Pick<Local, "members"> {
  readonly id: number;
}

/** A product of operators on ascending sites. Equal ones are the same object, and so share endings. */
export interface OperatorString {
  readonly id: number;
  readonly site: number;
  /** Includes the Jordan-Wigner sign that the rest puts on this site. */
  readonly first: LocalOperator;
  readonly rest: OperatorString | undefined;
  /** The charge of the whole string. */
  readonly charge: Charge;
  /** Whether it puts a Jordan-Wigner sign on every site before its first. */
  readonly isOdd: boolean;
}

export interface Summand {
  readonly string: OperatorString;
  readonly coefficient: Complex;
}

/** An operator with its weight. */
export interface Part {
  readonly operator: LocalOperator;
  readonly weight: Complex;
}

/** What a sum of terms is wanted for. */
export type Use = "operator" | "expectation" | "average";

type Expandable = Pick<CoupledProduct, "coefficient" | "factors">;

/** The coefficient of a string so far, the sum of its terms' magnitudes, and the term to blame for it. */
type RunningSum = { coefficient: Complex; magnitude: number; index: number };

/** The most strings that one term may become. Each operator of indefinite charge doubles them. */
const MAX_STRINGS_PER_TERM = 2 ** 16;
/** Coefficients that are meant to cancel may come from a file, with fewer digits than a float64. */
const CONSERVATION_TOLERANCE = 1e-12;

export class StringTable {
  readonly chain: Chain;
  readonly #operators = new Map<string, LocalOperator>();
  readonly #strings = new Map<string, OperatorString>();
  readonly #splits = new Map<LocalMatrix, Part[]>();
  readonly #extent: Extent;
  readonly #tensors = memoized((_: readonly LocalMatrix[]) => new Map<string, LocalOperator>());
  #count = 0;

  constructor(chain: Chain, extent: Extent = "finite") {
    this.chain = chain;
    this.#extent = extent;
  }

  /** What a string puts on a site that it does not act on: the identity, or its Jordan-Wigner sign. */
  filler(site: number, isOdd: boolean): Part {
    const { sign, identity } = this.chain.site(site);
    return this.#split(site, isOdd ? sign : identity)[0];
  }

  /**
   * The strings of a sum of terms, each of the given charge.
   *
   * @throws {ModelError} If a part of another charge is not cancelled by other terms. For an expectation value it is left out, and
   * for an `"average"` over a multiplet, so is a part that is not invariant.
   */
  sum(op: string, terms: readonly Product[], charge: Charge, use: Use = "operator"): Summand[] {
    const { conserve, symmetries } = this.chain;
    const errorAt = (
      code: ModelError["code"],
      position: number,
      text: (term: string) => string,
    ): ModelError =>
      new ModelError(
        code,
        `${op}: ${text(describe(terms[position].source))}`,
        terms[position].index ?? position,
      );
    const refuse = (position: number, reason: string): ModelError =>
      errorAt(
        "NOT_CONSERVED",
        position,
        (term) =>
          `the term ${term} ${reason}. Correct the term, or remove ${conserve.join(" and ")} from conserve.`,
      );
    const refuseVector = (position: number): ModelError =>
      use === "expectation"
        ? notInvariant(op, describe(terms[position].source))
        : errorAt(
            "NOT_CONSERVED",
            position,
            (term) =>
              `the term ${term} is not invariant under spin rotations, and the other terms do not make up for it. Write exchange as [S, S] and hops as [Cdag, C], or conserve Sz in place of S.`,
          );
    const coupled =
      hasSpin(symmetries) &&
      coupledProducts(
        op,
        this.chain,
        terms,
        this.#extent,
        use === "average" ? undefined : refuseVector,
      );
    const sums = new Map<OperatorString, RunningSum>();
    (coupled || terms).forEach((term, k) => {
      const index = coupled ? coupled[k].position : k;
      const expanded = this.expand(term);
      if (expanded === undefined)
        throw refuse(index, `has more than ${MAX_STRINGS_PER_TERM} parts of definite charge`);
      for (const { string, coefficient } of expanded) {
        const sum = cached(sums, string, () => ({ coefficient: ZERO, magnitude: 0, index }));
        // The term to blame for what remains is the first since the sum was last zero.
        if (cancels(sum.coefficient, sum.magnitude)) sum.index = index;
        sum.coefficient = plus(sum.coefficient, coefficient);
        sum.magnitude += modulus(coefficient);
      }
    });

    const summands: Summand[] = [];
    for (const [string, { coefficient, magnitude, index }] of sums) {
      if (!Number.isFinite(magnitude))
        throw errorAt(
          "INVALID_TERM",
          index,
          (term) => `the coefficient of the term ${term} overflows. Use smaller units.`,
        );
      if (compareLists(string.charge, charge) === 0) {
        if (!cancels(coefficient, magnitude)) summands.push({ string, coefficient });
      } else if (use === "operator" && modulus(coefficient) > CONSERVATION_TOLERANCE * magnitude) {
        const changed = conserve.filter((_, i) => string.charge[i] !== 0).join(" and ");
        if (isZeroCharge(charge))
          throw refuse(index, `changes ${changed}, which is to be conserved`);
        throw refuse(
          index,
          `has the charge ${describe(string.charge)}, and not ${describe(charge)}`,
        );
      }
    }
    return summands;
  }

  /** A matrix as a weighted sum. Phases go into the weights, so that Sy Sy comes out real. */
  #split(site: number, matrix: LocalMatrix): Part[] {
    const type = this.chain.site(site);
    return cached(this.#splits, matrix, () =>
      type.components(matrix).map((own) => this.#partOf(own)),
    );
  }

  #partOf({ charge, matrix: given }: Component): Part {
    const weight = nonZeroEntries(given)[0].value;
    const matrix = given.map((row) => row.map((entry) => over(entry, weight)));
    const digits = nonZeroEntries(matrix).map(
      ({ bra, ket, value }) =>
        `${bra} ${ket} ${value.re.toPrecision(15)} ${value.im.toPrecision(15)}`,
    );
    const key = `${charge} ${matrix.length} ${digits}`;
    return {
      operator: cached(this.#operators, key, () => ({ id: this.#count++, charge, matrix })),
      weight,
    };
  }

  #tensorPart(type: Site, given: readonly LocalMatrix[], step: number, inString: boolean): Part {
    const operator = cached(this.#tensors(given), `${step} ${inString}`, () => {
      const members = given.map((member) => (inString ? type.product(member, type.sign) : member));
      const charge = withSpin(this.chain.symmetries, type.components(members[0])[0].charge, step);
      return { id: this.#count++, charge, matrix: members[0], members };
    });
    return { operator, weight: ONE };
  }

  #join(site: number, first: LocalOperator, isOdd: boolean, rest?: OperatorString): OperatorString {
    return cached(this.#strings, `${site} ${first.id} ${rest?.id}`, () => {
      const { symmetries } = this.chain;
      const charge = addCharges(symmetries, first.charge, rest?.charge ?? zeroCharge(symmetries));
      return { id: this.#strings.size, site, first, rest, charge, isOdd };
    });
  }

  /** The strings of a term, or nothing if there are too many. A constant is the identity at site 0. */
  protected expand({ coefficient, factors }: Expandable): Summand[] | undefined {
    let endings: { string?: OperatorString; coefficient: Complex }[] = [{ coefficient }];
    let inString = false;
    for (const { site, matrix, isOdd, members, step = 0 } of factors.toReversed()) {
      const type = this.chain.site(site);
      const parts = members
        ? [this.#tensorPart(type, members, step, inString)]
        : this.#split(site, inString ? type.product(matrix, type.sign) : matrix);
      if (endings.length * parts.length > MAX_STRINGS_PER_TERM) return undefined;
      const filler = this.filler(site, inString);
      inString = inString !== isOdd;
      endings = endings.flatMap(({ string, coefficient: before }) =>
        parts.map(({ operator, weight }) =>
          // A string does not list the operators that are its own filler.
          operator === filler.operator
            ? { string, coefficient: times(before, over(weight, filler.weight)) }
            : {
                string: this.#join(site, operator, inString, string),
                coefficient: times(before, weight),
              },
        ),
      );
    }
    return endings.map((ending) => ({
      ...ending,
      string: ending.string ?? this.#join(0, this.filler(0, false).operator, false),
    }));
  }
}

/** A table for a drive, whose factors come again in every step with other coefficients. */
export class DriveStringTable extends StringTable {
  readonly #unitStrings = memoized((factors: Expandable["factors"]) =>
    super.expand({ coefficient: ONE, factors }),
  );

  protected override expand(term: Expandable): Summand[] | undefined {
    return this.#unitStrings(term.factors)?.map(({ string, coefficient }) => ({
      string,
      coefficient: times(term.coefficient, coefficient),
    }));
  }
}

interface StringSum {
  readonly table: StringTable;
  readonly summands: readonly Summand[];
}

const sumsOf = memoized((_: readonly Product[]) => new Map<string, StringSum>());

/** As `StringTable.sum`. A list that a model file has checked is not summed again for its MPO. */
export function stringSum(
  op: string,
  chain: Chain,
  terms: readonly Product[],
  charge: Charge,
  extent: Extent = "finite",
  use: Use = "operator",
): StringSum {
  return cached(sumsOf(terms), `${charge} ${use}`, () => {
    const table = new StringTable(chain, extent);
    return { table, summands: table.sum(op, terms, charge, use) };
  });
}
