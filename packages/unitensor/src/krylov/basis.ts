import { dtypes, promote } from "@unitensor/core-storage";
import {
  type Complex,
  linalg,
  matmul,
  NumericalError,
  scope,
  type Tensor,
  tensor,
  vecdot,
  zeros,
} from "@unitensor/core-tensor";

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

  /** Gram-Schmidt, twice: once is not enough when little of the vector remains. */
  async remainderOf(vector: Tensor): Promise<Remainder> {
    const onDevice = scope(() => {
      const rows = this.#matrix.slice(`:${this.#size}`);
      const overlaps = vecdot(rows, vector);
      if (this.#size === 0) return [vector.contiguous(), overlaps, linalg.norm(vector)];
      const rough = vector.sub(matmul(overlaps, rows));
      const rest = rough.sub(matmul(vecdot(rows, rough), rows));
      return [rest, overlaps, linalg.norm(rest)];
    });
    const [rest, ...small] = onDevice;
    try {
      const [overlapsRead, normRead] = await Promise.all(small.map((value) => value.read()));
      const overlaps = (overlapsRead.toArray() as (number | Complex)[]).map((x) =>
        typeof x === "number" ? { re: x, im: 0 } : x,
      );
      const restNorm = normRead.item();
      const norm = overlaps.reduce((sum, { re, im }) => Math.hypot(sum, re, im), restNorm);
      if (!Number.isFinite(norm)) {
        throw new NumericalError(
          "NOT_FINITE",
          `${this.#op}: a vector holds NaN or infinity. Look for one in the operator and the start.`,
        );
      }
      return { overlaps, rest, restNorm, norm, [Symbol.dispose]: () => rest.dispose() };
    } catch (error) {
      rest.dispose();
      throw error;
    } finally {
      for (const value of small) value.dispose();
    }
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
