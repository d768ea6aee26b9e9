/**
 * The start of CTMRG for one layer, by belief propagation. Its messages agree on one state of an ordered phase, in any gauge
 * of the tensors. Fixed vectors may favour another state on each side, and leave a domain wall or a sum of states.
 */
import { scope, tensor } from "@unitensor/core-tensor";
import { contract, inner, UniTensor } from "../index.js";
import { type Boundary, type Place, productBoundary, type Tiling } from "./boundary.js";
import { legOn, moved } from "./cell.js";
import { IN_FLOAT64, normalised, release } from "./tensors.js";

const [MAX_SWEEPS, TOLERANCE] = [60, 1e-3];
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** Uneven and different at each place, so that it has no symmetry but that of the charges. */
function firstMessage(tiling: Tiling, { side, at }: Place, i: number): UniTensor {
  const leg = tiling.tensor(at).bond(legOn(side)).flip();
  const weights = Array.from({ length: leg.dim }, (_, k) =>
    leg.chargeAt(k).some(Boolean) ? 0 : (k + 2) ** -(1 + ((i * GOLDEN) % 1)),
  );
  return normalised(
    UniTensor.from(tensor(weights, IN_FLOAT64), { labels: ["inner"], bonds: [leg] }),
  );
}

/** What the neighbour on a side passes on from its three other sides. Half of the old message stays, which damps oscillations. */
function nextMessage(
  tiling: Tiling,
  messages: readonly UniTensor[],
  { side, at }: Place,
): UniTensor {
  const [from, old] = [moved(at, side), messages[tiling.index(side, at)]];
  const passed = [side - 1, side, side + 1]
    .reduce(
      (own, other) =>
        contract(own, messages[tiling.index(other, from)].relabel({ inner: legOn(other) })),
      tiling.tensor(from),
    )
    .relabel({ [legOn(side + 2)]: "inner" });
  const overlap = inner(passed, old);
  const { re, im } = overlap.complexItem();
  const size = Math.hypot(re, im) * passed.norm().item();
  return size > 0 ? normalised(passed.scale(overlap).div(size).add(old)) : old.detach();
}

export function beliefBoundary(tiling: Tiling): Boundary {
  const { places } = tiling;
  const messages = scope(() => places.map((place, i) => firstMessage(tiling, place, i)));
  for (let sweep = 0, change = Infinity; sweep < MAX_SWEEPS && change > TOLERANCE; sweep++) {
    change = 0;
    for (const [i, place] of places.entries()) {
      using old = messages[i];
      messages[i] = scope(() => nextMessage(tiling, messages, place));
      change = Math.max(
        change,
        scope(() => messages[i].sub(old).norm().item()),
      );
    }
  }
  const boundary = productBoundary(tiling, ({ side, at }) => messages[tiling.index(side, at)]);
  release(messages);
  return boundary;
}
