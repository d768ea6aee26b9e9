import { heldValues, ruleOf } from "@unitensor/core-storage";
import { rowMajorStrides, sizeOf } from "@unitensor/core-storage/backend";
import {
  type Complex,
  type Device,
  type DType,
  scope,
  type Tensor,
  tensor,
} from "@unitensor/core-tensor";
import { numbersOf } from "../../krylov/numbers.js";
import type { Target } from "../../models/site.js";
import { copyPlan, move } from "../../plans/builder.js";
import { minus, modulus, ONE, plus, ZERO } from "../../runtime/complex.js";
import type { Bond } from "../../structure/bond.js";
import type { Block } from "../../structure/layout.js";
import { locate, statesOf } from "../../structure/space.js";
import { Structure } from "../../structure/structure.js";
import type { Symmetry } from "../../symmetry/symmetry.js";
import { type Charge, hasSpin, zeroCharge } from "../../symmetry/symmetry.js";
import { converted } from "../../tensor/multiplets.js";
import { partsOf, type UniTensor, wrap } from "../../tensor/unitensor.js";

const OP = "tensor";
export const MPO_LEGS = { left: "in", "site'": "in", site: "out", right: "out" } as const;

/** W[left, bra, ket, right] = value. `left` and `right` are channels, and the others are states of the site. */
export interface Entry {
  readonly left: number;
  readonly bra: number;
  readonly ket: number;
  readonly right: number;
  readonly value: Complex;
}

/** An MPO as plain data. */
export interface SparseMpo {
  readonly symmetries: readonly Symmetry[];
  /** For each bond, the ends too: what each channel, or each multiplet of them, has added to the charge. */
  readonly bonds: readonly (readonly Charge[])[];
  readonly entries: readonly (readonly Entry[])[];
  /** Whether it has the Jordan form. */
  readonly isSumOfTerms: boolean;
}

/** A tensor of four legs and charge zero that stores only the entries of its dense form that are not zero. */
export class SparseTensor {
  readonly bonds: readonly Bond[];
  /** The position of each value in the dense form, ascending. */
  readonly #positions: Float64Array;
  readonly #values: Tensor;

  private constructor(bonds: readonly Bond[], positions: Float64Array, values: Tensor) {
    this.bonds = bonds;
    this.#positions = positions;
    this.#values = values;
  }

  /** Entries at one place add up. */
  static of(
    bonds: readonly Bond[],
    entries: Iterable<Entry>,
    { dtype, device }: Target,
  ): SparseTensor {
    const sums = new Map<number, Complex>();
    for (const { left, bra, ket, right, value } of entries) {
      const position = ((left * bonds[1].dim + bra) * bonds[2].dim + ket) * bonds[3].dim + right;
      sums.set(position, plus(sums.get(position) ?? ZERO, value));
    }
    const filled = [...sums]
      .filter(([, { re, im }]) => re !== 0 || im !== 0)
      .sort(([a], [b]) => a - b);
    const values = filled.map(([, value]) => (dtype.startsWith("complex") ? value : value.re));
    return new SparseTensor(
      bonds,
      Float64Array.from(filled, ([position]) => position),
      tensor(values, { dtype, device }),
    );
  }

