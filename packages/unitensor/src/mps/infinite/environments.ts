/**
 * The environments of a uniform MPS: all sites on one side of a bond, without end. The channels of the terms that cross the
 * bond come from passing through cells until they settle. That of the finished terms sums a geometric series,
 *
 *     F = Y + T(Y) + T²(Y) + …,   so that   F − T(F) + ⟨T(F)⟩ · 1 = Y,
 *
 * where Y has the terms that end in one cell, and T is the transfer matrix. The mean takes out the energy, which would diverge.
 */

import { KrylovBasis, type WorkBuffer } from "@unitensor/core-tensor/blocks";
import { correctionFor } from "../../krylov/gmres.js";
import type { Pacer } from "../../runtime/pacer.js";
import {
  type BlockOperator,
  type ChannelOperator,
  matrixOperator,
} from "../effective/block-operator.js";
import { enlarge } from "../effective/enlarge.js";
import { boundary, type Environment, project } from "../effective/environments.js";
import type { End } from "../sectors/basis.js";
import { SectorMatrix } from "../sectors/matrix.js";
import { ResidentState, type SiteMatrix } from "../sectors/sites.js";
import type { CellOperator } from "./mpo.js";
import { deflated, inOrderFrom, type TransferMatrix } from "./transfer.js";
import { disposeAll, distanceOf, type UniformState } from "./uniform.js";

const [KRYLOV_DIM, MAX_SPACES] = [40, 8];

/** For a site: the environment beside it, and that enlarged by the site. */
export interface Side {
  readonly environment: Environment;
  readonly block: BlockOperator;
}

/** Solves x − T(x) = y from a guess, which it takes over, until the residual is at most `tolerance`. */
async function geometricSum(
  { layout: { workspace }, length, apply }: TransferMatrix,
  y: WorkBuffer,
  guess: WorkBuffer,
  tolerance: number,
  pacer: Pacer,
): Promise<WorkBuffer> {
  using image = workspace.allocate(length);
  const lessImage = (vector: WorkBuffer): WorkBuffer => {
    apply(vector, image);
    return workspace.combine([
      [vector, 1],
      [image, -1],
    ]);
  };
  using space = new KrylovBasis(workspace, {
    length,
    apply: (vector) => pacer.pause().then(() => lessImage(vector)),
    method: "arnoldi",
  });
  let sum = guess;
  for (let spaces = 0; spaces < MAX_SPACES; spaces++) {
    apply(sum, image);
    using residual = workspace.combine([
      [y, 1],
      [sum, -1],
      [image, 1],
    ]);
    using correction = await correctionFor(space, residual, tolerance, KRYLOV_DIM);
    if (correction === undefined) break;
    using old = sum;
    sum = workspace.combine([
      [old, 1],
      [correction, 1],
    ]);
    if (space.columns.length < KRYLOV_DIM) break;
  }
  return sum;
}

/** Those of one end. Each update begins from the last, so the bonds must keep their dimensions. */
export class InfiniteEnvironments {
  /** By site. */
  sides: Side[] = [];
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

  /** `tolerance` is on the norm of each channel. */
  async update(state: UniformState, tolerance: number, pacer: Pacer): Promise<void> {
    const [end, isometries] = [this.#end, state.isometries[this.#end]];
    let open = this.#open ?? boundary(inOrderFrom(end, isometries)[0], undefined, this.#idle);
    for (let sites = 1, hasSettled = false; !hasSettled; sites += state.length) {
      await pacer.pause();
      const next = this.#pass(isometries, open, undefined) as Environment;
      hasSettled = sites >= this.#operator.reach || (await distanceOf(next, open)) <= tolerance;
      open.buffer.dispose();
      open = next;
    }
    this.#open = open;
    const terms = open.channels[this.#finished]?.matrix;
    if (terms === undefined) return void this.#pass(isometries, open, undefined, false);
    using y = new SectorMatrix(terms).write((tasks, target, row) => {
      const block = terms.blocks[row];
      if (block) tasks.add(target, block);
    });
    const centre = end === "left" ? state.bonds[0] : state.bonds[0].transposed;
    using transfer = deflated(end, new ResidentState([...isometries]), centre);
    this.#sum = await geometricSum(
      transfer,
      y.buffer,
      this.#sum ?? y.scaled(1).buffer,
      tolerance,
      pacer,
    );
    this.#pass(isometries, open, matrixOperator(new SectorMatrix(y, this.#sum, 0)), false);
  }

  [Symbol.dispose](): void {
    this.#clear();
    this.#open?.buffer.dispose();
    this.#sum?.dispose();
  }

  /** Fills `sides` from an environment between cells, with another channel of finished terms. It returns that of the next cell if it `goesOn`. */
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
      this.sides[site] = { environment, block };
      if (!goesOn && k + 1 === isometries.length) return undefined;
      environment = project(block, isometries[site]);
    }
    return environment;
  }

  #clear(): void {
    for (const { environment, block } of this.sides.splice(0))
      disposeAll([environment.buffer, block.buffer]);
  }
}
