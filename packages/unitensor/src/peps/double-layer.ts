/** The network ⟨ψ|ψ⟩ of a state, in which each leg joins one of the ket with one of the bra. */
import { heldValues } from "@unitensor/core-storage";
import { scope, sum, type Tensor, trace, zeros } from "@unitensor/core-tensor";
import { Network, outer, UniTensor } from "../index.js";
import { type Boundary, productBoundary, Tiling } from "./boundary.js";
import { indexIn, LEGS, legOn, type Position, rectangleOf } from "./cell.js";
import { contractAround } from "./patch.js";
import type { Peps } from "./peps.js";
import { symmetrised } from "./square-symmetry.js";
import { IN_FLOAT64, normalised } from "./tensors.js";
import type { LocalOperator } from "./terms.js";

export class DoubleLayer extends Tiling {
  /** The same tensors with the legs `site` of the ket and `site'` of the bra left open. */
  readonly open: readonly UniTensor[];

  /** From tensors like those of the state, whose norms do not matter. Gradients flow back to them. */
  constructor(state: Peps, tensors: readonly UniTensor[] = state.tensors) {
    const { period, symmetry } = state;
    const open = scope(() =>
      tensors.map((given) => {
        const ket = normalised(symmetry ? symmetrised(given) : given);
        const both = outer(
          ket,
          ket.dagger().relabel((label) => `${label}'`),
        );
        return LEGS.reduce((own, leg) => own.fuse([leg, `${leg}'`], leg), both);
      }),
    );
    super(
      period,
      open.map((own) => own.trace("site", "site'")),
      symmetry !== undefined,
    );
    this.open = open;
  }

  openTensor(at: Position): UniTensor {
    return this.open[indexIn(this.size, at)];
  }

  override [heldValues](): UniTensor[] {
    return [...this.tensors, ...this.open];
  }
}

/** The boundary that joins each leg of the ket with that of the bra. */
export function tracingBoundary(layer: DoubleLayer, tensors: readonly UniTensor[]): Boundary {
  return productBoundary(layer, ({ side, at }) => {
    const bond = tensors[indexIn(layer.size, at)].bond(legOn(side)).flip();
    const labels = ["ket", "bra"];
    return UniTensor.identity({ labels, bond, ...IN_FLOAT64 }).fuse(labels, "inner");
  });
}

/** From a tensor with the legs of the ket and the bra of each site in turn, the matrix with the trace 1. */
export function asDensityMatrix(open: UniTensor): Tensor {
  return scope(() => {
    const axes = [0, 1].flatMap((part) => [...open.labels.keys()].filter((k) => k % 2 === part));
    const dense = open.toDense().permute(axes);
    const matrix = dense.reshape([Math.sqrt(dense.size), -1]);
    return matrix.div(trace(matrix));
  });
}

/**
 * With the square's symmetry, the patch around two neighbours is this half and its mirror image.
 *
 *     upper ── top ──── above
 *     │        │
 *     left ─── site ─── right
 *     │        │
 *     lower ── bottom ─ below
 */
const halfOfBond = new Network({
  tensors: {
    upper: ["a", "b"],
    left: ["c", "left", "a"],
    lower: ["d", "c"],
    top: ["b", "up", "above"],
    bottom: ["below", "down", "d"],
    site: ["ket", "bra", "up", "left", "down", "right"],
  },
  output: ["ket", "bra", "above", "right", "below"],
  order: [[[[["upper", "left"], "lower"], "top"], "site"], "bottom"],
});
const bothHalves = new Network({
  tensors: { first: ["ket", "bra", "a", "b", "c"], second: ["nextKet", "nextBra", "a", "b", "c"] },
});

function areNeighbours(sites: readonly Position[]): boolean {
  const [width, height] = rectangleOf(sites).size;
  return sites.length === 2 && width * height === 2;
}

export function densityMatrixOf(
  layer: DoubleLayer,
  boundary: Boundary,
  sites: readonly Position[],
): Tensor {
  if (layer.isSymmetric && areNeighbours(sites))
    return scope(() => {
      const [[corner], [edge]] = [boundary.corners, boundary.edges];
      const half = halfOfBond.contract({
        upper: corner,
        lower: corner,
        left: edge,
        top: edge,
        bottom: edge,
        site: [layer.open[0], ["site", "site'", ...LEGS]],
      });
      return asDensityMatrix(bothHalves.contract({ first: half, second: half }));
    });
  const insertions = sites.map((at) => ({ at, tensor: layer.openTensor(at) }));
  return scope(() => asDensityMatrix(contractAround(layer, boundary, sites, insertions)));
}

export const traceWith = (density: Tensor, matrix: Tensor): Tensor =>
  sum(density.mul(matrix.permute([1, 0])));

/** The sum of their expectation values. */
export function expectationOf(
  layer: DoubleLayer,
  boundary: Boundary,
  operators: readonly LocalOperator[],
): Tensor {
  return scope(() =>
    operators.reduce(
      (total, { sites, matrix }) =>
        total.add(traceWith(densityMatrixOf(layer, boundary, sites), matrix)),
      zeros([], IN_FLOAT64) as Tensor,
    ),
  );
}
