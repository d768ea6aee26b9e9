import type { Kernels } from "./kernels.js";

/**
 * Makes `count` calls from the address `table` on. `buffers` is the address of a list with that of each
 * buffer. The temporaries of each thread lie `laneBytes` after those of the one before. If `timed` is 1, it
 * returns the milliseconds that went into products.
 */
export type TaskRunner = (
  count: number,
  table: number,
  buffers: number,
  laneBytes: number,
  timed: number,
  work: number,
) => number;

/** `rows` and `columns` are those of the matrix that is factorised, and `room` is its address. Strides are in bytes. */
export interface BasisRunner {
  /** Loads the matrix and finds its singular values, or its Q. Unless `native` is 0, it tries LAPACK first. */
  beginBasis(
    method: number,
    rows: number,
    columns: number,
    room: number,
    source: number,
    rowStride: number,
    columnStride: number,
    native: number,
    team: number,
  ): number;
  /** Forms one part of the first `kept` vectors in the room, and copies it to the target unless that is 0. */
  finishBasis(
    method: number,
    rows: number,
    columns: number,
    room: number,
    outcome: number,
    part: number,
    kept: number,
    target: number,
    rowStride: number,
    columnStride: number,
    team: number,
  ): void;
}

/** A factorisation gives 0 if it fails, or if this thread has no BLAS. */
export interface BlasRunner {
  /** It leaves to wasm the products that the BLAS does not take. */
  readonly blasMultiply: Kernels["multiplyBlocks"];
  lapackSvd(rows: number, columns: number, a: number, u: number, s: number, vh: number): number;
  lapackEigh(n: number, a: number, values: number): number;
  lapackQr(rows: number, columns: number, a: number, q: number): number;
  lapackLu(rows: number, columns: number, a: number, order: number): number;
  lapackSubstitute(n: number, columns: number, a: number): number;
  lapackCholesky(n: number, a: number): number;
  lapackEig(n: number, a: number, values: number, vectors: number): number;
}

/** The kernels of one dtype in one memory, the BLAS on that memory, and what calls both for a workspace. */
export interface Engine extends Kernels, BlasRunner, BasisRunner {
  readonly runTasks: TaskRunner;
  /** Calls one of the `teamKernels`, by its position in `taskKernels`, and then disbands the team. */
  lead(team: number, kernel: number, ...args: number[]): number;
}

/** The kernels that any thread may run. Between threads, a position in this list names one. */
export const taskKernels = [
  "multiplyBlocks",
  "copyBlocks",
  "runTasks",
  "beginBasis",
  "finishBasis",
  "svdValues",
  "svdLeftVectors",
  "svdRightVectors",
  "eighValues",
  "eighVectors",
  "eig",
  "qr",
  "blasMultiply",
  "lapackSvd",
  "lapackEigh",
  "lapackQr",
  "lapackLu",
  "lapackSubstitute",
  "lapackCholesky",
  "lapackEig",
  "lead",
  "help",
] as const satisfies (keyof Engine)[];

/** Those that other threads can help with. Their last argument is their team, or 0. */
export const teamKernels: ReadonlySet<Call["kernel"]> = new Set([
  "beginBasis",
  "finishBasis",
  "svdValues",
  "svdLeftVectors",
  "svdRightVectors",
  "eighValues",
  "eighVectors",
  "qr",
] as const);

/** One call of a kernel, which writes nothing that the others in its list use. */
export interface Call {
  readonly kernel: (typeof taskKernels)[number];
  readonly args: readonly number[];
  /** About how many real multiplications it takes, or the time of as many. */
  readonly cost: number;
  /** True for a large call of the BLAS, which should run by itself on the threads of the library. */
  readonly isLone?: boolean;
}

/** Scratch begins with a GEMM work space for each thread, whose address a call gets after its own arguments, unless it takes a team. */
export function invoke(
  kernels: Engine,
  kernel: Call["kernel"],
  args: Iterable<number>,
  laneAddress: number,
  team = 0,
): number {
  const last = teamKernels.has(kernel) ? team : laneAddress;
  return (kernels[kernel] as (...args: number[]) => number | undefined)(...args, last) ?? 0;
}

/** Links a dtype's module to its memory. All but the float64 module borrow a solver from that one. */
export function link(
  module: WebAssembly.Module,
  memory: WebAssembly.Memory,
  float64: Kernels | undefined,
): Kernels {
  const imports = {
    env: { memory },
    condensed: float64
      ? { solveInFloat64: float64.solveCondensed, solvePartInFloat64: float64.solvePart }
      : {},
  };
  return new WebAssembly.Instance(module, imports as WebAssembly.Imports)
    .exports as unknown as Kernels;
}
