/**
 * The sweeps of `idmrg`. Rounds of iDMRG find the state's phase and fill its bonds, since they can mix and need no
 * injective start. Rounds of VUMPS then converge it, to many more digits than iDMRG can.
 */

import { ruleOf } from "@unitensor/core-storage";
import { cpu } from "@unitensor/core-tensor";
import type { Workspace } from "@unitensor/core-tensor/blocks";
import { repeatedTo } from "../../runtime/lists.js";
import { Pacer } from "../../runtime/pacer.js";
import { countMultiplets } from "../../structure/space.js";
import type { ConvergenceTest, Precision } from "../dmrg/convergence.js";
import type { SweepAlgorithm } from "../dmrg/driver.js";
import { ownMemoryIn } from "../dmrg/driver.js";
import type { SweepRecord } from "../dmrg/options.js";
import type { Finding, Searcher } from "../dmrg/search-schedule.js";
import type { SweepStats } from "../dmrg/sweep.js";
import type { SweepSettings } from "../dmrg/update.js";
import { type JordanMpo, JordanTensor } from "../mpo/jordan.js";
import { type LowestCell, lowestCell, type Solver } from "../search/infinite.js";
import { matrixOf, ResidentState, workspaceFor } from "../sectors/sites.js";
import { readAll, tensorsOf } from "../site-tensors.js";
import { hasSpareSpin } from "./bond-spins.js";
import { canonicalCell } from "./canonical.js";
import type { UnitCell } from "./cell.js";
import { attachChain, restoreChain } from "./checkpoint.js";
import type { MeasuredCell } from "./expectation.js";
import { energyOf } from "./expectation.js";
import { unmixed } from "./mixture.js";
import type { CellOperator, InfiniteMpo } from "./mpo.js";
import { InfiniteMps } from "./mps.js";
import type { IdmrgMethodOptions } from "./options.js";
import { periodOf } from "./period.js";
import { hasStalled, isStationary, vumpsRound } from "./vumps-round.js";
import { IdmrgWindow } from "./window.js";

/** Looser than on a finite chain, since a critical one nears its limit only as a power of its length. */
const PRECISION = { tolerance: 1e-9, shareOfTruncation: 1e-2, shareOfGain: 0.05 };
/** The sites that the first round adds. Each later one adds a fixed share, so that a slow drift cannot pass for rest. */
const FIRST_ROUND = 16;
const ROUND_GROWTH = 1.25;
const LONGEST_ROUND = 2000;
/** The mismatch of a growing chain that repeats with its cell, of one that VUMPS can take over, and of one that needs a longer cell. */
const MISMATCH = { converged: 1e-6, forVumps: 1e-4, tooShort: 1e-2 };
/** In tolerances: the fall in energy over a round of iDMRG below which VUMPS is faster. */
const SLOW_FALL = 10;
/** A chain that takes more rounds without the mixer is nearly critical. There iDMRG is faster, until its fall is a share of the error from truncation. */
const [CRITICAL_ROUNDS, SHARE_OF_TRUNCATION] = [8, 0.05];
/** The rounds without the mixer for which a growing chain may fail to repeat with its cell. */
const PATIENCE = 3;

/** The short runs by which a user's run searches. */
export interface TrialRuns {
  readonly grow: Solver;
  /** A better start with SU(2). */
  path(): Promise<InfiniteMps | undefined>;
}

interface Problem {
  readonly hamiltonian: InfiniteMpo;
  readonly start: InfiniteMps;
  readonly options: IdmrgMethodOptions;
}
/** What a checkpoint keeps of the rounds. Files in use depend on these keys. */
interface Memory {
  readonly method?: IdmrgMethodOptions["method"];
  readonly length: number;
  readonly mayUseVumps: boolean;
  readonly hasVumpsFailed: boolean;
  readonly roundsTooShort: number;
}
type Outcome = SweepStats & Pick<SweepRecord, "gradientNorm">;

const plainRoundsIn = (sweeps: readonly SweepRecord[]): number =>
  sweeps.length - 1 - sweeps.findLastIndex(({ mixing }) => mixing > 0);

const evenCopiesOf = (length: number): number => (length % 2 === 0 ? length : 2 * length);

