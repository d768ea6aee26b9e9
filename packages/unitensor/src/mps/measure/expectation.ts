/** Whole chains between a bra and a ket, with no, one or two MPOs in between. */
import { type Complex, scope, type Tensor } from "@unitensor/core-tensor";
import { scaled, ZERO } from "../../runtime/complex.js";
import type { UniTensor } from "../../tensor/unitensor.js";
import { boundary, type Column, grow, unitTensor } from "../environments.js";
import { Formula } from "../formula.js";

/** The value of a sandwich on the CPU. The edge is rescaled at each site, so that only the result can overflow. */
export function sandwich(columns: readonly Column[]): Complex {
  let edge = boundary("left", columns[0]);
  let logScale = 0;
  for (const column of columns) {
    using used = edge;
    using grown = grow("left", used, column);
    const norm = scope(() => grown.norm().item());
    if (norm === 0) return { ...ZERO };
    // A power of two rounds nothing.
    const exponent = Math.round(Math.log2(norm));
    edge = grown.div(2 ** exponent);
    logScale += exponent;
  }
  using last = edge;
  return scaled(last.complexItem(), 2 ** logScale);
}

const growTwice = new Formula(
  {
    edge: ["a'", "v'", "v", "a"],
    ket: ["a", "s", "b"],
    operator: ["v", "t", "s", "w"],
    adjoint: ["w'", "s'", "t", "v'"],
    bra: ["b'", "s'", "a'"],
  },
  ["b'", "w'", "w", "b"],
);

/** The squared norm of an MPO times a normalised state, on their device. */
export function squaredNormOfImage(
  operators: readonly UniTensor[],
  kets: readonly UniTensor[],
): Tensor {
  const [state, channel] = [kets[0].bond("left"), operators[0].bond("left")];
  using edge = kets.reduce(
    (before, ket, i) => {
      using used = before;
      return scope(() =>
        growTwice.contract({
          edge: used,
          ket,
          operator: operators[i],
          adjoint: operators[i].dagger(),
          bra: ket.dagger(),
        }),
      );
    },
    unitTensor([state, channel, channel.flip(), state.flip()], kets[0]),
  );
  return edge.norm();
}
