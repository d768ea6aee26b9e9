/** The symmetry of the square, C4v, for tensors without charges. */
import { scope } from "@unitensor/core-tensor";
import type { UniTensor } from "../index.js";
import { LEGS } from "./cell.js";

/** The mean over each in turn is that over all eight symmetries. */
const REFLECTIONS: readonly Record<string, string>[] = [
  { left: "right", right: "left" },
  { up: "down", down: "up" },
  { up: "left", left: "up", down: "right", right: "down" },
];

export function symmetrised(tensor: UniTensor): UniTensor {
  return scope(() => REFLECTIONS.reduce((sum, swap) => sum.add(sum.relabel(swap)), tensor).div(8));
}

/** `tolerance` is relative to the norm. */
export function hasSquareSymmetry(tensor: UniTensor, tolerance: number): boolean {
  const dims = new Set(LEGS.map((leg) => tensor.bond(leg).dim));
  if (tensor.symmetries.length > 0 || dims.size > 1) return false;
  return scope(
    () => tensor.sub(symmetrised(tensor)).norm().item() <= tolerance * tensor.norm().item(),
  );
}
