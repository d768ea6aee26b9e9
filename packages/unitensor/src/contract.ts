import { scope, type Tensor, vecdot } from "@unitensor/core-tensor";
import { aligned, matchLegs, sameCharge } from "./parts.js";
import { plans } from "./plans/cache.js";
import { planContraction } from "./plans/contraction.js";
import { partsOf, type UniTensor, wrap } from "./unitensor.js";

/**
 * Sums over the legs that have the same label on both tensors. The result has the other legs of
 * `a`, then those of `b`, and the sum of their charges.
 *
 * @throws {LegError} If joined legs differ in their states, or do not point opposite ways.
 */
export function contract(a: UniTensor, b: UniTensor): UniTensor {
  const op = "contract";
  const [first, second] = [partsOf(op, a), partsOf(op, b)];
  const partners = first.labels.map((label) => second.labels.indexOf(label));
  const labels = [
    ...first.labels.filter((_, axis) => partners[axis] < 0),
    ...second.labels.filter((_, axis) => !partners.includes(axis)),
  ];
  const plan = plans.get(
    `contract ${first.structure.id} ${second.structure.id} ${partners}`,
    () => {
      const nodes = [
        { name: "the first tensor", structure: first.structure, indices: first.labels },
        { name: "the second", structure: second.structure, indices: second.labels },
      ];
      return planContraction(op, nodes, labels, [0, 1]);
    },
  );
  return wrap({
    labels,
    structure: plan.results[0],
    data: plan.run(op, [first.data, second.data])[0],
  });
}

/**
 * The sum of conj(a) b over all entries, as a core tensor of rank 0. Both have the same legs, in
 * any order. Tensors of different charge are orthogonal.
 */
export function inner(a: UniTensor, b: UniTensor): Tensor {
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
