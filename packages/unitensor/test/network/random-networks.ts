import { contract, Network, UniTensor } from "unitensor";

/** Tensors whose shared labels make a network, perhaps with scalars and separate parts. */
export function randomNetwork(draw, low, high, edgesPerTensor = 1.5) {
  const legs = Array.from({ length: draw.integer(low, high) }, (_, i) =>
    draw.integer(0, 3) === 0 ? draw.legs(`open${i}-`, 1, 1) : [],
  );
  for (let edge = 0; edge < edgesPerTensor * legs.length && legs.length > 1; edge++) {
    const [from, to] = draw.shuffled(legs);
    const leg = draw.bond();
    from.push([`edge${edge}`, leg]);
    to.push([`edge${edge}`, leg.flip()]);
  }
  // Mostly, one choice of sectors satisfies every tensor, so that the result is not zero.
  const chosen = new Map(
    legs.flat().map(([label, { sectors }]) => [label, draw.choice(sectors).charge]),
  );
  const list = legs.map((own, seed) => {
    const t = draw.tensor(own);
    if (draw.integer(0, 19) === 0) return t;
    const { labels, bonds, dtype } = t;
    const charge = t.charge.map((_, k) =>
      own.reduce(
        (sum, [label, leg]) => sum + (leg.direction === "in" ? 1 : -1) * chosen.get(label)[k],
        0,
      ),
    );
    return UniTensor.random({ labels, bonds, charge, dtype, seed });
  });
  const named = (of) => Object.fromEntries(list.map((t, i) => [`T${i}`, of(t)]));
  const description = { tensors: named((t) => t.labels) };
  return {
    list,
    description,
    network: new Network(description),
    tensors: named((t) => t),
    oneByOne: () => list.reduce((a, b) => contract(a, b)),
  };
}

/** The smallest budget that a network accepts, as its refusal states it. */
export function leastBytes(network, tensors) {
  try {
    return network.explain(tensors, { maxBytes: 1 }).peakBytes || 1;
  } catch (error) {
    return Number(/need (\d+) bytes/.exec(error.message)[1]);
  }
}
