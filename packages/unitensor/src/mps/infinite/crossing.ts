/** The channels of an infinite environment whose terms cross the bond between two cells. */

import { wrapped } from "../../models/chain.js";
import { disposeAll } from "../../runtime/dispose.js";
import { integersFrom } from "../../runtime/lists.js";
import { cached, memoized } from "../../runtime/memo.js";
import { enlarge } from "../effective/enlarge.js";
import type { Environment } from "../effective/environments.js";
import { boundary, project } from "../effective/environments.js";
import type { JordanTensor } from "../mpo/jordan.js";
import type { End } from "../sectors/basis.js";
import { OPPOSITE } from "../sectors/basis.js";
import type { SiteMatrix } from "../sectors/sites.js";
import { inOrderFrom } from "./transfer.js";

/**
 * For each site before that bond, as seen from `end` and the farthest first: the channels after it that lead to a crossing
 * one. Nothing if channels lead back to themselves.
 */
function findLeading(end: End, tensors: readonly JordanTensor[]): Set<number>[] | undefined {
  const backwards = inOrderFrom(OPPOSITE[end], tensors);
  const most = tensors.reduce((sum, { dims }) => sum + dims.left, 0);
  const sets: Set<number>[] = [];
  for (let leading = new Set(integersFrom(1, tensors[0].dims.left - 2)); leading.size > 0; ) {
    if (sets.length > most) return undefined;
    const { entries, dims } = backwards[sets.length % tensors.length];
    sets.push(leading);
    const after = leading;
    leading = new Set(
      entries.flatMap((entry) =>
        after.has(entry[OPPOSITE[end]]) && entry[end] % (dims[end] - 1) > 0 ? entry[end] : [],
      ),
    );
  }
  return sets.reverse();
}

const known = memoized((_: readonly JordanTensor[]) => new Map<End, Set<number>[] | undefined>());

/** The position of the identity among the channels of an environment from `end`, beside a site. */
const idleChannel = (end: End, { dims }: JordanTensor): number =>
  end === "left" ? 0 : dims.right - 1;

/** The environment from `end` without its finished terms, from only the sites and channels that reach it. Nothing if terms have no end. */
export function crossingEnvironment(
  end: End,
  isometries: readonly SiteMatrix[],
  tensors: readonly JordanTensor[],
): Environment | undefined {
  const sets = cached(known(tensors), end, () => findLeading(end, tensors));
  if (sets === undefined) return undefined;
  const order = inOrderFrom(end, [...tensors.keys()]);
  const siteAt = (k: number): number => order[wrapped(k - sets.length, order.length)];
  return sets.reduce(
    (old, leading, k) => {
      const [isometry, tensor] = [isometries[siteAt(k)], tensors[siteAt(k)]];
      const block = enlarge(old, tensor, isometry.rows.leg);
      const channels = block.channels.map((own, v) =>
        leading.has(v) || v === idleChannel(end, tensors[siteAt(k + 1)]) ? own : undefined,
      );
      const extended = project({ ...block, channels }, isometry);
      disposeAll([block.buffer, old.buffer]);
      return extended;
    },
    boundary(isometries[siteAt(0)], undefined, idleChannel(end, tensors[siteAt(0)])),
  );
}
