// The magnetisation of the 2D Ising model, by the corner transfer matrix renormalisation group. Its
// step is read from corner.net. Usage: node ctm.mjs [BETA] [BOND_DIMENSION]
import { readFileSync } from "node:fs";
import { eigh, inner, Network, ncon, scope, UniTensor } from "unitensor";
import { einsum, tensor } from "unitensor/core";

const [beta = 0.5, maxDim = 16] = process.argv.slice(2).map(Number);

// Each end of a bond takes a square root of its Boltzmann weights.
const [even, odd] = [Math.cosh(beta), Math.sinh(beta)].map(Math.sqrt);
const root = tensor([
  [even, odd],
  [even, -odd],
]);
const siteOf = (values, legs) => {
  const subscripts = `s,${legs.map((leg) => `s${leg}`)}->${legs.join("")}`;
  return UniTensor.from(einsum(subscripts, tensor(values), ...legs.map(() => root)), {
    labels: legs,
  });
};
const weight = siteOf([1, 1], ["u", "l", "d", "r"]);
const spin = siteOf([1, -1], ["u", "l", "d", "r"]);

const grow = Network.parse(readFileSync(new URL("corner.net", import.meta.url), "utf8"));
const enlarged = (corner, edge, site) =>
  grow.contract({ corner, top: edge, side: edge, weight: site });

function step(corner, edge) {
  const { values, vectors } = eigh(enlarged(corner, edge, weight), {
    left: ["i", "d"],
    right: ["j", "r"],
    labels: ["a", "b"],
    truncate: { maxDim },
  });
  const next = ncon(
    [vectors, edge, weight, vectors],
    [
      [1, 2, -1],
      [1, 3, 4],
      [3, 2, -2, 5],
      [4, 5, -3],
    ],
  );
  return [values.div(values.norm()), next.div(next.norm())];
}

// The spins at the boundary point up.
let [corner, edge] = [siteOf([1, 0], ["a", "b"]), siteOf([1, 0], ["a", "u", "j"])];
for (let i = 0; i < 300; i++) [corner, edge] = scope(() => step(corner, edge));

const quadrant = enlarged(corner, edge, weight);
const rest = ncon(
  [quadrant, quadrant, quadrant],
  [
    [-1, -2, 1, 2],
    [1, 2, 3, 4],
    [3, 4, -3, -4],
  ],
  { labels: grow.output },
);
const magnetisation = inner(rest, enlarged(corner, edge, spin)).div(inner(rest, quadrant));
console.log(`magnetisation: ${magnetisation.item()}`);
