/** The spectral function, as the Fourier transform of two-time correlations under a Gaussian window. */

import type { Complex } from "@unitensor/core-tensor";
import type { Point } from "../../../models/unit-cell.js";
import { fromOrigin } from "../../../mps/measure/fourier.js";
import { plus, scaled } from "../../../runtime/complex.js";
import type { SpectralFunction } from "../../results.js";
import type { SourceSite } from "./sources.js";

/** The last time is so many widths of the window, which has then fallen to 1%. */
const WIDTHS = 3;
/** On each side of zero. A longer run gets a narrower window, so that they still resolve its lines. */
const MAX_FREQUENCIES = 1000;
/** With fewer, every line is as wide as the range. */
const MIN_TIMES = 11;

interface Transform {
  readonly positions: readonly Point[];
  readonly momenta: readonly Point[];
  /**
   * Whether the Hamiltonian is real. Time reversal then gives the negative times exactly, and makes q and −q alike.
   * Otherwise only translation invariance gives them, which an open lattice has only nearly.
   */
  readonly isReal: boolean;
}

/** The frequencies fill all that the `times` can tell apart, so that their sum gives the correlation at equal times. */
export function spectralFunctionOf(
  times: readonly number[],
  sources: readonly (SourceSite & { readonly correlations: readonly Complex[][] })[],
  { positions, momenta, isReal }: Transform,
): SpectralFunction {
  const last = times.length - 1;
  const count = Math.min(2 * last, MAX_FREQUENCIES);
  const spacing = Math.PI / times[1] / count;
  const width = Math.min(times[last], Math.PI / spacing) / WIDTHS;
  const frequencies = Array.from({ length: 2 * count + 1 }, (_, k) => (k - count) * spacing);
  const kept = times.filter((time) => time < 2 * WIDTHS * width);
  const seriesAt = (q: Point): Complex[] =>
    sources
      .map(({ site, weight, correlations }) =>
        fromOrigin(q, positions, site, correlations.slice(0, kept.length)).map((value) =>
          scaled(value, weight),
        ),
      )
      .reduce((sum, own) => sum.map((value, n) => plus(value, own[n])));
  const series = momenta.map((q) => {
    const own = seriesAt(q);
    return isReal
      ? seriesAt([-q[0], -q[1]]).map((value, n) => scaled(plus(value, own[n]), 1 / 2))
      : own;
  });
  const values = momenta.map(() => frequencies.map(() => 0));
  for (const [n, time] of kept.entries()) {
    const trapezoid = (times[Math.min(n + 1, last)] - times[Math.max(n - 1, 0)]) / 2;
    const weight = (trapezoid * Math.exp(-((time / width) ** 2) / 2)) / Math.PI;
    const [cosines, sines] = [Math.cos, Math.sin].map((wave) =>
      frequencies.map((omega) => weight * wave(omega * time)),
    );
    for (const [q, own] of values.entries()) {
      const { re, im } = series[q][n];
      for (let k = 0; k < own.length; k++) own[k] += re * cosines[k] - im * sines[k];
    }
  }
  return { momenta, frequencies, values, window: { kind: "gaussian", width } };
}

export const largestOf = ({ values }: SpectralFunction): number =>
  values.reduce((most, own) => Math.max(most, ...own.map(Math.abs)), 0);

/** `highestOf` gives the largest |ω| at which the spectrum has weight. */
export function aliasingWarnings(times: readonly number[], highestOf: () => number): string[] {
  const [highest, range] = [times.length < MIN_TIMES ? 0 : highestOf(), Math.PI / times[1]];
  if (highest <= range) return [];
  return [
    `The spectral function has weight up to about |ω| = ${highest.toPrecision(3)}, but the measured times resolve only ${range.toPrecision(3)}, so higher frequencies fold back. Measure more often, with a smaller step or every.`,
  ];
}
