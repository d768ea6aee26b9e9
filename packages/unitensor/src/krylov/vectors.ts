/** The solvers work on flat core tensors. This converts a user's vectors to and from those. */
import {
  type DType,
  DTypeError,
  definitionOf,
  type FloatDType,
  isIntegral,
  promote,
} from "@unitensor/core-storage";
import { invalidArgument } from "@unitensor/core-storage/validation";
import { scope, Tensor } from "@unitensor/core-tensor";
import { checkSameCharge, sameCharge } from "../structure/structure.js";
import { checkShape, checkTensor } from "../tensor/factories.js";
import { matchLegs, permuted } from "../tensor/parts.js";
import { partsOf, UniTensor, wrap } from "../tensor/unitensor.js";

export type Vector = Tensor | UniTensor;

/** What a solver hands to the operator and returns, for a start of type `V`: its dtype may widen. */
export type Like<V extends Vector> = V extends Tensor ? Tensor : V;

/** Each method returns a new handle, and leaves its argument's alone. */
export interface Flattening<V extends Vector> {
  readonly length: number;
  /** Refuses a vector of another form than the start's. */
  flatten(vector: V): Tensor;
  restore(flat: Tensor): V;
  /** Whether its charge alone makes a vector orthogonal to the start. */
  isElsewhere(vector: V): boolean;
}

/** The dtype in which a solver works on numbers of all these. */
export function floatTypeOf(op: string, dtypes: readonly DType[]): FloatDType {
  const dtype = dtypes.reduce((a, b) => promote(a, b, op));
  if (definitionOf(dtype)) {
    throw new DTypeError(
      "MISSING_OPERATION",
      `${op}: the solver works in the built-in floats, and so does not take ${dtype}. Convert with astype().`,
    );
  }
  return (isIntegral(dtype) ? "float64" : promote(dtype, "float32", op)) as FloatDType;
}

function asFloats(op: string, flat: Tensor): Tensor {
  const dtype = floatTypeOf(op, [flat.dtype]);
  return (dtype === flat.dtype ? flat : flat.astype(dtype)).detach();
}

function ofTensor(op: string, { shape, size }: Tensor): Flattening<Tensor> {
  return {
    length: size,
    flatten(vector: Tensor): Tensor {
      checkTensor(op, "each vector, like the start,", vector);
      checkShape(op, "each vector, like the start,", shape, vector);
      return scope(() => asFloats(op, vector.clone().reshape([vector.size])));
    },
    restore: (flat) => flat.reshape(shape),
    isElsewhere: () => false,
  };
}

function ofUniTensor(op: string, start: UniTensor): Flattening<UniTensor> {
  const first = partsOf(op, start);
  const structure = first.structure.whole(op);
  return {
    length: structure.size,
    flatten(vector: UniTensor): Tensor {
      const parts = partsOf(op, vector);
      const order = matchLegs(op, first, parts);
      checkSameCharge(op, structure, parts.structure);
      return scope(() => asFloats(op, permuted(op, parts, order).data));
    },
    restore: (flat) => wrap({ labels: first.labels, structure, data: flat.contiguous() }),
    isElsewhere(vector: UniTensor): boolean {
      const parts = partsOf(op, vector);
      matchLegs(op, first, parts);
      return !sameCharge(structure, parts.structure);
    },
  };
}

export function flatteningOf<V extends Vector>(op: string, start: V): Flattening<V> {
  if (start instanceof Tensor) return ofTensor(op, start) as Flattening<never>;
  if (start instanceof UniTensor) return ofUniTensor(op, start) as Flattening<never>;
  throw invalidArgument(op, "the start", "a Tensor or a UniTensor", start);
}
