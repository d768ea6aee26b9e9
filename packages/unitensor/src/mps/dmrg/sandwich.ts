import type { UniTensor } from "../../unitensor.js";
import { boundary, type Column, type End, grow } from "../environments.js";

/** Tensors by position, each of which is disposed of when another takes its place. */
export class Slots {
  readonly #tensors = new Map<number, UniTensor>();

  get(i: number): UniTensor {
    return this.#tensors.get(i) as UniTensor;
  }

  set(i: number, tensor: UniTensor): void {
    this.delete(i);
    this.#tensors.set(i, tensor);
  }

  delete(i: number): void {
    this.#tensors.get(i)?.dispose();
    this.#tensors.delete(i);
  }

  [Symbol.dispose](): void {
    for (const i of this.#tensors.keys()) this.delete(i);
  }
}

/** The environments of a moving pair of sites. Bond `i` lies on the left of site `i`. */
export class Sandwich {
  readonly left: Slots = new Slots();
  readonly right: Slots = new Slots();
  readonly #length: number;
  readonly #columnAt: (site: number) => Column;

  constructor(length: number, columnAt: (site: number) => Column) {
    this.#length = length;
    this.#columnAt = columnAt;
  }

  /** Makes the environments for the pair at the left end. */
  start(): void {
    this.left.set(0, boundary("left", this.#columnAt(0)));
    this.right.set(this.#length, boundary("right", this.#columnAt(this.#length - 1)));
    for (let site = this.#length - 1; site > 1; site--) this.absorb("right", site);
  }

  /** Takes a site into the environment from `end`, and frees the one that it makes stale. */
  absorb(end: End, site: number): void {
    const column = this.#columnAt(site);
    if (end === "left") {
      this.left.set(site + 1, grow(end, this.left.get(site), column));
      if (site + 2 < this.#length) this.right.delete(site + 2);
    } else {
      this.right.set(site, grow(end, this.right.get(site + 1), column));
      if (site > 1) this.left.delete(site - 1);
    }
  }

  [Symbol.dispose](): void {
    this.left[Symbol.dispose]();
    this.right[Symbol.dispose]();
  }
}
