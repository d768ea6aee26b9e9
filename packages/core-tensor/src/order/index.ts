import { LimitError } from "@unitensor/core-storage";
import {
  checkArray,
  checkInteger,
  checkNumber,
  checkOptions,
  describe,
  invalidArgument,
  isRecord,
} from "@unitensor/core-storage/validation";
import { Stream } from "../random/stream.js";
import { type CostModel, ModelledTree } from "./cost-model.js";
import type { Graph } from "./graph.js";
import { search } from "./search.js";
import type { Tree } from "./tree.js";

/** The indices of a contraction. One may join any number of tensors. */
export interface OrderProblem {
  readonly inputs: readonly (readonly string[])[];
  readonly output: readonly string[];
  readonly sizes: Readonly<Record<string, number>>;
  /** Its costs take the place of the products of sizes, unless an index is sliced. With `maxSize`, sizes alone choose the order. */
  readonly model?: CostModel;
}

export interface OrderOptions {
  /** 0 if left out. With the same `trials`, and time to finish them, it gives the same order. */
  readonly seed?: number;
  /** How many orders to try. 6 if left out, or with `maxSeconds` as many as fit. */
  readonly trials?: number;
  readonly maxSeconds?: number;
  /** The search ends once an order costs no more than this. */
  readonly targetCost?: number;
  /** The most elements that the result of a step may have. Indices are sliced to keep to it. */
  readonly maxSize?: number;
}

export interface Order {
  /** As opt_einsum's: each step takes two positions out of the list of tensors, and appends their result. */
  readonly path: [number, number][];
  /** The scalar multiplications of all steps, in all slices. */
  readonly cost: number;
  /** The elements of the largest result of a step, in one slice. */
  readonly peakSize: number;
  /** The contraction is done for each value of these indices, and the results are added. */
  readonly sliced: string[];
}

const OP = "findOrder";
const DEFAULT_TRIALS = 6;
/** The rest of the time goes to a model. */
const SHARE_BY_SIZES = 0.8;
const MAX_TENSORS = 100_000;
/** Keeps a sum of logarithms that should equal the limit from passing it. */
const ROUNDING = 1e-11;

function checkIndices(name: string, indices: readonly string[]): void {
  checkArray(OP, name, indices);
  if (![...indices].every((index) => typeof index === "string"))
    throw invalidArgument(OP, name, "a list of strings", indices);
}

/** The graph, with the name and the size of each of its indices. */
function graphOf(problem: OrderProblem): { graph: Graph; names: string[]; sizes: number[] } {
  checkOptions(OP, problem, ["inputs", "output", "sizes", "model"]);
  const { inputs, output } = problem;
  checkArray(OP, "inputs", inputs);
  if (inputs.length === 0)
    throw invalidArgument(OP, "inputs", "a list of at least one tensor's indices", inputs);
  if (inputs.length > MAX_TENSORS)
    throw new LimitError(
      "LIMIT_EXCEEDED",
      `${OP}: there are ${inputs.length} tensors, but the most is ${MAX_TENSORS}.`,
    );
  for (const indices of inputs) checkIndices("each input", indices);
  checkIndices("output", output);
  if (!isRecord(problem.sizes))
    throw invalidArgument(OP, "sizes", "an object with the size of each index", problem.sizes);
  const numbers = new Map([...new Set(inputs.flat())].map((name, i) => [name, i]));
  const open = new Set(output);
  if (open.size < output.length || !output.every((name) => numbers.has(name)))
    throw invalidArgument(OP, "output", "a list of distinct indices that the inputs have", output);
  const names = [...numbers.keys()];
  const sizes = names.map((name) =>
    checkInteger(OP, `the size of ${describe(name)}`, problem.sizes[name], 0),
  );
  const graph = {
    legs: inputs.map((indices) => [...new Set(indices)].map((name) => numbers.get(name) as number)),
    weights: Float64Array.from(sizes, (size) => Math.log2(Math.max(size, 1))),
    isOutput: names.map((name) => open.has(name)),
  };
  return { graph, names, sizes };
}

