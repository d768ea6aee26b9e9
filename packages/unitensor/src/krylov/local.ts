/**
 * The Krylov space of a solver's local problem, whose vectors stay in a workspace. Each new vector takes
 * three passes over memory, in chunks that threads share.
 */
import { NumericalError, ruleOf } from "@unitensor/core-storage";
import type { Complex, Tensor } from "@unitensor/core-tensor";
import type {
  MatrixView,
  TaskRecorder,
  WorkBuffer,
  Workspace,
} from "@unitensor/core-tensor/blocks";
import { plus, scaled, ZERO } from "../runtime/complex.js";
import type { Pacer } from "../runtime/pacer.js";
import { numbersOf, SAFE_NORM } from "./basis.js";
import type { ArnoldiProcess } from "./exponential.js";
import { NOISE } from "./space.js";

/** A few chunks of this many elements stay in the cache together. */
const CHUNK = 2 ** 14;
/** In a space this small, the vectors may come to span it, which shows only if all are orthogonal. */
const SMALL_SPACE = 256;
/** Where less than this share of a squared norm is left, rounding errors have grown along all earlier vectors. */
const SEVERE_CANCELLATION = 1e-6;

type Summand = readonly [vector: WorkBuffer, weight: number | Complex];

export interface LocalOperator {
  apply(vector: WorkBuffer, image: WorkBuffer): void;
}

export interface LocalKrylovOptions {
  readonly op: string;
  readonly pacer: Pacer;
  /**
   * What a new vector is orthogonalised against, in two rounds: the last two and then the last two again, which
   * suffices for the exponential of a Hermitian operator; the last two and then all; or all and then all.
   */
  readonly method: "lanczos" | "reorthogonalized" | "arnoldi";
}

const squaredNormOf = (numbers: readonly Complex[]): number =>
  numbers.reduce((sum, z) => sum + z.re ** 2 + z.im ** 2, 0);

export class LocalKrylov implements ArnoldiProcess<WorkBuffer> {
  readonly epsilon: number;
  readonly isComplex: boolean;
  columns: Complex[][] = [];
  coupling = 0;
  scale = 0;
  readonly #workspace: Workspace;
  readonly #operator: LocalOperator;
  readonly #options: LocalKrylovOptions;
  /** The vectors that the space stays orthogonal to, and then its own. */
  readonly #vectors: WorkBuffer[] = [];
  #fixed = 0;
  #image: WorkBuffer;
  /** The sum that is the next vector, which is formed only if the space grows. */
  #next: readonly Summand[] = [];

  constructor(
    workspace: Workspace,
    operator: LocalOperator,
    length: number,
    options: LocalKrylovOptions,
  ) {
    this.epsilon = ruleOf(workspace.dtype).epsilon;
    this.isComplex = ruleOf(workspace.dtype).kind === "complex";
    this.#workspace = workspace;
    this.#operator = operator;
    this.#options = options;
    this.#image = workspace.allocate(length);
  }

  get isInvariant(): boolean {
    return (
      this.#vectors.length === this.#image.length ||
      this.coupling <= NOISE * this.epsilon * this.scale
    );
  }

  /** Keeps the space orthogonal to a vector, whose norm is neither huge nor tiny. */
  async exclude(vector: WorkBuffer): Promise<void> {
    if ((await this.begin(vector)) > 0) this.#fixed = this.#vectors.push(this.#sum(this.#next));
  }

