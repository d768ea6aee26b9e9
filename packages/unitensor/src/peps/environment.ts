import { heldValues } from "@unitensor/core-storage";
import { type Complex, scope, type Tensor, zeros } from "@unitensor/core-tensor";
import type { UniTensor } from "../index.js";
import { ModelError } from "../mps/index.js";
import { type Boundary, heldBy, type Tiling } from "./boundary.js";
import { moved, type Position, positionRule } from "./cell.js";
import { abortSignal, checkCount, checkOptions, shown, whole } from "./checks.js";
import { asDensityMatrix, type DoubleLayer, expectationOf, traceWith } from "./double-layer.js";
import { perSite, unrotated } from "./hamiltonian.js";
import { contractAround } from "./patch.js";
import type { Peps } from "./peps.js";
import type { SingleLayer } from "./single-layer.js";
import { IN_FLOAT64, release } from "./tensors.js";
import {
  type LocalOperator,
  matrixOf,
  type PlaneOperator,
  type PlaneTerm,
  type Product,
  productOf,
  productsOf,
} from "./terms.js";
import { contractLines, correlationLengthOf, type Line } from "./transfer.js";

export interface PlaneCorrelationOptions {
  /** The largest, in sites. */
  readonly distance: number;
  /** The site of the first operator. `[0, 0]` if left out. */
  readonly origin?: Position;
  /** `"x"` if left out. */
  readonly axis?: "x" | "y";
}

const MAX_DISTANCE = 100_000;

/** The corners and edges around each site of a unit cell, from which all is measured. Made by {@link ctmrg} and {@link ipeps}. */
export abstract class CtmEnvironment {
  readonly #tiling: Tiling;
  /** Kept, since `ipeps` needs it for a warning before its caller asks. */
  #correlationLength: number | undefined;
  /** @internal */
  protected readonly boundary: Boundary;

  /** @internal */
  constructor(tiling: Tiling, boundary: Boundary) {
    this.#tiling = tiling;
    this.boundary = boundary;
  }

  /** The largest dimension of a leg between two of its tensors. */
  get maxDim(): number {
    return Math.max(...this.boundary.corners.flatMap(({ shape }) => shape));
  }

  /**
   * The expectation value of a term within one plaquette: on a site, a bond or a diagonal.
   *
   * @example
   * environment.expect(["Sz", [0, 0], "Sz", [1, 1]]).re;
   */
  expect(term: PlaneTerm): Complex {
    checkCount("expect", arguments, 1);
    return scope(() => this.valueOfProduct("expect", productOf("expect", term)).complexItem());
  }

  /** The expectation value per site of a sum of terms, which are those of one cell. So the terms of a Hamiltonian give the energy. */
  expectPerSite(terms: readonly PlaneTerm[]): Complex {
    checkCount("expectPerSite", arguments, 1);
    return scope(() => this.valuePerSite("expectPerSite", terms).complexItem());
  }

  /** ⟨a(origin) b(origin + r)⟩ along an axis, for each r from 1 to `distance`. */
  correlations(a: PlaneOperator, b: PlaneOperator, options: PlaneCorrelationOptions): Complex[] {
    const op = "correlations";
    const rules = {
      distance: [
        `an integer from 1 to ${MAX_DISTANCE}`,
        (value: unknown) => whole(1)[1](value) && (value as number) <= MAX_DISTANCE,
      ],
      origin: positionRule,
      axis: ['"x" or "y"', (value: unknown) => value === "x" || value === "y"],
    } as const;
    checkOptions(op, options, rules, ["distance"]);
    const { distance, origin = [0, 0], axis } = options;
    const line: Line = { distance, origin, axis: axis === "y" ? 1 : 0 };
    return scope(() => this.valuesAlong(op, a, b, line).map((value) => value.complexItem()));
  }

