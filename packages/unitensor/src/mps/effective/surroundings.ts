import type { UniTensor } from "../../tensor/unitensor.js";
import type { End } from "../environments.js";
import { mapTensors, Slots } from "../ownership.js";
import { type Edge, Flank } from "./flank.js";
import type { Hamiltonian } from "./hamiltonian.js";
import { type Multiplier, pairMultiplier } from "./pair.js";

/** The edges of a Hamiltonian around the moving centre of a state. That of site `i` lies beside it. */
export class Surroundings {
  readonly #hamiltonian: Hamiltonian;
  readonly #edges = { left: new Slots<Edge>(), right: new Slots<Edge>() };
  /** The last flank of each end, which a step uses and then grows. */
  readonly #latest: { [Key in End]?: { readonly site: number; readonly flank: Flank } } = {};

  constructor(hamiltonian: Hamiltonian) {
    this.#hamiltonian = hamiltonian;
  }

  /** Makes the edges for the first site, from new handles on any `ends`. The other tensors are isometries from the right. */
  start(tensors: readonly UniTensor[], ends?: Readonly<Record<End, Edge>>): void {
    const last = tensors.length - 1;
    const outer = (end: End, ket: UniTensor): Edge =>
      ends
        ? mapTensors(ends[end], (tensor) => tensor.to(ket.device))
        : this.#hamiltonian.boundary(end, ket);
    this.#set("left", 0, outer("left", tensors[0]));
    this.#set("right", last, outer("right", tensors[last]));
    for (let site = last; site > 0; site--) this.absorb("right", site, tensors[site]);
  }

  edge(end: End, site: number): Edge {
    return this.#edges[end].get(site);
  }

  /** It stays usable until another flank of that end is asked for. */
  flank(end: End, site: number): Flank {
    const latest = this.#latest[end];
    if (latest?.site === site) return latest.flank;
    this.#forget(end);
    const flank = new Flank(this.edge(end, site), this.#hamiltonian.sites[site][end]);
    this.#latest[end] = { site, flank };
    return flank;
  }

  pair(site: number): Multiplier {
    const flanks = { left: this.flank("left", site), right: this.flank("right", site + 1) };
    return pairMultiplier(flanks, this.#hamiltonian.pairs[site]);
  }

  /** Takes a site into the edge from `end`, and frees the edge that has become stale. */
  absorb(end: End, site: number, isometry: UniTensor): void {
    const [other, next] =
      end === "left" ? (["right", site + 1] as const) : (["left", site - 1] as const);
    this.#set(end, next, this.flank(end, site).absorb(isometry));
    const stale = 2 * site - next;
    if (this.#latest[other]?.site === stale) this.#forget(other);
    this.#edges[other].delete(stale);
  }

  [Symbol.dispose](): void {
    for (const end of ["left", "right"] as const) {
      this.#forget(end);
      this.#edges[end][Symbol.dispose]();
    }
  }

  #set(end: End, site: number, edge: Edge): void {
    this.#forget(end);
    this.#edges[end].set(site, edge);
  }

  #forget(end: End): void {
    this.#latest[end]?.flank[Symbol.dispose]();
    this.#latest[end] = undefined;
  }
}
