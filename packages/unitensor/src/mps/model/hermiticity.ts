/** Tests a sum of terms in a random product state, where only a Hermitian one has a real mean. */
import { type Complex, cpu, random, scope } from "@unitensor/core-tensor";
import type { Chain } from "./chain.js";
import { conjugate, type LocalMatrix, modulus, plus, times } from "./complex.js";
import type { Product } from "./terms.js";

/** Conjugate coefficients may come from a file, with fewer digits than a float64. */
const TOLERANCE = 1e-11;
/** Keeps a factor that is small by chance from making rounding errors look large. */
const FLOOR = 1e-3;

/** The imaginary part of a term's mean, and the size against which it is judged. */
interface Probe {
  readonly index: number;
  readonly imaginary: number;
  readonly magnitude: number;
}

function mean(matrix: LocalMatrix, state: readonly Complex[]): Complex {
  const squaredNorm = state.reduce((sum, entry) => sum + modulus(entry) ** 2, 0);
  const { re, im } = matrix
    .flatMap((row, i) => row.map((entry, j) => times(conjugate(state[i]), times(entry, state[j]))))
    .reduce(plus);
  return { re: re / squaredNorm, im: im / squaredNorm };
}

function isReal(probes: readonly Probe[]): boolean {
  const imaginary = probes.reduce((sum, probe) => sum + probe.imaginary, 0);
  return Math.abs(imaginary) <= TOLERANCE * probes.reduce((sum, probe) => sum + probe.magnitude, 0);
}

/** The position of a term whose conjugate is missing, or nothing if the sum is Hermitian. */
export function findUnpairedTerm(chain: Chain, terms: readonly Product[]): number | undefined {
  const shape = [chain.length, chain.type.states.length];
  const states = scope(() =>
    random.normal(shape, { seed: 1, dtype: "complex128", device: cpu }).toArray(),
  ) as Complex[][];
  // Terms are judged beside those on the same sites, so that a large term cannot hide a small one.
  const groups = new Map<string, Probe[]>();
  terms.forEach(({ coefficient, factors }, index) => {
    const means = factors.map(({ site, matrix }) => mean(matrix, states[site]));
    const magnitude = means.reduce(
      (size, factor) => size * Math.max(modulus(factor), FLOOR),
      modulus(coefficient),
    );
    const support = factors.map(({ site }) => site).join();
    const group = groups.get(support) ?? [];
    group.push({ index, imaginary: means.reduce(times, coefficient).im, magnitude });
    groups.set(support, group);
  });
  // A term that hides an identity may have its conjugate in another group.
  const suspects = [...groups.values()].filter((group) => !isReal(group));
  if (isReal(suspects.flat())) return undefined;

  const unpaired: Probe[] = [];
  for (const probe of suspects[0].filter((candidate) => !isReal([candidate]))) {
    const partner = unpaired.findIndex((earlier) => isReal([earlier, probe]));
    if (partner < 0) unpaired.push(probe);
    else unpaired.splice(partner, 1);
  }
  return (unpaired[0] ?? suspects[0][0]).index;
}
