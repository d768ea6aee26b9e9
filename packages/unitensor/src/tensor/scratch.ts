/** Moves the tensors of a state that is past its memory budget to the scratch folder. */
import { isFloatDType, ruleOf } from "@unitensor/core-storage";
import type { MemoryBudget } from "@unitensor/core-tensor/blocks";
import { StoredParts } from "./stored.js";
import { partsOf, type UniTensor, wrap } from "./unitensor.js";

/** A state in memory comes with its Schmidt form, and with copies on the way to that and to a file. */
const COPIES = 4;

/** The budget, if a state of this size has no room in it. */
export const ifPast = (
  budget: MemoryBudget | undefined,
  bytes: number,
): MemoryBudget | undefined => (budget && COPIES * bytes > budget.freeBytes ? budget : undefined);

/** Takes over a tensor. Without a budget, it stays as it is. */
export function inScratch(budget: MemoryBudget | undefined, tensor: UniTensor): UniTensor {
  const parts = partsOf("store", tensor);
  if (budget === undefined || parts.stored || !isFloatDType(tensor.dtype)) return tensor;
  using _given = tensor;
  return wrap(new StoredParts(parts, budget.store(parts.data)));
}

/** The budget in whose scratch file any of the tensors lies. What is derived from them goes there too. */
export const budgetOf = (tensors: readonly UniTensor[]): MemoryBudget | undefined =>
  tensors.map((tensor) => partsOf("store", tensor).stored).find(Boolean)?.budget;

export const bytesOf = (tensor: UniTensor): number =>
  partsOf("store", tensor).structure.size * ruleOf(tensor.dtype).bytes;
