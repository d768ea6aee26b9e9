// The wasm kernels of elementary functions, against 40 digits and against JavaScript's own edge cases.
import * as ut from "@unitensor/core-tensor";
import Decimal from "decimal.js";
import { describe, expect, test } from "vitest";

const Exact = Decimal.clone({ precision: 45 });
const exactly = (x) => new Exact(x.toPrecision(60));
const COUNT = 150;
const spread = (seed, low, high) => ut.random.uniform([COUNT], { seed, low, high }).toArray();
const decades = (seed, low, high) => spread(seed, low, high).map((x) => 10 ** x);
const signed = (values) => values.map((x, i) => (i % 2 ? -x : x));
const nearOne = signed(decades(1, -7, -0.5)).map((x) => 1 + x);
const positives = [...decades(2, -35, 35), ...spread(3, 0.4, 2.5), ...nearOne];
const angles = [
  ...spread(4, -7, 7),
  ...signed(decades(5, -12, 6)),
  ...spread(6, 1, 9e4).map((k) => (Math.round(k) * Math.PI) / 2),
];
const expm1 = (x) => x.exp().sub(1);

/** Each has its arguments, its exact form, and the most units in the last place by which a float64 may be off. */
const functions = {
  exp: [[...spread(1, -80, 80), ...signed(decades(2, -9, 0))], (x) => x.exp(), 0.52],
  expm1: [
    [...spread(1, -40, 40), ...spread(2, -0.02, 0.02), ...signed(decades(3, -18, 0))],
    expm1,
    1,
  ],
  tanh: [
    [...spread(1, -21, 21), ...spread(2, -1, 1), ...signed(decades(3, -18, 0))],
    (x) => expm1(x.mul(2)).div(expm1(x.mul(2)).add(2)),
    2,
  ],
  log: [positives, (x) => x.ln(), 0.52],
  log2: [positives, (x) => x.ln().div(Exact.ln(2)), 0.52],
  log10: [positives, (x) => x.ln().div(Exact.ln(10)), 0.52],
  log1p: [
    [...decades(1, -18, 30), ...decades(2, -18, -0.01).map((x) => -x)],
    (x) => x.add(1).ln(),
    1,
  ],
  sin: [angles, (x) => x.sin(), 0.85],
  cos: [angles, (x) => x.cos(), 0.85],
};

function worstError(found, wanted, dtype) {
  const digits = dtype === "float32" ? 23 : 52;
  const errors = found.map((value, i) => {
    const unit = 2 ** (Math.floor(Math.log2(Math.abs(wanted[i].toNumber()))) - digits);
    return wanted[i].isZero()
      ? Math.abs(value)
      : exactly(value).sub(wanted[i]).abs().div(unit).toNumber();
  });
  return Math.max(...errors);
}

const EDGES = [
  0,
  1,
  Infinity,
  Number.NaN,
  5e-324,
  1e-310,
  2 ** -1022,
  709.7,
  710,
  745.1,
  745.2,
  747,
  1e22,
  Number.MAX_VALUE,
].flatMap((x) => [x, -x]);
const isExact = (x) => !Number.isFinite(x) || Number.isInteger(x) || Math.abs(x) < 2 ** -1022;

describe.each(["float64", "float32"])("in %s", (dtype) => {
  test.each(Object.keys(functions))("%s is right to the last place", (name) => {
    const [values, exact, bound] = functions[name];
    const x = ut.tensor(values).astype(dtype);
    const wanted = x.toArray().map((value) => exact(exactly(value)));
    expect(worstError(ut[name](x).toArray(), wanted, dtype)).toBeLessThan(
      dtype === "float32" ? 0.51 : bound,
    );
  });

  test("so is pow", () => {
    const bases = [...spread(1, 0.3, 3), ...nearOne, ...decades(2, -4, 4), ...spread(3, -3, -0.3)];
    const exponents = [
      ...spread(4, -60, 60),
      ...spread(5, -64, 64),
      ...spread(6, -8, 8),
      ...spread(7, -40, 40).map(Math.round),
    ];
    const [x, y] = [bases, exponents].map((values) => ut.tensor(values, { dtype }));
    const powers = y.toArray();
    const wanted = x.toArray().map((base, i) => exactly(base).pow(exactly(powers[i])));
    expect(worstError(ut.pow(x, y).toArray(), wanted, dtype)).toBeLessThan(0.53);
  });

  test.each(Object.keys(functions))("%s has JavaScript's zeros, infinities and NaNs", (name) => {
    const x = ut.tensor(EDGES).astype(dtype);
    const wanted = ut.tensor(x.toArray().map(Math[name])).astype(dtype).toArray();
    ut[name](x)
      .toArray()
      .forEach((value, i) => {
        if (isExact(wanted[i])) expect(value, `at ${EDGES[i]}`).toBe(wanted[i]);
        else
          expect(value / wanted[i], `at ${EDGES[i]}`).toBeCloseTo(1, dtype === "float32" ? 6 : 14);
      });
  });

  test("a value depends on neither the length nor the layout of its array", () => {
    const x = ut.random.normal([200, 101], { seed: 1, std: 300, dtype });
    for (const name of Object.keys(functions)) {
      const whole = ut[name](x);
      expect(ut[name](x.slice("::-7", 3)).toArray()).toEqual(whole.slice("::-7", 3).toArray());
      expect(ut[name](x.slice(5, 8)).item()).toBe(whole.get([5, 8]));
    }
  });
});

test("tanh in float32 is right to the last place around each entry of its table", () => {
  const x = ut.linspace(0, 10, 100_003).astype("float32");
  const values = x.toArray();
  const errors = ut
    .tanh(x)
    .toArray()
    .map((found, i) => {
      const wanted = Math.tanh(values[i]);
      return Math.abs(found - wanted) / (2 ** (Math.floor(Math.log2(wanted)) - 23) || 1);
    });
  expect(errors.reduce((a, b) => Math.max(a, b))).toBeLessThan(0.51);
});

test("whole powers and logarithms are exact", () => {
  const exponents = ut.arange(23).astype("float64");
  const tens = exponents.toArray().map((n) => Number(`1e${n}`));
  expect(ut.pow(10, exponents).toArray()).toEqual(tens);
  expect(ut.log10(ut.tensor(tens)).toArray()).toEqual(exponents.toArray());
  expect(ut.log2(ut.pow(2, exponents)).toArray()).toEqual(exponents.toArray());
  expect(ut.pow(ut.tensor([-3, 49, 8]), ut.tensor([3, 0.5, -1])).toArray()).toEqual([
    -27, 7, 0.125,
  ]);
});
