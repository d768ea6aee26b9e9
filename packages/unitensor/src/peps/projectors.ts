/**
 * The projectors that truncate a bond of the boundary, and how they follow a small change of the network.
 *
 * That change is written as first-order perturbation theory, whose value is zero and whose gradient is exact. A rotation among
 * the kept states is only a gauge, and is left out. So the only gaps that it divides by are those across the truncation,
 * and the gradient stays finite and right where kept values are degenerate.
 */
import { linalg, type Tensor, tensor } from "@unitensor/core-tensor";
import {
  contract,
  Network,
  svd,
  type TruncatedSpectrum,
  type Truncation,
  truncateSpectrum,
  UniTensor,
} from "../index.js";
import { changeOf, IN_FLOAT64 } from "./tensors.js";

/** Each has the legs of a bond of the network and of the boundary, and then the truncated one. */
export interface Projectors {
  /** For the tensors before the cut, clockwise. */
  readonly next: UniTensor;
  readonly previous: UniTensor;
  /** The magnitudes that were kept, descending, over the largest. */
  readonly spectrum: readonly number[];
  readonly discardedWeight: number;
  /** The truncated corner, where the factorisation has given it. */
  readonly corner?: UniTensor;
  /** A guess for the next iteration, if they were found in a subspace. */
  readonly subspace?: Tensor;
}

/** The legs of an enlarged corner. The longer one comes last, since copies and products run along it. */
export const PREVIOUS: readonly string[] = ["previousInner", "previous"];
export const NEXT: readonly string[] = ["nextInner", "next"];
/** Relative to the kept value: the width of the Lorentzian that takes the place of 1 / gap across the truncation. */
const BROADENING = 1e-6;

const product = new Network({
  tensors: { first: [...PREVIOUS, "a", "b"], second: ["a", "b", ...NEXT] },
  output: [...PREVIOUS, ...NEXT],
});
const fromRight = new Network({
  tensors: { corner: [...PREVIOUS, ...NEXT], basis: [...NEXT, "kept"] },
  output: [...PREVIOUS, "kept"],
});
const fromLeft = new Network({
  tensors: { corner: [...PREVIOUS, ...NEXT], basis: [...PREVIOUS, "kept"] },
  output: [...NEXT, "kept"],
});
const times = (corner: UniTensor, basis: UniTensor): UniTensor =>
  fromRight.contract({ corner, basis });
const transposeTimes = (corner: UniTensor, basis: UniTensor): UniTensor =>
  fromLeft.contract({ corner, basis });

function inverseGap(kept: number, other: number): number {
  const gap = kept - other;
  return gap / (gap * gap + (BROADENING * kept) ** 2);
}

const valuesOf = (diagonal: UniTensor): Float64Array =>
  diagonal.diagonal().toTypedArray() as Float64Array;

/** A matrix with the legs of `like`, which are `all` and `kept`, whose entries depend on the values of their two states. */
function weightsLike(
  like: UniTensor,
  all: UniTensor,
  kept: UniTensor,
  weight: (other: number, kept: number, isKept: boolean) => number,
): UniTensor {
  const [rows, columns] = [all, kept].map(valuesOf);
  // The two lists come from two factorisations, and may differ by rounding.
  const least = Math.min(...columns.map(Math.abs)) * (1 - BROADENING / 2);
  const entries = new Float64Array(rows.length * columns.length);
  for (const [k, other] of rows.entries())
    for (let i = 0; i < columns.length; i++)
      entries[k * columns.length + i] = weight(other, columns[i], Math.abs(other) >= least);
  const labels = ["all", "kept"];
  const legs = { labels, bonds: labels.map((label) => like.bond(label)), ...IN_FLOAT64 };
  const allowed = UniTensor.ones(legs).toDense();
  return UniTensor.from(allowed.mul(tensor(entries, IN_FLOAT64).reshape(allowed.shape)), legs);
}

/** The magnitudes, descending, over the largest. */
export function relativeTo(values: readonly number[]): number[] {
  const sorted = values.map(Math.abs).sort((a, b) => b - a);
  return sorted.map((value) => value / sorted[0]);
}

/** All eigenpairs of a real symmetric matrix, with the values over its `norm`, and those that a truncation keeps. */
export function eigenpairsOf(
  matrix: Tensor,
  truncate: Truncation,
): TruncatedSpectrum & { values: Float64Array; vectors: Tensor; norm: number; spectrum: number[] } {
  const { values: eigenvalues, vectors } = linalg.eigh(matrix);
  const given = eigenvalues.toTypedArray() as Float64Array;
  const norm = Math.sqrt(given.reduce((sum, own) => sum + own * own, 0));
  const values = given.map((own) => own / norm);
  const { kept, discardedWeight } = truncateSpectrum(values, truncate);
  const spectrum = kept.map((k) => Math.abs(values[k] / values[kept[0]]));
  return { values, vectors, norm, kept, spectrum, discardedWeight };
}

/** Columns whose rows stand for two `legs` of a corner, as a tensor with those and `label`. */
export function withLegs(
  columns: Tensor,
  corner: UniTensor,
  legs: readonly string[],
  label = "kept",
): UniTensor {
  const shape = [...legs.map((leg) => corner.bond(leg).dim), columns.shape[1]];
  return UniTensor.from(columns.reshape(shape), { labels: [...legs, label] });
}

