import {
  KrylovBasis,
  type KrylovBasisOptions,
  type MatrixView,
  type TaskList,
  type TaskRecorder,
  type Workspace,
} from "@unitensor/core-tensor/blocks";
import type { Pacer } from "../../runtime/pacer.js";
import { type BlockWriter, SectorMatrix } from "../sectors/matrix.js";
import {
  addStrip,
  type BlockOperator,
  isSelection,
  type Strip,
  stripTimes,
} from "./block-operator.js";

/** The parts of some strips within `count` rows from `first` on, from which they are counted. */
function clipped(strips: readonly Strip[], first: number, count: number): Strip[] {
  return strips.flatMap((strip) => {
    const start = Math.max(0, strip.start - first);
    const skipped = start + first - strip.start;
    const size = Math.min(count - start, strip.size - skipped);
    const { summands, base, sources } = strip;
    return size > 0 ? [{ start, size, summands, base, skipped, sources }] : [];
  });
}

/** y += first · x · secondᵀ */
function addSandwich(
  tasks: TaskRecorder,
  y: MatrixView,
  first: readonly Strip[],
  x: MatrixView,
  second: readonly Strip[],
): void {
  for (const strip of first) {
    const { image, weight } = stripTimes(tasks, strip, x);
    for (const other of second) {
      const part = y.block(strip.start, strip.size, other.start, other.size);
      addStrip(tasks, part.transposed, other, image.transposed, weight);
    }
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
  readonly workspace: Workspace;
  readonly #tasks: TaskList;
  /** The layout of the result. Its buffer is only a parameter of the tasks, and takes no memory. */
  readonly #image: SectorMatrix;

  /** `near` faces the same end as the rows of θ. Both sides must outlast this. */
  constructor(near: BlockOperator, far: BlockOperator) {
    const { workspace, end } = near;
    using x = new SectorMatrix({ workspace, end, rows: near.ket, columns: far.ket });
    using y = new SectorMatrix({ workspace, end, rows: near.bra, columns: far.bra });
    this.workspace = workspace;
    this.#image = y;
    const add: BlockWriter = (tasks, target, row, first) => {
      const column = y.partners[row];
      const isCut = target !== y.blocks[row];
      for (let v = 0; v < near.channels.length; v++) {
        const left = near.channels[v];
        const right = far.channels[v];
        const source = left && x.blocks[left.partners[row]];
        // Between states of different total charge, the two sides lead to different sectors.
        if (!source || !right || x.partners[left.partners[row]] !== right.partners[column])
          continue;
        const rows = isCut ? clipped(left.stripsIn(row), first, target.rows) : left.stripsIn(row);
        const columns = right.stripsIn(column);
        // The side that only picks rows goes first, since it needs no temporary.
        if (columns.every(isSelection))
          addSandwich(tasks, target.transposed, columns, source.transposed, rows);
        else addSandwich(tasks, target, rows, source, columns);
      }
    };
    this.#tasks = workspace.record([x.buffer, y.buffer], (tasks) => y.record(tasks, add, "rows"));
  }

  times(theta: SectorMatrix): SectorMatrix {
    const image = new SectorMatrix(this.#image);
    this.#tasks.run(theta.buffer, image.buffer);
    return image;
  }

  /** Its vectors are the buffers of matrices like θ. */
  krylovBasis(method: KrylovBasisOptions["method"], pacer: Pacer): KrylovBasis {
    return new KrylovBasis(this.workspace, {
      length: this.#image.flat.columns,
      apply: (vector, image) => pacer.pause().then(() => this.#tasks.run(vector, image)),
      method,
    });
  }

  [Symbol.dispose](): void {
    this.#tasks[Symbol.dispose]();
  }
}
