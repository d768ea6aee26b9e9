/** The record of a computation. It holds only data: the rules that read it are in `rules.ts`. */
import {
  type Device,
  type DType,
  GradientError,
  heldValues,
  ruleOf,
} from "@unitensor/core-storage";
import type {
  BinaryOp,
  FactorizationKind,
  ReduceOp,
  UnaryOp,
} from "@unitensor/core-storage/backend";
import { track, untracked, type WriteGuard, writeGuards } from "@unitensor/core-storage/internal";
import { callSynchronously, checkNoOptions } from "@unitensor/core-storage/validation";
import type { TensorImpl } from "../impl/tensor-impl.js";
import type { Shape } from "../shape.js";

/** A function that gives a view in which no element comes twice, for any array of one shape. */
export type Selection = (source: TensorImpl) => TensorImpl;

/** Every op that is recorded, with what its gradient must know besides its tensors. */
export interface Recorded
  extends Record<UnaryOp | BinaryOp, object>,
    Record<ReduceOp, { axes: readonly number[] }>,
    Record<FactorizationKind, { broadening?: number }> {
  leaf: object;
  /** A copy, a cast, a move or a broadcast, which the common handling of every gradient undoes. */
  identity: object;
  reshape: object;
  permute: { order: readonly number[] };
  select: { selection: Selection };
  embed: { selection: Selection };
  concat: { axis: number };
  split: { axis: number };
  where: object;
  gather: { axis: number };
  scatterAdd: { axis: number };
  cumulativeSum: { axis: number };
  cumulativeProd: { axis: number };
  fft: { axis: number; sign: 1 | -1 };
  matmul: object;
  vecdot: object;
  pinv: object;
  /** Its gradients by all inputs come from one call, which gets a rule's context. */
  custom: { backward(context: never): readonly object[] };
}

let recording = true;

export function isRecording(): boolean {
  return recording;
}

export function withRecording<T>(on: boolean, compute: () => T): T {
  const outer = recording;
  recording = on;
  try {
    return compute();
  } finally {
    recording = outer;
  }
}

/**
 * Runs `compute` without recording, so that its results need no gradient, and it may write to any
 * tensor.
 *
 * @throws {ArgumentError} If `compute` is asynchronous.
 */
export function noGrad<T>(compute: () => T): T {
  checkNoOptions("noGrad", arguments, 1);
  return withRecording(false, () =>
    callSynchronously("noGrad", compute, "Use detach() across an await."),
  );
}

/** Counts the writes to a storage, and the records that still wait to read it. */
class Guard implements WriteGuard {
  version = 0;
  waiting = 0;

  beforeWrite(op: string): void {
    if (this.waiting > 0 && recording) {
      throw new GradientError(
        "NEEDED_BY_GRADIENT",
        `${op}: a gradient that has not been taken yet needs this tensor's values. Call grad() first, ` +
          "or write to a clone(). If that gradient is not wanted, write inside noGrad().",
      );
    }
    this.version++;
    this.waiting = 0;
  }
}

/** Values that a gradient needs, on a handle of their own. */
class Saved {
  readonly #array: TensorImpl;
  readonly #guard: Guard;
  readonly #version: number;
  #waiting = true;

