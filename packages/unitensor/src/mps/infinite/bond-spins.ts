/**
 * With SU(2), the spin on a unit cell's first bond must match the edge states of the phase: 1/2 for the Haldane chain, and 1
 * for that of spin 2. From another start, the sweeps find the right energy with a spare spin on every bond, which takes
 * more states, adds to the entropy and never decays. No sweep removes it, so short runs choose the start.
 */

import { cpu } from "@unitensor/core-tensor";
import type { Chain } from "../../models/chain.js";
import { basisVector, type SiteVector } from "../../models/site-state.js";
import { memoized } from "../../runtime/memo.js";
import { canCouple, couplingsOf } from "../../structure/fusion-trees.js";
import { addCharges, hasSpin, withSpin, zeroCharge } from "../../symmetry/symmetry.js";
import { tensorsOf } from "../site-tensors.js";
import { totalCharge } from "../states/canonical.js";
import { nearlyEvenFillings, pathThrough } from "../states/fillings.js";
import type { UnitCell } from "./cell.js";
import { InfiniteMps } from "./mps.js";
import { lengthOf, slowestModes } from "./spectrum.js";

/** Energies per site that are closer than this share are taken for one phase, and the spare spin shows in the entropy. */
const SAME_ENERGY = 1e-9;
/** A spin that decays this many times more slowly than all singlets is a spare one. In a true state the ratio is at most about 4. */
const SPARE_RATIO = 20;
/** Unit cells at these distances count as aligned if the product of their spins per site exceeds `ALIGNED`. */
const DISTANCES = [1, 2];
const ALIGNED = 2e-3;

export type ShortRun = (start: InfiniteMps) => Promise<{ energy: number; state: InfiniteMps }>;

/** The fusion path through the multiplets of these states that has the lowest spins, and begins and ends with `first`. */
function lowestPath(chain: Chain, states: readonly number[], first: number): SiteVector[] {
  const spins = states.map((state, i) => chain.site(i).spins[state]);
  let spin = first;
  return states.map((state, i) => {
    const next = couplingsOf([spin, spins[i]]).find((own) =>
      canCouple([own, ...spins.slice(i + 1)], first),
    ) as number;
    const step = next - spin;
    spin = next;
    return basisVector(state + (chain.site(i).projections[state] - step) / 2);
  });
}

/** Of the fusion paths with the densities of `start`, the one from which a short run does best. It is on the CPU, and its cell is even. */
export async function bestPath(
  op: string,
  start: InfiniteMps,
  run: ShortRun,
): Promise<InfiniteMps | undefined> {
  const copies = 1 + (start.length % 2);
  const chain = start.chain.repeated(copies);
  const charge = addCharges(
    chain.symmetries,
    zeroCharge(chain.symmetries),
    totalCharge(tensorsOf(start)),
    copies,
  );
  const fillings = nearlyEvenFillings(chain, charge, "infinite");
  if (fillings === undefined) return undefined;
  // Of two states that fill the cell as evenly, the one with a spin is taken.
  const states = pathThrough(
    fillings,
    ({ offsets }, i, state) =>
      Math.hypot(...withSpin(chain.symmetries, offsets, 0)) - 1e-6 * chain.site(i).spins[state],
  );
  const spins = states.map((state, i) => chain.site(i).spins[state]);
  const most = Math.min(Math.max(2, ...spins), spins.reduce((total, spin) => total + spin) / 2);
  let best: { path: InfiniteMps; energy: number; entropy: number } | undefined;
  for (let first = 0; first <= Math.max(1, most); first++) {
    if (!canCouple([first, ...spins], first)) continue;
    const path = InfiniteMps.fromPath(
      op,
      chain,
      lowestPath(chain, states, first),
      { dtype: start.dtype, device: cpu },
      first,
    );
    const { energy, state } = await run(path);
    const entropy = state.entropy(0);
    const margin = SAME_ENERGY * Math.max(1, Math.abs(energy));
    if (
      !best ||
      energy < best.energy - margin ||
      (energy <= best.energy + margin && entropy < best.entropy - Math.LN2 / 2)
    )
      best = { path, energy, entropy };
  }
  return best?.path;
}

export const hasSpareSpin = memoized(async (cell: UnitCell): Promise<boolean> => {
  const { symmetries } = cell.schmidt.rows;
  if (!hasSpin(symmetries)) return false;
  const cellsFor = async (spin: number): Promise<number> => {
    const charge = withSpin(symmetries, zeroCharge(symmetries), spin);
    const [slowest] = await slowestModes(cell, { op: "idmrg", charge });
    return lengthOf(cell, slowest) / cell.state.sites.length;
  };
  const ofSpin = await cellsFor(2);
  return ofSpin > SPARE_RATIO && ofSpin > SPARE_RATIO * (await cellsFor(0));
});

function seemsMagnetised(state: InfiniteMps): boolean {
  const { length, chain } = state;
  if (!chain.isMeasurable("S")) return false;
  const rows = Array.from({ length }, (_, i) => i).filter((i) => chain.hasOperator("S", i));
  const columns = DISTANCES.flatMap((copy) => rows.map((i) => copy * length + i));
  const products = state.correlations("S", "S", { rows, columns });
  return DISTANCES.every((_, k) => {
    const own = products.flatMap((row) => row.slice(k * rows.length, (k + 1) * rows.length));
    return own.reduce((total, { re }) => total + re, 0) > ALIGNED * length ** 2;
  });
}

/** Why a state with SU(2), which is on the CPU and has this unit cell, may misrepresent the ground state. */
export async function spinWarnings(state: InfiniteMps, cell: UnitCell): Promise<string[]> {
  if (await hasSpareSpin(cell))
    return [
      "The bonds carry a spare spin that never decays, so the entropy and the correlation length are too large. Leave the search on, or else conserve Sz.",
    ];
  if (seemsMagnetised(state))
    return [
      "The spins of neighbouring unit cells are aligned, so the chain may be magnetised, which no state that conserves S can be. Conserve Sz, and scan its sector.",
    ];
  return [];
}
