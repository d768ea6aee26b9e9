/** Cases for storage, and for the ops on strided views. */
import type { Backend } from "../backend/contract.js";
import { backendOf, type Device } from "../device.js";
import { hostArray, readElement, writeElement } from "../dtypes/elements.js";
import { ruleOf } from "../dtypes/registry.js";
import type { DType, Scalar } from "../dtypes/types.js";
import { binaryOps, type OpRule, reduceOps, unaryOps } from "../ops.js";
import { Storage } from "../storage.js";
import { type Bench, expectValues, held, PATTERNS, type Pattern, sampleOf } from "./arrays.js";
import { allDTypes, type ConformanceCase, caseOf, kernelDTypes } from "./case.js";
import { referenceBinary, referenceReduce, referenceUnary } from "./reference.js";

const SHAPES = [[], [67], [3, 5], [2, 1, 4]];
const ULPS = 64;
/** These are defined to the last bit. */
const EXACT = new Set(["add", "sub", "negative", "nextafter", "maximum", "minimum", "copysign"]);

/** Every pattern comes up for every operand, beside different ones. `next` gives those in turn. */
function forEachLayout(
  shapes: readonly number[][],
  act: (shape: number[], next: () => Pattern, target: Pattern) => void,
): void {
  for (const shape of shapes) {
    for (const first of PATTERNS.keys()) {
      let turn = first;
      act(
        shape,
        () => PATTERNS[turn++ % PATTERNS.length],
        PATTERNS[(2 * first) % (PATTERNS.length - 1)],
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

function linesOf(values: readonly Scalar[], count: number, length: number): Scalar[][] {
  return Array.from({ length: count }, (_, i) => values.slice(i * length, (i + 1) * length));
}

export function storageCases(device: Device): ConformanceCase[] {
  return allDTypes.map((dtype) =>
    caseOf(`storage ${dtype}`, device, 0, async (bench) => {
      for (const length of [0, 1, 1001]) {
        bench.array(dtype, [length]);
        using storage = Storage.allocate(length, { device, dtype });
        const check = async (what: string, value: Scalar): Promise<void> => {
          for (const data of [await storage.read(), storage.impl.readSync?.()]) {
            const found = Array.from(
              { length: data ? length : 0 },
              (_, i) => readElement(dtype, data ?? [], i) as Scalar,
            );
            expectValues(
              what,
              found,
              found.map(() => held(dtype, value)),
              0,
            );
          }
        };
        await check("In new zeros", 0);
        const ones = hostArray(dtype, length);
        for (let i = 0; i < length; i++) writeElement(dtype, ones, i, held(dtype, 1));
        storage.impl.write(ones);
        for (let i = 0; i < length; i++) writeElement(dtype, ones, i, held(dtype, 0));
        await check("After a write whose array then changed", 1);
      }
    }),
  );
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
        forEachLayout(from === to ? SHAPES : [[3, 5]], (shape, next, pattern) => {
          const [source, target] = [
            bench.array(from, shape, next()),
            bench.array(to, shape, pattern),
          ];
          backend.copy(source.view, target.view);
          target.expect(source.values);
        });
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
    ...opCases(device, unaryOps, (bench, op, dtype, result) =>
      forEachLayout(SHAPES, (shape, next, pattern) => {
        const [x, target] = [
          bench.array(dtype, shape, next(), withNan(dtype, 0)),
          bench.array(result, shape, pattern),
        ];
        backend.unary(op, x.view, target.view);
        target.expect(x.values.map((value) => referenceUnary(op, dtype, value)));
      }),
    ),
    ...opCases(device, binaryOps, (bench, op, dtype, result) =>
      forEachLayout(SHAPES, (shape, next, pattern) => {
        const exponents = op === "pow" && ruleOf(dtype).kind === "signed";
        const x = bench.array(dtype, shape, next(), withNan(dtype, 0));
        const y = bench.array(dtype, shape, next(), (position) =>
          exponents ? position % 5 : sampleOf(dtype, position + 31),
        );
        const target = bench.array(result, shape, pattern);
        backend.binary(op, x.view, y.view, target.view);
        const right = y.values;
        target.expect(x.values.map((value, i) => referenceBinary(op, dtype, value, right[i])));
      }),
    ),
    ...opCases(device, reduceOps, (bench, op, dtype, result) =>
      forEachLayout(
        [
          [1],
          [2, 3, 5],
          [3, op === "prod" ? 9 : 300],
          ...(reduceOps[op].allowsEmpty ? [[2, 0]] : []),
        ],
        (shape, next, pattern) => {
          const valueAt = shape.length === 3 ? withNan(dtype, 0) : undefined;
          const [x, target] = [
            bench.array(dtype, shape, next(), valueAt),
            bench.array(result, shape.slice(0, -1), pattern),
          ];
          backend.reduce(op, x.view, target.view);
          target.expect(
            linesOf(x.values, target.values.length, shape[shape.length - 1]).map((line) =>
              referenceReduce(op, dtype, line),
            ),
          );
        },
      ),
    ),
  ];
}

type IndexedAct = (
  backend: Required<Backend>,
  bench: Bench,
  dtype: DType,
  next: () => Pattern,
  pattern: Pattern,
) => void;
const [ROWS, COLUMNS] = [3, 7];
const SHAPE = [ROWS, COLUMNS];
const columnAt = (position: number): number => (position * position) % COLUMNS;
const rowStart = (i: number): number => i - (i % COLUMNS);

const indexedActs: Record<"where" | "gather" | "scatterAdd" | "scan" | "argsort", IndexedAct> = {
  where(backend, bench, dtype, next, pattern) {
    const [condition, x, y] = ["bool" as const, dtype, dtype].map((held) =>
      bench.array(held, SHAPE, next()),
    );
    const target = bench.array(dtype, SHAPE, pattern);
    backend.where(condition.view, x.view, y.view, target.view);
    target.expect(condition.values.map((flag, i) => (flag ? x : y).values[i]));
  },
  gather(backend, bench, dtype, next, pattern) {
    const [x, indices, target] = [
      bench.array(dtype, SHAPE, next()),
      bench.array("int32", SHAPE, next(), columnAt),
      bench.array(dtype, SHAPE, pattern),
    ];
    const [down, stride] = x.view.strides;
    backend.gather({ ...x.view, strides: [down, 0], indices: indices.view, stride }, target.view);
    target.expect(indices.values.map((index, i) => x.values[rowStart(i) + Number(index)]));
  },
  scatterAdd(backend, bench, dtype, next, pattern) {
    const [x, indices, target] = [
      bench.array(dtype, SHAPE, next()),
      bench.array("int32", SHAPE, next(), columnAt),
      bench.array(dtype, SHAPE, pattern),
    ];
    const [down, stride] = target.view.strides;
    backend.scatterAdd(x.view, {
      ...target.view,
      strides: [down, 0],
      indices: indices.view,
      stride,
    });
    const sums = target.values;
    indices.values.forEach((index, i) => {
      const place = rowStart(i) + Number(index);
      sums[place] = referenceBinary("add", dtype, sums[place], x.values[i]);
    });
    target.expect(sums);
  },
  scan(backend, bench, dtype, next, pattern) {
    for (const [op, total] of [
      ["add", "sum"],
      ["mul", "prod"],
    ] as const) {
      const [x, target] = [bench.array(dtype, SHAPE, next()), bench.array(dtype, SHAPE, pattern)];
      backend.scan(op, x.view, target.view);
      target.expect(
        x.values.map((_, i, all) => referenceReduce(total, dtype, all.slice(rowStart(i), i + 1))),
      );
    }
  },
  argsort(backend, bench, dtype, next, pattern) {
    for (const sign of ruleOf(dtype).kind === "complex" ? [] : [1, -1]) {
      const [x, target] = [
        bench.array(dtype, SHAPE, next(), withNan(dtype, 0)),
        bench.array("int32", SHAPE, pattern),
      ];
      backend.argsort(x.view, target.view, sign < 0);
      const keyOf = (value: Scalar): number =>
        Number.isNaN(value) ? Number.MAX_VALUE : Number(value);
      target.expect(
        linesOf(x.values, ROWS, COLUMNS).flatMap((line) =>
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
          forEachLayout([SHAPE], (_, next, pattern) =>
            indexedActs[op](backend, bench, dtype, next, pattern),
          ),
        ),
      ),
  );
}
