import { checkLength, type FloatArray, ruleOf } from "@unitensor/core-storage";
import { checkArray, describe } from "@unitensor/core-storage/validation";
import { cpu, type Device, type DType, scope, zeros } from "@unitensor/core-tensor";
import { Bond, plainBond } from "../bond.js";
import { UniTensor } from "../unitensor.js";
import { type Channel, type Layer, layersOf } from "./model/automaton.js";
import { type Chain, checkChain, defaultTarget, dtypeFor } from "./model/chain.js";
import { times } from "./model/complex.js";
import { findUnpairedTerm } from "./model/hermiticity.js";
import { stringsOf } from "./model/strings.js";
import { parseTerm, type Term } from "./model/terms.js";
import { checkSiteTensors, moveAll, readAll, SiteTensors, tensorsOf } from "./site-tensors.js";

const LEGS = { left: "in", "site'": "in", site: "out", right: "out" } as const;

/** What is known of an MPO that was built from terms. */
export interface Origin {
  /** A term that lacks its conjugate, unless the sum is Hermitian. */
  readonly unpaired: { readonly index: number; readonly term: string } | undefined;
}

function bondOf({ symmetries }: Chain, channels: readonly Channel[]): Bond {
  if (symmetries.length === 0) return plainBond(channels.length, "in");
  return new Bond(
    "in",
    symmetries,
    channels.map(({ charge }) => ({ charge, dim: 1 })),
  );
}

function tensorOf(
  op: string,
  chain: Chain,
  site: number,
  { left, right, transitions }: Layer,
  dtype: DType,
  device: Device,
): UniTensor {
  const bonds = [
    bondOf(chain, left),
    chain.bond(site),
    chain.bond(site).flip(),
    bondOf(chain, right).flip(),
  ];
  const d = bonds[1].dim;
  checkLength(op, left.length * d * d * right.length);
  const dense = zeros([left.length, d, d, right.length], { dtype, device: cpu });
  const data = dense.toTypedArray() as FloatArray;
  const { parts } = ruleOf(dtype);
  const [rowOf, columnOf] = [left, right].map(
    (channels) => new Map(channels.map((channel, i) => [channel, i])),
  );
  for (const { from, to, operator, coefficient } of transitions) {
    operator.matrix.flat().forEach((entry, i) => {
      const { re, im } = times(coefficient, entry);
      const at =
        (((rowOf.get(from) as number) * d * d + i) * right.length + (columnOf.get(to) as number)) *
        parts;
      data[at] += re;
      if (parts === 2) data[at + 1] += im;
    });
  }
  return UniTensor.from(dense, { labels: Object.keys(LEGS), bonds, device });
}

/**
 * A matrix product operator. Each tensor has the legs `left` (in), `site'` (in), `site` (out) and
 * `right` (out).
 */
export class Mpo extends SiteTensors {
  /** @internal */
  readonly origin: Origin | undefined;

  private constructor(chain: Chain, tensors: readonly UniTensor[], origin?: Origin) {
    super(chain, tensors);
    this.origin = origin;
  }

  /**
   * The sum of terms of any range and any number of operators, on the default device. Terms that
   * begin or end alike share states of the bonds. It is real if each term is, as `Sy Sy` is.
   *
   * @throws {ModelError} If a term is malformed, or the sum changes a conserved quantity.
   * @example
   * Mpo.fromTerms(chain, [[1, "Sz", 0, "Sz", 1], [0.5, "S+", 0, "S-", 1], [0.5, "S-", 0, "S+", 1]]);
   */
  static fromTerms(chain: Chain, terms: readonly Term[]): Mpo {
    const op = "Mpo.fromTerms";
    checkChain(op, chain);
    checkArray(op, "the terms", terms);
    const products = Array.from(terms, (term, index) => parseTerm(op, chain, term, index));
    const { summands, identity } = stringsOf(op, chain, products);
    const layers = [...layersOf(chain, summands, identity)];
    const operators = new Set(
      layers.flatMap(({ transitions }) => transitions.map(({ operator }) => operator)),
    );
    const target = defaultTarget();
    const dtype = dtypeFor(target, [
      ...summands.map(({ coefficient }) => coefficient),
      ...[...operators].flatMap(({ matrix }) => matrix.flat()),
    ]);
    const tensors = scope(() =>
      layers.map((layer, site) =>
        scope(() => tensorOf(op, chain, site, layer, dtype, target.device)),
      ),
    );
    const index = findUnpairedTerm(chain, products);
    return new Mpo(chain, tensors, {
      unpaired: index === undefined ? undefined : { index, term: describe(terms[index]) },
    });
  }

  /**
   * An operator from a tensor for each site, with its legs in any order. The two end legs have
   * dimension 1. Legs without a direction take the usual ones.
   */
  static fromTensors(chain: Chain, tensors: readonly UniTensor[]): Mpo {
    return new Mpo(chain, checkSiteTensors("Mpo.fromTensors", chain, tensors, LEGS));
  }

  /**
   * Takes over this operator's tensors.
   *
   * @internal
   */
  withOrigin(origin: Origin | undefined): Mpo {
    return new Mpo(this.chain, tensorsOf(this), origin);
  }

  to(device: Device): Mpo {
    return new Mpo(this.chain, moveAll(this, device), this.origin);
  }

  /** This operator on the CPU, from any device. */
  async read(): Promise<Mpo> {
    return new Mpo(this.chain, await readAll(this), this.origin);
  }
}
