import { scope, type Tensor, vecdot } from "@unitensor/core-tensor";
import { contractList } from "../network/ncon.js";
import { plans } from "../plans/cache.js";
import { planContraction } from "../plans/contraction.js";
import type { Track, Untracked } from "./label-types.js";
import { checkLabels } from "./legs.js";
import { aligned, matchLegs, type Parts, sameCharge, transformed } from "./parts.js";
import { partsOf, type UniTensor, wrap } from "./unitensor.js";

type Unshared<A extends string, B extends string> = Track<A | B, Exclude<A, B> | Exclude<B, A>>;

type UnsharedAmong<Tensors> = Tensors extends readonly [UniTensor<infer Only>]
  ? Only
  : Tensors extends readonly [UniTensor<infer First>, ...infer Rest]
    ? Unshared<First, UnsharedAmong<Rest>>
    : Untracked;

/**
 * Sums over the legs that have the same label on both tensors. The result has the other legs of
 * `a`, then those of `b`, and the sum of their charges. Fermionic legs take the signs for meeting, with
 * one more minus for each odd leg that is incoming on `a`.
 *
 * @throws {LegError} If joined legs differ in their states, or do not point opposite ways.
 */
export function contract<A extends string, B extends string>(
  a: UniTensor<A>,
  b: UniTensor<B>,
): UniTensor<Unshared<A, B>>;
/**
 * The same for any number of tensors, from left to right, but computed in a cheap order.
 *
 * @throws {LegError} Also if more than two have the same label.
 */
export function contract<Tensors extends readonly UniTensor[]>(
  ...tensors: Tensors
): UniTensor<UnsharedAmong<Tensors>>;
export function contract(...tensors: readonly UniTensor[]): UniTensor {
  const op = "contract";
  if (tensors.length === 2) return joined(op, partsOf(op, tensors[0]), partsOf(op, tensors[1]));
  return contractList(op, tensors, {
    indices: tensors.map((tensor) => partsOf(op, tensor).labels),
  });
}

/**
 * The product of tensors that share no label: `contract`, with a check that nothing is summed.
 *
 * @throws {LegError} If both have a label.
 */
export function outer<A extends string, B extends string>(
  a: UniTensor<A>,
  b: UniTensor<B>,
): UniTensor<Track<A | B>> {
  const op = "outer";
  const [first, second] = [partsOf(op, a), partsOf(op, b)];
  checkLabels(op, "the labels of both tensors", [...first.labels, ...second.labels]);
  return joined(op, first, second);
}

function joined(op: string, first: Parts, second: Parts): UniTensor {
  const partners = first.labels.map((label) => second.labels.indexOf(label));
  const labels = [
    ...first.labels.filter((_, axis) => partners[axis] < 0),
    ...second.labels.filter((_, axis) => !partners.includes(axis)),
  ];
  const plan = plans.get(
    `contract ${first.structure.id} ${second.structure.id} ${partners}`,
    () => {
      const nodes = [
        { name: "the first tensor", input: 0, structure: first.structure, indices: first.labels },
        { name: "the second", input: 1, structure: second.structure, indices: second.labels },
      ];
      return planContraction(op, [{ nodes, open: labels, pairs: [[0, 1]] }]);
    },
  );
  return wrap(transformed(op, plan, [first.data, second.data], labels));
}

/**
 * The sum of conj(a) b over all entries, as a core tensor of rank 0. Both have the same legs, in
 * any order. Tensors of different charge are orthogonal.
 */
export function inner<L extends string>(a: UniTensor<L>, b: UniTensor<NoInfer<L>>): Tensor {
  const op = "inner";
  const [first, second] = [partsOf(op, a), partsOf(op, b)];
  return scope(() => {
    if (sameCharge(first.structure, second.structure)) {
      const [x, y] = aligned(op, first, second);
      return vecdot(x.data, y.data);
    }
    matchLegs(op, first, second);
    return vecdot(first.data.slice(":0"), second.data.slice(":0"));
  });
}
