/** L-BFGS on the tensors of a state, in rounds, each of which begins with a new preconditioner. */
import { real, scope, type Tensor } from "@unitensor/core-tensor";
import { inner, lbfgs, type UniTensor } from "../index.js";
import { onLegs, preconditionersOf } from "./metric.js";
import { type Evaluation, normOfAll, type Objective } from "./objective.js";
import type { Peps } from "./peps.js";
import { symmetrised } from "./square-symmetry.js";
import { changeOf, normalised, release } from "./tensors.js";

/** Where an iteration of L-BFGS has ended. */
export interface IpepsStep {
  /** From 1 up. */
  readonly iteration: number;
  /** Per site, in the environment of the optimisation. */
  readonly energy: number;
  readonly energyChange: number;
  readonly gradientNorm: number;
  /** That of the environment. */
  readonly discardedWeight: number;
  readonly seconds: number;
}

export interface Settings {
  /** The unit of the objective, and of the `tolerance`. */
  readonly scale: number;
  readonly tolerance: number;
  readonly maxIterations: number;
  readonly onStep?: (step: IpepsStep & { readonly state: Peps }) => unknown;
}

export interface Minimum {
  readonly state: Peps;
  readonly energy: number;
  readonly stop: "converged" | "maxIterations" | "stagnated";
  readonly steps: readonly IpepsStep[];
}

const ROUND = 30;
/** A smaller one converges faster, but more often to a higher minimum. */
const METRIC_FLOOR = 1e-2;
/** The iterations over which the energy must have stopped falling. A gradient that is not small may be on a plateau, and needs more. */
const [WINDOW, LONG_WINDOW] = [10, 40];
/** The iterations without a lower energy after which it stops. Near a jump of the energy, the gradient alone may lead in circles. */
const PATIENCE = 100;
/** A gradient below the first has vanished, and one above the second should not stall. */
const [VANISHING, LARGE] = [1e-7, 1e-3];
const FIRST_GRADIENT = 1e-2;
/** The first step of a round, relative to the preconditioned gradient, and its limit. */
const [FIRST_STEP, LONGEST_FIRST_STEP] = [0.25, 0.1];
/** The most that the energy jumps where two singular values trade places at the truncation. */
const JUMP = 1e-4;

/** A state that the line search has tried. `smoothed` is its energy without the jumps on the way to it, up to a constant. */
interface Point extends Evaluation {
  readonly tensors: readonly UniTensor[];
  readonly smoothed: number;
}

const tensorsIn = ({ tensors, gradients }: Point): UniTensor[] => [...tensors, ...gradients];

/** Σ Re ⟨a|b⟩ */
const dot = (a: readonly UniTensor[], b: readonly UniTensor[]): Tensor =>
  a.map((own, i): Tensor => real(inner(own, b[i]))).reduce((x, y) => x.add(y));

/** A line search would stall at a jump. So a change of the energy that the gradients nearly explain is taken from those. */
function pointAfter(old: Point, tensors: readonly UniTensor[], found: Evaluation): Point {
  const explained = scope(() => {
    const step = tensors.map((own, i) => own.sub(old.tensors[i]));
    return (dot(old.gradients, step).item() + dot(found.gradients, step).item()) / 2;
  });
  const change = found.value - old.value;
  return {
    ...found,
    tensors,
    smoothed: old.smoothed + (Math.abs(change - explained) < JUMP ? explained : change),
  };
}

class Descent {
  readonly steps: IpepsStep[] = [];
  state: Peps;
  value = 0;
  gradientNorm = FIRST_GRADIENT;
  readonly #objective: Objective;
  readonly #settings: Settings;
  /** The smoothed energies of the start and of each step. */
  readonly #history = [0];
  #clock = performance.now();

  constructor(objective: Objective, start: Peps, settings: Settings) {
    this.#objective = objective;
    this.#settings = settings;
    this.state = tidied(start, start.tensors);
  }

