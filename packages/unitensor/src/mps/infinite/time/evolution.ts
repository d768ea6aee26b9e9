/** What the methods of time evolution on an infinite chain share. Between steps, the state is in Schmidt form on the CPU. */

import type { Complex } from "@unitensor/core-tensor";
import { cpu, type Device, type DType } from "@unitensor/core-tensor";
import type { Truncation } from "../../../linalg/truncation.js";
import type { Chain } from "../../../models/chain.js";
import { modulus } from "../../../runtime/complex.js";
import { cached, memoized } from "../../../runtime/memo.js";
import { Pacer } from "../../../runtime/pacer.js";
import { withDefaultRules } from "../../dmrg/schedule.js";
import { workspaceFor } from "../../sectors/sites.js";
import { tensorsOf } from "../../site-tensors.js";
import type { Continuation, EvolutionSettings, Evolving } from "../../time/evolution.js";
import { BEGINNING, evolveInSteps } from "../../time/evolution.js";
import type { EvolutionOptions, EvolutionResult, StepRecord } from "../../time/options.js";
import type { UnitCell } from "../cell.js";
import { readCell } from "../cell.js";
import { InfiniteMpo } from "../mpo.js";
import { checkInfiniteProblem, InfiniteMps } from "../mps.js";
import { periodOf } from "../period.js";

export interface InfiniteEvolutionOptions extends Omit<EvolutionOptions, "truncate" | "onStep"> {
  /** As on a finite chain, but `minSingularValue` is 1e-10 unless it is given. */
  readonly truncate?: Truncation;
  /** As on a finite chain. */
  readonly onStep?: (progress: StepRecord & { readonly state: InfiniteMps }) => unknown;
}

/** Its norms and weights are per site. */
export interface InfiniteEvolutionResult extends Omit<EvolutionResult, "state"> {
  /** On the device of the start. */
  readonly state: InfiniteMps;
}

/** A constant Hamiltonian, or one for each time. */
export type InfiniteHamiltonian = InfiniteMpo | ((time: number) => InfiniteMpo);

/** One step, as a method gets it. */
export interface InfiniteStep {
  readonly op: string;
  readonly exponent: Complex;
  /** At some share of the step, on the CPU. It is the same object while it stays the same. */
  hamiltonianAt(share: number): Promise<InfiniteMpo>;
  /** The state's cell, and the sites with which it and the Hamiltonian repeat. */
  readonly chain: Chain;
  readonly period: number;
  /** The state on a multiple of the period, in a workspace that lasts for the step. */
  cellOf(length: number): Promise<UnitCell>;
  readonly truncate: Truncation & { readonly maxDim: number };
  readonly hermitian: boolean;
  readonly isFirst: boolean;
  readonly pacer: Pacer;
  readonly signal: AbortSignal | undefined;
}

/** A method of time evolution, for the steps of one run. Its figures are sums over the cell that it returns. */
export type InfiniteIntegrator = () => (
  step: InfiniteStep,
) => Promise<{ cell: UnitCell; logNorm: number; discardedWeight: number }>;

export interface InfiniteSettings extends Omit<EvolutionSettings, "integrator"> {
  readonly integrator: InfiniteIntegrator;
}

/** Smaller values come from the error of the step, and would soon fill every bond. */
const LEAST_SCHMIDT_VALUE = 1e-10;

export class InfiniteEvolution implements Evolving<InfiniteMps> {
  logNorm = 0;
  discardedWeight = 0;
  readonly continuation: Continuation;
  #state: InfiniteMps;
  readonly #device: Device;
  readonly #dtypes: readonly DType[];
  readonly #hamiltonianAt: (time: number) => Promise<InfiniteMpo>;
  readonly #stepper: ReturnType<InfiniteIntegrator>;
  readonly #shared: Pick<InfiniteStep, "op" | "truncate" | "hermitian" | "pacer" | "signal">;

