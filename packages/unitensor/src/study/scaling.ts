/** What the points of a scan of an infinite chain show together. */

import { averageOf, fitLine } from "../runtime/fit.js";
import type { PointResult, Results } from "./results.js";

/** A gapped chain's correlation length levels off, while a critical one's grows faster than this power of the bond dimension. */
const LEAST_EXPONENT = 0.5;
const MIN_POINTS = 3;

/** The mean over the cuts of the cell, which evens out the alternation of an antiferromagnet. */
export const meanEntropy = ({ entropy }: PointResult): number => averageOf(entropy);

/**
 * The c of S = (c / 6) ln ξ + const, after Pollmann et al., Phys. Rev. Lett. 102, 255701 (2009). It is given where the
 * one scanned parameter is the bond dimension, and the chain seems critical.
 */
export function centralChargeOf({ scanned, points }: Results): number | undefined {
  const [name] = scanned;
  const isOfBonds =
    scanned.length === 1 &&
    !points[0].peps &&
    new Set(points.map(({ maxDim }) => maxDim)).size >= Math.max(MIN_POINTS, points.length) &&
    points.every(({ parameters, maxDim }) => maxDim <= (parameters[name] as number));
  if (!isOfBonds) return undefined;
  const lengths = points.map(({ correlationLength }) => Math.log(correlationLength ?? Number.NaN));
  const exponent = fitLine(
    points.map(({ parameters }) => Math.log(parameters[name] as number)),
    lengths,
  ).slope;
  const charge = 6 * fitLine(lengths, points.map(meanEntropy)).slope;
  return exponent > LEAST_EXPONENT && charge > 0 ? charge : undefined;
}
