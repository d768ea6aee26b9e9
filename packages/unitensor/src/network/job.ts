/** A network with its tensors. */
import { type Device, DeviceError, type DType, promote, ruleOf } from "@unitensor/core-storage";
import { describe } from "@unitensor/core-storage/validation";
import { cpu, scope } from "@unitensor/core-tensor";
import { plans } from "../plans/cache.js";
import { type Node, type Pairs, planContraction, wire } from "../plans/contraction.js";
import { LruCache } from "../runtime/lru-cache.js";
import { checkFits } from "../runtime/machine.js";
import type { Structure } from "../structure/structure.js";
import { type Parts, permuted, transformed } from "../tensor/parts.js";
import { type Bindings, bind, nodesOf, traced, traceNeed } from "./binding.js";
import { BlockCosts } from "./block-costs.js";
import { CostEstimator } from "./cost-estimator.js";
import type { Description } from "./description.js";
import {
  type ContractOptions,
  checkContractOptions,
  contractKeys,
  findSchedule,
  type Schedule,
} from "./schedule.js";

let nextId = 0;

/** A schedule that was found before. */
export interface Kept extends Schedule {
  /** Stands for it in the keys of plans. */
  readonly id: number;
  readonly peakBytes: number;
  readonly weight: 1;
}

/** What a network keeps between calls. */
export class Memo {
  readonly description: Description;
  readonly schedules: LruCache<Kept> = new LruCache(512);
  readonly hasTraces: boolean;

  constructor(description: Description) {
    this.description = description;
    this.hasTraces = description.untraced.some((list, i) => list !== description.indices[i]);
  }
}

/** `key` stands for the labels, the pairs and the open indices. The legs are known to fit. */
export function contractParts(
  op: string,
  key: string,
  inputs: readonly Parts[],
  pairs: Pairs,
  open: readonly string[],
): Parts {
  if (inputs.length === 1)
    return permuted(
      op,
      inputs[0],
      open.map((index) => inputs[0].labels.indexOf(index)),
    );
  const plan = plans.get(
    inputs.reduce((text, { structure }) => `${text} ${structure.id}`, `network ${key}`),
    () => {
      const nodes = inputs.map(({ structure, labels }, input) => ({
        name: `input ${input}`,
        structure,
        indices: labels,
      }));
      return planContraction(op, wire(op, nodes, open), pairs);
    },
  );
  return transformed(
    op,
    plan,
    inputs.map(({ data }) => data),
    open,
  );
}

export class Job {
  readonly op: string;
  readonly description: Description;
  readonly bound: readonly Parts[];
  readonly dtype: DType;
  readonly device: Device;
  readonly #memo: Memo;
  /** Stands for the structures, and for the index that each leg takes. */
  readonly #key: string;
  #outline: { nodes: Node[]; result: Structure; model: BlockCosts } | undefined;

  constructor(op: string, memo: Memo, tensors: Bindings) {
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

  /** Checks that the legs fit, and tells how large things will be. */
  get outline(): { nodes: Node[]; result: Structure; model: BlockCosts } {
    if (this.#outline) return this.#outline;
    const nodes = nodesOf(this.op, this.description, this.bound);
    const { result } = wire(this.op, nodes, this.description.output);
    this.#outline = { nodes, result, model: new BlockCosts(nodes, result.symmetries) };
    return this.#outline;
  }

  /** The same for jobs that can share a schedule, in any process. */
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

  schedule(options: ContractOptions, ranks = 1): Kept {
    const { op, elementBytes } = this;
    checkContractOptions(op, options);
    const { schedules } = this.#memo;
    const wish = `${contractKeys.map((key) => options[key])} ${ranks} ${elementBytes}`;
    const find = (): Kept => {
      const { output, pairs } = this.description;
      return this.adopt(
        findSchedule(
          {
            op,
            model: this.outline.model,
            output,
            pairs,
            elementBytes,
            reserved: this.#reserved,
            ranks,
          },
          options,
        ),
      );
    };
    // Numbers of structures are quick to compare, but change when their cache has dropped them.
    return schedules.get(wish + this.#key, () => schedules.get(wish + this.signature, find));
  }

  adopt(schedule: Schedule): Kept {
    const { peak } = new CostEstimator(this.outline.model, schedule.pairs).estimate(
      new Map(schedule.widths),
    );
    return {
      ...schedule,
      id: nextId++,
      peakBytes: (peak + this.#reserved) * this.elementBytes,
      weight: 1,
    };
  }

  checkFits({ peakBytes }: Kept): void {
    if (this.device === cpu)
      checkFits(
        this.op,
        "the contraction",
        peakBytes,
        "With a maxBytes that fits, it is done in slices.",
      );
  }

  /** The contraction as one block program. The schedule has no slices. */
  whole(kept: Kept): Parts {
    const { op, bound } = this;
    this.checkFits(kept);
    const contract = (inputs: readonly Parts[]): Parts =>
      contractParts(op, `${kept.id}`, inputs, kept.pairs, this.description.output);
    return this.#memo.hasTraces
      ? scope(() => contract(bound.map((parts) => traced(op, parts))))
      : contract(bound);
  }

  /** The elements that traces take, and the float32 copies that slices take of narrower inputs. */
  get #reserved(): number {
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
