/** What holds for a factorisation whichever thread runs it. */
import { dtypes, type FloatDType } from "@unitensor/core-storage";
import type { FactorizationKind } from "@unitensor/core-storage/backend";

/** QR iteration takes two or three sweeps a value. After this many, Jacobi's method takes over. */
export const MAX_SWEEPS = 30;

/** As `svdValues` takes them. */
export const SIDES = { left: 1, right: 2, both: 3 } as const;

/** Those that LAPACK also takes where they are too large for wasm. */
export type OversizeKind = "svd" | "eigh" | "qr";

export const isOversizeKind = (kind: FactorizationKind): kind is OversizeKind =>
  kind === "svd" || kind === "eigh" || kind === "qr";

/** On smaller matrices, LAPACK is no faster than wasm. Of a truncated SVD, it would form all the vectors. */
const MIN_LAPACK_RANKS = { real: 192, complex: 32, truncated: 256 };

/** `rank` is the smaller side of the matrix. */
export function paysWithLapack(dtype: FloatDType, rank: number, isTruncated: boolean): boolean {
  const { real, complex, truncated } = MIN_LAPACK_RANKS;
  return rank >= (isTruncated ? truncated : dtypes[dtype].parts === 1 ? real : complex);
}

/** For the other kinds, whatever the dtype. */
const MIN_OTHER_RANKS = { eig: 32, lu: 96, solve: 96, cholesky: 96 };

export function kindPaysWithLapack(
  kind: FactorizationKind,
  dtype: FloatDType,
  rank: number,
  isTruncated: boolean,
): boolean {
  return isOversizeKind(kind)
    ? paysWithLapack(dtype, rank, isTruncated)
    : rank >= MIN_OTHER_RANKS[kind];
}

/** Wasm finds one side's singular vectors up to twice as fast as LAPACK finds both, so LAPACK needs this many threads to win. */
export const MIN_THREADS_FOR_ONE_SIDE = 4;

/**
 * The costs of real square matrices of 406 and 1,290 rows. LAPACK's threads gain little on the first, and well on the second.
 * They spin while they wait for each other, so they lose much where a core is taken.
 */
export const LONE_COSTS: Readonly<Record<"least" | "large", number>> = {
  least: 2 ** 28,
  large: 2 ** 33,
};

/** Whether LAPACK's own threads should run a factorisation, which would leave most of ours idle in a batch that costs `total`. */
export function isLoneFactorization(cost: number, total: number, threads: number): boolean {
  return cost >= LONE_COSTS.least && cost >= total / (cost >= LONE_COSTS.large ? threads : 1.5);
}

/** Dividing by a power of two is exact. Both it and its inverse must be normal numbers of the dtype. */
export function powerOfTwoNear(value: number, dtype: FloatDType): number {
  const limit = dtypes[dtype].array === Float32Array ? 126 : 1022;
  return value === 0 ? 1 : 2 ** Math.max(-limit, Math.min(limit, Math.round(Math.log2(value))));
}
