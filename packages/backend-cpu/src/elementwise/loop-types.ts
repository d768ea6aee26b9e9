/** The tables in `generated/loops.ts`. Positions and steps count entries of the host arrays. */
import type { DType, HostArray } from "@unitensor/core-storage";
import type {
  AcceptedBy,
  binaryOps,
  OpRule,
  reduceOps,
  unaryOps,
} from "@unitensor/core-storage/backend";

type Operand = [data: HostArray, at: number, step: number];

export type UnaryLoop = (...args: [n: number, ...x: Operand, ...z: Operand]) => void;
export type BinaryLoop = (
  ...args: [n: number, ...x: Operand, ...y: Operand, ...z: Operand]
) => void;
export type ReduceLoop = (...args: [n: number, ...x: Operand, z: HostArray, at: number]) => void;

/** A loop for each op and each dtype that it accepts, so that a missing one fails to compile. */
type Table<Ops extends Record<string, OpRule>, Loop> = {
  readonly [Op in keyof Ops]: Record<AcceptedBy<Ops[Op]>, Loop> & Partial<Record<DType, Loop>>;
};

export type UnaryLoops = Table<typeof unaryOps, UnaryLoop>;
export type BinaryLoops = Table<typeof binaryOps, BinaryLoop>;
export type ReduceLoops = Table<typeof reduceOps, ReduceLoop>;
/** By source dtype, then target dtype. */
export type CastLoops = Readonly<Record<DType, Partial<Record<DType, UnaryLoop>>>>;
