/**
 * Turns operator strings into the channels and transitions of an MPO. Strings that cross a bond
 * share a channel if they begin alike or end alike, and a smallest vertex cover picks the fewest
 * channels: see Ren, Li, Jiang and Shuai, J. Chem. Phys. 153, 084118 (2020). Where the coefficients
 * between beginnings and endings have a lower rank than that, a few beginnings carry the others.
 */
import type { Complex } from "@unitensor/core-tensor";
import type { LocalOperator, OperatorString, StringTable, Summand } from "../../models/strings.js";
import { modulus, ONE, times } from "../../runtime/complex.js";
import { cached } from "../../runtime/memo.js";
import { addCharges, type Charge, compareLists, zeroCharge } from "../../symmetry/symmetry.js";
import { interpolativeDecomposition } from "./interpolative.js";
import { componentsOf, coverOnLeft } from "./vertex-cover.js";

/** One state of an MPO bond, or with SU(2) one multiplet. */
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
export interface MpoGraphSite {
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
  readonly charge: Charge;
  readonly endings: Summand[];
}

interface Frontier {
  readonly transitions: Transition[];
  readonly pending: Pending[];
}

/** The error that a coefficient may take on for smaller bonds. */
export const DEFAULT_TOLERANCE = 1e-13;
/** Past this many entries, a matrix of coefficients is not searched for a lower rank. */
const MAX_ENTRIES = 2 ** 22;

/** A new channel that applies the endings of one beginning. */
function carry({ charge, endings }: Beginning, { pending }: Frontier): Channel {
  const channel = { charge };
  for (const ending of endings) pending.push({ ...ending, channel });
  return channel;
}

/** Gives a channel to each beginning in the cover, and to each ending that the others have. */
function byCover(
  group: readonly Beginning[],
  cover: ReadonlySet<Beginning>,
  frontier: Frontier,
): void {
  const channelOfEnding = new Map<OperatorString, Channel>();
  for (const beginning of group) {
    const { from, operator, endings } = beginning;
    if (cover.has(beginning)) {
      const to = carry(beginning, frontier);
      frontier.transitions.push({ from, to, operator, coefficient: ONE });
      continue;
    }
    for (const { string, coefficient } of endings) {
      const to = cached(channelOfEnding, string, () =>
        carry({ ...beginning, endings: [{ string, coefficient: ONE }] }, frontier),
      );
      frontier.transitions.push({ from, to, operator, coefficient });
    }
  }
}

/** Gives channels only to the pivots of an interpolative decomposition. False, with nothing done, if the cover needs no more. */
function byRank(
  group: readonly Beginning[],
  cover: ReadonlySet<Beginning>,
  tolerance: number,
  frontier: Frontier,
): boolean {
  const endingsOf = (beginnings: readonly Beginning[]): Set<OperatorString> =>
    new Set(beginnings.flatMap(({ endings }) => endings.map(({ string }) => string)));
  const outside = group.filter((beginning) => !cover.has(beginning));
  const coverSize = group.length - outside.length + endingsOf(outside).size;
  if (coverSize < 2) return false;
  const columns = new Map(Array.from(endingsOf(group), (string, column) => [string, column]));
  if (group.length * columns.size > MAX_ENTRIES) return false;
  const rows = group.map(({ endings }) => {
    const row = new Float64Array(2 * columns.size);
    for (const { string, coefficient } of endings) {
      const at = 2 * (columns.get(string) as number);
      row[at] += coefficient.re;
      row[at + 1] += coefficient.im;
    }
    return row;
  });
  const decomposition = interpolativeDecomposition(rows, coverSize - 1, tolerance);
  if (decomposition === undefined) return false;
  const channels = decomposition.pivots.map((row) => carry(group[row], frontier));
  group.forEach(({ from, operator }, row) => {
    decomposition.weights[row].forEach((coefficient, k) => {
      if (modulus(coefficient) > 0)
        frontier.transitions.push({ from, to: channels[k], operator, coefficient });
    });
  });
  return true;
}

/** Takes a string one site on: its operator there with the coefficient, and what is left of it. */
export function stepOf(
  table: StringTable,
  site: number,
  { string, coefficient }: Summand,
): { operator: LocalOperator; coefficient: Complex; ending: OperatorString | undefined } {
  if (string.site === site) return { operator: string.first, coefficient, ending: string.rest };
  const { operator, weight } = table.filler(site, string.isOdd);
  return { operator, coefficient: times(coefficient, weight), ending: string };
}

/** Takes the strings one site on. Those that end there go to `done`. */
function advance(
  table: StringTable,
  site: number,
  pending: readonly Pending[],
  done: Channel,
  tolerance: number,
): Frontier {
  const frontier: Frontier = { transitions: [], pending: [] };
  const beginnings = new Map<Channel, Map<LocalOperator, Beginning>>();
  const beginningsOf = new Map<OperatorString, Beginning[]>();
  for (const summand of pending) {
    const from = summand.channel;
    const { operator, coefficient, ending } = stepOf(table, site, summand);
    if (ending === undefined) {
      frontier.transitions.push({ from, to: done, operator, coefficient });
      continue;
    }
    const byOperator = cached(beginnings, from, () => new Map<LocalOperator, Beginning>());
    const beginning = cached(byOperator, operator, () => {
      const charge = addCharges(table.chain.symmetries, from.charge, operator.charge);
      return { from, operator, charge, endings: [] };
    });
    beginning.endings.push({ string: ending, coefficient });
    cached(beginningsOf, ending, () => []).push(beginning);
  }
  const cover = coverOnLeft(beginningsOf);
  for (const group of componentsOf(beginningsOf))
    if (!byRank(group, cover, tolerance, frontier)) byCover(group, cover, frontier);
  return frontier;
}

/** The channels of a bond: the first waits for a term to begin, and the last has seen it end. */
export function inOrder(waiting: Channel, open: Iterable<Channel>, done: Channel): Channel[] {
  return [waiting, ...[...new Set(open)].sort((a, b) => compareLists(a.charge, b.charge)), done];
}

/** The transition by which a channel passes a site unchanged. */
export function idle(table: StringTable, site: number, channel: Channel): Transition {
  const { operator } = table.filler(site, false);
  return { from: channel, to: channel, operator, coefficient: ONE };
}

/** The graph of a sum whose strings have the given charge. */
export function* mpoGraph(
  table: StringTable,
  summands: readonly Summand[],
  charge: Charge,
  tolerance: number,
): Generator<MpoGraphSite> {
  const { chain } = table;
  const waiting: Channel = { charge: zeroCharge(chain.symmetries) };
  const done: Channel = { charge };
  const starting = new Map<number, Pending[]>();
  for (const { string, coefficient } of summands) {
    const first = string.isOdd ? 0 : string.site;
    cached(starting, first, () => []).push({ string, coefficient, channel: waiting });
  }

  let left: Channel[] = [waiting];
  let carried: Pending[] = [];
  for (let site = 0; site < chain.length; site++) {
    const all = carried.concat(starting.get(site) ?? []);
    const { transitions, pending } = advance(table, site, all, done, tolerance);
    const open = pending.map(({ channel }) => channel);
    const right = site + 1 < chain.length ? inOrder(waiting, open, done) : [done];
    for (const channel of [waiting, done])
      if (left.includes(channel) && right.includes(channel))
        transitions.push(idle(table, site, channel));
    yield { left, right, transitions };
    left = right;
    carried = pending;
  }
}
