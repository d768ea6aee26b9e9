/** Tests a sum of terms in a random product state, where only a Hermitian sum has a real expectation value. */
import { describe } from "@unitensor/core-storage/validation";
import { type Complex, cpu, random } from "@unitensor/core-tensor";
import {
  conjugate,
  type LocalMatrix,
  modulus,
  nonZeroEntries,
  ONE,
  plus,
  times,
  ZERO,
} from "../runtime/complex.js";
import { cached, memoized } from "../runtime/memo.js";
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

/** The imaginary part of a term's expectation value, and the size against which it is judged. */
interface Probe {
  readonly index: number;
  readonly imaginary: number;
  readonly magnitude: number;
}

/** Gives the expectation value of any operator on one site, in a random state of that site. */
export function randomExpectation(site: number, dim: number): (matrix: LocalMatrix) => Complex {
  using vector = random.normal([dim], { seed: site, dtype: "complex128", device: cpu });
  const state = vector.toArray() as Complex[];
  const squaredNorm = state.reduce((sum, entry) => sum + modulus(entry) ** 2, 0);
  return memoized((matrix) => {
    const { re, im } = nonZeroEntries(matrix)
      .map(({ bra, ket, value }) => times(conjugate(state[bra]), times(value, state[ket])))
      .reduce(plus, ZERO);
    return { re: re / squaredNorm, im: im / squaredNorm };
  });
}

function isReal(probes: readonly Probe[]): boolean {
  const imaginary = probes.reduce((sum, probe) => sum + probe.imaginary, 0);
  return Math.abs(imaginary) <= TOLERANCE * probes.reduce((sum, probe) => sum + probe.magnitude, 0);
}

/** The position of a term whose conjugate is missing, or nothing if the sum is Hermitian. */
function findUnpairedTerm(terms: readonly Product[]): number | undefined {
  const bySite = new Map<number, (matrix: LocalMatrix) => Complex>();
  // Terms are judged beside those on the same sites, so that a large term cannot hide a small one.
  const groups = new Map<string, Probe[]>();
  terms.forEach(({ coefficient, factors }, index) => {
    const values = factors.map(({ site, matrix }) =>
      cached(bySite, site, () => randomExpectation(site, matrix.length))(matrix),
    );
    const magnitude = values.reduce(
      (size, factor) => size * Math.max(modulus(factor), FLOOR),
      modulus(coefficient),
    );
    // Jordan-Wigner strings are left out, as they can underflow. The phase makes up for reversing odd factors.
    const phase = factors.filter(({ isOdd }) => isOdd).length % 4 < 2 ? ONE : { re: 0, im: 1 };
    const support = factors.map(({ site }) => site).join();
    const imaginary = values.reduce(times, times(phase, coefficient)).im;
    cached(groups, support, () => []).push({ index, imaginary, magnitude });
  });
  // A term with a factor that is the identity may have its conjugate in another group.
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

export const originOf = memoized((terms: readonly Product[]): Origin => {
  const index = findUnpairedTerm(terms);
  return {
    unpaired:
      index === undefined
        ? undefined
        : { index: terms[index].index ?? index, term: describe(terms[index].source) },
  };
});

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
