import { NumericalError, promote, ruleOf, scope } from "@unitensor/core-storage";
import {
  checkArray,
  checkInteger,
  checkNumber,
  checkOptional,
  checkOptions,
  invalidArgument,
  onBehalfOf,
} from "@unitensor/core-storage/validation";
import { grad } from "../autodiff/grad.js";
import { conj, real } from "../functions/elementwise.js";
import { sum } from "../functions/reductions.js";
import { implOf, isTensor, type Tensor } from "../tensor.js";
import { searchLine, type Trial } from "./line-search.js";

/** Where an iteration has ended. */
export interface LbfgsStep<Parameters> {
  /** From 1 up. */
  readonly iteration: number;
  readonly value: number;
  readonly gradientNorm: number;
  /** They last until the callback returns, or its promise is settled. */
  readonly parameters: Parameters;
}

export interface LbfgsOptions<Parameters> {
  /** The norm of the gradient that counts as zero. The square root of the dtype's epsilon if left out. */
  readonly tolerance?: number;
  /** 1000 if left out. */
  readonly maxIterations?: number;
  /** The steps that are remembered, each with twice the memory of the parameters. 10 if left out. */
  readonly history?: number;
  /** A promise that it returns is awaited. With the result `false`, the run ends. */
  readonly onStep?: (step: LbfgsStep<Parameters>) => unknown;
}

export interface LbfgsResult<Parameters> {
  /** New tensors, which need no gradient. */
  readonly parameters: Parameters;
  readonly value: number;
  readonly gradientNorm: number;
  readonly converged: boolean;
  /** With `"stagnated"`, no step along the gradient lowers the value, which is then as low as its errors allow, or has a kink. */
  readonly stop: "converged" | "maxIterations" | "stagnated" | "onStep";
  readonly iterations: number;
  /** Of the function, each with its gradient. */
  readonly evaluations: number;
}

type Vector = readonly Tensor[];
type Objective = (...parameters: Tensor[]) => Tensor | Promise<Tensor>;

interface Point extends Disposable {
  readonly parameters: Vector;
  readonly gradient: Vector;
  readonly value: number;
}

/** A step `s`, the change `y` of the gradient, and their inner products. */
interface Secant {
  readonly s: Vector;
  readonly y: Vector;
  readonly sy: number;
  readonly yy: number;
}

const OP = "lbfgs";
/** In epsilons: the rounding error of a value. */
const NOISE = 8;

function release(...vectors: Vector[]): void {
  for (const part of vectors.flat()) part.dispose();
}

async function numberIn(given: Tensor): Promise<number> {
  using onHost = await given.read();
  return onHost.item();
}

/** The square of a narrower number may leave its range. */
const widened = (part: Tensor): Tensor =>
  ["float64", "complex128"].includes(part.dtype)
    ? part
    : part.astype(promote(part.dtype, "float64"));

/** A complex number counts as two real ones. */
async function dot(a: Vector, b: Vector): Promise<number> {
  const parts = scope(() => a.map((part, i): Tensor => sum(real(conj(widened(part)).mul(b[i])))));
  const numbers = await Promise.all(parts.map(numberIn));
  release(parts);
  return numbers.reduce((total, part) => total + part, 0);
}

/** a + weight · b */
const moved = (a: Vector, b: Vector, weight: number): Tensor[] =>
  scope(() => a.map((part, i): Tensor => part.add(b[i].mul(weight))));

/** Takes over the parameters. */
async function pointAt(objective: Objective, parameters: Vector): Promise<Point> {
  const leaves: Tensor[] = [];
  try {
    for (const part of parameters)
      leaves.push(onBehalfOf(OP, () => part.detach({ requiresGrad: true })));
    const returned = await objective(...leaves);
    if (!isTensor(returned))
      throw invalidArgument(
        OP,
        "the objective's result",
        "a Tensor, made by tensor methods such as add()",
        returned,
      );
    using output = returned;
    const gradient = onBehalfOf(OP, () => grad(output, leaves));
    using plain = output.detach();
    return {
      parameters,
      gradient,
      value: await numberIn(plain),
      [Symbol.dispose]: () => release(parameters, gradient),
    };
  } catch (error) {
    release(parameters);
    throw error;
  } finally {
    release(leaves);
  }
}

/** The two loops that apply the inverse of the Hessian's estimate to minus the gradient. The latest step comes first. */
async function directionOf(gradient: Vector, secants: readonly Secant[]): Promise<Vector> {
  let direction = gradient.map((part): Tensor => part.mul(-1));
  const add = (other: Vector, weight: number): void => {
    const old = direction;
    direction = moved(old, other, weight);
    release(old);
  };
  const weights: number[] = [];
  for (const { s, y, sy } of secants) {
    weights.push((await dot(s, direction)) / sy);
    add(y, -weights[weights.length - 1]);
  }
  if (secants.length > 0) {
    const old = direction;
    direction = old.map((part): Tensor => part.mul(secants[0].sy / secants[0].yy));
    release(old);
  }
  for (const [k, { s, y, sy }] of [...secants.entries()].reverse())
    add(s, weights[k] - (await dot(y, direction)) / sy);
  return direction;
}

