/**
 * Quantum gates as matrices. The first qubit is the slowest index, and controls come first.
 *
 * @module
 */
import { checkNoOptions, checkNumber, describe } from "@unitensor/core-storage/validation";
import {
  type Complex,
  type CreationOptions,
  directSum,
  eye,
  ShapeError,
  scope,
  type Tensor,
} from "@unitensor/core-tensor";
import { checkTensor } from "../tensor/factories.js";
import { matrixOf, type Rows } from "./matrix.js";

const turn = (angle: number): Complex => ({ re: Math.cos(angle), im: Math.sin(angle) });

/** The identity of size `size`, with `block` in its place from row and column `start` on. */
function embedded(size: number, start: number, block: Rows): Rows {
  return Array.from({ length: size }, (_, row) =>
    Array.from(
      { length: size },
      (__, column) => block[row - start]?.[column - start] ?? Number(row === column),
    ),
  );
}

/** A 2 × 2 matrix from its entries, row by row. */
const twoByTwo = (...entries: Rows[number]): Rows => [entries.slice(0, 2), entries.slice(2)];

const FLIP = twoByTwo(0, 1, 1, 0);

function halfAngle(op: string, angle: number): Complex {
  return turn(checkNumber(op, "the angle", angle) / 2);
}

export function hadamard(options: CreationOptions = {}): Tensor {
  const h = Math.SQRT1_2;
  return matrixOf("hadamard", twoByTwo(h, h, h, -h), options);
}

/** diag(1, exp(i angle)) */
export function phase(angle: number, options: CreationOptions = {}): Tensor {
  checkNumber("phase", "the angle", angle);
  return matrixOf("phase", twoByTwo(1, 0, 0, turn(angle)), options);
}

/** diag(1, i) */
export function s(options: CreationOptions = {}): Tensor {
  return matrixOf("s", embedded(2, 1, [[{ re: 0, im: 1 }]]), options);
}

/** The square root of `s`. */
export function t(options: CreationOptions = {}): Tensor {
  return matrixOf("t", embedded(2, 1, [[{ re: Math.SQRT1_2, im: Math.SQRT1_2 }]]), options);
}

/** exp(−i angle X / 2) */
export function rx(angle: number, options: CreationOptions = {}): Tensor {
  const { re: cos, im: sin } = halfAngle("rx", angle);
  const across = { re: 0, im: -sin };
  return matrixOf("rx", twoByTwo(cos, across, across, cos), options);
}

/** exp(−i angle Y / 2) */
export function ry(angle: number, options: CreationOptions = {}): Tensor {
  const { re: cos, im: sin } = halfAngle("ry", angle);
  return matrixOf("ry", twoByTwo(cos, -sin, sin, cos), options);
}

/** exp(−i angle Z / 2) */
export function rz(angle: number, options: CreationOptions = {}): Tensor {
  const { re, im } = halfAngle("rz", angle);
  return matrixOf("rz", twoByTwo({ re, im: -im }, 0, 0, { re, im }), options);
}

export function cnot(options: CreationOptions = {}): Tensor {
  return matrixOf("cnot", embedded(4, 2, FLIP), options);
}

export function cz(options: CreationOptions = {}): Tensor {
  return matrixOf("cz", embedded(4, 3, [[-1]]), options);
}

export function swap(options: CreationOptions = {}): Tensor {
  return matrixOf("swap", embedded(4, 1, FLIP), options);
}

/** The root of `swap` that gives the singlet a factor of i. */
export function sqrtSwap(options: CreationOptions = {}): Tensor {
  const [stay, go] = [0.5, -0.5].map((im) => ({ re: 0.5, im }));
  return matrixOf("sqrtSwap", embedded(4, 1, twoByTwo(stay, go, go, stay)), options);
}

export function toffoli(options: CreationOptions = {}): Tensor {
  return matrixOf("toffoli", embedded(8, 6, FLIP), options);
}

/** The gate that applies `gate` where one more qubit, the first, is 1. */
export function controlled(gate: Tensor): Tensor {
  checkNoOptions("controlled", arguments, 1);
  checkTensor("controlled", "the gate", gate);
  const { shape, dtype, device } = gate;
  if (shape.length !== 2 || shape[0] !== shape[1])
    throw new ShapeError(
      "INVALID_SHAPE",
      `controlled: the gate has the shape ${describe(shape)}, but must be a square matrix.`,
    );
  return scope(() => directSum(eye(shape[0], { dtype, device }), gate));
}
