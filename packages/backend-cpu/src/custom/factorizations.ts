/** Factorisations in any ordered field with square roots: slow, short, and as accurate as its arithmetic. */
import { type DType, NumericalError } from "@unitensor/core-storage";
import {
  type FactorizationKind,
  type FactorizationSpec,
  factorizations,
  type Prepared,
  type Region,
  readElement,
  writeElement,
} from "@unitensor/core-storage/backend";
import { noConvergence, notHermitian, singular } from "../factorizations/errors.js";
import type { CpuStorage } from "../storage.js";
import { absolute, type Members, membersOf } from "./arithmetic.js";

type Vector = unknown[];
/** By rows. Methods may overwrite theirs. */
type Matrix = Vector[];
type Method = (need: Members, a: Matrix, subject: string) => (Matrix | Vector)[];

const MAX_SWEEPS = 100;

const transposed = (a: Matrix): Matrix => a[0].map((_, j) => a.map((row) => row[j]));

function identity(need: Members, rows: number, columns: number): Matrix {
  return Array.from({ length: rows }, (_, i) =>
    Array.from({ length: columns }, (_, j) => need(i === j ? "one" : "zero")),
  );
}

function solve(need: Members, a: Matrix, subject: string): Matrix[] {
  const [sub, mul, div, compare, abs] = [
    need("sub"),
    need("mul"),
    need("div"),
    need("compare"),
    absolute(need),
  ];
  const n = a.length;
  const eliminate = (i: number, k: number): void => {
    const factor = a[i][k];
    a[i] = a[i].map((entry, j) => sub(entry, mul(factor, a[k][j])));
  };
  for (let k = 0; k < n; k++) {
    let best = k;
    for (let i = k + 1; i < n; i++) if (compare(abs(a[i][k]), abs(a[best][k])) > 0) best = i;
    const pivot = a[best][k];
    if (compare(pivot, need("zero")) === 0) throw singular(subject);
    [a[best], a[k]] = [a[k], a[best].map((entry) => div(entry, pivot))];
    for (let i = k + 1; i < n; i++) eliminate(i, k);
  }
  for (let k = n - 1; k > 0; k--) for (let i = 0; i < k; i++) eliminate(i, k);
  return [a.map((row) => row.slice(n))];
}

/** Plane rotations, on which the orthogonal factorisations are built. */
class Rotations {
  readonly #need: Members;

  constructor(need: Members) {
    this.#need = need;
  }

  /** The (cosine, sine) that turns (f, g), which is not zero, onto the first axis. */
  aligning(f: unknown, g: unknown): Vector {
    const need = this.#need;
    const [add, mul, div, abs] = [need("add"), need("mul"), need("div"), absolute(need)];
    const [x, y] = [f, g].map((value) => div(value, add(abs(f), abs(g))));
    const length = need("sqrt")(add(mul(x, x), mul(y, y)));
    return [div(x, length), div(y, length)];
  }

  /** The smaller rotation that diagonalises (a, b; b, d), where b is not zero. */
  diagonalizing(a: unknown, b: unknown, d: unknown): Vector {
    const need = this.#need;
    const [add, sub] = [need("add"), need("sub")];
    const sign =
      need("compare")(a, d) < 0
        ? (x: unknown): unknown => sub(need("zero"), x)
        : (x: unknown): unknown => x;
    const [cosine, sine] = this.aligning(sign(sub(a, d)), sign(add(b, b)));
    return this.aligning(add(need("one"), cosine), sine);
  }

