/** The channels of an infinite environment whose terms cross the bond between two cells. */

import { ruleOf } from "@unitensor/core-storage";
import type { WorkBuffer } from "@unitensor/core-tensor/blocks";
import { wrapped } from "../../models/chain.js";
import { integersFrom } from "../../runtime/lists.js";
import { cached, memoized } from "../../runtime/memo.js";
import type { Pacer } from "../../runtime/pacer.js";
import { matrixOperator } from "../effective/block-operator.js";
import { enlarge } from "../effective/enlarge.js";
import type { Environment } from "../effective/environments.js";
import { boundary, project } from "../effective/environments.js";
import type { JordanTensor } from "../mpo/jordan.js";
import type { End } from "../sectors/basis.js";
import { OPPOSITE } from "../sectors/basis.js";
import { SectorMatrix } from "../sectors/matrix.js";
import type { SiteMatrix } from "../sectors/sites.js";
import type { CellOperator } from "./mpo.js";
import { inOrderFrom } from "./transfer.js";
import { geometricSum } from "./transfer-solvers.js";
import { distanceOf } from "./uniform.js";

/** Where one cell adds a smaller share of the missing terms, GMRES is faster than more cells. */
const SLOW_SHARE = 0.3;
/** In epsilons: a change of an environment that is rounding error. */
const ROUNDING = 16;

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

/** The positions of the identity and of the finished terms among the channels of an environment from `end`, beyond a site. */
export function outerChannels(
  end: End,
  { dims }: JordanTensor,
): { idle: number; finished: number } {
  return end === "left"
    ? { idle: 0, finished: dims.right - 1 }
    : { idle: dims.left - 1, finished: 0 };
}

/** The environment from `end` of no terms, on the bond before a site. */
function beforeSite(end: End, isometry: SiteMatrix, tensor: JordanTensor): Environment {
  return boundary(isometry, undefined, outerChannels(OPPOSITE[end], tensor).finished);
}

/** The `wanted` channels of an environment beyond one more site. */
function beyondSite(
  old: Environment,
  isometry: SiteMatrix,
  tensor: JordanTensor,
  wanted: (channel: number) => boolean,
): Environment {
  const { leg } = isometry.rows;
  const block = enlarge(old, tensor, leg, leg, wanted);
  using _enlarged = block.buffer;
  return project(block, isometry);
}

/** From only the sites and channels that reach the bond. Nothing if terms have no end. */
function directCrossing(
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
      using _passed = old.buffer;
      const [isometry, tensor] = [isometries[siteAt(k)], tensors[siteAt(k)]];
      const { idle } = outerChannels(end, tensor);
      return beyondSite(old, isometry, tensor, (v) => v === idle || leading.has(v));
    },
    beforeSite(end, isometries[siteAt(0)], tensors[siteAt(0)]),
  );
}

/** The terms that have no end, in one unit cell. */
class EndlessTerms {
  readonly #end: End;
  readonly #sites: readonly (readonly [SiteMatrix, JordanTensor])[];

  constructor(end: End, isometries: readonly SiteMatrix[], tensors: readonly JordanTensor[]) {
    this.#end = end;
    this.#sites = inOrderFrom(
      end,
      isometries.map((own, i) => [own, tensors[i]] as const),
    );
  }

  none(): Environment {
    return beforeSite(this.#end, ...this.#sites[0]);
  }

  /** The environment one cell further on. */
  after(start: Environment): Environment {
    return this.#sites.reduce((old, [isometry, tensor], k) => {
      using _passed = k > 0 ? old.buffer : undefined;
      const { finished } = outerChannels(this.#end, tensor);
      return beyondSite(old, isometry, tensor, (v) => v !== finished);
    }, start);
  }

  /** The limit of many cells, by GMRES, from an environment and the `next`, which lie alike in memory. */
  async limit(
    open: Environment,
    next: Environment,
    how: { tolerance: number; pacer: Pacer },
  ): Promise<Environment> {
    const {
      workspace,
      buffer: { length },
    } = open;
    // Without the identity no term begins, and a cell acts linearly.
    const heldIn = (buffer: WorkBuffer, keepsIdentity: boolean): Environment => ({
      ...open,
      buffer,
      channels: open.channels.map((own) =>
        own?.matrix
          ? matrixOperator(new SectorMatrix(own.matrix, buffer, own.matrix.flat.offset))
          : keepsIdentity
            ? own
            : undefined,
      ),
    });
    const apply = (vector: WorkBuffer, image: WorkBuffer): void => {
      const { channels, buffer } = this.after(heldIn(vector, false));
      workspace.run((tasks) => {
        tasks.next(image.view(0, 1, length));
        for (const [v, own] of channels.entries()) {
          const [source, place] = [own?.matrix?.flat, open.channels[v]?.matrix?.flat];
          if (source && place) tasks.add(image.view(place.offset, 1, place.columns), source);
        }
      });
      buffer.dispose();
    };
    using change = workspace.combine([
      [next.buffer, 1],
      [open.buffer, -1],
    ]);
    using rest = await geometricSum(
      { layout: open, length, apply },
      change,
      workspace.combine([[change, 1]]),
      how,
    );
    return heldIn(
      workspace.combine([
        [open.buffer, 1],
        [rest, 1],
      ]),
      true,
    );
  }
}

const countChannels = ({ channels }: Environment): number => channels.filter(Boolean).length;

/** The environment from `end` without its finished terms, to all digits. It passes through as many sites as the terms reach. */
export function crossingEnvironmentSync(
  end: End,
  isometries: readonly SiteMatrix[],
  { tensors, reach }: CellOperator,
): Environment {
  const direct = directCrossing(end, isometries, tensors);
  if (direct) return direct;
  const terms = new EndlessTerms(end, isometries, tensors);
  let open = terms.none();
  for (let sites = 1; sites < reach; sites += tensors.length) {
    using _passed = open.buffer;
    open = terms.after(open);
  }
  return open;
}

/** The same within a `tolerance` on its norm, at a cost that does not grow with the reach. It takes over a `guess`. */
export async function crossingEnvironment(
  end: End,
  isometries: readonly SiteMatrix[],
  { tensors, reach }: CellOperator,
  { tolerance, pacer, guess }: { tolerance: number; pacer: Pacer; guess?: Environment },
): Promise<Environment> {
  const direct = directCrossing(end, isometries, tensors);
  if (direct) {
    guess?.buffer.dispose();
    return direct;
  }
  const [terms, { workspace }] = [new EndlessTerms(end, isometries, tensors), isometries[0]];
  const { epsilon } = ruleOf(workspace.dtype);
  // The share of what is still missing that one cell adds.
  const share = 1 - Number.EPSILON ** (tensors.length / reach);
  let [open, maySolve] = [guess ?? terms.none(), share < SLOW_SHARE];
  for (let sites = 1 + tensors.length; ; sites += tensors.length) {
    await pacer.pause();
    const old = open;
    using _passed = old.buffer;
    open = terms.after(old);
    if (sites >= reach) return open;
    const change =
      countChannels(open) === countChannels(old) ? await distanceOf(open, old) : Infinity;
    const norm = Math.sqrt((await workspace.inner(open.buffer)).re);
    const allowed = Math.max(share * tolerance, ROUNDING * epsilon * norm);
    if (change <= allowed) return open;
    if (!maySolve || change === Infinity) continue;
    // The next cell checks the solution, and more cells mend what it lacks.
    using _next = open.buffer;
    [open, maySolve] = [await terms.limit(old, open, { tolerance: allowed / 2, pacer }), false];
  }
}
