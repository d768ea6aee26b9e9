/** The state of one site in a product state. */

import {
  checkArray,
  checkOptions,
  describe,
  invalidArgument,
  isRecord,
} from "@unitensor/core-storage/validation";
import { type Complex, cpu, linalg, scope, tensor } from "@unitensor/core-tensor";
import {
  asComplex,
  isFiniteScalar,
  localMatrix,
  modulus,
  ONE,
  over,
  plus,
  scaled,
} from "../runtime/complex.js";
import { compareLists, hasSpin } from "../symmetry/symmetry.js";
import { type Chain, checkChain } from "./chain.js";
import { ModelError } from "./errors.js";
import type { Site } from "./site.js";

/**
 * The name of a state of the site, the direction `[x, y, z]` of its spin, or an amplitude for each of its states.
 * Neither list needs to be normalised.
 */
export type SiteState =
  | string
  | { readonly direction: readonly number[] }
  | { readonly amplitudes: readonly (number | Complex)[] };

/** The amplitudes that are not zero. It is normalised, and its states have one charge. */
export type SiteVector = readonly { readonly state: number; readonly amplitude: Complex }[];

/** The rounding error of an eigenvector, which must not give it a charge or an imaginary part. */
const ROUNDING = 1e-14;

export const basisVector = (state: number): SiteVector => [{ state, amplitude: ONE }];

/** The eigenvector of n·S with the largest eigenvalue, whose first large amplitude is positive. */
function coherentState(op: string, site: Site, given: readonly number[], i?: number): Complex[] {
  const size = Array.isArray(given) && given.length === 3 ? Math.hypot(...given) : 0;
  if (!(size > 0 && [...given].every(Number.isFinite)))
    throw invalidArgument(op, "a direction", "three numbers, of which one is not zero", given);
  const spin = ["Sx", "Sy", "Sz"].map((name) => site.operator(op, name, i).matrix);
  const matrix = localMatrix(site.states.length, (row, column) =>
    spin.map((part, k) => scaled(part[row][column], given[k] / size)).reduce(plus),
  );
  const rows = scope(() =>
    linalg.eigh(tensor(matrix, { dtype: "complex128", device: cpu })).vectors.toArray(),
  ) as Complex[][];
  const vector = rows.map((row) => row[row.length - 1]);
  const phase = vector.find((entry) => modulus(entry) > 0.01) as Complex;
  const clean = (part: number): number => (Math.abs(part * modulus(phase)) > ROUNDING ? part : 0);
  return vector
    .map((entry) => over(entry, phase))
    .map(({ re, im }) => ({ re: clean(re), im: clean(im) }));
}

function amplitudesOf(
  op: string,
  site: Site,
  given: Exclude<SiteState, string>,
  i?: number,
): Complex[] {
  checkOptions<{ direction?: unknown; amplitudes?: unknown }>(op, given, [
    "direction",
    "amplitudes",
  ]);
  if (Object.keys(given).length !== 1)
    throw invalidArgument(
      op,
      "a site's state",
      "a name, or either a direction or amplitudes",
      given,
    );
  if ("direction" in given) return coherentState(op, site, given.direction, i);
  const { amplitudes } = given;
  const fits = Array.isArray(amplitudes) && amplitudes.length === site.states.length;
  if (fits && [...amplitudes].every(isFiniteScalar) && amplitudes.map(asComplex).some(modulus))
    return amplitudes.map(asComplex);
  const expected = `a finite number for each of ${describe(site.states)}, of which one is not zero`;
  throw invalidArgument(op, "the list of amplitudes", expected, amplitudes);
}

/** @throws {ModelError} If the site has no such state, or it has no definite charge. `i` is the error's index. */
export function siteVector(op: string, site: Site, given: SiteState, i?: number): SiteVector {
  if (typeof given === "string" || !isRecord(given))
    return basisVector(site.state(op, given as string, i));
  const amplitudes = amplitudesOf(op, site, given, i);
  const norm = Math.hypot(...amplitudes.map(modulus));
  const vector = amplitudes.flatMap((entry, state) =>
    modulus(entry) > 0 ? { state, amplitude: over(entry, asComplex(norm)) } : [],
  );
  const [{ state: first }] = vector;
  const refuse = (cause: string): ModelError =>
    new ModelError("NOT_CONSERVED", `${op}: the state ${describe(given)} ${cause}`, i);
  if (vector.some(({ state }) => compareLists(site.charges[state], site.charges[first]) !== 0))
    throw refuse("has no definite value of what is conserved. Conserve less.");
  if (vector.some(({ state }) => site.parity(state) !== site.parity(first)))
    throw refuse("mixes odd and even numbers of fermions. Keep the states of one kind.");
  return vector;
}

export function siteVectors(op: string, chain: Chain, states: readonly SiteState[]): SiteVector[] {
  checkChain(op, chain);
  checkArray(op, "the states", states);
  if (states.length !== chain.length) {
    throw new ModelError(
      "CHAIN_MISMATCH",
      `${op}: there are ${states.length} states for ${chain.length} sites. Name one for each.`,
    );
  }
  return Array.from(states, (state, i) => siteVector(op, chain.site(i), state, i));
}

/**
 * Where the total spin is conserved, the fusion path of a product state: its multiplet's member of the highest Sz.
 *
 * @throws {ModelError} If it has no definite total spin.
 */
export function pathOfProduct(
  op: string,
  chain: Chain,
  vectors: readonly SiteVector[],
): readonly SiteVector[] {
  if (!hasSpin(chain.symmetries)) return vectors;
  const spinful = vectors.flatMap((vector, i) =>
    vector.flatMap(({ state }) => {
      const { spins, projections } = chain.site(i);
      return spins[state] > 0 ? [{ i, share: projections[state] / spins[state] }] : [];
    }),
  );
  const stray = spinful.find(({ share }) => Math.abs(share) < 1 || share !== spinful[0].share);
  if (stray && spinful.length > 1)
    throw new ModelError(
      "NOT_CONSERVED",
      `${op}: a product state has a definite total spin only if all its spins are up, or all down, and that of site ${stray.i} is not. ` +
        "In place of the states give a sector, such as { S: 0 }, or conserve Sz.",
      stray.i,
    );
  return vectors.map((vector, i) => {
    const { spins, projections } = chain.site(i);
    return vector.map(({ state, amplitude }) => ({
      state: state - (spins[state] - projections[state]) / 2,
      amplitude,
    }));
  });
}
