/** What the Hamiltonian and other states are to a pair of sites, with the legs (left, site, next, right). */
import { Network } from "../../network.js";
import type { UniTensor } from "../../unitensor.js";
import type { End } from "../environments.js";

const PAIR = ["left", "site", "next", "right"];
const theta = ["a", "s", "t", "b"];
const left = ["left", "u", "a"];
const first = ["u", "site", "s", "v"];
const second = ["v", "next", "t", "w"];
const right = ["b", "w", "right"];

const join = new Network({
  tensors: { first: ["left", "site", "k"], second: ["k", "next", "right"] },
  output: PAIR,
});
const oneByOne = new Network({ tensors: { left, theta, first, second, right }, output: PAIR });
const bothAtOnce = new Network({
  tensors: { left, theta, first, second, right },
  output: PAIR,
  order: [
    [
      ["left", "theta"],
      ["first", "second"],
    ],
    "right",
  ],
});
const project = new Network({
  tensors: {
    left: ["left", "a"],
    first: ["a", "site", "k"],
    second: ["k", "next", "b"],
    right: ["b", "right"],
  },
  output: PAIR,
  order: [
    ["left", "first"],
    ["second", "right"],
  ],
});
const halves = {
  left: new Network({
    tensors: { edge: left, theta: ["a", "s", "next", "right"], operator: first },
    output: ["left", "site", "v", "next", "right"],
  }),
  right: new Network({
    tensors: { edge: right, theta: ["left", "site", "t", "b"], operator: second },
    output: ["left", "site", "v", "next", "right"],
  }),
};

/** Two sites' tensors, between the environments on either side of them. */
export interface Window {
  readonly left: UniTensor;
  readonly first: UniTensor;
  readonly second: UniTensor;
  readonly right: UniTensor;
}

export function joinSites(first: UniTensor, second: UniTensor): UniTensor {
  return join.contract({ first, second });
}

/** A network with its tensors. */
export type Product = readonly [Network, Readonly<Record<string, UniTensor>>];

/** The Hamiltonian times a pair of sites. */
export function hamiltonianTimes(window: Window, theta: UniTensor): Product {
  // Joining the two operators saves a pass over the largest tensor, for d / 2 times their arithmetic.
  const network = window.first.bonds[1].dim <= 3 ? bothAtOnce : oneByOne;
  return [network, { ...window, theta }];
}

/** The part of the Hamiltonian at one end times a pair of sites, with the MPO bond left open. */
export function applyHalf(window: Window, end: End, theta: UniTensor): UniTensor {
  return halves[end].contract({
    edge: window[end],
    theta,
    operator: end === "left" ? window.first : window.second,
  });
}

/** The pair of sites whose inner product with any other gives the overlap of the whole states. */
export function projectState(window: Window): UniTensor {
  return project.contract({ ...window });
}
