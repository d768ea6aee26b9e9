// The suite `drives`: the time of a quench under H(t), over that under a constant H.
import { machine, runNode } from "./programs.mjs";
import { missed, printRow } from "./table.mjs";

const LIMIT = 1.2;
/** With fewer, the noise of a shared machine is larger than the cost of a drive. */
const ROUNDS = 9;

export function benchDrives() {
  console.log(`${machine}\n`);
  printRow(`the best of ${ROUNDS}`, "constant, s", "driven, s", "ratio");
  for (const method of ["tdvp", "tebd"])
    for (const maxDim of ["32", "64"]) {
      const time = (kind) =>
        runNode("drive-job.mjs", [method, maxDim, kind], { UNITENSOR_BLAS: "off" }).seconds;
      const rounds = Array.from({ length: ROUNDS }, () => ["constant", "driven"].map(time));
      const [constant, driven] = [0, 1].map((i) => Math.min(...rounds.map((round) => round[i])));
      const title = `${method}, ${maxDim} states`;
      printRow(title, ...[constant, driven, driven / constant].map((x) => x.toFixed(2)));
      if (driven / constant > LIMIT)
        missed.push(`${title}: a drive costs over ${LIMIT} times as much`);
    }
}
