import {
  checkArray,
  checkInteger,
  describe,
  invalidArgument,
} from "@unitensor/core-storage/validation";

/** One integer for each symmetry. */
export type Charge = readonly number[];

/** An abelian group whose charges are integers that add up. */
export interface Symmetry {
  /** `"U1"`, `"Z2"`, `"Z3"` and so on. Symmetries of the same name are the same. */
  readonly name: string;
  /** Charges are reduced modulo this number, unless it is 0. */
  readonly modulus: number;
}

/** Small enough that sums over any network stay exact. */
const MAX_CHARGE = 2 ** 31 - 1;

const known = new WeakSet<Symmetry>();

function define(name: string, modulus: number): Symmetry {
  const symmetry = Object.freeze({ name, modulus });
  known.add(symmetry);
  return symmetry;
}

/** A conserved integer, such as a particle number or twice a spin component. */
export const U1: Symmetry = define("U1", 0);

/** An integer that is conserved modulo `n`. */
export function Zn(n: number): Symmetry {
  if (checkInteger("Zn", "n", n, 2) > MAX_CHARGE)
    throw invalidArgument("Zn", "n", `at most ${MAX_CHARGE}`, n);
  return define(`Z${n}`, n);
}

export function checkSymmetries(op: string, symmetries: readonly Symmetry[]): readonly Symmetry[] {
  checkArray(op, "symmetries", symmetries);
  for (const symmetry of symmetries) {
    if (!known.has(symmetry)) throw invalidArgument(op, "each symmetry", "U1 or Zn(n)", symmetry);
  }
  return Object.freeze([...symmetries]);
}

/** Names a product of symmetries, for messages and for comparison. */
export function groupName(symmetries: readonly Symmetry[]): string {
  return symmetries.map(({ name }) => name).join(" x ") || "no symmetry";
}

export function zeroCharge(symmetries: readonly Symmetry[]): Charge {
  return symmetries.map(() => 0);
}

export function isZeroCharge(charge: Charge): boolean {
  return charge.every((value) => value === 0);
}

/** `a + sign * b`, reduced. */
export function addCharges(
  symmetries: readonly Symmetry[],
  a: Charge,
  b: Charge,
  sign = 1,
): Charge {
  return symmetries.map(({ modulus }, i) => {
    const sum = a[i] + sign * b[i];
    return modulus === 0 ? sum : ((sum % modulus) + modulus) % modulus;
  });
}

/** Returns the reduced form of a valid charge, and throws otherwise. */
export function checkCharge(op: string, symmetries: readonly Symmetry[], charge: Charge): Charge {
  const fits = (value: number): boolean => Number.isInteger(value) && Math.abs(value) <= MAX_CHARGE;
  if (!Array.isArray(charge) || charge.length !== symmetries.length || ![...charge].every(fits)) {
    const expected = `an array with a 32-bit integer for each of ${describe(symmetries.map(({ name }) => name))}`;
    throw invalidArgument(op, "a charge", expected, charge);
  }
  return addCharges(symmetries, zeroCharge(symmetries), charge);
}

/** Orders charges, or other lists of equal length, by their first entry and then by the next. */
export function compareLists(a: readonly number[], b: readonly number[]): number {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return a[i] - b[i];
  return 0;
}

/** Stands for a charge in a `Map`. */
export function chargeKey(charge: Charge): number | string {
  return charge.length === 1 ? charge[0] : charge.join();
}
