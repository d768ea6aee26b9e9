/**
 * The Hamiltonian of a pair of sites, with the legs (left, site, next, right). Besides those of the
 * two flanks, it has the terms across the middle bond, sorted by the edges that they reach.
 */
import { scope } from "@unitensor/core-tensor";
import type { UniTensor } from "../../tensor/unitensor.js";
import type { End } from "../environments.js";
import { evaluate, Formula } from "../formula.js";
import { disposeAll } from "../ownership.js";
import { type Narrowed, narrowed, usedChannels } from "./channels.js";
import { type Flank, mixChannels } from "./flank.js";
import { mirrored } from "./mirror.js";
import { identityOn, isZero, type SiteOperator } from "./site-operator.js";

export const PAIR: readonly string[] = ["left", "site", "next", "right"];
const BOTH = ["site", "s", "next", "t"];
const state = ["a", "s", "t", "b"];
const [left, right] = [
  ["left", "u", "a"],
  ["b", "w", "right"],
];
const [first, second] = [
  ["u", "site", "s", "v"],
  ["v", "next", "t", "w"],
];

const beside = new Formula({ first: ["site", "s"], second: ["next", "t"] }, BOTH);
const joinLocal = new Formula({ first: first.slice(1), second: second.slice(0, -1) }, BOTH);
const joinFromLeft = new Formula({ first, second: second.slice(0, -1) }, ["u", ...BOTH]);
const joinFromRight = new Formula({ first: first.slice(1), second }, [...BOTH, "w"]);
export const applyLocal: Formula<"operator" | "state"> = new Formula(
  { operator: BOTH, state: ["left", "s", "t", "right"] },
  PAIR,
);
const applyFromEdge = mirrored(
  { edge: left, state: ["a", "s", "t", "right"], operator: ["u", ...BOTH] },
  PAIR,
);
const oneByOne = new Formula({ left, state, first, second, right }, PAIR);
const bothAtOnce = new Formula({ left, state, first, second, right }, PAIR, [
  [
    ["left", "state"],
    ["first", "second"],
  ],
  "right",
]);
const join = new Formula({ first: ["left", "site", "k"], second: ["k", "next", "right"] }, PAIR);

export function joinSites(first: UniTensor, second: UniTensor): UniTensor {
  return join.contract({ first, second });
}

/** The terms that reach both edges, with the channels of each that they use. */
interface Through {
  readonly channels: Readonly<Record<End, readonly number[]>>;
  readonly first: UniTensor;
  readonly second: UniTensor;
}

export interface PairOperator {
  /** The terms on these two sites alone. */
  readonly local?: UniTensor;
  readonly from: Readonly<Record<End, Narrowed | undefined>>;
  readonly through?: Through;
}

function throughOf(a?: UniTensor, b?: UniTensor): Through | undefined {
  if (a === undefined || b === undefined) return undefined;
  const goOn = new Set(usedChannels(b, "left"));
  const middle = usedChannels(a, "right").filter((channel) => goOn.has(channel));
  if (middle.length === 0) return undefined;
  const [first, second]: UniTensor[] = [a.slice({ right: middle }), b.slice({ left: middle })];
  const channels = { left: usedChannels(first, "left"), right: usedChannels(second, "right") };
  return {
    channels,
    first: first.slice({ left: channels.left }),
    second: second.slice({ right: channels.right }),
  };
}

/** The terms on two sites alone. The operators are on the CPU, as are the MPO's `tensors` there. */
export function localTerms(
  [a, b]: readonly SiteOperator[],
  tensors: readonly UniTensor[],
): UniTensor | undefined {
  return evaluate(
    joinLocal.of({ first: a.starting, second: b.ending }),
    beside.of({ first: a.onSite, second: a.onSite && identityOn(tensors[1]) }),
    beside.of({ first: b.onSite && identityOn(tensors[0]), second: b.onSite }),
  );
}

/** Its arguments are those of `localTerms`. */
export function pairOperator(
  [a, b]: readonly SiteOperator[],
  tensors: readonly UniTensor[],
): PairOperator {
  const narrow = (operator: UniTensor | undefined, leg: string): Narrowed | undefined =>
    operator === undefined || isZero(operator) ? undefined : narrowed(operator, leg);
  return scope(() => ({
    local: localTerms([a, b], tensors),
    from: {
      left: narrow(evaluate(joinFromLeft.of({ first: a.passing, second: b.ending })), "u"),
      right: narrow(evaluate(joinFromRight.of({ first: a.starting, second: b.passing })), "w"),
    },
    through: throughOf(a.passing, b.passing),
  }));
}

/** Multiplies by a Hamiltonian. It holds tensors, and so belongs in a `using`. */
export interface Multiplier extends Disposable {
  apply(state: UniTensor): UniTensor;
}

export function pairMultiplier(
  flanks: Readonly<Record<End, Flank>>,
  { local, from, through }: PairOperator,
): Multiplier {
  const [onLeft, onRight] = (["left", "right"] as const).map((end) => {
    const { open } = flanks[end].edge;
    const channels = through?.channels[end];
    return {
      mixed: evaluate(mixChannels.of({ edge: open, mixer: from[end]?.mixer })),
      picked:
        open && channels && channels.length < open.shape[1]
          ? open.slice({ [open.labels[1]]: channels })
          : undefined,
    };
  });
  const [leftOpen, rightOpen] = [flanks.left.edge.open, flanks.right.edge.open];
  // Joining the two operators saves a pass over the largest tensor, for d / 2 times their arithmetic.
  const applyThrough = through && through.first.shape[1] <= 3 ? bothAtOnce : oneByOne;
  return {
    apply: (state: UniTensor): UniTensor =>
      evaluate(
        flanks.left.inner(state),
        flanks.right.inner(state),
        applyLocal.of({ operator: local, state }),
        applyFromEdge.left.of({
          edge: onLeft.mixed ?? leftOpen,
          state,
          operator: from.left?.operator,
        }),
        applyFromEdge.right.of({
          edge: onRight.mixed ?? rightOpen,
          state,
          operator: from.right?.operator,
        }),
        applyThrough.of({
          left: onLeft.picked ?? leftOpen,
          state,
          first: through?.first,
          second: through?.second,
          right: onRight.picked ?? rightOpen,
        }),
      ) ?? state.scale(0),
    [Symbol.dispose]: () => disposeAll([onLeft, onRight]),
  };
}
