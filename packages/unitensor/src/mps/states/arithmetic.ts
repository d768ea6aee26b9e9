/** Sums of states, and operators and gates applied to them. All is on the CPU, and belongs in a `scope`. */

import { checkArray, describe, invalidArgument } from "@unitensor/core-storage/validation";
import { cpu, eye, scope, type Tensor } from "@unitensor/core-tensor";
import { LegError } from "../../errors.js";
import type { Chain } from "../../models/chain.js";
import { type Product, withStrings } from "../../models/terms.js";
import { Network } from "../../network/network.js";
import { simplest } from "../../runtime/complex.js";
import type { Bond } from "../../structure/bond.js";
import {
  addCharges,
  type Charge,
  compareLists,
  withSpin,
  zeroCharge,
} from "../../symmetry/symmetry.js";
import { outer } from "../../tensor/contract.js";
import { directSum } from "../../tensor/direct-sum.js";
import { checkTensor } from "../../tensor/factories.js";
import { budgetOf, inScratch } from "../../tensor/scratch.js";
import { UniTensor } from "../../tensor/unitensor.js";
import { MPO_LEGS } from "../mpo/sparse-tensor.js";
import { type MixedCanonical, MPS_LEGS, totalCharge } from "./canonical.js";
import { splitMatrix } from "./dense.js";

/** result[left, site, right] = Σ_s operator[site, s] ket[left, s, right] */
const applyOnSite = new Network({
  tensors: { operator: ["site", "s"], ket: ["left", "s", "right"] },
  output: Object.keys(MPS_LEGS),
});
/**
 *     a ──── ket ───── b
 *             │ s
 *     v ── operator ── w
 *             │ site
 */
const applyOperator = new Network({
  tensors: { operator: ["v", "site", "s", "w"], ket: ["a", "s", "b"] },
  output: ["a", "v", "site", "b", "w"],
});

export function sumOf(op: string, forms: readonly [MixedCanonical, MixedCanonical]): UniTensor[] {
  const charges = forms.map(({ tensors }) => totalCharge(tensors));
  if (compareLists(charges[0], charges[1]) !== 0) {
    throw new LegError(
      "CHARGE_MISMATCH",
      `${op}: the states have the charges ${charges.map((charge) => describe(charge)).join(" and ")}, but must have the same. Conserve less to mix them.`,
    );
  }
  const [a, b] = forms.map((form) => form.standardise().withNorm());
  if (a.length === 1) return [a[0].add(b[0])];
  const budget = budgetOf([...a, ...b]);
  return a.map((tensor, i) => {
    const legs = [...(i > 0 ? ["left"] : []), ...(i + 1 < a.length ? ["right"] : [])];
    return scope(() => inScratch(budget, directSum(tensor, b[i], { legs })));
  });
}

export function timesProduct(
  op: string,
  chain: Chain,
  kets: readonly UniTensor[],
  term: Product,
): UniTensor[] {
  const result = kets.with(0, kets[0].scale(simplest(term.coefficient)));
  const subject = `the term ${describe(term.source)}`;
  for (const { site, matrix } of withStrings(chain, term)) {
    const ket = result[site];
    const target = { dtype: ket.dtype, device: cpu };
    const operator = chain.site(site).definiteTensor(op, subject, matrix, target);
    result[site] = applyOnSite.contract({ operator, ket });
  }
  return result;
}

/** A row of an MPO's tensors times as many of a state's. The bonds multiply, and an outer one stays where the MPO has a single channel. */
export function timesOperators(
  operators: readonly UniTensor[],
  kets: readonly UniTensor[],
): UniTensor[] {
  const budget = budgetOf(kets);
  return operators.map((operator, i) =>
    scope(() => {
      const whole = applyOperator.contract({ operator, ket: kets[i] });
      const half: UniTensor =
        i === 0 ? whole.slice({ v: 0 }).relabel({ a: "left" }) : whole.fuse(["a", "v"], "left");
      const isLast = i === operators.length - 1 && operator.shape[3] === 1;
      return inScratch(
        budget,
        isLast ? half.slice({ w: 0 }).relabel({ b: "right" }) : half.fuse(["b", "w"], "right"),
      );
    }),
  );
}

/** The MPO tensor that is the identity on a site, and on the bond that crosses it. */
function passing(channels: Bond, site: Bond, { dtype }: UniTensor): UniTensor {
  const identity = (leg: Bond, labels: string[]): UniTensor =>
    UniTensor.from(eye(leg.dim, { dtype, device: cpu }), { labels, bonds: [leg, leg.flip()] });
  return outer(identity(channels, ["left", "right"]), identity(site, ["site'", "site"])).permute(
    Object.keys(MPO_LEGS),
  );
}

/** The MPO tensors of a gate, from its first site to its last. */
export function tensorsOfGate(
  op: string,
  chain: Chain,
  gate: Tensor,
  sites: readonly number[],
): { first: number; operators: UniTensor[] } {
  checkTensor(op, "the gate", gate);
  checkArray(op, "the sites", sites);
  for (const site of sites) chain.checkSite(op, site);
  if (sites.length === 0 || new Set(sites).size < sites.length)
    throw invalidArgument(op, "the sites", "one or more, each listed once", sites);
  const pieces = splitMatrix(op, "a gate on these sites", chain, gate, sites);
  const ascending = sites.toSorted((a, b) => a - b);
  const operators: UniTensor[] = [];
  for (const [k, piece] of pieces.entries()) {
    operators.push(piece);
    for (let site = ascending[k] + 1; site < (ascending[k + 1] ?? 0); site++)
      operators.push(passing(piece.bond("right").flip(), chain.bond(site), piece));
  }
  return { first: ascending[0], operators };
}

/** What the first of some products adds to the abelian charges. */
export function chargeOfProducts(chain: Chain, [{ factors }]: readonly Product[]): Charge {
  const { symmetries } = chain;
  const zero = zeroCharge(symmetries);
  const charges = factors.map(
    ({ site, matrix }) => chain.site(site).components(matrix)[0]?.charge ?? zero,
  );
  return withSpin(
    symmetries,
    charges.reduce((sum, own) => addCharges(symmetries, sum, own), zero),
    0,
  );
}
