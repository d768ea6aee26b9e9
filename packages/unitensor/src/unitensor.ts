import { heldValues, isComplex } from "@unitensor/core-storage";
import {
  describe,
  invalidArgument,
  isRecord,
  notAHandle,
} from "@unitensor/core-storage/validation";
import {
  type Complex,
  conj,
  type Device,
  type DType,
  linalg,
  type Operand,
  ShapeError,
  scope,
  sum,
  Tensor,
} from "@unitensor/core-tensor";
import type { Bond } from "./bond.js";
import {
  type FromDenseOptions,
  partsFromDense,
  type RandomUniTensorOptions,
  randomParts,
  type UniTensorOptions,
  zeroParts,
} from "./factories.js";
import { axisOf, checkLabels, orderOf } from "./legs.js";
import { aligned, type Parts, permuted } from "./parts.js";
import { planToDense } from "./plans/dense.js";
import { planDagger } from "./plans/rearrange.js";
import { planSum } from "./plans/vectors.js";
import type { Charge, Symmetry } from "./symmetry.js";

const brand = Symbol.for("unitensor.unitensor");

/** Makes the public handle, which takes over `parts.data`. */
export let wrap: (parts: Parts) => UniTensor;

/** What a handle consists of. Throws, in the name of `op`, for anything that is not a `UniTensor`. */
export let partsOf: (op: string, tensor: UniTensor) => Parts;

/**
 * An immutable tensor with a label and a bond on each leg. With symmetries, it stores only the
 * blocks in which incoming minus outgoing charge equals its `charge`.
 */
export class UniTensor {
  readonly #parts: Parts;

  private constructor(parts: Parts) {
    this.#parts = parts;
  }

