/** Arithmetic on complex numbers, as model files write it. Powers bind tighter than a minus before them. */
import { describe, suggest } from "@unitensor/core-storage/validation";
import { type Complex, cpu, random, scope } from "@unitensor/core-tensor";
import {
  asComplex,
  conjugate,
  isFiniteComplex,
  minus,
  modulus,
  ONE,
  over,
  plus,
  scaled,
  times,
} from "../../runtime/complex.js";
import { EXPRESSION_SYNONYMS } from "../../runtime/synonyms.js";
import { InputError } from "../errors.js";

export type Values = (name: string) => Complex;
export type Expression = (values: Values) => Complex;

/** A named number, which records whether the model depends on it. */
export interface Parameter {
  readonly value: Complex;
  /** Those that it is computed from. */
  readonly inputs: readonly Parameter[];
  isUsed: boolean;
}
export type Parameters = ReadonlyMap<string, Parameter>;

const MAX_TOKENS = 1000;
const TOKEN =
  /(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?(?:[ij](?![\p{L}\d_]))?|[\p{L}_][\p{L}\d_]*|\*\*|[=!<>]=|\S/gu;
export const NAME = /^[\p{L}_][\p{L}\d_]*$/u;

export const tokensOf = (text: string): string[] =>
  text.replaceAll("\u2212", "-").match(TOKEN) ?? [];

/** A parameter of the same name wins over these. */
const constants: ReadonlyMap<string, Complex> = new Map([
  ["pi", asComplex(Math.PI)],
  ["I", { re: 0, im: 1 }],
]);

const NOTATIONS: ReadonlyMap<string, string> = new Map([
  ["i", "The imaginary unit is 1i or I."],
  ["j", "The imaginary unit is 1j or I."],
  ["time", "The time is known only in the terms and the parameters of a quench."],
  ["e", "Write exp(x) for e^x."],
]);

const NOT_A_NUMBER = asComplex(Number.NaN);
const onReals =
  (compute: (...values: number[]) => number | boolean) =>
  (...values: Complex[]): Complex =>
    values.every(({ im }) => im === 0)
      ? asComplex(Number(compute(...values.map(({ re }) => re))))
      : NOT_A_NUMBER;

const exp = ({ re, im }: Complex): Complex =>
  scaled({ re: Math.cos(im), im: Math.sin(im) }, Math.exp(re));

function power(base: Complex, exponent: Complex): Complex {
  if (base.im === 0 && exponent.im === 0) return asComplex(base.re ** exponent.re);
  if (exponent.im === 0 && Number.isInteger(exponent.re) && exponent.re >= 0 && exponent.re <= 64)
    return Array.from({ length: exponent.re }, () => base).reduce(times, ONE);
  return exp(times(exponent, { re: Math.log(modulus(base)), im: Math.atan2(base.im, base.re) }));
}

/** Each with its precedence. */
const operators: ReadonlyMap<string, readonly [number, (a: Complex, b: Complex) => Complex]> =
  new Map([
    ["==", [1, onReals((a, b) => a === b)]],
    ["!=", [1, onReals((a, b) => a !== b)]],
    ["<", [1, onReals((a, b) => a < b)]],
    [">", [1, onReals((a, b) => a > b)]],
    ["<=", [1, onReals((a, b) => a <= b)]],
    [">=", [1, onReals((a, b) => a >= b)]],
    ["+", [2, plus]],
    ["-", [2, minus]],
    ["*", [3, times]],
    ["/", [3, over]],
    ["%", [3, onReals((a, b) => a - b * Math.floor(a / b))]],
    ["^", [5, power]],
    ["**", [5, power]],
  ]);
const SIGN_PRECEDENCE = 4;

/** The same number from 0 to 1 for the same seed and key. */
const draw = (seed: number, key: number): number =>
  Number.isInteger(key) && Math.abs(key) < 2 ** 19
    ? scope(() =>
        random.uniform([], { seed: seed * 2 ** 20 + key, dtype: "float64", device: cpu }).item(),
      )
    : Number.NaN;

/** The name under which `Values` gives the model's seed. No file can spell it. */
export const SEED = "the seed";

const functions = new Map<string, (argument: Complex, values: Values) => Complex>([
  ...(
    ["sin", "cos", "tan", "sinh", "cosh", "tanh", "atan", "log", "sqrt", "floor", "round"] as const
  ).map((name) => [name, (argument: Complex) => onReals(Math[name])(argument)] as const),
  ["exp", exp],
  ["conj", conjugate],
  ["abs", (argument) => asComplex(modulus(argument))],
  ["random", (argument, values) => onReals(draw)(values(SEED), argument)],
]);

/** Throws an `InputError` if the text is no expression in these names. So does the result, for a value that is not finite. */
export function parseExpression(text: number | string, names: readonly string[]): Expression {
  if (typeof text === "number") return () => asComplex(text);
  const refuse = (cause: string): InputError =>
    new InputError(`${describe(text)} is not a number or an expression: ${cause}`);
  const tokens = tokensOf(text);
  if (tokens.length > MAX_TOKENS) throw refuse(`it has more than ${MAX_TOKENS} parts.`);
  const unexpected = (token: string | undefined): InputError => {
    if (token === undefined) return refuse("it ends too soon.");
    if (token === ",")
      return refuse("it has a comma. Write decimals with a point, and thousands without a mark.");
    return refuse(`${describe(token)} is out of place. Write each product with a *.`);
  };
  const enclosed = (): Expression => {
    const inside = sequence(0);
    if (tokens[0] !== ")") throw unexpected(tokens[0]);
    tokens.shift();
    return inside;
  };

  function operand(): Expression {
    const token = tokens.shift();
    if (token === "(") return enclosed();
    if (token === "-" || token === "+") {
      const signed = sequence(SIGN_PRECEDENCE);
      return (values) => scaled(signed(values), token === "-" ? -1 : 1);
    }
    if (token !== undefined && /^\.?\d/.test(token)) {
      const value = Number.parseFloat(token);
      return () => (/[ij]$/.test(token) ? { re: 0, im: value } : asComplex(value));
    }
    if (token === undefined || !NAME.test(token)) throw unexpected(token);
    if (tokens[0] === "(") {
      const compute = functions.get(token);
      if (compute === undefined)
        throw refuse(
          `there is no function ${describe(token)}. ${suggest(token, [...functions.keys()], EXPRESSION_SYNONYMS)}`,
        );
      tokens.shift();
      const argument = enclosed();
      return (values) => compute(argument(values), values);
    }
    if (names.includes(token)) return (values) => values(token);
    const constant = constants.get(token);
    if (constant) return () => constant;
    const choices = [...new Set([...names, ...constants.keys()])];
    const remedy = NOTATIONS.get(token) ?? suggest(token, choices, EXPRESSION_SYNONYMS);
    throw refuse(`there is no parameter ${describe(token)}. ${remedy}`);
  }

  /** Precedence climbing: reads on while the operators have a precedence above `least`. */
  function sequence(least: number): Expression {
    let left = operand();
    for (;;) {
      const [precedence = 0, compute] = operators.get(tokens[0]) ?? [];
      if (compute === undefined || precedence <= least) return left;
      tokens.shift();
      const [a, b] = [left, sequence(compute === power ? SIGN_PRECEDENCE : precedence)];
      left = (values) => compute(a(values), b(values));
    }
  }

  const whole = sequence(0);
  if (tokens.length > 0) throw unexpected(tokens[0]);
  return (values) => {
    const value = whole(values);
    if (isFiniteComplex(value)) return { re: value.re + 0, im: value.im + 0 };
    throw new InputError(
      `${describe(text)} has no finite value. Look for a division by zero, or a function outside its real domain.`,
    );
  };
}

export const parameterOf = (value: number | Complex, inputs: Parameter[] = []): Parameter => ({
  value: asComplex(value),
  inputs,
  isUsed: false,
});

/** The value of a parameter on which the model depends. */
export function used(parameter: Parameter): Complex {
  for (const pending = [parameter]; pending.length > 0; ) {
    const next = pending.pop() as Parameter;
    if (!next.isUsed) pending.push(...next.inputs);
    next.isUsed = true;
  }
  return parameter.value;
}

export const dependsOn = (parameter: Parameter | undefined, other: Parameter): boolean =>
  parameter !== undefined &&
  (parameter === other || parameter.inputs.some((input) => dependsOn(input, other)));

export const namesOf = (parameters: Parameters): string[] =>
  [...parameters.keys()].filter((name) => name !== SEED);

/** The value of a number, or of an expression in the parameters. */
export function evaluated(
  value: number | string,
  parameters: Parameters,
  read: (parameter: Parameter) => Complex = used,
): Complex {
  if (typeof value === "number") return asComplex(value);
  const expression = parseExpression(value, namesOf(parameters));
  return expression((name) => read(parameters.get(name) ?? parameterOf(Number.NaN)));
}
