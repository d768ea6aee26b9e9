/**
 * Compresses the automaton of a unit cell, as in Parker, Cao and Zaletel, Phys. Rev. B 102, 035147 (2020). On each bond, the
 * coefficients of the terms that cross it form a Hankel matrix, from their beginnings to their endings. Its leading right singular
 * vectors become the channels. Exponential couplings give that matrix the rank 1, and power laws give it quickly falling values.
 */

import type { Tensor } from "@unitensor/core-tensor";
import {
  type Complex,
  conj,
  cpu,
  linalg,
  matmul,
  matrixTranspose,
  random,
  scope,
  tensor,
  unstack,
} from "@unitensor/core-tensor";
import { numbersOf } from "../../krylov/numbers.js";
import type { LocalOperator } from "../../models/strings.js";
import { conjugate, ONE, plus, times, ZERO } from "../../runtime/complex.js";
import { cached } from "../../runtime/memo.js";
import { SparseSum } from "../../runtime/sparse-sum.js";
import { type Channel, inOrder, type MpoGraphSite, type Transition } from "../mpo/automaton.js";
import { componentsOf } from "../mpo/vertex-cover.js";

/** A row of a Hankel matrix: the coefficient of each ending that follows one beginning. */
type Row = Map<Channel, Complex>;
/** The new channels that an old one has a part in, each with its weight. */
type Parts = readonly (readonly [Channel, Complex])[];

/** A larger Hankel matrix would take too long to factorise, and keeps its channels. */
const MAX_ENTRIES = 2 ** 22;

/** The new channels lead to one another, so that their entries grow as the square of their number. */
const MAX_RANK = 48;
const SAMPLES = MAX_RANK + 16;

const openOf = ({ left }: MpoGraphSite): Channel[] => left.slice(1, -1);

/** For the bond before each site, the rows of all beginnings on its left. Each open channel has one way on. */
function rowsOf(graph: readonly MpoGraphSite[]): Row[][] {
  const open = new Set(graph.flatMap(openOf));
  const onward = new Map(
    graph.flatMap(({ transitions }) => transitions.map((own) => [own.from, own] as const)),
  );
  /** What some transitions make of a row, for each operator that they apply. */
  const after = (steps: readonly (readonly [Transition, Complex])[]): Row[] => {
    const rows = new Map<LocalOperator, Row>();
    for (const [{ to, operator, coefficient }, value] of steps) {
      if (!open.has(to)) continue;
      const row = cached(rows, operator, () => new Map());
      row.set(to, plus(row.get(to) ?? ZERO, times(value, coefficient)));
    }
    return [...rows.values()];
  };
  const all = graph.map((): Row[] => []);
  for (const [site, { left, transitions }] of graph.entries()) {
    let rows = after(transitions.filter(({ from }) => from === left[0]).map((own) => [own, ONE]));
    for (let bond = site + 1; rows.length > 0; bond++) {
      all[bond % graph.length].push(...rows);
      rows = rows.flatMap((row) =>
        after(Array.from(row, ([channel, value]) => [onward.get(channel) as Transition, value])),
      );
    }
  }
  return all;
}

/** The first singular values and right vectors, and more than `MAX_RANK` of them. A large matrix is projected on random sums of its rows. */
function leadingSvd(matrix: Tensor): { s: Tensor; vh: Tensor } {
  if (Math.min(...matrix.shape) <= 2 * SAMPLES) return linalg.svd(matrix);
  const weights = random.normal([SAMPLES, matrix.shape[0]], {
    seed: 1,
    dtype: matrix.dtype,
    device: cpu,
  });
  const basis = linalg.svd(matmul(weights, matrix)).vh;
  const { s, vh } = linalg.svd(matmul(matrix, conj(matrixTranspose(basis))));
  return { s, vh: matmul(vh, basis) };
}

/** The parts of some rows' endings in the fewest channels that hold those rows, unless that saves too few to pay for dense blocks. */
function partsIn(rows: readonly Row[], tolerance: number): [Channel, Parts][] {
  const endings = [...new Set(rows.flatMap((row) => [...row.keys()]))];
  if (endings.length < 2 || rows.length * endings.length > MAX_ENTRIES) return [];
  const isReal = rows.every((row) => [...row.values()].every(({ im }) => im === 0));
  const entries = rows.map((row) =>
    endings.map((ending) => row.get(ending) ?? ZERO).map((value) => (isReal ? value.re : value)),
  );
  const vectors = scope(() => {
    const matrix = tensor(entries, { dtype: isReal ? "float64" : "complex128", device: cpu });
    const { s, vh } = leadingSvd(matrix);
    const values = numbersOf(s).map(({ re }) => re);
    const rank = values.filter(
      (value) => value > Math.max(tolerance, 8 * Number.EPSILON) * values[0],
    ).length;
    return rank <= Math.min(endings.length / 2, MAX_RANK)
      ? unstack(vh.slice(`:${rank}`)).map(numbersOf)
      : undefined;
  });
  if (vectors === undefined) return [];
  const channels = vectors.map(() => ({ charge: endings[0].charge }));
  return endings.map((ending, k) => [
    ending,
    channels.map((channel, a) => [channel, conjugate(vectors[a][k])] as const),
  ]);
}

/**
 * The graph with fewer channels, which may lead back to themselves, or nothing if none can be saved. Singular values are
 * dropped up to `tolerance` times the largest of their terms.
 */
export function compressed(
  graph: readonly MpoGraphSite[],
  tolerance: number,
): MpoGraphSite[] | undefined {
  const known = new Map(
    rowsOf(graph).flatMap((rows) => {
      const rowsWith = new Map<Channel, Row[]>();
      for (const row of rows)
        for (const ending of row.keys()) cached(rowsWith, ending, () => []).push(row);
      return componentsOf(rowsWith).flatMap((group) => partsIn(group, tolerance));
    }),
  );
  if (known.size === 0) return undefined;
  const partsOf = (channel: Channel): Parts => known.get(channel) ?? [[channel, ONE]];
  const bonds = graph.map((own) =>
    inOrder(
      own.left[0],
      openOf(own).flatMap((channel) => partsOf(channel).map(([part]) => part)),
      own.left[own.left.length - 1],
    ),
  );
  return graph.map((own, site) => {
    const [left, right] = [bonds[site], bonds[(site + 1) % graph.length]];
    const [rows, columns] = [left, right].map(
      (bond) => new Map(bond.map((channel, k) => [channel, k])),
    );
    const sums = new SparseSum<Omit<Transition, "coefficient">>();
    for (const { from: start, to: end, operator, coefficient } of own.transitions)
      for (const [from, first] of partsOf(start))
        for (const [to, second] of partsOf(end)) {
          const key =
            (operator.id * left.length + (rows.get(from) as number)) * right.length +
            (columns.get(to) as number);
          sums.add(
            key,
            { from, to, operator },
            times(times(conjugate(first), coefficient), second),
          );
        }
    const transitions = sums.entries.map(({ value, ...transition }) => ({
      ...transition,
      coefficient: value,
    }));
    return { left, right, transitions };
  });
}
