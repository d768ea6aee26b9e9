import { isComplex } from "@unitensor/core-storage";
import {
  checkInteger,
  checkNumber,
  checkOptions,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import {
  abs,
  type Complex,
  cpu,
  eye,
  linalg,
  NumericalError,
  real,
  scope,
  type Tensor,
  zeros,
} from "@unitensor/core-tensor";
import type { KrylovBasis, WorkBuffer } from "@unitensor/core-tensor/blocks";
import { times, ZERO } from "../runtime/complex.js";
import { Pacer } from "../runtime/pacer.js";
import { hostMatrix, numbersOf, takeNumbers } from "./numbers.js";
import { seriesOf } from "./series.js";
import { KrylovSpace } from "./space.js";
import type { Like, Vector } from "./vectors.js";

export interface ExpmMultiplyOptions {
  /** The τ of exp(τH). No factor of −i is implied. 1 if left out. */
  readonly scale?: number | Complex;
  /** The most vectors in one Krylov space, all of which are in memory. 32 if left out. */
  readonly krylovDim?: number;
  /** How often to go on from a part of τ with a new space. 1000 if left out. */
  readonly restarts?: number;
  /** The error to stay within, relative to the result's norm. About 2e-12 if left out; 6e-6 in 32 bits. */
  readonly tolerance?: number;
  readonly signal?: AbortSignal;
}

export interface ExpmMultiplyResult<V extends Vector = Vector> {
  /** With the shape or the legs and charge of the start, and not normalised. */
  readonly vector: V;
  /** An estimate of the error, relative to the vector's norm. It includes rounding, which grows with τH. */
  readonly residual: number;
  readonly converged: boolean;
  /** With `"restarts"`, the last space covered the rest of τ, whatever the error. */
  readonly stop: "converged" | "restarts";
  /** How often `apply` was called. */
  readonly products: number;
}

const OP = "expmMultiply";
const DEFAULT_KRYLOV_DIM = 32;
const DEFAULT_RESTARTS = 1000;
/** A space that is too small for this share of what remains is too small for any. */
const MIN_SHARE = 2 ** -60;

/** exp(τH) on the first vector of a space, as a unit vector and the logarithm of its norm. */
interface Step {
  readonly weights: Complex[];
  readonly logNorm: number;
  readonly error: number;
}

/** What a step needs to know of a Krylov space. */
type Projection = Pick<KrylovBasis, "columns" | "coupling" | "isComplex" | "isInvariant">;

/**
 * The space with its next Lanczos vector, before the product with that is known. Its entries are taken to repeat
 * the last ones. That is wrong by about the coupling, which leaves an error of the same order as one more product would.
 */
function anticipated({ columns, coupling, isComplex }: KrylovBasis): Projection {
  const last = columns[columns.length - 1];
  const beside = { re: coupling, im: 0 };
  const next = [...Array(columns.length - 1).fill(ZERO), beside, last[columns.length - 1]];
  const drift = last[columns.length - 1].re - columns[0][0].re;
  return {
    columns: [...columns.slice(0, -1), [...last, beside], next],
    coupling: Math.hypot(2 * coupling, drift),
    isComplex,
    isInvariant: false,
  };
}

/** The first columns of exp(A − shift), and in the last one φ₁(A − shift) e₁. */
function borderedExponential(a: Tensor, shift: number): Tensor {
  const [size] = a.shape;
  const bordered = zeros([size + 1, size + 1], { dtype: a.dtype, device: cpu });
  bordered
    .slice(":-1", ":-1")
    .assign(a.sub(eye(size, { dtype: "float64", device: cpu }).mul(shift)));
  bordered.set([0, size], 1);
  return linalg.expm(bordered).slice(":-1");
}

/** Nothing if τ is too long for a plain series. */
function shortStepIn(space: Projection, tau: Complex): Step | undefined {
  const series = seriesOf(space.columns, tau);
  if (series === undefined) return undefined;
  const { column, last } = series;
  const [{ re, im }] = space.columns[0];
  const [norm, angle] = [Math.hypot(...column), tau.re * im + tau.im * re];
  const phase = { re: Math.cos(angle) / norm, im: Math.sin(angle) / norm };
  return {
    weights: space.columns.map((_, i) =>
      times(phase, { re: column[2 * i], im: column[2 * i + 1] }),
    ),
    logNorm: tau.re * re - tau.im * im + Math.log(norm),
    error: space.isInvariant ? 0 : (Math.hypot(tau.re, tau.im) * space.coupling * last) / norm,
  };
}

/** Nothing if the numbers overflow, as they may for a τ that is too long for the space. */
function stepIn(space: Projection, tau: Complex, share: number): Step | undefined {
  const [re, im] = [tau.re * share, tau.im * share];
  const short = shortStepIn(space, { re, im });
  if (short) return short;
  const scaled = hostMatrix(space.columns, space.isComplex).mul(im === 0 ? re : { re, im });
  // Shifts keep the norm near 1, so that neither the result nor its error is lost to under- or overflow.
  const mean = real(scaled.slice(0, 0)).item();
  const exponential = borderedExponential(scaled, mean);
  const column = exponential.slice(":", ":1");
  const norm = linalg.norm(column).item();
  if (!(norm > 0 && norm < Infinity)) return undefined;
  const step = {
    weights: numbersOf(column.div(norm).reshape([-1])),
    logNorm: mean + Math.log(norm),
  };
  if (space.isInvariant) return { ...step, error: 0 };

  // The last entry of φ₁(τH) e₁ leads the error: see Saad, SIAM J. Numer. Anal. 29, 209 (1992).
  const relative =
    norm > 0.5 && norm < 2 ? exponential.div(norm) : borderedExponential(scaled, step.logNorm);
  const error = Math.hypot(re, im) * space.coupling * abs(relative.slice(-1, -1)).item();
  return Number.isFinite(error) ? { ...step, error } : undefined;
}

function overflow(): NumericalError {
  return new NumericalError(
    "NOT_FINITE",
    `${OP}: the result overflows. Take the scale in parts, and normalise between them.`,
  );
}

interface Attempt {
  readonly tau: Complex;
  /** The share of τ that is left, and the share to try first. */
  readonly remaining: number;
  readonly hope: number;
  readonly krylovDim: number;
  readonly tolerance: number | undefined;
  readonly looksAhead: boolean;
  /** Whether all that is left must be taken. */
  readonly isLast: boolean;
}

/** Grows the space until it covers what remains or is full. Returns the share that it covers, and the next hope. */
async function advance(
  space: KrylovBasis,
  { tau, remaining, hope, krylovDim, tolerance, looksAhead, isLast }: Attempt,
): Promise<Step & { share: number; hope: number }> {
  const allowed = (share: number): number =>
    Math.max((tolerance ?? space.epsilon ** 0.75) * share, space.epsilon);
  // The first term of the Taylor series that the space lacks tells cheaply when a test may pass.
  for (let term = 1; ; ) {
    await space.extend();
    if (space.isInvariant || space.columns.length === krylovDim) break;
    const factor = (Math.hypot(tau.re, tau.im) * remaining * space.coupling) / space.columns.length;
    term *= factor;
    // One product says nothing about the next entries.
    const isAhead = looksAhead && space.columns.length > 2 && factor < 1;
    const lacking = isAhead ? term * factor : term;
    if (hope < remaining || (lacking > allowed(remaining) && space.columns.length % 8 !== 0))
      continue;
    const step = stepIn(isAhead ? anticipated(space) : space, tau, remaining);
    if (step && step.error <= allowed(remaining)) return { ...step, share: remaining, hope };
  }
  let share = isLast || space.isInvariant ? remaining : Math.min(hope, remaining);
  while (share >= MIN_SHARE * remaining) {
    const step = stepIn(space, tau, share);
    // The error grows as the share to the power of the space's size.
    const change = step ? 0.9 * (allowed(share) / step.error) ** (1 / space.columns.length) : 0;
    if (step && (isLast || step.error <= allowed(share)))
      return { ...step, share, hope: share * Math.min(change, 2) };
    if (isLast) break;
    share *= Math.max(Math.min(change, 0.75), 0.1);
  }
  throw overflow();
}

/**
 * exp(τH) times `start` is the `unit` vector, times the start's `norm`, times exp(`logNorm`). It takes over the start.
 * `looksAhead` saves a product of the Lanczos method, at the price of a rougher `residual`.
 */
export async function exponentiate(
  space: KrylovBasis,
  start: WorkBuffer,
  tau: Complex,
  {
    krylovDim = DEFAULT_KRYLOV_DIM,
    restarts = DEFAULT_RESTARTS,
    tolerance,
    looksAhead = false,
  }: ExpmMultiplyOptions & { readonly looksAhead?: boolean } = {},
): Promise<{
  unit: WorkBuffer;
  norm: number;
  logNorm: number;
  residual: number;
  converged: boolean;
}> {
  let unit = start;
  const norm = await space.begin(unit);
  let [remaining, logNorm, residual, converged] = [norm > 0 ? 1 : 0, 0, 0, true];
  for (let restarted = 0, hope = 1; remaining > 0; restarted++) {
    if (restarted > 0) await space.begin(unit);
    const isLast = restarted === restarts;
    const step = await advance(space, {
      tau,
      remaining,
      hope,
      krylovDim,
      tolerance,
      looksAhead,
      isLast,
    });
    hope = step.hope;
    unit.dispose();
    unit = space.combine(step.weights);
    remaining -= step.share;
    logNorm += step.logNorm;
    residual += step.error;
    converged =
      !isLast ||
      residual <= Math.max(tolerance ?? space.epsilon ** 0.75, (restarts + 1) * space.epsilon);
  }
  residual += space.epsilon * Math.hypot(tau.re, tau.im) * space.scale;
  return { unit, norm, logNorm, residual, converged };
}

/**
 * exp(τH) times a vector, for any operator H, with τ as `scale`. It takes τ in parts where one
 * Krylov space is not enough. `apply` is as in `lanczos`.
 *
 * @throws {NumericalError} If the result overflows.
 * @example
 * const { vector } = await expmMultiply(applyH, state, { scale: { re: 0, im: -0.1 } });
 */
export async function expmMultiply<V extends Vector>(
  apply: (vector: Like<V>) => Like<V>,
  start: V,
  options: ExpmMultiplyOptions = {},
): Promise<ExpmMultiplyResult<Like<V>>> {
  checkOptions(OP, options, ["scale", "krylovDim", "restarts", "tolerance", "signal"]);
  const {
    scale = 1,
    krylovDim = DEFAULT_KRYLOV_DIM,
    restarts = DEFAULT_RESTARTS,
    tolerance,
  } = options;
  const tau = isComplex(scale) ? scale : { re: scale, im: 0 };
  if (!Number.isFinite(tau.re) || !Number.isFinite(tau.im))
    throw invalidArgument(OP, "scale", "a finite number or { re, im }", scale);
  checkInteger(OP, "krylovDim", krylovDim, 2);
  checkInteger(OP, "restarts", restarts, 0);
  if (tolerance !== undefined) checkNumber(OP, "tolerance", tolerance, 0);

  using space = new KrylovSpace(OP, apply, start as Like<V>, new Pacer(OP, options.signal));
  const first = space.take(space.form.flatten(start as Like<V>));
  const found = await exponentiate(space, first, tau, { krylovDim, restarts, tolerance });
  using unit = space.workspace.download(found.unit);
  const { norm, logNorm, residual, converged } = found;
  // In two halves, since the factor alone may overflow where the result does not.
  const half = Math.exp(logNorm / 2) * Math.sqrt(norm);
  using result = scope(() => unit.mul(half).mul(isComplex(scale) ? { re: half, im: 0 } : half));
  if (!Number.isFinite((await takeNumbers(linalg.norm(result)))[0].re)) throw overflow();
  const stop = converged ? "converged" : "restarts";
  return {
    vector: space.form.restore(result),
    residual,
    converged,
    stop,
    products: space.products,
  };
}
