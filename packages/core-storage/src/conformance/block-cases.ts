/** Cases for block lists and whole programs. */
import {
  type BlockCopy,
  type BlockStep,
  type BufferSpec,
  type CopyStep,
  type GemmStep,
  type MatrixLayout,
  sourcesOf,
} from "../backend/block-lists.js";
import type { Prepared } from "../backend/contract.js";
import { positionsOf } from "../backend/strides.js";
import { backendOf, type Device } from "../device.js";
import { isFloatDType, ruleOf } from "../dtypes/registry.js";
import type { DType, Scalar } from "../dtypes/types.js";
import type { Bench, TestArray } from "./arrays.js";
import { type ConformanceCase, caseOf, kernelDTypes } from "./case.js";
import { referenceBinary, referenceUnary } from "./reference.js";

const LENGTH = 2000;
const ULPS = 256;

const layout = (offset: number, rowStride: number, columnStride: number): MatrixLayout => ({
  offset,
  rowStride,
  columnStride,
});

const block = (
  shape: number[],
  [sourceOffset, ...sourceStrides]: number[],
  [targetOffset, ...targetStrides]: number[],
  scale?: number,
): BlockCopy => ({ shape, sourceOffset, sourceStrides, targetOffset, targetStrides, scale });

/** Copies the first `length` elements as they are. */
function fillStep(source: number, target: number, length: number): CopyStep {
  return { kind: "copy", source, target, blocks: [block([length], [0, 1], [0, 1])] };
}

function copyStep(dtype: DType, source: number, target: number, flags: number): CopyStep {
  // Integers are scaled by nothing but a sign.
  const scale = isFloatDType(dtype) ? -0.5 : ruleOf(dtype).kind === "signed" ? -1 : 1;
  const blocks = [
    block([2, 3, 4], [5, 1, 8, 2], [0, 12, 4, 1]),
    block([5, 37], [400, 0, -1], [30, 40, 1], scale),
    block([3, 4], [50, 4, 1], [260, 1, 3]),
    block([3, 5], [70, 1, 0], [330, -12, -2], scale),
    block([2, 2, 2, 2, 2], [700, 16, 8, 4, 2, 1], [400, 1, 2, 4, 8, 16]),
    block([1031], [800, 1], [450, 1]),
    block([], [LENGTH - 1], [LENGTH - 1]),
  ];
  return {
    kind: "copy",
    source,
    target,
    blocks,
    accumulate: (flags & 1) > 0,
    conjugate: (flags & 2) > 0,
  };
}

function gemmStep(left: number, right: number, target: number, flags: number): GemmStep {
  const products = [
    { m: 1, n: 1, k: 33, left: layout(0, 33, 1), right: layout(7, 1, 1), target: layout(0, 1, 1) },
    { m: 5, n: 7, k: 3, left: layout(40, 1, 6), right: layout(90, -8, 1), target: layout(3, 9, 1) },
    {
      m: 33,
      n: 35,
      k: 17,
      left: layout(100, 17, 1),
      right: layout(200, 1, 17),
      target: layout(60, 36, 1),
    },
    {
      m: 3,
      n: 4,
      k: 5,
      left: layout(430, -5, -1),
      right: layout(470, 1, -5),
      target: layout(1300, -6, 1),
    },
    {
      m: 1,
      n: 600,
      k: 2,
      left: layout(9, 2, 1),
      right: layout(20, 600, 1),
      target: layout(1350, 600, 1),
    },
  ];
  return {
    kind: "gemm",
    left,
    right,
    target,
    products,
    accumulate: (flags & 1) > 0,
    conjugateLeft: (flags & 2) > 0,
    conjugateRight: (flags & 4) > 0,
  };
}

/** Does a step on lists of values. */
function simulate(step: BlockStep, dtype: DType, buffers: readonly Scalar[][]): void {
  const target = buffers[step.target];
  const read = (buffer: number, position: number, conjugate = false): Scalar =>
    conjugate
      ? referenceUnary("conj", dtype, buffers[buffer][position])
      : buffers[buffer][position];
  const write = (position: number, terms: readonly Scalar[]): void => {
    target[position] = terms.reduce(
      (sum, term) => referenceBinary("add", dtype, sum, term),
      step.accumulate ? target[position] : 0,
    );
  };
  if (step.kind === "copy") {
    for (const {
      shape,
      sourceOffset,
      sourceStrides,
      targetOffset,
      targetStrides,
      scale = 1,
    } of step.blocks) {
      const from = positionsOf(shape, sourceStrides, sourceOffset);
      for (const [i, to] of positionsOf(shape, targetStrides, targetOffset).entries()) {
        write(to, [
          referenceBinary("mul", dtype, read(step.source, from[i], step.conjugate), scale),
        ]);
      }
    }
    return;
  }
  const at = ({ offset, rowStride, columnStride }: MatrixLayout, i: number, j: number): number =>
    offset + i * rowStride + j * columnStride;
  for (const { m, n, k, left, right, target: place } of step.products) {
    for (let entry = 0; entry < m * n; entry++) {
      const [i, j] = [Math.floor(entry / n), entry % n];
      const term = (p: number): Scalar =>
        referenceBinary(
          "mul",
          dtype,
          read(step.left, at(left, i, p), step.conjugateLeft),
          read(step.right, at(right, p, j), step.conjugateRight),
        );
      write(
        at(place, i, j),
        Array.from({ length: k }, (_, p) => term(p)),
      );
    }
  }
}

