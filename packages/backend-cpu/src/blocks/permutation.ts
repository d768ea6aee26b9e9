import { isFloatDType, ruleOf } from "@unitensor/core-storage";
import { simplifyAxes } from "@unitensor/core-storage/backend";
import type { CpuView } from "../elementwise/lines.js";
import { CpuProgram } from "./program.js";

/** Within these sizes, a trip through the first scratch beats JavaScript loops over scattered elements. */
const MIN_BYTES = 2 ** 17;
const MAX_BYTES = 2 ** 24;
const LONG_LINE = 8;

/** Copies one whole float storage into another order in wasm, if that is what is asked and it pays. */
export function tryPermutation(source: CpuView, target: CpuView): boolean {
  const { dtype, length } = target.storage;
  const bytes = length * ruleOf(dtype).bytes;
  if (bytes < MIN_BYTES || bytes > MAX_BYTES || !isFloatDType(dtype)) return false;
  const { shape } = target;
  const fillsTarget = shape.reduce((a, b) => a * b, 1) === length && !target.strides.includes(0);
  if (!fillsTarget || source.storage.dtype !== dtype || source.storage.length !== length)
    return false;
  const line = simplifyAxes(shape, [source.strides, target.strides]).at(-1);
  if (line?.strides[0] === 1 && line.size >= LONG_LINE) return false;

  const block = {
    shape,
    sourceOffset: source.offset,
    sourceStrides: source.strides,
    targetOffset: target.offset,
    targetStrides: target.strides,
  };
  const program = {
    buffers: [
      { role: "input", length },
      { role: "output", length },
    ],
    steps: [{ kind: "copy", source: 0, target: 1, blocks: [block] }],
    needsZeros: [false, false],
  } as const;
  new CpuProgram(program, dtype).run([{ storage: source.storage, offset: 0 }], [target.storage]);
  return true;
}
