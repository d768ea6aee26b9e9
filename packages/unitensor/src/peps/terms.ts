/** Terms on the plane, and their dense matrices. */
import {
  type Complex,
  cpu,
  imag,
  linalg,
  real,
  scope,
  Tensor,
  tensor,
  withDefaults,
} from "@unitensor/core-tensor";
import { UniTensor } from "../index.js";
import { type MatrixTerm, ModelError, Mpo, type SiteOperator } from "../mps/index.js";
import { indexIn, type Position, positionRule, rectangleOf } from "./cell.js";
import { check, isRecord, renamed, shown } from "./checks.js";
import type { Plane } from "./plane.js";
import { IN_FLOAT64, isComplex, normOf } from "./tensors.js";

/** In a state, an operator of a site. In a network of one layer, a tensor that takes the place of the site's own. */
export type PlaneOperator = SiteOperator | UniTensor;

/** As a term on a chain, with a position for each site: `[0.5, "S+", [0, 0], "S-", [1, 0]]`. */
export type PlaneTerm = readonly (number | Complex | PlaneOperator | Position)[];

export interface Product {
  readonly coefficient: Complex;
  readonly factors: readonly { readonly operator: PlaneOperator; readonly at: Position }[];
  /** Each once, row by row. */
  readonly sites: readonly Position[];
}

/** The first site is the slowest index of the matrix. */
export interface LocalOperator {
  readonly sites: readonly Position[];
  readonly matrix: Tensor;
}

/** Relative to the norm of a matrix. */
export const ROUNDING = 1e-12;

const isNumber = (value: unknown): value is number | Complex =>
  typeof value === "number" ||
  (isRecord(value) && !(value instanceof Tensor || value instanceof UniTensor));

/** Checks a term, which is entry `index` of a list if that is given. */
export function productOf(op: string, term: PlaneTerm, index?: number): Product {
  const refuse = (code: ModelError["code"], text: string): ModelError =>
    new ModelError(code, `${op}: the term ${shown(term)} ${text}.`, index);
  const given: readonly unknown[] = Array.isArray(term) ? term : [];
  const [head, ...rest] = isNumber(given[0]) ? given : [1, ...given];
  const coefficient = typeof head === "number" ? { re: head, im: 0 } : (head as Complex);
  const factors = rest.flatMap((operator, k) =>
    k % 2 === 0 ? { operator: operator as PlaneOperator, at: rest[k + 1] as Position } : [],
  );
  if (
    given.length === 0 ||
    ![coefficient.re, coefficient.im].every(Number.isFinite) ||
    !factors.every(({ at }) => positionRule[1](at))
  )
    throw refuse(
      "INVALID_TERM",
      'must be a finite coefficient, and operators that are each followed by a position, as in [0.5, "S+", [0, 0], "S-", [1, 0]]',
    );
  const positions: Position[] = factors.length > 0 ? factors.map(({ at }) => at) : [[0, 0]];
  const sites = [...new Map(positions.map((at) => [String(at), at])).values()].sort(
    (a, b) => a[1] - b[1] || a[0] - b[0],
  );
  if (Math.max(...rectangleOf(sites).size) > 2)
    throw refuse(
      "NOT_NEIGHBOURS",
      "reaches too far. On the plane, the sites of a term must be first or second neighbours",
    );
  return { coefficient, factors, sites };
}

export function productsOf(op: string, terms: readonly PlaneTerm[]): Product[] {
  check(op, "the list of terms", terms, ["an array", Array.isArray]);
  return Array.from(terms, (term, index) => productOf(op, term, index));
}

/** Drops an imaginary part that is only rounding, so that real models keep real tensors. */
export function realIfPossible(matrix: Tensor): Tensor {
  return scope(() =>
    isComplex(matrix) && normOf(imag(matrix)) <= ROUNDING * normOf(matrix) ? real(matrix) : matrix,
  );
}

/** The sum of products on sites that are the same, up to whole cells. */
export function matrixOf(op: string, plane: Plane, products: readonly Product[]): Tensor {
  const terms = products.map(({ coefficient, factors, sites }) => [
    coefficient,
    ...factors.flatMap(({ operator, at }) => [operator, sites.map(String).indexOf(String(at))]),
  ]) as MatrixTerm[];
  return withDefaults(IN_FLOAT64, () =>
    scope(() => {
      const sum = renamed(op, () => Mpo.fromTerms(plane.chainOn(products[0].sites), terms));
      return realIfPossible(sum.toDense());
    }),
  );
}

/** As plain numbers, which no scope releases. */
const halfTurns = new WeakMap<Plane, (number | Complex)[][][]>();

/** exp(−iπ Sy) on a site. */
export function halfTurnOf(op: string, plane: Plane, at: Position): Tensor {
  const [known, i] = [halfTurns.get(plane) ?? [], indexIn(plane.size, at)];
  halfTurns.set(plane, known);
  const turn = productOf(op, [{ re: 0, im: -Math.PI }, "Sy", at]);
  try {
    known[i] ??= scope(
      () =>
        realIfPossible(linalg.expm(matrixOf(op, plane, [turn]))).toArray() as (
          | number
          | Complex
        )[][],
    );
    return tensor(known[i], {
      device: cpu,
      dtype: typeof known[i][0][0] === "number" ? "float64" : "complex128",
    });
  } catch (error) {
    if (!(error instanceof ModelError)) throw error;
    throw new ModelError(
      "UNKNOWN_OPERATOR",
      `${op}: rotateSublattice turns spins about y, but the site at ${shown(at)} has no operator Sy. Leave it out.`,
    );
  }
}
