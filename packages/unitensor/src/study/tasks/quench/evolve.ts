/** Evolves a state in time, resuming from its checkpoint if there is one. */

import type { InfiniteMps } from "../../../mps/infinite/mps.js";
import type { Mps } from "../../../mps/mps.js";
import { largestBond, tensorsOf } from "../../../mps/site-tensors.js";
import { digestOf } from "../../../runtime/digest.js";
import { digestOfTerms } from "../../digest.js";
import { formatEnergy, formatSmall, progressTable } from "../../format.js";
import { measureAll, measureProfiles } from "../../measure/measure.js";
import type { Frame, QuenchResult } from "../../results.js";
import { announce, type Stage } from "../../stages.js";
import { timeAfter } from "../../stepping/schema.js";
import { stepWarnings } from "../../stepping/step-error.js";
import type { StepProgress, Stepping } from "../../stepping/steps.js";
import { runSteps } from "../../stepping/steps.js";
import type { Run } from "../../task.js";
import type { Quench, QuenchKeys } from "./plan.js";
import type { Quenched } from "./systems.js";

const { header, row } = progressTable<Frame>([
  ["time", 9, ({ time }) => String(Number(time.toPrecision(6)))],
  ["energy", 19, ({ energy }) => formatEnergy(energy)],
  ["max dim", 8, ({ maxDim }) => String(maxDim)],
  ["discarded", 10, ({ discardedWeight }) => formatSmall(discardedWeight)],
]);
export const STAGE: Stage = { name: "evolved", title: "Evolution", unit: "step", header };

/** Files in use depend on it. */
interface QuenchCheckpoint extends StepProgress {
  readonly frames: Frame[];
  readonly warnings?: readonly string[];
}

/** A checkpoint can be resumed to a later time, but after no other change. */
export function settingsOf({
  terms,
  apply,
  time,
  steps,
  drive,
  strength: _,
  ...rest
}: Quench): unknown {
  return [
    digestOfTerms(terms),
    apply?.source,
    (time / steps).toPrecision(13),
    { ...rest, drive: drive?.identity },
  ];
}

/** The float64 numbers around a value, out to a few hundred units in the last place. */
function roundingsOf(value: number): number[] {
  const unit = 2 ** Math.floor(Math.log2(Math.abs(value)) - 53);
  return Array.from({ length: 1025 }, (_, i) => value + (i - 512) * unit);
}

/** The checkpoint if it is one of this quench, and the digest by which that is known. */
async function checkpointOf<State>(
  run: Run<QuenchKeys>,
  quench: Quench,
  originEnergy: number,
): Promise<{ settings: string; saved?: { state: State; progress: QuenchCheckpoint } }> {
  const { local, entropy, renyi, echo } = run.measure;
  const observables = Array.from(run.observables, ([name, terms]) => [name, digestOfTerms(terms)]);
  const later = renyi || echo || observables.length > 0 ? [renyi, echo, observables] : [];
  const own = settingsOf(quench);
  const digestFor = (energy?: number): string => digestOf([own, energy, local, entropy, ...later]);
  const saved = await run.store?.load<State, QuenchCheckpoint>(STAGE.name);
  // A product state is identified without its energy. Older digests include it, with other rounding errors.
  const settings = digestFor(quench.from === "state" ? undefined : originEnergy);
  const older =
    quench.from === "state" && saved
      ? [saved.progress.frames[0]?.energy, ...roundingsOf(originEnergy)]
      : [];
  const fits =
    saved &&
    saved.progress.step <= quench.steps &&
    [settings, ...older.map(digestFor)].includes(saved.progress.settings);
  return { settings, saved: fits ? saved : undefined };
}

export async function evolve<State extends Mps | InfiniteMps>(
  run: Run<QuenchKeys>,
  quench: Quench,
  system: Quenched<State>,
): Promise<QuenchResult> {
  const { time, steps, every, imaginary, method, strength } = quench;
  const [{ start, begin }, step] = [system, time / steps];
  const stepping: Stepping<State> = {
    begin,
    steps,
    stepAfter: (done) => [
      imaginary ? { re: -step, im: 0 } : { re: 0, im: -step },
      done * step,
      (done + 1) * step,
    ],
  };
  const { settings, saved } = await checkpointOf<State>(run, quench, system.originEnergy);
  announce(run, STAGE, system.hamiltonianAt(0), saved?.progress.step ?? 0, {
    truncate: quench.truncate,
    elementBytes: imaginary ? 8 : 16,
  });
  const progress: QuenchCheckpoint = saved
    ? { ...saved.progress, settings }
    : {
        ...{ settings, step: 0, logNorm: system.logNorm, discardedWeight: 0, frames: [] },
        warnings: await stepWarnings(run, stepping, start, {
          ...strength,
          recurs: method.startsWith("tebd"),
        }),
      };
  const { frames, warnings = [] } = progress;
  const now = (): number => timeAfter(progress.step, quench);
  // A shorter run measured its last step, which `every` would have skipped.
  if (progress.step % every !== 0 && frames.at(-1)?.time === now()) frames.pop();
  const see = async (state: State): Promise<void> => {
    const [{ logNorm, discardedWeight }, at] = [progress, now()];
    if (frames.at(-1)?.time === at) return;
    const [energy, maxDim] = [system.energyOf(state, at), largestBond(tensorsOf(state))];
    const frame = {
      ...{ time: at, energy, maxDim, discardedWeight, logNorm },
      ...(run.measure.echo && (await system.echoOf(state, progress.step === 0))),
      ...measureProfiles(state, run),
    };
    frames.push(frame);
    run.onFrame?.(frame);
    run.print?.(row(frame));
  };
  const state = saved?.state ?? start;
  if (progress.step === 0 || progress.step === steps) await see(state);
  const last = await runSteps(
    run,
    STAGE.name,
    stepping,
    { state, progress },
    { wants: (own) => own % every === 0, see },
  );
  return {
    imaginary,
    frames,
    ...(warnings.length > 0 && { warnings }),
    ...measureAll(last, run, false),
  };
}
