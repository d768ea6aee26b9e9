import { type Complex, dtypes, NumericalError } from "@unitensor/core-storage";
import { checkInteger, checkOptions, invalidArgument } from "@unitensor/core-storage/validation";
import type { WorkBuffer } from "./buffer.js";
import { lowestOfTridiagonal } from "./tridiagonal.js";
import { recordInnerProducts, totalsOf, type WeightedBuffer, zeros } from "./vectors.js";
import type { Workspace } from "./workspace.js";

const OP = "KrylovBasis";
const METHODS = ["lanczos", "reorthogonalized", "arnoldi"] as const;
/** A vector's rest is rounding error if it is within this many epsilons of the operator's norm. */
const NOISE = 4;
/** Between this and its inverse, a squared norm suffers no overflow or underflow, even in float32. */
const SAFE_SQUARE = 1e24;
/** In a space this small, the vectors may come to span it, which shows only if all are orthogonal. */
const SMALL_SPACE = 256;
/** Where less than this share of a squared norm is left, rounding errors have grown along all earlier vectors. */
const SEVERE_CANCELLATION = 1e-6;
const MAX_ROUNDS = 4;

export interface KrylovBasisOptions {
  /** That of each vector. */
  readonly length: number;
  /** Writes the operator times `vector` into `image`. A promise that it returns is awaited. */
  readonly apply: (vector: WorkBuffer, image: WorkBuffer) => unknown;
  /**
   * What a new vector is orthogonalised against, in two rounds. `"lanczos"` takes the last two vectors twice, which
   * suffices for the exponential of a Hermitian operator. `"reorthogonalized"` takes those and then all, as its
   * eigenvalues need. `"arnoldi"` takes all twice, and serves any operator.
   */
  readonly method: (typeof METHODS)[number];
}

/** A vector's inner products with some of the basis, which are at `positions`, and with itself. */
interface Measured {
  readonly positions: readonly number[];
  readonly overlaps: readonly Complex[];
  readonly square: number;
  /** What Pythagoras leaves of `square`. */
  readonly restSquare: number;
}

/**
 * Orthonormal vectors V of a Krylov space, which stay in a workspace, and the projection V† A V of the operator.
 * Each new vector takes one product and three passes over memory, and nothing is planned.
 */
export class KrylovBasis {
  readonly epsilon: number;
  readonly isComplex: boolean;
  /** Those of the projection, without the zeros that end them. */
  columns: Complex[][] = [];
  /** The norm of the part of the last product that lies outside the space. */
  coupling = 0;
  /** The largest norm of a product so far. */
  scale = 0;
  readonly #workspace: Workspace;
  readonly #options: KrylovBasisOptions;
  /** The vectors that the space stays orthogonal to, and then its own. */
  readonly #vectors: WorkBuffer[] = [];
  #excluded = 0;
  #image: WorkBuffer;
  /** The sum that is the next vector, which is formed only if the space grows. */
  #next: readonly WeightedBuffer[] = [];

  constructor(workspace: Workspace, options: KrylovBasisOptions) {
    checkOptions(OP, options, ["length", "apply", "method"]);
    if (!METHODS.includes(options.method))
      throw invalidArgument(
        OP,
        "method",
        '"lanczos", "reorthogonalized" or "arnoldi"',
        options.method,
      );
    this.epsilon = dtypes[workspace.dtype].epsilon;
    this.isComplex = dtypes[workspace.dtype].parts === 2;
    this.#workspace = workspace;
    this.#options = options;
    this.#image = workspace.allocate(checkInteger(OP, "length", options.length, 0));
  }

  /** Whether the space cannot grow, so that the projection is exact. */
  get isInvariant(): boolean {
    return (
      this.#vectors.length === this.#image.length ||
      this.coupling <= NOISE * this.epsilon * this.scale
    );
  }

  /** Keeps every later space orthogonal to a vector. */
  async exclude(vector: WorkBuffer): Promise<void> {
    if ((await this.begin(vector)) > 0)
      this.#excluded = this.#vectors.push(this.#workspace.combine(this.#next));
  }

