import { promote } from "@unitensor/core-storage";
import {
  checkArray,
  checkInteger,
  checkOptions,
  describe,
  invalidArgument,
  suggest,
} from "@unitensor/core-storage/validation";
import {
  type Complex,
  cpu,
  type Device,
  type DType,
  LimitError,
  scope,
  tensor,
  zeros,
} from "@unitensor/core-tensor";
import { Bond } from "../../bond.js";
import { addCharges, type Charge, chargeKey, type Symmetry } from "../../symmetry.js";
import { UniTensor } from "../../unitensor.js";
import { ModelError } from "../errors.js";
import { type LocalMatrix, localMatrix, modulus, ZERO } from "./complex.js";
import { type SiteKind, type SiteType, siteTypes } from "./site-types.js";

const MAX_SITES = 100_000;

export interface SitesOptions {
  /** The quantities that tensors conserve: `"Sz"`, whose charge is twice the spin's. None if left out. */
  readonly conserve?: readonly string[];
}

/** The part of an operator that changes the charge by `charge`. */
export interface Component {
  readonly charge: Charge;
  readonly matrix: LocalMatrix;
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

/** A row of sites, and what tensors on them conserve. Made by {@link sites}. */
export class Chain {
  readonly kind: SiteKind;
  readonly length: number;
  readonly conserve: readonly string[];
  /** @internal */
  readonly type: SiteType;
  readonly #bond: Bond;

  /** @internal */
  constructor(kind: SiteKind, length: number, conserve: readonly string[]) {
    const type: SiteType = siteTypes[kind];
    const quantities = conserve.map((name, index) => {
      const quantity = type.quantities.get(name);
      if (quantity) return quantity;
      const remedy = suggest(name, [...type.quantities.keys()]);
      throw new ModelError(
        "UNKNOWN_QUANTITY",
        `sites: a ${kind} site cannot conserve ${describe(name)}. ${remedy}`,
        index,
      );
    });
    const sectors = type.states.map((_, state) => ({
      charge: quantities.map(({ charges }) => charges[state]),
      dim: 1,
    }));
    const symmetries = Object.freeze(quantities.map(({ symmetry }) => symmetry));
    this.kind = kind;
    this.length = length;
    this.conserve = Object.freeze([...conserve]);
    this.type = type;
    this.#bond = new Bond(
      "in",
      symmetries,
      conserve.length > 0 ? sectors : [{ charge: [], dim: sectors.length }],
    );
    Object.freeze(this);
  }

  get symmetries(): readonly Symmetry[] {
    return this.#bond.symmetries;
  }

  /** The bond of the `site` leg at site `i`, which points in. */
  bond(i: number): Bond {
    this.checkSite("bond", i);
    return this.#bond;
  }

  /**
   * An operator at site `i`, with the legs `site'` (in) and `site` (out), on the default device.
   *
   * @throws {ModelError} If it has no definite charge, as `Sx` has none where `Sz` is conserved.
   */
  operator(name: string, i: number): UniTensor {
    const op = "operator";
    this.checkSite(op, i);
    const components = this.components(this.matrix(op, name));
    if (components.length === 1) return this.tensorOf(components[0], defaultTarget());
    throw new ModelError(
      "NOT_CONSERVED",
      `${op}: ${describe(name)} changes ${this.conserve.join(" and ")} by no definite amount, so no one ` +
        "tensor holds it. Use its raising and lowering parts, or conserve less.",
    );
  }

  /** @internal */
  checkSite(op: string, i: number, index?: number): void {
    if (Number.isInteger(i) && i >= 0 && i < this.length) return;
    throw new ModelError(
      "SITE_OUT_OF_RANGE",
      `${op}: there is no site ${describe(i)}. Use an integer from 0 to ${this.length - 1}.`,
      index,
    );
  }

  /** @internal */
  matrix(op: string, name: string, index?: number): LocalMatrix {
    const matrix = this.type.operators.get(name);
    if (matrix) return matrix;
    const remedy = suggest(name, [...this.type.operators.keys()]);
    throw new ModelError(
      "UNKNOWN_OPERATOR",
      `${op}: a ${this.kind} site has no operator ${describe(name)}. ${remedy}`,
      index,
    );
  }

  /** @internal */
  state(op: string, name: string, index?: number): number {
    const state = this.type.states.indexOf(name);
    if (state >= 0) return state;
    const remedy = suggest(name, this.type.states);
    throw new ModelError(
      "UNKNOWN_STATE",
      `${op}: a ${this.kind} site has no state ${describe(name)}. ${remedy}`,
      index,
    );
  }

  /** @internal */
  chargeOf(state: number): Charge {
    return this.conserve.length > 0 ? this.#bond.sectors[state].charge : [];
  }

  /**
   * The parts of an operator that are not zero, one for each change of charge.
   *
   * @internal
   */
  components(matrix: LocalMatrix): Component[] {
    const change = (row: number, column: number): Charge =>
      addCharges(this.symmetries, this.chargeOf(row), this.chargeOf(column), -1);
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
  }

  /** @internal */
  tensorOf({ charge, matrix }: Component, target: Target): UniTensor {
    const dtype = dtypeFor(target, matrix.flat());
    const values = dtype.startsWith("complex")
      ? matrix
      : matrix.map((row) => row.map(({ re }) => re));
    const legs = { labels: ["site'", "site"], bonds: [this.#bond, this.#bond.flip()], charge };
    return scope(() =>
      UniTensor.from(tensor(values, { dtype, device: cpu }), { ...legs, device: target.device }),
    );
  }
}

export function checkChain(op: string, chain: Chain): void {
  if (!(chain instanceof Chain)) throw invalidArgument(op, "the chain", "made by sites()", chain);
}

/** Refuses chains that differ in anything. `names` say whose they are. */
export function checkSameChain(
  op: string,
  a: Chain,
  b: Chain,
  names: readonly [string, string],
): void {
  const [first, second] = [a, b].map(
    ({ length, kind, conserve }) =>
      `${length} ${kind} sites that conserve ${conserve.join(", ") || "nothing"}`,
  );
  if (first === second) return;
  throw new ModelError(
    "CHAIN_MISMATCH",
    `${op}: ${names[0]} is on ${first}, and ${names[1]} on ${second}. Build both on one chain.`,
  );
}

/**
 * A chain of `length` equal sites, numbered from 0.
 *
 * `"spin-1/2"` has the states `up` and `down`, and `"spin-1"` has `up`, `0` and `down`. Both have
 * the operators `Id`, `Sx`, `Sy`, `Sz`, `S+` and `S-`.
 */
export function sites(kind: SiteKind, length: number, options: SitesOptions = {}): Chain {
  const op = "sites";
  if (typeof kind !== "string" || !Object.hasOwn(siteTypes, kind)) {
    throw new ModelError(
      "UNKNOWN_SITE",
      `${op}: there is no kind of site ${describe(kind)}. ${suggest(kind, Object.keys(siteTypes))}`,
    );
  }
  if (checkInteger(op, "the length", length, 1) > MAX_SITES) {
    throw new LimitError(
      "LIMIT_EXCEEDED",
      `${op}: the length is ${length}, but a chain has at most ${MAX_SITES} sites.`,
    );
  }
  checkOptions(op, options, ["conserve"]);
  const { conserve = [] } = options;
  checkArray(op, "conserve", conserve);
  return new Chain(kind, length, [...new Set(conserve)]);
}
