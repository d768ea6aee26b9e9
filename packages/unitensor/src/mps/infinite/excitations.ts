import {
  checkArray,
  checkOptional,
  checkOptions,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import { cpu } from "@unitensor/core-tensor";
import { checkSameDevice, checkUpTo } from "../../errors.js";
import { fermionParityOf } from "../../models/fermion-parity.js";
import { phase } from "../../runtime/complex.js";
import { Pacer } from "../../runtime/pacer.js";
import type { Charge } from "../../symmetry/symmetry.js";
import { checkCharge, isZeroCharge, zeroCharge } from "../../symmetry/symmetry.js";
import { workspaceFor } from "../sectors/sites.js";
import { copiedTo } from "./cell.js";
import { lastingMode } from "./injectivity.js";
import type { InfiniteMpo } from "./mpo.js";
import { operatorOn, strengthOf } from "./mpo.js";
import type { InfiniteMps } from "./mps.js";
import { checkInfiniteProblem } from "./mps.js";
import { chargeOf } from "./overlap.js";
import { Quasiparticles } from "./quasiparticle.js";
import { UniformState } from "./uniform.js";

export interface ExcitationOptions {
  /** In radians per site. */
  readonly momenta: readonly number[];
  /** How many energies to find at each momentum. 1 if left out. */
  readonly count?: number;
  /** What the excitation adds to each conserved quantity, with `Sz` and `S` doubled. Zero if left out. */
  readonly charge?: Charge;
  /** Gets the result of each momentum. A promise that it returns is awaited. */
  readonly onMomentum?: (found: Excitation) => unknown;
  readonly signal?: AbortSignal;
}

/** The levels at one momentum. */
export interface Excitation {
  readonly momentum: number;
  /** Above the ground state, ascending, and each as often as it occurs. With `S`, a multiplet counts once. */
  readonly energies: number[];
  readonly converged: boolean;
}

export interface ExcitationResult {
  /** In the order of the momenta. */
  readonly levels: Excitation[];
  /** The sites with which the state and the Hamiltonian repeat. Momenta that differ by 2π over it have the same levels. */
  readonly period: number;
  /** Why the energies may not be the ones sought, in sentences. */
  readonly warnings: string[];
}

const OP = "excitations";
export const MAX_BANDS = 100;
/** An angle this near to a multiple of π is taken for that, at which a real state needs no complex numbers. */
const TYPED_PI = 1e-10;
/** A state with a larger gradient is too far from stationary, and a level must lie lower than this below it to count. Both are shares of the terms' strength. */
const [MAX_GRADIENT, MARGIN] = [1e-2, 1e-3];

/** The sentences about some `levels`, of which `count` were asked for. */
function levelWarnings(
  levels: readonly Excitation[],
  count: number,
  charge: Charge,
  strength: number,
): string[] {
  const [found, unsure] = [
    levels.find(({ converged }) => converged)?.energies.length ?? count,
    levels.filter(({ converged }) => !converged),
  ];
  const isBelow =
    isZeroCharge(charge) && levels.some(({ energies }) => energies[0] < -MARGIN * strength);
  return [
    found < count &&
      `The state has ${found === 0 ? "no" : `only ${found}`} local ${found === 1 ? "excitation" : "excitations"} of this charge at each momentum. Check the charge, in which Sz and S are doubled if it is a list.`,
    unsure.length > 0 &&
      `The energies have not converged at the momenta ${unsure.map(({ momentum }) => momentum.toPrecision(4)).join(", ")}.`,
    isBelow &&
      "An excitation lies below the state, which is thus not the lowest. Its momentum may show the period that the cell lacks.",
  ].filter((text) => text !== false);
}

/**
 * The lowest excitations of an infinite ground state at some momenta, by the quasiparticle ansatz.
 *
 * @throws {ModelError} If the Hamiltonian is not Hermitian, or the state's cell is not some copies of its own.
 * @throws {AbortError} If the signal is aborted.
 * @example
 * const { levels } = await excitations(h, state, { momenta: [Math.PI], charge: [2] });
 */
export async function excitations(
  hamiltonian: InfiniteMpo,
  state: InfiniteMps,
  options: ExcitationOptions,
): Promise<ExcitationResult> {
  checkInfiniteProblem(OP, hamiltonian, state, "the state");
  checkSameDevice(OP, hamiltonian.device, state.device, ["the Hamiltonian", "the state"]);
  checkOptions(OP, options, ["momenta", "count", "charge", "onMomentum", "signal"]);
  const { momenta, count = 1, charge = zeroCharge(state.chain.symmetries), onMomentum } = options;
  checkArray(OP, "momenta", momenta);
  if (![...momenta].every(Number.isFinite))
    throw invalidArgument(OP, "momenta", "a list of finite numbers", momenta);
  checkUpTo(OP, "count", count, MAX_BANDS);
  checkOptional(OP, "onMomentum", onMomentum, "function");
  hamiltonian.checkHermitian(OP);
  return await findExcitations(hamiltonian, state, {
    ...options,
    count,
    charge: checkCharge(OP, state.chain.symmetries, charge),
  });
}

/** The same for a problem that has been checked. It goes on from the levels that are `known` at the first momenta. */
export async function findExcitations(
  hamiltonian: InfiniteMpo,
  state: InfiniteMps,
  {
    momenta,
    count,
    charge,
    onMomentum,
    signal,
  }: ExcitationOptions & Required<Pick<ExcitationOptions, "count" | "charge">>,
  known: readonly Excitation[] = [],
): Promise<ExcitationResult> {
  const [pacer, dtypes] = [new Pacer(OP, signal), [hamiltonian.dtype, state.dtype]];
  await pacer.pause();
  const shortest = (await hamiltonian.read()).onShortestCell(OP);
  using host = workspaceFor(OP, cpu, dtypes);
  const cell = await state.shortestCellIn(host, shortest.length, { op: OP, signal });
  const period = cell.state.sites.length;
  const [operator, isOdd] = [operatorOn(shortest, period), fermionParityOf(state.chain)];
  // The Jordan-Wigner string of a fermion gives a sign for each one that it passes.
  const offset = isOdd?.(charge) && isOdd(chargeOf(cell.state.sites)) ? Math.PI : 0;
  const angles = momenta.map((momentum) => {
    const angle = momentum * period + offset;
    const nearest = Math.PI * Math.round(angle / Math.PI);
    return Math.abs(angle - nearest) < TYPED_PI ? nearest : angle;
  });
  const isReal = angles.every((angle) => phase(angle).im === 0);
  using workspace = workspaceFor(OP, state.device, isReal ? dtypes : [...dtypes, "complex64"]);
  const quasiparticles = await Quasiparticles.of(
    OP,
    operator,
    await UniformState.fromCell(OP, copiedTo(workspace, cell)),
    charge,
    pacer,
  );
  const levels = [...known];
  for (const momentum of momenta.slice(known.length)) {
    const level = { momentum, ...(await quasiparticles.lowest(angles[levels.length], count)) };
    levels.push(level);
    await onMomentum?.(level);
  }
  const warnings = levelWarnings(levels, count, charge, strengthOf(operator));
  if (quasiparticles.gradientNorm > MAX_GRADIENT)
    warnings.push(
      `The state is no ground state of this Hamiltonian, as its gradient is ${quasiparticles.gradientNorm.toPrecision(2)}. Converge it first.`,
    );
  if (await lastingMode(OP, state, signal))
    warnings.push(
      "As the state is not injective, the levels include single domain walls, or single fermions of a topological chain, whatever the charge.",
    );
  if (!isOdd)
    warnings.push(
      "The momentum of a single fermion may be off by π over the period, since their number is not conserved. Conserve N or parity.",
    );
  return { levels, period, warnings };
}
