/**
 * Seeded random numbers that are the same bits everywhere. They use only operations that IEEE 754
 * defines exactly, which `Math.log` and `Math.cos` are not.
 */

/** 1/23, 1/21, and so on to 1. */
const INVERSE_ODDS = Float64Array.from({ length: 12 }, (_, i) => 1 / (23 - 2 * i));
/** Words are drawn this many at a time. */
const words = new Int32Array(2 ** 11);

/** The pairs among them that lie in the unit circle. */
const points = new Float64Array(words.length / 2);

const uniformAt = (at: number): number =>
  ((words[at] >>> 5) * 2 ** 26 + (words[at + 1] >>> 6)) / 2 ** 53;

const bitsAt = (at: number): bigint =>
  (BigInt(words[at] >>> 0) << 32n) | BigInt(words[at + 1] >>> 0);

const isRejected = (at: number, count: bigint): boolean =>
  bitsAt(at) >= 2n ** 64n - (2n ** 64n % count);

/** The remainder of a whole number under 2⁴⁹, which `%` would take far longer to find. */
const remainder = (x: number, divisor: number): number => x - Math.floor(x / divisor) * divisor;

/** The natural logarithm of `x` in (0, 1], by the series of 2 atanh((x - 1) / (x + 1)). */
function portableLog(x: number): number {
  let mantissa = x;
  let exponent = 0;
  for (; mantissa < Math.SQRT1_2; exponent--) mantissa *= 2;
  const ratio = (mantissa - 1) / (mantissa + 1);
  let series = 0;
  for (let i = 0; i < 12; i++) series = series * (ratio * ratio) + INVERSE_ODDS[i];
  return 2 * ratio * series + exponent * Math.LN2;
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
    const wrap = 2 ** 32 % count;
    for (let done = 0; done < values.length; ) {
      const drawn = Math.min(2 * (values.length - done), words.length);
      this.#draw(drawn);
      for (let at = 0; at < drawn; at += 2) {
        const upper = words[at] >>> 0;
        const lower = words[at + 1] >>> 0;
        if (words[at] === -1 && isRejected(at, BigInt(count))) continue;
        const congruent =
          wrap < 2 ** 16
            ? upper * wrap + lower
            : remainder(remainder(upper, count) * 2 ** 16 + (lower >>> 16), count) * 2 ** 16 +
              (lower & 0xffff);
        values[done++] = low + remainder(congruent, count);
      }
    }
  }

  /** A waiting time with the mean 1. */
  exponential(): number {
    return -portableLog(1 - this.uniform());
  }

  /** Standard normal numbers, by Marsaglia's polar method, which makes two at a time. */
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
      let kept = 0;
      for (let at = 0; at < count; at += 4) {
        const x = 2 * uniformAt(at) - 1;
        const y = 2 * uniformAt(at + 2) - 1;
        const squared = x * x + y * y;
        points[kept] = x;
        points[kept + 1] = y;
        kept += 2 * (Number(squared < 1) & Number(squared > 0));
      }
      for (let i = 0; i < kept; i += 2) {
        const x = points[i];
        const y = points[i + 1];
        const squared = x * x + y * y;
        const factor = Math.sqrt((-2 * portableLog(squared)) / squared);
        values[done++] = x * factor;
        if (done < values.length) values[done++] = y * factor;
        else this.#spareNormal = y * factor;
      }
    }
  }
}
