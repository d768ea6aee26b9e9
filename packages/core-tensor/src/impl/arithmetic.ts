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
  sizeOf,
  type UnaryOp,
  unaryOps,
} from "@unitensor/core-storage/backend";
import { canHold } from "@unitensor/core-storage/internal";
import { describe, invalidArgument } from "@unitensor/core-storage/validation";
import { broadcastShapes } from "../shape.js";
import { cast, viaHost } from "./copies.js";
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

/** Rounds a kernel's result to a narrow float, and releases the wide one. */
export function narrowed(wide: TensorImpl, dtype: DType): TensorImpl {
  if (wide.dtype === dtype) return wide;
  using used = wide;
  return cast(used, dtype);
}

export function unary(op: UnaryOp, x: TensorImpl): TensorImpl {
  const rule = unaryOps[op];
  const { operand, result } = dtypesFor(op, rule, [x.dtype]);
  const backend = backendOf(x.device);
  if (!backend.supports(op, operand)) return viaHost(op, operand, [x], (host) => unary(op, host));
  using source = cast(x, operand);
  const from = source.operand();
  return narrowed(
    TensorImpl.filledBy(x.shape, rule.resultDType(operand), x.device, (to) =>
      backend.unary(op, from, to.target()),
    ),
    result,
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
  const { operand, result } = dtypesFor(op, rule, [x.dtype, y.dtype]);
  const [xKind, yKind, kind] = [x.dtype, y.dtype, operand].map((dtype) => ruleOf(dtype).kind);
  if (result === "bool" && kind === "real" && xKind !== "real" && yKind !== "real")
    return compareMixedIntegers(op, x, y);
  if (op === "pow" && kind === "signed" && x.size > 0) checkExponents(y);
  if (op === "nextafter" && result !== operand) return nextNarrowFloat(x, y, shape, result);
  const backend = backendOf(device);
  if (!backend.supports(op, operand))
    return viaHost(op, operand, [x, y], (a, b) => binary(op, a, b));
  using left = cast(x, operand);
  using right = cast(y, operand);
  const [first, second] = [left.operand(shape), right.operand(shape)];
  return narrowed(
    TensorImpl.filledBy(shape, rule.resultDType(operand), device, (to) =>
      backend.binary(op, first, second, to.target()),
    ),
    result,
  );
}

/**
 * A JavaScript value as an operand beside `other`, whose device and precision it takes. For a
 * binary `op` that leaves that dtype anyway, as a quotient or a comparison does, it need not fit it.
 */
export function scalarBeside(op: string, value: unknown, other: TensorImpl): TensorImpl {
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

/** Reduces over `axes`, which are checked. */
export function reduce(
  op: ReduceOp,
  x: TensorImpl,
  axes: readonly number[],
  keepDims: boolean,
): TensorImpl {
  const rule = reduceOps[op];
  const { operand, result } = dtypesFor(op, rule, [x.dtype]);
  const count = sizeOf(axes.map((axis) => x.shape[axis]));
  if (count === 0 && !rule.allowsEmpty) {
    throw new ShapeError(
      "INVALID_SHAPE",
      `${op}: the axes ${describe(axes)} of the shape ${describe(x.shape)} hold no element, and ${op} needs at least one.`,
    );
  }
  const backend = backendOf(x.device);
  if (!backend.supports(op, operand))
    return viaHost(op, operand, [x], (host) => reduce(op, host, axes, keepDims));

  const kept = [...x.shape.keys()].filter((axis) => !axes.includes(axis));
  const shape = kept.map((axis) => x.shape[axis]);
  using source = cast(x, operand);
  // In the order of their strides, the reduced axes most often merge into one without a copy.
  const inner =
    op === "argmax" || op === "argmin"
      ? axes
      : axes.toSorted((a, b) => source.strides[b] - source.strides[a]);
  using ordered = permute(source, [...kept, ...inner]);
  using lines =
    axes.length === 0
      ? ordered.view([...shape, 1], [...ordered.strides, 0])
      : reshape(ordered, [...shape, count]);
  const from = lines.operand();
  const { storage } = narrowed(
    TensorImpl.filledBy(shape, rule.resultDType(operand), x.device, (to) =>
      backend.reduce(op, from, to.target()),
    ),
    result,
  );
  return new TensorImpl(
    storage,
    keepDims ? x.shape.map((length, axis) => (axes.includes(axis) ? 1 : length)) : shape,
  );
}
