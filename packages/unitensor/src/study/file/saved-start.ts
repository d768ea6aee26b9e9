/** `state: { file }`, with which a model starts from a saved state. */

import { isRecord } from "@unitensor/core-storage/validation";
import { type Chain, checkSameChain } from "../../models/chain.js";
import type { SiteState } from "../../models/site-state.js";
import { InfiniteMps } from "../../mps/infinite/mps.js";
import type { Mps } from "../../mps/mps.js";
import { evenProduct, sectorOfCharge } from "../../mps/states/sector.js";
import { leastCommonMultiple } from "../../runtime/lists.js";
import { cached, memoized } from "../../runtime/memo.js";
import { InputError } from "../errors.js";
import type { Source } from "./source.js";
import { checkAgreement, type StartKeys } from "./start.js";

const OP = "model";

export interface SavedStart {
  /** On the CPU. */
  readonly state: Mps | InfiniteMps;
  /** By which a run folder knows it. */
  readonly checksum?: string;
}

/** The path that a model names as its start, if it does. */
export function savedStartPath(source: Source): string | undefined {
  const entries = isRecord(source.value) ? [source.at("state")].flat() : [];
  return entries
    .map((entry) => isRecord(entry) && entry.file)
    .find((file) => typeof file === "string");
}

/** The saved state with only the quantities of the model. A finite one is normalised, and an infinite one gets a multiple of the model's unit cell. */
function fitted({ state }: SavedStart, chain: Chain, isInfinite: boolean): Mps | InfiniteMps {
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
  const repeated = reduced.repeated(
    leastCommonMultiple(reduced.length, chain.length) / reduced.length,
  );
  checkSameChain(OP, repeated.chain, chain.resized(repeated.length), names);
  return repeated;
}

/** A product state with the quantum numbers of a finite state, from which excited states start. An infinite chain seeks no excited states, so any will do there. */
function productLike(state: Mps | InfiniteMps, chain: Chain): SiteState[] {
  if (state instanceof InfiniteMps)
    return Array.from({ length: chain.length }, (_, i) => chain.site(i).states[0]);
  return evenProduct(OP, chain, sectorOfCharge(OP, chain, state.charge), "finite");
}

/** The points of a scan that have the same sites share what `fitted` gives. */
const fitsOf = memoized((_: SavedStart) => new Map<string, Mps | InfiniteMps>());

/** The saved state that the model starts from, with a product state in its sector, unless there is a mistake. */
export function savedStartOf(
  source: Source,
  chain: Chain,
  { state = [], sector, infinite = false }: StartKeys,
  given: SavedStart | undefined,
): { saved: SavedStart; state: SiteState[] } | undefined {
  if (state.length > 1)
    return source.complain(["state"], "a file stands for all sites. Remove the other entries.");
  if (source.at("peps"))
    return source.complain(
      ["state"],
      "peps starts from a product state. To go on from a result, use --resume.",
    );
  if (infinite && sector)
    return source.complain(["sector"], "the saved state fixes the densities. Remove sector.");
  if (given === undefined)
    return source.complain(
      ["state"],
      "only unitensor run reads a state from a file. In a program, give readModel that state as its option start.",
    );
  const start = source.attempt(["state"], () => {
    const key = JSON.stringify([chain.description, chain.length, infinite]);
    const own = cached(fitsOf(given), key, () => fitted(given, chain, infinite));
    return { saved: { ...given, state: own }, state: productLike(own, chain) };
  });
  if (start && sector)
    source.attempt(["sector"], () => checkAgreement(source, chain, start.state, sector));
  return start;
}
