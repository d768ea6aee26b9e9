import { promote } from "@unitensor/core-storage";
import { describe, suggest } from "@unitensor/core-storage/validation";
import {
  type Complex,
  cpu,
  type Device,
  type DType,
  scope,
  tensor,
  zeros,
} from "@unitensor/core-tensor";
import {
  adjoint,
  diagonalMatrix,
  type LocalMatrix,
  localMatrix,
  modulus,
  product,
  ZERO,
} from "../runtime/complex.js";
import { Bond } from "../structure/bond.js";
import {
  addCharges,
  type Charge,
  chargeKey,
  type Symmetry,
  zeroCharge,
} from "../symmetry/symmetry.js";
import { UniTensor } from "../tensor/unitensor.js";
import { ModelError } from "./errors.js";
import { paritiesOf } from "./site-definition.js";
import type { Quantity, SiteType } from "./site-types.js";

/** The part of an operator that changes the charge by `charge`. */
export interface Component {
  readonly charge: Charge;
  readonly matrix: LocalMatrix;
}

/** An operator on one site, without its string. */
export interface Local {
  readonly matrix: LocalMatrix;
  /** Whether it anticommutes with its like on other sites. */
  readonly isOdd: boolean;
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

function cached<Key, Value>(cache: Map<Key, Value>, key: Key, make: () => Value): Value {
  if (!cache.has(key)) cache.set(key, make());
  return cache.get(key) as Value;
}

/** A kind of site, with the charges that its chain conserves. Its matrices are shared, and so serve as keys. */
export class Site {
  readonly name: string;
  readonly states: readonly string[];
  readonly charges: readonly Charge[];
  readonly bond: Bond;
  readonly identity: LocalMatrix;
  /** What a Jordan-Wigner string puts on this site. */
  readonly sign: LocalMatrix;
  readonly #operators: ReadonlyMap<string, Local>;
  readonly #products = new Map<LocalMatrix, Map<LocalMatrix, LocalMatrix>>();
  readonly #adjoints = new Map<LocalMatrix, LocalMatrix>();
  readonly #components = new Map<LocalMatrix, Component[]>();

  constructor({ name, states, operators, odd }: SiteType, conserved: readonly Quantity[]) {
    const symmetries: readonly Symmetry[] = Object.freeze(
      conserved.map(({ symmetry }) => symmetry),
    );
    this.name = name;
    this.states = Object.freeze([...states]);
    this.charges = states.map((_, state) =>
      addCharges(
        symmetries,
        zeroCharge(symmetries),
        conserved.map(({ charges }) => charges[state]),
      ),
    );
    this.bond = new Bond(
      "in",
      symmetries,
      symmetries.length > 0
        ? this.charges.map((charge) => ({ charge, dim: 1 }))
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

  get operatorNames(): string[] {
    return [...this.#operators.keys()];
  }

  has(name: string): boolean {
    return this.#operators.has(name);
  }

  operator(op: string, name: string, index?: number): Local {
    const found = this.#operators.get(name);
    if (found) return found;
    throw new ModelError(
      "UNKNOWN_OPERATOR",
      `${op}: a site of the kind ${this.name} has no operator ${describe(name)}. ${suggest(name, this.operatorNames)}`,
      index,
    );
  }

  state(op: string, name: string, index?: number): number {
    const state = this.states.indexOf(name);
    if (state >= 0) return state;
    throw new ModelError(
      "UNKNOWN_STATE",
      `${op}: a site of the kind ${this.name} has no state ${describe(name)}. ${suggest(name, this.states)}`,
      index,
    );
  }

  product(a: LocalMatrix, b: LocalMatrix): LocalMatrix {
    if (a === this.identity || b === this.identity) return a === this.identity ? b : a;
    return cached(
      cached(this.#products, a, () => new Map()),
      b,
      () => product(a, b),
    );
  }

  adjoint(matrix: LocalMatrix): LocalMatrix {
    return cached(this.#adjoints, matrix, () => adjoint(matrix));
  }

  /** The parts of an operator that are not zero, one for each change of charge. */
  components(matrix: LocalMatrix): readonly Component[] {
    const change = (row: number, column: number): Charge =>
      addCharges(this.bond.symmetries, this.charges[row], this.charges[column], -1);
    return cached(this.#components, matrix, () => {
      const changes = matrix.flatMap((entries, row) =>
        entries.flatMap((entry, column) => (modulus(entry) > 0 ? [change(row, column)] : [])),
      );
      return Array.from(
        new Map(changes.map((charge) => [chargeKey(charge), charge])),
        ([key, charge]) => ({
          charge,
          matrix: localMatrix(matrix.length, (row, column) =>
            chargeKey(change(row, column)) === key ? matrix[row][column] : ZERO,
          ),
        }),
      );
    });
  }

  /** With the legs `site'` (in) and `site` (out). */
  tensorOf({ charge, matrix }: Component, target: Target): UniTensor {
    const dtype = dtypeFor(target, matrix.flat());
    const values = dtype.startsWith("complex")
      ? matrix
      : matrix.map((row) => row.map(({ re }) => re));
    const legs = { labels: ["site'", "site"], bonds: [this.bond, this.bond.flip()], charge };
    return scope(() =>
      UniTensor.from(tensor(values, { dtype, device: cpu }), { ...legs, device: target.device }),
    );
  }

  /** The same for a matrix that must have a definite charge. */
  definiteTensor(op: string, subject: string, matrix: LocalMatrix, target: Target): UniTensor {
    const [only = { charge: zeroCharge(this.bond.symmetries), matrix }, ...others] =
      this.components(matrix);
    if (others.length === 0) return this.tensorOf(only, target);
    throw new ModelError(
      "NOT_CONSERVED",
      `${op}: ${subject} changes what is conserved by no definite amount, so no one tensor holds it. ` +
        "Use its raising and lowering parts, or conserve less.",
    );
  }
}
