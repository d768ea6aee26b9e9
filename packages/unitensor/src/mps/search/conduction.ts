/** Whether the sweeps can have moved each conserved charge to every site, as they can in a metal. */
import type { Chain } from "../../models/chain.js";
import { asComplex, modulus, ONE } from "../../runtime/complex.js";
import type { Pacer } from "../../runtime/pacer.js";
import { enlarge } from "../effective/enlarge.js";
import { boundary, extend } from "../effective/environments.js";
import { EffectiveHamiltonian } from "../effective/hamiltonian.js";
import { JordanTensor } from "../mpo/jordan.js";
import { type ResidentState, turned } from "../sectors/sites.js";
import { type Move, movesOf } from "./moves.js";

/** Over the squared length. A metal's correlations fall about as 1 / length, and an insulator's exponentially. */
const LEAST_CORRELATION = 0.01;

/** Whether ⟨A(0) A†(j)⟩ is sizeable on every site j, for the operator A of a hop. The centre is in the first pair. */
async function reachesAll(
  chain: Chain,
  state: ResidentState,
  { pairs, isOdd }: Move,
  pacer: Pacer,
): Promise<boolean> {
  let environment = boundary(state.get("left", 0));
  let reaches = true;
  for (let j = 0; j < chain.length && reaches; j++) {
    await pacer.pause();
    const site = chain.site(j);
    const operatorOf = (places: readonly number[][], isString = false): JordanTensor => {
      const entries = places.map(([bra, ket]) => {
        const value = isString && isOdd ? asComplex(site.parity(ket)) : ONE;
        return { left: 0, bra, ket, right: 0, value };
      });
      return new JordanTensor(entries, { left: 1, site: site.states.length, right: 1 });
    };
    const raising = pairs.get(site) ?? [];
    const fromRight = state.get("right", j);
    using fromLeft = turned(fromRight);
    if (j > 0) {
      const lowering = operatorOf(raising.map(([bra, ket]) => [ket, bra]));
      const block = enlarge(environment, lowering, fromLeft.rows.leg);
      using _ = block.buffer;
      using operator = new EffectiveHamiltonian(block, boundary(fromRight));
      using image = operator.times(fromLeft);
      const correlation = await fromLeft.workspace.inner(fromLeft.buffer, image.buffer);
      reaches = modulus(correlation) * chain.length ** 2 > LEAST_CORRELATION;
    }
    const diagonal = site.states.map((_, own) => [own, own]);
    const operator = j === 0 ? operatorOf(raising) : operatorOf(diagonal, true);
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
  for (const hop of hops.slice(0, symmetries.length))
    if (!(await reachesAll(chain, state, hop, pacer))) return false;
  return true;
}
