import { heldValues } from "@unitensor/core-storage";
import {
  abs,
  argmax,
  conj,
  cpu,
  type Device,
  DeviceError,
  type DType,
  matmul,
  scope,
  type Tensor,
  withDefaults,
} from "@unitensor/core-tensor";
import { bond, LegError, UniTensor } from "../index.js";
import { Mps, type SiteState } from "../mps/index.js";
import {
  indexIn,
  LEGS,
  type Position,
  positionRule,
  positionsIn,
  type Rows,
  type Size,
  STATE_LEGS,
  valuesIn,
} from "./cell.js";
import { check, checkCount, checkOptions, flag, invalid, renamed, shown } from "./checks.js";
import { checkPlane, type Plane } from "./plane.js";
import { hasSquareSymmetry, symmetrised } from "./square-symmetry.js";
import { checkNeighbours, IN_FLOAT64, isComplex, ownTensor, release } from "./tensors.js";
import { halfTurnOf, realIfPossible } from "./terms.js";

export interface PepsOptions {
  /** One real tensor for all sites, which the rotations and reflections of the square leave as it is. It is several times faster. */
  readonly symmetry?: "C4v";
  /** Where x + y is odd, the spin is turned by π about y. So one tensor can describe an antiferromagnet. */
  readonly rotateSublattice?: boolean;
}

/** Relative to its norm: how far a tensor may be from the square's symmetry. */
const ASYMMETRY = 1e-8;

function checkAnsatz(op: string, plane: Plane, options: PepsOptions): void {
  checkPlane(op, plane);
  checkOptions(op, options, {
    symmetry: ['"C4v"', (value) => value === "C4v"],
    rotateSublattice: flag,
  });
  const { chain, positions } = plane;
  const { symmetry, rotateSublattice } = options;
  if ((symmetry || rotateSublattice) && chain.conserve.length > 0)
    throw invalid(
      op,
      `${symmetry ? "symmetry" : "rotateSublattice"} needs tensors without charges, but the sites conserve ${chain.conserve.join(", ")}. Leave out one of the two.`,
    );
  if (symmetry && positions.some((_, i) => chain.kind(i) !== chain.kind(0)))
    throw invalid(op, "with C4v, all sites share one tensor, and must be of one kind.");
  for (const at of rotateSublattice ? positions : []) halfTurnOf(op, plane, at).dispose();
}

const periodOf = ({ size }: Plane, { symmetry }: PepsOptions): Size => (symmetry ? [1, 1] : size);

export const isOdd = ([x, y]: Position): boolean => (x + y) % 2 !== 0;

/**
 * An infinite projected entangled pair state: a tensor for each site of a unit cell, with the legs `site`, `up`, `left`,
 * `down` and `right`. Its tensors have 64 bits, and lie on the CPU.
 */
export class Peps {
  readonly plane: Plane;
  readonly symmetry: "C4v" | undefined;
  readonly rotateSublattice: boolean;
  /**
   * The cell after which the tensors repeat.
   *
   * @internal
   */
  readonly period: Size;
  /**
   * Row by row.
   *
   * @internal
   */
  readonly tensors: readonly UniTensor[];

  /** @internal */
  constructor(plane: Plane, tensors: readonly UniTensor[], options: PepsOptions) {
    this.plane = plane;
    this.symmetry = options.symmetry;
    this.rotateSublattice = options.rotateSublattice ?? false;
    this.period = periodOf(plane, options);
    this.tensors = tensors;
    Object.freeze(this);
  }

  /**
   * A product state, from one state for all sites or the rows of the cell. With C4v, the first site decides for all.
   *
   * @example
   * Peps.product(plane("spin-1/2", [2, 2]), [["up", "down"], ["down", "up"]]);
   */
  static product(plane: Plane, states: Rows<SiteState>, options: PepsOptions = {}): Peps {
    const op = "Peps.product";
    checkAnsatz(op, plane, options);
    const { chain, size } = plane;
    const { symmetries } = chain;
    const sectors = [{ charge: symmetries.map(() => 0), dim: 1 }];
    const tensorAt = (product: Mps, at: Position, i: number): UniTensor => {
      const column = product.tensor(i).toDense().reshape([-1]);
      const turn = options.rotateSublattice && isOdd(at) && halfTurnOf(op, plane, at);
      const vector = realIfPossible(turn ? matmul(column, conj(turn)) : column);
      const dense = vector.reshape([-1, 1, 1, 1, 1]);
      if (symmetries.length === 0) return UniTensor.from(dense, { labels: STATE_LEGS });
      const unit = bond({ direction: "in", symmetries, sectors });
      return UniTensor.from(dense, {
        labels: STATE_LEGS,
        bonds: [chain.bond(i), unit, unit, unit.flip(), unit.flip()],
        charge: chain.bond(i).chargeAt(Number(argmax(abs(vector)).item())),
      });
    };
    const tensors = withDefaults(IN_FLOAT64, () =>
      scope(() => {
        const all = valuesIn(op, "the states", size, states);
        const product = renamed(op, () => Mps.product(chain, all));
        return positionsIn(periodOf(plane, options)).map((at, i) => tensorAt(product, at, i));
      }),
    );
    if (options.symmetry && isComplex(tensors[0]))
      throw invalid(op, "with C4v, the state of a site must be real. Take one in the xz plane.");
    return new Peps(plane, tensors, options);
  }

