import {
  checkArray,
  checkInteger,
  checkNoOptions,
  describe,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import { LegError, notAbelian } from "../errors.js";
import { spinsBetween } from "./su2.js";

/** One integer for each symmetry. */
export type Charge = readonly number[];

/** Small enough that sums over any network stay exact. */
const MAX_CHARGE = 2 ** 31 - 1;
/** Doubled. The coefficients of larger spins would take long to compute exactly. */
const MAX_SPIN = 4000;

function reduced(modulus: number, charge: number): number {
  return modulus === 0 ? charge : ((charge % modulus) + modulus) % modulus;
}

/** A group whose charges are integers. They add up in every group but `SU2`. */
export class Symmetry {
  /** `"U1"`, `"Z2"`, `"FermionParity"` and so on. Symmetries of the same name are the same. */
  readonly name: string;
  /** Charges are reduced modulo this number, unless it is 0. */
  readonly modulus: number;
  /** Whether states of odd charge anticommute. */
  readonly fermionic: boolean;

  /** @internal */
  constructor(name: string, modulus: number, fermionic = false) {
    this.name = name;
    this.modulus = modulus;
    this.fermionic = fermionic;
    Object.freeze(this);
  }

  /** The charge of two states together. */
  add(a: number, b: number): number {
    checkNoOptions("add", arguments, 2);
    if (this === SU2)
      throw notAbelian("add", "two spins couple to several", "Use the charges of Bond.fuse()");
    return reduced(this.modulus, checkInteger("add", "a", a) + checkInteger("add", "b", b));
  }

  /** The charge that cancels this one. */
  negate(charge: number): number {
    checkNoOptions("negate", arguments, 1);
    checkInteger("negate", "the charge", charge);
    return this === SU2 ? charge : reduced(this.modulus, 0 - charge);
  }
}

/** A conserved integer, such as a number of bosons or twice a spin component. */
export const U1: Symmetry = new Symmetry("U1", 0);

/** The number of fermions modulo 2. */
export const FermionParity: Symmetry = new Symmetry("FermionParity", 2, true);

/** The number of fermions. */
export const FermionNumber: Symmetry = new Symmetry("FermionNumber", 0, true);

/** Rotations of spin. A charge is twice the spin j, and stands for a multiplet of 2j + 1 states. */
export const SU2: Symmetry = new Symmetry("SU2", 0);

/** An integer that is conserved modulo `n`. */
export function Zn(n: number): Symmetry {
  checkNoOptions("Zn", arguments, 1);
  if (checkInteger("Zn", "n", n, 2) > MAX_CHARGE)
    throw invalidArgument("Zn", "n", `at most ${MAX_CHARGE}`, n);
  return new Symmetry(`Z${n}`, n);
}

export function checkSymmetries(op: string, symmetries: readonly Symmetry[]): readonly Symmetry[] {
  checkArray(op, "symmetries", symmetries);
  for (const symmetry of symmetries) {
    if (!(symmetry instanceof Symmetry))
      throw invalidArgument(
        op,
        "each symmetry",
        "U1, Zn(n), SU2, FermionParity or FermionNumber",
        symmetry,
      );
  }
  if (symmetries.indexOf(SU2) !== symmetries.lastIndexOf(SU2))
    throw invalidArgument(op, "symmetries", "a list with SU2 at most once", groupName(symmetries));
  return Object.freeze([...symmetries]);
}

export function hasSpin(symmetries: readonly Symmetry[]): boolean {
  return symmetries.includes(SU2);
}

/** The doubled spin of a charge, which is 0 without SU(2). */
export function spinOf(symmetries: readonly Symmetry[], charge: Charge): number {
  const at = symmetries.indexOf(SU2);
  return at < 0 ? 0 : charge[at];
}

/** The same abelian charges with another spin. */
export function withSpin(symmetries: readonly Symmetry[], charge: Charge, spin: number): Charge {
  const at = symmetries.indexOf(SU2);
  return at < 0 ? charge : charge.with(at, spin);
}

export function hasFermions(symmetries: readonly Symmetry[]): boolean {
  return symmetries.some(({ fermionic }) => fermionic);
}

/** Whether a state of this charge anticommutes with others of its kind. */
export function isOdd(symmetries: readonly Symmetry[], charge: Charge): boolean {
  return symmetries.reduce(
    (odd, { fermionic }, i) => odd !== (fermionic && charge[i] % 2 !== 0),
    false,
  );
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

/** `a + sign * b`, reduced. Spins are added as their projections would be. */
export function addCharges(
  symmetries: readonly Symmetry[],
  a: Charge,
  b: Charge,
  sign = 1,
): Charge {
  const sum = a.slice(0, symmetries.length);
  // With −0, V8 would hold the charges as floats.
  for (let i = 0; i < sum.length; i++)
    sum[i] = reduced(symmetries[i].modulus, a[i] + (sign * b[i] || 0));
  return sum;
}

export function negatedCharge(symmetries: readonly Symmetry[], charge: Charge): Charge {
  const negated = addCharges(symmetries, zeroCharge(symmetries), charge, -1);
  return withSpin(symmetries, negated, spinOf(symmetries, charge));
}

/** The charges that `a` and `sign` times `b` can have together. */
export function fusionOutcomes(
  symmetries: readonly Symmetry[],
  a: Charge,
  b: Charge,
  sign = 1,
): Charge[] {
  const [sum, first, second] = [
    addCharges(symmetries, a, b, sign),
    spinOf(symmetries, a),
    spinOf(symmetries, b),
  ];
  if (first + second === 0) return [sum];
  return spinsBetween(Math.abs(first - second), first + second).map((spin) =>
    withSpin(symmetries, sum, spin),
  );
}

/** Returns the reduced form of a valid charge, and throws otherwise. */
export function checkCharge(op: string, symmetries: readonly Symmetry[], charge: Charge): Charge {
  const fits = (value: number): boolean => Number.isInteger(value) && Math.abs(value) <= MAX_CHARGE;
  if (!Array.isArray(charge) || charge.length !== symmetries.length || ![...charge].every(fits)) {
    const expected = `an array with a 32-bit integer for each of ${describe(symmetries.map(({ name }) => name))}`;
    throw invalidArgument(op, "a charge", expected, charge);
  }
  const spin = spinOf(symmetries, charge);
  if (spin < 0 || spin > MAX_SPIN)
    throw invalidArgument(op, "a charge of SU2", `twice the spin, from 0 to ${MAX_SPIN}`, spin);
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

/** The symmetries that all of `holders` have: legs, or the tensors of a contraction. */
export function commonSymmetries(
  op: string,
  holders: readonly { readonly symmetries: readonly Symmetry[] }[],
  nameOf: (i: number) => string,
): readonly Symmetry[] {
  const names = holders.map(({ symmetries }) => groupName(symmetries));
  const other = names.findIndex((name) => name !== names[0]);
  if (other < 0) return holders[0]?.symmetries ?? [];
  throw new LegError(
    "LEG_MISMATCH",
    `${op}: ${nameOf(0)} has ${names[0]} and ${nameOf(other)} has ${names[other]}, but all must have ` +
      "the same symmetries. A leg that carries no charge takes one sector of charge zero.",
  );
}