/**
 * Minimises a real function of real or complex tensors by L-BFGS, with a line search for the strong Wolfe conditions. A trial
 * whose value is not finite counts as too far. It releases the tensor that the function returns. On a GPU, let the function release what it makes, as by `scope`.
 *
 * @throws {NumericalError} If the value or the gradient at the start is not finite.
 * @example
 * const { parameters: [x], converged } = await lbfgs((x) => sum(square(matmul(a, x).sub(b))), [zeros([3])]);
 */
export async function lbfgs<const Parameters extends readonly Tensor[]>(
  objective: (...parameters: Parameters) => Tensor | Promise<Tensor>,
  start: Parameters,
  options: LbfgsOptions<Parameters> = {},
): Promise<LbfgsResult<Parameters>> {
  if (typeof objective !== "function")
    throw invalidArgument(OP, "the objective", "a function", objective);
  checkArray(OP, "the start", start);
  if (start.length === 0) throw invalidArgument(OP, "the start", "at least one tensor", start);
  checkOptions(OP, options, ["tolerance", "maxIterations", "history", "onStep"]);
  const epsilon = Math.max(...start.map((part) => ruleOf(implOf(OP, part).dtype).epsilon));
  const { tolerance = Math.sqrt(epsilon), maxIterations = 1000, history = 10, onStep } = options;
  checkNumber(OP, "tolerance", tolerance, 0);
  checkInteger(OP, "maxIterations", maxIterations, 0);
  checkInteger(OP, "history", history, 1);
  checkOptional(OP, "onStep", onStep, "function");

  let evaluations = 0;
  const evaluate = (parameters: Vector): Promise<Point> => {
    evaluations++;
    return pointAt(objective as unknown as Objective, parameters);
  };
  const secants: Secant[] = [];
  const forget = (kept: number): void =>
    release(...secants.splice(kept).flatMap(({ s, y }) => [s, y]));

  /** The next point, with its step remembered. */
  async function after(old: Point): Promise<Point | undefined> {
    const direction = await directionOf(old.gradient, secants);
    try {
      const slope = await dot(old.gradient, direction);
      const trialAt = async (length: number): Promise<Point & Trial> => {
        const own = await evaluate(moved(old.parameters, direction, length));
        return { ...own, length, slope: await dot(own.gradient, direction) };
      };
      const first = secants.length > 0 ? 1 : 1 / Math.sqrt(-slope);
      const next =
        slope < 0
          ? await searchLine(
              { length: 0, value: old.value, slope },
              first,
              NOISE * epsilon * Math.abs(old.value),
              trialAt,
            )
          : undefined;
      if (next === undefined) return undefined;
      const [s, y] = [
        moved(next.parameters, old.parameters, -1),
        moved(next.gradient, old.gradient, -1),
      ];
      const [sy, yy] = [await dot(s, y), await dot(y, y)];
      if (sy > 0) secants.unshift({ s, y, sy, yy });
      else release(s, y);
      forget(history);
      return next;
    } finally {
      release(direction);
    }
  }

  let point = await evaluate(scope(() => start.map((part) => part.detach().clone())));
  try {
    for (let iterations = 0; ; iterations++) {
      const [{ value, gradient }, parameters] = [point, point.parameters as Parameters];
      const gradientNorm = Math.sqrt(await dot(gradient, gradient));
      if (!Number.isFinite(value + gradientNorm))
        throw new NumericalError(
          "NOT_FINITE",
          `${OP}: at the start, the value is ${value} and the norm of the gradient ${gradientNorm}, but both must be finite. Begin elsewhere.`,
        );
      const isStopped =
        iterations > 0 &&
        (await onStep?.({ iteration: iterations, value, gradientNorm, parameters })) === false;
      const ending =
        gradientNorm <= tolerance
          ? "converged"
          : isStopped
            ? "onStep"
            : iterations === maxIterations
              ? "maxIterations"
              : undefined;
      let next = ending ? undefined : await after(point);
      if (!ending && !next && secants.length > 0) {
        forget(0);
        next = await after(point);
      }
      if (next === undefined) {
        const own = parameters.map((part) => part.detach()) as readonly Tensor[] as Parameters;
        return {
          parameters: own,
          value,
          gradientNorm,
          converged: ending === "converged",
          stop: ending ?? "stagnated",
          iterations,
          evaluations,
        };
      }
      point[Symbol.dispose]();
      point = next;
    }
  } finally {
    point[Symbol.dispose]();
    forget(0);
  }
}
