// Times the gradient of a symmetric CTMRG corner by all its tensors, forward pass included, over the plain forward pass,
// and prints a line of JSON.
import { bond, grad, Network, U1, UniTensor } from "unitensor";
import { bestSeconds, report } from "./timing.mjs";

const network = Network.parse(
  "C: a, b\nTop: b, u, U, c\nLeft: a, l, L, d\nKet: s, u, l, r, v\nBra: s, U, L, R, V\nTOUT: c, r, R, d, v, V",
);

function ratio(environmentDim, bondDims, calls) {
  const leg = (dims) =>
    bond({
      direction: "in",
      symmetries: [U1],
      sectors: dims.map((dim, i) => ({ charge: [i - (dims.length >> 1)], dim })),
    });
  const [edge, link, site] = [Array(5).fill(environmentDim), bondDims, [1, 1]].map(leg);
  const ket = [site, link, link, link.flip(), link.flip()];
  const bonds = {
    C: [edge, edge.flip()],
    Top: [edge, link.flip(), link, edge.flip()],
    Left: [edge.flip(), link.flip(), link, edge],
    Ket: ket,
    Bra: ket.map((own) => own.flip()),
  };
  const tensorsOf = (requiresGrad) =>
    Object.fromEntries(
      Object.entries(bonds).map(([name, own]) => [
        name,
        UniTensor.random({ labels: network.tensors.get(name), bonds: own, seed: 1, requiresGrad }),
      ]),
    );
  const [plain, tracked] = [false, true].map(tensorsOf);
  const cotangent = network.contract(plain);
  const [forward, gradient] = [
    () => network.contract(plain),
    () => grad(network.contract(tracked), Object.values(tracked), { cotangent }),
  ].map((call) =>
    bestSeconds(() => {
      for (let i = 0; i < calls; i++) call();
    }),
  );
  return gradient / forward;
}

report({
  "χ 20, D 3": ratio(4, [1, 1, 1], 10),
  "χ 40, D 3": ratio(8, [1, 1, 1], 3),
  "χ 80, D 4": ratio(16, [1, 2, 1], 1),
});
