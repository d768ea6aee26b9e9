/** The synchronous face of a device: buffers, dispatches and reads, and what a fault spoils. */
import { account, startClock } from "@unitensor/core-storage/backend";
import { errorOf, tooLarge } from "../errors.js";
import {
  type Adapter,
  BATCH_BUFFER,
  BATCH_BYTES,
  type Fault,
  type Link,
  type Outcome,
} from "../link/protocol.js";
import { Batcher } from "./batcher.js";
import { Pool, sizeClassOf } from "./pool.js";

/** Smaller uploads travel with a batch, and so do not end it. */
const MAX_BATCHED_UPLOAD = BATCH_BYTES / 8;

/** The work between two reads. A device does not say which command failed, so a fault spoils it all. */
interface Period {
  fault?: Fault;
}

interface Memory {
  readonly id: number;
  readonly size: number;
  readonly created: Period;
}

/** Memory on the device, for one use. */
export interface Buffer extends Disposable {
  readonly memory: Memory;
  written: Period;
}

export interface Pipeline {
  readonly code: string;
  readonly sources: number;
  readonly targets: number;
}

const inWholeWords = (bytes: number): number => 4 * Math.ceil(bytes / 4);

export class Queue {
  readonly adapter: Adapter;
  readonly canBlock: boolean;
  /** Of the buffers that are in use. */
  usedBytes = 0;
  loss: Fault | undefined;
  readonly #link: Link;
  readonly #batcher: Batcher;
  readonly #pool = new Pool<Memory>((memory) => this.#destroy(memory));
  readonly #pipelines = new Map<Pipeline, number>();
  #lastId = BATCH_BUFFER;
  #current: Period = {};
  /** The periods whose reads are under way, oldest first. */
  readonly #unconfirmed: Period[] = [];

  constructor(link: Link) {
    this.#link = link;
    this.#batcher = new Batcher(link);
    this.adapter = link.adapter;
    this.canBlock = link.awaitReads !== undefined;
  }

  get pooledBytes(): number {
    return this.#pool.bytes;
  }

  allocate(bytes: number, zeroed = false): Buffer {
    const { maxBufferBytes } = this.adapter;
    if (bytes > maxBufferBytes) throw tooLarge(bytes, maxBufferBytes);
    this.#admit([]);
    const size = Math.min(sizeClassOf(bytes), maxBufferBytes);
    const pooled = this.#pool.take(size);
    const memory = pooled ?? { id: ++this.#lastId, size, created: this.#current };
    if (!pooled) this.#batcher.push(["create", memory.id, size]);
    else if (zeroed) this.#batcher.push(["clear", memory.id, inWholeWords(bytes)]);
    this.usedBytes += size;
    return { memory, written: this.#current, [Symbol.dispose]: () => this.#release(memory) };
  }

  /** Replaces all that matters of a buffer. */
  write(buffer: Buffer, bytes: Uint8Array): void {
    this.#admit([]);
    const began = startClock();
    const [{ id }, size] = [buffer.memory, inWholeWords(bytes.length)];
    buffer.written = this.#current;
    if (size > MAX_BATCHED_UPLOAD) {
      const copy = new Uint8Array(size);
      copy.set(bytes);
      this.#batcher.push(["write", id, copy.buffer], size);
    } else if (size > 0) {
      this.#batcher.pushWith(bytes, (offset) => ["copy", BATCH_BUFFER, offset, id, 0, size]);
    }
    if (began !== undefined) account("upload", began, 0, bytes.length);
  }

  /** Between two different buffers, in whole words. */
  copy(source: Buffer, from: number, target: Buffer, to: number, bytes: number): void {
    this.#admit([source, target]);
    target.written = this.#current;
    this.#batcher.push(["copy", source.memory.id, from, target.memory.id, to, bytes]);
  }

  /** `buffers` are the sources and then the targets, and none is both. `load` is its share of the work that one submission may have. */
  dispatch(
    pipeline: Pipeline,
    buffers: readonly Buffer[],
    args: Int32Array,
    groups: number,
    load = 0,
  ): void {
    this.#admit(buffers);
    this.#batcher.makeRoomFor(load);
    const began = startClock();
    const id = this.#pipelines.get(pipeline) ?? this.#compile(pipeline);
    for (const target of buffers.slice(pipeline.sources)) target.written = this.#current;
    const ids = buffers.map(({ memory }) => memory.id);
    this.#batcher.pushWith(new Uint8Array(args.buffer), (offset) => [
      "dispatch",
      id,
      ids,
      offset,
      args.byteLength,
      groups,
    ]);
    if (began !== undefined) account("dispatch", began, 0, 0);
  }

  /** At least the first `bytes` bytes. */
  async read(buffer: Buffer, bytes: number): Promise<ArrayBuffer> {
    return dataOf(await new Promise((resolve) => this.#startRead(buffer, bytes, resolve)));
  }

  readSync(buffer: Buffer, bytes: number): ArrayBuffer {
    let outcome!: Outcome;
    this.#startRead(buffer, bytes, (received) => {
      outcome = received;
    });
    this.#link.awaitReads?.();
    return dataOf(outcome);
  }

  #startRead(buffer: Buffer, bytes: number, receive: (outcome: Outcome) => void): void {
    this.#admit([buffer]);
    const began = startClock();
    this.#endPeriod(buffer.memory.id, bytes, (outcome) => {
      if (began !== undefined) account("download", began, 0, bytes);
      receive(outcome);
    });
  }

  #endPeriod(buffer: number, bytes: number, receive: (outcome: Outcome) => void): void {
    const period = this.#current;
    this.#batcher.flush();
    this.#unconfirmed.push(period);
    this.#current = {};
    this.#link.read(buffer, Math.max(4, inWholeWords(bytes)), (outcome) => {
      if ("kind" in outcome && period.fault === undefined) this.#spoil(outcome);
      this.#unconfirmed.shift();
      receive(period.fault ?? outcome);
    });
  }

  /** Work that was queued before the fault was known may have built on its results. */
  #spoil(fault: Fault): void {
    for (const period of [...this.#unconfirmed, this.#current]) period.fault ??= fault;
    this.#pool.trim(0);
    if (fault.kind === "lost") this.loss ??= fault;
    // A read takes up the faults of that work, which would otherwise be charged to the next.
    else this.#endPeriod(BATCH_BUFFER, 0, () => {});
  }

  /** Refuses work on a lost device or on spoiled buffers. */
  #admit(buffers: readonly Buffer[]): void {
    this.#batcher.throttle();
    const fault = this.loss ?? buffers.find(({ written }) => written.fault)?.written.fault;
    if (fault) throw errorOf(fault);
  }

  #compile(pipeline: Pipeline): number {
    const id = this.#pipelines.size;
    this.#pipelines.set(pipeline, id);
    this.#batcher.push(["compile", id, pipeline.code, pipeline.sources, pipeline.targets]);
    return id;
  }

  #release(memory: Memory): void {
    this.usedBytes -= memory.size;
    if (memory.created.fault) this.#destroy(memory);
    else this.#pool.give(memory);
  }

  #destroy({ id, size }: Memory): void {
    this.#batcher.push(["destroy", id], size);
  }
}

function dataOf(outcome: Outcome): ArrayBuffer {
  if ("kind" in outcome) throw errorOf(outcome);
  return outcome;
}
