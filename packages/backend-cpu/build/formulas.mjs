// The arithmetic of every op, as source text for generate-loops.mjs. Operands are x and y, or for
// complex dtypes xRe, xIm, yRe and yIm. A result is an expression, a pair { re, im } of them, or a
// { call, on } of a function in src/elementwise/complex.ts. `scalar` is src/elementwise/scalar.ts.
//
// A dtype takes the first of these keys that an op has: its own name, `big` (64-bit integers),
// `integer` (those, the smaller ones and bool), its kind, and `plain` (all but complex). A formula
// may be a function of the dtype's rule.

const call = (name) => ({ call: name, on: "xRe, xIm" });
const analytic = (name) => ({ real: `Math.${name}(x)`, complex: call(name) });
const rounding = (name) => ({ integer: "x", real: `Math.${name}(x)` });
const bits = ({ bytes }) => 8 * bytes;

export const unary = {
  negative: { plain: "-x", complex: { re: "-xRe", im: "-xIm" } },
  sign: { big: "BigInt(Math.sign(Number(x)))", plain: "Math.sign(x) + 0", complex: call("sign") },
  square: {
    big: "x * x",
    integer: "Math.imul(x, x)",
    real: "x * x",
    complex: { re: "xRe * xRe - xIm * xIm", im: "2 * xRe * xIm" },
  },
  reciprocal: { real: "1 / x", complex: { call: "divide", on: "1, 0, xRe, xIm" } },
  conj: { plain: "x", complex: { re: "xRe", im: "-xIm" } },
  real: { plain: "x", complex: "xRe" },
  imag: { big: "0n", plain: "0", complex: "xIm" },
  abs: { big: "x < 0 ? -x : x", plain: "Math.abs(x)", complex: "scalar.hypot(xRe, xIm)" },
  ceil: rounding("ceil"),
  floor: rounding("floor"),
  trunc: rounding("trunc"),
  round: {
    integer: "x",
    real: "scalar.round(x)",
    complex: { re: "scalar.round(xRe)", im: "scalar.round(xIm)" },
  },
  ...Object.fromEntries(
    "sqrt exp expm1 log log1p log2 log10 sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh"
      .split(" ")
      .map((name) => [name, analytic(name)]),
  ),
  isfinite: {
    integer: "true",
    real: "Number.isFinite(x)",
    complex: "Number.isFinite(xRe) && Number.isFinite(xIm)",
  },
  isinf: {
    integer: "false",
    real: "Math.abs(x) === Infinity",
    complex: "Math.abs(xRe) === Infinity || Math.abs(xIm) === Infinity",
  },
  isnan: {
    integer: "false",
    real: "Number.isNaN(x)",
    complex: "Number.isNaN(xRe) || Number.isNaN(xIm)",
  },
  signbit: { integer: "x < 0", real: "scalar.signbit(x)" },
  bitwiseInvert: { bool: "!x", integer: "~x" },
  logicalNot: { bool: "!x" },
};

export const binary = {
  add: { bool: "x | y", plain: "x + y", complex: { re: "xRe + yRe", im: "xIm + yIm" } },
  sub: { plain: "x - y", complex: { re: "xRe - yRe", im: "xIm - yIm" } },
  mul: {
    big: "x * y",
    integer: "Math.imul(x, y)",
    real: "x * y",
    complex: { re: "xRe * yRe - xIm * yIm", im: "xRe * yIm + xIm * yRe" },
  },
  div: { real: "x / y", complex: { call: "divide", on: "xRe, xIm, yRe, yIm" } },
  pow: {
    big: "scalar.powBig(x, y)",
    integer: "scalar.powInteger(x, y)",
    real: "scalar.pow(x, y)",
    complex: { call: "pow", on: "xRe, xIm, yRe, yIm" },
  },
  floorDivide: {
    big: "y === 0n ? 0n : (x - scalar.remainderBig(x, y)) / y",
    integer: "y === 0 ? 0 : Math.floor(x / y)",
    real: "scalar.floorDivide(x, y)",
  },
  remainder: {
    big: "y === 0n ? 0n : scalar.remainderBig(x, y)",
    integer: "y === 0 ? 0 : ((x % y) + y) % y",
    real: "scalar.remainder(x, y)",
  },
  maximum: { big: "x > y ? x : y", plain: "Math.max(x, y)" },
  minimum: { big: "x < y ? x : y", plain: "Math.min(x, y)" },
  atan2: { real: "Math.atan2(x, y)" },
  hypot: { real: "Math.hypot(x, y)" },
  copysign: { real: "scalar.signbit(y) ? -Math.abs(x) : Math.abs(x)" },
  logaddexp: {
    real: "x === y ? x + Math.LN2 : Math.max(x, y) + Math.log1p(Math.exp(-Math.abs(x - y)))",
  },
  nextafter: { real: (rule) => `scalar.nextafter${bits(rule)}(x, y)` },
  equal: { plain: "x === y", complex: "xRe === yRe && xIm === yIm" },
  notEqual: { plain: "x !== y", complex: "xRe !== yRe || xIm !== yIm" },
  less: { plain: "x < y" },
  lessEqual: { plain: "x <= y" },
  bitwiseAnd: { integer: "x & y" },
  bitwiseOr: { integer: "x | y" },
  bitwiseXor: { integer: "x ^ y" },
  // A shift by the whole width or more, or by a negative count, leaves only the sign, as in NumPy.
  bitwiseLeftShift: {
    big: "y < 0 || y > 63 ? 0n : x << y",
    integer: "y < 0 || y > 31 ? 0 : x << y",
  },
  bitwiseRightShift: {
    big: "x >> (y < 0 || y > 64 ? 64n : y)",
    uint32: "y > 31 ? 0 : x >>> y",
    integer: "x >> (y < 0 || y > 31 ? 31 : y)",
  },
  logicalAnd: { bool: "x & y" },
  logicalOr: { bool: "x | y" },
  logicalXor: { bool: "x ^ y" },
};

