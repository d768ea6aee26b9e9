import { checkArray } from "@unitensor/core-storage/validation";
import { scope, tensor } from "@unitensor/core-tensor";
import { type Chain, checkChain } from "../../models/chain.js";
import { ModelError } from "../../models/errors.js";
import { defaultTarget } from "../../models/site.js";
import type { Extent } from "../../models/terms.js";
import { locate } from "../../structure/space.js";
import { Structure } from "../../structure/structure.js";
import { addCharges, zeroCharge } from "../../symmetry/symmetry.js";
import { type UniTensor, wrap } from "../../tensor/unitensor.js";
import { MPS_LEGS, unitBond } from "./canonical.js";

/**
 * The tensors of a product of named states, on the default device. On a finite chain the bonds carry
 * the charges along. In the unit cell of an infinite one, whose ends must meet, the tensors keep them.
 */
export function productTensors(
  op: string,
  chain: Chain,
  names: readonly string[],
  extent: Extent,
): UniTensor[] {
  checkChain(op, chain);
  checkArray(op, "the states", names);
  if (names.length !== chain.length) {
    throw new ModelError(
      "CHAIN_MISMATCH",
      `${op}: there are ${names.length} states for ${chain.length} sites. Name one for each.`,
    );
  }
  const { symmetries } = chain;
  const { dtype, device } = defaultTarget();
  const zero = zeroCharge(symmetries);
  let left = unitBond(symmetries);
  const labels = Object.keys(MPS_LEGS);
  const tensorAt = (name: string, i: number): UniTensor => {
    const site = chain.site(i);
    const state = site.state(op, name, i);
    const [carried, charge] =
      extent === "finite" ? [site.charges[state], zero] : [zero, site.charges[state]];
    const next = unitBond(symmetries, addCharges(symmetries, left.sectors[0].charge, carried));
    const bonds = [left, site.bond, next.flip()];
    left = next;
    const structure = Structure.of(op, symmetries, bonds, charge);
    const { offset } = locate(site.bond.space, state);
    const entries = Array.from({ length: structure.size }, (_, k) => Number(k === offset));
    return wrap({ labels, structure, data: tensor(entries, { dtype, device }) });
  };
  return scope(() => Array.from(names, tensorAt));
}
