/** Constants and series for the elementary functions, worked out in exact arithmetic. */

/** Fixed-point numbers have this many bits behind the point: enough to reduce any angle. */
const BITS = 1400n;
const UNIT = 1n << BITS;

/** atan(1 / n) for a sign of −1, and atanh(1 / n) for +1. */
function inverseSeries(n: bigint, sign: bigint): bigint {
  let sum = 0n;
  for (let k = 1n, term = UNIT / n; term !== 0n; k += 2n, term = (sign * term) / (n * n))
    sum += term / k;
  return sum;
}

const PI = 16n * inverseSeries(5n, -1n) - 4n * inverseSeries(239n, -1n);
const LN2 = 2n * inverseSeries(3n, 1n);
const LN10 = 3n * LN2 + 2n * inverseSeries(9n, 1n);

const inverse = (fixed: bigint): bigint => (UNIT * UNIT) / fixed;
const lengthOf = (positive: bigint): bigint => BigInt(positive.toString(2).length);
const word = (n: bigint): string => `0x${BigInt.asUintN(32, n).toString(16)}u`;
const factorial = (n: number): bigint => (n < 2 ? 1n : BigInt(n) * factorial(n - 1));

function wide(fixed: bigint): string {
  const size = fixed < 0n ? -fixed : fixed;
  const length = lengthOf(size);
  const m = ((size >> (length - 65n)) + 1n) >> 1n;
  return `Wide(vec2u(${word(m)}, ${word(m >> 32n)}), ${length - 1n - BITS}, ${fixed < 0n ? 1 : 0}u)`;
}

const single = (fixed: bigint): string => `f32(${Number(fixed >> (BITS - 128n)) / 2 ** 128})`;

/** Parts of a positive number, of which all but the last are so short that their small multiples are exact. */
function split(fixed: bigint, bits: bigint, count: number): bigint[] {
  if (count === 1) return [fixed];
  const dropped = lengthOf(fixed) - bits;
  const head = (fixed >> dropped) << dropped;
  return [head, ...split(fixed - head, bits, count - 1)];
}

/** `wide${name}` and `single${name}`: the sum of xᵏ / divisor(k), to so many terms in each precision. */
function series(
  name: string,
  [wideTerms, singleTerms]: readonly number[],
  divisor: (k: number) => bigint,
): string {
  const highestFirst = (count: number): bigint[] =>
    Array.from({ length: count }, (_, k) => UNIT / divisor(k)).reverse();
  const horner = highestFirst(singleTerms)
    .map(single)
    .reduce((sum, coefficient) => `(${sum} * x + ${coefficient})`);
  return /* wgsl */ `
    const ${name}Coefficients = array(${highestFirst(wideTerms).map(wide).join(", ")});
    fn wide${name}(x: Wide) -> Wide {
      var sum = ${name}Coefficients[0];
      for (var k = 1; k < ${wideTerms}; k++) { sum = plus(times(sum, x), ${name}Coefficients[k]); }
      return sum;
    }
    fn single${name}(x: f32) -> f32 { return ${horner}; }`;
}

/** The bits of 2 / π, after three words of zeros. */
const twoOverPi = Array.from({ length: 44 }, (_, i) =>
  word(inverse(PI / 2n) >> (BITS + 64n - 32n * BigInt(i))),
);

export const constants: string = /* wgsl */ `
const PI = ${wide(PI)};
const HALF_PI = ${wide(PI / 2n)};
const QUARTER_PI = ${wide(PI / 4n)};
const LN2 = ${wide(LN2)};
const LOG2_E = ${wide(inverse(LN2))};
const LOG10_E = ${wide(inverse(LN10))};
const LN2_PARTS = array(${split(LN2, 48n, 2).map(wide).join(", ")});
const SINGLE_LN2_PARTS = array(${split(LN2, 16n, 2).map(single).join(", ")});
const SINGLE_HALF_PI_PARTS = array(${split(PI / 2n, 16n, 4)
  .map(single)
  .join(", ")});
const TWO_OVER_PI = array(${twoOverPi.join(", ")});

// (exp(x) - 1) / x; sin(r) / r and cos(r) for x = -r²; atanh(r) / r for x = r²; atan(r) / r for x = -r².
${series("ExpSeries", [16, 8], (k) => factorial(k + 1))}
${series("SinSeries", [10, 5], (k) => factorial(2 * k + 1))}
${series("CosSeries", [11, 6], (k) => factorial(2 * k))}
${series("AtanhSeries", [13, 5], (k) => BigInt(2 * k + 1))}
${series("AtanSeries", [25, 10], (k) => BigInt(2 * k + 1))}
`;
