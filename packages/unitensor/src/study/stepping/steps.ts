/** Runs the steps of a stage that evolves or cools a state, with checkpoints. */

import { type Complex, cpu } from "@unitensor/core-tensor";
import { AbortError } from "../../errors.js";
import type { InfiniteMps } from "../../mps/infinite/mps.js";
import type { Mps } from "../../mps/mps.js";
import type { Evolving, Hamiltonian } from "../../mps/time/evolution.js";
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
export interface Stepping<State = Mps> {
  begin(
    start: State,
    how: Pick<EvolutionSettings, "signal" | "continuation" | "memory">,
  ): Promise<Evolving<State>>;
  readonly steps: number;
  /** The arguments of `Evolution.step`, after so many steps. */
  stepAfter(done: number): readonly [exponent: Complex, from?: number, to?: number];
}

export const finiteEvolution =
  (hamiltonian: Hamiltonian, settings: EvolutionSettings): Stepping["begin"] =>
  (start, how) =>
    Evolution.of("solve", hamiltonian, start, { ...settings, ...how });

export interface Observer<State> {
  /** Whether it needs the state after a step. It always gets the last. */
  wants(step: number): boolean;
  /** The state is on the CPU and lasts for this call, and the progress is up to date. */
  see(state: State): void | Promise<void>;
}

/** Past this discarded weight, expectation values may be wrong in the second digit. */
export const WORRYING_WEIGHT = 1e-4;
/** Quick steps would spend most of their time on checkpoints. */
const CHECKPOINT_MILLISECONDS = 1000;

/** Goes on from a state and its `progress`, which it updates and saves under the name of the `stage`. It returns the last state. */
export async function runSteps<State extends Mps | InfiniteMps>(
  run: Run,
  stage: string,
  stepping: Stepping<State>,
  from: { readonly state: State; readonly progress: StepProgress },
  observer: Observer<State>,
): Promise<State> {
  const { device = cpu, store, signal, memory } = run;
  const [{ steps }, { progress }] = [stepping, from];
  let { state } = from;
  const save = async (): Promise<void> => store?.save(stage, state, progress);
  const offset = progress.step > 0 ? progress.logNorm : 0;
  try {
    using start = state.to(device) as State;
    using evolution = await stepping.begin(start, {
      signal,
      memory,
      continuation: progress.continuation,
    });
    for (let due = 0; progress.step < steps; ) {
      await evolution.step(...stepping.stepAfter(progress.step));
      const step = progress.step + 1;
      const isSeen = step === steps || observer.wants(step);
      // An interrupted step spoils the evolution's own state, so a run that can be resumed keeps a copy.
      if (isSeen || store) {
        const old = state;
        state = await evolution.read();
        if (old !== from.state) old.dispose();
      }
      progress.step = step;
      progress.logNorm = offset + evolution.logNorm;
      progress.discardedWeight += evolution.discardedWeight;
      progress.continuation = { ...evolution.continuation };
      run.onStep?.({ step, steps });
      if (isSeen) await observer.see(state);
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
