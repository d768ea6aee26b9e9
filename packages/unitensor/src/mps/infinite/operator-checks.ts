/** What the tensors of an infinite operator show of its terms. */

import type { Complex } from "@unitensor/core-tensor";
import {
  conj,
  cpu,
  einsum,
  eye,
  linalg,
  NumericalError,
  random,
  scope,
  type Tensor,
} from "@unitensor/core-tensor";
import { numbersOf } from "../../krylov/numbers.js";
import { ModelError } from "../../models/errors.js";
import { isFiniteComplex, modulus, ONE, ZERO } from "../../runtime/complex.js";
import { disposeAll } from "../../runtime/dispose.js";
import { repeatedTo } from "../../runtime/lists.js";
import type { Sector } from "../../structure/space.js";
import { isZeroCharge } from "../../symmetry/symmetry.js";
import type { UniTensor } from "../../tensor/unitensor.js";
import { hasCorner, JordanTensor } from "../mpo/jordan.js";
import { notHermitian } from "../sweep/checks.js";

/** The sites within which the terms must fall below rounding. */
export const MAX_DECAY = 100_000;
/** The product states in which an operator must have a real mean, and the cells after which each repeats. */
const [PROBES, PROBE_CELLS] = [3, 5];

const notTerms = (op: string, why: string): ModelError =>
  new ModelError(
    "INVALID_TERM",
    `${op}: the tensors are no sum of terms, since ${why} See the form in the manual, or use fromTerms.`,
  );

function checkForm(op: string, tensor: UniTensor, i: number): void {
  const own = JordanTensor.of(tensor);
  if (!own.entries.every(({ value }) => isFiniteComplex(value)))
    throw new NumericalError("NOT_FINITE", `${op}: tensor ${i} holds NaN or infinity.`);
  const ends = [tensor.bonds[0].sectors[0], tensor.bonds[0].sectors.at(-1) as Sector];
  if (![tensor, ...ends].every(({ charge }) => isZeroCharge(charge)))
    throw notTerms(op, `tensor ${i} has a charge, or its first or last channel has one.`);
  if (!hasCorner(own, "waiting"))
    throw notTerms(
      op,
      `in tensor ${i}, more or less than the identity leads to the first channel from the left.`,
    );
  if (!hasCorner(own, "finished"))
    throw notTerms(
      op,
      `in tensor ${i}, more or less than the identity leads on from the last channel.`,
    );
}

/** The sites that the terms of some tensors on the CPU span, and those within which they fall below rounding. */
export function extentOfTerms(
  op: string,
  tensors: readonly UniTensor[],
): { span: number; reach: number } {
  for (const [i, tensor] of tensors.entries()) checkForm(op, tensor, i);
  const channels = tensors.reduce((sum, { shape }) => sum + shape[0], 0);
  return scope(() => {
    const passing = tensors.map((tensor) =>
      tensor.toDense().slice("1:-1", ":", ":", "1:-1").astype("complex128"),
    );
    // The Gram matrix of the strings of operators that lead into each channel, for each bond.
    let grams: Tensor[] = passing.map(({ shape }) =>
      eye(shape[0], { dtype: "complex128", device: cpu }),
    );
    for (let sites = 2; sites <= MAX_DECAY; sites++) {
      const old = grams;
      grams = scope(() =>
        old.map((_, bond) => {
          const [gram, w] = [old, passing].map((list) => list.at(bond - 1) as Tensor);
          return einsum("ab,astc,bstd->cd", gram, w, conj(w)).div(w.shape[1]);
        }),
      );
      disposeAll(old);
      const size = scope(() => Math.max(...grams.map((gram) => linalg.norm(gram).item())));
      if (size === 0) return { span: sites, reach: sites };
      // A path through more channels than there are has met one twice.
      if (sites > channels && size < Number.EPSILON ** 2) return { span: Infinity, reach: sites };
      if (!(size < 1e100)) break;
    }
    throw notTerms(
      op,
      `what passes between the first and the last channel does not decay within ${MAX_DECAY} sites.`,
    );
  });
}

/** Refuses an operator whose mean in some random product states is not real. */
export function checkRealMeans(
  op: string,
  cell: readonly JordanTensor[],
  reach: number,
  epsilon: number,
): void {
  const tensors = repeatedTo(PROBE_CELLS * cell.length, cell);
  for (let probe = 0; probe < PROBES; probe++) {
    const states = tensors.map(({ dims }, i) =>
      scope(() => {
        const vector = random.normal([dims.site], {
          seed: PROBES * i + probe,
          dtype: "complex128",
          device: cpu,
        });
        return numbersOf(vector.div(linalg.norm(vector)));
      }),
    );
    let [environment, size] = [Array<Complex>(tensors[0].dims.left).fill(ZERO).with(0, ONE), 0];
    for (let site = 0; site < tensors.length + reach; site++) {
      environment = tensors[site % tensors.length].absorbProduct(
        "left",
        environment,
        states[site % tensors.length],
      );
      // Only the terms that begin within one period count.
      if (site + 1 === tensors.length) environment[0] = ZERO;
      size = Math.max(size, modulus(environment[environment.length - 1]));
    }
    if (Math.abs(environment[environment.length - 1].im) > epsilon ** (2 / 3) * size)
      throw notHermitian(op);
  }
}
