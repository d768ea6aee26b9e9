/** Canonical forms of a state's tensors, which are on the CPU. */

import { full, NumericalError, scope } from "@unitensor/core-tensor";
import type { MemoryBudget } from "@unitensor/core-tensor/blocks";
import { zeroNorm } from "../../errors.js";
import { svd } from "../../linalg/svd.js";
import { lq, qr } from "../../linalg/triangular.js";
import type { Truncation } from "../../linalg/truncation.js";
import { contract } from "../../network/contract.js";
import { Network } from "../../network/network.js";
import { Bond } from "../../structure/bond.js";
import { countMultiplets } from "../../structure/space.js";
import { Structure } from "../../structure/structure.js";
import { addCharges, type Charge, isZeroCharge, zeroCharge } from "../../symmetry/symmetry.js";
import { budgetOf, inScratch } from "../../tensor/scratch.js";
import { type UniTensor, wrap } from "../../tensor/unitensor.js";
import type { End } from "../sectors/basis.js";

export const MPS_LEGS = { left: "in", site: "in", right: "out" } as const;
/** Singular values of a normalised state that are smaller than this are rounding errors. */
export const NEGLIGIBLE = 1e-14;

const output = Object.keys(MPS_LEGS);
/**
 *     left:  ── matrix ── tensor ──      right:  ── tensor ── matrix ──
 *                           │                         │
 */
const matrixAt = {
  left: new Network({ tensors: { matrix: ["left", "k"], tensor: ["k", "site", "right"] }, output }),
  right: new Network({
    tensors: { tensor: ["left", "site", "k"], matrix: ["k", "right"] },
    output,
  }),
};

/** The incoming bond with a single state, which has this charge. */
export function unitBond(symmetries: Bond["symmetries"], charge = zeroCharge(symmetries)): Bond {
  return new Bond("in", symmetries, [{ charge, dim: 1 }]);
}

/** The tensor whose only entry is 1, or the identity between two single multiplets, with the dtype and device of `sample`. */
export function unitTensor(
  bonds: readonly Bond[],
  { symmetries, dtype, device }: UniTensor,
): UniTensor {
  const charge = bonds.reduce(
    (sum, { sectors, sign }) => addCharges(symmetries, sum, sectors[0].charge, sign),
    zeroCharge(symmetries),
  );
  const labels = bonds.map((_, axis) => String(axis));
  const structure = Structure.of("contract", symmetries, bonds, charge);
  return wrap({ labels, structure, data: full([1], Math.sqrt(bonds[0].dim), { dtype, device }) });
}

/** A site's tensor, times a matrix on the leg at one end. */
export function timesMatrix(end: End, matrix: UniTensor, tensor: UniTensor): UniTensor {
  return matrixAt[end].contract({ matrix, tensor });
}

/** A site's tensor as an isometry from one end, and the matrix that is left on its other side. */
export function orthogonalize(
  end: End,
  tensor: UniTensor,
): { isometry: UniTensor; matrix: UniTensor } {
  return scope(() => {
    if (end === "left") {
      const { q, r } = qr(tensor, { left: ["left", "site"], label: "k" });
      return { isometry: q.relabel({ k: "right" }), matrix: r.relabel({ k: "left" }) };
    }
    const { l, q } = lq(tensor, { left: ["left"], label: "k" });
    return { isometry: q.relabel({ k: "left" }), matrix: l.relabel({ k: "right" }) };
  });
}

/** The sum of the charges of all sites, or what an operator adds to it. The legs are in their usual order. */
export function totalCharge(tensors: readonly Pick<UniTensor, "bonds" | "charge">[]): Charge {
  const [first, last] = [tensors[0].bonds[0], tensors[tensors.length - 1].bonds.at(-1) as Bond];
  const { symmetries } = first;
  const ends = addCharges(symmetries, last.sectors[0].charge, first.sectors[0].charge, -1);
  return tensors.reduce((sum, { charge }) => addCharges(symmetries, sum, charge), ends);
}

/**
 * A state as tensors of norm 1 and the logarithm of its scale, so that the norm of a long chain cannot
 * overflow. Outside a range of sites, the tensors are isometries. It belongs in a `scope`.
 */
export class MixedCanonical {
  readonly tensors: UniTensor[];
  logNorm = 0;
  readonly #op: string;
  /** That of tensors in a scratch file, to which the new ones go too. */
  readonly #budget: MemoryBudget | undefined;
  #first: number;
  #last: number;

