import { Mpo, Mps, sites } from "unitensor/mps";

export const exchange = ([i, j]) => [
  [1, "Sz", i, "Sz", j],
  [0.5, "S+", i, "S-", j],
  [0.5, "S-", i, "S+", j],
];
export const neel = (length) => Array.from({ length }, (_, i) => (i % 2 === 0 ? "up" : "down"));

/** The open Heisenberg chain of spins with 2 or 3 states, and its Néel state. */
export function heisenberg({ length, states, symmetric }) {
  const chain = sites(states === 2 ? "spin-1/2" : "spin-1", length, {
    conserve: symmetric ? ["Sz"] : [],
  });
  const terms = Array.from({ length: length - 1 }, (_, i) => exchange([i, i + 1]));
  return {
    hamiltonian: Mpo.fromTerms(chain, terms.flat()),
    start: Mps.product(chain, neel(length)),
  };
}

/** The options for one sweep at each bond dimension, with the baseline's steps. */
export const fixedSweeps = (maxDim) => ({
  truncate: { maxDim, minSingularValue: 1e-14 },
  maxSweeps: maxDim.length,
  tolerance: 0,
  eigensolver: { krylovDim: 4, restarts: 0 },
  mixer: false,
});
