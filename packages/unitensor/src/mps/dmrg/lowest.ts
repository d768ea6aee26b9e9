/** The few Lanczos iterations that improve one pair of sites. Unlike `lanczos`, they need not converge. */
import { linalg, random, scope } from "@unitensor/core-tensor";
import type { WorkBuffer, Workspace } from "@unitensor/core-tensor/blocks";
import { LocalKrylov, type LocalOperator } from "../../krylov/local.js";
import { SEED, symmetricMatrix } from "../../krylov/space.js";
import type { Pacer } from "../../runtime/pacer.js";

/** How hard each step looks for its lowest state. */
export interface EigensolverBudget {
  readonly op: string;
  readonly pacer: Pacer;
  readonly krylovDim: number;
  readonly restarts: number;
  /** A fall in energy that is not worth another iteration. Without it, the Krylov space grows until it is full. */
  readonly negligible?: number;
}

/** An adaptive step ends when an iteration gains less than this share of all that the step has gained. */
const WORTHWHILE_GAIN = 0.02;
const MIN_ITERATIONS = 3;

function lowestOf({ columns }: LocalKrylov): { energy: number; weights: number[] } {
  return scope(() => {
    const { values, vectors } = linalg.eigh(symmetricMatrix(columns));
    return {
      energy: values.get([0]) as number,
      weights: vectors.slice(":", 0).toArray() as number[],
    };
  });
}

/**
 * The lowest eigenpair that the budget reaches, or nothing if `orthogonalTo` leaves no vector. `spectralWidth` is
 * the largest entry beside the diagonal of the Lanczos matrix.
 */
export async function findLowest(
  workspace: Workspace,
  hamiltonian: LocalOperator,
  start: WorkBuffer,
  orthogonalTo: readonly WorkBuffer[],
  { op, pacer, krylovDim, restarts, negligible }: EigensolverBudget,
): Promise<{ energy: number; vector: WorkBuffer; spectralWidth: number } | undefined> {
  using space = new LocalKrylov(workspace, hamiltonian, start.length, {
    op,
    pacer,
    method: "reorthogonalized",
  });
  for (const vector of orthogonalTo) await space.exclude(vector);
  let vector: WorkBuffer | undefined;
  if ((await space.begin(start)) === 0) {
    const { dtype, device } = workspace;
    vector = scope(() =>
      workspace.upload(random.normal([start.length], { seed: SEED, dtype, device })),
    );
    if ((await space.begin(vector)) === 0) return void vector.dispose();
  }
  const energies: number[] = [];
  for (let [round, spectralWidth] = [0, 0]; ; ) {
    const isLast = space.columns.length + 1 === krylovDim;
    await space.extend(isLast);
    if (!isLast) spectralWidth = Math.max(spectralWidth, space.coupling);
    if (negligible === undefined && !isLast && !space.isInvariant) continue;
    const { energy, weights } = lowestOf(space);
    const gain = energies[energies.push(energy) - 2] - energy;
    const hasStalled =
      energies.length >= MIN_ITERATIONS &&
      negligible !== undefined &&
      gain <= Math.max(negligible, WORTHWHILE_GAIN * (energies[0] - energy));
    const isDone = hasStalled || (!isLast && space.isInvariant);
    if (!isDone && !isLast) continue;
    vector?.dispose();
    vector = space.combine(weights);
    if (isDone || round++ === restarts) return { energy, vector, spectralWidth };
    await space.begin(vector);
  }
}
