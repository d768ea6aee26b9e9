/** Measures a state, which is on the CPU, as a model file asks. */

import type { Complex } from "@unitensor/core-tensor";
import type { Chain } from "../../models/chain.js";
import {
  embeddedIn,
  inFirstCell,
  type Product,
  splitByTail,
  translated,
} from "../../models/terms.js";
import { InfiniteMpo } from "../../mps/infinite/mpo.js";
import type { InfiniteMps } from "../../mps/infinite/mps.js";
import { densityMatrices, eigenvaluesOf, entropyOf } from "../../mps/measure/density-matrix.js";
import type { Pair } from "../../mps/measure/pairs.js";
import type { State } from "../../mps/measure/state.js";
import { expectationsOfSums } from "../../mps/measure/sums.js";
import { Mpo } from "../../mps/mpo/mpo.js";
import { Mps } from "../../mps/mps.js";
import { plus, scaled } from "../../runtime/complex.js";
import { integersFrom } from "../../runtime/lists.js";
import { cached, memoized } from "../../runtime/memo.js";
import { hasSpin } from "../../symmetry/symmetry.js";
import { labelOf } from "../file/term-schema.js";
import type { Mean, Measurements, Profiles } from "../results.js";
import type { Problem, Run } from "../task.js";
import { DEFAULT_DISTANCE, MAX_PAIRS } from "./schema.js";

const OP = "solve";
/** Past these, the energies of the bonds are measured only on request: they would take long, and could not be drawn. */
const [MAX_TERMS, MAX_BONDS_PER_SITE] = [20_000, 8];

/** NaN marks a site that lacks the operator. */
const part = (values: readonly Complex[], name: "re" | "im"): Mean[] =>
  values.map((value) => (Number.isNaN(value.re) ? null : value[name]));

const partsOf = (values: readonly Complex[]): Record<"re" | "im", Mean[]> => ({
  re: part(values, "re"),
  im: part(values, "im"),
});

export const matrixParts = (rows: readonly Complex[][]): Record<"re" | "im", Mean[][]> => ({
  re: rows.map((row) => part(row, "re")),
  im: rows.map((row) => part(row, "im")),
});

/** The terms on the sites of a state. Those of an infinite one are repeated over its cell, which may be larger than the model's. */
function termsIn({ chain }: State, { lattice }: Problem, terms: readonly Product[]): Product[] {
  const shifts = integersFrom(0, chain.length / lattice.length - 1).map(
    (copy) => copy * lattice.length,
  );
  return embeddedIn(
    chain,
    shifts.flatMap((shift) => terms.map((term) => translated(term, shift))),
  );
}

const mpoOf = memoized((chain: Chain) =>
  memoized((terms: readonly Product[]) =>
    Mpo.fromProducts(OP, chain, embeddedIn(chain, terms), {}, "expectation"),
  ),
);

/** It is per site on an infinite chain. On a finite one, an MPO compresses the terms once for all frames. */
function expectationOf(state: State, problem: Problem, terms: readonly Product[]): Complex {
  const { chain } = state;
  if (state instanceof Mps) return state.expect(mpoOf(chain)(terms));
  const [exponential, listed] = splitByTail(terms);
  const [total] = expectationsOfSums(OP, chain, state.schmidtForm(OP), [
    termsIn(state, problem, listed),
  ]);
  const mean = scaled(total, 1 / chain.length);
  if (exponential.length === 0) return mean;
  const cell = chain.resized(problem.lattice.length);
  const endless = InfiniteMpo.fromProducts(
    OP,
    cell,
    embeddedIn(cell, exponential),
    "none",
    "expectation",
  );
  return plus(mean, (state as InfiniteMps).expect(endless));
}

/** The state on which operators are measured. */
function memberOf(state: State, { memberConserves }: Problem): State {
  const splits = memberConserves && hasSpin(state.chain.symmetries);
  return splits ? (state as Mps | InfiniteMps).conserving(memberConserves) : state;
}

/** What is cheap enough to take at every time of a quench. */
export function measureProfiles(
  state: State,
  problem: Problem,
  member = memberOf(state, problem),
): Profiles {
  const { measure: wanted, observables } = problem;
  const entropies = (renyi: number): number[] =>
    state.bondDims.map((_, bond) => state.entropy(bond + 1, { renyi }));
  return {
    local: wanted.local.map((op) => ({ op: labelOf(op), ...partsOf(member.local(op)) })),
    entropy: wanted.entropy ? entropies(1) : [],
    ...(wanted.renyi && {
      renyi: wanted.renyi.map((index) => ({ index, entropy: entropies(index) })),
    }),
    ...(wanted.observables && {
      observables: Object.fromEntries(
        Array.from(observables, ([name, terms]) => [name, expectationOf(member, problem, terms)]),
      ),
    }),
  };
}

