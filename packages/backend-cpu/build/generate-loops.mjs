// Writes src/generated/loops.ts: a JavaScript loop for every op and dtype, from formulas.mjs.
// Each is a function of its own, since V8 runs a loop that has seen many array types up to 66 times
// slower, and a content-security policy forbids making them at run time.
import { dtypes } from "@unitensor/core-storage";
import { binaryOps, reduceOps, unaryOps } from "@unitensor/core-storage/backend";
import { writeGenerated } from "./assemble.mjs";
import { binary, multiplyAdd, reduce, unary } from "./formulas.mjs";
import { elementary } from "./simd/elementary.mjs";

const allDTypes = Object.keys(dtypes);
const kernelDTypes = allDTypes.filter((dtype) => dtypes[dtype].computesAs === undefined);
const isComplex = (dtype) => dtypes[dtype].kind === "complex";
const isIntegral = (dtype) => dtypes[dtype].epsilon === 0;
const isBig = (dtype) => isIntegral(dtype) && dtypes[dtype].bytes === 8;

function formulaFor(formulas, dtype) {
  const keys = [
    dtype,
    isBig(dtype) && "big",
    isIntegral(dtype) && "integer",
    dtypes[dtype].kind,
    !isComplex(dtype) && "plain",
  ];
  const formula = keys.map((key) => formulas?.[key]).find(Boolean);
  return typeof formula === "function" ? formula(dtypes[dtype]) : formula;
}

/** Reads an element as it is stored, into `name`, or into `name`Re and `name`Im. */
function load(name, dtype, at = `${name}At`) {
  if (isComplex(dtype))
    return `const ${name}Re = ${name}Data[${at}], ${name}Im = ${name}Data[${at} + 1];`;
  if (dtypes[dtype].bytes >= 1) return `const ${name} = ${name}Data[${at}];`;
  const shift = dtypes[dtype].kind === "signed" ? ">>" : ">>>";
  return `const ${name} = (${name}Data[(${at}) >> 1] << (28 - 4 * ((${at}) & 1))) ${shift} 28;`;
}

function store(formula, dtype, at = "zAt") {
  if (formula.call) return `complex.${formula.call}(${formula.on}, zData, ${at});`;
  if (formula.re) return `zData[${at}] = ${formula.re}; zData[${at} + 1] = ${formula.im};`;
  if (dtype === "bool") return `zData[${at}] = (${formula}) ? 1 : 0;`;
  return dtypes[dtype].bytes < 1
    ? `scalar.storeNibble(zData, ${at}, ${formula});`
    : `zData[${at}] = ${formula};`;
}

const copyOf = (name, dtype) => (isComplex(dtype) ? { re: `${name}Re`, im: `${name}Im` } : name);
const parameters = ([name, dtype]) =>
  `${name}Data: ${dtypes[dtype].array.name}, ${name}At: number, ${name}Step: number`;

/** A loop over n elements of each operand. `before` may use some of them up. */
function loop(operands, body, { before = "", after = "", more = "" } = {}) {
  const entries = Object.entries(operands);
  const steps = entries.map(([name]) => `${name}At += ${name}Step`);
  return `(n: number, ${entries.map(parameters).join(", ")}${more}): void => { ${before} for (; n > 0; n--, ${steps}) { ${body} } ${after} }`;
}

function unaryLoop(dtype, result, formula) {
  return loop({ x: dtype, z: result }, load("x", dtype) + store(formula, result));
}

/** Copies n rows of `width` neighbouring entries, which is most of what a permutation does. */
function rowsLoop(dtype) {
  const eight = Array.from({ length: 8 }, (_, i) => `zData[to + ${i}] = xData[from + ${i}];`);
  return loop(
    { x: dtype, z: dtype },
    `let from = xAt, to = zAt; const end = xAt + width; for (; from + 8 <= end; from += 8, to += 8) { ${eight.join("")} } while (from < end) zData[to++] = xData[from++];`,
    { more: ", width: number" },
  );
}

function binaryLoop(dtype, result, formula) {
  return loop(
    { x: dtype, y: dtype, z: result },
    load("x", dtype) + load("y", dtype) + store(formula, result),
  );
}

/** A loop over whole arrays of doubles. With one index for all, V8 does half the work. */
function wholeArrayLoop(formula) {
  const one = (i) =>
    `{ ${load("x", "float64", `at + ${i}`)} ${load("y", "float64", `at + ${i}`)} zData[at + ${i}] = ${formula}; }`;
  const arrays = ["x", "y", "z"].map((name) => `${name}Data: Float64Array`);
  const unrolled = Array.from({ length: 16 }, (_, i) => one(i)).join("");
  return `(${arrays}): void => { const n = zData.length; let at = 0; for (; at + 16 <= n; at += 16) { ${unrolled} } for (; at < n; at++) ${one(0)} }`;
}

/** The running result stays in a register, where a binary loop would read it back. */
const scanLoop = (dtype, formula) =>
  loop(
    { y: dtype, z: dtype },
    `${load("y", dtype)} x = ${dtype === "float32" ? "Math.fround" : ""}(${formula}); zData[zAt] = x;`,
    { before: "let x = zData[zAt - zStep];" },
  );

function reduceLoop(dtype, result, { start, step, result: total }) {
  const more = `, zData: ${dtypes[result].array.name}, zAt: number`;
  return loop({ x: dtype }, load("x", dtype) + step, {
    before: start,
    after: store(total, result),
    more,
  });
}

