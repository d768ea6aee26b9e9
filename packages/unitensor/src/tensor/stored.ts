/** The parts of a tensor whose data lie in a scratch file. */
import type { Tensor } from "@unitensor/core-tensor";
import type { StoredTensor } from "@unitensor/core-tensor/blocks";
import type { Structure } from "../structure/structure.js";
import type { Parts } from "./parts.js";

/** A spread of it has the labels and the structure alone. */
export class StoredParts implements Parts {
  readonly labels: readonly string[];
  readonly structure: Structure;
  readonly #stored: StoredTensor;

  constructor(like: Omit<Parts, "data">, stored: StoredTensor) {
    this.labels = like.labels;
    this.structure = like.structure;
    this.#stored = stored;
  }

  get stored(): StoredTensor {
    return this.#stored;
  }

  /** Read anew each time, and left to the current scope. */
  get data(): Tensor {
    return this.#stored.load();
  }
}