  /** Turns rows i and j of each matrix. */
  turn([cosine, sine]: Vector, i: number, j: number, ...matrices: Matrix[]): void {
    const [add, sub, mul] = (["add", "sub", "mul"] as const).map((key) => this.#need(key));
    for (const a of matrices) {
      const [x, y] = [a[i], a[j]];
      a[i] = x.map((entry, k) => add(mul(cosine, entry), mul(sine, y[k])));
      a[j] = y.map((entry, k) => sub(mul(cosine, entry), mul(sine, x[k])));
    }
  }

  /** Turns columns i and j. */
  turnColumns(rotation: Vector, i: number, j: number, a: Matrix): void {
    const pair = [i, j].map((column) => a.map((row) => row[column]));
    this.turn(rotation, 0, 1, pair);
    for (const [k, row] of a.entries()) [row[i], row[j]] = [pair[0][k], pair[1][k]];
  }
}

function negateRow(need: Members, i: number, ...matrices: Matrix[]): void {
  for (const a of matrices) a[i] = a[i].map((entry) => need("sub")(need("zero"), entry));
}

/** By Givens rotations. */
function qr(need: Members, a: Matrix): Matrix[] {
  const [rotations, compare, zero] = [new Rotations(need), need("compare"), need("zero")];
  const rank = Math.min(a.length, a[0].length);
  const undo: ((q: Matrix) => void)[] = [];
  for (let k = 0; k < rank; k++) {
    for (let i = k + 1; i < a.length; i++) {
      if (compare(a[i][k], zero) === 0) continue;
      const rotation = rotations.aligning(a[k][k], a[i][k]);
      rotations.turn(rotation, k, i, a);
      a[i][k] = zero;
      undo.push((q) => rotations.turn(rotation, i, k, q));
    }
    if (compare(a[k][k], zero) >= 0) continue;
    negateRow(need, k, a);
    undo.push((q) => negateRow(need, k, q));
  }
  const q = identity(need, a.length, rank);
  for (const step of undo.reverse()) step(q);
  return [q, a.slice(0, rank)];
}

function largestOf(need: Members, values: Vector): unknown {
  const [compare, abs] = [need("compare"), absolute(need)];
  return values.reduce((best, value) => (compare(abs(value), abs(best)) > 0 ? value : best));
}

/** The size below which an entry counts as rounding error: `epsilon` times the largest. */
function noiseOf(need: Members, a: Matrix, epsilon: number): unknown {
  return need("mul")(absolute(need)(largestOf(need, a.flat())), need("fromNumber")(epsilon));
}

/** Two-sided Jacobi iteration: makes `a` diagonal, and turns the rows of `left` and `right` with it. */
function diagonalize(
  need: Members,
  a: Matrix,
  left: Matrix,
  right: Matrix | undefined,
  subject: string,
): void {
  const [rotations, compare, abs, zero] = [
    new Rotations(need),
    need("compare"),
    absolute(need),
    need("zero"),
  ];
  const noise = noiseOf(need, a, need("epsilon") / a.length);
  const matters = (entry: unknown): boolean => compare(abs(entry), noise) > 0;
  for (let sweep = 0; sweep < MAX_SWEEPS; sweep++) {
    let turned = false;
    for (let i = 0; i < a.length; i++) {
      for (let j = i + 1; j < a.length; j++) {
        if (!matters(a[i][j]) && !(right && matters(a[j][i]))) continue;
        turned = true;
        const skew = need("sub")(a[j][i], a[i][j]);
        if (right && compare(skew, zero) !== 0)
          rotations.turn(rotations.aligning(need("add")(a[i][i], a[j][j]), skew), i, j, a, left);
        if (compare(a[i][j], zero) !== 0) {
          const rotation = rotations.diagonalizing(a[i][i], a[i][j], a[j][j]);
          rotations.turn(rotation, i, j, a, left, ...(right ? [right] : []));
          rotations.turnColumns(rotation, i, j, a);
        }
        [a[i][j], a[j][i]] = [zero, zero];
      }
    }
    if (!turned) return;
  }
  throw noConvergence(subject);
}

/** The first entry that ties with the largest, as the built-in dtypes count ties. */
function pivotOf(need: Members, row: Vector): unknown {
  const [compare, abs] = [need("compare"), absolute(need)];
  const least = need("mul")(abs(largestOf(need, row)), need("fromNumber")(1 - 1e-6));
  return row.find((value) => compare(abs(value), least) >= 0);
}

/** Sorts the values with their rows, and makes the first largest entry of each row of `left` positive. */
function ranked(
  need: Members,
  values: Vector,
  direction: number,
  left: Matrix,
  ...right: Matrix[]
): [Vector, ...Matrix[]] {
  const compare = need("compare");
  for (const [i, row] of left.entries())
    if (compare(pivotOf(need, row), need("zero")) < 0) negateRow(need, i, left, ...right);
  const order = [...values.keys()].sort((i, j) => direction * compare(values[i], values[j]));
  return [
    order.map((i) => values[i]),
    ...[left, ...right].map((rows) => order.map((i) => rows[i])),
  ];
}

function eigh(need: Members, a: Matrix, subject: string): (Matrix | Vector)[] {
  const skew = a.flatMap((row, i) => row.map((entry, j) => need("sub")(entry, a[j][i])));
  if (
    need("compare")(
      absolute(need)(largestOf(need, skew)),
      noiseOf(need, a, Math.sqrt(need("epsilon"))),
    ) > 0
  )
    throw notHermitian(subject);
  const rows = identity(need, a.length, a.length);
  diagonalize(need, a, rows, undefined, subject);
  const [values, vectors] = ranked(
    need,
    a.map((row, i) => row[i]),
    1,
    rows,
  );
  return [values, transposed(vectors)];
}

function svd(need: Members, a: Matrix, subject: string): (Matrix | Vector)[] {
  const wide = a.length < a[0].length;
  const [q, r] = qr(need, wide ? transposed(a) : a);
  const [long, short] = [transposed(q), identity(need, r.length, r.length)];
  diagonalize(need, r, long, short, subject);
  for (const i of r.keys())
    if (need("compare")(r[i][i], need("zero")) < 0) negateRow(need, i, r, short);
  const [s, u, vh] = ranked(
    need,
    r.map((row, i) => row[i]),
    -1,
    wide ? short : long,
    wide ? long : short,
  );
  return [transposed(u), s, vh];
}

const methods: Partial<Record<FactorizationKind, Method>> = { solve, qr, eigh, svd };

export function hasCustomMethod(kind: string): boolean {
  return Object.hasOwn(methods, kind);
}

export function prepareCustomFactorization(
  { kind, matrices }: FactorizationSpec,
  dtype: DType,
): Prepared<CpuStorage> {
  const need = membersOf(kind, dtype);
  return {
    run(
      [{ storage, offset }]: readonly Region<CpuStorage>[],
      outputs: readonly CpuStorage[],
    ): void {
      const written = outputs.map(() => 0);
      for (const { offset: start, rows, columns } of matrices.filter(
        (matrix) => matrix.rows * matrix.columns > 0,
      )) {
        const subject = `${kind}: the ${rows} by ${kind === "solve" ? rows : columns} matrix`;
        const entry = (i: number, j: number): unknown => {
          const value = readElement(dtype, storage.data, offset + start + i * columns + j);
          if (need("compare")(need("sub")(value, value), need("zero")) === 0) return value;
          throw new NumericalError(
            "NOT_FINITE",
            `${subject} has an entry that is not finite, in row ${i} and column ${j}.`,
          );
        };
        const a = Array.from({ length: rows }, (_, i) =>
          Array.from({ length: columns }, (_, j) => entry(i, j)),
        );
        (methods[kind] as Method)(need, a, subject).forEach((factor, i) => {
          const isVector = factorizations[kind][i].shape.length === 1;
          for (const value of isVector ? factor : (factor as Matrix).flat())
            writeElement(dtype, outputs[i].data, written[i]++, value);
        });
      }
    },
  };
}
