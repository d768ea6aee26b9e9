/** A step that meets the strong Wolfe conditions: Nocedal and Wright, Numerical Optimization, section 3.5. */

/** A function and its slope at some length of a step. */
export interface Trial extends Disposable {
  readonly length: number;
  readonly value: number;
  readonly slope: number;
}

/** The share of the promised fall that a step must reach, and that of the slope which it may leave. */
const [FALL_SHARE, SLOPE_SHARE] = [1e-4, 0.9];
const MAX_TRIALS = 30;
const GROWTH = 4;
/** The share of an interval that a trial stays away from its ends. */
const MARGIN = 0.1;

/** The minimum of the cubic through two trials, well between them. */
function between(a: Trial, b: Trial): number {
  const width = b.length - a.length;
  const bend = a.slope + b.slope - (3 * (b.value - a.value)) / width;
  const root = Math.sign(width) * Math.sqrt(bend * bend - a.slope * b.slope);
  const share = 1 - (b.slope + root - bend) / (b.slope - a.slope + 2 * root);
  return (
    a.length +
    width * (Number.isFinite(share) ? Math.min(Math.max(share, MARGIN), 1 - MARGIN) : 0.5)
  );
}

/**
 * The best of the trials, from one of the length `first` on, or nothing if none lies below the `start`. It releases the others.
 * Values that differ by less than `noise` are told apart by their slopes.
 */
export async function searchLine<Own extends Trial>(
  start: Omit<Trial, keyof Disposable>,
  first: number,
  noise: number,
  trialAt: (length: number) => Promise<Own>,
): Promise<Own | undefined> {
  let [best, low, high]: [Own | undefined, Trial, Trial | undefined] = [
    undefined,
    start as Trial,
    undefined,
  ];
  try {
    for (let count = 0, length = first; count < MAX_TRIALS; count++) {
      const trial = await trialAt(length);
      const bound = Math.min(low.value, start.value + FALL_SHARE * length * start.slope) + noise;
      if (trial.value <= bound && Number.isFinite(trial.value + trial.slope)) {
        best?.[Symbol.dispose]();
        best = trial;
        if (Math.abs(trial.slope) <= -SLOPE_SHARE * start.slope) return best;
        if (trial.slope * (length - low.length) > 0) high = low;
        low = trial;
      } else {
        trial[Symbol.dispose]();
        high = trial;
      }
      length = high ? between(low, high) : GROWTH * length;
    }
    if (best && best.value < start.value) return best;
  } catch (error) {
    best?.[Symbol.dispose]();
    throw error;
  }
  best?.[Symbol.dispose]();
  return undefined;
}
