/** Cases for the ops on strided views. */
import type { Backend, IndexedView } from "../backend/contract.js";
import { backendOf, type Device } from "../device.js";
import { ruleOf } from "../dtypes/registry.js";
import type { DType, Scalar } from "../dtypes/types.js";
import { binaryOps, type OpRule, reduceOps, unaryOps } from "../ops.js";
import {
  type Bench,
  PATTERNS,
  type Pattern,
  sampleOf,
  TARGET_PATTERNS,
  type TestArray,
} from "./arrays.js";
import { allDTypes, type ConformanceCase, caseOf, kernelDTypes } from "./case.js";
import { edgePairsOf, edgesOf } from "./edges.js";
import { referenceBinary, referenceReduce, referenceUnary } from "./reference.js";
import { HUGE } from "./stress-cases.js";

/** Longer than the largest workgroup of a GPU. */
const LONG = 1031;
const DEEP = [2, 2, 2, 2, 3];
const SHAPES = [[], [67], [3, 5], [2, 1, 4], DEEP, [LONG]];
/** These also get a huge axis, which takes too long for all. */
const STRESSED: readonly DType[] = ["int32", "float32", "float64"];
const ULPS = 64;
/** These are defined to the last bit. */
const EXACT = new Set(["add", "sub", "negative", "nextafter", "maximum", "minimum", "copysign"]);

/**
 * Every pattern comes up for every operand, beside different ones. `next` gives those in turn. A
 * long shape takes only the first layout, in which the operands differ in nothing but their offsets.
 */
function forEachLayout(
  shapes: readonly number[][],
  act: (shape: number[], next: () => Pattern, target: Pattern) => void,
): void {
  for (const shape of shapes) {
    act(shape, () => "offset", "offset");
    if (shape.some((length) => length >= LONG)) continue;
    for (const first of PATTERNS.keys()) {
      let turn = first;
      act(
        shape,
        () => PATTERNS[turn++ % PATTERNS.length],
        TARGET_PATTERNS[(2 * first) % TARGET_PATTERNS.length],
      );
    }
  }
}

/** The samples, with now and then a NaN among real ones. */
const withNan =
  (dtype: DType, salt: number) =>
  (position: number): Scalar =>
    ruleOf(dtype).kind === "real" && position % 29 === 11
      ? Number.NaN
      : sampleOf(dtype, position + salt);

/** Small whole numbers, whose sums are exact in any order. */
const wholeSample = (position: number): Scalar => sampleOf("int8", position);

function linesOf(values: readonly Scalar[], count: number, length: number): Scalar[][] {
  return Array.from({ length: count }, (_, i) => values.slice(i * length, (i + 1) * length));
}

export function copyCases(device: Device): ConformanceCase[] {
  const backend = backendOf(device);
  const supported = allDTypes.filter((dtype) => backend.supports("copy", dtype));
  return supported.map((from) =>
    caseOf(`copy from ${from}`, device, 0, (bench) => {
      for (const to of supported.filter(
        (dtype) =>
          ruleOf(from).kind !== "complex" || ["complex", "bool"].includes(ruleOf(dtype).kind),
      )) {
        const check = (source: TestArray, pattern: Pattern): void => {
          const target = bench.array(to, source.view.shape, pattern);
          backend.copy(source.view, target.view);
          target.expect(source.values);
        };
        const isStressed = STRESSED.includes(from) && STRESSED.includes(to);
        forEachLayout(
          from === to ? SHAPES : [[3, 5], ...(isStressed ? [[HUGE]] : [])],
          (shape, next, pattern) => check(bench.array(from, shape, next()), pattern),
        );
        check(bench.holding(from, edgesOf("copy", from)), "contiguous");
      }
    }),
  );
}

function opCases<
  Op extends keyof typeof unaryOps | keyof typeof binaryOps | keyof typeof reduceOps,
