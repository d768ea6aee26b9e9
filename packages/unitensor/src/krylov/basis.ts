import { type Complex, linalg, NumericalError, type Tensor, tensor } from "@unitensor/core-tensor";
import { planCombination, planOrthogonalization } from "../plans/vectors.js";

/** Between this and its inverse, a norm's square suffers no overflow or underflow, even in float32. */
const SAFE_NORM = 1e12;

async function readNumbers(source: Tensor): Promise<Complex[]> {
  const values = [(await source.read()).toArray()].flat() as (number | Complex)[];
  return values.map((value) => (typeof value === "number" ? { re: value, im: 0 } : value));
}

/** A vector, split into its parts along a basis and the rest. */
export interface Remainder extends Disposable {
  readonly overlaps: readonly Complex[];
  readonly rest: Tensor;
  readonly restNorm: number;
  /** The norm of the whole vector. */
  readonly norm: number;
}

/** Orthonormal flat vectors, which stay on their device. */
export class Basis {
  readonly #op: string;
  readonly #vectors: Tensor[] = [];

  constructor(op: string) {
    this.#op = op;
  }

  get size(): number {
    return this.#vectors.length;
  }

  /** Whether the vectors span their whole space. */
  get isComplete(): boolean {
    return this.size === this.#vectors[0]?.size;
  }

  /** A new handle on the newest vector. */
  last(): Tensor {
    return this.#vectors[this.size - 1].contiguous();
  }

  async remainderOf(vector: Tensor): Promise<Remainder> {
    const op = this.#op;
    const outputs = planOrthogonalization(this.size, vector.size).run(op, [
      ...this.#vectors,
      vector,
    ]);
    using rest = outputs[0];
    using summary = outputs[1];
    const overlaps = await readNumbers(summary);
    let restNorm = Math.sqrt((overlaps.pop() as Complex).re);
    if (!(restNorm > 1 / SAFE_NORM && restNorm < SAFE_NORM)) {
      using exact = linalg.norm(rest);
      restNorm = (await readNumbers(exact))[0].re;
    }
    const norm = overlaps.reduce((sum, { re, im }) => Math.hypot(sum, re, im), restNorm);
    if (!Number.isFinite(norm)) {
      throw new NumericalError(
        "NOT_FINITE",
        `${op}: a vector holds NaN or infinity. Look for one in the operator and the start.`,
      );
    }
    const kept = rest.contiguous();
    return { overlaps, rest: kept, restNorm, norm, [Symbol.dispose]: () => kept.dispose() };
  }

  push({ rest, restNorm }: Remainder): void {
    const safe = restNorm > 1 / SAFE_NORM && restNorm < SAFE_NORM;
    this.#vectors.push(safe ? this.#sum([rest], [1 / restNorm]) : rest.div(restNorm));
  }

  /** The sum of the last vectors, each times its weight. */
  combine(weights: readonly number[]): Tensor {
    return this.#sum(this.#vectors.slice(-weights.length), weights);
  }

  [Symbol.dispose](): void {
    for (const vector of this.#vectors) vector.dispose();
  }

  #sum(vectors: readonly Tensor[], weights: readonly number[]): Tensor {
    const [{ size, dtype, device }] = vectors;
    using list = tensor(weights, { dtype, device });
    return planCombination(vectors.length, size).run(this.#op, [...vectors, list])[0];
  }
}
