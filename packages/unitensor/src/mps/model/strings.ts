/** Rewrites a sum of terms as distinct operator strings, whose factors have definite charges. */
import { describe } from "@unitensor/core-storage/validation";
import type { Complex } from "@unitensor/core-tensor";
import { addCharges, type Charge, isZeroCharge, zeroCharge } from "../../symmetry.js";
import { ModelError } from "../errors.js";
import type { Chain, Component } from "./chain.js";
import { cancels, type LocalMatrix, modulus, over, plus, times, ZERO } from "./complex.js";
import type { Product } from "./terms.js";

/** An operator whose first entry that is not zero is 1. Equal ones are the same object. */
export interface LocalOperator extends Component {
  readonly id: number;
}

/** A product of operators on ascending sites. Equal ones are the same object, and so share endings. */
export interface OperatorString {
  readonly id: number;
  readonly site: number;
  readonly first: LocalOperator;
  readonly rest: OperatorString | undefined;
  /** The charge of the whole string. */
  readonly charge: Charge;
}

export interface Summand {
  readonly string: OperatorString;
  readonly coefficient: Complex;
}

/** The most strings that one term may become. Each operator of indefinite charge doubles them. */
const MAX_STRINGS_PER_TERM = 2 ** 16;
/** Coefficients that are meant to cancel may come from a file, with fewer digits than a float64. */
const CONSERVATION_TOLERANCE = 1e-12;

class StringTable {
  readonly identity: LocalOperator;
  readonly #chain: Chain;
  readonly #operators = new Map<string, LocalOperator>();
  readonly #strings = new Map<string, OperatorString>();
  readonly #splits = new Map<LocalMatrix, { operator: LocalOperator; weight: Complex }[]>();

  constructor(op: string, chain: Chain) {
    this.#chain = chain;
    this.identity = this.split(chain.matrix(op, "Id"))[0].operator;
  }

  /** A matrix as a weighted sum. Phases go into the weights, so that Sy Sy comes out real. */
  split(matrix: LocalMatrix): { operator: LocalOperator; weight: Complex }[] {
    const parts =
      this.#splits.get(matrix) ??
      this.#chain.components(matrix).map((component) => {
        const weight = component.matrix.flat().find((entry) => modulus(entry) > 0) as Complex;
        const normalised = component.matrix.map((row) => row.map((entry) => over(entry, weight)));
        const key = normalised
          .flat()
          .map(({ re, im }) => `${re.toPrecision(15)} ${im.toPrecision(15)}`)
          .join();
        const operator = this.#operators.get(key) ?? {
          id: this.#operators.size,
          charge: component.charge,
          matrix: normalised,
        };
        this.#operators.set(key, operator);
        return { operator, weight };
      });
    this.#splits.set(matrix, parts);
    return parts;
  }

  join(site: number, first: LocalOperator, rest: OperatorString | undefined): OperatorString {
    const key = `${site} ${first.id} ${rest?.id}`;
    const known = this.#strings.get(key);
    if (known) return known;
    const { symmetries } = this.#chain;
    const charge = addCharges(symmetries, first.charge, rest?.charge ?? zeroCharge(symmetries));
    const string = { id: this.#strings.size, site, first, rest, charge };
    this.#strings.set(key, string);
    return string;
  }

  /** The strings of a term, or nothing if there are too many. A constant is the identity at site 0. */
  expand({ coefficient, factors }: Product): Summand[] | undefined {
    let endings: { string?: OperatorString; coefficient: Complex }[] = [{ coefficient }];
    for (const { site, matrix } of factors.toReversed()) {
      const parts = this.split(matrix);
      if (endings.length * parts.length > MAX_STRINGS_PER_TERM) return undefined;
      endings = endings.flatMap((ending) =>
        parts.map(({ operator, weight }) => ({
          string:
            operator === this.identity ? ending.string : this.join(site, operator, ending.string),
          coefficient: times(ending.coefficient, weight),
        })),
      );
    }
    return endings.map((ending) => ({
      ...ending,
      string: ending.string ?? this.join(0, this.identity, undefined),
    }));
  }
}

/**
 * The strings of a sum of terms, each of charge zero.
 *
 * @throws {ModelError} If a part that changes the charge is not cancelled by other terms.
 */
export function stringsOf(
  op: string,
  chain: Chain,
  terms: readonly Product[],
): { summands: Summand[]; identity: LocalOperator } {
  const notConserved = (index: number, reason: string): ModelError =>
    new ModelError(
      "NOT_CONSERVED",
      `${op}: the term ${describe(terms[index].source)} ${reason}. Correct the term, or remove ` +
        `${chain.conserve.join(" and ")} from conserve.`,
      index,
    );
  const table = new StringTable(op, chain);
  const sums = new Map<
    OperatorString,
    { coefficient: Complex; magnitude: number; index: number }
  >();
  terms.forEach((term, index) => {
    const expanded = table.expand(term);
    if (expanded === undefined)
      throw notConserved(index, `has more than ${MAX_STRINGS_PER_TERM} parts of definite charge`);
    for (const { string, coefficient } of expanded) {
      const sum = sums.get(string) ?? { coefficient: ZERO, magnitude: 0, index };
      // The term to blame for what remains is the first since the sum was last zero.
      if (cancels(sum.coefficient, sum.magnitude)) sum.index = index;
      sum.coefficient = plus(sum.coefficient, coefficient);
      sum.magnitude += modulus(coefficient);
      sums.set(string, sum);
    }
  });

  const summands: Summand[] = [];
  for (const [string, { coefficient, magnitude, index }] of sums) {
    if (!Number.isFinite(magnitude)) {
      throw new ModelError(
        "INVALID_TERM",
        `${op}: the coefficient of the term ${describe(terms[index].source)} overflows. Use smaller units.`,
        index,
      );
    }
    if (isZeroCharge(string.charge)) {
      if (!cancels(coefficient, magnitude)) summands.push({ string, coefficient });
    } else if (modulus(coefficient) > CONSERVATION_TOLERANCE * magnitude) {
      throw notConserved(
        index,
        `changes ${chain.conserve.filter((_, i) => string.charge[i] !== 0).join(" and ")}, which is to be conserved`,
      );
    }
  }
  return { summands, identity: table.identity };
}
