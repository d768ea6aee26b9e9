import type { DType, HostArray } from "../dtypes.js";
import type { BinaryOp, ReduceOp, UnaryOp } from "../ops.js";
import type {
  CheckedProgram,
  CopyStep,
  FactorizationKind,
  FactorizationSpec,
  GemmStep,
} from "./block-lists.js";
import type { StorageImpl } from "./storage-impl.js";

/** The part of a storage that starts at `offset`. */
export interface Region<S extends StorageImpl = StorageImpl> {
  readonly storage: S;
  readonly offset: number;
}

/** A strided array in a storage. Strides count elements, and may be zero or negative. */
export interface View<S extends StorageImpl = StorageImpl> extends Region<S> {
  readonly shape: readonly number[];
  readonly strides: readonly number[];
}

/** A block list or program that a back end has made ready to run many times. */
export interface Prepared<S extends StorageImpl = StorageImpl> {
  run(inputs: readonly Region<S>[], outputs: readonly S[]): void;
  /** Frees what the preparation holds on the device. */
  dispose?(): void;
}

/** What a back end may decline for a dtype. */
export type Capability = UnaryOp | BinaryOp | ReduceOp | FactorizationKind | "gemm";

/**
 * All that a device must do. The core validates, promotes and broadcasts first, so operands are in
 * bounds, have equal shapes and suit the op, and a target never overlaps a source. Ops may be
 * queued, as long as they take effect in order.
 *
 * Where an optional method is missing or `supports` says no, the core uses simpler methods, or does
 * the work on the host, which takes `readSync`.
 */
export interface Backend<S extends StorageImpl = StorageImpl> {
  /** Names the device in messages. */
  readonly name: string;

  /** True if the garbage collector sees the memory, so that a lost handle needs no finaliser. */
  readonly garbageCollected?: boolean;

  /** New storage: zeros if `zeroed`, and otherwise anything, as the core will overwrite it all. */
  allocate(dtype: DType, length: number, zeroed: boolean): S;

  /** Storage that uses `data` itself. Without this method, the core allocates and writes. */
  adopt?(dtype: DType, data: HostArray): S;

  /** Whether the back end does `op` on `dtype`. Answer false for names that you do not know. */
  supports(op: Capability, dtype: DType): boolean;

  /** Copies with a cast, which never goes from complex to real. */
  copy(source: View<S>, target: View<S>): void;

  unary(op: UnaryOp, source: View<S>, target: View<S>): void;

  binary(op: BinaryOp, left: View<S>, right: View<S>, target: View<S>): void;

  /** Reduces the last axis of `source`. `target` has the other axes. */
  reduce(op: ReduceOp, source: View<S>, target: View<S>): void;

  /** Runs on the inputs `[source]` and the outputs `[target]`, whose other elements stay. */
  prepareCopy?(step: CopyStep, dtype: DType): Prepared<S>;

  /** Runs on the inputs `[left, right]` and the outputs `[target]`, whose other elements stay. */
  prepareGemm?(step: GemmStep, dtype: DType): Prepared<S>;

  /** Runs on the program's inputs and outputs, in the order of its buffers, and writes all of each output. */
  prepareProgram?(program: CheckedProgram, dtype: DType): Prepared<S>;

  /** Runs on one input and writes an output for each factor in `factorizations`. */
  prepareFactorization?(batch: FactorizationSpec, dtype: DType): Prepared<S>;
}
