/** The expectation values of products of operators, in a state that is in Schmidt form. Past its ends, that repeats. */
import { type Complex, scope, type Tensor, vecdot } from "@unitensor/core-tensor";
import type { WorkBuffer, Workspace } from "@unitensor/core-tensor/blocks";
import { type Chain, wrapped } from "../../models/chain.js";
import type { Local } from "../../models/site.js";
import { isOddProduct, type Product, withStrings } from "../../models/terms.js";
import {
  conjugate,
  type LocalMatrix,
  nonZeroEntries,
  plus,
  scaled,
  times,
  ZERO,
} from "../../runtime/complex.js";
import {
  addCharges,
  type Charge,
  compareLists,
  isZeroCharge,
  zeroCharge,
} from "../../symmetry/symmetry.js";
import { enlarge } from "../effective/enlarge.js";
import { boundary, type Environment, extend } from "../effective/environments.js";
import { imagesOf } from "../effective/expansion.js";
import { JordanTensor } from "../mpo/jordan.js";
import { matrixOf, type SiteMatrix } from "../sectors/sites.js";
import { type SchmidtForm, timesMatrix } from "../states/canonical.js";
import { measuringWorkspace } from "./expectation.js";

/** Stands for the expectation value of an operator on a site that does not have it. */
export const MISSING: Complex = Object.freeze({ re: Number.NaN, im: Number.NaN });

/**
 * The left environment of a product of operators, from its first site up to the current one. It has a channel
 * for each charge that the operators may have added. The tensors are isometries from the right, and so close it.
 *
 *     ┌─ Λ ─ B ─── B ─┐
 *     │      O     O  │
 *     └─ Λ ─ B† ── B†─┘
 */
class Walk {
  site: number;
  readonly #chain: Chain;
  readonly #tensors: SchmidtForm["tensors"];
  readonly #workspace: Workspace;
  #ket: SiteMatrix;
  #environment: Environment;
  #charges: Charge[];

  /** `matrices` are those that it will meet, but for Jordan-Wigner strings. */
  constructor(
    chain: Chain,
    { tensors, diagonals }: SchmidtForm,
    site: number,
    matrices: Iterable<LocalMatrix>,
  ) {
    const place = wrapped(site, tensors.length);
    const isComplex = [...new Set(matrices)].some((matrix) =>
      nonZeroEntries(matrix).some(({ value }) => value.im !== 0),
    );
    this.site = site;
    this.#chain = chain;
    this.#tensors = tensors;
    this.#workspace = measuringWorkspace([
      ...tensors.map(({ dtype }) => dtype),
      isComplex ? "complex64" : "float32",
    ]);
    using first = diagonals[place] && timesMatrix("left", diagonals[place], tensors[place]);
    this.#ket = matrixOf(this.#workspace, "left", first ?? tensors[place]);
    this.#environment = boundary(this.#ket);
    this.#charges = [zeroCharge(chain.symmetries)];
  }

  /** Puts an operator on the current site, and moves right. */
  pass(matrix: LocalMatrix = this.#chain.site(this.site).identity): void {
    using ket = this.#ket;
    const { operator, charges } = this.#tensorOf(matrix);
    this.#environment = extend(this.#environment, operator, ket, ket);
    this.#charges = charges;
    const next = this.#tensors[wrapped(++this.site, this.#tensors.length)];
    this.#ket = matrixOf(this.#workspace, "left", next);
  }

  /** The expectation value, with a last operator on the current site. */
  valueWith(matrix: LocalMatrix): Complex {
    const { operator, charges } = this.#tensorOf(matrix);
    const block = enlarge(this.#environment, operator, this.#ket.rows.leg);
    using _block = block.buffer;
    using buffer = this.#workspace.allocate();
    if (imagesOf(block, [charges.findIndex(isZeroCharge)], this.#ket, buffer).length === 0)
      return { ...ZERO };
    const flat = (source: WorkBuffer): Tensor => this.#workspace.download(source);
    return scope(() => vecdot(flat(this.#ket.buffer), flat(buffer)).complexItem());
  }

  [Symbol.dispose](): void {
    this.#workspace.dispose();
  }

  /** An operator as a tensor of an MPO, with the charges of the channels on its right. */
  #tensorOf(matrix: LocalMatrix): { operator: JordanTensor; charges: Charge[] } {
    const [{ symmetries }, site] = [this.#chain, this.#chain.site(this.site)];
    const charges: Charge[] = [];
    const entries = this.#charges.flatMap((before, left) =>
      nonZeroEntries(matrix).map(({ bra, ket, value }) => {
        const raised = addCharges(symmetries, before, site.charges[bra]);
        const after = addCharges(symmetries, raised, site.charges[ket], -1);
        const known = charges.findIndex((charge) => compareLists(charge, after) === 0);
        return { left, bra, ket, right: known < 0 ? charges.push(after) - 1 : known, value };
      }),
    );
    const dims = { left: this.#charges.length, site: matrix.length, right: charges.length };
    return { operator: new JordanTensor(entries, dims), charges };
  }
}

export function expectationOfProduct(chain: Chain, form: SchmidtForm, term: Product): Complex {
  // The string of an odd product has no end on an infinite chain.
  if (form.diagonals[0] && isOddProduct(term)) return { ...ZERO };
  const factors = withStrings(chain, term);
  const last = factors.pop();
  if (last === undefined) return { ...term.coefficient };
  const matrices = term.factors.map(({ matrix }) => matrix);
  using walk = new Walk(chain, form, (factors[0] ?? last).site, matrices);
  const onSite = new Map(factors.map(({ site, matrix }) => [site, matrix]));
  while (walk.site < last.site) walk.pass(onSite.get(walk.site));
  return plus(ZERO, times(term.coefficient, walk.valueWith(last.matrix)));
}

/** An operator on each site that has it. All are fermionic, or none is. */
export type Field = ReadonlyMap<number, Local>;

/** For each site i of `a`, and each later one j of `b`, the expectation value of a(i) b(j). One walk serves each i. */
function rightwards(chain: Chain, form: SchmidtForm, a: Field, b: Field): Map<string, Complex> {
  const values = new Map<string, Complex>();
  const ends = [...b].sort(([i], [j]) => i - j);
  for (const [i, { matrix, isOdd }] of a) {
    using walk = new Walk(chain, form, i, [matrix, ...ends.map(([, last]) => last.matrix)]);
    for (const [j, last] of ends.filter(([end]) => end > i)) {
      while (walk.site < j) {
        const site = chain.site(walk.site);
        const string = isOdd ? site.sign : site.identity;
        walk.pass(walk.site === i ? site.product(matrix, string) : string);
      }
      values.set(`${i} ${j}`, walk.valueWith(last.matrix));
    }
  }
  return values;
}

/** The expectation value of a(i) b(j) for any two different sites of the fields, which are both fermionic or both not. */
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
    const sign = a.get(i)?.isOdd ? -1 : 1;
    return plus(ZERO, areAdjoint ? conjugate(mirrored) : scaled(mirrored, sign));
  };
}
