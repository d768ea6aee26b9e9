/** Decides the order of a contraction, and its slices. */
import { LimitError } from "@unitensor/core-storage";
import { checkInteger, checkNumber, onBehalfOf } from "@unitensor/core-storage/validation";
import { findOrder, type Order } from "@unitensor/core-tensor";
import type { Pairs } from "../plans/contraction.js";
import { formatBytes } from "../runtime/machine.js";
import type { BlockCosts } from "./block-costs.js";
import { CostEstimator, type Widths } from "./cost-estimator.js";
import type { Description } from "./description.js";
import { pairsOfPath } from "./orders.js";
import { finestWidths, fitWidths, spreadWidths } from "./widths.js";

export interface ContractOptions {
  /** The most memory that the contraction may take besides its inputs. It is done in slices to keep to that. */
  readonly maxBytes?: number;
  /** This and the next two steer the search for an order, as in `findOrder`. */
  readonly seed?: number;
  readonly trials?: number;
  readonly maxSeconds?: number;
}

export const contractKeys = ["maxBytes", "seed", "trials", "maxSeconds"] as const;

export function checkContractOptions(
  op: string,
  { maxBytes, seed, trials, maxSeconds }: ContractOptions,
): void {
  if (maxBytes !== undefined && maxBytes !== Infinity) checkNumber(op, "maxBytes", maxBytes, 1);
  if (seed !== undefined) checkInteger(op, "seed", seed, 0);
  if (trials !== undefined) checkInteger(op, "trials", trials, 0);
  if (maxSeconds !== undefined) checkNumber(op, "maxSeconds", maxSeconds, 0);
}

/** Plain data, which ranks exchange. */
export interface Schedule {
  readonly pairs: Pairs;
  readonly widths: readonly (readonly [string, number])[];
}

/** What the search needs to know of a `Job`. */
interface Problem {
  readonly op: string;
  readonly description: Description;
  readonly model: BlockCosts;
  readonly elementBytes: number;
  /** The elements that are needed whatever the order and the slices. */
  readonly reserved: number;
  bytesFor(elements: number): number;
}

/** The search stops at an order with this few multiplications, which take less time than more searching would. */
const WORTH_A_SEARCH = 1e8;
/** With a budget, the part of the time that goes to the order without slices. */
const FIRST_SHARE = 0.25;

function search(
  { op, model, description }: Problem,
  options: ContractOptions,
  share: number,
  maxSize?: number,
): Order {
  const { seed, trials, maxSeconds } = options;
  const legs = model.parts.map((part) => part.legs);
  const network = {
    inputs: legs.map((own) => own.map(({ index }) => index)),
    output: description.output,
    sizes: Object.fromEntries(legs.flat().map(({ index, bond }) => [index, bond.dim])),
    model: model.isDense ? undefined : model,
  };
  return onBehalfOf(op, () =>
    findOrder(network, {
      seed,
      trials,
      maxSeconds: maxSeconds && share * maxSeconds,
      targetCost: trials === undefined && maxSeconds === undefined ? WORTH_A_SEARCH : 0,
      maxSize,
    }),
  );
}

function overBudget({ op }: Problem, maxBytes: number, bytes: number): LimitError {
  return new LimitError(
    "LIMIT_EXCEEDED",
    `${op}: maxBytes is ${maxBytes}, but even the narrowest slices need ${bytes} bytes (${formatBytes(bytes)}). Raise it well above that, since the number of slices grows steeply near it.`,
  );
}

const leastNeed = (estimator: CostEstimator): number =>
  Math.min(
    ...[new Map(), finestWidths(estimator)].map((widths) => estimator.estimate(widths).peak),
  );

type Choice = readonly [CostEstimator, Widths];

/** Searches for an order together with its slices, so that the largest intermediate result shrinks by `ratio`. */
function searchWithSlices(
  problem: Problem,
  options: ContractOptions,
  { outlines }: CostEstimator,
  ratio: number,
): Choice {
  const dense = outlines.map(({ legs }) =>
    legs.reduce((size, { bond }) => size * Math.max(bond.dim, 1), 1),
  );
  const maxSize = Math.max(ratio * dense.reduce((a, b) => Math.max(a, b)), dense[dense.length - 1]);
  const { path, sliced } = search(
    problem,
    options,
    1 - FIRST_SHARE,
    Math.min(maxSize, Number.MAX_VALUE),
  );
  return [
    new CostEstimator(problem.model, pairsOfPath(path)),
    new Map(sliced.map((index) => [index, 1])),
  ];
}

function withinBudget(
  problem: Problem,
  options: ContractOptions,
  estimator: CostEstimator,
  maxBytes: number,
): Choice {
  const budget = maxBytes / problem.elementBytes - problem.reserved;
  const { peak } = estimator.estimate(new Map());
  if (peak <= budget) return [estimator, new Map()];
  const least = leastNeed(estimator);
  if (least > budget) throw overBudget(problem, maxBytes, problem.bytesFor(least));
  const starts: Choice[] = [[estimator, new Map()]];
  if (problem.description.pairs === undefined)
    starts.push(searchWithSlices(problem, options, estimator, budget / peak));
  const [best] = starts
    .map(([own, widths]): Choice => [own, fitWidths(own, widths, budget)])
    .map((choice) => ({ choice, ...choice[0].estimate(choice[1]) }))
    .filter((found) => found.peak <= budget && found.slices <= Number.MAX_SAFE_INTEGER)
    .sort((a, b) => a.cost - b.cost || a.slices - b.slices);
  if (best) return best.choice;
  throw new LimitError(
    "LIMIT_EXCEEDED",
    `${problem.op}: keeping to ${formatBytes(maxBytes)} takes more than 2^53 slices. Without slices, it needs ${formatBytes(problem.bytesFor(peak))}. Raise maxBytes.`,
  );
}

export function findSchedule(problem: Problem, options: ContractOptions, ranks: number): Schedule {
  const { maxBytes = Infinity } = options;
  const { model, description, elementBytes, reserved } = problem;
  const budget = maxBytes / elementBytes - reserved;
  const order = (effort: ContractOptions, share: number): CostEstimator =>
    new CostEstimator(model, description.pairs ?? pairsOfPath(search(problem, effort, share).path));
  if (maxBytes < Infinity) {
    // What the narrowest slices need hardly depends on the order, so a refusal need not wait for a search.
    const least = leastNeed(order({ trials: 0 }, 1));
    if (least > budget) throw overBudget(problem, maxBytes, problem.bytesFor(least));
  }
  const first = order(options, maxBytes < Infinity ? FIRST_SHARE : 1);
  const [estimator, widths] = withinBudget(
    problem,
    options,
    leastNeed(first) > budget ? order({ trials: 0 }, 1) : first,
    maxBytes,
  );
  return {
    pairs: estimator.pairs,
    widths: [...spreadWidths(estimator, widths, budget, ranks)],
  };
}