  static {
    Object.defineProperty(UniTensor.prototype, brand, { value: true });
    wrap = (parts: Parts): UniTensor => new UniTensor(parts);
    partsOf = (op: string, tensor: UniTensor): Parts => {
      if (typeof tensor === "object" && tensor !== null && #parts in tensor) return tensor.#parts;
      throw notAHandle(op, "UniTensor", brand, tensor);
    };
  }

  /**
   * A copy of a dense tensor, whose states are in the order in which the sectors were given.
   *
   * @throws {LegError} If an entry that the charges forbid is not zero.
   */
  static from(dense: Tensor, options: FromDenseOptions): UniTensor {
    return wrap(partsFromDense(dense, options));
  }

  static zeros(options: UniTensorOptions): UniTensor {
    return wrap(zeroParts(options));
  }

  /** Standard normal numbers in every entry that the charges allow. */
  static random(options: RandomUniTensorOptions): UniTensor {
    return wrap(randomParts(options));
  }

  get labels(): readonly string[] {
    return Object.freeze(this.#parts.labels);
  }

  get bonds(): readonly Bond[] {
    return this.#parts.structure.bonds;
  }

  /** The shape of the dense form. */
  get shape(): readonly number[] {
    return this.bonds.map(({ dim }) => dim);
  }

  get symmetries(): readonly Symmetry[] {
    return this.#parts.structure.symmetries;
  }

  /** Incoming minus outgoing charge, with one number for each symmetry. */
  get charge(): Charge {
    return this.#parts.structure.charge;
  }

  get dtype(): DType {
    return this.#parts.data.dtype;
  }

  get device(): Device {
    return this.#parts.data.device;
  }

  bond(label: string): Bond {
    return this.bonds[axisOf("bond", this.#parts.labels, label)];
  }

  /** A new dense tensor, with the states in the order in which the sectors were given. */
  toDense(): Tensor {
    const { structure, data } = this.#parts;
    using flat =
      structure.symmetries.length > 0 || structure.diagonal
        ? planToDense(structure).run("toDense", [data])[0]
        : data.clone();
    return flat.reshape(this.shape);
  }

  /** The only entry of a real tensor. */
  item(): number {
    return scope(() => this.#onlyEntry("item").item());
  }

  /** The only entry, of a real or a complex tensor. */
  complexItem(): Complex {
    return scope(() => this.#onlyEntry("complexItem").complexItem());
  }

  /** Renames legs, all at once: those in a map from old to new labels, or each through a function. */
  relabel(change: Readonly<Record<string, string>> | ((label: string) => string)): UniTensor {
    const op = "relabel";
    const { labels, structure, data } = this.#parts;
    let renamed: string[];
    if (typeof change === "function") {
      renamed = labels.map((label) => change(label));
    } else {
      if (!isRecord(change))
        throw invalidArgument(op, "the argument", "a map of labels, or a function", change);
      renamed = [...labels];
      for (const [old, label] of Object.entries(change)) renamed[axisOf(op, labels, old)] = label;
    }
    return wrap({
      labels: checkLabels(op, "the new labels", renamed),
      structure,
      data: data.contiguous(),
    });
  }

  /** The same tensor with its legs in the given order. */
  permute(order: readonly string[]): UniTensor {
    return wrap(
      permuted("permute", this.#parts, orderOf("permute", "the order", this.#parts.labels, order)),
    );
  }

  /** Conjugates the values, and changes nothing else. */
  conj(): UniTensor {
    return this.#with(conj(this.#parts.data));
  }

  /** Conjugates, flips every direction, reverses the order of the legs and negates the charge. */
  dagger(): UniTensor {
    const { labels, structure, data } = this.#parts;
    if (structure.diagonal)
      return wrap({ labels: labels.toReversed(), structure, data: conj(data) });
    const plan = planDagger(structure);
    return wrap({
      labels: labels.toReversed(),
      structure: plan.results[0],
      data: plan.run("dagger", [data])[0],
    });
  }

  /** The sum with a tensor that has the same legs, in any order, and the same charge. */
  add(other: UniTensor): UniTensor {
    return this.#combine("add", other);
  }

  /** The difference from a tensor that has the same legs, in any order, and the same charge. */
  sub(other: UniTensor): UniTensor {
    return this.#combine("sub", other);
  }

  /** Multiplies by a number, a complex number or a core tensor of rank 0. */
  scale(factor: number | Complex | Tensor): UniTensor {
    return this.#with(this.#parts.data.mul(checkFactor("scale", factor)));
  }

  /** Divides by a number, a complex number or a core tensor of rank 0. */
  div(divisor: number | Complex | Tensor): UniTensor {
    return this.#with(this.#parts.data.div(checkFactor("div", divisor)));
  }

  /** The Frobenius norm, as a real core tensor of rank 0. */
  norm(): Tensor {
    return linalg.norm(this.#parts.data);
  }

  astype(dtype: DType): UniTensor {
    const { data } = this.#parts;
    return this.#with(dtype === data.dtype ? data.contiguous() : data.astype(dtype));
  }

  to(device: Device): UniTensor {
    return this.#with(this.#parts.data.to(device));
  }

  /** This tensor on the CPU, from any device. */
  async read(): Promise<UniTensor> {
    return this.#with(await this.#parts.data.read());
  }

  /** Releases this handle alone. On the CPU it is never required. */
  dispose(): void {
    this.#parts.data.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  [heldValues](): unknown[] {
    return [this.#parts.data];
  }

  /** @internal */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    const charge = this.charge.length > 0 ? `, charge (${this.charge})` : "";
    const legs = this.labels.map((label, axis) => `\n  ${describe(label)}: ${this.bonds[axis]}`);
    return `UniTensor: ${this.dtype} on ${this.device.name}${charge}${legs.join("")}`;
  }

  #with(data: Tensor): UniTensor {
    return wrap({ labels: this.#parts.labels, structure: this.#parts.structure, data });
  }

  #combine(op: "add" | "sub", other: UniTensor): UniTensor {
    return scope(() => {
      const [a, b] = aligned(op, this.#parts, partsOf(op, other));
      const [data] = planSum(a.structure.size, op === "add" ? 1 : -1).run(op, [a.data, b.data]);
      return wrap({ labels: a.labels, structure: a.structure, data });
    });
  }

  #onlyEntry(op: string): Tensor {
    const { data } = this.#parts;
    // The charges may forbid the entry, and the sum of nothing is zero.
    if (this.shape.every((dim) => dim === 1)) return data.size === 1 ? data : sum(data);
    throw new ShapeError(
      "SHAPE_MISMATCH",
      `${op}: the tensor must have one entry, but its legs ${describe(this.labels)} have the shape ` +
        `${describe(this.shape)}. Contract them, or use toDense().`,
    );
  }
}

function checkFactor(op: string, value: unknown): Operand {
  if (
    typeof value === "number" ||
    isComplex(value) ||
    (value instanceof Tensor && value.ndim === 0)
  )
    return value;
  throw invalidArgument(
    op,
    "the argument",
    "a number, { re, im } or a core tensor of rank 0",
    value,
  );
}
