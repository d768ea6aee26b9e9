/** Files are written as lists of pieces, so that no writer needs a second copy of a tensor. */
import { LimitError } from "@unitensor/core-storage";
import CRC32 from "crc-32";

export type Pieces = readonly Uint8Array[];

/** Node reads and writes less than 2 GiB a call, and on Node 20 a `Uint8Array` ends at 4 GiB. */
const MAX_PIECE_BYTES = 2 ** 30;

export function bytesIn({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array[] {
  return Array.from({ length: Math.ceil(byteLength / MAX_PIECE_BYTES) }, (_, i) => {
    const start = i * MAX_PIECE_BYTES;
    return new Uint8Array(
      buffer,
      byteOffset + start,
      Math.min(MAX_PIECE_BYTES, byteLength - start),
    );
  });
}

export function lengthOf(pieces: Pieces): number {
  return pieces.reduce((length, piece) => length + piece.length, 0);
}

export function joined(pieces: Pieces): Uint8Array {
  let all: Uint8Array;
  try {
    all = new Uint8Array(lengthOf(pieces));
  } catch (cause) {
    throw new LimitError(
      "OUT_OF_MEMORY",
      `${lengthOf(pieces)} bytes do not fit one array. Save to a file.`,
      { cause },
    );
  }
  let end = 0;
  for (const piece of pieces) {
    all.set(piece, end);
    end += piece.length;
  }
  return all;
}

/** As zlib's `crc32`, which goes on from the checksum of the bytes before. */
export function crc32(pieces: Pieces, before = 0): number {
  return pieces.reduce((crc, piece) => CRC32.buf(piece, crc), before) >>> 0;
}

export const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);

/** Little-endian integers, each with its width in bytes. Negative ones are in two's complement. */
export function integers(
  ...fields: readonly (readonly [bytes: number, value: number])[]
): Uint8Array {
  return Uint8Array.from(
    fields.flatMap(([bytes, value]) =>
      Array.from({ length: bytes }, (_, i) => Math.floor(value / 256 ** i) % 256),
    ),
  );
}
