/**
 * An MPO's tensors without their identity and zero blocks. On each inner bond of a sum of terms, the
 * first channel waits for a term to begin and the last has seen it end. The others are open.
 */
import { cpu, eye, linalg, scope, type Tensor } from "@unitensor/core-tensor";
import { isZeroCharge } from "../../symmetry/symmetry.js";
import { UniTensor } from "../../tensor/unitensor.js";

/** The blocks on one site, each with those of the legs (left, site', site, right) that are open. Zeros are left out. */
export interface SiteOperator {
  readonly onSite?: UniTensor;
  readonly starting?: UniTensor;
  readonly ending?: UniTensor;
  readonly passing?: UniTensor;
}

export const isZero = (tensor: UniTensor | Tensor): boolean =>
  scope(() => ("labels" in tensor ? tensor.norm() : linalg.norm(tensor)).item() === 0);

/** The identity on the site of an operator that is on the CPU. */
export function identityOn(operator: UniTensor): UniTensor {
  const site = operator.bond("site'");
  return UniTensor.from(eye(site.dim, { dtype: operator.dtype, device: cpu }), {
    labels: ["site'", "site"],
    bonds: [site, site.flip()],
  });
}

/** Whether on every inner bond the first channel only waits, and the last only carries on. The tensors are on the CPU. */
export function isSumOfTerms(tensors: readonly UniTensor[]): boolean {
  return tensors.every((tensor, i) => hasOuterChannels(tensor, i > 0, i + 1 < tensors.length));
}

function hasOuterChannels(tensor: UniTensor, hasLeft: boolean, hasRight: boolean): boolean {
  const [left, d, , right] = tensor.shape;
  const { bonds, charge, dtype } = tensor;
  if ((hasLeft && left < 2) || (hasRight && right < 2)) return false;
  const outer = [bonds[0].sectors[0], ...bonds[3].sectors.slice(-1)];
  if (!isZeroCharge(charge) || !outer.every((sector) => isZeroCharge(sector.charge))) return false;
  return scope(() => {
    const dense = tensor.toDense();
    const identity = eye(d, { dtype, device: cpu });
    const mustVanish = [
      ...(hasRight
        ? [dense.slice(0, ":", ":", 0).sub(identity), dense.slice("1:", ":", ":", 0)]
        : []),
      ...(hasLeft
        ? [dense.slice(-1, ":", ":", -1).sub(identity), dense.slice(-1, ":", ":", ":-1")]
        : []),
    ];
    return mustVanish.every(isZero);
  });
}

/** The blocks of a tensor of an MPO for which `isSumOfTerms` holds. */
export function blocksOf(tensor: UniTensor): SiteOperator {
  const [left, , , right] = tensor.shape;
  const OPEN = "1:-1";
  const block = (from: number | string, to: number | string): UniTensor | undefined => {
    if ((from === OPEN && left <= 2) || (to === OPEN && right <= 2)) return undefined;
    const part: UniTensor = tensor.slice({ left: from, right: to });
    return isZero(part) ? undefined : part;
  };
  return {
    onSite: block(0, right - 1),
    starting: block(0, OPEN),
    ending: block(OPEN, right - 1),
    passing: block(OPEN, OPEN),
  };
}
