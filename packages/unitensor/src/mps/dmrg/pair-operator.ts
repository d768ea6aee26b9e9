/**
 * The Hamiltonian of a pair of sites, with the legs (left, site, next, right).
 *
 * The plain way multiplies by every channel of both environments. But most terms lie wholly on one
 * side of the middle bond, and those of each side add up to one matrix, which costs as much as `d`
 * channels. Only the terms across that bond need their channels, and none if they join neighbours.
 */
import { cpu, scope, zeros } from "@unitensor/core-tensor";
import { Bond, plainBond } from "../../bond.js";
import { Network } from "../../network.js";
import { UniTensor } from "../../unitensor.js";
import type { Crossings } from "../model/automaton.js";
import { hamiltonianTimes, type Product, type Window } from "./effective.js";

const PAIR = ["left", "site", "next", "right"];

const sumLeft = new Network({
  tensors: { edge: ["left", "u", "a"], operator: ["u", "site", "s"] },
  output: ["left", "site", "a", "s"],
});
const sumRight = new Network({
  tensors: { operator: ["next", "t", "w"], edge: ["b", "w", "right"] },
  output: ["t", "b", "next", "right"],
});
const applyLeft = new Network({
  tensors: { sum: ["left", "site", "a", "s"], theta: ["a", "s", "next", "right"] },
  output: PAIR,
});
const applyRight = new Network({
  tensors: { theta: ["left", "site", "t", "b"], sum: ["t", "b", "next", "right"] },
  output: PAIR,
});
const applyLocal = new Network({
  tensors: { local: ["site", "s", "next", "t"], theta: ["left", "s", "t", "right"] },
  output: PAIR,
});
const joinLocal = new Network({
  tensors: {
    waiting: ["u"],
    first: ["u", "site", "s", "v"],
    second: ["v", "next", "t", "w"],
    done: ["w"],
  },
  output: ["site", "s", "next", "t"],
});
const pickLeft = new Network({
  tensors: { picker: ["u", "u'"], operator: ["u", "p", "q", "v"] },
  output: ["u'", "p", "q", "v"],
});
const pickRight = new Network({
  tensors: { operator: ["u", "p", "q", "v"], picker: ["v", "v'"] },
  output: ["u", "p", "q", "v'"],
});
const pickEdge = new Network({
  tensors: { edge: ["x", "u", "y"], picker: ["u'", "u"] },
  output: ["x", "u'", "y"],
});
const endLeft = new Network({ tensors: { end: ["u"], operator: ["u", "p", "q", "v"] } });
const endRight = new Network({ tensors: { operator: ["u", "p", "q", "v"], end: ["v"] } });

/** Contracts with `leg`, and keeps only some of its channels. A single number leaves no leg. */
function pickerOf(
  leg: Bond,
  channels: readonly number[] | number,
  { dtype, device }: UniTensor,
): UniTensor {
  const { direction, symmetries } = leg;
  const list = [channels].flat();
  const dense = zeros([leg.dim, list.length], { dtype, device: cpu });
  for (const [i, channel] of list.entries()) dense.set([channel, i], 1);
  if (typeof channels === "number")
    return UniTensor.from(dense.reshape([-1]), { labels: ["old"], bonds: [leg.flip()], device });
  const kept =
    symmetries.length === 0
      ? plainBond(list.length, direction)
      : new Bond(
          direction,
          symmetries,
          list.map((channel) => leg.sectors[channel]),
        );
  return UniTensor.from(dense, { labels: ["old", "new"], bonds: [leg.flip(), kept], device });
}

/** The MPO tensors of a pair, taken apart by where their terms lie. */
interface Parts {
  /** What ends on the first site or before it, and what starts on the second or after it. */
  readonly before: UniTensor;
  readonly after: UniTensor;
  /** The terms across the bond, if all lie on the two sites. */
  readonly local?: UniTensor;
  /** Otherwise those terms, with the pickers of the environments' channels that they use. */
  readonly across?: Window;
}

