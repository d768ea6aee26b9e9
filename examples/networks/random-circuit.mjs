import { Network, UniTensor } from "unitensor";
import { linalg, random, tensor } from "unitensor/core";

/** Layers of random two-qubit gates on a square grid, which take turns among the four sets of bonds. */
export function randomCircuit(side, depth) {
  const gates = [];
  for (let layer = 0; layer < depth; layer++) {
    const [along, across] = layer % 2 === 0 ? [1, side] : [side, 1];
    for (let line = 0; line < side; line++) {
      for (let place = (layer >> 1) % 2; place + 1 < side; place += 2) {
        const first = line * across + place * along;
        const { q } = linalg.qr(random.normal([4, 4], { seed: gates.length, dtype: "complex128" }));
        gates.push({ qubits: [first, first + along], matrix: q });
      }
    }
  }
  return gates;
}

export function amplitudeNetwork(side, depth) {
  const [indices, tensors] = [{}, {}];
  function add(name, values, legs) {
    indices[name] = legs;
    tensors[name] = UniTensor.from(values.reshape(legs.map(() => 2)), { labels: legs });
  }

  // The wire of each qubit takes a new index after each gate. All begin and end in the state 0.
  const wires = Array.from({ length: side * side }, (_, qubit) => `q${qubit}`);
  for (const [qubit, wire] of wires.entries()) add(`in${qubit}`, tensor([1, 0]), [wire]);
  for (const [i, { qubits, matrix }] of randomCircuit(side, depth).entries()) {
    const before = qubits.map((qubit) => wires[qubit]);
    for (const qubit of qubits) wires[qubit] = `q${qubit}.${i}`;
    add(`gate${i}`, matrix, [...qubits.map((qubit) => wires[qubit]), ...before]);
  }
  for (const [qubit, wire] of wires.entries()) add(`out${qubit}`, tensor([1, 0]), [wire]);

  return { network: new Network({ tensors: indices }), tensors };
}