>(
  device: Device,
  ops: Record<Op, OpRule>,
  act: (bench: Bench, op: Op, dtype: DType, result: DType) => void,
): ConformanceCase[] {
  return (Object.keys(ops) as Op[]).flatMap((op) =>
    kernelDTypes
      .filter(
        (dtype) =>
          ops[op].accepts.includes(ruleOf(dtype).kind) && backendOf(device).supports(op, dtype),
      )
      .map((dtype) =>
        caseOf(`${op} ${dtype}`, device, EXACT.has(op) ? 0 : ULPS, (bench) =>
          act(bench, op, dtype, ops[op].resultDType(dtype)),
        ),
      ),
  );
}

export function arithmeticCases(device: Device): ConformanceCase[] {
  const backend = backendOf(device);
  return [
    ...opCases(device, unaryOps, (bench, op, dtype, result) => {
      const check = (x: TestArray, pattern: Pattern): void => {
        const target = bench.array(result, x.view.shape, pattern);
        backend.unary(op, x.view, target.view);
        target.expect(x.values.map((value) => referenceUnary(op, dtype, value)));
      };
      forEachLayout(SHAPES, (shape, next, pattern) =>
        check(bench.array(dtype, shape, next(), withNan(dtype, 0)), pattern),
      );
      check(bench.holding(dtype, edgesOf(op, dtype)), "contiguous");
    }),
    ...opCases(device, binaryOps, (bench, op, dtype, result) => {
      const check = (x: TestArray, y: TestArray, pattern: Pattern): void => {
        const target = bench.array(result, x.view.shape, pattern);
        backend.binary(op, x.view, y.view, target.view);
        const right = y.values;
        target.expect(x.values.map((value, i) => referenceBinary(op, dtype, value, right[i])));
      };
      const exponents = op === "pow" && ruleOf(dtype).kind === "signed";
      forEachLayout(SHAPES, (shape, next, pattern) => {
        const x = bench.array(dtype, shape, next(), withNan(dtype, 0));
        const y = bench.array(dtype, shape, next(), (position) =>
          exponents ? position % 5 : sampleOf(dtype, position + 31),
        );
        check(x, y, pattern);
      });
      const pairs = edgePairsOf(op, dtype);
      const [x, y] = [0, 1].map((side) =>
        bench.holding(
          dtype,
          pairs.map((pair) => pair[side]),
        ),
      );
      check(x, y, "contiguous");
    }),
    ...opCases(device, reduceOps, (bench, op, dtype, result) => {
      const check = (x: TestArray, pattern: Pattern): void => {
        const { shape } = x.view;
        const target = bench.array(result, shape.slice(0, -1), pattern);
        backend.reduce(op, x.view, target.view);
        target.expect(
          linesOf(x.values, target.values.length, shape[shape.length - 1]).map((line) =>
            referenceReduce(op, dtype, line),
          ),
        );
      };
      const shapes = [
        [1],
        [2, 3, 5],
        DEEP,
        [LONG, 2],
        ...(op === "prod" ? [[3, 9]] : [[3, 300], [LONG]]),
        ...(reduceOps[op].allowsEmpty ? [[2, 0]] : []),
      ];
      forEachLayout(shapes, (shape, next, pattern) => {
        const valueAt =
          shape.length === 3 ? withNan(dtype, 0) : shape.at(-1) === LONG ? wholeSample : undefined;
        check(bench.array(dtype, shape, next(), valueAt), pattern);
      });
      const pairs = edgePairsOf(op, dtype);
      check(bench.holding(dtype, pairs.flat(), [pairs.length, 2]), "contiguous");
    }),
  ];
}

/** The operands of one layout, and the length of their last axis. */
interface Operands {
  readonly columns: number;
  source(dtype: DType, valueAt?: (position: number) => Scalar): TestArray;
  target(dtype: DType): TestArray;
}

type IndexedAct = (backend: Required<Backend>, dtype: DType, operands: Operands) => void;

