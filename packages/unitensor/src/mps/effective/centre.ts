/** The Hamiltonian of one site, and that of a matrix on a bond. */
import type { UniTensor } from "../../tensor/unitensor.js";
import type { End } from "../environments.js";
import { evaluate, Formula } from "../formula.js";
import type { Edge, Flank } from "./flank.js";
import { mirrored } from "./mirror.js";

const SITE = ["left", "site", "right"];
const farWhole = mirrored({ state: ["left", "site", "b"], edge: ["b", "right"] }, SITE);
const farOpen = mirrored({ state: ["left", "site", "v", "b"], edge: ["b", "v", "right"] }, SITE);
const beside = mirrored({ edge: ["left", "a"], state: ["a", "right"] }, ["left", "right"]);
const across = new Formula(
  { left: ["left", "v", "a"], state: ["a", "b"], right: ["b", "v", "right"] },
  ["left", "right"],
);

/** `flank` comes from `end` and holds the site, and `far` is the edge on its other side. */
export function timesSite(end: End, flank: Flank, far: Edge, state: UniTensor): UniTensor {
  return (
    evaluate(
      flank.within(state),
      farWhole[end].of({ state, edge: far.whole }),
      farOpen[end].of({ state: flank.beyond(state), edge: far.open }),
    ) ?? state.scale(0)
  );
}

export function timesBond(
  { left, right }: Readonly<Record<End, Edge>>,
  state: UniTensor,
): UniTensor {
  return (
    evaluate(
      beside.left.of({ edge: left.whole, state }),
      beside.right.of({ edge: right.whole, state }),
      across.of({ left: left.open, state, right: right.open }),
    ) ?? state.scale(0)
  );
}
