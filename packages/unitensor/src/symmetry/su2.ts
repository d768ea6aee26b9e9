/**
 * The coupling coefficients of SU(2), in the Condon-Shortley convention. Every spin and every projection is doubled, and
 * so is an integer. Racah's sums cancel to many digits, and are therefore taken in exact arithmetic.
 */

import { cached } from "../runtime/memo.js";

/** A number that may be beyond the range of a float: `mantissa` times 2 to the power `exponent`. */
interface Wide {
  readonly mantissa: number;
  readonly exponent: number;
}

type Row = readonly [number, number, number];

const MAX_CACHED = 2 ** 17;

/** (−1)^(doubled / 2), for an even argument. */
export const phaseOf = (doubled: number): number => (doubled % 4 === 0 ? 1 : -1);

/** Whether two spins can couple to the third. */
export function isTriangle(a: number, b: number, c: number): boolean {
  return Math.abs(a - b) <= c && c <= a + b && (a + b + c) % 2 === 0;
}

/** Each spin from `least` to `most`, in whole steps. */
export function spinsBetween(least: number, most: number): number[] {
  const spins: number[] = [];
  for (let spin = least; spin <= most; spin += 2) spins.push(spin);
  return spins;
}

/** The projections of a spin, in the order of the states of its multiplet: descending. */
export const projectionsOf = (spin: number): number[] => spinsBetween(0 - spin, spin).reverse();

function wideOf(value: bigint): Wide {
  const exponent = 4 * value.toString(16).length;
  return { mantissa: Number((value << 80n) >> BigInt(exponent)) / 2 ** 80, exponent };
}

const factorials: Wide[] = [wideOf(1n)];
let lastFactorial = 1n;

/** (doubled / 2)! */
function factorial(doubled: number): Wide {
  while (factorials.length <= doubled / 2) {
    lastFactorial *= BigInt(factorials.length);
    factorials.push(wideOf(lastFactorial));
  }
  return factorials[doubled / 2];
}

function quotient(above: readonly Wide[], below: readonly Wide[]): Wide {
  const productOf = (factors: readonly Wide[]): Wide => ({
    mantissa: factors.reduce((product, { mantissa }) => product * mantissa, 1),
    exponent: factors.reduce((sum, { exponent }) => sum + exponent, 0),
  });
  const [a, b] = [productOf(above), productOf(below)];
  return { mantissa: a.mantissa / b.mantissa, exponent: a.exponent - b.exponent };
}

/** The square of Racah's triangle coefficient. */
const triangle = (a: number, b: number, c: number): Wide =>
  quotient([a + b - c, a - b + c, b + c - a].map(factorial), [factorial(a + b + c + 2)]);

/** √(Π squares) · Σ_z (−1)^z Π (z + above)! / (Π (z − lower)! Π (upper − z)!), with doubled numbers in the lists. */
function racahSum(
  squares: readonly Wide[],
  { above, lower, upper }: Record<"above" | "lower" | "upper", readonly number[]>,
): number {
  const [first, last] = [Math.max(...lower), Math.min(...upper)];
  const productOf = (factors: readonly number[]): bigint =>
    factors.reduce((product, factor) => product * BigInt(factor / 2), 1n);
  // Horner's rule on the ratios of neighbouring terms gives the sum over its first term.
  let [numerator, denominator] = [1n, 1n];
  for (let z = last; z > first; z -= 2) {
    const up = productOf([...above.map((own) => z + own), ...upper.map((own) => own - z + 2)]);
    denominator *= productOf(lower.map((own) => z - own));
    numerator = denominator - up * numerator;
  }
  if (numerator === 0n) return 0;
  const sum = quotient(
    [wideOf(numerator), ...above.map((own) => factorial(first + own))],
    [...lower.map((own) => first - own), ...upper.map((own) => own - first)]
      .map(factorial)
      .concat(wideOf(denominator)),
  );
  const { mantissa, exponent } = quotient(squares, []);
  return phaseOf(first) * sum.mantissa * Math.sqrt(mantissa) * 2 ** (sum.exponent + exponent / 2);
}

const known = new Map<string, number>();

function remembered(key: string, compute: () => number): number {
  if (known.size === MAX_CACHED) known.clear();
  return cached(known, key, compute);
}

/** ⟨a ma; b mb | c, ma + mb⟩ */
export function clebschGordan(a: number, ma: number, b: number, mb: number, c: number): number {
  const mc = ma + mb;
  if (!isTriangle(a, b, c) || Math.abs(ma) > a || Math.abs(mb) > b || Math.abs(mc) > c) return 0;
  if (a === 0 || b === 0) return 1;
  return remembered(`${a} ${ma} ${b} ${mb} ${c}`, () => {
    const squares = [a + ma, a - ma, b + mb, b - mb, c + mc, c - mc].map(factorial);
    return racahSum([...squares, triangle(a, b, c), { mantissa: c + 1, exponent: 0 }], {
      above: [],
      lower: [0, b - c - ma, a - c + mb],
      upper: [a + b - c, a - ma, b + mb],
    });
  });
}

/** Wigner's 6j symbol, with the rows (a b c) and (d e f). */
export function sixJ(a: number, b: number, c: number, d: number, e: number, f: number): number {
  return remembered(`${a} ${b} ${c} ${d} ${e} ${f}`, () => {
    const triads = [
      [a, b, c],
      [a, e, f],
      [d, b, f],
      [d, e, c],
    ];
    if (!triads.every(([x, y, z]) => isTriangle(x, y, z))) return 0;
    return racahSum(
      triads.map(([x, y, z]) => triangle(x, y, z)),
      {
        above: [2],
        lower: triads.map(([x, y, z]) => x + y + z),
        upper: [a + b + d + e, a + c + d + f, b + c + e + f],
      },
    );
  });
}

/** Wigner's 9j symbol, by its three rows. */
export function nineJ([a, b, c]: Row, [d, e, f]: Row, [g, h, i]: Row): number {
  return spinsBetween(Math.abs(b - f), b + f).reduce(
    (sum, x) =>
      sum +
      phaseOf(2 * x) *
        (x + 1) *
        sixJ(a, b, c, f, i, x) *
        sixJ(d, e, f, b, x, h) *
        sixJ(g, h, i, x, a, d),
    0,
  );
}
