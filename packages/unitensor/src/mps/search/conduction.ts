/** Whether the sweeps can have moved each conserved charge to every site, as they can in a metal. */

import type { Chain } from "../../models/chain.js";
import { modulus } from "../../runtime/complex.js";
import type { Pacer } from "../../runtime/pacer.js";
import { projectionsOf } from "../../symmetry/su2.js";
import { hasSpin } from "../../symmetry/symmetry.js";
import { enlarge } from "../effective/enlarge.js";
import { boundary, extend } from "../effective/environments.js";
import { EffectiveHamiltonian } from "../effective/hamiltonian.js";
import { JordanTensor } from "../mpo/jordan.js";
import { spinsOfBond } from "../mpo/path-basis.js";
import { type ResidentState, turned } from "../sectors/sites.js";
import { entriesOfPair, type Move, movesOf } from "./moves.js";

/** Over the squared length. A metal's correlations fall about as 1 / length, and an insulator's exponentially. */
const LEAST_CORRELATION = 0.01;

/** Whether ⟨A(0) A†(j)⟩ is sizeable on every site j, for the operator A of a hop. The centre is in the first pair. */
async function reachesAll(
  chain: Chain,
  state: ResidentState,
  move: Move,
  pacer: Pacer,
): Promise<boolean> {
  const { pairs, isOdd, spin } = move;
  let environment = boundary(state.get("left", 0));
  let reaches = true;
  for (let j = 0; j < chain.length && reaches; j++) {
    await pacer.pause();
    const site = chain.site(j);
    /** The channels on its left and on its right have these spins. */
    const operatorOf = (left: number, right: number, places: readonly number[][]): JordanTensor => {
      const entries = places.map(([left, bra, ket, right, re]) => ({
        left,
        bra,
        ket,
        right,
        value: { re, im: 0 },
      }));
      const spins =
        spin > 0 ? { left: [left], site: spinsOfBond(site.bond), right: [right] } : undefined;
      return new JordanTensor(
        entries,
        { left: left + 1, site: site.states.length, right: right + 1 },
        spins,
      );
    };
    const raising = (pairs.get(site) ?? []).flatMap((pair) => entriesOfPair(site, move, pair));
    const fromRight = state.get("right", j);
    using fromLeft = turned(fromRight);
    if (j > 0) {
      const lowering = operatorOf(
        spin,
        0,
        raising.map(({ member, bra, ket, value }) => [member, ket, bra, 0, value]),
      );
      const block = enlarge(environment, lowering, fromLeft.rows.leg);
      using _ = block.buffer;
      using operator = new EffectiveHamiltonian(block, boundary(fromRight));
      using image = operator.times(fromLeft);
      const correlation = await fromLeft.workspace.inner(fromLeft.buffer, image.buffer);
      reaches = modulus(correlation) * chain.length ** 2 > LEAST_CORRELATION;
    }
    const string = projectionsOf(spin).flatMap((_, member) =>
      site.states.map((_, own) => [member, own, own, member, isOdd ? site.parity(own) : 1]),
    );
    const operator =
      j === 0
        ? operatorOf(
            0,
            spin,
            raising.map(({ member, bra, ket, value }) => [0, bra, ket, member, value]),
          )
        : operatorOf(spin, spin, string);
    environment = extend(environment, operator, fromLeft, fromLeft);
  }
  environment.buffer.dispose();
  return reaches;
}

/** It says no wherever a site can change without a change in charge, since correlations tell nothing of that. */
export async function conducts(chain: Chain, state: ResidentState, pacer: Pacer): Promise<boolean> {
  const { symmetries } = chain;
  const { fields, hops } = movesOf(chain);
  // A charge that is conserved only modulo n is correlated over any distance in a glass too.
  if (fields.length > 0 || symmetries.some((symmetry) => symmetry.modulus > 0)) return false;
  // One multiplet of hops moves both an electron and its spin.
  const count = hasSpin(symmetries) && hops[0]?.charge.every(Boolean) ? 1 : symmetries.length;
  for (const hop of hops.slice(0, count))
    if (!(await reachesAll(chain, state, hop, pacer))) return false;
  return true;
}
