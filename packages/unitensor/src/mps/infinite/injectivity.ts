/** A state whose transfer matrix has a second eigenvalue of modulus 1 is not injective: it is a sum of states that never mix. */

import { fermionParityOf } from "../../models/fermion-parity.js";
import { integersFrom } from "../../runtime/lists.js";
import type { InfiniteMps } from "./mps.js";
import type { TransferMode } from "./spectrum.js";

/** A mode does not decay if it outlasts this many sites times the square of the bond dimension. A critical chain reaches about 2. */
const LASTING = 200;
/** The most cells after which a phase is looked at, and how near to a whole turn it must come. */
const [MAX_COPIES, TURN_TOLERANCE] = [24, 1e-3];

export async function lastingMode(
  op: string,
  state: InfiniteMps,
  signal: AbortSignal | undefined,
): Promise<TransferMode | undefined> {
  const mode = await state.slowestMode({ op, signal });
  return mode && mode.length >= LASTING * Math.max(...state.bondDims) ** 2 ? mode : undefined;
}

/** Why a state on the CPU may be no ground state that could be observed. */
export async function injectivityWarnings(
  op: string,
  state: InfiniteMps,
  signal: AbortSignal | undefined,
): Promise<string[]> {
  const [{ chain }, mode] = [state, await lastingMode(op, state, signal)];
  // No state breaks the parity of fermions. Such a mode is the pair of Majorana modes at the ends of a topological chain.
  if (!mode || fermionParityOf(chain)?.(mode.charge)) return [];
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