  /**
   * Starts afresh from a vector, which must last until the next `extend`, and whose squared norm must suit the dtype.
   * Returns the norm of its part that is not excluded, or 0 if it has none.
   */
  async begin(start: WorkBuffer): Promise<number> {
    for (const vector of this.#vectors.splice(this.#excluded)) vector.dispose();
    this.columns = [];
    if (this.#excluded === start.length) return 0;
    const all = [...this.#vectors.keys()];
    // With nothing to subtract, the start is only read.
    const vector = all.length > 0 ? this.#replaceImage([start, 1]) : start;
    const first = await this.#measure(vector, all);
    const { rest } = await this.#orthogonalize(vector, first, all);
    return rest > this.epsilon ** 0.75 * Math.sqrt(first.square) ? rest : 0;
  }

  /**
   * Adds a vector, and a row and a column to the projection. The space must not be invariant. If it `isLast`,
   * the work for a next vector is spared, and `coupling` is only rough.
   *
   * @throws {NumericalError} If the product holds NaN or infinity.
   */
  async extend(isLast = false): Promise<void> {
    const { apply, method } = this.#options;
    this.columns.at(-1)?.push({ re: this.coupling, im: 0 });
    const count = this.#vectors.push(this.#workspace.combine(this.#next));
    await apply(this.#vectors[count - 1], this.#image);
    const all: number[] = [];
    const recent: number[] = [];
    for (let i = 0; i < count; i++) {
      all.push(i);
      if (method === "arnoldi" || i < this.#excluded || i >= count - 2) recent.push(i);
    }
    let first = await this.#measure(this.#image, recent);
    let unit = 1;
    if (!(first.square > 1 / SAFE_SQUARE && first.square < SAFE_SQUARE)) {
      unit = (await this.#largestEntry()) || 1;
      first = await this.#measure(this.#replaceImage([this.#image, 1 / unit]), recent);
    }
    const mayDrift =
      method === "lanczos" &&
      this.#image.length > SMALL_SPACE &&
      first.restSquare > SEVERE_CANCELLATION * first.square;
    const { overlaps, rest } = await this.#orthogonalize(
      this.#image,
      first,
      isLast ? [] : mayDrift ? recent : all,
    );
    const column: Complex[] = [];
    for (let i = this.#excluded; i < count; i++)
      column.push({ re: unit * overlaps[i].re, im: unit * overlaps[i].im });
    this.columns.push(column);
    this.coupling = unit * rest;
    this.scale = Math.max(this.scale, unit * Math.sqrt(first.square));
  }

  /** For a Hermitian operator, the lowest eigenvalue of the projection, and the weights of its vector. */
  lowest(): { value: number; weights: number[] } {
    const diagonal: number[] = [];
    const beside: number[] = [];
    for (const column of this.columns) {
      beside.push(column[diagonal.length + 1]?.re ?? 0);
      diagonal.push(column[diagonal.length].re);
    }
    return lowestOfTridiagonal(diagonal, beside);
  }

  /** A new buffer with the sum of the space's vectors, each times its weight. */
  combine(weights: readonly (number | Complex)[]): WorkBuffer {
    return this.#workspace.combine(
      weights.map((weight, i) => [this.#vectors[this.#excluded + i], weight]),
    );
  }

  [Symbol.dispose](): void {
    this.#image.dispose();
    for (const vector of this.#vectors) vector.dispose();
  }

  /**
   * Subtracts the `first` overlaps, and measures what remains along the vectors at `again`. That is little,
   * so Pythagoras gives the norm of the rest, and it is subtracted only as the next vector is formed.
   */
  async #orthogonalize(
    vector: WorkBuffer,
    first: Measured,
    again: readonly number[],
  ): Promise<{ overlaps: Complex[]; rest: number }> {
    const overlaps = zeros(this.#vectors.length);
    let found = first;
    for (let round = 1; ; round++) {
      for (let k = 0; k < found.positions.length; k++) {
        overlaps[found.positions[k]].re += found.overlaps[k].re;
        overlaps[found.positions[k]].im += found.overlaps[k].im;
      }
      const isClean = round > 1 && found.restSquare >= found.square / 2;
      if (again.length === 0 || isClean || round === MAX_ROUNDS) break;
      found = await this.#measure(vector, again, this.#along(found, -1));
    }
    const rest = Math.sqrt(Math.max(found.restSquare, 0));
    this.#next = this.#along(found, -1 / rest, [[vector, 1 / rest]]);
    return { overlaps, rest };
  }

  /** Appends the vectors of some overlaps to a sum, each times its overlap and a factor. */
  #along(
    { positions, overlaps }: Measured,
    factor: number,
    sum: WeightedBuffer[] = [],
  ): WeightedBuffer[] {
    for (let k = 0; k < positions.length; k++)
      sum.push([
        this.#vectors[positions[k]],
        { re: factor * overlaps[k].re, im: factor * overlaps[k].im },
      ]);
    return sum;
  }

  /** Adds the summands to a vector, and then takes its overlaps with the vectors at some positions. */
  async #measure(
    vector: WorkBuffer,
    positions: readonly number[],
    summands?: readonly WeightedBuffer[],
  ): Promise<Measured> {
    const workspace = this.#workspace;
    const partners: WorkBuffer[] = [];
    for (const i of positions) partners.push(this.#vectors[i]);
    partners.push(vector);
    const sums = workspace.allocate();
    workspace.run((tasks) => recordInnerProducts(tasks, sums, partners, vector, summands));
    const overlaps = totalsOf(await workspace.read(sums), partners.length, this.isComplex ? 2 : 1);
    sums.dispose();
    const square = (overlaps.pop() as Complex).re;
    let restSquare = square;
    for (const { re, im } of overlaps) restSquare = restSquare - re * re - im * im;
    return { positions, overlaps, square, restSquare };
  }

  async #largestEntry(): Promise<number> {
    let largest = 0;
    for (const part of await this.#workspace.read(this.#image))
      largest = Math.max(largest, Math.abs(part));
    if (Number.isFinite(largest)) return largest;
    throw new NumericalError(
      "NOT_FINITE",
      `${OP}: a vector holds NaN or infinity. Look for one in the operator and the start.`,
    );
  }

  #replaceImage(summand: WeightedBuffer): WorkBuffer {
    const image = this.#workspace.combine([summand]);
    this.#image.dispose();
    this.#image = image;
    return image;
  }
}
