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
import { type MatrixView, type WorkBuffer, Workspace } from "@unitensor/core-tensor/blocks";
import { checkSameDevice } from "../errors.js";
import { asComplex, plus, scaled } from "../runtime/complex.js";
import { floatTypeOf } from "./vectors.js";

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

const rowOf = (buffer: WorkBuffer): MatrixView => buffer.view(0, 1, buffer.length);

/** Orthonormal flat vectors, which stay in a workspace of the widest dtype so far. */
export class OrthonormalSet {
  readonly #op: string;
  #workspace: Workspace | undefined;
  #vectors: WorkBuffer[] = [];

  constructor(op: string) {
    this.#op = op;
  }

  get size(): number {
    return this.#vectors.length;
  }

  /** Whether the vectors span their whole space. */
  get isComplete(): boolean {
    return this.size === this.#vectors[0]?.length;
  }

  /** Copies of the vectors from `start` to before `end`. */
  slice(start: number, end?: number): Tensor[] {
    return this.#vectors.slice(start, end).map((v) => (this.#workspace as Workspace).download(v));
  }

  /** By Gram-Schmidt, done twice, since once is not enough when little of a vector remains. */
  async remainderOf(vector: Tensor): Promise<Remainder> {
    const workspace = this.#workspaceFor(vector);
    const count = this.size;
    using rest = workspace.upload(vector);
    // The overlaps of each round, negated, and then the squared norm of the rest.
    using sums = workspace.allocate(2 * count + 1);
    workspace.run((tasks) => {
      const dot = (at: number, other: WorkBuffer, sign: number): void => {
        const sum = sums.view(at, 1, 1);
        tasks.clear(sum);
        tasks.multiply(sum, rowOf(other).adjoint.transposed, rowOf(rest).transposed, sign);
      };
      for (const first of [0, count]) {
        for (const [i, known] of this.#vectors.entries()) dot(first + i, known, -1);
        for (const [i, known] of this.#vectors.entries())
          tasks.multiply(rowOf(rest), sums.view(first + i, 1, 1), rowOf(known));
      }
      dot(2 * count, rest, 1);
    });
    const found = await takeNumbers(workspace.download(sums));
    const overlaps = this.#vectors.map((_, i) => scaled(plus(found[i], found[count + i]), -1));
    let restNorm = Math.sqrt(found[2 * count].re);
    if (!(restNorm > 1 / SAFE_NORM && restNorm < SAFE_NORM))
      restNorm = (await takeNumbers(scope(() => linalg.norm(workspace.download(rest)))))[0].re;
    const norm = overlaps.reduce((sum, { re, im }) => Math.hypot(sum, re, im), restNorm);
    if (!Number.isFinite(norm))
      throw new NumericalError(
        "NOT_FINITE",
        `${this.#op}: a vector holds NaN or infinity. Look for one in the operator and the start.`,
      );
    const kept = workspace.download(rest);
    return { overlaps, rest: kept, restNorm, norm, [Symbol.dispose]: () => kept.dispose() };
  }

  push({ rest, restNorm }: Remainder): void {
    this.replace(this.size, [rest.div(restNorm)]);
  }

  /** Drops the vectors from `start` on, and takes over others in their place. */
  replace(start: number, vectors: readonly Tensor[] = []): void {
    for (const old of this.#vectors.splice(start)) old.dispose();
    for (using vector of vectors) {
      const buffer = this.#workspaceFor(vector).upload(vector);
      this.#vectors.push(buffer);
    }
  }

  [Symbol.dispose](): void {
    this.#workspace?.dispose();
  }

  #workspaceFor({ dtype: given, device }: Tensor): Workspace {
    const old = this.#workspace;
    checkSameDevice(this.#op, old?.device ?? device, device, ["the start", "another vector"]);
    const dtype = floatTypeOf(this.#op, [old?.dtype ?? given, given]);
    if (old?.dtype === dtype) return old;
    const vectors = this.slice(0);
    old?.dispose();
    this.#workspace = new Workspace({ device, dtype });
    this.replace(0, vectors);
    return this.#workspace;
  }
}
