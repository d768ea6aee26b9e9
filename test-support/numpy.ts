// Compares our results with those of real NumPy and SciPy.
import { execFileSync, spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { ruleOf } from "@unitensor/core-storage";
import { flip, fromBytes, random, Tensor, UnitensorError } from "@unitensor/core-tensor";
import { expect, test } from "vitest";
import { seeded } from "./matrices.ts";
import { python } from "./python.ts";

const oracle = fileURLToPath(new URL("numpy_oracle.py", import.meta.url));
const available =
  spawnSync(python, [
    "-c",
    "import numpy, scipy; assert numpy.lib.NumpyVersion(numpy.__version__) >= '2.1.0'",
  ]).status === 0;

export const numpyDTypes =
  "bool int8 uint8 int16 uint16 int32 uint32 int64 uint64 float16 float32 float64 complex64 complex128".split(
    " ",
  );

/** Seeded choices of dtypes, shapes and strided views. */
export class Samples {
  constructor(seed) {
    this.next = seeded(seed);
  }

  integer(low, high) {
    return low + Math.floor(((this.next() + 1) / 2) * (high - low + 1));
  }

  choice(options) {
    return options[this.integer(0, options.length - 1)];
  }

  shape(minRank = 0, maxRank = 3) {
    return Array.from({ length: this.integer(minRank, maxRank) }, () =>
      this.choice([0, 1, 1, 2, 2, 3, 3, 3, 4, 4, 5, 5]),
    );
  }

  tensor(dtype, shape = this.shape()) {
    const { kind } = ruleOf(dtype);
    const seed = this.integer(0, 1e9);
    const [low, high] = { bool: [0, 2], signed: [-7, 8], unsigned: [0, 12] }[kind] ?? [];
    const make = (sizes) =>
      high
        ? random.integers(sizes, { low, high, seed, dtype })
        : random.normal(sizes, { seed, dtype });
    return this.choice([
      () => make(shape),
      () => flip(make(shape)),
      () => make(shape.toReversed()).permute([...shape.keys()].reverse()),
      () => make([...shape, 2]).slice("...", 1),
    ])();
  }
}

const encode = (value) =>
  value instanceof Tensor
    ? { dtype: value.dtype, shape: value.shape, hex: Buffer.from(value.toBytes()).toString("hex") }
    : value;

function faultOf(found, expected, ulps) {
  if (typeof expected === "string")
    return found === expected ? undefined : `gave\n${found}\nnot\n${expected}`;
  const { dtype, shape, hex } = expected;
  if (found.dtype !== dtype || String(found.shape) !== String(shape))
    return `gave ${found.dtype} [${found.shape}], not ${dtype} [${shape}]`;
  const { epsilon } = ruleOf(dtype);
  const [ours, theirs] = [found, fromBytes(Buffer.from(hex, "hex"), { dtype, shape })].map((t) => [
    ...(epsilon > 0 ? t.astype("complex128") : t).toTypedArray(),
  ]);
  const scale = theirs
    .map((x) => Math.abs(Number(x)))
    .filter(Number.isFinite)
    .reduce((a, b) => Math.max(a, b), 1);
  const wrong = theirs.findIndex(
    (x, i) =>
      !(
        x === ours[i] ||
        Object.is(x, ours[i]) ||
        (epsilon > 0 && Math.abs(x - ours[i]) <= ulps * epsilon * scale)
      ),
  );
  return wrong < 0 ? undefined : `gave ${ours[wrong]}, not ${theirs[wrong]}, at ${wrong}`;
}

function faultOfCase([ours, , ...operands], expected, ulps) {
  let results = [];
  try {
    results = [ours(...operands)].flat();
  } catch (error) {
    return error instanceof UnitensorError && expected.error ? undefined : `threw ${error.stack}`;
  }
  if (expected.error) return `gave a result, where NumPy says: ${expected.error}`;
  return results.length === expected.length
    ? expected.map((value, i) => faultOf(results[i], value, ulps)).find(Boolean)
    : `gave ${results.length} results`;
}

/**
 * A test of the cases that `make` gives, each `[ourFunction, pythonCode, ...operands]`, where the
 * code calls them a, b, c and d. Where NumPy refuses one, we must too.
 */
export function testAgainstNumpy(name, make, { rounds = 1, ulps = 8 } = {}) {
  test(name, (context) => {
    if (!available && process.env.CI === "true")
      throw new Error(`CI must compare with NumPy 2.1 or later and SciPy, which ${python} lacks`);
    if (!available) context.skip("needs NumPy 2.1 or later and SciPy");
    const cases = Array.from({ length: rounds }, (_, seed) => make(new Samples(seed))).flat();
    const input = JSON.stringify(
      cases.map(([, code, ...operands]) => ({ code, operands: operands.map(encode) })),
    );
    const results = JSON.parse(
      execFileSync(python, [oracle], { input, encoding: "utf8", maxBuffer: 2 ** 30 }),
    );
    expect(results.filter(({ error }) => !error).length).toBeGreaterThan(cases.length / 2);
    const faults = cases.flatMap((entry, i) => {
      const fault = faultOfCase(entry, results[i], ulps);
      const operands = entry
        .slice(2)
        .map((x) => (x instanceof Tensor ? `${x.dtype}[${x.shape}]` : JSON.stringify(x)));
      return fault ? [[entry[1], `${entry[1]} on ${operands.join(", ")} ${fault}`]] : [];
    });
    expect([...new Map(faults).values()].slice(0, 25)).toEqual([]);
  });
}
