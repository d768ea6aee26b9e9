/**
 * A chain that grows in its middle, after McCulloch, arXiv:0804.2509. A window of sites is optimised between two
 * environments, its halves join those, and a new window is guessed from the old, turned by half its length. The
 * guess comes from a QR factorisation, which needs no inverse of small Schmidt values.
 */

import { ruleOf } from "@unitensor/core-storage";
import type { Workspace } from "@unitensor/core-tensor/blocks";
import type { Pacer } from "../../runtime/pacer.js";
import type { Bond } from "../../structure/bond.js";
import type { UniTensor } from "../../tensor/unitensor.js";
import { type SweepStats, sweep } from "../dmrg/sweep.js";
import type { SweepSettings } from "../dmrg/update.js";
import {
  type EnvironmentRecord,
  readEnvironment,
  recordEnvironment,
} from "../effective/environment-record.js";
import { type Environment, extend } from "../effective/environments.js";
import { JordanMpo, type JordanTensor } from "../mpo/jordan.js";
import type { End } from "../sectors/basis.js";
import { resized, type SectorMatrix } from "../sectors/matrix.js";
import { ResidentState, readMatrices, type SiteMatrix, turned } from "../sectors/sites.js";
import type { MatrixReader, MatrixRecord } from "../sectors/snapshot.js";
import { isometryOf, moveCentre, splitByQr } from "../sectors/split.js";
import { Sweeper } from "../sweep/sweeper.js";
import type { UnitCell } from "./cell.js";
import { copiedTo } from "./cell.js";
import { UniformEnvironments } from "./environments.js";
import { strengthOf } from "./mpo.js";
import { UniformState } from "./uniform.js";

const rotated = <Item>(items: readonly Item[]): Item[] => [
  ...items.slice(items.length / 2),
  ...items.slice(0, items.length / 2),
];

/**
 * The isometry B of X = B Λ², for Schmidt values Λ that descend, and the trace of B† X. Where X has no such form,
 * QR keeps the heavy columns as they are, and that trace is less than 1.
 */
async function isometryIn(x: SiteMatrix): Promise<{ isometry: SiteMatrix; overlap: number }> {
  using q = await isometryOf(x);
  const isometry = resized(q, x.columns);
  return { isometry, overlap: (await x.workspace.inner(isometry.buffer, x.buffer)).re };
}

/** A window in a snapshot. */
export interface WindowRecord {
  readonly mismatch: number;
  readonly centre: MatrixRecord;
  readonly sites: readonly MatrixRecord[];
  readonly ends: Record<End, EnvironmentRecord>;
}

export class IdmrgWindow {
  /** One less the overlap of the last window with the one that its unit cell would give. */
  mismatch = Infinity;
  readonly workspace: Workspace;
  /** For the window as it is, and for the next. */
  readonly #hamiltonians: JordanMpo[];
  #ends!: Record<End, Environment>;
  /** The state is `centre` times the `cell`, which is nearly right-canonical. */
  #centre!: SectorMatrix;
  #cell = new ResidentState([]);

  /** The operators are those of a window of even length. */
  constructor(workspace: Workspace, operators: readonly JordanTensor[]) {
    this.workspace = workspace;
    this.#hamiltonians = [operators, rotated(operators)].map(
      (row) => new JordanMpo(row, "infinite"),
    );
  }

  get hamiltonian(): JordanMpo {
    return this.#hamiltonians[0];
  }

  get maxDim(): number {
    return this.#cell.maxDim;
  }

  /** The centre and then the unit cell, on the CPU. After an even number of steps, that begins with the first site. */
  read(): Promise<UniTensor[]> {
    return readMatrices([this.#centre, ...this.#cell.sites]);
  }

  /** After an even number of steps. */
  record(recordOf: (matrix: SectorMatrix) => MatrixRecord): WindowRecord {
    const [left, right] = [this.#ends.left, this.#ends.right].map((own) =>
      recordEnvironment(own, recordOf),
    );
    return {
      mismatch: this.mismatch,
      centre: recordOf(this.#centre),
      sites: this.#cell.sites.map(recordOf),
      ends: { left, right },
    };
  }

  /** Goes on with the chain of a record, whose sites have these `bonds`. */
  restore(
    { mismatch, centre, sites, ends }: WindowRecord,
    read: MatrixReader,
    bonds: readonly Bond[],
  ): void {
    const [left, right] = (["left", "right"] as const).map((end) =>
      readEnvironment(this.workspace, end, ends[end], read, bonds[0]),
    );
    [this.mismatch, this.#ends, this.#centre] = [mismatch, { left, right }, read(centre, bonds[0])];
    this.#cell = new ResidentState(sites.map((own, i) => read(own, bonds[i]) as SiteMatrix));
  }

  /** Begins a new chain with the state of a cell on the CPU, which also fills both environments. Terms end within `reach` sites. */
  async begin(op: string, cell: UnitCell, reach: number, pacer: Pacer): Promise<void> {
    const [workspace, operator] = [this.workspace, { tensors: this.hamiltonian.tensors, reach }];
    // All that the workspace holds belongs to the old chain.
    workspace.dispose();
    const state = await UniformState.fromCell(op, copiedTo(workspace, cell));
    const environments = new UniformEnvironments(operator);
    await environments.update(
      state,
      strengthOf(operator) * Math.sqrt(ruleOf(workspace.dtype).epsilon),
      pacer,
    );
    this.#ends = {
      left: environments.left.sites[0].environment,
      right: environments.right.sites[state.length - 1].environment,
    };
    [this.#centre, this.#cell, this.mismatch] = [
      state.bonds[0],
      new ResidentState([...state.isometries.right]),
      Infinity,
    ];
  }

  /** Optimises the window, and grows the chain by it. */
  async step(settings: SweepSettings): Promise<SweepStats> {
    const window = this.#cell;
    const half = window.sites.length / 2;
    using centre = this.#centre;
    // The isometry that the last step guessed may lack some states of its bond.
    await moveCentre(window, half, 1);
    window.set(0, window.get("right", 0).times(centre.transposed));

    const sweeper = new Sweeper(this.hamiltonian, window, [], this.#ends);
    using environments = sweeper.environments;
    const stats = await sweep(sweeper, settings);
    if (half > 1)
      await sweeper.pass("right", 1, { split: (site) => splitByQr(window.get("right", site)) }, 1);

    using first = turned(window.get("left", 0));
    using overlaps = first.times(centre.transposed.adjoint, 1, "right");
    const { isometry, overlap } = await isometryIn(overlaps);
    this.mismatch = 1 - overlap;
    const split = await splitByQr(window.get("left", 0));
    window.set(0, split.isometry);
    environments.absorb("left", 0);
    const { left, right } = environments.stores;
    this.#ends = { left: left.take(1), right: right.take(half - 1) } as Record<End, Environment>;
    await this.#growLeft(split.rest, 1, half);
    window.set(0, isometry);
    this.#cell = new ResidentState(rotated(window.sites));
    this.#hamiltonians.reverse();
    return stats;
  }

  /** Takes a matrix, which it releases, and a range of sites into the left environment. What they leave is the new centre. */
  async #growLeft(before: SectorMatrix, start: number, end: number): Promise<void> {
    this.#centre = before;
    for (let site = start; site < end; site++) {
      using used = this.#centre;
      using weighted = this.#cell.get("right", site).times(used.transposed);
      using facing = turned(weighted);
      const split = await splitByQr(facing);
      using isometry = split.isometry;
      this.#ends.left = extend(this.#ends.left, this.hamiltonian.tensors[site], isometry);
      this.#centre = split.rest;
    }
  }
}