  /** The longest along any row or column, in sites. It nears the true one from below as the environment grows, and is infinite for a sum of ordered states. */
  async correlationLength(options: { readonly signal?: AbortSignal } = {}): Promise<number> {
    checkOptions("correlationLength", options, { signal: abortSignal });
    this.#correlationLength ??= await correlationLengthOf(
      this.#tiling,
      this.boundary,
      options.signal,
    );
    return this.#correlationLength;
  }

  /** Releases the tensors. It is never required. */
  dispose(): void {
    release(this[heldValues]());
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  [heldValues](): Disposable[] {
    return [...heldBy(this.boundary), this.#tiling];
  }

  /** @internal */
  protected abstract valueOfProduct(op: string, product: Product): Tensor;
  /** @internal */
  protected abstract valuePerSite(op: string, terms: readonly PlaneTerm[]): Tensor;
  /** @internal */
  protected abstract valuesAlong(
    op: string,
    a: PlaneOperator,
    b: PlaneOperator,
    line: Line,
  ): Tensor[];
}

export class NetworkEnvironment extends CtmEnvironment {
  readonly #layer: SingleLayer;

  constructor(layer: SingleLayer, boundary: Boundary) {
    super(layer, boundary);
    this.#layer = layer;
  }

  protected valueOfProduct(op: string, { coefficient, factors, sites }: Product): Tensor {
    if (factors.length > sites.length)
      throw new ModelError(
        "INVALID_TERM",
        `${op}: a tensor takes the place of a site's own, so each site can have only one, but there are ${factors.length} on ${shown(sites)}.`,
      );
    const insertions = factors.map(({ operator, at }) => ({
      at,
      tensor: this.#layer.insertion(op, operator, at),
    }));
    const [value, norm] = [insertions, []].map((own) =>
      contractAround(this.#layer, this.boundary, sites, own).toDense(),
    );
    return value.div(norm).mul(coefficient);
  }

  protected valuePerSite(op: string, terms: readonly PlaneTerm[]): Tensor {
    return productsOf(op, terms)
      .reduce(
        (sum, product) => sum.add(this.valueOfProduct(op, product)),
        zeros([], IN_FLOAT64) as Tensor,
      )
      .div(this.#layer.tensors.length);
  }

  protected valuesAlong(op: string, a: PlaneOperator, b: PlaneOperator, line: Line): Tensor[] {
    const first = this.#layer.insertion(op, a, line.origin);
    const lastAt = (at: Position): UniTensor => this.#layer.insertion(op, b, at);
    return contractLines(this.#layer, this.boundary, line, first, lastAt).map((own) =>
      own.toDense(),
    );
  }
}

export class StateEnvironment extends CtmEnvironment {
  readonly #layer: DoubleLayer;
  /** Only its plane and its options are used, so it may be disposed of. */
  readonly #state: Peps;

  constructor(state: Peps, layer: DoubleLayer, boundary: Boundary) {
    super(layer, boundary);
    this.#layer = layer;
    this.#state = state;
  }

  protected valueOfProduct(op: string, product: Product): Tensor {
    return expectationOf(this.#layer, this.boundary, [this.#operatorOf(op, product)]);
  }

  protected valuePerSite(op: string, terms: readonly PlaneTerm[]): Tensor {
    return expectationOf(this.#layer, this.boundary, perSite(op, this.#state, terms));
  }

  protected valuesAlong(op: string, a: PlaneOperator, b: PlaneOperator, line: Line): Tensor[] {
    const { origin, axis, distance } = line;
    // The kinds of site and the sublattice repeat after two cells.
    const period = 2 * this.#state.plane.size[axis];
    const matrices = Array.from({ length: Math.min(period, distance) }, (_, k) => {
      const sites = [origin, moved(origin, axis + 1, k + 1)];
      const factors = [a, b].map((operator, n) => ({ operator, at: sites[n] }));
      return this.#operatorOf(op, { coefficient: { re: 1, im: 0 }, factors, sites }).matrix;
    });
    const openAt = (at: Position): UniTensor => this.#layer.openTensor(at);
    return contractLines(this.#layer, this.boundary, line, openAt(origin), openAt).map((own, k) =>
      traceWith(asDensityMatrix(own), matrices[k % period]),
    );
  }

  #operatorOf(op: string, product: Product): LocalOperator {
    const matrix = matrixOf(op, this.#state.plane, [product]);
    return unrotated(op, this.#state, { sites: product.sites, matrix });
  }
}
