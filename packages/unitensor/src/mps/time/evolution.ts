/** What all methods of time evolution share. */

import { isComplex } from "@unitensor/core-storage";
import { checkInteger, checkOptional, invalidArgument } from "@unitensor/core-storage/validation";
import { type Complex, scope } from "@unitensor/core-tensor";
import type { Truncation } from "../../linalg/truncation.js";
import { asComplex, isFiniteComplex, modulus } from "../../runtime/complex.js";
import { Pacer } from "../../runtime/pacer.js";
import { withDefaultRules } from "../dmrg/schedule.js";
import type { JordanMpo } from "../mpo/jordan.js";
import type { Mpo } from "../mpo/mpo.js";
import { Mps } from "../mps.js";
import type { EnlargedBasis } from "../sectors/basis.js";
import type { SectorMatrix } from "../sectors/matrix.js";
import { ResidentState, workspaceFor } from "../sectors/sites.js";
import { type Split, splitTruncated } from "../sectors/split.js";
import { readAll } from "../site-tensors.js";
import { rightCanonical } from "../states/canonical.js";
import { checkProblem, readHamiltonian } from "../sweep/checks.js";
import type { EvolutionOptions, EvolutionResult, StepRecord } from "./options.js";

/** A normalised state under way, in mixed canonical form. It starts with its centre on the first site. */
export interface EvolutionState {
  readonly op: string;
  readonly state: ResidentState;
  readonly truncate: Truncation & { readonly maxDim: number };
  readonly pacer: Pacer;
  logNorm: number;
  /** In the current step. */
  discardedWeight: number;
  /** That of the last truncation. */
  lastWeight: number;
}

/** Multiplies the state by exp(`exponent` H). */
export type Stepper = (exponent: Complex) => Promise<void>;

/** Truncates a matrix by the rules of an evolution, and counts what it discards. */
export async function splitCounted(
  evolution: EvolutionState,
  matrix: SectorMatrix<EnlargedBasis>,
): Promise<Split & { norm: number }> {
  const { op, truncate, lastWeight } = evolution;
  const split = await splitTruncated(op, matrix, truncate, lastWeight);
  evolution.lastWeight = split.discardedWeight;
  evolution.discardedWeight += split.discardedWeight;
  return split;
}

export async function evolve(
  op: string,
  hamiltonian: Mpo,
  start: Mps,
  options: EvolutionOptions,
  prepare: (evolution: EvolutionState, mpo: JordanMpo) => Stepper,
): Promise<EvolutionResult> {
  checkProblem(op, hamiltonian, start, "the start");
  const { time, steps: count, truncate = {}, hermitian = true, onStep } = options;
  if (!(typeof time === "number" || isComplex(time)) || !isFiniteComplex(asComplex(time)))
    throw invalidArgument(op, "time", "a finite number or { re, im }", time);
  checkInteger(op, "steps", count, 1);
  checkOptional(op, "hermitian", hermitian, "boolean");
  checkOptional(op, "onStep", onStep, "function");
  const rules = withDefaultRules(op, truncate);
  const pacer = new Pacer(op, options.signal);
  await pacer.pause();
  const mpo = await readHamiltonian(op, hamiltonian, hermitian);

  const { tensors, logNorm } = rightCanonical(op, await readAll(start));
  const { re, im } = asComplex(time);
  const exponent = { re: im / count, im: -re / count };
  const dtypes = [hamiltonian.dtype, start.dtype, ...(re === 0 ? [] : ["complex64" as const])];
  using workspace = workspaceFor(op, start.device, dtypes);
  const state = ResidentState.of(workspace, tensors);
  const current = (): Mps => scope(() => Mps.fromTensors(start.chain, state.tensors()));
  const evolution = {
    op,
    state,
    truncate: rules,
    pacer,
    logNorm,
    discardedWeight: 0,
    lastWeight: 0,
  };
  const advance = prepare(evolution, mpo);
  const steps: StepRecord[] = [];
  for (let step = 1; step <= count; step++) {
    const began = performance.now();
    evolution.discardedWeight = 0;
    await pacer.pause();
    if (modulus(exponent) > 0) await advance(exponent);
    const record = {
      step,
      maxDim: state.maxDim,
      discardedWeight: evolution.discardedWeight,
      logNorm: evolution.logNorm,
      seconds: (performance.now() - began) / 1000,
    };
    steps.push(record);
    await onStep?.({ ...record, state: current() });
  }
  return {
    state: current(),
    logNorm: evolution.logNorm,
    discardedWeight: steps.reduce((sum, { discardedWeight }) => sum + discardedWeight, 0),
    steps,
  };
}