export class InfiniteRounds implements SweepAlgorithm<InfiniteMps> {
  readonly op: string;
  readonly pacer: Pacer;
  readonly precision: Precision;
  readonly method = undefined;
  readonly hasCell = true;
  readonly search: Searcher | undefined;
  /** That of the last round, on the CPU. */
  cell!: MeasuredCell;
  readonly #given: Problem;
  /** The start of the run, also if that has been resumed since. */
  #first: InfiniteMps;
  readonly #tensors: readonly JordanTensor[];
  readonly #host: Workspace;
  readonly #workspace: Workspace;
  /** The sites of the cell that a user's run returns, and to which its own may grow. */
  readonly #reported: number | undefined;
  #operator!: CellOperator;
  #window!: IdmrgWindow;
  /** Whether the window is a chain that has led to the cell. */
  #isGrowing = false;
  #mayUseVumps: boolean;
  #hasVumpsFailed = false;
  #roundsTooShort = 0;
  #trials: Promise<LowestCell | undefined> | undefined;
  /** A lower state on a longer cell, from which the next round is to begin. */
  #longer: InfiniteMps | undefined;

  private constructor(
    op: string,
    given: Problem,
    tensors: readonly JordanTensor[],
    trialRuns?: TrialRuns,
  ) {
    const { hamiltonian, start, options } = given;
    const [dtypes, unit] = [[hamiltonian.dtype, start.dtype], evenCopiesOf(start.length)];
    [this.op, this.pacer, this.#given, this.#tensors] = [
      op,
      new Pacer(op, options.signal),
      given,
      tensors,
    ];
    this.#first = start;
    this.precision = {
      epsilon: Math.max(...dtypes.map((dtype) => ruleOf(dtype).epsilon)),
      ...PRECISION,
    };
    this.#host = workspaceFor(op, cpu, dtypes);
    this.#workspace = workspaceFor(op, start.device, dtypes);
    this.#reported = trialRuns && unit * Math.ceil(hamiltonian.boundedSpan / unit);
    this.#mayUseVumps = options.method
      ? options.method === "vumps"
      : options.eigensolver?.krylovDim === undefined;
    this.search =
      trialRuns && ((settings, mayAdopt) => this.#search(trialRuns, settings, mayAdopt));
  }

  static async of(
    op: string,
    hamiltonian: InfiniteMpo,
    start: InfiniteMps,
    options: IdmrgMethodOptions,
    trialRuns?: TrialRuns,
  ): Promise<InfiniteRounds> {
    await new Pacer(op, options.signal).pause();
    const tensors = (await readAll(hamiltonian)).map(JordanTensor.of);
    const rounds = new InfiniteRounds(op, { hamiltonian, start, options }, tensors, trialRuns);
    // An earlier run has left copies of its own cell, while the cell of a product state is the user's choice.
    const isEntangled = tensorsOf(start).some(({ bonds }) => countMultiplets(bonds[0].space) > 1);
    const period = periodOf(start.chain, await readAll(start), hamiltonian.length);
    const { length } = (ownMemoryIn(options.after) ?? {}) as Partial<Memory>;
    await rounds.#beginFrom(
      start,
      length && length % period === 0 && start.length % length === 0
        ? length
        : evenCopiesOf(isEntangled ? period : start.length),
    );
    return rounds;
  }

  get hamiltonian(): JordanMpo {
    return this.#window.hamiltonian;
  }

  get steps(): number {
    return this.#operator.tensors.length;
  }

  energy(): number {
    return this.cell.energy;
  }

  maxDim(): number {
    return this.#isGrowing ? this.#window.maxDim : this.cell.state.maxDim;
  }

  start(): InfiniteMps {
    const { start } = this.#given;
    return start.to(start.device);
  }

