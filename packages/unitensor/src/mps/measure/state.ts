import { detachedScope } from "@unitensor/core-storage";
import {
  checkArray,
  checkNoOptions,
  checkOptions,
  describe,
} from "@unitensor/core-storage/validation";
import { type Complex, scope } from "@unitensor/core-tensor";
import { repeated } from "../../linalg/truncation.js";
import { wrapped } from "../../models/chain.js";
import { ModelError } from "../../models/errors.js";
import { tensorOperatorOf } from "../../models/short-forms.js";
import type { Site } from "../../models/site.js";
import { type Extent, parseTerm, type Term } from "../../models/terms.js";
import { plus, scaled } from "../../runtime/complex.js";
import { memoized } from "../../runtime/memo.js";
import { statesOf } from "../../structure/space.js";
import { type Charge, hasSpin, spinOf } from "../../symmetry/symmetry.js";
import { SiteTensors } from "../site-tensors.js";
import { totalCharge } from "../states/canonical.js";
import { correlator, expectationOfSum, type Field, MISSING } from "./products.js";
import type { SchmidtForm } from "./schmidt-form.js";

export interface CorrelationOptions {
  /** The sites of the first operator. All if left out. */
  readonly rows?: readonly number[];
  /** The sites of the second. All if left out. */
  readonly columns?: readonly number[];
}

/** The Schmidt values that leave one charge on the left of a bond. */
export interface SchmidtSector {
  readonly charge: Charge;
  /** Descending. Over all sectors, their squares add up to 1. With `S`, each stands for 2j + 1 equal ones. */
  readonly values: number[];
}

/** The measurements that finite and infinite states share. All are divided by the squared norm. */
export abstract class State extends SiteTensors {
  /** @internal */
  abstract readonly extent: Extent;
  /** Made for the first measurement, and kept on the CPU, where it needs no disposal. */
  #form: SchmidtForm | undefined;

  /** The expectation value of an operator on every site. It is NaN on a site that has no such operator. */
  local(name: string): Complex[] {
    const op = "local";
    checkNoOptions(op, arguments, 1);
    const sites = this.#allSites();
    this.chain.checkMeasurable(op, [name]);
    const field = this.#field(op, name, sites);
    return sites.map((site) => (field.has(site) ? this.expectationOf(op, [name, site]) : MISSING));
  }

  /**
   * The expectation values of `a` on one site times `b` on another, by the site of `a` and then that of `b`. Each
   * row costs about as much as one pass along the chain.
   */
  correlations(a: string, b: string, options: CorrelationOptions = {}): Complex[][] {
    const op = "correlations";
    checkOptions(op, options, ["rows", "columns"]);
    const { rows = this.#allSites(), columns = this.#allSites() } = options;
    for (const sites of [rows, columns]) this.#checkSites(op, sites);
    this.chain.checkMeasurable(op, [a, b]);
    const [first, second] = [this.#field(op, a, rows), this.#field(op, b, columns)];
    const areAlike =
      new Set([...first.values(), ...second.values()].map(({ isOdd }) => isOdd)).size < 2;
    const apart = areAlike ? this.#correlator(op, a, first, second) : undefined;
    return rows.map((i) =>
      columns.map((j) => {
        if (!first.has(i) || !second.has(j)) return MISSING;
        return apart && i !== j ? apart(i, j) : this.expectationOf(op, [a, i, b, j]);
      }),
    );
  }

  /** The von Neumann entropy of the sites before site `count`, with the natural logarithm. In a multiplet, it is that of their density matrix averaged over its members. */
  entropy(count: number): number {
    checkNoOptions("entropy", arguments, 1);
    const entropy = this.#spectrum("entropy", count)
      .flatMap(({ charge, values }) => [
        ...repeated(Float64Array.from(values), spinOf(this.chain.symmetries, charge) + 1),
      ])
      .map((value) => value * value)
      .sort((a, b) => a - b)
      .reduce((sum, weight) => (weight > 0 ? sum - weight * Math.log(weight) : sum), 0);
    return Math.max(entropy, 0);
  }

  /** The Schmidt values of the same cut, by ascending charge of the sites before it. */
  spectrum(count: number): SchmidtSector[] {
    checkNoOptions("spectrum", arguments, 1);
    return this.#spectrum("spectrum", count);
  }

  override dispose(): void {
    this.#form = undefined;
    super.dispose();
  }

  /** @internal */
  schmidtForm(op: string): SchmidtForm {
    this.#form ??= detachedScope(() => this.findSchmidtForm(op));
    return this.#form;
  }

  /** @internal */
  protected abstract findSchmidtForm(op: string): SchmidtForm;

  /** @internal */
  protected expectationOf(op: string, term: Term): Complex {
    const products = parseTerm(op, this.chain, term, undefined, this.extent);
    return expectationOfSum(op, this.chain, this.schmidtForm(op), products);
  }

  #allSites(): number[] {
    return Array.from({ length: this.length }, (_, site) => site);
  }

  #checkSites(op: string, sites: readonly number[]): void {
    checkArray(op, "a list of sites", sites);
    for (const site of sites) parseTerm(op, this.chain, ["Id", site], undefined, this.extent);
  }

  #field(op: string, name: string, sites: readonly number[]): Field {
    const { chain } = this;
    const form = chain.shortForm(name);
    const localOf = memoized((site: Site) =>
      form ? tensorOperatorOf(op, site, form) : site.operator(op, name),
    );
    const having = sites.filter((site) => chain.hasOperator(name, site));
    return new Map(having.map((site) => [site, localOf(chain.site(site))]));
  }

  /** As `correlator`, where the first field has this `name`, which may be a short form. */
  #correlator(op: string, name: string, a: Field, b: Field): (i: number, j: number) => Complex {
    const { chain } = this;
    const [form, short] = [this.schmidtForm(op), chain.shortForm(name)];
    if (short === undefined) return correlator(chain, form, a, b);
    if (hasSpin(chain.symmetries)) {
      const coupled = correlator(chain, form, a, b);
      return (i, j) => scaled(coupled(i, j), short.scale);
    }
    const parts = short.products.map(([, first, second]) =>
      correlator(
        chain,
        form,
        this.#field(op, first, [...a.keys()]),
        this.#field(op, second, [...b.keys()]),
      ),
    );
    return (i, j) => parts.map((part, k) => scaled(part(i, j), short.products[k][0])).reduce(plus);
  }

  #spectrum(op: string, count: number): SchmidtSector[] {
    const { length, extent } = this;
    if (!Number.isInteger(count) || (extent === "finite" && (count < 0 || count > length))) {
      throw new ModelError(
        "SITE_OUT_OF_RANGE",
        `${op}: the number of sites is ${describe(count)}, but must be an integer from 0 to ${length}.`,
      );
    }
    const { tensors, diagonals } = this.schmidtForm(op);
    const diagonal = diagonals[wrapped(count, length)];
    if (diagonal === undefined) {
      const charge = count === 0 ? tensors[0].bonds[0].sectors[0].charge : totalCharge(tensors);
      return [
        { charge: [...charge], values: [(spinOf(this.chain.symmetries, charge) + 1) ** -0.5] },
      ];
    }
    const values = scope(() => diagonal.diagonal().toArray()) as number[];
    const firsts = statesOf(diagonal.bonds[0].space);
    return diagonal.bonds[0].space.sectors.map(({ charge }, sector) => ({
      charge: [...charge],
      values: firsts[sector].map((state) => values[state]),
    }));
  }
}