function takeApart(
  first: UniTensor,
  second: UniTensor,
  { from, to }: Crossings,
  isLocal: boolean,
): Parts {
  const [outerLeft, middle, outerRight] = [first.bonds[0], first.bonds[3], second.bonds[3]];
  const before = endRight.contract({
    operator: first,
    end: pickerOf(middle, middle.dim - 1, first),
  });
  const after = endLeft.contract({ end: pickerOf(middle.flip(), 0, first), operator: second });
  if (middle.dim === 2) return { before, after };

  const open = Array.from({ length: middle.dim - 2 }, (_, i) => i + 1);
  const opening = pickRight.contract({ operator: first, picker: pickerOf(middle, open, first) });
  const closing = pickLeft.contract({
    picker: pickerOf(middle.flip(), open, first),
    operator: second,
  });
  if (isLocal) {
    const [waiting, done] = [
      pickerOf(outerLeft, from[0], first),
      pickerOf(outerRight, to[0], first),
    ];
    return {
      before,
      after,
      local: joinLocal.contract({ waiting, first: opening, second: closing, done }),
    };
  }
  const [left, right] = [pickerOf(outerLeft, from, first), pickerOf(outerRight, to, first)];
  const across = {
    left: left.dagger(),
    first: pickLeft.contract({ picker: left, operator: opening }),
    second: pickRight.contract({ operator: closing, picker: right }),
    right: right.dagger(),
  };
  return { before, after, across };
}

/** Multiplies pairs by their Hamiltonian. It holds tensors, and so belongs in a `using`. */
export interface Multiplier extends Disposable {
  apply(theta: UniTensor): UniTensor;
}

function disposeAll(tensors: readonly (UniTensor | undefined)[]): void {
  for (const tensor of tensors) tensor?.dispose();
}

/** The part of an MPO on one pair of sites, arranged for the cheaper way. */
export class PairOperator {
  readonly #parts: Parts | undefined;

  /** `crossings` is known for an MPO whose bonds start with a waiting channel and end with a finished one. */
  constructor(first: UniTensor, second: UniTensor, crossings: Crossings | undefined) {
    if (crossings === undefined) return;
    const { from, to } = crossings;
    const [leftDim, rightDim] = [first.bonds[0].dim, second.bonds[3].dim];
    const isLocal =
      from.every((channel) => channel === 0) && to.every((channel) => channel === rightDim - 1);
    const cost = first.bonds[1].dim + second.bonds[1].dim + (isLocal ? 0 : from.length + to.length);
    if (cost < leftDim + rightDim)
      this.#parts = scope(() => takeApart(first, second, crossings, isLocal));
  }

  /** The sites outside the window must be isometries, so that the environment of no operator is the identity. */
  between(window: Window): Multiplier {
    if (this.#parts === undefined)
      return {
        apply: (theta) => Network.sum([hamiltonianTimes(window, theta)]),
        [Symbol.dispose]: () => {},
      };
    const { before, after, local, across } = this.#parts;
    const held = scope(() => [
      sumLeft.contract({ edge: window.left, operator: before }),
      sumRight.contract({ operator: after, edge: window.right }),
      ...(across
        ? (["left", "right"] as const).map((end) =>
            pickEdge.contract({ edge: window[end], picker: across[end] }),
          )
        : []),
    ]);
    const [onLeft, onRight, left, right] = held;
    const apply = (theta: UniTensor): UniTensor => {
      const terms: Product[] = [
        [applyLeft, { sum: onLeft, theta }],
        [applyRight, { theta, sum: onRight }],
      ];
      if (local) terms.push([applyLocal, { local, theta }]);
      if (across) terms.push(hamiltonianTimes({ ...across, left, right }, theta));
      return Network.sum(terms);
    };
    return {
      apply,
      [Symbol.dispose]: () => disposeAll(held),
    };
  }

  [Symbol.dispose](): void {
    const { before, after, local, across } = this.#parts ?? {};
    disposeAll([before, after, local, ...Object.values(across ?? {})]);
  }
}
