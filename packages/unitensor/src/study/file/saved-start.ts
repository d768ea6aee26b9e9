/** `state: { file }`, with which a model starts from a saved state. */
import { isRecord } from "@unitensor/core-storage/validation";
import { type Chain, checkSameChain } from "../../models/chain.js";
import type { SiteState } from "../../models/site-state.js";
import { InfiniteMps } from "../../mps/infinite/mps.js";
import type { Mps } from "../../mps/mps.js";
import { evenProduct, unitOf } from "../../mps/states/sector.js";
import { InputError } from "../errors.js";
import type { Source } from "./source.js";

const OP = "model";

export interface SavedStart {
  /** On the CPU. */
  readonly state: Mps | InfiniteMps;
  /** By which a run folder knows it. */
  readonly checksum?: string;
}

/** The path that a model names as its start, if it does. */
export function savedStartPath(source: Source): string | undefined {
  const [first] = isRecord(source.value) ? [source.at("state")].flat() : [];
  return isRecord(first) && typeof first.file === "string" ? first.file : undefined;
}

/** The saved state with only the quantities of the model. A finite one is normalised, and an infinite one gets a multiple of the model's unit cell. */
export function fitted(
  { state }: SavedStart,
  chain: Chain,
  isInfinite: boolean,
): Mps | InfiniteMps {
  if (state instanceof InfiniteMps !== isInfinite)
    throw new InputError(
      `the saved state is ${isInfinite ? "finite" : "infinite"}, but the model is not. ${isInfinite ? "Remove" : "Add"} infinite: true, or choose another start.`,
    );
  const isSame = String(state.chain.conserve) === String(chain.conserve);
  const reduced = isSame ? state : state.conserving(chain.conserve);
  const names = ["the saved state", "the model"] as const;
  if (!(reduced instanceof InfiniteMps)) {
    checkSameChain(OP, reduced.chain, chain, names);
    return reduced.normalized();
  }
  let copies = 1;
  while ((copies * reduced.length) % chain.length > 0) copies++;
  const repeated = reduced.repeated(copies);
  checkSameChain(OP, repeated.chain, chain.resized(repeated.length), names);
  return repeated;
}

/** A product state with the quantum numbers of a finite state, from which excited states start. An infinite chain seeks no excited states, so any will do there. */
export function productLike(state: Mps | InfiniteMps, chain: Chain): SiteState[] {
  if (state instanceof InfiniteMps)
    return Array.from({ length: chain.length }, (_, i) => chain.site(i).states[0]);
  const totals = chain.conserve.map((name, k) => [name, state.charge[k] * unitOf(OP, chain, k)]);
  return evenProduct(OP, chain, Object.fromEntries(totals), "finite");
}
