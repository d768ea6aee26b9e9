/**
 * Keeps two runs out of one folder. Each leaves an empty file whose name tells who it is, and then
 * looks for those of others, so that no step needs an atomic test of the file system.
 */
import {
  existsSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { hostname } from "node:os";
import { setTimeout as pause } from "node:timers/promises";
import { digestOf } from "../runtime/digest.js";
import { within } from "./paths.js";

const NAME = /^\.unitensor-([0-9a-f]+)-(\d+)-(\d+)-([0-9a-f]*)-(\d+)\.lock$/;
const HEARTBEAT_MILLISECONDS = 1000;
/** A run on another machine counts as ended once it has not touched its file for this long. */
const SILENCE_MILLISECONDS = 30_000;
const ATTEMPTS = 4;

const thisHost = (): string => digestOf(hostname());

/** The MPI job that a process is a rank of. Not every launcher names its jobs, so on one machine its process number counts too. */
export interface Job {
  /** Hexadecimal. */
  readonly name: string;
  readonly launcher: number;
}

export interface Holder {
  readonly file: string;
  /** Its process, if that is on this machine. */
  readonly pid: number | undefined;
  readonly isSameJob: boolean;
}

/** Tells a process from an earlier one with its number, where the system can. Nothing if it has ended. */
function startOf(pid: number): string | undefined {
  try {
    if (process.platform === "linux") {
      const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
      const [state, ...fields] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
      return state === "Z" ? undefined : fields[18];
    }
    process.kill(pid, 0);
    return "0";
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM" ? "0" : undefined;
  }
}

async function hasHeartbeat(file: string, onWait: () => void): Promise<boolean> {
  const touched = (): number | undefined => statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  const first = touched();
  // The clock of the file system may be ahead of ours.
  const end = Math.min(first ?? 0, Date.now()) + SILENCE_MILLISECONDS;
  for (let beats = 0; Date.now() < end && touched() === first; beats++) {
    if (beats === 2) onWait();
    await pause(HEARTBEAT_MILLISECONDS);
  }
  return ![first, undefined].includes(touched());
}

/** Removes the files of runs that have ended. */
async function otherHolder(
  folder: string,
  own: string,
  job: Job | undefined,
  onWait: () => void,
): Promise<Holder | undefined> {
  for (const name of readdirSync(folder).filter((other) => other !== own)) {
    const [, host, pid, start, jobName, launcher] = NAME.exec(name) ?? [];
    if (host === undefined) continue;
    const [file, isHere] = [within(folder, name), host === thisHost()];
    const isSameJob = jobName === job?.name && (!isHere || Number(launcher) === job.launcher);
    if (isHere ? startOf(Number(pid)) === start : await hasHeartbeat(file, onWait))
      return { file, pid: isHere ? Number(pid) : undefined, isSameJob };
    rmSync(file, { force: true });
  }
  return undefined;
}

/** Gives the lock's file, which the caller removes in the end, or else the run that has the folder. */
export async function takeLock(
  folder: string,
  job: Job | undefined,
  onWait: () => void,
): Promise<string | Holder> {
  const own = `.unitensor-${thisHost()}-${process.pid}-${startOf(process.pid) ?? 0}-${job?.name ?? ""}-${job?.launcher ?? 0}.lock`;
  const file = within(folder, own);
  for (let attempt = 1; ; attempt++) {
    writeFileSync(file, "");
    const holder = await otherHolder(folder, own, job, onWait);
    if (holder === undefined && existsSync(file)) return file;
    rmSync(file, { force: true });
    if (holder && attempt >= ATTEMPTS) return holder;
    // Two runs that began at once have seen each other, and part by chance.
    await pause(100 * Math.random());
  }
}

/** Shows other machines that the lock's run is alive, until the returned function is called. */
export function keepAlive(file: string): () => void {
  const timer = setInterval(() => {
    try {
      utimesSync(file, new Date(), new Date());
    } catch {
      // The next write to the folder tells whether the lock is gone.
    }
  }, HEARTBEAT_MILLISECONDS).unref();
  return () => clearInterval(timer);
}
