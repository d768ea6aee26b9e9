import { type Complex, dtypes, NumericalError } from "@unitensor/core-storage";
import { checkInteger, checkOptions, invalidArgument } from "@unitensor/core-storage/validation";
import type { WorkBuffer } from "./buffer.js";
import { Drift, lowestOfTridiagonal } from "./tridiagonal.js";
import { type WeightedBuffer, zeros } from "./vectors.js";
import type { Workspace } from "./workspace.js";

const OP = "KrylovBasis";
const METHODS = ["lanczos", "arnoldi"] as const;
/** A vector's rest is rounding error if it is within this many epsilons of the operator's norm. */
const NOISE = 4;
/** Between this and its inverse, a squared norm suffers no overflow or underflow, even in float32. */
const SAFE_SQUARE = 1e24;
/** In a space this small, the vectors may come to span it, which shows only if all are orthogonal. */
const SMALL_SPACE = 256;
/** Overlaps under the square root of epsilon leave the projection exact. This power has a margin for their estimate. */
const DRIFT_POWER = 0.6;
const MAX_ROUNDS = 4;

export interface KrylovBasisOptions {
  /** That of each vector. */
  readonly length: number;
  /** Writes the operator times `vector` into `image`. A promise that it returns is awaited. */
  readonly apply: (vector: WorkBuffer, image: WorkBuffer) => unknown;
  /**
   * `"lanczos"` is for a Hermitian operator. It orthogonalises a new vector against the last two, and against all
   * once rounding errors may have grown. `"arnoldi"` always takes all, and serves any operator.
   */
  readonly method: (typeof METHODS)[number];
}

/** A vector's inner products with some of the basis, which are at `positions`. */
interface Overlaps {
  readonly positions: readonly number[];
  readonly overlaps: readonly Complex[];
}

interface Measured extends Overlaps {
  /** The vector's squared norm. */
  readonly square: number;
  /** What Pythagoras leaves of the norm. */
  readonly rest: number;
  /** Whether so little lies along the basis that `rest` is accurate. */
  readonly isClean: boolean;
}

const NONE: Overlaps = { positions: [], overlaps: [] };

function addOverlaps(totals: { re: number; im: number }[], more: Overlaps, unit: number): void {
  for (let k = 0; k < more.positions.length; k++) {
    totals[more.positions[k]].re += unit * more.overlaps[k].re;
    totals[more.positions[k]].im += unit * more.overlaps[k].im;
  }
}

/**
 * Orthonormal vectors V of a Krylov space, which stay in a workspace, and the projection V† A V of the operator.
 * Each new vector takes one product and about two passes over memory, and nothing is planned.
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
  /** Given while new vectors need not be orthogonalised against all. */
  #drift: Drift | undefined;

  constructor(workspace: Workspace, options: KrylovBasisOptions) {
    checkOptions(OP, options, ["length", "apply", "method"]);
    if (!METHODS.includes(options.method))
      throw invalidArgument(OP, "method", '"lanczos" or "arnoldi"', options.method);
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
    const isShort = this.#options.method === "lanczos" && start.length > SMALL_SPACE;
    this.#drift = isShort ? new Drift(this.epsilon) : undefined;
    const all = this.#positions(0);
    // With nothing to subtract, the start is only read.
    const vector = all.length > 0 ? this.#replaceImage([start, 1]) : start;
    let found = await this.#measure(vector, all, NONE);
    const norm = Math.sqrt(found.square);
    for (let round = 1; all.length > 0 && !found.isClean && round < MAX_ROUNDS; round++)
      found = await this.#measure(vector, all, found);
    this.#prepareNext(vector, found);
    return found.rest > this.epsilon ** 0.75 * norm ? found.rest : 0;
  }

  /**
   * Adds a vector, and a row and a column to the projection. The space must not be invariant. If it `isLast`,
   * the work for a next vector is spared, and `coupling` is only rough.
   *
   * @throws {NumericalError} If the product holds NaN or infinity.
   */
  async extend(isLast = false): Promise<void> {
    const { apply, method } = this.#options;
    const before = this.columns.at(-1);
    before?.push({ re: this.coupling, im: 0 });
    const last = this.#vectors.push(this.#workspace.combine(this.#next)) - 1;
    await apply(this.#vectors[last], this.#image);
    // The next diagonal entry is near the last, so one pass subtracts both known parts and measures what little is left.
    const known =
      before && method === "lanczos" && !isLast
        ? { positions: [last, last - 1], overlaps: before.slice(-2) }
        : NONE;
    const totals = zeros(last + 1);
    addOverlaps(totals, known, 1);
    let positions = this.#positions(this.#drift ? last : 0);
    let found = await this.#measure(this.#image, positions, known);
    let unit = 1;
    if (!(found.square > 1 / SAFE_SQUARE && found.square < SAFE_SQUARE)) {
      unit = Math.max(await this.#largestEntry(), this.epsilon * this.scale) || 1;
      found = await this.#measure(this.#replaceImage([this.#image, 1 / unit]), positions, NONE);
    }
    addOverlaps(totals, found, unit);
    let norm = unit * found.rest;
    for (const { re, im } of totals) norm = Math.hypot(norm, re, im);
    this.scale = Math.max(this.scale, norm);
    this.columns.push(totals.slice(this.#excluded));

    for (let round = 1; !isLast && round < MAX_ROUNDS; round++) {
      if (found.isClean || round > 1) {
        const drift = this.#drift?.next(this.columns, unit * found.rest, this.scale) ?? 0;
        if (!(drift < this.epsilon ** DRIFT_POWER && found.isClean)) this.#drift = undefined;
        if (found.isClean && (this.#drift || positions.length > last)) break;
      }
      positions = this.#positions(this.#drift ? last : 0);
      found = await this.#measure(this.#image, positions, found);
      addOverlaps(totals, found, unit);
    }
    this.#prepareNext(this.#image, found);
    this.coupling = unit * found.rest;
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

  /** Those of the excluded vectors, and of all from `first` on. */
  #positions(first: number): number[] {
    const positions: number[] = [];
    for (let i = 0; i < this.#vectors.length; i++)
      if (i < this.#excluded || i >= first) positions.push(i);
    return positions;
  }

  /** What was found last is subtracted only as the next vector is formed. */
  #prepareNext(vector: WorkBuffer, found: Measured): void {
    this.#next = this.#along(found, -1 / found.rest, [[vector, 1 / found.rest]]);
  }

  /** Appends the vectors of some overlaps to a sum, each times its overlap and a factor. */
  #along(
    { positions, overlaps }: Overlaps,
    factor: number,
    sum: WeightedBuffer[],
  ): WeightedBuffer[] {
    for (let k = 0; k < positions.length; k++)
      sum.push([
        this.#vectors[positions[k]],
        { re: factor * overlaps[k].re, im: factor * overlaps[k].im },
      ]);
    return sum;
  }

  /** Subtracts the `known` parts of a vector, and then takes its overlaps with the vectors at some positions. */
  async #measure(
    vector: WorkBuffer,
    positions: readonly number[],
    known: Overlaps,
  ): Promise<Measured> {
    const partners: WorkBuffer[] = [];
    for (const i of positions) partners.push(this.#vectors[i]);
    partners.push(vector);
    const overlaps = await this.#workspace.innerProducts(
      partners,
      vector,
      this.#along(known, -1, []),
    );
    const square = (overlaps.pop() as Complex).re;
    let left = square;
    for (const { re, im } of overlaps) left = left - re * re - im * im;
    const rest = Math.sqrt(Math.max(left, 0));
    return { positions, overlaps, square, rest, isClean: left >= square / 2 };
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
