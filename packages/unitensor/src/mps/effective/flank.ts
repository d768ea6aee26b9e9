/** The Hamiltonian on one side of a bond: all sites up to some edge, and one more site. */
import type { UniTensor } from "../../tensor/unitensor.js";
import type { End } from "../environments.js";
import { evaluate, Formula, type Sum } from "../formula.js";
import { type Narrowed, narrowed } from "./channels.js";
import { type Mirrored, mirrored } from "./mirror.js";
import { identityOn, type SiteOperator } from "./site-operator.js";

/**
 * The Hamiltonian between the isometries on one side of a bond, with the legs of an environment.
 * Zeros are left out, and so is the channel of no operator, which is the identity.
 */
export interface Edge {
  /** The sum of the terms that lie wholly on that side. */
  readonly whole?: UniTensor;
  /** The parts of the terms that cross the bond. */
  readonly open?: UniTensor;
}

/** A site's operator as one end sees it. */
export interface Facing {
  readonly end: End;
  readonly onSite?: UniTensor;
  /** Ends terms that come from the edge. */
  readonly arriving?: Narrowed;
  /** Begins terms that go on, away from the edge. */
  readonly leaving?: UniTensor;
  readonly passing?: UniTensor;
  /** Given where one matrix on the edge and the site together costs less than its parts. */
  readonly identity?: UniTensor;
}

/** The operator is on the CPU. */
export function facing(end: End, { onSite, starting, ending, passing }: SiteOperator): Facing {
  const [reaching, leaving] = end === "left" ? [ending, starting] : [starting, ending];
  if (reaching === undefined) return { end, onSite, leaving, passing };
  const arriving = narrowed(reaching, end);
  const merges = reaching.bond("site").dim <= 1 + arriving.operator.bond(end).dim;
  const identity = merges ? identityOn(reaching) : undefined;
  return { end, onSite, arriving, leaving, passing, identity };
}

const EDGE = ["left", "u", "a"];
const MATRIX = ["left", "site", "a", "s"];

export const mixChannels: Formula<"edge" | "mixer"> = new Formula(
  { edge: EDGE, mixer: ["u", "m"] },
  ["left", "m", "a"],
);
const widen = mirrored({ edge: ["left", "a"], operator: ["site", "s"] }, MATRIX);
const merge = mirrored({ edge: EDGE, operator: ["u", "site", "s"] }, MATRIX);
const closeWhole = mirrored({ ket: ["a", "p", "b"], bra: ["b'", "p", "a"] }, ["b'", "b"]);
const closeOpen = mirrored({ ket: ["a", "p", "v", "b"], bra: ["b'", "p", "a"] }, ["b'", "v", "b"]);

interface Actions {
  readonly merged: Mirrored<"matrix" | "state">;
  readonly whole: Mirrored<"edge" | "state">;
  readonly onSite: Mirrored<"operator" | "state">;
  readonly arriving: Mirrored<"edge" | "state" | "operator">;
  readonly leaving: Mirrored<"operator" | "state">;
  readonly passing: Mirrored<"edge" | "state" | "operator">;
}

/** For a state with these legs beyond the flank's site. */
function actions(...rest: string[]): Actions {
  const state = ["a", "s", ...rest];
  const [closed, open] = [
    ["left", "site", ...rest],
    ["left", "site", "v", ...rest],
  ];
  return {
    merged: mirrored({ matrix: MATRIX, state }, closed),
    whole: mirrored({ edge: ["left", "a"], state: ["a", "site", ...rest] }, closed),
    onSite: mirrored({ operator: ["site", "s"], state: ["left", "s", ...rest] }, closed),
    arriving: mirrored({ edge: EDGE, state, operator: ["u", "site", "s"] }, closed),
    leaving: mirrored({ operator: ["site", "s", "v"], state: ["left", "s", ...rest] }, open),
    passing: mirrored({ edge: EDGE, state, operator: ["u", "site", "s", "v"] }, open),
  };
}
const [onOneSite, onTwoSites] = [actions("right"), actions("next", "right")];
const actionsOn = (state: UniTensor): Actions =>
  state.bonds.length === 3 ? onOneSite : onTwoSites;

/** Acts on the tensor of one site or of a pair. It holds tensors, and so belongs in a `using`. */
export class Flank {
  readonly edge: Edge;
  readonly #site: Facing;
  /** The edge's channels as `arriving` reads them, unless they are in `#matrix`. */
  readonly #mixed: UniTensor | undefined;
  readonly #matrix: UniTensor | undefined;

  constructor(edge: Edge, site: Facing) {
    this.edge = edge;
    this.#site = site;
    const { end, arriving, identity } = site;
    const mixing = mixChannels.of({ edge: edge.open, mixer: arriving?.mixer });
    if (identity === undefined) this.#mixed = evaluate(mixing);
    else
      this.#matrix = evaluate(
        merge[end].of({ edge: arriving?.mixer ? mixing : edge.open, operator: arriving?.operator }),
        widen[end].of({ edge: edge.whole, operator: identity }),
      );
  }

  /** The terms that lie within the flank, but for those on its site alone, times a state. */
  inner(state: UniTensor): Sum {
    const { end, arriving } = this.#site;
    const formulas = actionsOn(state);
    if (this.#matrix) return formulas.merged[end].of({ matrix: this.#matrix, state });
    return [
      ...formulas.whole[end].of({ edge: this.edge.whole, state }),
      ...formulas.arriving[end].of({
        edge: this.#mixed ?? this.edge.open,
        state,
        operator: arriving?.operator,
      }),
    ];
  }

  /** All terms that lie within the flank, times a state. */
  within(state: UniTensor): Sum {
    const { end, onSite } = this.#site;
    return [...this.inner(state), ...actionsOn(state).onSite[end].of({ operator: onSite, state })];
  }

  /** The flank's parts of the terms that go beyond it, times a state, with their channels as a leg `v`. */
  beyond(state: UniTensor): Sum {
    const { end, leaving, passing } = this.#site;
    const formulas = actionsOn(state);
    return [
      ...formulas.passing[end].of({ edge: this.edge.open, state, operator: passing }),
      ...formulas.leaving[end].of({ operator: leaving, state }),
    ];
  }

  /** The edge that takes in the site, whose tensor is an isometry. */
  absorb(isometry: UniTensor): Edge {
    const { end } = this.#site;
    using bra = isometry.dagger();
    return {
      whole: evaluate(closeWhole[end].of({ ket: this.within(isometry), bra })),
      open: evaluate(closeOpen[end].of({ ket: this.beyond(isometry), bra })),
    };
  }

  [Symbol.dispose](): void {
    this.#mixed?.dispose();
    this.#matrix?.dispose();
  }
}
