import { promote, ruleOf } from "@unitensor/core-storage";
import {
  type Complex,
  linalg,
  matmul,
  matrixTranspose,
  NumericalError,
  scope,
  stack,
  type Tensor,
  unstack,
} from "@unitensor/core-tensor";
import { planOrthogonalization } from "../plans/vectors.js";
import { asComplex } from "../runtime/complex.js";

/** Between this and its inverse, a norm's square suffers no overflow or underflow, even in float32. */
const SAFE_NORM = 1e12;

/** Reads a float tensor from any device, in row-major order, and disposes of it. */
export async function takeNumbers(source: Tensor): Promise<Complex[]> {
  using held = source;
  using onHost = await held.read();
  return numbersOf(onHost);
}

/** The elements of a float tensor of rank 0 or 1 on the CPU. */
export function numbersOf(source: Tensor): Complex[] {
  return ([source.toArray()].flat() as (number | Complex)[]).map(asComplex);
}

/** For each column of `weights`, which lies on the CPU, the sum of the vectors times its entries. */
export function mixtures(vectors: readonly Tensor[], weights: Tensor): Tensor[] {
  return scope(() => {
    const rows = stack(vectors);
    const dtype =
      ruleOf(weights.dtype).kind === "complex" ? promote(rows.dtype, "complex64") : rows.dtype;
    return unstack(matmul(matrixTranspose(weights).astype(dtype).to(rows.device), rows));
  });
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
export class OrthonormalSet {
  readonly #op: string;
  readonly #vectors: Tensor[] = [];

  constructor(op: string) {
    this.#op = op;
  }

  /** The basis still owns them. */
  get vectors(): readonly Tensor[] {
    return this.#vectors;
  }

  get size(): number {
    return this.#vectors.length;
  }

  /** Whether the vectors span their whole space. */
  get isComplete(): boolean {
    return this.size === this.#vectors[0]?.size;
  }

  async remainderOf(vector: Tensor): Promise<Remainder> {
    const plan = planOrthogonalization(this.size, vector.size);
    const outputs = plan.run(this.#op, [...this.#vectors, vector]);
    using rest = outputs[0];
    const overlaps = await takeNumbers(outputs[1]);
    let restNorm = Math.sqrt((overlaps.pop() as Complex).re);
    if (!(restNorm > 1 / SAFE_NORM && restNorm < SAFE_NORM))
      restNorm = (await takeNumbers(linalg.norm(rest)))[0].re;
    const norm = overlaps.reduce((sum, { re, im }) => Math.hypot(sum, re, im), restNorm);
    if (!Number.isFinite(norm))
      throw new NumericalError(
        "NOT_FINITE",
        `${this.#op}: a vector holds NaN or infinity. Look for one in the operator and the start.`,
      );
    const kept = rest.contiguous();
    return { overlaps, rest: kept, restNorm, norm, [Symbol.dispose]: () => kept.dispose() };
  }

  push({ rest, restNorm }: Remainder): void {
    this.#vectors.push(rest.div(restNorm));
  }

  /** Disposes of the vectors from `start` on, and takes over others in their place. */
  replace(start: number, vectors: readonly Tensor[] = []): void {
    for (const old of this.#vectors.splice(start, Infinity, ...vectors)) old.dispose();
  }

  [Symbol.dispose](): void {
    this.replace(0);
  }
}
