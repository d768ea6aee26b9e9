// The suite `threads`: how many times as fast a second thread makes W1 and W2.
import { blasLibrary, machine, runNode } from "./programs.mjs";
import { missed, printRow } from "./table.mjs";

export const leastSpeedUps = { W1: 1.45, W2: 1.35 };
/** With fewer, a shared machine often gives no run two whole cores. */
const ROUNDS = 5;

export function benchThreads(names) {
  console.log(`${machine}\n`);
  printRow(`the best of ${ROUNDS}`, "1 thread, s", "2 threads, s", "speed-up");
  for (const name of names)
    for (const blas of blasLibrary ? ["off", blasLibrary] : ["off"]) {
      const time = (threads) =>
        runNode("dmrg.mjs", [name], { UNITENSOR_BLAS: blas, UNITENSOR_THREADS: threads }).seconds;
      const rounds = Array.from({ length: ROUNDS }, () => ["1", "2"].map(time));
      const [one, two] = [0, 1].map((i) => Math.min(...rounds.map((round) => round[i])));
      const title = `${name}, ${blas === "off" ? "wasm" : "BLAS"}`;
      printRow(title, ...[one, two, one / two].map((x) => x.toFixed(2)));
      if (one / two < leastSpeedUps[name])
        missed.push(
          `${title}: a second thread makes it under ${leastSpeedUps[name]} times as fast`,
        );
    }
}
