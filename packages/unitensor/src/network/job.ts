/** A network with its tensors. */
import { type Device, DeviceError, type DType, promote, ruleOf } from "@unitensor/core-storage";
import { backendOf } from "@unitensor/core-storage/backend";
import { describe } from "@unitensor/core-storage/validation";
import { scope } from "@unitensor/core-tensor";
import { plans } from "../plans/cache.js";
import { type Pairs, planContraction, type Wiring, wire } from "../plans/contraction.js";
import { checkFits, machineBytes } from "../runtime/machine.js";
import { axesOf } from "../structure/legs.js";
import { type Parts, permuted, transformed } from "../tensor/parts.js";
import { type Bindings, bind, nodesOf, traced, traceNeed } from "./binding.js";
import { BlockCosts } from "./block-costs.js";
import { CostEstimator, peakBound } from "./cost-estimator.js";
import type { Description } from "./description.js";
import type { NetworkMemo, SizedSchedule } from "./memo.js";
import {
  type ContractOptions,
  checkContractOptions,
  contractKeys,
  findSchedule,
  type Schedule,
} from "./schedule.js";

let nextId = 0;

/** `key` stands for the labels, the pairs and the open indices. The legs are known to fit. */
export function contractParts(
  op: string,
  key: string,
  inputs: readonly Parts[],
  pairs: Pairs,
  open: readonly string[],
): Parts {
  if (inputs.length === 1)
    return permuted(op, inputs[0], axesOf(op, "output", inputs[0].labels, open));
  const ids = inputs.reduce((text, { structure }) => `${text} ${structure.id}`, "");
  const plan = plans.get(`network ${key}${ids}`, () => {
    const nodes = inputs.map(({ structure, labels }, input) => ({
      name: `input ${input}`,
      structure,
      indices: labels,
    }));
    return planContraction(op, wire(op, nodes, open), pairs);
  });
  const data = inputs.map((parts) => parts.data);
  return transformed(op, plan, data, open);
}

export class Job {
  readonly op: string;
  readonly description: Description;
  readonly bound: readonly Parts[];
  readonly dtype: DType;
  readonly device: Device;
  readonly #memo: NetworkMemo;
  /** Stands for the structures, and for the index that each leg takes. */
  readonly #key: string;
  #wiring: Wiring | undefined;
  #model: BlockCosts | undefined;

  constructor(op: string, memo: NetworkMemo, tensors: Bindings) {
    const { description } = memo;
    this.op = op;
    this.description = description;
    this.bound = bind(op, description, tensors);
    this.#memo = memo;
    let { dtype, device } = this.bound[0].data;
    let key = "";
    for (const [i, { labels, structure, data }] of this.bound.entries()) {
      const own = description.indices[i];
      if (data.device !== device) throw this.#deviceMismatch(i);
      if (data.dtype !== dtype) dtype = promote(dtype, data.dtype);
      key +=
        labels === own
          ? ` ${structure.id}`
          : ` ${structure.id}:${labels.map((index) => own.indexOf(index))}`;
    }
    [this.dtype, this.device, this.#key] = [dtype, device, key];
  }

  /** Checks that the legs fit. */
  get wiring(): Wiring {
    const { op, description } = this;
    this.#wiring ??= wire(op, nodesOf(op, description, this.bound), description.output);
    return this.#wiring;
  }

  get model(): BlockCosts {
    this.#model ??= new BlockCosts(this.wiring);
    return this.#model;
  }

  /** The same for jobs with the same legs and dtype, in any process. */
  get signature(): string {
    const tensors = this.bound.map(({ labels, structure }) => [
      labels,
      structure.charge,
      structure.bonds.map(({ key }) => key),
    ]);
    return JSON.stringify([this.dtype, this.description.output, tensors]);
  }

  /** Narrow floats are multiplied as float32. An eighth is added for work space, and for gaps between buffers. */
  get elementBytes(): number {
    return Math.ceil((9 / 8) * Math.max(ruleOf(this.dtype).bytes, 4));
  }

  /** The memory in use while the steps hold this many elements. */
  bytesFor(elements: number): number {
    return (elements + this.reserved) * this.elementBytes;
  }

  schedule(options: ContractOptions, ranks = 1): SizedSchedule {
    checkContractOptions(this.op, options);
    const request = `${contractKeys.map((key) => options[key])} ${ranks} ${this.elementBytes}`;
    return this.#memo.schedules.get(request + this.#key, () =>
      this.#choose(request, options, ranks),
    );
  }

  /** Finds the memory that a schedule needs. If a quick bound is within `limit`, no cost model is built. */
  sized({ pairs, widths }: Schedule, limit = this.#availableBytes): SizedSchedule {
    let peakBytes = this.bytesFor(peakBound(this.wiring, pairs));
    if (widths.length > 0 || peakBytes > limit)
      peakBytes = this.bytesFor(
        new CostEstimator(this.model, pairs).estimate(new Map(widths)).peak,
      );
    return { pairs, widths, id: nextId++, peakBytes, weight: 1 };
  }

  checkFits({ peakBytes }: SizedSchedule): void {
    const remedy = "With a maxBytes that fits, it is done in slices.";
    if (peakBytes > this.#availableBytes) checkFits(this.op, "the contraction", peakBytes, remedy);
  }

  /** The contraction as one block program. The schedule has no slices. */
  whole(schedule: SizedSchedule): Parts {
    const { op, bound } = this;
    this.checkFits(schedule);
    const contract = (inputs: readonly Parts[]): Parts =>
      contractParts(op, `${schedule.id}`, inputs, schedule.pairs, this.description.output);
    return this.#memo.hasTraces
      ? scope(() => contract(bound.map((parts) => traced(op, parts))))
      : contract(bound);
  }

  /** A given order, or one that was found for similar dimensions, serves as long as it fits. */
  #choose(request: string, options: ContractOptions, ranks: number): SizedSchedule {
    const { wiring, description } = this;
    const { pairs } = description;
    const earlier = pairs ? undefined : this.#memo.recall(request, wiring);
    const order = pairs ?? earlier?.pairs;
    const limit = Math.min(options.maxBytes ?? Infinity, this.#availableBytes);
    for (const schedule of order && ranks === 1 ? [{ pairs: order, widths: [] }, earlier] : []) {
      const candidate = schedule && this.sized(schedule, limit);
      if (candidate && candidate.peakBytes <= limit) return candidate;
    }
    const found = findSchedule(this, options, ranks);
    if (!pairs) this.#memo.remember(request, wiring, found);
    return this.sized(found);
  }

  /** Memory that the garbage collector sees counts against the machine's. Other back ends enforce their own limits. */
  get #availableBytes(): number {
    return backendOf(this.device).garbageCollected ? machineBytes() : Infinity;
  }

  /** The elements that traces take, and the float32 copies that slices take of narrower inputs. */
  get reserved(): number {
    const isNarrow = ruleOf(this.dtype).kind === "real" && ruleOf(this.dtype).bytes < 4;
    return this.bound.reduce(
      (sum, parts) => sum + traceNeed(this.op, parts) + (isNarrow ? parts.structure.size : 0),
      0,
    );
  }

  #deviceMismatch(i: number): DeviceError {
    const [first, other] = [0, i].map(
      (k) => `${describe(this.description.names[k])} is on ${this.bound[k].data.device.name}`,
    );
    return new DeviceError(
      "DEVICE_MISMATCH",
      `${this.op}: tensor ${first} and ${other}, but all must be on one device. Use to().`,
    );
  }
}
