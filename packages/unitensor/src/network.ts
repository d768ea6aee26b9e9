import {
  checkOptions,
  describe,
  invalidArgument,
  isRecord,
  suggest,
} from "@unitensor/core-storage/validation";
import { ArgumentError, type Tensor } from "@unitensor/core-tensor";
import { LegError } from "./errors.js";
import { checkLabels, orderOf } from "./legs.js";
import { type Parts, permuted, transformed } from "./parts.js";
import { plans } from "./plans/cache.js";
import { planContraction, type Term, type Tree } from "./plans/contraction.js";
import { partsOf, type UniTensor, wrap } from "./unitensor.js";

/** The name of a tensor, or two such orders, whose results are contracted with each other. */
export type ContractionOrder = string | readonly [ContractionOrder, ContractionOrder];

export interface NetworkOptions {
  /** The indices of each tensor. One that two tensors have is summed over. */
  readonly tensors: Readonly<Record<string, readonly string[]>>;
  /** The other indices, which become the result's labels. If left out, in the order of appearance. */
  readonly output?: readonly string[];
  /** Such as `[["A", "B"], "C"]`. If left out, each tensor joins the result of those before it. */
  readonly order?: ContractionOrder;
}

/** A tensor whose legs take the indices by position, or one with its labels in the indices' order. */
export type Binding = UniTensor | readonly [UniTensor, readonly string[]];

/** The indices that only one tensor has. */
function openIndices(indices: readonly (readonly string[])[]): string[] {
  const counts = new Map<string, number>();
  for (const index of indices.flat()) counts.set(index, (counts.get(index) ?? 0) + 1);
  for (const [index, count] of counts) {
    if (count > 2) {
      throw new LegError(
        "LEG_DUPLICATE",
        `Network: ${count} tensors have the index ${describe(index)}, but an index joins at most two.`,
      );
    }
  }
  return [...counts.keys()].filter((index) => counts.get(index) === 1);
}

function checkOutput(output: readonly string[], open: readonly string[]): readonly string[] {
  const labels = checkLabels("Network", "output", output);
  if (labels.length === open.length && open.every((index) => labels.includes(index))) return labels;
  throw new LegError(
    "LEG_MISSING",
    `Network: output is ${describe(output)}, but must list the indices that only one tensor has, ` +
      `${describe(open)}, in any order.`,
  );
}

function checkOrder(order: ContractionOrder, names: readonly string[]): Tree {
  const unused = new Map(names.map((name, i) => [name, i]));
  const refuse = (): Error =>
    invalidArgument(
      "Network",
      "order",
      `nested pairs that name each of ${describe(names)} once`,
      order,
    );
  const convert = (part: ContractionOrder, depth: number): Tree => {
    if (Array.isArray(part) && part.length === 2 && depth < names.length)
      return [convert(part[0], depth + 1), convert(part[1], depth + 1)];
    const position = unused.get(part as string);
    if (position === undefined) throw refuse();
    unused.delete(part as string);
    return position;
  };
  const tree = convert(order, 0);
  if (unused.size > 0) throw refuse();
  return tree;
}

let nextId = 0;

/**
 * A contraction of many tensors, described once. For each set of structures that it meets, it is
 * compiled into one block program, whose intermediate results never become tensors.
 *
 * @example
 * const net = new Network({ tensors: { A: ["i", "j"], B: ["j", "k"] }, output: ["k", "i"] });
 * net.contract({ A: a, B: [b, ["row", "column"]] });
 */
export class Network {
  readonly #id = nextId++;
  readonly #names: readonly string[];
  readonly #indices: readonly (readonly string[])[];
  readonly #output: readonly string[];
  readonly #tree: Tree;

