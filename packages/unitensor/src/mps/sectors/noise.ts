import { random, scope } from "@unitensor/core-tensor";
import type { MatrixView, WorkBuffer, Workspace } from "@unitensor/core-tensor/blocks";
import type { SectorMatrix } from "./matrix.js";

/** Random numbers cost more than a product, so they repeat with this period, from another start for each key. */
const PERIOD = 4093;
const STEP = 1543;

/** Seeded normal numbers in a workspace. They are drawn at their first use. */
export class Noise {
  readonly #workspace: Workspace;
  readonly #seed: number;
  readonly #buffers: (WorkBuffer | undefined)[] = [];

  constructor(workspace: Workspace, seed: number) {
    this.#workspace = workspace;
    this.#seed = seed;
  }

  /** A Hankel matrix, which takes few numbers and samples a range as well as one of independent entries. */
  matrix(key: number, rows: number, columns: number): MatrixView {
    return this.#atLeast(rows + columns).view((key * STEP) % PERIOD, rows, columns, 1, 1);
  }

  /** Adds noise of about the norm `amount`. */
  addTo({ flat }: SectorMatrix, key: number, amount: number): void {
    const numbers = this.#atLeast(PERIOD).view((key * STEP) % PERIOD, 1, PERIOD);
    this.#workspace.run((tasks) => {
      for (let start = 0; start < flat.columns; start += PERIOD) {
        const length = Math.min(PERIOD, flat.columns - start);
        const source = numbers.block(0, 1, 0, length);
        tasks.add(flat.block(0, 1, start, length), source, amount / Math.sqrt(flat.columns));
      }
    });
  }

  [Symbol.dispose](): void {
    for (const buffer of this.#buffers) buffer?.dispose();
  }

  /** A buffer with `length` numbers after any start. Shorter ones stay, since a recorder may still name them. */
  #atLeast(length: number): WorkBuffer {
    const periods = Math.ceil(length / PERIOD);
    const { dtype, device } = this.#workspace;
    this.#buffers[periods - 1] ??= scope(() =>
      this.#workspace.upload(
        random.normal([(periods + 1) * PERIOD], { seed: this.#seed, dtype, device }),
      ),
    );
    return this.#buffers[periods - 1] as WorkBuffer;
  }
}
