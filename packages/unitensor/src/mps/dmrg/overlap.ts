import type { UniTensor } from "../../tensor/unitensor.js";
import { PAIR } from "../effective/pair.js";
import { boundary, type Column, type End, grow } from "../environments.js";
import { Formula } from "../formula.js";
import { Slots } from "../ownership.js";

const project = new Formula(
  {
    left: ["left", "a"],
    first: ["a", "site", "k"],
    second: ["k", "next", "b"],
    right: ["b", "right"],
  },
  PAIR,
  [
    ["left", "first"],
    ["second", "right"],
  ],
);

/** The overlap of a fixed state with one that changes at a moving pair of sites. Bond `i` lies on the left of site `i`. */
export class Overlap {
  readonly #left = new Slots();
  readonly #right = new Slots();
  readonly #fixed: readonly UniTensor[];
  readonly #moving: Slots;

  /** Takes over the fixed tensors. */
  constructor(fixed: readonly UniTensor[], moving: Slots) {
    this.#fixed = fixed;
    this.#moving = moving;
  }

  /** Makes the environments for the pair at the left end. */
  start(): void {
    const { length } = this.#fixed;
    this.#left.set(0, boundary("left", this.#column(0)));
    this.#right.set(length, boundary("right", this.#column(length - 1)));
    for (let site = length - 1; site > 1; site--) this.absorb("right", site);
  }

  /** Takes a site into the environment from `end`, and frees the one that it makes stale. */
  absorb(end: End, site: number): void {
    const column = this.#column(site);
    if (end === "left") {
      this.#left.set(site + 1, grow(end, this.#left.get(site), column));
      if (site + 2 < this.#fixed.length) this.#right.delete(site + 2);
    } else {
      this.#right.set(site, grow(end, this.#right.get(site + 1), column));
      if (site > 1) this.#left.delete(site - 1);
    }
  }

  /** The pair of sites whose inner product with any other at `i` gives the overlap of the whole states. */
  projection(i: number): UniTensor {
    return project.contract({
      left: this.#left.get(i),
      first: this.#fixed[i],
      second: this.#fixed[i + 1],
      right: this.#right.get(i + 2),
    });
  }

  [Symbol.dispose](): void {
    for (const held of [this.#left, this.#right, ...this.#fixed]) held[Symbol.dispose]();
  }

  #column(site: number): Column {
    return { bra: this.#moving.get(site), ket: this.#fixed[site] };
  }
}
