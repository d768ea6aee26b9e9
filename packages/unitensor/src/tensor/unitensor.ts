import { heldValues, isComplex, isIntegral } from "@unitensor/core-storage";
import {
  checkNoOptions,
  describe,
  invalidArgument,
  isRecord,
  notAHandle,
} from "@unitensor/core-storage/validation";
import {
  type Complex,
  conj,
  cpu,
  type Device,
  type DType,
  linalg,
  type Operand,
  type Scalar,
  ShapeError,
  scope,
  sum,
  Tensor,
} from "@unitensor/core-tensor";
import { planDagger } from "../plans/rearrange.js";
import type { Bond } from "../structure/bond.js";
import { axesOf, axisOf, checkLabels, entriesOf, orderOf } from "../structure/legs.js";
import type { Sector } from "../structure/space.js";
import { type Charge, hasSpin, type Symmetry } from "../symmetry/symmetry.js";
import type { ChargeBlock } from "./charge-blocks.js";
import * as chargeBlocks from "./charge-blocks.js";
import { diagram } from "./diagram.js";
import type { PowOptions } from "./entries.js";
import * as entries from "./entries.js";
import type {
  DiagonalOptions,
  FromDenseOptions,
  RandomUniTensorOptions,
  UniTensorOptions,
} from "./factories.js";
import * as factories from "./factories.js";
import type {
  ByLeg,
  Dropped,
  Each,
  Keys,
  Labels,
  Leg,
  Legs,
  One,
  Swap,
  Targets,
  Track,
  Untracked,
} from "./label-types.js";
import {
  type FromOperatorOptions,
  type OperatorLegs,
  partsFromOperator,
  toMatrix,
} from "./operator-matrices.js";
import { aligned, type Parts, permuted, signed, transformed } from "./parts.js";
import type { SplitOptions, StateChoice } from "./reshaping.js";
import * as reshaping from "./reshaping.js";
import { StoredParts } from "./stored.js";

const brand = Symbol.for("unitensor.unitensor");

type Index = Readonly<Record<string, number>>;
type Charges = Readonly<Record<string, Charge>>;
type Renaming = Readonly<Record<string, string>>;
type Choices = Readonly<Record<string, StateChoice>>;

/** Makes the public handle, which takes over `parts.data`. */
export let wrap: (parts: Parts) => UniTensor;

/** What a handle consists of. Throws, in the name of `op`, for anything that is not a `UniTensor`. */
export let partsOf: (op: string, tensor: UniTensor) => Parts;

/**
 * An immutable tensor with a label and a bond on each leg. With symmetries, it stores only the
 * blocks in which incoming minus outgoing charge equals its `charge`.
 *
 * `L` is the exact set of its labels, where the compiler knows them. A plain `UniTensor` converts to
 * and from every such type.
 */
export class UniTensor<in out L extends string = Untracked> {
  readonly #parts: Parts;

