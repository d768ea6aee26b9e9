import { realOf } from "@unitensor/core-storage";
import { checkNoOptions, checkOptions, invalidArgument } from "@unitensor/core-storage/validation";
import { type Complex, cpu, type Device, scope, tensor } from "@unitensor/core-tensor";
import type { Workspace } from "@unitensor/core-tensor/blocks";
import { checkUpTo } from "../../errors.js";
import { floatTypeOf } from "../../krylov/vectors.js";
import { type Chain, checkSameChain, MAX_SITES } from "../../models/chain.js";
import { Lattice, lattice } from "../../models/lattice.js";
import type { SiteOperator, Target } from "../../models/site.js";
import {
  pathOfProduct,
  type SiteState,
  type SiteVector,
  siteVectors,
} from "../../models/site-state.js";
import type { Term } from "../../models/terms.js";
import { type MatrixTerm, translated } from "../../models/terms.js";
import { scaled } from "../../runtime/complex.js";
import { leastCommonMultiple, repeatedTo } from "../../runtime/lists.js";
import { memoized } from "../../runtime/memo.js";
import { KEY_SYNONYMS } from "../../runtime/synonyms.js";
import { type Charge, checkCharge } from "../../symmetry/symmetry.js";
import { UniTensor } from "../../tensor/unitensor.js";
import { measuringWorkspace } from "../measure/expectation.js";
import type { StructureFactor, StructureFactorOptions } from "../measure/fourier.js";
import { checkMomenta } from "../measure/fourier.js";
import { expectationOfSum } from "../measure/products.js";
import { namedSamples } from "../measure/sampling.js";
import type { SchmidtForm } from "../measure/schmidt-form.js";
import { State } from "../measure/state.js";
import type { SampleOptions } from "../mps.js";
import { matrixOf, ResidentState, workspaceFor } from "../sectors/sites.js";
import { checkSiteTensors, moveAll, readAll, tensorsOf } from "../site-tensors.js";
import { MPS_LEGS } from "../states/canonical.js";
import { Reduction } from "../states/conserving.js";
import { productTensors } from "../states/product.js";
import { evenProduct, type QuantumNumbers } from "../states/sector.js";
import type { UnitCell } from "./cell.js";
import { schmidtValuesOf } from "./cell.js";
import { meanOf, varianceOf } from "./expectation.js";
import { extrapolatedLength } from "./extrapolation.js";
import { connectedStructureFactor, momentaOfInfinite } from "./fourier.js";
import { InfiniteMpo, operatorOn } from "./mpo.js";
import { overlapPerSite } from "./overlap.js";
import { periodOf, shortestCellOf } from "./period.js";
import { cellInSchmidtForm, schmidtFormOf } from "./schmidt-form.js";
import type { SpectrumSearch, TransferMode } from "./spectrum.js";
import { modeOf, slowestModes } from "./spectrum.js";

export interface CorrelationLengthOptions {
  /** That of the operators whose correlations are meant. If left out, the longest of any charge. */
  readonly charge?: Charge;
  readonly signal?: AbortSignal;
}

export interface TransferSpectrumOptions extends CorrelationLengthOptions {
  /** How many eigenvalues to find for each charge. 4 if left out. */
  readonly count?: number;
}

export interface InfiniteSampleOptions extends SampleOptions {
  /** How many, from site 0 on. Those of a cell if left out. */
  readonly sites?: number;
}

export const MAX_MODES = 100;

/** Refuses a state whose unit cell is not some copies of the operator's. */
function checkCell(op: string, operator: InfiniteMpo, { chain }: InfiniteMps): void {
  const copies = Math.max(1, Math.round(chain.length / operator.length));
  checkSameChain(op, operator.chain.repeated(copies), chain, ["the operator", "the state"]);
}

export function checkInfiniteProblem(
  op: string,
  hamiltonian: InfiniteMpo,
  state: InfiniteMps,
  name: string,
): void {
  if (!(hamiltonian instanceof InfiniteMpo))
    throw invalidArgument(op, "the Hamiltonian", "an InfiniteMpo", hamiltonian);
  if (!(state instanceof InfiniteMps)) throw invalidArgument(op, name, "an InfiniteMps", state);
  checkCell(op, hamiltonian, state);
}

/** The copies of a state share its list of Schmidt values, and so what one of them has found. */
const slowestModesOf = memoized(
  (_: readonly number[]) => new Map<string, TransferMode | undefined>(),
);

/**
 * A normalised state that repeats with a unit cell of sites. Its tensors are as an `Mps`'s, join in a ring, and are
 * isometries from the right. Measurements take any integer as a site.
 */
