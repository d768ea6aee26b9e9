// The suite `large`: a long chain within a memory budget, one step past wasm's 4 GiB, and a chain on two ranks.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { machine, runNode, runRanks } from "./programs.mjs";
import { missed, printRow } from "./table.mjs";

const BUDGET_MEGABYTES = 400;
const MOST = { memory: 1.25, time: 1.2 };
const at = (path) => fileURLToPath(new URL(path, import.meta.url));
const COMMAND = at("../packages/unitensor/bin/unitensor.js");
const LEAST_SPEED_UP = 1.6;
/** Of `shared-chain.yaml`. A message has a site tensor and an environment, by the formulas of the manual. */
const SHARED = { length: 200, messageBytes: 8 * 0.22 * (2 + 4) * 256 ** 2 };
const COUNTED_RANKS = [1, 2, 4, 8, 16];
const MODELLED = { length: 512, ranks: [2, 4, 8, 16, 32, 64] };

/** The whole command, with checkpoints, measurements and the report. */
function solveLongChain(flags, env) {
  const folder = mkdtempSync(join(tmpdir(), "unitensor-bench-"));
  try {
    const command = [COMMAND, "run", at("jobs/long-chain.yaml")];
    const { stdout, stderr, status } = spawnSync(
      process.execPath,
      [
        "--import",
        at("peak-memory.mjs"),
        ...command,
        "--json",
        "--out",
        join(folder, "run"),
        "--scratch",
        folder,
        ...flags,
      ],
      { encoding: "utf8", env: { ...process.env, ...env } },
    );
    if (status !== 0) throw new Error(stderr);
    return { ...JSON.parse(stdout), megabytes: Number(stderr.trim().split("\n").at(-1)) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

function benchBudget() {
  printRow("400 sites, 512 states", "seconds", "MB", "with budget", "MB", "time", "memory");
  const settings = { wasm: { UNITENSOR_BLAS: "off", UNITENSOR_THREADS: "1" }, defaults: {} };
  for (const [name, env] of Object.entries(settings)) {
    const [free, bound] = [[], ["--max-memory", `${BUDGET_MEGABYTES}MB`]].map((flags) =>
      solveLongChain(flags, env),
    );
    const ratios = {
      time: bound.seconds / free.seconds,
      memory: bound.megabytes / BUDGET_MEGABYTES,
    };
    printRow(
      name,
      ...[free, bound].flatMap(({ seconds, megabytes }) => [
        seconds.toFixed(1),
        megabytes.toFixed(0),
      ]),
      ...Object.values(ratios).map((ratio) => ratio.toFixed(2)),
    );
    for (const [what, ratio] of Object.entries(ratios))
      if (ratio > MOST[what]) missed.push(`budget, ${name}: the ${what} is over ${MOST[what]}`);
    if (!(Math.abs(bound.energy - free.energy) < 1e-10))
      missed.push(`budget, ${name}: the energy is ${bound.energy}, and not ${free.energy}`);
  }
}

function benchHugeStep() {
  const { seconds, energy, exact, gibibytes, peakMegabytes } = runNode("huge-step.mjs", []);
  printRow("one step", "seconds", "MB", "GiB", "error");
  const error = Math.abs(energy - exact);
  printRow(
    "",
    seconds.toFixed(1),
    peakMegabytes.toFixed(0),
    gibibytes.toFixed(2),
    error.toExponential(0),
  );
  if (!(gibibytes > 4 && error < 1e-10)) missed.push("the step past 4 GiB is too small, or wrong");
}

/** In each half of a sweep, a rank has its own steps, about one more to join its neighbour's, and a message each way. */
function printModel(sweepSeconds) {
  const step = sweepSeconds / (2 * SHARED.length);
  const { seconds: message } = runRanks(2, "message.mjs", [SHARED.messageBytes]);
  const { length, ranks } = MODELLED;
  printRow("a step, a message (ms)", ...[step, message].map((own) => (1000 * own).toFixed(2)));
  printRow(`ranks on ${length} sites`, ...ranks.map(String));
  printRow(
    "modelled, per sweep",
    ...ranks.map((n) => ((length * step) / ((length / n + 1) * step + 2 * message)).toFixed(1)),
  );
}

/** The best of five turns each, by the time from the start of the command to its result. A rank has one core, or a lone one would compile on a second. */
function benchShare() {
  const args = ["run", at("jobs/shared-chain.yaml"), "--json", "--share"];
  const turns = Array.from({ length: 10 }, (_, i) =>
    runRanks(1 + (i % 2), COMMAND, args, ["--bind-to", "core"]),
  );
  const [one, two] = [0, 1].map(
    (first) => turns.filter((_, i) => i % 2 === first).sort((a, b) => a.seconds - b.seconds)[0],
  );
  printRow("200 sites, 256 states", "seconds", "in sweeps", "sweeps", "last sweep");
  for (const [name, { seconds, sweeps }] of Object.entries({ "one rank": one, "two ranks": two })) {
    const inSweeps = sweeps.reduce((sum, own) => sum + own.seconds, 0);
    printRow(
      name,
      seconds.toFixed(2),
      inSweeps.toFixed(2),
      String(sweeps.length),
      sweeps.at(-1).seconds.toFixed(2),
    );
  }
  printRow("speed-up", (one.seconds / two.seconds).toFixed(2));
  printModel(one.sweeps.at(-1).seconds);
  if (one.seconds / two.seconds < LEAST_SPEED_UP)
    missed.push(`two ranks: under ${LEAST_SPEED_UP} times as fast as one`);
  if (!(two.converged && Math.abs(one.energy - two.energy) < 1e-8))
    missed.push(`two ranks: the energy is ${two.energy}, and not ${one.energy}`);
}

/** Counts need no core for each rank. */
function benchSweepCounts() {
  const args = ["run", at("jobs/shared-chain.yaml"), "--json", "--share"];
  const runs = COUNTED_RANKS.map((ranks) => runRanks(ranks, COMMAND, args));
  printRow("ranks on 200 sites", ...COUNTED_RANKS.map(String));
  printRow("sweeps", ...runs.map(({ sweeps }) => String(sweeps.length)));
  if (
    runs.some(({ converged, energy }) => !(converged && Math.abs(energy - runs[0].energy) < 1e-8))
  )
    missed.push(`many ranks: the energies are ${runs.map(({ energy }) => energy)}`);
}

export const largeSuites = {
  budget: benchBudget,
  step: benchHugeStep,
  share: benchShare,
  sweeps: benchSweepCounts,
};

export function benchLargeRuns(names) {
  console.log(`${machine}\n`);
  for (const name of names) largeSuites[name]();
}
