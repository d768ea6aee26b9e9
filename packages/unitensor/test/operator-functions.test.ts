import { contract, eig, eigh, expm, inv, matrixPower, UniTensor } from "unitensor";
import { diag, linalg, tensor } from "unitensor/core";
import { spinBond } from "unitensor/operators";
import { expect, test } from "vitest";
import { codeOf, errorOf } from "#support/errors.ts";
import { hermitianPart } from "#support/hard-matrices.ts";
import { Matrix } from "#support/matrices.ts";
import { asMatrix, asOperator, distance } from "./dense.ts";
import { forAllDraws } from "./random-tensors.ts";

const labels = ["l", "r"];
const complex = (matrix) => matrix.toTensor("complex128");

/** The operator with the legs of `t`, and another matrix. */
function withMatrix({ t, left, right }, matrix) {
  const bonds = left.map((label) => t.bond(label));
  return UniTensor.fromOperator(matrix.toTensor(t.dtype), { left, right, bonds }).permute(t.labels);
}

test("fromOperator and toMatrix hold the matrix by which contract acts", () => {
  forAllDraws(300, (draw) => {
    const { t: even, left, right } = draw.operator();
    const t = draw.tensor(even.labels.map((label) => [label, even.bond(label)]));
    const matrix = t.toMatrix({ left, right });
    const bonds = left.map((label) => t.bond(label));
    expect(
      distance(t, UniTensor.fromOperator(matrix, { left, right, bonds, charge: t.charge })),
    ).toBe(0);
    const v = draw.tensor([...right.map((label, i) => [label, bonds[i]]), ...draw.legs("x", 0, 1)]);
    expect(
      asMatrix(contract(t, v), left).distance(Matrix.from(matrix).times(asMatrix(v, right))),
    ).toBeLessThan(1e-13);
  });
});

test("an operator's adjoint is its dagger, twisted on the pairs whose left leg is outgoing", () => {
  forAllDraws(100, (draw) => {
    const { t, left, right } = draw.operator();
    const reversed = left.flatMap((label, i) =>
      t.bond(label).direction === "out" ? [label, right[i]] : [],
    );
    expect(
      asOperator(t.dagger().twist(reversed), right, left).distance(
        asOperator(t, left, right).adjoint(),
      ),
    ).toBe(0);
  });
});

test("eigh has the dense spectrum, and keeps the largest magnitudes", () => {
  forAllDraws(300, (draw) => {
    const operator = draw.operator();
    const { left, right } = operator;
    const matrix = hermitianPart(asOperator(operator.t, left, right));
    const h = withMatrix(operator, matrix);
    const maxDim = draw.choice([1, 3, Infinity]);
    const { vectors, values, eigenvalues, discardedWeight } = eigh(h, {
      left,
      right,
      labels,
      truncate: { maxDim },
    });
    const all = linalg
      .eigh(complex(matrix))
      .values.toArray()
      .sort((a, b) => Math.abs(b) - Math.abs(a));
    expect(eigenvalues).toEqual(
      all
        .slice(0, maxDim)
        .sort((a, b) => a - b)
        .map((x) => expect.closeTo(x, 12)),
    );
    expect(discardedWeight).toBeCloseTo(
      (Math.hypot(...all.slice(maxDim)) / matrix.norm()) ** 2,
      12,
    );
    const v = asMatrix(vectors, left);
    expect(matrix.times(v).distance(v.times(asMatrix(values, ["l"])))).toBeLessThan(1e-12);
    expect(v.adjoint().times(v).distance(Matrix.identity(v.columns))).toBeLessThan(1e-13);
    expect([vectors.labels, values.labels, values.dtype]).toEqual([
      [...left, "l"],
      labels,
      "float64",
    ]);
    for (const block of values.blocks()) {
      const list = diag(block.values).toArray();
      expect(list).toEqual(list.toSorted((a, b) => a - b));
    }
  });
});

test("eig gives right eigenvectors, and every eigenvalue", () => {
  forAllDraws(200, (draw) => {
    const { t, left, right } = draw.operator();
    const matrix = asOperator(t, left, right);
    const { vectors, values, eigenvalues } = eig(t, { left, right, labels });
    const v = asMatrix(vectors, left);
    expect(matrix.times(v).distance(v.times(asMatrix(values, ["l"])))).toBeLessThan(1e-12);
    expect(v.norm() ** 2).toBeCloseTo(matrix.rows, 11);
    const magnitudes = (list) => list.map(({ re, im }) => Math.hypot(re, im));
    const dense = magnitudes(linalg.eig(complex(matrix)).values.toArray()).sort((a, b) => b - a);
    expect(magnitudes(eigenvalues)).toEqual(dense.map((x) => expect.closeTo(x, 10)));
    expect(
      magnitudes(eig(t, { left, right, labels, truncate: { maxDim: 1 } }).eigenvalues),
    ).toEqual([expect.closeTo(dense[0], 10)]);
  });
});