  /** Takes over the tensors. `centre` is the orthogonality centre, if that is known. */
  constructor(op: string, tensors: readonly UniTensor[], centre?: number) {
    this.#op = op;
    this.tensors = [...tensors];
    this.#budget = budgetOf(tensors);
    [this.#first, this.#last] = [centre ?? 0, centre ?? tensors.length - 1];
    for (let i = this.#first; i <= this.#last; i++)
      this.replace(i, tensors[i].to(tensors[i].device));
  }

  /** Takes over a tensor, which need not be an isometry. */
  replace(i: number, tensor: UniTensor): void {
    using given = tensor;
    const norm = scope(() => given.norm().item());
    if (norm === 0) throw zeroNorm(this.#op, "the state");
    this.#put(
      i,
      scope(() => given.div(norm)),
    );
    this.logNorm += Math.log(norm);
    [this.#first, this.#last] = [Math.min(this.#first, i), Math.max(this.#last, i)];
  }

  /** Moves the orthogonality centre to a site, so that all other tensors are isometries. */
  centreOn(site: number): this {
    while (this.#first < site)
      this.#shift("left", orthogonalize("left", this.tensors[this.#first]));
    while (this.#last > site)
      this.#shift("right", orthogonalize("right", this.tensors[this.#last]));
    return this;
  }

  /** Truncates the bonds between two sites, and ends with the orthogonality centre on the first. Returns the discarded weight. */
  truncate(first: number, last: number, truncate: Truncation): number {
    this.centreOn(last);
    let total = 0;
    for (let i = last; i > first; i--) {
      const { discardedWeight, ...parts } = scope(() => {
        const { u, s, vh, discardedWeight } = svd(this.tensors[i], {
          left: ["left"],
          labels: ["l", "r"],
          truncate,
        });
        const matrix: UniTensor = contract(u, s).relabel({ r: "right" });
        return { isometry: vh.relabel({ r: "left" }), matrix, discardedWeight };
      });
      this.#shift("right", parts);
      total += discardedWeight * (1 - total);
    }
    return total;
  }

  /** Gives every tensor the charge zero, and every bond the charge of the sites on its left. */
  standardise(): this {
    const { tensors } = this;
    const [{ symmetries }, last] = [tensors[0], tensors.length - 1];
    const end = unitBond(symmetries, totalCharge(tensors)).flip();
    const opening = unitTensor([unitBond(symmetries), tensors[0].bond("left").flip()], tensors[0]);
    this.replace(0, timesMatrix("left", opening, tensors[0]));
    this.centreOn(last);
    const closing = unitTensor([tensors[last].bond("right").flip(), end], tensors[last]);
    this.replace(last, timesMatrix("right", closing, tensors[last]));
    return this;
  }

  /** The tensors with the norm put back, on the orthogonality centre, which must be a single site. */
  withNorm(): UniTensor[] {
    const centre = this.tensors[this.#first].scale(Math.exp(this.logNorm));
    const norm = centre.norm().item();
    if (norm > 0 && norm < Infinity) return this.tensors.with(this.#first, centre);
    throw new NumericalError(
      "NOT_FINITE",
      `${this.#op}: the norm of the state is exp(${this.logNorm.toPrecision(4)}), which no one tensor can hold. Call normalized() first.`,
    );
  }

  #put(i: number, tensor: UniTensor): void {
    this.tensors[i].dispose();
    this.tensors[i] = inScratch(this.#budget, tensor);
  }

  /** Leaves an isometry at one end of the range, and moves the matrix inwards. */
  #shift(end: End, parts: { isometry: UniTensor; matrix: UniTensor }): void {
    using matrix = parts.matrix;
    const [site, next] = end === "left" ? [this.#first, ++this.#first] : [this.#last, --this.#last];
    this.#put(site, parts.isometry);
    this.replace(
      next,
      scope(() => timesMatrix(end, matrix, this.tensors[next])),
    );
  }
}

/** Takes over the tensors. The result is normalised, with its orthogonality centre on the first site. */
export function rightCanonical(
  op: string,
  tensors: readonly UniTensor[],
): { tensors: UniTensor[]; logNorm: number } {
  return scope(() => {
    const form = new MixedCanonical(op, tensors);
    // The normalised tensors of a product state are isometries already, and those of a fusion path but for a factor.
    const isProduct = form.tensors.every(
      (site) => countMultiplets(site.bonds[0].space) === 1 && isZeroCharge(site.charge),
    );
    if (!isProduct) return { tensors: form.centreOn(0).tensors, logNorm: form.logNorm };
    const factors = form.tensors.map(({ shape }) => Math.sqrt(shape[0]));
    return {
      tensors: form.tensors.map((site, i) => (factors[i] === 1 ? site : site.scale(factors[i]))),
      logNorm: factors.reduce((sum, factor) => sum - Math.log(factor), form.logNorm),
    };
  });
}