  get hasSettled(): boolean {
    const [{ tolerance }, history] = [this.#settings, this.#history];
    const window = this.gradientNorm ** 2 < tolerance / 100 ? WINDOW : LONG_WINDOW;
    const energies = this.steps.map(({ energy }) => energy);
    const lowest = energies.reduce((best, own, k) => (own < energies[best] ? k : best), 0);
    return (
      this.gradientNorm <= VANISHING ||
      (history.at(-1 - window) ?? Infinity) - history[history.length - 1] < tolerance ||
      energies.length - lowest > PATIENCE
    );
  }

  /** The present state, as accurately as its own gradient needs. */
  async evaluate(): Promise<Evaluation | undefined> {
    const expected = Math.max(this.gradientNorm, VANISHING);
    const found = await this.#objective.at(this.state, expected);
    if (found === undefined) return undefined;
    [this.value, this.gradientNorm] = [found.value, normOfAll(found.gradients)];
    if (Math.max(this.gradientNorm, VANISHING) > expected / 3) return found;
    release(found.gradients);
    return await this.evaluate();
  }

  /** Varies B in A + P B, with P scaled so that a step of length 1 is about right. It takes over the evaluation. */
  async round(first: Evaluation): Promise<void> {
    using origin = this.state.with(this.state.tensors);
    const maps = scope(() => {
      const own = preconditionersOf(origin, this.#objective.fixedPoint.boundary, METRIC_FLOOR);
      const length = normOfAll(own.map((map, i) => onLegs(map, first.gradients[i])));
      return own.map((map) => map.scale(Math.min(FIRST_STEP * length, LONGEST_FIRST_STEP)));
    });
    const tensorsAt = (offsets: readonly UniTensor[]): UniTensor[] =>
      scope(() => offsets.map((own, i) => origin.tensors[i].add(onLegs(maps[i], own))));
    const smoothed = this.#history[this.steps.length];
    let accepted: Point = { ...first, tensors: origin.with(origin.tensors).tensors, smoothed };
    let trials: Point[] | undefined;

    const smoothedAt = async (...offsets: UniTensor[]): Promise<Tensor> => {
      const tensors = tensorsAt(offsets);
      const trial = origin.with(tensors);
      const found = trials && (await this.#objective.at(trial, this.gradientNorm));
      const point = found
        ? pointAfter(accepted, trial.tensors, found)
        : { ...accepted, smoothed: trials ? Infinity : smoothed };
      if (found) trials?.push(point);
      else trial.dispose();
      trials ??= [];
      const output = scope(() => dot(point.gradients, tensors.map(changeOf)).add(point.smoothed));
      release(tensors);
      return output;
    };
    const zeros = origin.tensors.map((own) => own.scale(0));
    const { parameters } = await lbfgs(smoothedAt, zeros, {
      tolerance: 0,
      maxIterations: Math.min(ROUND, this.#settings.maxIterations - this.steps.length),
      history: ROUND,
      onStep: async ({ value }) => {
        const tried = [accepted, ...(trials?.splice(0) ?? [])];
        accepted = tried.findLast((own) => own.smoothed === value) as Point;
        release(tried.filter((own) => own !== accepted).flatMap(tensorsIn));
        await this.#note(accepted);
        return !this.hasSettled;
      },
    });
    release([
      ...parameters,
      ...zeros,
      ...maps,
      ...[accepted, ...(trials ?? [])].flatMap(tensorsIn),
    ]);
  }

  async #note({ tensors, value, gradients, smoothed }: Point): Promise<void> {
    const { scale, onStep } = this.#settings;
    const energyChange = (value - this.value) * scale;
    using old = this.state;
    [this.state, this.value, this.gradientNorm] = [
      tidied(old, tensors),
      value,
      normOfAll(gradients),
    ];
    const step = {
      iteration: this.steps.length + 1,
      energy: value * scale,
      energyChange,
      gradientNorm: this.gradientNorm * scale,
      discardedWeight: this.#objective.fixedPoint.discardedWeight,
      seconds: (performance.now() - this.#clock) / 1000,
    };
    this.#clock = performance.now();
    this.steps.push(step);
    this.#history.push(smoothed);
    await onStep?.({ ...step, state: this.state.with(this.state.tensors) });
  }
}

/** With tensors of norm 1, which have exactly the symmetry. */
const tidied = (like: Peps, tensors: readonly UniTensor[]): Peps =>
  scope(() => like.with(tensors.map((own) => normalised(like.symmetry ? symmetrised(own) : own))));

export async function minimise(
  objective: Objective,
  start: Peps,
  settings: Settings,
): Promise<Minimum> {
  const descent = new Descent(objective, start, settings);
  const { steps } = descent;
  const ending = (stop: Minimum["stop"]): Minimum => ({
    state: descent.state,
    energy: descent.value * settings.scale,
    stop,
    steps,
  });
  for (;;) {
    const [before, first] = [steps.length, await descent.evaluate()];
    if (descent.gradientNorm <= VANISHING) return ending("converged");
    if (before >= settings.maxIterations) return ending("maxIterations");
    if (first) await descent.round(first);
    if (steps.length === before || descent.hasSettled)
      return ending(descent.gradientNorm > LARGE ? "stagnated" : "converged");
  }
}
