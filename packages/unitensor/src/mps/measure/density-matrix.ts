/** Reduced density matrices, and the entropies of sets of sites. */

import { type Complex, cpu, linalg, scope, type Tensor, tensor } from "@unitensor/core-tensor";
import { svd } from "../../linalg/svd.js";
import { qr } from "../../linalg/triangular.js";
import { type Chain, wrapped } from "../../models/chain.js";
import type { Site } from "../../models/site.js";
import type { Product } from "../../models/terms.js";
import { contract } from "../../network/contract.js";
import type { LocalMatrix } from "../../runtime/complex.js";
import { asComplex, conjugate, realMatrix, ZERO } from "../../runtime/complex.js";
import { overLimit } from "../../runtime/machine.js";
import { cached, memoized } from "../../runtime/memo.js";
import { combinations } from "../../structure/blocks.js";
import { addCharges, chargeKey } from "../../symmetry/symmetry.js";
import type { UniTensor } from "../../tensor/unitensor.js";
import { timesMatrix } from "../states/canonical.js";
import type { SchmidtForm } from "./schmidt-form.js";
import { expectationsOfSums } from "./sums.js";

const MAX_ROWS = 256;
/** The rank that the density matrix of an interval may have. */
const MAX_RANK = 8192;

const statesOn = (chain: Chain, sites: readonly number[]): number =>
  sites.reduce((count, i) => count * chain.site(i).physical.states.length, 1);

export function checkDensityMatrix(op: string, chain: Chain, sites: readonly number[]): void {
  const rows = statesOn(chain, sites);
  if (rows > MAX_ROWS)
    throw overLimit(
      op,
      `the density matrix of these ${sites.length} sites has ${rows} rows, but can have at most ${MAX_ROWS}.`,
    );
}

/** `outside` is the product of the dimensions of the bonds at its two ends. */
export function checkInterval(
  op: string,
  chain: Chain,
  sites: readonly number[],
  outside: number,
): void {
  const rank = Math.min(statesOn(chain, sites), outside);
  if (rank > MAX_RANK)
    throw overLimit(
      op,
      `the density matrix of these ${sites.length} sites may have the rank ${rank}, but can have at most ${MAX_RANK}. Take fewer sites, or bonds of at most ${Math.floor(Math.sqrt(MAX_RANK))} states.`,
    );
}

/** The operators |bra⟩⟨ket| of the physical site, which are made when asked for. */
const unitsOf = memoized((site: Site) => {
  const [known, { length }] = [new Map<number, LocalMatrix>(), site.physical.states];
  return (bra: number, ket: number): LocalMatrix =>
    cached(known, bra * length + ket, () =>
      site.embedded(realMatrix(length, (row, column) => Number(row === bra && column === ket))),
    );
});

/** |bra⟩⟨ket| on some ascending sites, whose fermions are ordered as if there were no others. Nothing if it is odd. */
function transition(
  chain: Chain,
  sites: readonly number[],
  bra: number[],
  ket: number[],
): Product[] {
  let [sign, inString] = [1, false];
  const factors = [];
  for (let k = sites.length - 1; k >= 0; k--) {
    const site = chain.site(sites[k]);
    const [to, from] = [bra[k], ket[k]].map((state) => site.physical.parity(state));
    // This undoes the Jordan-Wigner sign that the later factors put on the site.
    if (inString) sign *= from;
    inString = inString !== (to !== from);
    factors.unshift({ site: sites[k], matrix: unitsOf(site)(bra[k], ket[k]), isOdd: to !== from });
  }
  return inString ? [] : [{ source: [], coefficient: asComplex(sign), factors }];
}

/** For each list of ascending sites, of which the first is the slowest index. Of a multiplet, it is the average over its members. */
export function densityMatrices(
  op: string,
  chain: Chain,
  form: SchmidtForm,
  lists: readonly (readonly number[])[],
): Complex[][][] {
  const sums: Product[][] = [];
  const places = lists.map((sites) => {
    checkDensityMatrix(op, chain, sites);
    const types = sites.map((i) => chain.site(i).physical);
    const states = combinations(types.map((site) => [...site.states.keys()]));
    const charges = states.map((own) =>
      chargeKey(
        own
          .map((state, k) => types[k].charges[state])
          .reduce((sum, charge) => addCharges(types[0].bond.symmetries, sum, charge)),
      ),
    );
    return states.map((ket, row) =>
      states
        .slice(0, row + 1)
        .map((bra, column) =>
          charges[row] === charges[column] ? sums.push(transition(chain, sites, bra, ket)) - 1 : -1,
        ),
    );
  });
  const values = expectationsOfSums(op, chain, form, sums, "average");
  return places.map((rows) =>
    rows.map((own, row) =>
      rows.map((other, column) =>
        column <= row ? (values[own[column]] ?? ZERO) : conjugate(values[other[row]] ?? ZERO),
      ),
    ),
  );
}

export const matrixTensor = (rows: readonly Complex[][]): Tensor =>
  tensor(rows, { dtype: "complex128", device: cpu });

export const eigenvaluesOf = (rows: readonly Complex[][]): number[] =>
  scope(() => linalg.eigh(matrixTensor(rows)).values.toArray()) as number[];

/**
 * The eigenvalues of the density matrix of an interval in a pure state. Its sites make one leg, which QR keeps
 * no wider than the two bonds together.
 *
 *     left ── Λ ── B ── B ── right
 *                  └─┬──┘
 *                   site
 */
export function intervalWeights(
  op: string,
  chain: Chain,
  { tensors, diagonals }: SchmidtForm,
  sites: readonly number[],
): number[] {
  const [first, ...others] = sites.map((i) => wrapped(i, chain.length));
  checkInterval(
    op,
    chain,
    sites,
    tensors[first].shape[0] * tensors[others.at(-1) ?? first].shape[2],
  );
  let block: UniTensor = diagonals[first]
    ? timesMatrix("left", diagonals[first], tensors[first])
    : tensors[first];
  for (const i of others)
    block = scope(() => {
      const next = tensors[i].relabel({ left: "bond", site: "next" });
      const whole: UniTensor = contract(block.relabel({ right: "bond" }), next).fuse(
        ["site", "next"],
        "site",
      );
      const isWide = whole.bond("site").dim > whole.bond("left").dim * whole.bond("right").dim;
      return isWide ? qr(whole, { left: ["site"], label: "k" }).r.relabel({ k: "site" }) : whole;
    });
  const values = scope(() =>
    svd(block, { left: ["site"], labels: ["l", "r"] })
      .s.diagonal()
      .toArray(),
  ) as number[];
  const total = values.reduce((sum, value) => sum + value ** 2, 0);
  return values.map((value) => value ** 2 / total);
}

/** The Rényi entropy of some probabilities. That of the index 1 is the von Neumann entropy. */
export function entropyOf(weights: readonly number[], index: number): number {
  const positive = weights.filter((weight) => weight > 0).sort((a, b) => a - b);
  if (index === 1)
    return Math.max(
      0,
      positive.reduce((sum, weight) => sum - weight * Math.log(weight), 0),
    );
  // Powers are taken of ratios, which cannot underflow together.
  const largest = positive[positive.length - 1];
  if (index === Infinity) return Math.max(0, -Math.log(largest));
  const sum = positive.reduce((total, weight) => total + (weight / largest) ** index, 0);
  return Math.max(0, (Math.log(sum) + index * Math.log(largest)) / (1 - index));
}
