/** Evolves a state in time, resuming from its checkpoint if there is one. */
import { cpu } from "@unitensor/core-tensor";
import { AbortError } from "../../../errors.js";
import { Mpo } from "../../../mps/mpo/mpo.js";
import type { Mps } from "../../../mps/mps.js";
import { largestBond, tensorsOf } from "../../../mps/site-tensors.js";
import type { EvolutionOptions, EvolutionResult } from "../../../mps/time/options.js";
import { tdvp } from "../../../mps/time/tdvp.js";
import { tebd } from "../../../mps/time/tebd.js";
import { digestOf } from "../../../runtime/digest.js";
import { digestOfTerms } from "../../digest.js";
import { InputError } from "../../errors.js";
import { formatEnergy, formatSmall, progressTable } from "../../format.js";
import { measureAll, measureProfiles } from "../../measure.js";
import type { Frame, QuenchResult } from "../../results.js";
import { announce, type Stage } from "../../stages.js";
import type { Run } from "../../task.js";
import { finiteLevels, finiteSystem } from "../ground/levels.js";
import type { Quench, QuenchKeys } from "./plan.js";

const { header, row } = progressTable<Frame>([
  ["time", 9, ({ time }) => String(Number(time.toPrecision(6)))],
  ["energy", 19, ({ energy }) => formatEnergy(energy)],
  ["max dim", 8, ({ maxDim }) => String(maxDim)],
  ["discarded", 10, ({ discardedWeight }) => formatSmall(discardedWeight)],
]);
export const STAGE: Stage = { name: "evolved", title: "Evolution", unit: "step", header };
/** Quick steps would spend most of their time on checkpoints. */
const CHECKPOINT_MILLISECONDS = 1000;

const methods: Record<
  Quench["method"],
  (hamiltonian: Mpo, start: Mps, options: EvolutionOptions) => Promise<EvolutionResult>
> = {
  tdvp,
  "tdvp-one-site": (hamiltonian, start, options) =>
    tdvp(hamiltonian, start, { ...options, sites: 1 }),
  "tdvp-two-site": (hamiltonian, start, options) =>
    tdvp(hamiltonian, start, { ...options, sites: 2 }),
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

/** A checkpoint can be resumed to a later time, but after no other change. */
export function settingsOf({ terms, apply, time, steps, ...rest }: Quench): unknown {
  return [digestOfTerms(terms), apply?.source, (time / steps).toPrecision(13), rest];
}

/** The float64 numbers around a value, out to a few hundred units in the last place. */
function roundingsOf(value: number): number[] {
  const unit = 2 ** Math.floor(Math.log2(Math.abs(value)) - 53);
  return Array.from({ length: 1025 }, (_, i) => value + (i - 512) * unit);
}

/** The state times the operators of `quench.apply`. */
function withApplied(state: Mps, { apply }: Quench): Mps {
  const result = apply ? state.apply(apply.source) : state;
  if (result.norm() > 1e-12) return result;
  throw new InputError("quench.apply turns the state into zero. Choose other operators or sites.");
}

/** The state that the quench acts on, on the CPU. Its energy identifies it in the checkpoint. */
async function originOf(run: Run<QuenchKeys>, { from }: Quench): Promise<[Mps, energy: number]> {
  const { hamiltonian, product } = run.once(finiteSystem);
  if (from === "state") return [product, product.expect(hamiltonian).re];
  const [{ state, outcome }] = await run.once(finiteLevels);
  return [state, outcome.energy];
}

export async function evolve(run: Run<QuenchKeys>, quench: Quench): Promise<QuenchResult> {
  const { measure: wanted, device = cpu, store, onFrame, print, signal } = run;
  const { time, steps, every, imaginary, truncate } = quench;
  const own = settingsOf(quench);
  const [origin, originEnergy] = await originOf(run, quench);
  const hamiltonian = Mpo.fromProducts("quench", run.chain, quench.terms);
  const digestFor = (energy?: number): string =>
    digestOf([own, energy, wanted.local, wanted.entropy]);
  const saved = await store?.load<Mps, QuenchCheckpoint>(STAGE.name);
  // A product state is identified without its energy. Older digests include it, with other rounding errors.
  const settings = digestFor(quench.from === "state" ? undefined : originEnergy);
  const older =
    quench.from === "state" && saved
      ? [saved.progress.frames[0]?.energy, ...roundingsOf(originEnergy)]
      : [];
  const resumes =
    saved &&
    saved.progress.step <= steps &&
    [settings, ...older.map(digestFor)].includes(saved.progress.settings);
  let state = resumes ? saved.state : withApplied(origin, quench);
  const progress: QuenchCheckpoint = resumes
    ? { ...saved.progress, settings }
    : { settings, step: 0, logNorm: Math.log(state.norm()), discardedWeight: 0, frames: [] };
  const now = (): number => Number(((time * progress.step) / steps).toPrecision(13));
  // A shorter run measured its last step, which `every` would have skipped.
  if (progress.step % every !== 0 && progress.frames.at(-1)?.time === now()) progress.frames.pop();
  const measure = (): void => {
    const { logNorm, discardedWeight, frames } = progress;
    const at = now();
    if (frames.at(-1)?.time === at) return;
    const [energy, maxDim] = [state.expect(hamiltonian).re, largestBond(tensorsOf(state))];
    const totals = { time: at, energy, maxDim, discardedWeight, logNorm };
    const frame = { ...totals, ...measureProfiles(state, wanted) };
    frames.push(frame);
    onFrame?.(frame);
    print?.(row(frame));
  };
  const save = async (): Promise<void> => store?.save(STAGE.name, state, progress);
  announce(run, STAGE, hamiltonian, progress.step);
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
    run.onStep?.({ step: progress.step, steps });
    if (progress.step % every === 0) measure();
    if (performance.now() < due) return;
    await save();
    due = performance.now() + CHECKPOINT_MILLISECONDS;
  };
  try {
    const rest = (time * left) / steps;
    using operator = hamiltonian.to(device);
    using start = state.to(device);
    const span = imaginary ? { re: 0, im: -rest } : rest;
    const options = { time: span, steps: left, truncate, onStep, signal };
    if (left > 0) (await methods[quench.method](operator, start, options)).state.dispose();
  } catch (error) {
    if (error instanceof AbortError) await save();
    throw error;
  }
  measure();
  await save();
  return { imaginary, frames: progress.frames, ...measureAll(state, wanted) };
}
