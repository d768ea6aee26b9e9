/** How far a term on pairs reaches on an infinite chain. */

import type { Complex } from "@unitensor/core-tensor";
import type { Chain } from "../../models/chain.js";
import { exponentialsOf, follows, MAX_EXPONENTIALS } from "../../models/exponentials.js";
import type { Product } from "../../models/terms.js";
import { longestSpanOf, spanOf } from "../../models/terms.js";
import { COMPRESSION_TOLERANCE, MAX_REACH } from "../../mps/infinite/mpo.js";
import { MAX_DECAY } from "../../mps/infinite/operator-checks.js";
import { minus, modulus } from "../../runtime/complex.js";
import { integersFrom, maxOf } from "../../runtime/lists.js";
import { InputError } from "../errors.js";
import { formatSmall } from "../format.js";
import type { Setting } from "./schema.js";
import type { Path } from "./source.js";
import { warn } from "./suspects.js";

type Pair = readonly [number, number];

/** What a term on pairs makes of the sites. */
interface Coupling {
  actsOn(pair: Pair): boolean;
  at(pair: Pair): Complex;
}

/** Couplings end below this share of the MPO's tolerance, so that compression does not see their end. */
const CUT_OFF = 0.1;
/** In tolerances: the sum of the couplings past that end which gets a warning. */
const WORRYING_TAIL = 4;
/** Exponentials that matter for more sites are not cut off, which would be slower than to fit them. */
const LONGEST_CUT = 100;
/** The share by which equal coefficients may differ. */
const ROUNDING = 1e-12;
/** A larger tolerance would leave little of the couplings. */
const LOOSEST_TOLERANCE = 0.1;

/** The fewest sites after which a coupling repeats, as its shorter pairs show. */
function periodOf(
  { periods, length }: Chain,
  coupling: Coupling,
  pairs: readonly Pair[],
  largest: number,
): number {
  const repeats = (period: number, [i, j]: Pair): boolean =>
    modulus(minus(coupling.at([i, j]), coupling.at([i + period, j + period]))) <=
    ROUNDING * largest;
  return periods.find((period) =>
    pairs.every((pair) => pair[0] + period >= length || repeats(period, pair)),
  ) as number;
}

/** Whether the coefficient of each of the `nearest` pairs is a sum of exponentials as its sites move apart by periods, for as long as that matters. */
function areExponential(
  period: number,
  coupling: Coupling,
  nearest: readonly Pair[],
  largest: number,
): boolean {
  return nearest.every(([i, j]) => {
    const valueAt = (steps: number): Complex => coupling.at([i, j + steps * period]);
    const values = integersFrom(0, Math.floor(MAX_REACH / period) - 2).map(valueAt);
    if (values.length > 0 && values.every((value) => modulus(value) === 0)) return true;
    const sum = exponentialsOf([values]);
    return (
      sum !== undefined &&
      sum.reach * period <= MAX_DECAY &&
      follows(sum, 0, valueAt, sum.reach, largest)
    );
  });
}

export function endlessPairs(
  setting: Setting,
  path: Path,
  coupling: Coupling,
): { pairs: Pair[]; tail: Product["tail"] } {
  const {
    file: { mpoTolerance = COMPRESSION_TOLERANCE },
    lattice: { length },
  } = setting;
  const spanning = (span: number): Pair[] =>
    integersFrom(0, length - 1)
      .map((i): Pair => [i, i + span - 1])
      .filter(coupling.actsOn);
  const upTo = (span: number): Pair[] => integersFrom(2, span).flatMap(spanning);
  // By span, and twice as far as terms can reach, to show what they would leave out.
  const sizes = integersFrom(0, 2 * MAX_REACH).map((span) =>
    span < 2 ? [] : spanning(span).map((pair) => modulus(coupling.at(pair))),
  );
  const largest = maxOf(sizes.map(maxOf));
  if (largest === 0) return { pairs: upTo(length + 1), tail: "negligible" };
  const allowed = mpoTolerance * largest;
  const last = sizes.findLastIndex((own) => maxOf(own) > CUT_OFF * allowed);
  if (last > LONGEST_CUT) {
    const period = periodOf(setting.chain, coupling, upTo(length + 1), largest);
    const nearest = upTo(period + 1).filter(([i]) => i < period);
    if (areExponential(period, coupling, nearest, largest))
      return { pairs: upTo(MAX_REACH), tail: "exponential" };
  }
  if (last > MAX_REACH) {
    const share = maxOf(sizes.slice(MAX_REACH + 1).map(maxOf)) / largest;
    const looser =
      share / CUT_OFF < LOOSEST_TOLERANCE
        ? `, or an mpoTolerance above ${formatSmall(share / CUT_OFF)}`
        : "";
    throw new InputError(
      `after ${MAX_REACH} sites, the coefficient is still ${formatSmall(share)} of its largest value. Only a sum of up to ${MAX_EXPONENTIALS} exponentials that dies out within ${MAX_DECAY} sites can go on from there. Give within${looser}.`,
    );
  }
  let [span, lost] = [2 * MAX_REACH, 0];
  for (; span > last; span--) {
    const more = lost + sizes[span].reduce((sum, size) => sum + size, 0) / length;
    if (more > allowed && span <= MAX_REACH) break;
    lost = more;
  }
  if (lost > WORRYING_TAIL * allowed)
    warn(
      setting,
      path,
      `the couplings beyond ${span} sites are left out, and add up to at least ${formatSmall(lost)} for each site. That is more than mpoTolerance, but a term cannot span more sites.`,
    );
  return { pairs: upTo(span), tail: "negligible" };
}

/** Couplings that end sharply after more sites than this leave an MPO that is slow. */
const SLOW_SHARP_END = 200;

/** Warns of `products` whose largest distance keeps them from being compressed. */
export function checkSharpEnd(setting: Setting, path: Path, products: readonly Product[]): void {
  const { mpoTolerance = COMPRESSION_TOLERANCE } = setting.file;
  const sizeOf = (own: readonly Product[]): number =>
    maxOf(own.map(({ coefficient }) => modulus(coefficient)));
  const span = longestSpanOf(products);
  const share = sizeOf(products.filter((own) => spanOf(own) === span)) / sizeOf(products);
  if (span > SLOW_SHARP_END && share > mpoTolerance)
    warn(
      setting,
      path,
      `the couplings end after ${span} sites with ${formatSmall(share)} of their largest value, which is above mpoTolerance. Such an end cannot be compressed, and the run will be slow. Leave out within, or raise mpoTolerance.`,
    );
}