  /** The entries that are not zero, in the order of the dense form. The tensor is on the CPU. */
  static entriesOf(source: SparseTensor | UniTensor): Entry[] {
    const { positions, values } =
      source instanceof SparseTensor
        ? { positions: source.#positions, values: numbersOf(source.#values) }
        : nonZerosOf(source);
    const [, bras, kets, rights] = source.bonds.map(({ dim }) => dim);
    return Array.from(positions, (position, i) => ({
      left: Math.floor(position / (bras * kets * rights)),
      bra: Math.floor(position / (kets * rights)) % bras,
      ket: Math.floor(position / rights) % kets,
      right: position % rights,
      value: values[i],
    }));
  }

  get charge(): Charge {
    return zeroCharge(this.bonds[0].symmetries);
  }

  get dtype(): DType {
    return this.#values.dtype;
  }

  get device(): Device {
    return this.#values.device;
  }

  /** The same tensor with whole blocks, on its device. */
  expanded(labels: readonly string[] = Object.keys(MPO_LEGS)): UniTensor {
    const { bonds } = this;
    const structure = Structure.of(OP, bonds[0].symmetries, bonds, this.charge);
    if (hasSpin(structure.symmetries))
      return wrap({ labels, structure, data: this.#reduced(structure) });
    const steps = rowMajorStrides(bonds.map(({ dim }) => dim));
    const copies = Array.from(this.#positions, (position, offset) => {
      const places = bonds.map(({ space, dim }, axis) =>
        locate(space, Math.floor(position / steps[axis]) % dim),
      );
      const block = structure.find(places.map(({ sector }) => sector)) as Block;
      const target = places.reduce(
        (at, place, axis) => at + place.offset * block.strides[axis],
        block.offset,
      );
      return move([1], { offset, strides: [1] }, { offset: target, strides: [1] });
    });
    const plan = copyPlan(copies.length, structure, copies);
    const [data] = plan.run(OP, [this.#values]);
    plan.dispose();
    return wrap({ labels, structure, data });
  }

  to(device: Device): SparseTensor {
    return new SparseTensor(this.bonds, this.#positions, this.#values.to(device));
  }

  async read(): Promise<SparseTensor> {
    return new SparseTensor(this.bonds, this.#positions, await this.#values.read());
  }

  dispose(): void {
    this.#values.dispose();
  }

  [heldValues](): unknown[] {
    return [this.#values];
  }

  /** The blocks of an invariant tensor, by way of its dense form. */
  #reduced(structure: Structure): Tensor {
    const copies = Array.from(this.#positions, (position, offset) =>
      move([1], { offset, strides: [1] }, { offset: position, strides: [1] }),
    );
    using plan = copyPlan(copies.length, sizeOf(this.bonds.map(({ dim }) => dim)), copies);
    return scope(() => converted(OP, structure, plan.run(OP, [this.#values])[0], "blocks"));
  }
}

/** Rounding errors in the dense form are undone where they would hide an identity from the solvers. */
function nonZerosOfInvariant(source: UniTensor): { positions: number[]; values: Complex[] } {
  const rounding = 8 * ruleOf(source.dtype).epsilon;
  const numbers = scope(() => numbersOf(source.toDense().reshape([-1])));
  const positions = [...numbers.keys()].filter((position) => modulus(numbers[position]) > 0);
  const values = positions.map((position) =>
    modulus(minus(numbers[position], ONE)) <= rounding ? ONE : numbers[position],
  );
  return { positions, values };
}

function nonZerosOf(source: UniTensor): { positions: number[]; values: Complex[] } {
  if (hasSpin(source.symmetries)) return nonZerosOfInvariant(source);
  const { structure, data } = partsOf(OP, source);
  const numbers = scope(() => data.astype("complex128").toTypedArray());
  const states = source.bonds.map(({ space }) => statesOf(space));
  const found: [number, Complex][] = [];
  const search = (block: Block, axis: number, at: number, position: number): void => {
    if (axis < states.length)
      for (const [i, state] of states[axis][block.sectors[axis]].entries())
        search(
          block,
          axis + 1,
          at + i * block.strides[axis],
          position * source.bonds[axis].dim + state,
        );
    else if (numbers[2 * at] !== 0 || numbers[2 * at + 1] !== 0)
      found.push([position, { re: numbers[2 * at], im: numbers[2 * at + 1] }]);
  };
  for (const block of structure.blocks) search(block, 0, block.offset, 0);
  found.sort(([a], [b]) => a - b);
  return {
    positions: found.map(([position]) => position),
    values: found.map(([, value]) => value),
  };
}
