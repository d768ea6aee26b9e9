/** The JSON that says what a file's arrays are. docs/file-format.md specifies it, and files in use depend on it. */

import { z } from "zod";
import { Bond, fusedBond } from "../structure/bond.js";
import {
  checkCharge,
  FermionNumber,
  FermionParity,
  SU2,
  type Symmetry,
  U1,
  Zn,
} from "../symmetry/symmetry.js";

const integers = z.array(z.int());

const bondSchema = z.object({
  direction: z.enum(["in", "out", "none"]),
  sectors: z.array(z.object({ charge: integers, dim: z.int().min(1) })),
  get fused() {
    return z
      .object({
        bonds: z.array(bondSchema).min(1),
        labels: z.array(z.string()).optional(),
        twisted: z.boolean(),
      })
      .optional();
  },
});

const tensorSchema = z.object({
  dtype: z.string(),
  labels: z.array(z.string()),
  symmetries: z.array(z.string().regex(/^(U1|SU2|Z\d+|FermionParity|FermionNumber)$/)),
  bonds: z.array(bondSchema),
  charge: integers,
  diagonal: z.boolean(),
  /** For each block, the charge on each leg. */
  blocks: z.array(z.array(integers)),
  /** With SU2: for each block, the inner spins of its fusion tree. */
  trees: z.array(integers).optional(),
});

export const descriptionSchema = z.object({
  tensors: z.array(tensorSchema).min(1),
  /** `sites` checks the kinds of site. */
  chain: z
    .object({
      site: z.unknown(),
      conserve: z.array(z.string()),
      nMax: z.int().optional(),
      ancillas: z.array(z.string()).optional(),
    })
    .optional(),
  /** Of a state of the plane, whose `chain` has the sites of the cell, row by row. */
  plane: z
    .object({
      size: z.tuple([z.int(), z.int()]),
      symmetry: z.literal("C4v").optional(),
      rotateSublattice: z.boolean(),
    })
    .optional(),
  /** Of an infinite state, on the left of its cell. */
  schmidtValues: z.array(z.number()).optional(),
  /** Of the state in a checkpoint of iDMRG. Its array has a checksum of its own, since older releases do not read it. */
  snapshot: z.object({ layout: z.unknown(), crc32: z.string() }).optional(),
  /** What the writer of a checkpoint needs to go on. */
  progress: z.unknown().optional(),
  terms: z
    .object({
      unpaired: z.object({ index: z.int(), term: z.string() }).optional(),
    })
    .optional(),
});

export type BondDescription = z.infer<typeof bondSchema>;
export type TensorDescription = z.infer<typeof tensorSchema>;
export type Manifest = z.infer<typeof descriptionSchema>;

export function symmetryNamed(name: string): Symmetry {
  return (
    [U1, SU2, FermionParity, FermionNumber].find((known) => known.name === name) ??
    Zn(Number(name.slice(1)))
  );
}

export function describeBond({ direction, sectors, fusion }: Bond): BondDescription {
  return {
    direction,
    sectors: sectors.map(({ charge, dim }) => ({ charge: [...charge], dim })),
    fused: fusion && {
      bonds: fusion.bonds.map(describeBond),
      labels: fusion.labels?.slice(),
      twisted: fusion.twisted,
    },
  };
}

export function bondFrom(
  op: string,
  symmetries: readonly Symmetry[],
  { direction, sectors, fused }: BondDescription,
): Bond {
  if (fused === undefined)
    return new Bond(
      direction,
      symmetries,
      sectors.map(({ charge, dim }) => ({ charge: checkCharge(op, symmetries, charge), dim })),
    );
  const bonds = fused.bonds.map((part) => bondFrom(op, symmetries, part));
  const whole = fusedBond(op, bonds);
  return new Bond(whole.direction, symmetries, whole.sectors, {
    bonds,
    labels: fused.labels,
    twisted: fused.twisted,
  });
}
