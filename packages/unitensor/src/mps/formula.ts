/**
 * The small fixed networks of which MPS algorithms consist. Their orders are given, since bonds change
 * too often for a search, and a whole sum of them runs as one block program.
 */
import type { Tensor } from "@unitensor/core-tensor";
import { type ContractionOrder, pairsOf } from "../network/orders.js";
import { plans } from "../plans/cache.js";
import { type Pairs, planContraction, type Term } from "../plans/contraction.js";
import { transformed } from "../tensor/parts.js";
import { partsOf, type UniTensor, wrap } from "../tensor/unitensor.js";

const OP = "contract";

/** A tensor whose legs take the indices by position, a sum to compute first, or nothing for zero. */
export type Factor = UniTensor | Sum | undefined;

/** A formula with its tensors, none of which is zero. */
export interface Product {
  readonly formula: Formula;
  readonly factors: readonly (UniTensor | Sum)[];
}

/** Products with the same legs. It has none if it is zero. */
export type Sum = readonly Product[];

const isSum = (factor: Factor): factor is Sum => Array.isArray(factor);

let nextId = 0;

export class Formula<Name extends string = string> {
  readonly id: number = nextId++;
  readonly names: readonly Name[];
  readonly indices: readonly (readonly string[])[];
  readonly output: readonly string[];
  readonly pairs: Pairs;

  /** Without an order, each tensor joins the result of those before it. */
  constructor(
    tensors: Readonly<Record<Name, readonly string[]>>,
    output: readonly string[],
    order?: ContractionOrder,
  ) {
    this.names = Object.keys(tensors) as Name[];
    this.indices = Object.values(tensors);
    this.output = output;
    const inTurn = (): ContractionOrder =>
      (this.names as readonly ContractionOrder[]).reduce((before, name) => [before, name]);
    this.pairs = pairsOf(OP, order ?? inTurn(), this.names);
  }

  /** The product, not yet computed. */
  of(tensors: Readonly<Record<Name, Factor>>): Sum {
    const factors = this.names.map((name) => tensors[name]);
    const isZero = factors.some(
      (factor) => factor === undefined || (isSum(factor) && factor.length === 0),
    );
    return isZero ? [] : [{ formula: this, factors: factors as Product["factors"] }];
  }

  contract(tensors: Readonly<Record<Name, UniTensor>>): UniTensor {
    return evaluate(this.of(tensors)) as UniTensor;
  }
}

/** Numbers the inputs on the way. */
function keyOf(sum: Sum, inputs: Map<Tensor, number>): string {
  let key = "";
  for (const { formula, factors } of sum) {
    key += ` #${formula.id}`;
    for (const factor of factors) {
      if (isSum(factor)) key += ` (${keyOf(factor, inputs)})`;
      else {
        const { structure, data } = partsOf(OP, factor);
        inputs.set(data, inputs.get(data) ?? inputs.size);
        key += ` ${structure.id}@${inputs.get(data)}`;
      }
    }
  }
  return key;
}

function termsOf(sum: Sum, inputs: ReadonlyMap<Tensor, number>): Term[] {
  return sum.map(({ formula, factors }) => ({
    nodes: factors.map((factor, i) => {
      const node = { name: formula.names[i], indices: formula.indices[i] };
      if (isSum(factor)) return { ...node, terms: termsOf(factor, inputs) };
      const { structure, data } = partsOf(OP, factor);
      return { ...node, structure, input: inputs.get(data) as number };
    }),
    open: formula.output,
    pairs: formula.pairs,
  }));
}

/** The total of the sums, with the labels of the first product, or nothing if it is zero. */
export function evaluate(...sums: readonly Sum[]): UniTensor | undefined {
  const sum = sums.flat();
  if (sum.length === 0) return undefined;
  const inputs = new Map<Tensor, number>();
  const plan = plans.get(`sum${keyOf(sum, inputs)}`, () =>
    planContraction(OP, termsOf(sum, inputs)),
  );
  return wrap(transformed(OP, plan, [...inputs.keys()], sum[0].formula.output));
}
