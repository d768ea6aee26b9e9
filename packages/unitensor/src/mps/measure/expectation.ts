/** Whole chains between a bra and a ket, with no, one or two MPOs in between. */
import { definitionOf, ruleOf } from "@unitensor/core-storage";
import { type Complex, cpu, type DType, linalg, scope, type Tensor } from "@unitensor/core-tensor";
import type { MemoryBudget, Workspace } from "@unitensor/core-tensor/blocks";
import { Network } from "../../network/network.js";
import { scaled } from "../../runtime/complex.js";
import type { UniTensor } from "../../tensor/unitensor.js";
import { boundary, type Environment, extend } from "../effective/environments.js";
import { JordanTensor } from "../mpo/jordan.js";
import { matrixOf, workspaceFor } from "../sectors/sites.js";
import type { MpoTensor, SiteTensors } from "../site-tensors.js";
import { unitTensor } from "../states/canonical.js";

/** Measurements give float64 numbers, and so take a custom dtype as that. */
export function measuringWorkspace(dtypes: readonly DType[], budget?: MemoryBudget): Workspace {
  const builtIn = dtypes.map((dtype) => (definitionOf(dtype) ? "float64" : dtype));
  return workspaceFor("expect", cpu, builtIn, budget);
}

/** ⟨bra|operator|ket⟩ on the CPU. The environment is rescaled at each site, so that only the result can overflow. */
export function bracket(
  bras: readonly UniTensor[],
  kets: readonly UniTensor[],
  operators: readonly MpoTensor[] = [],
): Complex {
  using workspace = measuringWorkspace([...bras, ...kets, ...operators].map(({ dtype }) => dtype));
  /** Of an exponent whose power the dtype can hold. */
  const limit = ruleOf(workspace.dtype).epsilon > Number.EPSILON ? 120 : 1000;
  let environment: Environment | undefined;
  let [exponent, total] = [0, 0];
  for (const [i, tensor] of kets.entries()) {
    using ket = matrixOf(workspace, "left", tensor);
    using bra = bras[i] === tensor ? ket : matrixOf(workspace, "left", bras[i]);
    const operator = operators[i]
      ? JordanTensor.of(operators[i])
      : JordanTensor.identity(tensor.shape[1]);
    environment ??= boundary(ket, bra);
    environment = extend(environment, operator, ket, bra, 2 ** -exponent);
    total += exponent;
    const { buffer } = environment;
    const norm = scope(() => linalg.norm(workspace.download(buffer)).item());
    if (!(norm > 0 && norm < Infinity)) return { re: norm, im: 0 };
    // A power of two rounds nothing.
    exponent = Math.max(-limit, Math.min(Math.round(Math.log2(norm)), limit));
  }
  const value = scope(() => workspace.download((environment as Environment).buffer).complexItem());
  return scaled(scaled(value, 2 ** -exponent), 2 ** (total + exponent));
}

/**
 * Pairs of channels are too many to take one by one, so this network multiplies whole blocks of the MPO.
 *
 *     ┌── a ── ket ── b
 *     ├── v ─── W ─── w
 *     ├── v' ── W† ── w'
 *     └── a' ─ bra ── b'
 */
const twoLayers = new Network({
  tensors: {
    environment: ["a'", "v'", "v", "a"],
    ket: ["a", "s", "b"],
    operator: ["v", "t", "s", "w"],
    adjoint: ["w'", "s'", "t", "v'"],
    bra: ["b'", "s'", "a'"],
  },
  output: ["b'", "w'", "w", "b"],
  order: [[[["environment", "ket"], "operator"], "adjoint"], "bra"],
});

/** The squared norm of an MPO times a normalised state, on their device. */
export function squaredNormOfImage(mpo: SiteTensors, kets: readonly UniTensor[]): Tensor {
  using last = kets.reduce((before: UniTensor | undefined, ket, i) => {
    using used = before;
    return scope(() => {
      const operator = mpo.tensor(i);
      const [state, channel] = [ket.bond("left"), operator.bond("left")];
      const environment = used ?? unitTensor([state, channel, channel.flip(), state.flip()], ket);
      const [adjoint, bra] = [operator.dagger(), ket.dagger()];
      return twoLayers.contract({ environment, ket, operator, adjoint, bra });
    });
  }, undefined) as UniTensor;
  // On a last leg with a multiplet, it is that square spread evenly over a diagonal.
  return scope(() => last.norm().mul(Math.sqrt(last.shape[0])));
}
