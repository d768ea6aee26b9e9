import { scope, tensor } from "@unitensor/core-tensor";
import type { Chain } from "../../models/chain.js";
import { defaultTarget, dtypeFor, type Target } from "../../models/site.js";
import type { SiteVector } from "../../models/site-state.js";
import type { Extent } from "../../models/terms.js";
import { simplest, ZERO } from "../../runtime/complex.js";
import { locate } from "../../structure/space.js";
import { Structure } from "../../structure/structure.js";
import { addCharges, zeroCharge } from "../../symmetry/symmetry.js";
import { type UniTensor, wrap } from "../../tensor/unitensor.js";
import { MPS_LEGS, unitBond } from "./canonical.js";

/**
 * The tensors of a product state. On a finite chain the bonds carry the charges along. In the unit cell
 * of an infinite one, whose ends must meet, the tensors keep them.
 */
export function productTensors(
  op: string,
  chain: Chain,
  vectors: readonly SiteVector[],
  extent: Extent,
  target: Target = defaultTarget(),
): UniTensor[] {
  const { symmetries } = chain;
  const zero = zeroCharge(symmetries);
  let left = unitBond(symmetries);
  const labels = Object.keys(MPS_LEGS);
  const tensorAt = (vector: SiteVector, i: number): UniTensor => {
    const site = chain.site(i);
    const own = site.charges[vector[0].state];
    const [carried, charge] = extent === "finite" ? [own, zero] : [zero, own];
    const next = unitBond(symmetries, addCharges(symmetries, left.sectors[0].charge, carried));
    const bonds = [left, site.bond, next.flip()];
    left = next;
    const structure = Structure.of(op, symmetries, bonds, charge);
    const entries = Array(structure.size).fill(ZERO);
    for (const { state, amplitude } of vector)
      entries[locate(site.bond.space, state).offset] = amplitude;
    const options = { dtype: dtypeFor(target, entries), device: target.device };
    return wrap({ labels, structure, data: tensor(entries.map(simplest), options) });
  };
  return scope(() => vectors.map(tensorAt));
}
