/** Keeps the ranks in step, so that a failure or a difference between them is an error and never a hang. */
import { writeSync } from "node:fs";
import { inspect } from "node:util";
import { deserialize, serialize } from "node:v8";
import { LimitError } from "@unitensor/core-storage";
import { ClusterError } from "./errors.js";
import type { Mpi } from "./mpi.js";

interface Message {
  /** What the rank is doing, which must be the same for all. */
  readonly step: string;
  readonly value?: unknown;
  readonly failure?: string;
}

/** Without `mpi`, this process is the only rank. */
export class Team {
  readonly rank: number;
  readonly size: number;
  /** Its name and version. */
  readonly library: string | null;
  readonly #mpi: Mpi | undefined;
  #isBroken = false;

  constructor(mpi?: Mpi) {
    this.rank = mpi?.rank ?? 0;
    this.size = mpi?.size ?? 1;
    this.library = mpi?.version ?? null;
    this.#mpi = mpi;
    // A launcher ends the whole job when a rank leaves without finalizing.
    if (mpi)
      process.on("exit", (code) => {
        if (code !== 0) return;
        try {
          this.share("the end of the program", undefined);
        } catch (error) {
          this.#abort(mpi, error);
        }
        mpi.finalize();
      });
  }

  /** The value of each rank. */
  share<Value>(step: string, value: Value): Value[] {
    return this.#exchange({ step, value }) as Value[];
  }

  /** The same for a value that may fail to come. Then every rank throws, and the team can go on. */
  async shareOutcome<Value>(step: string, make: () => Value | Promise<Value>): Promise<Value[]> {
    let value: Value;
    try {
      value = await make();
    } catch (error) {
      this.#exchange({ step, failure: String(error) });
      throw error;
    }
    return this.share(step, value);
  }

  /** Does this rank's share. If that fails, the job ends at once, since the others might work on for hours. */
  async work<Value>(share: () => Promise<Value>): Promise<Value> {
    try {
      return await share();
    } catch (error) {
      if (this.#mpi) this.#abort(this.#mpi, error);
      throw error;
    }
  }

  /** To another rank, which must receive it. */
  send(to: number, value: unknown): void {
    this.sendBytes(to, serialize(value));
  }

  receive<Value>(from: number): Value {
    return deserialize(this.receiveBytes(from).slice());
  }

  sendBytes(to: number, bytes: Uint8Array): void {
    this.#mpi?.send(to, bytes);
  }

  /** They last until the next message is received. */
  receiveBytes(from: number): Uint8Array<ArrayBuffer> {
    return (this.#mpi as Mpi).receive(from);
  }

  sum(step: string, values: Float32Array | Float64Array): void {
    this.share(step, undefined);
    this.#mpi?.sum(values);
  }

  #exchange(own: Message): unknown[] {
    if (this.#isBroken)
      throw new ClusterError(
        "RANKS_DISAGREE",
        `${own.step}: the ranks are out of step since an earlier error.`,
      );
    const bytes = serialize(own);
    const messages: Message[] = (this.#mpi?.gather(bytes) ?? [bytes]).map((message) =>
      deserialize(message),
    );
    const astray = messages.findIndex(({ step }) => step !== own.step);
    if (astray >= 0) {
      this.#isBroken = true;
      throw new ClusterError(
        "RANKS_DISAGREE",
        `Rank ${this.rank} is at ${own.step}, but rank ${astray} is at ${messages[astray].step}. All ranks must make the same calls on the cluster, in the same order.`,
      );
    }
    const failed = messages.findIndex(({ failure }) => failure !== undefined);
    if (failed >= 0 && own.failure === undefined)
      throw new ClusterError(
        "RANK_FAILED",
        `${own.step}: rank ${failed} failed with ${messages[failed].failure}`,
      );
    return messages.map(({ value }) => value);
  }

  #abort(mpi: Mpi, error: unknown): never {
    const cause = error instanceof LimitError ? error.message : inspect(error);
    writeSync(2, `Rank ${this.rank} failed, and ends the job: ${cause}\n`);
    return mpi.abort();
  }
}
