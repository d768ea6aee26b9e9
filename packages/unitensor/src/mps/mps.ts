import { detachedScope } from "@unitensor/core-storage";
import { checkArray, describe } from "@unitensor/core-storage/validation";
import { type Complex, cpu, type Device, scope, tensor } from "@unitensor/core-tensor";
import { Bond } from "../bond.js";
import { addCharges, zeroCharge } from "../symmetry.js";
import { UniTensor } from "../unitensor.js";
import { type RightCanonical, schmidtForm } from "./canonical.js";
import { ModelError } from "./errors.js";
import { entropyOf, meanOfMpo, meanOfProduct } from "./measure.js";
import { type Chain, checkChain, checkSameChain, defaultTarget } from "./model/chain.js";
import { parseTerm, type Term } from "./model/terms.js";
import { Mpo } from "./mpo.js";
import {
  checkSameDevice,
  checkSiteTensors,
  moveAll,
  readAll,
  SiteTensors,
  tensorsOf,
} from "./site-tensors.js";

const LEGS = { left: "in", site: "in", right: "out" } as const;

/**
 * A matrix product state, which need not be normalised. Each tensor has the legs `left` (in),
 * `site` (in) and `right` (out).
 */
export class Mps extends SiteTensors {
  /** Made for the first measurement, and kept on the CPU, where it needs no disposal. */
  #schmidtForm: RightCanonical | undefined;

  private constructor(chain: Chain, tensors: readonly UniTensor[]) {
    super(chain, tensors);
  }

  /**
   * The product of the named states, one for each site, on the default device. It fixes the values
   * of the conserved quantities.
   */
  static product(chain: Chain, states: readonly string[]): Mps {
    const op = "Mps.product";
    checkChain(op, chain);
    checkArray(op, "the states", states);
    if (states.length !== chain.length) {
      throw new ModelError(
        "CHAIN_MISMATCH",
        `${op}: there are ${states.length} states for ${chain.length} sites. Name one for each.`,
      );
    }
    const { symmetries } = chain;
    const { dtype, device } = defaultTarget();
    let left = new Bond("in", symmetries, [{ charge: zeroCharge(symmetries), dim: 1 }]);
    const tensorAt = (name: string, site: number): UniTensor => {
      const state = chain.state(op, name, site);
      const charge = addCharges(symmetries, left.sectors[0].charge, chain.chargeOf(state));
      const bonds = [left, chain.bond(site), new Bond("out", symmetries, [{ charge, dim: 1 }])];
      left = bonds[2].flip();
      const amplitudes = [chain.type.states.map((_, i) => [i === state ? 1 : 0])];
      return UniTensor.from(tensor(amplitudes, { dtype, device: cpu }), {
        labels: Object.keys(LEGS),
        bonds,
        device,
      });
    };
    return scope(() => new Mps(chain, Array.from(states, tensorAt)));
  }

  /**
   * A state from a tensor for each site, with its legs in any order. The two end legs have
   * dimension 1. Legs without a direction take the usual ones.
   */
  static fromTensors(chain: Chain, tensors: readonly UniTensor[]): Mps {
    return new Mps(chain, checkSiteTensors("Mps.fromTensors", chain, tensors, LEGS));
  }

  /**
   * The expectation value of a term or an MPO, divided by the squared norm.
   *
   * @example
   * state.expect(["Sz", 3, "Sz", 7]).re;
   */
  expect(observable: Term | Mpo): Complex {
    const op = "expect";
    if (!(observable instanceof Mpo)) {
      const term = parseTerm(op, this.chain, observable);
      return meanOfProduct(this.chain, this.schmidtForm(op), term);
    }
    checkSameChain(op, this.chain, observable.chain, ["the state", "the operator"]);
    checkSameDevice(op, this.device, observable.device, ["the state", "the operator"]);
    return meanOfMpo(this.schmidtForm(op), tensorsOf(observable));
  }

  /** The von Neumann entropy of the first `count` sites, with the natural logarithm. */
  entropy(count: number): number {
    if (!Number.isInteger(count) || count < 0 || count > this.length) {
      throw new ModelError(
        "SITE_OUT_OF_RANGE",
        `entropy: the number of sites is ${describe(count)}, but must be an integer from 0 to ${this.length}.`,
      );
    }
    return entropyOf(this.schmidtForm("entropy").spectra[count] ?? []);
  }

  to(device: Device): Mps {
    return new Mps(this.chain, moveAll(this, device));
  }

  /** This state on the CPU, from any device. Measuring needs it where a device cannot be read at once. */
  async read(): Promise<Mps> {
    return new Mps(this.chain, await readAll(this));
  }

  override dispose(): void {
    this.#schmidtForm = undefined;
    super.dispose();
  }

  /** @internal */
  schmidtForm(op: string): RightCanonical {
    this.#schmidtForm ??= detachedScope(() => schmidtForm(op, moveAll(this, cpu)));
    return this.#schmidtForm;
  }
}
