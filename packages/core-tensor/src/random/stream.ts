/**
 * Seeded random numbers that are the same bits everywhere. They use only operations that IEEE 754
 * defines exactly, which `Math.log` and `Math.cos` are not.
 */

const POWERS_OF_TWO = Float64Array.from({ length: 105 }, (_, i) => Number(1n << BigInt(i)));
const double = new Float64Array(1);
const doubleWords = new Int32Array(double.buffer);
/** Words are drawn this many at a time. */
const words = new Int32Array(2 ** 11);

/** The normal numbers that were made of them. */
const normals = new Float64Array(words.length / 2);

const uniformAt = (at: number): number =>
  ((words[at] >>> 5) * 2 ** 26 + (words[at + 1] >>> 6)) / 2 ** 53;

const bitsAt = (at: number): bigint =>
  (BigInt(words[at] >>> 0) << 32n) | BigInt(words[at + 1] >>> 0);

const isRejected = (at: number, count: bigint): boolean =>
  bitsAt(at) >= 2n ** 64n - (2n ** 64n % count);

/** The remainder of a whole number under 2⁴⁹, which `%` would take far longer to find. */
function remainder(x: number, divisor: number, inverse: number): number {
  // The margin keeps an exact multiple from rounding down, and is less than the step to the next remainder.
  return x - Math.floor((x + 0.5) * inverse) * divisor;
}

/** The natural logarithm of `x` from 2⁻¹⁰⁴ to 1, by the series of 2 atanh((x - 1) / (x + 1)). */
function portableLog(x: number): number {
  // With no branch, which would often be mispredicted, x is doubled until it is at least √½.
  double[0] = x;
  let doublings = 1023 - (doubleWords[1] >> 20);
  doublings -= +(x * POWERS_OF_TWO[doublings] >= Math.SQRT2);
  const mantissa = x * POWERS_OF_TWO[doublings];
  const ratio = (mantissa - 1) / (mantissa + 1);
  const z = ratio * ratio;
  const far = ((((1 / 23) * z + 1 / 21) * z + 1 / 19) * z + 1 / 17) * z + 1 / 15;
  const series =
    ((((((far * z + 1 / 13) * z + 1 / 11) * z + 1 / 9) * z + 1 / 7) * z + 1 / 5) * z + 1 / 3) * z +
    1;
  return 2 * ratio * series - doublings * Math.LN2;
}

/** Keeps the pairs among `count` words that lie in the unit circle, and gives the number of their coordinates. */
function keepPoints(count: number): number {
  let kept = 0;
  for (let at = 0; at < count; at += 4) {
    const x = 2 * uniformAt(at) - 1;
    const y = 2 * uniformAt(at + 2) - 1;
    const squared = x * x + y * y;
    normals[kept] = x;
    normals[kept + 1] = y;
    kept += 2 * (+(squared < 1) & +(squared > 0));
  }
  return kept;
}

/** Marsaglia's polar method. */
function scalePoints(kept: number): void {
  for (let i = 0; i < kept; i += 2) {
    const squared = normals[i] * normals[i] + normals[i + 1] * normals[i + 1];
    const factor = Math.sqrt((-2 * portableLog(squared)) / squared);
    normals[i] *= factor;
    normals[i + 1] *= factor;
  }
}

/** Writes `low` plus the remainder of each pair among `drawn` words, from `done` on. */
function writeBelow(
  values: Float64Array,
  done: number,
  drawn: number,
  low: number,
  count: number,
): void {
  const wrap = 2 ** 32 % count;
  const inverse = 1 / count;
  if (wrap < 2 ** 16)
    for (let at = 0; at < drawn; at += 2)
      values[done + (at >> 1)] =
        low + remainder((words[at] >>> 0) * wrap + (words[at + 1] >>> 0), count, inverse);
  else
    for (let at = 0; at < drawn; at += 2) {
      const upper = remainder(words[at] >>> 0, count, inverse) * 2 ** 16 + (words[at + 1] >>> 16);
      const lower = remainder(upper, count, inverse) * 2 ** 16 + (words[at + 1] & 0xffff);
      values[done + (at >> 1)] = low + remainder(lower, count, inverse);
    }
}

