/**
 * Seeded random numbers that are the same bits everywhere. They use only operations that IEEE 754
 * defines exactly, which `Math.log` and `Math.cos` are not.
 */

function rotateLeft(value: number, bits: number): number {
  return (value << bits) | (value >>> (32 - bits));
}

/** The natural logarithm of `x` in (0, 1], by the series of 2 atanh((x - 1) / (x + 1)). */
function portableLog(x: number): number {
  let mantissa = x;
  let exponent = 0;
  for (; mantissa < Math.SQRT1_2; exponent--) mantissa *= 2;
  const ratio = (mantissa - 1) / (mantissa + 1);
  let series = 0;
  for (let odd = 23; odd > 0; odd -= 2) series = series * (ratio * ratio) + 1 / odd;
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

  #next(): number {
    const s = this.#state;
    const result = Math.imul(rotateLeft(Math.imul(s[1], 5), 7), 9);
    const shifted = s[1] << 9;
    s[2] ^= s[0];
    s[3] ^= s[1];
    s[1] ^= s[2];
    s[0] ^= s[3];
    s[2] ^= shifted;
    s[3] = rotateLeft(s[3], 11);
    return result;
  }

  /** A multiple of 2⁻⁵³ in [0, 1). */
  uniform(): number {
    return ((this.#next() >>> 5) * 2 ** 26 + (this.#next() >>> 6)) / 2 ** 53;
  }

  /** A whole number under `count`, which is at most 2⁶⁴. Draws that would favour some are rejected. */
  below(count: bigint): bigint {
    const limit = 2n ** 64n - (2n ** 64n % count);
    for (;;) {
      const bits = (BigInt(this.#next() >>> 0) << 32n) | BigInt(this.#next() >>> 0);
      if (bits < limit) return bits % count;
    }
  }

  /** A waiting time with the mean 1. */
  exponential(): number {
    return -portableLog(1 - this.uniform());
  }

  /** A standard normal number, by Marsaglia's polar method, which makes two at a time. */
  normal(): number {
    const spare = this.#spareNormal;
    this.#spareNormal = undefined;
    if (spare !== undefined) return spare;
    for (;;) {
      const x = 2 * this.uniform() - 1;
      const y = 2 * this.uniform() - 1;
      const squared = x * x + y * y;
      if (squared >= 1 || squared === 0) continue;
      const factor = Math.sqrt((-2 * portableLog(squared)) / squared);
      this.#spareNormal = y * factor;
      return x * factor;
    }
  }
}
