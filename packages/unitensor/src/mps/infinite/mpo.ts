import { ruleOf } from "@unitensor/core-storage";
import {
  checkArray,
  checkNoOptions,
  checkNumber,
  checkOptions,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import type { Device } from "@unitensor/core-tensor";
import { cpu, scope } from "@unitensor/core-tensor";
import { type Chain, checkChain } from "../../models/chain.js";
import { ModelError } from "../../models/errors.js";
import { checkOrigin, originOf } from "../../models/hermiticity.js";
import { periodOfTerms, termsOfPeriod } from "../../models/period.js";
import type { Use } from "../../models/strings.js";
import type { Term } from "../../models/terms.js";
import {
  inFirstCell,
  isOddProduct,
  longestSpanOf,
  type MatrixTerm,
  type Product,
  parseTerm,
} from "../../models/terms.js";
import { modulus } from "../../runtime/complex.js";
import { maxOf, repeatedTo } from "../../runtime/lists.js";
import { overLimit } from "../../runtime/machine.js";
import { memoized } from "../../runtime/memo.js";
import type { UniTensor } from "../../tensor/unitensor.js";
import { tensorsOfGraph } from "../mpo/graph-tensors.js";
import { JordanTensor } from "../mpo/jordan.js";
import { MPO_LEGS } from "../mpo/sparse-tensor.js";
import {
  checkSiteTensors,
  type MpoTensor,
  moveAll,
  readAll,
  SiteTensors,
  tensorsOf,
} from "../site-tensors.js";
import { compressedGraph } from "./graph.js";
import { checkRealMeans, extentOfTerms } from "./operator-checks.js";

export const MAX_REACH = 1000;
/** The share of the strongest coupling by which compression may change those of its kind. */
export const COMPRESSION_TOLERANCE = 1e-10;

export interface InfiniteMpoOptions {
  /** The error that couplings may take on for smaller bonds, relative to the strongest with the same operators. 1e-10 if left out. */
  readonly tolerance?: number;
}

/** An operator on the sites of a solver's cell. */
export interface CellOperator {
  readonly tensors: readonly JordanTensor[];
  /** The sites within which each of its terms ends, or falls below rounding. */
  readonly reach: number;
}

/** The copies of some terms that begin in the first unit cell, and the most sites that one spans. */
export function checkInfiniteTerms(
  op: string,
  cell: Chain,
  given: readonly Product[],
): { products: Product[]; span: number } {
  const odd = given.findIndex(isOddProduct);
  if (odd >= 0)
    throw new ModelError(
      "INVALID_TERM",
      `${op}: a term has an odd number of fermionic operators, which an infinite chain cannot have.`,
      given[odd].index ?? odd,
    );
  const span = longestSpanOf(given);
  if (span > MAX_REACH)
    throw overLimit(
      op,
      `a term spans ${span} sites, but on an infinite chain can span at most ${MAX_REACH}.`,
    );
  return { products: given.map((term) => inFirstCell(cell, term)), span };
}

/** What is worked out for a tensor then serves every step of an evolution. */
const jordanTensorsOf = memoized((operator: InfiniteMpo) =>
  tensorsOf(operator).map(JordanTensor.of),
);

/** Copies of an operator on the CPU that fill a cell. */
export const operatorOn = (operator: InfiniteMpo, length: number): CellOperator => ({
  tensors: repeatedTo(length, jordanTensorsOf(operator)),
  reach: operator.terms.reach,
});

/** The largest entry with which a term begins, or 1 if there is none. */
export const strengthOf = ({ tensors }: CellOperator): number =>
  maxOf(
    tensors
      .flatMap((own) => [...own.part("onSite"), ...own.part("starting")])
      .map(({ value }) => modulus(value)),
  ) || 1;

/** What an infinite Hamiltonian knows of its terms. */
interface Terms {
  /** Those that begin in the first unit cell, unless it was made from tensors. */
  readonly products: readonly Product[] | undefined;
  /** That of the compression, if channels lead back to themselves. */
  readonly tolerance: number | undefined;
  /** The most sites that one of them spans. It is infinite where they have no end. */
  readonly span: number;
  /** As in `CellOperator`. */
  readonly reach: number;
}

/** A sum of terms, repeated with a unit cell of sites without end. Its tensors are as an `Mpo`'s, and join in a ring. */
export class InfiniteMpo extends SiteTensors {
  /** @internal */
  readonly terms: Terms;

  private constructor(cell: Chain, tensors: readonly MpoTensor[], terms: Terms) {
    super(cell, tensors);
    this.terms = terms;
  }

  /**
   * The terms of one unit cell, which may reach into others: in a cell of two sites, site 2 is the first of the next.
   * The bonds are compressed, so that couplings that fall exponentially take one channel at any range.
   *
   * @throws {ModelError} As `Mpo.fromTerms` does.
   * @example
   * InfiniteMpo.fromTerms(sites("spin-1/2", 1), [[-1, "Sz", 0, "Sz", 1], [-0.5, "Sx", 0]]);
   */
  static fromTerms(cell: Chain, terms: readonly Term[], options?: InfiniteMpoOptions): InfiniteMpo;
  /** The same, where matrices may stand for operators. */
  static fromTerms(
    cell: Chain,
    terms: readonly MatrixTerm[],
    options?: InfiniteMpoOptions,
  ): InfiniteMpo;
  static fromTerms(
    cell: Chain,
    terms: readonly MatrixTerm[],
    options: InfiniteMpoOptions = {},
  ): InfiniteMpo {
    const op = "InfiniteMpo.fromTerms";
    checkOptions(op, options, ["tolerance"]);
    const { tolerance = COMPRESSION_TOLERANCE } = options;
    if (!(checkNumber(op, "tolerance", tolerance, 0) < 1))
      throw invalidArgument(op, "tolerance", "less than 1", tolerance);
    checkChain(op, cell);
    checkArray(op, "the terms", terms);
    const products = Array.from(terms, (term, k) =>
      parseTerm(op, cell, term, k, "infinite"),
    ).flat();
    return InfiniteMpo.fromProducts(op, cell, products, tolerance);
  }

  /**
   * An operator from a tensor for each site of the unit cell, with the legs of an `Mpo`'s. They have the form of a sum of terms: the
   * first channel of each bond waits for a term to begin, the last has seen one end, and what lies between them decays.
   *
   * @throws {ModelError} If they have another form.
   */
  static fromTensors(cell: Chain, tensors: readonly UniTensor[]): InfiniteMpo {
    const op = "InfiniteMpo.fromTensors";
    checkNoOptions(op, arguments, 2);
    return scope(() => {
      const own = checkSiteTensors(op, cell, tensors, MPO_LEGS, "infinite");
      const extent = extentOfTerms(
        op,
        own.map((tensor) => tensor.to(cpu)),
      );
      return new InfiniteMpo(cell, own, { products: undefined, tolerance: undefined, ...extent });
    });
  }

  /**
   * With the tolerance `"none"`, nothing is compressed.
   *
   * @internal
   */
  static fromProducts(
    op: string,
    cell: Chain,
    given: readonly Product[],
    tolerance: number | "none" = COMPRESSION_TOLERANCE,
    use: Use = "operator",
  ): InfiniteMpo {
    const { products, span } = checkInfiniteTerms(op, cell, given);
    const { graph, reach, isCompressed } = compressedGraph(op, cell, products, tolerance, use);
    return new InfiniteMpo(cell, tensorsOfGraph(cell, graph), {
      products,
      tolerance: isCompressed ? (tolerance as number) : undefined,
      span: products.some(({ tail }) => tail === "exponential") ? Infinity : span,
      reach,
    });
  }

  /**
   * The sites for which the cell of a ground state has room. Terms without a largest distance do not count.
   *
   * @internal
   */
  get boundedSpan(): number {
    const { products, span } = this.terms;
    if (products) return longestSpanOf(products.filter(({ tail }) => !tail));
    return span < Infinity ? span : 1;
  }

  /** @internal */
  checkHermitian(op: string): void {
    const { products, reach } = this.terms;
    if (products) checkOrigin(op, originOf(products));
    else
      checkRealMeans(
        op,
        operatorOn(this.to(cpu), this.length).tensors,
        reach,
        ruleOf(this.dtype).epsilon,
      );
  }

  /**
   * This operator, which is on the CPU, on the fewest sites with which its terms repeat.
   *
   * @internal
   */
  onShortestCell(op: string): InfiniteMpo {
    const { chain, terms } = this;
    const { products, tolerance } = terms;
    if (products) {
      const period = periodOfTerms(chain, products);
      const first = termsOfPeriod(chain, products, period);
      return period === chain.length
        ? this
        : InfiniteMpo.fromProducts(op, chain.resized(period), first, tolerance).to(cpu);
    }
    const { tensors } = operatorOn(this, chain.length);
    const period = chain.periods.find((own) =>
      tensors.every((tensor, i) => tensor.equals(tensors[i % own])),
    ) as number;
    return new InfiniteMpo(chain.resized(period), tensorsOf(this).slice(0, period), terms);
  }

  to(device: Device): InfiniteMpo {
    checkNoOptions("to", arguments, 1);
    return new InfiniteMpo(this.chain, moveAll(this, device), this.terms);
  }

  /** This operator on the CPU, from any device. */
  async read(): Promise<InfiniteMpo> {
    checkNoOptions("read", arguments);
    return new InfiniteMpo(this.chain, await readAll(this), this.terms);
  }
}
