/**
 * The environments of a uniform MPS: all sites on one side of a bond, without end. Beside the channels of the terms that cross
 * the bond, that of the finished terms sums a geometric series,
 *
 *     F = Y + T(Y) + T²(Y) + …,   so that   F − T(F) + ⟨T(F)⟩ · 1 = Y,
 *
 * where Y has the terms that end in one cell, and T is the transfer matrix. The mean takes out the energy, which would diverge.
 */

import type { WorkBuffer } from "@unitensor/core-tensor/blocks";
import { disposeAll } from "../../runtime/dispose.js";
import type { Pacer } from "../../runtime/pacer.js";
import {
  type BlockOperator,
  type ChannelOperator,
  matrixOperator,
} from "../effective/block-operator.js";
import { enlarge } from "../effective/enlarge.js";
import { type Environment, project } from "../effective/environments.js";
import { EffectiveHamiltonian } from "../effective/hamiltonian.js";
import type { End } from "../sectors/basis.js";
import { OPPOSITE } from "../sectors/basis.js";
import { resized, SectorMatrix } from "../sectors/matrix.js";
import { ResidentState, type SiteMatrix } from "../sectors/sites.js";
import { crossingEnvironment, outerChannels } from "./crossing.js";
import type { CellOperator } from "./mpo.js";
import { deflated, inOrderFrom } from "./transfer.js";
import { geometricSum } from "./transfer-solvers.js";
import type { UniformState } from "./uniform.js";

/** For a site: the environment beside it, and that enlarged by the site. */
interface SiteEnvironment {
  readonly environment: Environment;
  readonly block: BlockOperator;
}

const withChannel = (
  operator: BlockOperator,
  v: number,
  channel: ChannelOperator | undefined,
): BlockOperator => ({
  ...operator,
  channels: Object.assign([...operator.channels], { [v]: channel }),
});

/** Those of one end. Each update begins from the last, so the bonds must keep their dimensions. */
export class InfiniteEnvironments {
  /** By site. */
  readonly sites: SiteEnvironment[] = [];
  readonly #end: End;
  readonly #operator: CellOperator;
  /** On the bond between cells: the crossing channels, and F. */
  #open: Environment | undefined;
  #sum: WorkBuffer | undefined;
  /** All other memory of the `sites`. */
  readonly #buffers: WorkBuffer[] = [];

  constructor(end: End, operator: CellOperator) {
    [this.#end, this.#operator] = [end, operator];
  }

  /** `tolerance` is on the norm of each channel. Without the C before the first site, the finished terms are left out. */
  async update(
    isometries: readonly SiteMatrix[],
    bond: SectorMatrix | undefined,
    tolerance: number,
    pacer: Pacer,
  ): Promise<void> {
    const [end, { tensors }, guess] = [this.#end, this.#operator, this.#open];
    disposeAll(this.#buffers.splice(0));
    this.#open = undefined;
    this.#open = await crossingEnvironment(end, isometries, this.#operator, {
      tolerance,
      pacer,
      guess,
    });
    const order = inOrderFrom(end, [...isometries.keys()]);
    const finishedAfter = (site: number): number => outerChannels(end, tensors[site]).finished;
    const held = (operator: BlockOperator): BlockOperator => {
      this.#buffers.push(operator.buffer);
      return operator;
    };
    const finishedBeyond = (site: number): ChannelOperator | undefined => {
      const [{ block }, v] = [this.sites[site], finishedAfter(site)];
      const alone = block.channels.map((own, u) => (u === v ? own : undefined));
      return held(project({ ...block, channels: alone }, isometries[site])).channels[v];
    };

    for (const [k, site] of order.entries()) {
      const before = order[k - 1];
      // The caller may release the first environment, while its matrices stay here.
      const environment = held(
        k === 0
          ? { ...this.#open, buffer: this.#open.workspace.allocate() }
          : project(this.sites[before].block, isometries[before]),
      );
      this.sites[site] = {
        environment,
        block: held(enlarge(environment, tensors[site], isometries[site].rows.leg)),
      };
    }
    const last = order[order.length - 1];
    const terms = bond && finishedBeyond(last)?.matrix;
    if (!terms) return;
    using y = resized(terms, terms.columns);
    const centre = end === "left" ? bond : bond.transposed;
    using transfer = deflated(end, new ResidentState([...isometries]), centre);
    this.#sum = await geometricSum(transfer, y.buffer, this.#sum ?? y.scaled(1).buffer, {
      tolerance,
      pacer,
    });

    // No other channel depends on the finished terms, so these alone pass through the cell again.
    for (const [k, site] of order.entries()) {
      const [old, { leg }, v] = [this.sites[site], isometries[site].rows, finishedAfter(site)];
      const finished =
        k === 0 ? matrixOperator(new SectorMatrix(y, this.#sum, 0)) : finishedBeyond(order[k - 1]);
      const environment = withChannel(
        old.environment,
        finishedAfter(order[k - 1] ?? last),
        finished,
      );
      const { channels } = held(enlarge(environment, tensors[site], leg, leg, (u) => u === v));
      this.sites[site] = { environment, block: withChannel(old.block, v, channels[v]) };
    }
  }

  [Symbol.dispose](): void {
    disposeAll([...this.#buffers.splice(0), this.#open?.buffer, this.#sum]);
  }
}

/** Those of both ends. */
export class UniformEnvironments {
  readonly left: InfiniteEnvironments;
  readonly right: InfiniteEnvironments;

  constructor(operator: CellOperator) {
    this.left = new InfiniteEnvironments("left", operator);
    this.right = new InfiniteEnvironments("right", operator);
  }

  async update(
    { isometries, bonds }: UniformState,
    tolerance: number,
    pacer: Pacer,
  ): Promise<void> {
    for (const end of ["left", "right"] as const)
      await this[end].update(isometries[end], bonds[0], tolerance, pacer);
  }

  /** The effective Hamiltonian of the AC of a site, as that faces `end`. */
  onSite(site: number, end: End = "left"): EffectiveHamiltonian {
    return new EffectiveHamiltonian(
      this[end].sites[site].block,
      this[OPPOSITE[end]].sites[site].environment,
    );
  }

  /** That of the C before a site. */
  onBond(site: number): EffectiveHamiltonian {
    return new EffectiveHamiltonian(
      this.left.sites[site].environment,
      (this.right.sites.at(site - 1) as SiteEnvironment).environment,
    );
  }

  [Symbol.dispose](): void {
    disposeAll([this.left, this.right]);
  }
}
