// Times a Network with a given order whose bonds differ at every call, for one step of an MPS's
// environment with two charges, and prints a line of JSON. The ratio is the cost of a call with new
// dimensions over that of a call with a new pattern of sectors. Times are CPU seconds.
import { bond, Network, U1, UniTensor } from "unitensor";
import { report } from "./timing.mjs";

const [ROUNDS, CALLS] = [12, 40];
const network = Network.parse(
  "L: a, w, b\nA: a, s, c\nW: w, t, s, v\nB: b, t, d\nTOUT: c, v, d\nORDER: ((L, A), W), B",
);

const leg = (charges, dimOf = () => 1) =>
  bond({
    direction: "in",
    symmetries: [U1, U1],
    sectors: charges.map((charge, i) => ({ charge, dim: dimOf(i) })),
  });
const pairs = (list) => list.flatMap((up) => list.map((down) => [up, down]));
const site = leg(pairs([0, 1]));
const channel = leg(pairs([-1, 0, 1]).filter(([up, down]) => up * down === 0));

/** The bits of `variant` give the dimensions, and `shift` moves the charges. */
function tensorsOf(variant, shift) {
  const link = leg(
    pairs([0, 1, 2, 3, 4]).map(([up, down]) => [up + shift, down]),
    (i) => 2 + ((variant >> (i % 12)) & 1),
  );
  const random = (name, bonds) =>
    UniTensor.random({ labels: network.tensors.get(name), bonds, seed: 1 });
  return {
    L: random("L", [link.flip(), channel.flip(), link]),
    A: random("A", [link, site, link.flip()]),
    W: random("W", [channel, site, site.flip(), channel.flip()]),
    B: random("B", [link.flip(), site.flip(), link]),
  };
}

let next = 1;
const kinds = {
  repeated: () => tensorsOf(0, 0),
  newDimensions: () => tensorsOf(next++, 0),
  newPattern: () => tensorsOf(next++, next),
};
const best = { repeated: Infinity, newDimensions: Infinity, newPattern: Infinity };
for (let round = 0; round < ROUNDS; round++) {
  for (const [kind, make] of Object.entries(kinds)) {
    const inputs = Array.from({ length: CALLS }, make);
    const began = process.cpuUsage();
    for (const tensors of inputs) network.contract(tensors).dispose();
    const { user, system } = process.cpuUsage(began);
    best[kind] = Math.min(best[kind], (user + system) / 1e6 / CALLS);
  }
}
report({ ...best, ratio: best.newDimensions / best.newPattern });
