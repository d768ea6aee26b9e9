/** A block list on the device, in which each thread looks up its own block. */
import type { Buffer, Queue } from "../queue/queue.js";

/** For a shader with the field `rows` and the source `table`. */
export const TABLE_SEARCH = /* wgsl */ `
// Where the words of the row with that item begin, and the item's number within the row.
fn findRow(item: i32) -> vec2i {
  var low = 0;
  var high = args.rows - 1;
  while (low < high) {
    let middle = (low + high + 1) / 2;
    if (table[2 * middle] <= item) { low = middle; } else { high = middle - 1; }
  }
  return vec2i(table[2 * low + 1], item - table[2 * low]);
}`;

export interface Row {
  /** Its threads, or its workgroups. */
  readonly items: number;
  readonly words: readonly number[];
}

const lostBuffers = new FinalizationRegistry<Buffer>((buffer) => buffer[Symbol.dispose]());

export class Table {
  readonly rows: number;
  readonly items: number = 0;
  readonly #queue: Queue;
  /** The first item and the first word of each row, and then the rows. */
  readonly #words: Int32Array;
  #buffer: Buffer | undefined;

  constructor(queue: Queue, rows: readonly Row[]) {
    this.#queue = queue;
    this.rows = rows.length;
    let end = 2 * rows.length;
    this.#words = new Int32Array(rows.reduce((length, { words }) => length + words.length, end));
    for (const [i, { items, words }] of rows.entries()) {
      this.#words.set([this.items, end], 2 * i);
      this.#words.set(words, end);
      this.items += items;
      end += words.length;
    }
  }

  /** Uploaded at the first use, and again if a fault has spoiled it. */
  get buffer(): Buffer {
    if (this.#buffer?.written.fault) this.dispose();
    if (this.#buffer === undefined) {
      this.#buffer = this.#queue.allocate(this.#words.byteLength);
      lostBuffers.register(this, this.#buffer, this);
      this.#queue.write(this.#buffer, new Uint8Array(this.#words.buffer));
    }
    return this.#buffer;
  }

  readonly dispose = (): void => {
    lostBuffers.unregister(this);
    this.#buffer?.[Symbol.dispose]();
    this.#buffer = undefined;
  };
}
