/** What can be asked of dtypes and shapes, and of the library as a whole. */
import { cpu } from "@unitensor/backend-cpu/internal";
import {
  type BuiltinDType,
  checkDType,
  type Device,
  type DType,
  DTypeError,
  type DTypeKind,
  definitionOf,
  dtypes,
  type ElementOf,
  promote,
  type RealOf,
  realOf,
  ruleOf,
  type Scalar,
} from "@unitensor/core-storage";
import {
  checkNoOptions,
  checkOptions,
  describe,
  invalidArgument,
} from "@unitensor/core-storage/validation";
import { resolveCreation } from "../defaults.js";
import { weakDType } from "../impl/elements.js";
import { broadcastShapes as broadcastTwo, checkShape, MAX_RANK } from "../shape.js";
import { isTensor, type Tensor } from "../tensor.js";

export interface FloatInfo<D extends DType = DType> {
  readonly bits: number;
  /** The gap between 1 and the next larger value. */
  readonly eps: number;
  readonly max: number;
  readonly min: number;
  readonly smallestNormal: number;
  readonly dtype: D;
}

export interface IntegerInfo<D extends DType = DType> {
  readonly bits: number;
  readonly max: ElementOf<D>;
  readonly min: ElementOf<D>;
  readonly dtype: D;
}

const KINDS = {
  bool: ["bool"],
  "signed integer": ["signed"],
  "unsigned integer": ["unsigned"],
  integral: ["signed", "unsigned"],
  "real floating": ["real"],
  "complex floating": ["complex"],
  numeric: ["signed", "unsigned", "real", "complex"],
} as const satisfies Record<string, readonly DTypeKind[]>;

/** A dtype, or one of the standard's names for several. */
export type DTypeGroup = DType | keyof typeof KINDS;

const dtypeOf = (op: string, type: DType | Tensor): DType =>
  isTensor(type) ? type.dtype : checkDType(op, type);

function checkKind(
  op: string,
  type: DType | Tensor,
  kinds: readonly DTypeKind[],
  other: string,
): DType {
  const dtype = dtypeOf(op, type);
  if (kinds.includes(ruleOf(dtype).kind)) return dtype;
  throw new DTypeError(
    "DTYPE_MISMATCH",
    `${op}: the dtype is ${dtype}, but must be of the kinds ${kinds.join(" or ")}. ${other}`,
  );
}

/** The limits of a float dtype, or of a tensor's. For a complex one, they are those of each part. */
export function finfo<D extends DType>(type: D | Tensor<D>): FloatInfo<RealOf<D>> {
  checkNoOptions("finfo", arguments, 1);
  const dtype = realOf(checkKind("finfo", type, ["real", "complex"], "For integers, use iinfo()."));
  const { bytes, epsilon: eps, format } = ruleOf(dtype);
  const bits = 8 * bytes;
  const bias = 2 ** (bits - 2 + Math.round(Math.log2(eps))) - 1;
  // Without infinities, the top exponent holds numbers too, but for one NaN.
  const max =
    format?.hasInfinity === false ? 2 ** (bias + 1) * (2 - 2 * eps) : 2 ** bias * (2 - eps);
  return { bits, eps, max, min: -max, smallestNormal: 2 ** (1 - bias), dtype: dtype as RealOf<D> };
}

/** The limits of an integer dtype, or of a tensor's. */
export function iinfo<D extends DType>(type: D | Tensor<D>): IntegerInfo<D> {
  checkNoOptions("iinfo", arguments, 1);
  const dtype = checkKind("iinfo", type, KINDS.integral, "For floats, use finfo().") as D;
  const { bytes, kind } = ruleOf(dtype);
  const count = 1n << BigInt(8 * bytes);
  const lowest = kind === "signed" ? -count / 2n : 0n;
  const [min, max] = [lowest, lowest + count - 1n].map(
    (value) => (bytes === 8 ? value : Number(value)) as ElementOf<D>,
  );
  return { bits: 8 * bytes, max, min, dtype };
}

