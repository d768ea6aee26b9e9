import { contract, UniTensor } from "unitensor";
import { allClose, diag, eye, kron, linalg, matmul, tensor, withDefaults } from "unitensor/core";
import { gates, pauli, spin, spinBond } from "unitensor/operators";
import { expect, test } from "vitest";
import { codeOf } from "#support/errors.ts";

const i = { re: 0, im: 1 };
const same = (a, b) => allClose(a, b, { rtol: 0, atol: 1e-13 });
const square = (a) => matmul(a, a);
const [X, Y, Z] = ["x", "y", "z"].map((axis) => pauli(axis));

test.each([0, 0.5, 1, 1.5, 7])(
  "the matrices of spin %d obey the algebra, and their charges",
  (total) => {
    const [x, y, z, up, down] = ["x", "y", "z", "+", "-"].map((component) =>
      spin(total, component),
    );
    expect(same(matmul(x, y).sub(matmul(y, x)), z.mul(i))).toBe(true);
    expect(
      same(square(x).add(square(y)).add(square(z)), eye(2 * total + 1).mul(total * (total + 1))),
    ).toBe(true);
    expect([same(up, x.add(y.mul(i))), same(down, x.sub(y.mul(i))), z.get([0, 0])]).toEqual([
      true,
      true,
      total,
    ]);
    const raising = UniTensor.fromOperator(up, {
      left: ["a"],
      right: ["b"],
      bonds: [spinBond(total)],
      charge: [2],
    });
    expect(raising.toDense().toArray()).toEqual(up.toArray());
  },
);

test("the gates are what their definitions say", () => {
  const rotation = (matrix) => linalg.expm(matrix.mul({ re: 0, im: -0.35 }));
  const identities = [
    [
      Y,
      tensor([
        [0, { re: 0, im: -1 }],
        [i, 0],
      ]),
    ],
    [gates.hadamard(), X.add(Z).div(Math.SQRT2)],
    [gates.s(), diag(tensor([1, i]))],
    [gates.t(), gates.phase(Math.PI / 4)],
    [square(gates.t()), gates.s()],
    [gates.rx(0.7), rotation(X)],
    [gates.ry(0.7), rotation(Y)],
    [gates.rz(0.7), rotation(Z)],
    [gates.cnot(), kron(diag(tensor([1, 0])), eye(2)).add(kron(diag(tensor([0, 1])), X))],
    [gates.cz(), gates.controlled(Z)],
    [gates.toffoli(), gates.controlled(gates.cnot())],
    [gates.swap(), [eye(2), X, Y, Z].map((a) => kron(a, a).div(2)).reduce((a, b) => a.add(b))],
    [square(gates.sqrtSwap()), gates.swap()],
  ];
  expect(identities.map(([a, b]) => same(a, b))).toEqual(identities.map(() => true));
});

test("two gates make a Bell pair", () => {
  const start = UniTensor.from(
    tensor([
      [1, 0],
      [0, 0],
    ]),
    { labels: ["a", "b"] },
  );
  const spread = contract(
    UniTensor.fromOperator(gates.hadamard(), { left: ["c"], right: ["a"] }),
    start,
  );
  const pair = contract(
    UniTensor.fromOperator(gates.cnot(), { left: ["x", "y"], right: ["c", "b"] }),
    spread,
  );
  expect(same(pair.toDense(), eye(2).div(Math.SQRT2))).toBe(true);
});

test("matrices follow the defaults and their options, and refuse the rest", () => {
  expect(
    withDefaults({ dtype: "float32" }, () =>
      [pauli("x"), pauli("y"), gates.swap({ dtype: "int8" })].map(({ dtype }) => dtype),
    ),
  ).toEqual(["float32", "complex64", "int8"]);
  const calls = [
    () => spin(0.3, "x"),
    () => spin(1, "X"),
    () => pauli("+"),
    () => gates.rx("1"),
    () => spin(1e9, "z"),
    () => pauli("y", { dtype: "float64" }),
  ];
  expect(calls.map(codeOf)).toEqual([
    ...Array(4).fill("INVALID_ARGUMENT"),
    "LIMIT_EXCEEDED",
    "LOSSY_CAST",
  ]);
});