  state(): InfiniteMps {
    const [{ hamiltonian, start }, length] = [this.#given, this.#reported ?? this.steps];
    const chain =
      length % start.length === 0
        ? start.chain.repeated(length / start.length)
        : hamiltonian.chain.repeated(length / hamiltonian.length);
    return InfiniteMps.fromCell(this.op, chain, this.cell).to(start.device);
  }

  async checkpoint(): Promise<{ state: InfiniteMps; own: Memory }> {
    const state = this.state();
    if (this.#isGrowing)
      await attachChain(this.op, state, this.#window, this.#mayLengthen ? this.#first : undefined);
    const own = {
      method: this.#given.options.method,
      length: this.steps,
      mayUseVumps: this.#mayUseVumps,
      hasVumpsFailed: this.#hasVumpsFailed,
      roundsTooShort: this.#roundsTooShort,
    };
    return { state, own };
  }

  async resume(own: object): Promise<void> {
    const [memory, { start, options }] = [own as Memory, this.#given];
    if (memory.method !== options.method) return;
    [this.#mayUseVumps, this.#hasVumpsFailed, this.#roundsTooShort] = [
      memory.mayUseVumps,
      memory.hasVumpsFailed,
      memory.roundsTooShort,
    ];
    const restored = await restoreChain(this.op, start, this.#window);
    [this.#isGrowing, this.#first] = [restored !== undefined, restored?.first ?? start];
  }

  async restart(): Promise<boolean> {
    const longer = this.#longer;
    if (longer) await this.#beginFrom(longer, longer.length);
    else if (this.#roundsTooShort >= PATIENCE && this.#mayLengthen)
      await this.#beginFrom(this.#first, this.#reported as number);
    else return false;
    return true;
  }

  async sweep(settings: SweepSettings, test: ConvergenceTest): Promise<Outcome> {
    if (hasStalled(test)) this.#mayUseVumps = false;
    const found = this.#wantsVumps(settings, test) && (await this.#vumps(settings, test));
    return found || (await this.#grow(settings, test.sweeps));
  }

  async judge(test: ConvergenceTest, stats: SweepStats): Promise<"converged" | undefined> {
    const { gradientNorm } = test.sweeps[test.sweeps.length - 1];
    if (gradientNorm !== undefined) {
      if (stats.hasUnsaturatedBond || !isStationary(test, this.#isCritical(test))) return undefined;
      return (await this.unmix(test.spectralWidth)) ? undefined : "converged";
    }
    // With no sweep left for VUMPS, iDMRG is judged alone.
    const isLast = test.sweeps.length === this.#given.options.maxSweeps;
    if ((this.#mayUseVumps && !isLast) || !this.#repeats(MISMATCH.converged, stats.discardedWeight))
      return undefined;
    return (await this.unmix(test.spectralWidth)) ? undefined : "converged";
  }

  /** Keeps one ground state of a mixture, and tells whether there were several. Its energy may be higher by the `slack`. */
  async unmix(spectralWidth: number, slack = 0): Promise<boolean> {
    const scale = Math.max(Math.abs(this.cell.energy), spectralWidth);
    const { cell, wasMixed } = await unmixed(
      this.cell,
      this.#operator,
      scale,
      this.precision.epsilon,
      this.pacer,
      slack,
    );
    this.cell = cell;
    // The state that remains had only its share of the bonds, and must grow anew.
    this.#isGrowing &&= !wasMixed;
    return wasMixed;
  }

  [Symbol.dispose](): void {
    this.#workspace.dispose();
    this.#host.dispose();
  }

  get #mayLengthen(): boolean {
    return this.steps < (this.#reported ?? 0);
  }

  /** Works on a cell of `length` sites from now on. */
  async #beginFrom(state: InfiniteMps, length: number): Promise<void> {
    const tensors = repeatedTo(length, this.#tensors);
    if (length !== this.#operator?.tensors.length) this.#trials = undefined;
    this.#operator = { tensors, reach: this.#given.hamiltonian.terms.reach };
    this.#window = new IdmrgWindow(this.#workspace, tensors);
    [this.#isGrowing, this.#roundsTooShort, this.#longer] = [false, 0, undefined];
    await this.#keep(await state.cellIn(this.#host, length));
  }

  async #keep(cell: UnitCell): Promise<void> {
    this.cell = { ...cell, energy: await energyOf(cell, this.#operator, this.pacer) };
  }

  /** Whether the growing chain repeats with the cell, up to a `mismatch` beyond that from truncation. */
  #repeats(mismatch: number, discardedWeight: number): boolean {
    const allowed = Math.max(mismatch, 100 * this.precision.epsilon) + 100 * discardedWeight;
    return this.#isGrowing && this.#window.mismatch <= allowed;
  }

  #isCritical({ sweeps }: ConvergenceTest): boolean {
    return (
      this.#hasVumpsFailed ||
      plainRoundsIn(sweeps.filter(({ gradientNorm }) => gradientNorm === undefined)) >
        CRITICAL_ROUNDS
    );
  }

  #wantsVumps({ mixing }: SweepSettings, test: ConvergenceTest): boolean {
    const last = test.sweeps.at(-1);
    if (!this.#mayUseVumps || mixing > 0 || last === undefined) return false;
    if (last.gradientNorm !== undefined || this.#given.options.method === "vumps") return true;
    const [change, tolerance] = [Math.abs(last.energyChange), test.searchToleranceAt(last.energy)];
    // The next fall is likely to shrink by the same factor. Where nothing is truncated, that round would clear the state of noise.
    const rate = Math.min(1, change / Math.abs(test.sweeps.at(-2)?.energyChange ?? 0) || 1);
    const hasSlowed = this.#isCritical(test)
      ? test.energyHasSettled || change <= SHARE_OF_TRUNCATION * test.truncationError
      : change * (test.truncationError > tolerance ? rate : 1) <= SLOW_FALL * tolerance;
    return hasSlowed && this.#repeats(MISMATCH.forVumps, last.discardedWeight);
  }

  /** Nothing, with the cell as it was, if VUMPS has raised the energy. */
  async #vumps(settings: SweepSettings, test: ConvergenceTest): Promise<Outcome | undefined> {
    const { hamiltonian, start, options } = this.#given;
    if (this.#isGrowing) await this.unmix(test.spectralWidth);
    this.#isGrowing = false;
    this.#workspace.dispose();
    const [{ energy }, sweep] = [this.cell, test.sweeps.length + 1];
    const found = await vumpsRound(this.cell, this.#operator, settings, test, {
      ...{ device: start.device, signal: options.signal, unit: hamiltonian.length },
      isCritical: this.#isCritical(test),
      hasSettled: options.method === undefined,
      onIteration: (step, steps) => options.onProgress?.({ sweep, step, steps, energy }),
    });
    if (found) this.cell = found.cell;
    else if (this.#isCritical(test)) this.#mayUseVumps = false;
    else this.#hasVumpsFailed = true;
    return found?.stats;
  }

  async #grow(settings: SweepSettings, before: readonly SweepRecord[]): Promise<Outcome> {
    const [window, length] = [this.#window, this.steps];
    if (!this.#isGrowing) {
      await window.begin(this.op, this.cell, this.#operator.reach, this.pacer);
      this.#isGrowing = true;
    }
    const sites = FIRST_ROUND * ROUND_GROWTH ** (settings.mixing > 0 ? 0 : plainRoundsIn(before));
    const steps = 2 * Math.max(1, Math.round(Math.min(LONGEST_ROUND, sites) / (2 * length)));
    let stats!: SweepStats;
    for (let step = 1; step <= steps; step++) {
      // The last steps never mix, so that the unit cell that they leave has no noise. On a long cell, one is enough.
      stats = await window.step({
        ...settings,
        method: "two-site",
        mixing: step > Math.max(1, steps - 2) ? 0 : settings.mixing,
      });
      this.#given.options.onProgress?.({
        sweep: before.length + 1,
        step,
        steps,
        energy: this.cell.energy,
      });
    }
    const [centre, ...tensors] = await window.read();
    this.#host.dispose();
    await this.#keep(
      await canonicalCell(
        ResidentState.of(this.#host, tensors),
        matrixOf(this.#host, "left", centre),
      ),
    );
    const isTooShort =
      settings.mixing === 0 && !this.#repeats(MISMATCH.tooShort, stats.discardedWeight);
    this.#roundsTooShort = isTooShort ? this.#roundsTooShort + 1 : 0;
    return { ...stats, totalDiscarded: stats.totalDiscarded / Math.max(1, length - 2) };
  }

  async #search(
    { grow, path }: TrialRuns,
    settings: Parameters<Searcher>[0],
    mayAdopt: boolean,
  ): ReturnType<Searcher> {
    const [{ hamiltonian, start }, { cell }] = [this.#given, this];
    this.#trials ??= lowestCell(grow, hamiltonian, start, this.steps, settings);
    const found = await this.#trials;
    if (found?.isOnOtherCell && (this.#reported as number) % found.state.length === 0) {
      this.#longer = found.state;
      return { finding: {}, adopt: () => this.#beginFrom(found.state, found.state.length) };
    }
    const { state, ...lowest } = found ?? {};
    const isLower =
      found &&
      !found.isOnOtherCell &&
      found.energy < cell.energy - settings.test.marginAt(cell.energy);
    const next = isLower ? state : mayAdopt && (await hasSpareSpin(cell)) && (await path());
    const finding = found ? { lowest: lowest as Finding["lowest"] } : {};
    return next
      ? { finding, adopt: () => this.#beginFrom(next, Math.max(this.steps, next.length)) }
      : { finding };
  }
}
