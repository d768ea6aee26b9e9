import {
  abs,
  argsort,
  conj,
  eye,
  imag,
  linalg,
  matmul,
  matrixTranspose,
  real,
  takeAlongAxis,
  tensor,
} from "@unitensor/core-tensor";
import { expect, test } from "vitest";
import { codeOf } from "#support/errors.ts";
import { patterns } from "#support/hard-matrices.ts";
import { Matrix } from "#support/matrices.ts";
import { testAgainstNumpy } from "#support/numpy.ts";

const H = "np.conj(np.swapaxes(a, -1, -2))";

testAgainstNumpy(
  "linear algebra, with batches",
  (s) => {
    const dtype = s.choice([
      "float32",
      "float64",
      "float64",
      "complex64",
      "complex128",
      "complex128",
    ]);
    const [batch, n, m] = [
      s.choice([[], [], [2], [2, 1]]),
      s.choice([1, 2, 3, 5, 9, 37, 70]),
      s.choice([1, 4, 40]),
    ];
    const [square, oblong] = [n, m].map((columns) => s.tensor(dtype, [...batch, n, columns]));
    const regular = square.div(3 * Math.sqrt(n)).add(eye(n, { dtype }));
    const positive = matmul(regular, conj(matrixTranspose(regular)));
    const ord = s.choice([1, -1, 2, Infinity, -Infinity, "nuc", "fro"]);
    const order = s.choice([0, 1, 3, -2, Infinity]);
    const python = (value) =>
      JSON.stringify(String(value))
        .replace(/"(-?[\dI]\w*)"/, "$1")
        .replace("Infinity", "np.inf");
    const byRealPart = (values) =>
      takeAlongAxis(values, argsort(real(values).add(imag(values).mul(0.01))));
    const [first, diagonal, side] = [
      oblong.reshape([-1, n, m]).slice(0),
      s.tensor("float64", [n]),
      s.tensor("float64", [n - 1]),
    ];
    return [
      [linalg.solve, "np.linalg.solve(a, b)", regular, oblong],
      [linalg.solve, "np.linalg.solve(a, b)", regular, s.tensor(dtype, [n])],
      [linalg.inv, "np.linalg.inv(a)", regular],
      [linalg.det, "np.linalg.det(a)", regular.slice("...", "::-1", ":")],
      [(a) => Object.values(linalg.slogdet(a)), "tuple(np.linalg.slogdet(a))", square],
      [(a) => Object.values(linalg.lu(a)).slice(1), "sl.lu(a)[1:]", first],
      [(a) => Object.values(linalg.lu(a)).reduce((x, y) => matmul(x, y)), "a", oblong],
      [linalg.cholesky, "np.linalg.cholesky(a)", positive],
      [(a) => linalg.eigh(a).values, `np.linalg.eigvalsh((a + ${H}) / 2)`, positive],
      [
        (a) => byRealPart(linalg.eig(a).values),
        "(lambda w: np.take_along_axis(w, np.argsort(w.real + w.imag / 100), -1))(np.linalg.eigvals(a + 0j))",
        square,
      ],
      [(a) => linalg.svd(a).s, "np.linalg.svdvals(a)", oblong],
      [linalg.pinv, "np.linalg.pinv(a)", oblong],
      [
        linalg.matrixRank,
        "np.linalg.matrix_rank(a)",
        matmul(oblong.slice("...", ":2"), matrixTranspose(oblong.slice("...", ":2"))),
      ],
      [
        (a, b) => linalg.lstsq(a, b).solution,
        "np.linalg.lstsq(a, b)[0]",
        first,
        s.tensor(dtype, [n]),
      ],
      [(a) => linalg.matrixPower(a, -3), "np.linalg.matrix_power(a, -3)", regular],
      [linalg.expm, "sl.expm(a)", square.mul(s.choice([0.01, 1, 2]))],
      [
        (a) => linalg.matrixNorm(a, { ord }),
        `np.linalg.matrix_norm(a, ord=${python(ord)})`,
        oblong,
      ],
      [
        (a) => linalg.vectorNorm(a, { ord: order, axis: -1 }),
        `np.linalg.vector_norm(a, ord=${python(order)}, axis=-1)`,
        oblong,
      ],
      [
        (a, b) => linalg.eighTridiagonal(a, b).values,
        "sl.eigh_tridiagonal(a, b)[0]",
        diagonal,
        side,
      ],
      [
        linalg.inv,
        "np.linalg.inv(a)",
        tensor(
          [
            [2, 1],
            [1, 1],
          ],
          { dtype: "int8" },
        ),
      ],
      [linalg.det, "np.linalg.det(a)", s.tensor(dtype, [2, 0, 0])],
    ];
  },
  { rounds: 40, ulps: 2000 },
);

