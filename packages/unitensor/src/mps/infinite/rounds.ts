/**
 * The sweeps of `idmrg`. Rounds of growth find the state's phase and fill its bonds, since they can mix and need no
 * injective start. Rounds of VUMPS then converge it, to many more digits than growth can.
 */

import { ruleOf } from "@unitensor/core-storage";
import { cpu } from "@unitensor/core-tensor";
import type { Workspace } from "@unitensor/core-tensor/blocks";
import { numbersOf } from "../../krylov/numbers.js";
import { Pacer } from "../../runtime/pacer.js";
import { countMultiplets } from "../../structure/space.js";
import type { ConvergenceTest, Precision } from "../dmrg/convergence.js";
import type { SweepAlgorithm } from "../dmrg/driver.js";
import type { SweepOptions, SweepRecord } from "../dmrg/options.js";
import type { Finding, Searcher } from "../dmrg/search-schedule.js";
import type { SweepStats } from "../dmrg/sweep.js";
import type { SweepSettings } from "../dmrg/update.js";
import { type JordanMpo, JordanTensor } from "../mpo/jordan.js";
import { type LowestCell, lowestCell, type Solver } from "../search/infinite.js";
import { matrixOf, ResidentState, tensorOf, workspaceFor } from "../sectors/sites.js";
import { readAll, tensorsOf } from "../site-tensors.js";
import { hasSpareSpin } from "./bond-spins.js";
import { canonicalCell, energyOf } from "./canonical.js";
import { unmixed } from "./mixture.js";
import type { CellOperator, InfiniteMpo } from "./mpo.js";
import { InfiniteMps, periodOf } from "./mps.js";
import type { UnitCell } from "./transfer.js";
import { disposeAll } from "./uniform.js";
import { gradientTolerance, vumpsRound } from "./vumps-round.js";
import { IdmrgWindow } from "./window.js";

/** Looser than on a finite chain, since a critical one nears its limit only as a power of its length. */
const PRECISION = { tolerance: 1e-9, shareOfTruncation: 1e-2, shareOfGain: 0.05 };
/** The sites that the first round adds. Each later one adds a fixed share, so that a slow drift cannot pass for rest. */
const FIRST_ROUND = 16;
const ROUND_GROWTH = 1.25;
const LONGEST_ROUND = 2000;
/** The sites of an entangled start that stand on each side of the first window. */
const SURROUNDING_SITES = 400;
/** The mismatch of a growing chain that repeats with its cell, of one that VUMPS can take over, and of one that needs a longer cell. */
const MISMATCH = { converged: 1e-6, forVumps: 1e-4, misfit: 1e-2 };
/** In tolerances: the fall in energy over a round of growth below which VUMPS is faster. */
const SLOW_GROWTH = 10;
/** A chain that needs more rounds without the mixer to slow down is nearly critical, and there growth is faster and steadier. */
const MAX_ROUNDS_BEFORE_VUMPS = 8;
/** A state with less weight outside its first Schmidt value counts as a product. */
const PRODUCT_WEIGHT = 1e-9;
/** The rounds without the mixer for which a cell may misfit, and the rounds of VUMPS that must halve its gradient. */
const PATIENCE = 3;

/** The short runs by which a user's run searches. */
export interface Helpers {
  readonly grow: Solver;
  /** A better start with SU(2). */
  path(): Promise<InfiniteMps | undefined>;
}

type Settings = SweepOptions<InfiniteMps> & { readonly method?: "two-site" | "vumps" };
interface Problem {
  readonly hamiltonian: InfiniteMpo;
  readonly start: InfiniteMps;
  readonly options: Settings;
}
type Outcome = SweepStats & Pick<SweepRecord, "gradient">;

const plainRoundsIn = (sweeps: readonly SweepRecord[]): number =>
  sweeps.length - 1 - sweeps.findLastIndex(({ mixing }) => mixing > 0);

/** Whether the last rounds of VUMPS have failed to halve a gradient that is too large, as they do on a state that is hardly injective. */
function hasStalled(test: ConvergenceTest): boolean {
  const rounds = test.sweeps.slice(-PATIENCE - 1);
  const [first, ...later] = rounds.flatMap(({ gradient }) => gradient ?? []);
  if (later.length < PATIENCE) return false;
  return (
    Math.min(...later) >
    Math.max(first / 2, gradientTolerance(test, rounds[PATIENCE].discardedWeight))
  );
}

const evenCopiesOf = (length: number): number => (length % 2 === 0 ? length : 2 * length);

export class InfiniteRounds implements SweepAlgorithm<InfiniteMps> {
  readonly op: string;
  readonly pacer: Pacer;
  readonly precision: Precision;
  readonly method = undefined;
  readonly hasCell = true;
  readonly search: Searcher | undefined;
  /** That of the last round, on the CPU. */
  cell!: UnitCell & { energy: number };
  readonly #given: Problem;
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
  #misfits = 0;
  #trials: Promise<LowestCell | undefined> | undefined;
  /** A lower state on a longer cell, from which the next round is to begin. */
  #longer: InfiniteMps | undefined;

