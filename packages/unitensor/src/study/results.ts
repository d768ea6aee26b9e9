/** What a model gives, as plain data that JSON can hold. */

import type { Complex } from "@unitensor/core-tensor";
import type { Point } from "../models/unit-cell.js";
import type { DmrgStop } from "../mps/dmrg/dmrg.js";
import type { Extrapolation } from "../mps/dmrg/extrapolation.js";
import type { SweepRecord } from "../mps/dmrg/options.js";
import type { Excitation, ExcitationResult } from "../mps/infinite/excitations.js";
import type { TransferMode } from "../mps/infinite/spectrum.js";
import type { SchmidtSector } from "../mps/measure/state.js";
import type { QuantumNumbers } from "../mps/states/sector.js";
import type { Thermodynamics } from "../mps/thermal/thermal.js";
import type { IpepsStop } from "../peps/ipeps.js";
import type { Charge } from "../symmetry/symmetry.js";

/** An expectation value, or null on a site that lacks the operator. */
export type Mean = number | null;

/** By site, or by momentum. */
type Values = { readonly re: Mean[]; readonly im: Mean[] };
/** By row and then by column. */
type Matrix = { readonly re: Mean[][]; readonly im: Mean[][] };

/** The keys from `renyi` on are there only if they were measured. */
export interface Measurements {
  /** By site. */
  readonly local: { op: string; re: Mean[]; im: Mean[] }[];
  /** By the site of the first operator, then that of the second. */
  readonly correlations: { ops: readonly string[]; string?: string; re: Mean[][]; im: Mean[][] }[];
  /** Entry `i` is that of the sites up to and including `i`. */
  readonly entropy: number[];
  /** Of the middle bond, or of that between two unit cells. */
  readonly spectrum: SchmidtSector[];
  /** As `entropy`, for each Rényi index. */
  readonly renyi?: { index: number; entropy: number[] }[];
  /** Per site on an infinite chain. */
  readonly observables?: Readonly<Record<string, Complex>>;
  readonly pairCorrelations?: Readonly<
    Record<string, Matrix & { pairs: readonly (readonly number[])[] }>
  >;
  readonly structureFactors?: (Values & { ops: readonly string[]; momenta: Point[] })[];
  readonly intervals?: {
    first: number;
    last: number;
    entropy: number;
    renyi: { index: number; entropy: number }[];
  }[];
  readonly densityMatrices?: (Matrix & { sites: readonly number[] })[];
  /** It is null on the diagonal. On an infinite chain, it has the rows and the columns of the correlations, as `pairCorrelations` has. */
  readonly mutualInformation?: Mean[][];
  /** `vector` is the shortest way from the first site to the second. */
  readonly bondEnergies?: { sites: readonly number[]; vector: Point; energy: number }[];
}

/** What a quench measures at every time. */
export type Profiles = Pick<Measurements, "local" | "entropy" | "renyi" | "observables">;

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
  /** After a warm start: the modulus of the overlap with the state that it began from, per site on an infinite chain. */
  readonly fidelity?: number;
}

export interface Level extends Search, Measurements {}

/** The state at one time of a quench. */
export interface Frame
  extends Pick<Measurements, "local" | "entropy">,
    Pick<Measurements, "renyi" | "observables"> {
  readonly time: number;
  /** Of the Hamiltonian under which it evolves, at this time. */
  readonly energy: number;
  readonly maxDim: number;
  /** The sum over all steps so far. */
  readonly discardedWeight: number;
  readonly logNorm: number;
  /** With `measure.echo`: ⟨ψ(0)|ψ(t)⟩ of the normalised states, and −ln of its squared modulus per site. An infinite chain has only the latter. */
  readonly echo?: Complex;
  readonly rate?: number;
}

/** Its own measurements are those of the last state. */
export interface QuenchResult extends Measurements {
  readonly imaginary: boolean;
  readonly frames: Frame[];
  /** Given if the step may spoil the results. */
  readonly warnings?: readonly string[];
}

