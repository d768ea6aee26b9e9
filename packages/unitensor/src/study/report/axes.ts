/** Chooses the range, the ticks and their labels for an axis. */

/** All in the units of the drawing, which on a logarithmic axis are decades. */
export interface Axis {
  readonly domain: readonly [number, number];
  readonly ticks: readonly number[];
  readonly tickFormat: (place: number) => string;
  readonly placeOf: (value: number) => number;
}

/** Values that differ by less than this share are one value, but for rounding errors. */
const ROUNDING = 1e-13;
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const CHARACTER_PIXELS = 8.4;

export function rangeOf(values: Iterable<number>): [number, number] {
  let [least, most] = [Infinity, -Infinity];
  for (const value of values) [least, most] = [Math.min(least, value), Math.max(most, value)];
  return [least, most];
}

/** Values that are constant get a wide range, so that they look flat. Below `noise`, so do those that differ. */
export function domainOf([least, most]: readonly number[], noise = 0): [number, number] {
  const size = Math.max(-least, most);
  if (most - least > Math.max(ROUNDING * size, noise)) return [least, most];
  const margin = size > noise ? 0.1 * size : 0.1;
  return [least - margin, most + margin];
}

function formatTick(value: number): string {
  const size = Math.abs(value);
  const text = size !== 0 && (size < 1e-3 || size >= 1e6) ? value.toExponential() : String(value);
  return text.replaceAll("-", "−");
}

export const widthOfLabels = ({ ticks, tickFormat }: Axis): number =>
  CHARACTER_PIXELS * Math.max(...ticks.map((tick) => tickFormat(tick).length));

/** At most about `count` multiples of 1, 2 or 5 times a power of ten. */
function roundValues([least, most]: readonly number[], count: number, leastStep = 0): number[] {
  const wanted = Math.max((most - least) / count, leastStep);
  const power = Math.floor(Math.log10(wanted));
  const digit = [1, 2, 5].find((own) => own * 10 ** power >= wanted * (1 - 1e-9)) ?? 10;
  const step = digit * 10 ** power;
  const [first, last] = [Math.ceil(least / step - 1e-9), Math.floor(most / step + 1e-9)];
  // Reading the decimal form gives the float64 that prints without a tail.
  return Array.from(
    { length: last - first + 1 },
    (_, k) => Number(`${(first + k) * digit}e${power}`) + 0,
  );
}

/** `pixels` is the length of a horizontal axis, along which the labels must not touch. */
export function linearAxis(
  domain: readonly [number, number],
  { isWhole = false, pixels = Infinity } = {},
): Axis {
  const withTicks = (count: number): Axis => {
    const ticks = roundValues(domain, count, Number(isWhole));
    return { domain, ticks, tickFormat: formatTick, placeOf: Number };
  };
  const axes = [7, 5, 4, 3, 2].map(withTicks).filter(({ ticks }) => ticks.length > 1);
  const hasRoom = (axis: Axis): boolean =>
    (pixels * (axis.ticks[1] - axis.ticks[0])) / (domain[1] - domain[0]) > widthOfLabels(axis) + 8;
  return axes.find(hasRoom) ?? axes.at(-1) ?? withTicks(7);
}

/** For values of which some are positive, and none is negative. Zeros have a place below all others. */
export function logAxis(values: readonly number[]): Axis {
  const [least, most] = domainOf(rangeOf(values.filter((value) => value > 0)));
  const [low, high] = [Math.log10(least), Math.log10(most)];
  const isWide = high - low >= 2;
  const powers = roundValues([low, high], 7, 1);
  const steps = [-1, 0, 1, 2]
    .flatMap((k) => [1, 2, 5].map((digit) => Number(`${digit}e${Math.floor(low) + k}`)))
    .filter((value) => value >= least && value <= most);
  const narrow = steps.length > 2 ? steps : roundValues([least, most], 5);
  const ticks = isWide ? powers.map((power) => Number(`1e${power}`)) : narrow;
  const placeOf = (value: number): number =>
    value > 0 ? Math.log10(value) : low - (high - low) / 6;
  const formatPower = (value: number): string =>
    `10${String(Math.round(Math.log10(value))).replace(/./g, (own) => SUPERSCRIPTS[Number(own)] ?? "⁻")}`;
  const labels = new Map(
    ticks.map((tick) => [placeOf(tick), (isWide ? formatPower : formatTick)(tick)]),
  );
  const hasZeros = values.includes(0);
  if (hasZeros) labels.set(placeOf(0), "0");
  return {
    domain: [hasZeros ? placeOf(0) : low, high],
    ticks: [...labels.keys()],
    tickFormat: (place) => labels.get(place) ?? "",
    placeOf,
  };
}
