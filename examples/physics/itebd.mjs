// The ground state of the infinite Heisenberg chain, by imaginary-time evolution of a unit cell of two
// sites, with Sz conserved. Usage: node itebd.mjs [BOND_DIMENSION]
import { bond, contract, expm, inner, svd, U1, UniTensor } from "unitensor";
import { kron } from "unitensor/core";
import { spin, spinBond } from "unitensor/operators";

const maxDim = Number(process.argv[2] ?? 24);

const site = spinBond(0.5);
const [z, up, down] = ["z", "+", "-"].map((component) => spin(0.5, component));
const exchange = kron(z, z).add(kron(up, down).add(kron(down, up)).mul(0.5));
const legs = { left: ["P", "Q"], right: ["p", "q"] };
const h = UniTensor.fromOperator(exchange, { ...legs, bonds: [site, site] });
const act = (operator, pair) => contract(operator, pair).relabel({ P: "p", Q: "q" });

// The Néel state. Each site has the legs (l, p, r) and holds the Schmidt values to its right.
const link = (charge) =>
  bond({ direction: "in", symmetries: [U1], sectors: [{ charge: [charge], dim: 1 }] });
const siteBetween = (l, r) =>
  UniTensor.ones({ labels: ["l", "p", "r"], bonds: [link(l), site, link(r).flip()] });
let [first, second] = [siteBetween(0, 1), siteBetween(1, 0)];
let before = UniTensor.identity({ labels: ["x", "l"], bond: link(0) });

/** Evolves one bond, moves on to the next, and returns the two-site state. */
function step(gate) {
  const pair = act(gate, contract(first.relabel({ r: "m" }), second.relabel({ l: "m", p: "q" })));
  const state = contract(before, pair);
  const truncate = { maxDim, minSingularValue: 1e-10 };
  const { s, vh } = svd(state, { left: ["x", "p"], labels: ["m", "n"], truncate });
  // Projecting the pair saves a division by small Schmidt values.
  second = contract(pair, vh.dagger()).div(s.norm()).relabel({ n: "r" });
  first = vh.relabel({ n: "l", q: "p" });
  before = s.div(s.norm()).relabel({ m: "x", n: "l" });
  return state;
}

// The steps of length zero bring the state into canonical form, which the measurement needs.
let states = [];
for (const [time, steps] of [
  [0.2, 500],
  [0.05, 200],
  [0.01, 200],
  [0, 200],
]) {
  const gate = expm(h, { ...legs, scale: -time });
  for (let i = 0; i < steps; i++) states = [step(gate), step(gate)];
}

const [even, odd] = states.map((state) =>
  inner(state, act(h, state)).div(inner(state, state)).item(),
);
console.log(`energy per site: ${(even + odd) / 2}`);
