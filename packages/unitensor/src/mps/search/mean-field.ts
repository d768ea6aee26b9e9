/** The axis along which each site is most nearly classical, such as x for the terms Sx Sx. */

import { type Complex, cpu, linalg, scope, tensor } from "@unitensor/core-tensor";
import { numbersOf } from "../../krylov/numbers.js";
import type { Site } from "../../models/site.js";
import { basisVector, type SiteVector } from "../../models/site-state.js";
import { modulus, ONE, plus, scaled, times, ZERO } from "../../runtime/complex.js";
import { compareLists, hasSpin } from "../../symmetry/symmetry.js";
import type { JordanTensor } from "../mpo/jordan.js";
import type { End } from "../sectors/basis.js";
import type { ResidentState } from "../sectors/sites.js";
import { Trial, type TrialProblem } from "./trial.js";

/** For each state of a site, a vector of the same charge. They are orthonormal. */
export type SiteBasis = readonly SiteVector[];

/** A larger site keeps its own basis, in which its operators are sparse. */
const MAX_STATES = 16;
/** With equal weights, the fields from the two sides of a domain wall would cancel. */
const RIGHT_WEIGHT = Math.SQRT2;

/** The states that a site's own operators can join without a change in charge or in fermion parity. */
function blocksOf(site: Site): number[][] {
  const { states, charges } = site;
  const areAlike = (a: number, b: number): boolean =>
    compareLists(charges[a], charges[b]) === 0 && site.parity(a) === site.parity(b);
  const all = [...states.keys()];
  return all.map((a) => all.filter((b) => areAlike(a, b))).filter(([first], a) => first === a);
}

const canTurn = (site: Site): boolean =>
  !hasSpin(site.bond.symmetries) &&
  site.states.length <= MAX_STATES &&
  blocksOf(site).length < site.states.length;

export const ownBasis = ({ states }: Site): SiteBasis => states.map((_, i) => basisVector(i));

/** For each site, the environment of a product state beside it, from one `end`. */
function environmentsOf(
  operators: readonly JordanTensor[],
  product: readonly Complex[][],
  end: End,
): Complex[][] {
  const environments: Complex[][] = [];
  const sites = [...operators.keys()];
  let before = [ONE];
  for (const i of end === "left" ? sites : sites.reverse()) {
    environments[i] = before;
    before = operators[i].absorbProduct(end, before, product[i]);
  }
  return environments;
}

/** The eigenvectors of a field within each block. */
function eigenbasis(site: Site, field: readonly Complex[][], isComplex: boolean): SiteBasis {
  const basis = [...ownBasis(site)];
  const size = Math.max(...field.flat().map(modulus));
  for (const block of blocksOf(site)) {
    const isDiagonal = block.every((a) =>
      block.every((b) => a === b || modulus(field[a][b]) <= 1e-4 * size),
    );
    if (isDiagonal) continue;
    const rows = block.map((a) => block.map((b) => (isComplex ? field[a][b] : field[a][b].re)));
    const dtype = isComplex ? "complex128" : "float64";
    const vectors = scope(() =>
      linalg
        .eigh(tensor(rows, { dtype, device: cpu }))
        .vectors.astype("complex128")
        .toArray(),
    ) as Complex[][];
    for (const [k, own] of block.entries())
      basis[own] = block.map((state, row) => ({ state, amplitude: vectors[row][k] }));
  }
  return basis;
}

/** For each site, the eigenvectors of the field that the others exert on it, in the product state nearest to `state`. */
export async function meanFieldBases(
  problem: TrialProblem,
  state: ResidentState,
): Promise<SiteBasis[]> {
  const { chain, hamiltonian, workspace } = problem;
  const sites = Array.from({ length: chain.length }, (_, i) => chain.site(i));
  if (!hamiltonian.isSumOfTerms || ![...new Set(sites)].some(canTurn)) return sites.map(ownBasis);
  using nearest = await Trial.truncated(problem, state, 1);
  const product = scope(() =>
    nearest.state.tensors().map((own) => numbersOf(own.toDense().reshape([-1]))),
  );
  const operators = hamiltonian.tensors;
  const [lefts, rights] = (["left", "right"] as const).map((end) =>
    environmentsOf(operators, product, end),
  );
  return operators.map((operator, i) => {
    const site = sites[i];
    if (!canTurn(site)) return ownBasis(site);
    const field = site.states.map(() => site.states.map(() => ZERO));
    for (const { left, bra, ket, value } of operator.part("ending"))
      field[bra][ket] = plus(field[bra][ket], times(lefts[i][left], value));
    for (const { bra, ket, right, value } of operator.part("starting"))
      field[bra][ket] = plus(field[bra][ket], scaled(times(value, rights[i][right]), RIGHT_WEIGHT));
    return eigenbasis(site, field, workspace.dtype.startsWith("complex"));
  });
}
