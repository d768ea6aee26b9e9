/** Kernels with one thread for each element of their target. */
import { type DType, ruleOf } from "@unitensor/core-storage";
import {
  type BinaryOp,
  type IndexedView,
  sizeOf,
  type UnaryOp,
} from "@unitensor/core-storage/backend";
import type { GpuStorage, GpuView } from "../storage.js";
import { type Family, familyOf, formatOf } from "../wgsl/numbers.js";
import { binaryFormulas, nativeFormulas, unaryFormulas } from "./formulas.js";
import { type Kernel, kernels, launch, walkOf } from "./launch.js";

/** Runs a kernel on views of one shape, of which the last is its target. */
function runOn<Field extends string>(
  kernel: Kernel<Field>,
  views: readonly GpuView[],
  args: Record<NoInfer<Field>, number>,
): void {
  const { storage, shape } = views[views.length - 1];
  const buffers = views.map((view) => view.storage.buffer);
  launch(storage.queue, kernel, {
    buffers,
    threads: sizeOf(shape),
    args,
    walk: walkOf(shape, views),
  });
}

const MOVED_AS: Readonly<Record<number, DType>> = {
  0.5: "uint4",
  1: "uint8",
  2: "uint16",
  4: "uint32",
  8: "uint64",
  16: "complex128",
};

/** Dtypes of one size share the kernels that only move their bits. */
const movedAs = ({ storage }: GpuView): DType => MOVED_AS[ruleOf(storage.dtype).bytes];

/** An exact value `x` as one of another dtype. */
function conversion(from: DType, to: DType): string {
  const [source, target] = [familyOf(from), familyOf(to)];
  if (to === "bool" && source !== "integer")
    return `fromBool(!${source === "real" ? "isZero" : "complexIsZero"}(x))`;
  if (source === target) return "x";
  if (target === "integer") return "integerOfWide(x)";
  const real = source === "real" ? "x" : `wideOfInteger(x, ${ruleOf(from).kind === "signed"})`;
  return target === "real" ? real : `Complex(${real}, ZERO)`;
}

const copyKernel = kernels((from: DType, to: DType) => ({
  fields: [],
  sources: { x: from },
  targets: { out: to },
  code: /* wgsl */ `fn run(thread: i32) {
    let at = locate(thread);
    ${from === to ? "write_out(at.y, read_x(at.x));" : `let x = loadExact_x(at.x); storeExact_out(at.y, ${conversion(from, to)});`}
  }`,
}));

/** Leaves whole words that lie end to end to the device's copy engine. */
function tryPlainCopy(source: GpuView, target: GpuView): boolean {
  const [rank, , , , , size, sourceStride, targetStride] = walkOf(target.shape, [source, target]);
  const { bytes } = ruleOf(target.storage.dtype);
  const [from, to, length] = [source.offset, target.offset, size].map((count) => count * bytes);
  const isPlain =
    rank === 1 && sourceStride === 1 && targetStride === 1 && source.storage !== target.storage;
  if (!isPlain || [from, to, length].some((count) => count % 4 !== 0)) return false;
  target.storage.queue.copy(source.storage.buffer, from, target.storage.buffer, to, length);
  return true;
}

export function copy(source: GpuView, target: GpuView): void {
  const [from, to] = [source.storage.dtype, target.storage.dtype];
  if (from !== to) runOn(copyKernel(from, to), [source, target], {});
  else if (!tryPlainCopy(source, target))
    runOn(copyKernel(movedAs(source), movedAs(source)), [source, target], {});
}

const formulas: Record<UnaryOp | BinaryOp, Partial<Record<Family | "bool", string>>> = {
  ...unaryFormulas,
  ...binaryFormulas,
};

const arithmeticKernel = kernels((op: UnaryOp | BinaryOp, dtype: DType, result: DType) => {
  const operands = op in unaryFormulas ? ["x"] : ["x", "y"];
  const compute = (suffix: string, formula: string | undefined, condition = "true"): string => `
    ${operands.map((name) => `let ${name} = load${suffix}_${name}(at.${name});`).join(" ")}
    if (${condition}) {
      store${suffix}_out(at[${operands.length}], ${formula});
      return;
    }`;
  const family = familyOf(dtype);
  const exact = compute("Exact", (dtype === "bool" && formulas[op].bool) || formulas[op][family]);
  const [native, condition] = nativeFormulas[dtype]?.[op] ?? [];
  const parts = family === "complex" ? [".x", ".y"] : [""];
  const areModerate = operands
    .flatMap((name) => parts.map((part) => `isModerate(read_${name}(at.${name})${part})`))
    .join(" && ");
  let body = exact;
  if (native)
    body = condition
      ? `if (${areModerate}) { ${compute("", native, condition)} } ${exact}`
      : compute("", native);
  return {
    fields: [],
    sources: Object.fromEntries(operands.map((name) => [name, dtype])),
    targets: { out: result },
    code: /* wgsl */ `
      ${family === "integer" ? `const IS_SIGNED = ${ruleOf(dtype).kind === "signed"};` : `const FORMAT = ${formatOf(dtype)};`}
      fn run(thread: i32) {
        let at = locate(thread);
        ${body}
      }`,
  };
});

/** Takes the one or two operands, and then the target. */
export function arithmetic(op: UnaryOp | BinaryOp, ...views: GpuView[]): void {
  runOn(
    arithmeticKernel(op, views[0].storage.dtype, views[views.length - 1].storage.dtype),
    views,
    {},
  );
}

const whereKernel = kernels((dtype: DType) => ({
  fields: [],
  sources: { condition: "bool", x: dtype, y: dtype },
  targets: { out: dtype },
  code: /* wgsl */ `fn run(thread: i32) {
    let at = locate(thread);
    write_out(at.w, select(read_y(at.z), read_x(at.y), read_condition(at.x) != 0u));
  }`,
}));

export function where(condition: GpuView, left: GpuView, right: GpuView, target: GpuView): void {
  runOn(whereKernel(movedAs(target)), [condition, left, right, target], {});
}

const gatherKernel = kernels((dtype: DType) => ({
  fields: ["stride"],
  sources: { x: dtype, indices: { arrayOf: "i32" } },
  targets: { out: dtype },
  code: /* wgsl */ `fn run(thread: i32) {
    let at = locate(thread);
    write_out(at.z, read_x(at.x + indices[at.y] * args.stride));
  }`,
}));

export function gather(source: IndexedView<GpuStorage>, target: GpuView): void {
  runOn(gatherKernel(movedAs(target)), [source, source.indices, target], { stride: source.stride });
}
