import { Inflate } from "fflate";
import { crc32 } from "../../bytes/pieces.js";
import { Reader, type Source } from "../../bytes/reader.js";
import { corrupt, unsupported } from "../../errors.js";
import { DEFLATED, IN_ZIP64, SIGNATURES, STORED, ZIP64_FIELD } from "./records.js";

export interface Member {
  readonly name: string;
  readonly isDeflated: boolean;
  readonly crc: number;
  readonly size: number;
  readonly packedSize: number;
  /** Of its local header. */
  readonly offset: number;
}

const END_BYTES = 22;
const LOCATOR_BYTES = 20;
const MAX_COMMENT_BYTES = 0xffff;
const MIN_CENTRAL_BYTES = 46;
/** No deflate stream grows by more. */
const MAX_INFLATION = 1032;
const INFLATE_STEP = 2 ** 15;

function expectSignature(reader: Reader, signature: number): Reader {
  if (reader.unsigned(4) !== signature)
    throw corrupt(`a zip record is missing at byte ${reader.position - 4}`);
  return reader;
}

/** The list of members stands at the end, before a comment of any length. */
function findDirectory(zip: Reader): { count: number; offset: number } {
  const start = Math.max(0, zip.remaining - END_BYTES - MAX_COMMENT_BYTES - LOCATOR_BYTES);
  const tail = new DataView(zip.part(start).bytes(zip.remaining - start).buffer);
  let end = tail.byteLength - END_BYTES;
  while (end >= 0 && tail.getUint32(end, true) !== SIGNATURES.end) end--;
  if (end < 0) throw corrupt("it has no zip directory at its end. It may have been cut short");
  if (end < LOCATOR_BYTES || tail.getUint32(end - LOCATOR_BYTES, true) !== SIGNATURES.locator64)
    return { count: tail.getUint16(end + 10, true), offset: tail.getUint32(end + 16, true) };
  const end64 = zip.part(Number(tail.getBigUint64(end - LOCATOR_BYTES + 8, true)));
  expectSignature(end64, SIGNATURES.end64).skip(28);
  const [count, , offset] = [8, 8, 8].map((bytes) => end64.unsigned(bytes));
  return { count, offset };
}

function zip64FieldOf(extra: Reader): Reader {
  for (;;) {
    const [id, length] = [extra.unsigned(2), extra.unsigned(2)];
    if (id === ZIP64_FIELD) return extra.part(0, length);
    extra.skip(length);
  }
}

function readMember(directory: Reader): Member {
  const [
    ,
    flags,
    method,
    ,
    crc,
    packed,
    unpacked,
    nameBytes,
    extraBytes,
    commentBytes,
    ,
    position,
  ] = [4, 2, 2, 4, 4, 4, 4, 2, 2, 2, 8, 4].map((bytes, i) =>
    (i === 0 ? expectSignature(directory, SIGNATURES.central) : directory).unsigned(bytes),
  );
  const name = directory.text(nameBytes);
  const extra = directory.part(0, extraBytes);
  directory.skip(extraBytes + commentBytes);
  if (flags & 1) throw unsupported("the archive is encrypted.");
  if (method !== STORED && method !== DEFLATED)
    throw unsupported(
      `the archive is compressed by method ${method}, but only stored and deflated members are read.`,
    );
  let wide: Reader | undefined;
  const [size, packedSize, offset] = [unpacked, packed, position].map((value) => {
    if (value !== IN_ZIP64) return value;
    wide ??= zip64FieldOf(extra);
    return wide.unsigned(8);
  });
  if (method === STORED ? size !== packedSize : size > MAX_INFLATION * packedSize)
    throw corrupt(`a member claims ${size} bytes, which its ${packedSize} cannot hold`);
  return { name, isDeflated: method === DEFLATED, crc, size, packedSize, offset };
}

export function membersOf(zip: Reader): Member[] {
  const { count, offset } = findDirectory(zip);
  const directory = zip.part(offset);
  const members = directory.list(count, MIN_CENTRAL_BYTES, () => readMember(directory));
  // A count that is too small would hide members.
  const next = directory.unsigned(4);
  if (next !== SIGNATURES.end && next !== SIGNATURES.end64)
    throw corrupt("its zip directory does not end where it claims");
  if (members.reduce((sum, { packedSize }) => sum + packedSize, 0) > offset)
    throw corrupt("its members claim more bytes than it has");
  return members;
}

/** Inflates a step at a time, so that little is held besides the target. */
function inflating(packed: Reader): (target: Uint8Array) => void {
  const ready: Uint8Array[] = [];
  const stream = new Inflate((piece) => ready.push(piece));
  return (target) => {
    for (let filled = 0; filled < target.length; ) {
      const piece = ready.shift();
      if (piece) {
        const count = Math.min(piece.length, target.length - filled);
        target.set(piece.subarray(0, count), filled);
        filled += count;
        if (count < piece.length) ready.unshift(piece.subarray(count));
        continue;
      }
      const step = packed.bytes(Math.min(INFLATE_STEP, packed.remaining || 1));
      try {
        stream.push(step, packed.remaining === 0);
      } catch (error) {
        throw corrupt(`a member does not inflate (${(error as Error).message})`);
      }
    }
  };
}

/** The contents, which must be read in order. Their checksum is checked with the last byte. */
export function openMember(zip: Reader, member: Member): Reader {
  const local = expectSignature(zip.part(member.offset), SIGNATURES.local);
  local.skip(22);
  const [nameBytes, extraBytes] = [local.unsigned(2), local.unsigned(2)];
  if (local.text(nameBytes) !== member.name) throw corrupt("a member has two different names");
  const packed = local.part(extraBytes, member.packedSize);
  const fill = member.isDeflated
    ? inflating(packed)
    : (target: Uint8Array): void => packed.fill(target);
  let crc = 0;
  const source: Source = {
    size: member.size,
    read(target, position): void {
      fill(target);
      crc = crc32([target], crc);
      if (position + target.length === member.size && crc !== member.crc)
        throw corrupt("a member fails its checksum");
    },
  };
  return new Reader(source);
}
