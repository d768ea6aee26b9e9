import { scope, tensor } from "@unitensor/core-tensor";
import type { Chain } from "../../models/chain.js";
import { ModelError } from "../../models/errors.js";
import { defaultTarget, dtypeFor, type Target } from "../../models/site.js";
import type { SiteVector } from "../../models/site-state.js";
import type { Extent } from "../../models/terms.js";
import { scaled, simplest, ZERO } from "../../runtime/complex.js";
import { positionIn } from "../../structure/layout.js";
import { locate } from "../../structure/space.js";
import { Structure } from "../../structure/structure.js";
import { addCharges, spinOf, withSpin, zeroCharge } from "../../symmetry/symmetry.js";
import { type UniTensor, wrap } from "../../tensor/unitensor.js";
import { MPS_LEGS, unitBond } from "./canonical.js";

/** The least doubled spin on the first bond of a unit cell from which the steps of a fusion path are all allowed. */
export function firstSpin(op: string, chain: Chain, vectors: readonly SiteVector[]): number {
  let [least, spin] = [0, 0];
  for (const [i, [{ state }]] of vectors.entries()) {
    const { spins, projections } = chain.site(i);
    least = Math.max(least, (spins[state] - projections[state]) / 2 - spin);
    spin += projections[state];
  }
  if (spin === 0) return least;
  throw new ModelError(
    "UNKNOWN_STATE",
    `${op}: on an infinite chain that conserves S, the spin of a unit cell must be 0, and not ${spin / 2}. Give the sector { S: 0 } on a cell with an even number of half-integer spins, or conserve Sz.`,
  );
}

/**
 * The tensors of a product state, or with SU(2) of one fusion path. On a finite chain the bonds carry the charges along.
 * In the unit cell of an infinite one, whose ends must meet, the tensors keep all but the spin.
 */
export function productTensors(
  op: string,
  chain: Chain,
  vectors: readonly SiteVector[],
  extent: Extent,
  target: Target = defaultTarget(),
  spin = extent === "finite" ? 0 : firstSpin(op, chain, vectors),
): UniTensor[] {
  const { symmetries } = chain;
  const zero = zeroCharge(symmetries);
  let left = unitBond(symmetries, withSpin(symmetries, zero, spin));
  const labels = Object.keys(MPS_LEGS);
  const tensorAt = (vector: SiteVector, i: number): UniTensor => {
    const site = chain.site(i);
    const own = site.charges[vector[0].state];
    const [carried, charge] =
      extent === "finite"
        ? [own, zero]
        : [withSpin(symmetries, zero, spinOf(symmetries, own)), withSpin(symmetries, own, 0)];
    const next = unitBond(symmetries, addCharges(symmetries, left.sectors[0].charge, carried));
    const bonds = [left, site.bond, next.flip()];
    left = next;
    const structure = Structure.of(op, symmetries, bonds, charge);
    const entries = Array(structure.size).fill(ZERO);
    for (const { state, amplitude } of vector) {
      const { sector, offset } = locate(site.bond.space, state);
      const block = structure.blocks[structure.pattern.blocksWith([0, sector, 0])[0]];
      entries[positionIn(block, [0, offset, 0])] = scaled(amplitude, Math.sqrt(bonds[0].dim));
    }
    const options = { dtype: dtypeFor(target, entries), device: target.device };
    return wrap({ labels, structure, data: tensor(entries.map(simplest), options) });
  };
  return scope(() => vectors.map(tensorAt));
}