  async begin(start: WorkBuffer): Promise<number> {
    for (const vector of this.#vectors.splice(this.#fixed)) vector.dispose();
    this.columns = [];
    if (this.#fixed === start.length) return 0;
    const fixed = [...this.#vectors.keys()];
    // With nothing to subtract, the start is only read.
    if (fixed.length > 0) this.#replaceImage(this.#sum([[start, 1]]));
    const vector = fixed.length > 0 ? this.#image : start;
    const first = await this.#overlaps(vector, [], fixed);
    const { rest } = await this.#orthogonalize(vector, first, fixed, fixed);
    return rest > this.epsilon ** 0.75 * Math.sqrt(first.squaredNorm) ? rest : 0;
  }

  /** Adds a row and a column to the projected matrix. After the `last`, only that and the vectors serve. */
  async extend(isLast = false): Promise<void> {
    const { op, pacer, method } = this.#options;
    await pacer.pause();
    this.columns.at(-1)?.push({ re: this.coupling, im: 0 });
    const count = this.#vectors.push(this.#sum(this.#next));
    this.#operator.apply(this.#vectors[count - 1], this.#image);
    const all = [...this.#vectors.keys()];
    const recent =
      method === "arnoldi" ? all : all.filter((i) => i < this.#fixed || i >= count - 2);
    let [first, unit] = [await this.#overlaps(this.#image, [], recent), 1];
    if (!(first.squaredNorm > SAFE_NORM ** -2 && first.squaredNorm < SAFE_NORM ** 2)) {
      const numbers: Iterable<number> = await this.#workspace.read(this.#image);
      unit = [...numbers].reduce((most, part) => Math.max(most, Math.abs(part)), 0);
      if (!Number.isFinite(unit))
        throw new NumericalError(
          "NOT_FINITE",
          `${op}: a vector holds NaN or infinity. Look for one in the operator and the start.`,
        );
      if (unit > 0) this.#replaceImage(this.#sum([[this.#image, 1 / unit]]));
      first = await this.#overlaps(this.#image, [], recent);
    }
    const isSafe =
      method === "lanczos" &&
      this.#image.length > SMALL_SPACE &&
      first.squaredNorm - squaredNormOf(first.overlaps) > SEVERE_CANCELLATION * first.squaredNorm;
    const { overlaps, rest } = await this.#orthogonalize(
      this.#image,
      first,
      recent,
      isLast ? [] : isSafe ? recent : all,
    );
    this.columns.push(overlaps.slice(this.#fixed).map((overlap) => scaled(overlap, unit)));
    this.coupling = unit * rest;
    this.scale = Math.max(this.scale, unit * Math.sqrt(first.squaredNorm));
  }

  mix(weights: Tensor): WorkBuffer[] {
    return [this.combine(numbersOf(weights.reshape([-1])))];
  }

  /** The sum of the space's vectors, each times its weight. */
  combine(weights: readonly (number | Complex)[]): WorkBuffer {
    return this.#sum(weights.map((weight, i) => [this.#vectors[this.#fixed + i], weight]));
  }

  [Symbol.dispose](): void {
    for (const vector of [this.#image, ...this.#vectors]) vector.dispose();
  }

  /**
   * Subtracts the `first` overlaps, with the vectors at `along`, and measures what remains along those at
   * `again`. That is little, so Pythagoras gives the norm of the rest, and `#next` subtracts it.
   */
  async #orthogonalize(
    vector: WorkBuffer,
    first: Overlaps,
    along: readonly number[],
    again: readonly number[],
  ): Promise<{ overlaps: Complex[]; rest: number }> {
    const total = this.#vectors.map(() => ZERO);
    let [found, positions] = [first, along];
    const summands = (factor: number): Summand[] =>
      positions.map((i, k) => [this.#vectors[i], scaled(found.overlaps[k], factor)]);
    for (let round = 0; ; round++) {
      for (const [k, i] of positions.entries()) total[i] = plus(total[i], found.overlaps[k]);
      const squaredRest = found.squaredNorm - squaredNormOf(found.overlaps);
      const isClean = round > 0 && squaredRest >= found.squaredNorm / 2;
      if (again.length === 0 || isClean || round === 3) {
        const rest = Math.sqrt(Math.max(squaredRest, 0));
        this.#next = [[vector, 1 / rest], ...summands(-1 / rest)];
        return { overlaps: total, rest };
      }
      [found, positions] = [await this.#overlaps(vector, summands(-1), again), again];
    }
  }

  /** Adds the summands to a vector, and then takes its overlaps with the vectors at some positions. */
  async #overlaps(
    vector: WorkBuffer,
    summands: readonly Summand[],
    positions: readonly number[],
  ): Promise<Overlaps> {
    const partners = [...positions.map((i) => this.#vectors[i]), vector];
    using sums = this.#workspace.allocate();
    this.#inChunks((tasks, chunkOf) => {
      const target = chunkOf(vector);
      for (const [other, weight] of summands) tasks.add(target, chunkOf(other), weight);
      for (const partner of partners) {
        const sum = sums.append(1, 1);
        tasks.clear(sum);
        tasks.multiply(sum, chunkOf(partner).adjoint.transposed, target.transposed);
      }
    });
    const [numbers, parts] = [await this.#workspace.read(sums), this.isComplex ? 2 : 1];
    const overlaps = partners.map(() => ({ re: 0, im: 0 }));
    for (let i = 0; i < sums.length; i++) {
      overlaps[i % partners.length].re += numbers[parts * i];
      if (parts === 2) overlaps[i % partners.length].im += numbers[2 * i + 1];
    }
    return { squaredNorm: overlaps.pop()?.re as number, overlaps };
  }

  #sum(summands: readonly Summand[]): WorkBuffer {
    const sum = this.#workspace.allocate(this.#image.length);
    this.#inChunks((tasks, chunkOf) => {
      tasks.clear(chunkOf(sum));
      for (const [vector, weight] of summands) tasks.add(chunkOf(sum), chunkOf(vector), weight);
    });
    return sum;
  }

  #inChunks(
    write: (tasks: TaskRecorder, chunkOf: (vector: WorkBuffer) => MatrixView) => void,
  ): void {
    const { length } = this.#image;
    this.#workspace.run((tasks) => {
      for (let start = 0; start < length; start += CHUNK) {
        tasks.next();
        write(tasks, (vector) => vector.view(start, 1, Math.min(CHUNK, length - start)));
      }
    });
  }

  #replaceImage(image: WorkBuffer): void {
    this.#image.dispose();
    this.#image = image;
  }
}

interface Overlaps {
  readonly overlaps: readonly Complex[];
  readonly squaredNorm: number;
}