function checkModel({ model, inputs }: OrderProblem): void {
  if (model === undefined) return;
  const hasMethods = typeof model?.join === "function" && typeof model.cost === "function";
  if (!hasMethods || !Array.isArray(model.parts) || model.parts.length !== inputs.length)
    throw invalidArgument(
      OP,
      "model",
      "an object with join, cost and a part for each input",
      model,
    );
}

function pathOf(tree: Tree): [number, number][] {
  const list = Array.from({ length: tree.leaves }, (_, leaf) => leaf);
  return tree.inOrder().map((node) => {
    const [first, second] = [tree.left[node], tree.right[node]]
      .map((child) => list.indexOf(child))
      .sort((a, b) => a - b);
    list.splice(second, 1);
    list.splice(first, 1);
    list.push(node);
    return [first, second];
  });
}

/**
 * Finds a cheap order in which to contract tensors pair by pair: the cheapest for up to 14, and for
 * more by random greedy search, simulated annealing and the reconfiguration of subtrees.
 *
 * @throws {LimitError} If the output alone is larger than `maxSize`.
 * @example
 * findOrder({ inputs: [["i", "j"], ["j", "k"], ["k"]], output: ["i"], sizes: { i: 8, j: 8, k: 8 } }).path;
 */
export function findOrder(problem: OrderProblem, options: OrderOptions = {}): Order {
  const began = Date.now();
  checkOptions(OP, options, ["seed", "trials", "maxSeconds", "targetCost", "maxSize"]);
  const { seed = 0, maxSeconds, targetCost = 0, maxSize = Infinity } = options;
  const { trials = maxSeconds === undefined ? DEFAULT_TRIALS : Number.MAX_SAFE_INTEGER } = options;
  const deadline =
    maxSeconds === undefined
      ? Infinity
      : began + 1000 * checkNumber(OP, "maxSeconds", maxSeconds, 0);
  if (maxSize !== Infinity) checkNumber(OP, "maxSize", maxSize, 1);
  checkNumber(OP, "targetCost", targetCost, 0);
  const { graph, names, sizes } = graphOf(problem);
  checkModel(problem);
  const volume = (indices: readonly number[]): number =>
    indices.reduce((size, index) => size * sizes[index], 1);
  const needed = problem.output.reduce((size, name) => size * Math.max(problem.sizes[name], 1), 1);
  if (needed > maxSize)
    throw new LimitError(
      "LIMIT_EXCEEDED",
      `${OP}: the output alone has ${needed} elements, but maxSize is ${maxSize}. Raise it to at least that.`,
    );

  const generator = new Stream(checkInteger(OP, "seed", seed, 0));
  const random = (): number => generator.uniform();
  const isOver = (): boolean => deadline < Infinity && Date.now() >= deadline;
  const tree = search(
    graph,
    {
      trials: checkInteger(OP, "trials", trials, 0),
      isOver: problem.model
        ? () => Date.now() >= began + SHARE_BY_SIZES * (deadline - began)
        : isOver,
      targetCost: Math.log2(targetCost),
      maxSize: Math.log2(maxSize) + ROUNDING,
    },
    random,
  );
  const modelled =
    problem.model && tree.sliced.length === 0 ? new ModelledTree(tree, problem.model) : undefined;
  // The model knows no sizes, so its changes could pass a limit.
  if (maxSize === Infinity) modelled?.refine((cost) => cost <= targetCost || isOver(), random);
  const slices = volume(tree.sliced);
  for (const index of tree.sliced) sizes[index] = 1;
  const steps = tree.inOrder();
  return {
    path: pathOf(tree),
    cost:
      modelled?.cost ??
      slices * steps.reduce((sum, node) => sum + volume(tree.involvedIn(node)), 0),
    peakSize: steps.reduce((most, node) => Math.max(most, volume(tree.legs[node])), 0),
    sliced: tree.sliced.map((index) => names[index]),
  };
}
