/** The state from which the optimiser sets out. */
import { conj, real, scope, tensor } from "@unitensor/core-tensor";
import { bond, UniTensor } from "../index.js";
import { heldBy } from "./boundary.js";
import { LEGS } from "./cell.js";
import { settingsOf } from "./ctmrg.js";
import { DoubleLayer, expectationOf } from "./double-layer.js";
import { fixedPointOf } from "./energy.js";
import type { Hamiltonian } from "./hamiltonian.js";
import type { Peps } from "./peps.js";
import { evolve, QUICK } from "./simple-update.js";
import { symmetrised } from "./square-symmetry.js";
import { embedding, IN_FLOAT64, isComplex, normalised, onLeg, release } from "./tensors.js";

export interface StartSettings {
  readonly bondDim: number;
  readonly seed: number;
  readonly signal?: AbortSignal;
}

/** Relative to the norm of a tensor: the noise that moves a product state off an eigenstate, that which fills new entries, and that for a state that has none. */
const [TILT, NOISE, SLIGHT_NOISE] = [0.3, 0.15, 0.02];
/** Relative to the scale of the energy: how much lower a tilted start must end, so that equal states keep the axis of the given one. */
const MARGIN = 2e-3;
/** The same for the reversed start, which must win even in a weak field. */
const ROUGH_ERROR = 5e-5;

function noisy(state: Peps, size: number, seed: number, hasImaginary: boolean): Peps {
  const dtype = hasImaginary ? "complex128" : "float64";
  return scope(() =>
    state.with(
      state.tensors.map((own, i) => {
        const { labels, bonds, charge } = own;
        const ownSeed = (seed + i) % 2 ** 32;
        const noise = UniTensor.random({
          labels,
          bonds,
          charge,
          ...IN_FLOAT64,
          dtype,
          seed: ownSeed,
        });
        const unit = normalised(state.symmetry ? symmetrised(noise) : noise);
        return normalised(own).add(unit.scale(size));
      }),
    ),
  );
}

function padded(state: Peps, dim: number): Peps {
  const widened = (own: UniTensor, leg: string): UniTensor =>
    onLeg(own, leg, embedding(own.bond(leg), bond({ dim })));
  return scope(() => state.with(state.tensors.map((own) => LEGS.reduce(widened, own))));
}

async function roughEnergyOf(
  op: string,
  { operators }: Hamiltonian,
  state: Peps,
  signal?: AbortSignal,
): Promise<number> {
  const truncate = { maxDim: state.bondDim ** 2 };
  const settings = settingsOf({ truncate, tolerance: 1e-5, maxIterations: 50, signal });
  const { boundary } = await fixedPointOf(op, state, settings);
  const energy = scope(() =>
    real(expectationOf(new DoubleLayer(state), boundary, operators)).item(),
  );
  release(heldBy(boundary));
  return energy;
}

/** With every spin reversed, and with bosons in place of holes. */
function reversed(state: Peps): Peps {
  const flipped = (own: UniTensor): UniTensor => {
    const { dim } = own.bond("site");
    const rows = Array.from({ length: dim }, (_, i) =>
      Array.from({ length: dim }, (_, j) => (i + j === dim - 1 ? (-1) ** i : 0)),
    );
    return onLeg(
      own.map(conj),
      "site",
      UniTensor.from(tensor(rows, IN_FLOAT64), { labels: ["old", "new"] }),
    );
  };
  return scope(() => state.with(state.tensors.map(flipped)));
}

/** The simple update keeps every symmetry of its start, and stays against a weak field. So it also sets out from others. */
async function lowestEvolved(
  op: string,
  hamiltonian: Hamiltonian,
  start: Peps,
  settings: StartSettings,
): Promise<Peps> {
  const tilted = (start.symmetry ? [false] : [false, true]).map((hasImaginary) =>
    noisy(start, TILT, settings.seed, hasImaginary),
  );
  const evolved = async (own: Peps): Promise<{ state: Peps; energy: number }> => {
    const state = await evolve(op, hamiltonian, own, settings, QUICK);
    const energy = await roughEnergyOf(op, hamiltonian, state, settings.signal);
    return { state, energy: energy / hamiltonian.scale };
  };
  let best = await evolved(start);
  for (const own of tilted) {
    const next = await evolved(own);
    if (next.energy < best.energy - MARGIN) best = next;
  }
  // Each side goes on for as long, so that the two differ only by rounding where the terms do not tell them apart.
  const [same, opposite] = [await evolved(best.state), await evolved(reversed(best.state))];
  return (opposite.energy < same.energy - ROUGH_ERROR ? opposite : same).state;
}

const needsImaginary = ({ operators }: Hamiltonian, { tensors }: Peps): boolean =>
  [...tensors, ...operators.map(({ matrix }) => matrix)].some(isComplex);

/** The same state, in the dtype that the terms need. */
export function unchanged(hamiltonian: Hamiltonian, start: Peps): Peps {
  const dtype = needsImaginary(hamiltonian, start) ? "complex128" : "float64";
  return scope(() => start.with(start.tensors.map((own) => own.astype(dtype))));
}

/**
 * A product state gets the simple update, as does a state whose bonds need more charges. Any other is only widened. All get noise,
 * since the gradient keeps every symmetry of the tensors, and vanishes on entries that no neighbour uses.
 */
export async function startOf(
  op: string,
  hamiltonian: Hamiltonian,
  start: Peps,
  settings: StartSettings,
): Promise<Peps> {
  const { bondDim, seed } = settings;
  const isWide =
    bondDim > 1 && start.tensors.every((own) => LEGS.every((leg) => own.bond(leg).dim === bondDim));
  if (isWide) return noisy(start, SLIGHT_NOISE, seed, needsImaginary(hamiltonian, start));
  using evolved =
    start.plane.chain.conserve.length > 0
      ? await evolve(op, hamiltonian, start, settings, QUICK)
      : padded(
          start.bondDim === 1 ? await lowestEvolved(op, hamiltonian, start, settings) : start,
          bondDim,
        );
  return noisy(evolved, NOISE, seed, needsImaginary(hamiltonian, evolved));
}
