import {
  checkArray,
  checkNoOptions,
  checkNumber,
  checkOptions,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import type { Device } from "@unitensor/core-tensor";
import { type Chain, checkChain } from "../../models/chain.js";
import { ModelError } from "../../models/errors.js";
import { type Origin, originOf } from "../../models/hermiticity.js";
import { StringTable } from "../../models/strings.js";
import type { Term } from "../../models/terms.js";
import {
  inFirstCell,
  isOddProduct,
  type MatrixTerm,
  type Product,
  parseTerm,
} from "../../models/terms.js";
import { overLimit } from "../../runtime/machine.js";
import { zeroCharge } from "../../symmetry/symmetry.js";
import { tensorsOfGraph } from "../mpo/graph-tensors.js";
import type { JordanTensor } from "../mpo/jordan.js";
import { type MpoTensor, moveAll, readAll, SiteTensors } from "../site-tensors.js";
import { compressed } from "./compression.js";
import { unitCellGraph } from "./graph.js";

const MAX_REACH = 1000;
/** The share of the strongest coupling by which compression may change those of its kind. */
const DEFAULT_TOLERANCE = 1e-10;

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

const spanOf = ({ factors }: Product): number =>
  (factors.at(-1)?.site ?? 0) - (factors[0]?.site ?? 0) + 1;

/** What an infinite Hamiltonian keeps of its terms. */
interface Terms {
  /** Those that begin in the first unit cell. */
  readonly products: readonly Product[];
  readonly origin: Origin;
  /** The most sites that one of them spans. */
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
    const { tolerance = DEFAULT_TOLERANCE } = options;
    if (!(checkNumber(op, "tolerance", tolerance, 0) < 1))
      throw invalidArgument(op, "tolerance", "less than 1", tolerance);
    checkChain(op, cell);
    checkArray(op, "the terms", terms);
    const products = Array.from(terms, (term, k) =>
      parseTerm(op, cell, term, k, "infinite"),
    ).flat();
    return InfiniteMpo.fromProducts(op, cell, products, tolerance);
  }

  /** @internal */
  static fromProducts(
    op: string,
    cell: Chain,
    given: readonly Product[],
    tolerance = DEFAULT_TOLERANCE,
  ): InfiniteMpo {
    const odd = given.findIndex(isOddProduct);
    if (odd >= 0)
      throw new ModelError(
        "INVALID_TERM",
        `${op}: a term has an odd number of fermionic operators, which an infinite chain cannot have.`,
        given[odd].index ?? odd,
      );
    const products = given.map((term) => inFirstCell(cell, term));
    const span = products.reduce((most, term) => Math.max(most, spanOf(term)), 1);
    if (span > MAX_REACH)
      throw overLimit(
        op,
        `a term spans ${span} sites, but on an infinite chain can span at most ${MAX_REACH}.`,
      );
    const table = new StringTable(cell, "infinite");
    const graph = unitCellGraph(table, table.sum(op, products, zeroCharge(cell.symmetries)));
    const smaller = compressed(graph, tolerance);
    const tensors = tensorsOfGraph(cell, smaller ?? graph);
    // Channels that lead back to themselves go on past the last term, from about the tolerance down.
    const reach = smaller
      ? Math.ceil(span * Math.max(1, Math.log(Number.EPSILON) / Math.log(tolerance)))
      : span;
    return new InfiniteMpo(cell, tensors, { products, origin: originOf(products), span, reach });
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