  private constructor(
    op: string,
    hamiltonian: InfiniteHamiltonian,
    state: InfiniteMps,
    device: Device,
    settings: InfiniteSettings,
  ) {
    const { truncate = {}, hermitian = true, signal, isImaginary, continuation } = settings;
    const rules = {
      ...withDefaultRules(op, truncate),
      minSingularValue: truncate.minSingularValue ?? LEAST_SCHMIDT_VALUE,
    };
    const isConstant = hamiltonian instanceof InfiniteMpo;
    const checked = memoized(async (mpo: InfiniteMpo): Promise<InfiniteMpo> => {
      const onHost = await mpo.read();
      if (hermitian) onHost.checkHermitian(op);
      return onHost;
    });
    this.#hamiltonianAt = (time) => {
      const mpo = isConstant ? hamiltonian : hamiltonian(time);
      checkInfiniteProblem(op, mpo, state, "the start");
      return checked(mpo);
    };
    [this.#state, this.#device, this.#stepper] = [state, device, settings.integrator()];
    this.#dtypes = [
      state.dtype,
      ...(isConstant ? [hamiltonian.dtype] : []),
      ...(isConstant && isImaginary ? [] : ["complex64" as const]),
    ];
    this.#shared = { op, truncate: rules, hermitian, pacer: new Pacer(op, signal), signal };
    this.continuation = { ...BEGINNING, ...continuation };
  }

  static async of(
    op: string,
    hamiltonian: InfiniteHamiltonian,
    start: InfiniteMps,
    settings: InfiniteSettings,
  ): Promise<InfiniteEvolution> {
    return new InfiniteEvolution(op, hamiltonian, await start.read(), start.device, settings);
  }

  get maxDim(): number {
    return Math.max(...this.#state.bondDims);
  }

  async step(exponent: Complex, from = 0, to = from): Promise<void> {
    const [state, { op, pacer }] = [this.#state, this.#shared];
    const known = new Map<number, Promise<InfiniteMpo>>();
    const hamiltonianAt = (share: number): Promise<InfiniteMpo> =>
      cached(known, share, () => this.#hamiltonianAt(from + share * (to - from)));
    this.discardedWeight = 0;
    await pacer.pause();
    const { length: unit } = await hamiltonianAt(1 / 2);
    if (modulus(exponent) === 0) return;
    using workspace = workspaceFor(op, this.#device, this.#dtypes);
    using host = workspaceFor(op, cpu, this.#dtypes);
    const { cell, logNorm, discardedWeight } = await this.#stepper({
      ...this.#shared,
      exponent,
      hamiltonianAt,
      chain: state.chain,
      period: periodOf(state.chain, tensorsOf(state), unit),
      cellOf: (length) => state.cellIn(workspace, length),
      isFirst: !this.continuation.hasBegun,
    });
    const { length } = cell.state.sites;
    this.#state = InfiniteMps.fromCell(
      op,
      length > state.length ? state.chain.resized(length) : state.chain,
      await readCell(host, cell),
    );
    this.logNorm += logNorm / length;
    this.discardedWeight = discardedWeight / length;
    this.continuation.hasBegun = true;
  }

  current(): InfiniteMps {
    return this.#state.to(this.#device);
  }

  read(): Promise<InfiniteMps> {
    return this.#state.read();
  }

  [Symbol.dispose](): void {
    this.#state.dispose();
  }
}

export function evolveInfinite(
  op: string,
  hamiltonian: InfiniteHamiltonian,
  start: InfiniteMps,
  options: InfiniteEvolutionOptions,
  integrator: InfiniteIntegrator,
): Promise<InfiniteEvolutionResult> {
  checkInfiniteProblem(
    op,
    typeof hamiltonian === "function" ? hamiltonian(0) : hamiltonian,
    start,
    "the start",
  );
  return evolveInSteps(op, options, (isImaginary) =>
    InfiniteEvolution.of(op, hamiltonian, start, { ...options, integrator, isImaginary }),
  );
}
