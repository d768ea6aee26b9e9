/** The discrete Fourier transform of one length, on (re, im) pairs of doubles, with the sign −1 in its exponent. */

/** A butterfly costs the square of its radix, so a length with a larger prime factor becomes a convolution. */
const MAX_RADIX = 37;

export interface FourierPlan {
  /** The caller writes the values here. */
  readonly input: Float64Array;
  /** The result lasts until the next run, and so does nothing of the input. */
  run(): Float64Array;
}

/** exp(−2πi turns(k) / n) for each k below `count`. */
function phases(count: number, n: number, turns: (k: number) => number): Float64Array {
  const table = new Float64Array(2 * count);
  for (let k = 0; k < count; k++) {
    // Within an eighth of a turn from an axis, the angle has its least rounding error, and the axes are exact.
    const [own, quarters] = [turns(k), Math.round((4 * turns(k)) / n)];
    const angle = (Math.PI * (4 * own - quarters * n)) / (2 * n);
    const [c, s] = [Math.cos(angle), Math.sin(angle)];
    const [re, im] = quarters % 2 === 0 ? [c, -s] : [-s, -c];
    const sign = quarters % 4 < 2 ? 1 : -1;
    table[2 * k] = sign * re;
    table[2 * k + 1] = sign * im;
  }
  return table;
}

/** Nothing if a prime factor is too large. */
function radicesOf(length: number): number[] | undefined {
  const radices: number[] = [];
  let rest = length;
  for (; rest % 4 === 0; rest /= 4) radices.push(4);
  for (let radix = 2; radix <= MAX_RADIX; radix++)
    for (; rest % radix === 0; rest /= radix) radices.push(radix);
  return rest === 1 ? radices : undefined;
}

/** y[at] = (re + i im) · table[entry] */
function storeTurned(
  y: Float64Array,
  at: number,
  re: number,
  im: number,
  table: Float64Array,
  entry: number,
): void {
  y[at] = re * table[entry] - im * table[entry + 1];
  y[at + 1] = re * table[entry + 1] + im * table[entry];
}

/** One pass of Stockham's algorithm over `stride` interleaved transforms, with the radix 4. All positions count doubles. */
function passOfFour(x: Float64Array, y: Float64Array, stride: number, table: Float64Array): void {
  const part = x.length / 4;
  for (let first = 0; first < part; first += stride)
    for (let from = first, to = 4 * first; from < first + stride; from += 2, to += 2) {
      const b = from + part;
      const c = b + part;
      const d = c + part;
      const evenRe = x[from] + x[c];
      const evenIm = x[from + 1] + x[c + 1];
      const oddRe = x[b] + x[d];
      const oddIm = x[b + 1] + x[d + 1];
      const nearRe = x[from] - x[c];
      const nearIm = x[from + 1] - x[c + 1];
      const farRe = x[b + 1] - x[d + 1];
      const farIm = x[d] - x[b];
      y[to] = evenRe + oddRe;
      y[to + 1] = evenIm + oddIm;
      storeTurned(y, to + stride, nearRe + farRe, nearIm + farIm, table, first);
      storeTurned(y, to + 2 * stride, evenRe - oddRe, evenIm - oddIm, table, 2 * first);
      storeTurned(y, to + 3 * stride, nearRe - farRe, nearIm - farIm, table, 3 * first);
    }
}

/** The same with any radix. */
function passOf(
  radix: number,
  x: Float64Array,
  y: Float64Array,
  stride: number,
  table: Float64Array,
): void {
  const part = x.length / radix;
  for (let first = 0; first < part; first += stride)
    for (let from = first, to = radix * first; from < first + stride; from += 2, to += 2)
      for (let k = 0; k < radix; k++) {
        let re = x[from];
        let im = x[from + 1];
        for (let at = from + part, entry = 0; at < x.length; at += part) {
          entry += k * part;
          if (entry >= x.length) entry -= x.length;
          re += x[at] * table[entry] - x[at + 1] * table[entry + 1];
          im += x[at] * table[entry + 1] + x[at + 1] * table[entry];
        }
        storeTurned(y, to + k * stride, re, im, table, k * first);
      }
}

function stockham(length: number, radices: readonly number[]): FourierPlan {
  const [input, other] = [new Float64Array(2 * length), new Float64Array(2 * length)];
  const table = phases(length, length, (k) => k);
  return {
    input,
    run(): Float64Array {
      let [x, y, stride] = [input, other, 2];
      for (const radix of radices) {
        if (radix === 4) passOfFour(x, y, stride, table);
        else passOf(radix, x, y, stride, table);
        [x, y, stride] = [y, x, stride * radix];
      }
      return x;
    },
  };
}

/** k² modulo `modulus`, in two steps that doubles hold exactly. */
const squareModulo = (k: number, modulus: number): number =>
  (((k * Math.floor(k / 2 ** 16)) % modulus) * 2 ** 16 + k * (k % 2 ** 16)) % modulus;

/** Bluestein's algorithm: as jk = (j² + k² − (k − j)²) / 2, the transform is a convolution with a chirp, which a longer one does. */
function bluestein(length: number): FourierPlan {
  const size = 2 ** Math.ceil(Math.log2(2 * length - 1));
  const [inner, input] = [planFor(size), new Float64Array(2 * length)];
  const chirp = phases(length, 2 * length, (k) => squareModulo(k, 2 * length));
  for (let at = 0; at < input.length; at += 2)
    for (const place of [at, (2 * size - at) % (2 * size)]) {
      inner.input[place] = chirp[at] / size;
      inner.input[place + 1] = -chirp[at + 1] / size;
    }
  const kernel = inner.run().slice();
  return {
    input,
    run(): Float64Array {
      const work = inner.input.fill(0, input.length);
      for (let at = 0; at < input.length; at += 2)
        storeTurned(work, at, input[at], input[at + 1], chirp, at);
      const spectrum = inner.run();
      for (let at = 0; at < work.length; at += 2)
        storeTurned(work, at, spectrum[at], spectrum[at + 1], kernel, at);
      // A second transform is the inverse one, backwards.
      const mirrored = inner.run();
      for (let at = 0; at < input.length; at += 2) {
        const from = (work.length - at) % work.length;
        storeTurned(input, at, mirrored[from], mirrored[from + 1], chirp, at);
      }
      return input;
    },
  };
}

export function planFor(length: number): FourierPlan {
  const radices = radicesOf(length);
  return radices ? stockham(length, radices) : bluestein(length);
}
