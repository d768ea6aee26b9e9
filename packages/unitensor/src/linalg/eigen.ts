import { checkOptions, onBehalfOf } from "@unitensor/core-storage/validation";
import { abs, type Complex, type linalg, scope, type Tensor } from "@unitensor/core-tensor";
import { KEY_SYNONYMS } from "../runtime/synonyms.js";
import { checkTwoLabels } from "../structure/legs.js";
import type { At, Each, Labels, Legs, Track, Untracked } from "../tensor/label-types.js";
import type { OperatorLegs } from "../tensor/operator-matrices.js";
import { partsOf, type UniTensor } from "../tensor/unitensor.js";
import { Factoring, flatten, readSpectra, unflatten } from "./factoring.js";
import { byMagnitude, checkTruncation, select, type Truncation } from "./truncation.js";

/** `left[i]` pairs with `right[i]`. */
export interface EigenOptions<
  Left extends Labels = Labels,
  Right extends Labels = Labels,
  New extends Labels = Labels,
> extends OperatorLegs<Left, Right>,
    linalg.SpectralOptions {
  /** The legs of `values`. The first is also the new leg of `vectors`. */
  readonly labels: New;
  /** The rules apply to the magnitudes of the eigenvalues. */
  readonly truncate?: Truncation;
}

export interface EigenResult<
  Value = number,
  V extends string = Untracked,
  D extends string = Untracked,
> {
  /** The `left` legs, then the new one. Each eigenvector has norm 1. */
  readonly vectors: UniTensor<V>;
  /** Diagonal, and sorted within each sector as `eigenvalues` is. */
  readonly values: UniTensor<D>;
  /** Those that were kept, over all sectors. That of a multiplet comes once for each of its states. */
  readonly eigenvalues: Value[];
  /** The sum of the dropped squared magnitudes over the sum of all. */
  readonly discardedWeight: number;
}

function prepare(op: string, tensor: UniTensor, options: EigenOptions): Factoring {
  const parts = partsOf(op, tensor);
  checkOptions(op, options, ["left", "right", "labels", "truncate", "broadening"], KEY_SYNONYMS);
  const { truncate = {} } = options;
  checkTruncation(op, truncate);
  return Factoring.ofOperator(op, parts, options, checkTwoLabels(op, options.labels));
}

/** For each matrix, the positions of the values that stay, from the largest magnitude down. */
function choose(
  op: string,
  { plan }: Factoring,
  values: Tensor,
  { truncate = {} }: EigenOptions,
): { chosen: number[][]; discardedWeight: number } {
  const lists = readSpectra(abs(values), plan.ranks).map(byMagnitude);
  const { charges, sizes } = plan;
  const spectrum = { charges, sizes, values: lists.map(({ sorted }) => sorted) };
  const { kept, discardedWeight } = select(op, spectrum, truncate);
  return {
    chosen: lists.map(({ order }, matrix) => order.slice(0, kept[matrix])),
    discardedWeight,
  };
}

/** The factors with the `chosen` columns of each matrix, and the value of each of their states, on the host. */
function assemble(
  factoring: Factoring,
  [values, vectors]: readonly Tensor[],
  chosen: readonly (readonly number[])[],
  labels: readonly string[],
): { vectors: UniTensor; values: UniTensor; ofStates: unknown[] } {
  const { ranks, sizes } = factoring.plan;
  const kept = chosen.map(({ length }) => length);
  const cut = { ranks: kept, kept };
  const positions: number[] = [];
  const repeats: number[] = [];
  for (let i = 0, start = 0; i < ranks.length; start += ranks[i++])
    for (const own of chosen[i]) {
      positions.push(start + own);
      repeats.push(sizes[i]);
    }
  const flat = values.slice(positions);
  const ofStates: unknown[] = [];
  for (const [i, value] of (flat.toArray() as unknown[]).entries())
    for (let k = 0; k < repeats[i]; k++) ofStates.push(value);
  const columns = unflatten(vectors, ranks, ranks).map((matrix, i) => matrix.slice(":", chosen[i]));
  return {
    vectors: factoring.left(flatten(columns), labels[0], cut),
    values: factoring.diagonal(flat, [...labels], cut),
    ofStates,
  };
}

/**
 * The eigenvalues, ascending, and eigenvectors of the Hermitian map v ↦ `contract(tensor, v)`. The
 * new leg and the phases are as in `svd`.
 *
 * @throws {LegError} If paired legs could not be joined, or the charge is not zero.
 * @throws {NumericalError} If the map is not Hermitian, or an entry is NaN or infinite.
 * @example
 * const { vectors, values, eigenvalues } = eigh(h, { left: ["a"], right: ["b"], labels: ["l", "r"] });
 */
export function eigh<
  L extends string,
  const Left extends Labels,
  const Right extends Labels,
  const New extends Labels,
>(
  tensor: UniTensor<L>,
  options: EigenOptions<Legs<Left, L>, Legs<Right, L>, New>,
): EigenResult<number, Track<Each<Left> | At<New, 0>>, Track<Each<New>>> {
  const op = "eigh";
  const factoring = prepare(op, tensor, options);
  return scope(() => {
    const factors = onBehalfOf(op, () => factoring.factorizeHermitian(options.broadening));
    const { chosen, discardedWeight } = choose(op, factoring, factors[0], options);
    for (const positions of chosen) positions.sort((i, j) => i - j);
    const { ofStates, ...result } = assemble(factoring, factors, chosen, options.labels);
    return {
      ...result,
      eigenvalues: [...Float64Array.from(ofStates as number[]).sort()],
      discardedWeight,
    };
  });
}

/**
 * As `eigh`, for any map. Values and right eigenvectors are complex, and descend in magnitude.
 *
 * @throws {LegError} If paired legs could not be joined, or the charge is not zero.
 */
export function eig<
  L extends string,
  const Left extends Labels,
  const Right extends Labels,
  const New extends Labels,
>(
  tensor: UniTensor<L>,
  options: EigenOptions<Legs<Left, L>, Legs<Right, L>, New>,
): EigenResult<Complex, Track<Each<Left> | At<New, 0>>, Track<Each<New>>> {
  const op = "eig";
  const factoring = prepare(op, tensor, options);
  return scope(() => {
    const factors = onBehalfOf(op, () =>
      factoring.factorize("eig", { broadening: options.broadening }),
    );
    const { chosen, discardedWeight } = choose(op, factoring, factors[0], options);
    const { ofStates, ...result } = assemble(factoring, factors, chosen, options.labels);
    const eigenvalues = (ofStates as Complex[]).sort(
      (a, b) => Math.hypot(b.re, b.im) - Math.hypot(a.re, a.im),
    );
    return { ...result, eigenvalues, discardedWeight };
  });
}
