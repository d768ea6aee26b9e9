/**
 * What a back end gets of a workspace. A task is a sequence of calls, and the tasks of a list write
 * nothing that another reads or writes, so that each thread can take whole ones.
 */
import type { FloatArray, FloatDType } from "../dtypes/table.js";
import type { Complex } from "../dtypes/types.js";
import type { Storage } from "../storage.js";
import type { MatrixLayout } from "./block-lists.js";

/** Where each field lies in a row of a table. An operand has a buffer, an offset and two strides. */
export const CALL = {
  flags: 0,
  m: 1,
  n: 2,
  k: 3,
  target: 4,
  left: 8,
  right: 12,
  /** Two float64 numbers: the real and the imaginary part. */
  scale: 16,
  length: 20,
} as const;

/** A call with neither `copy` nor `multiply` clears its target. The source of a copy is `left`. */
export const CALL_FLAGS = {
  accumulate: 1,
  conjugateLeft: 2,
  conjugateRight: 4,
  copy: 8,
  multiply: 16,
} as const;

/** The buffers that calls name first are temporary, and each task has its own. */
export const TEMPORARIES = 2;

/** Checked calls, none of which is empty or reads the buffer that it writes. */
export interface TaskTable {
  readonly calls: Int32Array;
  /** The same memory, for the scales. */
  readonly numbers: Float64Array;
  /** For each task, the number of calls up to its end. */
  readonly ends: readonly number[];
  /** The most elements that a task puts into each temporary. */
  readonly temporaries: readonly number[];
}

export interface PlacedMatrix<Memory> extends MatrixLayout {
  readonly memory: Memory;
  readonly rows: number;
  readonly columns: number;
}

/** Work on vectors goes in chunks of this many elements, of which a few stay in the cache together. */
export const VECTOR_CHUNK: number = 2 ** 14;

/** vector = Σ weight · source, or += where it `accumulates`, and then the inner product of each partner with it. All have one length. */
export interface VectorUpdate<Memory> {
  readonly vector: Memory;
  readonly accumulates: boolean;
  readonly sources: readonly Memory[];
  /** The real and the imaginary part of each. */
  readonly weights: readonly number[];
  readonly partners: readonly Memory[];
}

/** The buffers of one dtype, as a back end holds them. */
export interface WorkspaceImpl<Memory = unknown> {
  allocate(length: number): Memory;
  free(memory: Memory): void;
  upload(source: Storage, offset: number, target: Memory): void;
  download(source: Memory, target: Storage): void;
  /** A copy of the elements. */
  read(source: Memory): FloatArray | Promise<FloatArray>;
  /** Says that a buffer will soon be used. */
  prefetch?(memory: Memory): void;
  /** `run` gets the buffers that follow the temporaries. */
  prepare(table: TaskTable): { run(buffers: readonly Memory[]): void; dispose?(): void };
  /** A shortcut with the same result as a task for each chunk. It does nothing and returns nothing where those are better. */
  updateVector?(update: VectorUpdate<Memory>): Complex[] | undefined;
  /** As `Workspace.orthonormalize`. Without it, the core does that on the host. */
  orthonormalize?(
    kind: "svd" | "eigh" | "qr",
    matrices: readonly PlacedMatrix<Memory>[],
    targetsFor: (singularValues: Float64Array[]) => readonly PlacedMatrix<Memory>[],
  ): void;
}

/** Names an optional method of a back end. Without it, the core runs tasks as block steps. */
export const createWorkspace: unique symbol = Symbol.for("unitensor.createWorkspace");

export interface WorkspaceBackend {
  [createWorkspace]?(dtype: FloatDType): WorkspaceImpl;
}