  constructor(array: TensorImpl) {
    const { impl } = array.storage;
    this.#array = untracked(() => array.view());
    this.#guard = (writeGuards.get(impl) as Guard | undefined) ?? new Guard();
    this.#version = this.#guard.version;
    this.#guard.waiting++;
    writeGuards.set(impl, this.#guard);
  }

  view(): TensorImpl {
    if (this.#guard.version === this.#version) return this.#array.view();
    throw new GradientError(
      "NEEDED_BY_GRADIENT",
      "grad: a tensor that this gradient needs was written to after it was used. Compute the result again.",
    );
  }

  stopWaiting(): void {
    if (this.#waiting && this.#guard.version === this.#version) this.#guard.waiting--;
    this.#waiting = false;
  }

  dispose(): void {
    this.stopWaiting();
    this.#array[Symbol.dispose]();
  }
}

/** One output of a node. */
export interface Edge {
  readonly node: Node;
  readonly index: number;
}

/** An input or an output of a recorded op. */
export interface Slot {
  readonly shape: Shape;
  readonly dtype: DType;
  readonly device: Device;
  readonly saved: Saved | undefined;
  /** Where an input that needs a gradient came from. */
  readonly source: Edge | undefined;
}

let nextId = 0;

export class Node {
  /** Larger than that of every node that this one depends on. */
  readonly id: number = nextId++;
  /** The tensors and nodes that lead here. */
  holders = 0;

  constructor(
    readonly op: keyof Recorded,
    readonly parameters: object,
    readonly inputs: readonly Slot[],
    readonly outputs: readonly Slot[],
  ) {
    for (const { source } of inputs) if (source) source.node.holders++;
  }
}

/** A tensor's hold on the record of its making. */
export class Link implements Edge {
  #held = true;

  constructor(
    readonly node: Node,
    readonly index: number,
  ) {
    node.holders++;
    track(this);
  }

  dispose(): void {
    // A long computation makes a deep graph, so it is released without recursion.
    const released = this.#held ? [this.node] : [];
    this.#held = false;
    for (const node of released) {
      if (--node.holders > 0) continue;
      for (const { saved, source } of node.inputs.concat(node.outputs)) {
        saved?.dispose();
        if (source) released.push(source.node);
      }
    }
  }

  [heldValues](): unknown[] {
    return [];
  }
}

export function linkOf(array: TensorImpl): Link | undefined {
  return array.link as Link | undefined;
}

/** Whether an op on `array` would be recorded now. */
export function isTracked(array: TensorImpl): boolean {
  return recording && array.link !== undefined;
}

export function isDifferentiable(dtype: DType): boolean {
  const { kind, computesAs } = ruleOf(dtype);
  return (kind === "real" || kind === "complex") && computesAs !== null;
}

function attach(
  op: keyof Recorded,
  parameters: object,
  outputs: readonly TensorImpl[],
  inputs: readonly TensorImpl[],
  keep: readonly TensorImpl[],
): void {
  const slotOf = (array: TensorImpl): Slot => {
    const { shape, dtype, device } = array;
    return {
      shape,
      dtype,
      device,
      saved: keep.includes(array) ? new Saved(array) : undefined,
      source: linkOf(array),
    };
  };
  const node = new Node(op, parameters, inputs.map(slotOf), outputs.map(slotOf));
  outputs.forEach((output, index) => {
    if (isDifferentiable(output.dtype)) output.link = new Link(node, index);
  });
}

/** Records that `op` made the new arrays `outputs`, if an input needs a gradient. Its rule reads those in `keep`. */
export function recordAll<Op extends keyof Recorded>(
  op: Op,
  parameters: Recorded[Op],
  outputs: readonly TensorImpl[],
  inputs: readonly TensorImpl[],
  keep: readonly TensorImpl[] = [],
): void {
  if (inputs.some(isTracked) && outputs.some(({ dtype }) => isDifferentiable(dtype)))
    attach(op, parameters, outputs, inputs, keep);
}

/** As `recordAll`, for one output, which it returns. */
export function record<Op extends keyof Recorded>(
  op: Op,
  parameters: Recorded[Op],
  output: TensorImpl,
  inputs: readonly TensorImpl[],
  keep?: readonly TensorImpl[],
): TensorImpl {
  recordAll(op, parameters, [output], inputs, keep);
  return output;
}

/** Makes a new array one that gradients can be taken by. */
export function makeLeaf(op: string, array: TensorImpl): TensorImpl {
  if (!isDifferentiable(array.dtype)) {
    array[Symbol.dispose]();
    throw new GradientError(
      "NOT_DIFFERENTIABLE",
      `${op}: ${array.dtype} has no gradients. Use a real or complex float dtype of 16 bits or more.`,
    );
  }
  attach("leaf", {}, [array], [], []);
  return array;
}
