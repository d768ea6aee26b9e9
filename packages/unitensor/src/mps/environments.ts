/**
 * The contraction of all sites on one side of a bond. A left environment has the legs (bra, ket),
 * and a right one (ket, bra). With an operator, its leg stands between those.
 */
import { ones, scope } from "@unitensor/core-tensor";
import type { Bond } from "../structure/bond.js";
import { addCharges, zeroCharge } from "../symmetry/symmetry.js";
import { UniTensor } from "../tensor/unitensor.js";
import { Formula } from "./formula.js";

export type End = "left" | "right";

export const OPPOSITE = { left: "right", right: "left" } as const;

/** One site of a sandwich. `bra` is a state's tensor, of which the dagger is taken here. */
export interface Column {
  readonly bra: UniTensor;
  readonly operator?: UniTensor;
  readonly ket: UniTensor;
}

const ket = ["a", "s", "b"];
const operator = ["v", "s'", "s", "w"];
const growth = {
  left: {
    overlap: new Formula({ edge: ["a'", "a"], ket, bra: ["b'", "s", "a'"] }, ["b'", "b"]),
    operator: new Formula({ edge: ["a'", "v", "a"], ket, operator, bra: ["b'", "s'", "a'"] }, [
      "b'",
      "w",
      "b",
    ]),
  },
  right: {
    overlap: new Formula({ edge: ["b", "b'"], ket, bra: ["b'", "s", "a'"] }, ["a", "a'"]),
    operator: new Formula({ edge: ["b", "w", "b'"], ket, operator, bra: ["b'", "s'", "a'"] }, [
      "a",
      "v",
      "a'",
    ]),
  },
};

/** The tensor whose only entry is 1, on bonds of dimension 1, with the dtype and device of `sample`. */
export function unitTensor(bonds: readonly Bond[], sample: UniTensor): UniTensor {
  const { symmetries, dtype, device } = sample;
  const charge = bonds.reduce(
    (sum, { sectors, sign }) => addCharges(symmetries, sum, sectors[0].charge, sign),
    zeroCharge(symmetries),
  );
  const labels = bonds.map((_, axis) => String(axis));
  return scope(() =>
    UniTensor.from(
      ones(
        bonds.map(() => 1),
        { dtype, device },
      ),
      { labels, bonds, charge },
    ),
  );
}

/** The environment of no sites, beyond the column at that end of the chain. */
export function boundary(end: End, { bra, operator, ket }: Column): UniTensor {
  const bonds = [
    bra.bond(end),
    ...(operator ? [operator.bond(end).flip()] : []),
    ket.bond(end).flip(),
  ];
  return unitTensor(end === "left" ? bonds : bonds.reverse(), ket);
}

/** Takes one more column into the environment that comes from `end`. */
export function grow(end: End, edge: UniTensor, { bra, operator, ket }: Column): UniTensor {
  using dagger = bra.dagger();
  return operator
    ? growth[end].operator.contract({ edge, ket, operator, bra: dagger })
    : growth[end].overlap.contract({ edge, ket, bra: dagger });
}
