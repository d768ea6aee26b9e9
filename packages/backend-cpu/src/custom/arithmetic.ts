/** The ops of a custom dtype, derived from its definition. Each throws if a member that it needs is missing. */
import { type DType, type DTypeDefinition, DTypeError, memberOf } from "@unitensor/core-storage";
import type { BinaryOp, ReduceOp, UnaryOp } from "@unitensor/core-storage/backend";

export type Members = <Key extends keyof DTypeDefinition>(
  key: Key,
) => NonNullable<DTypeDefinition[Key]>;
type Derive<F> = (need: Members) => F;
type Unary = (x: unknown) => unknown;
type Binary = (x: unknown, y: unknown) => unknown;
type Reduction = (values: readonly unknown[]) => unknown;

export const membersOf =
  (op: string, dtype: DType): Members =>
  (key) =>
    memberOf(op, dtype, key);

const identity = (): Unary => (x) => x;

function negative(need: Members): Unary {
  const [sub, zero] = [need("sub"), need("zero")];
  return (x) => sub(zero, x);
}

export function absolute(need: Members): Unary {
  const [compare, negate, zero] = [need("compare"), negative(need), need("zero")];
  return (x) => (compare(x, zero) < 0 ? negate(x) : x);
}

function byOrder(choose: (order: number, x: unknown, y: unknown) => unknown): Derive<Binary> {
  return (need) => {
    const compare = need("compare");
    return (x, y) => choose(compare(x, y), x, y);
  };
}

const unary: Partial<Record<UnaryOp, Derive<Unary>>> = {
  conj: identity,
  real: identity,
  imag: (need) => () => need("zero"),
  negative,
  abs: absolute,
  sqrt: (need) => need("sqrt"),
  square: (need) => (x) => need("mul")(x, x),
  reciprocal: (need) => (x) => need("div")(need("one"), x),
  isnan: (need) => (x) => need("compare")(x, x) !== 0,
};

/** By squaring, after a square root if the exponent is half an integer. */
function power(need: Members): Binary {
  const [mul, one, toNumber] = [need("mul"), need("one"), need("toNumber")];
  return (x, y) => {
    const exponent = toNumber(y);
    if (!Number.isSafeInteger(2 * exponent)) {
      throw new DTypeError(
        "MISSING_OPERATION",
        `pow: a custom dtype takes multiples of 0.5 as exponents, but this one is ${exponent}. Convert with astype().`,
      );
    }
    let result = Number.isInteger(exponent) ? one : need("sqrt")(x);
    for (
      let [rest, base] = [Math.floor(Math.abs(exponent)), x];
      rest > 0;
      rest = Math.floor(rest / 2)
    ) {
      if (rest % 2 === 1) result = mul(result, base);
      if (rest > 1) base = mul(base, base);
    }
    return exponent < 0 ? need("div")(one, result) : result;
  };
}

const binary: Partial<Record<BinaryOp, Derive<Binary>>> = {
  add: (need) => need("add"),
  sub: (need) => need("sub"),
  mul: (need) => need("mul"),
  div: (need) => need("div"),
  pow: power,
  maximum: byOrder((order, x, y) => (order < 0 ? y : x)),
  minimum: byOrder((order, x, y) => (order > 0 ? y : x)),
  equal: byOrder((order) => order === 0),
  notEqual: byOrder((order) => order !== 0),
  less: byOrder((order) => order < 0),
  lessEqual: byOrder((order) => order <= 0),
};

function fold(step: Binary, start: unknown): Reduction {
  return (values) => values.reduce((total, value) => step(total, value), start);
}

/** Ascending, or for `sign` −1 descending. A value that does not equal itself, such as NaN, comes last. */
export function orderOf(need: Members, sign = 1): (x: unknown, y: unknown) => number {
  const compare = need("compare");
  const unordered = (x: unknown): number => Number(compare(x, x) !== 0);
  return (x, y) => sign * compare(x, y) || unordered(x) - unordered(y);
}

function positionOf(need: Members, sign: number): (values: readonly unknown[]) => number {
  const order = orderOf(need, sign);
  return (values) =>
    values.reduce<number>((best, value, i) => (order(value, values[best]) > 0 ? i : best), 0);
}

const reduce: Record<ReduceOp, Derive<Reduction>> = {
  sum: (need) => fold(need("add"), need("zero")),
  prod: (need) => fold(need("mul"), need("one")),
  max: (need) => (values) => values[positionOf(need, 1)(values)],
  min: (need) => (values) => values[positionOf(need, -1)(values)],
  argmax: (need) => (values) => BigInt(positionOf(need, 1)(values)),
  argmin: (need) => (values) => BigInt(positionOf(need, -1)(values)),
  norm(need) {
    const [add, mul, div, sqrt, abs] = [
      need("add"),
      need("mul"),
      need("div"),
      need("sqrt"),
      absolute(need),
    ];
    return (values) => {
      // Relative to the largest, squares cannot overflow.
      const unit = reduce.max(need)([need("zero"), ...values.map(abs)]);
      const isZero = (x: unknown): boolean => need("compare")(x, need("zero")) === 0;
      if (isZero(unit) || !isZero(need("sub")(unit, unit))) return unit;
      const squares = fold((total, x) => add(total, mul(x, x)), need("zero"));
      return mul(unit, sqrt(squares(values.map((x) => div(x, unit)))));
    };
  },
};

function derived<Op extends string, F>(
  table: Partial<Record<Op, Derive<F>>>,
): (op: Op, dtype: DType) => F {
  return (op: Op, dtype: DType): F => {
    const derive = table[op];
    if (derive) return derive(membersOf(op, dtype));
    throw new DTypeError(
      "MISSING_OPERATION",
      `${op}: the dtype ${dtype} has no "${op}", as no custom dtype has. Convert with astype().`,
    );
  };
}

export const unaryOf: (op: UnaryOp, dtype: DType) => Unary = derived(unary);
export const binaryOf: (op: BinaryOp, dtype: DType) => Binary = derived(binary);
export const reductionOf: (op: ReduceOp, dtype: DType) => Reduction = derived(reduce);
