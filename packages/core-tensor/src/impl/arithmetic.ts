/** Element-wise ops and reductions: checked, promoted and broadcast here, once for all back ends. */
import {
  type DType,
  DTypeError,
  promote,
  ruleOf,
  ShapeError,
  scope,
} from "@unitensor/core-storage";
import {
  type BinaryOp,
  backendOf,
  binaryOps,
  type OpRule,
  type ReduceOp,
  reduceOps,
  type UnaryOp,
  unaryOps,
} from "@unitensor/core-storage/backend";
import { canHold } from "@unitensor/core-storage/internal";
import { describe, invalidArgument } from "@unitensor/core-storage/validation";
import { broadcastShapes } from "../shape.js";
import { cast, fromHost, viaHost } from "./copies.js";
import { fromScalars, toScalars, weakDType } from "./elements.js";
import { nextNarrowFloat } from "./narrow-nextafter.js";
import { commonDevice, TensorImpl } from "./tensor-impl.js";
import { permute, reshape } from "./views.js";

/** The dtype whose kernels do the arithmetic of `dtype`. */
export function kernelDType(op: string, dtype: DType): DType {
  const { computesAs = dtype } = ruleOf(dtype);
  if (computesAs !== null) return computesAs as DType;
  throw new DTypeError(
    "DTYPE_MISMATCH",
    `${op}: ${dtype} is for storage only, and has no arithmetic. Convert it with astype().`,
  );
}

/** The dtype in which a kernel takes the operands, and that of the result. */
function dtypesFor(
  op: string,
  rule: OpRule,
  inputs: readonly DType[],
): { operand: DType; result: DType } {
  for (const input of inputs) kernelDType(op, input);
  const { lift = (dtype: DType): DType => dtype } = rule;
  const common = lift(
    (rule.liftsFirst ? inputs.map(lift) : inputs).reduce((a, b) => promote(a, b, op)),
  );
  const { kind } = ruleOf(common);
  if (kind === "custom" || rule.accepts.includes(kind))
    return { operand: kernelDType(op, common), result: rule.resultDType(common) };
  throw new DTypeError(
    "DTYPE_MISMATCH",
    `${op}: the values are ${inputs.join(" and ")}, but ${op} takes only the kinds ${rule.accepts.join(", ")}. ` +
      "Convert them with astype(), real() or abs().",
  );
}

/** Null where operands or the result must be converted. */
const directResults = new Map<OpRule, Map<DType, DType | null>>();

/** The dtype of the result, if a kernel takes operands of `dtype` as they are. Small tensors would spend most of their time on this. */
function directResult(op: string, rule: OpRule, dtype: DType): DType | null {
  const known = directResults.get(rule)?.get(dtype);
  if (known !== undefined) return known;
  const { operand, result } = dtypesFor(op, rule, [dtype]);
  const direct = operand === dtype && result === rule.resultDType(dtype) ? result : null;
  directResults.set(rule, (directResults.get(rule) ?? new Map()).set(dtype, direct));
  return direct;
}

/** Rounds a kernel's result to a narrow float, and releases the wide one. */
export function narrowed(wide: TensorImpl, dtype: DType): TensorImpl {
  if (wide.dtype === dtype) return wide;
  using used = wide;
  return cast(used, dtype);
}

/** Casts the operands to the dtype of the kernel, and rounds the result of `compute` on them. */
function inKernelDType(
  op: string,
  rule: OpRule,
  operands: readonly TensorImpl[],
  compute: (...operands: TensorImpl[]) => TensorImpl,
): TensorImpl {
  const { operand, result } = dtypesFor(
    op,
    rule,
    operands.map(({ dtype }) => dtype),
  );
  return scope(() => narrowed(compute(...operands.map((x) => cast(x, operand))), result));
}

export function unary(op: UnaryOp, x: TensorImpl): TensorImpl {
  const rule = unaryOps[op];
  const backend = backendOf(x.device);
  const direct = directResult(op, rule, x.dtype);
  if (direct === null) return inKernelDType(op, rule, [x], (wide) => unary(op, wide));
  if (!backend.supports(op, x.dtype)) return viaHost(op, x.dtype, [x], (host) => unary(op, host));
  const from = x.operand();
  return TensorImpl.filledBy(x.shape, direct, x.device, (to) =>
    backend.unary(op, from, to.target()),
  );
}

/** float64, to which a signed and an unsigned integer may promote, would round both. */
function compareMixedIntegers(op: BinaryOp, x: TensorImpl, y: TensorImpl): TensorImpl {
  return scope(() => {
    const xIsSigned = ruleOf(x.dtype).kind === "signed";
    const negative = unary("signbit", xIsSigned ? x : y);
    const asUnsigned = binary(op, cast(x, "uint64"), cast(y, "uint64"));
    const holdsIfNegative = op === "notEqual" || (op !== "equal" && xIsSigned);
    return holdsIfNegative
      ? binary("logicalOr", negative, asUnsigned)
      : binary("logicalAnd", unary("logicalNot", negative), asUnsigned);
  });
}

