/** The keys that say how far a state evolves in time, and in what steps. */

import { type Parsed, positive, whole } from "../file/fields.js";
import type { Source } from "../file/source.js";

const MAX_STEPS = 1_000_000;

export const timeFields = {
  time: positive,
  step: positive.optional(),
  steps: whole(1).optional(),
  every: whole(1).prefault(1).describe("The steps between measurements."),
};

/** The number of steps that the value of a `key` asks for. */
export function stepsOf(
  source: Source,
  key: string,
  { time, step, steps }: Partial<Parsed<typeof timeFields>> & { readonly time: number },
): number | undefined {
  const refuse = (own: string, why: string): undefined => source.complain([key, own], why);
  if ((step === undefined) === (steps === undefined))
    return refuse("step", `${key} has either a step, or a number of steps. Give one of them.`);
  const count = steps ?? Math.round(time / (step as number));
  if (step !== undefined && Math.abs(count * step - time) > 1e-9 * time)
    return refuse(
      "step",
      `the time ${time} is no whole number of steps of ${step}. Change one of them, or give steps.`,
    );
  if (count <= MAX_STEPS) return count;
  return refuse("time", `these are ${count} steps, but an evolution has at most ${MAX_STEPS}.`);
}

/** The time after some steps, without the rounding errors of their sum. */
export const timeAfter = (
  done: number,
  { time, steps }: Record<"time" | "steps", number>,
): number => Number(((time * done) / steps).toPrecision(13));
