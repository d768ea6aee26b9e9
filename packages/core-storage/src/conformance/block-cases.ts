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
import { type Bench, sampleOf, type TestArray } from "./arrays.js";
import { type ConformanceCase, caseOf, kernelDTypes } from "./case.js";
import { referenceBinary, referenceUnary } from "./reference.js";

const LENGTH = 2000;
/** Odd, and past the tiles and the limits that kernels like to have. */
const [LONG_SUM, LONG_LIST] = [1031, 601];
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

/** Long sums in each of the shapes that kernels tell apart, and then a long list. */
function longGemmStep(left: number, right: number, target: number, flags: number): GemmStep {
  // The operands' rows overlap, which only sources may.
  const sums = [
    [1, 1],
    [1, 9],
    [9, 1],
    [9, 9],
  ].map(([m, n], i) => ({
    m,
    n,
    k: LONG_SUM - i,
    left: layout(i, 5, 1),
    right: layout(2 * i, 1, 7),
    target: layout(81 * i, n, 1),
  }));
  const list = Array.from({ length: LONG_LIST }, (_, i) => ({
    m: 1,
    n: 2,
    k: 1 + (i % 3),
    left: layout(3 * i, 3, 1),
    right: layout(LENGTH - 9 - 2 * i, 2, 1),
    target: layout(400 + 2 * i, 2, 1),
  }));
  return { ...gemmStep(left, right, target, flags), products: [...sums, ...list] };
}

/** A long list, and then a block of high rank. */
function longCopyStep(source: number, target: number, flags: number): CopyStep {
  const powers = Array.from({ length: 9 }, (_, axis) => 2 ** axis);
  const blocks = [
    ...Array.from({ length: LONG_LIST }, (_, i) => block([2], [LENGTH - 2 - 3 * i, 1], [2 * i, 1])),
    block(
      powers.map(() => 2),
      [5, ...powers],
      [1300, ...powers.toReversed()],
    ),
  ];
  return { kind: "copy", source, target, blocks, accumulate: flags > 0 };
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
  isLong = false,
): void {
  for (let run = 0; run < 2; run++) {
    // Long sums of small whole numbers are exact. On the second run, the outputs hold NaN, which a product with zero would keep.
    const valueIn = (
      role: BufferSpec["role"],
      salt: number,
    ): ((position: number) => Scalar) | undefined => {
      if (role === "output" && run > 0 && isFloatDType(dtype))
        return () =>
          ruleOf(dtype).kind === "complex" ? { re: Number.NaN, im: Number.NaN } : Number.NaN;
      return isLong ? (position) => sampleOf("int8", position + 53 * salt) : undefined;
    };
    const arrays = roles.map((role, i) =>
      role === "temporary"
        ? undefined
        : bench.array(
            dtype,
            [LENGTH],
            role === "input" ? "offset" : "contiguous",
            valueIn(role, i),
          ),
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
        runTwice(
          bench,
          dtype,
          prepare(step) as Prepared,
          roles,
          [step],
          true,
          name.startsWith("long"),
        );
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

  const longProgramCase = (dtype: DType): ConformanceCase =>
    caseOf(`long program ${dtype}`, device, 0, (bench) => {
      const roles = ["input", "input", "output", "output"] as const;
      const steps = [longGemmStep(0, 1, 2, 0), longCopyStep(1, 3, 0)];
      const program = {
        buffers: roles.map((role) => ({ role, length: LENGTH })),
        steps,
        needsZeros: [false, false, true, true],
      };
      runTwice(
        bench,
        dtype,
        backend.prepareProgram?.(program, dtype) as Prepared,
        roles,
        steps,
        false,
        true,
      );
    });

  return kernelDTypes.flatMap((dtype) => {
    const cases: ConformanceCase[] = [];
    if (backend.prepareCopy && backend.supports("copy", dtype)) {
      const steps = flagsFor(dtype, 2).map((flags) => copyStep(dtype, 0, 1, flags));
      cases.push(
        stepCase("block copy", dtype, steps, (step) => backend.prepareCopy?.(step, dtype)),
        stepCase("long block copy", dtype, [longCopyStep(0, 1, 0), longCopyStep(0, 1, 1)], (step) =>
          backend.prepareCopy?.(step, dtype),
        ),
      );
    }
    const runsWhole = backend.prepareProgram && backend.supports("program", dtype);
    if (runsWhole) cases.push(programCase(dtype), longProgramCase(dtype));
    else if (backend.prepareGemm && backend.supports("gemm", dtype)) {
      const steps = flagsFor(dtype, 3).map((flags) => gemmStep(0, 1, 2, flags));
      const prepare = (step: GemmStep): Prepared | undefined => backend.prepareGemm?.(step, dtype);
      cases.push(
        stepCase("gemm", dtype, steps, prepare),
        stepCase("long gemm", dtype, [longGemmStep(0, 1, 2, 0), longGemmStep(0, 1, 2, 1)], prepare),
      );
    }
    return cases;
  });
}
