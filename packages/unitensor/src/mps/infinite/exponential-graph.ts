/** The automaton of couplings between pairs of sites that are sums of exponentials, and go on past the last that is listed. */

import type { Complex } from "@unitensor/core-tensor";
import { wrapped } from "../../models/chain.js";
import { exponentialsOf } from "../../models/exponentials.js";
import type { OperatorString, StringTable, Summand } from "../../models/strings.js";
import { times, ZERO } from "../../runtime/complex.js";
import { integersFrom, maxOf } from "../../runtime/lists.js";
import { cached } from "../../runtime/memo.js";
import { type Channel, inOrder, type MpoGraphSite, type Transition } from "../mpo/automaton.js";

/** The couplings that end with one operator on one site of the cell. */
interface Family {
  readonly ending: OperatorString;
  /** By where and how they begin: a string, and the coefficient for each number of whole cells between its two sites. */
  readonly beginnings: Map<string, { string: OperatorString; coefficients: Complex[] }>;
}

function familiesOf(length: number, summands: readonly Summand[]): Family[] | undefined {
  const families = new Map<string, Family>();
  for (const { string, coefficient } of summands) {
    const { site, first, rest: ending } = string;
    if (ending === undefined || ending.rest) return undefined;
    const { beginnings } = cached(
      families,
      `${wrapped(ending.site, length)} ${ending.first.id}`,
      () => ({ ending, beginnings: new Map() }),
    );
    const { coefficients } = cached(beginnings, `${site} ${first.id}`, () => ({
      string,
      coefficients: [],
    }));
    coefficients[Math.floor((ending.site - site - 1) / length)] = coefficient;
  }
  return [...families.values()];
}

/**
 * A `graph` with such couplings added, and the sites within which they fall below rounding. The `table` may be that of a
 * shorter cell, with which they repeat. Nothing if they are no sums of exponentials.
 */
export function withExponentials(
  graph: readonly MpoGraphSite[],
  table: StringTable,
  summands: readonly Summand[],
): { graph: MpoGraphSite[]; reach: number } | undefined {
  const { length } = table.chain;
  const [waiting, done] = [graph[0].left[0], graph[0].left.at(-1) as Channel];
  const families = familiesOf(length, summands);
  if (families === undefined) return undefined;
  const added: Channel[] = [];
  const transitions = Array.from({ length }, (): Transition[] => []);
  let reach = 0;
  for (const { ending, beginnings } of families) {
    const lists = [...beginnings.values()];
    // The listed couplings end within the last cell.
    const cells = integersFrom(0, maxOf(lists.map(({ coefficients }) => coefficients.length)) - 2);
    const sum = exponentialsOf(
      lists.map(({ coefficients }) => cells.map((n) => coefficients[n] ?? ZERO)),
    );
    if (sum === undefined) return undefined;
    reach = Math.max(reach, (sum.reach + 1) * length);
    const channels = sum.end.map(() => ({ charge: lists[0].string.first.charge }));
    added.push(...channels);
    for (const [a, channel] of channels.entries()) {
      for (const [k, { string }] of lists.entries())
        transitions[string.site].push({
          from: waiting,
          to: channel,
          operator: string.first,
          coefficient: sum.starts[k][a],
        });
      for (const [site, own] of transitions.entries()) {
        const { operator, weight } = table.filler(site, ending.isOdd);
        if (site !== wrapped(ending.site, length))
          own.push({ from: channel, to: channel, operator, coefficient: weight });
        else
          own.push(
            { from: channel, to: done, operator: ending.first, coefficient: sum.end[a] },
            ...channels.map((to, b) => ({
              from: channel,
              to,
              operator,
              coefficient: times(weight, sum.step[a][b]),
            })),
          );
      }
    }
  }
  const bonds = graph.map(({ left }) => inOrder(waiting, [...left.slice(1, -1), ...added], done));
  return {
    graph: graph.map((own, site) => ({
      left: bonds[site],
      right: bonds[(site + 1) % graph.length],
      transitions: [...own.transitions, ...transitions[site % length]],
    })),
    reach,
  };
}
