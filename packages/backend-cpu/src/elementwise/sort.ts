/** A stable radix sort of positions, by keys of two words whose unsigned order is that of the values. */
import { type DType, type FloatArray, type NumberArray, ruleOf } from "@unitensor/core-storage";
import { readElement } from "@unitensor/core-storage/backend";
import { membersOf, orderOf } from "../custom/arithmetic.js";
import { CpuStorage } from "../storage.js";
import { type CpuView, forEachLastAxis } from "./lines.js";
import { copy } from "./ops.js";

const MAX_INSERTION = 48;
/** From this length on, three passes of 11 bits beat four of 8. */
const MIN_WIDE_DIGITS = 2 ** 12;
const SIGN = 1 << 31;
const counts = new Int32Array(2 ** 11);

/** Entries are pairs of a key and a position, and `start` and `end` count their words. */
function insertionSort(entries: Int32Array, start: number, end: number): void {
  for (let i = start + 2; i < end; i += 2) {
    const key = entries[i];
    const position = entries[i + 1];
    let j = i;
    for (; j > start && entries[j - 2] >>> 0 > key >>> 0; j -= 2) {
      entries[j] = entries[j - 2];
      entries[j + 1] = entries[j - 1];
    }
    entries[j] = key;
    entries[j + 1] = position;
  }
}

/** Moves the entries into the order of one digit. It moves nothing, and gives false, if they all have the same. */
function sortByDigit(
  from: Int32Array,
  to: Int32Array,
  start: number,
  end: number,
  shift: number,
  mask: number,
): boolean {
  counts.fill(0, 0, mask + 1);
  for (let i = start; i < end; i += 2) counts[(from[i] >>> shift) & mask] += 2;
  if (counts[(from[start] >>> shift) & mask] === end - start) return false;
  for (let digit = 0, next = start; digit <= mask; digit++) {
    const count = counts[digit];
    counts[digit] = next;
    next += count;
  }
  for (let i = start; i < end; i += 2) {
    const key = from[i];
    const digit = (key >>> shift) & mask;
    const place = counts[digit];
    counts[digit] = place + 2;
    to[place] = key;
    to[place + 1] = from[i + 1];
  }
  return true;
}

function sortEntries(entries: Int32Array, spare: Int32Array, start: number, end: number): void {
  if (end - start <= 2 * MAX_INSERTION) {
    insertionSort(entries, start, end);
    return;
  }
  const bits = end - start >= 2 * MIN_WIDE_DIGITS ? 11 : 8;
  let [from, to] = [entries, spare];
  for (let shift = 0; shift < 32; shift += bits)
    if (sortByDigit(from, to, start, end, shift, 2 ** bits - 1)) [from, to] = [to, from];
  if (from !== entries) entries.set(from.subarray(start, end), start);
}

/** How values are ordered by their words: the last word of each comes first. */
interface Keys {
  readonly words: Int32Array;
  readonly width: 1 | 2;
  /** The bits of infinity's first word, for floats, and otherwise 0. */
  readonly infinity: number;
  /** The bits to flip in the first word of an integer. */
  readonly sign: number;
  /** −1 for a descending order, and else 0. */
  readonly flip: number;
}

/** All NaNs get one key, above infinity, and so do both zeros. */
function firstKeys(
  { words, width, infinity, sign, flip }: Keys,
  first: number,
  entries: Int32Array,
  count: number,
): void {
  for (let i = 0, at = first * width; i < count; i++, at += width) {
    const word = words[at + width - 1];
    let key = word ^ sign;
    if (infinity !== 0) {
      const size = word & ~SIGN;
      const hasMore = width === 2 && words[at] !== 0;
      if (size > infinity || (size === infinity && hasMore)) key = -1;
      else key = size === 0 && !hasMore ? SIGN : word ^ ((word >> 31) | SIGN);
    }
    entries[2 * i] = key ^ flip;
    entries[2 * i + 1] = i;
  }
}

/** Sorts each run of equal first words by the second. Among floats of many digits, such runs are short. */
function breakTies(
  { words, infinity, flip }: Keys,
  first: number,
  entries: Int32Array,
  spare: Int32Array,
  count: number,
): void {
  for (let start = 0, end = 2; end < 2 * count; start = end, end += 2) {
    const key = entries[start];
    while (end < 2 * count && entries[end] === key) end += 2;
    if (end - start === 2 || (infinity !== 0 && (key ^ flip) === -1)) continue;
    const bits = infinity !== 0 && (key ^ flip) >= 0 ? ~flip : flip;
    for (let i = start; i < end; i += 2) entries[i] = words[2 * (first + entries[i + 1])] ^ bits;
    sortEntries(entries, spare, start, end);
  }
}

/** The dtype of 32 or 64 bits that holds the values of another. */
function keyDTypeOf(dtype: DType): DType {
  const { kind, bytes } = ruleOf(dtype);
  return bytes >= 4 ? dtype : kind === "real" ? "float32" : "int32";
}

function argsortCustom(source: CpuView, target: CpuView, sign: number): void {
  const { dtype, data } = source.storage;
  const compare = orderOf(membersOf("sort", dtype));
  const [count, step, targetStep] = [source.shape, source.strides, target.strides].map(
    (list) => list[list.length - 1],
  );
  const { parts } = ruleOf(dtype);
  forEachLastAxis(source, target, (from, to) => {
    const keys = Array.from({ length: count }, (_, i) =>
      readElement(dtype, data, from / parts + i * step),
    );
    const order = [...keys.keys()].sort((i, j) => sign * compare(keys[i], keys[j]));
    for (let i = 0; i < count; i++) target.storage.data[to + i * targetStep] = order[i];
  });
}

export function argsort(source: CpuView, target: CpuView, descending: boolean): void {
  if (ruleOf(source.storage.dtype).kind === "custom") {
    argsortCustom(source, target, descending ? -1 : 1);
    return;
  }
  const dtype = keyDTypeOf(source.storage.dtype);
  const { kind, bytes } = ruleOf(dtype);
  const { shape, strides } = source;
  const [count, step, targetStep] = [shape, strides, target.strides].map(
    (list) => list[list.length - 1],
  );
  // A line that is not already a run of such values is copied into one.
  const line =
    step === 1 && dtype === source.storage.dtype
      ? undefined
      : CpuStorage.allocate(dtype, count, false);
  const { buffer, byteOffset, byteLength } = (line ?? source.storage).data as FloatArray;
  const keys: Keys = {
    words: new Int32Array(buffer, byteOffset, byteLength / 4),
    width: bytes === 8 ? 2 : 1,
    infinity: kind !== "real" ? 0 : bytes === 8 ? 0x7ff00000 : 0x7f800000,
    sign: kind === "signed" ? SIGN : 0,
    flip: descending ? -1 : 0,
  };
  const work = [0, 1].map(() => CpuStorage.allocate("int32", 2 * count, false));
  const [entries, spare, positions] = [...work, target.storage].map(
    ({ data }) => data as NumberArray as Int32Array,
  );
  forEachLastAxis(source, target, (from, to) => {
    if (line)
      copy(
        { storage: source.storage, offset: from, shape: [count], strides: [step] },
        { storage: line, offset: 0, shape: [count], strides: [1] },
      );
    const first = line ? 0 : from;
    firstKeys(keys, first, entries, count);
    sortEntries(entries, spare, 0, 2 * count);
    if (keys.width === 2) breakTies(keys, first, entries, spare, count);
    for (let i = 0; i < count; i++) positions[to + i * targetStep] = entries[2 * i + 1];
  });
  for (const storage of [line, ...work]) storage?.free();
}
