/** Runs reductions in wasm, a piece at a time. A long line is folded into a few columns, which a JavaScript loop then finishes. */
import { type BuiltinDType, type DType, type NumberArray, ruleOf } from "@unitensor/core-storage";
import { hostArray, type ReduceOp, sizeOf } from "@unitensor/core-storage/backend";
import { type CpuView, forEachLine, type Loop } from "../elementwise/lines.js";
import { castLoops, reduceLoops } from "../generated/loops.js";
import { exact, type FoldKernel, memoryAs, PIECE_BYTES, SLOTS } from "./kernels.js";
import { copyLine, settle } from "./maps.js";

type Call = (...args: unknown[]) => void;
type Fold = "sum" | "norm" | "max" | "min";

/** As in the JavaScript loop, a sum of up to this many terms compensates them one by one, and a longer one in groups. */
const SINGLE_TERMS = 256;
/** Fewer columns are faster one by one. */
const MIN_COLUMNS = 8;
/** Between these, no square in a norm has overflowed, and those that underflowed do not count. */
const [MIN_SQUARES, MAX_SQUARES] = [2 ** -900, 2 ** 1000];
const [SOURCE, RESULTS, LOSSES] = SLOTS;

const loopOf = (op: ReduceOp, dtype: DType): Call =>
  (reduceLoops[op] as Record<DType, Loop>)[dtype] as Call;

/** One kernel, on the array of one storage. */
class Folder {
  readonly #kernel: FoldKernel;
  readonly #dtype: DType;
  readonly #data: NumberArray;
  readonly #address: number | undefined;
  readonly #source: NumberArray;
  readonly #isSum: boolean;
  readonly #hasLosses: boolean;
  /** The dtype of the kernel's results. */
  readonly held: DType;
  readonly #results: NumberArray;
  readonly #firstResult: number;
  readonly #finish: Call;

  constructor(kernel: FoldKernel, fold: Fold, { storage: { dtype, data, address } }: CpuView) {
    this.#address = address;
    this.#kernel = kernel;
    this.#dtype = dtype;
    this.#data = data as NumberArray;
    this.#source = memoryAs(dtype);
    this.#isSum = fold === "sum" || fold === "norm";
    this.#hasLosses = this.#isSum && ruleOf(dtype).kind === "real";
    this.held = this.#hasLosses ? "float64" : this.#isSum ? "int64" : dtype;
    this.#results = memoryAs(this.held);
    this.#firstResult = RESULTS / this.#results.BYTES_PER_ELEMENT;
    this.#finish = loopOf(this.#isSum ? "sum" : fold, this.held);
  }

