/** A state whose transfer matrix has a second eigenvalue of modulus 1 is not injective: it is a sum of states that never mix. */

import { integersFrom } from "../../runtime/lists.js";
import type { InfiniteMps } from "./mps.js";

/** A mode that outlasts this many sites on each state of the bond, squared, does not decay: a critical chain reaches about 2. */
const LASTING = 200;
/** The most cells after which a phase is looked at, and how near to a whole turn it must come. */
const [MAX_COPIES, TURN_TOLERANCE] = [24, 1e-3];

/** Why a state on the CPU may be no ground state that could be observed. */
export async function injectivityWarnings(
  state: InfiniteMps,
  signal: AbortSignal | undefined,
): Promise<string[]> {
  const { chain, bondDims } = state;
  const mode = await state.slowestMode({ op: "idmrg", signal });
  if (!mode || mode.length < LASTING * Math.max(...bondDims) ** 2) return [];
  const turns = (copies: number): number => (mode.momentum * state.length * copies) / (2 * Math.PI);
  const copies = integersFrom(1, MAX_COPIES).find(
    (own) => Math.abs(turns(own) - Math.round(turns(own))) < TURN_TOLERANCE,
  );
  const broken = chain.conserve.filter((_, k) => mode.charge[k] !== 0);
  const remedies = [
    ...(copies === 1
      ? []
      : [copies ? `take a cell of ${copies * state.length} sites` : "take a longer cell"]),
    ...(broken.length > 0 ? [`do not conserve ${broken.join(" or ")}`] : []),
  ];
  const remedy =
    remedies.length > 0
      ? `To find one of them, ${remedies.join(", and ")}.`
      : "To find one of them, try another seed or a longer cell, or add a small field.";
  return [
    `The state is not injective: it is a sum of several ground states, so its correlations never decay and its entropy is too large. ${remedy}`,
  ];
}
