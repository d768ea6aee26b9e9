/**
 * Turns operator strings into the channels and transitions of an MPO. Strings that cross a bond
 * share a channel if they begin alike or end alike, and a smallest vertex cover picks the fewest
 * channels: see Ren, Li, Jiang and Shuai, J. Chem. Phys. 153, 084118 (2020).
 */
import type { Complex } from "@unitensor/core-tensor";
import { addCharges, type Charge, compareLists, zeroCharge } from "../../symmetry.js";
import type { Chain } from "./chain.js";
import { ONE } from "./complex.js";
import type { LocalOperator, OperatorString, Summand } from "./strings.js";
import { coverOnLeft } from "./vertex-cover.js";

/** One state of an MPO bond. */
export interface Channel {
  readonly charge: Charge;
}

export interface Transition {
  readonly from: Channel;
  readonly to: Channel;
  readonly operator: LocalOperator;
  readonly coefficient: Complex;
}

/** One site of an MPO. */
export interface Layer {
  readonly left: readonly Channel[];
  readonly right: readonly Channel[];
  readonly transitions: readonly Transition[];
}

/** What a channel still has to apply. */
interface Pending extends Summand {
  readonly channel: Channel;
}

/** A channel followed by an operator on the current site, with all that is to follow those. */
interface Beginning {
  readonly from: Channel;
  readonly operator: LocalOperator;
  readonly endings: Summand[];
}

function append<Key, Value>(map: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = map.get(key);
  if (list) list.push(value);
  else map.set(key, [value]);
}

/** Takes the strings one site on. Those that end there go to `done`. */
function advance(
  chain: Chain,
  site: number,
  pending: readonly Pending[],
  identity: LocalOperator,
  done: Channel,
): { transitions: Transition[]; pending: Pending[] } {
  const transitions: Transition[] = [];
  const beginnings = new Map<Channel, Map<LocalOperator, Beginning>>();
  const beginningsOf = new Map<OperatorString, Beginning[]>();
  for (const { channel: from, string, coefficient } of pending) {
    const [operator, ending] =
      string.site === site ? [string.first, string.rest] : [identity, string];
    if (ending === undefined) {
      transitions.push({ from, to: done, operator, coefficient });
      continue;
    }
    const byOperator = beginnings.get(from) ?? new Map<LocalOperator, Beginning>();
    const beginning = byOperator.get(operator) ?? { from, operator, endings: [] };
    beginnings.set(from, byOperator.set(operator, beginning));
    beginning.endings.push({ string: ending, coefficient });
    append(beginningsOf, ending, beginning);
  }

  const shared = coverOnLeft(beginningsOf);
  const channelOfEnding = new Map<OperatorString, Channel>();
  const next: Pending[] = [];
  for (const beginning of [...beginnings.values()].flatMap((byOperator) => [
    ...byOperator.values(),
  ])) {
    const { from, operator, endings } = beginning;
    const charge = addCharges(chain.symmetries, from.charge, operator.charge);
    if (shared.has(beginning)) {
      const to = { charge };
      transitions.push({ from, to, operator, coefficient: ONE });
      for (const ending of endings) next.push({ ...ending, channel: to });
      continue;
    }
    for (const { string, coefficient } of endings) {
      let to = channelOfEnding.get(string);
      if (to === undefined) {
        to = { charge };
        channelOfEnding.set(string, to);
        next.push({ channel: to, string, coefficient: ONE });
      }
      transitions.push({ from, to, operator, coefficient });
    }
  }
  return { transitions, pending: next };
}

/** The layers of the sum. On every inner bond, the first channel waits and the last is finished. */
export function* layersOf(
  chain: Chain,
  summands: readonly Summand[],
  identity: LocalOperator,
): Generator<Layer> {
  const waiting: Channel = { charge: zeroCharge(chain.symmetries) };
  const done: Channel = { ...waiting };
  const starting = new Map<number, Pending[]>();
  for (const summand of summands)
    append(starting, summand.string.site, { ...summand, channel: waiting });

  let left: Channel[] = [waiting];
  let carried: Pending[] = [];
  for (let site = 0; site < chain.length; site++) {
    const { transitions, pending } = advance(
      chain,
      site,
      carried.concat(starting.get(site) ?? []),
      identity,
      done,
    );
    const open = [...new Set(pending.map(({ channel }) => channel))].sort((a, b) =>
      compareLists(a.charge, b.charge),
    );
    const right = site + 1 < chain.length ? [waiting, ...open, done] : [done];
    for (const channel of [waiting, done]) {
      if (left.includes(channel) && right.includes(channel))
        transitions.push({ from: channel, to: channel, operator: identity, coefficient: ONE });
    }
    yield { left, right, transitions };
    left = right;
    carried = pending;
  }
}
