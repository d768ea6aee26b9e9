import { type DType, ruleOf } from "@unitensor/core-storage";
import { invalidArgument } from "@unitensor/core-storage/validation";
import {
  type Complex,
  cpu,
  random,
  scope,
  type Tensor,
  tensor,
  unstack,
} from "@unitensor/core-tensor";
import { asComplex, ZERO } from "../runtime/complex.js";
import type { Pacer } from "../runtime/pacer.js";
import { mixtures, numbersOf, OrthonormalSet, type Remainder } from "./basis.js";
import { type Flattening, flatteningOf, type Vector } from "./vectors.js";

/** A vector's rest is rounding error if it is within this many epsilons of the operator's norm. */
const NOISE = 4;
/** Far from the seeds that users pick. */
export const SEED = 0x1a2c_2055_eed5;

/** The small matrix with these columns, on the CPU. Entries that a column lacks are zero. */
export function hostMatrix(columns: readonly (readonly Complex[])[], complex: boolean): Tensor {
  const [n, parts] = [columns.length, complex ? 2 : 1];
  const data = new Float64Array(parts * n * n);
  columns.forEach((column, j) => {
    column.forEach(({ re, im }, i) => {
      data[parts * (i * n + j)] = re;
      if (complex) data[2 * (i * n + j) + 1] = im;
    });
  });
  return tensor(data, { shape: [n, n], dtype: complex ? "complex128" : "float64", device: cpu });
}

/** The same for a Hermitian operator, whose projection is real. */
export function symmetricMatrix(columns: readonly (readonly Complex[])[]): Tensor {
  const entry = (i: number, j: number): Complex => columns[Math.min(i, j)][Math.max(i, j)] ?? ZERO;
  const whole = columns.map((_, j) => columns.map((__, i) => entry(i, j)));
  return hostMatrix(whole, false);
}

/**
 * Active vectors V with A V = V H + f bᵀ, where A is the operator without its parts along some fixed
 * vectors. Every vector is orthogonalised against all others, so one class serves any operator.
 */
export class KrylovSpace<V extends Vector> {
  readonly op: string;
  readonly form: Flattening<V>;
  /** The fixed vectors, then the active ones. */
  readonly basis: OrthonormalSet;
  fixed = 0;
  products = 0;
  /** The largest norm of a matrix-vector product so far: a lower bound on the operator's. */
  scale = 0;
  /** How far H was seen to be from Hermitian. */
  defect = 0;
  /** The machine epsilon of the coarsest dtype so far. */
  epsilon = 0;
  isComplex = false;
  readonly #apply: (vector: V) => V;
  readonly #pacer: Pacer;
  /** The columns of H. */
  #columns: Complex[][] = [];
  /** f, which becomes the next vector. */
  #pending: Remainder | undefined;
  /** b times the norm of f. */
  #border: Complex[] = [];
  #model: Pick<Tensor, "size" | "dtype" | "device"> | undefined;

  constructor(op: string, apply: (vector: V) => V, start: V, pacer: Pacer) {
    const expected = "a function from a vector to another like it";
    if (typeof apply !== "function") throw invalidArgument(op, "the operator", expected, apply);
    this.op = op;
    this.form = flatteningOf(op, start);
    this.basis = new OrthonormalSet(op);
    this.#apply = apply;
    this.#pacer = pacer;
  }

  /** The order of H. */
  get size(): number {
    return this.#columns.length;
  }

  /** The norm of f. */
  get coupling(): number {
    return this.#pending?.restNorm ?? 0;
  }

  /** Whether the space cannot grow, so that H is exact. */
  get isInvariant(): boolean {
    return this.basis.isComplete || this.coupling <= NOISE * this.epsilon * this.scale;
  }

  /** H, without the zeros that end its columns. */
  get columns(): readonly (readonly Complex[])[] {
    return this.#columns;
  }

  /** Keeps the search orthogonal to these vectors. */
  async exclude(vectors: readonly V[]): Promise<void> {
    for (const vector of vectors) {
      if (this.form.isElsewhere(vector)) continue;
      using flat = this.form.flatten(vector);
      if ((await this.begin(flat)) > 0) this.fixed++;
    }
  }