  private constructor(parts: Parts) {
    const { dtype } = parts.stored ?? parts.data;
    if (hasSpin(parts.structure.symmetries) && isIntegral(dtype))
      throw invalidArgument(
        "UniTensor",
        "the dtype with SU2",
        "a float, as its coefficients are irrational",
        dtype,
      );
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
   * A copy of a dense tensor, whose states are in the order in which the sectors were given. It
   * applies no fermionic signs: for an operator, use {@link UniTensor.fromOperator}.
   *
   * @throws {LegError} If an entry that the charges forbid is not zero.
   */
  static from<const T extends Labels>(
    dense: Tensor,
    options: FromDenseOptions<T>,
  ): UniTensor<Track<Each<T>>> {
    return wrap(factories.partsFromDense("UniTensor.from", dense, options));
  }

  /**
   * The tensor t, with the legs `left` and then `right`, for which `contract(t, v)` is the matrix
   * times v. The first leg is the slowest index, and for fermions the leftmost creation operator.
   *
   * @example
   * const h = UniTensor.fromOperator(matrix, { left: ["P", "Q"], right: ["p", "q"], bonds: [site, site] });
   */
  static fromOperator<const Left extends Labels, const Right extends Labels>(
    matrix: Tensor,
    options: FromOperatorOptions<Left, Right>,
  ): UniTensor<Track<Each<Left> | Each<Right>>> {
    return wrap(partsFromOperator(matrix, options));
  }

  /** A tensor with copies of these blocks, and zeros in the others. */
  static fromBlocks<const T extends Labels>(
    blocks: readonly ChargeBlock[],
    options: UniTensorOptions<T>,
  ): UniTensor<Track<Each<T>>> {
    return wrap(chargeBlocks.partsFromBlocks(blocks, options));
  }

  static zeros<const T extends Labels>(options: UniTensorOptions<T>): UniTensor<Track<Each<T>>> {
    return wrap(factories.constantParts("zeros", options));
  }

  /** One in every entry that the charges allow. */
  static ones<const T extends Labels>(options: UniTensorOptions<T>): UniTensor<Track<Each<T>>> {
    return wrap(factories.constantParts("ones", options));
  }

  /** Random numbers in every entry that the charges allow: standard normal ones, unless the options differ. */
  static random<const T extends Labels>(
    options: RandomUniTensorOptions<T>,
  ): UniTensor<Track<Each<T>>> {
    return wrap(factories.randomParts(options));
  }

  /** The diagonal tensor that only renames a leg with which it is contracted. */
  static identity<const T extends Labels>(options: DiagonalOptions<T>): UniTensor<Track<Each<T>>> {
    return wrap(factories.identityParts(options));
  }

  /** A tensor that stores only its diagonal, which has one value for each state of the bond. */
  static diagonal<const T extends Labels>(
    values: Tensor,
    options: DiagonalOptions<T>,
  ): UniTensor<Track<Each<T>>> {
    return wrap(factories.diagonalParts(values, options));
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
    return this.#held.dtype;
  }

  get device(): Device {
    return this.#parts.stored ? cpu : this.#parts.data.device;
  }

  /** Whether ops on this tensor are recorded for `grad`. */
  get requiresGrad(): boolean {
    return !this.#parts.stored && this.#parts.data.requiresGrad;
  }

  bond<N extends string>(label: Leg<N, L>): Bond {
    checkNoOptions("bond", arguments, 1);
    return this.bonds[axisOf("bond", this.#parts.labels, label)];
  }

  /** A new dense tensor, with the states in the order in which the sectors were given. */
  toDense(): Tensor {
    checkNoOptions("toDense", arguments);
    return entries.toDense("toDense", this.#parts);
  }

  /** The dense matrix of v ↦ `contract(this, v)`, where v has the legs `right`. It undoes `fromOperator`. */
  toMatrix<const Left extends Labels, const Right extends Labels>(
    options: OperatorLegs<Legs<Left, L>, Legs<Right, L>>,
  ): Tensor {
    return toMatrix(this.#parts, options);
  }

  /** The diagonal of the dense form, for two legs with the same states. */
  diagonal(): Tensor {
    checkNoOptions("diagonal", arguments);
    return entries.getDiagonal(this.#parts);
  }

  /** The only entry of a real tensor. */
  item(): number {
    checkNoOptions("item", arguments);
    return scope(() => onlyEntry("item", this.#parts).item());
  }

  /** The only entry, of a real or a complex tensor. */
  complexItem(): Complex {
    checkNoOptions("complexItem", arguments);
    return scope(() => onlyEntry("complexItem", this.#parts).complexItem());
  }

  /** The entry of the dense form at a state of each leg, such as `{ a: 0, b: 2 }`. */
  get<const M extends Index>(index: ByLeg<M, L, number>): Scalar {
    checkNoOptions("get", arguments, 1);
    return entries.getEntry(this.#parts, index) as Scalar;
  }

  /** Whether the charges allow that entry. */
  allows<const M extends Index>(index: ByLeg<M, L, number>): boolean {
    checkNoOptions("allows", arguments, 1);
    return entries.allowsEntry(this.#parts, index);
  }

  /** A copy with one entry replaced by a value that the dtype can hold. */
  withEntry<const M extends Index>(index: ByLeg<M, L, number>, value: unknown): UniTensor<L> {
    checkNoOptions("withEntry", arguments, 2);
    return wrap(entries.withEntry(this.#parts, index, value));
  }

  /** A copy of the block with a charge on each leg, such as `{ a: [1], b: [-1] }`. */
  block<const M extends Charges>(charges: ByLeg<M, L, Charge>): Tensor {
    checkNoOptions("block", arguments, 1);
    return chargeBlocks.getBlock(this.#parts, charges);
  }

  /** A copy of every block that the charges allow. Without `SU2`, they ascend by the charges of the legs. */
  blocks(): ChargeBlock[] {
    checkNoOptions("blocks", arguments);
    return chargeBlocks.listBlocks(this.#parts);
  }

  /** A copy with one block replaced. The dtypes promote. */
  withBlock<const M extends Charges>(charges: ByLeg<M, L, Charge>, values: Tensor): UniTensor<L> {
    checkNoOptions("withBlock", arguments, 2);
    return wrap(chargeBlocks.withBlock(this.#parts, { charges, values }));
  }

  /** Renames legs, all at once: those in a map from old to new labels, or each through a function. */
  relabel<const M extends Renaming = Renaming>(
    change: ByLeg<M, L, string> | ((label: string) => string),
  ): UniTensor<Swap<L, Keys<M>, Targets<M>>> {
    checkNoOptions("relabel", arguments, 1);
    const { labels, structure, data } = this.#parts;
    return wrap({ labels: renamed(labels, change), structure, data: data.contiguous() });
  }

  /** The same tensor with its legs in the given order. Each pair of odd legs that pass gives a minus. */
  permute<const T extends Labels>(order: Legs<T, L>): UniTensor<L> {
    checkNoOptions("permute", arguments, 1);
    const axes = orderOf("permute", "the order", this.#parts.labels, order);
    return wrap(permuted("permute", this.#parts, axes, true));
  }

  /**
   * Merges legs into one, which takes the place and the direction of the first listed. Its states
   * are those of {@link Bond.fuse}, and it remembers its parts.
   */
  fuse<const T extends Labels, N extends string>(
    legs: Legs<T, L>,
    label: N,
  ): UniTensor<Swap<L, Each<T>, One<N>>> {
    checkNoOptions("fuse", arguments, 2);
    return wrap(reshaping.fuse(this.#parts, legs, label));
  }

  /** Puts the parts of a fused leg in its place. Without `labels`, they get their old ones. */
  split<N extends string, const T extends Labels = Labels>(
    leg: Leg<N, L>,
    labels?: T,
    options: SplitOptions = {},
  ): UniTensor<Swap<L, One<N>, Each<T>>> {
    return wrap(reshaping.split(this.#parts, leg, labels, options));
  }

  /**
   * Keeps some states of some legs. A number drops its leg, whose charge passes to the tensor; a
   * fermionic one is first moved to the front, with signs. With `SU2`, it takes only whole multiplets.
   *
   * @example
   * t.slice({ a: 0, b: "1:3", c: [2, 0] });
   */
  slice<const M extends Choices>(
    choices: ByLeg<M, L, StateChoice>,
  ): UniTensor<Swap<L, Dropped<M>>> {
    checkNoOptions("slice", arguments, 1);
    return wrap(reshaping.slice(this.#parts, choices));
  }

  /**
   * Keeps the first states of a leg: a number of them in all, or the `dim` that a function gives each sector. With `SU2`,
   * a multiplet that does not fit whole is dropped.
   */
  truncate<N extends string>(
    leg: Leg<N, L>,
    keep: number | ((sector: Sector) => number),
  ): UniTensor<L> {
    checkNoOptions("truncate", arguments, 2);
    return wrap(reshaping.truncate(this.#parts, leg, keep));
  }

  /** Sums over two legs that could be joined. For fermions, the outgoing one first moves just before the other. */
  trace<A extends string, B extends string>(
    a: Leg<A, L>,
    b: Leg<B, L>,
  ): UniTensor<Swap<L, One<A> | One<B>>> {
    checkNoOptions("trace", arguments, 2);
    return wrap(reshaping.trace(this.#parts, a, b));
  }

  /** Negates the entries that are odd on a leg, for each leg listed. Without fermions, nothing changes. */
  twist<const T extends Labels>(legs: Legs<T, L>): UniTensor<L> {
    checkNoOptions("twist", arguments, 1);
    return wrap(
      signed("twist", this.#parts, {
        twisted: axesOf("twist", "the legs", this.#parts.labels, legs),
      }),
    );
  }

  /** Conjugates the values, and changes nothing else. */
  conj(): UniTensor<L> {
    checkNoOptions("conj", arguments);
    return this.#with(conj(this.#parts.data));
  }

  /** Conjugates, flips every direction, reverses the order of the legs and negates the charge. */
  dagger(): UniTensor<L> {
    checkNoOptions("dagger", arguments);
    const { labels, structure, data } = this.#parts;
    return wrap(transformed("dagger", planDagger(structure), [data], labels.toReversed()));
  }

  /** The sum with a tensor that has the same legs, in any order, and the same charge. */
  add(other: UniTensor<L>): UniTensor<L> {
    checkNoOptions("add", arguments, 1);
    return this.#combine("add", other);
  }

  /** The difference from a tensor that has the same legs, in any order, and the same charge. */
  sub(other: UniTensor<L>): UniTensor<L> {
    checkNoOptions("sub", arguments, 1);
    return this.#combine("sub", other);
  }

  /** Multiplies by a number, a complex number or a core tensor of rank 0. */
  scale(factor: number | Complex | Tensor): UniTensor<L> {
    checkNoOptions("scale", arguments, 1);
    return this.#with(this.#parts.data.mul(checkFactor("scale", "the argument", factor)));
  }

  /** Divides by a number, a complex number or a core tensor of rank 0. */
  div(divisor: number | Complex | Tensor): UniTensor<L> {
    checkNoOptions("div", arguments, 1);
    return this.#with(this.#parts.data.div(checkFactor("div", "the argument", divisor)));
  }

  /** The power of each entry that is not zero, and so of a diagonal tensor as a matrix. */
  pow(exponent: number, options: PowOptions = {}): UniTensor<L> {
    return wrap(entries.powEntries(this.#parts, exponent, options));
  }

  /**
   * Applies an element-wise core function to all entries that the charges allow, as one flat
   * tensor. It also gets those of `others`, aligned by label.
   *
   * @example
   * t.map(abs);
   * t.map(multiply, other);
   */
  map(change: (...entries: Tensor[]) => Tensor, ...others: readonly UniTensor<L>[]): UniTensor<L> {
    return wrap(
      entries.mapEntries(
        this.#parts,
        change,
        others.map((other) => partsOf("map", other)),
      ),
    );
  }

  /** The Frobenius norm, as a real core tensor of rank 0. */
  norm(): Tensor {
    checkNoOptions("norm", arguments);
    return linalg.norm(this.#parts.data);
  }

  astype(dtype: DType): UniTensor<L> {
    checkNoOptions("astype", arguments, 1);
    const { data } = this.#parts;
    return this.#with(dtype === data.dtype ? data.contiguous() : data.astype(dtype));
  }

  to(device: Device): UniTensor<L> {
    checkNoOptions("to", arguments, 1);
    const { stored } = this.#parts;
    if (stored && device === cpu) return wrap(new StoredParts(this.#parts, stored.share()));
    return this.#with(this.#parts.data.to(device));
  }

  /** This tensor on the CPU, from any device. */
  async read(): Promise<UniTensor<L>> {
    checkNoOptions("read", arguments);
    return this.#parts.stored ? this.to(cpu) : this.#with(await this.#parts.data.read());
  }

  /** The same values, cut off from the record of gradients. With `requiresGrad`, they start a new one. */
  detach(options: { readonly requiresGrad?: boolean } = {}): UniTensor<L> {
    return this.#with(this.#parts.data.detach(options));
  }

  /** A diagram of the legs, which `console.log` shows too. */
  toString(): string {
    checkNoOptions("toString", arguments);
    return diagram(this.#parts);
  }

  /** Releases this handle alone. On the CPU it is never required. */
  dispose(): void {
    this.#held.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  [heldValues](): unknown[] {
    return [this.#held];
  }

  /** @internal */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return this.toString();
  }

  get #held(): Pick<Tensor, "dtype" | "dispose"> {
    return this.#parts.stored ?? this.#parts.data;
  }

  #with(data: Tensor): UniTensor<L> {
    return wrap({ labels: this.#parts.labels, structure: this.#parts.structure, data });
  }

  #combine(op: "add" | "sub", other: UniTensor): UniTensor<L> {
    return scope(() => {
      const [a, b] = aligned(op, this.#parts, partsOf(op, other));
      return wrap({ labels: a.labels, structure: a.structure, data: a.data[op](b.data) });
    });
  }
}

function renamed(
  labels: readonly string[],
  change: Renaming | ((label: string) => string),
): readonly string[] {
  const op = "relabel";
  if (typeof change === "function")
    return checkLabels(
      op,
      "the new labels",
      labels.map((label) => change(label)),
    );
  if (!isRecord(change))
    throw invalidArgument(op, "the argument", "a map of labels, or a function", change);
  const result = [...labels];
  for (const [axis, label] of entriesOf(op, labels, change)) result[axis] = label;
  return checkLabels(op, "the new labels", result);
}

function onlyEntry(op: string, { labels, structure, data }: Parts): Tensor {
  const shape = structure.bonds.map(({ dim }) => dim);
  // The charges may forbid the entry, and the sum of nothing is zero.
  if (shape.every((dim) => dim === 1)) return data.size === 1 ? data : sum(data);
  throw new ShapeError(
    "SHAPE_MISMATCH",
    `${op}: the tensor must have one entry, but its legs ${describe(labels)} have the shape ` +
      `${describe(shape)}. Contract them, or use toDense().`,
  );
}

export function checkFactor(op: string, name: string, value: unknown): Operand {
  if (
    typeof value === "number" ||
    isComplex(value) ||
    (value instanceof Tensor && value.ndim === 0)
  )
    return value;
  throw invalidArgument(op, name, "a number, { re, im } or a core tensor of rank 0", value);
}
