/**
 * A round of iDMRG goes on from the chain that the last one has grown, which the unit cell alone does not give back. So the
 * state of a checkpoint carries a snapshot of that chain.
 */

import { cpu } from "@unitensor/core-tensor";
import { disposeAll } from "../../runtime/dispose.js";
import type { SiteMatrix } from "../sectors/sites.js";
import { ResidentState, workspaceFor } from "../sectors/sites.js";
import type { MatrixRecord, Snapshot } from "../sectors/snapshot.js";
import { readSnapshot, takeSnapshot } from "../sectors/snapshot.js";
import { tensorsOf } from "../site-tensors.js";
import { copiedTo, readCell } from "./cell.js";
import { InfiniteMps } from "./mps.js";
import type { IdmrgWindow, WindowRecord } from "./window.js";

/** Files in use depend on these keys. */
interface Layout {
  readonly window: WindowRecord;
  /** The Schmidt values and the sites of the run's start, while a longer cell may still begin from that. */
  readonly first?: readonly MatrixRecord[];
}

/** By the list of Schmidt values, which the copies of a state share. */
export const snapshots = new WeakMap<readonly number[], Snapshot>();

export async function attachChain(
  op: string,
  state: InfiniteMps,
  window: IdmrgWindow,
  first: InfiniteMps | undefined,
): Promise<void> {
  using host = workspaceFor(op, cpu, [window.workspace.dtype]);
  const cell = first && copiedTo(window.workspace, await first.cellIn(host, first.length));
  const snapshot = await takeSnapshot<Layout>(window.workspace, (recordOf) => ({
    window: window.record(recordOf),
    first: cell && [cell.schmidt, ...cell.state.sites].map(recordOf),
  }));
  disposeAll([cell?.state, cell?.schmidt]);
  snapshots.set(state.schmidtValues, snapshot);
}

/** Nothing if the state carries no chain. */
export async function restoreChain(
  op: string,
  state: InfiniteMps,
  window: IdmrgWindow,
): Promise<{ first?: InfiniteMps } | undefined> {
  const snapshot = snapshots.get(state.schmidtValues) as Snapshot<Layout> | undefined;
  if (snapshot === undefined) return undefined;
  const [{ layout }, bonds] = [snapshot, tensorsOf(state).map((tensor) => tensor.bond("site"))];
  const [schmidt, ...sites] = readSnapshot(window.workspace, snapshot, (read) => {
    window.restore(layout.window, read, bonds);
    return (layout.first ?? []).map((record, k) => read(record, bonds[Math.max(0, k - 1)]));
  });
  if (schmidt === undefined) return {};
  using host = workspaceFor(op, cpu, [window.workspace.dtype]);
  const cell = await readCell(host, { schmidt, state: new ResidentState(sites as SiteMatrix[]) });
  return { first: InfiniteMps.fromCell(op, state.chain.resized(sites.length), cell) };
}
