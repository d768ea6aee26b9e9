import {
  checkInteger,
  checkOptions,
  describe,
  invalidArgument,
  isRecord,
} from "@unitensor/core-storage/validation";
import type { Complex } from "@unitensor/core-tensor";
import { asComplex, isFiniteScalar, type LocalMatrix, nonZeroEntries } from "../runtime/complex.js";
import { U1, Zn } from "../symmetry/symmetry.js";
import { checkStateCount, type Quantity, type SiteType } from "./site-types.js";

/** A kind of site of your own. It is plain data, and is saved with the states on it. */
export interface SiteDefinition {
  readonly name: string;
  readonly states: readonly string[];
  /** Matrices, by row and then by column. `Id` is added. */
  readonly operators: Readonly<Record<string, readonly (readonly (number | Complex)[])[]>>;
  /** What the site can conserve: an integer for each state, which adds up, or does so modulo `modulus`. */
  readonly quantities?: Readonly<
    Record<string, { readonly charges: readonly number[]; readonly modulus?: number }>
  >;
  /** The states with an odd number of fermions. Operators between those and the others anticommute. */
  readonly odd?: readonly string[];
}

/** For each entry that is not zero, whether it joins an odd state and an even one. */
export function paritiesOf(matrix: LocalMatrix, odd: readonly boolean[]): Set<boolean> {
  return new Set(nonZeroEntries(matrix).map(({ bra, ket }) => odd[bra] !== odd[ket]));
}

const isListOf = (value: unknown, length: number, fits: (item: unknown) => boolean): boolean =>
  Array.isArray(value) && value.length === length && [...value].every(fits);

export const isMatrixOf = (rows: unknown, size: number): rows is (number | Complex)[][] =>
  isListOf(rows, size, (row) => isListOf(row, size, isFiniteScalar));

const isName = (value: unknown): boolean => typeof value === "string";
const isCharge = (value: unknown): boolean =>
  Number.isInteger(value) && Math.abs(value as number) <= 1e4;

export function definedSite(op: string, definition: SiteDefinition): SiteType {
  checkOptions(op, definition, ["name", "states", "operators", "quantities", "odd"]);
  const { name, states, operators, quantities = {}, odd: oddNames = [] } = definition;
  if (typeof name !== "string") throw invalidArgument(op, "a site's name", "a string", name);
  const refuse = (part: string, expected: string, value: unknown): Error =>
    invalidArgument(op, `${part} of the site ${describe(name)}`, expected, value);
  const size = states?.length;
  if (!isListOf(states, size, isName) || size === 0 || new Set(states).size < size)
    throw refuse("the states", "a list of distinct names", states);
  checkStateCount(op, size);
  if (!isListOf(oddNames, oddNames?.length, (state) => states.includes(state as string)))
    throw refuse("the odd states", `a list of some of ${describe(states)}`, oddNames);
  if (!isRecord(operators))
    throw refuse("the operators", "a map from names to matrices", operators);
  if (!isRecord(quantities))
    throw refuse("the quantities", "a map from names to { charges }", quantities);
  const odd = states.map((state) => oddNames.includes(state));

  const matrices = Object.entries(operators).map(([key, rows]): [string, LocalMatrix] => {
    const part = `the operator ${describe(key)}`;
    if (key === "Id") throw refuse(part, "left out, as every site has it", rows);
    if (!isMatrixOf(rows, size)) throw refuse(part, `${size} rows of ${size} finite numbers`, rows);
    const matrix = rows.map((row) => row.map(asComplex));
    if (paritiesOf(matrix, odd).size > 1)
      throw refuse(part, "fermionic in all of its entries, or in none", rows);
    return [key, matrix];
  });
  const conserved = Object.entries(quantities).map(([key, quantity]): [string, Quantity] => {
    checkOptions(op, quantity, ["charges", "modulus"]);
    const { charges, modulus: n } = quantity;
    const part = `the charges ${describe(key)}`;
    if (!isListOf(charges, size, isCharge))
      throw refuse(part, `${size} integers from -10000 to 10000`, charges);
    const symmetry = n === undefined ? U1 : Zn(checkInteger(op, "a quantity's modulus", n, 2));
    return [key, { symmetry, charges: [...charges] }];
  });
  return {
    name,
    states: [...states],
    operators: new Map(matrices),
    quantities: new Map(conserved),
    odd,
  };
}