function checkExponents(y: TensorImpl): void {
  if (ruleOf(y.dtype).kind !== "signed" || y.size === 0) return;
  using lowest = reduce("min", y, [...y.shape.keys()], false);
  const [value] = toScalars(lowest) as number[];
  if (value < 0)
    throw invalidArgument(
      "pow",
      "the exponent of an integer",
      "at least 0, or the base a float",
      value,
    );
}

export function binary(op: BinaryOp, x: TensorImpl, y: TensorImpl): TensorImpl {
  const rule: OpRule = binaryOps[op];
  const device = commonDevice(op, [x, y]);
  const shape = broadcastShapes(op, x.shape, y.shape);
  const { dtype } = x;
  const direct = dtype === y.dtype ? directResult(op, rule, dtype) : null;
  if (direct === null) {
    const { operand, result } = dtypesFor(op, rule, [dtype, y.dtype]);
    const [xKind, yKind, kind] = [dtype, y.dtype, operand].map((own) => ruleOf(own).kind);
    if (result === "bool" && kind === "real" && xKind !== "real" && yKind !== "real")
      return compareMixedIntegers(op, x, y);
    if (op === "nextafter" && result !== operand) return nextNarrowFloat(x, y, shape, result);
    return inKernelDType(op, rule, [x, y], (a, b) => binary(op, a, b));
  }
  if (op === "pow" && x.size > 0) checkExponents(y);
  const backend = backendOf(device);
  if (!backend.supports(op, dtype)) return viaHost(op, dtype, [x, y], (a, b) => binary(op, a, b));
  const first = x.operand(shape);
  const second = y.operand(shape);
  return TensorImpl.filledBy(shape, direct, device, (to) =>
    backend.binary(op, first, second, to.target()),
  );
}

/**
 * A JavaScript value as an operand beside `other`, whose device and precision it takes. For a
 * binary `op` that leaves that dtype anyway, as a quotient or a comparison does, it need not fit it.
 */
export function scalarBeside(op: string, value: unknown, other: TensorImpl): TensorImpl {
  if (typeof value === "number" && other.dtype === "float64")
    return fromHost(Float64Array.of(value), [], "float64", other.device);
  let dtype = weakDType(op, other.dtype, value);
  const rule: OpRule | undefined = binaryOps[op as BinaryOp];
  if (rule && (typeof value === "number" || typeof value === "bigint")) {
    if (rule.liftsFirst) dtype = rule.lift?.(dtype) ?? dtype;
    const leavesDType = rule.resultDType(rule.lift?.(dtype) ?? dtype) !== dtype;
    if (leavesDType && !canHold(dtype, value))
      dtype = (["int64", "uint64"] as const).find((wide) => canHold(wide, value)) ?? "float64";
  }
  return fromScalars(op, [value], [], dtype, other.device);
}

/** Whether the axes, in this order, act as one. */
function areMerged({ shape, strides }: TensorImpl, axes: readonly number[]): boolean {
  return axes.every((axis, i) => i === 0 || strides[axes[i - 1]] === shape[axis] * strides[axis]);
}

/** Reduces over `axes`, which are checked. */
export function reduce(
  op: ReduceOp,
  x: TensorImpl,
  axes: readonly number[],
  keepDims: boolean,
): TensorImpl {
  const rule = reduceOps[op];
  const direct = directResult(op, rule, x.dtype);
  let count = 1;
  for (const axis of axes) count *= x.shape[axis];
  if (count === 0 && !rule.allowsEmpty) {
    throw new ShapeError(
      "INVALID_SHAPE",
      `${op}: the axes ${describe(axes)} of the shape ${describe(x.shape)} hold no element, and ${op} needs at least one.`,
    );
  }
  if (direct === null)
    return inKernelDType(op, rule, [x], (wide) => reduce(op, wide, axes, keepDims));
  const backend = backendOf(x.device);
  if (!backend.supports(op, x.dtype))
    return viaHost(op, x.dtype, [x], (host) => reduce(op, host, axes, keepDims));

  const isKept = (_: number, axis: number): boolean => !axes.includes(axis);
  const shape = x.shape.filter(isKept);
  // In the order of their strides, the reduced axes most often merge into one without a copy.
  const inner =
    op === "argmax" || op === "argmin" || areMerged(x, axes)
      ? axes
      : axes.toSorted((a, b) => x.strides[b] - x.strides[a]);
  const withShape = (result: TensorImpl): TensorImpl =>
    keepDims
      ? new TensorImpl(
          result.storage,
          x.shape.map((length, axis) => (isKept(length, axis) ? length : 1)),
        )
      : result;
  if (!areMerged(x, inner))
    return scope(() => {
      const ordered = permute(x, [...[...x.shape.keys()].filter(isKept), ...inner]);
      return withShape(reduce(op, reshape(ordered, [...shape, count]), [shape.length], false));
    });
  const { storage, offset } = x.operand();
  const step = inner.length > 0 ? x.strides[inner[inner.length - 1]] : 0;
  const from = {
    storage,
    offset,
    shape: [...shape, count],
    strides: [...x.strides.filter(isKept), step],
  };
  return withShape(
    TensorImpl.filledBy(shape, direct, x.device, (to) => backend.reduce(op, from, to.target())),
  );
}