test("expm, inv and matrixPower are those of the dense matrix", () => {
  forAllDraws(200, (draw) => {
    const operator = draw.operator();
    const { t, ...legs } = operator;
    const of = (result) => asOperator(result, legs.left, legs.right);
    const [matrix, identity] = [of(t), Matrix.identity(of(t).rows)];
    const scale = draw.choice([-0.1, { re: 0, im: 0.3 }, tensor(0.2)]);
    const exponential = expm(t, { ...legs, scale });
    expect(exponential.labels).toEqual(t.labels);
    expect(
      of(exponential).distance(Matrix.from(linalg.expm(complex(matrix).mul(scale)))),
    ).toBeLessThan(1e-12);
    expect(of(inv(t, legs)).times(matrix).distance(identity)).toBeLessThan(1e-9);
    expect(
      of(matrixPower(t, { ...legs, exponent: 2 })).distance(matrix.times(matrix)),
    ).toBeLessThan(1e-12);
    const positive = matrix.times(matrix.adjoint()).plus(identity);
    const root = of(matrixPower(withMatrix(operator, positive), { ...legs, exponent: -0.5 }));
    expect(root.times(positive).times(root).distance(identity)).toBeLessThan(1e-12);
  });
});

test("a diagonal tensor is an operator too, and the identity only renames", () => {
  forAllDraws(100, (draw) => {
    const d = draw.diagonal();
    const [left, right] = draw.shuffled([["l"], ["r"]]);
    expect(
      asOperator(expm(d, { left, right }), left, right).distance(
        Matrix.from(linalg.expm(complex(asOperator(d, left, right)))),
      ),
    ).toBeLessThan(1e-12);
    const t = draw.any(1).relabel((label) => `old ${label}`);
    const leg = draw.choice(t.labels);
    const identity = UniTensor.identity({ labels: ["new", leg], bond: t.bond(leg) });
    expect(distance(t, contract(identity, t).relabel({ new: leg }))).toBe(0);
    expect(distance(t, contract(t, identity).relabel({ new: leg }))).toBe(0);
  });
});

const site = spinBond(1);
const legs = { left: ["a"], right: ["b"] };
const fromRows = (rows, more) => UniTensor.fromOperator(tensor(rows), { ...legs, ...more });

test("a sector of mere rounding errors need not be Hermitian", () => {
  const rows = [
    [0, 0, 1e-17],
    [0, 1, 0],
    [-1e-17, 0, 0],
  ];
  const bonds = [spinBond(0.5).directSum(spinBond(0.5))];
  const h = fromRows([...rows.map((row) => [...row, 0]), [0, 0, 0, 2]], { bonds });
  expect(eigh(h, { ...legs, labels }).eigenvalues).toEqual([0, 0, 1, 2]);
});

test("legs that do not pair are both shown", () => {
  const t = UniTensor.zeros({ labels: ["a", "b"], bonds: [site, spinBond(0.5).flip()] });
  expect(errorOf(() => expm(t, legs))).toMatchObject({
    code: "LEG_MISMATCH",
    message: expect.stringMatching(/^expm: leg "a".*dim 3.*"b".*dim 2/),
  });
});

const square = UniTensor.zeros({ labels: ["a", "b"], bonds: [site, site.flip()] });
test.each([
  ["LEG_DIRECTION", () => inv(UniTensor.zeros({ labels: ["a", "b"], bonds: [site, site] }), legs)],
  ["LEG_MISMATCH", () => expm(square, { left: ["a", "b"], right: [] })],
  ["LEG_MISSING", () => expm(square, { left: [], right: [] })],
  ["LEG_DUPLICATE", () => eigh(square, { ...legs, labels: ["a", "r"] })],
  [
    "CHARGE_MISMATCH",
    () => expm(UniTensor.zeros({ labels: ["a", "b"], bonds: square.bonds, charge: [2] }), legs),
  ],
  ["INVALID_ARGUMENT", () => eigh(square, { ...legs, labels, truncate: null })],
  ["SINGULAR", () => inv(square, legs)],
  [
    "NOT_HERMITIAN",
    () =>
      eigh(
        fromRows([
          [0, 1],
          [0, 0],
        ]),
        { ...legs, labels },
      ),
  ],
  ["NOT_POSITIVE_DEFINITE", () => matrixPower(fromRows([[-1]]), { ...legs, exponent: 0.5 })],
  ["NOT_POSITIVE_DEFINITE", () => matrixPower(square, { ...legs, exponent: -0.5 })],
  ["INVALID_ARGUMENT", () => expm(square, { ...legs, scale: "1" })],
  ["SHAPE_MISMATCH", () => fromRows([[1]], { bonds: [site] })],
  [
    "FORBIDDEN_ENTRY",
    () =>
      fromRows(
        [
          [0, 1],
          [0, 0],
        ],
        { bonds: [spinBond(0.5)] },
      ),
  ],
])("%s: %s", (code, call) => {
  expect(codeOf(call)).toBe(code);
});
