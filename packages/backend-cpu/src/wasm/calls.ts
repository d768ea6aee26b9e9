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

/** The kernels of one dtype in one memory, and the loop that calls them for tasks. */
export interface Engine extends Kernels {
  readonly runTasks: TaskRunner;
}

/** The kernels that any thread may run. Between threads, a position in this list names one. */
export const taskKernels = [
  "multiplyBlocks",
  "copyBlocks",
  "copyMatrix",
  "runTasks",
  "svdValues",
  "svdLeftVectors",
  "svdRightVectors",
  "eighValues",
  "eighVectors",
  "eig",
  "qr",
] as const satisfies (keyof Engine)[];

/** One call of a kernel, which writes nothing that the others in its list use. */
export interface Call {
  readonly kernel: (typeof taskKernels)[number];
  readonly args: readonly number[];
  /** About how many real multiplications it takes, or the time of as many. */
  readonly cost: number;
}

/** Scratch begins with a GEMM work space for each thread, whose address every call gets after its own arguments. */
export function invoke(
  kernels: Engine,
  kernel: Call["kernel"],
  args: Iterable<number>,
  laneAddress: number,
): number {
  return (kernels[kernel] as (...args: number[]) => number | undefined)(...args, laneAddress) ?? 0;
}

/** Links a dtype's module to its memory. All but the float64 module borrow a solver from that one. */
export function link(
  module: WebAssembly.Module,
  memory: WebAssembly.Memory,
  float64: Kernels | undefined,
): Kernels {
  const imports = {
    env: { memory },
    condensed: float64 ? { solveInFloat64: float64.solveCondensed } : {},
  };
  return new WebAssembly.Instance(module, imports as WebAssembly.Imports)
    .exports as unknown as Kernels;
}
