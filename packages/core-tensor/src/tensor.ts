import {
  type Complex,
  checkDType,
  type Device,
  type DType,
  DTypeError,
  type ElementOf,
  type HostArrayOf,
  heldValues,
  isComplex,
  ruleOf,
  type Scalar,
  type Storage,
} from "@unitensor/core-storage";
import { type BinaryOp, backendOf, castElement } from "@unitensor/core-storage/backend";
import { checkCast, markExposed, toBytes } from "@unitensor/core-storage/internal";
import {
  checkArray,
  checkNoOptions,
  checkOptional,
  checkOptions,
  describe,
  invalidArgument,
  notAHandle,
} from "@unitensor/core-storage/validation";
import { makeLeaf } from "./autodiff/graph.js";
import { inspect, toText } from "./format/index.js";
import { scalarBeside } from "./impl/arithmetic.js";
import { readToCpu, type StridePolicy, toHost } from "./impl/copies.js";
import { fromScalars, type Nested, onlyElement, toNested } from "./impl/elements.js";
import type { TensorImpl } from "./impl/tensor-impl.js";
import { elementAt } from "./impl/views.js";
import { assign, checkWritable, fill } from "./impl/writes.js";
import * as primitives from "./primitives.js";
import type { Combined, Divided, Foldable } from "./result-types.js";
import { type ArrayIndex, put, slice } from "./slicing.js";

const tensorBrand = Symbol.for("unitensor.tensor");

/** What arithmetic takes beside a `Tensor<D>`. A JavaScript value takes the tensor's dtype where its kind fits. */
export type Operand<D extends DType = never> = Tensor | Scalar | ElementOf<D>;

/** An integer, a range, or a list of indices. */
export type SliceIndex = number | string | readonly number[];

/** An integer, a range, `null` for a new axis, a list of indices, or a mask. The last two may be tensors. */
export type Index = SliceIndex | bigint | null | readonly boolean[] | Tensor;

export interface CopyOptions {
  /** `"normalize"` if left out. */
  readonly strides?: StridePolicy;
}

export function checkStridePolicy(
  op: string,
  { strides = "normalize" }: CopyOptions,
): StridePolicy {
  if (["normalize", "keep", "exact"].includes(strides)) return strides;
  throw invalidArgument(op, "strides", '"normalize", "keep" or "exact"', strides);
}

/** Whether a value is a tensor, of this copy of the core or another. */
export function isTensor(value: unknown): value is Tensor {
  return typeof value === "object" && value !== null && tensorBrand in value;
}

/** The array of a tensor, or of a JavaScript value beside `other`. The caller disposes of `made`. */
export function operandOf(
  op: string,
  operand: unknown,
  other: TensorImpl,
): { array: TensorImpl; made?: TensorImpl } {
  if (isTensor(operand)) return { array: implOf(op, operand) };
  const made = scalarBeside(op, operand, other);
  return { array: made, made };
}

/** A binary op on two operands, of which one may be a JavaScript value. */
export function combine(op: BinaryOp, x: unknown, y: unknown): TensorImpl {
  const isFirst = isTensor(x);
  const anchor = implOf(op, (isFirst ? x : y) as Tensor);
  const { array, made } = operandOf(op, isFirst ? y : x, anchor);
  try {
    return isFirst ? primitives.binary(op, anchor, array) : primitives.binary(op, array, anchor);
  } finally {
    made?.[Symbol.dispose]();
  }
}

const unwrapped = (op: string, indices: readonly Index[]): ArrayIndex[] =>
  Array.from(indices, (index) => (isTensor(index) ? implOf(op, index) : index));

/** Makes the public handle for an array. The caller vouches for `D`. */
export let wrap: <D extends DType>(impl: TensorImpl) => Tensor<D>;

/** The array behind a handle. Throws, in the name of `op`, for anything that is not a tensor. */
export let implOf: (op: string, tensor: Tensor) => TensorImpl;

