// Operands that try the rounding of floats. This file also runs in a browser.
import { seeded } from "./matrices.ts";

/** Seeded 32-bit words, and numbers from −1 to 1 in which every bit is random. */
export function randomBits(seed) {
  const next = seeded(seed);
  const word = () => (next() * 2 ** 31) >>> 0;
  return { word, unit: () => (word() * 2 ** 21 + (word() >>> 11)) / 2 ** 52 - 1 };
}

export const SPECIAL = [
  0,
  0.5,
  1,
  1.5,
  2,
  3,
  1 - 2 ** -53,
  2 ** 53,
  5e-324,
  2 ** -1022,
  Number.MAX_VALUE,
  Infinity,
  Number.NaN,
].flatMap((x) => [x, -x]);

/** Every pair of special values, and then pairs of any bits, with cancellation, ties, subnormals and overflow. */
export function hardPairs(count) {
  const { word, unit } = randomBits(1);
  const anyBits = () => new Float64Array(Uint32Array.of(word(), word()).buffer)[0];
  const near = (x) => [x, -x * (1 + unit() * 2 ** -(word() % 54))];
  const kinds = [
    () => [anyBits(), anyBits()],
    () => [unit(), unit() * 2 ** -(word() % 80)],
    () => near(anyBits()),
    () => [unit() * 2 ** -1021, unit() * 2 ** -1025],
    () => [unit() * 2 ** -1000, unit() * 2 ** ((word() % 160) - 80)],
    () => [word() >>> 5, word() >>> 4],
    () => [unit(), ((word() % 15) - 7) * 2 ** -(50 + (word() % 8))],
    () => [2 ** (word() % 9), -(1 + (word() % 3) * 2 ** -52) * 2 ** -(44 + (word() % 24))],
    () => [unit() * Number.MAX_VALUE, word() % 2 ? unit() * Number.MAX_VALUE : 4 * unit()],
    () => [(word() % 64) * 5e-324, 2 ** (word() % 5) / 4],
  ];
  const pairs = SPECIAL.flatMap((x) => SPECIAL.map((y) => [x, y]));
  while (pairs.length < count) pairs.push(kinds[pairs.length % kinds.length]());
  return [0, 1].map((side) => Float64Array.from(pairs, (pair) => pair[side]));
}

/** The cases in which float64 arithmetic on `device` differs from JavaScript's, for the `core` module. */
export async function arithmeticFaults(core, device, count) {
  const [xs, ys] = hardPairs(count);
  const [x, y] = [xs, ys].map((data) => core.tensor(data, { device }));
  const checks = {
    add: [x.add(y), (a, b) => a + b],
    sub: [x.sub(y), (a, b) => a - b],
    mul: [x.mul(y), (a, b) => a * b],
    div: [x.div(y), (a, b) => a / b],
    sqrt: [core.sqrt(x), Math.sqrt],
  };
  const faults = [];
  for (const [op, [result, exact]] of Object.entries(checks)) {
    (await result.read()).toArray().forEach((found, i) => {
      if (!Object.is(found, exact(xs[i], ys[i])))
        faults.push(`${op}(${xs[i]}, ${ys[i]}) = ${found}`);
    });
  }
  return faults.slice(0, 10);
}
