/**
 * The file in a scratch folder that takes what a memory budget has no room for. It exists only while it holds something.
 * A write ends in the system's cache, which takes it to the disk in the background.
 */
import { ArgumentError, LimitError } from "@unitensor/core-storage";
import { describe } from "@unitensor/core-storage/validation";
import { FreeRanges } from "./free-ranges.js";

/** A part of the file. */
export interface Extent {
  readonly start: number;
  readonly bytes: number;
}

interface OpenFile {
  readonly descriptor: number;
  readonly free: FreeRanges;
  /** Its extents, and the reads that are under way. */
  users: number;
  remove(): void;
}

const PAGE_BYTES = 4096;
/** Node moves less than 2 GiB in a call. */
const MAX_CALL_BYTES = 2 ** 30;
const SINK_BYTES = 2 ** 18;
const NAME = /^unitensor-(.*)-(\d+)-[0-9a-f]+\.scratch$/;

const roomFor = (bytes: number): number => PAGE_BYTES * Math.ceil((bytes || 1) / PAGE_BYTES);
// A page must not import Node's modules.
const fs = (): typeof import("node:fs") => process.getBuiltinModule("node:fs");
const paths = (): typeof import("node:path") => process.getBuiltinModule("node:path");
const host = (): string => encodeURIComponent(process.getBuiltinModule("node:os").hostname());

function hasEnded(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // One that its parent has not yet collected still has its number.
    return /^State:\s+Z/m.test(fs().readFileSync(`/proc/${pid}/status`, "utf8"));
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}

/** Removes the files that killed processes of this machine have left. */
function removeAbandoned(folder: string): void {
  for (const name of fs().readdirSync(folder)) {
    const [, machine, pid] = NAME.exec(name) ?? [];
    try {
      if (pid && machine === host() && hasEnded(Number(pid)))
        fs().rmSync(paths().join(folder, name));
    } catch {
      // It is another user's, or another run was quicker.
    }
  }
}

/** Where reads end that only fill the system's cache. */
let sink: Uint8Array | undefined;

export class ScratchFile {
  readonly folder: string;
  /** Of all its extents. */
  bytes = 0;
  #file: OpenFile | undefined;

  constructor(folder: string) {
    this.folder = paths().resolve(folder);
  }

  /** Makes the folder, and clears it of abandoned files. */
  prepare(op: string): void {
    try {
      fs().mkdirSync(this.folder, { recursive: true });
      fs().accessSync(this.folder, fs().constants.W_OK);
      removeAbandoned(this.folder);
    } catch (cause) {
      throw new ArgumentError(
        "INVALID_ARGUMENT",
        `${op}: the scratch folder ${describe(this.folder)} cannot be written to (${(cause as NodeJS.ErrnoException).code}). Choose another.`,
        { cause },
      );
    }
  }

  write(data: ArrayBufferView): Extent {
    const { byteLength: bytes } = data;
    let extent: Extent | undefined;
    try {
      this.#file ??= this.#open();
      extent = { start: this.#file.free.take(roomFor(bytes)) as number, bytes };
      this.#file.users++;
      this.bytes += bytes;
      this.#move(fs().writeSync, extent, data);
      return extent;
    } catch (cause) {
      const failure = this.#failure("take more", cause);
      if (extent) this.free(extent);
      throw failure;
    }
  }

  read(extent: Extent, target: ArrayBufferView): void {
    try {
      this.#move(fs().readSync, extent, target);
    } catch (cause) {
      throw this.#failure("be read", cause);
    }
  }

  /** Has another thread read an extent, so that the system has it in its cache when it is needed. */
  prefetch({ start, bytes }: Extent): void {
    const file = this.#file as OpenFile;
    sink ??= new Uint8Array(SINK_BYTES);
    const pieces = Array(Math.ceil(Math.min(bytes, MAX_CALL_BYTES) / SINK_BYTES)).fill(sink);
    file.users++;
    fs().readv(file.descriptor, pieces, start, () => this.#leave(file));
  }

  free({ start, bytes }: Extent): void {
    const file = this.#file as OpenFile;
    file.free.giveBack(start, roomFor(bytes));
    this.bytes -= bytes;
    this.#leave(file);
  }

  #open(): OpenFile {
    const tag = Math.floor(Math.random() * 2 ** 32).toString(16);
    const path = paths().join(this.folder, `unitensor-${host()}-${process.pid}-${tag}.scratch`);
    fs().mkdirSync(this.folder, { recursive: true });
    const descriptor = fs().openSync(path, "wx+", 0o600);
    const remove = (): void => {
      process.off("exit", remove);
      fs().rmSync(path, { force: true });
    };
    process.on("exit", remove);
    return { descriptor, free: new FreeRanges(0, 2 ** 53), users: 0, remove };
  }

  #leave(file: OpenFile): void {
    if (--file.users > 0) return;
    this.#file = undefined;
    fs().closeSync(file.descriptor);
    file.remove();
  }

  #move(
    call: (file: number, data: Uint8Array, offset: number, length: number, at: number) => number,
    { start, bytes }: Extent,
    { buffer, byteOffset }: ArrayBufferView,
  ): void {
    for (let done = 0; done < bytes; ) {
      const piece = new Uint8Array(
        buffer,
        byteOffset + done,
        Math.min(bytes - done, MAX_CALL_BYTES),
      );
      const count = call((this.#file as OpenFile).descriptor, piece, 0, piece.length, start + done);
      if (count === 0) throw new Error("the file has been cut short");
      done += count;
    }
  }

  #failure(action: string, cause: unknown): LimitError {
    const { code, message } = cause as NodeJS.ErrnoException;
    const isFull = ["ENOSPC", "EDQUOT", "EFBIG"].includes(code ?? "");
    return new LimitError(
      "LIMIT_EXCEEDED",
      `The scratch folder ${describe(this.folder)} ${isFull ? "is full" : `cannot ${action}`} (${code ?? message}), with ${this.bytes} bytes for this run. Free some space, choose another folder, or raise the memory budget.`,
      { cause },
    );
  }
}
