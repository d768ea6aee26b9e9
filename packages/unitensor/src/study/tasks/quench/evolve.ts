/** Evolves a state in time, resuming from its checkpoint if there is one. */

import { DriveStringTable } from "../../../models/strings.js";
import type { Product } from "../../../models/terms.js";
import { jordanOfTerms } from "../../../mps/mpo/graph-tensors.js";
import { Mpo } from "../../../mps/mpo/mpo.js";
import type { Mps } from "../../../mps/mps.js";
import { largestBond, tensorsOf } from "../../../mps/site-tensors.js";
import type { Integrator } from "../../../mps/time/evolution.js";
import { tdvpIntegrator } from "../../../mps/time/tdvp.js";
import { tebdIntegrator } from "../../../mps/time/tebd.js";
import { modulus, scaled } from "../../../runtime/complex.js";
import { digestOf } from "../../../runtime/digest.js";
import { digestOfTerms } from "../../digest.js";
import { InputError } from "../../errors.js";
import { formatEnergy, formatSmall, progressTable } from "../../format.js";
import { measureAll, measureProfiles } from "../../measure/measure.js";
import type { Frame, QuenchResult } from "../../results.js";
import { announce, type Stage } from "../../stages.js";
import { timeAfter } from "../../stepping/schema.js";
import { stepWarnings } from "../../stepping/step-error.js";
import type { StepProgress, Stepping } from "../../stepping/steps.js";
import { runSteps } from "../../stepping/steps.js";
import type { Run } from "../../task.js";
import { finiteLevels, finiteSystem } from "../ground/levels.js";
import type { DrivenTerms } from "./drive.js";
import { termsAt } from "./drive.js";
import type { Quench, QuenchKeys } from "./plan.js";

const { header, row } = progressTable<Frame>([
  ["time", 9, ({ time }) => String(Number(time.toPrecision(6)))],
  ["energy", 19, ({ energy }) => formatEnergy(energy)],
  ["max dim", 8, ({ maxDim }) => String(maxDim)],
  ["discarded", 10, ({ discardedWeight }) => formatSmall(discardedWeight)],
]);
export const STAGE: Stage = { name: "evolved", title: "Evolution", unit: "step", header };

const integrators: Record<Quench["method"], Integrator> = {
  tdvp: tdvpIntegrator(),
  "tdvp-one-site": tdvpIntegrator({ sites: 1 }),
  "tdvp-two-site": tdvpIntegrator({ sites: 2 }),
  tebd: tebdIntegrator(2),
  "tebd-fourth-order": tebdIntegrator(4),
};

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

/** The state on the chain of the quench, times the operators of `quench.apply`. */
function startOf(origin: Mps, { apply, conserve }: Quench): Mps {
  const state = conserve ? origin.conserving(conserve) : origin;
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

/** The checkpoint if it is one of this quench, and the digest by which that is known. */
async function checkpointOf(
  run: Run<QuenchKeys>,
  quench: Quench,
  originEnergy: number,
): Promise<{ settings: string; saved?: { state: Mps; progress: QuenchCheckpoint } }> {
  const { local, entropy, renyi, echo } = run.measure;
  const observables = Array.from(run.observables, ([name, terms]) => [name, digestOfTerms(terms)]);
  const later = renyi || echo || observables.length > 0 ? [renyi, echo, observables] : [];
  const own = settingsOf(quench);
  const digestFor = (energy?: number): string => digestOf([own, energy, local, entropy, ...later]);
  const saved = await run.store?.load<Mps, QuenchCheckpoint>(STAGE.name);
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

export async function evolve(run: Run<QuenchKeys>, quench: Quench): Promise<QuenchResult> {
  const { time, steps, every, imaginary, truncate, method, drive, strength } = quench;
  const [origin, originEnergy] = await originOf(run, quench);
  const start = startOf(origin, quench);
  const mpoOf = (terms: readonly Product[]): Mpo => Mpo.fromProducts("quench", start.chain, terms);
  const constant = drive ? undefined : mpoOf(quench.terms);
  const hamiltonianAt = (now: number): Mpo => constant ?? mpoOf(termsAt(drive as DrivenTerms, now));
  const [step, table] = [time / steps, new DriveStringTable(start.chain)];
  const stepping: Stepping = {
    hamiltonian:
      constant ?? ((now) => jordanOfTerms("quench", table, termsAt(drive as DrivenTerms, now))),
    integrator: integrators[method],
    isImaginary: imaginary,
    truncate,
    steps,
    stepAfter: (done) => [
      imaginary ? { re: -step, im: 0 } : { re: 0, im: -step },
      done * step,
      (done + 1) * step,
    ],
  };
  const { settings, saved } = await checkpointOf(run, quench, originEnergy);
  announce(run, STAGE, hamiltonianAt(0), saved?.progress.step ?? 0);
  const norm = start.norm();
  const progress: QuenchCheckpoint = saved
    ? { ...saved.progress, settings }
    : {
        ...{ settings, step: 0, logNorm: Math.log(norm), discardedWeight: 0, frames: [] },
        warnings: await stepWarnings(run, stepping, start, {
          ...strength,
          recurs: method.startsWith("tebd"),
        }),
      };
  const { frames, warnings = [] } = progress;
  const now = (): number => timeAfter(progress.step, quench);
  // A shorter run measured its last step, which `every` would have skipped.
  if (progress.step % every !== 0 && frames.at(-1)?.time === now()) frames.pop();
  const see = (state: Mps): void => {
    const [{ logNorm, discardedWeight }, at] = [progress, now()];
    if (frames.at(-1)?.time === at) return;
    const [energy, maxDim] = [state.expect(hamiltonianAt(at)).re, largestBond(tensorsOf(state))];
    const echo =
      run.measure.echo && scaled(start.overlap(state), 1 / norm ** (progress.step > 0 ? 1 : 2));
    const frame = {
      ...{ time: at, energy, maxDim, discardedWeight, logNorm },
      ...(echo && { echo, rate: Math.max(0, (-2 * Math.log(modulus(echo))) / state.length) }),
      ...measureProfiles(state, run),
    };
    frames.push(frame);
    run.onFrame?.(frame);
    run.print?.(row(frame));
  };
  const state = saved?.state ?? start;
  if (progress.step === 0 || progress.step === steps) see(state);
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
