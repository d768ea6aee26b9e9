/** SVD, eigh and QR by LAPACK in ordinary arrays, for a matrix that is too large for wasm memory. */
import { type FloatArray, type FloatDType, LimitError, realOf } from "@unitensor/core-storage";
import type { FactorizationKind } from "@unitensor/core-storage/backend";
import { fitsLapack, type Lapack } from "../blas/lapack.js";
import type { Blas } from "../blas/library.js";
import type { CpuView } from "../elementwise/lines.js";
import { copy } from "../elementwise/ops.js";
import { settingsFor } from "../settings.js";
import { CpuStorage } from "../storage.js";
import { withBlasThreads } from "../wasm/scratch.js";
import {
  dataOf,
  fixQrSigns,
  fixVectorPhases,
  hermitianDefect,
  largestMagnitude,
} from "./conventions.js";
import {
  beyondWasm,
  checkDefect,
  noConvergence,
  notFinite,
  overflow,
  subjectOf,
} from "./errors.js";
import { isOversizeKind, type OversizeKind, powerOfTwoNear } from "./rules.js";

/** Refuses a matrix that needs `bytes` of wasm memory, unless LAPACK can take it instead. */
export function checkLarge(
  kind: FactorizationKind,
  dtype: FloatDType,
  rows: number,
  columns: number,
  bytes: number,
): void {
  const subject = subjectOf(kind, rows, columns);
  if (!isOversizeKind(kind)) throw beyondWasm(subject, bytes, "Split the work");
  if (!fitsLapack(kind, dtype, rows, columns))
    throw new LimitError(
      "LIMIT_EXCEEDED",
      `${subject} needs a work space of over 2³¹ − 1 numbers, which is all that LAPACK can index. Split the work.`,
    );
  if (settingsFor(Infinity).anyBlas === undefined)
    throw beyondWasm(subject, bytes, "Use a BLAS, which cpuInfo() tells how to get");
}

const transposed = (view: CpuView): CpuView => ({
  ...view,
  shape: view.shape.toReversed(),
  strides: view.strides.toReversed(),
});

function columnMajor(dtype: FloatDType, rows: number, columns: number): CpuView {
  const storage = CpuStorage.allocate(dtype, rows * columns, false);
  return { storage, offset: 0, shape: [rows, columns], strides: [1, rows] };
}

function scale(data: FloatArray, factor: number): void {
  if (factor !== 1) for (let i = 0; i < data.length; i++) data[i] *= factor;
}

/** Gives the factors of a column-major matrix, which it destroys, or nothing if LAPACK fails. */
type Method = (lapack: Lapack, a: CpuView, dtype: FloatDType) => CpuView[] | undefined;

const valuesFor = (dtype: FloatDType, count: number): CpuView =>
  columnMajor(realOf(dtype) as FloatDType, count, 1);

const methods: Readonly<Record<OversizeKind, Method>> = {
  svd(lapack, a, dtype) {
    const [m, n] = a.shape;
    const factors = [columnMajor(dtype, m, n), valuesFor(dtype, n), columnMajor(dtype, n, n)];
    const [u, s, vh] = factors.map(dataOf);
    return lapack.svd(m, n, dataOf(a), u, s, vh) ? factors : undefined;
  },
  eigh(lapack, a, dtype) {
    const values = valuesFor(dtype, a.shape[0]);
    return lapack.eigh(a.shape[0], dataOf(a), dataOf(values)) ? [values, a] : undefined;
  },
  qr(lapack, a, dtype) {
    const [m, n] = a.shape;
    const rank = Math.min(m, n);
    const q = columnMajor(dtype, m, rank);
    if (!lapack.qr(m, n, dataOf(a), dataOf(q))) return undefined;
    const r = columnMajor(dtype, rank, n);
    copy({ ...a, shape: r.shape }, r);
    return [q, r];
  },
};

/** The factors of a matrix that has passed `checkLarge`, in the order of `factorizations`. Values come as a column. */
export function factorizeLarge(kind: OversizeKind, matrix: CpuView): CpuView[] {
  const dtype = matrix.storage.dtype as FloatDType;
  const [rows, columns] = matrix.shape;
  const subject = subjectOf(kind, rows, columns);
  // The factors of a wide matrix are those of its transpose, swapped and transposed.
  const flips = kind === "svd" && rows < columns;
  const a = flips ? columnMajor(dtype, columns, rows) : columnMajor(dtype, rows, columns);
  copy(flips ? transposed(matrix) : matrix, a);
  const largest = largestMagnitude(dataOf(a));
  if (!Number.isFinite(largest)) throw notFinite(subject, dataOf(a));
  const unit = powerOfTwoNear(largest, dtype);
  scale(dataOf(a), 1 / unit);
  if (kind === "eigh") checkDefect(subject, dtype, hermitianDefect(a) / (largest / unit));

  const lapack = (settingsFor(Infinity).anyBlas as Blas).lapack(dtype);
  const found = withBlasThreads(() => methods[kind](lapack, a, dtype));
  if (found === undefined) throw noConvergence(subject);
  const factors = flips ? [transposed(found[2]), found[1], transposed(found[0])] : found;
  if (kind === "qr") fixQrSigns(factors[0], factors[1]);
  else if (kind === "svd") fixVectorPhases(factors[0], factors[2]);
  else fixVectorPhases(factors[1]);
  const scaled = dataOf(factors[kind === "eigh" ? 0 : 1]);
  scale(scaled, unit);
  if (!Number.isFinite(largestMagnitude(scaled))) throw overflow(subject, dtype);
  return factors;
}