/** The ensemble at one β. */
export interface Temperature extends Thermodynamics, Measurements {
  readonly warnings: readonly string[];
}

/** S(q, ω) = (1/π) Re ∫ dt exp(iωt − t² / 2σ²) Σ_i exp(−i q·(r(i) − r(j))) ⟨A(i, t) B(j, 0)⟩, from the time 0 on. Under a real Hamiltonian, it is the mean of that at q and at −q. Where no j is given, it is the mean over one of each kind. */
export interface SpectralFunction {
  readonly momenta: readonly Point[];
  readonly frequencies: number[];
  /** By momentum, and then by frequency. */
  readonly values: number[][];
  /** `width` is the σ of the Gaussian in time. A sharp line becomes a Gaussian of the width 1 / σ. */
  readonly window: { readonly kind: "gaussian"; readonly width: number };
}

/** ⟨A(i, t) B(j, 0)⟩, by time and then by the site i. */
export interface DynamicsResult extends Matrix {
  readonly ops: readonly string[];
  /** The j. */
  readonly site: number;
  /** It is null in the ground state. */
  readonly beta: number | null;
  readonly times: number[];
  readonly maxDim: number;
  /** The sum over all steps. */
  readonly discardedWeight: number;
  readonly spectralFunction: SpectralFunction;
  readonly warnings: readonly string[];
}

/** What only a state of the infinite plane has. */
export interface PepsResult {
  readonly stop: IpepsStop;
  /** That of the optimisation, and that of the measurements. */
  readonly environmentDim: number;
  readonly finalEnvironmentDim: number;
  /** Between site 0 and the site at each distance along an axis, from 1 on. */
  readonly correlations: (Values & { ops: readonly string[]; axis: "x" | "y" })[];
}

/** One point of a scan. Its main level is the ground state, or where none is sought, the start or the last temperature. */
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
  /** With `measure.spectrum` on an infinite chain: the mean of each additive quantity on the left of the cut, counted from the start. */
  readonly meanCharges?: QuantumNumbers;
  /** With `measure.transferSpectrum`. */
  readonly extrapolatedCorrelationLength?: number;
  readonly transferSpectrum?: TransferMode[];
  /** In order of energy. */
  readonly excited: Level[];
  readonly quench: QuenchResult | null;
  /** In the order of `betas`. */
  readonly thermal?: Temperature[];
  readonly dynamics?: DynamicsResult;
  /** The lowest energies above the ground state of an infinite chain, at each momentum. */
  readonly excitations?: Pick<Excitation, "momentum" | "energies">[];
  /** What holds for all of those. `sitesPerRung` is the number in a rung or a ring of the lattice. */
  readonly dispersion?: Omit<ExcitationResult, "levels"> & {
    readonly charge: Charge;
    readonly sitesPerRung: number;
  };
  readonly peps?: PepsResult;
  /** Given where its main level is a thermal state. */
  readonly beta?: number;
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

/** What the main level of a point is. */
export const mainLevelName = ({ sweeps, beta }: PointResult): string =>
  sweeps.length > 0 ? "ground state" : beta === undefined ? "start" : "thermal state";

export const levelName = (level: number): string =>
  level === 0 ? "ground state" : `excited ${level}`;

export const gapOf = ({ energy, excited }: PointResult): number | null =>
  excited.length > 0 ? excited[0].energy - energy : null;

/** The lowest of all that were found. */
export function lowestExcitation({
  excitations = [],
}: PointResult): { momentum: number; energy: number } | undefined {
  return excitations
    .flatMap(({ momentum, energies }) => energies.map((energy) => ({ momentum, energy })))
    .sort((a, b) => a.energy - b.energy)[0];
}

export const middleEntropy = ({ entropy }: Pick<Measurements, "entropy">): number =>
  entropy[Math.floor((entropy.length - 1) / 2)];

export const hasConverged = (point: PointResult): boolean =>
  levelsOf(point).every(({ converged }) => converged);
