// tanh in float32. Its argument is reduced exactly in lanes of floats, which are twice as many as those of doubles.
import Decimal from "decimal.js";
import { toSingles, upperToLower } from "./conversions.mjs";
import { and, bitsOf, define, instruction, lanes, offsetOf, or, repeated } from "./writer.mjs";

const singles = lanes("f32");
const { add, mul, div } = lanes("f64");
const Exact = Decimal.clone({ precision: 30 });

/** A finer table would spare two operations, but every page with an elementary function carries it. */
const STEPS = 8;
/** From here on, the value rounds to 1. */
const SATURATED = 9.125;
const TANGENTS = Array.from({ length: SATURATED * STEPS + 1 }, (_, j) =>
  bitsOf(Exact.tanh(j / STEPS).toNumber()),
);

const constant = (value) => repeated(new Uint32Array(Float32Array.of(value).buffer)[0], 4);
/** Adding this rounds a float to a multiple of 1/STEPS, whose number then stands in the low bits. */
const ROUNDER = constant(2 ** 23 / STEPS);

/**
 * tanh(a + r) = (tanh a + tanh r) / (1 + tanh a tanh r), with tanh a from a table, and tanh r = r (1 + r²/15) / (1 + 2r²/5)
 * to 10 digits. A NaN passes through r, whatever entry it names.
 */
export function singleTanh(x) {
  const size = singles.pmin(singles.abs(x), constant(SATURATED));
  const shifted = singles.add(size, ROUNDER);
  const rests = singles.sub(size, singles.sub(shifted, ROUNDER));
  const offsets = lanes("u32").shl(and(shifted, repeated(127, 4)), "3");
  const entry = (lane) => `DATA + i32x4.extract_lane(${offsets}, ${lane})`;
  const table = offsetOf(TANGENTS);
  const halves = [rests, upperToLower(rests)].map((half, i) => {
    const first = `v128.load64_zero(${entry(2 * i)}, ${table})`;
    const t = define(`v128.load64_lane(${entry(2 * i + 1)}, ${first}, 1, ${table})`);
    const r = instruction("f64x2.promote_low_f32x4")(half);
    const square = mul(r, r);
    const [p, q] = [mul(r, add(mul(square, 1 / 15), 1)), add(mul(square, 2 / 5), 1)];
    return div(add(mul(t, q), p), add(mul(t, p), q));
  });
  return or(toSingles(halves)[0], and(x, constant(-0)));
}
