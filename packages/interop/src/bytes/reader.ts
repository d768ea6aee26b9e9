/** Reads bytes in order, and checks every length against what is left before it allocates. */
import { type BuiltinDType, dtypes, LimitError, type TypedArray } from "@unitensor/core-storage";
import { MAX_RANK } from "@unitensor/core-storage/internal";
import { invalidArgument } from "@unitensor/core-storage/validation";
import { newArray } from "../arrays.js";
import { corrupt } from "../errors.js";
import { bytesIn } from "./pieces.js";

export type Bytes = ArrayBufferView | ArrayBuffer;
export type ByteOrder = "little" | "big";

/** Bytes in memory or in a file. */
export interface Source {
  readonly size: number;
  /** Fills all of `target`. */
  read(target: Uint8Array, position: number): void;
}

function reverseEach(bytes: Uint8Array, width: number): void {
  for (let start = 0; start < bytes.length; start += width) {
    for (let i = start, j = start + width - 1; i < j; i++, j--) {
      const byte = bytes[i];
      bytes[i] = bytes[j];
      bytes[j] = byte;
    }
  }
}

export class Reader {
  position: number;
  readonly #source: Source;
  readonly #end: number;

  constructor(source: Source, start = 0, end: number = source.size) {
    this.#source = source;
    this.position = start;
    this.#end = end;
  }

  static of(bytes: Bytes): Reader {
    if (!ArrayBuffer.isView(bytes) && bytes?.[Symbol.toStringTag] !== "ArrayBuffer")
      throw invalidArgument("the bytes", "they", "an ArrayBuffer or a view of one", bytes);
    const { buffer, byteOffset } = ArrayBuffer.isView(bytes)
      ? bytes
      : { buffer: bytes, byteOffset: 0 };
    return new Reader({
      size: bytes.byteLength,
      read: (target, position) =>
        target.set(new Uint8Array(buffer, byteOffset + position, target.length)),
    });
  }

  get remaining(): number {
    return this.#end - this.position;
  }

  /** Another reader, of `length` bytes that begin `skipped` bytes on. This one stays where it is. */
  part(skipped = 0, length: number = this.remaining - skipped): Reader {
    this.need(skipped + Math.max(length, 0));
    return new Reader(this.#source, this.position + skipped, this.position + skipped + length);
  }

  need(bytes: number): void {
    if (bytes <= this.remaining) return;
    throw corrupt(
      `at byte ${this.position} it claims ${bytes} more, but only ${this.remaining} are left. It may have been cut short`,
    );
  }

  expectEnd(): void {
    if (this.remaining > 0) throw corrupt(`${this.remaining} bytes follow the end of its data`);
  }

  skip(bytes: number): void {
    this.need(bytes);
    this.position += bytes;
  }

  fill(target: Uint8Array): void {
    this.skip(target.length);
    this.#source.read(target, this.position - target.length);
  }

  /** Refuses more than `limit`, which keeps a header from taking much memory. */
  bytes(length: number, limit: number = 2 ** 20): Uint8Array {
    this.need(length);
    if (length > limit)
      throw new LimitError(
        "LIMIT_EXCEEDED",
        `a header takes ${length} bytes, but the limit is ${limit}.`,
      );
    const bytes = new Uint8Array(length);
    this.fill(bytes);
    return bytes;
  }

  /** The next bytes, or as many as there are, without moving on. */
  peek(length: number): Uint8Array {
    return this.part().bytes(Math.min(length, this.remaining));
  }

  text(length: number, limit?: number): string {
    const bytes = this.bytes(length, limit);
    try {
      return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
    } catch {
      throw corrupt(`the text before byte ${this.position} is not UTF-8`);
    }
  }

  /** A little-endian integer. Past 2⁵³ it is rounded, but then no length or count is possible anyway. */
  unsigned(bytes: number): number {
    return this.bytes(bytes).reduceRight((value, byte) => 256 * value + byte, 0);
  }

  signed(bytes: number): number {
    const digits = this.bytes(bytes);
    return digits.reduceRight(
      (value, byte) => 256 * value + byte,
      digits[bytes - 1] < 128 ? 0 : -1,
    );
  }

  /** `count` records that each take at least `minBytes`. */
  list<T>(count: number, minBytes: number, read: (index: number) => T): T[] {
    this.need(count * minBytes);
    return Array.from({ length: count }, (_, index) => read(index));
  }

  array(dtype: BuiltinDType, length: number, byteOrder: ByteOrder = "little"): TypedArray {
    this.need(Math.ceil(length * dtypes[dtype].bytes));
    const data = newArray(dtype, length);
    for (const piece of bytesIn(data)) {
      this.fill(piece);
      if (byteOrder === "big") reverseEach(piece, data.BYTES_PER_ELEMENT);
      // Other programs take any byte but 0 for true.
      if (dtype === "bool") for (let i = 0; i < piece.length; i++) piece[i] = Math.min(piece[i], 1);
    }
    return data;
  }
}

/** Refuses a shape from a file that no tensor can have. */
export function checkFileShape(shape: readonly unknown[]): number[] {
  checkFileRank(shape.length);
  if (shape.every((size) => Number.isSafeInteger(size) && (size as number) >= 0))
    return shape as number[];
  throw corrupt("a shape has a size that is negative, too large or not an integer");
}

export function checkFileRank(rank: number): number {
  if (rank <= MAX_RANK) return rank;
  throw new LimitError(
    "LIMIT_EXCEEDED",
    `an array has ${rank} axes, but the limit is ${MAX_RANK}.`,
  );
}
