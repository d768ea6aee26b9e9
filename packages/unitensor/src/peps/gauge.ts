/** At a fixed point, an iteration gives the same boundary in another basis of each bond. This finds the way back. */
import { scope } from "@unitensor/core-tensor";
import { inner, Network, polar, UniTensor } from "../index.js";
import type { Boundary, Tiling } from "./boundary.js";
import { moved } from "./cell.js";
import { IN_FLOAT64, normalised } from "./tensors.js";

const TOLERANCE = 1e-12;
const MAX_TURNS = 2000;

/**
 *            ┌── old ── old
 *     overlap     │
 *            └── bra ── new
 */
const transfer = new Network({
  tensors: { overlap: ["a", "b"], bra: ["new", "inner", "a"], old: ["b", "inner", "old"] },
  output: ["new", "old"],
});
const cornerInGauge = new Network({
  tensors: { first: ["previous", "a"], own: ["a", "b"], last: ["b", "next"] },
  output: ["previous", "next"],
});
const edgeInGauge = new Network({
  tensors: { first: ["previous", "a"], own: ["a", "inner", "b"], last: ["b", "next"] },
  output: ["previous", "inner", "next"],
});

/**
 * For the leg `previous` of each edge, the unitary g from the `new` basis to the `old` one. The edges along one side are an MPS,
 * and the fixed point of the transfer matrix between its two forms is g times a positive matrix.
 */
export function gaugesBetween(tiling: Tiling, old: Boundary, next: Boundary): UniTensor[] {
  return scope(() => {
    const bras = next.edges.map((edge) => edge.dagger());
    const gauges: UniTensor[] = [];
    for (const [first, { side, at }] of tiling.places.entries()) {
      if (gauges[first]) continue;
      const ring = Array.from({ length: tiling.size[side % 2] }, (_, k) =>
        tiling.index(side, moved(at, side + 1, k)),
      );
      const across = (overlap: UniTensor, i: number): UniTensor =>
        transfer.contract({ overlap, bra: bras[i], old: old.edges[i] });
      const bonds = [next.edges[first].bond("previous"), old.edges[first].bond("previous").flip()];
      let overlap: UniTensor = UniTensor.random({
        labels: ["new", "old"],
        bonds,
        seed: 0,
        ...IN_FLOAT64,
      });
      for (let turn = 0, change = Infinity; turn < MAX_TURNS && change > TOLERANCE; turn++) {
        using before = overlap;
        [overlap, change] = scope(() => {
          const image = normalised(ring.reduce(across, before));
          return [
            image,
            image
              .sub(before.scale(inner(before, image)))
              .norm()
              .item(),
          ] as const;
        });
      }
      for (const i of ring) {
        const { isometry } = polar(overlap, { left: ["new"], labels: ["old'"] });
        gauges[i] = isometry.relabel({ "old'": "old" });
        overlap = across(overlap, i);
      }
    }
    return gauges;
  });
}

/** The boundary `next` in the basis, and with the norms and phases, of `old`. */
export function inGaugeOf(
  tiling: Tiling,
  old: Boundary,
  next: Boundary,
  gauges: readonly UniTensor[],
): Boundary {
  const like = (model: UniTensor, own: UniTensor): UniTensor => own.div(inner(model, own));
  return scope(() => {
    const inverses = gauges.map((gauge) => gauge.dagger());
    return {
      corners: tiling.places.map(({ side, at }, i) => {
        const first = inverses[tiling.index(side - 1, moved(at, side))];
        const own = cornerInGauge.contract({ first, own: next.corners[i], last: gauges[i] });
        return like(old.corners[i], own);
      }),
      edges: tiling.places.map(({ side, at }, i) => {
        const last = gauges[tiling.index(side, moved(at, side + 1))];
        const own = edgeInGauge.contract({ first: inverses[i], own: next.edges[i], last });
        return like(old.edges[i], own);
      }),
    };
  });
}