  /**
   * From one tensor for all sites, or the rows of the cell. A core tensor has the axes site, up, left, down and right. With
   * `rotateSublattice`, they are the tensors before the turn.
   *
   * @throws {LegError} If a leg does not fit its site or its neighbour.
   */
  static fromTensors(
    plane: Plane,
    tensors: Rows<UniTensor | Tensor>,
    options: PepsOptions = {},
  ): Peps {
    const op = "Peps.fromTensors";
    checkAnsatz(op, plane, options);
    const period = periodOf(plane, options);
    return scope(() => {
      const own = valuesIn(op, "the tensors", period, tensors).map((given, i) => {
        const tensor = ownTensor(op, given, STATE_LEGS);
        const [leg, site] = [tensor.bond("site"), plane.chain.bond(i)];
        if (leg.equals(site.symmetries.length > 0 ? site : bond({ dim: site.dim }))) return tensor;
        throw new LegError(
          "LEG_MISMATCH",
          `${op}: the leg site at ${shown(plane.positions[i])} is ${leg}, but that of the plane is ${site}.`,
        );
      });
      checkNeighbours(op, period, own);
      if (!options.symmetry) return new Peps(plane, own, options);
      if (isComplex(own[0]) || !hasSquareSymmetry(own[0], ASYMMETRY))
        throw invalid(
          op,
          "with C4v, the tensor must be real, and stay the same when its four legs are rotated or reflected. Leave out symmetry.",
        );
      // Symmetrising would change the last bits of a tensor that was saved.
      return new Peps(
        plane,
        hasSquareSymmetry(own[0], 1e-15) ? own : own.map(symmetrised),
        options,
      );
    });
  }

  /** The largest dimension of a leg between two sites. */
  get bondDim(): number {
    return Math.max(...this.tensors.flatMap((own) => LEGS.map((leg) => own.bond(leg).dim)));
  }

  /** A new handle on the tensor of any site, as `fromTensors` takes it. */
  tensor(at: Position): UniTensor {
    checkCount("tensor", arguments, 1);
    check("tensor", "the position", at, positionRule);
    return this.tensors[indexIn(this.period, at)].detach();
  }

  /**
   * The same kind of state, with new handles on these tensors.
   *
   * @internal
   */
  with(tensors: readonly UniTensor[]): Peps {
    const { plane, symmetry, rotateSublattice } = this;
    const own = tensors.map((tensor) => tensor.detach());
    return new Peps(plane, own, { symmetry, rotateSublattice });
  }

  /** It is complex if any tensor is. */
  get dtype(): DType {
    return this.tensors.some(isComplex) ? "complex128" : "float64";
  }

  get device(): Device {
    return cpu;
  }

  /**
   * New handles on the same tensors, as from all else that can be saved.
   *
   * @throws {DeviceError} For any device but the CPU.
   */
  to(device: Device): Peps {
    checkCount("to", arguments, 1);
    if (device === cpu) return this.with(this.tensors);
    throw new DeviceError("DEVICE_MISMATCH", "to: a state of the plane stays on the CPU.");
  }

  async read(): Promise<Peps> {
    checkCount("read", arguments, 0);
    return this.to(cpu);
  }

  /** Releases the tensors. It is never required. */
  dispose(): void {
    release(this.tensors);
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  [heldValues](): unknown[] {
    return [...this.tensors];
  }
}

export function checkPeps(op: string, given: Peps): void {
  check(op, "the state", given, ["a Peps", (value) => value instanceof Peps]);
}
