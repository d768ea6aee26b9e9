/** Where the terms single out no direction of the spins, the optimiser lets it drift. This turns it back to z. */
import { kron, linalg, matmul, scope, type Tensor } from "@unitensor/core-tensor";
import { UniTensor } from "../index.js";
import { ModelError } from "../mps/index.js";
import type { Boundary } from "./boundary.js";
import { type Position, positionsIn } from "./cell.js";
import { DoubleLayer, densityMatrixOf, traceWith } from "./double-layer.js";
import { differ, type Hamiltonian } from "./hamiltonian.js";
import type { Peps } from "./peps.js";
import { onLeg } from "./tensors.js";
import { matrixOf, productOf, realIfPossible } from "./terms.js";

const ORIGIN: Position = [0, 0];
/** A smaller spin across z is left as it is. */
const LEAST_TILT = 1e-7;

function turned(
  op: string,
  { operators }: Hamiltonian,
  state: Peps,
  boundary: Boundary,
): UniTensor[] | undefined {
  const spin = (name: string, at: Position): Tensor =>
    matrixOf(op, state.plane, [productOf(op, [name, at])]);
  const density = densityMatrixOf(new DoubleLayer(state), boundary, [ORIGIN]);
  const [x, y, z] = ["Sx", "Sy", "Sz"].map(
    (name) => traceWith(density, spin(name, ORIGIN)).complexItem().re,
  );
  const tilt = Math.hypot(x, y);
  if (tilt < LEAST_TILT) return undefined;
  const factor = { re: 0, im: -Math.atan(tilt / z) / tilt };
  const turnAt = (at: Position): Tensor =>
    realIfPossible(linalg.expm(spin("Sx", at).mul(y).sub(spin("Sy", at).mul(x)).mul(factor)));
  for (const { sites, matrix } of operators) {
    const turn = sites.map(turnAt).reduce((a, b) => kron(a, b));
    if (differ(matmul(turn, matrix), matmul(matrix, turn))) return undefined;
  }
  return positionsIn(state.period).map((at, i) =>
    onLeg(state.tensors[i], "site", UniTensor.from(turnAt(at), { labels: ["new", "old"] })),
  );
}

/** With the spin of the first site along z, if turning all spins so leaves the terms as they are. `boundary` is its fixed point. */
export function alongZ(
  op: string,
  hamiltonian: Hamiltonian,
  state: Peps,
  boundary: Boundary,
): Peps {
  const isFree = state.plane.chain.conserve.length === 0;
  try {
    return scope(() =>
      state.with((isFree && turned(op, hamiltonian, state, boundary)) || state.tensors),
    );
  } catch (error) {
    // Some sites have no spin.
    if (error instanceof ModelError) return state.with(state.tensors);
    throw error;
  }
}
