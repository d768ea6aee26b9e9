/**
 * A chain that grows in its middle, after McCulloch, arXiv:0804.2509. A window of sites is optimised between two
 * edges, its halves join the edges, and a new window is guessed from the old, turned by half its length. The
 * guess comes from a polar decomposition, which needs no inverse of small Schmidt values.
 */
import { type Device, scope } from "@unitensor/core-tensor";
import { svd } from "../../linalg/svd.js";
import { contract } from "../../network/contract.js";
import type { Pacer } from "../../runtime/pacer.js";
import type { UniTensor } from "../../tensor/unitensor.js";
import { type Effort, type Stage, Sweeper, type Tally } from "../dmrg/sweeper.js";
import { type Edge, Flank } from "../effective/flank.js";
import { Hamiltonian } from "../effective/hamiltonian.js";
import type { End } from "../environments.js";
import { disposeAll } from "../ownership.js";
import { orthogonalize, type SchmidtForm, timesMatrix } from "../states/canonical.js";
import { rightOrthogonalize } from "./transfer.js";

const turned = <Item>(items: readonly Item[]): Item[] => [
  ...items.slice(items.length / 2),
  ...items.slice(0, items.length / 2),
];

/** The same row of tensors, normalised, as isometries from the right but for the first. */
function centredOnFirst(tensors: readonly UniTensor[]): UniTensor[] {
  return scope(() => {
    const { isometries, matrix } = rightOrthogonalize(tensors.slice(1));
    const first = timesMatrix("right", matrix, tensors[0]);
    return [first.div(first.norm()), ...isometries];
  });
}

export class IdmrgWindow {
  /** One less the overlap of the last window with the one that its cell would give. */
  mismatch = 0;
  readonly #device: Device;
  /** For the window as it is, and for the next. */
  readonly #hamiltonians: Hamiltonian[];
  #edges: Record<End, Edge> = { left: {}, right: {} };
  /** The state is `centre` times the `cell`, which is nearly right-canonical. Both are on the CPU. */
  #state!: { centre: UniTensor; cell: UniTensor[] };

  /** The operators are on the CPU, and are those of a window of even length. */
  constructor(operators: readonly UniTensor[], device: Device) {
    this.#device = device;
    this.#hamiltonians = [operators, turned(operators)].map(
      (row) => new Hamiltonian(row, device, "infinite"),
    );
  }

  get hasLongTerms(): boolean {
    return this.#hamiltonians[0].hasLongTerms;
  }

  /** They remain this object's own. After an even number of steps, the cell begins with the first site. */
  get state(): { centre: UniTensor; cell: readonly UniTensor[] } {
    return this.#state;
  }

  /** Begins a new chain, of a window's state with copies of it in both edges. */
  async begin({ tensors, diagonals }: SchmidtForm, copies: number, pacer: Pacer): Promise<void> {
    disposeAll([this.#edges, this.#state]);
    const cell = tensors.map((tensor) => tensor.to(tensor.device));
    this.#edges = { left: {}, right: {} };
    this.#state = { centre: diagonals[0].relabel({ l: "left", r: "right" }), cell };
    for (let copy = 0; copy < copies; copy++) {
      await pacer.pause();
      using before = this.#state.centre;
      this.#state.centre = this.#absorb(before, cell, cell.length, 0);
    }
  }

  /** Optimises the window, and grows the chain by it. */
  async step(stage: Stage, effort: () => Effort): Promise<Tally> {
    const { centre, cell } = this.#state;
    using sweeper = new Sweeper(this.#hamiltonians[0]);
    sweeper.start(
      scope(() => centredOnFirst(cell.with(0, timesMatrix("left", centre, cell[0])))),
      [],
      this.#edges,
    );
    const tally = await sweeper.sweep(stage, effort);
    const [one, two, ...others] = await Promise.all(sweeper.tensors.map((tensor) => tensor.read()));
    const window = [...centredOnFirst([one, two]), ...others];
    const first = scope(() => {
      const { u, vh, singularValues } = svd(timesMatrix("left", centre.dagger(), window[0]), {
        left: ["left"],
        labels: ["l", "r"],
      });
      this.mismatch = 1 - singularValues.reduce((sum, value) => sum + value);
      return contract(u.relabel({ l: "r" }), vh) as UniTensor;
    });
    const half = window.length / 2;
    this.#state = {
      centre: this.#absorb(undefined, window, half, half),
      cell: turned(window.with(0, first)),
    };
    disposeAll([centre, cell, one, two, window[0]]);
    this.#hamiltonians.reverse();
    return tally;
  }

  [Symbol.dispose](): void {
    disposeAll([this.#edges, this.#state]);
    for (const hamiltonian of this.#hamiltonians) hamiltonian[Symbol.dispose]();
  }

  /**
   * Takes the tensors before `leftEnd` into the left edge, and those from `rightStart` on into the right one.
   * Returns the matrix that then stands between the edges.
   */
  #absorb(
    before: UniTensor | undefined,
    tensors: readonly UniTensor[],
    leftEnd: number,
    rightStart: number,
  ): UniTensor {
    const take = (end: End, site: number, isometry: UniTensor): void => {
      const old = this.#edges[end];
      using flank = new Flank(old, this.#hamiltonians[0].sites[site][end]);
      using onDevice = isometry.to(this.#device);
      this.#edges[end] = flank.absorb(onDevice);
      disposeAll(old);
    };
    for (let site = tensors.length - 1; site >= rightStart; site--)
      take("right", site, tensors[site]);
    let matrix = before?.to(before.device);
    for (let site = 0; site < leftEnd; site++) {
      using used = matrix;
      const parts = scope(() =>
        orthogonalize("left", used ? timesMatrix("left", used, tensors[site]) : tensors[site]),
      );
      using isometry = parts.isometry;
      take("left", site, isometry);
      matrix = parts.matrix;
    }
    return matrix as UniTensor;
  }
}
