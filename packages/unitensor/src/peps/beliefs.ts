/**
 * The start of CTMRG for one layer, by belief propagation. Its messages agree on one state of an ordered phase, in any gauge
 * of the tensors. Fixed vectors may favour another state on each side, and leave a domain wall or a sum of states.
 */
import { NumericalError, random, scope, tensor } from "@unitensor/core-tensor";
import { contract, inner, UniTensor } from "../index.js";
import { type Boundary, heldBy, type Place, productBoundary, type Tiling } from "./boundary.js";
import { legOn, moved } from "./cell.js";
import { pause } from "./checks.js";
import { isAlternatingSum } from "./convergence.js";
import { converge, type Settings } from "./fixed-point.js";
import { logZOf } from "./patch.js";
import { IN_FLOAT64, normalised, release } from "./tensors.js";

const [MAX_SWEEPS, TOLERANCE] = [80, 1e-5];
const [MAX_BASIS_STATES, RANDOM_GUESSES] = [8, 3];
/** Fixed points whose estimates of ln Z are closer are taken for images of each other under a symmetry. */
const SAME_PHASE = 1e-8;
const TRIAL = { tolerance: 1e-7, maxIterations: 60 };
const ROUGH = 1e-4;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** The weight of state k in the first message at place i. */
type Guess = (k: number, i: number) => number;

/** Different at each place, so that it has no symmetry but that of the charges. */
const uneven: Guess = (k, i) => (k + 2) ** -(1 + ((i * GOLDEN) % 1));

function guessesFor({ tensors, places }: Tiling): Guess[] {
  const dim = Math.max(...tensors.flatMap(({ shape }) => shape));
  const drawn = scope(
    () =>
      random
        .normal([RANDOM_GUESSES, places.length, dim], { seed: 0, ...IN_FLOAT64 })
        .toArray() as number[][][],
  );
  return [
    uneven,
    (k, i) => (-1) ** k * uneven(k, i),
    ...Array.from(
      { length: Math.min(dim, MAX_BASIS_STATES) },
      (_, state): Guess =>
        (k, i) =>
          Number(k === state) + uneven(k, i) / 10,
    ),
    ...drawn.map(
      (weights): Guess =>
        (k, i) =>
          weights[i][k],
    ),
  ];
}

function firstMessage(
  tiling: Tiling,
  { side, at }: Place,
  weightOf: (k: number) => number,
): UniTensor {
  const leg = tiling.tensor(at).bond(legOn(side)).flip();
  const weights = Array.from({ length: leg.dim }, (_, k) =>
    leg.chargeAt(k).some(Boolean) ? 0 : weightOf(k),
  );
  return normalised(
    UniTensor.from(tensor(weights, IN_FLOAT64), { labels: ["inner"], bonds: [leg] }),
  );
}

/** What the neighbour on a side passes on from its three other sides. Half of the old message stays, which damps oscillations. */
function nextMessage(
  tiling: Tiling,
  messages: readonly UniTensor[],
  { side, at }: Place,
): UniTensor {
  const [from, old] = [moved(at, side), messages[tiling.index(side, at)]];
  const passed = [side - 1, side, side + 1]
    .reduce(
      (own, other) =>
        contract(own, messages[tiling.index(other, from)].relabel({ inner: legOn(other) })),
      tiling.tensor(from),
    )
    .relabel({ [legOn(side + 2)]: "inner" });
  const overlap = inner(passed, old);
  const { re, im } = overlap.complexItem();
  const size = Math.hypot(re, im) * passed.norm().item();
  return size > 0 ? normalised(passed.scale(overlap).div(size).add(old)) : old.detach();
}

function propagated(tiling: Tiling, guess: Guess): { boundary: Boundary; converged: boolean } {
  const { places } = tiling;
  const messages = scope(() =>
    places.map((place, i) => firstMessage(tiling, place, (k) => guess(k, i))),
  );
  let change = Infinity;
  for (let sweep = 0; sweep < MAX_SWEEPS && change > TOLERANCE; sweep++) {
    change = 0;
    for (const [i, place] of places.entries()) {
      using old = messages[i];
      messages[i] = scope(() => nextMessage(tiling, messages, place));
      change = Math.max(
        change,
        scope(() => messages[i].sub(old).norm().item()),
      );
    }
  }
  const boundary = productBoundary(tiling, ({ side, at }) => messages[tiling.index(side, at)]);
  release(messages);
  return { boundary, converged: change <= TOLERANCE };
}

/** A boundary for each phase that the messages settle in. There is always one, even if they do not settle. */
async function phasesOf(op: string, tiling: Tiling, signal?: AbortSignal): Promise<Boundary[]> {
  const found: { boundary: Boundary; logZ: number }[] = [];
  for (const guess of guessesFor(tiling)) {
    await pause(op, signal);
    const { boundary, converged } = propagated(tiling, guess);
    const logZ = logZOf(tiling, boundary);
    const isNew =
      converged &&
      Number.isFinite(logZ) &&
      !found.some((own) => Math.abs(own.logZ - logZ) < SAME_PHASE);
    if (found.length === 0 || isNew) found.push({ boundary, logZ });
    else release(heldBy(boundary));
  }
  return found.map(({ boundary }) => boundary);
}

/** CTMRG would stay in a metastable phase. So where there are several, a short run from each shows which has the largest Z. */
export async function startingBoundary(
  op: string,
  tiling: Tiling,
  { truncate, signal }: Settings,
): Promise<Boundary> {
  const phases = await phasesOf(op, tiling, signal);
  const values: number[] = [];
  for (const start of phases.length > 1 ? phases : []) {
    const trial = await converge(op, tiling, start, { truncate, signal, ...TRIAL }).catch(
      (error) => {
        if (!(error instanceof NumericalError)) throw error;
      },
    );
    const isSound =
      trial &&
      !isAlternatingSum(
        tiling,
        trial.boundary,
        trial.discardedWeight,
        Math.min(trial.change, ROUGH),
      );
    values.push(isSound ? logZOf(tiling, trial.boundary) : -Infinity);
    if (trial) release(heldBy(trial.boundary));
  }
  const [best] = phases.splice(Math.max(0, values.indexOf(Math.max(...values))), 1);
  release(phases.flatMap(heldBy));
  return best;
}
