import { promote } from "@unitensor/core-storage";
import { describe, suggest } from "@unitensor/core-storage/validation";
import {
  type Complex,
  cpu,
  type Device,
  type DType,
  Tensor,
  tensor,
  zeros,
} from "@unitensor/core-tensor";
import {
  adjoint,
  asComplex,
  diagonalMatrix,
  type LocalMatrix,
  nonZeroEntries,
  product,
  ZERO,
} from "../runtime/complex.js";
import { overLimit } from "../runtime/machine.js";
import { cached, memoized } from "../runtime/memo.js";
import { OPERATOR_SYNONYMS, STATE_SYNONYMS } from "../runtime/synonyms.js";
import { pick } from "../structure/blocks.js";
import { Bond } from "../structure/bond.js";
import { isTriangle } from "../symmetry/su2.js";
import {
  addCharges,
  type Charge,
  chargeKey,
  hasSpin,
  type Symmetry,
  spinOf,
  zeroCharge,
} from "../symmetry/symmetry.js";
import { UniTensor } from "../tensor/unitensor.js";
import { Ancilla } from "./ancillas.js";
import { ModelError } from "./errors.js";
import { spinsOfStates } from "./multiplets.js";
import { isMatrixOf, paritiesOf } from "./site-definition.js";
import type { SiteType } from "./site-types.js";

/** The part of an operator that changes the charge by `charge`. */
export interface Component {
  readonly charge: Charge;
  readonly matrix: LocalMatrix;
}

/** An operator on one site, without its Jordan-Wigner string. */
export interface Local {
  readonly matrix: LocalMatrix;
  /** Whether it is fermionic, and so anticommutes with fermionic operators on other sites. */
  readonly isOdd: boolean;
  /** Those of a tensor operator, descending in their projection. `matrix` is then only one of them. */
  readonly members?: readonly LocalMatrix[];
}

/** An operator on one site: a name, names that are multiplied such as `"Cdagup Cdagdn"`, or a matrix by row and then by column. */
export type SiteOperator = string | readonly (readonly (number | Complex)[])[] | Tensor;

export const isSiteOperator = (value: unknown): value is SiteOperator =>
  typeof value === "string" || Array.isArray(value) || value instanceof Tensor;

/** Where new tensors go, and their precision. */
export interface Target {
  readonly dtype: DType;
  readonly device: Device;
}

const MAX_PURIFIED_STATES = 16;

/** The dtype and the device that creation functions would use now. */
export function defaultTarget(): Target {
  using probe = zeros([0]);
  return { dtype: probe.dtype, device: probe.device };
}

/** The dtype of `target`, or its complex form if a value needs that. */
export function dtypeFor({ dtype }: Target, values: readonly Complex[]): DType {
  return values.some(({ im }) => im !== 0) ? promote(dtype, "complex64") : dtype;
}

/** A quantity that a chain conserves. A kind of site that has no charges for it counts as zero. */
export interface Conserved {
  readonly symmetry: Symmetry;
  chargesOn(type: SiteType): readonly number[] | undefined;
}

/** A kind of site, with the charges that its chain conserves. Its matrices are shared, and so serve as keys. */
export class Site {
  readonly name: string;
  readonly states: readonly string[];
  /** Where the total spin is conserved, a state's charge has its projection, and the bond the spin of its multiplet. */
  readonly charges: readonly Charge[];
  /** Those two numbers for each state, doubled. They are 0 where the total spin is not conserved. */
  readonly projections: readonly number[];
  readonly spins: readonly number[];
  readonly bond: Bond;
  readonly identity: LocalMatrix;
  /** What a Jordan-Wigner string puts on this site. */
  readonly sign: LocalMatrix;
  readonly adjoint = memoized(adjoint);
  /** Given where the site is a physical one together with its ancilla. */
  readonly ancilla: Ancilla<Site> | undefined;
  /** Those that it can conserve. */
  readonly quantities: SiteType["quantities"];
  readonly #operators: ReadonlyMap<string, Local>;
  /** By their entries, so that equal matrices are one object. */
  readonly #matrices = new Map<string, Local>();
  readonly #products = memoized((a: LocalMatrix) => memoized((b: LocalMatrix) => product(a, b)));

