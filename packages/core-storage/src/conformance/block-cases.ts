/** Cases for block lists and whole programs. */
import {
  type BlockStep,
  type CopyStep,
  type GemmStep,
  type MatrixLayout,
  sourcesOf,
} from "../backend/block-lists.js";
import type { Prepared } from "../backend/contract.js";
import { positionsOf } from "../backend/strides.js";
import { backendOf, type Device } from "../device.js";
import { isFloatDType } from "../dtypes/registry.js";
import type { DType, Scalar } from "../dtypes/types.js";
import type { TestArray } from "./arrays.js";
import { type ConformanceCase, caseOf, kernelDTypes } from "./case.js";
import { referenceBinary, referenceUnary } from "./reference.js";

const LENGTH = 1500;
const ULPS = 256;

const layout = (offset: number, rowStride: number, columnStride: number): MatrixLayout => ({
  offset,
  rowStride,
  columnStride,
});

function copyStep(dtype: DType, source: number, target: number, flags: number): CopyStep {
  const blocks = [
    {
      shape: [2, 3, 4],
      sourceOffset: 5,
      sourceStrides: [1, 8, 2],
      targetOffset: 0,
      targetStrides: [12, 4, 1],
    },
    {
      shape: [5, 37],
      sourceOffset: 400,
      sourceStrides: [0, -1],
      targetOffset: 30,
      targetStrides: [40, 1],
      scale: isFloatDType(dtype) ? -0.5 : 1,
    },
    {
      shape: [],
      sourceOffset: LENGTH - 1,
      sourceStrides: [],
      targetOffset: LENGTH - 1,
      targetStrides: [],
    },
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

/** Runs twice, since what is prepared must be reusable. `simulateRun` gives the target's values after a run. */
function runTwice(
  prepared: Prepared,
  inputs: readonly TestArray[],
  target: TestArray,
  simulateRun: () => Scalar[],
): void {
  for (let run = 0; run < 2; run++) {
    prepared.run(
      inputs.map(({ view }) => view),
      [target.view.storage],
    );
    target.expect(simulateRun());
  }
  prepared.dispose?.();
}

export function blockCases(device: Device): ConformanceCase[] {
  const backend = backendOf(device);
  const stepCase = (
    name: string,
    dtype: DType,
    steps: readonly BlockStep[],
    prepare: (step: never) => Prepared | undefined,
  ): ConformanceCase =>
    caseOf(`${name} ${dtype}`, device, ULPS, (bench) => {
      for (const step of steps) {
        const inputs = sourcesOf(step).map(() => bench.array(dtype, [LENGTH], "offset"));
        const target = bench.array(dtype, [LENGTH]);
        runTwice(prepare(step as never) as Prepared, inputs, target, () => {
          const buffers = [...inputs, target].map(({ values }) => values);
          simulate(step, dtype, buffers);
          return buffers[step.target];
        });
      }
    });

  const programCase = (dtype: DType): ConformanceCase =>
    caseOf(`program ${dtype}`, device, ULPS, (bench) => {
      const roles = ["input", "temporary", "output", "input"] as const;
      const steps = [
        copyStep(dtype, 0, 1, 2),
        gemmStep(1, 3, 2, 4),
        copyStep(dtype, 3, 2, 1),
        gemmStep(0, 3, 2, 3),
      ];
      const program = {
        buffers: roles.map((role) => ({ role, length: LENGTH })),
        steps,
        needsZeros: roles.map((role) => role !== "input"),
      };
      const [first, second, target] = (["offset", "offset", "contiguous"] as const).map((pattern) =>
        bench.array(dtype, [LENGTH], pattern),
      );
      runTwice(
        backend.prepareProgram?.(program, dtype) as Prepared,
        [first, second],
        target,
        () => {
          const buffers = [
            first.values,
            Array(LENGTH).fill(0),
            Array(LENGTH).fill(0),
            second.values,
          ];
          for (const step of steps) simulate(step, dtype, buffers);
          return buffers[2];
        },
      );
    });

  return kernelDTypes.flatMap((dtype) => {
    const cases: ConformanceCase[] = [];
    if (backend.prepareCopy && backend.supports("copy", dtype)) {
      cases.push(
        stepCase(
          "block copy",
          dtype,
          [0, 1, 2].map((flags) => copyStep(dtype, 0, 1, flags)),
          (step) => backend.prepareCopy?.(step, dtype),
        ),
      );
    }
    const runsWhole = backend.prepareProgram && backend.supports("program", dtype);
    if (runsWhole) cases.push(programCase(dtype));
    else if (backend.prepareGemm && backend.supports("gemm", dtype)) {
      cases.push(
        stepCase(
          "gemm",
          dtype,
          [0, 3, 4].map((flags) => gemmStep(0, 1, 2, flags)),
          (step) => backend.prepareGemm?.(step, dtype),
        ),
      );
    }
    return cases;
  });
}
