import type {
  MatrixView,
  TaskList,
  TaskRecorder,
  WorkBuffer,
  Workspace,
} from "@unitensor/core-tensor/blocks";
import { appendMatrix, matrixIn, type SectorMatrix } from "../sectors/matrix.js";
import {
  addBand,
  type Band,
  type BlockOperator,
  bandTimes,
  isSelection,
} from "./block-operator.js";

/** A sector is cut into tasks of at least this many rows, so that threads can share a lone large one. */
const MIN_TASK_ROWS = 96;
const MAX_TASKS = 16;

/** The parts of some bands within the rows from `first` to `last`. */
function clipped(bands: readonly Band[], first: number, last: number): Band[] {
  return bands.flatMap((band) => {
    const start = Math.max(first, band.start);
    const [skipped, size] = [start - band.start, Math.min(last, band.start + band.size) - start];
    if (size <= 0 || size === band.size) return size > 0 ? [band] : [];
    const summands = band.summands.map(({ matrix, sources }) =>
      matrix
        ? { matrix: matrix.block(skipped, size), sources }
        : {
            matrix,
            sources: sources.map(({ start: from, weight }) => ({ start: from + skipped, weight })),
          },
    );
    return [{ start, size, summands }];
  });
}

/** y += first · x · secondᵀ */
function addSandwich(
  tasks: TaskRecorder,
  y: MatrixView,
  first: readonly Band[],
  x: MatrixView,
  second: readonly Band[],
): void {
  for (const band of first) {
    const { image, weight } = bandTimes(tasks, band, x);
    for (const other of second)
      addBand(
        tasks,
        y.block(band.start, band.size, other.start, other.size).transposed,
        other,
        image.transposed,
        weight,
      );
  }
}

/**
 * The Hamiltonian projected on zero, one or two sites. Each side is an environment, or one that is enlarged by
 * a site. The wave function θ is one matrix for each sector, from the basis of one side to that of the other.
 *
 *     ┌─── θ ───┐
 *     L ── v ── R        H θ = Σ L[v] · θ · R[v]ᵀ
 *     └──     ──┘
 *
 * It is bound once, as a task for each sector of the result, and is then applied with no planning at all.
 */
export class EffectiveHamiltonian {
  readonly #workspace: Workspace;
  readonly #tasks: TaskList;
  /** The layout of the result. Its buffer is only a parameter of the tasks, and takes no memory. */
  readonly #image: SectorMatrix;

  /** `near` faces the same end as the rows of θ. Both sides must outlast this. */
  constructor(workspace: Workspace, near: BlockOperator, far: BlockOperator) {
    using x = appendMatrix(workspace.allocate(), near.end, near.ket, far.ket);
    using y = appendMatrix(workspace.allocate(), near.end, near.bra, far.bra);
    this.#workspace = workspace;
    this.#image = y;
    this.#tasks = workspace.record([x.flat.buffer, y.flat.buffer], (tasks) => {
      y.blocks.forEach((target, row) => {
        if (target === undefined) return;
        const column = y.partners[row];
        const share = (target.rows * target.columns) / y.flat.columns;
        const count = Math.max(
          1,
          Math.floor(Math.min(target.rows / MIN_TASK_ROWS, MAX_TASKS * share)),
        );
        for (let i = 0; i < count; i++) {
          const [first, last] = [i, i + 1].map((cut) => Math.round((cut * target.rows) / count));
          tasks.next();
          tasks.clear(target.block(first, last - first));
          near.channels.forEach((left, v) => {
            const right = far.channels[v];
            const source = left && x.blocks[left.partners[row]];
            // Between states of different total charge, the two sides lead to different sectors.
            if (!source || !right || x.partners[left.partners[row]] !== right.partners[column])
              return;
            const [rows, columns] = [
              count > 1 ? clipped(left.bands[row], first, last) : left.bands[row],
              right.bands[column],
            ];
            // The side that only picks rows goes first, since it needs no temporary.
            if (columns.every(isSelection))
              addSandwich(tasks, target.transposed, columns, source.transposed, rows);
            else addSandwich(tasks, target, rows, source, columns);
          });
        }
      });
    });
  }

  /** image = H · vector, for the flat data of two matrices. */
  apply(vector: WorkBuffer, image: WorkBuffer): void {
    this.#tasks.run(vector, image);
  }

  times(theta: SectorMatrix): SectorMatrix {
    const image = this.#workspace.allocate(this.#image.flat.columns);
    this.apply(theta.flat.buffer, image);
    return matrixIn(image, this.#image);
  }

  [Symbol.dispose](): void {
    this.#tasks[Symbol.dispose]();
  }
}
