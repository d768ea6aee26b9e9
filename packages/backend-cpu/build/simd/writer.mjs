// Writes straight-line AssemblyScript. A value is the name of a vector, or a number or bigint that fills its 64-bit lanes.

let lines = [];
let count = 0;
/** The module's constants and tables, in words of 64 bits, and the offset of each. */
const words = [];
const offsets = new Map();

/** Ends a module, and gives its data. */
export function takeWords() {
  offsets.clear();
  return words.splice(0);
}

export const bitsOf = (number) => new BigUint64Array(Float64Array.of(number).buffer)[0];

/** The offset in bytes of a list of words in the module's data. */
export function offsetOf(entries) {
  const key = String(entries);
  if (!offsets.has(key)) {
    offsets.set(key, 8 * words.length);
    words.push(...entries.map((entry) => BigInt.asUintN(64, entry)));
  }
  return offsets.get(key);
}

/** V8 builds a literal vector anew in each round of a loop, which takes longer than a load. */
function text(value) {
  if (typeof value === "string") return value;
  const bits = typeof value === "bigint" ? value : bitsOf(value);
  if (bits === 0n) return "i64x2.splat(0)";
  return `v128.load64_splat(DATA, ${offsetOf([bits])})`;
}

export function statement(source) {
  lines.push(source);
}

export function define(expression) {
  statement(`let t${++count} = ${text(expression)};`);
  return `t${count}`;
}

export const assign = (name, value) => statement(`${name} = ${text(value)};`);

/** The statements that `write` makes. */
export function block(write) {
  const outer = lines;
  lines = [];
  write();
  const source = lines.join("\n");
  lines = outer;
  return source;
}

/** A function that applies one instruction. An immediate, such as a shift, is given as text. */
export const instruction =
  (name) =>
  (...operands) =>
    define(`${name}(${operands.map(text).join(", ")})`);

export const [and, or, xor, not, select] = ["and", "or", "xor", "not", "bitselect"].map((name) =>
  instruction(`v128.${name}`),
);

/** The instructions on lanes of one type, such as `lanes("f64").add`. */
export const lanes = (type) =>
  new Proxy({}, { get: (_, name) => instruction(`v128.${name}<${type}>`) });

/** An integer in every lane of so many bytes. */
export const repeated = (value, bytes) =>
  BigInt(
    `0x${value
      .toString(16)
      .padStart(2 * bytes, "0")
      .repeat(8 / bytes)}`,
  );
