import { promote } from "@unitensor/core-storage";
import { describe, suggest } from "@unitensor/core-storage/validation";
import { type Complex, cpu, type Device, type DType, tensor, zeros } from "@unitensor/core-tensor";
import {
  adjoint,
  diagonalMatrix,
  type LocalMatrix,
  nonZeroEntries,
  product,
  ZERO,
} from "../runtime/complex.js";
import { cached, memoized } from "../runtime/memo.js";
import { OPERATOR_SYNONYMS, STATE_SYNONYMS } from "../runtime/synonyms.js";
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
import { ModelError } from "./errors.js";
import { spinsOfStates } from "./multiplets.js";
import { paritiesOf } from "./site-definition.js";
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

/** Where new tensors go, and their precision. */
export interface Target {
  readonly dtype: DType;
  readonly device: Device;
}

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
  readonly #operators: ReadonlyMap<string, Local>;
  readonly #products = memoized((a: LocalMatrix) => memoized((b: LocalMatrix) => product(a, b)));

  constructor(type: SiteType, conserved: readonly Conserved[]) {
    const { name, states, operators, odd } = type;
    const symmetries = Object.freeze(conserved.map(({ symmetry }) => symmetry));
    const lists = conserved.map(({ chargesOn }) => chargesOn(type));
    this.name = name;
    this.states = Object.freeze([...states]);
    this.charges = states
      .map((_, state) => lists.map((charges) => charges?.[state] ?? 0))
      .map((charge) => addCharges(symmetries, zeroCharge(symmetries), charge));
    this.projections = this.charges.map((charge) => spinOf(symmetries, charge));
    this.spins = (hasSpin(symmetries) && spinsOfStates(type)) || this.projections;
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

  /** −1 for a state with an odd number of fermions, and otherwise 1. */
  parity(state: number): number {
    return this.sign[state][state].re;
  }

  /** Whether a state, as a step of a fusion path, can follow sites that have this charge together. */
  canFollow(before: Charge, state: number): boolean {
    const spin = spinOf(this.bond.symmetries, before);
    return isTriangle(spin, this.spins[state], spin + this.projections[state]);
  }

  has(name: string): boolean {
    return this.#operators.has(name);
  }

  operator(op: string, name: string, index?: number): Local {
    const found = this.#operators.get(name);
    if (found) return found;
    throw new ModelError(
      "UNKNOWN_OPERATOR",
      `${op}: a site of the kind ${this.name} has no operator ${describe(name)}. ${suggest(name, [...this.#operators.keys()], OPERATOR_SYNONYMS)}`,
      index,
    );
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
