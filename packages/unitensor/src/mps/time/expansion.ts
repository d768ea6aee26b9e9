/**
 * Gives a bond the states that the Hamiltonian leads to, with weight zero. TDVP sees only what the bonds
 * can hold, so without them it would miss the terms that it does not have whole in one step.
 */
import { ruleOf } from "@unitensor/core-storage";
import { scope } from "@unitensor/core-tensor";
import { svd } from "../../linalg/svd.js";
import type { Truncation } from "../../linalg/truncation.js";
import { contract } from "../../network/contract.js";
import { directSum } from "../../tensor/direct-sum.js";
import type { UniTensor } from "../../tensor/unitensor.js";
import { type End, OPPOSITE } from "../environments.js";
import { orthogonalize, orthogonalizeBySvd } from "../states/canonical.js";

/** A full bond still gets this share more, so that truncation can trade old states for new ones. */
const SPARE_SHARE = 0.1;
const MIN_SPARE = 4;

/** The sum over the legs on the side of `end`, with the isometry's other leg as `k`. */
function along(end: End, isometry: UniTensor, tensor: UniTensor): UniTensor {
  return contract(isometry.dagger().relabel({ [OPPOSITE[end]]: "k" }), tensor);
}

/** The reduced density matrix of what the isometry does not hold of an image. */
function densityOutside(end: End, isometry: UniTensor, image: UniTensor): UniTensor {
  const rest = image.sub(
    contract(isometry.relabel({ [OPPOSITE[end]]: "k" }), along(end, isometry, image)),
  );
  return contract(rest, rest.dagger().relabel({ [end]: "end'", site: "site'" }));
}

/**
 * A site as a wider isometry from `end`, and the matrix that is left. `images` are parts of the Hamiltonian
 * times the site, with norms of about 1. All are on the CPU.
 */
export function expanded(
  end: End,
  centre: UniTensor,
  images: readonly UniTensor[],
  {
    maxDim,
    minSingularValue = 0,
    maxDiscardedWeight = 0,
  }: Truncation & { readonly maxDim: number },
): { isometry: UniTensor; matrix: UniTensor } {
  const far = OPPOSITE[end];
  return scope(() => {
    const { epsilon } = ruleOf(centre.dtype);
    const { isometry, matrix } = orthogonalizeBySvd(end, centre, {
      minSingularValue: Math.min(minSingularValue, 16 * epsilon),
    });
    const room =
      Math.ceil(maxDim + Math.max(MIN_SPARE, SPARE_SHARE * maxDim)) - isometry.bond(far).dim;
    if (images.length === 0 || room <= 0) return { isometry, matrix };
    const density = images
      .map((image) => densityOutside(end, isometry, image))
      .reduce((a, b) => a.add(b));
    const size = density.norm().item();
    const least = Math.max(
      minSingularValue ** 2,
      maxDiscardedWeight,
      epsilon ** 1.25,
      64 * epsilon * size,
    );
    if (size <= least) return { isometry, matrix };
    const { u, vh } = svd(density, {
      left: end === "left" ? [end, "site"] : ["end'", "site'"],
      labels: ["l", "r"],
      truncate: { maxDim: room, minSingularValue: least },
    });
    const added: UniTensor = end === "left" ? u.relabel({ l: far }) : vh.relabel({ r: far });
    const wider = orthogonalize(end, directSum(isometry, added, { legs: [far] })).isometry;
    const rest: UniTensor = along(end, wider, centre);
    return { isometry: wider, matrix: rest.relabel({ k: end }).permute(["left", "right"]) };
  });
}
