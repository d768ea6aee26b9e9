// Times a cached Network over the same contractions by hand, for one step of an MPS's environment, and
// prints a line of JSON.
import { bond, contract, Network, U1, UniTensor } from "unitensor";
import { bestSeconds, report } from "./timing.mjs";

const network = Network.parse("L: a, w, b\nA: a, s, c\nW: w, t, s, v\nB: b, t, d\nTOUT: c, v, d");

function ratio(dim, calls) {
  const leg = (charges, each) =>
    bond({
      direction: "in",
      symmetries: [U1],
      sectors: charges.map((q) => ({ charge: [q], dim: each })),
    });
  const [link, site, channel] = [
    leg([-2, -1, 0, 1, 2], dim),
    leg([0, 1], 1),
    leg([-1, 0, 0, 0, 1], 1),
  ];
  const random = (name, bonds) =>
    UniTensor.random({ labels: network.tensors.get(name), bonds, seed: 1 });
  const tensors = {
    L: random("L", [link.flip(), channel.flip(), link]),
    A: random("A", [link, site, link.flip()]),
    W: random("W", [channel, site, site.flip(), channel.flip()]),
    B: random("B", [link.flip(), site.flip(), link]),
  };
  const { order } = network.explain(tensors);
  const byHand = (part) =>
    typeof part === "string" ? tensors[part] : contract(byHand(part[0]), byHand(part[1]));
  const [whole, pairwise] = [() => network.contract(tensors), () => byHand(order)].map((call) =>
    bestSeconds(() => {
      for (let i = 0; i < calls; i++) call();
    }),
  );
  return whole / pairwise;
}

report({ small: ratio(1, 200), large: ratio(50, 1) });
