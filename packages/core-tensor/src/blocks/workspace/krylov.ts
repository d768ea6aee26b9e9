import { type Complex, dtypes, NumericalError } from "@unitensor/core-storage";
import { checkInteger, checkOptions, invalidArgument } from "@unitensor/core-storage/validation";
import { WorkBuffer } from "./buffer.js";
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
/** This number and its inverse are normal, by the bytes of a real part. */
const LARGEST_UNIT: Readonly<Record<number, number>> = { 4: 2 ** 120, 8: 2 ** 1000 };

export interface KrylovBasisOptions {
  /** That of each vector. */
  readonly length: number;
  /** Writes the operator times `vector` into `image`, or returns it in a new buffer, which the basis takes over. It may be asynchronous. */
  readonly apply: (vector: WorkBuffer, image: WorkBuffer) => unknown;
  /**
   * `"lanczos"` is for a Hermitian operator. It orthogonalises a new vector against the last two, and against all
   * once rounding errors may have grown. `"arnoldi"` always takes all, and serves any operator.
   */
  readonly method: (typeof METHODS)[number];
  /** The solver's name, for messages. */
  readonly name?: string;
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

const isSafe = ({ square }: Measured): boolean => square > 1 / SAFE_SQUARE && square < SAFE_SQUARE;

function product(...factors: [number | Complex, number | Complex]): Complex {
  const [a, b] = factors.map((x) => (typeof x === "number" ? { re: x, im: 0 } : x));
  return { re: a.re * b.re - a.im * b.im, im: a.re * b.im + a.im * b.re };
}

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
  /** That of the dtype. Raise it for an operator that is less precise. */
  epsilon: number;
  /** Those of the projection, without the zeros that end them. */
  columns: Complex[][] = [];
  /** The norm of the part of the last product that lies outside the space. */
  coupling = 0;
  /** The largest norm of a product so far. */
  scale = 0;
  #workspace: Workspace;
  readonly #options: KrylovBasisOptions;
  #vectors: WorkBuffer[] = [];
  #excluded = 0;
  #image: WorkBuffer;
  /** The sum that is the next vector, which is formed only if the space grows. */
  #next: readonly WeightedBuffer[] = [];
  /** After a restart, the row of the projection that the next vector gets. */
  #border: readonly Complex[] | undefined;
  /** Given while new vectors need not be orthogonalised against all. */
  #drift: Drift | undefined;

  constructor(workspace: Workspace, options: KrylovBasisOptions) {
    checkOptions(OP, options, ["length", "apply", "method", "name"]);
    if (!METHODS.includes(options.method))
      throw invalidArgument(OP, "method", '"lanczos" or "arnoldi"', options.method);
    this.epsilon = dtypes[workspace.dtype].epsilon;
    this.#workspace = workspace;
    this.#options = options;
    this.#image = workspace.allocate(checkInteger(OP, "length", options.length, 0));
  }

  get workspace(): Workspace {
    return this.#workspace;
  }