  constructor(options: NetworkOptions) {
    const op = "Network";
    checkOptions(op, options, ["tensors", "output", "order"]);
    const { tensors, output, order } = options;
    if (!isRecord(tensors) || Object.keys(tensors).length === 0) {
      throw invalidArgument(
        op,
        "tensors",
        'an object such as { A: ["i", "j"], B: ["j"] }',
        tensors,
      );
    }
    this.#names = Object.keys(tensors);
    this.#indices = this.#names.map((name) =>
      checkLabels(op, `the indices of ${describe(name)}`, tensors[name]),
    );
    const open = openIndices(this.#indices);
    this.#output = checkOutput(output ?? open, open);
    this.#tree =
      order === undefined
        ? this.#names.slice(1).reduce<Tree>((tree, _, i) => [tree, i + 1], 0)
        : checkOrder(order, this.#names);
  }

  /**
   * Contracts the network, with a tensor for each name.
   *
   * @throws {LegError} If a tensor has the wrong number of legs, or joined legs do not fit.
   */
  contract(tensors: Readonly<Record<string, Binding>>): UniTensor {
    const op = "Network.contract";
    if (typeof this.#tree !== "number") return Network.sum([[this, tensors]]);
    const [only] = this.#bindAll(op, tensors);
    return wrap(
      permuted(
        op,
        only,
        this.#output.map((index) => only.labels.indexOf(index)),
      ),
    );
  }

  /**
   * The sum of networks of two or more tensors each, with the same output, as one block program.
   *
   * @internal
   */
  static sum(terms: readonly (readonly [Network, Readonly<Record<string, Binding>>])[]): UniTensor {
    const op = "Network.contract";
    const bound = terms.map(([network, tensors]) => network.#bindAll(op, tensors));
    const inputs = new Map<Tensor, number>();
    let key = "network";
    for (const [k, [network]] of terms.entries()) {
      key += ` #${network.#id}`;
      for (const [i, { labels, structure, data }] of bound[k].entries()) {
        const indices = network.#indices[i];
        inputs.set(data, inputs.get(data) ?? inputs.size);
        key += ` ${structure.id}@${inputs.get(data)}`;
        if (labels !== indices) key += `:${labels.map((index) => indices.indexOf(index))}`;
      }
    }
    const plan = plans.get(key, () =>
      planContraction(
        op,
        terms.map(([network], k) => ({
          nodes: bound[k].map(({ structure, labels, data }, i) => ({
            name: `tensor ${describe(network.#names[i])}`,
            input: inputs.get(data) as number,
            structure,
            indices: labels,
          })),
          open: network.#output,
          tree: network.#tree as Term["tree"],
        })),
      ),
    );
    return wrap(transformed(op, plan, [...inputs.keys()], terms[0][0].#output));
  }

  #bindAll(op: string, tensors: Readonly<Record<string, Binding>>): Parts[] {
    this.#checkNames(op, tensors);
    return this.#names.map((name, i) => this.#bind(op, i, tensors[name]));
  }

  #checkNames(op: string, tensors: Readonly<Record<string, Binding>>): void {
    if (!isRecord(tensors))
      throw invalidArgument(op, "the argument", "an object with a tensor for each name", tensors);
    const missing = this.#names.find((name) => !Object.hasOwn(tensors, name));
    if (missing === undefined && Object.keys(tensors).length === this.#names.length) return;
    const unknown = Object.keys(tensors).find((name) => !this.#names.includes(name));
    throw new ArgumentError(
      "INVALID_ARGUMENT",
      unknown === undefined
        ? `${op}: the tensor ${describe(missing)} is missing. Give each of ${describe(this.#names)}.`
        : `${op}: the network has no tensor ${describe(unknown)}. ${suggest(unknown, this.#names)}`,
    );
  }

  /** The parts of tensor `i`, with the network's indices as their labels. */
  #bind(op: string, i: number, binding: Binding): Parts {
    const [tensor, listed] = Array.isArray(binding) ? binding : [binding];
    const { labels, structure, data } = partsOf(op, tensor);
    const indices = this.#indices[i];
    if (labels.length !== indices.length) {
      throw new LegError(
        "LEG_MISMATCH",
        `${op}: tensor ${describe(this.#names[i])} has the legs ${describe(labels)}, but the network ` +
          `gives it ${indices.length}, ${describe(indices)}.`,
      );
    }
    if (listed === undefined) return { labels: indices, structure, data };
    const axes = orderOf(op, "the list of legs", labels, listed);
    return { labels: labels.map((_, axis) => indices[axes.indexOf(axis)]), structure, data };
  }
}
