import { Mpo, Mps, sites } from "unitensor/mps";
import { seeded } from "#support/matrices.ts";
import { range, withConjugate } from "./models.ts";

const SPINS = ["up", "dn"];

/** The Hubbard chain at U = 4 with one hole in eight sites, and a start in that sector. */
export function hubbard(length) {
  const chain = sites("electron", length, { conserve: ["N", "Sz"] });
  const hops = range(length - 1).flatMap((i) =>
    SPINS.map((s) => [-1, `Cdag${s}`, i, `C${s}`, i + 1]),
  );
  const terms = [
    ...hops.flatMap(withConjugate),
    ...range(length).map((i) => [4, "Nup", i, "Ndn", i]),
  ];
  const pattern = "up down up empty down up down up down up down up empty down up down".split(" ");
  return [
    Mpo.fromTerms(chain, terms),
    Mps.product(
      chain,
      range(length).map((i) => pattern[i % 16]),
    ),
  ];
}

/** A Hermitian sum of all two-electron terms that conserve Sz, with random integrals. */
export function fourFermionTerms(length) {
  const next = seeded(length);
  const pairs = range(length).flatMap((i) => range(length).map((j) => [i, j]));
  return pairs.flatMap(([i, j], first) =>
    pairs.slice(first).flatMap(([k, l]) => {
      const weight = next();
      return SPINS.flatMap((s) =>
        SPINS.flatMap((t) => [
          [weight, `Cdag${s}`, i, `Cdag${t}`, k, `C${t}`, l, `C${s}`, j],
          [weight, `Cdag${s}`, j, `Cdag${t}`, l, `C${t}`, k, `C${s}`, i],
        ]),
      );
    }),
  );
}

export const nonZerosOf = (mpo) =>
  range(mpo.length)
    .flatMap((i) => mpo.tensor(i).blocks())
    .reduce(
      (count, { values }) => count + values.toTypedArray().filter((value) => value !== 0).length,
      0,
    );