export class InfiniteMps extends State {
  /** @internal */
  readonly extent = "infinite";
  /**
   * For each state of the first tensor's left leg.
   *
   * @internal
   */
  readonly schmidtValues: readonly number[];

  private constructor(
    cell: Chain,
    tensors: readonly UniTensor[],
    schmidtValues: readonly number[],
  ) {
    super(cell, tensors);
    this.schmidtValues = schmidtValues;
  }

  /** The product of a state for each site of the unit cell. It fixes the densities of the conserved quantities. */
  static product(cell: Chain, states: readonly SiteState[]): InfiniteMps;
  /** The product of a named state for each site of the unit cell. */
  static product(cell: Chain, states: readonly string[]): InfiniteMps;
  static product(cell: Chain, states: readonly SiteState[]): InfiniteMps {
    const op = "InfiniteMps.product";
    checkNoOptions(op, arguments, 2);
    return InfiniteMps.fromPath(op, cell, pathOfProduct(op, cell, siteVectors(op, cell, states)));
  }

  /**
   * As `Mps.fromPath`. The first bond has the doubled `spin`, or else the least that the path allows.
   *
   * @internal
   */
  static fromPath(
    op: string,
    cell: Chain,
    vectors: readonly SiteVector[],
    target?: Target,
    spin?: number,
  ): InfiniteMps {
    const tensors = productTensors(op, cell, vectors, "infinite", target, spin);
    const [size] = tensors[0].shape;
    return new InfiniteMps(cell, tensors, Array(size).fill(size ** -0.5));
  }

  /** The product state that spreads these totals most evenly over each unit cell, as `Mps.inSector` does. */
  static inSector(cell: Chain, sector: QuantumNumbers): InfiniteMps {
    const op = "InfiniteMps.inSector";
    checkNoOptions(op, arguments, 2);
    return InfiniteMps.fromPath(
      op,
      cell,
      siteVectors(op, cell, evenProduct(op, cell, sector, "infinite")),
    );
  }

  /**
   * The normalised state of a tensor for each site of the unit cell, in any gauge. Schmidt values below about 1e-7 are dropped.
   *
   * @throws {NumericalError} If the state is zero, or alternates with a longer period than the cell.
   */
  static fromTensors(cell: Chain, tensors: readonly UniTensor[]): InfiniteMps {
    const op = "InfiniteMps.fromTensors";
    checkNoOptions(op, arguments, 2);
    return scope(() => {
      const given = checkSiteTensors(op, cell, tensors, MPS_LEGS, "infinite");
      const dtype = floatTypeOf(
        op,
        given.map((own) => own.dtype),
      );
      const form = cellInSchmidtForm(
        op,
        given.map((own) => own.to(cpu).astype(dtype)),
      );
      return InfiniteMps.fromSchmidtForm(op, cell, form.tensors, form.values).to(given[0].device);
    });
  }

  /**
   * Copies of a cell on the CPU that fill a chain.
   *
   * @internal
   */
  static fromCell(op: string, chain: Chain, cell: UnitCell): InfiniteMps {
    const tensors = cell.state.tensors();
    return InfiniteMps.fromSchmidtForm(
      op,
      chain,
      repeatedTo(chain.length, tensors),
      schmidtValuesOf(cell),
    );
  }

  /** @internal */
  static fromSchmidtForm(
    op: string,
    cell: Chain,
    given: readonly UniTensor[],
    values: readonly number[],
  ): InfiniteMps {
    const tensors = checkSiteTensors(op, cell, given, MPS_LEGS, "infinite");
    const expected = "one for each state of the first bond";
    if (values.length !== tensors[0].shape[0])
      throw invalidArgument(op, "the Schmidt values", expected, values);
    return new InfiniteMps(cell, tensors, [...values]);
  }

  /** The dimension of the bond after each site of the unit cell. */
  override get bondDims(): number[] {
    return [...super.bondDims, this.schmidtValues.length];
  }

  /** The expectation value of a term, or that of an operator per site. */
  expect(observable: Term | InfiniteMpo): Complex;
  /** The same, where matrices may stand for operators. */
  expect(observable: MatrixTerm | InfiniteMpo): Complex;
  expect(observable: MatrixTerm | InfiniteMpo): Complex {
    const op = "expect";
    checkNoOptions(op, arguments, 1);
    if (!(observable instanceof InfiniteMpo)) return this.expectationOf(op, observable);
    checkCell(op, observable, this);
    const { length, terms } = observable;
    const period = periodOf(this.chain, moveAll(this, cpu), length);
    if (!terms.products || terms.span === Infinity) {
      using host = workspaceFor(op, cpu, [this.dtype, observable.dtype]);
      return meanOf(
        this.#cellOf(host, moveAll(this, cpu), period),
        operatorOn(observable.to(cpu), period),
      );
    }
    const { products: own } = terms;
    const shifts = Array.from({ length: period / length }, (_, copy) => copy * length);
    const products = shifts.flatMap((shift) => own.map((term) => translated(term, shift)));
    return scaled(expectationOfSum(op, this.chain, this.schmidtForm(op), products), 1 / period);
  }

