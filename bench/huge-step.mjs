// Applies an effective Hamiltonian whose two environments take more than wasm's 4 GiB, and prints a line of JSON.
// The terms are random strings of X and Z across the middle site, so that each needs a channel of its own.
import { inner } from "unitensor";
import { random } from "unitensor/core";
import { Environments, Mpo, Mps, sites } from "unitensor/mps";

const [MIDDLE, TERMS] = [9, 1100];
const [length, maxDim] = [2 * MIDDLE + 1, 2 ** MIDDLE];
const NAMES = ["Id", "Sx", "Sz"];

const strings = random
  .integers([TERMS, length], { seed: 1, low: 0, high: 3 })
  .astype("int32")
  .toArray();
const chain = sites("spin-1/2", length);
// Each factor of 2 makes a Pauli matrix of a spin.
const terms = strings.map((own) => [
  2 ** own.filter(Boolean).length,
  ...own.flatMap((kind, site) => (kind ? [NAMES[kind], site] : [])),
]);
const hamiltonian = Mpo.fromTerms(chain, terms);
const state = Mps.random(chain, { maxDim, seed: 1 }).canonical(MIDDLE);

const environments = await Environments.of(hamiltonian, state);
for (let site = 0; site < MIDDLE; site++) environments.absorb("left", site, state.tensor(site));
const began = performance.now();
const image = await environments.effective(MIDDLE).apply(state.tensor(MIDDLE));
const seconds = (performance.now() - began) / 1000;
const energy = inner(state.tensor(MIDDLE), image).item();
environments.dispose();

const amplitudes = state.toDense().toTypedArray();
let exact = 0;
for (const own of strings) {
  const [flips, signs] = [1, 2].map((kind) => own.reduce((mask, k) => 2 * mask + (k === kind), 0));
  for (let i = 0; i < amplitudes.length; i++) {
    let parity = i & signs;
    for (let shift = 16; shift > 0; shift >>= 1) parity ^= parity >> shift;
    exact += (1 - 2 * (parity & 1)) * amplitudes[i] * amplitudes[i ^ flips];
  }
}
const channels = hamiltonian.bondDims.slice(MIDDLE - 1, MIDDLE + 1).map((dim) => dim - 2);
const gibibytes = (8 * maxDim ** 2 * (channels[0] + channels[1])) / 2 ** 30;
const peakMegabytes = (process.resourceUsage().maxRSS * 1024) / 1e6;
console.log(JSON.stringify({ seconds, energy, exact, gibibytes, peakMegabytes }));
