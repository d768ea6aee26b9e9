import { Mpo, Mps, sites } from "unitensor/mps";

/** The open Heisenberg chain of spins with 2 or 3 states, and its Néel state. */
export function heisenberg({ length, states, symmetric }) {
  const chain = sites(states === 2 ? "spin-1/2" : "spin-1", length, {
    conserve: symmetric ? ["Sz"] : [],
  });
  const terms = Array.from({ length: length - 1 }, (_, i) => [
    [1, "Sz", i, "Sz", i + 1],
    [0.5, "S+", i, "S-", i + 1],
    [0.5, "S-", i, "S+", i + 1],
  ]);
  const neel = Array.from({ length }, (_, i) => (i % 2 === 0 ? "up" : "down"));
  return { hamiltonian: Mpo.fromTerms(chain, terms.flat()), start: Mps.product(chain, neel) };
}

/** The options for one sweep at each bond dimension, with the baseline's steps. */
export const fixedSweeps = (maxDim) => ({
  truncate: { maxDim, minSingularValue: 1e-14 },
  maxSweeps: maxDim.length,
  tolerance: 0,
  eigensolver: { krylovDim: 4, restarts: 0 },
  mixer: false,
});
