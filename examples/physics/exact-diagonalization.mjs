// The lowest levels of the transverse-field Ising ring, H = −Σ Z Z − Σ X, from an operator that is
// never stored. Usage: node exact-diagonalization.mjs [SITES]
import { lanczos } from "unitensor";
import { random, tensor } from "unitensor/core";

const sites = Number(process.argv[2] ?? 16);

/** Bit i of a basis state is the spin at site i. */
function hamiltonian(vector) {
  const amplitudes = vector.toTypedArray();
  const result = amplitudes.map((amplitude, state) => {
    let sum = 0;
    for (let i = 0; i < sites; i++) {
      const differ = ((state >> i) ^ (state >> ((i + 1) % sites))) & 1;
      sum += (differ ? amplitude : -amplitude) - amplitudes[state ^ (1 << i)];
    }
    return sum;
  });
  return tensor(result);
}

const start = random.normal([2 ** sites], { seed: 1 });
const { values, residuals, stop } = await lanczos(hamiltonian, start, { count: 2 });
console.log(`energy: ${values[0]}`);
console.log(`gap: ${values[1] - values[0]}`);
console.log(`residual: ${Math.max(...residuals)} (${stop})`);
