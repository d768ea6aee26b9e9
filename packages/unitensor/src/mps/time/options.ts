import type { Complex } from "@unitensor/core-tensor";
import type { Truncation } from "../../linalg/truncation.js";
import type { Mpo } from "../mpo/mpo.js";
import type { Mps } from "../mps.js";

/**
 * A Hamiltonian that depends on time, which is counted from 0. It is taken in the middle of each step. Where the time of the
 * evolution is complex, it gets the modulus.
 */
export type Drive = (time: number) => Mpo;

/** What one step of time achieved. */
export interface StepRecord {
  /** Counted from 1. */
  readonly step: number;
  /** The largest bond dimension after it. */
  readonly maxDim: number;
  /** The sum over its truncations. */
  readonly discardedWeight: number;
  /** As in the result, up to this step. */
  readonly logNorm: number;
  readonly seconds: number;
}

export interface EvolutionOptions {
  /** The t of exp(−iHt). `{ re: 0, im: -tau }` gives exp(−τH), under which a real state stays real. */
  readonly time: number | Complex;
  readonly steps: number;
  /** Unless they are given, `minSingularValue` is 1e-14 and `maxDim` is 256, or has no limit where `maxDiscardedWeight` is given. */
  readonly truncate?: Truncation;
  /** False allows a Hamiltonian that is not Hermitian, which is otherwise taken for a mistake. */
  readonly hermitian?: boolean;
  /**
   * Gets each record of `steps` with the normalised state, which is yours to measure, keep or dispose of.
   * A promise that it returns is awaited.
   */
  readonly onStep?: (progress: StepRecord & { readonly state: Mps }) => unknown;
  readonly signal?: AbortSignal;
}

export interface EvolutionResult {
  /** Normalised, and on the device of the inputs. */
  readonly state: Mps;
  /** exp(−iHt) times the start is `state` times exp(`logNorm`). What is discarded does not count. */
  readonly logNorm: number;
  /** The sum over all steps. */
  readonly discardedWeight: number;
  readonly steps: readonly StepRecord[];
}

export const EVOLUTION_KEYS = [
  "time",
  "steps",
  "truncate",
  "hermitian",
  "onStep",
  "signal",
] as const;
