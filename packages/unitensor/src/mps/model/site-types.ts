import { type Symmetry, U1 } from "../../symmetry.js";
import { type LocalMatrix, localMatrix } from "./complex.js";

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
  const sz = (state: number): number => total - state;
  const raising = (row: number, column: number): number =>
    row === column - 1 ? Math.sqrt(total * (total + 1) - sz(column) * sz(row)) : 0;
  const real = (entry: (row: number, column: number) => number): LocalMatrix =>
    localMatrix(states.length, (row, column) => ({ re: entry(row, column), im: 0 }));
  return {
    states: Object.freeze(states),
    operators: new Map([
      ["Id", real((row, column) => (row === column ? 1 : 0))],
      ["Sx", real((row, column) => (raising(row, column) + raising(column, row)) / 2)],
      [
        "Sy",
        localMatrix(states.length, (row, column) => ({
          re: 0,
          im: (raising(column, row) - raising(row, column)) / 2,
        })),
      ],
      ["Sz", real((row, column) => (row === column ? sz(row) : 0))],
      ["S+", real(raising)],
      ["S-", real((row, column) => raising(column, row))],
    ]),
    adjoints: new Map([
      ["S+", "S-"],
      ["S-", "S+"],
    ]),
    quantities: new Map([
      ["Sz", { symmetry: U1, charges: states.map((_, state) => 2 * sz(state)) }],
    ]),
  };
}

export const siteTypes = {
  "spin-1/2": spin(["up", "down"]),
  "spin-1": spin(["up", "0", "down"]),
} as const satisfies Record<string, SiteType>;

export type SiteKind = keyof typeof siteTypes;