/** z + x y, for the products of the dtypes that have no wasm kernel. */
export const multiplyAdd = {
  bool: "zData[zAt] | (x & y)",
  big: "zData[zAt] + x * y",
  integer: "zData[zAt] + Math.imul(x, y)",
};

// A compensated sum keeps what each addition rounds away (Knuth's TwoSum), so that its error does
// not grow with the number of terms.
const compensated = (sum) => ({
  start: `let ${sum} = 0, ${sum}Lost = 0;`,
  add: (term) =>
    `{ const term = ${term}, next = ${sum} + term, taken = next - ${sum}; ` +
    `${sum}Lost += ${sum} - (next - taken) + (term - taken); ${sum} = next; }`,
  total: `(Number.isFinite(${sum}) ? ${sum} + ${sum}Lost : ${sum})`,
});
const [re, im, medium] = ["re", "im", "medium"].map(compensated);

/** The sum of `count` neighbours, in pairs. */
const tree = (from, count) =>
  count === 1
    ? `xData[xAt + ${from}]`
    : `(${tree(from, count / 2)} + ${tree(from + count / 2, count / 2)})`;

// Blue's method: values whose squares would overflow or underflow are summed apart, scaled.
const norm = (...parts) => ({
  start: `let small = 0, large = 0; ${medium.start}`,
  step: parts
    .map(
      (part) =>
        `if (Math.abs(${part}) > ${2 ** 480}) large += (${part} * ${2 ** -540}) ** 2; ` +
        `else if (Math.abs(${part}) < ${2 ** -480}) small += (${part} * ${2 ** 600}) ** 2; ` +
        `else ${medium.add(`${part} * ${part}`)}`,
    )
    .join(" "),
  result:
    `Number.isNaN(medium) ? medium : Math.hypot(Math.sqrt(large) * ${2 ** 540}, ` +
    `Math.sqrt(${medium.total}), Math.sqrt(small) * ${2 ** -600})`,
});

const extreme = (sign) => ({
  plain: {
    start: "let best = xData[xAt];",
    step: `if (x ${sign} best || x !== x) best = x;`,
    result: "best",
  },
});
const position = (sign) => ({
  plain: {
    start: "let best = xData[xAt], found = 0, i = 0;",
    step: `if (best === best && (x ${sign} best || x !== x)) { best = x; found = i; } i++;`,
    result: "BigInt(found)",
  },
});

export const reduce = {
  sum: {
    big: { start: "let total = 0n;", step: "total += x;", result: "total" },
    integer: {
      start: "let total = 0n, part = 0;",
      step: `part += x; if (Math.abs(part) > ${2 ** 52}) { total += BigInt(part); part = 0; }`,
      result: "total + BigInt(part)",
    },
    real: {
      // Compensating once for sixteen terms costs next to nothing, and at most four roundings.
      start: `${re.start} if (xStep === 1) for (; n > 256; n -= 16, xAt += 16) ${re.add(tree(0, 16))}`,
      step: re.add("x"),
      result: re.total,
    },
    complex: {
      start: re.start + im.start,
      step: re.add("xRe") + im.add("xIm"),
      result: { re: re.total, im: im.total },
    },
  },
  prod: {
    integer: {
      start: "let product = 1n;",
      step: "product = BigInt.asIntN(64, product * BigInt(x));",
      result: "product",
    },
    real: { start: "let product = 1;", step: "product *= x;", result: "product" },
    complex: {
      start: "let re = 1, im = 0;",
      step: "const next = re * xRe - im * xIm; im = re * xIm + im * xRe; re = next;",
      result: { re: "re", im: "im" },
    },
  },
  max: extreme(">"),
  min: extreme("<"),
  argmax: position(">"),
  argmin: position("<"),
  norm: { real: norm("x"), complex: norm("xRe", "xIm") },
};