/** Each combination of the first `count` flags. Only complex values tell the conjugations apart. */
function flagsFor(dtype: DType, count: number): number[] {
  return ruleOf(dtype).kind === "complex" ? [...Array(2 ** count).keys()] : [0, 2 ** count - 1];
}

/**
 * Runs twice, on different buffers, since what is prepared must be reusable. The temporaries start
 * as zeros, and so do the outputs unless they are `kept`.
 */
function runTwice(
  bench: Bench,
  dtype: DType,
  prepared: Prepared,
  roles: readonly BufferSpec["role"][],
  steps: readonly BlockStep[],
  kept: boolean,
): void {
  for (let run = 0; run < 2; run++) {
    const arrays = roles.map((role) =>
      role === "temporary"
        ? undefined
        : bench.array(dtype, [LENGTH], role === "input" ? "offset" : "contiguous"),
    );
    const all = (role: BufferSpec["role"]): TestArray[] =>
      arrays.filter((_, i) => roles[i] === role) as TestArray[];
    prepared.run(
      all("input").map(({ view }) => view),
      all("output").map(({ view }) => view.storage),
    );
    const buffers = arrays.map((array, i): Scalar[] =>
      array && (kept || roles[i] === "input") ? array.values : Array(LENGTH).fill(0),
    );
    for (const step of steps) simulate(step, dtype, buffers);
    for (const [i, array] of arrays.entries()) array?.expect(buffers[i]);
  }
  prepared.dispose?.();
}

export function blockCases(device: Device): ConformanceCase[] {
  const backend = backendOf(device);
  const stepCase = <Step extends BlockStep>(
    name: string,
    dtype: DType,
    steps: readonly Step[],
    prepare: (step: Step) => Prepared | undefined,
  ): ConformanceCase =>
    caseOf(`${name} ${dtype}`, device, ULPS, (bench) => {
      for (const step of steps) {
        const roles = [...sourcesOf(step).map(() => "input" as const), "output" as const];
        runTwice(bench, dtype, prepare(step) as Prepared, roles, [step], true);
      }
    });

  const programCase = (dtype: DType): ConformanceCase =>
    caseOf(`program ${dtype}`, device, ULPS, (bench) => {
      const roles = ["input", "temporary", "output", "input", "output"] as const;
      for (const flags of flagsFor(dtype, 3)) {
        // The steps into the outputs land on earlier values, which they must replace or add to.
        const steps = [
          copyStep(dtype, 0, 1, flags),
          fillStep(3, 2, LENGTH),
          gemmStep(1, 3, 2, flags),
          fillStep(0, 4, LENGTH / 2),
          copyStep(dtype, 3, 4, flags),
        ];
        const program = {
          buffers: roles.map((role) => ({ role, length: LENGTH })),
          steps,
          needsZeros: [false, true, false, false, true],
        };
        const prepared = backend.prepareProgram?.(program, dtype) as Prepared;
        runTwice(bench, dtype, prepared, roles, steps, false);
      }
    });

  return kernelDTypes.flatMap((dtype) => {
    const cases: ConformanceCase[] = [];
    if (backend.prepareCopy && backend.supports("copy", dtype)) {
      const steps = flagsFor(dtype, 2).map((flags) => copyStep(dtype, 0, 1, flags));
      cases.push(
        stepCase("block copy", dtype, steps, (step) => backend.prepareCopy?.(step, dtype)),
      );
    }
    const runsWhole = backend.prepareProgram && backend.supports("program", dtype);
    if (runsWhole) cases.push(programCase(dtype));
    else if (backend.prepareGemm && backend.supports("gemm", dtype)) {
      const steps = flagsFor(dtype, 3).map((flags) => gemmStep(0, 1, 2, flags));
      cases.push(stepCase("gemm", dtype, steps, (step) => backend.prepareGemm?.(step, dtype)));
    }
    return cases;
  });
}
