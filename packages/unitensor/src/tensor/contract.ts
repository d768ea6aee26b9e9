import { checkNoOptions } from "@unitensor/core-storage/validation";
import { scope, type Tensor, vecdot } from "@unitensor/core-tensor";
import { plans } from "../plans/cache.js";
import { planContraction, wire } from "../plans/contraction.js";
import { checkLabels } from "../structure/legs.js";
import { sameCharge } from "../structure/structure.js";
import type { Track } from "./label-types.js";
import { aligned, matchLegs, transformed } from "./parts.js";
import { partsOf, type UniTensor, wrap } from "./unitensor.js";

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
  checkNoOptions(op, arguments, 2);
  const labels = [...partsOf(op, a).labels, ...partsOf(op, b).labels];
  checkLabels(op, "the labels of both tensors", labels);
  return contractPair(a as UniTensor, b as UniTensor, op);
}

export function contractPair(a: UniTensor, b: UniTensor, op = "contract"): UniTensor {
  const [first, second] = [partsOf(op, a), partsOf(op, b)];
  const partners = first.labels.map((label) => second.labels.indexOf(label));
  const labels = [
    ...first.labels.filter((_, axis) => partners[axis] < 0),
    ...second.labels.filter((_, axis) => !partners.includes(axis)),
  ];
  const key = `contract ${first.structure.id} ${second.structure.id} ${partners}`;
  const plan = plans.get(key, () => {
    const nodes = [
      { name: "the first tensor", structure: first.structure, indices: first.labels },
      { name: "the second", structure: second.structure, indices: second.labels },
    ];
    return planContraction(op, wire(op, nodes, labels), [[0, 1]]);
  });
  return wrap(transformed(op, plan, [first.data, second.data], labels));
}

/**
 * The sum of conj(a) b over all entries, as a core tensor of rank 0. Both have the same legs, in
 * any order. Tensors of different charge are orthogonal.
 */
export function inner<L extends string>(a: UniTensor<L>, b: UniTensor<NoInfer<L>>): Tensor {
  const op = "inner";
  checkNoOptions(op, arguments, 2);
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