  get isComplex(): boolean {
    return dtypes[this.#workspace.dtype].parts === 2;
  }

  /** That of each vector. */
  get length(): number {
    return this.#options.length;
  }

  /** The orthonormal vectors that the space stays orthogonal to. They remain the basis's own. */
  get excluded(): readonly WorkBuffer[] {
    return this.#vectors.slice(0, this.#excluded);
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
   * Starts afresh from a vector, which must last until the next `extend`. Returns the norm of its part that is
   * not excluded, or 0 if it has none.
   *
   * @throws {NumericalError} If the vector holds NaN or infinity.
   */
  async begin(start: WorkBuffer): Promise<number> {
    this.#replaceSpace([], []);
    if (this.#excluded === start.length) return 0;
    const isShort = this.#options.method === "lanczos" && start.length > SMALL_SPACE;
    this.#drift = isShort ? new Drift(this.epsilon) : undefined;
    const all = this.#positions(0);
    // With nothing to subtract, the start is only read.
    let vector = all.length > 0 ? this.#replaceImage([start, 1]) : start;
    let found = await this.#measure(vector, all, NONE);
    let unit = 1;
    if (!isSafe(found)) {
      unit = await this.#unitOf(vector, 0);
      vector = this.#replaceImage([vector, 1 / unit]);
      found = await this.#measure(vector, all, NONE);
    }
    const norm = Math.sqrt(found.square);
    for (let round = 1; all.length > 0 && !found.isClean && round < MAX_ROUNDS; round++)
      found = await this.#measure(vector, all, found);
    this.#prepareNext(vector, found);
    return found.rest > this.epsilon ** 0.75 * norm ? unit * found.rest : 0;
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
    if (this.#border) for (const [j, entry] of this.#border.entries()) this.columns[j].push(entry);
    else before?.push({ re: this.coupling, im: 0 });
    this.#border = undefined;
    const last = this.#vectors.push(this.#workspace.combine(this.#next)) - 1;
    const given = await apply(this.#vectors[last], this.#image);
    if (given instanceof WorkBuffer && given !== this.#image) this.#setImage(given);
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
    if (!isSafe(found)) {
      unit = await this.#unitOf(this.#image, this.epsilon * this.scale);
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

  /** A new buffer with the sum of the space's vectors, each times its weight. One more weight is for the vector that `extend` would add. */
  combine(weights: readonly (number | Complex)[]): WorkBuffer {
    const count = Math.min(weights.length, this.columns.length);
    const sum: WeightedBuffer[] = [];
    for (let i = 0; i < count; i++) sum.push([this.#vectors[this.#excluded + i], weights[i]]);
    if (weights.length > count)
      for (const [vector, weight] of this.#next)
        sum.push([vector, product(weight, weights[count])]);
    return this.#workspace.combine(sum);
  }

  /**
   * After `extend`, shrinks the space to V Q, where H Q = Q T for the projection H and the orthonormal columns Q.
   * Both matrices are lists of columns. Only Arnoldi's method can go on from there.
   */
  restart(q: readonly (readonly Complex[])[], t: readonly (readonly Complex[])[]): void {
    const { method } = this.#options;
    if (method !== "arnoldi")
      throw invalidArgument(OP, "the method of a restart", '"arnoldi"', method);
    this.#next = [[this.#setImage(this.#workspace.combine(this.#next)), 1]];
    const mixed = q.map((column) => this.combine(column));
    this.#replaceSpace(
      mixed,
      t.map((column) => [...column]),
    );
    this.#border = q.map((column) => {
      const { re, im } = column[column.length - 1];
      return { re: this.coupling * re, im: this.coupling * im };
    });
  }

  /** Ends the space, and keeps every later one orthogonal to V Q, for a list Q of orthonormal columns. */
  lock(q: readonly (readonly Complex[])[]): void {
    this.#replaceSpace(
      q.map((column) => this.combine(column)),
      [],
    );
    this.#excluded = this.#vectors.length;
  }

  /** Goes on in a workspace of a wider dtype. Call it within `apply`, which then returns its image, or before `begin` or `combine`. */
  moveTo(workspace: Workspace): void {
    this.#vectors = this.#vectors.map((old) => {
      using copy = this.#workspace.download(old);
      old.dispose();
      return workspace.upload(copy);
    });
    this.#setImage(workspace.allocate(this.length));
    this.#workspace = workspace;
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

  /** A number near a vector's largest entry, by which it can be divided. */
  async #unitOf(vector: WorkBuffer, least: number): Promise<number> {
    const parts = await this.#workspace.read(vector);
    let largest = least;
    for (const part of parts) largest = Math.max(largest, Math.abs(part));
    const limit = LARGEST_UNIT[parts.BYTES_PER_ELEMENT];
    if (Number.isFinite(largest)) return Math.max(1 / limit, Math.min(largest, limit));
    throw new NumericalError(
      "NOT_FINITE",
      `${this.#options.name ?? OP}: a vector holds NaN or infinity. Look for one in the operator and the start.`,
    );
  }

  #replaceSpace(vectors: readonly WorkBuffer[], columns: Complex[][]): void {
    for (const old of this.#vectors.splice(this.#excluded, Infinity, ...vectors)) old.dispose();
    this.columns = columns;
    this.#border = undefined;
  }

  #replaceImage(summand: WeightedBuffer): WorkBuffer {
    return this.#setImage(this.#workspace.combine([summand]));
  }

  #setImage(image: WorkBuffer): WorkBuffer {
    this.#image.dispose();
    this.#image = image;
    return image;
  }
}
