import { createHash } from "node:crypto";
import { DTypeError, GradientError } from "@unitensor/core-storage";
import {
  type Complex,
  cpu,
  linalg,
  random,
  scope,
  type Tensor,
  tensor,
  vecdot,
} from "@unitensor/core-tensor";
import { takeNumbers } from "../krylov/numbers.js";
import type { Bindings } from "../network/binding.js";
import { Job } from "../network/job.js";
import {
  type ContractAsyncOptions,
  checkAsyncOptions,
  memoOf,
  type Network,
} from "../network/network.js";
import type { Schedule } from "../network/schedule.js";
import { SlicedSum } from "../network/slices.js";
import { Pacer } from "../runtime/pacer.js";
import { type UniTensor, wrap } from "../tensor/unitensor.js";
import { ClusterError } from "./errors.js";
import type { Team } from "./team.js";

const OP = "Cluster.contract";
const DTYPES: readonly string[] = ["float32", "float64", "complex64", "complex128"];
/** Ranks on different processors may round differently. */
const TOLERANCE = 1e-5;

/** The norm of a tensor, and its product with a fixed random vector, which tells apart those of equal norm. */
interface Fingerprint {
  readonly norm: number;
  readonly probe: Complex;
}

/** What a rank tells the others before the work. */
interface Proposal {
  readonly digest: string;
  readonly fingerprints: readonly Fingerprint[];
  /** Only the first rank searches, since a search by the clock is not repeatable. */
  readonly schedule?: Schedule;
}

function checkSummable({ dtype, bound }: Job): void {
  if (!DTYPES.includes(dtype))
    throw new DTypeError(
      "DTYPE_MISMATCH",
      `${OP}: the tensors are ${dtype}, but must be one of ${DTYPES.join(", ")}. Use astype().`,
    );
  if (bound.some(({ data }) => data.requiresGrad))
    throw new GradientError(
      "NOT_DIFFERENTIABLE",
      `${OP}: gradients do not flow between ranks. Use detach(), or Network.contract.`,
    );
}

async function fingerprintOf(data: Tensor, { dtype }: Job): Promise<Fingerprint> {
  const { size, device } = data;
  const [probe] = await takeNumbers(
    scope(() => vecdot(random.normal([size], { seed: 1, dtype, device }), data)),
  );
  return { norm: (await takeNumbers(linalg.norm(data)))[0].re, probe };
}

function areAlike(a: Fingerprint, b: Fingerprint): boolean {
  if (!Number.isFinite(a.norm) || !Number.isFinite(b.norm)) return Object.is(a.norm, b.norm);
  return (
    Math.hypot(a.norm - b.norm, a.probe.re - b.probe.re, a.probe.im - b.probe.im) <=
    TOLERANCE * a.norm
  );
}

async function propose(team: Team, job: Job, options: ContractAsyncOptions): Promise<Proposal> {
  checkSummable(job);
  const fingerprints: Fingerprint[] = [];
  for (const { data } of job.bound) fingerprints.push(await fingerprintOf(data, job));
  const digest = createHash("sha256").update(job.signature).digest("hex");
  if (team.rank > 0) return { digest, fingerprints };
  const schedule = job.schedule(options, team.size);
  job.checkFits(schedule);
  return { digest, fingerprints, schedule };
}

function checkAgreement([first, ...others]: readonly Proposal[]): void {
  const differs = ({ digest, fingerprints }: Proposal): boolean =>
    digest !== first.digest || fingerprints.some((own, i) => !areAlike(own, first.fingerprints[i]));
  if (!others.some(differs)) return;
  throw new ClusterError(
    "RANKS_DISAGREE",
    `${OP}: rank ${1 + others.findIndex(differs)} has another network, or other tensors, than rank 0. Make them from the same files or seeds on every rank.`,
  );
}

export async function contractOn(
  team: Team,
  network: Network,
  tensors: Bindings,
  options: ContractAsyncOptions,
): Promise<UniTensor> {
  let job!: Job;
  let pacer!: Pacer;
  const proposals = await team.shareOutcome(OP, async () => {
    checkAsyncOptions(OP, options);
    pacer = new Pacer(OP, options.signal);
    job = new Job(OP, memoOf(OP, network), tensors);
    await pacer.pause();
    return propose(team, job, options);
  });
  checkAgreement(proposals);
  return team.work(async () => {
    using sum = new SlicedSum(job, job.sized(proposals[0].schedule as Schedule));
    await sum.addAll(pacer, options.onProgress, team.rank, team.size);
    const { labels, structure, data } = sum.result();
    using share = data;
    using onHost = await share.read();
    const values = (onHost.toTypedArray() as Float32Array | Float64Array).slice();
    team.sum(`the sum of ${OP}`, values);
    using total = tensor(values, { shape: [structure.size], dtype: job.dtype, device: cpu });
    return wrap({ labels, structure, data: total.to(job.device) });
  });
}
