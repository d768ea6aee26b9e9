import { promote } from "@unitensor/core-storage";
import {
  checkArray,
  checkNoOptions,
  checkNumber,
  checkOptions,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import type { Complex } from "@unitensor/core-tensor";
import { cpu, type Device, scope, type Tensor } from "@unitensor/core-tensor";
import type { Subsystem } from "../../models/ancillas.js";
import { type Chain, checkChain } from "../../models/chain.js";
import { type Origin, originOf } from "../../models/hermiticity.js";
import type { Use } from "../../models/strings.js";
import { stringSum } from "../../models/strings.js";
import type { Term } from "../../models/terms.js";
import { type MatrixTerm, type Product, parseTerm } from "../../models/terms.js";
import { asComplex } from "../../runtime/complex.js";
import { type Charge, checkCharge, zeroCharge } from "../../symmetry/symmetry.js";
import { checkTensor } from "../../tensor/factories.js";
import type { UniTensor } from "../../tensor/unitensor.js";
import { checkFactor } from "../../tensor/unitensor.js";
import {
  checkCompatible,
  checkSiteTensors,
  type MpoTensor,
  moveAll,
  readAll,
  SiteTensors,
  tensorsOf,
  wholeTensorsOf,
} from "../site-tensors.js";
import { joinedMatrix, splitMatrix } from "../states/dense.js";
import { onSubsystem, productOfMpos, scaledMpo, sparseMpoOf, sumOfMpos } from "./algebra.js";
import { DEFAULT_TOLERANCE, mpoGraph } from "./automaton.js";
import { tensorsOfGraph, tensorsOfSparse } from "./graph-tensors.js";
import type { SparseMpo } from "./sparse-tensor.js";
import { MPO_LEGS } from "./sparse-tensor.js";

export interface FromTermsOptions {
  /**
   * The error that a coefficient may take on for smaller bonds, relative to the largest of those that
   * begin alike. 1e-13 if left out.
   */
  readonly tolerance?: number;
  /** What the operator adds to each conserved quantity. Zero if left out. */
  readonly charge?: Charge;
}

/**
 * A matrix product operator. Each tensor has the legs `left` (in), `site'` (in), `site` (out) and
 * `right` (out).
 */
export class Mpo extends SiteTensors {
  /** @internal */
  readonly origin: Origin | undefined;

  private constructor(chain: Chain, tensors: readonly MpoTensor[], origin?: Origin) {
    super(chain, tensors);
    this.origin = origin;
  }

  /**
   * The sum of terms of any range and any number of operators, on the default device, with bonds about
   * as small as the coefficients allow. It is real if each term is, as `Sy Sy` is.
   *
   * @throws {ModelError} If a term is malformed, or the sum changes a conserved quantity.
   * @example
   * Mpo.fromTerms(chain, [[1, "Sz", 0, "Sz", 1], [0.5, "S+", 0, "S-", 1], [0.5, "S-", 0, "S+", 1]]);
   */
  static fromTerms(chain: Chain, terms: readonly Term[], options?: FromTermsOptions): Mpo;
  /** The same, where matrices may stand for operators. */
  static fromTerms(chain: Chain, terms: readonly MatrixTerm[], options?: FromTermsOptions): Mpo;
  static fromTerms(
    chain: Chain,
    terms: readonly MatrixTerm[],
    options: FromTermsOptions = {},
  ): Mpo {
    const op = "Mpo.fromTerms";
    checkChain(op, chain);
    checkArray(op, "the terms", terms);
    checkOptions(op, options, ["tolerance", "charge"]);
    const products = Array.from(terms, (term, index) => parseTerm(op, chain, term, index)).flat();
    return Mpo.fromProducts(op, chain, products, options);
  }

  /** @internal */
  static fromProducts(
    op: string,
    chain: Chain,
    products: readonly Product[],
    options: FromTermsOptions = {},
    use: Use = "operator",
  ): Mpo {
    const { tolerance = DEFAULT_TOLERANCE, charge: given = zeroCharge(chain.symmetries) } = options;
    checkNumber(op, "tolerance", tolerance, 0);
    const charge = checkCharge(op, chain.symmetries, given);
    const { table, summands } = stringSum(op, chain, products, charge, "finite", use);
    const graph = [...mpoGraph(table, summands, charge, tolerance)];
    return new Mpo(chain, tensorsOfGraph(chain, graph), originOf(products));
  }

  /**
   * An operator from a tensor for each site, with its legs in any order. The two end legs have
   * dimension 1. Legs without a direction take the usual ones.
   */
  static fromTensors(chain: Chain, tensors: readonly UniTensor[]): Mpo {
    checkNoOptions("Mpo.fromTensors", arguments, 2);
    return new Mpo(chain, checkSiteTensors("Mpo.fromTensors", chain, tensors, MPO_LEGS));
  }

  /**
   * The operator with this matrix, whose slowest index is site 0, on its device.
   *
   * @throws {ModelError} If it has parts of different charges.
   */
  static fromDense(chain: Chain, matrix: Tensor): Mpo {
    const op = "Mpo.fromDense";
    checkNoOptions(op, arguments, 2);
    checkChain(op, chain);
    checkTensor(op, "the matrix", matrix);
    const sites = Array.from({ length: chain.length }, (_, site) => site);
    const tensors = scope(() => splitMatrix(op, "the matrix", chain, matrix, sites));
    using onHost = new Mpo(chain, tensors);
    return onHost.to(matrix.device);
  }

  /** The matrix, as `fromDense` takes it. */
  toDense(): Tensor {
    checkNoOptions("toDense", arguments);
    return scope(() => joinedMatrix("toDense", wholeTensorsOf(this)));
  }

  /** The sum with an operator that adds the same charge. Two sums of terms give a sum of terms. */
  add(other: Mpo): Mpo {
    const op = "add";
    checkNoOptions(op, arguments, 1);
    const [a, b] = this.#sparseWith(op, other);
    return this.#derive(sumOfMpos(op, a, b), [this, other], true);
  }

  scale(factor: number | Complex): Mpo {
    checkNoOptions("scale", arguments, 1);
    checkFactor("scale", "the argument", factor);
    const value = asComplex(factor);
    return this.#derive(scaledMpo(this.#sparse, value), [this], value.im === 0);
  }

  /** The product in which `other` acts first. The bond dimensions multiply. */
  matmul(other: Mpo): Mpo {
    checkNoOptions("matmul", arguments, 1);
    return this.#derive(productOfMpos(...this.#sparseWith("matmul", other)), [this, other], false);
  }

  /**
   * This operator on a chain with ancillas, where it acts on the physical sites or on the ancillas.
   *
   * @internal
   */
  onSubsystem(chain: Chain, subsystem: Subsystem): Mpo {
    return this.#derive(onSubsystem(chain, this.#sparse, subsystem), [this], true, chain);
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
    checkNoOptions("to", arguments, 1);
    return new Mpo(this.chain, moveAll(this, device), this.origin);
  }

  /** This operator on the CPU, from any device. */
  async read(): Promise<Mpo> {
    checkNoOptions("read", arguments);
    return new Mpo(this.chain, await readAll(this), this.origin);
  }

  get #sparse(): SparseMpo {
    return scope(() => sparseMpoOf(moveAll(this, cpu)));
  }

  #sparseWith(op: string, other: Mpo): [SparseMpo, SparseMpo] {
    if (!(other instanceof Mpo)) throw invalidArgument(op, "the argument", "an Mpo", other);
    checkCompatible(op, this, other, ["this operator", "the other"]);
    return [this.#sparse, other.#sparse];
  }

  /** `staysHermitian` says that the result is Hermitian if its `sources` are. */
  #derive(mpo: SparseMpo, sources: Mpo[], staysHermitian: boolean, chain = this.chain): Mpo {
    const dtype = sources.map((own) => own.dtype).reduce((a, b) => promote(a, b));
    const isHermitian = staysHermitian && sources.every(({ origin }) => origin && !origin.unpaired);
    const tensors = tensorsOfSparse(chain, mpo, { dtype, device: this.device });
    return new Mpo(chain, tensors, isHermitian ? this.origin : undefined);
  }
}