  /** ⟨H²⟩ − ⟨H⟩² per site, which is zero in an eigenstate. */
  variance(hamiltonian: InfiniteMpo): number {
    const op = "variance";
    checkNoOptions(op, arguments, 1);
    checkInfiniteProblem(op, hamiltonian, this, "the state");
    hamiltonian.checkHermitian(op);
    const tensors = moveAll(this, cpu);
    const period = periodOf(this.chain, tensors, hamiltonian.length);
    using host = workspaceFor(op, cpu, [this.dtype, hamiltonian.dtype]);
    const operators = repeatedTo(period, moveAll(hamiltonian, cpu));
    return varianceOf(
      this.#cellOf(host, tensors, period),
      this.chain.resized(period),
      operators,
      hamiltonian.terms.reach,
    );
  }

  /** As for a finite state, from the connected correlations, and so without the Bragg peaks of an ordered one. The lattice is infinite. */
  structureFactor(
    a: SiteOperator,
    b: SiteOperator,
    options: StructureFactorOptions = {},
  ): StructureFactor {
    const op = "structureFactor";
    checkOptions(op, options, ["lattice", "momenta"]);
    const { lattice: grid = lattice("chain", { size: [1], infinite: true }) } = options;
    if (!(grid instanceof Lattice && grid.infinite && this.length % grid.length === 0))
      throw invalidArgument(
        op,
        "lattice",
        `an infinite one whose cell fits into ${this.length} sites`,
        grid,
      );
    const momenta =
      options.momenta === undefined ? momentaOfInfinite(grid) : checkMomenta(op, options.momenta);
    return { momenta, values: connectedStructureFactor(op, this, [a, b], grid, momenta) };
  }

  /** Independent product states of a row of sites, each drawn with its probability, as the name of a state for each site. */
  sample(options: InfiniteSampleOptions = {}): string[][] {
    const op = "sample";
    checkOptions(op, options, ["sites", "count", "seed"], KEY_SYNONYMS);
    const { tensors, diagonals } = this.schmidtForm(op);
    const row = repeatedTo(
      checkUpTo(op, "sites", options.sites ?? this.length, MAX_SITES),
      tensors,
    );
    return namedSamples(op, this.chain, { tensors: row, diagonals }, options);
  }

  /** The same state on a cell that conserves only some of its quantities. `"Sz"` may take the place of `"S"`. */
  conserving(conserve: readonly string[]): InfiniteMps {
    checkNoOptions("conserving", arguments, 1);
    const [reduction, old] = [new Reduction(this.chain, conserve), tensorsOf(this)];
    const tensors = old.map((tensor, i) => reduction.tensor(i, tensor));
    return new InfiniteMps(
      reduction.chain,
      tensors,
      reduction.values(old[0].bonds[0], this.schmidtValues),
    );
  }

