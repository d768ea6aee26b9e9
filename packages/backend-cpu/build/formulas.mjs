// The arithmetic of every op, as source text for generate-loops.mjs. Real operands are x and y, and
// complex ones xRe, xIm, yRe and yIm. A result is an expression, a pair { re, im } of them, or a
// { call, on } of a function in src/elementwise/complex.ts.

export const unary = {
  negative: { real: "-x", complex: { re: "-xRe", im: "-xIm" } },
  conj: { real: "x", complex: { re: "xRe", im: "-xIm" } },
  real: { real: "x", complex: "xRe" },
  imag: { real: "0", complex: "xIm" },
  abs: { real: "Math.abs(x)", complex: "Math.hypot(xRe, xIm)" },
  sqrt: { real: "Math.sqrt(x)", complex: { call: "sqrt", on: "xRe, xIm" } },
  exp: { real: "Math.exp(x)", complex: { call: "exp", on: "xRe, xIm" } },
  log: { real: "Math.log(x)", complex: { call: "log", on: "xRe, xIm" } },
};

export const binary = {
  add: { real: "x + y", complex: { re: "xRe + yRe", im: "xIm + yIm" } },
  sub: { real: "x - y", complex: { re: "xRe - yRe", im: "xIm - yIm" } },
  mul: { real: "x * y", complex: { re: "xRe * yRe - xIm * yIm", im: "xRe * yIm + xIm * yRe" } },
  div: { real: "x / y", complex: { call: "divide", on: "xRe, xIm, yRe, yIm" } },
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

export const reduce = {
  sum: {
    real: { start: re.start, step: re.add("x"), result: re.total },
    complex: {
      start: re.start + im.start,
      step: re.add("xRe") + im.add("xIm"),
      result: { re: re.total, im: im.total },
    },
  },
  prod: {
    real: { start: "let product = 1;", step: "product *= x;", result: "product" },
    complex: {
      start: "let re = 1, im = 0;",
      step: "const next = re * xRe - im * xIm; im = re * xIm + im * xRe; re = next;",
      result: { re: "re", im: "im" },
    },
  },
  max: {
    real: { start: "let best = -Infinity;", step: "best = Math.max(best, x);", result: "best" },
  },
  min: {
    real: { start: "let best = Infinity;", step: "best = Math.min(best, x);", result: "best" },
  },
  norm: { real: norm("x"), complex: norm("xRe", "xIm") },
};