/** The same conversions as `castElement`. */
function castFormula(from, to) {
  if (from === to) return copyOf("x", from);
  if (isComplex(from)) return isComplex(to) ? copyOf("x", from) : "xRe !== 0 || xIm !== 0";
  let value = dtypes[from].format ? `decodeFloat(dtypes.${from}.format, x)` : "x";
  if (to === "bool") return `${value} !== ${isBig(from) ? "0n" : "0"}`;
  if (isBig(to)) return isBig(from) ? "x" : `scalar.toBig(${value})`;
  if (isBig(from) && isIntegral(to)) value = "Number(BigInt.asIntN(32, x))";
  else if (isBig(from)) value = dtypes[to].array === Float64Array ? "Number(x)" : "roundToOdd(x)";
  if (dtypes[to].format) return `encodeFloat(dtypes.${to}.format, ${value})`;
  return isComplex(to) ? { re: value, im: "0" } : value;
}

const indexed = (name, dtype) => `${name}At + iData[iAt] * stride * ${dtypes[dtype].parts}`;
const byStride = { more: ", stride: number" };

const whereLoop = (dtype) =>
  loop(
    { c: "bool", x: dtype, y: dtype, z: dtype },
    `if (cData[cAt]) { ${load("x", dtype)} ${store(copyOf("x", dtype), dtype)} } else { ${load("y", dtype)} ${store(copyOf("y", dtype), dtype)} }`,
  );
const gatherLoop = (dtype) =>
  loop(
    { i: "int32", x: dtype, z: dtype },
    load("x", dtype, indexed("x", dtype)) + store(copyOf("x", dtype), dtype),
    byStride,
  );
const scatterLoop = (dtype) =>
  loop(
    { i: "int32", x: dtype, z: dtype },
    `const at = ${indexed("z", dtype)}, yData = zData; ${load("x", dtype)} ${load("y", dtype, "at")} ${store(formulaFor(binary.add, dtype), dtype, "at")}`,
    byStride,
  );

/** An object with an entry for each key that `make` has one for. A table's type reports the others. */
function record(keys, make) {
  const entries = keys.map((key) => [key, make(key)]).filter(([, value]) => value);
  return `{\n${entries.map(([key, value]) => `${key}: ${value},\n`).join("")}}`;
}

function opTable(ops, formulas, makeLoop) {
  return record(Object.keys(ops), (op) =>
    record(kernelDTypes, (dtype) => {
      const formula =
        ops[op].accepts.includes(dtypes[dtype].kind) && formulaFor(formulas[op], dtype);
      return formula && makeLoop(dtype, ops[op].resultDType(dtype), formula);
    }),
  );
}

const castable = (from, to) => !isComplex(from) || isComplex(to) || to === "bool";
const tables = {
  "elementaryOps: ReadonlySet<string>": `new Set(${JSON.stringify(Object.keys(elementary))})`,
  "unaryLoops: KernelTable<typeof unaryOps, Loop>": opTable(unaryOps, unary, unaryLoop),
  "binaryLoops: KernelTable<typeof binaryOps, Loop>": opTable(binaryOps, binary, binaryLoop),
  "wholeArrayLoops: Partial<Record<string, (...arrays: Float64Array[]) => void>>": record(
    ["add", "sub", "mul", "div"],
    (op) => wholeArrayLoop(formulaFor(binary[op], "float64")),
  ),
  'scanLoops: Record<"add" | "mul", Partial<Record<BuiltinDType, Loop>>>': record(
    ["add", "mul"],
    (op) =>
      record(["float32", "float64"], (dtype) => scanLoop(dtype, formulaFor(binary[op], dtype))),
  ),
  "reduceLoops: KernelTable<typeof reduceOps, Loop>": opTable(reduceOps, reduce, reduceLoop),
  "castLoops: Record<BuiltinDType, Partial<Record<BuiltinDType, Loop>>>": record(
    allDTypes,
    (from) =>
      record(allDTypes, (to) => castable(from, to) && unaryLoop(from, to, castFormula(from, to))),
  ),
  "rowsLoops: Partial<Record<BuiltinDType, Loop>>": record(
    allDTypes,
    (dtype) => dtypes[dtype].bytes >= 1 && rowsLoop(dtype),
  ),
  "whereLoops: Record<BuiltinDType, Loop>": record(allDTypes, whereLoop),
  "gatherLoops: Record<BuiltinDType, Loop>": record(allDTypes, gatherLoop),
  "scatterAddLoops: Record<KernelDType, Loop>": record(kernelDTypes, scatterLoop),
  "multiplyAddLoops: Record<Exclude<KernelDType, FloatDType>, Loop>": record(
    kernelDTypes.filter(isIntegral),
    (dtype) => binaryLoop(dtype, dtype, formulaFor(multiplyAdd, dtype)),
  ),
};

const header = `// Generated by build/generate-loops.mjs.
import { type BuiltinDType, dtypes, type FloatDType, type KernelDType } from "@unitensor/core-storage";
import { type binaryOps, decodeFloat, encodeFloat, type KernelTable, type reduceOps, roundToOdd, type unaryOps } from "@unitensor/core-storage/backend";
import * as complex from "../elementwise/complex.js";
import type { Loop } from "../elementwise/lines.js";
import * as scalar from "../elementwise/scalar.js";
`;
writeGenerated(
  "loops.ts",
  [
    header,
    ...Object.entries(tables).map(([name, table]) => `export const ${name} = ${table};\n`),
  ].join("\n"),
);
