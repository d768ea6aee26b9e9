import {
  type Complex,
  checkDType,
  type Device,
  type DType,
  DTypeError,
  dtypes,
  type ElementOf,
  type HostArray,
  heldValues,
  type Promote,
  type Storage,
} from "@unitensor/core-storage";
import { type BinaryOp, backendOf } from "@unitensor/core-storage/backend";
import { notAHandle } from "@unitensor/core-storage/validation";
import { assign, binary, scalarBeside } from "./impl/arithmetic.js";
import {
  checkKeepsImaginary,
  contiguous,
  copyOf,
  moveTo,
  readToCpu,
  toHost,
} from "./impl/copies.js";
import { checkScalar, type Nested, onlyElement, type Scalar, toNested } from "./impl/elements.js";
import type { TensorImpl } from "./impl/tensor-impl.js";
import { elementAt, permute, reshape, slice } from "./impl/views.js";

const tensorBrand = Symbol.for("unitensor.tensor");

/** What arithmetic takes on its right. A JavaScript value takes the tensor's precision. */
export type Operand = Tensor | Scalar;

/** The dtype of arithmetic between a `Tensor<D>` and `Other`. */
export type Combined<D extends DType, Other extends Operand> =
  Other extends Tensor<infer E>
    ? Promote<D, E>
    : Other extends number
      ? D
      : Promote<D, "complex64">;

/** Makes the public handle for an array. The caller vouches for `D`. */
export let wrap: <D extends DType>(impl: TensorImpl) => Tensor<D>;

/** The array behind a handle. Throws, in the name of `op`, for anything that is not a tensor. */
export let implOf: (op: string, tensor: Tensor) => TensorImpl;

/**
 * An n-dimensional array: a strided view of a storage on some device.
 *
 * Every op returns a new handle and leaves its operands alone; `set`, `assign` and `fill` are the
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

  /** The elements as nested arrays, or a bare value at rank 0. */
  toArray(): Nested<ElementOf<D>> {
    return toNested(this.#impl) as Nested<ElementOf<D>>;
  }

  /**
   * The elements in row-major order, complex ones as (re, im) pairs. For a contiguous tensor on the
   * CPU this is the tensor's own memory.
   */
  toTypedArray(): HostArray {
    return toHost(this.#impl);
  }

  /** The only element of a real tensor. */
  item(): number {
    if (dtypes[this.#impl.dtype].kind === "complex") {
      throw new DTypeError(
        "LOSSY_CAST",
        `item: a number cannot hold a ${this.dtype} value. Use complexItem().`,
      );
    }
    return onlyElement("item", this.#impl).re;
  }

  /** The only element, of a real or a complex tensor. */
  complexItem(): Complex {
    return onlyElement("complexItem", this.#impl);
  }

  /** The element at an index. Negative entries count from the end. */
  get(index: readonly number[]): ElementOf<D> {
    using element = elementAt("get", this.#impl, index);
    return toNested(element) as ElementOf<D>;
  }

  /** This tensor on the CPU, from any device. For a CPU tensor, nothing is copied. */
  async read(): Promise<Tensor<D>> {
    return wrap(await readToCpu(this.#impl));
  }

  /** This tensor on `device`. If it is there already, nothing is copied. */
  to(device: Device): Tensor<D> {
    backendOf(device, "to");
    return wrap(moveTo(this.#impl, device));
  }

  /**
   * A copy with another dtype.
   *
   * @throws {DTypeError} If that would drop imaginary parts.
   */
  astype<E extends DType>(dtype: E): Tensor<E> {
    checkKeepsImaginary("astype", this.dtype, checkDType("astype", dtype));
    return wrap(copyOf(this.#impl, dtype));
  }

  /** A row-major copy. */
  clone(): Tensor<D> {
    return wrap(copyOf(this.#impl));
  }

  /** The same values in row-major order, copied only if they are not so already. */
  contiguous(): Tensor<D> {
    return wrap(contiguous(this.#impl));
  }

  /** A view whose axis `i` is this tensor's axis `order[i]`. */
  permute(order: readonly number[]): Tensor<D> {
    return wrap(permute(this.#impl, order));
  }

  /** The elements, read in row-major order, in a new shape: a view if possible. One size may be -1. */
  reshape(shape: readonly number[]): Tensor<D> {
    return wrap(reshape(this.#impl, shape));
  }

  /**
   * A view, by Python's rules: an integer drops its axis, `"start:stop:step"` keeps a range, and
   * `"..."` stands for the axes not named.
   *
   * @example
   * a.slice(0, "::-1"); // the first row, backwards
   */
  slice(...indices: readonly (number | string)[]): Tensor<D> {
    return wrap(slice(this.#impl, indices));
  }

  add<Other extends Operand>(other: Other): Tensor<Combined<D, Other>> {
    return wrap(this.#combine("add", other));
  }

  sub<Other extends Operand>(other: Other): Tensor<Combined<D, Other>> {
    return wrap(this.#combine("sub", other));
  }

  /** The element-wise product. */
  mul<Other extends Operand>(other: Other): Tensor<Combined<D, Other>> {
    return wrap(this.#combine("mul", other));
  }

  div<Other extends Operand>(other: Other): Tensor<Combined<D, Other>> {
    return wrap(this.#combine("div", other));
  }

  /** Writes one element. */
  set(index: readonly number[], value: Scalar): void {
    using element = elementAt("set", this.#impl, index);
    fill("set", element, value);
  }

  /** Writes `value` into every element. */
  fill(value: Scalar): void {
    fill("fill", this.#impl, value);
  }

  /**
   * Writes the values of `source`, broadcast to this shape. The two may overlap.
   *
   * @throws {DTypeError} If this dtype cannot hold all values of the other.
   */
  assign(source: Tensor): void {
    assign("assign", this.#impl, implOf("assign", source));
  }

  /** Releases this handle. Other views of the memory stay valid. On the CPU it is never required. */
  dispose(): void {
    this.#impl.storage.dispose();
  }

  [Symbol.dispose](): void {
    this.dispose();
  }

  /** @internal */
  [heldValues](): unknown[] {
    return [this.#impl.storage];
  }

  /** @internal */
  [Symbol.for("nodejs.util.inspect.custom")](): string {
    return `Tensor { shape: [${this.shape.join(", ")}], dtype: ${this.dtype}, device: ${this.device.name} }`;
  }

  #combine(op: BinaryOp, other: Operand): TensorImpl {
    if (typeof other === "object" && other !== null && tensorBrand in other) {
      return binary(op, this.#impl, implOf(op, other as Tensor));
    }
    using value = scalarBeside(
      op,
      checkScalar(op, "an operand that is not a Tensor", other),
      this.#impl,
    );
    return binary(op, this.#impl, value);
  }
}

function fill(op: string, target: TensorImpl, value: Scalar): void {
  using source = scalarBeside(op, checkScalar(op, "the value", value), target);
  assign(op, target, source);
}
