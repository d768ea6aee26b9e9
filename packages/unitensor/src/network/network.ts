import {
  checkNoOptions,
  checkOptional,
  checkOptions,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import { Pacer } from "../runtime/pacer.js";
import { type UniTensor, wrap } from "../tensor/unitensor.js";
import type { Bindings } from "./binding.js";
import { describeNetwork, type NetworkOptions } from "./description.js";
import { type Explanation, explain } from "./explanation.js";
import { Job } from "./job.js";
import { NetworkMemo } from "./memo.js";
import { formatNet, parseNet } from "./net-text.js";
import { type ContractionOrder, nestedOrder } from "./orders.js";
import { type ContractOptions, contractKeys } from "./schedule.js";
import { SlicedSum, type SliceProgress } from "./slices.js";
import { sumOfJobs } from "./sum.js";

export interface ContractAsyncOptions extends ContractOptions {
  /** Called after each slice. */
  readonly onProgress?: (progress: SliceProgress) => void;
  /** Stops the work between slices. */
  readonly signal?: AbortSignal;
}

/** A network with its tensors, as `contract` takes them. */
export type NetworkTerm = readonly [network: Network, tensors: Bindings];

export function checkAsyncOptions(op: string, options: ContractAsyncOptions): void {
  checkOptions(op, options, [...contractKeys, "onProgress", "signal"]);
  checkOptional(op, "onProgress", options.onProgress, "function");
}

/** What a network keeps. Throws, in the name of `op`, for anything that is not a `Network`. */
export let memoOf: (op: string, network: Network) => NetworkMemo;

export function contractNow(
  op: string,
  memo: NetworkMemo,
  tensors: Bindings,
  options: ContractOptions,
): UniTensor {
  const job = new Job(op, memo, tensors);
  const schedule = job.schedule(options);
  if (schedule.widths.length === 0) return wrap(job.whole(schedule));
  using sum = new SlicedSum(job, schedule);
  for (let position = 0; position < sum.count; position++) sum.add(position);
  return wrap(sum.result());
}

/**
 * A contraction of many tensors, described once. It keeps its orders and compiled programs, whose
 * intermediate results never become tensors. When only dimensions change, it reuses most of that work.
 *
 * @example
 * const net = new Network({ tensors: { A: ["i", "j"], B: ["j", "k"] }, output: ["k", "i"] });
 * net.contract({ A: a, B: [b, ["row", "column"]] });
 */
export class Network {
  readonly #memo: NetworkMemo;
  /** Where TOUT had its semicolon, which only Cytnx uses. */
  #rowRank: number | undefined;

  static {
    memoOf = (op: string, network: Network): NetworkMemo => {
      if (!(network instanceof Network))
        throw invalidArgument(op, "the network", "a Network", network);
      return network.#memo;
    };
  }

  constructor(options: NetworkOptions) {
    this.#memo = new NetworkMemo(describeNetwork("Network", options));
  }

  /**
   * Reads Cytnx's `.net` text, in either dialect.
   *
   * @throws {ParseError} With the line and the cause of the first mistake.
   */
  static parse(text: string): Network {
    checkNoOptions("Network.parse", arguments, 1);
    const { options, rowRank } = parseNet(text);
    const network = new Network(options);
    network.#rowRank = rowRank;
    return network;
  }

  /**
   * The sum of several contractions, as one compiled program in which no term becomes a tensor. The terms must have the
   * same open indices, and the result has them in the order of the first.
   *
   * @throws {LegError} If a term cannot be contracted, or the terms differ in their legs or their charge.
   * @example
   * Network.sum([[onLeft, { H: left, psi }], [onRight, { H: right, psi }]]);
   */
  static sum(terms: readonly NetworkTerm[]): UniTensor {
    const op = "Network.sum";
    checkNoOptions(op, arguments, 1);
    if (!Array.isArray(terms) || terms.length === 0)
      throw invalidArgument(op, "the argument", "a list of one or more terms", terms);
    const jobs = Array.from(terms, (term: NetworkTerm, i) => {
      if (!Array.isArray(term) || term.length !== 2)
        throw invalidArgument(op, `term ${i}`, "a pair [network, tensors]", term);
      const own = `${op}, term ${i}`;
      return new Job(own, memoOf(own, term[0]), term[1]);
    });
    return wrap(sumOfJobs(op, jobs));
  }

  /** The indices of each tensor, in the order of declaration. */
  get tensors(): ReadonlyMap<string, readonly string[]> {
    const { names, indices } = this.#memo.description;
    return new Map(names.map((name, i) => [name, indices[i]]));
  }

  get output(): readonly string[] {
    return this.#memo.description.output;
  }

  /** The order, if one was given. `explain` tells which is found otherwise. */
  get order(): ContractionOrder | undefined {
    const { pairs, names } = this.#memo.description;
    return pairs && nestedOrder(pairs, names);
  }

  /**
   * The `.net` text, in the dialect that Cytnx reads today.
   *
   * @throws {ArgumentError} If the format cannot hold a name or an index.
   */
  toNet(): string {
    checkNoOptions("toNet", arguments);
    return formatNet("Network.toNet", this.#memo.description, this.#rowRank);
  }

  /**
   * Contracts the network, with a tensor for each name.
   *
   * @throws {LegError} If a tensor has the wrong number of legs, or joined legs do not fit.
   * @throws {LimitError} If it cannot keep to `maxBytes`, or would not fit in the machine.
   */
  contract(tensors: Bindings, options: ContractOptions = {}): UniTensor {
    const op = "Network.contract";
    checkOptions(op, options, contractKeys);
    return contractNow(op, this.#memo, tensors, options);
  }

  /**
   * As `contract`, but lets other work run between slices.
   *
   * @throws {AbortError} If the signal is aborted.
   */
  async contractAsync(tensors: Bindings, options: ContractAsyncOptions = {}): Promise<UniTensor> {
    const op = "Network.contractAsync";
    checkAsyncOptions(op, options);
    const pacer = new Pacer(op, options.signal);
    const job = new Job(op, this.#memo, tensors);
    // Nothing is awaited until the sum has handles of its own on the inputs.
    pacer.check();
    using sum = new SlicedSum(job, job.schedule(options));
    await sum.addAll(pacer, options.onProgress);
    return wrap(sum.result());
  }

  /** What `contract` will do with the same arguments, and at what cost. Nothing is computed. */
  explain(tensors: Bindings, options: ContractOptions = {}): Explanation {
    const op = "Network.explain";
    checkOptions(op, options, contractKeys);
    const job = new Job(op, this.#memo, tensors);
    return explain(job, job.schedule(options));
  }
}
