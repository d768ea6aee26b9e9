/** Cases for factorisations: each must satisfy its defining equations, and refuse what has no answer. */
import {
  type FactorizationKind,
  factorDType,
  factorizations,
  factorShape,
} from "../backend/block-lists.js";
import { backendOf, type Device } from "../device.js";
import { isFloatDType, ruleOf } from "../dtypes/registry.js";
import type { Complex, DType, Scalar } from "../dtypes/types.js";
import { type Bench, expectValues, sampleOf } from "./arrays.js";
import { type ConformanceCase, caseOf, kernelDTypes } from "./case.js";
import { asComplex, conjugate, plus, times } from "./reference.js";

type Matrix = Complex[][];

const ULPS = 2000;
const ZERO = { re: 0, im: 0 };

const matrixOf = (rows: number, columns: number, entry: (i: number, j: number) => Scalar): Matrix =>
  Array.from({ length: rows }, (_, i) =>
    Array.from({ length: columns }, (_, j) => asComplex(entry(i, j))),
  );
const product = (a: Matrix, b: Matrix): Matrix =>
  a.map((row) => b[0].map((_, j) => row.map((entry, k) => times(entry, b[k][j])).reduce(plus)));
const adjoint = (a: Matrix): Matrix =>
  matrixOf(a[0].length, a.length, (i, j) => conjugate(a[j][i]));
const diagonal = ([values]: Matrix): Matrix =>
  matrixOf(values.length, values.length, (i, j) => (i === j ? values[i] : 0));
const masked = (a: Matrix, keep: (i: number, j: number) => boolean): Matrix =>
  a.map((row, i) => row.map((entry, j) => (keep(i, j) ? entry : ZERO)));
const sorted = ([values]: Matrix, sign: number): Matrix => [
  values.toSorted((a, b) => sign * (a.re - b.re)),
];
const size = ({ re, im }: Complex): number => Math.hypot(re, im);
const moduli = (a: Matrix): Matrix => a.map((row) => row.map((entry) => asComplex(size(entry))));
const diagonalOf = (a: Matrix): Matrix => [a.map((row, i) => row[i])];
const total = ([values]: Matrix): Matrix => [[values.reduce(plus)]];

type Equation = [name: string, found: Matrix, expected: Matrix];

const isometry = (q: Matrix): Equation => [
  "QᴴQ = I",
  product(adjoint(q), q),
  matrixOf(q[0].length, q[0].length, (i, j) => i === j),
];

function phases(vectors: Matrix): Equation {
  const pivots = adjoint(vectors).map((column) =>
    column.reduce((a, b) => (size(b) > size(a) ? b : a)),
  );
  return ["the largest entry of each column is positive", [pivots], moduli([pivots])];
}

const equations: Record<FactorizationKind, (a: Matrix, ...factors: Matrix[]) => Equation[]> = {
  svd: (a, u, s, vh) => [
    ["U S Vᴴ = A", product(product(u, diagonal(s)), vh), a],
    isometry(u),
    isometry(adjoint(vh)),
    ["S is not negative", s, moduli(s)],
    ["S descends", s, sorted(s, -1)],
    phases(u),
  ],
  qr: (a, q, r) => [
    [
      "Q R = A",
      product(
        q,
        masked(r, (i, j) => i <= j),
      ),
      a,
    ],
    isometry(q),
    [
      "R is a triangle with a positive diagonal",
      r,
      r.map((row, i) =>
        row.map((entry, j) => (j > i ? entry : asComplex(j < i ? 0 : Math.abs(entry.re)))),
      ),
    ],
  ],
  eigh: (a, values, vectors) => [
    ["A V = V W", product(a, vectors), product(vectors, diagonal(values))],
    isometry(vectors),
    ["W ascends", values, sorted(values, 1)],
    phases(vectors),
  ],
  eig: (a, values, vectors) => [
    ["A V = V W", product(a, vectors), product(vectors, diagonal(values))],
    ["W sums to the trace of A", total(values), total(diagonalOf(a))],
    [
      "each vector has norm 1",
      masked(isometry(vectors)[1], (i, j) => i === j),
      isometry(vectors)[2],
    ],
    phases(vectors),
  ],
  lu(a, packed, [order]) {
    const permutes: Equation = [
      "the order has each row once",
      sorted([order], 1),
      matrixOf(1, a.length, (_, j) => j),
    ];
    const rank = Math.min(a.length, a[0].length);
    if (rank === 0) return [permutes];
    const lower = matrixOf(a.length, rank, (i, j) => (i > j ? packed[i][j] : i === j));
    // LAPACK picks a complex pivot by |re| + |im|, which leaves a factor of √2.
    const bound = a.flat().some(({ im }) => im !== 0) ? Math.SQRT2 : 1;
    return [
      permutes,
      [
        "partial pivoting bounds L",
        moduli(lower),
        matrixOf(a.length, rank, (i, j) => Math.min(size(lower[i][j]), bound)),
      ],
      [
        "L U = P A",
        product(
          lower,
          masked(packed.slice(0, rank), (i, j) => i <= j),
        ),
        order.map(({ re }) => a[re] ?? []),
      ],
    ];
  },
  cholesky: (a, lower) => [
    ["L Lᴴ = A", product(lower, adjoint(lower)), a],
    ["L is a triangle", lower, masked(lower, (i, j) => i >= j)],
    ["L has a positive diagonal", diagonalOf(lower), moduli(diagonalOf(lower))],
  ],
  solve: (a, x) => [
    [
      "A X = B",
      product(
        a.map((row) => row.slice(0, a.length)),
        x,
      ),
      a.map((row) => row.slice(a.length)),
    ],
  ],
};

