import { contractPair } from "../tensor/contract.js";
import type { Track, Untracked } from "../tensor/label-types.js";
import { partsOf, type UniTensor } from "../tensor/unitensor.js";
import { contractList } from "./ncon.js";

type Unshared<A extends string, B extends string> = Track<A | B, Exclude<A, B> | Exclude<B, A>>;

type UnsharedAmong<Tensors> = Tensors extends readonly [UniTensor<infer Only>]
  ? Only
  : Tensors extends readonly [UniTensor<infer First>, ...infer Rest]
    ? Unshared<First, UnsharedAmong<Rest>>
    : Untracked;

/**
 * Sums over the legs that have the same label on both tensors. The result has the other legs of
 * `a`, then those of `b`, and the sum of their charges. Fermionic legs take the signs for meeting, with
 * one more minus for each odd leg that is incoming on `a`.
 *
 * @throws {LegError} If joined legs differ in their states, or do not point opposite ways.
 */
export function contract<A extends string, B extends string>(
  a: UniTensor<A>,
  b: UniTensor<B>,
): UniTensor<Unshared<A, B>>;
/**
 * The same for any number of tensors, from left to right, but computed in a cheap order.
 *
 * @throws {LegError} Also if more than two have the same label.
 */
export function contract<Tensors extends readonly UniTensor[]>(
  ...tensors: Tensors
): UniTensor<UnsharedAmong<Tensors>>;
export function contract(...tensors: readonly UniTensor[]): UniTensor {
  const op = "contract";
  if (tensors.length === 2) return contractPair(tensors[0], tensors[1]);
  return contractList(op, tensors, {
    indices: tensors.map((tensor) => partsOf(op, tensor).labels),
  });
}
