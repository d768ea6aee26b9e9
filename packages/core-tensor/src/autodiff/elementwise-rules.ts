import { ruleOf } from "@unitensor/core-storage";
import type { BinaryOp, UnaryOp } from "@unitensor/core-storage/backend";
import { onesLike, zerosLike } from "../functions/creation.js";
import {
  abs,
  conj,
  cos,
  cosh,
  exp,
  imag,
  log,
  negative,
  reciprocal,
  sign,
  signbit,
  sin,
  sinh,
  sqrt,
  square,
} from "../functions/elementwise.js";
import {
  add,
  divide,
  equal,
  floorDivide,
  greater,
  hypot,
  less,
  logaddexp,
  logicalOr,
  pow,
  subtract,
  where,
} from "../functions/pairwise.js";
import type { Tensor } from "../tensor.js";
import type { Rule, Rules } from "./context.js";

const I = { re: 0, im: 1 };

/** Conjugating the derivative makes `x - rate * grad` a descent step for complex x too. */
function holomorphic(derivative: (x: Tensor) => Tensor): Rule {
  return ({ cotangent, input }) => cotangent().mul(conj(derivative(input())));
}

function partials(...derivatives: ((x: Tensor, y: Tensor) => Tensor)[]): Rule {
  return ({ cotangent, input }, index) =>
    cotangent().mul(conj(derivatives[index](input(0), input(1))));
}

const flat: Rule = ({ cotangent }) => zerosLike(cotangent());

/** With 1 in place of 0, for a divisor whose quotient is 0 there anyway. */
export function nonZero(x: Tensor): Tensor {
  return where(equal(x, 0), onesLike(x), x);
}

const arcSine = (x: Tensor): Tensor => reciprocal(sqrt(subtract(1, x)).mul(sqrt(x.add(1))));

export const unaryRules: Rules<UnaryOp> = {
  negative: ({ cotangent }) => negative(cotangent()),
  sign(context, index) {
    if (ruleOf(context.inputs[0].dtype).kind !== "complex") return flat(context, index);
    const direction = sign(context.input());
    return direction
      .mul(I)
      .mul(imag(conj(direction).mul(context.cotangent())))
      .div(nonZero(abs(context.input())));
  },
  square: holomorphic((x) => x.mul(2)),
  reciprocal: holomorphic((x) => negative(square(reciprocal(x)))),
  conj: ({ cotangent }) => conj(cotangent()),
  real: ({ cotangent }) => cotangent(),
  imag: ({ cotangent }) => cotangent().mul(I),
  abs: ({ cotangent, input }) => cotangent().mul(sign(input())),
  ceil: flat,
  floor: flat,
  trunc: flat,
  round: flat,
  sqrt: holomorphic((x) => divide(0.5, sqrt(x))),
  exp: holomorphic(exp),
  expm1: holomorphic(exp),
  log: holomorphic(reciprocal),
  log1p: holomorphic((x) => reciprocal(x.add(1))),
  log2: holomorphic((x) => divide(Math.LOG2E, x)),
  log10: holomorphic((x) => divide(Math.LOG10E, x)),
  sin: holomorphic(cos),
  cos: holomorphic((x) => negative(sin(x))),
  tan: holomorphic((x) => square(reciprocal(cos(x)))),
  asin: holomorphic(arcSine),
  acos: holomorphic((x) => negative(arcSine(x))),
  atan: holomorphic((x) => reciprocal(square(x).add(1))),
  sinh: holomorphic(cosh),
  cosh: holomorphic(sinh),
  tanh: holomorphic((x) => square(reciprocal(cosh(x)))),
  asinh: holomorphic((x) => reciprocal(sqrt(square(x).add(1)))),
  acosh: holomorphic((x) => reciprocal(sqrt(x.sub(1)).mul(sqrt(x.add(1))))),
  atanh: holomorphic((x) => reciprocal(subtract(1, x).mul(x.add(1)))),
  isfinite: null,
  isinf: null,
  isnan: null,
  signbit: null,
  bitwiseInvert: null,
  logicalNot: null,
};

/** Equal operands share the gradient. */
function choosing(wins: (x: Tensor, y: Tensor) => Tensor): Rule {
  return ({ cotangent, input }, index) => {
    const [own, other] = [input(index), input(1 - index)];
    return where(wins(own, other), cotangent(), where(equal(own, other), cotangent().mul(0.5), 0));
  };
}

export const binaryRules: Rules<BinaryOp> = {
  add: ({ cotangent }) => cotangent(),
  sub: ({ cotangent }, index) => (index === 0 ? cotangent() : negative(cotangent())),
  mul: ({ cotangent, input }, index) => cotangent().mul(conj(input(1 - index))),
  div({ cotangent, input }, index) {
    const byNumerator = cotangent().div(conj(input(1)));
    return index === 0 ? byNumerator : negative(byNumerator.mul(conj(input(0).div(input(1)))));
  },
  pow: partials(
    // At zero, x⁰ has the slope 0 although x⁻¹ is infinite, and 0ʸ has it although log 0 is.
    (x, y) => y.mul(pow(where(logicalOr(x, y), x, 1), add(y.astype(x.mul(y).dtype), -1))),
    (x, y) => pow(x, y).mul(log(nonZero(x).astype(x.mul(y).dtype))),
  ),
  floorDivide: flat,
  remainder: partials(
    (x) => onesLike(x),
    (x, y) => negative(floorDivide(x, y)),
  ),
  maximum: choosing(greater),
  minimum: choosing(less),
  atan2: partials(
    (x, y) => y.div(hypot(x, y)).div(hypot(x, y)),
    (x, y) => negative(x.div(hypot(x, y)).div(hypot(x, y))),
  ),
  hypot: partials(
    (x, y) => x.div(nonZero(hypot(x, y))),
    (x, y) => y.div(nonZero(hypot(x, y))),
  ),
  copysign: partials(
    (x, y) => where(signbit(y), negative(sign(x)), sign(x)),
    (_, y) => zerosLike(y),
  ),
  logaddexp: partials(
    (x, y) => exp(x.sub(logaddexp(x, y))),
    (x, y) => exp(y.sub(logaddexp(x, y))),
  ),
  nextafter: (context, index) => (index === 0 ? context.cotangent() : flat(context, index)),
  equal: null,
  notEqual: null,
  less: null,
  lessEqual: null,
  bitwiseAnd: null,
  bitwiseOr: null,
  bitwiseXor: null,
  bitwiseLeftShift: null,
  bitwiseRightShift: null,
  logicalAnd: null,
  logicalOr: null,
  logicalXor: null,
};
