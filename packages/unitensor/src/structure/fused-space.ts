import {
  addCharges,
  type Charge,
  chargeKey,
  compareLists,
  type Symmetry,
  zeroCharge,
} from "../symmetry/symmetry.js";
import { checkBlockCount } from "./blocks.js";
import type { Run, Sector, SignedSpace } from "./space.js";

type Totals = Map<number | string, Sector>;

/**
 * The product of several legs, whose charges count as those of the first. States ascend by charge,
 * then by each leg's run, and are row-major within one choice of runs. Runs serve where the given
 * sectors would not: two bonds that can be joined have the same ones.
 */
export class FusedSpace {
  /** Ascending. */
  readonly sectors: readonly Sector[];
  readonly #symmetries: readonly Symmetry[];
  readonly #legs: readonly SignedSpace[];
  /** For each axis, how many states of each charge the legs from there on have together. */
  readonly #totals: Totals[] = [];

  constructor(op: string, symmetries: readonly Symmetry[], legs: readonly SignedSpace[]) {
    this.#symmetries = symmetries;
    this.#legs = legs.map(({ space, sign }) => ({ space, sign: sign * legs[0].sign }));
    const zero = zeroCharge(symmetries);
    this.#totals[legs.length] = new Map([[chargeKey(zero), { charge: zero, dim: 1 }]]);
    for (let axis = legs.length - 1; axis >= 0; axis--) {
      const { space, sign } = this.#legs[axis];
      const totals: Totals = new Map();
      checkBlockCount(op, (this.#totals[axis + 1].size * space.sectors.length) / 4);
      for (const rest of this.#totals[axis + 1].values()) {
        for (const sector of space.sectors) {
          const charge = addCharges(symmetries, rest.charge, sector.charge, sign);
          const known = totals.get(chargeKey(charge))?.dim ?? 0;
          totals.set(chargeKey(charge), { charge, dim: known + sector.dim * rest.dim });
        }
      }
      this.#totals[axis] = totals;
    }
    this.sectors = [...this.#totals[0].values()].sort((a, b) => compareLists(a.charge, b.charge));
  }

  /** The charge of one run from each leg, and where their states begin among those of that charge. */
  place(runs: readonly Run[]): { charge: Charge; offset: number } {
    const symmetries = this.#symmetries;
    const charge = runs.reduce(
      (sum, run, axis) => addCharges(symmetries, sum, run.charge, this.#legs[axis].sign),
      zeroCharge(symmetries),
    );
    let [missing, offset, outer] = [charge, 0, 1];
    runs.forEach((chosen, axis) => {
      const { space, sign } = this.#legs[axis];
      for (const run of space.runs) {
        const rest = addCharges(symmetries, missing, run.charge, -sign);
        if (run.start === chosen.start) {
          missing = rest;
          break;
        }
        offset += outer * run.dim * (this.#totals[axis + 1].get(chargeKey(rest))?.dim ?? 0);
      }
      outer *= chosen.dim;
    });
    return { charge, offset };
  }
}
