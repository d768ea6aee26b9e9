/** Cases that small, clean operands would pass: long axes, high ranks, extreme values, and operands in one storage. */
import type { Backend, Capability, View } from "../backend/contract.js";
import { backendOf, type Device } from "../device.js";
import { ruleOf } from "../dtypes/registry.js";
import type { DType, Scalar } from "../dtypes/types.js";
import { type Bench, expectValues, PATTERNS, sampleOf, type TestArray } from "./arrays.js";
import { type ConformanceCase, caseOf } from "./case.js";
import { referenceBinary, referenceReduce, referenceUnary } from "./reference.js";

/** A prime past 2¹⁶, which is the most groups that a GPU starts along one axis. */
export const HUGE = 70_001;
/** No two neighbouring axes of a transposed view merge. */
const HIGH_RANK = [2, 2, 2, 2, 2, 2, 2, 2, 2, 3];
/** One of each kind. The kernels of a kind mostly share their loops. */
const DTYPES = ["int32", "float32", "float64", "complex64"] as const;
const ULPS = 64;

/** Small whole numbers, whose sums are exact in any order. */
const whole = (position: number): Scalar => sampleOf("int8", position);

type Act = (backend: Backend, bench: Bench, dtype: DType) => void;

/** An op on each element: its name, its operands, how it is called, and what it gives. */
const ELEMENTWISE = [
  { op: "copy", arity: 1, call: (backend, [x], z) => backend.copy(x, z), of: (_, [x]) => x },
  {
    op: "negative",
    arity: 1,
    call: (backend, [x], z) => backend.unary("negative", x, z),
    of: (dtype, [x]) => referenceUnary("negative", dtype, x),
  },
  {
    op: "sub",
    arity: 2,
    call: (backend, [x, y], z) => backend.binary("sub", x, y, z),
    of: (dtype, [x, y]) => referenceBinary("sub", dtype, x, y),
  },
] as const satisfies readonly {
  op: string;
  arity: number;
  call(backend: Backend, sources: readonly View[], target: View): void;
  of(dtype: DType, values: readonly Scalar[]): Scalar;
}[];
type Elementwise = (typeof ELEMENTWISE)[number];

function checkEach(
  backend: Backend,
  { call, of }: Elementwise,
  sources: readonly TestArray[],
  target: TestArray,
): void {
  call(
    backend,
    sources.map(({ view }) => view),
    target.view,
  );
  const lists = sources.map(({ values }) => values);
  target.expect(
    lists[0].map((_, i) =>
      of(
        target.view.storage.dtype,
        lists.map((list) => list[i]),
      ),
    ),
  );
}

const onLongAxes =
  (own: Elementwise): Act =>
  (backend, bench, dtype) => {
    const sources = Array.from({ length: own.arity }, () => bench.array(dtype, [HUGE], "offset"));
    checkEach(backend, own, sources, bench.array(dtype, [HUGE], "offset"));
  };

const onManyAxes =
  (own: Elementwise): Act =>
  (backend, bench, dtype) => {
    for (const pattern of PATTERNS) {
      const sources = Array.from({ length: own.arity }, (_, k) =>
        bench.array(dtype, HIGH_RANK, k > 0 ? "transposed" : pattern),
      );
      checkEach(
        backend,
        own,
        sources,
        bench.array(dtype, HIGH_RANK, pattern === "transposed" ? "gaps" : "transposed"),
      );
    }
  };

/** The sources are one view, which a target in the same storage follows without overlapping it. */
const inOneStorage =
  ({ call, of }: Elementwise): Act =>
  (backend, bench, dtype) => {
    const array = bench.array(dtype, [2, 67]);
    const half = (offset: number): View => ({
      storage: array.view.storage,
      offset,
      shape: [67],
      strides: [1],
    });
    const first = array.values.slice(0, 67);
    call(backend, [half(0), { ...half(66), strides: [-1] }], half(67));
    array.expect([...first, ...first.map((value, i) => of(dtype, [value, first[66 - i]]))]);
  };

function checkReduction(
  backend: Backend,
  bench: Bench,
  op: "sum" | "max" | "argmax" | "norm",
  x: TestArray,
  result: DType,
): void {
  const { shape, storage } = x.view;
  const [target, length, { values }] = [
    bench.array(result, shape.slice(0, -1), "offset"),
    shape[shape.length - 1],
    x,
  ];
  backend.reduce(op, x.view, target.view);
  target.expect(
    target.values.map((_, line) =>
      referenceReduce(op, storage.dtype, values.slice(line * length, (line + 1) * length)),
    ),
  );
}

const reducing =
  (op: "sum" | "max" | "argmax"): Act =>
  (backend, bench, dtype) => {
    const result = op === "argmax" || (op === "sum" && dtype === "int32") ? "int64" : dtype;
    // The largest value comes late.
    const valueAt = (position: number): Scalar => (position === HUGE - 3 ? 99 : whole(position));
    for (const shape of [[HUGE], [HUGE, 2], HIGH_RANK])
      checkReduction(
        backend,
        bench,
        op,
        bench.array(dtype, shape, shape.length > 2 ? "transposed" : "contiguous", valueAt),
        result,
      );
  };

/** Squares of these values overflow, or underflow, while their norm does neither. */
async function checkExtremeNorms(backend: Backend, bench: Bench, dtype: DType): Promise<void> {
  const real = ruleOf(dtype).real ?? dtype;
  for (const scale of real === "float32" ? [1e30, 1e-30] : [1e300, 1e-300]) {
    const [x, target] = [
      bench.holding(dtype, [3 * scale, 0, -4 * scale]),
      bench.array(real as DType, []),
    ];
    backend.reduce("norm", x.view, target.view);
    const [found] = await target.read();
    expectValues(
      `In the norm of values near ${scale}, over that`,
      [Number(found) / scale],
      [5],
      ULPS * ruleOf(dtype).epsilon,
    );
    target.expect([found]);
  }
}

export function stressCases(device: Device): ConformanceCase[] {
  const backend = backendOf(device);
  return DTYPES.flatMap((dtype) => {
    const cases = (
      op: Capability,
      acts: Record<string, (...given: Parameters<Act>) => void | Promise<void>>,
    ): ConformanceCase[] =>
      Object.entries(backend.supports(op, dtype) ? acts : {}).map(([name, act]) =>
        caseOf(`${op} ${dtype} ${name}`, device, 0, (bench) => act(backend, bench, dtype)),
      );
    const reductions =
      dtype === "complex64" ? (["sum"] as const) : (["sum", "max", "argmax"] as const);
    return [
      ...ELEMENTWISE.flatMap((own) =>
        cases(own.op, {
          "on a long axis": onLongAxes(own),
          "on many axes": onManyAxes(own),
          "in one storage": inOneStorage(own),
        }),
      ),
      ...reductions.flatMap((op) => cases(op, { "on long and many axes": reducing(op) })),
      ...(dtype === "int32" ? [] : cases("norm", { "of extreme values": checkExtremeNorms })),
    ];
  });
}
