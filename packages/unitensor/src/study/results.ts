/** What a model gives, as plain data that JSON can hold. */
import type { Complex } from "@unitensor/core-tensor";
import type { DmrgStop } from "../mps/dmrg/dmrg.js";
import type { Extrapolation } from "../mps/dmrg/extrapolation.js";
import type { SweepRecord } from "../mps/dmrg/options.js";
import type { SchmidtSector } from "../mps/measure/state.js";

/** An expectation value, or null on a site that lacks the operator. */
export type Mean = number | null;

export interface Measurements {
  /** By site. */
  readonly local: { op: string; re: Mean[]; im: Mean[] }[];
  /** By the site of the first operator, then that of the second. */
  readonly correlations: { ops: readonly string[]; re: Mean[][]; im: Mean[][] }[];
  /** Entry `i` is that of the sites up to and including `i`. */
  readonly entropy: number[];
  /** Of the middle bond, or of that between two unit cells. */
  readonly spectrum: SchmidtSector[];
}

/** How the solver ended for one level. */
export interface Search {
  /** Per site on an infinite chain. */
  readonly energy: number;
  readonly converged: boolean;
  readonly stop: DmrgStop;
  /** Why the state may not be the one sought. Only a result that an older release has stored lacks them. */
  readonly warnings?: readonly string[];
  readonly maxDim: number;
  readonly discardedWeight: number;
  readonly variance: number | null;
  readonly extrapolation: Extrapolation | null;
  readonly sweeps: readonly SweepRecord[];
}

export interface Level extends Search, Measurements {}

/** The state at one time of a quench. */
export interface Frame extends Pick<Measurements, "local" | "entropy"> {
  readonly time: number;
  /** Of the Hamiltonian under which it evolves. */
  readonly energy: number;
  readonly maxDim: number;
  /** The sum over all steps so far. */
  readonly discardedWeight: number;
  readonly logNorm: number;
}

/** Its own measurements are those of the last state. */
export interface QuenchResult extends Measurements {
  readonly imaginary: boolean;
  readonly frames: Frame[];
}

/** One point of a scan. Its own level is the ground state, or the start of a quench that needs none. */
export interface PointResult extends Level {
  /** Why any of its results may be wrong: the sentences that the terminal and the report show. */
  readonly warnings?: readonly string[];
  /** The values of all parameters. */
  readonly parameters: Readonly<Record<string, number | Complex>>;
  /** Such as `100 spin-1/2 sites, conserving Sz`. */
  readonly sites: string;
  /** Of each site, in the plane. */
  readonly positions: (readonly [x: number, y: number])[];
  readonly infinite: boolean;
  /** In sites, on an infinite chain. */
  readonly correlationLength: number | null;
  /** In order of energy. */
  readonly excited: Level[];
  readonly quench: QuenchResult | null;
  readonly seed: number;
  readonly seconds: number;
}

/** A whole model's results. */
export interface Results {
  readonly title: string;
  /** The text of the file. */
  readonly model: string;
  readonly versions: Readonly<Record<string, string>>;
  /** The names of the scanned parameters. */
  readonly scanned: readonly string[];
  readonly points: readonly PointResult[];
}

/** Such as `["unitensor 1.0.0", "node 24.1.0"]`. */
export const softwareOf = ({ versions }: Results): string[] =>
  Object.entries(versions).map((pair) => pair.join(" "));

export const levelsOf = (point: PointResult): Level[] => [point, ...point.excited];

export const levelName = (level: number): string =>
  level === 0 ? "ground state" : `excited ${level}`;

export const gapOf = ({ energy, excited }: PointResult): number | null =>
  excited.length > 0 ? excited[0].energy - energy : null;

export const middleEntropy = ({ entropy }: Pick<Measurements, "entropy">): number =>
  entropy[Math.floor((entropy.length - 1) / 2)];

export const hasConverged = (point: PointResult): boolean =>
  levelsOf(point).every(({ converged }) => converged);
