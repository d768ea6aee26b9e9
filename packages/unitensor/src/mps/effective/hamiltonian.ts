/** An MPO, arranged for the algorithms that sweep: see `SiteOperator`. */
import { type Device, scope } from "@unitensor/core-tensor";
import type { Extent } from "../../models/terms.js";
import type { UniTensor } from "../../tensor/unitensor.js";
import { boundary, type End } from "../environments.js";
import { disposeAll, mapTensors } from "../ownership.js";
import { type Edge, type Facing, facing } from "./flank.js";
import { type PairOperator, pairOperator } from "./pair.js";
import { blocksOf, isSumOfTerms } from "./site-operator.js";

export class Hamiltonian {
  readonly device: Device;
  readonly sites: readonly Readonly<Record<End, Facing>>[];
  readonly pairs: readonly PairOperator[];
  /** Whether any term reaches past a pair of neighbours, or may do so. */
  readonly hasLongTerms: boolean;
  /** Given for an MPO of no known form, all of whose channels are open, also at the ends. */
  readonly #ends: Readonly<Record<End, UniTensor>> | undefined;

  /** The tensors are on the CPU. Those of an infinite chain are a sum of terms. */
  constructor(tensors: readonly UniTensor[], device: Device, extent: Extent = "finite") {
    const last = tensors.length - 1;
    const hasForm = extent === "infinite" || isSumOfTerms(tensors);
    const parts = scope(() => {
      const blocks = tensors.map((tensor) => (hasForm ? blocksOf(tensor) : { passing: tensor }));
      const onHost = {
        sites: blocks.map((site) => ({ left: facing("left", site), right: facing("right", site) })),
        pairs: blocks
          .slice(1)
          .map((_, i) => pairOperator(blocks.slice(i, i + 2), tensors.slice(i, i + 2))),
        ends: hasForm ? undefined : { left: tensors[0], right: tensors[last] },
      };
      return mapTensors(onHost, (tensor) => tensor.to(device));
    });
    this.device = device;
    this.sites = parts.sites;
    this.pairs = parts.pairs;
    this.hasLongTerms = parts.sites.some(({ left }) => left.passing !== undefined);
    this.#ends = parts.ends;
  }

  /** The edge of no sites, beyond the state's tensor at that end. */
  boundary(end: End, ket: UniTensor): Edge {
    return { open: this.#ends && boundary(end, { bra: ket, operator: this.#ends[end], ket }) };
  }

  [Symbol.dispose](): void {
    disposeAll([this.sites, this.pairs, this.#ends]);
  }
}