/**
 * An n-dimensional array: a strided view of a storage on some device.
 *
 * Every op returns a new handle and leaves its operands alone; `set`, `put`, `assign` and `fill` are the
 * only writes. Views share memory, as in NumPy.
 */
export class Tensor<out D extends DType = DType> {
  readonly #impl: TensorImpl;

  private constructor(impl: TensorImpl) {
    this.#impl = impl;
  }

  static {
    Object.defineProperty(Tensor.prototype, tensorBrand, { value: true });
    wrap = <D extends DType>(impl: TensorImpl): Tensor<D> => new Tensor(impl);
    implOf = (op: string, tensor: Tensor): TensorImpl => {
      if (typeof tensor === "object" && tensor !== null && #impl in tensor) return tensor.#impl;
      throw notAHandle(op, "Tensor", tensorBrand, tensor);
    };
  }

  get shape(): readonly number[] {
    return Object.freeze(this.#impl.shape);
  }

  /** The step along each axis, in elements. */
  get strides(): readonly number[] {
    return Object.freeze(this.#impl.strides);
  }

  /** Where the first element lies in `storage`. */
  get offset(): number {
    return this.#impl.offset;
  }

  get ndim(): number {
    return this.#impl.shape.length;
  }

  get size(): number {
    return this.#impl.size;
  }

  get dtype(): D {
    return this.#impl.dtype as D;
  }

  get device(): Device {
    return this.#impl.device;
  }

  /** This tensor's own handle on its memory: disposing of either disposes of both. */
  get storage(): Storage<D> {
    return this.#impl.storage as Storage<D>;
  }

  /** Whether ops on this tensor are recorded for `grad`. */
  get requiresGrad(): boolean {
    return this.#impl.link !== undefined;
  }

  /** The elements as nested arrays, or a bare value at rank 0. */
  toArray(): Nested<ElementOf<D>> {
    checkNoOptions("toArray", arguments);
    return toNested(this.#impl) as Nested<ElementOf<D>>;
  }

  /**
   * The elements in row-major order: complex ones as (re, im) pairs, and floats of 8 and 16 bits as
   * their bits. For a contiguous tensor on the CPU this is the tensor's own memory.
   */
  toTypedArray(): HostArrayOf<D> & Foldable<D>;
  toTypedArray(): HostArrayOf<D>;
  toTypedArray(): HostArrayOf<D> {
    checkNoOptions("toTypedArray", arguments);
    markExposed(this.#impl.storage.impl);
    return toHost(this.#impl) as HostArrayOf<D>;
  }

  /** A copy of the elements in row-major order, as little-endian bytes. */
  toBytes(): Uint8Array {
    checkNoOptions("toBytes", arguments);
    return toBytes("toBytes", this.dtype, toHost(this.#impl));
  }

  /**
   * The only element, as a number.
   *
   * @throws {DTypeError} If it is complex, or an integer past 2⁵³.
   */
  item(): number {
    checkNoOptions("item", arguments);
    return this.#asNumber("item", onlyElement("item", this.#impl));
  }

  /** The only element, of a real or a complex tensor. */
  complexItem(): Complex {
    checkNoOptions("complexItem", arguments);
    const value = onlyElement("complexItem", this.#impl);
    return isComplex(value) ? value : { re: this.#asNumber("complexItem", value), im: 0 };
  }

  /** The element at an index. Negative entries count from the end. */
  get(index: readonly number[]): ElementOf<D>;
  /** The same, where entries may be bigints. */
  get(index: readonly (number | bigint)[]): ElementOf<D>;
  get(index: readonly (number | bigint)[]): ElementOf<D> {
    checkNoOptions("get", arguments, 1);
    using element = elementAt("get", this.#impl, index);
    return toNested(element) as ElementOf<D>;
  }

  /** This tensor on the CPU, from any device. For a CPU tensor, nothing is copied. */
  async read(): Promise<Tensor<D>> {
    checkNoOptions("read", arguments);
    using held = primitives.same(this.#impl.view(), this.#impl);
    return wrap(primitives.same(await readToCpu(held), held));
  }

  /** This tensor on `device`. If it is there already, nothing is copied. */
  to(device: Device): Tensor<D> {
    checkNoOptions("to", arguments, 1);
    backendOf(device, "to");
    return wrap(primitives.move(this.#impl, device));
  }

  /**
   * A copy with another dtype. Floats round to the nearest; into an integer dtype, fractions are cut
   * off, values out of range wrap round, and NaN and infinity become 0.
   *
   * @throws {DTypeError} If that would drop imaginary parts.
   */
  astype<E extends DType>(dtype: E, options: CopyOptions = {}): Tensor<E> {
    checkOptions("astype", options, ["strides"]);
    checkCast("astype", this.dtype, checkDType("astype", dtype));
    return wrap(primitives.copy(this.#impl, dtype, checkStridePolicy("astype", options)));
  }

  clone(options: CopyOptions = {}): Tensor<D> {
    checkOptions("clone", options, ["strides"]);
    return wrap(primitives.copy(this.#impl, this.dtype, checkStridePolicy("clone", options)));
  }

  /** The same values in row-major order, copied only if they are not so already. */
  contiguous(): Tensor<D> {
    checkNoOptions("contiguous", arguments);
    return wrap(primitives.pack(this.#impl));
  }

  /** A view that is cut off from the record of gradients, and with `requiresGrad` starts a new one. */
  detach(options: { readonly requiresGrad?: boolean } = {}): Tensor<D> {
    checkOptions("detach", options, ["requiresGrad"]);
    checkOptional("detach", "requiresGrad", options.requiresGrad, "boolean");
    return wrap(options.requiresGrad ? makeLeaf("detach", this.#impl.view()) : this.#impl.view());
  }

  /** A view whose axis `i` is this tensor's axis `order[i]`. */
  permute(order: readonly number[]): Tensor<D> {
    checkNoOptions("permute", arguments, 1);
    return wrap(primitives.permute(this.#impl, order));
  }

  /** The elements, read in row-major order, in a new shape: a view if possible. One size may be -1. */
  reshape(shape: readonly number[]): Tensor<D> {
    checkNoOptions("reshape", arguments, 1);
    return wrap(primitives.reshape(this.#impl, shape));
  }

  /**
   * A view, by Python's rules: an integer drops its axis, `"start:stop:step"` keeps a range, `null` adds an
   * axis, and `"..."` stands for the axes not named. A list of indices or a mask makes a copy, and takes the place of its axes.
   *
   * @example
   * a.slice(0, "::-1"); // the first row, backwards
   */
  slice(...indices: readonly Index[]): Tensor<D>;
  slice(...indices: readonly SliceIndex[]): Tensor<D>;
  slice(...indices: readonly Index[]): Tensor<D> {
    return wrap(slice(this.#impl, unwrapped("slice", indices)));
  }

  add<Other extends Operand<D>>(other: Other): Tensor<Combined<D, Other>> {
    checkNoOptions("add", arguments, 1);
    return wrap(combine("add", this, other));
  }

  sub<Other extends Operand<D>>(other: Other): Tensor<Combined<D, Other>> {
    checkNoOptions("sub", arguments, 1);
    return wrap(combine("sub", this, other));
  }

  /** The element-wise product. */
  mul<Other extends Operand<D>>(other: Other): Tensor<Combined<D, Other>> {
    checkNoOptions("mul", arguments, 1);
    return wrap(combine("mul", this, other));
  }

  /** The true quotient, which for integers is float64. */
  div<Other extends Operand<D>>(other: Other): Tensor<Divided<D, Other>> {
    checkNoOptions("div", arguments, 1);
    return wrap(combine("div", this, other));
  }

  /** Writes one element. */
  set(index: readonly number[], value: Scalar | ElementOf<D>): void;
  /** The same, where entries may be bigints. */
  set(index: readonly (number | bigint)[], value: Scalar | ElementOf<D>): void;
  set(index: readonly (number | bigint)[], value: Scalar | ElementOf<D>): void {
    checkNoOptions("set", arguments, 2);
    checkWritable("set", this.#impl);
    using element = elementAt("set", this.#impl, index);
    fill("set", element, value);
  }

  /**
   * Writes `values` where `slice` would read, also through a list of indices or a mask. They broadcast, and of those for one place, the last stays.
   *
   * @throws {DTypeError} If this dtype cannot hold all values of the other.
   * @example
   * a.put([[0, 2], ":"], rows);
   * a.put([less(a, 0)], 0);
   */
  put(indices: readonly Index[], values: Operand<D>): void {
    const op = "put";
    checkNoOptions(op, arguments, 2);
    checkArray(op, "the indices", indices);
    checkWritable(op, this.#impl, isTensor(values) ? implOf(op, values) : undefined);
    using source = isTensor(values)
      ? implOf(op, values).view()
      : fromScalars(op, [values], [], this.dtype, this.device);
    put(this.#impl, unwrapped(op, indices), source);
  }

  /** Writes `value` into every element. */
  fill(value: Scalar | ElementOf<D>): void {
    checkNoOptions("fill", arguments, 1);
    checkWritable("fill", this.#impl);
    fill("fill", this.#impl, value);
  }

  /**
   * Writes the values of `source`, broadcast to this shape. The two may overlap.
   *
   * @throws {DTypeError} If this dtype cannot hold all values of the other.
   */
  assign(source: Tensor): void {
    checkNoOptions("assign", arguments, 1);
    checkWritable("assign", this.#impl, implOf("assign", source));
    assign("assign", this.#impl, implOf("assign", source));
  }

  /** The elements as NumPy prints them, with long axes cut short. */
  toString(): string {
    checkNoOptions("toString", arguments);
    return toText(this.#impl);
  }

  /** As `toArray`, for `JSON.stringify`. An integer of 64 bits becomes a number, or past 2⁵³ its digits. */
  toJSON(_key?: string): unknown {
    checkNoOptions("toJSON", arguments, 1);
    const plain = (value: unknown): unknown => {
      if (Array.isArray(value)) return value.map(plain);
      if (typeof value !== "bigint") return value;
      return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
    };
    return plain(toNested(this.#impl));
  }

  /** In arithmetic and comparisons, a real tensor of rank 0 is its exact number. Beside a text, any other is its `toString`. */
  [Symbol.toPrimitive](hint: string): number | boolean | string {
    const { kind } = ruleOf(this.dtype);
    const isNumber =
      this.ndim === 0 && kind !== "complex" && kind !== "custom" && this.storage.impl.readSync;
    if (hint === "string" || (hint === "default" && !isNumber)) return this.toString();
    const value = onlyElement("Number", this.#impl);
    if (hint === "default" && isBeyondNumbers(value)) return this.toString();
    return typeof value === "boolean" ? value : this.#asNumber("Number", value);
  }

  /** Releases this handle. Other views of the memory stay valid. On the CPU it is never required. */
  dispose(): void {
    this.#impl[Symbol.dispose]();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  [heldValues](): unknown[] {
    return [this.#impl.storage, this.#impl.link];
  }

  /** @internal */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return inspect(this.#impl);
  }

  #asNumber(op: string, value: unknown): number {
    if (isComplex(value) || isBeyondNumbers(value)) {
      const remedy = typeof value === "bigint" ? "get([]) or toArray()" : "complexItem()";
      throw new DTypeError(
        "LOSSY_CAST",
        `${op}: a number cannot hold the ${this.dtype} value ${describe(value)}. Use ${remedy}.`,
      );
    }
    return castElement(op, this.dtype, "float64", value) as number;
  }
}

function isBeyondNumbers(value: unknown): boolean {
  return typeof value === "bigint" && (value > 2 ** 53 || value < -(2 ** 53));
}