/** Removes the rejected pairs from `drawn` words, and gives the number that stay. Only an upper word of all ones can be. */
function dropRejected(drawn: number, count: number): number {
  let kept = drawn;
  for (let at = drawn - 2; at >= 0; at -= 2)
    if (words[at] === -1 && isRejected(at, BigInt(count))) {
      words.copyWithin(at, at + 2, kept);
      kept -= 2;
    }
  return kept;
}

/** The xoshiro128** generator of Blackman and Vigna, seeded through SplitMix64. */
export class Stream {
  readonly #state = new Int32Array(4);
  #spareNormal: number | undefined;

  constructor(seed: number) {
    const wrapped = (value: bigint): bigint => BigInt.asUintN(64, value);
    for (const half of [0, 1]) {
      let z = wrapped(BigInt(seed) + BigInt(half + 1) * 0x9e3779b97f4a7c15n);
      z = wrapped((z ^ (z >> 30n)) * 0xbf58476d1ce4e5b9n);
      z = wrapped((z ^ (z >> 27n)) * 0x94d049bb133111ebn);
      z ^= z >> 31n;
      this.#state.set([Number(z & 0xffffffffn), Number(z >> 32n)], 2 * half);
    }
  }

  /** The four words, and the normal number that is still to come, if any. */
  get state(): number[] {
    return [...this.#state, ...(this.#spareNormal === undefined ? [] : [this.#spareNormal])];
  }

  set state(state: readonly number[]) {
    this.#state.set(state.slice(0, 4));
    this.#spareNormal = state[4];
  }

  /** Puts the next `count` words at the start of `words`. */
  #draw(count: number): void {
    const state = this.#state;
    let a = state[0];
    let b = state[1];
    let c = state[2];
    let d = state[3];
    for (let i = 0; i < count; i++) {
      const scrambled = Math.imul(b, 5);
      words[i] = Math.imul((scrambled << 7) | (scrambled >>> 25), 9);
      const shifted = b << 9;
      c ^= a;
      d ^= b;
      b ^= c;
      a ^= d;
      c ^= shifted;
      d = (d << 11) | (d >>> 21);
    }
    state[0] = a;
    state[1] = b;
    state[2] = c;
    state[3] = d;
  }

  /** A multiple of 2⁻⁵³ in [0, 1). */
  uniform(): number {
    this.#draw(2);
    return uniformAt(0);
  }

  fillUniform(values: Float64Array): void {
    for (let done = 0; done < values.length; ) {
      const count = Math.min(2 * (values.length - done), words.length);
      this.#draw(count);
      for (let at = 0; at < count; at += 2) values[done++] = uniformAt(at);
    }
  }

  /** A whole number under `count`, which is at most 2⁶⁴. Draws that would favour some are rejected. */
  below(count: bigint): bigint {
    for (;;) {
      this.#draw(2);
      if (!isRejected(0, count)) return bitsAt(0) % count;
    }
  }

  /** The numbers of `below` plus `low`, for a `count` of at most 2³². */
  fillBelow(values: Float64Array, low: number, count: number): void {
    for (let done = 0; done < values.length; ) {
      const drawn = Math.min(2 * (values.length - done), words.length);
      this.#draw(drawn);
      const kept = dropRejected(drawn, count);
      writeBelow(values, done, kept, low, count);
      done += kept / 2;
    }
  }

  /** A waiting time with the mean 1. */
  exponential(): number {
    return -portableLog(1 - this.uniform());
  }

  /** Standard normal numbers, which are made two at a time. */
  fillNormal(values: Float64Array): void {
    let done = 0;
    if (values.length > 0 && this.#spareNormal !== undefined) {
      values[done++] = this.#spareNormal;
      this.#spareNormal = undefined;
    }
    while (done < values.length) {
      // No more pairs are drawn than could be needed, so the next call goes on at the right word.
      const count = Math.min(4 * Math.ceil((values.length - done) / 2), words.length);
      this.#draw(count);
      const kept = keepPoints(count);
      scalePoints(kept);
      const taken = Math.min(kept, values.length - done);
      values.set(normals.subarray(0, taken), done);
      done += taken;
      if (taken < kept) this.#spareNormal = normals[taken];
    }
  }
}
