import { checkArray, checkNoOptions } from "@unitensor/core-storage/validation";
import type { Device } from "@unitensor/core-tensor";
import { type Chain, checkChain, wrapped } from "../../models/chain.js";
import { ModelError } from "../../models/errors.js";
import { type Origin, originOf } from "../../models/hermiticity.js";
import { type OperatorString, StringTable, type Summand } from "../../models/strings.js";
import type { Term } from "../../models/terms.js";
import {
  inFirstCell,
  isOddProduct,
  type MatrixTerm,
  type Product,
  parseTerm,
} from "../../models/terms.js";
import { ONE } from "../../runtime/complex.js";
import { overLimit } from "../../runtime/machine.js";
import { addCharges, zeroCharge } from "../../symmetry/symmetry.js";
import {
  type Channel,
  idle,
  inOrder,
  type MpoGraphSite,
  stepOf,
  type Transition,
} from "../mpo/automaton.js";
import { tensorsOfGraph } from "../mpo/graph-tensors.js";
import { type MpoTensor, moveAll, readAll, SiteTensors } from "../site-tensors.js";

const MAX_REACH = 1000;

const spanOf = ({ factors }: Product): number =>
  (factors.at(-1)?.site ?? 0) - (factors[0]?.site ?? 0) + 1;

/** The graph of one unit cell. A channel stands for what is left of a string, in whichever cell that began. */
function unitCellGraph(table: StringTable, summands: readonly Summand[]): MpoGraphSite[] {
  const { length, symmetries } = table.chain;
  const zero = zeroCharge(symmetries);
  const [waiting, done]: Channel[] = [{ charge: zero }, { charge: zero }];
  const channels = Array.from({ length }, () => new Map<string, Channel>());
  const transitions = channels.map((_, site): Transition[] => [
    idle(table, site, waiting),
    idle(table, site, done),
  ]);
  const keyOf = (string: OperatorString | undefined, site: number): string =>
    string ? `${string.site - site} ${string.first.id},${keyOf(string.rest, site)}` : "";
  for (const summand of summands) {
    let [from, rest] = [waiting, summand];
    for (let site = summand.string.site; ; site++) {
      const { operator, coefficient, ending } = stepOf(table, site, rest);
      const [open, key] = [channels[wrapped(site + 1, length)], keyOf(ending, site + 1)];
      const known = ending ? open.get(key) : done;
      const to = known ?? { charge: addCharges(symmetries, from.charge, operator.charge) };
      transitions[wrapped(site, length)].push({ from, to, operator, coefficient });
      if (known || ending === undefined) break;
      open.set(key, to);
      [from, rest] = [to, { string: ending, coefficient: ONE }];
    }
  }
  const bonds = channels.map((open) => inOrder(waiting, open.values(), done));
  return bonds.map((left, site) => ({
    left,
    right: bonds[wrapped(site + 1, length)],
    transitions: transitions[site],
  }));
}

/** What an infinite Hamiltonian keeps of its terms. */
interface Terms {
  /** Those that begin in the first unit cell. */
  readonly products: readonly Product[];
  readonly origin: Origin;
  /** The most sites that one of them spans. */
  readonly span: number;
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
   *
   * @throws {ModelError} As `Mpo.fromTerms` does.
   * @example
   * InfiniteMpo.fromTerms(sites("spin-1/2", 1), [[-1, "Sz", 0, "Sz", 1], [-0.5, "Sx", 0]]);
   */
  static fromTerms(cell: Chain, terms: readonly Term[]): InfiniteMpo;
  /** The same, where matrices may stand for operators. */
  static fromTerms(cell: Chain, terms: readonly MatrixTerm[]): InfiniteMpo;
  static fromTerms(cell: Chain, terms: readonly MatrixTerm[]): InfiniteMpo {
    const op = "InfiniteMpo.fromTerms";
    checkNoOptions(op, arguments, 2);
    checkChain(op, cell);
    checkArray(op, "the terms", terms);
    const products = Array.from(terms, (term, k) =>
      parseTerm(op, cell, term, k, "infinite"),
    ).flat();
    return InfiniteMpo.fromProducts(op, cell, products);
  }

  /** @internal */
  static fromProducts(op: string, cell: Chain, given: readonly Product[]): InfiniteMpo {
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
    const tensors = tensorsOfGraph(cell, graph);
    return new InfiniteMpo(cell, tensors, { products, origin: originOf(products), span });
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
