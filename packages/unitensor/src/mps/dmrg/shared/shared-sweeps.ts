/** The first rank's side of a shared DMRG run. It has a segment as the others do, and decides for all. */

import { scope } from "@unitensor/core-tensor";
import type { Workspace } from "@unitensor/core-tensor/blocks";
import type { Chain } from "../../../models/chain.js";
import type { UniTensor } from "../../../tensor/unitensor.js";
import { boundary, extend } from "../../effective/environments.js";
import type { JordanMpo } from "../../mpo/jordan.js";
import { matrixOf, ResidentState, type SiteMatrix } from "../../sectors/sites.js";
import { moveCentre } from "../../sectors/split.js";
import type { ConvergenceTest } from "../convergence.js";
import type { FiniteSweeps, Swept } from "../finite-sweeps.js";
import type { DmrgOptions } from "../options.js";
import { truncationsOf } from "../schedule.js";
import { fullDimsOf, type SweepStats } from "../sweep.js";
import type { SweepSettings } from "../update.js";
import {
  type Command,
  type Ranks,
  type Report,
  receiveMatrices,
  type SweepKind,
  sendMatrices,
} from "./messages.js";
import { Segment } from "./segment.js";

const OP = "dmrg";
/** With fewer sites for each rank, the steps across the boundaries and the further sweeps cost what is gained. */
const LEAST_SITES = 8;
/** Stands for bonds without a limit, in the sharing out of work. */
const TYPICAL_MAX_DIM = 1024;

/** How many of the ranks gain on a chain. */
export const ranksFor = (length: number, size: number): number =>
  Math.max(1, Math.min(size, Math.floor(length / LEAST_SITES)));

/** The first site of each segment, and the length. All get the same work, which is small near the ends of the chain. */
function boundariesOf(fullDims: readonly number[], maxDim: number, count: number): number[] {
  let total = 0;
  const before = fullDims.map((full) => {
    total += Math.min(full, maxDim) ** 3;
    return total;
  });
  const firsts = [0];
  for (let rank = 1; rank < count; rank++) {
    const even = before.findIndex((work) => work >= (total * rank) / count) + 1;
    firsts.push(
      Math.min(Math.max(even, firsts[rank - 1] + 3), fullDims.length - 3 * (count - rank)),
    );
  }
  return [...firsts, fullDims.length];
}

const merged = (a: SweepStats, b: SweepStats): SweepStats => ({
  discardedWeight: Math.max(a.discardedWeight, b.discardedWeight),
  totalDiscarded: a.totalDiscarded + b.totalDiscarded,
  oneSiteDiscarded: a.oneSiteDiscarded + b.oneSiteDiscarded,
  spectralWidth: Math.max(a.spectralWidth, b.spectralWidth),
  hasUnsaturatedBond: a.hasUnsaturatedBond || b.hasUnsaturatedBond,
});

/**
 * Segments that start at once could each choose another phase, so the first sweep is staggered. Later they can undo each other's
 * work, which shows as a rise in energy. The nth such rise is followed by n sweeps in turn.
 */
export function orderOfNext(test: ConvergenceTest): SweepKind["order"] {
  const { sweeps, truncationError } = test;
  if (sweeps.length === 0) return "staggered";
  let [rises, due] = [0, 1];
  for (const [k, { energy, energyChange }] of sweeps.entries()) {
    const noise = 10 * test.searchToleranceAt(energy) + truncationError;
    if (due > 0) due--;
    else if (energyChange > noise + Math.abs(sweeps[k - 1].energyChange) / 4) due = ++rises;
  }
  return due > 0 ? "inTurn" : "atOnce";
}

type Whole = Awaited<ReturnType<FiniteSweeps["whole"]>>;

export class SharedSweeps implements FiniteSweeps {
  readonly #ranks: Ranks;
  readonly #workspace: Workspace;
  readonly #hamiltonian: JordanMpo;
  readonly #chain: Chain;
  readonly #fullDims: readonly number[];
  readonly #boundaries: readonly number[];
  /** The other ranks that have sites. */
  readonly #others: readonly number[];
  #segment!: Segment;
  #reports: Report[] = [];
  #whole: Whole | undefined;

