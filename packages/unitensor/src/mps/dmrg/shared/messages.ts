/** What the ranks of one DMRG run send each other. */
import { type FloatDType, ruleOf } from "@unitensor/core-storage";
import type { Workspace } from "@unitensor/core-tensor/blocks";
import type { ChainDescription } from "../../../models/chain.js";
import type { Bond } from "../../../structure/bond.js";
import {
  type EnvironmentRecord,
  readEnvironment,
  recordEnvironment,
} from "../../effective/environment-record.js";
import type { Environment } from "../../effective/environments.js";
import type { JordanTensor } from "../../mpo/jordan.js";
import type { End } from "../../sectors/basis.js";
import type { SiteMatrix } from "../../sectors/sites.js";
import { type MatrixRecord, readSnapshot, takeSnapshot } from "../../sectors/snapshot.js";
import type { EigensolverBudget } from "../lowest.js";
import type { SweepStats } from "../sweep.js";
import type { SweepSettings } from "../update.js";

/** The processes of a job, which pass plain data. Each call waits for its partner. */
export interface Ranks {
  readonly rank: number;
  readonly size: number;
  send(to: number, value: unknown): void;
  receive<Value>(from: number): Value;
  sendBytes(to: number, bytes: Uint8Array): void;
  /** They last until the next message is received. */
  receiveBytes(from: number): Uint8Array<ArrayBuffer>;
  /** If that fails, the job ends, since the others would wait for good. */
  work<Value>(share: () => Promise<Value>): Promise<Value>;
}

/** The sites of one rank, from `first` on. The lists begin with the site before those, if there is one. */
export interface Assignment {
  /** The ranks that have sites. */
  readonly count: number;
  readonly first: number;
  readonly chain: ChainDescription & { readonly length: number };
  readonly dtype: FloatDType;
  readonly operators: readonly Pick<JordanTensor, "entries" | "dims" | "spins">[];
  readonly fullDims: readonly number[];
}

export type PlainSettings = Omit<SweepSettings, "budget"> & {
  readonly budget: Omit<EigensolverBudget, "pacer">;
};

export interface SweepKind {
  /** Each segment has a centre of its own, or one centre passes through all in turn. If staggered, they sweep at once behind such a pass. */
  readonly order: "atOnce" | "inTurn" | "staggered";
  /** Whether the way there only truncates. */
  readonly shrinks: boolean;
}

/** From the first rank to another. */
export type Command =
  | { readonly kind: "begin"; readonly assignment: Assignment }
  | { readonly kind: "sweep"; readonly how: SweepKind; readonly settings: PlainSettings }
  | { readonly kind: "gather" | "end" };

/** How a segment stands after a command. */
export interface Report {
  /** What has changed from its left boundary on since the last meeting there. The sum over all ranks is the energy, to first order in those changes. */
  readonly energy: number;
  readonly maxDim: number;
  readonly stats: SweepStats;
}

interface Layout {
  readonly site?: MatrixRecord;
  readonly environment?: EnvironmentRecord & { readonly end: End };
}

interface Matrices {
  readonly site?: SiteMatrix;
  readonly environment?: Environment;
}

export async function sendMatrices(
  ranks: Ranks,
  to: number,
  workspace: Workspace,
  { site, environment }: Matrices,
): Promise<void> {
  const { layout, numbers } = await takeSnapshot<Layout>(workspace, (recordOf) => ({
    site: site && recordOf(site),
    environment: environment && {
      end: environment.end,
      ...recordEnvironment(environment, recordOf),
    },
  }));
  ranks.send(to, layout);
  ranks.sendBytes(to, new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength));
}

/** `bond` is that of the site. The caller knows which parts the message has. */
export function receiveMatrices(
  ranks: Ranks,
  from: number,
  workspace: Workspace,
  bond: Bond,
): Required<Matrices> {
  const layout = ranks.receive<Layout>(from);
  const { site, environment } = layout;
  const { buffer, length } = ranks.receiveBytes(from);
  const Numbers = ruleOf(workspace.dtype).epsilon > Number.EPSILON ? Float32Array : Float64Array;
  const numbers = new Numbers(buffer, 0, length / Numbers.BYTES_PER_ELEMENT);
  return readSnapshot(workspace, { layout, numbers }, (read) => ({
    site: site && read(site, bond),
    environment:
      environment && readEnvironment(workspace, environment.end, environment, read, bond),
  })) as Required<Matrices>;
}
