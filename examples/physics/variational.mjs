// The ground state of a short Heisenberg chain, by gradient descent on the tensors of a matrix product
// state. Usage: node variational.mjs [SITES] [BOND_DIMENSION]
import { bond, contract, grad, inner, qr, scope, UniTensor } from "unitensor";
import { kron, real } from "unitensor/core";
import { spin } from "unitensor/operators";

const sites = Number(process.argv[2] ?? 6);
const maxDim = Number(process.argv[3] ?? 8);

const exchange = ["x", "y", "z"]
  .map((axis) => kron(spin(0.5, axis), spin(0.5, axis)))
  .reduce((a, b) => a.add(b));
const h = UniTensor.fromOperator(real(exchange), { left: ["P", "Q"], right: ["p", "q"] });

function energyOf(tensors) {
  const state = tensors.reduce((a, b) => contract(a, b));
  const terms = tensors.slice(1).map((_, i) => {
    const [p, q] = [`site ${i}`, `site ${i + 1}`];
    return inner(state, contract(h.relabel({ p, q }), state).relabel({ P: p, Q: q }));
  });
  return terms.reduce((a, b) => a.add(b)).div(inner(state, state));
}

/** The same state with isometries for tensors, where equal steps change it about equally. */
function balanced(tensors) {
  let rest;
  return tensors.map((tensor, i) => {
    const whole = rest ? contract(rest, tensor).relabel({ k: `link ${i}` }) : tensor;
    if (i === sites - 1) return whole.div(whole.norm());
    const { q, r } = qr(whole, { left: [`link ${i}`, `site ${i}`], label: "k" });
    rest = r;
    return q.relabel({ k: `link ${i + 1}` });
  });
}

const link = (i) => bond({ dim: Math.min(2 ** i, 2 ** (sites - i), maxDim) });
let tensors = Array.from({ length: sites }, (_, i) =>
  UniTensor.random({
    labels: [`link ${i}`, `site ${i}`, `link ${i + 1}`],
    bonds: [link(i), bond({ dim: 2 }), link(i + 1)],
    seed: i,
  }),
);

let [energy, slope] = [];
for (let step = 0; step < 300; step++) {
  tensors = scope(() => {
    const variables = balanced(tensors).map((tensor) => tensor.detach({ requiresGrad: true }));
    const loss = energyOf(variables);
    const gradients = grad(loss, variables);
    [energy, slope] = [loss.item(), Math.hypot(...gradients.map((g) => g.norm().item()))];
    return variables.map((tensor, i) => tensor.sub(gradients[i].scale(0.12)).detach());
  });
}
console.log(`energy: ${energy}`);
console.log(`gradient: ${slope}`);
