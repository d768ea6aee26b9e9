// Draws seconds against bond dimension, both on logarithmic axes.
const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [640, 360, 60, 540, 20, 310];
const COLOURS = ["#555555", "#0072b2", "#009e73", "#d55e00"];

function logScale(values, from, to) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return (value) =>
    (from + ((to - from) * Math.log(value / low)) / Math.log(high / low)).toFixed(1);
}

const text = (x, y, content, attributes = "") =>
  `<text x="${x}" y="${y}" ${attributes}>${content}</text>`;

/** `series` maps each name to its seconds at each of `bonds`. */
export function plot(bonds, series) {
  const all = Object.values(series).flat();
  const [low, high] = [Math.min(...all) / 1.2, Math.max(...all) * 1.2];
  const [x, y] = [logScale(bonds, LEFT, RIGHT), logScale([low, high], BOTTOM, TOP)];
  const ticks = [0.01, 0.1, 1, 10, 100]
    .flatMap((power) => [power, 2 * power, 5 * power])
    .filter((tick) => tick >= low && tick <= high);
  const parts = [
    "<title>Seconds for one DMRG sweep against bond dimension</title>",
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="white"/>`,
    ...ticks.flatMap((tick) => [
      `<path d="M${LEFT} ${y(tick)}H${RIGHT}" stroke="#dddddd"/>`,
      text(LEFT - 8, y(tick), tick, 'text-anchor="end" dy="4"'),
    ]),
    ...bonds.map((bond) => text(x(bond), BOTTOM + 18, bond, 'text-anchor="middle"')),
    text((LEFT + RIGHT) / 2, HEIGHT - 10, "Bond dimension", 'text-anchor="middle"'),
    text(
      -(TOP + BOTTOM) / 2,
      16,
      "Seconds a sweep",
      'text-anchor="middle" transform="rotate(-90)"',
    ),
    ...Object.entries(series).flatMap(([name, seconds], k) => [
      `<polyline points="${bonds.map((bond, i) => `${x(bond)},${y(seconds[i])}`).join(" ")}" fill="none" stroke="${COLOURS[k]}" stroke-width="2"/>`,
      text(RIGHT + 14, TOP + 20 * (k + 1), name, `fill="${COLOURS[k]}"`),
    ]),
  ];
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="sans-serif" font-size="13">\n${parts.join("\n")}\n</svg>\n`;
}
