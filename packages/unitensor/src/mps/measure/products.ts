/** The means of products of operators, in a state that is in Schmidt form. Past its ends, that repeats. */
import { type Complex, cpu, scope } from "@unitensor/core-tensor";
import { type Chain, wrapped } from "../../models/chain.js";
import type { Local } from "../../models/site.js";
import { isOddProduct, type Product, withStrings } from "../../models/terms.js";
import { conjugate, type LocalMatrix, plus, scaled, times, ZERO } from "../../runtime/complex.js";
import { chargeKey } from "../../symmetry/symmetry.js";
import { inner } from "../../tensor/contract.js";
import type { UniTensor } from "../../tensor/unitensor.js";
import { Formula } from "../formula.js";
import { applyLocal } from "../states/arithmetic.js";
import { type SchmidtForm, timesMatrix } from "../states/canonical.js";

/** Stands for the mean of an operator on a site that does not have it. */
export const MISSING: Complex = Object.freeze({ re: Number.NaN, im: Number.NaN });

const transfer = new Formula(
  { bra: ["left", "s", "a"], ket: ["a", "s", "b"], next: ["b", "site", "right"] },
  ["left", "site", "right"],
);

/**
 * A product of operators, contracted with the state from its first site up to the current one. It is
 * held as one ket for each charge that the operators may have added, and belongs in a `using`.
 */
class Walk {
  readonly #chain: Chain;
  readonly #tensors: readonly UniTensor[];
  #site: number;
  #bra: UniTensor;
  #kets: UniTensor[];

  constructor(chain: Chain, { tensors, diagonals }: SchmidtForm, site: number) {
    const place = wrapped(site, tensors.length);
    const [tensor, values] = [tensors[place], diagonals[place]];
    this.#chain = chain;
    this.#tensors = tensors;
    this.#site = site;
    this.#bra = values ? timesMatrix("left", values, tensor) : tensor.to(cpu);
    this.#kets = [this.#bra.to(cpu)];
  }

  /** Puts one more operator on the current site. */
  apply(matrix: LocalMatrix): void {
    if (matrix !== this.#chain.site(this.#site).identity) this.#replace(this.#images(matrix));
  }

  /** Moves right. */
  moveTo(site: number): void {
    for (; this.#site < site; this.#site++) {
      using bra = this.#bra.dagger();
      const next = this.#tensors[wrapped(this.#site + 1, this.#tensors.length)];
      this.#replace(this.#kets.map((ket) => transfer.contract({ bra, ket, next })));
      this.#bra.dispose();
      this.#bra = next.to(cpu);
    }
  }

  /** The mean, with one more operator on the current site. */
  valueWith(matrix: LocalMatrix): Complex {
    return scope(() =>
      this.#images(matrix)
        .map((ket) => inner(this.#bra, ket).complexItem())
        .reduce(plus, ZERO),
    );
  }

  [Symbol.dispose](): void {
    this.#replace([]);
    this.#bra.dispose();
  }

  #images(matrix: LocalMatrix): UniTensor[] {
    const site = this.#chain.site(this.#site);
    return scope(() => {
      const byCharge = new Map<number | string, UniTensor>();
      for (const component of site.components(matrix)) {
        const operator = site.tensorOf(component, { dtype: this.#bra.dtype, device: cpu });
        for (const ket of this.#kets) {
          const image = applyLocal.contract({ operator, ket });
          const key = chargeKey(image.charge);
          byCharge.set(key, byCharge.get(key)?.add(image) ?? image);
        }
      }
      return [...byCharge.values()];
    });
  }

  #replace(kets: UniTensor[]): void {
    for (const ket of this.#kets) ket.dispose();
    this.#kets = kets;
  }
}

export function expectationOfProduct(chain: Chain, form: SchmidtForm, term: Product): Complex {
  // The string of an odd product has no end on an infinite chain.
  if (form.diagonals[0] && isOddProduct(term)) return { ...ZERO };
  const factors = withStrings(chain, term);
  const last = factors.pop();
  if (last === undefined) return { ...term.coefficient };
  using walk = new Walk(chain, form, (factors[0] ?? last).site);
  for (const { site, matrix } of factors) {
    walk.moveTo(site);
    walk.apply(matrix);
  }
  walk.moveTo(last.site);
  return plus(ZERO, times(term.coefficient, walk.valueWith(last.matrix)));
}

/** An operator on each site that has it. All are fermionic, or none is. */
export type Field = ReadonlyMap<number, Local>;

/** For each site i of `a`, and each later one j of `b`, the mean of a(i) b(j). One walk serves each i. */
function rightwards(chain: Chain, form: SchmidtForm, a: Field, b: Field): Map<string, Complex> {
  const means = new Map<string, Complex>();
  const ends = [...b].sort(([i], [j]) => i - j);
  for (const [i, { matrix, isOdd }] of a) {
    using walk = new Walk(chain, form, i);
    walk.apply(chain.site(i).product(matrix, isOdd ? chain.site(i).sign : chain.site(i).identity));
    let site = i;
    for (const [j, last] of ends.filter(([end]) => end > i)) {
      for (; site < j; site++) {
        if (isOdd && site > i) walk.apply(chain.site(site).sign);
        walk.moveTo(site + 1);
      }
      means.set(`${i} ${j}`, walk.valueWith(last.matrix));
    }
  }
  return means;
}

/** The mean of a(i) b(j) for any two different sites of the fields, which are both fermionic or both not. */
export function correlator(
  chain: Chain,
  form: SchmidtForm,
  a: Field,
  b: Field,
): (i: number, j: number) => Complex {
  const matches = (partnerOf: (site: number, matrix: LocalMatrix) => LocalMatrix): boolean =>
    a.size === b.size &&
    [...a].every(
      ([site, { matrix }]) =>
        JSON.stringify(partnerOf(site, matrix)) === JSON.stringify(b.get(site)?.matrix),
    );
  const areAdjoint = matches((site, matrix) => chain.site(site).adjoint(matrix));
  const forward = rightwards(chain, form, a, b);
  const backward =
    areAdjoint || matches((_, matrix) => matrix) ? forward : rightwards(chain, form, b, a);
  return (i, j) => {
    if (i < j) return forward.get(`${i} ${j}`) as Complex;
    const mirrored = backward.get(`${j} ${i}`) as Complex;
    return plus(
      ZERO,
      areAdjoint ? conjugate(mirrored) : scaled(mirrored, a.get(i)?.isOdd ? -1 : 1),
    );
  };
}
