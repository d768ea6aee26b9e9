import { ruleOf } from "@unitensor/core-storage";
import { invalidArgument } from "@unitensor/core-storage/validation";
import { Pacer } from "../../pacer.js";
import type { UniTensor } from "../../unitensor.js";
import { rightCanonical } from "../canonical.js";
import { Hamiltonian } from "../effective/hamiltonian.js";
import type { End } from "../environments.js";
import { checkSameChain } from "../model/chain.js";
import { Mpo } from "../mpo.js";
import { Mps } from "../mps.js";
import { checkSameDevice, readAll } from "../site-tensors.js";
import { checkHermitian } from "./check-hermitian.js";
import { type DmrgOptions, planSweeps, type SweepRecord } from "./options.js";
import { type Effort, Sweeper } from "./sweeper.js";

export interface DmrgResult {
  /** The expectation value of the Hamiltonian in `state`. */
  readonly energy: number;
  /** Normalised, and on the device of the inputs. */
  readonly state: Mps;
  /** Whether the last sweep met the tolerance. It says nothing of the error from truncation. */
  readonly converged: boolean;
  readonly sweeps: readonly SweepRecord[];
}

const OP = "dmrg";
const DEFAULT_TOLERANCE = 1e-10;
const ADAPTIVE_KRYLOV_DIM = 24;
/** An adaptive step ends when a product gains less than this share of all that the step has gained. */
const WORTHWHILE_GAIN = 0.02;
/** A state with more weight than this in an excluded one has not converged. */
const MAX_SQUARED_OVERLAP = 1e-4;

function checkState(name: string, state: Mps, hamiltonian: Mpo): void {
  if (!(state instanceof Mps)) throw invalidArgument(OP, name, "an Mps", state);
  checkSameChain(OP, hamiltonian.chain, state.chain, ["the Hamiltonian", name]);
  checkSameDevice(OP, hamiltonian.device, state.device, ["the Hamiltonian", name]);
}

/** The first site of each pair, there and back, and the end from which the sweep comes. */
function stepsOf(length: number): { site: number; behind: End }[] {
  if (length === 2) return [{ site: 0, behind: "right" }];
  const there = Array.from({ length: length - 2 }, (_, site) => ({
    site,
    behind: "left" as const,
  }));
  return [
    ...there,
    ...there.map(({ site }) => ({ site: length - 2 - site, behind: "right" as const })),
  ];
}

/** The effort for one step. Gains in energy under `negligible` are not worth another product. */
function effortOf({ eigensolver = {} }: DmrgOptions, pacer: Pacer, negligible: number): Effort {
  const { krylovDim, restarts = 0 } = eigensolver;
  if (krylovDim !== undefined) return { op: OP, pacer, krylovDim, restarts };
  const values: number[] = [];
  const isDone = (value: number): boolean => {
    const count = values.push(value);
    return (
      count >= 3 &&
      values[count - 2] - value <= Math.max(negligible, WORTHWHILE_GAIN * (values[0] - value))
    );
  };
  return { op: OP, pacer, krylovDim: ADAPTIVE_KRYLOV_DIM, restarts, isDone };
}

async function canonicalTensors(state: Mps): Promise<readonly UniTensor[]> {
  return rightCanonical(OP, await readAll(state)).tensors;
}

/**
 * Finds the lowest state of a Hamiltonian by two-site DMRG, among those with the charges of `start`.
 *
 * @throws {ModelError} If the Hamiltonian is not Hermitian, or is on another chain than a state.
 * @throws {AbortError} If the signal is aborted.
 * @example
 * const { energy, state } = await dmrg(h, start, { truncate: { maxDim: [16, 32, 64] } });
 */
export async function dmrg(
  hamiltonian: Mpo,
  start: Mps,
  options: DmrgOptions = {},
): Promise<DmrgResult> {
  if (!(hamiltonian instanceof Mpo))
    throw invalidArgument(OP, "the Hamiltonian", "an Mpo", hamiltonian);
  checkState("the start", start, hamiltonian);
  const { maxSweeps, stageOf } = planSweeps(OP, options);
  const { orthogonalTo = [], onSweep, onProgress } = options;
  for (const state of orthogonalTo) checkState("each state in orthogonalTo", state, hamiltonian);
  if (start.length < 2)
    throw invalidArgument(OP, "the number of sites", "at least 2", start.length);
  const pacer = new Pacer(OP, options.signal);
  await pacer.pause();
  await checkHermitian(OP, hamiltonian);

  using blocks = new Hamiltonian(await readAll(hamiltonian), hamiltonian.device);
  using sweeper = new Sweeper(blocks);
  sweeper.start(
    await canonicalTensors(start),
    await Promise.all(orthogonalTo.map(canonicalTensors)),
  );
  const epsilon = Math.max(...[hamiltonian, start].map(({ dtype }) => ruleOf(dtype).epsilon));
  const steps = stepsOf(start.length);
  const sweeps: SweepRecord[] = [];
  let energy = await sweeper.energy(0);
  let converged = false;

  for (let sweep = 1; sweep <= maxSweeps && !(converged && options.tolerance !== 0); sweep++) {
    const began = performance.now();
    const stage = stageOf(sweep);
    const { tolerance = Math.max(DEFAULT_TOLERANCE, 16 * epsilon * Math.abs(energy)) } = options;
    const negligible = Math.max((1e-3 * tolerance) / steps.length, epsilon * Math.abs(energy));
    let discardedWeight = 0;
    for (const [step, { site, behind }] of steps.entries()) {
      const result = await sweeper.optimise(
        site,
        behind,
        stage,
        effortOf(options, pacer, negligible),
      );
      if (start.length > 2) sweeper.advance(site, behind);
      discardedWeight = Math.max(discardedWeight, result.discardedWeight);
      onProgress?.({ sweep, step: step + 1, steps: steps.length, energy: result.energy });
    }
    const before = energy;
    energy = await sweeper.energy(0);
    const energyChange = energy - before;
    converged =
      stage.isFinal &&
      Math.abs(energyChange) <= tolerance &&
      (await sweeper.squaredOverlap(0)) <= MAX_SQUARED_OVERLAP;
    const maxDim = sweeper.tensors.reduce((most, { bonds }) => Math.max(most, bonds[0].dim), 1);
    const record = {
      sweep,
      energy,
      energyChange,
      maxDim,
      discardedWeight,
      seconds: (performance.now() - began) / 1000,
    };
    sweeps.push(record);
    await onSweep?.(record);
  }
  return { energy, state: Mps.fromTensors(start.chain, sweeper.tensors), converged, sweeps };
}
