import { describe, invalidArgument } from "@unitensor/core-storage/validation";
import { Deflate } from "fflate";
import { crc32, integers, lengthOf, type Pieces, utf8 } from "../../bytes/pieces.js";
import { DEFLATED, IN_ZIP64, SIGNATURES, STORED, ZIP64_FIELD } from "./records.js";

const VERSION_WITH_ZIP64 = 45;
const UTF8_NAMES = 1 << 11;
/** 1 January 1980, the first day that zip has, so that equal contents give equal files. */
const DATE = (1 << 5) | 1;
const DEFLATE_STEP = 2 ** 20;

function deflated(pieces: Pieces): Pieces {
  const packed: Uint8Array[] = [];
  const stream = new Deflate((piece) => packed.push(piece));
  for (const piece of pieces)
    for (let start = 0; start < piece.length; start += DEFLATE_STEP)
      stream.push(piece.subarray(start, start + DEFLATE_STEP));
  stream.push(new Uint8Array(), true);
  return packed;
}

/** Every size stands in a zip64 record, so that small and large archives are written alike. */
export function zipPieces(
  members: readonly (readonly [string, Pieces])[],
  compress: boolean,
): Pieces {
  const bodies: Pieces[] = [];
  const directory: Uint8Array[] = [];
  let offset = 0;
  for (const [text, contents] of members) {
    const name = utf8(text);
    if (name.length > 0xffff || name.includes(0))
      throw invalidArgument(
        "zip",
        `the name ${describe(text)}`,
        "free of NUL and under 64 KiB",
        text,
      );
    const packed = compress ? deflated(contents) : contents;
    const common = integers(
      [2, VERSION_WITH_ZIP64],
      [2, UTF8_NAMES],
      [2, compress ? DEFLATED : STORED],
      [2, 0],
      [2, DATE],
      [4, crc32(contents)],
      [4, IN_ZIP64],
      [4, IN_ZIP64],
      [2, name.length],
    );
    const sizes = [
      [8, lengthOf(contents)],
      [8, lengthOf(packed)],
    ] as const;
    const body = [
      integers([4, SIGNATURES.local]),
      common,
      integers([2, 20]),
      name,
      integers([2, ZIP64_FIELD], [2, 16], ...sizes),
      ...packed,
    ];
    directory.push(
      integers([4, SIGNATURES.central], [2, VERSION_WITH_ZIP64]),
      common,
      integers([2, 28], [10, 0], [4, IN_ZIP64]),
      name,
      integers([2, ZIP64_FIELD], [2, 24], ...sizes, [8, offset]),
    );
    bodies.push(body);
    offset += lengthOf(body);
  }
  const [count, size] = [members.length, lengthOf(directory)];
  const end64 = integers(
    [4, SIGNATURES.end64],
    [8, 44],
    [2, VERSION_WITH_ZIP64],
    [2, VERSION_WITH_ZIP64],
    [8, 0],
    [8, count],
    [8, count],
    [8, size],
    [8, offset],
    [4, SIGNATURES.locator64],
    [4, 0],
    [8, offset + size],
    [4, 1],
  );
  const shortCount = Math.min(count, 0xffff);
  const end = integers(
    [4, SIGNATURES.end],
    [4, 0],
    [2, shortCount],
    [2, shortCount],
    [4, Math.min(size, IN_ZIP64)],
    [4, Math.min(offset, IN_ZIP64)],
    [2, 0],
  );
  // NumPy knows an empty archive only by its first record being the last.
  return count === 0 ? [end] : [...bodies.flat(), ...directory, end64, end];
}