/** The dtype to which these promote. At least one is a dtype or a tensor, and a JavaScript value adds only its kind. */
export function resultType(...operands: readonly (DType | Tensor | Scalar)[]): DType {
  const op = "resultType";
  const isType = (operand: unknown): operand is DType | Tensor =>
    typeof operand === "string" || isTensor(operand);
  const types = operands.filter(isType).map((type) => dtypeOf(op, type));
  if (types.length === 0)
    throw invalidArgument(op, "one of the operands", "a dtype or a Tensor", operands);
  return operands.reduce<DType>(
    (dtype, operand) => (isType(operand) ? dtype : weakDType(op, dtype, operand)),
    types.reduce((a, b) => promote(a, b, op)),
  );
}

/** Whether a dtype, or a tensor's, promotes to another. */
export function canCast(from: DType | Tensor, to: DType): boolean {
  const op = "canCast";
  checkNoOptions(op, arguments, 2);
  const [source, target] = [dtypeOf(op, from), checkDType(op, to)];
  if (source === target || definitionOf(source)) return source === target;
  const custom = definitionOf(target);
  return custom
    ? custom.fromNumber !== undefined && ruleOf(source).kind !== "complex"
    : promote(source, target) === target;
}

/** Whether a dtype is of a kind, such as `"integral"` or `"float32"`, or of any in a list. */
export function isdtype(dtype: DType, kind: DTypeGroup | readonly DTypeGroup[]): boolean {
  const op = "isdtype";
  checkNoOptions(op, arguments, 2);
  const own = ruleOf(checkDType(op, dtype)).kind;
  const holds = (group: DTypeGroup): boolean => {
    if (Object.hasOwn(KINDS, group))
      return (KINDS[group as keyof typeof KINDS] as readonly DTypeKind[]).includes(own);
    if (Object.hasOwn(dtypes, group) || definitionOf(group as DType)) return group === dtype;
    throw invalidArgument(
      op,
      "a kind",
      `a dtype, or one of ${describe(Object.keys(KINDS))}`,
      group,
    );
  };
  return ([kind].flat() as DTypeGroup[]).map(holds).includes(true);
}

/** The shape to which all of these broadcast. */
export function broadcastShapes(...shapes: readonly (readonly number[])[]): number[] {
  const op = "broadcastShapes";
  return [
    ...shapes.map((shape) => checkShape(op, shape)).reduce((a, b) => broadcastTwo(op, a, b), []),
  ];
}

/** The answers of the standard's inspection API. Every device holds every built-in dtype. */
export interface NamespaceInfo {
  readonly capabilities: {
    readonly booleanIndexing: true;
    readonly dataDependentShapes: true;
    readonly maxDimensions: number;
  };
  readonly defaultDevice: Device;
  readonly defaultDTypes: Readonly<
    Record<"real floating" | "complex floating" | "integral" | "indexing", DType>
  >;
  /** The CPU, and the default device. Any other is a value that its maker holds. */
  readonly devices: readonly Device[];
  /** The built-in ones, of the `kind` if that is given. */
  readonly dtypes: readonly BuiltinDType[];
}

/** What the library supports, with the defaults that are in force. */
export function arrayNamespaceInfo(
  options: { readonly kind?: DTypeGroup | readonly DTypeGroup[] } = {},
): NamespaceInfo {
  const op = "arrayNamespaceInfo";
  checkOptions(op, options, ["kind"]);
  const [{ dtype, device }, { kind }] = [resolveCreation(op, {}), options];
  return {
    capabilities: { booleanIndexing: true, dataDependentShapes: true, maxDimensions: MAX_RANK },
    defaultDevice: device,
    defaultDTypes: {
      "real floating": dtype,
      "complex floating": promote(dtype, "complex64"),
      integral: "int64",
      indexing: "int64",
    },
    devices: [...new Set([cpu, device])],
    dtypes: (Object.keys(dtypes) as BuiltinDType[]).filter(
      (own) => kind === undefined || isdtype(own, kind),
    ),
  };
}