  private constructor(
    op: string,
    given: Problem,
    tensors: readonly JordanTensor[],
    helpers?: Helpers,
  ) {
    const { hamiltonian, start, options } = given;
    const [dtypes, unit] = [[hamiltonian.dtype, start.dtype], evenCopiesOf(start.length)];
    [this.op, this.pacer, this.#given, this.#tensors] = [
      op,
      new Pacer(op, options.signal),
      given,
      tensors,
    ];
    this.precision = {
      epsilon: Math.max(...dtypes.map((dtype) => ruleOf(dtype).epsilon)),
      ...PRECISION,
    };
    this.#host = workspaceFor(op, cpu, dtypes);
    this.#workspace = workspaceFor(op, start.device, dtypes);
    this.#reported = helpers && unit * Math.ceil(hamiltonian.terms.span / unit);
    this.#mayUseVumps = options.method
      ? options.method === "vumps"
      : options.eigensolver?.krylovDim === undefined;
    this.search = helpers && ((settings, mayAdopt) => this.#search(helpers, settings, mayAdopt));
  }

  static async of(
    op: string,
    hamiltonian: InfiniteMpo,
    start: InfiniteMps,
    options: Settings,
    helpers?: Helpers,
  ): Promise<InfiniteRounds> {
    await new Pacer(op, options.signal).pause();
    const tensors = (await readAll(hamiltonian)).map(JordanTensor.of);
    const rounds = new InfiniteRounds(op, { hamiltonian, start, options }, tensors, helpers);
    // An earlier run has left copies of its own cell, while the cell of a product state is the user's choice.
    const isEntangled = tensorsOf(start).some(({ bonds }) => countMultiplets(bonds[0].space) > 1);
    await rounds.#beginFrom(
      start,
      evenCopiesOf(
        isEntangled
          ? periodOf(start.chain, await readAll(start), hamiltonian.length)
          : start.length,
      ),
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
    const tensors = Array(length / this.steps)
      .fill(this.cell.state.tensors())
      .flat();
    const chain =
      length % start.length === 0
        ? start.chain.repeated(length / start.length)
        : hamiltonian.chain.repeated(length / hamiltonian.length);
    return InfiniteMps.fromSchmidtForm(this.op, chain, tensors, this.#schmidtValues).to(
      start.device,
    );
  }

  async restart(): Promise<boolean> {
    const [longer, reported] = [this.#longer, this.#reported ?? this.steps];
    if (longer) await this.#beginFrom(longer, longer.length);
    else if (this.#misfits >= PATIENCE && this.steps < reported)
      await this.#beginFrom(this.#given.start, reported);
    else return false;
    return true;
  }

  async sweep(settings: SweepSettings, test: ConvergenceTest): Promise<Outcome> {
    const isCritical =
      test.sweeps.at(-1)?.gradient === undefined &&
      plainRoundsIn(test.sweeps) > MAX_ROUNDS_BEFORE_VUMPS;
    if (hasStalled(test) || (isCritical && this.#given.options.method === undefined))
      this.#mayUseVumps = false;
    const found = this.#wantsVumps(settings, test) && (await this.#vumps(settings, test));
    return found || (await this.#grow(settings, test.sweeps));
  }

  async judge(test: ConvergenceTest, stats: SweepStats): Promise<"converged" | undefined> {
    const { gradient } = test.sweeps[test.sweeps.length - 1];
    if (gradient !== undefined) {
      const isSettled =
        gradient <= gradientTolerance(test, stats.discardedWeight) && !stats.hasUnsaturatedBond;
      if (!isSettled) return undefined;
      // A product state among many ground states keeps traces of the others, which would give it a correlation length.
      if (1 - Math.max(...this.#schmidtValues) ** 2 < PRODUCT_WEIGHT)
        await this.unmix(test.spectralWidth);
      return "converged";
    }
    if (this.#mayUseVumps || !this.#repeats(MISMATCH.converged, stats.discardedWeight))
      return undefined;
    return (await this.unmix(test.spectralWidth)) ? undefined : "converged";
  }

  /** Keeps one ground state of a mixture, and tells whether there were several. */
  async unmix(spectralWidth: number): Promise<boolean> {
    const scale = Math.max(Math.abs(this.cell.energy), spectralWidth);
    const { cell, wasMixed } = await unmixed(
      this.cell,
      this.#operator,
      scale,
      this.precision.epsilon,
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

  get #schmidtValues(): number[] {
    return numbersOf(tensorOf(this.cell.schmidt).diagonal()).map(({ re }) => re);
  }

  /** Works on a cell of `length` sites from now on. */
  async #beginFrom(state: InfiniteMps, length: number): Promise<void> {
    const tensors = Array.from({ length }, (_, i) => this.#tensors[i % this.#tensors.length]);
    if (length !== this.#operator?.tensors.length) this.#trials = undefined;
    this.#operator = { tensors, reach: this.#given.hamiltonian.terms.reach };
    this.#window = new IdmrgWindow(this.#workspace, tensors);
    [this.#isGrowing, this.#misfits, this.#longer] = [false, 0, undefined];
    await this.#keep(await state.cellIn(this.#host, length));
  }

  async #keep(cell: UnitCell): Promise<void> {
    this.cell = { ...cell, energy: await energyOf(cell, this.#operator) };
  }

  /** Whether the growing chain repeats with the cell, up to a `mismatch` beyond that from truncation. */
  #repeats(mismatch: number, discardedWeight: number): boolean {
    const allowed = Math.max(mismatch, 100 * this.precision.epsilon) + 100 * discardedWeight;
    return this.#isGrowing && this.#window.mismatch <= allowed;
  }

  #wantsVumps({ mixing }: SweepSettings, test: ConvergenceTest): boolean {
    const last = test.sweeps.at(-1);
    if (!this.#mayUseVumps || mixing > 0 || last === undefined) return false;
    if (last.gradient !== undefined || this.#given.options.method === "vumps") return true;
    const hasSlowed =
      Math.abs(last.energyChange) <= SLOW_GROWTH * test.searchToleranceAt(last.energy);
    return last.mixing === 0 && hasSlowed && this.#repeats(MISMATCH.forVumps, last.discardedWeight);
  }

  /** Nothing, with the cell as it was, if VUMPS has raised the energy. */
  async #vumps(settings: SweepSettings, test: ConvergenceTest): Promise<Outcome | undefined> {
    const { start, options } = this.#given;
    if (this.#isGrowing) await this.unmix(test.spectralWidth);
    this.#isGrowing = false;
    this.#workspace.dispose();
    const [before, sweep] = [this.cell, test.sweeps.length + 1];
    const onIteration = (step: number, steps: number): void =>
      options.onProgress?.({ sweep, step, steps, energy: before.energy });
    // Once the bonds have found their size, to trade states again would only undo the last round.
    const isSized =
      test.sweeps.at(-1)?.gradient !== undefined &&
      settings.isGrown &&
      test.stats?.hasUnsaturatedBond === false;
    // Truncating wider bonds can lead to a worse state, which the old bonds then avoid.
    for (const expands of isSized ? [false] : [true, false]) {
      const how = { device: start.device, signal: options.signal, expands, onIteration };
      const { tensors, stats } = await vumpsRound(before, this.#operator, settings, test, how);
      const [schmidt, ...sites] = tensors;
      await this.#keep({
        state: ResidentState.of(this.#host, sites),
        schmidt: matrixOf(this.#host, "left", schmidt),
      });
      const [gain, tolerance] = [
        before.energy - this.cell.energy,
        test.searchToleranceAt(before.energy),
      ];
      if (gain < -tolerance) {
        disposeAll([this.cell.state, this.cell.schmidt]);
        this.cell = before;
        continue;
      }
      disposeAll([before.state, before.schmidt]);
      // Bonds on which the energy still falls by more than truncation costs may have their states in the wrong sectors.
      const isFalling =
        expands && gain > 10 * (tolerance + stats.discardedWeight * stats.spectralWidth);
      return { ...stats, hasUnsaturatedBond: stats.hasUnsaturatedBond || isFalling };
    }
    this.#mayUseVumps = false;
    return undefined;
  }

  async #grow(settings: SweepSettings, before: readonly SweepRecord[]): Promise<Outcome> {
    const [window, length] = [this.#window, this.steps];
    if (!this.#isGrowing) {
      const surrounding = this.cell.state.maxDim > 1 ? SURROUNDING_SITES : 0;
      await window.begin(
        this.cell,
        Math.ceil((this.#operator.reach + surrounding) / length),
        this.pacer,
      );
      this.#isGrowing = true;
    }
    const sites = FIRST_ROUND * ROUND_GROWTH ** (settings.mixing > 0 ? 0 : plainRoundsIn(before));
    const steps = 2 * Math.max(2, Math.ceil(Math.min(LONGEST_ROUND, sites) / (2 * length)));
    let stats!: SweepStats;
    for (let step = 1; step <= steps; step++) {
      // The last steps never mix, so that the unit cell that they leave has no noise.
      stats = await window.step({
        ...settings,
        method: "two-site",
        mixing: step + 2 > steps ? 0 : settings.mixing,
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
    const misfits = settings.mixing === 0 && !this.#repeats(MISMATCH.misfit, stats.discardedWeight);
    this.#misfits = misfits ? this.#misfits + 1 : 0;
    return { ...stats, totalDiscarded: stats.totalDiscarded / Math.max(1, length - 2) };
  }

  async #search(
    { grow, path }: Helpers,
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
