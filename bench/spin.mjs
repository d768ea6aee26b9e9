// The suite `spin`: three jobs with the total spin conserved, beside the same with Sz and in TeNPy, on one wasm thread.
import { checkValue, tenpyTimer } from "./against-tenpy.mjs";
import { machine, runNode } from "./programs.mjs";
import { missed, printRow } from "./table.mjs";

const ROUNDS = 3;
const MOST = { overSz: 0.5, overTenpy: 0.2, sweep: 1 / 5, memory: 1 / 3 };

/** The two take turns, and the fastest run of each counts. */
function compare(name, rounds, ...args) {
  const runs = Array.from({ length: rounds }, () =>
    ["Sz", "S"].map((quantity) =>
      runNode("spin-job.mjs", [name, quantity, ...args], { UNITENSOR_BLAS: "off" }),
    ),
  );
  return [0, 1].map((k) => runs.map((pair) => pair[k]).sort((a, b) => a.seconds - b.seconds)[0]);
}

function checkRatio(name, ratio, most) {
  if (ratio > most) missed.push(`${name}: ${ratio.toFixed(2)} is over ${most.toFixed(2)}`);
  return ratio.toFixed(2);
}

export function benchSpin() {
  console.log(machine);
  const tenpySeconds = tenpyTimer();
  printRow("", "Sz", "S", "over Sz", "over TeNPy");
  for (const name of ["chain", "hubbard", "cylinder"]) {
    const [abelian, own] = compare(name, ROUNDS);
    checkValue(name, "S", own.energy);
    printRow(
      `${name}, s`,
      ...[abelian, own].map(({ seconds }) => seconds.toFixed(1)),
      checkRatio(`${name} over Sz`, own.seconds / abelian.seconds, MOST.overSz),
      checkRatio(`${name} over TeNPy`, own.seconds / tenpySeconds(name), MOST.overTenpy),
    );
  }
  const wide = compare("cylinder", 1, "1024");
  for (const [name, field, most] of [
    ["sweep at 1024, s", "seconds", MOST.sweep],
    ["  peak MB", "peakMegabytes", MOST.memory],
  ])
    printRow(
      name,
      ...wide.map((run) => run[field].toFixed(1)),
      checkRatio(name, wide[1][field] / wide[0][field], most),
    );
}
