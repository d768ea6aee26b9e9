import type { DType, HostArray } from "../dtypes/types.js";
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
export type Capability =
  | UnaryOp
  | BinaryOp
  | ReduceOp
  | FactorizationKind
  | "copy"
  | "gemm"
  | "program"
  | "where"
  | "gather"
  | "scatterAdd"
  | "scan"
  | "argsort"
  | "fft";

/** A view in which each element lies a further `index * stride` along, for an index of its own. */
export interface IndexedView<S extends StorageImpl = StorageImpl> extends View<S> {
  /** Of dtype int32 and the same shape, and known to stay in bounds. */
  readonly indices: View<S>;
  readonly stride: number;
}

/**
 * All that a device must do. The core validates, promotes and broadcasts first, so operands are in
 * bounds, have equal shapes and suit the op, and a target never overlaps a source. Ops may be
 * queued, as long as they take effect in order. An operand named `target` is written, or for
 * `scatterAdd` updated, and every other is only read.
 *
 * Where an optional method is missing or `supports` says no, the core uses simpler methods, or does
 * the work on the host, which takes `readSync`.
 */
export interface Backend<S extends StorageImpl = StorageImpl> {
  /** Names the device in messages. */
  readonly name: string;

  /** True if the garbage collector sees the memory, so that a lost handle needs no finaliser. */
  readonly garbageCollected?: boolean;

  /** True if its memory is host arrays, which can hold the dtypes that users define. */
  readonly holdsCustomDTypes?: boolean;

  /** `allocate` refuses more than this. The core then calls it at once, even for large zeros. */
  readonly maxBytes?: number;

  /**
   * New storage of any built-in dtype: zeros if `zeroed`, and otherwise anything. `alignment`, in
   * bytes, matters only for host memory.
   */
  allocate(dtype: DType, length: number, zeroed: boolean, alignment?: number): S;

  /** Storage that uses `data` itself. Without this method, the core allocates and writes. */
  adopt?(dtype: DType, data: HostArray, length: number): S;

  /** Whether the back end does `op` on `dtype`. Answer false for names that you do not know. */
  supports(op: Capability, dtype: DType): boolean;

  /** Copies with a cast, as `castElement` does. Called where `"copy"` is supported for both dtypes. */
  copy(source: View<S>, target: View<S>): void;

  unary(op: UnaryOp, source: View<S>, target: View<S>): void;

  binary(op: BinaryOp, left: View<S>, right: View<S>, target: View<S>): void;

  /** Reduces the last axis of `source`. `target` has the other axes. */
  reduce(op: ReduceOp, source: View<S>, target: View<S>): void;

  /** Takes `left` where `condition`, of dtype bool, is true, and `right` elsewhere. */
  where?(condition: View<S>, left: View<S>, right: View<S>, target: View<S>): void;

  gather?(source: IndexedView<S>, target: View<S>): void;

  /** Adds each element to its place in the target. Many may have the same place. */
  scatterAdd?(source: View<S>, target: IndexedView<S>): void;

  /** Running sums or products along the last axis. */
  scan?(op: "add" | "mul", source: View<S>, target: View<S>): void;

  /** The positions, as int32, that sort the last axis. Equal values keep their order, and NaN is the largest. */
  argsort?(source: View<S>, target: View<S>, descending: boolean): void;

  /** The discrete Fourier transform of the last axis, of any length and a complex dtype: Σ x[j] exp(`sign` 2πi jk/n), with no factor. */
  fft?(source: View<S>, target: View<S>, sign: 1 | -1): void;

  /** Runs on the inputs `[source]` and the outputs `[target]`, whose other elements stay. */
  prepareCopy?(step: CopyStep, dtype: DType): Prepared<S>;

  /** Runs on the inputs `[left, right]` and the outputs `[target]`, whose other elements stay. */
  prepareGemm?(step: GemmStep, dtype: DType): Prepared<S>;

  /** Runs on the program's inputs and outputs, in the order of its buffers, and writes all of each output. */
  prepareProgram?(program: CheckedProgram, dtype: DType): Prepared<S>;

  /** Runs on one input and writes an output for each factor in `factorizations`. */
  prepareFactorization?(batch: FactorizationSpec, dtype: DType): Prepared<S>;
}
