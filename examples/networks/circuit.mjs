// One amplitude of a random quantum circuit on a grid of qubits, contracted in slices that keep to a
// budget of memory. Under mpirun, the ranks share the slices.
// Usage: node circuit.mjs [SIDE] [DEPTH] [MEGABYTES]
import { joinCluster } from "unitensor/cluster";
import { amplitudeNetwork } from "./random-circuit.mjs";

const [side = 5, depth = 14, megabytes = 8] = process.argv.slice(2).map(Number);

const { network, tensors } = amplitudeNetwork(side, depth);
const options = { maxBytes: 1e6 * megabytes };
const cluster = joinCluster();
const { re, im } = (await cluster.contract(network, tensors, options)).complexItem();
if (cluster.rank === 0) {
  const { slices, cost } = network.explain(tensors, options);
  console.log(`slices: ${slices}\nmultiplications: ${cost}\nre: ${re}\nim: ${im}`);
}
