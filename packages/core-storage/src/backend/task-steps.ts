/** Rewrites tasks as block steps, for devices that run no tasks and for buffers too large for one that does. */
import type { BlockCopy, BlockProduct, BlockStep, MatrixLayout } from "./block-lists.js";
import { CALL, CALL_FLAGS, type TaskTable, TEMPORARIES } from "./tasks.js";

/** The steps name the constants, then the temporaries, and then the buffers of the tasks. */
export interface TaskSteps {
  readonly steps: readonly BlockStep[];
  /** Real and imaginary parts in turn. */
  readonly constants: readonly number[];
  /** The length of each. */
  readonly temporaries: readonly number[];
}

interface Operand extends MatrixLayout {
  readonly buffer: number;
}

const CONSTANTS = 0;
/** Steps have no scale on a product and no complex one on a copy, so those pass through these buffers. */
const [UNSCALED, SCALED] = [1, 2];
const FIRST_NAMED = 3;

/** Steps in rounds. Round r has the r-th step of every task, with alike ones joined. */
class Rounds {
  /** The round of the next step. */
  current = 0;
  readonly #rounds: Map<string, BlockStep>[] = [];

  get steps(): BlockStep[] {
    return this.#rounds.flatMap((round) => [...round.values()]);
  }

  copy(shape: number[], target: Operand, source: Operand, flags: number, scale = 1): void {
    const { blocks } = this.#join(`copy ${target.buffer} ${source.buffer} ${flags}`, {
      kind: "copy",
      source: source.buffer,
      target: target.buffer,
      blocks: [] as BlockCopy[],
      conjugate: (flags & CALL_FLAGS.conjugateLeft) !== 0,
      accumulate: (flags & CALL_FLAGS.accumulate) !== 0,
    });
    blocks.push({
      shape,
      sourceOffset: source.offset,
      sourceStrides: [source.rowStride, source.columnStride],
      targetOffset: target.offset,
      targetStrides: [target.rowStride, target.columnStride],
      scale,
    });
  }

  multiply(
    [m, n, k]: number[],
    target: Operand,
    left: Operand,
    right: Operand,
    flags: number,
  ): void {
    const key = `gemm ${target.buffer} ${left.buffer} ${right.buffer} ${flags}`;
    const { products } = this.#join(key, {
      kind: "gemm",
      left: left.buffer,
      right: right.buffer,
      target: target.buffer,
      products: [] as BlockProduct[],
      conjugateLeft: (flags & CALL_FLAGS.conjugateLeft) !== 0,
      conjugateRight: (flags & CALL_FLAGS.conjugateRight) !== 0,
      accumulate: (flags & CALL_FLAGS.accumulate) !== 0,
    });
    products.push({ m, n, k, left, right, target });
  }

  #join<Step extends BlockStep>(key: string, fresh: Step): Step {
    this.#rounds[this.current] ??= new Map();
    const round = this.#rounds[this.current++];
    if (!round.has(key)) round.set(key, fresh);
    return round.get(key) as Step;
  }
}

export function stepsOfTasks({ calls, numbers, ends }: TaskTable): TaskSteps {
  const rounds = new Rounds();
  const constants = [0, 0];
  const lengths = new Array<number>(FIRST_NAMED + TEMPORARIES).fill(0);
  let call = 0;
  for (const end of ends) {
    // All tasks advance together, so each has a part of every temporary to itself.
    const starts = [...lengths];
    const temporary = (operand: Operand, m: number, n: number): Operand => {
      const { buffer, rowStride, columnStride } = operand;
      const offset = starts[buffer] + operand.offset;
      const last = offset + (m - 1) * rowStride + (n - 1) * columnStride;
      lengths[buffer] = Math.max(lengths[buffer], last + 1);
      return { ...operand, offset };
    };
    for (rounds.current = 0; call < end; call++) {
      const at = call * CALL.length;
      const [flags, m, n, k] = calls.subarray(at, at + CALL.target);
      const [re, im] = numbers.subarray((at + CALL.scale) / 2);
      const operand = (field: number, rows: number, columns: number): Operand => {
        const [slot, offset, rowStride, columnStride] = calls.subarray(at + field);
        const named = { buffer: FIRST_NAMED + slot, offset, rowStride, columnStride };
        return slot < TEMPORARIES ? temporary(named, rows, columns) : named;
      };
      const spare = (buffer: number): Operand =>
        temporary({ buffer, offset: 0, rowStride: n, columnStride: 1 }, m, n);
      const isProduct = (flags & CALL_FLAGS.multiply) !== 0;
      const compute = (into: Operand, mode: number, scale: number): void => {
        if (!isProduct) rounds.copy([m, n], into, operand(CALL.left, m, n), mode, scale);
        else
          rounds.multiply(
            [m, n, k],
            into,
            operand(CALL.left, m, k),
            operand(CALL.right, k, n),
            mode,
          );
      };
      const target = operand(CALL.target, m, n);
      const accumulate = flags & CALL_FLAGS.accumulate;
      if (!isProduct && !(flags & CALL_FLAGS.copy)) {
        const zero = { buffer: CONSTANTS, offset: 0, rowStride: 0, columnStride: 0 };
        rounds.copy([m, n], target, zero, 0);
      } else if (im === 0 && (re === 1 || !isProduct)) {
        compute(target, flags, re);
      } else if (im === 0) {
        compute(spare(UNSCALED), flags - accumulate, 1);
        rounds.copy([m, n], target, spare(UNSCALED), accumulate, re);
      } else {
        compute(spare(UNSCALED), flags - accumulate, 1);
        const offset = constants.push(re, im) / 2 - 1;
        const factor = { buffer: CONSTANTS, offset, rowStride: 1, columnStride: 1 };
        const [from, to] = [UNSCALED, SCALED].map((i) => ({ ...spare(i), rowStride: m * n }));
        rounds.multiply([1, m * n, 1], to, factor, from, 0);
        rounds.copy([m, n], target, spare(SCALED), accumulate);
      }
    }
  }
  return { steps: rounds.steps, constants, temporaries: lengths.slice(CONSTANTS + 1) };
}
