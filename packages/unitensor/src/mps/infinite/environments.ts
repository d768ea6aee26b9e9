/**
 * The environments of a uniform MPS: all sites on one side of a bond, without end. The channels of the terms that cross the
 * bond come from passing through cells until they settle. That of the finished terms sums a geometric series,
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
import { boundary, type Environment, project } from "../effective/environments.js";
import { EffectiveHamiltonian } from "../effective/hamiltonian.js";
import type { End } from "../sectors/basis.js";
import { OPPOSITE } from "../sectors/basis.js";
import { resized, SectorMatrix } from "../sectors/matrix.js";
import { ResidentState, type SiteMatrix } from "../sectors/sites.js";
import { crossingEnvironment } from "./crossing.js";
import type { CellOperator } from "./mpo.js";
import { deflated, inOrderFrom } from "./transfer.js";
import { geometricSum } from "./transfer-solvers.js";
import { distanceOf, type UniformState } from "./uniform.js";

/** For a site: the environment beside it, and that enlarged by the site. */
interface SiteEnvironment {
  readonly environment: Environment;
  readonly block: BlockOperator;
}

/** Those of one end. Each update begins from the last, so the bonds must keep their dimensions. */
export class InfiniteEnvironments {
  /** By site. */
  sites: SiteEnvironment[] = [];
  readonly #end: End;
  readonly #operator: CellOperator;
  /** The positions of the identity and of the finished terms among the channels between cells. */
  readonly #idle: number;
  readonly #finished: number;
  /** On the bond between cells: the crossing channels with Y, and F. */
  #open: Environment | undefined;
  #sum: WorkBuffer | undefined;

  constructor(end: End, operator: CellOperator) {
    const last = operator.tensors[0].dims.left - 1;
    [this.#end, this.#operator] = [end, operator];
    [this.#idle, this.#finished] = end === "left" ? [0, last] : [last, 0];
  }

  /** `tolerance` is on the norm of each channel. Without the C before the first site, the finished terms are left out. */
  async update(
    isometries: readonly SiteMatrix[],
    bond: SectorMatrix | undefined,
    tolerance: number,
    pacer: Pacer,
  ): Promise<void> {
    const end = this.#end;
    const crossing = crossingEnvironment(end, isometries, this.#operator.tensors);
    if (crossing) this.#open?.buffer.dispose();
    let open =
      crossing ?? this.#open ?? boundary(inOrderFrom(end, isometries)[0], undefined, this.#idle);
    // Once the crossing channels are known, one more cell gives Y.
    for (
      let sites = 1, hasSettled = Boolean(crossing && !bond);
      !hasSettled;
      sites += isometries.length
    ) {
      await pacer.pause();
      const next = this.#pass(isometries, open, undefined) as Environment;
      hasSettled =
        Boolean(crossing) ||
        sites >= this.#operator.reach ||
        (await distanceOf(next, open)) <= tolerance;
      open.buffer.dispose();
      open = next;
    }
    this.#open = open;
    const terms = open.channels[this.#finished]?.matrix;
    if (!terms || !bond) return void this.#pass(isometries, open, undefined, false);
    using y = resized(terms, terms.columns);
    const centre = end === "left" ? bond : bond.transposed;
    using transfer = deflated(end, new ResidentState([...isometries]), centre);
    this.#sum = await geometricSum(transfer, y.buffer, this.#sum ?? y.scaled(1).buffer, {
      tolerance,
      pacer,
    });
    this.#pass(isometries, open, matrixOperator(new SectorMatrix(y, this.#sum, 0)), false);
  }

  [Symbol.dispose](): void {
    this.#clear();
    this.#open?.buffer.dispose();
    this.#sum?.dispose();
  }

  /** Fills `sites` from an environment between cells, with another channel of finished terms. It returns that of the next cell if it `goesOn`. */
  #pass(
    isometries: readonly SiteMatrix[],
    start: Environment,
    finished: ChannelOperator | undefined,
    goesOn = true,
  ): Environment | undefined {
    this.#clear();
    const channels = Object.assign([...start.channels], { [this.#finished]: finished });
    let environment: Environment = { ...start, channels, buffer: start.workspace.allocate() };
    for (const [k, site] of inOrderFrom(this.#end, [...isometries.keys()]).entries()) {
      const block = enlarge(environment, this.#operator.tensors[site], isometries[site].rows.leg);
      this.sites[site] = { environment, block };
      if (!goesOn && k + 1 === isometries.length) return undefined;
      environment = project(block, isometries[site]);
    }
    return environment;
  }

  #clear(): void {
    for (const { environment, block } of this.sites.splice(0))
      disposeAll([environment.buffer, block.buffer]);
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
