/** What all methods of time evolution share. */

import { isComplex } from "@unitensor/core-storage";
import { checkInteger, checkOptional, invalidArgument } from "@unitensor/core-storage/validation";
import { type Complex, scope } from "@unitensor/core-tensor";
import type { Workspace } from "@unitensor/core-tensor/blocks";
import type { Truncation } from "../../linalg/truncation.js";
import { type Chain, checkSameChain } from "../../models/chain.js";
import { budgetFor, type MemoryOptions } from "../../runtime/budget.js";
import { asComplex, isFiniteComplex, modulus } from "../../runtime/complex.js";
import { Pacer } from "../../runtime/pacer.js";
import { withDefaultRules } from "../dmrg/schedule.js";
import { JordanMpo } from "../mpo/jordan.js";
import { Mpo } from "../mpo/mpo.js";
import { Mps } from "../mps.js";
import type { End, EnlargedBasis } from "../sectors/basis.js";
import type { SectorMatrix } from "../sectors/matrix.js";
import { ResidentState, workspaceFor } from "../sectors/sites.js";
import { type Split, splitTruncated } from "../sectors/split.js";
import { readAll } from "../site-tensors.js";
import { rightCanonical } from "../states/canonical.js";
import { checkProblem, readHamiltonian } from "../sweep/checks.js";
import type { Drive, EvolutionOptions, EvolutionResult, StepRecord } from "./options.js";

/** What one step passes to the next besides the state. With it, a resumed run makes the steps of an unbroken one. Checkpoints hold it. */
export interface Continuation {
  /** Where the orthogonality centre is. */
  end: End;
  hasBegun: boolean;
  /** The discarded weight of the last truncation. */
  lastWeight: number;
  /** The error that truncation has allowed the local exponentials of TDVP. */
  tolerance: number;
}

export const BEGINNING: Continuation = {
  end: "left",
  hasBegun: false,
  lastWeight: 0,
  tolerance: 0,
};

/** Multiplies the state by exp(`exponent` H). `hamiltonianAt` gives H at some share of the step, as the same object while it stays the same. */
export type Stepper = (
  exponent: Complex,
  hamiltonianAt: (share: number) => Promise<JordanMpo>,
) => Promise<void>;

/** A constant Hamiltonian or a drive. One that has been checked may give its Jordan form directly. */
export type Hamiltonian = Mpo | ((time: number) => Mpo | JordanMpo);

/** A method of time evolution. */
export type Integrator = (evolution: Evolution) => Stepper;

export interface EvolutionSettings
  extends Pick<EvolutionOptions, "truncate" | "hermitian" | "signal"> {
  readonly integrator: Integrator;
  readonly memory?: MemoryOptions;
  /** Whether all steps are in imaginary time, in which a real state stays real. */
  readonly isImaginary: boolean;
  /** Given where the start is the state that an earlier evolution has left. */
  readonly continuation?: Continuation;
}

/** A finite or an infinite state under way. */
export interface Evolving<State> extends Disposable {
  readonly logNorm: number;
  /** In the last step. */
  readonly discardedWeight: number;
  readonly maxDim: number;
  readonly continuation: Continuation;
  /** Multiplies the state by exp(`exponent` H), where a drive goes from one time to another. */
  step(exponent: Complex, from?: number, to?: number): Promise<void>;
  /** A copy of the state, on the device of the start. */
  current(): State;
  /** The same on the CPU. */
  read(): Promise<State>;
}

/** A normalised state under way, in mixed canonical form. */
export class Evolution implements Evolving<Mps> {
  readonly op: string;
  readonly chain: Chain;
  readonly state: ResidentState;
  readonly truncate: Truncation & { readonly maxDim: number };
  readonly hermitian: boolean;
  readonly pacer: Pacer;
  readonly continuation: Continuation;
  /** That of the start counts too. */
  logNorm = 0;
  /** In the current step. */
  discardedWeight = 0;
  readonly #workspace: Workspace;
  readonly #hamiltonianAt: (time: number) => Promise<JordanMpo>;
  readonly #stepper: Stepper;

  private constructor(
    op: string,
    chain: Chain,
    state: ResidentState,
    hamiltonianAt: (time: number) => Promise<JordanMpo>,
    { truncate = {}, hermitian = true, signal, continuation, integrator }: EvolutionSettings,
  ) {
    this.op = op;
    this.chain = chain;
    this.state = state;
    this.truncate = withDefaultRules(op, truncate);
    this.hermitian = hermitian;
    this.pacer = new Pacer(op, signal);
    this.continuation = { ...BEGINNING, ...continuation };
    this.#workspace = state.sites[0].workspace;
    this.#hamiltonianAt = hamiltonianAt;
    this.#stepper = integrator(this);
  }

