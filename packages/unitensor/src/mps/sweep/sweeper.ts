import type { Workspace } from "@unitensor/core-tensor/blocks";
import { type Environment, Environments } from "../effective/environments.js";
import { type JordanMpo, JordanTensor } from "../mpo/jordan.js";
import { type End, STEP } from "../sectors/basis.js";
import type { SectorMatrix } from "../sectors/matrix.js";
import type { ResidentState } from "../sectors/sites.js";
import type { Split } from "../sectors/split.js";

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

  /** The centre is in the first pair. `ends` are as for `Environments`. */
  constructor(
    hamiltonian: JordanMpo,
    state: ResidentState,
    avoided: readonly ResidentState[] = [],
    ends?: Readonly<Record<End, Environment>>,
  ) {
    this.workspace = state.sites[0].workspace;
    this.hamiltonian = hamiltonian;
    this.state = state;
    this.environments = new Environments(state, hamiltonian.tensors, state, ends);
    const identity = (): JordanTensor[] =>
      hamiltonian.tensors.map(({ dims }) => JordanTensor.identity(dims.site));
    this.overlaps = avoided.map((other) => new Environments(state, identity(), other));
  }

  /** Makes `count` updates, from the site at one `end` or else from `first`, and leaves isometries behind. */
  async pass(
    end: End,
    count: number,
    { split, evolve }: LocalUpdate,
    first = end === "left" ? 0 : this.state.sites.length - 1,
  ): Promise<void> {
    for (let site = first; site !== first + count * STEP[end]; site += STEP[end]) {
      const { isometry, rest } = await split(site);
      this.state.set(site, isometry);
      for (const environments of [this.environments, ...this.overlaps])
        environments.absorb(end, site);
      this.state.carry(site, evolve ? await evolve(site, rest) : rest);
    }
  }
}
