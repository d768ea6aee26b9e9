/** Flags of the copy and GEMM kernels, as in `assembly/copy.ts`. */
export const ACCUMULATE = 1;
export const CONJUGATE = 2;
export const CONJUGATE_RIGHT = 4;

/** The size of `Product` in `assembly/gemm.ts`. */
export const PRODUCT_BYTES = 44;

/** The exports of `assembly/index.ts`, which documents them. Addresses and strides are in bytes. */
export interface Kernels {
  readonly GEMM_WORK_BYTES: WebAssembly.Global;
  readonly TEAM_BYTES: WebAssembly.Global;
  readonly PART_COLUMNS: WebAssembly.Global;
  multiplyBlocks(
    count: number,
    table: number,
    left: number,
    right: number,
    target: number,
    flags: number,
    work: number,
  ): void;
  copyBlocks(
    count: number,
    table: number,
    scales: number,
    source: number,
    target: number,
    flags: number,
  ): void;
  copyMatrix(
    rows: number,
    columns: number,
    source: number,
    sourceRowStride: number,
    sourceColumnStride: number,
    target: number,
    targetRowStride: number,
    targetColumnStride: number,
    scale: number,
    flags: number,
  ): void;
  makeCalls(
    count: number,
    table: number,
    buffers: number,
    shift: number,
    volume: number,
    areAlike: number,
    work: number,
  ): number;

  qrWorkBytes(rows: number, columns: number): number;
  qr(rows: number, columns: number, a: number, q: number, work: number, team: number): void;
  svdWorkBytes(rows: number, columns: number): number;
  svdValues(
    rows: number,
    columns: number,
    a: number,
    s: number,
    work: number,
    maxSweeps: number,
    sides: number,
    team: number,
  ): number;
  svdLeftVectors(
    rows: number,
    columns: number,
    a: number,
    u: number,
    work: number,
    part: number,
    kept: number,
    team: number,
  ): void;
  svdRightVectors(
    rows: number,
    columns: number,
    vh: number,
    work: number,
    part: number,
    kept: number,
    team: number,
  ): void;
  eighWorkBytes(n: number): number;
  eighValues(
    n: number,
    a: number,
    values: number,
    work: number,
    maxSweeps: number,
    team: number,
  ): number;
  eighVectors(
    n: number,
    vectors: number,
    work: number,
    part: number,
    kept: number,
    team: number,
  ): void;
  solveCondensed(problem: number, symmetric: number, maxSweeps: number, team: number): number;
  solvePart(job: number, args: number, part: number, work: number): void;

  formTeam(team: number, size: number, milliseconds: number): void;
  help(team: number, work: number): void;
  disband(team: number): void;

  eigWorkBytes(n: number): number;
  eig(n: number, a: number, values: number, work: number, maxSweeps: number): number;
  areEigenpairs(
    n: number,
    a: number,
    values: number,
    vectors: number,
    images: number,
    work: number,
  ): number;
  luWorkBytes(rows: number, columns: number): number;
  lu(rows: number, columns: number, a: number, order: number, work: number): void;
  hasNoisePivot(n: number, columns: number, a: number, epsilon: number): number;
  substituteBack(n: number, columns: number, a: number, work: number): void;
  cholesky(n: number, a: number, work: number): number;

  largestMagnitude(count: number, values: number): number;
  hermitianDefect(n: number, a: number): number;
  fixVectorPhases(rows: number, rank: number, columns: number, left: number, right: number): void;
  fixColumnPhases(rows: number, columns: number, vectors: number, r: number): void;
  fixQrSigns(rows: number, rank: number, columns: number, q: number, r: number): void;
}
