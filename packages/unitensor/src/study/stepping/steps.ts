/** Runs the steps of a stage that evolves or cools a state, with checkpoints. */

import { type Complex, cpu } from "@unitensor/core-tensor";
import { AbortError } from "../../errors.js";
import type { Mps } from "../../mps/mps.js";
import type { Hamiltonian } from "../../mps/time/evolution.js";
import { type Continuation, Evolution, type EvolutionSettings } from "../../mps/time/evolution.js";
import type { Run } from "../task.js";

/** What a checkpoint holds besides the state and the results so far. Files in use depend on it. */
export interface StepProgress {
  /** A digest of all that shapes the stage. */
  readonly settings: string;
  /** The number that have been made. */
  step: number;
  logNorm: number;
  discardedWeight: number;
  /** The first release stored none. */
  continuation?: Continuation;
}

/** How a state evolves. */
export interface Stepping
  extends Pick<EvolutionSettings, "integrator" | "isImaginary" | "truncate"> {
  readonly hamiltonian: Hamiltonian;
  readonly steps: number;
  /** The arguments of `Evolution.step`, after so many steps. */
  stepAfter(done: number): readonly [exponent: Complex, from?: number, to?: number];
}

export interface Observer {
  /** Whether it needs the state after a step. It always gets the last. */
  wants(step: number): boolean;
  /** The state is on the CPU, and the progress is up to date. */
  see(state: Mps): void;
}

/** Past this discarded weight, expectation values may be wrong in the second digit. */
export const WORRYING_WEIGHT = 1e-4;
/** Quick steps would spend most of their time on checkpoints. */
const CHECKPOINT_MILLISECONDS = 1000;

/** Goes on from a state and its `progress`, which it updates and saves under the name of the `stage`. It returns the last state. */
export async function runSteps(
  run: Run,
  stage: string,
  stepping: Stepping,
  from: { readonly state: Mps; readonly progress: StepProgress },
  observer: Observer,
): Promise<Mps> {
  const { device = cpu, store, signal } = run;
  const [{ hamiltonian, steps }, { progress }] = [stepping, from];
  let { state } = from;
  const save = async (): Promise<void> => store?.save(stage, state, progress);
  const offset = progress.step > 0 ? progress.logNorm : 0;
  try {
    using start = state.to(device);
    const settings = { ...stepping, signal, continuation: progress.continuation };
    using evolution = await Evolution.of("solve", hamiltonian, start, settings);
    for (let due = 0; progress.step < steps; ) {
      await evolution.step(...stepping.stepAfter(progress.step));
      const step = progress.step + 1;
      const isSeen = step === steps || observer.wants(step);
      // An interrupted step spoils the evolution's own state, so a run that can be resumed keeps a copy.
      if (isSeen || store) state = await evolution.read();
      progress.step = step;
      progress.logNorm = offset + evolution.logNorm;
      progress.discardedWeight += evolution.discardedWeight;
      progress.continuation = { ...evolution.continuation };
      run.onStep?.({ step, steps });
      if (isSeen) observer.see(state);
      if (performance.now() < due || step === steps) continue;
      await save();
      due = performance.now() + CHECKPOINT_MILLISECONDS;
    }
  } catch (error) {
    if (error instanceof AbortError) await save();
    throw error;
  }
  await save();
  return state;
}
