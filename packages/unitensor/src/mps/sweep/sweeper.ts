import type { Workspace } from "@unitensor/core-tensor/blocks";
import { oneSitePays, statesToAdd, statesWanted } from "../effective/bond-expansion.js";
import { type Environment, Environments } from "../effective/environments.js";
import { type JordanMpo, JordanTensor } from "../mpo/jordan.js";
import { type End, OPPOSITE, STEP } from "../sectors/basis.js";
import { joined, resized, type SectorMatrix } from "../sectors/matrix.js";
import type { Noise } from "../sectors/noise.js";
import type { ResidentState } from "../sectors/sites.js";
import type { Split } from "../sectors/split.js";

/** How many sites a step updates together. */
export type Method = "one-site" | "two-site";

/** In sites. A step needs the next one, and the disk has two steps' time for those beyond. */
const LOOK_AHEAD = 3;

interface ExpansionOptions {
  readonly method: Method | undefined;
  readonly maxDim: number;
  readonly noise: Noise;
  /** How many times cheaper a product on one site must be, if the method is left out. */
  readonly leastSpeedUp: number;
}

/** What an algorithm does as the centre moves from `site` to the next. */
export interface LocalUpdate {
  /** Gives the site's isometry, and the rest, which is the next site or a matrix on the bond. */
  split(site: number): Promise<Split>;
  /** Takes over the rest once the environments have the isometry, and returns what goes on in its place. */
  evolve?(site: number, rest: SectorMatrix): Promise<SectorMatrix>;
}

/** A state in mixed canonical form with its environments, whose centre DMRG, iDMRG and TDVP move along the chain. */
export class Sweeper {
  readonly workspace: Workspace;
  readonly hamiltonian: JordanMpo;
  readonly state: ResidentState;
  readonly environments: Environments;
  /** Those of the overlap with each state that is to be avoided. */
  readonly overlaps: readonly Environments[];

  /** `ends` and `centre` are as for `Environments`. */
  constructor(
    hamiltonian: JordanMpo,
    state: ResidentState,
    avoided: readonly ResidentState[] = [],
    ends?: Readonly<Record<End, Environment>>,
    centre: End = "left",
  ) {
    this.workspace = state.sites[0].workspace;
    this.hamiltonian = hamiltonian;
    this.state = state;
    this.environments = new Environments(state, hamiltonian.tensors, state, ends, centre);
    const identity = (): JordanTensor[] =>
      hamiltonian.tensors.map(({ dims }) => JordanTensor.identity(dims.site));
    this.overlaps = avoided.map((other) => new Environments(state, identity(), other));
  }

  /**
   * Prepares an update of the centre alone, which is on `site`: the bond away from `end` gets more states, of weight
   * zero, and it returns their coverage, as `statesToAdd` does. It does nothing, and returns nothing, where the
   * `method` is two-site, or is left out and one site would not pay.
   */
  async prepareOneSite(
    end: End,
    site: number,
    options: ExpansionOptions,
  ): Promise<number | undefined> {
    const { state, environments } = this;
    const { method, maxDim, noise, leastSpeedUp } = options;
    if (method === "two-site") return undefined;
    const [far, next] = [OPPOSITE[end], site + STEP[end]];
    const [centre, isometry] = [state.get(end, site), state.get(far, next)];
    const wanted = statesWanted(centre, isometry, maxDim);
    if (method === undefined && !oneSitePays(centre, isometry, wanted, leastSpeedUp))
      return undefined;
    if (wanted.sectors.length === 0) return 1;
    const found = await statesToAdd(environments, end, site, wanted, noise);
    using added = found.states;
    const wider = joined([isometry, added]);
    state.set(site, resized(centre, wider.columns));
    state.set(next, wider);
    for (const each of [environments, ...this.overlaps]) each.widen(far, next);
    return found.coverage;
  }

  /** Makes `count` updates, from the site at one `end` or else from `first`, and leaves isometries behind. */
  async pass(
    end: End,
    count: number,
    { split, evolve }: LocalUpdate,
    first = end === "left" ? 0 : this.state.sites.length - 1,
  ): Promise<void> {
    for (let site = first; site !== first + count * STEP[end]; site += STEP[end]) {
      if (this.workspace.budget) this.#prefetch(end, site + LOOK_AHEAD * STEP[end]);
      const { isometry, rest } = await split(site);
      this.state.set(site, isometry);
      for (const environments of [this.environments, ...this.overlaps])
        environments.absorb(end, site);
      this.state.carry(site, evolve ? await evolve(site, rest) : rest);
    }
  }

  /** Releases the environments. The states stay. */
  [Symbol.dispose](): void {
    for (const environments of [this.environments, ...this.overlaps])
      environments[Symbol.dispose]();
  }

  #prefetch(end: End, site: number): void {
    for (const { ket, stores } of [this.environments, ...this.overlaps])
      for (const own of [ket.sites[site], stores[OPPOSITE[end]].get(site)])
        if (own) this.workspace.prefetch(own.buffer);
  }
}
