// Contracts an amplitude of a 5 by 5 circuit in slices, on any number of ranks, and prints a line of JSON.
// Usage: node network-sliced.mjs DEPTH MEGABYTES
import { Network } from "unitensor";
import { joinCluster } from "unitensor/cluster";
import { amplitudeNetwork } from "../examples/networks/random-circuit.mjs";

const [depth, megabytes] = process.argv.slice(2).map(Number);
const cluster = joinCluster();
const { network: unordered, tensors } = amplitudeNetwork(5, depth);
const options = { maxBytes: 1e6 * megabytes };

// The search for an order is not what is timed.
const { order } = unordered.explain(tensors, options);
const network = new Network({ tensors: unordered.tensors, order });
const { slices, cost } = network.explain(tensors, options);
const before = process.memoryUsage.rss();
await cluster.map([], () => {});
const began = performance.now();
await cluster.contract(network, tensors, options);
const seconds = (performance.now() - began) / 1000;
const addedMegabytes = (process.resourceUsage().maxRSS * 1024 - before) / 1e6;
if (cluster.rank === 0) console.log(JSON.stringify({ seconds, addedMegabytes, slices, cost }));