  /** The N-th root of |⟨this|other⟩| on a long row of N sites. The two cells may differ in length. */
  async overlapPerSite(
    other: InfiniteMps,
    options: { readonly signal?: AbortSignal } = {},
  ): Promise<number> {
    const op = "overlapPerSite";
    checkOptions(op, options, ["signal"]);
    if (!(other instanceof InfiniteMps))
      throw invalidArgument(op, "the argument", "an InfiniteMps", other);
    const common = leastCommonMultiple(this.length, other.length);
    checkSameChain(op, this.chain.resized(common), other.chain.resized(common), [
      "this state",
      "the other",
    ]);
    using host = workspaceFor(op, cpu, [this.dtype, other.dtype]);
    const length = leastCommonMultiple(await this.#period(), await other.#period());
    return await overlapPerSite(
      op,
      await this.cellIn(host, length),
      await other.cellIn(host, length),
      options.signal,
    );
  }

  /** The number of sites over which connected correlations fall by a factor of e, far apart. */
  async correlationLength(options: CorrelationLengthOptions = {}): Promise<number> {
    const search = this.#searchFor("correlationLength", options);
    return (await this.slowestMode(search))?.length ?? 0;
  }

  /** An estimate of the correlation length at an unlimited bond dimension, from the spectra of the transfer matrices of this state and its truncations. */
  async extrapolatedCorrelationLength(options: CorrelationLengthOptions = {}): Promise<number> {
    const search = this.#searchFor("extrapolatedCorrelationLength", options);
    using host = workspaceFor(search.op, cpu, [this.dtype]);
    return await extrapolatedLength(await this.shortestCellIn(host, 1, search), search);
  }

  /** The slowest modes of each charge, the longest first, without the fixed point. Of the charges q and −q, which mirror each other, it lists one. */
  async transferSpectrum(options: TransferSpectrumOptions = {}): Promise<TransferMode[]> {
    const search = this.#searchFor("transferSpectrum", options, "count");
    const count = checkUpTo(search.op, "count", options.count ?? 4, MAX_MODES);
    using host = workspaceFor(search.op, cpu, [this.dtype]);
    const cell = await this.shortestCellIn(host, 1, search);
    return (await slowestModes(cell, { ...search, count })).map((mode) => modeOf(cell, mode));
  }

  /**
   * Its momentum is folded by the exact period of the tensors.
   *
   * @internal
   */
  async slowestMode(search: SpectrumSearch): Promise<TransferMode | undefined> {
    const [known, key] = [
      slowestModesOf(this.schmidtValues),
      `${this.chain.conserve} ${search.charge}`,
    ];
    if (!known.has(key)) {
      using host = workspaceFor(search.op, cpu, [this.dtype]);
      const cell = await this.cellIn(host, await this.#period());
      const [slowest] = await slowestModes(cell, search);
      known.set(key, slowest && modeOf(cell, slowest));
    }
    return known.get(key);
  }

  /**
   * The same state on a cell of some more copies.
   *
   * @internal
   */
  repeated(copies: number): InfiniteMps {
    const tensors = repeatedTo(copies * this.length, moveAll(this, this.device));
    return new InfiniteMps(this.chain.repeated(copies), tensors, this.schmidtValues);
  }

  to(device: Device): InfiniteMps {
    checkNoOptions("to", arguments, 1);
    return new InfiniteMps(this.chain, moveAll(this, device), this.schmidtValues);
  }

  /** This state on the CPU, from any device. */
  async read(): Promise<InfiniteMps> {
    checkNoOptions("read", arguments);
    return new InfiniteMps(this.chain, await readAll(this), this.schmidtValues);
  }

  /**
   * The first sites, whose number is a multiple of the period.
   *
   * @internal
   */
  async cellIn(host: Workspace, length: number): Promise<UnitCell> {
    return this.#cellOf(host, await readAll(this), length);
  }

  /**
   * The fewest sites, in multiples of `unit`, with which the state repeats, even if its tensors do not.
   *
   * @internal
   */
  async shortestCellIn(
    host: Workspace,
    unit: number,
    { op, signal }: SpectrumSearch,
  ): Promise<UnitCell> {
    const cell = await this.cellIn(host, await this.#period(unit));
    return await shortestCellOf(
      op,
      cell,
      this.chain.periods.filter((period) => period % unit === 0),
      { signal },
    );
  }

  async #period(unit = 1): Promise<number> {
    return periodOf(this.chain, await readAll(this), unit);
  }

  #cellOf(workspace: Workspace, tensors: readonly UniTensor[], length: number): UnitCell {
    const sites = repeatedTo(length, tensors).map((own) => matrixOf(workspace, "right", own));
    return { state: new ResidentState(sites), schmidt: matrixOf(workspace, "left", this.#schmidt) };
  }

  #searchFor(op: string, options: TransferSpectrumOptions, ...more: "count"[]): SpectrumSearch {
    checkOptions(op, options, ["charge", "signal", ...more]);
    const { charge, signal } = options;
    return { op, charge: charge && checkCharge(op, this.chain.symmetries, charge), signal };
  }

  get #schmidt(): UniTensor {
    const values = tensor(this.schmidtValues, { dtype: realOf(this.dtype), device: cpu });
    return UniTensor.diagonal(values, {
      labels: ["l", "r"],
      bond: tensorsOf(this)[0].bond("left"),
    });
  }

  /** @internal */
  protected findSchmidtForm(): SchmidtForm {
    const given = moveAll(this, cpu);
    using host = measuringWorkspace([this.dtype]);
    const { tensors, diagonals } = schmidtFormOf(
      this.#cellOf(host, given, periodOf(this.chain, given)),
    );
    return {
      tensors: repeatedTo(this.length, tensors),
      diagonals: repeatedTo(this.length, [this.#schmidt, ...diagonals]),
    };
  }
}
