/** Tests a sum of terms in a random product state, where only a Hermitian one has a real mean. */
import { describe } from "@unitensor/core-storage/validation";
import { type Complex, cpu, random, scope } from "@unitensor/core-tensor";
import { conjugate, type LocalMatrix, modulus, ONE, plus, times } from "../runtime/complex.js";
import { ModelError } from "./errors.js";
import type { Product } from "./terms.js";

/** What is known of an operator that was built from terms. */
export interface Origin {
  /** A term that lacks its conjugate, unless the sum is Hermitian. */
  readonly unpaired: { readonly index: number; readonly term: string } | undefined;
}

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

function meanIn(state: readonly Complex[], matrix: LocalMatrix): Complex {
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
function findUnpairedTerm(terms: readonly Product[]): number | undefined {
  const probed = new Map<number, { state: Complex[]; means: Map<LocalMatrix, Complex> }>();
  const mean = (site: number, matrix: LocalMatrix): Complex => {
    const shape = [matrix.length];
    const { state, means } = probed.get(site) ?? {
      state: scope(() =>
        random.normal(shape, { seed: site, dtype: "complex128", device: cpu }).toArray(),
      ) as Complex[],
      means: new Map<LocalMatrix, Complex>(),
    };
    probed.set(site, { state, means });
    if (!means.has(matrix)) means.set(matrix, meanIn(state, matrix));
    return means.get(matrix) as Complex;
  };
  // Terms are judged beside those on the same sites, so that a large term cannot hide a small one.
  const groups = new Map<string, Probe[]>();
  terms.forEach(({ coefficient, factors }, index) => {
    const means = factors.map(({ site, matrix }) => mean(site, matrix));
    const magnitude = means.reduce(
      (size, factor) => size * Math.max(modulus(factor), FLOOR),
      modulus(coefficient),
    );
    // Strings are left out, as they can underflow. This phase stands for the sign of reversing odd factors.
    const phase = factors.filter(({ isOdd }) => isOdd).length % 4 < 2 ? ONE : { re: 0, im: 1 };
    const support = factors.map(({ site }) => site).join();
    const group = groups.get(support) ?? [];
    group.push({ index, imaginary: means.reduce(times, times(phase, coefficient)).im, magnitude });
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

export function originOf(terms: readonly Product[]): Origin {
  const index = findUnpairedTerm(terms);
  return {
    unpaired: index === undefined ? undefined : { index, term: describe(terms[index].source) },
  };
}

/** Refuses an operator whose terms showed it not to be Hermitian. */
export function checkOrigin(
  op: string,
  origin: Origin | undefined,
  remedy = "Add the conjugate term",
): void {
  if (origin?.unpaired === undefined) return;
  const { term, index } = origin.unpaired;
  throw new ModelError(
    "NOT_HERMITIAN",
    `${op}: the Hamiltonian is not Hermitian, since the term ${term} is not matched by its ` +
      `conjugate. ${remedy}, or correct the coefficient.`,
    index,
  );
}
