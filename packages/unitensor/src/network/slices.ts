/** Contracts a network slice by slice. A sliced leg is kept, with fewer states, so signs need no special rule. */
import { type DType, negative, scope, type Tensor, zeros } from "@unitensor/core-tensor";
import type { Pairs } from "../plans/contraction.js";
import type { Pacer } from "../runtime/pacer.js";
import type { Bond } from "../structure/bond.js";
import { orderSign } from "../symmetry/braiding.js";
import { isOdd } from "../symmetry/symmetry.js";
import { type Parts, permuted } from "../tensor/parts.js";
import { slice } from "../tensor/reshaping.js";
import { traced } from "./binding.js";
import { openIndices } from "./description.js";
import { contractParts, type Job } from "./job.js";
import type { SizedSchedule } from "./memo.js";

/** How far a contraction has come. */
export interface SliceProgress {
  readonly done: number;
  readonly slices: number;
}

/** The states of each piece of a bond, which has up to `width` multiplets. */
function cut({ space }: Bond, width: number): number[][] {
  return space.sectors.flatMap(({ runs, dim, size }) => {
    const states = runs.flatMap((run) =>
      Array.from({ length: run.dim * size }, (_, i) => run.start + i),
    );
    return Array.from({ length: Math.ceil(dim / width) }, (_, i) =>
      states.slice(i * width * size, (i + 1) * width * size),
    );
  });
}

/** The steps from `top` down to the nodes that `isInput` picks, numbered as a network of those. */
function subnetwork(
  pairs: Pairs,
  top: number,
  isInput: (node: number) => boolean,
): { inputs: number[]; pairs: Pairs } {
  const stepOf = (node: number): readonly number[] => pairs[node - pairs.length - 1];
  const nodes = [top];
  for (const node of nodes) if (!isInput(node)) nodes.push(...stepOf(node));
  nodes.sort((a, b) => a - b);
  const [inputs, steps] = [nodes.filter(isInput), nodes.filter((node) => !isInput(node))];
  const numbers = new Map([...inputs, ...steps].map((node, i) => [node, i]));
  return {
    inputs,
    pairs: steps.map((node) => stepOf(node).map((child) => numbers.get(child)) as [number, number]),
  };
}

/** Slices are summed in float32, since a 16-bit sum would soon round every further term away. */
function widened(parts: Parts, dtype: DType): Parts {
  return dtype === "float16" || dtype === "bfloat16"
    ? { ...parts, data: parts.data.astype("float32") }
    : parts;
}

/** The running sum of slices. It holds tensors, and so belongs in a `using`. */
export class SlicedSum {
  readonly count: number;
  readonly #job: Job;
  readonly #id: number;
  readonly #pieces: readonly (readonly [string, readonly number[][]])[];
  /** The inputs of every slice: tensors to cut, and the results of the parts that no slice changes. */
  readonly #inputs: readonly Parts[];
  readonly #pairs: Pairs;
  readonly #sign: number;
  #total: Tensor | undefined;

  constructor(job: Job, schedule: SizedSchedule) {
    job.checkFits(schedule);
    const { op, wiring } = job;
    const { pairs, widths } = schedule;
    const varies = wiring.nodes.map(({ indices }) => widths.some(([own]) => indices.includes(own)));
    for (const [a, b] of pairs) varies.push(varies[a] || varies[b]);
    const isLeaf = (node: number): boolean => node <= pairs.length;
    const isFixed = (node: number): boolean => widths.length > 0 && !varies[node];
    const main = subnetwork(pairs, 2 * pairs.length, (node) => isLeaf(node) || isFixed(node));
    const groups = main.inputs.map((node) => subnetwork(pairs, node, isLeaf));
    const isOddLeaf = (leaf: number): boolean => {
      const { symmetries, charge } = wiring.nodes[leaf].structure;
      return isOdd(symmetries, charge);
    };
    this.#job = job;
    this.#id = schedule.id;
    this.#pieces = widths.map(([index, width]) => [
      index,
      cut(wiring.bonds[wiring.legs.get(index) as number], width),
    ]);
    this.count = this.#pieces.reduce((count, [, pieces]) => count * pieces.length, 1);
    this.#pairs = main.pairs;
    this.#sign = orderSign(groups.flatMap(({ inputs }) => inputs.filter(isOddLeaf)));
    this.#inputs = scope(() =>
      groups.map((group, i) => {
        const tensors = group.inputs.map((leaf) => traced(op, widened(job.bound[leaf], job.dtype)));
        if (tensors.length === 1) return permuted(op, tensors[0], undefined, true);
        const open = openIndices(
          op,
          tensors.map(({ labels }) => labels),
        );
        return contractParts(op, `${schedule.id} part ${i}`, tensors, group.pairs, open);
      }),
    );
  }

  add(position: number): void {
    const { op, description } = this.#job;
    let rest = position;
    const chosen = this.#pieces.map(([index, pieces]) => {
      const states = pieces[rest % pieces.length];
      rest = Math.floor(rest / pieces.length);
      return [index, states] as const;
    });
    const total = scope(() => {
      const inputs = this.#inputs.map((parts) => {
        const own = chosen.filter(([index]) => parts.labels.includes(index));
        return own.length > 0 ? slice(parts, Object.fromEntries(own)) : parts;
      });
      // Charges rule out most slices of a symmetric network. The first always runs, so that gradients reach the inputs.
      if (this.#total && inputs.some(({ structure }) => structure.size === 0)) return undefined;
      const { data } = contractParts(
        op,
        `${this.#id} slice`,
        inputs,
        this.#pairs,
        description.output,
      );
      return this.#total?.add(data) ?? data;
    });
    if (total === undefined) return;
    this.#total?.dispose();
    this.#total = total;
  }

  /** Adds every `step`th slice from `first` on, and lets other work run between them. */
  async addAll(
    pacer: Pacer,
    onProgress?: (progress: SliceProgress) => void,
    first = 0,
    step = 1,
  ): Promise<void> {
    const slices = Math.max(0, Math.ceil((this.count - first) / step));
    for (let done = 0; done < slices; ) {
      await pacer.pause();
      this.add(first + step * done++);
      // Waiting for the device keeps its queue short, and reports only slices that are finished.
      using probe = (this.#total as Tensor).slice(":1");
      (await probe.read()).dispose();
      onProgress?.({ done, slices });
    }
  }

  /** The sum so far, with a handle of its own. */
  result(): Parts {
    const { wiring, description, dtype, device } = this.#job;
    const total = this.#total;
    const data = scope(() => {
      if (total === undefined) return zeros([wiring.result.size], { dtype, device });
      const signed = this.#sign < 0 ? negative(total) : total.contiguous();
      return signed.dtype === dtype ? signed : signed.astype(dtype);
    });
    return { labels: description.output, structure: wiring.result, data };
  }

  [Symbol.dispose](): void {
    for (const { data } of this.#inputs) data.dispose();
    this.#total?.dispose();
  }
}
