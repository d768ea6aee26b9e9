/** Evolves a problem's state, going on from what a store has of that. */
import { cpu } from "@unitensor/core-tensor";
import { AbortError } from "../errors.js";
import { Mpo } from "../mps/mpo/mpo.js";
import type { Mps } from "../mps/mps.js";
import { largestBond, tensorsOf } from "../mps/site-tensors.js";
import type { EvolutionOptions, EvolutionResult } from "../mps/time/options.js";
import { tdvp } from "../mps/time/tdvp.js";
import { tebd } from "../mps/time/tebd.js";
import { InputError } from "./errors.js";
import type { Problem, Quench } from "./file/point.js";
import { measureAll, measureProfiles } from "./measure.js";
import type { Frame, QuenchResult } from "./results.js";
import { digestOf, digestOfTerms, type StageOptions } from "./stages.js";

const STAGE = "evolved";
/** Quick steps would spend most of their time on checkpoints. */
const CHECKPOINT_MILLISECONDS = 1000;

const methods: Record<
  Quench["method"],
  (hamiltonian: Mpo, start: Mps, options: EvolutionOptions) => Promise<EvolutionResult>
> = {
  tdvp,
  "tdvp-one-site": (hamiltonian, start, options) =>
    tdvp(hamiltonian, start, { ...options, sites: 1 }),
  tebd,
  "tebd-fourth-order": (hamiltonian, start, options) =>
    tebd(hamiltonian, start, { ...options, order: 4 }),
};

/** What a checkpoint holds besides the state. Files in use depend on it. */
interface QuenchCheckpoint {
  readonly settings: string;
  step: number;
  logNorm: number;
  discardedWeight: number;
  readonly frames: Frame[];
}

/** A quench can go on to a later time, but under no other change. */
export function settingsOf({ terms, apply, time, steps, ...rest }: Quench): unknown {
  return [digestOfTerms(terms), apply?.source, (time / steps).toPrecision(13), rest];
}

function kicked(state: Mps, { apply }: Quench): Mps {
  const result = apply ? state.apply(apply.source) : state;
  if (result.norm() > 1e-12) return result;
  throw new InputError("quench.apply turns the state into zero. Choose other operators or sites.");
}

/** `origin` is on the CPU, and `originEnergy` stands for it. */
export async function runQuench(
  problem: Problem,
  quench: Quench,
  origin: Mps,
  originEnergy: number,
  options: StageOptions,
): Promise<QuenchResult> {
  const { device = cpu, store, onStage, onFrame, signal } = options;
  const { time, steps, every, imaginary, truncate } = quench;
  const hamiltonian = Mpo.fromProducts("quench", problem.chain, quench.terms);
  const settings = digestOf([
    settingsOf(quench),
    originEnergy,
    problem.measure.local,
    problem.measure.entropy,
  ]);
  const saved = await store?.load(STAGE);
  const known = saved?.progress as QuenchCheckpoint | undefined;
  const goesOn = known?.settings === settings && known.step <= steps;
  let state = goesOn ? (saved?.state as Mps) : kicked(origin, quench);
  const progress: QuenchCheckpoint = goesOn
    ? known
    : { settings, step: 0, logNorm: Math.log(state.norm()), discardedWeight: 0, frames: [] };
  const now = (): number => Number(((time * progress.step) / steps).toPrecision(13));
  // The end of an earlier, shorter run was measured out of turn.
  if (progress.step % every !== 0 && progress.frames.at(-1)?.time === now()) progress.frames.pop();
  const measure = (): void => {
    const { logNorm, discardedWeight, frames } = progress;
    const at = now();
    if (frames.at(-1)?.time === at) return;
    const maxDim = largestBond(tensorsOf(state));
    frames.push({
      time: at,
      energy: state.expect(hamiltonian).re,
      maxDim,
      discardedWeight,
      logNorm,
      ...measureProfiles(state, problem.measure),
    });
    onFrame?.(frames[frames.length - 1]);
  };
  const save = async (): Promise<void> => store?.save(STAGE, state, progress);
  onStage?.({
    name: STAGE,
    done: progress.step,
    mpoDim: largestBond(tensorsOf(hamiltonian)),
  });
  if (progress.step === 0) measure();

  const left = steps - progress.step;
  const offset = progress.step > 0 ? progress.logNorm : 0;
  let due = 0;
  const onStep: EvolutionOptions["onStep"] = async (record) => {
    using onDevice = record.state;
    state = await onDevice.read();
    progress.step++;
    progress.logNorm = offset + record.logNorm;
    progress.discardedWeight += record.discardedWeight;
    if (progress.step % every === 0) measure();
    if (performance.now() < due) return;
    await save();
    due = performance.now() + CHECKPOINT_MILLISECONDS;
  };
  try {
    const rest = (time * left) / steps;
    using operator = hamiltonian.to(device);
    using start = state.to(device);
    if (left > 0)
      (
        await methods[quench.method](operator, start, {
          time: imaginary ? { re: 0, im: -rest } : rest,
          steps: left,
          truncate,
          onStep,
          signal,
        })
      ).state.dispose();
  } catch (error) {
    if (error instanceof AbortError) await save();
    throw error;
  }
  measure();
  await save();
  return { imaginary, frames: progress.frames, ...measureAll(state, problem.measure) };
}
