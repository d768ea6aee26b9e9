/** What all methods of time evolution share. */
import { isComplex } from "@unitensor/core-storage";
import { checkInteger, checkOptional, invalidArgument } from "@unitensor/core-storage/validation";
import type { Complex } from "@unitensor/core-tensor";
import type { Truncation } from "../../linalg/truncation.js";
import { asComplex, isFiniteComplex, modulus } from "../../runtime/complex.js";
import { Pacer } from "../../runtime/pacer.js";
import type { UniTensor } from "../../tensor/unitensor.js";
import { withDefaultRules } from "../dmrg/schedule.js";
import { checkHermitian, checkProblem } from "../effective/checks.js";
import type { Mpo } from "../mpo/mpo.js";
import { Mps } from "../mps.js";
import { Sites } from "../ownership.js";
import { largestBond, readAll } from "../site-tensors.js";
import { rightCanonical } from "../states/canonical.js";
import type { EvolutionOptions, EvolutionResult, StepRecord } from "./options.js";

/** A normalised state under way, in mixed canonical form. It starts with its centre on the first site. */
export interface EvolutionState {
  readonly op: string;
  readonly sites: Sites;
  readonly truncate: Truncation & { readonly maxDim: number };
  readonly pacer: Pacer;
  logNorm: number;
  /** In the current step. */
  discardedWeight: number;
}

export interface Stepper extends Disposable {
  /** Multiplies the state by exp(`exponent` H). */
  step(exponent: Complex): Promise<void>;
}

/** `prepare` gets the Hamiltonian's tensors on the CPU. */
export async function evolve(
  op: string,
  hamiltonian: Mpo,
  start: Mps,
  options: EvolutionOptions,
  prepare: (flow: EvolutionState, operators: readonly UniTensor[]) => Stepper,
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
  if (hermitian) await checkHermitian(op, hamiltonian);

  const { tensors, logNorm } = rightCanonical(op, await readAll(start));
  using sites = new Sites(start.device);
  sites.place(0, tensors);
  const flow: EvolutionState = { op, sites, truncate: rules, pacer, logNorm, discardedWeight: 0 };
  using stepper = prepare(flow, await readAll(hamiltonian));
  const { re, im } = asComplex(time);
  const exponent = { re: im / count, im: -re / count };
  const steps: StepRecord[] = [];
  for (let step = 1; step <= count; step++) {
    const began = performance.now();
    flow.discardedWeight = 0;
    await pacer.pause();
    if (modulus(exponent) > 0) await stepper.step(exponent);
    const record = {
      step,
      maxDim: largestBond(sites.all),
      discardedWeight: flow.discardedWeight,
      logNorm: flow.logNorm,
      seconds: (performance.now() - began) / 1000,
    };
    steps.push(record);
    await onStep?.({ ...record, state: Mps.fromTensors(start.chain, sites.all) });
  }
  return {
    state: Mps.fromTensors(start.chain, sites.all),
    logNorm: flow.logNorm,
    discardedWeight: steps.reduce((sum, { discardedWeight }) => sum + discardedWeight, 0),
    steps,
  };
}