  get #slotLength(): number {
    return PIECE_BYTES / this.#source.BYTES_PER_ELEMENT;
  }

  /** The elements of a piece of a line. The rounding of a sum must not depend on where its array lies. */
  get piece(): number {
    return this.#isSum || this.#address === undefined || this.#dtype === "bool"
      ? this.#slotLength
      : 2 ** 15;
  }

  /** The result of each piece of a line, up to the first that is `decisive`. */
  pieces(count: number, at: number, decisive?: number): NumberArray {
    const { piece } = this;
    const partial = hostArray(this.held, Math.ceil(count / piece)) as NumberArray;
    for (let i = 0; i < partial.length; i++) {
      const [start, end] = [at + i * piece, at + Math.min((i + 1) * piece, count)];
      const width = this.#isSum ? this.#addUp(start, end - start) : this.#compare(start, end);
      this.#finish(width, this.#results, this.#firstResult, 1, partial, i);
      if (partial[i] === decisive) return partial.subarray(0, i + 1);
    }
    return partial;
  }

  /** Gives the number of results, whose sum is that of the piece. Zeros fill up its last row. */
  #addUp(start: number, length: number): number {
    const source = this.#source;
    const bytes = source.BYTES_PER_ELEMENT;
    const rows = Math.ceil(length / 8);
    const { address } = this.#load(1, length, start, length, length === 8 * rows);
    const zero = this.#dtype === "int64" ? (0n as never) : 0;
    if (length < 8 * rows) source.fill(zero, SOURCE / bytes + length, SOURCE / bytes + 8 * rows);
    this.#begin(8, address, RESULTS + 64);
    this.#kernel(rows, 0, 8, address, 8 * bytes, RESULTS, RESULTS + 64);
    return this.#hasLosses ? 16 : 8;
  }

  /** The same for an extreme, which starts from the last whole row, as it may see an element twice. */
  #compare(start: number, end: number): number {
    const bytes = this.#source.BYTES_PER_ELEMENT;
    const width = 64 / bytes;
    const length = Math.max(end - start, width);
    const { address } = this.#load(1, length, end - length, length, true);
    this.#begin(width, address + (length - width) * bytes, LOSSES);
    this.#kernel(Math.floor(length / width), 0, width, address, 64, RESULTS, LOSSES);
    return width;
  }

  /** Reduces `n` neighbouring columns, whose `count` entries lie `step` apart, and hands over the results from the column `first` on. */
  columns(
    n: number,
    count: number,
    at: number,
    step: number,
    take: (first: number, results: NumberArray) => void,
  ): void {
    const doubles = memoryAs("float64");
    // A sum compensates eight rows together, so a piece has a multiple of that.
    const widest = this.#slotLength / 8;
    for (let done = 0; done < n; done += widest) {
      const width = Math.min(widest, n - done);
      const most = 8 * Math.floor(this.#slotLength / width / 8);
      for (let row = 0; row < count; row += most) {
        const rows = Math.min(most, count - row);
        const { address, stride } = this.#load(rows, width, at + done + row * step, step, true);
        if (row === 0) this.#begin(width, address, LOSSES);
        this.#kernel(
          rows,
          count > SINGLE_TERMS ? 0 : rows,
          width,
          address,
          stride,
          RESULTS,
          LOSSES,
        );
      }
      if (this.#hasLosses)
        for (let j = 0; j < width; j++) doubles[RESULTS / 8 + j] += doubles[LOSSES / 8 + j];
      take(done, this.#results.subarray(this.#firstResult, this.#firstResult + width));
    }
  }

  /** Where the kernel finds some rows, which are copied unless they lie in its memory and `mayStay`. */
  #load(
    rows: number,
    width: number,
    at: number,
    step: number,
    mayStay: boolean,
  ): { address: number; stride: number } {
    const bytes = this.#source.BYTES_PER_ELEMENT;
    if (mayStay && this.#address !== undefined)
      return { address: this.#address + at * bytes, stride: step * bytes };
    const [lines, length] = step === width ? [1, rows * width] : [rows, width];
    for (let i = 0; i < lines; i++)
      copyLine(
        this.#dtype,
        length,
        this.#data,
        at + i * step,
        1,
        this.#source,
        SOURCE / bytes + i * width,
        1,
      );
    return { address: SOURCE, stride: width * bytes };
  }

  /** Sums start from zero, and extremes from the first row. */
  #begin(width: number, row: number, losses: number): void {
    if (this.#isSum) {
      memoryAs("float64")
        .fill(0, RESULTS / 8, RESULTS / 8 + width)
        .fill(0, losses / 8, losses / 8 + width);
      return;
    }
    const first = row / this.#source.BYTES_PER_ELEMENT;
    this.#source.copyWithin(this.#firstResult, first, first + width);
  }
}

const FOLDS: Readonly<Partial<Record<ReduceOp, Fold>>> = {
  sum: "sum",
  norm: "norm",
  max: "max",
  min: "min",
  argmax: "max",
  argmin: "min",
};

/** Whether one of the first elements of a long line has the value. Looking there takes less than setting up a kernel. */
function beginsWith({ storage, offset, strides }: CpuView, value: number): boolean {
  for (let i = 0; i < 64; i++)
    if (storage.data[offset + i * strides[strides.length - 1]] === value) return true;
  return false;
}

/** Does the work of `loop` on the last axis of `source`, if there is a kernel and it pays. */
export function tryFold(op: ReduceOp, loop: Call, source: CpuView, target: CpuView): boolean {
  const fold = FOLDS[op];
  if (fold === undefined || sizeOf(source.shape) <= SINGLE_TERMS) return false;
  const decisive =
    source.storage.dtype === "bool" && op === fold && op !== "sum"
      ? Number(op === "max")
      : undefined;
  if (decisive !== undefined && sizeOf(target.shape) === 1 && beginsWith(source, decisive)) {
    target.storage.data[target.offset] = decisive;
    return true;
  }
  const kernel = exact.kernel<FoldKernel>(fold, source.storage.dtype);
  if (kernel === undefined) return false;
  settle(source, true);
  const { dtype, data } = source.storage;
  const folder = new Folder(kernel, fold, source);
  const [count, step] = [source.shape.at(-1), source.strides.at(-1)] as number[];
  const z = target.storage.data as NumberArray;

  const store = castLoops[folder.held as BuiltinDType][
    target.storage.dtype as BuiltinDType
  ] as Call;
  const best = hostArray(dtype, 1) as NumberArray;

  /** Writes the root of a sum of squares, unless the line needs the loop, which scales them. */
  function finishNorm(squares: number, from: number, to: number): void {
    if (squares >= MIN_SQUARES && squares <= MAX_SQUARES) z[to] = Math.sqrt(squares);
    else loop(count, data, from, step, z, to);
  }

  function reduceLine(from: number, to: number): void {
    const partial = folder.pieces(count, from, decisive);
    if (op === "norm") {
      loopOf("sum", "float64")(partial.length, partial, 0, 1, partial, 0);
      finishNorm(partial[0], from, to);
    } else if (op === "sum") {
      loopOf(op, folder.held)(partial.length, partial, 0, 1, z, to);
      // One column may overflow where neighbours would have cancelled.
      if (!Number.isFinite(Number(z[to]))) loop(count, data, from, step, z, to);
    } else {
      loopOf(fold as Fold, dtype)(
        partial.length,
        partial,
        0,
        1,
        ...(op === fold ? [z, to] : [best, 0]),
      );
      if (op === fold) return;
      if (Number.isNaN(best[0])) loop(count, data, from, step, z, to);
      else
        z[to] = BigInt(
          (data as NumberArray).indexOf(best[0], from + partial.indexOf(best[0]) * folder.piece) -
            from,
        ) as never;
    }
  }

  forEachLine(target.shape, [source, target], (n, at, steps) => {
    if (steps[0] === 1 && n >= MIN_COLUMNS && op === fold) {
      folder.columns(n, count, at[0], step, (done, results) => {
        const to = at[1] + done * steps[1];
        if (op !== "norm") store(results.length, results, 0, 1, z, to, steps[1]);
        else
          for (let j = 0; j < results.length; j++)
            finishNorm(results[j], at[0] + done + j, to + j * steps[1]);
      });
      return;
    }
    for (let i = 0, [from, to] = at; i < n; i++, from += steps[0], to += steps[1]) {
      if (count > SINGLE_TERMS && step === 1) reduceLine(from, to);
      else loop(count, data, from, step, z, to);
    }
  });
  return true;
}
