import { realOf, ruleOf } from "@unitensor/core-storage";
import { checkNoOptions, checkOptions, invalidArgument } from "@unitensor/core-storage/validation";
import { type Complex, cpu, type Device, scope, tensor } from "@unitensor/core-tensor";
import type { Workspace } from "@unitensor/core-tensor/blocks";
import { svd } from "../../linalg/svd.js";
import { type Chain, checkSameChain } from "../../models/chain.js";
import type { Target } from "../../models/site.js";
import {
  pathOfProduct,
  type SiteState,
  type SiteVector,
  siteVectors,
} from "../../models/site-state.js";
import type { Term } from "../../models/terms.js";
import { type MatrixTerm, translated } from "../../models/terms.js";
import { scaled } from "../../runtime/complex.js";
import { sectorsKey } from "../../structure/space.js";
import { sameCharge } from "../../structure/structure.js";
import { type Charge, checkCharge } from "../../symmetry/symmetry.js";
import { partsOf, UniTensor } from "../../tensor/unitensor.js";
import { expectationOfSum } from "../measure/products.js";
import type { SchmidtForm } from "../measure/schmidt-form.js";
import { State } from "../measure/state.js";
import { matrixOf, ResidentState, workspaceFor } from "../sectors/sites.js";
import { checkSiteTensors, moveAll, readAll, tensorsOf } from "../site-tensors.js";
import { MPS_LEGS, timesMatrix } from "../states/canonical.js";
import { Reduction } from "../states/conserving.js";
import { productTensors } from "../states/product.js";
import { evenProduct, type QuantumNumbers } from "../states/sector.js";
import { InfiniteMpo } from "./mpo.js";
import { slowestDecay, type UnitCell } from "./transfer.js";

export interface CorrelationLengthOptions {
  /** That of the operators whose correlations are meant. If left out, the longest of any charge. */
  readonly charge?: Charge;
  readonly signal?: AbortSignal;
}

/** Refuses a state whose unit cell is not some copies of the operator's. */
export function checkCell(op: string, operator: InfiniteMpo, { chain }: InfiniteMps): void {
  const copies = Math.max(1, Math.round(chain.length / operator.length));
  checkSameChain(op, operator.chain.repeated(copies), chain, ["the operator", "the state"]);
}

/** The fewest sites, in multiples of `unit`, after which the tensors of a cell repeat exactly. They are on the CPU. */
export function periodOf(chain: Chain, tensors: readonly UniTensor[], unit = 1): number {
  const parts = tensors.map((own) => partsOf("period", own));
  const numbers = parts.map(({ data }) => data.toTypedArray());
  const areEqual = (i: number, j: number): boolean =>
    chain.site(i) === chain.site(j) &&
    sameCharge(parts[i].structure, parts[j].structure) &&
    sectorsKey(parts[i].structure.bonds[0].sectors) ===
      sectorsKey(parts[j].structure.bonds[0].sectors) &&
    numbers[i].every((value, k) => value === numbers[j][k]);
  for (let sites = unit; sites < chain.length; sites += unit)
    if (chain.length % sites === 0 && parts.every((_, i) => i < sites || areEqual(i, i - sites)))
      return sites;
  return chain.length;
}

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
    return new InfiniteMps(cell, tensors, values);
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
    const shifts = Array.from({ length: period / length }, (_, copy) => copy * length);
    const products = shifts.flatMap((shift) =>
      terms.products.map((term) => translated(term, shift)),
    );
    return scaled(expectationOfSum(op, this.chain, this.schmidtForm(op), products), 1 / period);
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

  /** The number of sites over which connected correlations fall by a factor of e, far apart. */
  async correlationLength(options: CorrelationLengthOptions = {}): Promise<number> {
    const op = "correlationLength";
    checkOptions(op, options, ["charge", "signal"]);
    const charge = options.charge && checkCharge(op, this.chain.symmetries, options.charge);
    using host = workspaceFor(op, cpu, [this.dtype]);
    const period = periodOf(this.chain, await readAll(this));
    const decay = await slowestDecay(await this.cellIn(host, period), charge, options.signal);
    // Nearer to 1 than this, the eigenvalue is 1 as far as it is known.
    return decay < 1 - Math.sqrt(ruleOf(this.dtype).epsilon) ? period / -Math.log(decay) : Infinity;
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
    const tensors = await readAll(this);
    const sites = Array.from({ length }, (_, i) =>
      matrixOf(host, "right", tensors[i % this.length]),
    );
    return { state: new ResidentState(sites), schmidt: matrixOf(host, "left", this.#schmidt) };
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
    const [tensors, diagonals] = [moveAll(this, cpu), [this.#schmidt]];
    for (let i = 1; i < tensors.length; i++) {
      [tensors[i - 1], diagonals[i], tensors[i]] = scope(() => {
        const centre = timesMatrix("left", diagonals[i - 1], tensors[i - 1]);
        const { s, vh } = svd(centre, { left: ["left", "site"], labels: ["l", "r"] });
        const before = timesMatrix("right", vh.dagger(), tensors[i - 1]);
        return [before, s, timesMatrix("left", vh, tensors[i])];
      });
    }
    return { tensors, diagonals };
  }
}