/** `array` indexed along its last axis, and the row-major position that each index picks. */
function indexed(array: TestArray, { columns, source }: Operands): [IndexedView, number[]] {
  const indices = source("int32", (position) => (position * position) % columns);
  const { strides } = array.view;
  const stride = strides[strides.length - 1];
  return [
    { ...array.view, strides: strides.with(-1, 0), indices: indices.view, stride },
    indices.values.map((index, i) => i - (i % columns) + Number(index)),
  ];
}

const indexedActs: Record<"where" | "gather" | "scatterAdd" | "scan" | "argsort", IndexedAct> = {
  where(backend, dtype, operands) {
    const [condition, x, y] = ["bool" as const, dtype, dtype].map((own) => operands.source(own));
    const target = operands.target(dtype);
    backend.where(condition.view, x.view, y.view, target.view);
    const [left, right] = [x.values, y.values];
    target.expect(condition.values.map((flag, i) => (flag ? left : right)[i]));
  },
  gather(backend, dtype, operands) {
    const [x, target] = [operands.source(dtype), operands.target(dtype)];
    const [view, places] = indexed(x, operands);
    backend.gather(view, target.view);
    const { values } = x;
    target.expect(places.map((place) => values[place]));
  },
  scatterAdd(backend, dtype, operands) {
    const [x, target] = [operands.source(dtype), operands.target(dtype)];
    const [view, places] = indexed(target, operands);
    backend.scatterAdd(x.view, view);
    const sums = target.values;
    for (const [i, value] of x.values.entries())
      sums[places[i]] = referenceBinary("add", dtype, sums[places[i]], value);
    target.expect(sums);
  },
  scan(backend, dtype, operands) {
    const { columns } = operands;
    // The rounding errors of a long product grow past any fixed bound.
    for (const op of columns >= LONG ? (["add"] as const) : (["add", "mul"] as const)) {
      const valueAt = columns >= LONG ? wholeSample : undefined;
      const [x, target] = [operands.source(dtype, valueAt), operands.target(dtype)];
      backend.scan(op, x.view, target.view);
      const totals = x.values;
      for (const i of totals.keys())
        if (i % columns > 0) totals[i] = referenceBinary(op, dtype, totals[i - 1], totals[i]);
      target.expect(totals);
    }
  },
  argsort(backend, dtype, operands) {
    const { columns } = operands;
    for (const sign of ruleOf(dtype).kind === "complex" ? [] : [1, -1]) {
      const [x, target] = [operands.source(dtype, withNan(dtype, 0)), operands.target("int32")];
      backend.argsort(x.view, target.view, sign < 0);
      const keyOf = (value: Scalar): number =>
        Number.isNaN(value) ? Number.MAX_VALUE : Number(value);
      const { values } = x;
      target.expect(
        linesOf(values, values.length / columns, columns).flatMap((line) =>
          [...line.keys()].sort((i, j) => sign * (keyOf(line[i]) - keyOf(line[j]))),
        ),
      );
    }
  },
};

export function indexedCases(device: Device): ConformanceCase[] {
  const backend = backendOf(device) as Required<Backend>;
  return (Object.keys(indexedActs) as (keyof typeof indexedActs)[]).flatMap((op) =>
    (op === "scan" || op === "scatterAdd" ? kernelDTypes : allDTypes)
      .filter((dtype) => backend[op] !== undefined && backend.supports(op, dtype))
      .map((dtype) =>
        caseOf(`${op} ${dtype}`, device, op === "scan" || op === "scatterAdd" ? ULPS : 0, (bench) =>
          forEachLayout(
            [[3, 7], DEEP, [LONG], ...(STRESSED.includes(dtype) ? [[HUGE]] : [])],
            (shape, next, pattern) =>
              indexedActs[op](backend, dtype, {
                columns: shape[shape.length - 1],
                source: (own, valueAt) => bench.array(own, shape, next(), valueAt),
                target: (own) => bench.array(own, shape, pattern),
              }),
          ),
        ),
      ),
  );
}
