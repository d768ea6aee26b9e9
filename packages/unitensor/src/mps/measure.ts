/** Expectation values in a state that is in Schmidt form. */
import { type Complex, cpu, scope } from "@unitensor/core-tensor";
import { contract, inner } from "../contract.js";
import { chargeKey } from "../symmetry.js";
import type { UniTensor } from "../unitensor.js";
import type { RightCanonical } from "./canonical.js";
import { boundary, type Column, grow } from "./environments.js";
import { Formula } from "./formula.js";
import type { Chain } from "./model/chain.js";
import { type LocalMatrix, plus, product, times, ZERO } from "./model/complex.js";
import type { Product } from "./model/terms.js";

const applyLocal = new Formula({ operator: ["site", "s"], ket: ["left", "s", "right"] }, [
  "left",
  "site",
  "right",
]);
const extend = new Formula({ edge: ["left", "a"], ket: ["a", "site", "right"] }, [
  "left",
  "site",
  "right",
]);
const close = new Formula({ bra: ["b'", "s", "a"], ket: ["a", "s", "b"] }, ["b'", "b"]);

/**
 * A product of operators, contracted with the state from its first site up to `site`. It is held
 * as one ket for each charge that the operators may have added.
 */
class Walk {
  readonly #chain: Chain;
  readonly #tensors: readonly UniTensor[];
  readonly #site: number;
  readonly #bra: UniTensor;
  readonly #kets: readonly UniTensor[];

  private constructor(
    chain: Chain,
    tensors: readonly UniTensor[],
    site: number,
    bra: UniTensor,
    kets: readonly UniTensor[],
  ) {
    this.#chain = chain;
    this.#tensors = tensors;
    this.#site = site;
    this.#bra = bra;
    this.#kets = kets;
  }

  static from(chain: Chain, { tensors, diagonals }: RightCanonical, site: number): Walk {
    const centre =
      site === 0 ? tensors[0] : contract(diagonals[site], tensors[site]).relabel({ l: "left" });
    return new Walk(chain, tensors, site, centre, [centre]);
  }

  /** With one more operator on the current site. */
  apply(matrix: LocalMatrix): Walk {
    const byCharge = new Map<number | string, UniTensor>();
    for (const component of this.#chain.components(matrix)) {
      const operator = this.#chain.tensorOf(component, { dtype: this.#bra.dtype, device: cpu });
      for (const ket of this.#kets) {
        const image = applyLocal.contract({ operator, ket });
        const key = chargeKey(image.charge);
        byCharge.set(key, byCharge.get(key)?.add(image) ?? image);
      }
    }
    return new Walk(this.#chain, this.#tensors, this.#site, this.#bra, [...byCharge.values()]);
  }

  /** Moved right to `site`. */
  to(site: number): Walk {
    let [bra, kets] = [this.#bra, this.#kets];
    for (let i = this.#site + 1; i <= site; i++) {
      const dagger = bra.dagger();
      bra = this.#tensors[i];
      kets = kets.map((ket) =>
        extend.contract({ edge: close.contract({ bra: dagger, ket }), ket: bra }),
      );
    }
    return new Walk(this.#chain, this.#tensors, site, bra, kets);
  }

  get value(): Complex {
    return this.#kets.map((ket) => inner(this.#bra, ket).complexItem()).reduce(plus, ZERO);
  }
}

export function meanOfProduct(
  chain: Chain,
  form: RightCanonical,
  { coefficient, factors }: Product,
): Complex {
  if (factors.length === 0) return { ...coefficient };
  const walk = factors.reduce(
    (before, { site, matrix }) => before.to(site).apply(matrix),
    Walk.from(chain, form, factors[0].site),
  );
  return plus(ZERO, times(coefficient, walk.value));
}

/** The means of `a` on site i times `b` on site j, by i and then j, with one walk for each row. */
export function correlationMatrix(
  chain: Chain,
  form: RightCanonical,
  a: LocalMatrix,
  b: LocalMatrix,
): Complex[][] {
  const matrix: Complex[][] = form.tensors.map(() => []);
  for (let i = 0; i < chain.length; i++) {
    const start = Walk.from(chain, form, i);
    matrix[i][i] = start.apply(product(a, b)).value;
    let [forward, backward] = [start.apply(a), start.apply(b)];
    for (let j = i + 1; j < chain.length; j++) {
      forward = forward.to(j);
      matrix[i][j] = forward.apply(b).value;
      if (a !== b) backward = backward.to(j);
      matrix[j][i] = a === b ? matrix[i][j] : backward.apply(a).value;
    }
  }
  return matrix;
}

export function meanOfMpo({ tensors }: RightCanonical, operators: readonly UniTensor[]): Complex {
  return scope(() => {
    const columns = tensors.map(
      (ket, i): Column => ({ bra: ket, operator: operators[i].to(cpu), ket }),
    );
    const edge = columns.reduce(
      (before, column) => {
        using used = before;
        return grow("left", used, column);
      },
      boundary("left", columns[0]),
    );
    const last = boundary("right", columns[columns.length - 1]).relabel({
      0: "b",
      1: "w",
      2: "b'",
    });
    return contract(edge, last).complexItem();
  });
}

/** The von Neumann entropy of normalised Schmidt values. */
export function entropyOf(spectrum: readonly number[]): number {
  const entropy = spectrum.reduceRight(
    (sum, value) => (value * value > 0 ? sum - value * value * Math.log(value * value) : sum),
    0,
  );
  return Math.max(entropy, 0);
}
