import {
  checkInteger,
  checkNoOptions,
  checkOptions,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import {
  type Complex,
  type CreationOptions,
  cpu,
  type Device,
  scope,
  type Tensor,
} from "@unitensor/core-tensor";
import { checkSameDevice } from "../errors.js";
import { checkTruncation, type Truncation } from "../linalg/truncation.js";
import { type Chain, checkChain, checkSameChain } from "../models/chain.js";
import { Lattice, lattice } from "../models/lattice.js";
import type { SiteOperator } from "../models/site.js";
import { defaultTarget } from "../models/site.js";
import {
  pathOfProduct,
  type SiteState,
  type SiteVector,
  siteVectors,
} from "../models/site-state.js";
import type { Term } from "../models/terms.js";
import { type MatrixTerm, parseTerm } from "../models/terms.js";
import { modulus, scaled } from "../runtime/complex.js";
import { KEY_SYNONYMS } from "../runtime/synonyms.js";
import { type Charge, checkCharge, hasSpin, spinOf } from "../symmetry/symmetry.js";
import { checkShape, checkTensor } from "../tensor/factories.js";
import { budgetOf, inScratch } from "../tensor/scratch.js";
import { checkFactor, type UniTensor } from "../tensor/unitensor.js";
import { bracket, squaredNormOfImage } from "./measure/expectation.js";
import { fieldOf } from "./measure/field.js";
import type { StructureFactor, StructureFactorOptions } from "./measure/fourier.js";
import { checkMomenta, structureFactorOf } from "./measure/fourier.js";
import { matrixElements } from "./measure/matrix-elements.js";
import { namedSamples } from "./measure/sampling.js";
import { type SchmidtForm, schmidtForm } from "./measure/schmidt-form.js";
import { State } from "./measure/state.js";
import { Mpo } from "./mpo/mpo.js";
import {
  checkCompatible,
  checkSiteTensors,
  moveAll,
  readAll,
  tensorsOf,
  wholeTensorsOf,
} from "./site-tensors.js";
import {
  chargeOfProducts,
  sumOf,
  tensorsOfGate,
  timesOperators,
  timesProduct,
} from "./states/arithmetic.js";
import { MixedCanonical, MPS_LEGS, NEGLIGIBLE, totalCharge } from "./states/canonical.js";
import { type ConservingOptions, Reduction } from "./states/conserving.js";
import { joinedDense, splitDense } from "./states/dense.js";
import { productTensors } from "./states/product.js";
import { randomTensors } from "./states/random.js";
import { evenProduct, type QuantumNumbers } from "./states/sector.js";

export interface RandomMpsOptions extends Pick<CreationOptions, "dtype" | "device"> {
  readonly maxDim: number;
  /** The total of each conserved quantity, as in `state.charge`. Needed if any is conserved. */
  readonly charge?: Charge;
  readonly seed?: number;
}

export interface CompressOptions {
  /** The rules apply to the normalised state. Unless it is given, `minSingularValue` is 1e-14. */
  readonly truncate?: Truncation;
}

export interface CompressResult {
  /** Not renormalised. */
  readonly state: Mps;
  /** The share of the squared norm that was dropped. */
  readonly discardedWeight: number;
}

export interface SampleOptions {
  /** 1 if left out. */
  readonly count?: number;
  readonly seed?: number;
}

function rulesOf(op: string, options: CompressOptions): Truncation {
  checkOptions(op, options, ["truncate"], KEY_SYNONYMS);
  const { truncate = {} } = options;
  checkTruncation(op, truncate);
  checkInteger(op, "truncate.minDim", truncate.minDim ?? 1, 1);
  return { ...truncate, minSingularValue: truncate.minSingularValue ?? NEGLIGIBLE };
}

/**
 * A matrix product state, which need not be normalised. Each tensor has the legs `left` (in),
 * `site` (in) and `right` (out). Its methods work on the CPU, and return states on its device.
 * Where the total spin is conserved, it stands for a whole multiplet, which sits on its last leg.
 */
export class Mps extends State {
  /** @internal */
  readonly extent = "finite";
  /** The orthogonality centre, if that is known. It spares gates a pass over the chain. */
  readonly #centre: number | undefined;

  private constructor(chain: Chain, tensors: readonly UniTensor[], centre?: number) {
    super(chain, tensors);
    this.#centre = centre;
  }

  /**
   * The product of a state for each site, on the default device. It fixes the values of the conserved quantities.
   *
   * @example
   * Mps.product(sites("spin-1/2", 3), ["up", { direction: [1, 0, 0] }, { amplitudes: [3, 4] }]);
   */
  static product(chain: Chain, states: readonly SiteState[]): Mps;
  /** The product of a named state for each site. */
  static product(chain: Chain, states: readonly string[]): Mps;
  static product(chain: Chain, states: readonly SiteState[]): Mps {
    const op = "Mps.product";
    checkNoOptions(op, arguments, 2);
    return Mps.fromPath(op, chain, pathOfProduct(op, chain, siteVectors(op, chain, states)));
  }

  /**
   * A product state, or where the total spin is conserved, the fusion path that takes each projection as a step.
   *
   * @internal
   */
  static fromPath(op: string, chain: Chain, vectors: readonly SiteVector[]): Mps {
    return new Mps(chain, productTensors(op, chain, vectors, "finite"), 0);
  }

  /**
   * The product state that spreads these totals most evenly, as a start for `dmrg`. With a total spin, it is the state in
   * which the sites couple to that spin most evenly.
   *
   * @throws {ModelError} If no state has them.
   * @example
   * Mps.inSector(sites("electron", 8, { conserve: ["N", "Sz"] }), { N: 7, Sz: 0.5 });
   */
  static inSector(chain: Chain, sector: QuantumNumbers): Mps {
    const op = "Mps.inSector";
    checkNoOptions(op, arguments, 2);
    return Mps.fromPath(op, chain, siteVectors(op, chain, evenProduct(op, chain, sector)));
  }

  /** A normalised random state in one sector of the conserved quantities. */
  static random(chain: Chain, options: RandomMpsOptions): Mps {
    const op = "Mps.random";
    checkChain(op, chain);
    checkOptions(op, options, ["maxDim", "charge", "seed", "dtype", "device"], KEY_SYNONYMS);
    const defaults = defaultTarget();
    const { maxDim, seed = Math.floor(Math.random() * 2 ** 32) } = options;
    const { dtype = defaults.dtype, device = defaults.device } = options;
    checkInteger(op, "maxDim", maxDim, 1);
    checkInteger(op, "seed", seed, 0);
    const charge = checkCharge(op, chain.symmetries, options.charge ?? []);
    return scope(() => {
      const tensors = randomTensors(op, chain, { charge, maxDim, seed, dtype });
      const form = new MixedCanonical(op, tensors).centreOn(0);
      // The second pass drops the states that the first has cut off from the others.
      for (let pass = 0; pass < 2; pass++)
        form.truncate(0, chain.length - 1, { maxDim, minSingularValue: NEGLIGIBLE });
      return new Mps(chain, form.tensors, 0).to(device);
    });
  }

  /**
   * A state from a tensor for each site, with its legs in any order. The two end legs have
   * dimension 1. Legs without a direction take the usual ones.
   */
  static fromTensors(chain: Chain, tensors: readonly UniTensor[]): Mps {
    checkNoOptions("Mps.fromTensors", arguments, 2);
    return new Mps(chain, checkSiteTensors("Mps.fromTensors", chain, tensors, MPS_LEGS));
  }

  /**
   * The state with these amplitudes, in a vector whose slowest index is site 0, on its device.
   *
   * @throws {ModelError} If it has parts of different charges.
   */
  static fromDense(chain: Chain, vector: Tensor): Mps {
    const op = "Mps.fromDense";
    checkNoOptions(op, arguments, 2);
    checkChain(op, chain);
    checkTensor(op, "the vector", vector);
    const legs = Array.from({ length: chain.length }, (_, i) => [chain.bond(i)]);
    checkShape(op, "the vector", [legs.reduce((size, [{ dim }]) => size * dim, 1)], vector);
    const tensors = splitDense(op, vector, legs, Object.keys(MPS_LEGS));
    using onHost = new Mps(chain, tensors, chain.length - 1);
    return onHost.to(vector.device);
  }

  /** The total of each conserved quantity. Those of `Sz` and `S` are twice the spin. */
  get charge(): Charge {
    return totalCharge(tensorsOf(this));
  }

  /** The amplitudes, as `fromDense` takes them. Of a multiplet, they are those of the member with Sz = S. */
  toDense(): Tensor {
    checkNoOptions("toDense", arguments);
    return joinedDense("toDense", tensorsOf(this));
  }

  /**
   * The expectation value of a term or an MPO, divided by the squared norm.
   *
   * @example
   * state.expect(["Sz", 3, "Sz", 7]).re;
   */
  expect(observable: Term | Mpo): Complex;
  /** The same, where matrices may stand for operators. */
  expect(observable: MatrixTerm | Mpo): Complex;
  expect(observable: MatrixTerm | Mpo): Complex {
    const op = "expect";
    checkNoOptions(op, arguments, 1);
    if (!(observable instanceof Mpo)) return this.expectationOf(op, observable);
    return scope(() => {
      const operators = tensorsOf(this.#onHost(op, observable));
      const { tensors } = this.schmidtForm(op);
      return bracket(tensors, tensors, operators);
    });
  }

  /** ⟨H†H⟩ − |⟨H⟩|², which is zero in an eigenstate. Its rounding error is about 1e-15 ⟨H⟩². */
  variance(operator: Mpo): number {
    const op = "variance";
    checkNoOptions(op, arguments, 1);
    const square = scope(() =>
      squaredNormOfImage(this.#onHost(op, operator), this.schmidtForm(op).tensors).item(),
    );
    return Math.max(0, square - modulus(this.expect(operator)) ** 2);
  }

  /** ⟨this|other⟩, with neither normalised. */
  overlap(other: Mps): Complex {
    checkNoOptions("overlap", arguments, 1);
    this.#checkOther("overlap", other);
    return scope(() => bracket(moveAll(this, cpu), moveAll(other, cpu)));
  }

  /** ⟨this|O(i)|other⟩ for every site i, in one pass, with neither state normalised. It is NaN on a site that has no such operator. */
  matrixElements(operator: SiteOperator, other: Mps): Complex[] {
    const op = "matrixElements";
    checkNoOptions(op, arguments, 2);
    this.#checkOther(op, other);
    this.chain.checkMeasurable(op, [operator]);
    const field = fieldOf(op, this.chain, operator);
    return scope(() => {
      const [bra, ket] = [this, other].map((state) => state.#canonical(op).centreOn(0));
      return matrixElements(this.chain, bra.tensors, field, ket.tensors).map((value) =>
        scaled(value, Math.exp(bra.logNorm + ket.logNorm)),
      );
    });
  }

  /**
   * Σ exp(−i q·(r(i) − r(j))) ⟨a(i) b(j)⟩ over all i and j, divided by the number of sites that have `a`. With a
   * creation and an annihilation operator, it is the momentum distribution at −q.
   *
   * @example
   * const { momenta, values } = state.structureFactor("Sz", "Sz");
   */
  structureFactor(
    a: SiteOperator,
    b: SiteOperator,
    options: StructureFactorOptions = {},
  ): StructureFactor {
    const op = "structureFactor";
    checkOptions(op, options, ["lattice", "momenta"]);
    const { lattice: grid = lattice("chain", { size: [this.length] }) } = options;
    if (!(grid instanceof Lattice) || grid.length !== this.length)
      throw invalidArgument(op, "lattice", `one with ${this.length} sites`, grid);
    const momenta =
      options.momenta === undefined ? grid.momenta() : checkMomenta(op, options.momenta);
    const matrix = this.correlations(a, b);
    const positions = matrix.map((_, i) => grid.site(i).position);
    return { momenta, values: momenta.map((q) => structureFactorOf(q, positions, matrix)) };
  }

  norm(): number {
    checkNoOptions("norm", arguments);
    return Math.sqrt(modulus(this.overlap(this)));
  }

  /**
   * It also works where the norm would overflow.
   *
   * @internal
   */
  logNorm(op: string): number {
    return scope(() => this.#canonical(op).centreOn(0).logNorm);
  }

  /** Independent product states, each drawn with its probability, as the name of a state for each site. */
  sample(options: SampleOptions = {}): string[][] {
    const op = "sample";
    checkOptions(op, options, ["count", "seed"], KEY_SYNONYMS);
    return namedSamples(op, this.chain, this.schmidtForm(op), options);
  }

  /** The same state, in which every tensor but that of `centre` is an isometry from its end of the chain. */
  canonical(centre: number): Mps {
    const op = "canonical";
    checkNoOptions(op, arguments, 1);
    this.chain.checkSite(op, centre);
    return this.#derive(() => this.#canonical(op).centreOn(centre).withNorm(), centre);
  }

  normalized(): Mps {
    checkNoOptions("normalized", arguments);
    const centre = this.#centre ?? 0;
    return this.#derive(() => this.#canonical("normalized").centreOn(centre).tensors, centre);
  }

  scale(factor: number | Complex): Mps {
    checkNoOptions("scale", arguments, 1);
    checkFactor("scale", "the argument", factor);
    const site = this.#centre ?? 0;
    const tensors = tensorsOf(this);
    return this.#derive(() => tensors.with(site, tensors[site].scale(factor)), this.#centre);
  }

  /** The sum with a state of the same charge. The bond dimensions add up. */
  add(other: Mps): Mps {
    const op = "add";
    checkNoOptions(op, arguments, 1);
    this.#checkOther(op, other);
    const [first, second] = [this, other].filter((state) => state.norm() !== 0);
    if (second === undefined) return (first ?? this).to(this.device);
    return this.#derive(() => sumOf(op, [first.#canonical(op), second.#canonical(op)]));
  }

  /** A term or an MPO times this state, exactly. An MPO multiplies the bond dimensions by its own. */
  apply(operator: Term | Mpo): Mps;
  /** The same, where matrices may stand for operators. */
  apply(operator: MatrixTerm | Mpo): Mps;
  apply(operator: MatrixTerm | Mpo): Mps {
    const op = "apply";
    checkNoOptions(op, arguments, 1);
    const { chain } = this;
    return this.#derive(() => {
      const kets = moveAll(this, cpu);
      if (operator instanceof Mpo)
        return timesOperators(wholeTensorsOf(this.#onHost(op, operator)), kets);
      const products = parseTerm(op, chain, operator);
      if (products.length === 1 && !hasSpin(chain.symmetries))
        return timesProduct(op, chain, kets, products[0]);
      const sum = Mpo.fromProducts(op, chain, products, {
        charge: chargeOfProducts(chain, products),
      });
      return timesOperators(wholeTensorsOf(sum.to(cpu)), kets);
    });
  }

  /**
   * The same state on a chain that conserves only some of its quantities. `"Sz"` may take the place of `"S"`.
   *
   * @example
   * triplet.conserving(["Sz"], { Sz: 0 }).local("Sz");
   */
  conserving(conserve: readonly string[], options: ConservingOptions = {}): Mps {
    const reduction = new Reduction(this.chain, conserve);
    const member = reduction.memberOf(spinOf(this.chain.symmetries, this.charge), options);
    const budget = budgetOf(tensorsOf(this));
    const tensors = tensorsOf(this).map((tensor, i) =>
      scope(() =>
        inScratch(budget, reduction.tensor(i, tensor, i + 1 === this.length ? member : undefined)),
      ),
    );
    return new Mps(reduction.chain, tensors);
  }

  /**
   * A matrix on any sites times this state, with the bonds between them truncated. The first site listed
   * is its slowest index. It gets no Jordan-Wigner string.
   *
   * @example
   * const { state: entangled } = state.applyGate(cnot(), [0, 5], { truncate: { maxDim: 64 } });
   */
  applyGate(gate: Tensor, sites: readonly number[], options: CompressOptions = {}): CompressResult {
    const op = "applyGate";
    const rules = rulesOf(op, options);
    return scope(() => {
      const { first, operators } = tensorsOfGate(op, this.chain, gate, sites);
      const form = this.#canonical(op).centreOn(first);
      for (const [k, tensor] of timesOperators(operators, form.tensors.slice(first)).entries())
        form.replace(first + k, tensor);
      return this.#truncated(form, first, first + operators.length - 1, rules);
    });
  }

  /** The state with every bond truncated by its Schmidt values. */
  compress(options: CompressOptions = {}): CompressResult {
    const op = "compress";
    const rules = rulesOf(op, options);
    return scope(() => this.#truncated(this.#canonical(op), 0, this.length - 1, rules));
  }

  to(device: Device): Mps {
    checkNoOptions("to", arguments, 1);
    return new Mps(this.chain, moveAll(this, device), this.#centre);
  }

  /** This state on the CPU, from any device. Measuring needs it where a device cannot be read at once. */
  async read(): Promise<Mps> {
    checkNoOptions("read", arguments);
    return new Mps(this.chain, await readAll(this), this.#centre);
  }

  /** @internal */
  protected findSchmidtForm(op: string): SchmidtForm {
    return schmidtForm(op, moveAll(this, cpu));
  }

  #canonical(op: string): MixedCanonical {
    return new MixedCanonical(op, moveAll(this, cpu), this.#centre);
  }

  /** A state on this chain and device, with new handles on the tensors that `make` returns. */
  #derive(make: () => UniTensor[], centre?: number): Mps {
    return scope(() => new Mps(this.chain, make(), centre).to(this.device));
  }

  #truncated(form: MixedCanonical, first: number, last: number, rules: Truncation): CompressResult {
    const discardedWeight = form.truncate(first, last, rules);
    return { state: this.#derive(() => form.withNorm(), first), discardedWeight };
  }

  #checkOther(op: string, other: Mps): void {
    if (!(other instanceof Mps)) throw invalidArgument(op, "the argument", "an Mps", other);
    checkCompatible(op, this, other, ["this state", "the other"]);
  }

  #onHost(op: string, operator: Mpo): Mpo {
    if (!(operator instanceof Mpo)) throw invalidArgument(op, "the operator", "an Mpo", operator);
    const [{ chain }, names] = [this, ["the state", "the operator"] as const];
    if (!chain.description.ancillas || operator.chain.description.ancillas) {
      checkCompatible(op, this, operator, names);
      return operator.to(cpu);
    }
    checkSameChain(op, chain.physical, operator.chain, names);
    checkSameDevice(op, this.device, operator.device, names);
    return operator.to(cpu).onSubsystem(chain, "physical");
  }
}