function inputsFor(kind: FactorizationKind, dtype: DType): Matrix[] {
  const random = (rows: number, columns: number): Matrix =>
    matrixOf(rows, columns, (i, j) => sampleOf(dtype, (i * columns + j) ** 2));
  const dominant = (a: Matrix): Matrix =>
    a.map((row, i) => row.map((entry, j) => (i === j ? plus(entry, asComplex(9)) : entry)));
  if (kind === "eigh" || kind === "cholesky")
    return [[], ...[1, 5, 14].map((n) => dominant(product(random(n, 2), adjoint(random(n, 2)))))];
  if (kind === "solve") return [0, 1, 5, 14].map((n) => dominant(random(n, n + 3)));
  return (
    kind === "eig"
      ? [
          [1, 1],
          [0, 0],
          [5, 5],
          [14, 14],
        ]
      : [
          [1, 1],
          [3, 0],
          [7, 3],
          [13, 19],
        ]
  ).map(([rows, columns]) => random(rows, columns));
}

/** The factors of each matrix of a batch. A vector comes as one row. */
async function factorize(
  bench: Bench,
  kind: FactorizationKind,
  dtype: DType,
  batch: readonly Matrix[],
): Promise<Matrix[][]> {
  // The matrices lie in reverse order, with gaps between them.
  const entries: Complex[] = [];
  const matrices = batch
    .toReversed()
    .map((a) => {
      const offset = entries.push(ZERO, ZERO);
      entries.push(...a.flat());
      return { offset, rows: a.length, columns: a[0]?.length ?? 0 };
    })
    .reverse();
  const input = bench.holding(
    dtype,
    entries.map((entry) => (ruleOf(dtype).kind === "complex" ? entry : entry.re)),
  );
  const shapes = factorizations[kind].map((factor) =>
    matrices.map(({ rows, columns }) => [1, ...factorShape(factor, rows, columns)].slice(-2)),
  );
  const outputs = factorizations[kind].map((factor, i) =>
    bench.array(factorDType(factor, dtype), [shapes[i].reduce((sum, [m, n]) => sum + m * n, 0)]),
  );
  const prepared = backendOf(bench.device).prepareFactorization?.({ kind, matrices }, dtype);
  try {
    prepared?.run(
      [input.view],
      outputs.map(({ view }) => view.storage),
    );
    const values = await Promise.all(outputs.map((output) => output.read()));
    for (const [i, output] of outputs.entries()) output.expect(values[i]);
    return batch.map((_, matrix) =>
      values.map((list, i) =>
        matrixOf(shapes[i][matrix][0], shapes[i][matrix][1], () => list.shift() as Scalar),
      ),
    );
  } finally {
    prepared?.dispose?.();
  }
}

const refusals: Partial<Record<FactorizationKind, [code: string, matrix: number[][]][]>> = {
  eigh: [
    [
      "NOT_HERMITIAN",
      [
        [1, 2],
        [0, 1],
      ],
    ],
  ],
  cholesky: [
    [
      "NOT_POSITIVE_DEFINITE",
      [
        [1, 2],
        [2, 1],
      ],
    ],
  ],
  solve: [
    [
      "SINGULAR",
      [
        [1, 2, 1],
        [2, 4, 1],
      ],
    ],
  ],
};

export function factorizationCases(device: Device): ConformanceCase[] {
  const backend = backendOf(device);
  return (Object.keys(factorizations) as FactorizationKind[]).flatMap((kind) =>
    kernelDTypes
      .filter(
        (dtype) => isFloatDType(dtype) && (kind !== "eig" || ruleOf(dtype).kind === "complex"),
      )
      .filter((dtype) => backend.prepareFactorization && backend.supports(kind, dtype))
      .flatMap((dtype) => [
        caseOf(`${kind} ${dtype}`, device, 0, async (bench) => {
          const batch = inputsFor(kind, dtype);
          for (const [i, factors] of (await factorize(bench, kind, dtype, batch)).entries()) {
            // Of a matrix with no entries, only LU has a factor that holds anything.
            if (batch[i].flat().length === 0 && kind !== "lu") continue;
            for (const [name, found, expected] of equations[kind](batch[i], ...factors)) {
              expectValues(
                `In matrix ${i}, where ${name}`,
                found.flat(),
                expected.flat(),
                ULPS * ruleOf(dtype).epsilon,
              );
            }
          }
        }),
        ...[
          ["NOT_FINITE", [kind === "solve" ? [Number.NaN, 1] : [Number.NaN]]] as const,
          ...(refusals[kind] ?? []),
        ].map(([code, rows]) =>
          caseOf(`${kind} ${dtype} throws ${code}`, device, 0, async (bench) => {
            const matrix = rows.map((row) => row.map(asComplex));
            const found = await factorize(bench, kind, dtype, [matrix]).then(
              () => "nothing",
              (error) => error?.code ?? String(error),
            );
            if (found !== code)
              throw new Error(
                `The run, or the read after it, should throw ${code}, but threw ${found}.`,
              );
          }),
        ),
      ]),
  );
}
