import { dtypes, promote } from "@unitensor/core-storage";
import {
  type Complex,
  linalg,
  matmul,
  NumericalError,
  scope,
  type Tensor,
  tensor,
  zeros,
} from "@unitensor/core-tensor";
import { planOrthogonalization } from "../plans/orthogonalization.js";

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

/** Orthonormal flat vectors, as the rows of one matrix on their device. */
export class Basis {
  readonly #op: string;
  #matrix: Tensor;
  #size = 0;

  /** Room for `capacity` vectors such as `sample`. */
  constructor(op: string, capacity: number, sample: Tensor) {
    this.#op = op;
    this.#matrix = zeros([Math.min(capacity, sample.size), sample.size], {
      dtype: sample.dtype,
      device: sample.device,
    });
  }

  get size(): number {
    return this.#size;
  }

  /** Whether the vectors span their whole space. */
  get isComplete(): boolean {
    return this.#size === this.#matrix.shape[1];
  }

  get epsilon(): number {
    return dtypes[this.#matrix.dtype].epsilon;
  }

  last(): Tensor {
    return this.#matrix.slice(this.#size - 1);
  }

  async remainderOf(vector: Tensor): Promise<Remainder> {
    const op = this.#op;
    using rows = this.#matrix.slice(`:${this.#size}`);
    const outputs = planOrthogonalization(this.#size, vector.size).run(op, [rows, vector]);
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
    const dtype = promote(this.#matrix.dtype, rest.dtype);
    if (dtype !== this.#matrix.dtype) {
      using narrow = this.#matrix;
      this.#matrix = narrow.astype(dtype);
    }
    scope(() => this.#matrix.slice(this.#size).assign(rest.div(restNorm)));
    this.#size++;
  }

  /** The sum of the last vectors, each times its weight. */
  combine(weights: readonly number[]): Tensor {
    const { dtype, device } = this.#matrix;
    return scope(() =>
      matmul(
        tensor(weights, { dtype, device }),
        this.#matrix.slice(`${this.#size - weights.length}:${this.#size}`),
      ),
    );
  }

  [Symbol.dispose](): void {
    this.#matrix.dispose();
  }
}