  /** Starts afresh from the new part of a vector. Returns the norm of that part, or 0 if it has none. */
  async begin(flat: Tensor): Promise<number> {
    this.clear();
    this.#model ??= { size: flat.size, dtype: flat.dtype, device: flat.device };
    if (flat.size === 0 || this.basis.isComplete) return 0;
    this.#note(flat.dtype);
    using remainder = await this.basis.remainderOf(flat);
    if (remainder.restNorm <= this.epsilon ** 0.75 * remainder.norm) return 0;
    this.basis.push(remainder);
    return remainder.restNorm;
  }

  /** As `begin`, from a random vector. False if the fixed ones leave none. */
  async beginAtRandom(): Promise<boolean> {
    // A vector that was a start before, here or in an earlier call, would find nothing new.
    const seed = SEED + 2 ** 20 * this.fixed + this.products;
    const { size, dtype, device } = this.#model as Tensor;
    using flat = random.normal([size], { seed, dtype, device });
    return (await this.begin(flat)) > 0;
  }

  /** The operator times a vector of the basis, split by the whole basis. */
  async imageOf(position: number): Promise<Remainder> {
    await this.#pacer.pause();
    const { form, basis } = this;
    using image = scope(() =>
      form.flatten(this.#apply(form.restore(basis.slice(position, position + 1)[0]))),
    );
    this.#note(image.dtype);
    this.products++;
    const remainder = await basis.remainderOf(image);
    this.scale = Math.max(this.scale, remainder.norm);
    return remainder;
  }

  /** Adds a row and a column to H, for one product. The space must not be invariant. */
  async extend(): Promise<void> {
    // First f becomes a vector of the basis, and b a row of H.
    const border = this.#border;
    if (this.#pending) this.basis.push(this.#pending);
    this.#setPending(undefined);
    for (const [j, entry] of border.entries()) this.#columns[j][border.length] = entry;
    const remainder = await this.imageOf(this.basis.size - 1);
    this.#setPending(remainder);
    const column = remainder.overlaps.slice(this.fixed);
    column.forEach(({ re, im }, i) => {
      const mirrored = border[i] ?? { re, im };
      this.defect = Math.max(this.defect, Math.hypot(re - mirrored.re, im + mirrored.im));
    });
    this.#columns.push(column);
    this.#border = column.map((_, i) => asComplex(i === border.length ? remainder.restNorm : 0));
  }

  /** After `extend`, shrinks the space to V Q, where H Q = Q T for the orthonormal columns Q. */
  restart(q: Tensor, t: Tensor): void {
    this.basis.replace(this.fixed, this.mix(q));
    scope(() => {
      this.#columns = unstack(t, { axis: 1 }).map(numbersOf);
      this.#border = numbersOf(q.slice(-1).mul(this.coupling));
    });
  }

  /** Makes V Q fixed vectors, and ends the search. */
  lock(q: Tensor): void {
    this.basis.replace(this.fixed, this.mix(q));
    this.fixed = this.basis.size;
    this.clear();
  }

  /** The columns of V times `weights`. */
  mix(weights: Tensor): Tensor[] {
    return scope(() => mixtures(this.basis.slice(this.fixed), weights));
  }

  /** Drops the active vectors. */
  clear(): void {
    this.basis.replace(this.fixed);
    this.#setPending(undefined);
    this.#columns = [];
    this.#border = [];
  }

  [Symbol.dispose](): void {
    this.#setPending(undefined);
    this.basis[Symbol.dispose]();
  }

  #setPending(remainder: Remainder | undefined): void {
    this.#pending?.[Symbol.dispose]();
    this.#pending = remainder;
  }

  #note(dtype: DType): void {
    const { epsilon, kind } = ruleOf(dtype);
    this.epsilon = Math.max(this.epsilon, epsilon);
    this.isComplex ||= kind === "complex";
  }
}
