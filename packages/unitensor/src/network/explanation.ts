/** Tells what a contraction will do. */

import { networkSvg } from "../pictures/network.js";
import { formatBytes } from "../runtime/machine.js";
import type { Bond } from "../structure/bond.js";
import { counted, visible } from "../tensor/captions.js";
import { tabulate } from "../tensor/diagram.js";
import { CostEstimator, piecesOf } from "./cost-estimator.js";
import type { Job } from "./job.js";
import { type ContractionOrder, nestedOrder } from "./orders.js";
import type { Schedule } from "./schedule.js";

/** The contraction of two tensors or earlier results. */
export interface ContractionStep {
  /** Each is the name of a tensor, or the position of an earlier step. */
  readonly operands: readonly [string | number, string | number];
  readonly summed: readonly string[];
  /** Scalar multiplications, in all slices together. */
  readonly cost: number;
  /** The elements of its result, in one slice. */
  readonly size: number;
  /** All the memory that may be in use while it runs. */
  readonly peakBytes: number;
  /** 1 if no slice changes it. */
  readonly runs: number;
}

export interface Explanation {
  /** Scalar multiplications. For symmetric tensors, it counts those in the blocks that the charges allow. */
  readonly cost: number;
  /** A bound on the memory that is needed besides the inputs. */
  readonly peakBytes: number;
  /** It can be given to a `Network`, which then searches for none. */
  readonly order: ContractionOrder;
  /** The indices that are sliced, and into how many pieces. */
  readonly sliced: ReadonlyMap<string, number>;
  readonly slices: number;
  readonly steps: readonly ContractionStep[];
  /** A table of the steps. */
  toString(): string;
  /** The network and its tree of steps, as an SVG document. Names are only ever text in it. */
  toSvg(): string;
}

const figure = (value: number): string =>
  value < 1e6 ? `${Math.round(value)}` : value.toExponential(2);

function summary({ cost, peakBytes, slices }: Explanation): string {
  return `${figure(cost)} multiplications, ${formatBytes(peakBytes)}, ${counted(slices, "slice")}`;
}

function table(explanation: Explanation): string {
  const nameOf = (operand: string | number): string =>
    typeof operand === "number" ? `#${operand}` : operand;
  const rows = explanation.steps.map(({ operands, summed, cost, size, peakBytes, runs }, step) =>
    [
      nameOf(step),
      operands.map(nameOf).join(" * "),
      figure(cost),
      figure(size),
      formatBytes(peakBytes),
      figure(runs),
      summed.join(", "),
    ].map(visible),
  );
  const sliced = [...explanation.sliced].map(([index, pieces]) => `${visible(index)} in ${pieces}`);
  return [
    ...tabulate([["step", "operands", "cost", "size", "memory", "runs", "sums over"], ...rows]),
    summary(explanation) + (sliced.length > 0 ? `: ${sliced.join(", ")}` : ""),
  ].join("\n");
}

export function explain(job: Job, { pairs, widths }: Schedule): Explanation {
  const { names, indices } = job.description;
  const estimator = new CostEstimator(job.model, pairs);
  const { cost, peak, slices, costs, sizes, needs, varies } = estimator.estimate(new Map(widths));
  const operandOf = (node: number): string | number => names[node] ?? node - names.length;
  const explanation: Explanation = {
    cost,
    peakBytes: job.bytesFor(peak),
    order: nestedOrder(pairs, names),
    sliced: new Map(
      widths.map(([index, width]) => [index, piecesOf(estimator.bonds.get(index) as Bond, width)]),
    ),
    slices,
    steps: pairs.map(([a, b], step) => ({
      operands: [operandOf(a), operandOf(b)],
      summed: estimator.summed[step].map(({ index }) => index),
      cost: costs[step],
      size: sizes[names.length + step],
      peakBytes: job.bytesFor(needs[step]),
      runs: varies[names.length + step] ? slices : 1,
    })),
    toString: () => table(explanation),
    toSvg: () =>
      networkSvg({
        title: summary(explanation),
        names,
        indices,
        sliced: explanation.sliced,
        pairs,
        steps: costs.map((own, step) => ({
          share: own / (cost || 1),
          caption: `#${step}: ${figure(own)} multiplications`,
        })),
      }),
  };
  return explanation;
}
