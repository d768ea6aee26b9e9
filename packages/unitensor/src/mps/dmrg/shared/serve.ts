/** What every rank but the first does in a shared DMRG run. */

import { cpu } from "@unitensor/core-tensor";
import { type MemoryBudget, Workspace } from "@unitensor/core-tensor/blocks";
import { sites } from "../../../models/chain.js";
import {
  type Assignment,
  type Command,
  type Ranks,
  receiveMatrices,
  sendMatrices,
} from "./messages.js";
import { Segment } from "./segment.js";

async function segmentOf(
  ranks: Ranks,
  workspace: Workspace,
  assignment: Assignment,
): Promise<Segment> {
  const { site, length, conserve, nMax } = assignment.chain;
  const chain = sites(site, length, { conserve, nMax });
  const own = assignment.operators
    .slice(1)
    .map((_, i) => receiveMatrices(ranks, 0, workspace, chain.bond(assignment.first + i)).site);
  return await Segment.of(ranks, assignment, chain, own);
}

/** Follows the commands of the first rank, for any number of runs, until that calls `dismiss`. */
export function serve(ranks: Ranks, budget: MemoryBudget | undefined): Promise<void> {
  return ranks.work(async () => {
    let [workspace, segment]: [Workspace?, Segment?] = [];
    for (;;) {
      const command = ranks.receive<Command>(0);
      if (command.kind === "end") return workspace?.dispose();
      if (command.kind === "begin") {
        workspace?.dispose();
        workspace = new Workspace({ device: cpu, dtype: command.assignment.dtype, budget });
        segment = await segmentOf(ranks, workspace, command.assignment);
        ranks.send(0, await segment.report());
        continue;
      }
      const own = segment as Segment;
      if ("settings" in command)
        ranks.send(0, await own.report(await own.sweep(command.how, command.settings)));
      else
        for (const site of await own.sites()) {
          using _sent = site;
          await sendMatrices(ranks, 0, site.workspace, { site });
        }
    }
  });
}

export function dismiss(ranks: Ranks): void {
  for (let rank = 1; rank < ranks.size; rank++) ranks.send(rank, { kind: "end" } satisfies Command);
}