/** Between each site of the state and each of the first `count`, which go on past the cell of an infinite one. */
function mutualInformation(state: State, count: number): Mean[][] {
  const [rows, columns] = [state.length, count].map((length) => integersFrom(0, length - 1));
  const sets = rows.flatMap((i) => columns.slice(i).map((j) => [...new Set([i, j])]));
  const matrices = densityMatrices(OP, state.chain, state.schmidtForm(OP), sets);
  const entropies = new Map(
    sets.map((set, k) => [String(set), entropyOf(eigenvaluesOf(matrices[k]), 1)]),
  );
  const of = (...set: number[]): number => entropies.get(String(set)) as number;
  return rows.map((i) =>
    columns.map((j) =>
      i === j ? null : of(i) + of(j % state.length) - of(Math.min(i, j), Math.max(i, j)),
    ),
  );
}

/** The pairs of the model's cell and their copies, up to `count` sites. Those within the state's own cell make the rows. */
function pairsUpTo(
  { length }: State,
  { lattice }: Problem,
  pairs: readonly Pair[],
  count: number,
): Record<"rows" | "columns", Pair[]> {
  const within = (sites: number): Pair[] =>
    integersFrom(0, Math.floor(sites / lattice.length) - 1)
      .flatMap((copy) =>
        pairs.map(([i, j]): Pair => [i + copy * lattice.length, j + copy * lattice.length]),
      )
      .slice(0, MAX_PAIRS);
  return { rows: within(length), columns: within(count) };
}

/** The energy of the terms on each two sites: on request, or where a lattice in the plane will be drawn. */
function bondEnergies(state: State, problem: Run): Measurements["bondEnergies"] {
  const { lattice, terms, measure } = problem;
  const isPlanar =
    lattice.size.length > 1 ||
    integersFrom(0, lattice.basisSize - 1).some((i) => lattice.site(i).position[1] !== 0);
  // A run that wants only its energy is spared the Schmidt form.
  const isDrawn = isPlanar && (measure.local.length > 0 || problem.store !== undefined);
  if (!(measure.bondEnergies ?? (isDrawn && terms.length <= MAX_TERMS))) return undefined;
  const byPair = new Map<string, Product[]>();
  for (const term of termsIn(
    state,
    problem,
    terms.filter(({ factors }) => factors.length === 2),
  )) {
    const own = inFirstCell(state.chain, term);
    cached(byPair, String(own.factors.map(({ site }) => site)), () => []).push(own);
  }
  const sums = [...byPair.values()];
  if (!measure.bondEnergies && sums.length > MAX_BONDS_PER_SITE * state.length) return undefined;
  return expectationsOfSums(OP, state.chain, state.schmidtForm(OP), sums, "average").map(
    ({ re: energy }, k) => {
      const [i, j] = sums[k][0].factors.map(({ site }) => site);
      return { sites: [i, j], vector: lattice.shortestWay(i, j).vector, energy };
    },
  );
}

/** `hasModelTerms` is false where the state belongs to another Hamiltonian than the model's. */
export function measureAll(state: State, problem: Run, hasModelTerms = true): Measurements {
  const { measure: wanted, lattice, pairOperators, momentaFor } = problem;
  const member = memberOf(state, problem);
  const isInfinite = state.extent === "infinite";
  const length = state.length + (isInfinite ? (wanted.distance ?? DEFAULT_DISTANCE) : 0);
  const columns = integersFrom(0, length - 1);
  const optional = {
    pairCorrelations:
      wanted.pairCorrelations &&
      Object.fromEntries(
        Array.from(pairOperators, ([name, { terms, pairs }]) => {
          const chosen = pairsUpTo(state, problem, pairs, length);
          return [
            name,
            { pairs: chosen.columns, ...matrixParts(member.pairCorrelations(terms, chosen)) },
          ];
        }),
      ),
    structureFactors: wanted.structureFactors?.map((ops) => {
      const found = (member as Mps | InfiniteMps).structureFactor(...ops, {
        lattice,
        momenta: momentaFor(ops[1]),
      });
      return { ops: ops.map(labelOf), momenta: found.momenta, ...partsOf(found.values) };
    }),
    intervals: wanted.intervals?.map(([first, last]) => {
      const weights = state.weightsOf(OP, integersFrom(first, last));
      const renyi = (wanted.renyi ?? []).map((index) => ({
        index,
        entropy: entropyOf(weights, index),
      }));
      return { first, last, entropy: entropyOf(weights, 1), renyi };
    }),
    densityMatrices: wanted.densityMatrices?.map((sites) => ({
      sites,
      ...matrixParts(densityMatrices(OP, state.chain, state.schmidtForm(OP), [sites])[0]),
    })),
    mutualInformation: wanted.mutualInformation ? mutualInformation(state, length) : undefined,
    bondEnergies: hasModelTerms ? bondEnergies(state, problem) : undefined,
  };
  return {
    ...measureProfiles(state, problem, member),
    correlations: wanted.correlations.map((entry) => {
      const { ops, string } = Array.isArray(entry) ? { ops: entry, string: undefined } : entry;
      const values = matrixParts(member.correlations(...ops, { columns, string }));
      return { ops: ops.map(labelOf), ...(string && { string: labelOf(string) }), ...values };
    }),
    spectrum: wanted.spectrum ? state.spectrum(isInfinite ? 0 : Math.floor(state.length / 2)) : [],
    ...Object.fromEntries(Object.entries(optional).filter(([, value]) => value)),
  };
}
