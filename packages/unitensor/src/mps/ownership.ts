/** Ownership of tensors that outlive an await, where `scope` cannot help. */
import type { Device } from "@unitensor/core-tensor";
import { UniTensor } from "../tensor/unitensor.js";

/** The same nest of arrays and plain records, with each tensor changed. */
export function mapTensors<Value>(value: Value, change: (tensor: UniTensor) => unknown): Value {
  if (value instanceof UniTensor) return change(value) as Value;
  if (Array.isArray(value)) return value.map((item) => mapTensors(item, change)) as Value;
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, mapTensors(item, change)]),
  ) as Value;
}

export function disposeAll(value: unknown): void {
  mapTensors(value, (tensor) => tensor.dispose());
}

/** Tensors, or records of them, by position. Each is disposed of when another takes its place. */
export class Slots<Value = UniTensor> {
  readonly #values = new Map<number, Value>();

  get(i: number): Value {
    return this.#values.get(i) as Value;
  }

  set(i: number, value: Value): void {
    this.delete(i);
    this.#values.set(i, value);
  }

  delete(i: number): void {
    disposeAll(this.#values.get(i));
    this.#values.delete(i);
  }

  [Symbol.dispose](): void {
    for (const i of this.#values.keys()) this.delete(i);
  }
}

/** The tensors of a state that an algorithm works on, on one device. */
export class Sites extends Slots {
  readonly device: Device;
  length = 0;

  constructor(device: Device) {
    super();
    this.device = device;
  }

  get all(): UniTensor[] {
    return Array.from({ length: this.length }, (_, i) => this.get(i));
  }

  /** Takes over tensors from any device, for the sites from `first` on. */
  place(first: number, tensors: readonly UniTensor[]): void {
    for (const [i, tensor] of tensors.entries()) {
      using given = tensor;
      this.set(first + i, given.to(this.device));
    }
    this.length = Math.max(this.length, first + tensors.length);
  }
}
