/**
 * Contractions and independent jobs, spread over the ranks of an MPI job. For Node only.
 *
 * @module
 */

import { checkNoOptions } from "@unitensor/core-storage/validation";
import { ArgumentError } from "@unitensor/core-tensor";
import type { Bindings } from "../network/binding.js";
import type { ContractAsyncOptions, Network } from "../network/network.js";
import type { UniTensor } from "../tensor/unitensor.js";
import { contractOn } from "./contract.js";
import { joinTeam } from "./join.js";
import { mapOn } from "./map.js";

export { ClusterError } from "./errors.js";

/** The processes that a launcher started. All make the same calls on it, one at a time. */
export interface Cluster {
  /** From 0 to `size - 1`. */
  readonly rank: number;
  readonly size: number;
  /** The MPI library's name and version, or null for a single rank, which needs none. */
  readonly library: string | null;
  /**
   * Contracts a network, whose slices the ranks share out. All pass the same tensors, and get the
   * whole result. `maxBytes` and `onProgress` are for each rank.
   */
  contract(network: Network, tensors: Bindings, options?: ContractAsyncOptions): Promise<UniTensor>;
  /** Deals the items out to the ranks in turn. All get every result, which must be plain data. */
  map<Item, Result>(
    items: readonly Item[],
    compute: (item: Item, index: number) => Result | Promise<Result>,
  ): Promise<Result[]>;
}

function start(): Cluster {
  const team = joinTeam();
  let isBusy = false;
  const alone = async <Result>(op: string, call: () => Promise<Result>): Promise<Result> => {
    if (isBusy)
      throw new ArgumentError(
        "INVALID_ARGUMENT",
        `${op}: another call on the cluster is under way. Await each before the next, and make none within map.`,
      );
    isBusy = true;
    try {
      return await call();
    } finally {
      isBusy = false;
    }
  };
  return Object.freeze<Cluster>({
    rank: team.rank,
    size: team.size,
    library: team.library,
    contract: (network, tensors, options = {}) =>
      alone("Cluster.contract", () => contractOn(team, network, tensors, options)),
    map: (items, compute) => alone("Cluster.map", () => mapOn(team, items, compute)),
  });
}

let joined: Cluster | undefined;

/**
 * Joins the job that `mpirun` or `srun` started. Without a launcher, the cluster has one rank.
 *
 * @throws {ClusterError} If no MPI library loads, or it does not belong to the launcher.
 */
export function joinCluster(): Cluster {
  checkNoOptions("joinCluster", arguments);
  joined ??= start();
  return joined;
}