  /** An operator of the physical site, as it acts on this one. */
  readonly embedded = memoized((matrix: LocalMatrix) => this.ancilla?.matrix(matrix) ?? matrix);

  constructor(type: SiteType, conserved: readonly Conserved[], ancilla?: Ancilla<Site>) {
    const { name, states, operators, odd } = type;
    const symmetries = Object.freeze(conserved.map(({ symmetry }) => symmetry));
    const lists = conserved.map(({ chargesOn }) => chargesOn(type));
    this.name = name;
    this.ancilla = ancilla;
    this.quantities = type.quantities;
    this.states = Object.freeze([...states]);
    this.charges = states
      .map((_, state) => lists.map((charges) => charges?.[state] ?? 0))
      .map((charge) => addCharges(symmetries, zeroCharge(symmetries), charge));
    this.projections = this.charges.map((charge) => spinOf(symmetries, charge));
    this.spins =
      ancilla?.states.map(({ spin }) => spin) ??
      ((hasSpin(symmetries) && spinsOfStates(type)) || this.projections);
    const highest = this.charges.filter(
      (_, state) => this.projections[state] === this.spins[state],
    );
    this.bond = new Bond(
      "in",
      symmetries,
      symmetries.length > 0
        ? highest.map((charge) => ({ charge, dim: 1 }))
        : [{ charge: [], dim: states.length }],
    );
    this.identity = diagonalMatrix(odd.map(() => 1));
    this.sign = odd.includes(true)
      ? diagonalMatrix(odd.map((isOdd) => (isOdd ? -1 : 1)))
      : this.identity;
    this.#operators = new Map(
      [["Id", this.identity] as const, ...operators].map(([key, matrix]) => [
        key,
        { matrix, isOdd: paritiesOf(matrix, odd).has(true) },
      ]),
    );
  }

  /** The site without its ancilla. */
  get physical(): Site {
    return this.ancilla?.site ?? this;
  }

  /** `fixed` are as for `Ancilla`. */
  withAncilla(op: string, fixed: readonly number[]): Site {
    const { name, states: names, bond } = this;
    if (names.length > MAX_PURIFIED_STATES)
      throw overLimit(
        op,
        `a site has ${names.length} states, but at a temperature can have at most ${MAX_PURIFIED_STATES}.`,
      );
    const ancilla = new Ancilla(this, fixed);
    const conserved = [...bond.symmetries, ...pick(bond.symmetries, ancilla.fixed)].map(
      (symmetry, k) => ({
        symmetry,
        chargesOn: () => ancilla.states.map(({ charge }) => charge[k]),
      }),
    );
    const type = {
      name,
      states: ancilla.states.map((pair) => `${names[pair.physical]} and ${names[pair.ancilla]}`),
      operators: new Map(),
      quantities: new Map(),
      odd: ancilla.states.map(({ physical }) => this.parity(physical) < 0),
    };
    return new Site(type, conserved, ancilla);
  }

  /** −1 for a state with an odd number of fermions, and otherwise 1. */
  parity(state: number): number {
    return this.sign[state][state].re;
  }

  /** Whether a state, as a step of a fusion path, can follow sites that have this charge together. */
  canFollow(before: Charge, state: number): boolean {
    const spin = spinOf(this.bond.symmetries, before);
    return isTriangle(spin, this.spins[state], spin + this.projections[state]);
  }

  /** A matrix is one of its operators if it has the right number of rows. */
  has(operator: SiteOperator): boolean {
    if (this.ancilla) return this.physical.has(operator);
    if (typeof operator === "string")
      return this.#namesIn(operator).every((name) => this.#operators.has(name));
    return (
      (operator instanceof Tensor ? operator.shape[0] : operator?.length) === this.states.length
    );
  }

  operator(op: string, operator: SiteOperator, index?: number): Local {
    if (this.ancilla) {
      const { matrix, isOdd } = this.physical.operator(op, operator, index);
      return { matrix: this.embedded(matrix), isOdd };
    }
    if (typeof operator !== "string") return this.#fromMatrix(op, operator, index);
    return (
      this.#operators.get(operator) ??
      this.#namesIn(operator)
        .map((name) => this.#named(op, name, index))
        .reduce((a, b) => ({
          matrix: this.product(a.matrix, b.matrix),
          isOdd: a.isOdd !== b.isOdd,
        }))
    );
  }

  /** A name of the site's own may have spaces. */
  #namesIn(text: string): string[] {
    return this.#operators.has(text) ? [text] : text.trim().split(/\s+/);
  }

  #named(op: string, name: string, index?: number): Local {
    const found = this.#operators.get(name);
    if (found) return found;
    throw new ModelError(
      "UNKNOWN_OPERATOR",
      `${op}: a site of the kind ${this.name} has no operator ${describe(name)}. ${suggest(name, [...this.#operators.keys()], OPERATOR_SYNONYMS)}`,
      index,
    );
  }

  #fromMatrix(op: string, given: Exclude<SiteOperator, string>, index?: number): Local {
    const rows: unknown = given instanceof Tensor ? given.toArray() : given;
    const size = this.states.length;
    const refuse = (rule: string): ModelError =>
      new ModelError(
        "UNKNOWN_OPERATOR",
        `${op}: ${describe(rows)} is no operator of a site of the kind ${this.name}. ${rule}`,
        index,
      );
    if (!isMatrixOf(rows, size))
      throw refuse(`Give a name, or a matrix with ${size} rows of ${size} finite numbers.`);
    const matrix = rows.map((row) => row.map(asComplex));
    return cached(this.#matrices, JSON.stringify(matrix), () => {
      const odd = this.states.map((_, state) => this.parity(state) < 0);
      const parities = paritiesOf(matrix, odd);
      if (parities.size > 1)
        throw refuse("It must be fermionic in all of its entries, or in none.");
      return { matrix, isOdd: parities.has(true) };
    });
  }

  state(op: string, name: string, index?: number): number {
    const state = this.states.indexOf(name);
    if (state >= 0) return state;
    throw new ModelError(
      "UNKNOWN_STATE",
      `${op}: a site of the kind ${this.name} has no state ${describe(name)}. ${suggest(name, this.states, STATE_SYNONYMS)}`,
      index,
    );
  }

  product(a: LocalMatrix, b: LocalMatrix): LocalMatrix {
    if (a === this.identity || b === this.identity) return a === this.identity ? b : a;
    return this.#products(a)(b);
  }

  /** The parts of an operator that are not zero, one for each change of charge. */
  readonly components = memoized((matrix: LocalMatrix): readonly Component[] => {
    const parts = new Map<number | string, { charge: Charge; matrix: Complex[][] }>();
    const zeroMatrix = (): Complex[][] => matrix.map((row) => row.map(() => ZERO));
    for (const { bra, ket, value } of nonZeroEntries(matrix)) {
      const charge = addCharges(this.bond.symmetries, this.charges[bra], this.charges[ket], -1);
      const part = cached(parts, chargeKey(charge), () => ({ charge, matrix: zeroMatrix() }));
      part.matrix[bra][ket] = value;
    }
    return [...parts.values()];
  });

  /** A matrix that must have a definite charge, as a tensor with the legs `site'` (in) and `site` (out). */
  definiteTensor(op: string, subject: string, matrix: LocalMatrix, target: Target): UniTensor {
    const [only, ...others] = this.components(matrix);
    if (others.length > 0)
      throw new ModelError(
        "NOT_CONSERVED",
        `${op}: ${subject} changes what is conserved by no definite amount, so no one tensor holds it. ` +
          "Use its raising and lowering parts, or conserve less.",
      );
    const dtype = dtypeFor(target, matrix.flat());
    const values = dtype.startsWith("complex")
      ? matrix
      : matrix.map((row) => row.map(({ re }) => re));
    const legs = { labels: ["site'", "site"], bonds: [this.bond, this.bond.flip()] };
    const charge = only?.charge ?? zeroCharge(this.bond.symmetries);
    using dense = tensor(values, { dtype, device: cpu });
    return UniTensor.from(dense, { ...legs, charge, device: target.device });
  }
}
