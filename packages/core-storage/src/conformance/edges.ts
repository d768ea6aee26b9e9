/** The values at which kernels most often go wrong: zeros, ties, infinities, NaN and the ends of a range. */
import { ruleOf } from "../dtypes/registry.js";
import type { DType, Scalar } from "../dtypes/types.js";
import type { BinaryOp, ReduceOp, UnaryOp } from "../ops.js";
import { asComplex } from "./reference.js";

type Op = UnaryOp | BinaryOp | ReduceOp | "copy";

const FINITE = [0, -0, 0.5, -0.5, 1, -1, 1.5, -1.5, 2, 2.5, -2.5, 20];
const NOT_FINITE = [Infinity, -Infinity, Number.NaN];

/** Libraries differ in what these make of an infinity. */
const FINITE_ONLY = new Set<Op>(["floorDivide", "remainder", "nextafter", "norm"]);
/** Only these are defined for every complex number that is not finite. */
const ANY_COMPLEX = new Set<Op>(["copy", "isfinite", "isinf", "isnan"]);

export function edgesOf(op: Op, dtype: DType): Scalar[] {
  const { kind, bytes } = ruleOf(dtype);
  if (kind === "bool") return [false, true];
  if (kind === "real") {
    // The neighbours of zero are subnormal, and a device may flush those.
    if (op === "nextafter") return FINITE.filter((x) => x !== 0);
    return FINITE_ONLY.has(op) ? FINITE : [...FINITE, ...NOT_FINITE];
  }
  if (kind === "complex") {
    const finite = [0.5, -1.5].flatMap((re) => [1.5, -2.5].map((im) => ({ re, im })));
    const others = NOT_FINITE.flatMap((x) => [asComplex(x), { re: 1, im: x }]);
    return ANY_COMPLEX.has(op) ? [...finite, ...others] : finite;
  }
  const count = 1n << BigInt(8 * bytes);
  const large = kind === "signed" ? [-count / 2n, count / 2n - 1n] : [count / 2n, count - 1n];
  return [0n, 1n, 2n, 3n, ...(kind === "signed" ? [-1n] : []), ...large, large[1] - 1n, count / 3n];
}

/** Every pair of edges that the core may pass. */
export function edgePairsOf(op: Op, dtype: DType): Scalar[][] {
  const edges = edgesOf(op, dtype);
  const isExponent = (y: Scalar): boolean => typeof y !== "bigint" || (y >= 0 && y < 64);
  const right = op === "pow" ? edges.filter(isExponent) : edges;
  return edges.flatMap((x) => right.map((y) => [x, y]));
}
