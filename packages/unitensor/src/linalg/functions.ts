/** Functions of the map v ↦ contract(t, v). Each result has the legs of t, in their order. */
import { isIntegral, ruleOf } from "@unitensor/core-storage";
import { checkNumber, checkOptions, onBehalfOf } from "@unitensor/core-storage/validation";
import {
  type Complex,
  conj,
  cpu,
  type DType,
  tensor as denseTensor,
  lessEqual,
  linalg,
  matmul,
  matrixTranspose,
  NumericalError,
  pow,
  scope,
  split,
  type Tensor,
  where,
} from "@unitensor/core-tensor";
import type { Labels, Legs } from "../tensor/label-types.js";
import type { OperatorLegs } from "../tensor/operator-matrices.js";
import { checkFactor, partsOf, type UniTensor } from "../tensor/unitensor.js";
import { Factoring, readSpectra, unflatten } from "./factoring.js";

/** `left[i]` pairs with `right[i]`. */
export interface ExpmOptions<Left extends Labels = Labels, Right extends Labels = Labels>
  extends OperatorLegs<Left, Right> {
  /** A factor on the tensor: a number, a complex number or a core tensor of rank 0. */
  readonly scale?: number | Complex | Tensor;
}

/** `left[i]` pairs with `right[i]`. */
export interface MatrixPowerOptions<Left extends Labels = Labels, Right extends Labels = Labels>
  extends OperatorLegs<Left, Right> {
  readonly exponent: number;
}

function operatorFunction(
  op: string,
  tensor: UniTensor,
  legs: OperatorLegs,
  apply: (factoring: Factoring) => Tensor[],
): UniTensor {
  const factoring = Factoring.ofOperator(op, partsOf(op, tensor), legs);
  return scope(() => factoring.operator(onBehalfOf(op, () => apply(factoring))));
}

/**
 * The exponential of `scale` times an operator, which need not be Hermitian or have eigenvectors.
 *
 * @throws {LegError} If paired legs could not be joined, or the charge is not zero.
 * @example
 * const gate = expm(h, { left: ["P", "Q"], right: ["p", "q"], scale: { re: 0, im: -0.1 } });
 */
export function expm<L extends string, const Left extends Labels, const Right extends Labels>(
  tensor: UniTensor<L>,
  options: ExpmOptions<Legs<Left, L>, Legs<Right, L>>,
): UniTensor<L> {
  const op = "expm";
  checkOptions(op, options, ["left", "right", "scale"]);
  const { scale = 1 } = options;
  const factor = checkFactor(op, "scale", scale);
  return operatorFunction(op, tensor, options, (factoring) =>
    factoring
      .matrices()
      .map((matrix) =>
        linalg.expm((isIntegral(matrix.dtype) ? matrix.astype("float64") : matrix).mul(factor)),
      ),
  );
}

/** @throws {NumericalError} If the operator is singular. */
export function inv<L extends string, const Left extends Labels, const Right extends Labels>(
  tensor: UniTensor<L>,
  options: OperatorLegs<Legs<Left, L>, Legs<Right, L>>,
): UniTensor<L> {
  checkOptions("inv", options, ["left", "right"]);
  return operatorFunction("inv", tensor, options, (factoring) =>
    factoring.matrices().map((matrix) => linalg.inv(matrix)),
  );
}

const adjoint = (matrix: Tensor): Tensor => conj(matrixTranspose(matrix));

/** The divided differences (xᵖ − yᵖ) / (x − y) of the eigenvalues, times the part that Lorentzian broadening removes. */
function lostSlopes(spectrum: Tensor, exponent: number, broadening: number): Tensor {
  const [values] = readSpectra(spectrum, [spectrum.size]);
  const n = values.length;
  const width = broadening * Math.max(-values[0], values[n - 1]);
  const slopes = Float64Array.from({ length: n * n }, (_, k) => {
    const [x, y] = [values[Math.floor(k / n)], values[k % n]].map((value) => Math.max(value, 0));
    const slope =
      Math.abs(x - y) > 1e-5 * (x + y)
        ? (x ** exponent - y ** exponent) / (x - y)
        : exponent * ((x + y) / 2) ** (exponent - 1);
    return k % (n + 1) === 0 || x + y === 0 ? 0 : slope / (1 + ((x - y) / width) ** 2);
  });
  return denseTensor(slopes, { shape: [n, n], device: cpu })
    .astype(spectrum.dtype)
    .to(spectrum.device);
}

function fractionalPowers(
  op: string,
  factoring: Factoring,
  dtype: DType,
  exponent: number,
): Tensor[] {
  const { ranks } = factoring.plan;
  const broadening = ruleOf(dtype).epsilon ** 0.4;
  const [values, vectors] = factoring.factorizeHermitian(broadening);
  const sorted = readSpectra(values, [values.size])[0].toSorted();
  const [lowest = 1, highest = 1] = [sorted[0], sorted.at(-1)];
  const noise = ruleOf(values.dtype).epsilon * Math.max(...ranks, 16) * Math.max(highest, -lowest);
  if (exponent < 0 ? lowest <= noise : lowest < -noise) {
    throw new NumericalError(
      "NOT_POSITIVE_DEFINITE",
      `${op}: the eigenvalues reach from ${lowest} to ${highest}, but for the exponent ${exponent} must be ` +
        `${exponent < 0 ? "above" : "at least"} zero. To leave out small ones, use eigh() and pow().`,
    );
  }
  const isZero = lessEqual(values, 0);
  const powers = split(where(isZero, 0, pow(where(isZero, 1, values), exponent)), ranks);
  const [spectra, matrices] = values.requiresGrad
    ? [split(values.detach(), ranks), factoring.matrices()]
    : [];
  return unflatten(vectors, ranks, ranks).map((columns, i) => {
    const power = matmul(columns.mul(powers[i]), adjoint(columns));
    if (!spectra || !matrices || ranks[i] === 0) return power;
    // This term has the value zero. It restores the part of the gradient that broadening removes.
    const basis = columns.detach();
    const change = matmul(adjoint(basis), matmul(matrices[i].sub(matrices[i].detach()), basis));
    const lost = change
      .add(adjoint(change))
      .div(2)
      .mul(lostSlopes(spectra[i], exponent, broadening));
    return power.add(matmul(basis, matmul(lost, adjoint(basis))));
  });
}

/**
 * A power of an operator. For a fractional one, it must be Hermitian and have no negative eigenvalue.
 *
 * @throws {NumericalError} If it is not so, or the exponent is negative and the operator singular.
 */
export function matrixPower<
  L extends string,
  const Left extends Labels,
  const Right extends Labels,
>(tensor: UniTensor<L>, options: MatrixPowerOptions<Legs<Left, L>, Legs<Right, L>>): UniTensor<L> {
  const op = "matrixPower";
  checkOptions(op, options, ["left", "right", "exponent"]);
  const exponent = checkNumber(op, "exponent", options.exponent);
  return operatorFunction(op, tensor, options, (factoring) =>
    Number.isInteger(exponent)
      ? factoring.matrices().map((matrix) => linalg.matrixPower(matrix, exponent))
      : fractionalPowers(op, factoring, tensor.dtype, exponent),
  );
}