  /** The Hamiltonian may be on any device. */
  static async of(
    op: string,
    hamiltonian: Hamiltonian,
    start: Mps,
    settings: EvolutionSettings,
  ): Promise<Evolution> {
    const { hermitian, isImaginary, continuation, truncate = {} } = settings;
    withDefaultRules(op, truncate);
    await new Pacer(op, settings.signal).pause();
    const isConstant = hamiltonian instanceof Mpo;
    const source = isConstant ? await readHamiltonian(op, hamiltonian, hermitian) : hamiltonian;
    const hamiltonianAt = async (time: number): Promise<JordanMpo> => {
      const mpo = source instanceof JordanMpo ? source : source(time);
      if (mpo instanceof JordanMpo) return mpo;
      const name = `the Hamiltonian at the time ${time}`;
      if (!(mpo instanceof Mpo)) throw invalidArgument(op, name, "an Mpo", mpo);
      checkSameChain(op, mpo.chain, start.chain, [name, "the start"]);
      return await readHamiltonian(op, mpo, hermitian);
    };
    const budget = budgetFor(op, start.device, settings.memory);
    const given = await readAll(start);
    const { tensors, logNorm } = continuation
      ? { tensors: given, logNorm: 0 }
      : rightCanonical(op, given);
    const dtypes = [start.dtype, ...(isConstant ? [hamiltonian.dtype] : [])];
    if (!(isConstant && isImaginary)) dtypes.push("complex64");
    const state = ResidentState.of(workspaceFor(op, start.device, dtypes, budget), tensors);
    const evolution = new Evolution(op, start.chain, state, hamiltonianAt, settings);
    evolution.logNorm = logNorm;
    return evolution;
  }

  get maxDim(): number {
    return this.state.maxDim;
  }

  async step(exponent: Complex, from = 0, to = from): Promise<void> {
    this.discardedWeight = 0;
    await this.pacer.pause();
    if (modulus(exponent) === 0) return;
    await this.#stepper(exponent, (share) => this.#hamiltonianAt(from + share * (to - from)));
    this.continuation.hasBegun = true;
  }

  /** Truncates a matrix by the rules, and counts what it discards. */
  async split(matrix: SectorMatrix<EnlargedBasis>): Promise<Split & { norm: number }> {
    const { op, truncate, continuation } = this;
    const split = await splitTruncated(op, matrix, truncate, continuation.lastWeight);
    continuation.lastWeight = split.discardedWeight;
    this.discardedWeight += split.discardedWeight;
    return split;
  }

  current(): Mps {
    return scope(() => Mps.fromTensors(this.chain, this.state.tensors()));
  }

  async read(): Promise<Mps> {
    using onDevice = this.current();
    return await onDevice.read();
  }

  [Symbol.dispose](): void {
    this.#workspace.dispose();
  }
}

export async function evolve(
  op: string,
  hamiltonian: Mpo | Drive,
  start: Mps,
  options: EvolutionOptions,
  integrator: Integrator,
): Promise<EvolutionResult> {
  if (typeof hamiltonian !== "function") checkProblem(op, hamiltonian, start, "the start");
  else if (!(start instanceof Mps)) throw invalidArgument(op, "the start", "an Mps", start);
  return await evolveInSteps(op, options, (isImaginary) =>
    Evolution.of(op, hamiltonian, start, { ...options, integrator, isImaginary }),
  );
}

/** Checks the options, and makes the steps that they ask for. */
export async function evolveInSteps<State>(
  op: string,
  options: Omit<EvolutionOptions, "onStep"> & {
    readonly onStep?: (progress: StepRecord & { readonly state: State }) => unknown;
  },
  begin: (isImaginary: boolean) => Promise<Evolving<State>>,
): Promise<Omit<EvolutionResult, "state"> & { readonly state: State }> {
  const { time, steps: count, hermitian, onStep } = options;
  if (!(typeof time === "number" || isComplex(time)) || !isFiniteComplex(asComplex(time)))
    throw invalidArgument(op, "time", "a finite number or { re, im }", time);
  checkInteger(op, "steps", count, 1);
  checkOptional(op, "hermitian", hermitian, "boolean");
  checkOptional(op, "onStep", onStep, "function");
  const { re, im } = asComplex(time);
  using evolution = await begin(re === 0);
  const exponent = { re: im / count, im: -re / count };
  const duration = (im === 0 ? re : Math.hypot(re, im)) / count;
  const steps: StepRecord[] = [];
  for (let step = 1; step <= count; step++) {
    const began = performance.now();
    await evolution.step(exponent, (step - 1) * duration, step * duration);
    const { maxDim, discardedWeight, logNorm } = evolution;
    const seconds = (performance.now() - began) / 1000;
    const record = { step, maxDim, discardedWeight, logNorm, seconds };
    steps.push(record);
    await onStep?.({ ...record, state: evolution.current() });
  }
  return {
    state: evolution.current(),
    logNorm: evolution.logNorm,
    discardedWeight: steps.reduce((sum, { discardedWeight }) => sum + discardedWeight, 0),
    steps,
  };
}
