/** How much memory and disk a run takes, from its sites and its bond dimension. */
import { cpu, type Device } from "@unitensor/core-tensor";
import type { Chain } from "../models/chain.js";
import { type TruncationSchedule, truncationsOf } from "../mps/dmrg/schedule.js";
import { budgetFor, type MemoryOptions } from "../runtime/budget.js";
import { checkFits, formatBytes } from "../runtime/machine.js";
import { SU2 } from "../symmetry/symmetry.js";
import { InputError } from "./errors.js";

const OP = "solve";

/** The share of a large tensor's elements that one symmetry leaves, and the matrices of the size of θ that a step holds. */
const LEAST = { u1: 0.1, su2: 0.003, vectors: 4 };
const USUAL = { u1: 0.22, su2: 0.02, vectors: 12 };
/** What Node and the kernels take by themselves. */
const ENGINE_BYTES = 2e8;

/** In elements. */
interface Footprint {
  readonly state: number;
  readonly environments: number;
  readonly step: number;
  /** Those of TEBD. */
  readonly gates: number;
}

/** Without the `channels` that each environment stores, it is a lower bound. */
export function footprintOf(
  chain: Chain,
  isInfinite: boolean,
  maxDim: number,
  channels?: number,
): Footprint {
  const { u1, su2, vectors } = channels === undefined ? LEAST : USUAL;
  const dims = Array.from({ length: chain.length }, (_, i) => chain.site(i).states.length);
  const total = dims.reduce((sum, d) => sum + Math.log(d), 0);
  const fill = chain.symmetries
    .map((symmetry) =>
      symmetry === SU2 ? su2 : symmetry.modulus === 0 ? u1 : 1 / symmetry.modulus,
    )
    .reduce((product, share) => product * share, 1);
  const sums = { state: 0, environments: 0, step: 0, gates: 0 };
  let left = 0;
  for (const [i, d] of dims.entries()) {
    left += Math.log(d);
    const fullBond = isInfinite ? Infinity : Math.exp(Math.min(left, total - left));
    const [matrix, pair] = [fill * Math.min(maxDim, fullBond) ** 2, d * (dims[i + 1] ?? 1)];
    sums.state += d * matrix;
    sums.environments += (channels ?? 2) * matrix;
    sums.step = Math.max(sums.step, (vectors * pair + 4 * (channels ?? 0)) * matrix);
    sums.gates += fill * pair ** 2;
  }
  return sums;
}

type Rules = Pick<TruncationSchedule, "maxDim" | "maxDiscardedWeight" | "minSingularValue">;

/** With a rule on the singular values, the bonds may stay far below `maxDim`. */
export const hasValueRule = ({ maxDiscardedWeight, minSingularValue = 0 }: Rules): boolean =>
  maxDiscardedWeight !== undefined || [minSingularValue].flat().some((value) => value > 1e-12);

/** What shapes the memory of a stage on a finite chain. */
export interface Load {
  readonly truncate: Rules;
  readonly elementBytes: number;
  /** That of the state, if it is not the model's. */
  readonly chain?: Chain;
  /** How many share the environments. One if left out. */
  readonly ranks?: number;
}

/** Where a model runs, and its sites. */
interface Host {
  readonly device?: Device;
  readonly memory?: MemoryOptions;
  readonly chain: Chain;
}

const largestDim = ({ truncate }: Load): number =>
  Math.max(...truncationsOf(OP, truncate).map((rules) => rules.maxDim));

/**
 * @throws {InputError} If even the least that a stage holds has no room in the budget or on the disk.
 * @throws {LimitError} If it has no budget, and no room in the machine.
 */
export function checkRoom({ device = cpu, memory, chain: own }: Host, load: Load): void {
  const { truncate, elementBytes, chain = own, ranks = 1 } = load;
  const [budget, maxDim] = [budgetFor(OP, device, memory), largestDim(load)];
  if (maxDim === Infinity) return;
  const least = footprintOf(chain, false, hasValueRule(truncate) ? 1 : maxDim);
  const step = least.step * elementBytes;
  const held = (least.state + least.environments / ranks) * elementBytes;
  if (budget === undefined) {
    checkFits(OP, "even the least that this run holds", held + step, "Lower maxDim.");
    return;
  }
  const { maxBytes, folder } = budget;
  const refuse = (what: string, bytes: number, room: string): InputError =>
    new InputError(
      `${what} at least ${formatBytes(bytes)} at ${maxDim} states, but ${room}, or lower maxDim.`,
    );
  if (step > maxBytes)
    throw refuse("One step needs", step, `the memory budget is ${formatBytes(maxBytes)}. Raise it`);
  const { bavail, bsize } = process.getBuiltinModule("node:fs").statfsSync(folder);
  if (held - maxBytes > bavail * bsize)
    throw refuse(
      "The scratch folder must take",
      held - maxBytes,
      `${folder} has ${formatBytes(bavail * bsize)} free. Choose another`,
    );
}

/** What a stage expects to take, as a sentence. */
export function expectedUse(run: Host, mpoDim: number, load: Load): string {
  const { truncate, elementBytes, chain = run.chain, ranks = 1 } = load;
  const [budget, maxDim] = [budgetFor(OP, run.device ?? cpu, run.memory), largestDim(load)];
  if (maxDim === Infinity) {
    const past = budget && ` Past ${formatBytes(budget.maxBytes)}, tensors go to ${budget.folder}.`;
    return `The memory depends on how the bonds grow.${past ?? ""}`;
  }
  // One channel of an environment is the identity.
  const { state, environments, step } = footprintOf(chain, false, maxDim, Math.max(1, mpoDim - 1));
  const held = (2 * state + environments / ranks) * elementBytes;
  const inTensors = held + step * elementBytes;
  const about = hasValueRule(truncate) ? "at most about" : "about";
  const subject = ranks > 1 ? "The first rank, which holds the most," : "It";
  if (budget && inTensors > budget.freeBytes)
    return `${subject} expects to fill its memory budget of ${formatBytes(budget.maxBytes)}, and to put ${about} ${formatBytes(held)} in ${budget.folder}.`;
  const disk = budget ? "and no disk" : "and has no scratch folder";
  return `${subject} expects ${about} ${formatBytes(ENGINE_BYTES + inTensors)} of memory, ${disk}.`;
}
