/** What passes between the queue and the thread that holds the device. Buffers and pipelines are numbers. */

export type Command =
  | readonly ["create", buffer: number, bytes: number]
  | readonly ["destroy", buffer: number]
  | readonly ["clear", buffer: number, bytes: number]
  | readonly ["write", buffer: number, data: ArrayBuffer]
  | readonly ["copy", source: number, from: number, target: number, to: number, bytes: number]
  | readonly ["compile", pipeline: number, code: string, sources: number, targets: number]
  | readonly [
      "dispatch",
      pipeline: number,
      buffers: readonly number[],
      argsAt: number,
      argsBytes: number,
      groups: number,
    ];

/** The buffer that holds the `data` of the current batch. */
export const BATCH_BUFFER = 0;
export const BATCH_BYTES: number = 2 ** 18;

/** One submission. */
export interface Batch {
  readonly commands: readonly Command[];
  /** The arguments of its dispatches, and its small uploads. */
  readonly data: ArrayBuffer;
}

export interface Fault {
  readonly kind: "memory" | "refused" | "lost";
  readonly message: string;
}

/** The bytes of a read, or the first fault of any work since the read before it. */
export type Outcome = ArrayBuffer | Fault;

export interface Adapter {
  readonly name: string;
  readonly software: boolean;
  /** The most that one kernel can bind. */
  readonly maxBufferBytes: number;
}

/** A way to a device. Outcomes arrive in the order of the reads. */
export interface Link {
  readonly adapter: Adapter;
  submit(batch: Batch): void;
  read(buffer: number, bytes: number, receive: (outcome: Outcome) => void): void;
  /** Where a thread may block: returns once every outcome has been received. */
  awaitReads?(): void;
  /** Where a thread may block: returns once the device has done all its work. */
  awaitIdle?(): void;
}

/** Rejects with `NO_ADAPTER` if there is no device to be had. */
export type Connect = (onLoss: (fault: Fault) => void) => Promise<Link>;
