/** The states of each kind of site, its operators, and what it can conserve. */

import {
  checkInteger,
  describe,
  invalidArgument,
  suggest,
} from "@unitensor/core-storage/validation";
import { spinEntry } from "../operators/spin-entries.js";
import {
  adjoint,
  diagonalMatrix,
  type LocalMatrix,
  localMatrix,
  product,
  realMatrix,
} from "../runtime/complex.js";
import { overLimit } from "../runtime/machine.js";
import { SITE_SYNONYMS } from "../runtime/synonyms.js";
import { type Symmetry, U1 } from "../symmetry/symmetry.js";
import { ModelError } from "./errors.js";

const MAX_STATES = 256;
/** What messages and editors suggest. Other spins are built in too. */
export const USUAL_SITES = [
  "spin-1/2",
  "spin-1",
  "spin-3/2",
  "fermion",
  "electron",
  "t-J",
  "boson",
];

export interface Quantity {
  readonly symmetry: Symmetry;
  /** For each state. */
  readonly charges: readonly number[];
}

export interface SiteType {
  readonly name: string;
  readonly states: readonly string[];
  /** Without `Id`. */
  readonly operators: ReadonlyMap<string, LocalMatrix>;
  readonly quantities: ReadonlyMap<string, Quantity>;
  /** For each state, whether it holds an odd number of fermions. */
  readonly odd: readonly boolean[];
}

export type SiteName =
  `spin-${number}` | `spin-${number}/2` | "fermion" | "electron" | "t-J" | "boson";

export function checkStateCount(op: string, count: number): void {
  if (count > MAX_STATES)
    throw overLimit(op, `a site would have ${count} states, but can have at most ${MAX_STATES}.`);
}

/** Twice the spin is `steps`. The states descend in Sz, and the inner ones are named by it. */
function spin(name: string, steps: number): SiteType {
  const doubled = Array.from({ length: steps + 1 }, (_, state) => steps - 2 * state);
  const inner = doubled.slice(1, -1).map((m) => (m % 2 === 0 ? String(m / 2) : `${m}/2`));
  return {
    name,
    states: ["up", ...inner, "down"],
    operators: new Map(
      (["x", "y", "z", "+", "-"] as const).map((axis) => [
        `S${axis}`,
        localMatrix(steps + 1, (row, column) => spinEntry(steps / 2, axis, row, column)),
      ]),
    ),
    quantities: new Map([["Sz", { symmetry: U1, charges: doubled }]]),
    odd: doubled.map(() => false),
  };
}

function particles(name: "boson" | "fermion", most: number): SiteType {
  const counts = Array.from({ length: most + 1 }, (_, count) => count);
  const letter = name === "boson" ? "B" : "C";
  const lower = realMatrix(most + 1, (row, column) => (column === row + 1 ? Math.sqrt(column) : 0));
  return {
    name,
    states: counts.map(String),
    operators: new Map([
      [letter, lower],
      [`${letter}dag`, adjoint(lower)],
      ["N", diagonalMatrix(counts)],
    ]),
    quantities: new Map([["N", { symmetry: U1, charges: counts }]]),
    odd: counts.map((count) => name === "fermion" && count === 1),
  };
}

/** `full` is `Cdagup Cdagdn` on `empty`. */
function electron(): SiteType {
  const sparse = (entries: Readonly<Record<string, number>>): LocalMatrix =>
    realMatrix(4, (row, column) => entries[`${row}${column}`] ?? 0);
  const [up, down] = [sparse({ "01": 1, "23": 1 }), sparse({ "02": 1, "13": -1 })];
  const raise = product(adjoint(up), down);
  const imaginarySy = sparse({ "12": -0.5, "21": 0.5 });
  const count = [0, 1, 1, 2];
  const doubled = [0, 1, -1, 0];
  return {
    name: "electron",
    states: ["empty", "up", "down", "full"],
    operators: new Map([
      ["Cup", up],
      ["Cdagup", adjoint(up)],
      ["Cdn", down],
      ["Cdagdn", adjoint(down)],
      ["Nup", diagonalMatrix([0, 1, 0, 1])],
      ["Ndn", diagonalMatrix([0, 0, 1, 1])],
      ["Ntot", diagonalMatrix(count)],
      ["Nupdn", diagonalMatrix([0, 0, 0, 1])],
      ["Sx", sparse({ "12": 0.5, "21": 0.5 })],
      ["Sy", imaginarySy.map((row) => row.map(({ re }) => ({ re: 0, im: re })))],
      ["Sz", diagonalMatrix(doubled.map((m) => m / 2))],
      ["S+", raise],
      ["S-", adjoint(raise)],
    ]),
    quantities: new Map([
      ["N", { symmetry: U1, charges: count }],
      ["Sz", { symmetry: U1, charges: doubled }],
    ]),
    odd: count.map((n) => n === 1),
  };
}

/** An electron's site that is never full. */
function tJ(): SiteType {
  const { states, operators, quantities, odd } = electron();
  const cut = <Item>(items: readonly Item[]): Item[] => items.slice(0, 3);
  return {
    name: "t-J",
    states: cut(states),
    operators: new Map(Array.from(operators, ([name, matrix]) => [name, cut(matrix).map(cut)])),
    quantities: new Map(
      Array.from(quantities, ([name, own]) => [name, { ...own, charges: cut(own.charges) }]),
    ),
    odd: cut(odd),
  };
}

export function builtInSite(op: string, name: string, nMax: number | undefined): SiteType {
  if (name === "fermion") return particles(name, 1);
  if (name === "electron") return electron();
  if (name === "t-J") return tJ();
  if (name === "boson") {
    if (nMax === undefined)
      throw invalidArgument(op, "nMax", "the most bosons on a site, such as 3", nMax);
    checkStateCount(op, checkInteger(op, "nMax", nMax, 1) + 1);
    return particles(name, nMax);
  }
  const [, whole, halves] = /^spin-(?:([1-9]\d*)|((?:[1-9]\d*)?[13579])\/2)$/.exec(name) ?? [];
  if (whole === undefined && halves === undefined)
    throw new ModelError(
      "UNKNOWN_SITE",
      `${op}: there is no kind of site ${describe(name)}. ${suggest(name, USUAL_SITES, SITE_SYNONYMS)}`,
    );
  const steps = whole === undefined ? Number(halves) : 2 * Number(whole);
  checkStateCount(op, steps + 1);
  return spin(name, steps);
}