test.each(["float64", "complex128"])(
  "eig satisfies its equation on hard %s matrices, at any scale",
  (dtype) => {
    const random = Matrix.random(41, 41, dtype !== "float64", 1);
    const cycle = Matrix.of(41, 41, (i, j) => Number(j === (i + 1) % 41));
    const scaled = [1e-170, 1e170].map((scale) => random.map((x) => x * scale));
    for (const [i, matrix] of [
      ...Object.values(patterns).map((make) => make(random)),
      cycle,
      ...scaled,
    ].entries()) {
      const a = matrix.toTensor(dtype);
      const { values, vectors } = linalg.eig(a);
      expect(
        linalg.norm(matmul(a, vectors).sub(vectors.mul(values))).item() / linalg.norm(a).item(),
        `matrix ${i}`,
      ).toBeLessThan(1e-13);
      expect(linalg.norm(linalg.norm(vectors, { axis: 0 }).sub(1)).item()).toBeLessThan(1e-13);
    }
  },
);

test("expm is exact for a defective matrix, and accurate for one that is far from normal", () => {
  expect(
    linalg
      .expm(
        tensor([
          [0, 1],
          [0, 0],
        ]),
      )
      .toArray(),
  ).toEqual([
    [1, 1],
    [0, 1],
  ]);
  const exact = tensor([
    [Math.E, 1e8 * Math.sinh(1)],
    [0, 1 / Math.E],
  ]);
  expect(
    linalg
      .norm(
        abs(
          linalg
            .expm(
              tensor([
                [1, 1e8],
                [0, -1],
              ]),
            )
            .sub(exact),
        ).div(exact.add(1)),
      )
      .item(),
  ).toBeLessThan(1e-14);
});

test("a randomised SVD finds the leading values", () => {
  const a = Matrix.isometry(90, 40, true, 1)
    .map((x, _, j) => x / 2 ** j)
    .times(Matrix.isometry(60, 40, true, 2).adjoint())
    .toTensor("complex128");
  const { u, s, vh } = linalg.randomizedSvd(a, { rank: 4, seed: 1 });
  expect(s.toArray()).toEqual([1, 0.5, 0.25, 0.125].map((x) => expect.closeTo(x, 12)));
  expect(linalg.matrixNorm(a.sub(matmul(u.mul(s), vh)), { ord: 2 }).item()).toBeCloseTo(1 / 16, 10);
});

test("a singular matrix is refused, and a badly scaled one is not", () => {
  for (const rows of [
    [
      [1, 2],
      [2, 4],
    ],
    [
      [1, 2, 3],
      [4, 5, 6],
      [7, 8, 9],
    ],
    [
      [0.1, 0.2],
      [0.3, 0.6],
    ],
  ])
    expect(codeOf(() => linalg.inv(tensor(rows)))).toBe("SINGULAR");
  expect(
    linalg
      .solve(
        tensor([
          [1e-200, 0],
          [0, 1e200],
        ]),
        tensor([1e-200, 1e200]),
      )
      .toArray(),
  ).toEqual([1, 1]);
  expect(
    codeOf(() =>
      linalg.cholesky(
        tensor([
          [1, 2],
          [2, 1],
        ]),
      ),
    ),
  ).toBe("NOT_POSITIVE_DEFINITE");
  expect(codeOf(() => linalg.solve(eye(2), tensor([1, 2, 3])))).toBe("SHAPE_MISMATCH");
});