/** With the square's symmetry, the enlarged corner is a real symmetric matrix, whose leading eigenvectors serve on both sides. */
export function symmetricProjectors(corner: UniTensor, truncate: Truncation): Projectors {
  const side = corner.shape[0] * corner.shape[1];
  const matrix = corner.detach().toDense().reshape([side, side]);
  const { values, vectors, norm, kept, spectrum, discardedWeight } = eigenpairsOf(matrix, truncate);
  const basis = withLegs(vectors.slice(":", kept), corner, PREVIOUS);
  if (!corner.requiresGrad) return { next: basis, previous: basis, spectrum, discardedWeight };
  const rest = withLegs(vectors, corner, PREVIOUS, "all");
  const gaps = new Float64Array(side * kept.length);
  for (const [k, other] of values.entries())
    if (!kept.includes(k))
      for (let i = 0; i < kept.length; i++)
        gaps[k * kept.length + i] = inverseGap(values[kept[i]], other) / norm;
  const weights = UniTensor.from(tensor(gaps, { shape: [side, kept.length], ...IN_FLOAT64 }), {
    labels: ["all", "kept"],
  });
  const image = times(corner, basis);
  const mixing = contract(rest, changeOf(image)).map((own, weight) => own.mul(weight), weights);
  const moving = basis.add(contract(rest, mixing));
  // The basis moves only out of the kept states, which leaves the truncated corner alone to first order.
  const truncated = contract(basis.relabel({ kept: "row" }), image).relabel({
    row: "previous",
    kept: "next",
  });
  return { next: moving, previous: moving, corner: truncated, spectrum, discardedWeight };
}

/**
 * How much of singular vector k enters u(i) / √s(i), for each unit of ⟨u(k)|dM|v(i)⟩ and of its mirror image ⟨v(k)|dM†|u(i)⟩.
 * Between kept states, u and v turn so that the truncated M stays Hermitian, and its inverse root changes.
 */
function mixingWeights(other: number, kept: number, isKept: boolean): [number, number] {
  const [root, otherRoot] = [Math.sqrt(kept), Math.sqrt(other)];
  const unit = 1 / ((kept + other) * root);
  if (!isKept)
    return [kept * unit * inverseGap(kept, other), other * unit * inverseGap(kept, other)];
  const ofRoot = 1 / (root * otherRoot * (root + otherRoot));
  return [(unit - ofRoot) / 2, -(unit + ofRoot) / 2];
}

type SingularBases = ReturnType<typeof svd> & Record<"left" | "right", UniTensor>;

/** The singular vectors of a matrix, as `right` = v and `left` = the conjugate of u, each with its new leg last. */
function singularBases(matrix: UniTensor, label: string, truncate?: Truncation): SingularBases {
  const factors = svd(matrix, { left: PREVIOUS, labels: [label, "new"], truncate });
  const [left, right] = [factors.u, factors.vh.relabel({ new: label })].map((own, k) =>
    own.dagger().permute([...[PREVIOUS, NEXT][k], label]),
  );
  return { ...factors, left, right };
}

/**
 * The half-infinite projectors of Corboz, Rice and Troyer, Phys. Rev. Lett. 113, 046402 (2014), between two enlarged corners.
 *
 *     M = Q₁ Q₂ ≈ U S V†        next = Q₂ V / √S        previous = U† Q₁ / √S
 */
export function obliqueProjectors(
  first: UniTensor,
  second: UniTensor,
  truncate: Truncation,
): Projectors {
  const half = product.contract({ first: first.detach(), second: second.detach() });
  const norm = half.norm().item();
  const matrix = half.div(norm);
  const leading = singularBases(matrix, "kept", truncate);
  const { s, singularValues, discardedWeight } = leading;
  /** Multiplies each state of the leg `kept` by a power of its singular value. */
  const scaled = (basis: UniTensor, exponent: number): UniTensor => {
    const power = s.pow(exponent);
    const isFirst = basis.bond("kept").equals(s.bond("new"));
    const diagonal = isFirst ? power : power.relabel({ kept: "new", new: "kept" });
    return contract(basis, diagonal).relabel({ new: "kept" });
  };
  let bases = [leading.left, leading.right].map((basis) => scaled(basis, -1 / 2));
  if (first.requiresGrad) {
    const all = singularBases(matrix, "all");
    const whole = [all.left, all.right];
    const images = [
      times(first, times(second, leading.right.div(norm))),
      transposeTimes(second, transposeTimes(first, leading.left.div(norm))),
    ].map(changeOf);
    const couplings = images.map((image, k) => contract(whole[k], image));
    bases = bases.map((basis, k) => {
      const [own, mirrored] = [couplings[k].dagger(), couplings[1 - k]];
      // A thin SVD lacks the null space. So all of the image is added at its weight, and taken off again where a vector is known.
      const weights = [0, 1].map((part) =>
        weightsLike(
          mirrored,
          all.s,
          s,
          (other, kept, isKept) =>
            mixingWeights(other, kept, isKept)[part] - (part === 0 ? kept ** -1.5 : 0),
        ),
      );
      const mixing = mirrored.map(
        (b: Tensor, a: Tensor, ofA: Tensor, ofB: Tensor): Tensor => a.mul(ofA).add(b.mul(ofB)),
        own,
        ...weights,
      );
      return basis.add(contract(whole[k], mixing)).add(scaled(images[k].dagger(), -3 / 2));
    });
  }
  return {
    next: times(second, bases[1]),
    previous: transposeTimes(first, bases[0]),
    spectrum: relativeTo(singularValues),
    discardedWeight,
  };
}