  constructor(
    ranks: Ranks,
    workspace: Workspace,
    hamiltonian: JordanMpo,
    chain: Chain,
    { truncate = {} }: DmrgOptions,
  ) {
    const count = ranksFor(chain.length, ranks.size);
    const { maxDim } = truncationsOf(OP, truncate).at(-1) as { maxDim: number };
    this.#ranks = ranks;
    this.#workspace = workspace;
    this.#hamiltonian = hamiltonian;
    this.#chain = chain;
    this.#fullDims = fullDimsOf(hamiltonian.tensors.map(({ dims }) => dims.site));
    this.#boundaries = boundariesOf(
      this.#fullDims,
      maxDim === Infinity ? TYPICAL_MAX_DIM : maxDim,
      count,
    );
    this.#others = Array.from({ length: count - 1 }, (_, i) => i + 1);
  }

  get maxDim(): number {
    return Math.max(...this.#reports.map(({ maxDim }) => maxDim));
  }

  get segments(): number {
    return this.#others.length + 1;
  }

  get steps(): number {
    return 2 * (this.#boundaries[1] - 1);
  }

  begin(tensors: readonly UniTensor[]): Promise<number> {
    const [ranks, workspace, boundaries] = [this.#ranks, this.#workspace, this.#boundaries];
    return ranks.work(async () => {
      this.#forgetWhole();
      this.#segment?.[Symbol.dispose]();
      const take = (site: number): SiteMatrix => {
        using tensor = tensors[site];
        return matrixOf(workspace, "right", tensor);
      };
      for (const rank of this.#others) {
        ranks.send(rank, { kind: "begin", assignment: this.#assignmentOf(rank) } satisfies Command);
        for (let i = boundaries[rank]; i < boundaries[rank + 1]; i++) {
          using site = take(i);
          await sendMatrices(ranks, rank, workspace, { site });
        }
      }
      const own = Array.from({ length: boundaries[1] }, (_, i) => take(i));
      this.#segment = await Segment.of(ranks, this.#assignmentOf(0), this.#chain, own);
      return this.#collect(await this.#segment.report()).energy;
    });
  }

  sweep(
    settings: SweepSettings,
    test: ConvergenceTest,
    onStep: (step: number, energy: number) => void,
  ): Promise<Swept> {
    // A staggered sweep has a few steps more.
    return this.#sweep({ order: orderOfNext(test), shrinks: false }, settings, (step, energy) =>
      onStep(Math.min(step, this.steps), energy),
    );
  }

  /** A segment sees the others as they were before the truncation. Under terms that reach far into those, it would discard too much. */
  shrink(settings: SweepSettings): Promise<Swept> {
    const order = this.#hamiltonian.hasLongTerms ? "inTurn" : "atOnce";
    return this.#sweep({ order, shrinks: true }, settings);
  }

  async overlapsAvoided(): Promise<boolean> {
    return false;
  }

  /** Past the budget, it passes through to the scratch file. */
  async whole(): Promise<Whole> {
    const [ranks, boundaries] = [this.#ranks, this.#boundaries];
    this.#whole ??= await ranks.work(async () => {
      this.#tell({ kind: "gather" });
      const state = new ResidentState(await this.#segment.sites());
      for (const rank of this.#others)
        for (let i = boundaries[rank]; i < boundaries[rank + 1]; i++)
          state.sites.push(receiveMatrices(ranks, rank, this.#workspace, this.#chain.bond(i)).site);
      for (const first of boundaries.slice(1, -1))
        if (!(await isIsometry(state.get("right", first)))) {
          await restoreCanonicalForm(state);
          break;
        }
      // With one centre, or two that have just met, the reports give no mere estimate.
      const isExact = !this.#segment.isSpread || this.#others.length === 1;
      let energy = isExact ? this.#reportedEnergy : undefined;
      return {
        state,
        energy: async () => {
          energy ??= this.#energyOf(state);
          return energy;
        },
      };
    });
    return this.#whole;
  }

  #assignmentOf(rank: number): Extract<Command, { kind: "begin" }>["assignment"] {
    const [first, end] = [this.#boundaries[rank], this.#boundaries[rank + 1]];
    const from = Math.max(0, first - 1);
    return {
      count: this.#boundaries.length - 1,
      first,
      chain: { ...this.#chain.description, length: this.#chain.length },
      dtype: this.#workspace.dtype,
      operators: this.#hamiltonian.tensors
        .slice(from, end)
        .map(({ entries, dims, spins }) => ({ entries, dims, spins })),
      fullDims: this.#fullDims.slice(from, end),
    };
  }

  async #sweep(
    how: SweepKind,
    given: SweepSettings,
    onStep?: (step: number, energy: number) => void,
  ): Promise<Swept> {
    const { pacer, ...budget } = given.budget;
    await pacer.pause();
    if (how.order === "inTurn" && this.#segment.isSpread)
      await this.begin((await this.whole()).state.tensors());
    return this.#ranks.work(async () => {
      const settings = { ...given, budget };
      this.#forgetWhole();
      this.#tell({ kind: "sweep", how, settings });
      const stats = await this.#segment.sweep(how, settings, onStep);
      return this.#collect(await this.#segment.report(stats));
    });
  }

  #tell(command: Command): void {
    for (const rank of this.#others) this.#ranks.send(rank, command);
  }

  #collect(own: Report): Swept {
    this.#reports = [own, ...this.#others.map((rank) => this.#ranks.receive<Report>(rank))];
    return {
      stats: this.#reports.map(({ stats }) => stats).reduce(merged),
      energy: this.#reportedEnergy,
    };
  }

  get #reportedEnergy(): number {
    return this.#reports.reduce((sum, { energy }) => sum + energy, 0);
  }

  #forgetWhole(): void {
    this.#whole?.state[Symbol.dispose]();
    this.#whole = undefined;
  }

  /** One environment passes along the chain. Past the normalised centre, it is a number. */
  #energyOf(state: ResidentState): number {
    const { tensors } = this.#hamiltonian;
    let environment = boundary(state.get("right", tensors.length - 1));
    for (let site = tensors.length - 1; site >= 0; site--)
      environment = extend(environment, tensors[site], state.get("right", site));
    using buffer = environment.buffer;
    return buffer.length === 0 ? 0 : scope(() => this.#workspace.download(buffer).complexItem().re);
  }
}

/** A site that continues a larger basis than its own is none. */
async function isIsometry({ workspace, buffer, columns }: SiteMatrix): Promise<boolean> {
  return (await workspace.inner(buffer)).re > columns.size - 1 / 2;
}

async function restoreCanonicalForm(state: ResidentState): Promise<void> {
  await moveCentre(state, state.sites.length - 1, 0);
  const centre = state.get("right", 0);
  state.set(0, centre.scaled((await centre.workspace.inner(centre.buffer)).re ** -0.5));
}
