import { type SpinComponent, spinEntry } from "../../operators/spin-entries.js";
import { type Symmetry, U1 } from "../../symmetry.js";
import { type LocalMatrix, localMatrix, ONE, ZERO } from "./complex.js";

/** The states of one kind of site, its operators, and what it can conserve. */
export interface SiteType {
  readonly states: readonly string[];
  readonly operators: ReadonlyMap<string, LocalMatrix>;
  /** The name of each operator's adjoint, where that is another operator. */
  readonly adjoints: ReadonlyMap<string, string>;
  /** For each quantity, its charge in every state. */
  readonly quantities: ReadonlyMap<
    string,
    { readonly symmetry: Symmetry; readonly charges: readonly number[] }
  >;
}

/** A spin whose states descend in Sz. */
function spin(states: readonly string[]): SiteType {
  const total = (states.length - 1) / 2;
  const component = (name: SpinComponent): [string, LocalMatrix] => [
    `S${name}`,
    localMatrix(states.length, (row, column) => spinEntry(total, name, row, column)),
  ];
  return {
    states: Object.freeze(states),
    operators: new Map([
      ["Id", localMatrix(states.length, (row, column) => (row === column ? ONE : ZERO))],
      ...(["x", "y", "z", "+", "-"] as const).map(component),
    ]),
    adjoints: new Map([
      ["S+", "S-"],
      ["S-", "S+"],
    ]),
    quantities: new Map([
      ["Sz", { symmetry: U1, charges: states.map((_, state) => 2 * (total - state)) }],
    ]),
  };
}

export const siteTypes = {
  "spin-1/2": spin(["up", "down"]),
  "spin-1": spin(["up", "0", "down"]),
} as const satisfies Record<string, SiteType>;

export type SiteKind = keyof typeof siteTypes;
