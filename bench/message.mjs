// Passes an array between two ranks, and prints a line of JSON with the best time.
// Usage: node message.mjs BYTES
import { joinCluster } from "unitensor/cluster";

const array = new Float64Array(Math.round(Number(process.argv[2]) / 8)).fill(1);
const cluster = joinCluster();
let seconds = Infinity;
for (let turn = 0; turn < 50; turn++) {
  const began = performance.now();
  await cluster.map([array], (own) => own);
  seconds = Math.min(seconds, (performance.now() - began) / 1000);
}
if (cluster.rank === 0) console.log(JSON.stringify({ seconds }));
