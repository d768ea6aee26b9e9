/** Strided arrays on the device under test, beside the values that they should hold. */

import type { View } from "../backend/contract.js";
import { positionsOf } from "../backend/strides.js";
import type { Device } from "../device.js";
import { castScalar, hostArray, isComplex, readElement, writeElement } from "../dtypes/elements.js";
import { ruleOf } from "../dtypes/registry.js";
import type { Complex, DType, HostArray, Scalar } from "../dtypes/types.js";
import { Storage } from "../storage.js";
import { describe } from "../validation.js";

/** A target has no zero strides, so it takes only these. */
export const TARGET_PATTERNS = ["contiguous", "offset", "transposed", "reversed", "gaps"] as const;
export const PATTERNS = [...TARGET_PATTERNS, "broadcast", "inner broadcast"] as const;
export type Pattern = (typeof PATTERNS)[number];

const cells = new Map<DType, HostArray>();

/** A value as `dtype` holds it. */
export function held(dtype: DType, value: Scalar): Scalar {
  const cell = cells.get(dtype) ?? hostArray(dtype, 1);
  cells.set(dtype, cell);
  writeElement(dtype, cell, 0, castScalar("conformance", dtype, value));
  return readElement(dtype, cell, 0) as Scalar;
}

/** Values that follow no pattern, and are the same on every run. */
export function sampleOf(dtype: DType, position: number): Scalar {
  const noise = (salt: number): number =>
    ((Math.imul(position + salt, 0x9e3779b1) >>> 8) % 4001) / 1000 - 2.0005;
  const { kind } = ruleOf(dtype);
  if (kind === "complex") return held(dtype, { re: noise(1), im: noise(977) });
  return held(
    dtype,
    kind === "real"
      ? noise(1)
      : kind === "bool"
        ? noise(1) > 0
        : Math.round(3 * noise(1)) + (kind === "signed" ? 0 : 6),
  );
}

/** The samples, where now and then a 64-bit integer needs more bits than a double has. */
function wideSampleOf(dtype: DType, position: number): Scalar {
  const sample = sampleOf(dtype, position);
  return typeof sample === "bigint" && position % 3 === 0 ? sample * 0x0123456789abcdefn : sample;
}

function layoutOf(
  shape: readonly number[],
  pattern: Pattern,
  padding: number,
): { strides: number[]; offset: number; length: number } {
  const strides = shape.map(() => 0);
  let step = pattern === "gaps" ? 3 : 1;
  for (const axis of pattern === "transposed" ? shape.keys() : [...shape.keys()].reverse()) {
    const repeats =
      (pattern === "broadcast" && axis === 0) || (pattern === "inner broadcast" && axis % 2 === 1);
    strides[axis] = repeats ? 0 : pattern === "reversed" ? -step : step;
    step *= shape[axis];
  }
  const margin = pattern === "contiguous" ? 0 : padding;
  return {
    strides,
    offset: margin + (pattern === "reversed" ? step - 1 : 0),
    length: step + 2 * margin,
  };
}

function agree(found: Scalar, expected: Scalar, tolerance: number): boolean {
  if (isComplex(found) && isComplex(expected)) {
    const same = (key: keyof Complex): boolean => Object.is(found[key] + 0, expected[key] + 0);
    return (
      (same("re") && same("im")) ||
      Math.hypot(found.re - expected.re, found.im - expected.im) <=
        tolerance * (1 + Math.hypot(expected.re, expected.im))
    );
  }
  if (found === expected || Object.is(found, expected)) return true;
  return (
    typeof found === "number" &&
    Number.isFinite(expected) &&
    Math.abs(found - Number(expected)) <= tolerance * (1 + Math.abs(Number(expected)))
  );
}

export function expectValues(
  what: string,
  found: readonly Scalar[],
  expected: readonly Scalar[],
  tolerance: number,
): void {
  const wrong = expected.findIndex((value, i) => !agree(found[i], value, tolerance));
  if (wrong >= 0)
    throw new Error(
      `${what}: element ${wrong} is ${describe(found[wrong])}, but should be ${describe(expected[wrong])}.`,
    );
}

export class TestArray {
  readonly view: View;
  /** What the whole storage should hold. */
  readonly contents: Scalar[];
  readonly #storage: Storage;
  readonly #positions: readonly number[];

  constructor(
    device: Device,
    dtype: DType,
    shape: readonly number[],
    readonly pattern: Pattern,
    padding: number,
    valueAt: (position: number, offset: number) => Scalar,
  ) {
    const { strides, offset, length } = layoutOf(shape, pattern, padding);
    const data = hostArray(dtype, length);
    this.contents = Array.from({ length }, (_, position) => held(dtype, valueAt(position, offset)));
    for (const [position, value] of this.contents.entries())
      writeElement(dtype, data, position, value);
    this.#storage = Storage.from(data, { device, dtype, length });
    this.#positions = positionsOf(shape, strides, offset);
    this.view = { storage: this.#storage.impl, offset, shape, strides };
  }

  /** The elements of the view, in row-major order. */
  get values(): Scalar[] {
    return this.#positions.map((position) => this.contents[position]);
  }

  /** Says what the view should hold from now on. The rest of the storage should stay as it is. */
  expect(values: readonly Scalar[]): void {
    for (const [i, position] of this.#positions.entries())
      this.contents[position] = held(this.#storage.dtype, values[i]);
  }

  async read(): Promise<Scalar[]> {
    const data = await this.#storage.read();
    return this.contents.map(
      (_, position) => readElement(this.#storage.dtype, data, position) as Scalar,
    );
  }

  /** `ulps` is the error allowed, in units of the dtype's epsilon. */
  async verify(ulps: number): Promise<void> {
    const what = `In a ${this.#storage.dtype} storage with a ${this.pattern} view of shape ${describe(this.view.shape)}`;
    expectValues(
      what,
      await this.read(),
      this.contents,
      ulps * ruleOf(this.#storage.dtype).epsilon,
    );
  }

  dispose(): void {
    this.#storage.dispose();
  }
}

/** The arrays of one case. */
export class Bench {
  readonly #arrays: TestArray[] = [];

  constructor(readonly device: Device) {}

  array(
    dtype: DType,
    shape: readonly number[],
    pattern: Pattern = "contiguous",
    valueAt?: (position: number, offset: number) => Scalar,
  ): TestArray {
    const salt = 101 * this.#arrays.length;
    const array = new TestArray(
      this.device,
      dtype,
      shape,
      pattern,
      // The operands of one op differ in their offsets, so that mixing them up shows.
      1 + (this.#arrays.length % 5),
      valueAt ?? ((position) => wideSampleOf(dtype, position + salt)),
    );
    this.#arrays.push(array);
    return array;
  }

  /** A row-major array of the given values, some way into its storage. */
  holding(dtype: DType, values: readonly Scalar[], shape = [values.length]): TestArray {
    return this.array(dtype, shape, "offset", (position, offset) => values[position - offset] ?? 0);
  }

  /** Checks every array, so that a write to an operand shows too. */
  async verify(ulps: number): Promise<void> {
    await Promise.all(this.#arrays.map((array) => array.verify(ulps)));
  }

  dispose(): void {
    for (const array of this.#arrays) array.dispose();
  }
}
