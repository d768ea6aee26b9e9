// The suite `arrays`: everyday operations on one wasm thread, beside NumPy and numpy-ts.
import { runPython, runVariant } from "./programs.mjs";
import { missed, printRow } from "./table.mjs";

const ROUNDS = 3;
/** Over NumPy's time. They hold for Node 24. */
const MAX_RATIOS = { largeMedian: 2, large: 8, smallMedian: 3 };
const MIN_SHARE_AHEAD = 0.8;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The programs take turns, so that a slow spell of the machine does not fall on one alone. */
function bestTimes(size) {
  const rounds = Array.from({ length: ROUNDS }, () => [
    runPython("arrays_numpy.py", [size]),
    ...["unitensor", "numpy-ts"].map((library) =>
      runVariant("wasm", "arrays.mjs", [library, size]),
    ),
  ]);
  return Object.keys(rounds[0][0].seconds).map((name) => {
    const [numpy, ours, peer] = rounds[0].map((_, i) =>
      Math.min(...rounds.map((round) => round[i].seconds[name])),
    );
    return { name, numpy, ours: ours / numpy, peer: peer / numpy };
  });
}

export function benchArrays() {
  const [large, small] = ["large", "small"].map(bestTimes);
  const cells = ({ numpy, ours, peer }) => [
    (1e6 * numpy).toFixed(1),
    ours.toFixed(2),
    Number.isNaN(peer) ? "" : peer.toFixed(2),
  ];
  printRow("", "large, µs", "ours", "numpy-ts", "small, µs", "ours", "numpy-ts");
  for (const [i, row] of large.entries()) printRow(row.name, ...cells(row), ...cells(small[i]));

  const medians = [large, small].map((rows) =>
    ["ours", "peer"].map((key) => median(rows.map((row) => row[key]).filter(Number.isFinite))),
  );
  printRow("median", ...medians.flatMap((pair) => ["", ...pair.map((ratio) => ratio.toFixed(2))]));
  // numpy-ts has no complex eigenvalues, and so no time for eig.
  const raced = large.filter(({ peer }) => Number.isFinite(peer));
  const ahead = raced.filter(({ ours, peer }) => ours < peer).length;
  printRow("ahead of numpy-ts", "", `${ahead} of ${raced.length}`);

  for (const { name, ours } of large)
    if (ours > MAX_RATIOS.large) missed.push(`${name}: over ${MAX_RATIOS.large}`);
  if (medians[0][0] > MAX_RATIOS.largeMedian)
    missed.push(`the median large operation: over ${MAX_RATIOS.largeMedian}`);
  if (medians[1][0] > MAX_RATIOS.smallMedian)
    missed.push(`the median small operation: over ${MAX_RATIOS.smallMedian}`);
  if (ahead < MIN_SHARE_AHEAD * raced.length)
    missed.push(`ahead of numpy-ts on under ${100 * MIN_SHARE_AHEAD}% of the large operations`);
}
