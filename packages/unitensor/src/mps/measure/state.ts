import { detachedScope } from "@unitensor/core-storage";
import {
  checkArray,
  checkNoOptions,
  checkOptions,
  describe,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import type { Tensor } from "@unitensor/core-tensor";
import { type Complex, scope } from "@unitensor/core-tensor";
import { repeated } from "../../linalg/truncation.js";
import { wrapped } from "../../models/chain.js";
import { ModelError } from "../../models/errors.js";
import type { SiteOperator } from "../../models/site.js";
import type { Product } from "../../models/terms.js";
import { type Extent, type MatrixTerm, parseTerm } from "../../models/terms.js";
import { plus, scaled } from "../../runtime/complex.js";
import { statesOf } from "../../structure/space.js";
import { type Charge, hasSpin, spinOf } from "../../symmetry/symmetry.js";
import { budgetOf } from "../../tensor/scratch.js";
import { SiteTensors } from "../site-tensors.js";
import { totalCharge } from "../states/canonical.js";
import {
  densityMatrices,
  eigenvaluesOf,
  entropyOf,
  intervalWeights,
  matrixTensor,
} from "./density-matrix.js";
import type { Field } from "./field.js";
import { fieldOf, MISSING, stringOf } from "./field.js";
import type { Pair } from "./pairs.js";
import { onPair, pairCorrelations } from "./pairs.js";
import { correlator, expectationOfSum } from "./products.js";
import type { SchmidtForm } from "./schmidt-form.js";

export interface CorrelationOptions {
  /** The sites of the first operator. All if left out. */
  readonly rows?: readonly number[];
  /** The sites of the second. All if left out. */
  readonly columns?: readonly number[];
  /** An operator on every site between the two that has it, as for string order. */
  readonly string?: SiteOperator;
}

export interface PairCorrelationOptions {
  /** The pairs of the first operator. All neighbours in the chain if left out. */
  readonly rows?: readonly Pair[];
  /** Those of the second, likewise. */
  readonly columns?: readonly Pair[];
}

export interface EntropyOptions {
  /** The index of the Rényi entropy, above 0 and up to Infinity. 1 gives the von Neumann entropy, as if it is left out. */
  readonly renyi?: number;
}

function renyiIndex(op: string, options: EntropyOptions): number {
  checkOptions(op, options, ["renyi"]);
  const { renyi = 1 } = options;
  if (typeof renyi === "number" && renyi > 0) return renyi;
  throw invalidArgument(op, "renyi", "a positive number", renyi);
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
  local(name: string): Complex[];
  /** The same, where an operator may be a matrix. */
  local(name: SiteOperator): Complex[];
  local(name: SiteOperator): Complex[] {
    const op = "local";
    checkNoOptions(op, arguments, 1);
    const sites = this.#allSites();
    this.chain.checkMeasurable(op, [name]);
    const field = fieldOf(op, this.chain, name, sites);
    return sites.map((site) => (field.has(site) ? this.expectationOf(op, [name, site]) : MISSING));
  }

  /**
   * The expectation values of `a` on one site times `b` on another, by the site of `a` and then that of `b`. Each
   * row costs about as much as one pass along the chain.
   */
  correlations(a: string, b: string, options?: CorrelationOptions): Complex[][];
  /** The same, where an operator may be a matrix. */
  correlations(a: SiteOperator, b: SiteOperator, options?: CorrelationOptions): Complex[][];
  correlations(a: SiteOperator, b: SiteOperator, options: CorrelationOptions = {}): Complex[][] {
    const op = "correlations";
    checkOptions(op, options, ["rows", "columns", "string"]);
    const { rows = this.#allSites(), columns = this.#allSites(), string } = options;
    for (const sites of [rows, columns]) this.#checkSites(op, sites);
    this.chain.checkMeasurable(op, [a, b]);
    const [first, second] = [fieldOf(op, this.chain, a, rows), fieldOf(op, this.chain, b, columns)];
    const between = stringOf(op, this.chain, string, [...rows, ...columns]);
    const areAlike =
      new Set([...first.values(), ...second.values()].map(({ isOdd }) => isOdd)).size < 2;
    const apart = areAlike ? this.#correlator(op, a, first, second, between) : undefined;
    return rows.map((i) =>
      columns.map((j) => {
        if (!first.has(i) || !second.has(j)) return MISSING;
        if (apart && i !== j) return apart(i, j);
        const inner = [...between.keys()].filter((k) => (k - i) * (k - j) < 0);
        return this.expectationOf(op, [
          a,
          i,
          b,
          j,
          ...inner.flatMap((k) => [string as SiteOperator, k]),
        ]);
      }),
    );
  }

  /**
   * ⟨P†(p) P(q)⟩ for pairs of sites p and q. P is the sum of the terms, whose sites 0 and 1 stand for those of a pair.
   *
   * @example
   * state.pairCorrelations([[1, "S", 0, "S", 1]]);
   */
  pairCorrelations(
    terms: readonly MatrixTerm[],
    options: PairCorrelationOptions = {},
  ): Complex[][] {
    const op = "pairCorrelations";
    checkArray(op, "the terms", terms);
    checkOptions(op, options, ["rows", "columns"]);
    const { chain, extent } = this;
    const neighbours = this.bondDims.map((_, i): Pair => [i, i + 1]);
    const { rows = neighbours, columns = neighbours } = options;
    for (const pairs of [rows, columns]) {
      checkArray(op, "a list of pairs", pairs);
      for (const pair of pairs) {
        this.#checkSites(op, pair);
        if (pair.length !== 2) throw invalidArgument(op, "a pair", "a list of two sites", pair);
      }
    }
    const termsOn = (pair: Pair): Product[] => onPair(op, chain, terms, pair, extent);
    return pairCorrelations(op, chain, this.schmidtForm(op), termsOn, rows, columns);
  }

  /**
   * The entropy of the sites before site `count`, with the natural logarithm. In a multiplet, it is
   * that of their density matrix averaged over its members.
   * In a thermal state, it is that of the sites together with their ancillas.
   */
  entropy(count: number, options?: EntropyOptions): number;
  /** That of a list of sites, which in a thermal state are the physical ones alone. */
  entropy(count: number | readonly number[], options?: EntropyOptions): number;
  entropy(count: number | readonly number[], options: EntropyOptions = {}): number {
    // A loop such as `map` passes a position in place of the options.
    const isInLoop = typeof options === "number";
    if (isInLoop) checkNoOptions("entropy", arguments, 1);
    const index = renyiIndex("entropy", isInLoop ? {} : options);
    return entropyOf(this.weightsOf("entropy", count), index);
  }

  /** S(a) + S(b) − S(a and b), for two lists of sites. */
  mutualInformation(
    a: readonly number[],
    b: readonly number[],
    options: EntropyOptions = {},
  ): number {
    const op = "mutualInformation";
    const index = renyiIndex(op, options);
    for (const sites of [a, b]) this.#checkSites(op, sites);
    const [both, first, second] = [[...a, ...b], a, b].map((sites) =>
      entropyOf(this.weightsOf(op, sites), index),
    );
    return first + second - both;
  }

  /** The reduced density matrix of some ascending sites, of which the first is the slowest index. It is complex, and on the CPU. */
  densityMatrix(sites: readonly number[]): Tensor {
    const op = "densityMatrix";
    checkNoOptions(op, arguments, 1);
    if (String(this.#ascending(op, sites)) !== String(sites))
      throw invalidArgument(op, "the sites", "ascending", sites);
    return matrixTensor(densityMatrices(op, this.chain, this.schmidtForm(op), [sites])[0]);
  }

  /** The Schmidt values of the same cut, by ascending charge of the sites before it. */
  spectrum(count: number): SchmidtSector[] {
    checkNoOptions("spectrum", arguments, 1);
    return this.#spectrum("spectrum", count);
  }

  override dispose(): void {
    const { tensors = [] } = this.#form ?? {};
    // The garbage collector does not see how much of the disk they take.
    if (budgetOf(tensors)) for (const tensor of tensors) tensor.dispose();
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
  protected expectationOf(op: string, term: MatrixTerm): Complex {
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

  #ascending(op: string, sites: readonly number[]): number[] {
    this.#checkSites(op, sites);
    if (sites.length > 0 && new Set(sites).size === sites.length)
      return sites.toSorted((a, b) => a - b);
    throw invalidArgument(op, "the sites", "one or more, each listed once", sites);
  }

  /**
   * The eigenvalues of the density matrix of some sites, or of so many at the left end.
   *
   * @internal
   */
  weightsOf(op: string, given: number | readonly number[]): number[] {
    const { chain } = this;
    if (!Array.isArray(given))
      return this.#spectrum(op, given as number).flatMap(({ charge, values }) =>
        Array.from(
          repeated(Float64Array.from(values), spinOf(chain.symmetries, charge) + 1),
          (value) => value * value,
        ),
      );
    const [sites, form] = [this.#ascending(op, given), this.schmidtForm(op)];
    if (chain.description.ancillas || sites[sites.length - 1] - sites[0] >= sites.length)
      return eigenvaluesOf(densityMatrices(op, chain, form, [sites])[0]);
    return intervalWeights(op, chain, form, sites);
  }

  /** As `correlator`, where the first field has this `name`, which may be a short form. */
  #correlator(
    op: string,
    name: SiteOperator,
    a: Field,
    b: Field,
    between: Field,
  ): (i: number, j: number) => Complex {
    const { chain } = this;
    const [form, short] = [this.schmidtForm(op), chain.shortForm(name)];
    if (short === undefined) return correlator(chain, form, a, b, between);
    if (hasSpin(chain.symmetries)) {
      const coupled = correlator(chain, form, a, b, between);
      return (i, j) => scaled(coupled(i, j), short.scale);
    }
    const parts = short.products.map(([, first, second]) =>
      correlator(
        chain,
        form,
        fieldOf(op, chain, first, [...a.keys()]),
        fieldOf(op, chain, second, [...b.keys()]),
        between,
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
