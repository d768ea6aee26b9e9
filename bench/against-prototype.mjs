// The suite `prototype`: W1 and W2 beside a bare program that makes the same steps on the same wasm kernels.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { machine, runVariant } from "./programs.mjs";
import { missed, printRow } from "./table.mjs";

export const limits = {
  W1: { ratio: 1.25, megabytes: 300 },
  W2: { ratio: 1.25, megabytes: Infinity },
};
/** With fewer, a shared machine often gives one program no quiet run. */
const ROUNDS = 5;
const ENERGY_TOLERANCE = 1e-8;

// The prototype is not in this repository.
const prototype = process.env.PROTOTYPE
  ? resolve(process.env.PROTOTYPE)
  : fileURLToPath(new URL("../../shared/prototypes/sector-dmrg/dmrg.mjs", import.meta.url));

/** The programs take turns, so that a slow spell of the machine does not fall on one alone. */
function compare(name, variant) {
  const rounds = Array.from({ length: ROUNDS }, () =>
    [prototype, "dmrg.mjs"].map((script) => runVariant(variant, script, [name])),
  );
  const [theirs, ours] = [0, 1].map((i) => Math.min(...rounds.map((round) => round[i].seconds)));
  const megabytes = Math.max(...rounds.map(([, { peakMegabytes }]) => peakMegabytes));
  const title = `${name}, ${variant}`;
  printRow(title, ...[theirs, ours, ours / theirs].map((x) => x.toFixed(2)), megabytes.toFixed(0));

  const wrong = rounds.find(([a, b]) => !(Math.abs(a.energy - b.energy) < ENERGY_TOLERANCE));
  if (wrong) missed.push(`${title} gave ${wrong[1].energy}, not ${wrong[0].energy}`);
  if (ours / theirs > limits[name].ratio)
    missed.push(`${title}: over ${limits[name].ratio} times the prototype's time`);
  if (megabytes >= limits[name].megabytes)
    missed.push(`${title}: not under ${limits[name].megabytes} MB`);
}

export function benchPrototype(names) {
  if (!existsSync(prototype)) {
    console.log(`Skipped: there is no prototype at ${prototype}.`);
    return;
  }
  console.log(`${machine}\n`);
  printRow(`the best of ${ROUNDS}`, "prototype, s", "ours, s", "ratio", "our peak, MB");
  for (const name of names) for (const variant of ["wasm", "wasm x2"]) compare(name, variant);
}
